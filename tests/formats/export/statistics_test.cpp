#include "wend/formats/internal/statistics.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "formats/export/output_support.hpp"
#include "navmesh/meshes.hpp"
#include "wend/formats/export.hpp"

namespace wend::output_test {
namespace {

using Json = nlohmann::json;

/// Region i has a plane error of i mm.
Navmesh separate_squares(int count) {
  std::vector<Region> regions;
  for (int i = 0; i < count; ++i) {
    regions.push_back(meshes::rectangle({2 * i, 0}, {2 * i + 1, 1}));
    regions.back().plane_error = i / 1000.0;
  }
  return Navmesh::create(regions).value();
}

TEST(Statistics, CountsAHandMadeNavmesh) {
  const Statistics statistics = Statistics::of(meshes::furnished());
  EXPECT_EQ(statistics.regions, 3U);
  EXPECT_EQ(statistics.portals, 2U);
  EXPECT_EQ(statistics.nav_block_bytes, export_navmesh(meshes::furnished(), ExportFormat::psx_nav).value().size());
  EXPECT_EQ(statistics.islands, 2U);
  EXPECT_EQ(statistics.area, 23);
  EXPECT_EQ(statistics.worst_plane_error, 0.2);
  EXPECT_EQ(statistics.regions_over_limit, 1U);
}

TEST(Statistics, BudgetsChangeJustPastTheirLimits) {
  using enum Budget;
  // 97 regions without portals are 8,156 bytes and 98 are 8,240; 194 are 16,304 and 195 are 16,388.
  for (const auto& [count, regions, bytes] : {std::tuple{97, ok, ok},
                                              {98, ok, caution},
                                              {128, ok, caution},
                                              {129, caution, caution},
                                              {194, caution, caution},
                                              {195, caution, critical},
                                              {256, caution, critical},
                                              {257, critical, critical}}) {
    const Statistics statistics = Statistics::of(separate_squares(count));
    EXPECT_EQ(statistics.region_budget, regions) << count;
    EXPECT_EQ(statistics.byte_budget, bytes) << count;
    EXPECT_EQ(std::ssize(statistics.warnings()), (regions != ok) + (bytes != ok)) << count;
  }
  const std::vector<std::string> warnings = Statistics::of(separate_squares(200)).warnings();
  EXPECT_PRED2(mentions, warnings.at(0), "caution: 200 regions is over 128");
  EXPECT_PRED2(mentions, warnings.at(1), "critical: a nav block of 16808 bytes is over 16 KB");
}

TEST(Statistics, TextListsTheWorstRegionsWithTheirPlaces) {
  const std::string text = statistics_text(separate_squares(10));
  EXPECT_LT(text.find("0.009 m in region 9 at (18.50, 0.00, 0.50)"), text.find("0.005 m in region 5"));
  EXPECT_PRED2(mentions, text, "0.005 m in region 5");
  EXPECT_FALSE(mentions(text, "in region 4"));
  EXPECT_FALSE(mentions(text, "Time"));
  EXPECT_PRED2(mentions, statistics_text(meshes::furnished()), "2 rooms, 1 tag volume, 1 spawn");
}

TEST(Statistics, JsonHasEveryRegionsErrorAndTheReport) {
  BakeReport report{.seconds = 0.5, .advice = {{"step_too_high", "Mind the step", DVec3(1, 2, 3)}, {"scale", "Big"}}};
  report.stage_seconds[static_cast<std::size_t>(Stage::detail)] = 0.25;
  const Json document = Json::parse(statistics_json(meshes::furnished(), &report));
  EXPECT_EQ(document.at("nav_block_bytes"), 8 + 3 * 84 + 2 * 20);
  EXPECT_EQ(document.at("largest_island_area"), 20);
  EXPECT_EQ(document.at("plane_error").at("per_region"), Json::parse("[0.0625, 0, 0.2]"));
  EXPECT_EQ(document.at("plane_error").at("over_limit"), Json::parse("[2]"));
  EXPECT_EQ(document.at("plane_error").at("worst").at(0).at("region"), 2);
  EXPECT_EQ(document.at("stage_seconds").size(), stage_count);
  EXPECT_EQ(document.at("stage_seconds").at("detail"), 0.25);
  EXPECT_EQ(document.at("advice"),
            Json::parse(R"([{"kind": "step_too_high", "message": "Mind the step", "place": [1, 2, 3]},
                                                   {"kind": "scale", "message": "Big", "place": null}])"));
  EXPECT_PRED2(mentions, statistics_text(meshes::furnished(), &report), "detail       250.0 ms");
}

}  // namespace
}  // namespace wend::output_test
