// Situations that break other bakers.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "builder.hpp"
#include "oracle.hpp"
#include "wend/navmesh/internal/fixed_point.hpp"

namespace wend::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

Builder yard() { return Builder().floor({-6, -6}, {6, 6}); }

TEST(Solids, NoRegionLiesInsideAClosedBox) {
  for (const double bottom : {0.0, -0.5, 0.01}) {
    const Navmesh navmesh = must_bake(yard().box({-3, bottom, -3}, {3, 3, 3}).level()).navmesh;
    EXPECT_FALSE(region_at(navmesh, {0, 0, 0})) << bottom;
    EXPECT_TRUE(region_at(navmesh, {0, 3, 0})) << bottom;
    EXPECT_TRUE(connected(navmesh, {-5, 0, 0}, {5, 0, 0})) << bottom;
  }
}

TEST(Solids, ABoxWiderThanATileIsSolidThroughout) {
  const Level level =
      Builder().floor({-25, -25}, {25, 25}).place({1, 0, 1}, 20).box({-16, -1, -16}, {16, 3, 16}).level();
  const Navmesh navmesh = must_bake(level).navmesh;
  EXPECT_EQ(navmesh.island_count(), 2);
  EXPECT_FALSE(region_at(navmesh, {6, 0, 6}));
}

TEST(Solids, ARoomWithItsFacesInwardIsWalkable) {
  const Navmesh navmesh = must_bake(Builder().flipped().box({-3, 0, -3}, {3, 3, 3}).level()).navmesh;
  EXPECT_EQ(navmesh.regions().size(), 1);
  EXPECT_TRUE(region_at(navmesh, {0, 0, 0}));
}

TEST(Solids, ADoubleSidedRoomIsWalkable) {
  const Navmesh navmesh = must_bake(Builder().double_sided().box({-3, 0, -3}, {3, 3, 3}).level()).navmesh;
  EXPECT_TRUE(region_at(navmesh, {0, 0, 0}));
}

TEST(Solids, ARoomInABlockIsOpenAndACrateInItIsNot) {
  Builder builder;
  builder.box({-8, -1, -8}, {8, 6, 8}).box({0, -0.1, 0}, {4, 2.5, 4}).flipped().box({-6, 0, -6}, {6, 5, 6});
  const Navmesh navmesh = must_bake(builder.level()).navmesh;
  EXPECT_TRUE(region_at(navmesh, {-3, 0, -3}));
  EXPECT_FALSE(region_at(navmesh, {2, 0, 2}));
}

Level stairs_of_half_a_metre() {
  return Builder().floor({-5, -2}, {0, 2}).stairs({0, 0, -2}, {1.5, 1.5, 2}, 3).box({1.5, 0, -2}, {6, 1.5, 2}).level();
}

TEST(Steps, StairsTooHighPartTheFloorsAndTheAdviceSaysWhere) {
  const Baked baked = must_bake(stairs_of_half_a_metre());
  EXPECT_EQ(baked.navmesh.island_count(), 2);
  EXPECT_FALSE(connected(baked.navmesh, {-3, 0, 0}, {4, 1.5, 0}));
  ASSERT_EQ(baked.report.advice.size(), 1);
  const Advice& advice = baked.report.advice.front();
  EXPECT_EQ(advice.kind, "step_too_high");
  EXPECT_THAT(advice.message, HasSubstr("--max-step 0.50"));
  const DVec3 place = advice.place.value_or(DVec3(99));
  EXPECT_TRUE((Box{{-0.1, 0, -2}, {1.1, 1.01, 2}}.contains(place))) << advice.message;
}

TEST(Steps, TheAdvisedStepJoinsTheFloors) {
  const Baked baked = must_bake(stairs_of_half_a_metre(), {.max_step = 0.5});
  EXPECT_TRUE(connected(baked.navmesh, {-3, 0, 0}, {4, 1.5, 0}));
  EXPECT_THAT(baked.report.advice, IsEmpty());
}

TEST(Steps, StairsAtAnyAngleAreClimbed) {
  for (int degrees = 0; degrees < 180; degrees += 17) {
    Builder builder;
    builder.floor({-9, -9}, {9, 9}).place({}, degrees).stairs({-4, 0, -1}, {-1, 3, 1}, 10).box({-1, 0, -1}, {1, 3, 1});
    const Navmesh navmesh = must_bake(builder.level()).navmesh;
    EXPECT_TRUE(connected(navmesh, {7, 0, 7}, {0, 3, 0})) << degrees;
    EXPECT_LE(worst_floor_error(builder.level(), navmesh), 0.15) << degrees;
  }
}

TEST(Ceilings, AOneSidedCeilingCounts) {
  const Navmesh navmesh = must_bake(yard().flipped().floor({-2, -2}, {2, 2}, 1.2).level()).navmesh;
  EXPECT_FALSE(region_at(navmesh, {0, 0, 0}));
  EXPECT_FALSE(region_at(navmesh, {2.2, 0, 0}));
  EXPECT_FALSE(region_at(navmesh, {0, 1.2, 0}));
  EXPECT_TRUE(region_at(navmesh, {2.5, 0, 0}));
}

TEST(Ceilings, ABridgeAndTheFloorUnderItBothHaveRegions) {
  const Level level = yard().ramp({-5, 0, -1}, {-1, 2.5, 1}).floor({-1, -1}, {5, 1}, 2.5).level();
  const Navmesh navmesh = must_bake(level).navmesh;
  EXPECT_TRUE(connected(navmesh, {2, 0, 0}, {2, 2.5, 0}));
  EXPECT_NE(region_at(navmesh, {2, 0, 0}), region_at(navmesh, {2, 2.5, 0}));
  EXPECT_FALSE(region_at(navmesh, {-3, 0, 0}));
}

TEST(Distance, FloorsFarFromTheOriginAreAsTrueInFixedPointToo) {
  for (const double distance : {0.0, 5000.0, -5000.0}) {
    Builder builder;
    builder.place({distance, distance / 10, distance}, 25).floor({-6, -6}, {6, 6}).ramp({-4, 0, -1}, {4, 2.7, 1});
    const Navmesh navmesh = must_bake(builder.level()).navmesh;
    EXPECT_LE(worst_floor_error(builder.level(), navmesh), 0.15);
    for (const Region& region : navmesh.regions()) {
      EXPECT_FALSE(region.over_limit);
      const Plane rounded = round_plane(region.plane, region.corners, 100).in_world(100);
      for (const DVec2 at : points_in(region)) {
        EXPECT_LE(floor_error(builder.level(), {at.x, rounded.height(at), at.y}, 0.05), 0.15) << distance;
      }
    }
    const auto on_ramp = region_at(navmesh, {distance, distance / 10 + 1.35, distance});
    ASSERT_TRUE(on_ramp);
    EXPECT_NEAR(navmesh.regions()[on_ramp.value_or(0)].plane.height({distance, distance}), distance / 10 + 1.35, 0.02);
  }
}

TEST(Facing, GroundThatFacesDownIsWalkableOnlyIfDoubleSided) {
  EXPECT_TRUE(region_at(must_bake(Builder().flipped().double_sided().floor({-3, -3}, {3, 3}).level()).navmesh, {}));
  const Result<Baked> single = bake(Builder().flipped().floor({-3, -3}, {3, 3}).level());
  ASSERT_FALSE(single);
  EXPECT_THAT(single.error().message, HasSubstr("face down"));
}

Level transformed(Level level, const std::function<DVec3(DVec3)>& transform) {
  for (Triangle& triangle : level.objects.front().triangles) {
    for (DVec3& corner : triangle.corners) corner = transform(corner);
  }
  return level;
}

TEST(Units, ALevelInCentimetresIsToldToScale) {
  const Level house = yard().box({-3, 0, -3}, {0, 3, 0}).level();
  EXPECT_THAT(review_level(house), IsEmpty());
  const std::vector<Advice> advice = review_level(transformed(house, [](DVec3 at) { return at * 100.0; }));
  ASSERT_EQ(advice.size(), 1);
  EXPECT_THAT(advice.front().message, HasSubstr("--scale 0.01"));

  const Result<Baked> larger = bake(transformed(house, [](DVec3 at) { return at * 400.0; }));
  ASSERT_FALSE(larger);
  EXPECT_EQ(larger.error().code, ErrorCode::limit_exceeded);
  EXPECT_THAT(larger.error().message, HasSubstr("--scale"));
}

TEST(Units, ANeedlessUpZIsToldSo) {
  const std::vector<Advice> advice =
      review_level(transformed(yard().level(), [](DVec3 at) { return DVec3(at.x, at.z, -at.y); }));
  ASSERT_EQ(advice.size(), 1);
  EXPECT_THAT(advice.front().message, HasSubstr("leave it out"));
}

TEST(Units, ALevelWithZUpIsToldSo) {
  const auto stand_up = [](DVec3 at) { return DVec3(at.x, -at.z, at.y); };
  const Result<Baked> flat = bake(transformed(yard().level(), stand_up));
  ASSERT_FALSE(flat);
  EXPECT_THAT(flat.error().message, HasSubstr("--up z"));

  const std::vector<Advice> advice = review_level(transformed(yard().box({-3, 0, -3}, {0, 3, 0}).level(), stand_up));
  ASSERT_EQ(advice.size(), 1);
  EXPECT_THAT(advice.front().message, HasSubstr("--up z"));
}

/// Edges that run along the line through `centre`, within a metre of it.
int edges_along(const Navmesh& navmesh, DVec2 centre, DVec2 direction) {
  int count = 0;
  for (const Region& region : navmesh.regions()) {
    for (std::uint32_t edge = 0; edge < region.corners.size(); ++edge) {
      const DVec2 from = region.corners[edge] - centre;
      const DVec2 to = region.corners[(edge + 1) % region.corners.size()] - centre;
      const bool open = std::ranges::count(region.portals, edge, &Portal::edge) > 0;
      const bool near = std::abs(cross(direction, from)) < 1 && std::abs(cross(direction, to)) < 1;
      const bool alongside = std::min(glm::dot(from, direction), glm::dot(to, direction)) < 1.5 &&
                             std::max(glm::dot(from, direction), glm::dot(to, direction)) > -1.5;
      count += !open && near && alongside ? 1 : 0;
    }
  }
  return count;
}

TEST(Outlines, AStraightDiagonalWallIsOneEdgeUnderEveryPreset) {
  Random random(1);
  for (const Preset preset : {Preset::indoor, Preset::terrain, Preset::multi_level, Preset::compact}) {
    for (int degrees = 1; degrees < 360; degrees += 11) {
      // Some of these rooms lie across the seams of two or four tiles.
      const DVec2 centre = random.within({-3, -3}, {6, 6});
      Builder builder;
      builder.place({centre.x, 0, centre.y}, degrees).flipped().box({-2.6, 0, 0}, {2.6, 3, 4});
      const Navmesh navmesh = must_bake(builder.level(), BakeSettings::from_preset(preset)).navmesh;
      const double radians = degrees * std::numbers::pi / 180;
      EXPECT_EQ(edges_along(navmesh, centre, {std::cos(radians), std::sin(radians)}), 1)
          << degrees << " degrees, preset " << static_cast<int>(preset);
      EXPECT_EQ(navmesh.regions().size(), 1) << degrees << " degrees, preset " << static_cast<int>(preset);
    }
  }
}

TEST(Floors, ALowBankSteeperThanAnyPlaneHoldsTheBound) {
  for (const double run : {0.07, 0.1, 0.11}) {
    for (const int degrees : {0, 20}) {
      Builder builder;
      builder.place({0.03, 0, 0}, degrees).floor({-2, -1}, {0, 1}).ramp({0, 0, -1}, {run, 0.34, 1});
      const Level level = builder.floor({run, -1}, {2, 1}, 0.34).level();
      const Navmesh navmesh = must_bake(level, BakeSettings::from_preset(Preset::terrain)).navmesh;
      EXPECT_EQ(std::ranges::count(navmesh.regions(), true, &Region::over_limit), 0) << run << " " << degrees;
      EXPECT_LE(worst_floor_error(level, navmesh), 0.1);
    }
  }
}

TEST(Floors, ANeedleThroughATilesCornerLeavesTheFloorLevel) {
  Level level = Builder().floor({-3, -3}, {3, 3}).level();
  level.objects.front().triangles.push_back({{{{6.125, 3.0625, 6.125}, {6.125, 3.0625, 6.12497}, {-1, 0, -1}}}});
  const Navmesh navmesh =
      must_bake(level, {.agent_radius = 0.7, .max_step = 0.9, .max_slope = 85, .cell_size = 0.25}).navmesh;
  for (const Region& region : navmesh.regions()) {
    for (const DVec2 corner : region.corners) EXPECT_NEAR(region.plane.height(corner), 0, 1e-9);
  }
}

TEST(Outlines, SeamsLeaveNoTraceOnOpenFloor) {
  const Navmesh navmesh = must_bake(Builder().floor({-20, -20}, {20, 20}).level(), {.max_edge_length = 0}).navmesh;
  ASSERT_EQ(navmesh.regions().size(), 1);
  EXPECT_EQ(navmesh.regions().front().corners.size(), 4);
  EXPECT_NEAR(total_area(navmesh), 39.4 * 39.4, 2);
}

TEST(Outlines, AGapNarrowerThanTheAgentIsClosed) {
  for (const auto& [gap, passable] : {std::pair(0.55, false), std::pair(0.8, true)}) {
    for (const int degrees : {0, 30, 45}) {
      Builder builder;
      builder.place({}, degrees).floor({-4, -3}, {4, 3});
      builder.box({-0.2, 0, gap / 2}, {0.2, 3, 4}).box({-0.2, 0, -4}, {0.2, 3, -gap / 2});
      EXPECT_EQ(connected(must_bake(builder.level()).navmesh, {-2, 0, 0}, {2, 0, 0}), passable)
          << gap << ' ' << degrees;
    }
  }
}

}  // namespace
}  // namespace wend::test
