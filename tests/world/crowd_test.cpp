#include <limits>

#include "support/allocations.hpp"
#include "world/crowd_plaza.hpp"

namespace wend::test {
namespace {

constexpr double shallow = 0.05;  // Metres of overlap.
const Navmesh field = floors({{-20, -20, 20, 20}});
/// Two rooms, and a door at x = 0 through which two fit side by side.
const Navmesh two_rooms = floors({{-15, -8, -0.5, 8}, {-0.5, -0.6, 0.5, 0.6}, {0.5, -8, 15, 8}});

Object crate(DVec3 at, DVec3 size, Collision collision = Collision::fixed) {
  return {.transform = {.position = at + DVec3{0, size.y / 2, 0}, .scale = size}, .collision = collision};
}

/// The furthest that the agent strays from z = 0 until all have arrived.
double swerve(Plaza& plaza, AgentId agent, int arrivals) {
  double furthest = 0;
  while (plaza.count(EventKind::arrived) < arrivals && plaza.world.time() < 30) {
    plaza.step();
    furthest = std::max(furthest, std::abs(plaza.at(agent).z));
  }
  EXPECT_EQ(plaza.count(EventKind::arrived), arrivals);
  return furthest;
}

TEST(Crowd, OneAloneTakesLittleLongerThanItsPath) {
  for (const double speed : {1.5, 3.0, 8.0}) {
    Plaza plaza(two_rooms);
    const AgentId agent = plaza.send(Plaza::member({-10, 0, 6}, speed), {10, 0, 6});
    const double length = 1 + 2 * std::hypot(9.5, 5.4);
    EXPECT_TRUE(plaza.run_until_arrived(1, 1.1 * length / speed + 2)) << speed;
    EXPECT_TRUE(near(plaza.at(agent), {10, 0, 6}, 0.1));
    EXPECT_EQ(plaza.events.size(), 1U);
    EXPECT_EQ(plaza.world.agent(agent)->activity, Activity::idle);
    const AgentState state = *plaza.world.agent(agent);
    EXPECT_GT(glm::dot(state.facing, glm::normalize(ground(state.velocity))), 0.95);
  }
}

TEST(Crowd, ReachesAGoalOnAWallAndInACorner) {
  for (const DVec3 goal : {DVec3{15, 0, 8}, DVec3{5, 0, -8}, DVec3{0.5, 0, 0.6}}) {
    Plaza plaza(two_rooms);
    const AgentId agent = plaza.send({-15, 0, -8}, goal);
    EXPECT_TRUE(plaza.run_until_arrived(1, 30));
    EXPECT_TRUE(near(plaza.at(agent), goal, 0.1));
  }
}

TEST(Crowd, TwoThatMeetHeadOnPass) {
  Plaza plaza(field);
  plaza.send({-5, 0, 0}, {5, 0, 0});
  plaza.send({5, 0, 0}, {-5, 0, 0});
  EXPECT_TRUE(plaza.run_until_arrived(2, 10));
  EXPECT_LT(plaza.deepest, 0.01);
}

TEST(Crowd, TheLowerPriorityGivesWayMore) {
  const auto swerve_at = [](double priority) {
    Plaza plaza(field);
    AgentSettings settings = Plaza::member({-5, 0, 0});
    settings.crowd->priority = priority;
    const AgentId agent = plaza.send(settings, {5, 0, 0});
    plaza.send({5, 0, 0}, {-5, 0, 0});
    return swerve(plaza, agent, 2);
  };
  EXPECT_GT(swerve_at(0.1), 1.5 * swerve_at(10));
}

TEST(Crowd, ThoseThatStartAtOnePointSeparateAndComeToRest) {
  Plaza plaza(field);
  for (int i = 0; i < 12; ++i) plaza.add(Plaza::member({1, 0, 1}));
  plaza.run(10);
  plaza.deepest = 0;
  plaza.run(1);
  EXPECT_LT(plaza.deepest, shallow);
  EXPECT_EQ(plaza.off_floor, 0);
  for (const AgentId agent : plaza.agents) {
    EXPECT_TRUE(near(plaza.at(agent), {1, 0, 1}, 3));
    EXPECT_TRUE(near(plaza.world.agent(agent)->velocity, DVec3{0}, 0.1));
  }
}

TEST(Crowd, IdleAgentsYieldAndThenReturn) {
  Plaza plaza(floors({{-10, -1, 10, 1}}));
  for (int i = 0; i < 3; ++i) plaza.add(Plaza::member({0, 0, -0.8 + 0.8 * i}));
  plaza.send({-6, 0, 0}, {6, 0, 0});
  EXPECT_TRUE(plaza.run_until_arrived(1, 15));
  plaza.run(5);
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(near(plaza.at(plaza.agents[i]), {0, 0, -0.8 + 0.8 * i}, 0.15));
  EXPECT_LT(plaza.deepest, shallow);
}

TEST(Crowd, DoesAllTheAvoidingForAnAgentThatIsNotOfIt) {
  Plaza plaza(field);
  const AgentId player = plaza.add({.position = {8, 0, 0}, .player = true, .walker = {.speed = 1.5}});
  ASSERT_TRUE(plaza.world.set_input(player, {.wish = {-1, 0}}));
  plaza.add(Plaza::member({4, 0, 0}));
  for (int i = 0; i < 3; ++i) plaza.send({-6.0 - i, 0, 0}, {10.0 - i, 0, 0});
  EXPECT_EQ(swerve(plaza, player, 3), 0);
  EXPECT_LT(plaza.deepest, shallow);
}

TEST(Crowd, IgnoresThoseOnAnotherFloor) {
  Plaza plaza(floors({{-10, -5, 10, 5}, {-10, -5, 3, 0.2, 2.5}}));
  const AgentId below = plaza.send({-5, 0, 0}, {8, 0, 0});
  plaza.send({2, 2.5, 0}, {-5, 2.5, 0});
  Plaza alone(floors({{-10, -5, 10, 5}}));
  EXPECT_EQ(swerve(plaza, below, 2), swerve(alone, alone.send({-5, 0, 0}, {8, 0, 0}), 1));
}

TEST(Crowd, NobodyLeavesTheNavmeshAtACorner) {
  Plaza plaza(floors({{-14, 0, 0, 3}, {0, 0, 3, 3}, {0, -14, 3, 0}}));
  for (int i = 0; i < 15; ++i) {
    const DVec3 west = in_block({-13, 0, 0.5}, i, 3);
    const DVec3 south{west.z, 0, west.x};
    plaza.send(west, {south.x, 0, -22 - south.z});
    plaza.send(south, {-22 - west.x, 0, west.z});
  }
  EXPECT_TRUE(plaza.run_until_arrived(30, 70));
  EXPECT_EQ(plaza.off_floor, 0);
  EXPECT_LT(plaza.deepest, shallow);
}

TEST(Crowd, MixedSizesAndSpeedsGetThroughADoor) {
  Plaza plaza(two_rooms);
  for (int i = 0; i < 50; ++i) {
    plaza.send(Plaza::member(in_block({-9, 0, -4.5}, i, 10), 1 + i % 5 * 0.5, 0.2 + i % 3 * 0.1),
               in_block({4, 0, -4.5}, i, 10) * DVec3{1.6, 1, 1.6});
  }
  EXPECT_TRUE(plaza.run_until_arrived(50, 70));
  EXPECT_EQ(plaza.off_floor, 0);
  EXPECT_LT(plaza.deepest, shallow);
}

TEST(Crowd, AHitchOfTwoSecondsScattersNobody) {
  Plaza smooth(two_rooms);
  Plaza hitched(two_rooms);
  for (Plaza* plaza : {&smooth, &hitched}) {
    for (int i = 0; i < 20; ++i) plaza->send(in_block({-5, 0, -2}, i, 5), in_block({6, 0, -2}, i, 5));
    plaza->run(1);
  }
  smooth.run(2, 0.05);
  hitched.step(2);
  for (const AgentId agent : smooth.agents) EXPECT_TRUE(near(hitched.at(agent), smooth.at(agent), 0.3));
  EXPECT_TRUE(hitched.run_until_arrived(20, 60, 2));
  EXPECT_EQ(hitched.off_floor, 0);
  EXPECT_LT(hitched.deepest, shallow);
}

TEST(Crowd, AHundredThatShareAGoalSettleRoundIt) {
  struct Case {
    DVec3 goal;
    double radius;  ///< Of a disc, or a quarter of one, that they fill to a sixth or more.
  };
  for (const Case& given : {Case{{5, 0, 0}, 7.5}, Case{{20, 0, 20}, 12}}) {
    Plaza plaza(field);
    for (int i = 0; i < 100; ++i) plaza.send(in_block({-10, 0, -5}, i, 10), given.goal);
    EXPECT_TRUE(plaza.run_until_arrived(100, 50));
    plaza.run(8);
    for (const AgentId agent : plaza.agents) {
      EXPECT_TRUE(near(plaza.at(agent), given.goal, given.radius));
      EXPECT_TRUE(near(plaza.world.agent(agent)->velocity, DVec3{0}, 0.1));
    }
    EXPECT_EQ(plaza.count(EventKind::arrived), 100);
    EXPECT_LT(plaza.deepest, shallow);
  }
}

TEST(Crowd, ArrivesBesideAPlayerOrABoxOnItsGoal) {
  Plaza plaza(field);
  plaza.add({.position = {5, 0, 0}, .player = true});
  ASSERT_TRUE(plaza.world.add_object(crate({5, 0, 8}, {1, 1, 1})));
  const AgentId first = plaza.send({0, 0, 0}, {5, 0, 0});
  const AgentId second = plaza.send({0, 0, 8}, {5, 0, 8});
  EXPECT_TRUE(plaza.run_until_arrived(2, 10));
  EXPECT_TRUE(near(plaza.at(first), {5, 0, 0}, 1));
  EXPECT_TRUE(near(plaza.at(second), {5, 0, 8}, 1.6));
}

TEST(Crowd, OneWithoutProgressIsStuckAndThenTakesANewPath) {
  // A plugged passage, and a longer one that costs more.
  Plaza plaza(floors({{-8, -1, -3, 6}, {-3, -0.2, 3, 0.2}, {-3, 5, 3, 6}, {3, -1, 8, 6}}));
  const ObjectId plug = plaza.world.add_object(crate({0, 0, 0}, {1, 2, 2}, Collision::dynamic)).value();
  const AgentId agent = plaza.send({-6, 0, 0}, {6, 0, 0});
  while (plaza.count(EventKind::stuck) == 0 && plaza.world.time() < 12) plaza.step();
  EXPECT_EQ(plaza.count(EventKind::stuck), 1);
  EXPECT_GT(plaza.world.time(), 2 + 4 / 1.5);

  // The new path starts where the game has dragged it, which the old one did not pass.
  for (const DVec3 to : {DVec3{-4, 0, 0}, DVec3{-4, 0, 5.5}, DVec3{1, 0, 5.5}})
    ASSERT_TRUE(plaza.world.correct(agent, to));
  EXPECT_TRUE(plaza.run_until_arrived(1, 10));
  EXPECT_TRUE(plaza.world.object(plug)->enabled);
}

TEST(Crowd, WaitsAtAClosedDoorAndGoesOnWhenItOpens) {
  const Marker door{MarkerKind::tag_volume, "door", "door", {{-0.5, -1, -1}, {0.5, 1, 1}}};
  Plaza plaza(floors({{-15, -8, -0.5, 8}, {-0.5, -0.6, 0.5, 0.6}, {0.5, -8, 15, 8}}, {door}));
  const Tag tag = *plaza.world.map().tags().find("door");
  plaza.world.map().block(tag, true);
  for (int i = 0; i < 12; ++i) plaza.send(in_block({-8, 0, -2}, i, 4), {8, 0, 0});
  plaza.run(20);
  EXPECT_EQ(plaza.count(EventKind::failed), 12);
  for (const AgentId agent : plaza.agents) {
    EXPECT_LE(plaza.at(agent).x, -0.5 + 1e-6);
    EXPECT_EQ(plaza.world.agent(agent)->activity, Activity::blocked);
  }
  plaza.world.map().block(tag, false);
  EXPECT_TRUE(plaza.run_until_arrived(12, 30));
}

TEST(Crowd, KeepsOffGroundThatCostsMuch) {
  const Marker mud{MarkerKind::tag_volume, "mud", "mud", {{-2, -1, -2}, {2, 1, 2}}};
  Plaza plaza(floors({{-8, -2, -2, 6}, {-2, -2, 2, 2}, {-2, 2, 2, 6}, {2, -2, 8, 6}}, {mud}));
  AgentSettings settings = Plaza::member({-6, 0, 0});
  ASSERT_TRUE(settings.costs.set(*plaza.world.map().tags().find("mud"), 20));
  const AgentId agent = plaza.send(settings, {6, 0, 0});
  while (plaza.count(EventKind::arrived) == 0 && plaza.world.time() < 15) {
    plaza.step();
    ASSERT_TRUE(plaza.world.map().tags_at(*plaza.world.agent(agent)->place).empty());
  }
  EXPECT_EQ(plaza.count(EventKind::arrived), 1);
}

TEST(Crowd, GoesRoundBoxesOfAnyWidthAndRowsOfThem) {
  for (const auto& [count, width] : {std::pair{1, 1.0}, {1, 10.0}, {5, 1.2}}) {
    Plaza plaza(field);
    for (int i = 0; i < count; ++i) {
      ASSERT_TRUE(plaza.world.add_object(crate({0, 0, (i - (count - 1) / 2.0) * 1.3}, {1, 2, width})));
    }
    for (int i = 0; i < 9; ++i) plaza.send(in_block({-8, 0, -1}, i, 3), in_block({6, 0, -1}, i, 3));
    EXPECT_TRUE(plaza.run_until_arrived(9, 30)) << count << " " << width;
    EXPECT_LT(plaza.deepest, shallow);
  }
}

TEST(Crowd, WalksStraightOverALowBoxAndThroughOneOnAnotherLayer) {
  Plaza plaza(field);
  ASSERT_TRUE(plaza.world.add_object(crate({-2, 0, 0}, {1, 0.2, 4})));
  Object gate = crate({2, 0, 0}, {1, 2, 4});
  gate.layers = 2;
  ASSERT_TRUE(plaza.world.add_object(gate));
  AgentSettings ghost = Plaza::member({-6, 0, 0});
  ghost.mask = 1;
  const AgentId agent = plaza.send(ghost, {6, 0, 0});
  EXPECT_LT(swerve(plaza, agent, 1), 0.1);
  EXPECT_EQ(plaza.at(agent).y, 0);
}

TEST(Crowd, DodgesASlowBoxAndIsPushedByAFastOne) {
  Plaza plaza(field);
  const ObjectId cart = plaza.world.add_object(crate({8, 0, 0}, {1, 2, 1}, Collision::dynamic)).value();
  const AgentId agent = plaza.send({-6, 0, 0}, {6, 0, 0});
  Transform transform = plaza.world.object(cart)->transform;
  while (plaza.count(EventKind::arrived) == 0 && plaza.world.time() < 14) {
    transform.position.x -= Plaza::frame;
    ASSERT_TRUE(plaza.world.move(cart, transform));
    plaza.step();
  }
  EXPECT_EQ(plaza.count(EventKind::arrived), 1);
  EXPECT_EQ(plaza.count(EventKind::collide), 0);

  transform.position.x = 12;
  ASSERT_TRUE(plaza.world.move(cart, transform));
  plaza.step();
  EXPECT_EQ(plaza.count(EventKind::collide), 1);
  EXPECT_GT(plaza.at(agent).x, 12.79);
}

TEST(Crowd, QueuesForALinkFromBothSidesAndLandsApart) {
  for (const StepKind kind : {StepKind::jump, StepKind::climb, StepKind::teleport, StepKind::walk}) {
    const double rise = kind == StepKind::climb ? 3 : 0;
    Plaza plaza(floors({{-12, -6, -1, 6}, {1, -6, 12, 6, rise}}));
    ASSERT_TRUE(plaza.world.map().add_link({.points = {{-1.2, 0, 0}, {1.2, rise, 0}}, .kind = kind}));
    for (int i = 0; i < 12; ++i) {
      plaza.send(in_block({-6, 0, -2}, i, 4), in_block({8, rise, -2}, i, 4));
      plaza.send(in_block({4, rise, -2}, i, 4), in_block({-10, 0, -2}, i, 4));
    }
    EXPECT_TRUE(plaza.run_until_arrived(24, 120)) << step_kind_name(kind);
    EXPECT_EQ(plaza.count(EventKind::link_started), 24);
    EXPECT_EQ(plaza.count(EventKind::link_ended), 24);
    EXPECT_LT(plaza.deepest, shallow) << step_kind_name(kind);
    EXPECT_EQ(plaza.off_floor, 0);
  }
}

TEST(Crowd, ATeleportSetsOffTheTriggersAtItsEndsInTheSameStepAndNoneBetween) {
  Plaza plaza(floors({{-12, -6, -4, 6}, {4, -6, 12, 6}}));
  ASSERT_TRUE(plaza.world.map().add_link({.points = {{-5, 0, 0}, {5, 0, 0}}, .kind = StepKind::teleport}));
  const TriggerId origin = plaza.world.add_trigger({"origin", {{-12, 0, -6}, {-4, 2, 6}}}).value();
  ASSERT_TRUE(plaza.world.add_trigger({"between", {{-1, 0, -6}, {1, 2, 6}}}));
  const TriggerId landing = plaza.world.add_trigger({"landing", {{4, 0, -6}, {12, 2, 6}}}).value();
  const AgentId agent = plaza.send({-8, 0, 0}, {8, 0, 0});
  while (plaza.at(agent).x < 0 && plaza.world.time() < 10) plaza.step();
  const auto raised = [&](EventKind kind, TriggerId trigger) {
    return std::ranges::any_of(plaza.world.events(),
                               [&](const Event& event) { return event.kind == kind && event.trigger == trigger; });
  };
  EXPECT_TRUE(raised(EventKind::trigger_exit, origin));
  EXPECT_TRUE(raised(EventKind::trigger_enter, landing));
  EXPECT_TRUE(plaza.run_until_arrived(1, 10));
  EXPECT_EQ(plaza.count(EventKind::trigger_enter), 2);
  EXPECT_EQ(plaza.count(EventKind::trigger_exit), 1);
}

TEST(Crowd, WaitsForABoatWithoutBeingStuckAndRidesIt) {
  Plaza plaza(floors({{-10, -4, 0, 4}, {20, -4, 30, 4}}));
  NavMap& map = plaza.world.map();
  const MeshId boat = map.add(floors({{-2, -2, 2, 2}}), {{17.5, 0, 0}}).value();
  ASSERT_TRUE(map.add_link({.points = {{19.4, 0, 0}, {20.1, 0, 0}}, .kind = StepKind::walk, .reach = 0.8}));
  ASSERT_TRUE(map.move(boat, {{2.5, 0, 0}}));
  ASSERT_TRUE(map.add_link({.points = {{-0.1, 0, 0}, {0.6, 0, 0}}, .kind = StepKind::walk, .reach = 0.8}));
  ASSERT_TRUE(map.move(boat, {{10, 0, 0}}));
  for (int i = 0; i < 8; ++i) plaza.send(in_block({-6, 0, -2}, i, 4), in_block({26, 0, -2}, i, 4));
  plaza.run(12);
  for (const AgentId agent : plaza.agents) {
    EXPECT_EQ(plaza.world.agent(agent)->activity, Activity::waiting);
    EXPECT_TRUE(near(plaza.world.agent(agent)->velocity, DVec3{0}, 0.1));
  }
  EXPECT_EQ(plaza.count(EventKind::stuck), 0);

  ASSERT_TRUE(map.move(boat, {{2.5, 0, 0}}));
  plaza.run(20);
  for (int step = 1; step <= 90; ++step) {
    ASSERT_TRUE(map.move(boat, {{2.5 + step / 6.0, 0, 0}, 4.0 * step}));
    for (const AgentId agent : plaza.agents) ASSERT_EQ(plaza.world.agent(agent)->place.value_or(Place{}).mesh, boat);
    plaza.step();
  }
  EXPECT_TRUE(plaza.run_until_arrived(8, 30));
  EXPECT_EQ(plaza.off_floor, 0);
  EXPECT_LT(plaza.deepest, shallow);
}

TEST(Crowd, CrossesANavmeshAsItSailsAndFallsWhenItGoes) {
  Plaza plaza(two_rooms);
  for (int i = 0; i < 12; ++i) plaza.send(in_block({-8, 0, 2}, i, 4), in_block({6, 0, 2}, i, 4));
  Placement placement;
  while (plaza.world.time() < 30) {
    placement.position += DVec3{0.2, 0.03, 0.1};
    ASSERT_TRUE(plaza.world.map().move(plaza.mesh, placement));
    plaza.step();
  }
  EXPECT_EQ(plaza.count(EventKind::arrived), 12);
  EXPECT_EQ(plaza.off_floor, 0);
  EXPECT_LT(plaza.deepest, shallow);

  ASSERT_TRUE(plaza.world.map().add(field, {placement.position - DVec3{0, 3, 0}}));
  ASSERT_TRUE(plaza.world.map().remove(plaza.mesh));
  plaza.run(2);
  EXPECT_EQ(plaza.count(EventKind::landed), 12);
  ASSERT_TRUE(plaza.world.go_to(plaza.agents[0], placement.position - DVec3{0, 3, 0}));
  EXPECT_TRUE(plaza.run_until_arrived(13, 10));
}

TEST(Crowd, ACorrectionSlidesAlongTheFloorAndKeepsThePace) {
  Plaza plaza(two_rooms);
  const AgentId agent = plaza.send({-12, 0, 0}, {10, 0, 0});
  plaza.run(2);
  ASSERT_TRUE(plaza.world.correct(agent, plaza.at(agent) + DVec3{0, 0, 1}));
  plaza.step();
  EXPECT_NEAR(plaza.at(agent).z, 1, 0.05);
  EXPECT_NEAR(plaza.world.agent(agent)->velocity.x, 1.5, 0.1);
  ASSERT_TRUE(plaza.world.correct(agent, {-3, 0, 5}));
  ASSERT_TRUE(plaza.world.correct(agent, {3, 0, 5}));
  EXPECT_TRUE(near(plaza.at(agent), {-0.5, 0, 5}));
  EXPECT_TRUE(plaza.run_until_arrived(1, 15));
}

TEST(Crowd, SetsOffTriggersAddedAtAnyTimeAndObeysItsInput) {
  Plaza plaza(field);
  const AgentId agent = plaza.add(Plaza::member({-6, 0, 0}));
  ASSERT_TRUE(plaza.world.set_input(agent, {.wish = {1, 0}}));
  plaza.run(3);
  for (const double x : {-6.0, 3.0}) ASSERT_TRUE(plaza.world.add_trigger({.transform = {.position = {x, 0.5, 0}}}));
  plaza.run(5);
  ASSERT_EQ(plaza.events.size(), 2U);
  EXPECT_EQ(plaza.events[0].kind, EventKind::trigger_enter);
  EXPECT_NEAR(plaza.events[0].position.x, 2.2, 0.06);
  EXPECT_EQ(plaza.events[1].kind, EventKind::trigger_exit);

  ASSERT_TRUE(plaza.world.add_object({.transform = {.position = {6, 1, 1}}, .interactable = Interactable{}}));
  ASSERT_TRUE(plaza.world.set_input(agent, {.interact = true}));
  const DVec3 stopped = plaza.at(agent);
  plaza.run(4);
  EXPECT_EQ(plaza.count(EventKind::interact), 1);
  EXPECT_TRUE(near(plaza.at(agent), stopped, 0.15));
}

TEST(Crowd, ChasesAGoalThatChangesAtEachStep) {
  Plaza plaza(two_rooms);
  const AgentId agent = plaza.add(Plaza::member({-8, 0, 5}));
  while (plaza.count(EventKind::arrived) == 0 && plaza.world.time() < 20) {
    ASSERT_TRUE(plaza.world.go_to(agent, {8, 0, 5 - std::min(plaza.world.time(), 14.0) / 2}));
    plaza.step();
  }
  EXPECT_EQ(plaza.count(EventKind::arrived), 1);
  EXPECT_EQ(plaza.count(EventKind::stuck), 0);
}

TEST(Crowd, AgentsJoinLeaveAndAreTeleportedOnTheWay) {
  Plaza plaza(two_rooms, {.search_budget = 1});
  for (int i = 0; i < 4; ++i) plaza.send({-8, 0, 2.0 * i}, {8, 0, 2.0 * i});
  const AgentId loner = plaza.send({.position = {-12, 0, 0}}, {12, 0, 0});
  plaza.run(1);
  ASSERT_TRUE(plaza.world.remove(plaza.agents[0]));
  ASSERT_TRUE(plaza.world.set_crowd(plaza.agents[1], std::nullopt));
  ASSERT_TRUE(plaza.world.set_crowd(loner, CrowdSettings{.priority = 2}));
  ASSERT_TRUE(plaza.world.teleport(plaza.agents[2], {3, 0, -7}));
  ASSERT_TRUE(plaza.world.stop(plaza.agents[3]));
  const DVec3 stopped = plaza.at(plaza.agents[3]);
  EXPECT_TRUE(plaza.run_until_arrived(3, 25));
  EXPECT_TRUE(near(plaza.at(plaza.agents[1]), {8, 0, 2}));
  EXPECT_TRUE(near(plaza.at(plaza.agents[3]), stopped, 0.15));
  EXPECT_EQ(plaza.world.agent_settings(loner)->crowd->priority, 2);
}

TEST(Crowd, ChangesSpeedOnTheWayAndIsDrawnAsATeam) {
  Plaza plaza(field);
  AgentSettings settings = Plaza::member({-15, 0, 0});
  settings.name = "runner";
  const AgentId agent = plaza.send(settings, {15, 0, 0});
  plaza.run(1);
  EXPECT_FALSE(plaza.world.set_speeds(agent, -1, 8));
  ASSERT_TRUE(plaza.world.set_speeds(agent, 4, 8));
  plaza.run(3);
  EXPECT_TRUE(near(plaza.world.agent(agent)->velocity, {4, 0, 0}, 0.05));
  EXPECT_EQ(plaza.world.agent_settings(agent)->walker.speed, 4);

  DebugShapes shapes;
  plaza.world.draw(shapes, [](AgentId) { return Color{1, 2, 3}; });
  EXPECT_EQ(shapes.triangles.at(0).color, (Color{1, 2, 3}));
  EXPECT_TRUE(shapes.labels.empty());
}

TEST(Crowd, TakesOtherProfiles) {
  const SteeringProfile blind{.behaviours = {Arrive{}}};
  for (const bool for_all : {true, false}) {
    Plaza plaza(field);
    AgentSettings settings = Plaza::member({-5, 0, 0});
    settings.mask = 1;
    if (!for_all) settings.crowd->profile = plaza.world.add_crowd_profile(blind).value();
    const AgentId agent = plaza.send(settings, {5, 0, 0});
    if (for_all) {
      ASSERT_TRUE(plaza.world.set_crowd_profile(blind));
    }
    plaza.add({.position = {0, 0, 0}});
    EXPECT_LT(swerve(plaza, agent, 1), 0.05);
    DebugShapes shapes;
    EXPECT_TRUE(plaza.world.draw_insight(agent, 1, shapes));
    EXPECT_FALSE(shapes.lines.empty());
    EXPECT_FALSE(plaza.world.draw_insight(plaza.agents[1], 1, shapes));
  }
}

TEST(Crowd, RefusesBadInputAndChangesNothing) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  Plaza plaza(field);
  const AgentId agent = plaza.send({0, 0, 0}, {3, 0, 0});
  for (const CrowdSettings& bad : {CrowdSettings{nan}, CrowdSettings{0}, CrowdSettings{1, ProfileId{7, 1}}}) {
    EXPECT_FALSE(plaza.world.add_agent({.name = "late", .crowd = bad}));
    EXPECT_FALSE(plaza.world.set_crowd(agent, bad));
  }
  EXPECT_FALSE(plaza.world.correct(agent, {0, nan, 0}));
  EXPECT_FALSE(plaza.world.correct(agent, {1e5, 0, 0}));
  EXPECT_EQ(plaza.world.correct({9, 1}, {}).error().code, ErrorCode::stale_handle);
  EXPECT_FALSE(plaza.world.set_crowd_profile({.controller = {.kind = Controller::Kind::none}}));
  EXPECT_FALSE(plaza.world.set_crowd_profile({.behaviours = {Avoid{.plane_bend = 91}}}));
  EXPECT_EQ(plaza.world.agents().size(), 1U);
  EXPECT_FALSE(plaza.world.find_agent("late"));
  EXPECT_TRUE(plaza.run_until_arrived(1, 6));
}

/// Has all that a crowd can meet.
void populate(Plaza& plaza, int agents) {
  ASSERT_TRUE(plaza.world.add_object(crate({-3, 0, 3}, {1, 2, 1})));
  ASSERT_TRUE(plaza.world.add_trigger({.transform = {.position = {0, 0.5, 0}}}));
  ASSERT_TRUE(plaza.world.map().add_link({.points = {{-1, 0, -6}, {1, 0, -6}}}));
  plaza.add({.position = {-2, 0, -3}, .player = true});
  for (int i = 0; i < agents; ++i) {
    const DVec3 place = in_block({1, 0, -10}, i / 2, 21) * 0.7 + DVec3{3.5, 0, 0};
    const DVec3 mirrored{-place.x, 0, place.z};
    plaza.send(i % 2 == 0 ? place : mirrored, i % 2 == 0 ? mirrored : place);
  }
}

TEST(Crowd, TheThreadCountChangesNothing) {
  ThreadPool threads(3);
  Plaza one(two_rooms);
  Plaza many(two_rooms, {.tasks = &threads});
  for (Plaza* plaza : {&one, &many}) {
    populate(*plaza, 600);
    plaza->run(6, 0.5);
  }
  for (const AgentId agent : one.agents) ASSERT_EQ(one.at(agent), many.at(agent));
  EXPECT_TRUE(std::ranges::equal(one.events, many.events, [](const Event& a, const Event& b) {
    return a.kind == b.kind && a.agent == b.agent && a.position == b.position;
  }));
  EXPECT_GT(one.count(EventKind::link_ended), 0);
}

TEST(Crowd, AWarmedUpStepAllocatesNothing) {
  Plaza plaza(two_rooms);
  populate(plaza, 40);
  const auto turn_round = [&] {
    for (int i = 1; i <= 40; ++i) (void)plaza.world.go_to(plaza.agents[i], plaza.at(plaza.agents[i]) * DVec3{-1, 0, 1});
    for (int step = 0; step < 600; ++step) (void)plaza.world.step(0.05);
  };
  for (int lap = 0; lap < 3; ++lap) turn_round();
  EXPECT_EQ(count_allocations(turn_round), 0U);
}

}  // namespace
}  // namespace wend::test
