#include <nlohmann/json.hpp>

#include "cli/command_test.hpp"

namespace wend::output_test {
namespace {

/// Three floors in a row: a gap of 1 m after the first, and the last 3 m down.
class AutoLinksTest : public CommandTest {
 protected:
  void SetUp() override {
    folder.write("steps.obj",
                 "v 0 0 0\nv 0 0 3\nv 4 0 3\nv 4 0 0\nf 1 2 3 4\n"
                 "v 5 0 0\nv 5 0 3\nv 9 0 3\nv 9 0 0\nf 5 6 7 8\n"
                 "v 9 -3 0\nv 9 -3 3\nv 13 -3 3\nv 13 -3 0\nf 9 10 11 12\n");
  }

  /// The links that the path along the row takes, and its status.
  [[nodiscard]] std::string way(const std::string& arguments) const {
    const auto path = nlohmann::json::parse(wend("path " + arguments + " --from=1,0,1 --to=12,-3,1 --json").out);
    std::string text;
    for (const auto& step : path["steps"]) text += step["kind"] == "walk" ? "" : step["kind"].get<std::string>() + " ";
    return text + path["status"].get<std::string>();
  }
};

TEST_F(AutoLinksTest, TheyAreOffUnlessAskedForAndFollowTheFlags) {
  EXPECT_EQ(way("steps.obj"), "partial");
  EXPECT_EQ(way("steps.obj --auto-links"), "jump fall complete");
  EXPECT_EQ(way("steps.obj --auto-links --max-drop 2"), "jump partial");
  EXPECT_EQ(way("steps.obj --auto-links --speed 1.5"), "partial");
  EXPECT_EQ(way("steps.obj --auto-links --speed 1.5 --gravity 5"), "jump fall complete");
  expect_refused("bake steps.obj --jump-height 1", "add --auto-links");
  expect_refused("bake steps.obj --auto-links --speed 0", "0.01 to 1000");
  EXPECT_PRED2(mentions, wend("bake steps.obj --auto-links --jump-height 0 --max-drop 1").err, "no jump or drop");
}

TEST_F(AutoLinksTest, ABakedFileKeepsThemForEveryCommand) {
  EXPECT_PRED2(mentions, output_of("bake steps.obj --auto-links --preview a.svg"), "2 jumps and 1 drop");
  EXPECT_PRED2(mentions, folder.read("a.svg"), "Drop");
  EXPECT_EQ(nlohmann::json::parse(output_of("info steps.wend --json"))["jumps"], 2);
  EXPECT_EQ(way("steps.wend"), "jump fall complete");
  EXPECT_EQ(nlohmann::json::parse(output_of("export steps.wend --format json -o -"))["leaps"].size(), 3U);
  output_of("export steps.wend -o steps.wndc");
  EXPECT_EQ(way("steps.wndc"), "jump fall complete");
  EXPECT_PRED2(mentions, wend("export steps.wend -o steps.nav").err, "generated ones are left out");
  expect_refused("path steps.wend --auto-links --from=1,0,1 --to=2,0,1", "give the level instead");
}

TEST_F(AutoLinksTest, ASceneAsksForThemInItsLevelsSettings) {
  folder.write("scene.json", R"({"version": 1, "seconds": 10,
    "levels": [{"file": "steps.obj", "settings": {"auto_links": true, "jump_height": 1}}],
    "agents": [{"name": "cat", "position": [1, 0, 1], "goals": [{"to": [12, -3, 1]}]}]})");
  const auto result = nlohmann::json::parse(output_of("run scene.json --json"));
  EXPECT_EQ(result["events"].size(), 5U);
  EXPECT_EQ(result["events"].back()["kind"], "arrived");
  output_of("export scene.json -o scene.wndc");
  EXPECT_EQ(nlohmann::json::parse(output_of("info scene.wndc --json"))["links"], 3);
  EXPECT_EQ(nlohmann::json::parse(output_of("export scene.json --format json -o -"))["leaps"].size(), 3U);
}

}  // namespace
}  // namespace wend::output_test
