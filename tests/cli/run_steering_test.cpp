#include <nlohmann/json.hpp>

#include "cli/command_test.hpp"

namespace wend::output_test {
namespace {

using nlohmann::json;
using Lines = std::vector<std::string>;

class RunSteeringTest : public CommandTest {
 protected:
  static std::string sample(const std::string& name) { return "run '" WEND_SOURCE_DIR "/samples/" + name + "'"; }

  /// What a script logs, and its errors.
  Lines run(const std::string& members, const std::string& script) const {
    folder.write("floor.obj", "v 0 0 0\nv 0 0 20\nv 30 0 20\nv 30 0 0\nf 1 2 3 4\n");
    folder.write("slab.tmx", R"(<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
      <objectgroup name="Ground"><object id="1" x="0" y="100" width="64" height="16"/></objectgroup></map>)");
    folder.write("a.lua", "function round(x) return math.floor(x + 0.5) end " + script);
    folder.write("s.json", R"({"version": 1, "scripts": ["a.lua"], )" + members + "}");
    const json result = json::parse(output_of("run s.json --json"));
    Lines lines;
    for (const json& event : result["events"]) {
      if (event.contains("text")) lines.push_back(event["text"]);
    }
    return lines;
  }

  const std::string floor = R"("levels": [{"file": "floor.obj", "settings": {"cell_size": 0.2}}], )";
};

TEST_F(RunSteeringTest, TheSampleCrowdArrivesAlikeOnAnyNumberOfThreads) {
  const std::string output = output_of(sample("crowd.json") + " --json --threads 1");
  EXPECT_EQ(output_of(sample("crowd.json") + " --json --threads 3"), output);
  const json result = json::parse(output);
  EXPECT_EQ(result["crowd_totals"]["arrived"], 60);
  EXPECT_EQ(result["crowd_totals"]["overlaps"], 0);
  EXPECT_EQ(result["unlisted"]["count"], 60);
}

TEST_F(RunSteeringTest, TheSampleBatsTouchNothing) {
  const json result = json::parse(output_of(sample("bats.json") + " --json"));
  EXPECT_EQ(result["flyer_totals"]["count"], 9);
  EXPECT_EQ(result["flyer_totals"]["hits"], 0);
  EXPECT_GT(result["flyers"][0]["position"][1], 0);
}

TEST_F(RunSteeringTest, TheReportOfThousandsIsShort) {
  folder.write("s.json", R"({"version": 1, "seconds": 0.1, "flyers": [{"name": "solo", "target": [0, 0, 0]},
      {"count": 3000, "area": [300, 300, 300]}]})");
  EXPECT_EQ(
      output_of("run s.json"),
      "   0.017 s  solo arrives\nAfter 0.1 s:\n  solo         idle at 0,0,0\n  3001 flyers: 1 of 1 arrived, 0 hits\n");
}

TEST_F(RunSteeringTest, AScriptAddsSendsAndRemovesFlyers) {
  EXPECT_EQ(run(R"("percepts": [{"name": "rock", "position": [0, 50, 0]}], "seconds": 12,
      "profiles": [{"name": "blind", "frame": "target", "behaviours": [{"kind": "arrive"}]}])",
                R"(local ship = wend.add_flyer{position = {-10, 0, 0}, radius = 1}
      wend.set_target(ship, 10, 0, 0)
      wend.set_profile(ship, 'blind')
      wend.set_speed(ship, 3)
      wend.set_priority(ship, 2)
      wend.move_percept('rock', {0, 0, 0}, {0, 0, 0})
      local map = wend.context_map(ship)
      print(ship, #map.receptors, #map.values, map.values[1][map.decision.receptor] > 0.99)
      function onEvent(kind, name, other)
        if kind ~= 'collide' then return end
        local own = wend.flyer(name)
        print(name, 'hit', other, round(own.position.x), round(own.decision.speed), round(own.decision.direction.x))
        wend.correct(name, 5, 0, 0)
      end
      function onArrive(name)
        wend.remove_flyer(name)
        print(name, #wend.flyers(), wend.percept('rock').radius, wend.time() < 6)
      end)"),
            (Lines{"flyer 1 42 2 true", "flyer 1 hit rock -2 3 1", "flyer 1 0 1.0 true"}));
}

TEST_F(RunSteeringTest, AScriptDrivesTheCrowd) {
  EXPECT_EQ(run(floor + R"("seconds": 8)", R"(wend.add_agent{name = 'a', position = {2, 0, 5}, speed = 1}
      wend.set_speed('a', 5)
      wend.set_priority('a', 3)
      wend.set_profile('a', 'pedestrian')
      wend.correct('a', 3, 0, 5)
      print(round(wend.agent('a').position.x), wend.add_agent{position = {9, 0, 15}, crowd = false})
      print(pcall(wend.set_priority, 'agent 1', 2))
      wend.set_crowd('agent 1', true)
      wend.set_priority('agent 1', 2)
      wend.follow(wend.add_flyer{name = 'drone', position = {0, 4, 0}, speed = 9}, 'agent 1', 0, 3, 0)
      wend.send_agent('a', 28, 0, 5)
      function onArrive(name)
        if name == 'drone' then return wend.set('near', round(wend.flyer(name).position.z)) end
        wend.remove_agent(name)
        print(name, table.concat(wend.agents()), wend.get('near'))
      end)"),
            (Lines{"3 agent 1", "false the agent is not of the crowd; call set_crowd first", "a agent 1 15"}));
}

TEST_F(RunSteeringTest, AScriptsFlyersSpeakTheLevelsCoordinates) {
  EXPECT_EQ(run(R"("levels": [{"file": "slab.tmx"}])", R"(local bat = wend.add_flyer{position = {200, 10}}
      wend.follow_waypoints(bat, 'once', 20, {300, 10}, {300, 200})
      wend.form_up(bat, 'column', 60, wend.add_flyer{position = {140, 10}, speed = 100})
      function onArrive(name)
        if name ~= bat then return end
        local own = wend.flyer(name)
        print(own.radius, own.target.y, round(own.position.y / 50), own.position.z, wend.flyer('flyer 2').target.y < 170)
      end)"),
            Lines{"8.0 200.0 4 nil true"});
}

TEST_F(RunSteeringTest, AScriptsBadValuesAreRefused) {
  const Lines lines = run(floor + R"("seconds": 0, "flyers": [{"name": "a"}])", R"(
      local function try(...) print((select(2, pcall(...)))) end
      try(wend.add_flyer, {sped = 1})
      try(wend.add_flyer, {speed = 'fast'})
      try(wend.add_flyer, {radius = -1})
      try(wend.add_flyer, {profile = 'bird'})
      try(wend.add_agent, {name = 'a', position = {5, 0, 5}})
      try(wend.set_target, 'a', 0/0, 0, 0)
      try(wend.set_speed, 'a', math.huge)
      try(wend.form_up, 'a', 'blob', 1)
      try(wend.set_target, 'a', setmetatable({}, {__index = function() pcall(wend.remove_flyer, 'a') return 1 end}))
      try(wend.flyer, 'a'))");
  const Lines parts{"'sped' is not a key", "must be a number",  "radius is -1", "no profile named 'bird'",
                    "'a' is taken",        "not finite",        "max_speed",    "no formation named 'blob'",
                    "has been removed",    "no flyer named 'a'"};
  ASSERT_EQ(lines.size(), parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) EXPECT_PRED2(mentions, lines[i], parts[i]);
}

TEST_F(RunSteeringTest, EventsNameALevelsOwnKindOfLink) {
  folder.write("gap.tmx", R"(<map orientation="orthogonal" width="12" height="4" tilewidth="16" tileheight="16">
      <objectgroup name="Ground"><object id="1" x="0" y="48" width="64" height="16"/>
      <object id="2" x="128" y="48" width="64" height="16"/></objectgroup>
      <objectgroup name="Objects"><object id="3" type="Link" x="56" y="48"><properties>
      <property name="kind" value="swing"/></properties><polyline points="0,0 80,0"/></object></objectgroup></map>)");
  folder.write("s.json", R"({"version": 1, "levels": [{"file": "gap.tmx"}],
      "agents": [{"position": [20, 48], "goals": [{"to": [170, 48]}]}]})");
  EXPECT_PRED2(mentions, output_of("run s.json"), "sets out on a link (swing)");
  EXPECT_PRED2(mentions, output_of("run s.json --json"), R"("link_kind": "swing")");
}

}  // namespace
}  // namespace wend::output_test
