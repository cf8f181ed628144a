#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/command_test.hpp"

namespace wend::output_test {
namespace {

using nlohmann::json;
using Lines = std::vector<std::string>;

class Run2dTest : public CommandTest {
 protected:
  /// A slab 64 wide and 16 deep, with its origin at its top left corner.
  void SetUp() override {
    folder.write("slab.tmx", R"(<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
      <objectgroup name="Ground"><object id="1" x="0" y="0" width="64" height="16"/></objectgroup></map>)");
  }

  json run_sample(const std::string& name) const {
    return json::parse(output_of("run '" WEND_SOURCE_DIR "/samples/" + name + "' --json"));
  }

  json run(const std::string& members) const {
    folder.write("s.json", R"({"version": 1, )" + members + "}");
    return json::parse(output_of("run s.json --json"));
  }

  /// One agent's events, or with no name the scripts' lines.
  static Lines outline(const json& result, const std::string& agent = "") {
    Lines lines;
    for (const json& event : result["events"]) {
      if (event.value("agent", "") != agent || event["kind"] == "link_ended") continue;
      std::string& line = lines.emplace_back(event.value("link_kind", event.value("text", event.value("kind", ""))));
      if (event.contains("reason")) line += " " + event.value("reason", "");
      for (const json& tag : event.value("tags", json::array())) line += " " + tag.get<std::string>();
    }
    return lines;
  }

  static double miss(const json& agent, DVec2 point) {
    EXPECT_EQ(agent["position"].size(), 2U);
    return glm::distance(DVec2(agent["position"][0].get<double>(), agent["position"][1].get<double>()), point);
  }
};

TEST_F(Run2dTest, TheCourierClimbsAndRidesWhereTheRobotWalksOverTheHotFloor) {
  const json result = run_sample("foundry.json");
  EXPECT_EQ(outline(result, "courier"), (Lines{"climb", "elevator", "elevator", "elevator", "elevator", "arrived"}));
  EXPECT_EQ(outline(result, "robot"), (Lines{"tags_changed hot", "tags_changed", "elevator", "elevator", "arrived"}));
  EXPECT_LT(miss(result["agents"][0], {464, 64}), 1e-6);
  EXPECT_LT(miss(result["agents"][1], {440, 64}), 1e-6);
  // Each link begins and ends at the height of a floor, so the lift did the climbing.
  for (const json& event : result["events"]) EXPECT_NEAR(std::remainder(event["position"][1].get<double>(), 64), 0, 8);
}

TEST_F(Run2dTest, FootstepsFollowTheTagsUnderTheFeet) {
  const json result = run_sample("footsteps.json");
  EXPECT_EQ(outline(result, "hiker"), (Lines{"tags_changed grass", "tags_changed grass puddle", "tags_changed grass",
                                             "tags_changed", "tags_changed wood", "arrived"}));
  EXPECT_EQ(outline(result), (Lines{"swish", "splash", "swish", "tap", "tap", "knock", "knock", "knock", "knock"}));
}

TEST_F(Run2dTest, ARecordingIsSmallAndChangesNothingElse) {
  const std::string command = "run '" WEND_SOURCE_DIR "/samples/foundry.json'";
  EXPECT_EQ(output_of(command + " --record a.gif"), output_of(command));
  EXPECT_TRUE(folder.read("a.gif").starts_with("GIF89a"));
  EXPECT_LT(folder.read("a.gif").size(), 500'000U);
}

TEST_F(Run2dTest, AnInstanceScalesAndTurnsWithItsRiderAndItsMarker) {
  const json result = run(R"("seconds": 3,
    "levels": [{"file": "slab.tmx"}, {"file": "slab.tmx", "name": "wheel", "position": [200, 0], "scale": 2,
                "route": {"stops": [{"angle": 90, "seconds": 1}], "repeat": "once"}}],
    "markers": [{"tags": ["paint"], "position": [300, 0], "size": [20, 4], "rides": "wheel"}],
    "agents": [{"position": [210, 0], "max_slope": 180, "goals": [{"to": [300, 0], "wait": 1}]}])");
  EXPECT_EQ(outline(result, "agent 1"), (Lines{"tags_changed paint", "arrived"}));
  EXPECT_LT(miss(result["agents"][0], {200, -100}), 1e-6);
}

TEST_F(Run2dTest, AMarkerOnARoutePassesUnderAnAgent) {
  const json result = run(R"("seconds": 4, "levels": [{"file": "slab.tmx"}],
    "markers": [{"tags": ["hot"], "polygon": [[-5, 2], [5, 2], [5, -2], [-5, -2]],
                 "route": {"stops": [{"position": [60, 0]}], "speed": 10, "repeat": "once"}}],
    "agents": [{"name": "a", "position": [30, 0]}])");
  ASSERT_EQ(outline(result, "a"), (Lines{"tags_changed hot", "tags_changed"}));
  EXPECT_NEAR(result["events"][0]["time"], 2.5, 0.02);
  EXPECT_NEAR(result["events"][1]["time"], 3.5, 0.02);
}

TEST_F(Run2dTest, AChaserFollowsAWandererOverALink) {
  const json result = run(R"("seconds": 5, "levels": [{"file": "slab.tmx"}, {"file": "slab.tmx", "position": [96, 32]}],
    "links": [{"points": [[60, 0], [100, 32]], "kind": "custom"}],
    "agents": [{"name": "cat", "position": [8, 0], "auto_links": false, "chase": {"agent": "mouse", "distance": 4}},
               {"name": "mouse", "position": [140, 32], "wander": {"seed": 7, "radius": 10, "pause": 9}}])");
  EXPECT_EQ(outline(result, "cat"), (Lines{"custom", "arrived"}));
  EXPECT_EQ(outline(result, "mouse"), Lines{"arrived"});
  EXPECT_NEAR(miss(result["agents"][0], {result["agents"][1]["position"][0].get<double>(), 32}), 4, 1e-4);
}

TEST_F(Run2dTest, ALinksEndBesideAWallGoesToTheFloor) {
  const json result = run(R"("seconds": 5, "levels": [{"file": "slab.tmx"}, {"file": "slab.tmx", "position": [96, 32]},
                                                      {"file": "slab.tmx", "position": [144, 16]}],
    "links": [{"points": [[60, 0], [142, 25]]}],
    "agents": [{"name": "cat", "position": [8, 0], "width": 2, "auto_links": false, "goals": [{"to": [100, 32]}]}])");
  EXPECT_EQ(outline(result, "cat"), (Lines{"jump", "arrived"}));
}

TEST_F(Run2dTest, OnlyTheAgentThatFitsClimbsAShaft) {
  folder.write("shaft.json", R"({"tiles": ["###H###", "...H...", "...H...", "...H...", "#######"]})");
  const json result = run(R"("seconds": 5, "levels": [{"file": "shaft.json"}], "agents": [
    {"name": "thin", "position": [1, 1], "height": 2.5, "goals": [{"to": [6, 5]}]},
    {"name": "huge", "position": [1, 1], "height": 2.5, "width": 2, "goals": [{"to": [6, 5]}]}])");
  EXPECT_EQ(outline(result, "thin"), (Lines{"climb", "arrived"}));
  EXPECT_EQ(result["agents"][1]["position"][1], 1);
}

TEST_F(Run2dTest, AScriptSendsAgentsAndSwitchesLinksInTheFilesCoordinates) {
  folder.write("a.lua", R"(
    function onStart() wend.send_agent("a", 130, 32) end
    function onPathFail(agent, reason)
      wend.move_surface("far", {96, 48})
      wend.enable_link("gap", true)
      wend.block_tag("gate", false)
      print(reason, wend.find_path({8, 0}, {130, 48}, agent).status)
    end
    function onEvent(kind, agent, name) if kind == "link_ended" then print(name, wend.agent(agent).position.y) end end
    function onArrive(agent) print(pcall(wend.send_agent, "b", 0, 0)) end)");
  const json result = run(R"("seconds": 4, "scripts": ["a.lua"], "blocked": ["gate"],
    "levels": [{"file": "slab.tmx"}, {"file": "slab.tmx", "name": "far", "position": [96, 32]}],
    "links": [{"name": "gap", "points": [[60, 0], [100, 32]], "enabled": false}],
    "markers": [{"tags": ["gate"], "position": [900, 0], "size": [4, 4]}],
    "agents": [{"name": "a", "position": [8, 0], "auto_links": false}])");
  EXPECT_EQ(outline(result), (Lines{"link_disabled complete", "gap 48.0", "false there is no agent named 'b'"}));
  EXPECT_LT(miss(result["agents"][0], {130, 48}), 1e-6);
}

TEST_F(Run2dTest, MistakesAreNamedWithTheirPlace) {
  const std::pair<const char*, const char*> cases[] = {
      {R"("agents": [{"position": [1, 0, 0]}])", "agents[0].position: it is [1, 0, 0]; give [x, y]"},
      {R"("agents": [{"position": [8, -90]}])", "the nearest is 90.00 away, at [8.00, 0.00]"},
      {R"("agents": [{}])", "no level has a spawn"},
      {R"("agents": [{"position": [8, 0], "sped": 1}])", R"(did you mean "speed"?)"},
      {R"("agents": [{"position": [8, 0], "costs": {"hot": 2}}])", R"("hot" is no tag)"},
      {R"("agents": [{"position": [8, 0], "chase": {"agent": "agent 1"}}])", "cannot chase itself"},
      {R"("agents": [{"position": [8, 0], "wander": {}, "goals": [{"to": [9, 0]}]}])", "give only one of"},
      {R"("markers": [{"tags": ["a"]}])", R"(give one of "size" and "polygon")"},
      {R"("markers": [{"tags": ["a"], "size": [1, 1], "rides": "slub"}])", R"(did you mean "slab"?)"},
      {R"("links": [{"points": [[8, 0], [8, -900]]}])", "links[0].points[1]: there is no ground near [8, -900]"}};
  for (const auto& [members, cause] : cases) {
    folder.write("s.json", std::string(R"({"version": 1, "levels": [{"file": "slab.tmx"}], )") + members + "}");
    expect_refused("run s.json", cause);
  }
  folder.write("floor.obj", "");
  folder.write("s.json", R"({"version": 1, "levels": [{"file": "slab.tmx"}, {"file": "floor.obj"}]})");
  expect_refused("run s.json", "levels[1].file: the first level is 2D");
}

}  // namespace
}  // namespace wend::output_test
