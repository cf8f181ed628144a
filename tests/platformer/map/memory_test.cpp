// A map that keeps changing, but gets no larger, must not make its pathfinder ask for more memory.

#include "levels.hpp"
#include "support/allocations.hpp"

namespace wend::map_test {
namespace {

class PathfinderMemory : public testing::Test {
 protected:
  static constexpr int islands = 60;
  static constexpr int warm_islands = 20;

  PathfinderMemory() {
    const Surface island = slab(100);
    for (int number = 0; number < islands; ++number) EXPECT_TRUE(map.add(island, {on(number, 0)}));
  }

  static DVec2 on(int island, double along) { return {200.0 * island + along, 0}; }

  /// The allocations of a search for a path whose cost is known.
  std::size_t search(DVec2 from, DVec2 to, double cost) {
    const std::size_t allocations = test::count_allocations([&] { finder.find(from, to, agent(1, 0, 60, &costs)); });
    EXPECT_EQ(finder.path().status, PathStatus::complete);
    EXPECT_NEAR(finder.path().cost, cost, 1e-3);
    return allocations;
  }

  PlatformMap map;
  PlatformPathfinder finder{map};
  CostProfile costs;
};

TEST_F(PathfinderMemory, DoesNotGrowAsMarkersCutUpOneSegmentAfterAnother) {
  constexpr int stripes = 40;
  ASSERT_TRUE(costs.set(hot, 2));
  std::vector<MarkerId> markers;
  markers.reserve(stripes);
  for (int stripe = 0; stripe < stripes; ++stripe) {
    markers.push_back(map.add_marker({rectangle({2 + 2 * stripe, -0.5}, {3 + 2 * stripe, 1}), {hot}, {}}).value());
  }
  ASSERT_TRUE(map.add_marker({rectangle(on(islands - 1, 90) - 0.5, on(islands - 1, 95) + 0.5), {hot}, {}}));
  std::size_t allocations = 0;
  for (int island = 0; island < islands - 1; ++island) {
    if (island == warm_islands) allocations = 0;
    for (const MarkerId marker : markers) ASSERT_TRUE(map.move_marker(marker, {on(island, 0)}));
    allocations += search(on(island, 1), on(island, 99), 98 + stripes);
    allocations += search(on(islands - 1, 1), on(islands - 1, 99), 98 + 6);  // What has not changed is still right.
  }
  EXPECT_EQ(allocations, 0U);
}

TEST_F(PathfinderMemory, DoesNotGrowAsLinksCrowdOneStopAfterAnother) {
  constexpr int spokes = 200;
  std::vector<LinkId> links;
  links.reserve(spokes);
  for (int spoke = 0; spoke < spokes; ++spoke) {
    links.push_back(map.add_link({.points = {on(0, 0), on(0, 100)}, .one_way = true, .cost = 5 + spoke}).value());
  }
  std::size_t allocations = 0;
  for (int island = 1; island < islands; ++island) {
    if (island == warm_islands) allocations = 0;
    for (const LinkId link : links) ASSERT_TRUE(map.move_link(link, 0, on(island, 0)));
    allocations += search(on(island, 1), on(0, 99), 1 + 5 + 1);
    allocations += search(on(0, 1), on(0, 99), 98);
  }
  EXPECT_EQ(allocations, 0U);
}

TEST_F(PathfinderMemory, DoesNotGrowWhileChangesComeFasterThanSlicedSearchesLearnThem) {
  for (int island = 1; island < islands; ++island) {
    ASSERT_TRUE(map.add_link(link_of({on(island - 1, 100), on(island, 0)})));
  }
  const LinkId restless = map.add_link(link_of({on(0, 10), on(0, 90)})).value();
  const std::vector goal{on(0, 99)};
  const auto churn = [&](int moves) {
    std::size_t allocations = 0;
    finder.prepare(agent(1).filter);
    for (int move = 0; move < moves; ++move) {
      EXPECT_TRUE(map.move_link(restless, 0, on(0, 11 + move % 2)));
      allocations += test::count_allocations([&] {
        finder.start(on(0, 1), goal, agent(1));
        while (!finder.resume(1)) continue;
      });
    }
    return allocations;
  };
  churn(1000);
  EXPECT_EQ(churn(4000), 0U);
  EXPECT_NEAR(finder.path().cost, 98, 1e-6);
}

}  // namespace
}  // namespace wend::map_test
