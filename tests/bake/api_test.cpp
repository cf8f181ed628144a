#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "builder.hpp"
#include "oracle.hpp"
#include "wend/bake/staged_bake.hpp"

namespace wend::test {
namespace {

using testing::HasSubstr;

Error error_of(const Level& level, const BakeSettings& settings = {}, const BakeOptions& options = {}) {
  const Result<Baked> baked = bake(level, settings, options);
  return baked ? Error{ErrorCode::internal, "it baked"} : baked.error();
}

TEST(BadLevel, NothingWalkableIsExplained) {
  const auto reason = [](const Builder& builder, const BakeSettings& settings = {}) {
    const Error error = error_of(builder.level(), settings);
    EXPECT_EQ(error.code, ErrorCode::nothing_walkable);
    return error.message;
  };
  EXPECT_THAT(reason(Builder()), HasSubstr("no triangles"));
  EXPECT_THAT(reason(Builder().floor({0, 0}, {0, 9})), HasSubstr("scaled to zero"));
  EXPECT_THAT(reason(Builder().floor({0, 0}, {0.1, 0.1})), HasSubstr("--scale"));
  EXPECT_THAT(reason(Builder().ramp({0, 0, 0}, {3, 9, 9})), HasSubstr("--max-slope"));
  EXPECT_THAT(reason(Builder().floor({0, 0}, {0.5, 9})), HasSubstr("--agent-radius"));
  EXPECT_THAT(reason(Builder().floor({0, 0}, {9, 9}), {.bounds = Box{{20, 0, 20}, {30, 1, 30}}}),
              HasSubstr("--bounds"));
}

TEST(BadLevel, ACoordinateThatIsNotFiniteOrTooLargeNamesItsObject) {
  for (const double bad : {std::nan(""), std::numeric_limits<double>::infinity(), 1e300, -2e6}) {
    const Error error = error_of(Builder().floor({0, 0}, {9, 9}).floor({0, 0}, {bad, 9}).level());
    EXPECT_EQ(error.code, std::isfinite(bad) ? ErrorCode::limit_exceeded : ErrorCode::invalid_data);
    EXPECT_THAT(error.message, HasSubstr("'shapes'"));
  }
}

TEST(BadLevel, AGridPastTheLimitIsRefusedButBakesWithinBounds) {
  const Level level = Builder().floor({-5000, -5000}, {5000, 5000}).level();
  EXPECT_THAT(error_of(level).message, HasSubstr("65536 cells a side"));
  EXPECT_NEAR(total_area(must_bake(level, {.bounds = Box{{0, -1, 0}, {10, 1, 10}}}).navmesh), 100, 0.5);
}

TEST(OrdinaryLevel, DegenerateAndDuplicateTrianglesChangeNothing) {
  Builder builder;
  builder.floor({0, 0}, {9, 9}).box({3, 0, 3}, {6, 3, 6});
  const Navmesh plain = must_bake(builder.level()).navmesh;
  builder.floor({0, 0}, {9, 9}).box({3, 0, 3}, {6, 3, 6}).floor({1, 1}, {1, 8}, 1).floor({2, 2}, {2, 2}, 1);
  const Navmesh untidy = must_bake(builder.level()).navmesh;
  EXPECT_EQ(untidy.regions().size(), plain.regions().size());
  EXPECT_NEAR(total_area(untidy), total_area(plain), 1e-9);
}

TEST(OrdinaryLevel, HairlineCracksBetweenFloorTilesAreWalkedOver) {
  Builder builder;
  for (int x = 0; x < 4; ++x) {
    for (int z = 0; z < 4; ++z) builder.floor({2 * x, 2 * z}, {2 * x + 1.99, 2 * z + 1.99});
  }
  const Navmesh navmesh = must_bake(builder.level()).navmesh;
  ASSERT_EQ(navmesh.regions().size(), 1);
  EXPECT_FALSE(navmesh.regions().front().over_limit);
}

TEST(Planes, AnEvenSlopeGetsItsExactPlane) {
  const Navmesh navmesh = must_bake(Builder().ramp({1, 2, 1}, {10, 5, 9}).level()).navmesh;
  ASSERT_EQ(navmesh.regions().size(), 1);
  const Region& region = navmesh.regions().front();
  EXPECT_NEAR(region.plane.a, 1.0 / 3, 1e-9);
  EXPECT_NEAR(region.plane.b, 0, 1e-9);
  EXPECT_NEAR(region.plane.d, 2 - 1.0 / 3, 1e-9);
  EXPECT_LT(region.plane_error, 1e-9);
}

TEST(Planes, APeakBetweenTheDetailSamplesIsStillBounded) {
  const auto spike = [](DVec2 at) { return glm::distance(at, DVec2(5, 5)) < 0.01 ? 0.34 : 0; };
  const Level level = Builder().terrain({1, 1}, {9, 9}, 16, spike).level();
  const Navmesh navmesh = must_bake(level, {.detail_sample_distance = 60}).navmesh;
  for (const Region& region : navmesh.regions()) {
    EXPECT_FALSE(region.over_limit);
    if (depth_in(region, {5, 5}) >= 0) {
      EXPECT_LE(floor_error(level, {5, region.plane.height({5, 5}), 5}, 0.05), 0.15);
    }
  }
}

TEST(Progress, RisesToOne) {
  std::vector<double> reports;
  ThreadPool pool(2);
  const auto note = [&](double done) {
    reports.push_back(done);
    return true;
  };
  EXPECT_TRUE(bake(random_level(0), {}, {&pool, note}));
  ASSERT_GT(reports.size(), 2);
  EXPECT_TRUE(std::ranges::is_sorted(reports));
  EXPECT_NEAR(reports.back(), 1, 1e-9);
}

TEST(Progress, CancelsAndLetsNoExceptionOut) {
  ThreadPool pool(2);
  EXPECT_EQ(error_of(random_level(0), {}, {&pool, [](double) { return false; }}).code, ErrorCode::cancelled);
  const auto throwing = [](double) -> bool { throw std::runtime_error("mine"); };
  EXPECT_THAT(error_of(random_level(0), {}, {&pool, throwing}).message, HasSubstr("mine"));
}

double area_seen_from_above(const DebugShapes& shapes) {
  double area = 0;
  for (const auto& [corners, color] : shapes.triangles) {
    area += glm::cross(corners[1] - corners[0], corners[2] - corners[0]).y / 2;
  }
  return area;
}

TEST(Stages, EachDrawsTheFloorThatItHasInAnyOrder) {
  StagedBake staged = StagedBake::start(Builder().floor({-4, -4}, {4, 4}).level()).value();
  for (std::size_t index = stage_count; index-- > 0;) {
    const auto stage = static_cast<Stage>(index);
    const DebugShapes shapes = staged.draw(stage).value();
    // Voxels count twice along the diagonal that the floor's two triangles share.
    EXPECT_NEAR(area_seen_from_above(shapes), stage == Stage::voxelize ? 64 : 7.4 * 7.4, 0.5) << stage_name(stage);
    EXPECT_FALSE(shapes.legend.empty()) << stage_name(stage);
  }
}

TEST(Stages, ACancelledStageCanBeRunAgain) {
  bool go_on = false;
  StagedBake staged = StagedBake::start(random_level(0), {}, {nullptr, [&](double) { return go_on; }}).value();
  for (std::size_t index = 0; index < stage_count; ++index) {
    go_on = false;
    (void)staged.run(static_cast<Stage>(index));
    go_on = true;
    ASSERT_TRUE(staged.run(static_cast<Stage>(index)));
  }
  EXPECT_TRUE(staged.finish().value().navmesh.save() == must_bake(random_level(0)).navmesh.save());
}

}  // namespace
}  // namespace wend::test
