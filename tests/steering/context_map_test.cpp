// Sensors, behaviours, processors and the solver, against values worked by hand.

#include "steering/arena.hpp"
#include "support/seeds.hpp"

namespace wend::test {
namespace {

SteeringProfile eight(std::vector<Behaviour> behaviours, std::vector<Processor> processors = {}) {
  return {.sensor = Sensor::circle(8),
          .behaviours = std::move(behaviours),
          .processors = std::move(processors),
          .controller = {.kind = Controller::Kind::none}};
}

/// What eight receptors score, by default, for a wish at this angle.
std::vector<double> peak(double degrees, double strength = 1) {
  std::vector<double> values(8);
  for (int i = 0; i < 8; ++i)
    values[i] = strength * std::max(0.0, 1 - std::abs(std::remainder(45 * i - degrees, 360)) / 90);
  return values;
}

struct ContextMap : InSpace {
  std::vector<double> map_of(const Behaviour& behaviour, SteeringAgent agent = {}) {
    return interests(add(eight({behaviour}), std::move(agent)));
  }
  std::vector<double> map_toward(DVec3 target, const Behaviour& behaviour) {
    return interests(send(add(eight({behaviour}), {}), target));
  }
};
WEND_IN_EACH_SPACE(ContextMap);

TEST_P(ContextMap, AvoidGivesTheWorkedValues) {
  add({.position = at(5, 0)});
  EXPECT_TRUE(about(map_of(Avoid{}), {0, .25, .5, .25, 0, .25, .5, .25}));
  EXPECT_TRUE(about(map_of(Avoid{.plane_bend = 45}), {.25, .5, .25, 0, 0, 0, .25, .5}));
  EXPECT_TRUE(about(map_of(Avoid{.plane_bend = 90}), {.5, .25, 0, 0, 0, 0, 0, .25}));
  const SteeringAgent moving{.velocity = way(45), .forward = way(0)};
  EXPECT_TRUE(about(map_of(Avoid{.use_velocity = true}, moving), {0, .25, .375, .125, 0, 0, .125, .125}));
  EXPECT_TRUE(
      about(map_of(Avoid{.plane_bend = 45, .use_velocity = true}, moving), {.1875, .5, .1875, 0, 0, 0, .0625, .25}));
}

TEST(Avoid, GivesTheWorkedValuesInThreeDimensions) {
  Arena arena(Space::xyz);
  arena.add({.position = {0, 0, 5}});
  const Sensor sensor =
      Sensor::custom({{{0, 0, 1}}, {{1, 0, 0}}, {{-1, 0, 0}}, {{0, 1, 0}}, {{0, -1, 0}}, {{1, 1, 1}}, {{0, 0, -1}}});
  const PerceptId agent = arena.add({.sensor = sensor, .behaviours = {Avoid{.plane_bend = 30}}}, {});
  EXPECT_TRUE(about(arena.interests(agent), {.1667, .3333, .3333, .3333, .3333, .4708, 0}, 1e-4));
}

TEST_P(ContextMap, AvoidsDefaultOrientationTurnsWithTheAgent) {
  add({.position = way(70) * 5.0});
  const std::vector<double> at_45{0, .25, .375, .125, 0, 0, .125, .125};
  const std::vector<double> ahead{0, .1875, .25, .0625, 0, .0625, .25, .1875};
  const SteeringAgent still{.forward = way(70)};
  const SteeringAgent moving{.velocity = way(200), .forward = way(70)};
  EXPECT_TRUE(about(map_of(Avoid{.use_velocity = true}, still), ahead));
  EXPECT_TRUE(about(map_of(Avoid{.use_velocity = true, .default_orientation = way(45) * 3.0}, still), at_45));
  EXPECT_TRUE(about(map_of(Avoid{.use_velocity = true, .use_orientation = true}, moving), ahead));
}

TEST_P(ContextMap, AvoidIsSymmetricAboutTheObstacleWithoutVelocity) {
  for (int seed = 0; seed < seed_count(); ++seed) {
    Dice dice(seed);
    Arena arena(GetParam());
    const DVec3 normal = glm::normalize(level(dice.direction()));
    arena.add({.position = normal * dice.between(2, 9), .radius = 1});
    std::vector<Receptor> pairs;
    for (int i = 0; i < 10; ++i) {
      const DVec3 one = level(dice.direction());
      pairs.insert(pairs.end(), {{one}, {2 * glm::dot(one, normal) * normal - one}});
    }
    const std::vector<double> values =
        arena.interests(arena.add({.sensor = Sensor::custom(pairs),
                                   .frame = SensorFrame::world,
                                   .behaviours = {Avoid{.plane_bend = dice.between(0, 90)}}},
                                  {.velocity = dice.point(2)}));
    EXPECT_GT(std::ranges::max(values), 0);
    for (std::size_t i = 0; i < values.size(); i += 2) EXPECT_NEAR(values[i], values[i + 1], 5e-4) << seed;
  }
}

TEST_P(ContextMap, AvoidIsTheSameInATurnedScene) {
  for (int seed = 0; seed < seed_count(); ++seed) {
    const auto values = [&](double angle) {
      Dice dice(seed);
      Arena arena(GetParam());
      const DVec3 axis = flight() ? dice.direction() : at(0, 0, 1);
      const auto turned = [&](DVec3 v) {
        const DVec3 along = axis * glm::dot(axis, v);
        return along + (v - along) * std::cos(angle) + glm::cross(axis, v) * std::sin(angle);
      };
      for (int i = 0; i < 5; ++i) arena.add({.position = turned(dice.point(6)), .radius = dice.between(0, 1)});
      const Avoid avoid{.plane_bend = dice.between(0, 90), .use_velocity = seed % 2 == 0};
      const PerceptId agent = arena.add({.behaviours = {avoid}}, {.velocity = turned(dice.point(2))});
      must(arena.steering.face(agent, turned(at(1, 0)), turned(at(0, 0, 1))));
      return arena.interests(agent);
    };
    EXPECT_TRUE(about(values(1 + seed), values(0))) << seed;
  }
}

TEST_P(ContextMap, AvoidShowsThePlaneOfEveryPercept) {
  const PerceptId far = add({.position = at(0, -8)});
  const PerceptId close = add({.position = at(3, 0), .radius = 1});
  add({.position = at(11, 0)});
  const Insight insight = inspect(add(eight({Avoid{.plane_bend = 20}}), {}));
  ASSERT_EQ(insight.planes.size(), 2U);
  EXPECT_TRUE(insight.planes[0].percept == close && insight.planes[1].percept == far);
  EXPECT_TRUE(about(insight.planes[0].normal, way(0)));
  EXPECT_TRUE(about(insight.planes[1].normal, way(-90)));
  EXPECT_TRUE(about({insight.planes[0].strength, insight.planes[1].strength, insight.planes[1].bend}, {0.8, 0.2, 20}));
}

TEST_P(ContextMap, EachMappingShapesTheDistanceAndTheAngle) {
  add({.position = way(22.5) * 5.0, .radius = 1});  // A quarter of the way from 2 to 10, and of the window.
  for (const auto& [mapping, value] : {std::pair{Mapping::constant, 1.0},
                                       {Mapping::linear, 0.25},
                                       {Mapping::inverse_linear, 0.75},
                                       {Mapping::squared, 0.0625},
                                       {Mapping::inverse_squared, 0.9375},
                                       {Mapping::root, 0.5},
                                       {Mapping::inverse_root, 0.5}}) {
    EXPECT_NEAR(map_of(Seek{{.inner = 2, .mapping = mapping}, {.mapping = Mapping::constant}})[0], value, 1e-4);
    const std::vector<double> by_angle = map_of(Seek{{.mapping = Mapping::constant}, {.mapping = mapping}});
    EXPECT_NEAR(by_angle[0], value, 1e-4);
    EXPECT_EQ(by_angle[3], 0) << "past the window";
  }
}

TEST_P(ContextMap, NothingCountsOutsideTheTwoRadii) {
  add({.position = at(6, 0), .radius = 1});
  const auto within = [&](double inner, double outer) {
    return map_of(Seek{{.inner = inner, .outer = outer, .mapping = Mapping::constant}})[0];
  };
  EXPECT_TRUE(about({within(5.01, 9), within(0, 4.99), within(5, 9), within(0, 5), within(5, 5)}, {0, 0, 1, 1, 1}));
}

TEST_P(ContextMap, EachFactorMultiplies) {
  add({.position = way(30) * 5.0, .significance = 3});
  const Sensor sensor = Sensor::custom({{.direction = way(0), .magnitude = 5, .sensitivity = 100},
                                        {.direction = way(30), .magnitude = 5, .sensitivity = 40}});
  const Seek seek{.scoring = {.objective = danger, .multiplier = 7, .sensitivity_offset = -40}};
  const Insight insight = inspect(add({.sensor = sensor, .behaviours = {seek}}, {}));
  EXPECT_TRUE(about(insight.values[danger], {0.5 * 0.5 * 3 * 5 * 7, 0}));
  EXPECT_TRUE(about(insight.values[interest], {0, 0}));
}

TEST_P(ContextMap, ScoresCombineInEachWay) {
  add({.position = at(5, 0)});
  for (const auto& [combine, ahead, aside] : {std::tuple{Combine::maximum, 2.0, 2.0},
                                              {Combine::minimum, 0.5, 0},
                                              {Combine::sum, 2.5, 2},
                                              {Combine::difference, 1.5, 2},
                                              {Combine::product, 1, 0},
                                              {Combine::quotient, 4, 2}}) {
    const Seek everywhere{.scoring = {.multiplier = 4, .mapping = Mapping::constant, .sensitivity_offset = 90}};
    const std::vector<double> values = interests(add(eight({everywhere, Seek{.scoring = {.combine = combine}}}), {}));
    EXPECT_TRUE(about({values[0], values[3]}, {ahead, aside})) << static_cast<int>(combine);
  }
}

TEST_P(ContextMap, RadiusBehavioursAimWhereTheyShould) {
  add({.position = at(4, 0), .velocity = at(0, 2), .forward = way(135)});
  EXPECT_TRUE(about(map_of(Seek{}), peak(0, 0.6)));
  EXPECT_TRUE(about(map_of(Flee{}), peak(180, 0.6)));
  EXPECT_TRUE(about(map_of(Adjust{{.group = "obstacles"}}), peak(135, 0.6)));
  EXPECT_TRUE(about(map_of(Pursue{.max_prediction = 9}, {.max_speed = 2}), peak(45, 0.6)));
  EXPECT_TRUE(about(map_of(Evade{.max_prediction = 9}, {.max_speed = 2}), peak(225, 0.6)));
  EXPECT_TRUE(about(map_of(Pursue{.max_prediction = 1}, {.max_speed = 0}), peak(std::atan(0.5) / degree, 0.6)));
  EXPECT_TRUE(about(map_of(PlanarAvoid{.angle = 135}), {0, 0, .3, .6, .3, .6, .3, 0}));
}

TEST_P(ContextMap, TargetBehavioursAimWhereTheyShould) {
  EXPECT_TRUE(about(map_toward(way(100) * 9e5, Follow{}), peak(100)));
  EXPECT_TRUE(about(map_toward(way(100), Arrive{}), peak(100)));
  EXPECT_TRUE(about(map_toward(at(5, 0), Orbit{}), peak(-90)));
  EXPECT_TRUE(about(map_toward(at(5, 0), Orbit{.axis = at(0, 0, -2)}), peak(90)));
  EXPECT_TRUE(about(map_toward(at(7.5, 0), Orbit{}), peak(0)));
  EXPECT_TRUE(about(map_toward(at(2.5, 0), Orbit{}), peak(180)));
  EXPECT_TRUE(about(map_toward(at(5, 0), Align{}), peak(0, 0)));
  const PerceptId aligner = add(eight({Align{}}), {});
  must(steering.set_target(aligner, add({.position = at(50, 0), .forward = way(-60)})));
  EXPECT_TRUE(about(interests(aligner), peak(-60)));

  const Insight aimless = inspect(add(eight({Follow{}, Arrive{}, Orbit{}, Align{}}), {}));
  EXPECT_TRUE(about(aimless.values[interest], peak(0, 0)));
  EXPECT_EQ(aimless.decision.receptor, -1);
  EXPECT_EQ(aimless.decision.speed, 0);
}

TEST_P(ContextMap, BoxesAndWallsAreSeenAtTheirNearestPoints) {
  const auto seen = [&](const char* group) { return map_of(Seek{{.group = group}}); };
  add({.group = "aligned", .position = at(6, 7), .half_size = glm::abs(at(3, 3, 3))});
  EXPECT_TRUE(about(seen("aligned"), peak(std::atan2(4, 3) / degree, 0.5)));
  add({.group = "turned",
       .position = way(45) * 7.0 + way(135),
       .radius = 1,
       .half_size = glm::abs(at(2, 3, 1)),
       .forward = way(45)});
  EXPECT_TRUE(about(seen("turned"), peak(45, 0.6)));
  add({.group = "round it", .position = at(1, -2), .half_size = glm::abs(at(3, 3, 3))});
  EXPECT_TRUE(about(seen("round it"), peak(-90))) << "inward from the nearest face";
  must(steering.add(Wall{.group = "wall", .from = at(-9, 3), .to = at(20, 3), .radius = 1}));
  EXPECT_TRUE(about(seen("wall"), peak(90, 0.8)));
  EXPECT_TRUE(about(map_of(Avoid{{.group = "wall"}}), {.8, .4, 0, .4, .8, .4, 0, .4}));
}

TEST(Scoring, FlattensOnToAPlane) {
  Arena arena(Space::xyz);
  arena.add({.position = {4, 6, 0}});
  EXPECT_TRUE(
      about(arena.interests(arena.add(eight({Seek{.scoring = {.flatten = DVec3{0, 3, 0}}}}), {})), peak(90, 0.6)));
}

TEST_P(ContextMap, ACustomBehaviourGetsItsSightingsInBatches) {
  add({.position = at(4, 0), .radius = 1, .velocity = at(0, -3)});
  std::size_t largest_batch = 0;
  Sighting last;
  const auto go_with_it = [&](std::span<const Sighting> sightings, std::span<Wish> wishes) {
    largest_batch = std::max(largest_batch, sightings.size());
    last = sightings.back();
    for (std::size_t i = 0; i < wishes.size(); ++i) wishes[i] = {sightings[i].percept_velocity, 2};
  };
  const ProfileId profile = must(steering.add_profile(eight({CustomBehaviour{.wish = go_with_it}})));
  const PerceptId agent = add(profile, {.position = at(-1, 0), .velocity = at(2, 0)});
  EXPECT_TRUE(about(interests(agent), peak(-90, 1.2)));
  EXPECT_TRUE(about(last.position, at(-1, 0)) && about(last.velocity, at(2, 0)) && about(last.forward, way(0)));
  EXPECT_TRUE(about(last.direction, way(0)));
  EXPECT_TRUE(about({last.distance, last.percept_radius}, {4, 1}));
  add({.position = at(5, 0)});
  step();
  EXPECT_GE(largest_batch, 2U);
}

TEST_P(ContextMap, AWishThatIsNotFiniteScoresNothing) {
  for (const Wish wish : {Wish{DVec3{NAN}, 1}, Wish{way(0), INFINITY}, Wish{DVec3{0}, 1}}) {
    const auto give = [&](std::span<const Sighting>, std::span<Wish> wishes) { wishes[0] = wish; };
    EXPECT_TRUE(about(map_of(CustomBehaviour{.reach = {.group = ""}, .wish = give}), peak(0, 0)));
  }
}

TEST_P(ContextMap, ProcessorsReshapeARow) {
  const auto processed = [&](const Processor& processor) {
    return interests(send(add(eight({Follow{}}, {processor}), {}), way(90)));
  };
  EXPECT_TRUE(about(processed(Stabilization{.strength = 0.8}), {0, .4, .6, .2, 0, 0, 0, 0}));
  EXPECT_TRUE(about(processed(Smoothing{.objective = interest}), {.125, .5, .75, .5, .125, 0, 0, 0}));
}

TEST_P(ContextMap, RetentionFadesUntilTheAgentRests) {
  const PerceptId agent = send(add(eight({Follow{}}, {Retention{.objective = interest, .memory = 0.25}}), {}), way(90));
  step();
  must(steering.clear_target(agent));
  run(9 * tick);
  EXPECT_TRUE(about(interests(agent), peak(90, std::pow(1 + tick / 0.25, -10))));
  run(5);
  EXPECT_EQ(state(agent).decision.receptor, -1);
}

TEST_P(ContextMap, CirclesAndLinesLieAsDescribed) {
  const Insight circle = inspect(add({.sensor = Sensor::circle(5)}, {.forward = way(10)}));
  ASSERT_EQ(circle.receptors.size(), 5U);
  for (int i = 0; i < 5; ++i) EXPECT_TRUE(about(circle.receptors[i].direction, way(10 + 72 * i)));
  EXPECT_EQ(inspect(add(SteeringProfile{}, {})).receptors.size(), flight() ? 42U : 16U);

  add({.position = at(3, 3)});
  const Insight line = inspect(add({.sensor = Sensor::line(3, 6), .behaviours = {Seek{}}}, {}));
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(about(line.receptors[i].offset, at(0, 3 - 3 * i)));
  EXPECT_TRUE(about(line.values[interest],
                    {0.7, (1 - std::sqrt(18) / 10) / 2, (1 - std::sqrt(45) / 10) * (1 - std::atan(2) / degree / 90)}));
}

TEST(Sensor, SpheresAreEvenAndBalanced) {
  Arena arena(Space::xyz);
  for (const auto& [sensor, count, closest] : {std::tuple{Sensor::icosphere(0), 12U, 63.43},
                                               {Sensor::icosphere(1), 42U, 31.72},
                                               {Sensor::icosphere(2), 162U, 15.86},
                                               {Sensor::icosphere(3), 642U, 7.93},
                                               {Sensor::uv_sphere(4, 3), 14U, 45}}) {
    const std::vector<Receptor> receptors = arena.inspect(arena.add({.sensor = sensor}, {})).receptors;
    EXPECT_EQ(receptors.size(), count);
    DVec3 sum{0};
    double greatest_cosine = -1;
    for (std::size_t a = 0; a < receptors.size(); ++a) {
      sum += receptors[a].direction;
      for (std::size_t b = 0; b < a; ++b)
        greatest_cosine = std::max(greatest_cosine, glm::dot(receptors[a].direction, receptors[b].direction));
    }
    EXPECT_TRUE(about(sum, DVec3{0}));
    EXPECT_NEAR(std::acos(greatest_cosine) / degree, closest, 0.01);
    EXPECT_TRUE(count == 12 || about(receptors[0].direction, {0, 0, 1}));
  }
}

TEST_P(ContextMap, TheSensorTurnsWithItsFrame) {
  for (const auto& [frame, angle] :
       {std::pair{SensorFrame::agent, 30}, {SensorFrame::world, 0}, {SensorFrame::target, -100}}) {
    const PerceptId agent = send(add({.frame = frame}, {.forward = way(30)}), way(-100) * 4.0);
    EXPECT_TRUE(about(inspect(agent).receptors[0].direction, way(angle)));
  }
}

TEST_P(ContextMap, TheSolverKeepsToLimitsOrComesNearest) {
  add({.position = way(10) * 2.0});  // Danger: .76 .64 .44 .24 .04 .16 .36 .56.
  const auto choice = [&](std::vector<Objective> objectives) {
    const Scoring wide{.sensitivity_offset = 90};
    SteeringProfile profile = eight({Follow{wide}, Seek{.scoring = {.objective = danger, .sensitivity_offset = 90}}});
    profile.objectives = std::move(objectives);
    return inspect(send(add(profile, {}), way(5))).decision.receptor;
  };
  EXPECT_EQ(choice({{.weight = 1}, {}}), 0);
  EXPECT_EQ(choice({{.weight = 1}, {.at_most = 0.6}}), 7);
  EXPECT_EQ(choice({{.weight = 1}, {.at_most = 0.4}}), 6);
  EXPECT_EQ(choice({{.weight = 1}, {.at_most = 0.01}}), 4);
  EXPECT_EQ(choice({{.weight = 1}, {.at_most = 0.55, .normalise = true}}), 6);
  EXPECT_EQ(choice({{.weight = -1}, {}}), 4);
  EXPECT_EQ(choice({{.weight = -1}, {.at_least = 0.6}}), 1);
  EXPECT_EQ(choice({{.weight = 1}, {.weight = -2}}), 4);
}

/// The greatest angle between a target's direction and the decision, over many targets.
double worst_error(Space space, SteeringProfile profile) {
  Arena arena(space);
  profile.behaviours = {Follow{}};
  const PerceptId agent = arena.add(profile, {});
  Dice dice(1);
  double worst = 0;
  for (int i = 0; i < 500; ++i) {
    const DVec3 target = arena.level(dice.direction());
    worst = std::max(worst, degrees_between(arena.inspect(arena.send(agent, target)).decision.direction, target));
  }
  return worst;
}

TEST(Interpolation, FindsTheWayBetweenReceptors) {
  EXPECT_LT(worst_error(Space::xy, {}), 0.1);
  EXPECT_LT(worst_error(Space::xz, {.sensor = Sensor::circle(8)}), 0.2);
  EXPECT_LT(worst_error(Space::xyz, {}), 2);
  EXPECT_LT(worst_error(Space::xyz, {.sensor = Sensor::icosphere(2)}), 2);
  EXPECT_LT(worst_error(Space::xyz, {.sensor = Sensor::uv_sphere(12, 5)}), 6);
  EXPECT_NEAR(worst_error(Space::xy, {.interpolate = false}), 11.25, 0.3);
  EXPECT_NEAR(worst_error(Space::xyz, {.interpolate = false}), 20.9, 2);
}

TEST(Interpolation, WorksAtALimitOfZero) {
  EXPECT_LT(worst_error(Space::xy, {.objectives = {{.weight = 1}, {.at_most = 0}}}), 0.1);
}

TEST_P(ContextMap, InterpolationBreaksNoLimit) {
  // The danger falls by 1 / 180 a degree from the obstacle, so a limit of 0.7 forbids a cone of 54 degrees.
  const PerceptId obstacle = add({.position = at(5, 0)});
  const Seek mark{{.mapping = Mapping::constant}, {.objective = danger, .sensitivity_offset = 90}};
  const PerceptId agent = add(
      {.behaviours = {Follow{{.sensitivity_offset = 90}}, mark}, .objectives = {{.weight = 1}, {.at_most = 0.7}}}, {});
  Dice dice(2);
  double closest = 180;
  for (int i = 0; i < 100 * seed_count(); ++i) {
    const DVec3 blocked = glm::normalize(level(dice.direction()));
    must(steering.teleport(obstacle, blocked * 5.0));
    send(agent, blocked + dice.point(1));
    closest = std::min(closest, degrees_between(inspect(agent).decision.direction, blocked));
  }
  EXPECT_NEAR(closest, 54, 0.1);
}

}  // namespace
}  // namespace wend::test
