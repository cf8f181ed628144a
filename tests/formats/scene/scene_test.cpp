#include "wend/formats/internal/scene.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "formats/export/output_support.hpp"
#include "formats/scene/document.hpp"

namespace wend::output_test {
namespace {

/// A floor of 20 by 10 m with an object of each role, and a raft of 4 by 4 m round the origin with a crate on it.
class SceneTest : public testing::Test {
 protected:
  SceneTest() {
    std::filesystem::create_directory(folder.path("levels"));
    folder.write("levels/yard.obj",
                 "o Floor\nv 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf -4 -3 -2 -1\n"
                 "o Door\nv 15 0 8\nv 16 2 8\nv 16 2 9\nf -3 -2 -1\n"
                 "o Alarm\nv 4 0 4\nv 6 2 4\nv 6 2 6\nf -3 -2 -1\n"
                 "o Mud\nv 9 -1 -1\nv 11 1 -1\nv 11 1 7\nf -3 -2 -1\n"
                 "o Start\nv 1 0 4\nv 3 2 4\nv 3 2 6\nf -3 -2 -1\n");
    folder.write("raft.obj",
                 "o Deck\nv -2 0 -2\nv -2 0 2\nv 2 0 2\nv 2 0 -2\nf -4 -3 -2 -1\n"
                 "o Crate\nv 1.25 0 -0.25\nv 1.75 1 -0.25\nv 1.75 1 0.25\nf -3 -2 -1\n");
    folder.write("a.lua", "\xEF\xBB\xBFprint(1)\r\n");
  }

  Result<RunningScene> read_text(const std::string& text) const {
    return RunningScene::read(folder.write("s.json", text));
  }

  /// The yard, and these members from line 3 on.
  Result<RunningScene> read(const std::string& members, const std::string& more_levels = "") const {
    return read_text("{\"version\": 1,\n\"levels\": [" + yard + more_levels + "],\n" + members + "}");
  }

  void expect_fault(const std::string& members, const std::string& part, const std::string& more_levels = "") const {
    EXPECT_PRED2(mentions, fault_of(read(members, more_levels)), part) << members;
  }

  /// Runs up to a time, and gives the events as `agent kind name`.
  static std::vector<std::string> run(RunningScene& scene, double until) {
    std::vector<std::string> events;
    while (scene.time() < until - 1e-6) {
      const std::span<const Event> step = scene.step().value();
      for (const Event& event : step) {
        events.push_back(std::string(event.agent_name) + " " + std::string(event_kind_name(event.kind)) +
                         (event.name.empty() ? "" : " ") + std::string(event.name));
      }
    }
    return events;
  }

  static DVec3 position(const RunningScene& scene, std::string_view name) {
    const World& world = scene.world();
    if (const ObjectId object = world.find_object(name)) return world.object(object)->transform.position;
    return world.agent(world.find_agent(name)).value().position;
  }

  static bool near(DVec3 a, DVec3 b) { return glm::distance(a, b) < 0.02; }

  const std::string yard = R"({"file": "levels\\yard.obj", "settings": {"cell_size": 0.1, "dynamic": "Door", )"
                           R"("trigger": ["Alarm"], "tag-volume": "Mud=mud", "spawn": "Start", "agent_height": 1.5}})";
  ScratchFolder folder;
};

TEST(SceneSchema, ThePublishedOneIsTheReadersOwn) {
  const std::filesystem::path published = path_from_utf8(WEND_SOURCE_DIR) / "docs" / "scene.schema.json";
  const std::string schema = scene_schema();
  if (std::getenv("WEND_WRITE_SCHEMA") != nullptr) {
    ASSERT_TRUE(write_file(published, std::as_bytes(std::span(schema))));
  }
  std::ifstream stream(published);
  EXPECT_TRUE(std::string(std::istreambuf_iterator<char>(stream), {}) == schema)
      << "run this test with WEND_WRITE_SCHEMA=1 to bring docs/scene.schema.json up to date";
}

TEST(SceneSchema, TheManualNamesEveryKey) {
  std::string manual;
  for (const char* page : {"scenes.md", "scene-steering.md"}) {
    std::ifstream stream(path_from_utf8(WEND_SOURCE_DIR) / "docs" / page);
    manual.append(std::istreambuf_iterator<char>(stream), {});
  }
  const scenes::Node schema = scenes::parse_document(scene_schema());
  std::size_t keys = 0;
  for (std::vector<const scenes::Node*> left{&schema}; !left.empty();) {
    const scenes::Node* node = left.back();
    left.pop_back();
    for (const scenes::Node& child : node->children) {
      if (child.key != "settings") left.push_back(&child);
      if (node->key != "properties") continue;
      EXPECT_TRUE(mentions(manual, "`" + child.key + "`") || mentions(manual, '"' + child.key + '"')) << child.key;
      ++keys;
    }
  }
  EXPECT_GT(keys, 100U);
}

TEST_F(SceneTest, ALevelBringsItsRolesAndEntriesChangeThem) {
  RunningScene scene = read(R"("agents": [{"player": true, "costs": {"MUD": "impassable"}, "mask": [1, 31]}],
      "objects": [{"name": "Door", "interactable": {"radius": 3}, "layers": [2], "script": "a.lua"}],
      "blocked": ["mud"], "rate": 30)")
                           .value();
  const World& world = scene.world();
  const Object& door = *world.object(world.find_object("Door"));
  EXPECT_EQ(door.transform.apply(door.box), (Box{{15, 0, 8}, {16, 2, 9}}));
  EXPECT_EQ(door.collision, Collision::dynamic);
  EXPECT_EQ(door.interactable.value().radius, 3);
  EXPECT_EQ(door.layers, 4U);
  EXPECT_EQ(world.trigger(world.find_trigger("Alarm"))->transform.position, DVec3(5, 1, 5));
  EXPECT_PRED2(near, position(scene, "player"), DVec3(2, 0, 5));
  const AgentSettings& player = *world.agent_settings(world.player());
  EXPECT_EQ(player.walker.height, 1.5);
  EXPECT_EQ(player.mask, 0x80000002U);
  EXPECT_EQ(player.costs.forbidden(), TagSet{*world.map().tags().find("mud")});
  EXPECT_EQ(world.map().blocked(), player.costs.forbidden());
  ASSERT_EQ(scene.info().scripts.size(), 1U);
  EXPECT_EQ(scene.info().scripts[0].source, "print(1)\r\n");
  EXPECT_EQ(std::get<ObjectId>(scene.info().scripts[0].owner), world.find_object("Door"));
  EXPECT_EQ(scene.info().rate, 30);
  EXPECT_FALSE(world.line_of_sight({5, 1, 5}, {5, -1, 5}));
}

TEST_F(SceneTest, ALevelMayBePlacedManyTimesAndComeFromANavmeshFile) {
  RunningScene first = read(R"("seconds": 1)").value();
  ASSERT_TRUE(write_file(folder.path("yard.wend"), first.world().map().navmesh(first.info().levels[0].mesh)->save()));
  const std::string copy = R"(, {"file": "yard.wend", "position": [100, 5, 0], "yaw": 90)";
  RunningScene scene = read(R"("agents": [{"position": "Alarm 2"}])", copy + "}").value();
  EXPECT_PRED2(near, position(scene, "agent 1"), DVec3(105, 5, -5));
  expect_fault(R"("seconds": 1)", "baked already", copy + R"(, "settings": {"cell_size": 0.1}})");
}

TEST_F(SceneTest, InputIsHeldOrPressedAtItsTime) {
  RunningScene scene =
      read(R"("objects": [{"name": "lever", "size": [1, 1, 1], "position": [8, 1, 6], "interactable": {}}],
      "agents": [{"name": "a", "sprint_speed": 6, "jump_height": 0.5, "input": [{"at": 2, "wish": [0, 0]},
        {"at": 0.5, "wish": [1, 0]}, {"at": 1.5, "sprint": true}, {"at": 2.5, "interact": true}, {"at": 2.5, "jump": true}]}])")
          .value();
  run(scene, 0.5);
  EXPECT_PRED2(near, position(scene, "a"), DVec3(2, 0, 5));
  EXPECT_EQ(run(scene, 5), (std::vector<std::string>{"a trigger_enter Alarm", "a trigger_exit Alarm", "a jumped",
                                                     "a interact lever", "a landed"}));
  EXPECT_PRED2(near, position(scene, "a"), DVec3(2 + 3 + 3, 0, 5));
}

TEST_F(SceneTest, GoalsComeInTurnAndAPatrolRepeats) {
  RunningScene scene = read(R"("agents": [{"name": "a", "speed": 2, "patrol": true,
      "goals": [{"to": [2, 0, 9], "wait": 1}, {"to": "Start", "wait": 0.5}]}])")
                           .value();
  run(scene, 1);
  EXPECT_PRED2(near, position(scene, "a"), DVec3(2, 0, 5));
  EXPECT_EQ(run(scene, 3.3), std::vector<std::string>{"a arrived"});
  EXPECT_PRED2(near, position(scene, "a"), DVec3(2, 0, 9));
  EXPECT_EQ(run(scene, 9).size(), 2U);
  EXPECT_PRED2(near, position(scene, "a"), DVec3(2, 0, 9));
}

TEST_F(SceneTest, AMovingLevelCarriesItsObjectsRidersAndAgents) {
  RunningScene scene =
      read(R"("objects": [{"name": "flag", "size": [0, 1, 0], "position": [30, 2, 1], "rides": "raft"}],
      "agents": [{"name": "a", "position": [29, 0, 0]}])",
           R"(, {"file": "raft.obj", "settings": {"static": "Crate"}, "position": [30, 0, 0],
            "route": {"stops": [{"position": [30, 4, 0], "yaw": 90}], "speed": 2, "wait": 1}})")
          .value();
  run(scene, 3.5);
  EXPECT_PRED2(near, position(scene, "Crate"), DVec3(30, 4.5, -1.5));
  EXPECT_PRED2(near, position(scene, "flag"), DVec3(31, 6, 0));
  EXPECT_PRED2(near, position(scene, "a"), DVec3(30, 4, 1));
  run(scene, 6.5);
  EXPECT_PRED2(near, position(scene, "Crate"), DVec3(31.5, 0.5, 0));
  EXPECT_PRED2(near, position(scene, "a"), DVec3(29, 0, 0));
}

TEST_F(SceneTest, RoutesGoBackLoopOrEnd) {
  const auto cart = [](const std::string& repeat) {
    return R"({"size": [1, 1, 1], "name": ")" + repeat + R"(", "route": {"repeat": ")" + repeat +
           R"(", "stops": [{"position": [3, 0, 0], "wait": 1}, {"position": [3, 4, 0], "seconds": 2}]}})";
  };
  RunningScene scene = read_text(R"({"version": 1, "objects": [)" + cart("once") + "," + cart("loop") + "," +
                                 cart("back_and_forth") + "]}")
                           .value();
  run(scene, 5);
  EXPECT_PRED2(near, position(scene, "once"), DVec3(3, 2, 0));
  run(scene, 8.5);
  EXPECT_PRED2(near, position(scene, "loop"), DVec3(1.5, 2, 0));
  EXPECT_PRED2(near, position(scene, "back_and_forth"), DVec3(3, 0, 0));
  run(scene, 13);
  EXPECT_PRED2(near, position(scene, "once"), DVec3(3, 4, 0));
  EXPECT_PRED2(near, position(scene, "loop"), DVec3(2, 0, 0));
  EXPECT_PRED2(near, position(scene, "back_and_forth"), DVec3(1, 0, 0));
}

TEST_F(SceneTest, WhatTheSceneDrivesMayBeRemoved) {
  RunningScene scene = read(R"("objects": [{"name": "Door", "route": {"stops": [{"position": [0, 0, 0]}]}}],
      "agents": [{"name": "a", "goals": [{"to": "Door"}, {"to": [2, 0, 6]}]}, {"name": "b", "input": [{"at": 0}]}])")
                           .value();
  World& world = scene.world();
  ASSERT_TRUE(world.remove(world.find_object("Door")));
  ASSERT_TRUE(world.remove(world.find_agent("b")));
  EXPECT_EQ(run(scene, 1), std::vector<std::string>{"a arrived"});
}

TEST_F(SceneTest, OrdinarySpellingsAreRead) {
  const std::string text =
      "// A scene\r\n{\"version\": 1.0, /* now */\r\n\"seconds\": 25e-1, \"title\": \"caf\xE9\"}\r\n";
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char letter : text) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  for (const std::string& saved : {text, "\xEF\xBB\xBF" + text, little, big}) {
    const RunningScene scene = read_text(saved).value();
    EXPECT_EQ(scene.info().seconds, 2.5);
    EXPECT_EQ(scene.info().title, "caf\xC3\xA9");
  }
}

TEST_F(SceneTest, AnUnknownKeyOrNameGivesItsPlaceAndTheNearest) {
  expect_fault("\"agents\": [{},\n{\"speeed\": 1}]",
               R"(s.json:4: agents[1]: "speeed" is not a key here; did you mean "speed"?)");
  expect_fault(R"("Agents": [])", R"(s.json:3: "Agents" is not a key here; did you mean "agents"?)");
  expect_fault("\"rate\":\n0\n", "s.json:4: rate: it is 0; give a whole number from 1 to 1000");
  expect_fault(R"("blocked": ["mood"])",
               R"(blocked[0]: "mood" is no tag of a tag volume or a link; did you mean "mud"?)");
  expect_fault(R"("agents": [{"costs": {"mood": 2}}])", R"(did you mean "mud"?)");
  expect_fault(R"("agents": [{"goals": [{"to": "alarm"}]}])",
               R"(agents[0].goals[0].to: "alarm" is no spawn, trigger or object; did you mean "Alarm"?)");
  expect_fault(R"("objects": [{"name": "Dor"}])", R"(did you mean "Door"?)");
  expect_fault(R"("objects": [{"name": "Door", "rides": "yrad"}])", R"(did you mean "yard"?)");
  expect_fault(R"("objects": [{"name": "Door", "collision": "statik"}])", R"(did you mean "static"?)");
  expect_fault(R"("disabled_volumes": ["Mudd"])", R"(did you mean "Mud"?)");
  expect_fault(R"("scripts": ["A.lue"])", R"(did you mean "a.lua"?)");
  expect_fault(R"("rate": 1)", R"(did you mean "cell_size"?)",
               R"(, {"file": "raft.obj", "settings": {"cel_size": 1}})");
}

TEST_F(SceneTest, RefusesWhatCannotRun) {
  expect_fault(R"("links": [{"points": [[1, 0, 1], [1, 9, 1]]}])",
               "links[0].points[1]: there is no floor near [1, 9, 1]; the nearest is 9.00 m away");
  expect_fault(R"("links": [{"points": [[1, 0, 1]]}])", "it lists 1; give 2 to 256");
  expect_fault(R"("links": [{}])", R"("points" is missing)");
  expect_fault(R"("agents": [{"position": [50, 0, 0]}])", "agents[0]: there is no floor near");
  expect_fault(R"("agents": [{"position": [5, 5]}])", "it is [5, 5]; give [x, y, z]");
  expect_fault(R"("agents": [{"name": "a"}, {"name": "a"}])", "agents[1]: ");
  expect_fault(R"("agents": [{"player": "yes"}])", "true or false");
  expect_fault(R"("triggers": [{"name": "Alarm"}, {"name": "Alarm"}])", "an earlier entry has this name");
  expect_fault(R"("objects": [{"name": "Door", "collision": "static", "route": {"stops": [{}]}}])", "cannot move");
  expect_fault(R"("objects": [{"name": "Door", "route": {"stops": [{"yaw": 90}]}}])", R"(give "seconds")");
  expect_fault(R"("seconds": 1, "seconds": 2)", "given twice");
  expect_fault(R"("seconds": 1,)", "s.json:3: unexpected '}'");
  expect_fault(R"("seconds": 1e999)", "s.json:3: ");
  expect_fault(R"("scripts": ["lua\door.lua"])", "between folders");
  expect_fault(R"("scripts": ["lua\trap.lua"])", "between folders");
  EXPECT_PRED2(mentions, fault_of(read_text("{}")), R"("version" is missing)");
  EXPECT_PRED2(mentions, fault_of(read_text(R"({"weather": 1, "version": 2})")), "update Wend");
  EXPECT_PRED2(mentions, fault_of(read_text(R"({"version": 1, "agents": [{}]})")), "no level has a spawn");
  EXPECT_PRED2(mentions, fault_of(read_text("")), "a scene is JSON");
  EXPECT_PRED2(mentions, fault_of(read_text(std::string(100'000, '['))), "nest deeper");
  EXPECT_PRED2(mentions, fault_of(read_text(std::string((16 << 20) + 1, ' '))), "at most 16 MiB");
}

}  // namespace
}  // namespace wend::output_test
