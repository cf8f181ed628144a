#include "steering_suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>

#include "detour_crowd.hpp"
#include "steered_crowd.hpp"
#include "steering/plain/plain_steering.hpp"
#include "stopwatch.hpp"
#include "wend/core/random.hpp"

namespace wend::bench {
namespace {

constexpr int warm_up_steps = 30;
constexpr int rounds = 6;
constexpr int steps_a_round = 10;
constexpr double never = std::numeric_limits<double>::infinity();
constexpr const char* detour = "DetourCrowd";

/// Seconds for each agent-step.
struct Pace {
  double cpu = 0;
  double wall = 0;
};

/// Steps the crowds by turns, so that a slow spell of the machine falls on all of them.
std::vector<Pace> time_by_turns(const std::vector<std::pair<Crowd*, int>>& crowds) {
  std::vector<Pace> paces(crowds.size());
  for (const auto& [crowd, agents] : crowds) {
    for (int step = 0; step < warm_up_steps; ++step) crowd->step();
  }
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < crowds.size(); ++i) {
      const double share = 1.0 / (rounds * steps_a_round) / crowds[i].second;
      const auto start = std::chrono::steady_clock::now();
      const Stopwatch watch;
      for (int step = 0; step < steps_a_round; ++step) crowds[i].first->step();
      paces[i].cpu += watch.seconds() * share;
      paces[i].wall += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() * share;
    }
  }
  return paces;
}

std::string count_name(int agents) {
  return agents % 1000 == 0 ? fmt::format("{}k", agents / 1000) : std::to_string(agents);
}

constexpr double avoid_range = 10;

/// As many asteroids as ships, so dense that a ship has about eight in range.
struct AsteroidField {
  std::vector<Percept> asteroids;
  std::vector<SteeringAgent> ships;

  explicit AsteroidField(int count) {
    RandomStream random(1);
    const auto point = [&](double size) {
      return DVec3{random.next(), random.next(), random.next()} * size - size / 2;
    };
    const double side = std::cbrt(count * 800.0);
    for (int i = 0; i < count; ++i) {
      asteroids.push_back({.position = point(side), .radius = 1 + random.next()});
      ships.push_back({.position = point(side), .velocity = point(8), .max_speed = 5});
    }
  }

  [[nodiscard]] std::vector<Percept> near(DVec3 position) const {
    std::vector<Percept> found;
    std::ranges::copy_if(asteroids, std::back_inserter(found), [&](const Percept& asteroid) {
      return glm::distance(asteroid.position, position) <= avoid_range + asteroid.radius;
    });
    return found;
  }
};

void add_quality_rows(const std::string& name, const CrowdTally& ours, const CrowdTally& theirs,
                      std::vector<Row>& rows) {
  rows.push_back({name, "arrived_percent", ours.arrived_percent(), theirs.arrived_percent(), detour, true});
  rows.push_back({name, "overlaps_per_1000", ours.overlaps_per_thousand(), theirs.overlaps_per_thousand(), detour});
  rows.push_back({name, "deepest_overlap", ours.deepest, theirs.deepest, detour});
  rows.push_back({name, "reversals_per_minute", ours.reversals_per_minute(), theirs.reversals_per_minute(), detour});
  rows.push_back({name, "acceleration", ours.mean_acceleration(), theirs.mean_acceleration(), detour});
}

}  // namespace

std::vector<Row> compare_open_crowds(int agents, int repeat) {
  const CrowdScene small = random_goals(agents, 0.2, 1);
  const CrowdScene large = random_goals(10 * agents, 0.2, 1);
  ThreadPool pool(2);
  const SteeringProfile profile = SteeringProfile::pedestrian();
  std::vector<Pace> best(5, {never, never});
  for (int run = 0; run < repeat; ++run) {
    DetourCrowd peer(small);
    SteeredCrowd few(small);
    SteeredCrowd many(large);
    SteeredCrowd few_shared(small, profile, &pool);
    SteeredCrowd many_shared(large, profile, &pool);
    const std::vector<Pace> paces = time_by_turns(
        {{&peer, agents}, {&few, agents}, {&many, 10 * agents}, {&few_shared, agents}, {&many_shared, 10 * agents}});
    for (std::size_t i = 0; i < best.size(); ++i) {
      best[i] = {std::min(best[i].cpu, paces[i].cpu), std::min(best[i].wall, paces[i].wall)};
    }
  }
  const std::string few = "open-" + count_name(agents);
  const std::string many = "open-" + count_name(10 * agents);
  return {{few, "time", best[1].cpu, best[0].cpu, detour},
          {many, "time", best[2].cpu, best[1].cpu, few},
          {few + "-2-threads", "time", best[3].wall, best[1].wall, "1 thread"},
          {many + "-2-threads", "time", best[4].wall, best[2].wall, "1 thread"}};
}

std::vector<Row> compare_avoid(int ships, int repeat) {
  constexpr int steps = 5;
  const AsteroidField field(ships);
  const SteeringProfile profile{
      .sensor = Sensor::icosphere(1),
      .behaviours = {Avoid{.reach = {.outer = avoid_range}, .plane_bend = 30, .use_velocity = true}}};
  // The plain version is handed each ship's asteroids, and neither interpolates nor moves anything.
  std::vector<std::vector<Percept>> nearby;
  nearby.reserve(field.ships.size());
  for (const SteeringAgent& ship : field.ships) nearby.push_back(field.near(ship.position));

  Row row{"avoid-42", "time", never, never, "scalar"};
  for (int run = 0; run < repeat; ++run) {
    Steering steering = *Steering::create();
    const ProfileId id = *steering.add_profile(profile);
    const PerceptId unturned = *steering.add(SteeringAgent{.profile = id});
    steering::plain::Solver plain(Space::xyz, profile, steering.inspect(unturned)->receptors);
    (void)steering.remove(unturned);
    for (const Percept& asteroid : field.asteroids) (void)steering.add(asteroid);
    for (SteeringAgent ship : field.ships) {
      ship.profile = id;
      (void)steering.add(ship);
    }
    (void)steering.step(crowd_step);

    const Stopwatch ours;
    for (int step = 0; step < steps; ++step) (void)steering.step(crowd_step);
    row.wend = std::min(row.wend, ours.seconds() / steps / ships);
    const Stopwatch theirs;
    for (std::size_t i = 0; i < field.ships.size(); ++i) {
      const SteeringAgent& ship = field.ships[i];
      (void)plain.decide({.position = ship.position, .velocity = ship.velocity, .forward = ship.velocity}, nearby[i]);
    }
    row.peer = std::min(row.peer, theirs.seconds() / ships);
  }
  return {row};
}

std::vector<Row> compare_crowd_quality(int seeds) {
  std::vector<CrowdScene> scenes;
  std::vector<CrowdTally> ours;
  std::vector<CrowdTally> theirs;
  for (int seed = 1; seed <= seeds; ++seed) {
    scenes = quality_scenes(seed);
    scenes.push_back(random_goals(1000, 0.5, seed));
    ours.resize(scenes.size());
    theirs.resize(scenes.size());
    for (std::size_t i = 0; i < scenes.size(); ++i) {
      SteeredCrowd crowd(scenes[i]);
      play(scenes[i], crowd, ours[i]);
      DetourCrowd peer(scenes[i]);
      play(scenes[i], peer, theirs[i]);
    }
  }
  std::vector<Row> rows;
  for (std::size_t i = 0; i < scenes.size(); ++i) add_quality_rows(scenes[i].name, ours[i], theirs[i], rows);
  return rows;
}

}  // namespace wend::bench
