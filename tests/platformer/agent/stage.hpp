#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include "wend/platformer/platform_agent.hpp"

namespace wend::agent_test {

inline constexpr double tick = 1.0 / 60;
using Lines = std::vector<std::string>;

/// A solid whose top lies at `top`.
inline Collider2 slab(double left, double right, double top, double depth = 0.25) {
  return {BoxCollider{{(left + right) / 2, top - depth / 2}, {right - left, depth}}};
}

inline testing::AssertionResult is_at(DVec2 point, DVec2 expected, double within = 1e-6) {
  if (glm::distance(point, expected) <= within) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "(" << point.x << ", " << point.y << ") is not at (" << expected.x << ", "
                                     << expected.y << ")";
}

/// A map with one agent of the default settings, 1 tall and with a speed of 4.
struct Stage {
  SurfaceId add(std::vector<Collider2> shapes, const Placement2& placement = {}) {
    return map.add(Surface::bake({std::move(shapes)}).value(), placement).value();
  }

  LinkId link(const Link2& given, const std::vector<SurfaceId>& on = {}) { return map.add_link(given, on).value(); }

  MarkerId mark(const char* tag, double left, double right, double y = 0) {
    const std::vector<DVec2> outline{{left, y - 0.1}, {right, y - 0.1}, {right, y + 0.1}, {left, y + 0.1}};
    return map.add_marker({outline, {map.tags().add(tag).value()}}).value();
  }

  void start(DVec2 position) { agent = PlatformAgent::create(map, pathfinder, position, settings).value(); }

  void send(DVec2 from, DVec2 to) {
    start(from);
    ASSERT_TRUE(agent->go_to(to));
  }

  void step(double seconds = tick) {
    time += seconds;
    if (move_things) move_things();
    ASSERT_TRUE(agent->step(seconds));
    for (const PlatformEvent& event : agent->events()) note(event);
    if (watch) watch();
  }

  void run(double seconds) {
    for (const double end = time + seconds; time < end - tick / 2;) step();
  }

  /// Until it has no goal.
  void finish(double limit = 60) {
    while (agent->goal() && time < limit) step();
  }

  void note(const PlatformEvent& event) {
    const std::string link_kind(step_kind_name(event.link_kind));
    std::string& line = events.emplace_back();
    if (event.kind == EventKind::link_started) line = "start " + link_kind;
    if (event.kind == EventKind::link_ended) line = (event.completed ? "end " : "give up ") + link_kind;
    if (event.kind == EventKind::arrived) line = "arrived";
    if (event.kind == EventKind::failed) line = "failed " + std::string(path_reason_name(event.reason));
    if (event.kind == EventKind::stuck) line = "stuck";
    if (event.kind == EventKind::landed) line = "landed";
    if (event.kind == EventKind::tags_changed) line = "tags " + std::to_string(event.tags.bits());
    details.push_back(event);
  }

  PlatformMap map;
  PlatformPathfinder pathfinder{map};
  PlatformAgentSettings settings;
  std::optional<PlatformAgent> agent;
  double time = 0;
  Lines events;
  std::vector<PlatformEvent> details;
  std::function<void()> move_things;  ///< Before each step, with `time` at its end.
  std::function<void()> watch;        ///< After each step.
};

}  // namespace wend::agent_test
