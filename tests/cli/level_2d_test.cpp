#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/command_test.hpp"

namespace wend::output_test {
namespace {

using nlohmann::json;

class Level2Command : public CommandTest {
 protected:
  void SetUp() override {
    folder.write("map.tmj", R"({"tilewidth": 10, "tileheight": 10, "layers": [
        {"type": "tilelayer", "name": "Walls", "width": 5, "height": 4, "data": [0,0,0,0,0, 1,1,0,0,0, 0,0,0,0,0, 1,1,1,1,1]},
        {"type": "objectgroup", "name": "Ladders", "objects": [{"x": 20, "y": 10, "width": 10, "height": 20}]},
        {"type": "objectgroup", "name": "Lava", "objects": [{"x": 30, "y": 25, "width": 10, "height": 5}]}]})");
  }
};

TEST_F(Level2Command, BakePrintsWhatWasTakenAndDrawsBothPictures) {
  const std::string text = output_of("bake map.tmj --preview a.png --preview a.svg --jump-height 0");
  EXPECT_PRED2(mentions, text, R"(solid            layer "Walls" (7))");
  EXPECT_EQ(folder.read("a.png").substr(1, 3), "PNG");
  EXPECT_PRED2(mentions, folder.read("a.svg"), ">Ladder<");
  const json info = json::parse(output_of("info map.wend --json"));
  EXPECT_EQ(info["segments"], 8);
  EXPECT_EQ(info["bounds"], json::parse("[[0, 10], [50, 40]]"));
}

TEST_F(Level2Command, APathSpeaksTheMapsPixels) {
  output_of("bake map.tmj --no-auto-links");
  for (const std::string input : {"map.tmj --no-auto-links", "map.wend"}) {
    const json path =
        json::parse(output_of("path " + input + " --from=45,28 --to=5,10 --cost hazard=1 --json --preview p.svg"));
    EXPECT_EQ(path["points"], json::parse("[[45, 30], [25, 30], [20, 10], [5, 10]]"));
    EXPECT_EQ(path["steps"][1]["kind"], "climb");
    const Ran hot = wend("path " + input + " --from=45,30 --to=5,10 --json");
    EXPECT_EQ(hot.status, 1);
    EXPECT_EQ(json::parse(hot.out)["reason"], "forbidden_tag");
    EXPECT_EQ(wend("path " + input + " --from=45,30 --to=5,30 --snap 1 --cost hazard=1").status, 0);
    EXPECT_EQ(wend("path " + input + " --from=45,30 --to=5,30 --snap 1 --cost hazard=1 --agent-height 11").status, 1);
  }
}

TEST_F(Level2Command, APathNamesAKindOfTheGamesOwn) {
  folder.write("a.json", R"({"tiles": ["##..##"], "links": [{"points": [[1, 1], [5, 1]], "kind": "swing"}]})");
  const json steps = json::parse(output_of("path a.json --from=0.5,1 --to=5,1 --no-auto-links --json"))["steps"];
  EXPECT_FALSE(steps.at(0).contains("custom_kind"));
  EXPECT_EQ(steps.at(1).at("kind"), "custom");
  EXPECT_EQ(steps.at(1).at("custom_kind"), "swing");
}

TEST_F(Level2Command, ExportGivesSegmentsWithTheirClearance) {
  folder.write("settings.json", R"({"cell_size": 10, "max_clearance": 30, "ignore": ["Lava"]})");
  output_of("bake map.tmj --settings settings.json");
  output_of("export map.wend -o out.json");
  output_of("export map.wend -o out.json");
  const json level = json::parse(folder.read("out.json"));
  const auto floor = std::ranges::find_if(level["segments"], [](const json& item) {
    return item["from"] == json{0, 30};
  });
  ASSERT_NE(floor, level["segments"].end());
  EXPECT_EQ((*floor)["clearance"][0], 10);
  EXPECT_EQ((*floor)["clearance"][4], 30);
  EXPECT_EQ(level["markers"].size(), 0U);
}

TEST_F(Level2Command, ExportBakesALevelWithTheSettings) {
  output_of("bake map.tmj --cell-size 10 --max-clearance 30");
  const std::string expected = output_of("export map.wend --format json -o -");
  EXPECT_EQ(output_of("export map.tmj --cell-size 10 --max-clearance 30 --format json -o -"), expected);
  EXPECT_NE(output_of("export map.tmj --format json -o -"), expected);
  expect_refused("export map.wend --cell-size 5 -o out.json", "baked already");
}

TEST_F(Level2Command, WhatIsOnlyForTheOtherDimensionIsRefused) {
  output_of("bake map.tmj");
  expect_refused("export map.wend --format psx-nav -o out.nav", "only for 3D");
  expect_refused("bake map.tmj --up z", "--up is not a setting of 2D levels");
  expect_refused("bake level.obj --solid Walls", "--solid is only for 2D levels");
  expect_refused("path map.tmj --from=1,2,3 --to=5,10", "a 2D level needs X,Y");
  expect_refused("path map.wend --from=1,2 --to=5,10 --solid Lava", "baked already");
}

}  // namespace
}  // namespace wend::output_test
