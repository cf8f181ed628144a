#include "bake_suite.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "bake_scaling.hpp"
#include "recast_bake.hpp"
#include "support/shared_levels.hpp"
#include "wend/formats/import.hpp"

namespace wend::bench {
namespace {

/// One object: a square floor that faces up.
Level floor_of(double side) {
  const DVec3 a{0, 0, 0};
  const DVec3 b{0, 0, side};
  const DVec3 c{side, 0, side};
  const DVec3 d{side, 0, 0};
  return {{LevelObject{.triangles = {Triangle{{a, b, c}}, Triangle{{a, c, d}}}}}};
}

TEST(BakeSuite, ASquareFloorIsOneRegionOnBothSides) {
  const auto rows = compare_bakes("square", floor_of(3), {}, 2);
  ASSERT_TRUE(rows) << rows.error().message;
  const auto json = nlohmann::json::parse(to_json(*rows));
  ASSERT_EQ(json.size(), 4U);
  EXPECT_EQ(json[0]["metric"], "time");
  EXPECT_EQ(json[1], nlohmann::json::parse(R"({"case": "square", "metric": "regions", "wend": 1, "peer": 1,
                                               "peer_name": "Recast", "ratio": 1})"));
  EXPECT_EQ(json[2]["metric"], "bytes");
  EXPECT_EQ(json[2]["wend"], 92);
  EXPECT_EQ(json[2]["peer"], 92);
  EXPECT_EQ(json[3]["metric"], "memory");
  EXPECT_GT(json[3]["wend"], 92);
  EXPECT_GT(json[3]["peer"], 72 * 72 * sizeof(void*)) << "Recast has a pointer for each cell";
}

TEST(BakeSuite, ScalingIsMeasuredAgainstWendsOwnBake) {
  const std::vector<Row> rows = measure_bake_scaling("square", floor_of(3), {.cell_size = 0.1}, 1).value();
  std::vector<std::string> names(rows.size());
  std::ranges::transform(rows, names.begin(), [](const Row& row) { return row.case_name + ": " + row.metric; });
  ASSERT_EQ(names,
            (std::vector<std::string>{"square two threads: time", "square rebake: time", "square worst rebake: time",
                                      "square ten copies: time", "square ten copies: memory"}));
  EXPECT_LE(rows[1].wend, rows[2].wend + 1e-12);
  EXPECT_GT(rows[4].wend, rows[4].peer / 10) << "ten floors take more memory than one";
}

TEST(BakeSuite, ARatioAboveOneIsInWendsFavour) {
  const std::vector<Row> rows{{"a \"quoted\" name", "time", 0.5, 2, "Recast"}};
  const auto json = nlohmann::json::parse(to_json(rows));
  EXPECT_EQ(json[0]["case"], "a \"quoted\" name");
  EXPECT_EQ(json[0]["ratio"], 4);
  EXPECT_NE(to_table(rows).find("500.0 ms    2000.0 ms  Recast         4.00"), std::string::npos) << to_table(rows);
}

TEST(RecastBake, SeesTheSameFloorsAsWend) {
  Level level = floor_of(3);
  for (Triangle& triangle : level.objects[0].triangles) std::swap(triangle.corners[0], triangle.corners[1]);
  EXPECT_EQ(recast_bake(RecastInput::from_level(level), {}).value().regions, 0U);

  for (Triangle& triangle : level.objects[0].triangles) triangle.double_sided = true;
  EXPECT_EQ(recast_bake(RecastInput::from_level(level), {}).value().regions, 1U);

  level.objects[0].role = Role::dynamic_collision;
  EXPECT_TRUE(RecastInput::from_level(level).indices.empty());
}

TEST(RecastBake, RefusesALevelPastRecastsGrid) {
  const Result<BakeRun> run = recast_bake(RecastInput::from_level(floor_of(4000)), {});
  ASSERT_FALSE(run);
  EXPECT_EQ(run.error().code, ErrorCode::limit_exceeded);
}

// The figures come from a separate Recast program with the same settings, so the peer is neither weakened nor padded.
TEST(RecastBake, MatchesTheReferenceOnTheDungeon) {
  WEND_SKIP_WITHOUT_SHARED();
  const Result<ImportedLevel> imported = import_level(test::shared_level("dotrecast/dungeon.obj"));
  ASSERT_TRUE(imported) << imported.error().message;
  const BakeRun run = recast_bake(RecastInput::from_level(imported->level), {}).value();
  EXPECT_EQ(run.regions, 374U);
  EXPECT_EQ(run.nav_block_bytes(), 46224U);
}

}  // namespace
}  // namespace wend::bench
