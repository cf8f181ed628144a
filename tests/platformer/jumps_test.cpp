#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <tuple>

#include "platformer/jump_level.hpp"
#include "support/seeds.hpp"

namespace wend::jump_test {
namespace {

TEST(Jumps, APlatformHalfwayMakesTwoJumps) {
  EXPECT_EQ(Level({"....##", "....##", "..#.##", "....##", "######"}).way({0.5, 1}, {5, 5}), "jump jump");
  Level bare({"....##", "....##", "....##", "....##", "######"});
  EXPECT_EQ(bare.way({0.5, 1}, {5, 5}), "none");
  EXPECT_EQ(bare.way({5, 5}, {0.5, 1}), "fall");
}

TEST(Jumps, AOneWayPlatformIsPassedBothWays) {
  const Rows rows{"#...#", "#===#", "#...#", "#####"};
  EXPECT_EQ(Level(rows).way({2, 3}, {2, 1}), "fall");
  EXPECT_EQ(Level(rows).way({2, 1}, {2, 3}), "jump");
  EXPECT_EQ(Level(rows, hero_with([](MovementProfile& own) { own.drop_through = false; })).way({2, 3}, {2, 1}), "none");
}

TEST(Jumps, ALowRoofShortensAJumpAndAFallTucksUnderALedge) {
  EXPECT_EQ(Level({"##....##"}).way({1, 1}, {7, 1}), "jump");
  EXPECT_EQ(Level({"########", "#......#", "#......#", "##....##"}).way({1.5, 1}, {6.5, 1}), "none");
  EXPECT_EQ(Level({"######", "#....#", "#....#", "##..##"}).way({1.5, 1}, {4.5, 1}), "jump");
  EXPECT_EQ(Level({"###", "...", "...", "...", "##."}).way({1, 5}, {1, 1}), "fall");
}

TEST(Jumps, ASlowStarterNeedsRoomToRunUp) {
  const JumpSettings slow = hero_with([](MovementProfile& own) {
    own.ground_acceleration = 6;
    own.air_acceleration = 1;
  });
  EXPECT_EQ(Level({"#####....#####"}, slow).way({4.5, 1}, {11, 1}), "jump");
  EXPECT_EQ(Level({"....#....#####"}, slow).way({4.5, 1}, {11, 1}), "none");
}

TEST(Jumps, AirJumpsAddHeightAndNoJumpLeavesFalls) {
  const Rows rows{"..##", "..##", "..##", "..##", "####"};
  EXPECT_EQ(Level(rows, hero_with([](MovementProfile& own) { own.air_jumps = 1; })).way({1, 1}, {3, 5}), "jump");
  Level grounded({"..##", "####"}, hero_with([](MovementProfile& own) { own.jump_height = 0; }));
  EXPECT_EQ(grounded.way({1, 1}, {3, 2}), "none");
  EXPECT_EQ(grounded.way({3, 2}, {1, 1}), "fall");
}

TEST(Jumps, HazardsAreLeaptOverButNotThrough) {
  const JumpSettings careful{.movement = hero, .avoid = {hazard}};
  for (const auto& [rows, way] : {std::pair(Rows{"...^...", "#######"}, "jump"),
                                  std::pair(Rows{"...^...", "...^...", "...^...", "#######"}, "none")}) {
    Level level(rows, careful);
    ASSERT_TRUE(level.costs.set(hazard, impassable));
    EXPECT_EQ(level.way({0.5, 1}, {6.5, 1}), way);
  }
}

TEST(Jumps, TwoProfilesShareAMapByTheirTags) {
  JumpSettings weak = hero_with([](MovementProfile& own) { own.jump_height = 1; });
  Level level({"..##", "..##", "####"}, weak);
  const std::size_t own_links = level.jumps->links().size();
  JumpLinks strong = JumpLinks::generate(level.map, {.movement = hero, .tags = {Tag{5}}}).value();
  EXPECT_EQ(level.way({1, 1}, {3, 3}), "jump");
  ASSERT_TRUE(level.costs.set(Tag{5}, impassable));
  EXPECT_EQ(level.way({1, 1}, {3, 3}), "none");
  const LinkId link = strong.links().at(0);
  strong.clear();
  EXPECT_EQ(flight_of(level.map, link), nullptr);
  EXPECT_EQ(level.jumps->links().size(), own_links);
  EXPECT_EQ(level.way({3, 3}, {1, 1}), "fall");
}

TEST(Jumps, AFloorThatCanBeWalkedGetsNoLinks) { EXPECT_TRUE(Level({std::string(200, '#')}).jumps->links().empty()); }

TEST(Jumps, BadSettingsAreNamed) {
  PlatformMap map;
  EXPECT_TRUE(JumpLinks::generate(map, {}).value().links().empty());
  const auto refusal = JumpLinks::generate(map, hero_with([](MovementProfile& own) { own.gravity = std::nan(""); }));
  EXPECT_EQ(refusal.error().message.substr(0, 7), "gravity");
  EXPECT_FALSE(JumpLinks::generate(map, {.detour = 0}));
}

TEST(Jumps, AnAgentFliesTheSweptArcAndLandsBeforeItTurnsBack) {
  Level level({"######", "#....#", "#....#", "##..##"});
  PlatformAgent agent = PlatformAgent::create(level.map, level.finder, {1.5, 1}, {.height = 0.9, .speed = 6}).value();
  ASSERT_TRUE(agent.go_to(DVec2(4.5, 1)));
  double highest = 0;
  double furthest = 0;
  for (int tick = 0; tick < 120; ++tick) {
    ASSERT_TRUE(agent.step(1.0 / 60));
    highest = std::max(highest, agent.position().y);
    furthest = std::max(furthest, agent.position().x);
    ASSERT_TRUE(agent.position().y < 1.5 || agent.go_to(DVec2(1.5, 1)));
  }
  EXPECT_NEAR(highest, 3 - 0.9, 0.02);
  EXPECT_GE(furthest, 4);
  EXPECT_NEAR(agent.position().x, 1.5, 1e-6);
}

/// Tries every button on every tick, in a tile game's usual physics: a box that moves in x and then in y, and slides.
class ButtonSearch {
 public:
  /// With a margin the body is that much larger on every side, and must stand on that much of its base.
  ButtonSearch(const Rows& rows, double margin)
      : rows_(rows), margin_(margin), side_margin_(margin > 0 ? margin + hero.speed * dt / 2 : 0) {}

  /// The left ends of the platforms that it reaches.
  std::set<Tile> from(Tile start) {
    visit({top_of(start).x, top_of(start).y, 0, true});
    while (!pending_.empty()) {
      const State state = pending_.back();
      pending_.pop_back();
      for (const int direction : {-1, 0, 1}) {
        for (const char button : {' ', 'd', 'j'}) {
          if (button != 'j' || state.grounded) tick(state, direction, button);
        }
      }
    }
    return reached_;
  }

 private:
  struct State {
    double x;
    double y;
    double rise;
    bool grounded;
  };
  static constexpr double dt = 1 / hero.tick_rate;
  static constexpr double tiny = 1e-7;

  [[nodiscard]] std::optional<int> tile_in_row(double x, double half, int y, bool one_way) const {
    for (auto column = static_cast<int>(std::floor(x - half + tiny)); column < x + half - tiny; ++column) {
      const char tile = tile_at(rows_, column, y);
      if (tile == '#' || (one_way && tile == '=')) return column;
    }
    return std::nullopt;
  }

  void tick(State state, int direction, char button) {
    const double half = hero.body.width / 2 + side_margin_;
    const double height = hero.body.height;
    const double slack = state.grounded ? 0 : margin_;
    double x = state.x + direction * hero.speed * dt;
    for (auto y = static_cast<int>(std::floor(state.y - slack + tiny)); y < state.y + height + slack - tiny; ++y) {
      const bool new_wall = tile_in_row(x, half, y, false) && !tile_in_row(state.x, half, y, false);
      if (new_wall) x = direction > 0 ? std::floor(x + half) - half : std::ceil(x - half) + half;
    }
    if (button == 'j') state.rise = std::sqrt(2 * hero.gravity * (hero.jump_height - margin_));
    State next{x, 0, state.rise - hero.gravity * dt, false};
    next.y = state.y + next.rise * dt;
    const auto roof = static_cast<int>(std::floor(next.y + height));
    const auto floor = static_cast<int>(std::floor(state.y + tiny));
    const double base = hero.body.width / 2 - side_margin_;
    if (next.rise > 0 && tile_in_row(x, half, roof, false)) next = {x, roof - height, 0, false};
    if (next.y <= floor && tile_in_row(x, half, floor - 1, button != 'd')) {
      std::optional<int> column = tile_in_row(x, base, floor - 1, true);
      // On the brink it may walk on and off, but not jump or land.
      if (!column && state.y != floor) return;
      next = {x, static_cast<double>(floor), 0, column.has_value()};
      while (column && is_platform(rows_, *column - 1, floor - 1)) --*column;
      if (column) reached_.emplace(*column, floor - 1);
    }
    visit(next);
  }

  void visit(const State& state) {
    if (state.y < 0 || std::abs(state.x) > static_cast<double>(rows_[0].size()) + 3 || state.x < -3) return;
    const auto key = std::tuple(std::lround(state.x * 20), std::lround(state.y * 100), std::lround(state.rise * 5));
    if (seen_.insert(key).second) pending_.push_back(state);
  }

  const Rows& rows_;
  double margin_;
  double side_margin_;
  std::set<std::tuple<long, long, long>> seen_;
  std::vector<State> pending_;
  std::set<Tile> reached_;
};

TEST(Jumps, TheyReachWhatAnExhaustiveSearchOverButtonsDoes) {
  int wanted = 0;
  int found = 0;
  std::string misses;
  for (int seed = 0; seed < test::seed_count(3); ++seed) {
    const Rows rows = random_rows(seed, 18, 12);
    const std::vector<Tile> ends = platform_ends(rows);
    const Tile start = ends[ends.size() / 2];
    const std::set<Tile> possible = ButtonSearch(rows, 0).from(start);
    const std::set<Tile> safe = ButtonSearch(rows, hero.body.height / 20).from(start);
    Level level(rows);
    Rows marked = rows;
    for (const Tile& end : ends) {
      const bool reached = level.way(top_of(start), top_of(end)) != "none";
      EXPECT_TRUE(!reached || possible.contains(end)) << seed << ": " << end.first << ", " << end.second;
      wanted += safe.contains(end) ? 1 : 0;
      found += safe.contains(end) && reached ? 1 : 0;
      if (safe.contains(end) && !reached) marked[rows.size() - 1 - end.second][end.first] = '?';
    }
    if (marked == rows) continue;
    marked[rows.size() - 1 - start.second][start.first] = 'S';
    for (const std::string& row : marked) misses += row + "\n";
    misses += "\n";
  }
  RecordProperty("found", found);
  RecordProperty("wanted", wanted);
  RecordProperty("misses", misses);
  EXPECT_GT(wanted, 0);
  EXPECT_GE(found, 0.98 * wanted) << misses;
}

TEST(Jumps, NoFlightPassesThroughASolidTile) {
  const JumpSettings agile = hero_with([](MovementProfile& own) {
    own.air_acceleration = 20;
    own.air_jumps = 2;
  });
  for (int seed = 0; seed < test::seed_count(3); ++seed) {
    const Rows rows = random_rows(seed, 50, 24);
    const Level level(rows, agile);
    int overlaps = 0;
    for (const LinkId link : level.jumps->links()) {
      for (const Flight::Tick& tick : flight_of(level.map, link)->ticks) {
        for (const DVec2 corner : {DVec2(-0.25, 0.01), DVec2(0.25, 0.01), DVec2(-0.25, 0.89), DVec2(0.25, 0.89)}) {
          const glm::ivec2 tile(glm::floor(tick.position + corner));
          overlaps += tile_at(rows, tile.x, tile.y) == '#' ? 1 : 0;
        }
      }
    }
    EXPECT_GT(level.jumps->links().size(), 20U);
    EXPECT_EQ(overlaps, 0) << seed;
  }
}

TEST(Jumps, AfterTileChangesTheyReachWhatNewOnesDoAndFarLinksStay) {
  for (int seed = 0; seed < test::seed_count(3); ++seed) {
    Rows rows = random_rows(seed, 60, 12);
    Level level(rows);
    std::vector<LinkId> far = level.jumps->links();
    std::erase_if(far, [&](LinkId link) { return flight_of(level.map, link)->take_off.x < 45; });
    RandomStream random(seed + 100);
    for (int change = 0; change < 12; ++change) {
      const auto x = static_cast<int>(random.next() * 20);
      const auto y = static_cast<int>(random.next() * 12);
      const bool solid = tile_at(rows, x, y) != '#';
      rows[rows.size() - 1 - y][x] = solid ? '#' : '.';
      level.set(x, y, solid);
    }
    for (const LinkId link : far) EXPECT_NE(level.map.link(link), nullptr);
    Level fresh(rows);
    const std::vector<Tile> ends = platform_ends(rows);
    for (std::size_t from = 0; from < ends.size(); from += 3) {
      for (const Tile& to : ends) {
        EXPECT_EQ(level.way(top_of(ends[from]), top_of(to)) == "none",
                  fresh.way(top_of(ends[from]), top_of(to)) == "none")
            << seed;
      }
    }
  }
}

}  // namespace
}  // namespace wend::jump_test
