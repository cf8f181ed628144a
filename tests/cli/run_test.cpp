#include <nlohmann/json.hpp>

#include "cli/command_test.hpp"

namespace wend::output_test {
namespace {

using nlohmann::json;

class RunCommandTest : public CommandTest {
 protected:
  static std::string sample(const std::string& name) { return "'" WEND_SOURCE_DIR "/samples/" + name + "'"; }

  /// Each event as its agent, its kind and what it is about.
  static std::vector<std::string> outline(const json& result) {
    std::vector<std::string> lines;
    for (const json& event : result["events"]) {
      std::string& line = lines.emplace_back();
      for (const char* key : {"agent", "kind", "trigger", "link", "reason", "text"}) {
        if (event.contains(key)) line += (line.empty() ? "" : " ") + event[key].get<std::string>();
      }
    }
    return lines;
  }

  static double distance(const json& point, DVec3 to) { return glm::distance(DVec3(point[0], point[1], point[2]), to); }
};

TEST_F(RunCommandTest, ATriggerOpensTheDoorAndThenTheGuardWalksThrough) {
  const json result = json::parse(output_of("run " + sample("gatehouse.json") + " --json"));
  const std::vector<std::string> expected{
      "guard failed forbidden_tag",    "player trigger_enter Plate",   "log the door rises", "log the door is open",
      "guard trigger_enter Threshold", "guard trigger_exit Threshold", "guard arrived"};
  EXPECT_EQ(outline(result), expected);
  EXPECT_LT(distance(result["agents"][1]["position"], {2, 0, 5}), 0.05);
  EXPECT_LT(distance(result["objects"][0]["position"], {2, 3.4, -1}), 1e-9);
  EXPECT_EQ(result["script_errors"], 0);
}

TEST_F(RunCommandTest, WithoutItsScriptTheGuardStaysBehindTheDoor) {
  for (const char* name : {"gatehouse.json", "gatehouse.obj"}) {
    std::filesystem::copy_file(path_from_utf8(WEND_SOURCE_DIR) / "samples" / name, folder.path(name));
  }
  folder.write("gatehouse.lua", "");
  const json guard = json::parse(output_of("run gatehouse.json --seconds 20 --json"))["agents"][1];
  EXPECT_EQ(guard["activity"], "blocked");
  EXPECT_LT(guard["position"][2], -1);
}

TEST_F(RunCommandTest, ThePorterRidesTheLift) {
  const json result = json::parse(output_of("run " + sample("lift.json") + " --json"));
  const std::vector<std::string> expected{"porter link_started lower gate", "porter link_ended lower gate",
                                          "porter link_started upper gate", "porter link_ended upper gate",
                                          "porter arrived"};
  ASSERT_EQ(outline(result), expected);
  // Each gate is crossed on the level, so the lift did the climbing.
  for (std::size_t event = 0; event < 4; ++event)
    EXPECT_NEAR(result["events"][event]["position"][1], event < 2 ? 0 : 3, 0.4);
  EXPECT_LT(distance(result["agents"][0]["position"], {6.5, 3, -2.5}), 0.05);
}

TEST_F(RunCommandTest, ARecordingIsSmallRepeatsAndChangesNothingElse) {
  const std::string run = "run " + sample("gatehouse.json");
  EXPECT_EQ(output_of(run + " --record a.gif"), output_of(run));
  EXPECT_TRUE(folder.read("a.gif").starts_with("GIF89a"));
  EXPECT_LT(folder.read("a.gif").size(), 500'000U);
  output_of(run + " --seconds 1 --record b.gif --threads 1");
  output_of(run + " --seconds 1 --record c.GIF --threads 3");
  EXPECT_TRUE(folder.read("b.gif") == folder.read("c.GIF"));
  EXPECT_EQ(folder.names(), (std::set<std::string>{"a.gif", "b.gif", "c.GIF"}));
}

TEST_F(RunCommandTest, ScriptErrorsGiveFileAndLineAndTheRunGoesOn) {
  folder.write("s.json", R"({"version": 1, "rate": 10, "scripts": ["syntax.lua", "late.lua"]})");
  folder.write("syntax.lua", "\n\nlocal = 1\n");
  folder.write("late.lua",
               "function onStep()\n  if wend.time() < 0.15 then error('oh') end\n  print('on \"we\" go')\nend");
  const Ran ran = wend("run s.json --seconds 0.2 --json");
  EXPECT_EQ(ran.status, 0);
  EXPECT_PRED2(mentions, ran.err, "syntax.lua:3: ");
  EXPECT_PRED2(mentions, ran.err, "late.lua:2: oh");
  const json result = json::parse(ran.out);
  ASSERT_EQ(result["events"].size(), 3U);
  EXPECT_EQ(result["events"][0]["line"], 3);
  EXPECT_EQ(result["events"][1],
            json({{"time", 0.1}, {"kind", "script_error"}, {"file", "late.lua"}, {"line", 2}, {"text", "oh"}}));
  EXPECT_EQ(result["events"][2]["text"], "on \"we\" go");
  EXPECT_EQ(result["script_errors"], 2);
  EXPECT_EQ(result["seconds"], 0.2);
}

TEST_F(RunCommandTest, RefusesBadArgumentsAndKeepsAnEarlierRecording) {
  folder.write("s.json", R"({"version": 1, "agnets": []})");
  folder.write("a.gif", "earlier");
  expect_refused("run s.json --record a.gif", R"(s.json:1: "agnets" is not a key here; did you mean "agents"?)");
  EXPECT_EQ(folder.read("a.gif"), "earlier");
  for (const char* seconds : {"-1", "5s", "1e9", "inf"})
    expect_refused(std::string("run s.json --seconds ") + seconds, "--seconds is");
  expect_refused("run s.json --record a.mp4", "must end in .gif");
  expect_refused("run s.json --record nowhere/a.gif", "make its folder");
  expect_refused("run missing.json", "missing.json");
  expect_refused("run " + sample("keep.glb"), "not a scene");
}

}  // namespace
}  // namespace wend::output_test
