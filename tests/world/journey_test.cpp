#include "world/floors.hpp"

namespace wend::test {
namespace {

class Journey : public testing::Test, protected Recorder {
 protected:
  MeshId add(const Navmesh& navmesh) { return world.map().add(navmesh).value(); }
  AgentId send(DVec3 from, DVec3 to, const CostProfile& costs = {}) {
    const AgentId agent = world.add_agent({.position = from, .costs = costs}).value();
    EXPECT_TRUE(world.go_to(agent, to));
    return agent;
  }
  [[nodiscard]] Activity activity(AgentId agent) const { return world.agent(agent)->activity; }
};

/// A U, round the corners (8, 2) and (8, 6).
Navmesh bend() { return floors({{0, 0, 8, 2}, {8, 0, 10, 8}, {0, 6, 8, 8}}); }
Navmesh corridor() {
  return floors({{0, 0, 4, 2}, {4, 0, 5, 2}, {5, 0, 20, 2}},
                {{MarkerKind::tag_volume, "gate", "door", {{4, -1, 0}, {5, 2, 2}}}});
}

TEST_F(Journey, TakesAsLongAsTheShortestPathAtAnyPace) {
  add(bend());
  const double seconds = (2 * std::hypot(7, 1) + 4) / 3;
  for (const double pace : paces) {
    const double start = world.time();
    const AgentId agent = send({1, 0, 1}, {1, 0, 7});
    ASSERT_EQ(run(8, pace), "arrived");
    EXPECT_NEAR(times[0] - start, seconds + pace / 2, pace / 2 + 0.002);
    EXPECT_TRUE(near(at(agent), {1, 0, 7}));
    EXPECT_EQ(activity(agent), Activity::idle);
  }
}

TEST_F(Journey, FollowsALineThatGrazesWallsOnBothSides) {
  add(floors({{0, 0, 8, 1}, {4, 1, 8, 2}, {0, 2, 8, 3}, {0, 3, 4, 5}, {0, 5, 8, 6}, {4, 6, 8, 7}, {0, 7, 8, 8}}));
  for (const double pace : {0.001, tick, 0.1}) {
    const AgentId agent = send({1, 0, 0.5}, {1, 0, 7.5});
    EXPECT_EQ(run(4.5, pace), "arrived") << pace;
    ASSERT_TRUE(world.remove(agent));
  }
}

TEST_F(Journey, WaitsAtAClosedDoorAndGoesOnWhenItOpens) {
  add(corridor());
  const Tag door = *world.map().tags().find("door");
  const AgentId agent = send({1, 0, 1}, {10, 0, 1});
  run(0.5);
  world.map().block(door, true);
  EXPECT_EQ(run(5), "failed forbidden_tag");
  EXPECT_TRUE(near(at(agent), {4, 0, 1}, 0.01));
  EXPECT_EQ(activity(agent), Activity::blocked);
  ASSERT_TRUE(world.map().add_link({{{11, 0, 1}, {12, 0, 1}}}));
  EXPECT_EQ(run(1), "");
  world.map().block(door, false);
  EXPECT_EQ(run(2.1), "arrived");
  EXPECT_TRUE(near(at(agent), {10, 0, 1}));
}

TEST_F(Journey, WaitsAtADoorWhoseBoxCoversTheEndOfItsPath) {
  for (const double pace : paces) {
    for (const double face : {4.0, 3.2}) {
      world = World();
      add(corridor());
      const Tag tag = *world.map().tags().find("door");
      world.map().block(tag, true);
      const ObjectId door = world.add_object({"door", {{face, 0, -1}, {5, 2, 3}}, {}, Collision::dynamic}).value();
      const AgentId agent = send({1, 0, 0.2}, {10, 0, 1.5});
      EXPECT_EQ(run(6, pace), "collide door, failed forbidden_tag");
      EXPECT_TRUE(near(at(agent), {face - 0.3, 0, 1.5}, 0.15));
      EXPECT_EQ(activity(agent), Activity::blocked);
      ASSERT_TRUE(world.map().add_link({{{11, 0, 1}, {12, 0, 1}}}));
      EXPECT_EQ(run(4, pace), "");
      ASSERT_TRUE(world.remove(door));
      world.map().block(tag, false);
      EXPECT_EQ(run(4, pace), "arrived");
    }
  }
}

TEST_F(Journey, ABoxShortOfAClosedDoorStillLeavesItStuck) {
  add(corridor());
  world.map().block(*world.map().tags().find("door"), true);
  ASSERT_TRUE(world.add_object({"box", {{2, 0, -1}, {3, 2, 3}}, {}, Collision::fixed}));
  send({1, 0, 1}, {10, 0, 1});
  EXPECT_EQ(run(3), "collide box, stuck");
}

TEST_F(Journey, ArrivesBesideABoxThatCoversItsGoal) {
  add(corridor());
  ASSERT_TRUE(world.add_object({"chest", {{6, 0, -1}, {12, 1, 3}}, {}, Collision::fixed}));
  const AgentId agent = send({1, 0, 1}, {6.5, 0, 1});
  EXPECT_EQ(run(3), "collide chest, arrived");
  EXPECT_TRUE(near(at(agent), {5.7, 0, 1}));
  ASSERT_TRUE(world.go_to(agent, {11, 0, 1}));
  EXPECT_EQ(run(3), "stuck");
}

TEST_F(Journey, LeavesGroundThatClosesUnderIt) {
  // The nearest open floor is behind a wall, and the way out is longer than the snap distance.
  add(floors({{0, 0, 10, 2}, {10, 0, 12, 5}, {0, 2.7, 10, 5}},
             {{MarkerKind::tag_volume, "pit", "lava", {{0, -1, 0}, {10, 2, 2}}}}));
  const AgentId agent = send({2, 0, 1.8}, {1, 0, 4});
  world.map().block(*world.map().tags().find("lava"), true);
  EXPECT_EQ(run(7), "arrived");
  EXPECT_TRUE(near(at(agent), {1, 0, 4}));
}

TEST_F(Journey, ASearchThatBeginsAgainStartsWhereTheAgentHasBeenCarried) {
  world = World({.search_budget = 1});
  const MeshId boat = world.map().add(bend(), {}, {.table_corners = 0}).value();
  const AgentId agent = send({1, 0, 1}, {1, 0, 7});
  run(tick);
  ASSERT_EQ(activity(agent), Activity::planning);
  ASSERT_TRUE(world.map().move(boat, {{50, 0, 0}}));
  add(floors({{-9, 0, -7, 2}}));
  EXPECT_EQ(run(8), "arrived");
  EXPECT_TRUE(near(at(agent), {51, 0, 7}));
}

TEST_F(Journey, SaysWhyItCannotGo) {
  add(floors({{0, 0, 4, 2}, {9, 0, 12, 2}}));
  const AgentId agent = send({1, 0, 1}, {10, 0, 1});
  EXPECT_EQ(run(3), "failed no_link");
  ASSERT_TRUE(world.go_to(agent, {50, 0, 50}));
  EXPECT_EQ(run(3), "failed goal_off_floor");
}

TEST_F(Journey, EachAgentWeighsItsOwnCosts) {
  add(floors({{0, 0, 4, 6}, {4, 0, 8, 2}, {4, 4, 8, 6}, {8, 0, 12, 6}},
             {{MarkerKind::tag_volume, "pond", "water", {{4, -1, 0}, {8, 2, 2}}}}));
  CostProfile cat;
  ASSERT_TRUE(cat.set(*world.map().tags().find("water"), 10));
  const AgentId wet = send({1, 0, 1}, {11, 0, 1});
  const AgentId dry = send({1, 0, 1}, {11, 0, 1}, cat);
  run(2);
  EXPECT_NEAR(at(wet).z, 1, 1e-6);
  EXPECT_NEAR(at(dry).z, 4, 0.01);
  EXPECT_EQ(run(3), "arrived, arrived");
}

TEST_F(Journey, EachKindOfLinkHasItsOwnMotion) {
  struct Case {
    StepKind kind;
    double seconds;
    double halfway_x;
    double halfway_y;
  };
  // From (4, 5) to (7, 1). The jump peaks a quarter of its width above the start.
  const double flight = std::sqrt(0.075) + std::sqrt(0.475);
  const double dropping = std::sqrt(0.4) - 0.5;
  for (const Case& link :
       {Case{StepKind::walk, 5.0 / 3, 5.5, 3}, Case{StepKind::elevator, 2.5, 5.5, 3},
        Case{StepKind::climb, 3.5, 7, 4.5}, Case{StepKind::fall, 1, 5.5, 5 - 10 * dropping * dropping},
        Case{StepKind::jump, flight, 5.5, 3 + 2.5 * flight * flight}}) {
    world = World();
    add(floors({{0, 0, 4, 2, 5}, {7, 0, 12, 2, 1}}));
    ASSERT_TRUE(world.map().add_link({.points = {{4, 5, 1}, {7, 1, 1}}, .kind = link.kind, .wait = 0.5}));
    const AgentId agent = send({1, 5, 1}, {10, 1, 1});
    EXPECT_EQ(run(1.4, 1.4), "");
    EXPECT_EQ(activity(agent), Activity::waiting);
    EXPECT_EQ(run(0, 0.1 + link.seconds / 2), "link_started");
    EXPECT_TRUE(near(at(agent), {link.halfway_x, link.halfway_y, 1})) << step_kind_name(link.kind);
    EXPECT_EQ(run(0, link.seconds / 2 + 0.5), "link_ended");
    EXPECT_TRUE(near(at(agent), {8.5, 1, 1}));
  }
}

TEST_F(Journey, ATeleportPassesNoTrigger) {
  add(floors({{0, 0, 4, 2}, {40, 0, 44, 2}}));
  ASSERT_TRUE(world.map().add_link({.points = {{4, 0, 1}, {40, 0, 1}}, .kind = StepKind::teleport}));
  ASSERT_TRUE(world.add_trigger({.transform = {{20, 1, 1}}}));
  send({1, 0, 1}, {43, 0, 1});
  EXPECT_EQ(run(2.05), "link_started, link_ended, arrived");
}

TEST_F(Journey, WaitsForBoardsRidesAndLeavesALift) {
  add(floors({{0, 0, 4, 2}, {8, 0, 12, 2, 6}}));
  const MeshId lift = add(floors({{4.6, 0, 7.4, 2}}));
  ASSERT_TRUE(world.map().add_link({.points = {{4, 0, 1}, {4.6, 0, 1}}, .kind = StepKind::walk, .reach = 0.7}));
  ASSERT_TRUE(world.map().move(lift, {{0, 6, 0}}));
  ASSERT_TRUE(world.map().add_link({.points = {{7.4, 6, 1}, {8, 6, 1}}, .kind = StepKind::walk, .reach = 0.7}));
  const AgentId agent = send({1, 0, 1}, {11, 6, 1});
  EXPECT_EQ(run(3), "");
  EXPECT_EQ(activity(agent), Activity::waiting);
  ASSERT_TRUE(world.map().move(lift, {}));
  EXPECT_EQ(run(0.5), "link_started, link_ended");
  for (int step = 1; step <= 100; ++step) {
    ASSERT_TRUE(world.map().move(lift, {{0, 0.05 * step, 0}}));
    ASSERT_EQ(run(tick), "");
    ASSERT_NEAR(at(agent).y, 0.05 * step, 1e-9);
  }
  ASSERT_TRUE(world.map().move(lift, {{0, 6, 0}}));
  EXPECT_EQ(run(2), "link_started, link_ended, arrived");
  EXPECT_TRUE(near(at(agent), {11, 6, 1}));
}

TEST_F(Journey, ThePathAndTheGoalMoveWithTheirNavmesh) {
  const MeshId boat = add(bend());
  const AgentId agent = send({1, 0, 1}, {1, 0, 7});
  std::string log;
  for (int step = 1; step <= 360 + 5; ++step) {
    ASSERT_TRUE(world.map().move(boat, {{0.2 * step, 0.01 * step, 0}, 1.0 * step}));
    ASSERT_TRUE(step != 100 || world.set_costs(agent, {}));
    log += run(tick);
  }
  EXPECT_EQ(log, "arrived");
  EXPECT_TRUE(near(world.agent(agent)->place->local, {1, 0, 7}));
}

TEST_F(Journey, ComesDownBeforeItTurnsToANewGoal) {
  const MeshId near_side = add(floors({{0, 0, 4, 2}}));
  const MeshId far_side = add(floors({{7, 0, 12, 2}}));
  ASSERT_TRUE(world.map().add_link({{{4, 0, 1}, {7, 0, 1}}}));
  const AgentId agent = world.add_agent({.position = {1, 0, 1}}).value();
  ASSERT_TRUE(world.set_input(agent, {.jump = true}));
  run(0.1);
  ASSERT_TRUE(world.go_to(agent, {10, 0, 1}));
  EXPECT_EQ(run(2), "landed, link_started");
  ASSERT_TRUE(world.go_to(agent, {1, 0, 1}));
  EXPECT_EQ(run(0.6), "link_ended, link_started");
  ASSERT_TRUE(world.stop(agent));
  EXPECT_EQ(run(2), "link_ended");
  EXPECT_TRUE(near(at(agent), {4, 0, 1}));

  ASSERT_TRUE(world.go_to(agent, {10, 0, 1}));
  EXPECT_EQ(run(0.1), "link_started");
  ASSERT_TRUE(world.map().remove(far_side));
  EXPECT_EQ(run(2), "link_ended, failed goal_off_floor");
  EXPECT_EQ(world.agent(agent)->place->mesh, near_side);
}

TEST_F(Journey, IsStuckBehindABoxUntilItGoes) {
  add(corridor());
  const ObjectId box = world.add_object({"box", {{4.3, 0, -1}, {5, 2, 3}}, {}, Collision::fixed}).value();
  send({1, 0, 1}, {10, 0, 1});
  ASSERT_EQ(run(4), "collide box, stuck");
  EXPECT_NEAR(times[1], 3, 0.05);
  ASSERT_TRUE(world.remove(box));
  EXPECT_EQ(run(2.1), "arrived");
}

TEST_F(Journey, AgentsTakeTurnsAtASmallBudget) {
  world = World({.search_budget = 1});
  add(bend());
  for (int agent = 0; agent < 20; ++agent) send({1, 0, 1}, {1, 0, 7});
  const std::vector<AgentId> agents = world.agents();
  run(tick);
  EXPECT_EQ(activity(agents[1]), Activity::planning);
  ASSERT_TRUE(world.remove(agents[0]));
  for (int step = 0; step < 1200; ++step) {
    ASSERT_TRUE(world.go_to(agents[1], {1, 0, 7}));
    run(tick);
  }
  for (const AgentId agent : world.agents()) EXPECT_TRUE(near(at(agent), {1, 0, 7})) << agent.index;
}

TEST_F(Journey, EndsOnItsOwnStepAtANewel) {
  add(floors({{0, 0, 2, 2, 0}, {-2, 0, 0, 2, 0.3}, {-2, -2, 0, 0, 0.6}, {0, -2, 2, 0, 0.9}}));
  const AgentId agent = send({1, 0, 1}, {0, 0.9, 0});
  ASSERT_EQ(run(2, 0.1), "arrived");
  EXPECT_TRUE(near(at(agent), {0, 0.9, 0}));
}

}  // namespace
}  // namespace wend::test
