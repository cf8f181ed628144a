#include <limits>

#include "support/allocation_count.hpp"
#include "world/floors.hpp"

namespace wend::test {
namespace {

class Hall : public testing::Test, protected Recorder {
 protected:
  Hall()
      : mesh(world.map().add(floors({{0, 0, 20, 20, 0, true}})).value()),
        hero(world.add_agent({.name = "hero", .position = {2, 0, 2}, .facing = {1, 0}, .player = true}).value()) {}

  ObjectId add_crate(DVec3 position, Collision collision = Collision::dynamic, const char* name = "crate") {
    return world.add_object({name, {{-0.5, 0, -0.5}, {0.5, 2, 0.5}}, {position}, collision}).value();
  }
  void press(const AgentInput& input) { ASSERT_TRUE(world.set_input(hero, input)); }
  std::string use() {
    press({.interact = true});
    return run(tick);
  }

  MeshId mesh;
  AgentId hero;
};

TEST_F(Hall, FindsThingsByNameUntilTheyAreRemoved) {
  const ObjectId crate = add_crate({9, 0, 9});
  EXPECT_EQ(world.find_object("crate"), crate);
  EXPECT_EQ(world.find_agent("hero"), world.player());
  EXPECT_EQ(world.add_object({.name = "crate"}).error().message, "object 'crate': the name is taken; choose another");
  EXPECT_FALSE(world.add_agent({.position = {1, 0, 1}, .player = true}));
  ASSERT_TRUE(world.remove(crate));
  ASSERT_TRUE(world.remove(hero));
  EXPECT_FALSE(world.find_object("crate") || world.player() || world.agent(hero) || world.object(crate) != nullptr);
  EXPECT_NE(add_crate({9, 0, 9}), crate);
  EXPECT_EQ(world.move(crate, {}).error().code, ErrorCode::stale_handle);
  EXPECT_EQ(world.go_to(hero, {}).error().code, ErrorCode::stale_handle);
  EXPECT_EQ(world.objects().size(), 1U);
}

TEST_F(Hall, RefusesNumbersOutOfRange) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  const ObjectId crate = add_crate({9, 0, 9});
  EXPECT_FALSE(world.step(nan));
  EXPECT_FALSE(world.set_input(hero, {{nan, 0}}));
  EXPECT_FALSE(world.go_to(hero, DVec3{nan}));
  EXPECT_FALSE(world.move(crate, {DVec3{nan}}));
  EXPECT_FALSE(world.move(add_crate({5, 0, 9}, Collision::fixed, "pillar"), {}));
  EXPECT_FALSE(world.add_trigger({.name = "bad", .box = {}}));
  EXPECT_FALSE(world.add_object({.interactable = Interactable{.radius = -1}}));
  EXPECT_FALSE(world.add_agent({.position = {1, 0, 1}, .climb_speed = 0}));
  EXPECT_TRUE(world.triggers().empty());
  EXPECT_EQ(world.object(crate)->transform.position, DVec3(9, 0, 9));
  EXPECT_EQ(run(1), "");
  EXPECT_TRUE(near(at(hero), {2, 0, 2}, 0));
}

TEST_F(Hall, OnlySolidEnabledBoxesOnItsLayersBlock) {
  add_crate({4, 0, 2}, Collision::none, "ghost");
  ASSERT_TRUE(world.set_enabled(add_crate({6, 0, 2}, Collision::fixed, "off"), false));
  ASSERT_TRUE(world.add_object({.transform = {{8, 0.5, 2}}, .collision = Collision::fixed, .layers = 0}));
  add_crate({10, 0, 2}, Collision::fixed, "pillar");
  press({{1, 0}});
  EXPECT_EQ(run(4), "collide pillar");
  EXPECT_TRUE(near(at(hero), {9.2, 0, 2}));
  press({{-1, 0}});
  EXPECT_EQ(run(0.1), "");
  press({{1, 0}});
  EXPECT_EQ(run(1), "collide pillar");
}

TEST_F(Hall, AMovingBoxPushesAtAnySpeedButNotOffTheFloor) {
  const ObjectId crate = add_crate({0, 0, 2});
  std::string log;
  for (int step = 1; step <= 60; ++step) {
    ASSERT_TRUE(world.move(crate, {{step * 0.05, 0, 2}}));
    log += run(tick);
  }
  EXPECT_EQ(log, "collide crate");
  EXPECT_TRUE(near(at(hero), {3.8, 0, 2}));
  ASSERT_TRUE(world.move(crate, {{12, 0, 2}}));
  run(tick);
  EXPECT_TRUE(near(at(hero), {12.8, 0, 2}));
  ASSERT_TRUE(world.teleport(crate, {{16, 0, 2}}));
  run(tick);
  EXPECT_TRUE(near(at(hero), {12.8, 0, 2}));
  ASSERT_TRUE(world.move(crate, {{-50, 0, 2}}));
  run(1);
  EXPECT_TRUE(near(at(hero), {0, 0, 2}));
  EXPECT_TRUE(world.agent(hero)->grounded);
}

TEST_F(Hall, ABoxThatTurnsGrowsOrAppearsPushesToo) {
  const ObjectId bar = world.add_object({"bar", {{-0.1, 0, -2}, {0.1, 2, 2}}, {{1, 0, 2}}, Collision::dynamic}).value();
  ASSERT_TRUE(world.move(bar, {{1, 0, 2}, {0, 90, 0}}));
  EXPECT_EQ(run(tick), "collide bar");
  EXPECT_TRUE(near(at(hero), {3.3, 0, 2}));
  ASSERT_TRUE(world.move(bar, {{1, 0, 2}, {0, 90, 0}, {1, 1, 2}}));
  run(tick);
  EXPECT_TRUE(near(at(hero), {5.3, 0, 2}));
  add_crate({5.3, 0, 1.5});
  EXPECT_EQ(run(tick), "collide crate");
  EXPECT_TRUE(near(at(hero), {5.3, 0, 2.3}));
}

TEST_F(Hall, ABoxAndATriggerThatRideAlongLeaveTheAgentAlone) {
  const ObjectId crate = add_crate({1, 0, 2});
  const TriggerId deck = world.add_trigger({.name = "deck", .transform = {{2, 1, 2}}}).value();
  EXPECT_EQ(run(tick), "trigger_enter deck");
  ASSERT_TRUE(world.map().move(mesh, {{30, 0, 0}}));
  ASSERT_TRUE(world.move(crate, {{31, 0, 2}}));
  ASSERT_TRUE(world.move(deck, {{32, 1, 2}}));
  EXPECT_EQ(run(tick), "");
  EXPECT_TRUE(near(at(hero), {32, 0, 2}));
}

TEST_F(Hall, TriggersFireOnceEachAndInOrderAtAnyPace) {
  ASSERT_TRUE(world.add_trigger({"far", {{9, 0, 0}, {9, 2, 4}}}));
  ASSERT_TRUE(world.add_trigger({"near", {{5, 0, 0}, {6, 2, 4}}}));
  for (const double pace : paces) {
    ASSERT_TRUE(world.teleport(hero, {2, 0, 2}));
    press({{1, 0}, true});
    EXPECT_EQ(run(2, pace), "trigger_enter near, trigger_exit near, trigger_enter far, trigger_exit far");
  }
}

TEST_F(Hall, AJumpSetsOffATriggerAtItsPeakWithinOneStep) {
  ASSERT_TRUE(world.add_trigger({"coin", {{1, 3.7, 1}, {3, 4, 3}}}));
  press({.jump = true});
  press({});
  EXPECT_EQ(run(2, 2), "jumped, landed, trigger_enter coin, trigger_exit coin");
}

TEST_F(Hall, RemovedThingsExitUnderTheirNames) {
  const std::string name = "a trigger whose name is too long for a short string";
  const TriggerId trigger = world.add_trigger({.name = name, .transform = {{2, 1, 2}}}).value();
  ASSERT_TRUE(world.step(tick));
  const Event enter = world.events()[0];
  ASSERT_TRUE(world.remove(trigger));
  EXPECT_EQ(enter.name, name);
  EXPECT_EQ(run(tick), "trigger_exit " + name);
  ASSERT_TRUE(world.add_trigger({.name = name, .transform = {{2, 1, 2}}}));
  run(tick);
  ASSERT_TRUE(world.remove(hero));
  ASSERT_TRUE(world.step(tick));
  const auto events = world.events();
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].agent_name, "hero");
}

TEST_F(Hall, FallingOutPassesNoTriggerOnTheWayBack) {
  ASSERT_TRUE(world.add_trigger({"pit", {{-50, -10, -50}, {50, -9, 50}}}));
  press({{-1, 0}});
  run(0.8);
  press({});
  EXPECT_EQ(run(3), "trigger_enter pit, trigger_exit pit, fell_out");
  EXPECT_EQ(at(hero).y, 0);
}

TEST_F(Hall, InteractsWithTheNearestWithinItsRadiusAndCooldown) {
  const auto add = [&](const char* name, double x, const Interactable& rules) {
    ASSERT_TRUE(world.add_object({.name = name, .transform = {{x, 0.9, 2}}, .interactable = rules}));
  };
  add("far", 4.1, {});
  add("lever", 3.9, {.cooldown = 1});
  add("chest", 1, {.repeatable = false});
  EXPECT_EQ(use(), "interact chest");
  EXPECT_EQ(use(), "interact lever");
  EXPECT_EQ(run(58 * tick), "");
  EXPECT_EQ(use(), "");
  EXPECT_EQ(use(), "interact lever");
}

TEST_F(Hall, LineOfSightNeedsFacingAndNothingBetween) {
  const Box own{{4.5, 0.5, 1.5}, {5.5, 1.5, 2.5}};
  const Interactable rules{.radius = 5, .require_line_of_sight = true};
  ASSERT_TRUE(world.add_object({.name = "safe", .box = own, .collision = Collision::fixed, .interactable = rules}));
  world.set_level(solid(own));
  EXPECT_EQ(use(), "interact safe");
  ASSERT_TRUE(world.face(hero, {1, 1.8}));
  EXPECT_EQ(use(), "");
  ASSERT_TRUE(world.face(hero, {1, 1.7}));
  EXPECT_EQ(use(), "interact safe");
  const ObjectId crate = add_crate({3.5, 0, 2});
  EXPECT_EQ(use(), "");
  ASSERT_TRUE(world.remove(crate));
  world.set_level(solid({{3, 0, 0}, {3.1, 3, 4}}));
  EXPECT_FALSE(world.usable_object(hero));
  world.set_level(nullptr);
  EXPECT_EQ(world.usable_object(hero), world.find_object("safe"));
}

TEST_F(Hall, DrawsWhatMovesApartFromTheNavmesh) {
  add_crate({9, 0, 9});
  ASSERT_TRUE(world.add_trigger({.name = "zone"}));
  ASSERT_TRUE(world.go_to(hero, {15, 0, 2}));
  run(tick);
  DebugShapes shapes;
  world.draw(shapes);
  ASSERT_EQ(shapes.labels.size(), 3U);
  EXPECT_TRUE(std::any_of(shapes.lines.begin(), shapes.lines.end(), [&](const DebugShapes::Line& line) {
    return near(line.from, at(hero), 0.1) && near(line.to, {15, 0, 2}, 0.1);
  }));
  for (const auto& [corners, color] : shapes.triangles) {
    const DVec3 middle = corners[0].x > 8 ? DVec3{9, 1, 9} : at(hero) + DVec3{0, 1, 0};
    EXPECT_GT(glm::dot(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), corners[0] - middle), 0);
  }
}

TEST_F(Hall, AWarmedUpStepAllocatesNothing) {
  ASSERT_TRUE(world.map().add(floors({{22, 0, 30, 20}, {-9, 0, -0.6, 20, -2}})));
  ASSERT_TRUE(world.map().add_link({{{19, 0, 9}, {23, 0, 9}}}));
  ASSERT_TRUE(world.add_trigger({"zone", {{0, 0, 0}, {1, 2, 20}}}));
  ASSERT_TRUE(world.add_object({.interactable = Interactable{.radius = 50, .require_line_of_sight = true}}));
  world.set_level(solid({{10, 0, 15}, {11, 3, 16}}));
  const ObjectId crate = add_crate({5, 0, 2});
  const AgentId guard = world.add_agent({.position = {15, 0, 9}}).value();
  const Tag tag = world.map().tags().add("door").value();
  std::size_t events = 0;
  const auto play = [&] {
    (void)world.teleport(hero, {2, 0, 2});
    (void)world.teleport(guard, {15, 0, 9});
    (void)world.go_to(guard, {28, 0, 3});
    for (int step = 0; step < 400; ++step) {
      world.map().block(tag, step % 50 < 25);
      (void)world.move(crate, {{5 - 0.1 * (step % 40), 0, 2}});
      (void)world.set_input(hero, {{step < 50 ? 0 : -1, 0}, false, step % 100 == 70, true});
      if (world.step(tick)) events += world.events().size();
    }
  };
  play();
  play();
  events = 0;
  EXPECT_EQ(count_allocations(play), 0U);
  EXPECT_GT(events, 10U);
}

}  // namespace
}  // namespace wend::test
