#include "wend/platformer/reach.hpp"

#include "platformer/jump_level.hpp"
#include "support/seeds.hpp"

namespace wend::jump_test {
namespace {

constexpr PathFilter2 hero_filter{nullptr, hero.body.height, hero.body.width, hero.body.max_slope};

GroundReach::Kind kind_at(std::span<const GroundReach> ground, DVec2 point) {
  const auto found = std::ranges::find_if(ground, [point](const GroundReach& each) {
    return std::abs(each.from.y - point.y) < 1e-3 && each.from.x <= point.x && point.x <= each.to.x;
  });
  if (found == ground.end()) throw std::out_of_range("no stretch holds the point");
  return found->kind;
}

JumpSettings jumping(double height) {
  return hero_with([height](MovementProfile& own) { own.jump_height = height; });
}

TEST(Reach, APitIsATrapAndATowerIsUnreachable) {
  const Level level({".........#", ".........#", ".........#", ".........#", "###..#####", "###..#####", "###..#####",
                     "###..#####", "##########"});
  const std::vector<GroundReach> ground = survey_reach(level.map, *level.map.nearest({1, 5}), hero_filter);
  EXPECT_EQ(kind_at(ground, {1, 5}), GroundReach::Kind::reachable);
  EXPECT_EQ(kind_at(ground, {7, 5}), GroundReach::Kind::reachable);
  EXPECT_EQ(kind_at(ground, {4, 1}), GroundReach::Kind::trap);
  EXPECT_EQ(kind_at(ground, {9.5, 9}), GroundReach::Kind::unreachable);
  DebugShapes shapes;
  draw_reach(ground, 0.5, shapes);
  EXPECT_EQ(shapes.triangles.size(), 4U);
  EXPECT_EQ(shapes.legend.size(), 2U);
  EXPECT_TRUE(survey_reach(level.map, {}, hero_filter).empty());
}

TEST(Reach, ItAgreesWithPathsBetweenAllPlatforms) {
  for (int seed = 0; seed < test::seed_count(6); ++seed) {
    const Rows rows = random_rows(seed, 24, 14);
    Level level(rows);
    const std::vector<Tile> ends = platform_ends(rows);
    const Tile start = ends.back();
    const auto leads = [&level](Tile from, Tile to) { return level.way(top_of(from), top_of(to)) != "none"; };
    const std::vector<GroundReach> ground = survey_reach(level.map, *level.map.nearest(top_of(start)), hero_filter);
    for (const Tile& end : ends) {
      const bool shut_in =
          !leads(end, start) && std::ranges::all_of(ends, [&](Tile to) { return !leads(end, to) || leads(to, end); });
      GroundReach::Kind expected = shut_in ? GroundReach::Kind::trap : GroundReach::Kind::reachable;
      if (!leads(start, end)) expected = GroundReach::Kind::unreachable;
      EXPECT_EQ(kind_at(ground, top_of(end)), expected) << seed << ": " << end.first << ", " << end.second;
    }
  }
}

TEST(NearestMiss, ItIsTheHighestStepOfAStair) {
  const Level level({"......##", "......##", "......##", "...#####", "...#####", "...#####", "...#####", "########"});
  const NearestMiss miss = level.jumps->nearest_miss({1, 1}, {7, 8}).value();
  // The step, the margin, and the half of a tick's rise that a jump falls short by.
  const double needed = 4 + hero.body.height / 20 + std::sqrt(2 * hero.gravity * 4.2) / hero.tick_rate / 2;
  EXPECT_NEAR(miss.jump_height, needed, needed / 60);
  EXPECT_NEAR(miss.from.y, 1, 1e-6);
  EXPECT_NEAR(miss.to.y, 5, 1e-6);
  EXPECT_FALSE(level.jumps->nearest_miss({7, 8}, {1, 1}));
  EXPECT_FALSE(Level({"...###", "...#.#", "######"}).jumps->nearest_miss({1, 1}, {4.5, 1}));
}

TEST(NearestMiss, ItsHeightArrivesAndALowerOneDoesNot) {
  int misses = 0;
  for (int seed = 0; seed < test::seed_count(12); ++seed) {
    const Rows rows = random_rows(seed, 20, 16);
    Level level(rows);
    const DVec2 from = top_of(platform_ends(rows).front());
    const DVec2 goal = top_of(platform_ends(rows).back());
    const std::optional<NearestMiss> miss = level.jumps->nearest_miss(from, goal);
    if (!miss) continue;
    ++misses;
    EXPECT_EQ(level.way(from, goal), "none") << seed;
    EXPECT_NE(Level(rows, jumping(miss->jump_height)).way(from, goal), "none") << seed;
    EXPECT_EQ(Level(rows, jumping(miss->jump_height * 0.97)).way(from, goal), "none") << seed;
  }
  EXPECT_GT(misses, 0);
}

}  // namespace
}  // namespace wend::jump_test
