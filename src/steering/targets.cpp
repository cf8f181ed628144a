#include <algorithm>
#include <cmath>
#include <numbers>

#include "steering/state.hpp"
#include "wend/core/internal/trig.hpp"

namespace wend {
namespace steering {
namespace {

void follow_leader(const State& state, Body& body, const Guide& guide) {
  const Body* leader = state.body(guide.leader);
  if (leader == nullptr) {
    body.target_kind = TargetKind::none;
    body.guided = false;
    return;
  }
  body.target_kind = TargetKind::leader;
  body.target = leader->position + leader->frame().to_world(guide.offset);
  body.target_velocity = leader->velocity;
  body.target_forward = leader->forward;
}

void aim_at_waypoint(Body& body, const Guide& guide) {
  const std::size_t last = guide.waypoints.size() - 1;
  std::size_t index = std::min(guide.legs, last);
  if (guide.mode == WaypointMode::loop) index = guide.legs % (last + 1);
  if (guide.mode == WaypointMode::back_and_forth && last > 0) {
    index = std::min(guide.legs % (2 * last), 2 * last - guide.legs % (2 * last));
  }
  const bool ends = last == 0 || (guide.mode == WaypointMode::once && index == last);
  body.target = guide.waypoints[index];
  body.target_kind = ends ? TargetKind::point : TargetKind::waypoint;
}

void start_guiding(State& state, PerceptId id, Body& body) {
  body.guided = true;
  if (!std::exchange(state.entries.find(id)->listed, true)) state.guided.push_back(id);
}

/// In spacings, in the leader's own space.
DVec2 slot_of(Formation formation, std::size_t index, std::size_t count) {
  const auto at = static_cast<double>(index);
  const double rank = std::floor(at / 2) + 1;
  const double side = index % 2 == 0 ? 1 : -1;
  switch (formation) {
    case Formation::column:
      return {-(at + 1), 0};
    case Formation::row:
      return {0, side * rank};
    case Formation::wedge:
      return DVec2{-rank, side * rank} / std::numbers::sqrt2;
    case Formation::ring: {
      const double apart = 360 / static_cast<double>(count);
      const double radius = count <= 6 ? 1 : 0.5 / internal::direction_of(apart / 2).y;
      return internal::direction_of(180 + at * apart) * radius;
    }
    case Formation::grid:
      break;
  }
  const double width = std::ceil(std::sqrt(static_cast<double>(count)));
  const double line = std::floor(at / width);
  return {-(line + 1), (width - 1) / 2 - (at - line * width)};
}

}  // namespace

void update_targets(State& state) {
  std::erase_if(state.guided, [&](PerceptId id) {
    Body* body = state.body(id);
    if (body == nullptr) return true;
    Entry& entry = *state.entries.find(id);
    entry.listed = body->guided;
    if (!body->guided) return true;
    Guide& guide = entry.guide;
    if (guide.leader) {
      follow_leader(state, *body, guide);
    } else if (body->target_kind == TargetKind::waypoint &&
               glm::length(state.axes.level(body->target - body->position)) <= guide.radius) {
      ++guide.legs;
      aim_at_waypoint(*body, guide);
    }
    return false;
  });
}

}  // namespace steering

Result<void> Steering::set_target(PerceptId agent, DVec3 point) {
  const Result<steering::Body*> body = state_->agent(agent);
  if (!body) return fail(body.error());
  steering::Checks checks;
  checks.point("the target", point);
  if (!checks.passed()) return checks.fault();
  (*body)->target = state_->axes.in(point);
  (*body)->target_kind = steering::TargetKind::point;
  (*body)->guided = false;
  return {};
}

Result<void> Steering::set_target(PerceptId agent, PerceptId leader, DVec3 offset) {
  const Result<steering::Body*> body = state_->agent(agent);
  if (!body) return fail(body.error());
  if (state_->body(leader) == nullptr) return state_->not_an_agent(leader);
  steering::Checks checks;
  checks.point("offset", offset);
  checks.require(leader != agent, "leader", "must not be the agent itself");
  if (!checks.passed()) return checks.fault();
  steering::Guide& guide = state_->entries.find(agent)->guide;
  guide.leader = leader;
  guide.offset = state_->axes.in(offset);
  steering::start_guiding(*state_, agent, **body);
  steering::follow_leader(*state_, **body, guide);
  return {};
}

Result<void> Steering::follow_waypoints(PerceptId agent, std::span<const DVec3> points, WaypointMode mode,
                                        double radius) {
  const Result<steering::Body*> body = state_->agent(agent);
  if (!body) return fail(body.error());
  steering::Checks checks;
  checks.require(!points.empty(), "points", "must hold at least one");
  checks.range("radius", radius, 1e-6, max_steering_extent);
  for (const DVec3 point : points) checks.point("a waypoint", point);
  if (!checks.passed()) return checks.fault();
  steering::Guide& guide = state_->entries.find(agent)->guide;
  guide = {.mode = mode, .radius = radius};
  for (const DVec3 point : points) guide.waypoints.push_back(state_->axes.in(point));
  steering::start_guiding(*state_, agent, **body);
  steering::aim_at_waypoint(**body, guide);
  return {};
}

Result<void> Steering::form_up(PerceptId leader, std::span<const PerceptId> agents, Formation formation,
                               double spacing) {
  if (state_->body(leader) == nullptr) return state_->not_an_agent(leader);
  steering::Checks checks;
  checks.range("spacing", spacing, 1e-6, max_steering_extent / static_cast<double>(agents.size() + 1));
  for (const PerceptId agent : agents) {
    if (const auto body = state_->agent(agent); !body) return fail(body.error());
    checks.require(agent != leader, "leader", "must not be among the agents");
  }
  if (!checks.passed()) return checks.fault();
  for (std::size_t i = 0; i < agents.size(); ++i) {
    (void)set_target(agents[i], leader,
                     state_->axes.out({steering::slot_of(formation, i, agents.size()) * spacing, 0}));
  }
  return {};
}

Result<void> Steering::clear_target(PerceptId agent) {
  const Result<steering::Body*> body = state_->agent(agent);
  if (!body) return fail(body.error());
  (*body)->target_kind = steering::TargetKind::none;
  (*body)->guided = false;
  return {};
}

}  // namespace wend
