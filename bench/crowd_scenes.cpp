#include "crowd_scenes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "wend/core/internal/trig.hpp"
#include "wend/core/random.hpp"

namespace wend::bench {
namespace {

constexpr double rank_spacing = 1.5;

DVec2 jitter(RandomStream& random, double most) {
  const double x = random.next();
  return (DVec2{x, random.next()} * 2.0 - 1.0) * most;
}

void add_trip(CrowdScene& scene, DVec2 start, DVec2 goal) {
  scene.trips.push_back({start, goal, 3 * glm::distance(start, goal) / crowd_speed});
}

CrowdScene open_ground(std::string name, double half_width) {
  return {.name = std::move(name), .floors = {{DVec2{-half_width}, DVec2{half_width}}}};
}

/// A hundred agents in ranks of `width`, the first at `front`, who all move by `trip`.
void add_block(CrowdScene& scene, RandomStream& random, int width, DVec2 front, DVec2 trip) {
  const DVec2 ahead = glm::normalize(trip);
  for (int i = 0; i < 100; ++i) {
    const int rank = i / width;
    const DVec2 side = DVec2{-ahead.y, ahead.x} * (i % width - (width - 1) / 2.0);
    const DVec2 start = front + (side - ahead * static_cast<double>(rank)) * rank_spacing + jitter(random, 0.15);
    add_trip(scene, start, start + trip);
  }
}

CrowdScene circle_swap(int count, RandomStream& random) {
  const double radius = count * rank_spacing / (2 * std::numbers::pi);
  CrowdScene scene = open_ground("circle-" + std::to_string(count), radius + 50);
  for (int i = 0; i < count; ++i) {
    const DVec2 start = internal::direction_of(360.0 * i / count) * radius;
    add_trip(scene, start + jitter(random, 0.05), -start);
  }
  return scene;
}

CrowdScene crossing(RandomStream& random) {
  CrowdScene scene = open_ground("crossing", 100);
  add_block(scene, random, 10, {-12, 0}, {38, 0});
  add_block(scene, random, 10, {0, -12}, {0, 38});
  return scene;
}

CrowdScene corridor(RandomStream& random) {
  const double half_width = 5 - crowd_radius;
  CrowdScene scene{.name = "corridor", .floors = {{{-80, -half_width}, {80, half_width}}}, .walled = true};
  add_block(scene, random, 6, {-5, 0}, {34, 0});
  add_block(scene, random, 6, {5, 0}, {-34, 0});
  return scene;
}

CrowdScene door(RandomStream& random) {
  const DVec2 passage{crowd_radius + 0.1, 1.25 - crowd_radius};  // Through a wall 0.2 m thick.
  CrowdScene scene{.name = "door",
                   .floors = {{{-40, -20}, {-passage.x, 20}}, {-passage, passage}, {{passage.x, -20}, {40, 20}}},
                   .walled = true};
  add_block(scene, random, 10, {-4, 0}, {24, 0});
  for (CrowdScene::Trip& trip : scene.trips) trip.deadline = 90;
  return scene;
}

double depth_in_wall(const CrowdScene& scene, DVec2 point) {
  double depth = std::numeric_limits<double>::infinity();
  for (const CrowdScene::Floor& floor : scene.floors) {
    depth = std::min(depth, glm::distance(point, glm::clamp(point, floor.min, floor.max)));
  }
  if (depth == 0 || scene.floors.size() == 1) return depth;
  // The floors leave a door post's corners square, where a disc can come closer.
  const DVec2 post{scene.floors[1].max.x - crowd_radius, scene.floors[1].max.y + crowd_radius};
  const DVec2 beyond{std::abs(point.x) - post.x, post.y - std::abs(point.y)};
  return beyond.x > 0 && beyond.y > 0 ? crowd_radius - glm::length(beyond) : depth;
}

struct Track {
  std::size_t agent;
  DVec2 position;
  DVec2 velocity{0};
};

void count_overlaps(std::vector<Track>& tracks, CrowdTally& tally) {
  // An insertion sort, since the order hardly changes from step to step.
  for (std::size_t i = 1; i < tracks.size(); ++i) {
    for (std::size_t j = i; j > 0 && tracks[j].position.x < tracks[j - 1].position.x; --j) {
      std::swap(tracks[j], tracks[j - 1]);
    }
  }
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    for (std::size_t j = i + 1; j < tracks.size() && tracks[j].position.x < tracks[i].position.x + 2 * crowd_radius;
         ++j) {
      const double depth = 2 * crowd_radius - glm::distance(tracks[i].position, tracks[j].position);
      tally.deepest = std::max(tally.deepest, depth);
      tally.overlaps += depth > crowd_radius / 10 ? 1 : 0;
    }
  }
}

}  // namespace

CrowdScene random_goals(int count, double density, std::uint64_t seed) {
  RandomStream random(seed);
  // Starts are seeded cells of a lattice, shifted as far as keeps them from touching.
  const double side = std::sqrt(count / density);
  const int across = static_cast<int>(side / 1.25);
  const double cell = side / across;
  std::vector<int> cells(static_cast<std::size_t>(across) * across);
  std::iota(cells.begin(), cells.end(), 0);
  CrowdScene scene = open_ground("random-" + std::to_string(density).substr(0, 3), side / 2 + 50);
  for (int i = 0; i < count; ++i) {
    std::swap(cells[i], cells[i + static_cast<std::size_t>(random.next() * static_cast<double>(cells.size() - i))]);
    const int row = cells[i] / across;
    const DVec2 start =
        (DVec2{cells[i] % across, row} + 0.5) * cell - side / 2 + jitter(random, cell / 2 - crowd_radius);
    DVec2 goal{side};
    while (std::max(std::abs(goal.x), std::abs(goal.y)) > std::max(side / 2, 20.0)) {
      const DVec2 way = internal::direction_of(360 * random.next());
      goal = start + way * (10 + 10 * random.next());
    }
    add_trip(scene, start, goal);
  }
  return scene;
}

std::vector<CrowdScene> quality_scenes(std::uint64_t seed) {
  RandomStream random(seed);
  return {circle_swap(100, random),     circle_swap(250, random), crossing(random), corridor(random), door(random),
          random_goals(1000, 0.2, seed)};
}

void play(const CrowdScene& scene, Crowd& crowd, CrowdTally& tally) {
  std::vector<Track> tracks;
  double last_deadline = 0;
  for (const CrowdScene::Trip& trip : scene.trips) {
    tracks.push_back({tracks.size(), trip.start});
    last_deadline = std::max(last_deadline, trip.deadline);
  }
  tally.agents += static_cast<double>(tracks.size());
  for (int step = 1; step * crowd_step <= last_deadline && !tracks.empty(); ++step) {
    crowd.step();
    for (Track& track : tracks) {
      const DVec2 position = crowd.position(track.agent);
      const DVec2 velocity = (position - track.position) / crowd_step;
      const bool brisk = std::min(glm::dot(velocity, velocity), glm::dot(track.velocity, track.velocity)) > 0.1 * 0.1;
      tally.reversals += brisk && glm::dot(velocity, track.velocity) < 0 ? 1 : 0;
      tally.acceleration_sum += glm::distance(velocity, track.velocity) / crowd_step;
      if (scene.walled) tally.deepest = std::max(tally.deepest, depth_in_wall(scene, position));
      track = {track.agent, position, velocity};
    }
    tally.steps += static_cast<double>(tracks.size());
    count_overlaps(tracks, tally);
    std::erase_if(tracks, [&](const Track& track) {
      const CrowdScene::Trip& trip = scene.trips[track.agent];
      if (glm::distance(track.position, trip.goal) > crowd_radius) return false;
      tally.arrivals += step * crowd_step <= trip.deadline ? 1 : 0;
      crowd.remove(track.agent);
      return true;
    });
  }
}

}  // namespace wend::bench
