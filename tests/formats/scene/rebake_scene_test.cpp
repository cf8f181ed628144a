#include <gtest/gtest.h>

#include "formats/export/output_support.hpp"
#include "wend/formats/internal/scene.hpp"

namespace wend::output_test {
namespace {

/// The sample storeroom: a wall at z = 0, with a narrow door at x = -4 and a wide one at x = 4.
class StoreroomTest : public testing::Test {
 protected:
  Result<RunningScene> read(const std::string& members, const std::string& settings = "",
                            const std::string& level = "") const {
    const std::string levels = R"([{"file": ")" WEND_SOURCE_DIR R"(/samples/storeroom.obj", )" + level +
                               R"("settings": {)" + settings + R"("cell_size": 0.1}}])";
    return RunningScene::read(folder.write("s.json", R"({"version": 1, "levels": )" + levels + ", " + members + "}"));
  }

  /// The x at which the agent passes the wall within so many steps.
  static std::optional<double> door_taken(RunningScene& scene, std::string_view name, int steps = 600) {
    const auto at = [&] { return scene.world().agent(scene.world().find_agent(name))->position; };
    for (const double side = at().z; steps > 0; --steps) {
      EXPECT_TRUE(scene.step());
      if (at().z * side < 0) return at().x;
    }
    return std::nullopt;
  }

  const std::string crate = R"({"name": "Crate", "size": [1.4, 1.4, 1.4], "position": [-4, 0.7, 0], "baked": true)";
  const std::string porter =
      R"("agents": [{"name": "porter", "position": [-4, 0, 4], "goals": [{"to": [-4, 0, -4]}]}])";
  ScratchFolder folder;
};

TEST_F(StoreroomTest, AnObjectIsBakedInFromTheStartUnlessItIsSwitchedOff) {
  RunningScene shut = read(R"("objects": [)" + crate + "}], " + porter).value();
  EXPECT_GT(door_taken(shut, "porter").value(), 2.5);
  RunningScene open = read(R"("objects": [)" + crate + R"(, "enabled": false}], )" + porter).value();
  EXPECT_NEAR(door_taken(open, "porter").value(), -4, 0.01);
}

TEST_F(StoreroomTest, EachChangeIsSwappedInAfterTheDelayExactly) {
  RunningScene scene = read(R"("rebake_delay": 0.05, "objects": [)" + crate + "}]").value();
  World& world = scene.world();
  const ObjectId id = world.find_object("Crate");
  const auto steps_until = [&](bool floor_in_door) {
    int steps = 0;
    while (world.map().locate({-4, 0, 0}, 0.1, 0.1).has_value() != floor_in_door && steps < 99 && scene.step()) ++steps;
    return steps;
  };
  // The step that notices it, and three more.
  ASSERT_TRUE(world.set_enabled(id, false));
  EXPECT_EQ(steps_until(true), 4);
  ASSERT_TRUE(world.set_enabled(id, true));
  EXPECT_EQ(steps_until(false), 4);
  ASSERT_TRUE(world.move(id, {{0, 0.7, 3}}));
  EXPECT_EQ(steps_until(true), 4);
  EXPECT_FALSE(world.map().locate({0, 0, 3}, 0.1, 0.1));
  ASSERT_TRUE(world.move(id, {{-4, 0.7, 0}, {0, 45, 0}, {-1, 1, 1}}));
  EXPECT_EQ(steps_until(false), 4);
  EXPECT_TRUE(world.map().locate({-4, 1.4, 0}, 0.1, 0.1));
  ASSERT_TRUE(world.remove(id));
  EXPECT_EQ(steps_until(true), 4);

  const std::uint64_t revision = world.map().revision();
  for (int step = 0; step < 10; ++step) ASSERT_TRUE(scene.step());
  EXPECT_EQ(world.map().revision(), revision);
}

TEST_F(StoreroomTest, AnObjectIsBakedWhereItStandsInATurnedLevelAndForEachSize) {
  const RunningScene scene =
      read(R"("objects": [{"size": [1, 3, 1], "position": [103, 6, 2], "baked": true}])",
           R"("agent": ["a:radius=0.2", "b:radius=0.8"], )", R"("position": [100, 5, 0], "yaw": 90, )")
          .value();
  const NavMap& map = scene.world().map();
  for (const auto& [size, gap] : {std::pair("a", 0.2), std::pair("b", 0.8)}) {
    const DVec3 floor = *map.position(map.nearest({103, 5, 2}, 2, {.size = map.find_size(size).value()}).value());
    EXPECT_NEAR(glm::distance(floor, {103, 5, 2}), 0.5 + gap, 0.15) << size;
  }
}

TEST_F(StoreroomTest, EachAgentTakesTheDoorThatItsSizeFits) {
  for (const std::string size : {"person", "ogre"}) {
    RunningScene scene = read(R"("agents": [{"name": "a", "position": [-4, 0, 3], "goals": [{"to": [-4, 0, -3]}], )"
                              R"("size": ")" +
                                  size + R"("}])",
                              R"("agent": ["person", "ogre:radius=0.9,height=2.6"], )")
                             .value();
    EXPECT_EQ(scene.world().agent_settings(scene.world().find_agent("a"))->walker.radius, size == "ogre" ? 0.9 : 0.3);
    EXPECT_EQ(door_taken(scene, "a").value() > 0, size == "ogre");
  }
}

TEST_F(StoreroomTest, WhatCannotWorkIsRefused) {
  const std::string objects = R"("objects": [)" + crate + "}]";
  const std::string ogre = R"("agents": [{"position": [0, 0, 3], "size": "ogr"}])";
  EXPECT_PRED2(mentions, fault_of(read(ogre, R"("agent": "ogre", )")), R"(did you mean "ogre")");
  EXPECT_PRED2(mentions, fault_of(read(ogre)), "no level has agent sizes");
  EXPECT_PRED2(mentions, fault_of(read(objects, R"("reachable_only": true, )")), "reachable_only");
  EXPECT_PRED2(mentions, fault_of(read(objects, "", R"("route": {"stops": [{"position": [1, 0, 0]}]}, )")), "no route");
  EXPECT_PRED2(mentions,
               fault_of(read(R"("objects": [{"name": "Barrels", "baked": true}])", R"("static": "Barrels", )")),
               "baked for good");
}

}  // namespace
}  // namespace wend::output_test
