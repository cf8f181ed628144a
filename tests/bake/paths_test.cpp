// Paths on baked navmeshes, with their stacked floors, slivers and tag volumes.
#include <gtest/gtest.h>

#include "builder.hpp"
#include "oracle.hpp"
#include "support/seeds.hpp"
#include "wend/navmesh/pathfinder.hpp"

namespace wend::test {
namespace {

class BakedPaths : public testing::TestWithParam<int> {};

/// Rays go by the regions, and searches by cells of their own, so each checks the other.
void expect_rays_follow(const NavMap& map, const Pathfinder& finder) {
  Place reached = finder.places().front();
  for (const Place& next : finder.places().subspan(1)) {
    reached = map.raycast(reached, ground(next.local))->place;
    ASSERT_LT(glm::distance(ground(reached.local), ground(next.local)), 1e-3);
    ASSERT_NEAR(reached.local.y, next.local.y, 1.5);  // Planes that meet at a corner may be steps apart.
  }
}

TEST_P(BakedPaths, TheThreeSearchesAgreeAndStayOnTheFloor) {
  const Navmesh navmesh =
      must_bake(random_level(GetParam()), BakeSettings::from_preset(static_cast<Preset>(GetParam() % 3))).navmesh;
  NavMap map;
  NavMap untabled;
  const MeshId mesh = map.add(navmesh).value();
  untabled.add(navmesh, {}, {.table_corners = 0}).value();
  Pathfinder finder(map);
  Pathfinder searcher(untabled);
  RandomStream random(GetParam());
  const Place home{mesh, navmesh.start_region(), navmesh.regions()[navmesh.start_region()].centroid()};
  for (int pair = 0; pair < 200; ++pair) {
    const DVec3 from = finder.random_place(home, random)->local;
    const Place goal = *finder.random_place(home, random);
    const DVec2 corner = navmesh.regions()[goal.region].corners.front();
    const DVec3 to =
        pair % 2 == 0 ? goal.local : DVec3(corner.x, navmesh.regions()[goal.region].plane.height(corner), corner.y);
    ASSERT_EQ(finder.find(from, to).status, PathStatus::complete);
    const double shortest = finder.path().cost;
    expect_rays_follow(map, finder);
    ASSERT_NEAR(searcher.find(from, to).cost, shortest, 1e-4);
    ASSERT_GE(finder.find(from, to, {.method = PathMethod::fast, .follow_floor = true}).cost, shortest - 1e-4);
    expect_rays_follow(map, finder);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, BakedPaths, testing::Range(0, seed_count(6)));

TEST(TagVolume, TagsTheFloorInItsBoxAndNotTheFloorAbove) {
  Level level = Builder()
                    .floor({0, 0}, {10, 10})
                    .floor({0, 0}, {10, 10}, 2.3)
                    .marker(Role::tag_volume, "Pond", {3, 0, 4}, {6, 2, 6})
                    .level();
  level.objects.back().tag = "water";
  NavMap map;
  map.add(must_bake(level).navmesh).value();
  const TagSet water{map.tags().find("water").value()};
  Random random(1);
  for (int probe = 0; probe < 2000; ++probe) {
    const DVec2 at = random.within({1, 1}, {9, 9});
    const double outside = std::max(std::abs(at.x - 4.5) - 1.5, std::abs(at.y - 5) - 1);
    ASSERT_TRUE(std::abs(outside) < 0.06 ||
                map.tags_at(*map.locate({at.x, 0, at.y})) == (outside < 0 ? water : TagSet()));
    ASSERT_TRUE(map.tags_at(*map.locate({at.x, 2.3, at.y})).empty());
  }
}

TEST(TagVolume, ASheetClosesACorridor) {
  NavMap map;
  map.add(must_bake(
              Builder().floor({0, 0}, {10, 2}).marker(Role::tag_volume, "Door", {5.013, 0, 0}, {5.013, 2, 2}).level())
              .navmesh)
      .value();
  map.block(map.tags().find("Door").value(), true);
  Pathfinder finder(map);
  EXPECT_EQ(finder.find({1, 0, 1}, {9, 0, 1}).reason, PathReason::forbidden_tag);
  EXPECT_NEAR(finder.path().end.x, 5.113, 0.3);
}

}  // namespace
}  // namespace wend::test
