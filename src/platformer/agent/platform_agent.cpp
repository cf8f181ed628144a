#include "wend/platformer/platform_agent.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "platformer/agent/agent_core.hpp"
#include "wend/core/internal/ranges.hpp"
#include "wend/platformer/internal/movement_ranges.hpp"

namespace wend {
namespace {

using internal::check_ranges;
using platforms::AgentCore;
using platforms::Order;

constexpr double max_length = 1e9;
constexpr double max_time = 1e6;
constexpr double longest_step = 60;

Result<void> check_points(std::string_view what, std::span<const DVec2> points, std::size_t least = 1) {
  if (points.size() < least) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("{} points are too few; give {} or more", points.size(), least));
  }
  for (const DVec2 point : points) {
    if (!(std::abs(point.x) <= max_length && std::abs(point.y) <= max_length)) {
      return fail(ErrorCode::invalid_argument,
                  fmt::format("{} is ({}, {}), and each number must be within 1e9 of 0", what, point.x, point.y));
    }
  }
  return {};
}

tl::unexpected<Error> nothing_handed() {
  return fail(ErrorCode::invalid_argument, "no step is handed to the controller; look at handed_step() first");
}

void give_order(AgentCore& agent, const Order& order, std::span<const DVec2> goals) {
  agent.order = order;
  agent.goals.clear();
  for (const DVec2 goal : goals) agent.goals.push_back({goal, agent.ground_near(goal, agent.snap())});
  agent.route.waypoints.clear();
  agent.route.reason = PathReason::arrived;
  agent.route.stale = true;
  if (agent.handover && agent.handover->to.is_walk()) agent.handover.reset();
}

/// Follows the target's arc in short hops. It heeds floors, but not walls or ceilings.
std::optional<Place2> landing_of(const AgentCore& agent, DVec2 target, DVec2 velocity) {
  constexpr int max_hops = 256;
  const double margin = agent.settings.height / 20;
  const double gravity = agent.settings.gravity;
  if (const std::optional<Place2> ground = agent.ground_near(target, margin)) return ground;
  std::optional<Place2> below = agent.map.ground_below(target);
  for (int hop = 0; hop < max_hops && velocity.x != 0; ++hop) {
    const double seconds = std::min(0.05, agent.settings.height / 4 / std::abs(velocity.x));
    const DVec2 next = target + (velocity - DVec2(0, gravity * seconds / 2)) * seconds;
    const std::optional<Place2> under = agent.map.ground_below({next.x, std::max(target.y, next.y) + margin});
    if (under) below = under;
    if (under && velocity.y <= 0 && agent.map.position(*under)->y >= next.y) break;
    target = next;
    velocity.y -= gravity * seconds;
  }
  return below;
}

DVec3 flat(DVec2 point) { return {point, 0}; }

}  // namespace

Result<void> PlatformAgentSettings::validate() const {
  namespace allowed = internal::movement_ranges;
  return check_ranges({allowed::body_size.of("height", height),
                       {"width", width, 0, 1e6},
                       {"max_slope", max_slope, 0, 180},
                       {"corner_cost", corner_cost, 0, max_length},
                       allowed::speed.of("speed", speed),
                       allowed::speed.of("climb_speed", climb_speed),
                       allowed::gravity.of("gravity", gravity),
                       {"corner_time", corner_time, 0, 60},
                       {"review_time", review_time, 0.001, max_time},
                       {"stuck_time", stuck_time, 0.001, max_time},
                       {"max_wait", max_wait, 0.001, max_time},
                       {"snap", snap.value_or(0), 0, max_length}});
}

PlatformAgent::PlatformAgent(std::unique_ptr<AgentCore> core) : core_(std::move(core)) {}
PlatformAgent::PlatformAgent(PlatformAgent&& other) noexcept = default;
PlatformAgent& PlatformAgent::operator=(PlatformAgent&& other) noexcept = default;
PlatformAgent::~PlatformAgent() = default;

Result<PlatformAgent> PlatformAgent::create(const PlatformMap& map, PlatformPathfinder& pathfinder, DVec2 position,
                                            const PlatformAgentSettings& settings) {
  if (auto valid = settings.validate(); !valid) return fail(valid.error());
  PlatformAgent agent(std::make_unique<AgentCore>(AgentCore{map, pathfinder, settings}));
  constexpr std::size_t usual_events = 8;
  agent.core_->raised.reserve(usual_events);
  agent.core_->delivered.reserve(usual_events);
  if (auto placed = agent.teleport(position); !placed) return fail(placed.error());
  return agent;
}

Result<void> PlatformAgent::go_to(DVec2 goal) { return go_to(std::span(&goal, 1)); }

Result<void> PlatformAgent::go_to(std::span<const DVec2> goals) {
  return check_points("the goal", goals).map([&] { give_order(*core_, {Order::Kind::go_to}, goals); });
}

Result<void> PlatformAgent::chase(DVec2 target, DVec2 velocity, double distance) {
  if (auto valid = check_points("the target", {&target, 1}); !valid) return valid;
  if (auto valid = check_points("the velocity", {&velocity, 1}); !valid) return valid;
  if (auto valid = check_ranges({{"distance", distance, 0, max_length}}); !valid) return valid;
  AgentCore& agent = *core_;
  if (agent.order.kind != Order::Kind::chase) give_order(agent, {Order::Kind::chase}, {&target, 1});
  agent.order.distance = distance;
  agent.goals.front() = {target, landing_of(agent, target, velocity)};
  return {};
}

Result<void> PlatformAgent::patrol(std::span<const DVec2> points, double pause) {
  if (auto valid = check_ranges({{"pause", pause, 0, max_time}}); !valid) return valid;
  return check_points("a point", points, 2).map([&] {
    give_order(*core_, {.kind = Order::Kind::patrol, .pause = pause}, points);
  });
}

Result<void> PlatformAgent::wander(std::uint64_t seed, double radius, double pause) {
  return check_ranges({{"radius", radius, 0, std::numeric_limits<double>::infinity()}, {"pause", pause, 0, max_time}})
      .map([&] {
        give_order(*core_,
                   {.kind = Order::Kind::wander, .pause = pause, .distance = radius, .random = RandomStream(seed)}, {});
      });
}

void PlatformAgent::stop() { give_order(*core_, {}, {}); }

Result<void> PlatformAgent::teleport(DVec2 position) {
  if (auto valid = check_points("the position", {&position, 1}); !valid) return valid;
  AgentCore& agent = *core_;
  std::optional<Place2> place = agent.map.nearest(position, agent.settings.width, agent.settings.filter());
  if (!place) place = agent.ground_near(position, agent.snap());
  if (!place || glm::distance(*agent.map.position(*place), position) > agent.snap()) {
    return fail(ErrorCode::nothing_walkable,
                fmt::format("there is no ground within {} of the position; move it, or raise snap", agent.snap()));
  }
  if (agent.crossing) agent.raise_link(EventKind::link_ended, agent.crossing->step(), false);
  if (agent.handover) agent.raise_link(EventKind::link_ended, agent.handover->to, false);
  agent.crossing.reset();
  agent.handover.reset();
  agent.wait = {};
  agent.route.waypoints.clear();
  agent.route.stale = true;
  stand(agent, *place);
  agent.stepped_to = agent.position;
  return {};
}

Result<void> PlatformAgent::set_settings(const PlatformAgentSettings& settings) {
  return settings.validate().map([&] {
    core_->settings = settings;
    core_->route.stale = true;
  });
}

Result<void> PlatformAgent::step(double seconds) {
  if (auto valid = check_ranges({{"the step's length", seconds, 0, longest_step}}); !valid) return valid;
  travel(*core_, seconds);
  core_->delivered.swap(core_->raised);
  core_->raised.clear();
  return {};
}

std::span<const PlatformEvent> PlatformAgent::events() const { return core_->delivered; }

std::optional<PathStep<DVec2>> PlatformAgent::handed_step() const {
  if (!core_->handover) return std::nullopt;
  const platforms::Waypoint& to = core_->handover->to;
  return PathStep<DVec2>{to.kind, core_->handover->start, core_->handover->end, to.link, to.from_point, to.to_point};
}

Result<void> PlatformAgent::report_position(DVec2 position) {
  AgentCore& agent = *core_;
  if (!agent.handover) return nothing_handed();
  if (auto valid = check_points("the position", {&position, 1}); !valid) return valid;
  const platforms::Handover& step = *agent.handover;
  if (step.to.link) agent.position = position;
  const DVec2 start = agent.map.position(step.from).value_or(step.start);
  const DVec2 way = agent.map.position(step.to.place).value_or(step.end) - start;
  if (!step.to.is_walk() || glm::length(way) <= agent.tolerance()) return {};
  Place2 place = step.from;
  place.local +=
      (step.to.place.local - place.local) * std::clamp(glm::dot(position - start, way) / glm::dot(way, way), 0.0, 1.0);
  stand(agent, place);
  return {};
}

Result<void> PlatformAgent::finish_step() {
  if (!core_->handover) return nothing_handed();
  complete_handover(*core_);
  return {};
}

const PlatformAgentSettings& PlatformAgent::settings() const { return core_->settings; }
DVec2 PlatformAgent::position() const { return core_->position; }
DVec2 PlatformAgent::velocity() const { return core_->velocity; }
DVec2 PlatformAgent::up() const { return core_->up; }
int PlatformAgent::facing() const { return core_->facing; }
TagSet PlatformAgent::tags() const { return core_->grounded() ? core_->tags : TagSet(); }
PathReason PlatformAgent::reason() const { return core_->route.reason; }

std::optional<Place2> PlatformAgent::place() const {
  return core_->grounded() ? std::optional(core_->place) : std::nullopt;
}

DVec2 PlatformAgent::footing() const {
  const AgentCore& agent = *core_;
  if (agent.grounded()) return agent.position;
  if (agent.crossing) return agent.crossing->turned_back() ? agent.crossing->start() : agent.crossing->end();
  if (agent.handover) return agent.handover->end;
  return agent.locate({agent.position, agent.fall->below});
}

Activity PlatformAgent::activity() const {
  const AgentCore& agent = *core_;
  if (!agent.grounded()) return agent.fall ? Activity::falling : Activity::on_link;
  if (agent.order.kind == Order::Kind::none || agent.order.pause_left > 0 || agent.order.caught_up) {
    return Activity::idle;
  }
  if (agent.search.under_way) return Activity::planning;
  const platforms::Waypoint* next = agent.route.ahead();
  if (next != nullptr) return next->link ? Activity::waiting : Activity::walking;
  return agent.route.reason == PathReason::arrived ? Activity::walking : Activity::blocked;
}

std::optional<DVec2> PlatformAgent::goal() const {
  if (core_->order.kind == Order::Kind::none || core_->goals.empty()) return std::nullopt;
  return core_->locate(core_->goals[core_->order.goal]);
}

void PlatformAgent::draw(DebugShapes& shapes, Color color) const {
  const AgentCore& agent = *core_;
  const double height = agent.settings.height;
  const DVec2 right(agent.up.y, -agent.up.x);
  const double half = std::max(agent.settings.width, height / 4) / 2;
  const auto add_box = [&](DVec2 low, DVec2 high, Color fill) {
    const auto at = [&](double x, double y) { return flat(agent.position + right * x + agent.up * y); };
    shapes.triangles.push_back({{at(low.x, low.y), at(high.x, low.y), at(high.x, high.y)}, fill});
    shapes.triangles.push_back({{at(low.x, low.y), at(high.x, high.y), at(low.x, high.y)}, fill});
  };
  add_box({-half, 0}, {half, height}, color);
  const double eye = agent.facing * half / 2;
  add_box({eye - half / 3, 0.65 * height}, {eye + half / 3, 0.8 * height}, {25, 25, 30});

  const DVec2 lift = DVec2(0, height / 8);
  DVec2 from = agent.position;
  for (std::size_t index = agent.route.next; index < agent.route.waypoints.size(); ++index) {
    const platforms::Waypoint& waypoint = agent.route.waypoints[index];
    const DVec2 to = agent.map.position(waypoint.place).value_or(from);
    if (waypoint.is_walk()) shapes.lines.push_back({flat(from + lift), flat(to + lift), color, 2});
    from = to;
  }
  if (const std::optional<DVec2> bound = goal()) {
    for (const DVec2 arm : {DVec2(1, 1) * (height / 5), DVec2(1, -1) * (height / 5)}) {
      shapes.lines.push_back({flat(*bound + 2.0 * lift - arm), flat(*bound + 2.0 * lift + arm), color, 2.5F});
    }
  }
}

}  // namespace wend
