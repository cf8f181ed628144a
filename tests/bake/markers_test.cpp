#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "builder.hpp"
#include "oracle.hpp"

namespace wend::test {
namespace {

Builder court() { return Builder().floor({0, 0}, {10, 6}); }

const Region& region_under(const Navmesh& navmesh, DVec3 point) {
  return navmesh.regions()[region_at(navmesh, point).value()];  // NOLINT(bugprone-unchecked-optional-access)
}

TEST(Roles, OnlyObjectsWithNoOrStaticCollisionAreBaked) {
  for (auto role = Role::no_collision; role <= Role::spawn; role = static_cast<Role>(static_cast<int>(role) + 1)) {
    Level level = court().level();
    level.objects.push_back(Builder().box({4, 0, 2}, {6, 1, 4}).level().objects.front());
    level.objects.back().role = role;
    const Navmesh navmesh = must_bake(level).navmesh;
    EXPECT_EQ(region_at(navmesh, {5, 1, 3}).has_value(), role <= Role::static_collision) << static_cast<int>(role);
    ASSERT_EQ(navmesh.markers().size(), role >= Role::trigger ? 1 : 0);
    if (role >= Role::trigger) {
      EXPECT_EQ(navmesh.markers().front().box, (Box{{4, 0, 2}, {6, 1, 4}}));
    }
  }
}

TEST(Markers, RegionsAreCutWhereRoomsMeet) {
  const Level level = court()
                          .marker(Role::room, "west", {0, 0, 0}, {4, 3, 6})
                          .marker(Role::room, "east", {4, 0, 0}, {10, 3, 6})
                          .level();
  const Navmesh navmesh = must_bake(level).navmesh;
  EXPECT_EQ(navmesh.markers()[0].name, "east");
  EXPECT_EQ(region_under(navmesh, {3.4, 0, 3}).room, 1);
  EXPECT_EQ(region_under(navmesh, {4.6, 0, 3}).room, 0);
  EXPECT_EQ(navmesh.island_count(), 1);
}

TEST(Markers, APlatformsRegionsAreFlaggedAndOpenAtEveryLedge) {
  const Level level = court().box({3, 0, 1}, {7, 1, 5}).marker(Role::platform, "lift", {3, 0.9, 1}, {7, 1, 5}).level();
  const Baked baked = must_bake(level);
  EXPECT_TRUE(region_under(baked.navmesh, {5, 1, 3}).platform);
  EXPECT_THAT(region_under(baked.navmesh, {5, 1, 3}).walk_off_edges, testing::ElementsAre(0, 1, 2, 3));
  EXPECT_FALSE(region_under(baked.navmesh, {1, 0, 3}).platform);
  EXPECT_THAT(baked.report.advice, testing::Not(testing::Contains(testing::Field(&Advice::kind, "idle_marker"))));
}

TEST(Markers, AWalkOffZoneOpensOnlyItsOwnStretchOfLedge) {
  const Navmesh navmesh = must_bake(court().marker(Role::walk_off, "drop", {3, 0, -1}, {5, 1, 1}).level()).navmesh;
  std::vector<double> ends;
  for (const Region& region : navmesh.regions()) {
    for (const std::uint32_t edge : region.walk_off_edges) {
      ends.insert(ends.end(), {region.corners[edge].x, region.corners[(edge + 1) % region.corners.size()].x});
    }
  }
  EXPECT_THAT(ends, testing::UnorderedElementsAre(testing::DoubleNear(3, 0.05), testing::DoubleNear(5, 0.05)));
}

TEST(Markers, TheSpawnChoosesTheStartRegion) {
  const Level level = court().box({3, 0, 1}, {5, 1, 3}).marker(Role::spawn, "start", {4, 1, 2}, {4, 1, 2}).level();
  const Navmesh navmesh = must_bake(level).navmesh;
  EXPECT_EQ(navmesh.start_region(), region_at(navmesh, {4, 1, 2}));
}

TEST(Markers, OneThatMarksNothingIsReported) {
  for (const Role role : {Role::spawn, Role::platform, Role::walk_off}) {
    const Baked baked = must_bake(court().marker(role, "stray", {30, 0, 30}, {31, 1, 31}).level());
    ASSERT_EQ(baked.report.advice.size(), 1);
    EXPECT_THAT(baked.report.advice.front().message, testing::HasSubstr("'stray' at (30.50, 0.00, 30.50)"));
  }
}

}  // namespace
}  // namespace wend::test
