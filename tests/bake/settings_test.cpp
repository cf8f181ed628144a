// Each setting has an effect.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "builder.hpp"
#include "oracle.hpp"
#include "wend/bake/staged_bake.hpp"

namespace wend::test {
namespace {

using testing::HasSubstr;

Builder plaza() { return Builder().floor({1, 1}, {11, 11}); }

Level hills() {
  return Builder()
      .terrain({1, 1}, {11, 11}, 20, [](DVec2 at) { return 0.6 * std::sin(at.x) * std::sin(at.y); })
      .level();
}

Navmesh navmesh_of(const Level& level, const BakeSettings& settings = {}) { return must_bake(level, settings).navmesh; }

template <class Count>
std::size_t sum_over(const Navmesh& navmesh, Count count) {
  std::size_t sum = 0;
  for (const Region& region : navmesh.regions()) sum += count(region);
  return sum;
}

std::size_t corner_count(const Navmesh& navmesh) {
  return sum_over(navmesh, [](const Region& region) { return region.corners.size(); });
}

std::size_t detail_vertex_count(const Navmesh& navmesh) {
  return sum_over(navmesh, [](const Region& region) { return region.detail.vertices.size(); });
}

std::size_t patch_count(const Level& level, const BakeSettings& settings) {
  const DebugShapes shapes = StagedBake::start(level, settings).value().draw(Stage::partition).value();
  std::set<std::array<int, 3>> colors;
  for (const auto& triangle : shapes.triangles) colors.insert({triangle.color.r, triangle.color.g, triangle.color.b});
  return colors.size();
}

TEST(Setting, AgentHeightDecidesWhatItPassesUnder) {
  const Level level = plaza().box({4, 1.5, 4}, {8, 1.6, 8}).level();
  EXPECT_FALSE(region_at(navmesh_of(level, {.agent_height = 1.55}), {6, 0, 6}));
  EXPECT_TRUE(region_at(navmesh_of(level, {.agent_height = 1.5}), {6, 0, 6}));
}

TEST(Setting, AgentRadiusIsKeptFromLedges) {
  for (const double radius : {0.1, 0.3, 1.0}) {
    const double side = std::sqrt(total_area(navmesh_of(plaza().level(), {.agent_radius = radius})));
    EXPECT_NEAR(side, 10 - 2 * radius, 0.025);
  }
}

TEST(Setting, MaxStepDecidesWhatItClimbs) {
  const Level level = plaza().box({4, 0, 4}, {8, 0.4, 8}).level();
  EXPECT_FALSE(connected(navmesh_of(level, {.max_step = 0.38}), {2, 0, 2}, {6, 0.4, 6}));
  EXPECT_TRUE(connected(navmesh_of(level, {.max_step = 0.4}), {2, 0, 2}, {6, 0.4, 6}));
}

TEST(Setting, MaxSlopeDecidesWhatItWalksUp) {
  const Level level = plaza().ramp({4, 0, 4}, {8, 4, 8}).level();
  EXPECT_FALSE(region_at(navmesh_of(level, {.max_slope = 44.5}), {6, 2, 6}));
  EXPECT_TRUE(connected(navmesh_of(level, {.max_slope = 45}), {2, 0, 2}, {6, 2, 6}));
}

TEST(Setting, SteepSlopesAreWalkedWhereAllowed) {
  const Level level = plaza().ramp({4, 0, 4}, {6, 6, 8}).floor({6, 4}, {9, 8}, 6).level();
  const Navmesh navmesh = navmesh_of(level, {.max_slope = 75});
  EXPECT_TRUE(connected(navmesh, {2, 0, 2}, {7.5, 6, 6}));
  EXPECT_LE(worst_floor_error(level, navmesh), 0.15);
}

TEST(Setting, CellSizeDecidesWhichDoorsAreSeen) {
  const Level level = plaza().box({5.9, 0, 0}, {6.1, 3, 5.62}).box({5.9, 0, 6.38}, {6.1, 3, 12}).level();
  EXPECT_TRUE(connected(navmesh_of(level, {.cell_size = 0.05}), {3, 0, 6}, {9, 0, 6}));
  EXPECT_FALSE(connected(navmesh_of(level, {.cell_size = 0.25}), {3, 0, 6}, {9, 0, 6}));
}

TEST(Setting, CellHeightIsTheToleranceOfSteps) {
  const Level level = plaza().box({4, 0, 4}, {8, 0.38, 8}).level();
  EXPECT_FALSE(connected(navmesh_of(level, {.cell_height = 0.025}), {2, 0, 2}, {6, 0.38, 6}));
  EXPECT_TRUE(connected(navmesh_of(level, {.cell_height = 0.1}), {2, 0, 2}, {6, 0.38, 6}));
}

TEST(Setting, ThePartitionsAreThreeDifferentAlgorithms) {
  const Level two_rooms = plaza().box({0, 0, 5.9}, {5, 3, 6.1}).box({7, 0, 5.9}, {12, 3, 6.1}).level();
  EXPECT_EQ(patch_count(two_rooms, {.partition = Partition::watershed}), 2);
  EXPECT_EQ(patch_count(two_rooms, {.partition = Partition::monotone}), 1);
  EXPECT_EQ(patch_count(two_rooms, {.partition = Partition::layer}), 1);

  const Level pillar = plaza().box({5.8, 0, 5.8}, {6.2, 3, 6.2}).level();
  EXPECT_EQ(patch_count(pillar, {.partition = Partition::monotone}), 4);
  EXPECT_EQ(patch_count(pillar, {.partition = Partition::layer}), 1);
}

TEST(Setting, ThePartitionShapesTheNavmesh) {
  std::set<std::vector<std::byte>> files;
  for (const Partition partition : {Partition::watershed, Partition::monotone, Partition::layer}) {
    files.insert(navmesh_of(random_level(1), {.partition = partition}).save());
  }
  EXPECT_EQ(files.size(), 3);
}

TEST(Setting, MinRegionAreaDropsSmallIslandsEvenAcrossASeam) {
  for (const double x : {5.0, 0.0}) {
    // The crate's top keeps 8 by 8 cells.
    const Level level = Builder().floor({-3, 1}, {9, 9}).box({x - 0.5, 0, 4}, {x + 0.5, 1, 5}).level();
    EXPECT_EQ(navmesh_of(level, {.min_region_area = 55}).island_count(), 2) << x;
    EXPECT_EQ(navmesh_of(level, {.min_region_area = 70}).island_count(), 1) << x;
  }
}

TEST(Setting, MergeRegionAreaJoinsSmallPatches) {
  const Level pillar = plaza().box({5.8, 0, 5.8}, {6.2, 3, 6.2}).level();
  EXPECT_EQ(patch_count(pillar, {.partition = Partition::monotone, .merge_region_area = 0}), 4);
  EXPECT_EQ(patch_count(pillar, {.partition = Partition::monotone, .merge_region_area = 3000}), 2);
}

TEST(Setting, MaxSimplifyErrorTradesCornersForAreaButNeverEntersAWall) {
  Builder builder = plaza();
  for (int degrees = 0; degrees < 90; degrees += 10) builder.place({6, 0, 6}, degrees).box({-2, 0, -2}, {2, 1, 2});
  std::size_t finer = std::numeric_limits<std::size_t>::max();
  for (const double error : {0.0, 1.3, 8.0}) {
    const Navmesh navmesh = navmesh_of(builder.level(), {.max_simplify_error = error});
    EXPECT_LT(corner_count(navmesh), std::exchange(finer, corner_count(navmesh))) << error;
    for (const Region& region : navmesh.regions()) {
      for (const DVec2 at : points_in(region)) {
        ASSERT_GE(clearance(builder.level(), {at.x, region.plane.height(at) + 0.5, at.y}), 0.13) << error;
      }
    }
  }
}

TEST(Setting, MaxEdgeLengthDividesWalls) {
  const Level level = Builder().place({}, 20).floor({0, 0}, {20, 10}).level();
  const auto longest_wall = [&](double limit) {
    double longest = 0;
    const Navmesh navmesh = navmesh_of(level, {.max_edge_length = limit});
    for (const Region& region : navmesh.regions()) {
      for (std::uint32_t edge = 0; edge < region.corners.size(); ++edge) {
        if (std::ranges::count(region.portals, edge, &Portal::edge) > 0) continue;
        const DVec2 next = region.corners[(edge + 1) % region.corners.size()];
        longest = std::max(longest, glm::distance(region.corners[edge], next));
      }
    }
    return longest;
  };
  EXPECT_NEAR(longest_wall(0), 19.4, 0.2);
  EXPECT_THAT(longest_wall(12), testing::AllOf(testing::Gt(6), testing::Le(12)));
  EXPECT_THAT(longest_wall(3), testing::AllOf(testing::Gt(1.5), testing::Le(3)));
}

TEST(Setting, DetailSampleDistanceAddsHeightSamples) {
  const Navmesh none = navmesh_of(hills(), {.detail_sample_distance = 0});
  EXPECT_EQ(detail_vertex_count(none), corner_count(none));
  const std::size_t sparse = detail_vertex_count(navmesh_of(hills(), {.detail_sample_distance = 30}));
  EXPECT_GT(sparse, corner_count(none));
  EXPECT_GT(detail_vertex_count(navmesh_of(hills(), {.detail_sample_distance = 4})), sparse);
}

TEST(Setting, DetailMaxErrorBringsTheDetailMeshNearerTheFloor) {
  const Level level = hills();
  for (const double limit : {0.08, 0.01}) {
    const Navmesh navmesh = navmesh_of(level, {.detail_sample_distance = 1, .detail_max_error = limit});
    double worst = 0;
    for (const Region& region : navmesh.regions()) {
      const std::vector<DVec3>& vertices = region.detail.vertices;
      for (const auto& [a, b, c] : region.detail.triangles) {
        worst = std::max(worst, floor_error(level, (vertices[a] + vertices[b] + vertices[c]) / 3.0, 0));
      }
    }
    EXPECT_GT(worst, limit / 2);
    EXPECT_LT(worst, limit + 0.01);  // Creases pass between samples.
  }
}

TEST(Setting, MaxPlaneErrorTradesRegionsForTrueFloors) {
  std::size_t looser = 0;
  for (const double limit : {0.4, 0.15, 0.05, 0.02}) {
    const Navmesh navmesh = navmesh_of(hills(), {.max_plane_error = limit});
    EXPECT_GT(navmesh.regions().size(), std::exchange(looser, navmesh.regions().size()));
    EXPECT_TRUE(std::ranges::none_of(navmesh.regions(), &Region::over_limit)) << limit;
    EXPECT_THAT(worst_floor_error(hills(), navmesh), testing::AllOf(testing::Gt(limit / 2), testing::Le(limit)));
  }
}

TEST(Setting, WithoutRefinementBadFloorsAreOnlyFlagged) {
  const Baked baked = must_bake(hills(), {.refine = false});
  ASSERT_EQ(baked.navmesh.regions().size(), 1);
  EXPECT_TRUE(baked.navmesh.regions().front().over_limit);
  EXPECT_NEAR(baked.navmesh.regions().front().plane_error, 0.6, 0.15);
  ASSERT_EQ(baked.report.advice.size(), 1);
  EXPECT_THAT(baked.report.advice.front().message, HasSubstr("--no-refine"));
}

TEST(Setting, GteScalePutsCornersOnTheConsolesGrid) {
  for (const double scale : {10.0, 64.0, 100.0}) {
    const Navmesh navmesh = navmesh_of(random_level(0), {.gte_scale = scale});
    for (const Region& region : navmesh.regions()) {
      for (const DVec2 corner : region.corners) {
        const DVec2 units = corner * 4096.0 / scale;
        ASSERT_LT(glm::distance(units, glm::round(units)), 1e-6) << scale;
      }
    }
  }
  EXPECT_EQ(must_bake(plaza().level(), {.gte_scale = 1000}).report.advice.at(0).kind, "gte_scale");
}

TEST(Setting, BoundsCutTheFloorWithoutErodingIt) {
  const Level level = plaza().floor({1, 1}, {11, 11}, 3).level();
  const Navmesh navmesh = navmesh_of(level, {.bounds = Box{{3, -1, 4}, {7, 1, 9}}});
  EXPECT_NEAR(total_area(navmesh), 20, 0.25);
  EXPECT_FALSE(region_at(navmesh, {5, 3, 5}));
}

TEST(Setting, AValueOutOfRangeIsRefusedByItsFlagsName) {
  for (const NumericSetting& setting : numeric_settings()) {
    std::string flag = "--" + std::string(setting.name);
    std::ranges::replace(flag, '_', '-');
    for (const double value : {setting.min - 1, setting.max + 1, std::nan("")}) {
      BakeSettings settings;
      settings.*setting.field = value;
      const Result<Baked> baked = bake(plaza().level(), settings);
      ASSERT_FALSE(baked) << flag;
      EXPECT_EQ(baked.error().code, ErrorCode::invalid_argument);
      EXPECT_THAT(baked.error().message, HasSubstr(flag));
    }
  }
}

}  // namespace
}  // namespace wend::test
