// The batches against the plain version, and against themselves on other instruction sets and thread counts.

#include <hwy/targets.h>

#include <bit>
#include <map>
#include <set>

#include "steering/arena.hpp"
#include "steering/plain/plain_steering.hpp"
#include "support/seeds.hpp"

namespace wend::test {
namespace {

namespace plain = steering::plain;

template <class Work>
void on_each_instruction_set(Work work) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    work();
  }
  hwy::SetSupportedTargetsForTest(0);
}

Behaviour random_behaviour(Dice& dice, bool flight) {
  const Reach reach{.group = dice.among({"obstacles", "obstacles", "agents", "walls"}),
                    .inner = dice.chance() ? 0 : dice.between(0, 2),
                    .outer = dice.between(3, 10),
                    .mapping = static_cast<Mapping>(dice.below(7)),
                    .most = 1 + dice.below(12)};
  const Scoring scoring{.objective = dice.below(3),
                        .multiplier = dice.between(-0.5, 2),
                        .mapping = static_cast<Mapping>(dice.below(7)),
                        .sensitivity_offset = dice.between(-40, 90),
                        .combine = static_cast<Combine>(dice.chance() ? dice.below(6) : dice.among({0, 2})),
                        .flatten = flight && dice.chance(0.2) ? std::optional(dice.direction()) : std::nullopt};
  const auto mix = [](std::span<const Sighting> sightings, std::span<Wish> wishes) {
    for (std::size_t i = 0; i < wishes.size(); ++i) {
      const Sighting& seen = sightings[i];
      wishes[i] = {seen.direction + seen.percept_velocity - seen.forward / 2.0, 1 + seen.distance / 9};
    }
  };
  const Avoid avoid{reach, scoring, dice.between(0, 90), dice.chance(), dice.chance(), dice.direction()};
  return dice.among<Behaviour>({Seek{reach, scoring}, Flee{reach, scoring}, Pursue{reach, scoring, dice.between(0, 4)},
                                Evade{reach, scoring, dice.between(0, 4)}, avoid, avoid,
                                PlanarAvoid{reach, scoring, dice.between(0, 180)}, Adjust{reach, scoring},
                                Follow{scoring}, Align{scoring}, Orbit{scoring, dice.between(2, 9), dice.direction()},
                                CustomBehaviour{reach, scoring, mix}, CustomBehaviour{{.group = ""}, scoring, mix}});
}

Sensor random_sensor(Dice& dice, bool flight) {
  std::vector<Receptor> receptors(1 + dice.below(9));
  for (Receptor& receptor : receptors) {
    receptor = {dice.direction(), dice.chance() ? dice.point(1) : DVec3{0}, dice.between(0, 2), dice.between(20, 200)};
  }
  const Sensor circle = Sensor::circle(5 + dice.below(20));
  return dice.among({circle, Sensor::line(4, 2), Sensor::custom(receptors), flight ? Sensor::icosphere(1) : circle,
                     flight ? Sensor::uv_sphere(6, 3) : circle});
}

SteeringProfile random_profile(Dice& dice, bool flight) {
  SteeringProfile profile{.sensor = random_sensor(dice, flight),
                          .frame = static_cast<SensorFrame>(dice.below(3)),
                          .objectives = {{.weight = 1, .normalise = dice.chance(0.3)},
                                         {.at_most = dice.between(0.1, 1)},
                                         {.weight = dice.between(-1, 1), .at_least = dice.between(-1, 0.1)}}};
  for (int i = dice.below(5); i < 6; ++i) profile.behaviours.push_back(random_behaviour(dice, flight));
  if (dice.chance(0.3)) profile.behaviours.emplace_back(Arrive{.stop_radius = 3, .slow_radius = 5});
  const bool even = profile.sensor.shape == Sensor::Shape::circle || profile.sensor.shape == Sensor::Shape::icosphere;
  if (even && dice.chance()) profile.processors.emplace_back(Smoothing{dice.below(3), dice.between(0, 1)});
  if (dice.chance()) profile.processors.emplace_back(Stabilization{dice.below(3), dice.between(0, 1)});
  if (dice.chance()) profile.processors.emplace_back(Retention{dice.below(3), dice.between(0.1, 1)});
  return profile;
}

/// For an even sensor.
std::vector<std::vector<std::size_t>> neighbours_of(const std::vector<Receptor>& receptors) {
  std::vector<std::vector<std::size_t>> neighbours(receptors.size());
  const double reach = receptors.size() == 42 ? 40 : 361.0 / static_cast<double>(receptors.size());
  for (std::size_t a = 0; a < receptors.size(); ++a) {
    for (std::size_t b = 0; b < receptors.size(); ++b) {
      if (a != b && degrees_between(receptors[a].direction, receptors[b].direction) < reach) neighbours[a].push_back(b);
    }
  }
  return neighbours;
}

/// The same things in a `Steering` and in lists for the plain version. The agents come first among the percepts.
struct Scene : Arena {
  Dice dice;
  SteeringProfile profile;
  std::vector<plain::Agent> agents;
  std::vector<Percept> percepts;
  std::vector<Wall> walls;
  std::vector<PerceptId> ids;

  Scene(Space space, int seed, TaskRunner* tasks = nullptr) : Arena(space, tasks), dice(seed) {}

  double random_height() { return dice.chance() ? dice.between(1, 9) : INFINITY; }

  template <class Place>
  void add_agents(int count, Place place) {
    const ProfileId id = must(steering.add_profile(profile));
    for (int i = 0; i < count; ++i) {
      const plain::Agent& agent = agents.emplace_back(plain::Agent{.position = place(),
                                                                   .velocity = level(dice.point(i % 4)),
                                                                   .forward = dice.direction(),
                                                                   .up = dice.direction(),
                                                                   .max_speed = dice.between(0.5, 3),
                                                                   .height = random_height()});
      const double radius = dice.between(0.1, 0.5);
      ids.push_back(add(id, {.position = agent.position,
                             .velocity = agent.velocity,
                             .radius = radius,
                             .max_speed = agent.max_speed,
                             .height = agent.height}));
      must(steering.face(ids.back(), *agent.forward, agent.up));
      percepts.push_back(
          {"agents", agent.position, radius, {}, agent.velocity, agent.forward, agent.up, 1, agent.height});
    }
  }

  void add_obstacle(DVec3 position, double size, bool box) {
    ids.push_back(add(percepts.emplace_back(Percept{.position = position,
                                                    .radius = dice.between(0, size),
                                                    .half_size = glm::abs(dice.point(box ? size : 0)),
                                                    .velocity = dice.point(1),
                                                    .forward = dice.direction(),
                                                    .up = dice.direction(),
                                                    .significance = dice.between(0.5, 2),
                                                    .height = random_height()})));
  }

  void add_wall(DVec3 from, double size) {
    const bool sides_are_sharp = glm::length(from) < 1e3;  // Single precision blurs them far from the origin.
    walls.push_back({"walls", from, from + dice.point(size), dice.between(-0.3, 0.3), dice.chance() && sides_are_sharp,
                     random_height()});
    ids.push_back(must(steering.add(walls.back())));
  }

  void populate(int count, double extent) {
    add_agents(count, [&] { return dice.point(extent); });
    for (int i = 0; i < count; ++i) add_obstacle(dice.point(extent), 2, i % 2 == 0);
    for (int i = 0; i < count / 2; ++i) add_wall(dice.point(extent), 6);
    for (int i = 0; i < count; ++i) {
      if (i % 3 == 0) send(ids[i], agents[i].target.emplace(dice.point(extent)));
      if (i % 3 != 1) continue;
      const Percept still{.group = "leaders", .position = dice.point(extent), .forward = dice.direction()};
      must(steering.set_target(ids[i], add(still)));
      agents[i].target = still.position;
      agents[i].target_forward = still.forward;
    }
  }

  /// Lets a solver decide for an agent, who does not perceive itself.
  int decide(plain::Solver& solver, std::size_t index, const plain::Agent& agent) {
    percepts[index].group.clear();
    const int choice = solver.decide(agent, percepts, walls, INFINITY);
    percepts[index].group = "agents";
    return choice;
  }
};

/// What the plain version makes of an agent, give or take the rounding of single precision. Scores jump at the edge of
/// a window or a reach, so no fixed tolerance would do.
struct Verdict {
  std::vector<std::vector<double>> least;
  std::vector<std::vector<double>> greatest;
  std::set<int> choices;
  std::set<std::uint32_t> perceived;

  Verdict(Scene& scene, plain::Solver& solver, std::size_t index) {
    Dice nudges(0);
    for (int round = 0; round < 9; ++round) {
      plain::Agent agent = scene.agents[index];
      agent.position += nudges.point(round == 0 ? 0 : 1e-3);
      *agent.forward += nudges.point(round == 0 ? 0 : 1e-3);
      if (agent.velocity != DVec3{0}) agent.velocity += scene.level(nudges.point(round == 0 ? 0 : 1e-3));
      note_choices(solver, scene.decide(solver, index, agent));
      if (round == 0) start(scene, solver);
      for (std::size_t row = 0; row < least.size(); ++row) {
        for (std::size_t i = 0; i < least[row].size(); ++i) {
          least[row][i] = std::min(least[row][i], solver.values()[row][i]);
          greatest[row][i] = std::max(greatest[row][i], solver.values()[row][i]);
        }
      }
    }
  }

  void start(const Scene& scene, const plain::Solver& solver) {
    least = greatest = solver.values();
    for (const plain::Solver::Group& group : solver.groups()) {
      for (const plain::Body& body : group.nearest) perceived.insert(scene.ids[body.index].index);
    }
  }

  void note_choices(const plain::Solver& solver, int best) {
    choices.insert(best);
    const auto same = [](double a, double b) { return std::abs(a - b) <= 1e-4 * std::abs(b); };
    for (std::size_t i = 0; best >= 0 && i < solver.receptors().size(); ++i) {
      if (same(solver.excess(i), solver.excess(best)) && same(solver.worth(i), solver.worth(best))) choices.insert(i);
    }
  }

  [[nodiscard]] testing::AssertionResult admits(const Insight& insight) const {
    for (std::size_t row = 0; row < least.size(); ++row) {
      for (std::size_t i = 0; i < least[row].size(); ++i) {
        const double low = least[row][i];
        const double high = greatest[row][i];
        const double margin = high - low + 5e-4 * (1 + std::abs(high));
        const double value = insight.values[row][i];
        if (value >= low - margin && value <= high + margin) continue;
        return testing::AssertionFailure() << "value " << row << ", " << i << " is " << value << ", not " << low;
      }
    }
    if (choices.contains(insight.decision.receptor)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it chose " << insight.decision.receptor << ", not " << *choices.begin();
  }
};

using Batches = InSpace;
WEND_IN_EACH_SPACE(Batches);

TEST_P(Batches, DecideAsThePlainVersionDoesOnEveryInstructionSet) {
  constexpr int count = 13;
  int compared = 0;
  int met = 0;
  for (int seed = 0; seed < seed_count(30); ++seed) {
    const auto build = [&] {
      Scene scene(GetParam(), seed);
      scene.profile = random_profile(scene.dice, flight());
      scene.populate(count, 7);
      return scene;
    };
    Scene model = build();
    const std::vector<Receptor> receptors = inspect(add({.sensor = model.profile.sensor}, {})).receptors;
    plain::Solver solver(GetParam(), model.profile, receptors);
    solver.set_neighbours(neighbours_of(receptors));
    std::vector<Verdict> verdicts;
    verdicts.reserve(count);
    for (int i = 0; i < count; ++i) verdicts.emplace_back(model, solver, i);

    on_each_instruction_set([&] {
      Scene scene = build();
      std::vector<Decision> alone;
      for (int i = 0; i < count; ++i, ++met) {
        const Insight insight = scene.inspect(scene.ids[i]);
        alone.push_back(insight.decision);
        std::set<std::uint32_t> perceived;
        for (const PerceptId id : insight.percepts) perceived.insert(id.index);
        if (perceived != verdicts[i].perceived) continue;  // A near tie for the last place.
        ++compared;
        EXPECT_TRUE(verdicts[i].admits(insight)) << "seed " << seed << ", agent " << i;
      }
      scene.step();
      for (int i = 0; i < count; ++i) {
        const Decision together = scene.state(scene.ids[i]).decision;
        EXPECT_TRUE(together.receptor == alone[i].receptor && together.speed == alone[i].speed) << seed << ", " << i;
        EXPECT_TRUE(about(together.direction, alone[i].direction)) << seed << ", " << i;
      }
    });
  }
  EXPECT_GT(compared, 0.95 * met);
}

TEST_P(Batches, GiveTheSameBitsOnEveryInstructionSetAndThreadCount) {
  const auto outcome = [&](TaskRunner* tasks) {
    Scene scene(GetParam(), 5, tasks);
    scene.profile = SteeringProfile::pedestrian();
    scene.populate(150, 15);
    for (const SteeringProfile& profile :
         {SteeringProfile::ship(), SteeringProfile::flock(), random_profile(scene.dice, flight())}) {
      const ProfileId id = must(scene.steering.add_profile(profile));
      for (int i = 0; i < 21; ++i) {
        scene.send(scene.add(id, {.position = scene.dice.point(15), .interval = 0.1 * (i % 2)}), scene.dice.point(15));
      }
    }
    for (int i = 0; i < 2100; ++i) scene.add({.position = scene.dice.point(150)});  // Enough to sort in several tasks.
    scene.step(1);
    std::vector<std::uint64_t> bits;
    for (const PerceptId id : scene.steering.agents()) {
      const PerceptState state = scene.state(id);
      for (const DVec3 v : {state.position, state.velocity, state.forward, state.decision.direction}) {
        for (const double value : {v.x, v.y, v.z}) bits.push_back(std::bit_cast<std::uint64_t>(value));
      }
    }
    return bits;
  };
  const std::vector<std::uint64_t> expected = outcome(nullptr);
  on_each_instruction_set([&] { EXPECT_TRUE(outcome(nullptr) == expected); });
  for (const unsigned threads : {2U, 5U}) {
    ThreadPool pool(threads);
    EXPECT_TRUE(outcome(&pool) == expected) << threads << " threads";
  }
}

struct Perception : InSpace {
  /// Builds scenes with `place`, and checks each agent's percepts against a search of them all, give or take `blur`.
  template <class Place>
  void check(double range, double blur, Place place, double outsize = 0) {
    std::size_t seen = 0;
    for (int seed = 0; seed < seed_count(3); ++seed) {
      for (const char* group : {"agents", "obstacles", "walls"}) {
        SCOPED_TRACE(std::string(group) + ", seed " + std::to_string(seed));
        Scene scene(GetParam(), seed);
        const Reach reach{.group = group, .outer = range, .most = scene.dice.among({3, 10, 64})};
        scene.profile = {.sensor = Sensor::circle(1), .controller = {.kind = Controller::Kind::none}};
        std::map<double, std::vector<double>> sighted;  // Distances, by the agent's x.
        const auto note = [&](std::span<const Sighting> sightings, std::span<Wish>) {
          for (const Sighting& sighting : sightings) sighted[sighting.position.x].push_back(sighting.distance);
        };
        scene.profile.behaviours = {CustomBehaviour{.reach = reach, .wish = note}};
        scene.add_agents(60, [&] { return place(scene.dice); });
        for (int i = 0; i < 400; ++i) {
          scene.add_obstacle(place(scene.dice), i % 50 == 0 ? 1 + outsize : 0.5, seed % 2 == 1 && i % 4 == 0);
        }
        for (int i = 0; i < 80; ++i) scene.add_wall(place(scene.dice), i % 20 == 0 ? 3 + outsize : 3);
        scene.step();

        plain::Solver search(GetParam(), {.behaviours = {Seek{reach}}}, {});
        for (std::size_t i = 0; i < scene.agents.size(); ++i) {
          scene.decide(search, i, scene.agents[i]);
          std::vector<double> expected;
          for (const plain::Body& body : search.groups()[0].nearest) expected.push_back(std::max(body.distance, 0.0));
          std::vector<double>& actual = sighted[scene.agents[i].position.x];
          seen += actual.size();
          expected.resize(reach.most, range);
          actual.resize(reach.most, range);
          ASSERT_TRUE(about(actual, expected, blur)) << "agent " << i;
        }
      }
    }
    EXPECT_GT(seen, 500U);
  }
};
WEND_IN_EACH_SPACE(Perception);

TEST_P(Perception, FindsTheNearestOfAnEvenSpread) {
  check(5, 0.05, [](Dice& dice) { return dice.point(20); });
}

TEST_P(Perception, FindsTheNearestOfADenseHeap) {
  check(5, 0.05, [](Dice& dice) { return dice.point(2); });
}

TEST_P(Perception, FindsTheNearestInClustersThatWrapTheGrid) {
  check(3, 0.03, [](Dice& dice) { return Dice(dice.below(9)).point(5000) + dice.point(4); });
}

TEST_P(Perception, FindsOutsizePercepts) {
  check(
      3, 0.03, [](Dice& dice) { return dice.point(30); }, 40);
}

TEST_P(Perception, FindsTheNearestAtTheEdgeOfTheWorld) {
  check(5, 0.15, [&](Dice& dice) { return level(DVec3{999'900, -999'900, 999'900}) + dice.point(12); });
}

TEST_P(Perception, FindsTheNearestWithAVeryLongReach) {
  check(5000, 0.3, [](Dice& dice) { return dice.point(8); });
}

}  // namespace
}  // namespace wend::test
