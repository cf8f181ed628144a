#include "wend/script/scripts.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace wend {
namespace {

using Lines = std::vector<std::string>;

FloorPolygon strip(double from, double to, const char* tag = "") {
  return {{{from, 0, -2}, {to, 0, -2}, {to, 0, 2}, {from, 0, 2}}, tag};
}

Navmesh floor_of(const std::vector<FloorPolygon>& strips) { return Navmesh::from_polygons(strips).value(); }

/// A corridor along X, with a tag volume across it from 10 to 11, a hero at 1 and a guard at 19.
class Scripting : public testing::Test {
 protected:
  Scripting() {
    EXPECT_TRUE(world.map().add(floor_of({strip(0, 10), strip(10, 11, "door"), strip(11, 20)})));
    hero = world.add_agent({.name = "hero", .position = {1, 0, 0}, .player = true}).value();
    guard = world.add_agent({.name = "guard", .position = {19, 0, 1.5}}).value();
  }

  void add(std::string_view source, ScriptOwner owner = {}) {
    const Result<ScriptId> added = scripts.add("a.lua", source, owner);
    ASSERT_TRUE(added) << added.error().message;
  }

  /// Logged lines as they are, and errors with their place.
  Lines run(int steps = 0) {
    scripts.start();
    for (int step = 0; step < steps; ++step) {
      EXPECT_TRUE(world.step(0.125));
      scripts.update(world.events(), 0.125);
    }
    Lines lines;
    for (const ScriptMessage& message : scripts.take_messages()) {
      lines.push_back(message.kind == ScriptMessage::Kind::log ? message.text : message.describe());
    }
    return lines;
  }

  Lines run(std::string_view source, int steps = 0) {
    add(source);
    return run(steps);
  }

  World world;
  Scripts scripts{world};
  AgentId hero;
  AgentId guard;
};

TEST_F(Scripting, ATriggerOpensADoorAndTheGuardWalksThrough) {
  const ObjectId door = *world.add_object({"door", {{0.4, 0, -2}, {0.6, 2, 2}}, {{10, 0, 0}}, Collision::dynamic});
  add(R"(wend.block_tag('door', true)
         function onStart() wend.send_agent('guard', 8, 0, 1.5) end
         function onPathFail(agent, reason) print(agent, reason) end
         function onArrive(agent) print(agent, 'is at', math.floor(wend.agent(agent).position.x + 0.5)) end
         function onTriggerEnter()
           wend.move_object('door', {10, 3, 0})
           wend.block_tag('door', false)
         end)",
      *world.add_trigger({.name = "plate", .transform = {{3, 0, 0}}}));
  EXPECT_EQ(run(40), Lines{"guard forbidden_tag"});
  ASSERT_TRUE(world.set_input(hero, {.wish = {1, 0}}));
  EXPECT_EQ(run(40), Lines{"guard is at 8"});
  EXPECT_EQ(world.object(door)->transform.position, DVec3(10, 3, 0));
}

TEST_F(Scripting, AScriptHearsItsOwnerAndTheSceneHearsAll) {
  const std::string hooks = R"(
      local who = self and self.name or 'scene'
      function onTriggerEnter(agent, trigger) print(who, 'enter', agent, trigger) end
      function onTriggerExit(agent, trigger) print(who, 'exit', agent, trigger) end
      function onCollideWithPlayer(object, agent) print(who, 'collide', object.name, agent, object == self) end
      function onInteract(object, agent) print(who, 'use', object.name, agent) end)";
  add(hooks, *world.add_trigger({.name = "near", .transform = {{3, 0, 0}}}));
  add(hooks, *world.add_trigger({.name = "far", .transform = {{15, 0, 0}}}));
  const ObjectId crate = *world.add_object(
      {.name = "crate", .transform = {{6, 0.5, 0}}, .collision = Collision::fixed, .interactable = Interactable{}});
  add(hooks, crate);
  add(hooks);
  ASSERT_TRUE(world.set_input(hero, {.wish = {1, 0}}));
  EXPECT_EQ(run(20),
            (Lines{"near enter hero near", "scene enter hero near", "near exit hero near", "scene exit hero near",
                   "crate collide crate hero true", "scene collide crate hero false"}));
  ASSERT_TRUE(world.set_input(hero, {.interact = true}));
  EXPECT_EQ(run(1), (Lines{"crate use crate hero", "scene use crate hero"}));

  add("function onEvent(...) print(...) end", crate);
  const std::array bump{
      Event{.kind = EventKind::collide, .agent = guard, .agent_name = "guard", .object = crate, .name = "crate"}};
  scripts.update(bump, 0);
  EXPECT_EQ(run(), Lines{"collide guard crate"});
}

TEST_F(Scripting, MovesObjectsAndTriggersEvenWithoutNames) {
  const ObjectId object = *world.add_object({.collision = Collision::dynamic});
  const TriggerId trigger = *world.add_trigger({.name = "t"});
  add(R"(wend.teleport_object(self, {x = 1, y = 20, z = 3})
         wend.rotate_object(self, 0, 90, 0)
         wend.scale_object(self.name, {2, 2, 4})
         wend.enable_object(self, false)
         wend.move_trigger('t', wend.object(self).position)
         print(wend.object(self).enabled, wend.object(self).rotation.y, wend.trigger('t').scale.z))",
      object);
  EXPECT_EQ(run(), Lines{"false 90.0 1.0"});
  EXPECT_EQ(world.object(object)->transform, (Transform{{1, 20, 3}, {0, 90, 0}, {2, 2, 4}}));
  EXPECT_EQ(world.trigger(trigger)->transform.position, DVec3(1, 20, 3));
}

TEST_F(Scripting, SwitchesTagsVolumesAndLinksAndFindsPaths) {
  scripts.name_navmesh("raft", *world.map().add(floor_of({strip(0, 4)}), {{30, 0, 0}}));
  scripts.name_link("plank", *world.map().add_link({.points = {{19, 0, 0}, {31, 0, 0}}}));
  EXPECT_EQ(run(R"(local function show(x, agent)
                     local path = wend.find_path({1, 0, 0}, {x, 0, 0}, agent)
                     print(path.status, path.reason, ('%.1f %.1f'):format(path.cost, path.points[#path.points].x))
                   end
                   show(32)
                   wend.set_cost('hero', 'door', 5) show(15, wend.player())
                   wend.block_tag('door', true) print(wend.find_path(1, 0, 0, 15, 0, 0).reason)
                   wend.enable_volume('door', false) show(15)
                   wend.enable_link('plank', false) print(wend.find_path(1, 0, 0, 32, 0, 0).reason)
                   wend.move_navmesh('raft', 40, 1, 0, 90) wend.move_navmesh('raft', {41, 1, 0})
                   print(wend.navmesh('raft').position.x, wend.navmesh('raft').yaw))"),
            (Lines{"complete arrived 31.0 32.0", "complete arrived 18.0 15.0", "forbidden_tag",
                   "complete arrived 14.0 15.0", "link_disabled", "41.0 90.0"}));
}

TEST_F(Scripting, FindsAPathOnTheAgentsOwnSizeOfNavmesh) {
  ASSERT_TRUE(world.map().add({"person", floor_of({strip(30, 50)})}));
  ASSERT_TRUE(world.map().add({"ogre", floor_of({strip(30, 35), strip(37, 50)})}));
  ASSERT_TRUE(world.add_agent({.name = "ogre", .position = {31, 0, 0}, .walker = {.size = SizeId{1}}}));
  EXPECT_EQ(run("for _, name in ipairs{'hero', 'ogre'} do print(wend.find_path(31, 0, 0, 49, 0, 0, name).reason) end"),
            (Lines{"arrived", "no_link"}));
}

TEST_F(Scripting, StopsAndTeleportsAgentsAndReadsTimeAndSight) {
  ASSERT_TRUE(world.add_object({.transform = {{5, 1, 0}}, .collision = Collision::fixed}));
  EXPECT_EQ(run(R"(wend.send_agent('guard', {12, 0, 0}, true)
                   print(wend.agent('guard').goal.x, wend.line_of_sight(1, 1, 0, 9, 1, 0), wend.line_of_sight(1, 2, 0, 9, 2, 0))
                   function onStep(seconds)
                     wend.stop_agent('guard')
                     wend.teleport_agent('guard', 15, 0, 0)
                     print(seconds, wend.time(), wend.agent('guard').activity, wend.agent('guard').position.x)
                   end)",
                2),
            (Lines{"12.0 false true", "0.125 0.125 idle 15.0", "0.125 0.25 idle 15.0"}));
}

TEST_F(Scripting, BadCallsNameTheLineAndTheCause) {
  for (const auto& [source, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"wend.move_object('dor', 1, 2, 3)", "there is no object named 'dor'"},
           {"wend.stop_agent('#99.1')", "there is no agent named '#99.1'"},
           {"wend.block_tag('lava', true)", "there is no tag named 'lava'"},
           {"wend.enable_link('', true)", "there is no link named ''"},
           {"wend.block_tag('door')", "bad argument #2 to 'block_tag' (boolean expected, got no value)"},
           {"wend.send_agent('hero', {1, 2})", "bad argument #2 to 'send_agent' (a vector needs three numbers)"},
           {"wend.send_agent('hero', 0 / 0, 0, 0)", "bad argument #2 to 'send_agent' (the vector is not finite)"},
           {"wend.set('a', {})", "bad argument #2 to 'set' (boolean, number or string expected, got table)"},
           {"for i = 1, 2000 do wend.set(i, i) end", "scripts may share at most 1024 values"},
       }) {
    EXPECT_EQ(run(std::string("\n").append(source)), Lines{std::string("a.lua:2: ").append(message)});
  }
}

TEST_F(Scripting, AnErrorIsReportedOnceAndStopsNothingElse) {
  add("function onStep()\n  calls = (calls or 0) + 1\n  error('again')\nend");
  add("function onStep() error(wend.time()) end");
  add("function onStep() print('never') end\nerror('in the body')");
  add("function onStep() if wend.time() == 5 then print('alive', calls) end end");
  EXPECT_EQ(run(40), (Lines{"a.lua:2: in the body", "a.lua:3: again", "a.lua:1: error 0.125", "a.lua:1: error 0.25",
                            "a.lua:1: error 0.375", "alive nil"}));
  EXPECT_EQ(scripts.error_count(), 81U);
}

TEST_F(Scripting, AHookThatKeepsRunningAwayIsSwitchedOff) {
  const Lines lines = run("function onStep()\nwhile true do wend.find_path(1, 0, 0, 19, 0, 0) end end", 10);
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_TRUE(lines[0].starts_with("a.lua:2: stopped at the limit of 1000000 instructions")) << lines[0];
  EXPECT_EQ(lines[1], "a.lua:2: onStep is switched off: it was stopped 3 times running");
  EXPECT_EQ(scripts.error_count(), 3U);
}

TEST_F(Scripting, TheLogIsBoundedAndHoldsOnlyText) {
  const Lines flood = run("function onStep() for i = 1, 500 do print(i) end end", 2);
  ASSERT_EQ(flood.size(), 202U);
  EXPECT_EQ(flood[100], "(more lines in this step are left out)");
  EXPECT_EQ(run(R"(print('caf\u{E9}\n\27[0m\255\u{D800}\u{1F600}') print(('x'):rep(2000)))"),
            (Lines{"caf\xC3\xA9 ?[0m????\xF0\x9F\x98\x80", std::string(1000, 'x') + "..."}));
  EXPECT_EQ(run(200).size(), 10'000U);
}

TEST_F(Scripting, ScriptsShareOnlyWhatTheySet) {
  add("secret = 1 string.upper = nil wend.set('n', 3) wend.set('f', 0.5) wend.set('s', 'x') wend.set('b', false)"
      "wend.set('gone', 1) wend.set('gone', nil)");
  EXPECT_EQ(run("local get = wend.get print(secret, ('a'):upper(), get'n', get'f', get's', get'b', get'gone')"),
            Lines{"nil A 3 0.5 x false nil"});
}

TEST_F(Scripting, RandomNumbersGoByTheSeedAndTheName) {
  const auto draw = [&](std::uint64_t seed, const char* name) {
    Scripts own(world, {.seed = seed});
    EXPECT_TRUE(own.add(name, "print(math.random(1 << 40))"));
    own.start();
    return own.take_messages().at(0).text;
  };
  EXPECT_EQ(draw(1, "a"), draw(1, "a"));
  EXPECT_NE(draw(1, "a"), draw(2, "a"));
  EXPECT_NE(draw(1, "a"), draw(1, "b"));
}

TEST_F(Scripting, TakesTextAsEditorsSaveIt) {
  EXPECT_EQ(run("\xEF\xBB\xBF#!/usr/bin/lua\r\n-- caf\xE9\r\nerror('here')\r\n"), Lines{"a.lua:3: here"});
  EXPECT_EQ(run(""), Lines{});
  EXPECT_EQ(run("setmetatable(_G, {__index = function(_, name) error(name) end})", 1), Lines{});
}

TEST_F(Scripting, AddRefusesWhatCannotRun) {
  const std::string long_name = std::string(90, 'd') + "/door.lua";
  EXPECT_EQ(scripts.add(long_name, "\nif then").error().message, long_name + ":2: unexpected symbol near 'then'");
  EXPECT_EQ(scripts.add("a", "\x1bLuaT").error().code, ErrorCode::unsupported);
  EXPECT_EQ(scripts.add("a", "\xFF\xFEx").error().message, "a: this is UTF-16 text; save it as UTF-8");
  EXPECT_EQ(scripts.add("a", "", TriggerId{}).error().code, ErrorCode::stale_handle);
  EXPECT_EQ(Scripts(world, {.memory_limit = 10}).add("a", "").error().code, ErrorCode::invalid_argument);
  EXPECT_TRUE(Scripts(world, {.instruction_limit = 1000, .memory_limit = 65'536}).add("a", "x = 1"));

  const ScriptId id = *scripts.add("a", "print('ran')");
  EXPECT_TRUE(scripts.remove(id));
  EXPECT_EQ(scripts.remove(id).error().code, ErrorCode::stale_handle);
  EXPECT_EQ(run(1), Lines{});
}

}  // namespace
}  // namespace wend
