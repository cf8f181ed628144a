// Bad input, extremes, allocation, inspecting and drawing.

#include <array>

#include "steering/arena.hpp"
#include "steering/plain/plain_steering.hpp"
#include "support/allocation_count.hpp"
#include "support/seeds.hpp"

namespace wend::test {
namespace {

template <class T>
testing::AssertionResult refused(const Result<T>& result, const std::string& words) {
  if (result) return testing::AssertionFailure() << "accepted a bad " << words;
  if (result.error().message.find(words) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "'" << result.error().message << "' does not say " << words;
}

struct Api : InSpace {
  Dice dice{1};

  void populate() {
    SteeringProfile forgetful = SteeringProfile::flock();
    forgetful.processors = {Retention{}, Smoothing{}};
    for (const SteeringProfile& profile : {SteeringProfile::pedestrian(), SteeringProfile::ship(), forgetful}) {
      const ProfileId id = must(steering.add_profile(profile));
      for (int i = 0; i < 15; ++i) {
        send(add(id, {.position = dice.point(9), .interval = 0.1 * (i % 2)}), dice.point(9));
      }
    }
    for (int i = 0; i < 20; ++i) rocks.push_back(add({.position = dice.point(20), .radius = 0.5}));
    must(steering.set_target(steering.agents()[0], rocks[0]));
  }
  void drift() {
    for (const PerceptId rock : rocks) must(steering.move(rock, position(rock) + at(0.01, 0.02)));
  }

  std::vector<PerceptId> rocks;
};
WEND_IN_EACH_SPACE(Api);

TEST_P(Api, ABadProfileIsRefusedByTheNameOfItsField) {
  const std::vector<std::pair<Behaviour, std::string>> behaviours{
      {Avoid{.plane_bend = 90.1}, "behaviours[0].plane_bend"},
      {Avoid{.plane_bend = NAN}, "plane_bend"},
      {Avoid{.default_orientation = DVec3{0}}, "default_orientation"},
      {Seek{{.inner = 11}}, "reach.inner"},
      {Seek{{.outer = INFINITY}}, "reach.outer"},
      {Flee{{.most = 65}}, "reach.most"},
      {Flee{{.group = ""}}, "reach.group"},
      {Follow{{.objective = 2}}, "scoring.objective"},
      {Follow{{.flatten = DVec3{0}}}, "scoring.flatten"},
      {Arrive{.stop_radius = 3}, "stop_radius"},
      {Orbit{.radius = 0}, "radius"},
      {Wander{.period = 0}, "period"},
      {AvoidCollisions{.horizon = 0}, "horizon"},
      {CustomBehaviour{}, "wish"}};
  for (const auto& [behaviour, field] : behaviours) {
    EXPECT_TRUE(refused(steering.add_profile({.behaviours = {behaviour}}), field));
  }
  EXPECT_TRUE(refused(steering.add_profile({.sensor = Sensor::circle(0)}), "sensor.count"));
  EXPECT_TRUE(refused(steering.add_profile({.sensor = Sensor::icosphere(4)}), "sensor."));
  EXPECT_TRUE(refused(steering.add_profile({.sensor = Sensor::custom({{DVec3{0}}})}), "receptors[0].direction"));
  EXPECT_TRUE(refused(steering.add_profile({.processors = {Retention{.memory = 0}}}), "processors[0].memory"));
  EXPECT_TRUE(refused(steering.add_profile({.objectives = {{.at_most = 0, .at_least = 1}}}), "at_least"));
}

TEST_P(Api, ABadCallChangesNothing) {
  const PerceptId agent = send(add(SteeringProfile::pedestrian(), {}), at(3, 0));
  for (const double bad : {static_cast<double>(NAN), static_cast<double>(INFINITY), -2e6}) {
    EXPECT_TRUE(refused(steering.add(Percept{.radius = bad}), "radius"));
    EXPECT_TRUE(refused(steering.add(Wall{.to = DVec3{bad}}), "to"));
    EXPECT_TRUE(refused(steering.move(agent, DVec3{bad}), "position"));
    EXPECT_TRUE(refused(steering.move(agent, at(50, 0), DVec3{bad}), "velocity"));
    EXPECT_TRUE(refused(steering.set_target(agent, DVec3{bad}), "target"));
    EXPECT_TRUE(refused(steering.set_max_speed(agent, bad), "max_speed"));
    EXPECT_TRUE(refused(steering.follow_waypoints(agent, std::array{DVec3{bad}}), "waypoint"));
    EXPECT_TRUE(refused(steering.step(bad), "seconds"));
  }
  EXPECT_TRUE(refused(steering.face(agent, DVec3{0}), "forward"));
  EXPECT_TRUE(refused(steering.add(SteeringAgent{}), "profile"));
  const PerceptId gone = add(Percept{});
  EXPECT_TRUE(refused(steering.clear_target(gone), "needs an agent"));
  must(steering.remove(gone));
  add({.position = at(0, 99)});
  EXPECT_TRUE(refused(steering.move(gone, DVec3{0}), "removed"));
  EXPECT_FALSE(steering.state(gone));
  run(6);
  EXPECT_TRUE(about(position(agent), at(3, 0), 0.1));
}

TEST_P(Api, NothingBecomesNanAtTheEndsOfTheRanges) {
  for (int seed = 0; seed < seed_count(40); ++seed) {
    dice = Dice(seed);
    const auto size = [&] { return dice.among({0.0, 1e-30, 1e-6, 1.0, 1e6}); };
    const auto place = [&] { return glm::sign(dice.point(1)) * size(); };
    const auto scoring = [&] {
      return Scoring{dice.below(2), dice.among({-1e6, 1e-30, 1e6}), static_cast<Mapping>(dice.below(7)),
                     dice.among({-360.0, 0.0, 360.0}), static_cast<Combine>(dice.below(6))};
    };
    const auto reach = [&] { return Reach{dice.among({"agents", "obstacles"}), 0, size()}; };
    const AvoidCollisions collisions{.group = reach().group, .range = size(), .weight = size()};
    Arena arena(GetParam());
    const ProfileId profile = must(arena.steering.add_profile(
        {.frame = static_cast<SensorFrame>(dice.below(3)),
         .behaviours = {Arrive{scoring(), 0, size()}, Avoid{reach(), scoring(), 90, true},
                        Pursue{reach(), scoring(), 1000}, Orbit{scoring(), dice.among({1e-6, 1e6})},
                        Wander{scoring(), 89, 0.01}, collisions, Flee{reach(), scoring()}},
         .processors = {Retention{}, Smoothing{}},
         .objectives = {{.weight = 1e6, .normalise = dice.chance()}, {.weight = -size(), .at_most = size()}},
         .controller = {dice.among({Controller::Kind::direct, Controller::Kind::force}), dice.among({1e-3, 1e9}), 0,
                        dice.among<std::optional<double>>({std::nullopt, 1e-3, 1e6})}}));
    for (int i = 0; i < 9; ++i) {
      const SteeringAgent agent{.position = place(), .velocity = place(), .radius = size(), .max_speed = size()};
      arena.send(arena.add(profile, agent), place());
      arena.add({.position = place(),
                 .radius = size(),
                 .half_size = DVec3{size()},
                 .velocity = place(),
                 .significance = 1000});
    }
    for (int i = 0; i < 8; ++i) arena.step(dice.among({1e-9, tick, 0.2}));
    for (const PerceptId id : arena.steering.agents()) {
      const PerceptState end = arena.state(id);
      ASSERT_TRUE(std::isfinite(glm::length(end.position + end.velocity + end.decision.direction))) << seed;
      ASSERT_NEAR(glm::length(end.forward), 1, 1e-3) << seed;
    }
  }
}

TEST_P(Api, AWarmStepAllocatesNothing) {
  populate();
  run(0.5, [&] { drift(); });
  EXPECT_EQ(count_allocations([&] { run(3, [&] { drift(); }); }), 0U);
}

TEST(PlainSteering, AllocatesNothingOnceWarm) {
  steering::plain::Solver solver(Space::xyz, {.behaviours = {Avoid{}}}, {{{0, 0, 1}}, {{1, 0, 0}}});
  const std::vector<Percept> percepts{{.position = {0, 0, 5}}};
  EXPECT_EQ(solver.decide({}, percepts), 1);
  EXPECT_EQ(count_allocations([&] { solver.decide({}, percepts); }), 0U);
}

TEST_P(Api, InspectingChangesNoLaterResult) {
  const auto outcome = [&](bool inspecting) {
    steering = must(Steering::create({.space = GetParam()}));
    dice = Dice(1);
    rocks.clear();
    populate();
    run(0.5, [&] {
      drift();
      for (const PerceptId id : inspecting ? steering.agents() : std::vector<PerceptId>{}) inspect(id);
    });
    std::vector<DVec3> positions;
    for (const PerceptId id : steering.agents()) positions.push_back(position(id));
    return positions;
  };
  EXPECT_TRUE(outcome(true) == outcome(false));
}

TEST_P(Api, AnInsightIsDrawnToScale) {
  add({.position = at(5, 0)});
  DebugShapes shapes;
  must(steering.draw_insight(add({.sensor = Sensor::circle(8), .behaviours = {Avoid{}}}, {}), 8, shapes));
  const auto entry = std::ranges::find(shapes.legend, "Interest", &DebugShapes::LegendEntry::text);
  ASSERT_TRUE(entry != shapes.legend.end());
  std::vector<double> lengths;
  for (const DebugShapes::Line& line : shapes.lines) {
    if (line.color == entry->color) lengths.push_back(glm::length(line.to));
  }
  EXPECT_TRUE(about(lengths, {1, 2, 1, 1, 2, 1}));
}

}  // namespace
}  // namespace wend::test
