#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>

#include "builder.hpp"
#include "oracle.hpp"
#include "support/seeds.hpp"
#include "wend/bake/staged_bake.hpp"
#include "wend/navmesh/internal/fixed_point.hpp"

namespace wend::test {
namespace {

class RandomLevel : public testing::TestWithParam<int> {
 protected:
  const Level level = random_level(GetParam());
  const BakeSettings settings = BakeSettings::from_preset(static_cast<Preset>(GetParam() % 3));
  const Navmesh navmesh = must_bake(level, settings).navmesh;
};

DVec3 lifted(const Region& region, DVec2 at) { return {at.x, region.plane.height(at), at.y}; }

TEST_P(RandomLevel, RegionsAreConvexAndPortalsSymmetric) { EXPECT_THAT(form_faults(navmesh), testing::IsEmpty()); }

TEST_P(RandomLevel, EveryFloorIsWithinTheBoundAndItsReportedError) {
  for (const Region& region : navmesh.regions()) {
    ASSERT_FALSE(region.over_limit) << testing::PrintToString(region.centroid().x) << ", " << region.centroid().z;
    ASSERT_LE(region.plane_error, settings.max_plane_error);
    for (const DVec2 at : points_in(region)) {
      ASSERT_LE(floor_error(level, lifted(region, at), settings.cell_size), region.plane_error + 1e-4)
          << at.x << ", " << at.y;
    }
  }
}

TEST_P(RandomLevel, TheBoundHoldsInTheConsolesArithmetic) {
  const double unit = settings.gte_scale / fixed_one;
  for (const Region& region : navmesh.regions()) {
    if (region.over_limit) continue;
    const FixedPlane plane = round_plane(region.plane, region.corners, settings.gte_scale);
    for (const DVec2 point : points_in(region)) {
      const DVec2 at = glm::round(point / unit) * unit;
      if (depth_in(region, at) < 1e-4) continue;
      const std::int64_t down =
          ((plane.a * std::llround(-at.x / unit)) >> 12) + ((plane.b * std::llround(at.y / unit)) >> 12) + plane.d;
      ASSERT_LE(floor_error(level, {at.x, static_cast<double>(-down) * unit, at.y}, settings.cell_size),
                settings.max_plane_error)
          << at.x << ", " << at.y;
    }
  }
}

TEST_P(RandomLevel, TheAgentStandsClearOfWalls) {
  for (const Region& region : navmesh.regions()) {
    for (const DVec2 at : points_in(region)) {
      for (const double height : {0.95, 1.2, 1.45}) {
        ASSERT_GE(clearance(level, lifted(region, at) + DVec3(0, height, 0)), settings.agent_radius / 2)
            << at.x << ", " << region.plane.height(at) << ", " << at.y;
      }
    }
  }
}

TEST_P(RandomLevel, RegionsOfOneStoreyDoNotOverlap) {
  for (const Region& region : navmesh.regions()) {
    for (const DVec2 at : points_in(region)) {
      const auto holds_point = [&](const Region& other) {
        return std::abs(other.plane.height(at) - region.plane.height(at)) < 1 && depth_in(other, at) > 1e-9;
      };
      ASSERT_LE(std::ranges::count_if(navmesh.regions(), holds_point), 1) << at.x << ", " << at.y;
    }
  }
}

TEST_P(RandomLevel, PortalsJoinFloorsWithinAStep) {
  for (const Region& region : navmesh.regions()) {
    for (const Portal& portal : region.portals) {
      // Both planes may be off, and each may stand for floor a cell or so beyond its own tread.
      ASSERT_LE(std::abs(portal.height_delta), 2 * settings.max_step + 2 * settings.max_plane_error)
          << portal.a.x << ", " << portal.a.y;
    }
  }
}

TEST_P(RandomLevel, DetailMeshesTileTheirRegionsAndLieOnTheFloor) {
  for (const Region& region : navmesh.regions()) {
    const std::vector<DVec3>& vertices = region.detail.vertices;
    double area = 0;
    for (const auto& [a, b, c] : region.detail.triangles) {
      const double twice = cross(ground(vertices[b] - vertices[a]), ground(vertices[c] - vertices[a]));
      ASSERT_GT(twice, 0);
      area += twice / 2;
    }
    ASSERT_NEAR(area, region.area(), 1e-4);
    for (const DVec3& vertex : vertices) {
      ASSERT_LE(floor_error(level, vertex, settings.cell_size), settings.max_plane_error)
          << vertex.x << ", " << vertex.z;
    }
  }
}

TEST_P(RandomLevel, TheBytesDependOnNoOrderThreadCountOrVectorWidth) {
  const std::vector<std::byte> bytes = navmesh.save();
  Level shuffled = level;
  std::vector<Triangle>& triangles = shuffled.objects.front().triangles;
  Random random(GetParam());
  for (int i = static_cast<int>(triangles.size()); i-- > 0;) {
    std::swap(triangles[i], triangles[random.below(i + 1)]);
    std::ranges::rotate(triangles[i].corners, triangles[i].corners.begin() + random.below(3));
  }
  ThreadPool pool(3);
  EXPECT_TRUE(must_bake(shuffled, settings, {&pool}).navmesh.save() == bytes);

  if (settings.partition != Partition::watershed) return;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_TRUE(must_bake(level, settings).navmesh.save() == bytes) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_P(RandomLevel, AStagedBakeEndsInTheSameNavmesh) {
  Result<StagedBake> staged = StagedBake::start(level, settings);
  ASSERT_TRUE(staged);
  ASSERT_TRUE(staged->run(static_cast<Stage>(GetParam() % stage_count)));
  const Result<Baked> baked = staged->finish();
  ASSERT_TRUE(baked);
  EXPECT_TRUE(baked->navmesh.save() == navmesh.save());
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomLevel, testing::Range(0, seed_count()));
// Levels with a riser that leaves a sliver, or a sharp corner far from its own tread.
INSTANTIATE_TEST_SUITE_P(Awkward, RandomLevel, testing::Values(29, 52, 280, 668, 1594));

BakeSettings random_settings(Random& random) {
  const auto one_of = [&](std::initializer_list<double> values) {
    return values.begin()[random.below(static_cast<int>(values.size()))];
  };
  return {.agent_height = one_of({1, 1.8, 2.5}),
          .agent_radius = one_of({0, 0.1, 0.3, 0.7}),
          .max_step = one_of({0, 0.1, 0.35, 0.7}),
          .max_slope = one_of({10, 46, 60, 85}),
          .cell_size = one_of({0.03, 0.05, 0.11, 0.3}),
          .cell_height = one_of({0.001, 0.025, 0.2}),
          .partition = static_cast<Partition>(random.below(3)),
          .min_region_area = one_of({0, 8, 200}),
          .merge_region_area = one_of({0, 20, 5000}),
          .max_simplify_error = one_of({0.4, 1.3, 5, 100, 0.1}),
          .max_edge_length = one_of({0, 1.2, 12}),
          .detail_sample_distance = one_of({0, 2, 6}),
          .detail_max_error = one_of({0.005, 0.025, 1}),
          .max_plane_error = one_of({0.03, 0.15, 0.5, 3}),
          .refine = random.below(8) != 0,
          .gte_scale = one_of({1, 100, 100, 1000})};
}

class RandomSettings : public testing::TestWithParam<int> {};

TEST_P(RandomSettings, AnyHeapOfTrianglesGivesASoundNavmesh) {
  Random random(GetParam());
  const BakeSettings settings = random_settings(random);
  Level level = random_level(GetParam());
  for (int count = random.below(3) * random.below(60); count > 0; --count) {
    const DVec2 centre = random.within({-8, -8}, {8, 8});
    const double y = random.between(-0.5, 4);
    const double relief = random.between(0, 1) * random.between(0, 2);
    Triangle triangle{.double_sided = random.below(2) == 0};
    for (DVec3& corner : triangle.corners) {
      const DVec2 at = random.within(centre - 3.0, centre + 3.0);
      corner = {at.x, y + random.between(-relief, relief), at.y};
    }
    level.objects.front().triangles.push_back(triangle);
  }
  const Result<Baked> baked = bake(level, settings);
  if (!baked) {
    ASSERT_EQ(baked.error().code, ErrorCode::nothing_walkable) << baked.error().message;
    return;
  }
  EXPECT_THAT(form_faults(baked->navmesh), testing::IsEmpty());
  EXPECT_LE(worst_floor_error(level, baked->navmesh, Probes::all_round), settings.max_plane_error);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomSettings, testing::Range(0, seed_count()));
// Two faces that meet across a seam at two portals; overlapping pieces beside a gap.
INSTANTIATE_TEST_SUITE_P(Awkward, RandomSettings, testing::Values(1096, 611, 1405));

}  // namespace
}  // namespace wend::test
