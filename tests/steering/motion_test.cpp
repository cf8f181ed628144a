// Agents over time: controllers, targets, keeping to a side, and crowds.

#include <array>

#include "steering/arena.hpp"

namespace wend::test {
namespace {

using Kind = Controller::Kind;

/// Its receptor looks straight at the target, so that only the controller shapes the motion.
SteeringProfile exact(const Behaviour& behaviour, const Controller& controller = {}) {
  return {
      .sensor = Sensor::circle(16), .frame = SensorFrame::target, .behaviours = {behaviour}, .controller = controller};
}

using Motion = InSpace;
WEND_IN_EACH_SPACE(Motion);

TEST_P(Motion, ADirectControllerTakesTheDecisionAtOnce) {
  const DVec3 heading = glm::normalize(level(at(-1, 2, 2)));
  const PerceptId agent =
      send(add(exact(Follow{}), {.position = at(0, 0, 4), .max_speed = 3}), heading * 99.0 + at(0, 0, 4));
  step(2);
  EXPECT_TRUE(about(position(agent), at(0, 0, 4) + heading * 6.0, 1e-3));
  EXPECT_TRUE(about(state(agent).velocity, heading * 3.0, 1e-3));
  EXPECT_TRUE(about(state(agent).forward, heading, 1e-3));
}

TEST_P(Motion, WithNoControllerTheGameMovesTheAgent) {
  const PerceptId agent = send(add(exact(Follow{}, {.kind = Kind::none}), {}), at(0, 9));
  step();
  EXPECT_TRUE(about(position(agent), DVec3{0}, 0));
  EXPECT_TRUE(about(state(agent).wanted_velocity, at(0, 1.5)));
  must(steering.teleport(agent, at(1, 0)));
  EXPECT_TRUE(about(state(agent).wanted_velocity, DVec3{0}, 0));
}

TEST_P(Motion, AForceControllerKeepsToItsAccelerationAndResponse) {
  const auto start = [&](const Controller& controller) {
    return send(add(exact(Follow{}, controller), {.max_speed = 3}), at(0, 999));
  };
  const PerceptId limited = start({.kind = Kind::force, .max_acceleration = 2});
  const PerceptId eased = start({.kind = Kind::force, .max_acceleration = 1e3, .response = 0.5});
  run(1);
  EXPECT_TRUE(about(state(limited).velocity, at(0, 2)));
  EXPECT_TRUE(about(position(limited), at(0, 1 + tick)));
  EXPECT_TRUE(about(state(eased).velocity, at(0, 3 * (1 - std::pow(1 + tick / 0.5, -60)))));
  run(1);
  EXPECT_TRUE(about(state(limited).velocity, at(0, 3)));
}

TEST_P(Motion, ATurnLimitHoldsEvenForAnAboutTurn) {
  for (const DVec3 heading : {glm::normalize(level(at(-1, -1, 1))), way(180)}) {
    const Controller car{.kind = Kind::force, .max_acceleration = 1e4, .max_turn_rate = 60};
    const PerceptId agent = send(add(exact(Follow{}, car), {}), heading * 9e5);
    run(1);
    EXPECT_NEAR(degrees_between(state(agent).forward, way(0)), 60, 0.01);
    EXPECT_NEAR(degrees_between(state(agent).forward, heading), degrees_between(way(0), heading) - 60, 0.01);
    run(2.5, [&] { ASSERT_LT(glm::length(glm::cross(state(agent).velocity, state(agent).forward)), 1e-4); });
    EXPECT_TRUE(about(state(agent).velocity, heading * 1.5, 1e-3));
  }
}

TEST_P(Motion, ArriveSlowsInProportionAndStops) {
  const PerceptId agent = add(exact(Arrive{.stop_radius = 0.5, .slow_radius = 4}), {.max_speed = 2});
  const auto speed_at = [&](double distance) { return inspect(send(agent, way(30) * distance)).decision.speed; };
  EXPECT_TRUE(about({speed_at(0.4), speed_at(1), speed_at(3), speed_at(9)}, {0, 0.5, 1.5, 2}));
  run(10);
  EXPECT_TRUE(about(position(agent), way(30) * 8.5, 0.01));
  EXPECT_TRUE(about(state(agent).velocity, DVec3{0}, 0));
}

TEST_P(Motion, ArriveSettlesAtALowRate) {
  const PerceptId agent = send(add(exact(Arrive{.slow_radius = 0.5}), {.interval = 1}), at(5, 0));
  run(15);
  run(2, [&] { ASSERT_TRUE(about(position(agent), at(5, 0), 0.06)); });
}

TEST_P(Motion, OrbitCirclesCounterClockwise) {
  const DVec3 axis = flight() ? glm::normalize(at(1, 1, 1)) : at(0, 0, 1);
  const PerceptId agent = send(add({.behaviours = {Orbit{.radius = 4, .axis = axis}}}, {}), DVec3{0});
  run(20);
  run(20, [&] {
    ASSERT_NEAR(glm::length(position(agent)), 4, 0.2);
    ASSERT_NEAR(glm::dot(glm::cross(position(agent), state(agent).velocity), axis), 4 * 1.5, 0.3);
  });
}

TEST_P(Motion, WanderKeepsToItsSpreadAndItsSeed) {
  const ProfileId profile = must(steering.add_profile({.sensor = flight() ? Sensor::icosphere(2) : Sensor{},
                                                       .behaviours = {Wander{.spread = 30}},
                                                       .controller = {.kind = Kind::none}}));
  const std::array agents{add(profile, {.seed = 1}), add(profile, {.seed = 1}), add(profile, {.seed = 2})};
  double widest = 0;
  double furthest_apart = 0;
  run(30, [&] {
    const DVec3 direction = state(agents[0]).decision.direction;
    ASSERT_TRUE(about(state(agents[1]).decision.direction, direction, 0));
    widest = std::max(widest, degrees_between(direction, way(0)));
    furthest_apart = std::max(furthest_apart, degrees_between(direction, state(agents[2]).decision.direction));
  });
  EXPECT_GT(widest, 15);
  EXPECT_LT(widest, 32);
  EXPECT_GT(furthest_apart, 15);
}

TEST_P(Motion, AWandererGetsSomewhere) {
  const ProfileId profile = must(steering.add_profile({.behaviours = {Wander{}}}));
  for (int i = 0; i < 16; ++i) add(profile, {});
  run(2);
  double mean = 0;
  for (const PerceptId agent : steering.agents()) mean += glm::length(position(agent)) / 16;
  EXPECT_GT(mean, 1.5) << "of the 3 that it walked";
}

TEST_P(Motion, VelocityIsTrackedFromPositions) {
  const PerceptId rock = add({.position = at(1, 1)});
  const PerceptId puppet = add({.controller = {.kind = Kind::none}}, {.position = at(1, 1)});
  for (const PerceptId id : {rock, puppet}) {
    must(steering.move(id, at(7, 7)));
    must(steering.move(id, at(2, 0)));
    step(0.5);
    EXPECT_TRUE(about(state(id).velocity, at(2, -2)));
    step();
    EXPECT_TRUE(about(state(id).velocity, DVec3{0}, 0));
    must(steering.move(id, at(3, 0), at(0, 4)));
    step();
    EXPECT_TRUE(about(state(id).velocity, at(0, 4), 0));
    must(steering.move(id, at(4, 0)));
    must(steering.teleport(id, at(50, 0)));
    step();
    EXPECT_TRUE(about(state(id).velocity, DVec3{0}, 0));
  }
  const PerceptId corrected = add(exact(Follow{}), {.velocity = at(1, 0)});
  must(steering.move(corrected, at(0, 3)));
  EXPECT_TRUE(about(state(corrected).velocity, at(1, 0), 0));
}

TEST_P(Motion, PursueLeadsATrackedPercept) {
  const PerceptId prey = add({.position = at(4, -1)});
  const PerceptId hunter = add({.behaviours = {Pursue{}}, .controller = {.kind = Kind::none}}, {.max_speed = 2});
  must(steering.move(prey, at(4, 0)));
  step(0.5);
  EXPECT_LT(degrees_between(state(hunter).decision.direction, way(45)), flight() ? 5 : 0.2);
}

TEST_P(Motion, LowerRatesSpreadDecisionsOverTheSteps) {
  std::size_t decisions = 0;
  const auto count = [&](std::span<const Sighting> sightings, std::span<Wish> wishes) {
    decisions += sightings.size();
    std::ranges::fill(wishes, Wish{way(0)});
  };
  const ProfileId profile = must(steering.add_profile(exact(CustomBehaviour{.reach = {.group = ""}, .wish = count})));
  for (int i = 0; i < 120; ++i) add(profile, {.interval = 0.2});
  step();
  EXPECT_EQ(std::exchange(decisions, 0), 120U);
  std::size_t total = 0;
  run(1, [&] {
    EXPECT_NEAR(decisions, 10, 3);
    total += std::exchange(decisions, 0);
  });
  EXPECT_EQ(total, 600U);
  for (const PerceptId agent : steering.agents()) ASSERT_TRUE(about(position(agent), at(1.5 * 61 * tick, 0), 1e-3));

  for (const PerceptId agent : steering.agents()) ASSERT_TRUE(steering.set_interval(agent, 0.5));
  run(1);
  EXPECT_EQ(decisions, 240U);
}

TEST_P(Motion, WaypointsAreVisitedInOrder) {
  const std::array points{at(2, 0), at(2, 2), at(0, 2)};
  for (const auto& [mode, expected] : {std::pair{WaypointMode::once, "012"},
                                       {WaypointMode::loop, "0120120"},
                                       {WaypointMode::back_and_forth, "0121012"}}) {
    const PerceptId agent = add(exact(Arrive{}), {.max_speed = 2});
    must(steering.follow_waypoints(agent, points, mode, 0.25));
    std::string order;
    run(9, [&] {
      const auto index = static_cast<char>('0' + (std::ranges::find(points, state(agent).target) - points.begin()));
      if (!order.ends_with(index)) order += index;
      ASSERT_TRUE(order.size() > 2 || glm::length(state(agent).velocity) > 1.999) << "it slows only at the end";
    });
    EXPECT_EQ(order.substr(0, 7), expected);
    EXPECT_TRUE(mode != WaypointMode::once || about(position(agent), points[2], 0.06));
  }
}

TEST_P(Motion, FormationsKeepTheirShapeBehindAMovingLeader) {
  const double d = std::numbers::sqrt2;
  using Slots = std::array<DVec2, 4>;
  for (const auto& [formation, slots] : {std::pair{Formation::column, Slots{{{-2, 0}, {-4, 0}, {-6, 0}, {-8, 0}}}},
                                         {Formation::row, {{{0, 2}, {0, -2}, {0, 4}, {0, -4}}}},
                                         {Formation::wedge, {{{-d, d}, {-d, -d}, {-2 * d, 2 * d}, {-2 * d, -2 * d}}}},
                                         {Formation::ring, {{{-2, 0}, {0, -2}, {2, 0}, {0, 2}}}},
                                         {Formation::grid, {{{-2, 1}, {-2, -1}, {-4, 1}, {-4, -1}}}}}) {
    const PerceptId leader = send(add(exact(Follow{}), {.max_speed = 1}), at(0, 999));
    const ProfileId profile = must(steering.add_profile(exact(Arrive{})));
    std::array<PerceptId, 4> squad;
    for (PerceptId& agent : squad) agent = add(profile, {.max_speed = 3});
    must(steering.form_up(leader, squad, formation, 2));
    run(8);
    for (int i = 0; i < 4; ++i) {
      EXPECT_TRUE(about(position(squad[i]) - position(leader), at(-slots[i].y, slots[i].x), 0.1));
    }
    must(steering.remove(leader));
    EXPECT_FALSE(state(squad[0]).target);
    step();
    EXPECT_EQ(state(squad[0]).decision.receptor, -1);
  }
}

TEST_P(Motion, AvoidsTieGoesToTheSideTakenLastAndThenToAFixedOne) {
  const PerceptId rock = add({.position = at(5, 0)});
  const PerceptId agent =
      add({.sensor = Sensor::circle(8), .behaviours = {Avoid{}}, .loyalty = 0, .controller = {.kind = Kind::none}}, {});
  step();
  EXPECT_EQ(state(agent).decision.receptor, 2) << "the first, which is the left";
  for (const auto& [side, receptor] : {std::pair{-1, 6}, {1, 2}, {-1, 6}}) {
    const PerceptId blocker = add({.position = at(0, -2 * side)});
    must(steering.teleport(rock, at(0, 50)));
    must(steering.set_profile(
        agent, must(steering.add_profile(
                   {.sensor = Sensor::circle(8), .behaviours = {Flee{}}, .controller = {.kind = Kind::none}}))));
    step();
    must(steering.remove(blocker));
    must(steering.teleport(rock, at(5, 0)));
    must(steering.set_profile(agent, must(steering.add_profile({.sensor = Sensor::circle(8),
                                                                .behaviours = {Avoid{}},
                                                                .loyalty = 0,
                                                                .controller = {.kind = Kind::none}}))));
    run(0.1, [&, expected = receptor] { ASSERT_EQ(state(agent).decision.receptor, expected); });
  }
}

TEST_P(Motion, AvoidDoesNotJitterOnAHeadOnRun) {
  for (int variant = 0; variant < 24; ++variant) {
    Arena arena(GetParam());
    Dice dice(variant);
    const DVec3 heading = variant < 12 ? way(0) : glm::normalize(level(dice.direction()));
    const Avoid avoid{.reach = {.outer = 6},
                      .scoring = {.multiplier = 2},
                      .plane_bend = 15.0 * (variant % 3),
                      .use_velocity = variant % 2 == 1};
    const PerceptId rock = arena.add({.position = heading * 10.0, .radius = 1});
    const PerceptId agent = arena.add({.frame = variant % 12 < 6 ? SensorFrame::agent : SensorFrame::world,
                                       .behaviours = {avoid},
                                       .controller = {.kind = Kind::direct}},
                                      {.position = heading * 4.0, .forward = heading});
    // The rock trembles across the line, which tips each tie first one way and then the other.
    DVec3 last{0};
    double sharpest = 0;
    arena.run(3, [&] {
      must(arena.steering.teleport(rock, heading * 10.0 + level(dice.point(0.01))));
      const DVec3 direction = arena.state(agent).decision.direction;
      if (last != DVec3{0} && direction != DVec3{0}) sharpest = std::max(sharpest, degrees_between(direction, last));
      last = direction;
    });
    // In flight the best ways form a ring, and a move along it to the next peak is no change of side.
    EXPECT_LT(sharpest, flight() ? 90 : 10) << "variant " << variant;
  }
}

TEST_P(Motion, AShipKeepsToOneSideOfARockDeadAhead) {
  add({.position = at(25, 0), .radius = 3});
  const PerceptId ship = send(add(SteeringProfile::ship(), {.max_speed = 8}), at(50, 0));
  DVec3 side{0};
  run(15, [&] {
    const DVec3 here = position(ship);
    const DVec3 off_line = here - way(0) * glm::dot(here, way(0));
    ASSERT_GT(glm::distance(here, at(25, 0)), 3.5);
    if (side == DVec3{0} && glm::length(off_line) > 0.05) side = glm::normalize(off_line);
    ASSERT_TRUE(glm::dot(here, way(0)) > 25 || glm::dot(off_line, side) >= 0);
  });
  EXPECT_TRUE(about(position(ship), at(50, 0), 0.3));
}

struct Crowd : InSpace {
  ProfileId pedestrian = must(steering.add_profile(SteeringProfile::pedestrian()));
  std::vector<PerceptId> bodies;
  double deepest = 0;

  PerceptId walker(DVec3 from, DVec3 to, SteeringAgent agent = {.radius = 0.3}) {
    agent.position = from;
    return bodies.emplace_back(send(add(pedestrian, agent), to));
  }

  [[nodiscard]] double overlap() const {
    std::vector<PerceptState> states;
    double depth = 0;
    for (const PerceptId id : bodies) {
      const PerceptState own = state(id);
      EXPECT_TRUE(std::isfinite(glm::length(own.position + own.velocity)));
      for (const PerceptState& other : states) {
        depth = std::max(depth, own.radius + other.radius - glm::distance(own.position, other.position));
      }
      states.push_back(own);
    }
    return depth;
  }

  void watch(double seconds) {
    run(seconds, [&] { deepest = std::max(deepest, overlap()); });
  }

  void expect_all_arrived(double tolerance = 0.15) {
    for (const PerceptId id : steering.agents()) EXPECT_TRUE(about(position(id), *state(id).target, tolerance));
    EXPECT_LT(deepest, 0.05);
  }
};
WEND_IN_EACH_SPACE(Crowd);

TEST_P(Crowd, TwoWhoMeetHeadOnPass) {
  DVec3 centre{0};
  for (const DVec3 axis : {way(0), way(90), way(33), flight() ? at(0, 0, 1) : way(45), level(at(0.6, 0.6, 0.6))}) {
    walker(centre - axis * 4.0, centre + axis * 4.0);
    walker(centre + axis * 4.0, centre - axis * 4.0);
    centre += at(32, 0);
  }
  watch(9);
  expect_all_arrived();
}

TEST_P(Crowd, TwoAtOnePointSeparate) {
  for (int i = 0; i < 2; ++i) bodies.push_back(add(pedestrian, {.radius = 0.3}));
  for (int i = 0; i < 2; ++i) walker(at(50, 0), at(90, 0));
  run(3);
  EXPECT_LT(overlap(), 0.05);
}

TEST_P(Crowd, ASuddenObstacleDoesNotLaunchAnAgent) {
  const PerceptId agent = walker(DVec3{0}, DVec3{0});
  const PerceptId crate = add({.position = at(-3, 0), .radius = 0.5});
  step();
  must(steering.move(crate, at(-0.9, 0)));
  run(1, [&] { ASSERT_LE(glm::length(state(agent).velocity), 1.6); });
}

TEST_P(Crowd, DoesAllTheAvoidingOfAnAgentThatAvoidsOnlyObstacles) {
  walker(at(-4, 0), at(4, 0));
  const SteeringProfile heedless{.behaviours = {Follow{}, AvoidCollisions{.group = "obstacles"}}};
  bodies.push_back(send(add(heedless, {.position = at(4, 0), .radius = 0.3, .max_speed = 1.2}), at(-40, 0)));
  watch(8);
  EXPECT_LT(deepest, 0.03);
}

TEST_P(Crowd, DangerIsOneOverTheTimeToASquareHit) {
  const AvoidCollisions avoid{
      .group = "obstacles", .range = 20, .weight = 2, .horizon = 10, .margin = 0, .keep_right = 0};
  add({.position = at(10, 0), .radius = 0.001, .velocity = at(-1, 0)});
  const Insight insight = inspect(add({.behaviours = {avoid}}, {.radius = 0.001, .max_speed = 4}));
  EXPECT_NEAR(insight.values[danger][0], 2 * (5.0 / 10 - 1.0 / 10), 2e-3);
  EXPECT_EQ(std::ranges::count(insight.values[danger], 0.0) + 1, std::ssize(insight.receptors));
}

TEST_P(Crowd, AHundredAtOnePointSeparate) {
  for (int i = 0; i < 100; ++i) bodies.push_back(add(pedestrian, {.radius = 0.3}));
  step(15);
  EXPECT_LT(overlap(), 0.05);
  for (const PerceptId id : bodies) ASSERT_LT(glm::length(position(id)), 10);
}

TEST_P(Crowd, IdleAgentsInACorridorYieldAndReturn) {
  for (const double side : {-1.0, 1.0}) {
    add({.position = at(0, 1.75 * side), .half_size = glm::abs(at(20, 1, 20))});
    if (flight()) add({.position = at(0, 0, 1.4 * side), .half_size = glm::abs(at(20, 20, 1))});
    walker(at(0, 0.35 * side), at(0, 0.35 * side));
  }
  walker(at(-5, 0), at(6, 0));
  run(25, [&] {
    deepest = std::max(deepest, overlap());
    for (const PerceptId id : bodies) ASSERT_LT(std::abs(leftward(position(id))), 0.5);
  });
  expect_all_arrived();
}

TEST_P(Crowd, OthersDoAllTheAvoidingOfAScriptedMover) {
  walker(at(4, 0), at(-6, 0));
  walker(at(2, 0), at(2, 0));
  walker(at(0, -5), at(0, 5));
  const PerceptId cart = bodies.emplace_back(add({.group = "agents", .position = at(-5, 0), .radius = 0.6}));
  run(14, [&] {
    deepest = std::max(deepest, overlap());
    must(steering.move(cart, position(cart) + at(1.2 * tick, 0)));
  });
  expect_all_arrived();
}

TEST_P(Crowd, ATwoSecondStepScattersAndTunnelsNobody) {
  add({.position = at(0, 12), .half_size = glm::abs(at(50, 0.01, 50))});
  const PerceptId runner = send(add(pedestrian, {.position = at(0, 10), .radius = 0.3, .max_speed = 9}), at(0, 20));
  for (int i = 0; i < 8; ++i) walker(way(45 * i) * 2.0, way(45 * i) * -2.0);
  step(2);
  EXPECT_LT(overlap(), 0.05);
  for (const PerceptId id : bodies) EXPECT_LT(glm::length(position(id)), 3);
  EXPECT_LT(leftward(position(runner)), 11.75);
}

TEST_P(Crowd, MixedSizesSpeedsAndPrioritiesCrossACircle) {
  Dice dice(3);
  for (int i = 0; i < 24; ++i) {
    walker(way(15 * i) * 9.0, way(15 * i) * -9.0,
           {.radius = dice.between(0.2, 0.8), .max_speed = dice.between(1, 2.5), .priority = dice.between(0.3, 3)});
  }
  watch(45);
  expect_all_arrived();
}

TEST_P(Crowd, TheLowerPriorityGivesWayMore) {
  const PerceptId queen = walker(at(-4, 0), at(4, 0), {.radius = 0.3, .priority = 10});
  const PerceptId page = walker(at(4, 0), at(-4, 0));
  double queens_detour = 0;
  double pages_detour = 0;
  run(9, [&] {
    queens_detour = std::max(queens_detour, glm::length(glm::cross(position(queen), way(0))));
    pages_detour = std::max(pages_detour, glm::length(glm::cross(position(page), way(0))));
  });
  EXPECT_LT(queens_detour, pages_detour / 2);
  expect_all_arrived();
}

TEST(Floors, AgentsIgnoreThoseAboveAndBelow) {
  Arena arena(Space::xz);
  const PerceptId low = arena.send(arena.add(SteeringProfile::pedestrian(), {.height = 2}), {0, 0, 6});
  arena.send(arena.add(SteeringProfile::pedestrian(), {.position = {0, 2.5, 6}, .height = 2}), {0, 2.5, 0});
  arena.run(8, [&] { ASSERT_NEAR(arena.position(low).x, 0, 1e-3); });
  EXPECT_TRUE(about(arena.position(low), {0, 0, 6}, 0.1));
}

}  // namespace
}  // namespace wend::test
