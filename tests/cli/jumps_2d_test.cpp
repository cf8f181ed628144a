#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/command_test.hpp"

namespace wend::output_test {
namespace {

using nlohmann::json;

class Jumps2Command : public CommandTest {
 protected:
  /// `rows` are of tiles 16 high, with Y down.
  void write_level(const std::string& name, const std::string& rows, const std::string& more = "") const {
    folder.write(name, R"({"y_down": true, "tile_size": 16, "tiles": [)" + rows + "]" + more + "}");
  }

  /// A floor at y 64, and a ledge 48 above it.
  void SetUp() override { write_level("step.json", R"("......", "....##", "....##", "....##", "######")"); }

  json path(const std::string& arguments) const { return json::parse(wend("path " + arguments + " --json").out); }

  json scene(const std::string& members) const {
    folder.write("s.json", R"({"version": 1, )" + members + "}");
    return json::parse(output_of("run s.json --json"));
  }

  static std::vector<json> flights(const json& found) {
    std::vector<json> all;
    for (const json& step : found["steps"]) {
      if (step.contains("flight")) all.push_back(step["flight"]);
    }
    return all;
  }

  static std::size_t count(const json& result, const std::string& agent, const std::string& kind) {
    return static_cast<std::size_t>(std::ranges::count_if(result["events"], [&](const json& event) {
      return event.value("agent", "") == agent && event["kind"] == kind;
    }));
  }
};

TEST_F(Jumps2Command, AFlightsButtonsLeadFromItsTakeOffToItsLanding) {
  const json found = path("step.json --from=8,64 --to=88,16 --speed 90 --gravity 800 --jump-height 64 --tick-rate 50");
  ASSERT_EQ(found["status"], "complete");
  EXPECT_TRUE(found["nearest_miss"].is_null());
  const json flight = flights(found).at(0);
  EXPECT_EQ(flight["velocity"][1], -320);
  DVec2 at(flight["take_off"][0].get<double>(), flight["take_off"][1].get<double>());
  double fall = -320;
  int ticks = 0;
  for (const json& run : flight["buttons"]) {
    const auto way = std::ranges::count(run["held"], json("right")) - std::ranges::count(run["held"], json("left"));
    for (int tick = 0; tick < run["ticks"].get<int>(); ++tick, ++ticks) {
      fall += 800.0 / 50;
      at += DVec2(static_cast<double>(way) * 90, fall) / 50.0;
    }
  }
  EXPECT_NEAR(flight["duration"], ticks / 50.0, 1e-9);
  EXPECT_NEAR(flight["landing"][0], at.x, 1e-6);
  EXPECT_NEAR(flight["landing"][1], 16, 1e-6);
  EXPECT_TRUE(at.y >= 16 && at.y - fall / 50 < 16) << at.y;
}

TEST_F(Jumps2Command, TheNearestMissIsAHeightThatArrives) {
  output_of("bake step.json --jump-height 45");
  const std::string query = "step.wend --from=8,64 --to=88,16";
  const json miss = path(query)["nearest_miss"];
  EXPECT_EQ(miss["has"], 45);
  EXPECT_GT(miss["needs"], 48);
  EXPECT_LT(miss["needs"], 53);
  EXPECT_EQ(miss["from"][1], 64);
  EXPECT_EQ(miss["to"][1], 16);
  EXPECT_EQ(path(query + " --jump-height " + miss["needs"].dump())["status"], "complete");
  EXPECT_EQ(path(query + " --air-jumps 1")["status"], "complete");
  EXPECT_PRED2(mentions, wend("path " + query + " --preview p.svg").out, ", has 45, from ");
  EXPECT_PRED2(mentions, folder.read("p.svg"), ">Nearest miss<");
  EXPECT_PRED2(mentions, folder.read("p.svg"), ">Cannot be reached<");
  output_of("path step.wend --from=88,16 --to=8,64 --preview p.svg");
  EXPECT_PRED2(mentions, folder.read("p.svg"), ">Cannot be left<");
}

TEST_F(Jumps2Command, ABakedFileKeepsItsMovement) {
  const json movement = json::parse(R"({"auto_links": true, "speed": 70, "gravity": 500, "jump_height": 60,
    "ground_acceleration": 900, "air_acceleration": 400, "max_fall_speed": 300, "jump_cut": 0.5, "air_jumps": 1,
    "drop_through": false, "tick_rate": 50, "climb_speed": 20, "jump_margin": 1, "max_drop": 200})");
  folder.write("hero.json", movement.dump());
  EXPECT_PRED2(mentions, output_of("bake step.json --settings hero.json"), "speed 70, gravity 500, jump height 60");
  const json info = json::parse(output_of("info step.wend --json"));
  EXPECT_EQ(info["movement"], movement);
  EXPECT_GE(info["generated_links"], 2);
  EXPECT_EQ(info["generated_links"],
            json::parse(output_of("export step.wend --format json -o -"))["generated_links"].size());

  output_of("bake step.json --no-auto-links");
  EXPECT_EQ(json::parse(output_of("info step.wend --json"))["generated_links"], 0);
  EXPECT_EQ(path("step.wend --from=8,64 --to=88,16")["reason"], "no_link");
  EXPECT_EQ(path("step.wend --from=8,64 --to=88,16 --no-auto-links=false")["status"], "complete");
}

TEST_F(Jumps2Command, MovementOutOfRangeIsRefused) {
  expect_refused("bake step.json --speed 0", R"(--speed is "0"; give a number from 0.001)");
  expect_refused("bake step.json --jump-height 3,5", "a point for decimals");
  expect_refused("bake step.json --air-jumps 1.5", "a whole number from 0 to 8");
  expect_refused("bake step.json --jump-cut 2", "from 0 to 1");
  folder.write("hero.json", R"({"auto_links": "maybe"})");
  expect_refused("bake step.json --settings hero.json", "true or false");
}

TEST_F(Jumps2Command, BodiesOutsideAProfilesRangeStillJump) {
  write_level("gap.json", R"("###..###")");
  for (const std::string body : {"--agent-width 0", "--agent-height 0", "--max-slope 180", "--max-slope 0"}) {
    EXPECT_EQ(path("gap.json --from=8,0 --to=120,0 " + body)["status"], "complete") << body;
  }
}

TEST_F(Jumps2Command, SpikesAreLeaptUnlessTheyAreGivenACost) {
  write_level("spikes.json", R"("...^...", "#######")");
  const std::string query = "spikes.json --from=8,16 --to=104,16";
  const json flight = flights(path(query)).at(0);
  EXPECT_LT(flight["take_off"][0], 48);
  EXPECT_GT(flight["landing"][0], 64);
  EXPECT_EQ(path(query + " --cost hazard=1")["length"], 96);
  EXPECT_PRED2(mentions, path(query + " --no-auto-links")["message"].get<std::string>(), "--cost hazard=1");
}

TEST_F(Jumps2Command, SpikesAreNotBlamedForAnotherTag) {
  write_level("moat.json", R"("^..~...", "#######")");
  const json found = path("moat.json --from=24,16 --to=104,16 --no-auto-links --cost water=impassable");
  EXPECT_EQ(found["reason"], "forbidden_tag");
  EXPECT_FALSE(mentions(found.dump(), "hazard"));
}

TEST_F(Jumps2Command, MovementOnALaterLevelDrawsAWarning) {
  folder.write("s.json", R"({"version": 1, "seconds": 1, "levels": [{"file": "step.json"},
    {"file": "step.json", "position": [200, 0], "settings": {"jump_height": 10}}]})");
  EXPECT_PRED2(mentions, wend("run s.json").err, "levels[1] have no effect");
  folder.write("s.json", R"({"version": 1, "seconds": 1,
    "levels": [{"file": "step.json", "settings": {"jump_height": 10}},
    {"file": "step.json", "position": [200, 0]}]})");
  EXPECT_EQ(wend("run s.json").err, "");
}

TEST_F(Jumps2Command, ItDropsThroughOnlyIfItCan) {
  write_level("shelf.json", R"("#===#", "#...#", "#...#", "#####")");
  EXPECT_EQ(flights(path("shelf.json --from=40,0 --to=40,48")).at(0)["buttons"][0]["held"], json::array({"down"}));
  EXPECT_EQ(path("shelf.json --from=40,0 --to=40,48 --no-drop-through")["status"], "partial");
}

TEST_F(Jumps2Command, EachAgentOfASceneUsesOnlyItsOwnLinks) {
  folder.write("weak.json", R"({"jump_height": 30, "agent_width": 6})");
  output_of("bake step.json");
  const json result = scene(R"("seconds": 3, "levels": [{"file": "step.wend", "settings": "weak.json"}], "agents": [
    {"name": "weak", "position": [8, 64], "goals": [{"to": [88, 16]}]},
    {"name": "strong", "position": [8, 64], "jump_height": 60, "goals": [{"to": [88, 16]}]},
    {"name": "grounded", "position": [88, 16], "auto_links": false, "goals": [{"to": [8, 64]}]}])");
  EXPECT_EQ(result["agents"][0]["position"][1], 64);
  EXPECT_EQ(count(result, "strong", "arrived"), 1U);
  EXPECT_EQ(result["agents"][2]["position"][1], 16);
}

TEST_F(Jumps2Command, ALevelOnARouteIsBoardedByAJump) {
  write_level("slab.json", R"("###")");
  const json result =
      scene(R"("seconds": 12, "levels": [{"file": "slab.json"}, {"file": "slab.json", "position": [320, 0]},
    {"file": "slab.json", "position": [240, 0], "route": {"stops": [{"position": [80, 0]}], "speed": 60}}],
    "agents": [{"name": "a", "position": [8, 0], "goals": [{"to": [350, 0]}]}])");
  EXPECT_EQ(count(result, "a", "link_started"), 2U);
  EXPECT_EQ(count(result, "a", "arrived"), 1U);
}

TEST_F(Jumps2Command, LinksFollowWhatAScriptChanges) {
  write_level("slab.json", R"("###")");
  folder.write("a.lua", R"(function onPathFail() wend.move_surface("stone", {80, 0}) end)");
  for (const std::string route : {"", R"(, "route": {"stops": [{"position": [80, 700]}]})"}) {
    const json result =
        scene(R"("seconds": 5, "scripts": ["a.lua"], "levels": [{"file": "slab.json"},
      {"file": "slab.json", "position": [160, 0]}, {"file": "slab.json", "name": "stone", "position": [80, 600])" +
              route + R"(}], "agents": [{"name": "a", "position": [8, 0], "goals": [{"to": [190, 0]}]}])");
    EXPECT_EQ(count(result, "a", "failed"), 1U) << route;
    EXPECT_EQ(count(result, "a", "arrived"), 1U) << route;
  }
  write_level("floor.json", R"("#######")");
  folder.write("a.lua", R"(function onStart() wend.set_cost("a", "hot", math.huge) end)");
  const json result = scene(R"("seconds": 3, "scripts": ["a.lua"], "levels": [{"file": "floor.json"}],
    "markers": [{"tags": ["hot"], "position": [56, 0], "size": [16, 8]}],
    "agents": [{"name": "a", "position": [8, 0], "goals": [{"to": [104, 0]}]}])");
  EXPECT_EQ(count(result, "a", "tags_changed"), 0U);
  EXPECT_EQ(count(result, "a", "arrived"), 1U);
}

TEST_F(Jumps2Command, TheEnemyCatchesThePlayerWithNoLinkOfTheLevels) {
  EXPECT_EQ(json::parse(output_of("bake '" WEND_SOURCE_DIR "/samples/chase.tmx' --json"))["links"], 0);
  const json result = json::parse(output_of("run '" WEND_SOURCE_DIR "/samples/chase.json' --seconds 20 --json"));
  EXPECT_EQ(count(result, "player", "arrived"), 1U);
  EXPECT_EQ(count(result, "enemy", "tags_changed"), 0U);
  EXPECT_GE(count(result, "enemy", "link_started"), 7U);
  EXPECT_EQ(result["agents"][1]["position"][1], 64);
  EXPECT_NEAR(result["agents"][1]["position"][0], 294, 49);
}

}  // namespace
}  // namespace wend::output_test
