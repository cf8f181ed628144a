#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "world/floors.hpp"

namespace wend::test {

/// Steps a crowd, and watches it by brute force.
struct Plaza {
  static constexpr double frame = 1.0 / 30;

  explicit Plaza(const Navmesh& navmesh, const WorldSettings& settings = {})
      : world(settings), mesh(world.map().add(navmesh).value()) {}

  static AgentSettings member(DVec3 position, double speed = 1.5, double radius = 0.3) {
    return {.position = position, .walker = {.radius = radius, .speed = speed}, .crowd = CrowdSettings{}};
  }

  AgentId add(const AgentSettings& settings) { return agents.emplace_back(world.add_agent(settings).value()); }

  AgentId send(const AgentSettings& settings, DVec3 goal) {
    const AgentId id = add(settings);
    EXPECT_TRUE(world.go_to(id, goal));
    return id;
  }
  AgentId send(DVec3 from, DVec3 goal) { return send(member(from), goal); }

  void step(double seconds = frame) {
    EXPECT_TRUE(world.step(seconds));
    const std::span<const Event> raised = world.events();
    for (const Event& event : raised) {
      ++counts[event.kind];
      events.push_back(event);
    }
    watch();
  }

  void run(double seconds, double pace = frame) {
    for (long steps = std::lround(seconds / pace); steps > 0; --steps) step(pace);
  }

  /// Whether so many have arrived in time.
  bool run_until_arrived(int wanted, double seconds, double pace = frame) {
    for (const double end = world.time() + seconds; count(EventKind::arrived) < wanted && world.time() < end;)
      step(pace);
    return count(EventKind::arrived) >= wanted;
  }

  [[nodiscard]] int count(EventKind kind) const { return counts.contains(kind) ? counts.at(kind) : 0; }
  [[nodiscard]] DVec3 at(AgentId agent) const { return world.agent(agent)->position; }

  World world;
  MeshId mesh;
  std::vector<AgentId> agents;
  std::vector<Event> events;
  std::map<EventKind, int> counts;
  double deepest = 0;  ///< Of any overlap between two agents on the ground.
  long overlaps = 0;   ///< Deeper than a tenth of the lesser radius.
  long agent_steps = 0;
  long off_floor = 0;

 private:
  struct Body {
    DVec3 feet;
    double radius;
  };

  void watch() {
    std::vector<Body> bodies;
    for (const AgentId id : agents) {
      const auto state = world.agent(id);
      if (!state || state->activity == Activity::on_link) continue;
      if (!world.map().nearest(state->position, 1e-3) && !world.map().locate(state->position, 0.36, 0.01)) ++off_floor;
      bodies.push_back({state->position, world.agent_settings(id)->walker.radius});
    }
    agent_steps += static_cast<long>(bodies.size());
    for (auto a = bodies.begin(); a != bodies.end(); ++a) {
      for (auto b = a + 1; b != bodies.end(); ++b) {
        const DVec3 offset = a->feet - b->feet;
        const double apart = a->radius + b->radius;
        if (std::abs(offset.x) > apart || std::abs(offset.y) > 1.4) continue;
        const double depth = apart - glm::length(ground(offset));
        deepest = std::max(deepest, depth);
        overlaps += depth > std::min(a->radius, b->radius) / 10 ? 1 : 0;
      }
    }
  }
};

/// The `index`th of a block of places a metre apart, `across` to a row along z.
inline DVec3 in_block(DVec3 corner, int index, int across) {
  const int row = index / across;
  return corner + DVec3(row, 0, index % across);
}

}  // namespace wend::test
