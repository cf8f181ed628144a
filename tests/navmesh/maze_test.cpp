#include "maze.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "support/allocation_count.hpp"
#include "support/seeds.hpp"

namespace wend::test {
namespace {

class RandomMaze : public testing::TestWithParam<int> {
 protected:
  RandomMaze() {
    map.add(navmesh).value();
    untabled.tags() = map.tags();
    untabled.add(navmesh, {}, {.table_corners = 0}).value();
    EXPECT_TRUE(dry.set(water, impassable));
  }

  [[nodiscard]] PathFilter filter(bool swims) const { return {swims ? nullptr : &dry}; }

  void expect_walkable(const Path3& path, bool swims) const {
    double length = 0;
    for (const auto& step : path.steps) {
      length += glm::distance(step.from, step.to);
      if (!step.link) {
        EXPECT_TRUE(maze.sees(ground(step.from), ground(step.to), swims));
      }
    }
    EXPECT_NEAR(path.length, length, 1e-9);
    EXPECT_EQ(path.points.size(), path.steps.size() + 1);
  }

  /// Both methods, with and without the table, against the oracle.
  void expect_paths(bool swims, const std::vector<Link3>& links = {}) {
    double fast_total = 0;
    double shortest_total = 0;
    for (int pair = 0; pair < 12; ++pair) {
      const DVec3 from = maze.random_point();
      const DVec3 to = maze.random_point();
      SCOPED_TRACE(testing::Message() << from.x << ", " << from.z << " to " << to.x << ", " << to.z);
      const double expected = maze.distance(from, to, swims, links);
      for (const auto& [own, method] :
           {std::pair(&map, PathMethod::shortest), std::pair(&untabled, PathMethod::shortest),
            std::pair(&map, PathMethod::fast)}) {
        Pathfinder finder(*own);
        const Path3& path = finder.find(from, to, {.method = method, .filter = filter(swims), .snap = 1e-3});
        expect_walkable(path, swims);
        ASSERT_EQ(path.status, expected == no_way ? PathStatus::partial : PathStatus::complete);
        if (expected == no_way) continue;
        EXPECT_LT(glm::distance(path.points.front(), from) + glm::distance(path.points.back(), to), 1e-5);
        if (links.empty()) {
          EXPECT_NEAR(path.cost, path.length, 1e-5);
        }
        if (method == PathMethod::shortest) {
          EXPECT_NEAR(path.cost, expected, 1e-5) << (own == &map ? "with the table" : "without the table");
          continue;
        }
        EXPECT_GE(path.cost, expected - 1e-5);
        fast_total += path.cost;
        shortest_total += expected;
      }
    }
    EXPECT_LE(fast_total, 1.05 * shortest_total + 1e-5);
  }

  Maze maze{static_cast<std::uint64_t>(GetParam())};
  const Navmesh navmesh = maze.navmesh();
  NavMap map;
  NavMap untabled;
  const Tag water = map.tags().add("water").value();
  CostProfile dry;
};

TEST_P(RandomMaze, PathsMatchTheVisibilityGraph) { expect_paths(true); }

TEST_P(RandomMaze, PathsGoRoundImpassableGround) { expect_paths(false); }

TEST_P(RandomMaze, PathsTakeLinksWhenThoseAreCheaper) {
  std::vector<Link3> links;
  for (int i = 0; i < 4; ++i) {
    Link3 link{.points = {maze.random_point(), maze.random_point()}, .one_way = i % 2 == 1};
    if (i >= 2 && GetParam() % 3 != 0) link.cost = i - 2;
    // A point on the shore could attach to the water.
    const auto ashore = [&](DVec3 at) { return map.tags_at(map.nearest(at).value()).empty(); };
    if (!std::ranges::all_of(link.points, ashore)) continue;
    map.add_link(links.emplace_back(link)).value();
    untabled.add_link(link).value();
  }
  expect_paths(GetParam() % 4 < 2, links);
}

TEST_P(RandomMaze, CostIsLengthWeighedByTheGround) {
  Pathfinder finder(map);
  for (const double multiplier : {0.25, 6.0}) {
    CostProfile costs;
    EXPECT_TRUE(costs.set(water, multiplier));
    for (int pair = 0; pair < 20; ++pair) {
      const Path3& path = finder.find(maze.random_point(), maze.random_point(), {.filter = {&costs}});
      expect_walkable(path, true);
      // A line along the shore may count as wet or as dry.
      double surely_wet = 0;
      double maybe_wet = 0;
      for (const auto& step : path.steps) {
        const DVec2 from = ground(step.from);
        const DVec2 to = ground(step.to);
        const DVec2 aside = glm::normalize(DVec2(from.y - to.y, to.x - from.x)) * 1e-5;
        const double own = maze.wet_share(from, to);
        surely_wet += own * glm::distance(from, to);
        maybe_wet += (maze.wet_share(from + aside, to + aside) + maze.wet_share(from - aside, to - aside) - own) *
                     glm::distance(from, to);
      }
      const double wet = (path.cost - path.length) / (multiplier - 1);
      EXPECT_TRUE(wet >= surely_wet - 0.01 && wet <= std::max(maybe_wet, surely_wet) + 0.01)
          << wet << " for " << surely_wet << " to " << maybe_wet;
    }
  }
}

TEST_P(RandomMaze, SeveralGoalsGiveTheNearest) {
  const DVec3 from = maze.random_point();
  const std::vector<DVec3> goals{maze.random_point(), maze.random_point(), maze.random_point()};
  double least = no_way;
  for (const DVec3 goal : goals) least = std::min(least, maze.distance(from, goal, true));
  for (const NavMap* own : {&map, &untabled}) {
    Pathfinder finder(*own);
    const Path3& path = finder.find(from, goals);
    ASSERT_EQ(path.status == PathStatus::complete, least != no_way);
    if (least == no_way) continue;
    EXPECT_NEAR(path.length, least, 1e-5);
    EXPECT_LT(glm::distance(path.end, goals[path.goal]), 1e-5);
  }
}

TEST_P(RandomMaze, RaysStopAtTheFirstObstacle) {
  for (int ray = 0; ray < 300; ++ray) {
    const bool swims = ray % 2 == 0;
    const DVec3 from = maze.random_point();
    const DVec2 to = ground(maze.random_point());
    const FloorHit hit = map.raycast(map.nearest(from, 1, filter(swims)).value(), to, filter(swims)).value();
    const DVec2 end = ground(hit.place.local);
    SCOPED_TRACE(testing::Message() << from.x << ", " << from.z << " to " << to.x << ", " << to.y);
    ASSERT_FALSE(hit.blocked && maze.sees(ground(from), to, swims));
    ASSERT_LT(glm::distance(end, glm::mix(ground(from), to, hit.share)), 1e-3);
    ASSERT_TRUE(maze.sees(ground(from), end, swims, 3e-4));  // A ray may graze a corner by 0.2 mm.
    if (!hit.blocked) continue;
    ASSERT_LT(maze.clearance(end, swims), 1e-3);
    ASSERT_LT(glm::dot(hit.normal, to - ground(from)), 0);
  }
}

TEST_P(RandomMaze, TheNearestWallIsFound) {
  for (int probe = 0; probe < 100; ++probe) {
    const bool swims = probe % 2 == 0;
    const DVec3 point = maze.random_point();
    const Place place = map.nearest(point, 1, filter(swims)).value();
    const double expected = maze.clearance(ground(point), swims);
    const WallHit hit = map.nearest_wall(place, 20, filter(swims)).value();
    ASSERT_NEAR(hit.distance, expected, 1e-5);
    ASSERT_NEAR(glm::distance(hit.place.local, point), expected, 1e-5);
    if (expected > 0.01) {
      ASSERT_FALSE(map.nearest_wall(place, expected - 0.01, filter(swims)));
    }
  }
}

TEST_P(RandomMaze, APlacedNavmeshGivesTheSamePaths) {
  NavMap moved;
  moved.add(navmesh, {{5000, -30, 12}, 90}).value();
  const auto placed = [](DVec3 at) { return DVec3(5000 + at.z, -30, 12 - at.x); };
  Pathfinder here(map);
  Pathfinder there(moved);
  for (int pair = 0; pair < 20; ++pair) {
    const DVec3 from = maze.random_point();
    const DVec3 to = maze.random_point();
    if (here.find(from, to).status != PathStatus::complete) continue;
    EXPECT_NEAR(there.find(placed(from), placed(to)).length, here.path().length, 1e-5);
    EXPECT_LT(glm::distance(there.path().end, placed(to)), 1e-5);
  }
}

TEST_P(RandomMaze, ASlicedSearchEndsInTheSamePath) {
  Pathfinder whole(untabled);
  Pathfinder sliced(untabled);
  for (const PathMethod method : {PathMethod::shortest, PathMethod::fast}) {
    const DVec3 from = maze.random_point();
    const DVec3 to = maze.random_point();
    const Path3& expected = whole.find(from, to, {.method = method});
    sliced.start(from, {&to, 1}, {.method = method});
    std::size_t slices = 1;
    while (!sliced.resume(2)) ++slices;
    EXPECT_EQ(sliced.path().points, expected.points);
    EXPECT_EQ(slices, expected.expansions / 2 + 1);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomMaze, testing::Range(0, seed_count(8)));

class BusyMap : public testing::Test {
 protected:
  BusyMap() {
    map.add(maze.navmesh()).value();
    map.add(maze.navmesh(), {{20, 0, 0}}).value();
    map.add_link({{maze.random_point() + DVec3(20, 0, 0), maze.random_point() + DVec3(20, 0, 0)}}).value();
    EXPECT_TRUE(costs.set(*map.tags().find("water"), 3));
    for (int i = 0; i < 60; ++i) points.push_back(maze.random_point() + DVec3(i < 30 ? 0 : 20, 0, 0));
  }

  /// Every kind of query, boiled down to a number.
  double ask_everything(Pathfinder& finder) const {
    RandomStream random(1);
    double sum = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
      sum += finder.find(points[i - 1], points[i], {.follow_floor = true}).length;
      sum += finder.find(points[i], std::span(points).first(3), {.filter = {&costs}}).cost;
      const Place place = *map.locate(points[i], *map.nearest(points[i] + DVec3(3, 1, 0)));
      sum += map.raycast(place, ground(points[i - 1]))->share + map.nearest_wall(place, 9)->distance;
      sum += map.position(*finder.random_place(place, random, 3), FloorSource::detail)->x;
    }
    return sum;
  }

  Maze maze{1};
  NavMap map;
  CostProfile costs;
  std::vector<DVec3> points;
};

TEST_F(BusyMap, WarmQueriesAllocateNothing) {
  Pathfinder finder(map);
  const double first = ask_everything(finder);
  double second = 0;
  EXPECT_EQ(count_allocations([&] { second = ask_everything(finder); }), 0);
  EXPECT_EQ(first, second);
}

TEST_F(BusyMap, ConcurrentQueriesAgree) {
  std::array<double, 4> sums{};
  std::vector<std::thread> threads;
  threads.reserve(sums.size());
  for (double& sum : sums) {
    threads.emplace_back([&sum, this] {
      Pathfinder finder(map);
      sum = ask_everything(finder);
    });
  }
  for (std::thread& thread : threads) thread.join();
  Pathfinder finder(map);
  for (const double sum : sums) EXPECT_EQ(sum, ask_everything(finder));
}

}  // namespace
}  // namespace wend::test
