#include "wend/steering/steering.hpp"

#include <algorithm>
#include <limits>

#include "steering/state.hpp"
#include "wend/core/internal/stale.hpp"

namespace wend {
namespace steering {
namespace {

constexpr std::size_t max_profiles = 4096;
constexpr std::size_t max_groups = 4096;

tl::unexpected<Error> unknown_profile() {
  return fail(ErrorCode::stale_handle, "the profile is not one that add_profile gave");
}

bool has_profile(const State& state, ProfileId id) { return id.generation == 1 && id.index < state.plans.size(); }

Result<std::uint32_t> group_named(State& state, const std::string& label) {
  const auto found = std::ranges::find(state.groups, label, &Group::label);
  if (found != state.groups.end()) return static_cast<std::uint32_t>(found - state.groups.begin());
  if (state.groups.size() == max_groups) return fail(ErrorCode::limit_exceeded, "there are 4,096 groups; reuse one");
  const float range = state.groups.empty() ? 0 : state.groups.front().range;
  Group& group = state.groups.emplace_back();
  group.label = label;
  group.range = range;  // Until a profile reads it.
  return static_cast<std::uint32_t>(state.groups.size() - 1);
}

Result<Plan> plan_for(State& state, const SteeringProfile& profile) {
  Result<Plan> plan = Plan::of(profile, state.axes);
  if (!plan) return plan;
  for (Sense& sense : plan->senses) {
    const Result<std::uint32_t> group = group_named(state, sense.label);
    if (!group) return fail(group.error());
    sense.group = *group;
  }
  return plan;
}

void note_what_profiles_read(State& state) {
  for (Group& group : state.groups) {
    group.range = 0;
    group.headings_read = false;
    group.changed = true;
  }
  float longest = 0;
  for (const Plan& plan : state.plans) {
    for (const Rule& rule : plan.rules) {
      if (rule.sense < 0) continue;
      const Sense& sense = plan.senses[rule.sense];
      Group& group = state.groups[sense.group];
      group.range = std::max(group.range, sense.range);
      group.headings_read = group.headings_read || std::holds_alternative<Adjust>(rule.given);
      longest = std::max(longest, sense.range);
    }
  }
  // Agents that nobody perceives are still sorted, so that a batch's agents see much the same things.
  for (Group& group : state.groups) {
    if (group.range == 0) group.range = longest;
  }
}

void give_profile(State& state, std::uint32_t slot, std::uint32_t profile) {
  const Plan& plan = state.plans[profile];
  Body& body = state.bodies[slot];
  Entry& entry = *state.entries.at(slot);
  body.profile = static_cast<std::uint16_t>(profile);
  body.self_moving = plan.given.controller.kind != Controller::Kind::none;
  body.tracked = body.tracked && !body.self_moving;
  body.undecided = true;
  body.receptor = -1;
  body.wanted = body.velocity;
  entry.memory.assign(plan.remembered, 0);
}

void check_looks(Checks& checks, const std::string& group, double significance, double height) {
  checks.require(!group.empty(), "group", "must have a name");
  checks.range("significance", significance, 0, 1000);
  checks.require(height > 0, "height", "must be above 0");
}

float as_height(double height) {
  return height > 1e30 ? std::numeric_limits<float>::infinity() : static_cast<float>(height);
}

Frame checked_frame(Checks& checks, const Axes& axes, const std::optional<DVec3>& forward,
                    const std::optional<DVec3>& up, const Frame& otherwise = {}) {
  const DVec3 ahead = forward ? checks.direction("forward", *forward, axes) : otherwise.forward;
  if (!up) return Frame::facing(ahead, otherwise.up);
  const DVec3 above = checks.direction("up", *up, Axes{Space::xyz});
  if (!axes.flight()) return {ahead};
  checks.require(glm::abs(glm::dot(ahead, above)) < 1 - 1e-9, "up", "must not lie along forward");
  return Frame::facing(ahead, above);
}

Result<PerceptId> enter(State& state, const std::string& label, const Body& body, Entry entry) {
  const Result<std::uint32_t> index = group_named(state, label);
  if (!index) return fail(index.error());
  Group& group = state.groups[*index];
  if (group.members.size() == std::size_t{1} << index_bits) {
    return fail(ErrorCode::limit_exceeded, "the group '" + label + "' holds 1,048,576 percepts; use a second one");
  }
  group.boxes += entry.half_size != DVec3{0} ? 1 : 0;
  group.changed = true;
  entry.member = static_cast<std::uint32_t>(group.members.size());
  entry.tracked_from = body.position;
  const PerceptId id = state.entries.add(std::move(entry));
  group.members.push_back(id.index);
  state.bodies.resize(state.entries.slot_count());
  state.bodies[id.index] = body;
  state.bodies[id.index].group = static_cast<std::uint16_t>(*index);
  state.bodies[id.index].generation = id.generation;
  return id;
}

/// Sets one number of an agent.
template <class Set>
Result<void> set_number(State& state, PerceptId id, std::string_view field, double value, DVec2 range, Set set) {
  const Result<Body*> body = state.agent(id);
  if (!body) return fail(body.error());
  Checks checks;
  checks.range(field, value, range.x, range.y);
  if (!checks.passed()) return checks.fault();
  set(**body, static_cast<float>(value));
  return {};
}

}  // namespace

tl::unexpected<Error> State::not_an_agent(PerceptId id) const {
  if (body(id) == nullptr) return internal::stale("percept or agent");
  return fail(ErrorCode::invalid_argument, "that is an obstacle or a wall, and this call needs an agent");
}

}  // namespace steering

using steering::Body;
using steering::Checks;
using steering::Quad;

Steering::Steering(std::unique_ptr<steering::State> state) : state_(std::move(state)) {}
Steering::Steering(Steering&& other) noexcept = default;
Steering& Steering::operator=(Steering&& other) noexcept = default;
Steering::~Steering() = default;

Result<Steering> Steering::create(const SteeringSettings& settings) {
  Checks checks;
  checks.range("max_substep", settings.max_substep, 0.001, 60);
  if (!checks.passed()) return checks.fault();
  auto state = std::make_unique<steering::State>();
  state->settings = settings;
  state->axes = {settings.space};
  return Steering(std::move(state));
}

Space Steering::space() const { return state_->settings.space; }

Result<ProfileId> Steering::add_profile(const SteeringProfile& profile) {
  if (state_->plans.size() == steering::max_profiles) {
    return fail(ErrorCode::limit_exceeded, "there are 4,096 profiles; let agents share them, or replace one");
  }
  Result<steering::Plan> plan = steering::plan_for(*state_, profile);
  if (!plan) return fail(plan.error());
  state_->plans.push_back(std::move(*plan));
  state_->queues.resize(2 * state_->plans.size());
  steering::note_what_profiles_read(*state_);
  return ProfileId{static_cast<std::uint32_t>(state_->plans.size() - 1), 1};
}

Result<void> Steering::replace(ProfileId id, const SteeringProfile& profile) {
  if (!steering::has_profile(*state_, id)) return steering::unknown_profile();
  Result<steering::Plan> plan = steering::plan_for(*state_, profile);
  if (!plan) return fail(plan.error());
  state_->plans[id.index] = std::move(*plan);
  steering::note_what_profiles_read(*state_);
  for (std::uint32_t slot = 0; slot < state_->bodies.size(); ++slot) {
    if (state_->bodies[slot].profile == id.index) steering::give_profile(*state_, slot, id.index);
  }
  return {};
}

Result<PerceptId> Steering::add(const Percept& percept) {
  const steering::Axes& axes = state_->axes;
  Checks checks;
  steering::check_looks(checks, percept.group, percept.significance, percept.height);
  checks.point("position", percept.position);
  checks.point("velocity", percept.velocity.value_or(DVec3{0}));
  checks.length("radius", percept.radius);
  for (int axis = 0; axis < 3; ++axis) checks.length("half_size", percept.half_size[axis]);
  const steering::Frame frame = steering::checked_frame(checks, axes, percept.forward, percept.up);
  if (!checks.passed()) return checks.fault();
  return steering::enter(*state_, percept.group,
                         {.position = axes.in(percept.position),
                          .velocity = Quad::of(axes.in_level(percept.velocity.value_or(DVec3{0}))),
                          .forward = Quad::of(frame.forward),
                          .radius = static_cast<float>(percept.radius),
                          .height = steering::as_height(percept.height),
                          .significance = static_cast<float>(percept.significance),
                          .up = Quad::of(frame.up)},
                         {.half_size = glm::abs(axes.in_level(percept.half_size))});
}

Result<PerceptId> Steering::add(const Wall& wall) {
  const steering::Axes& axes = state_->axes;
  Checks checks;
  steering::check_looks(checks, wall.group, 1, wall.height);
  checks.point("from", wall.from);
  checks.point("to", wall.to);
  checks.range("radius", wall.radius, -max_steering_extent, max_steering_extent);
  const DVec3 along = axes.in(wall.to - wall.from);
  const double length = glm::length(axes.level(along));
  checks.require(length > 1e-9, "to",
                 axes.flight() ? "must differ from `from`" : "must differ from `from` in the plane");
  if (!checks.passed()) return checks.fault();
  const steering::Frame frame = steering::Frame::facing(axes.level(along) / length);
  const double rise = axes.flight() ? 0 : along.z;
  return steering::enter(
      *state_, wall.group,
      {.position = axes.in(wall.from) + along / 2.0 - steering::own_up * glm::abs(rise / 2),
       .forward = Quad::of(frame.forward),
       .radius = static_cast<float>(wall.radius),
       .height = steering::as_height(wall.height + glm::abs(rise)),
       .up = Quad::of(frame.up)},
      {.half_size = {length / 2, 0, 0}, .rise = rise, .wall = true, .one_sided = wall.one_sided && !axes.flight()});
}

Result<PerceptId> Steering::add(const SteeringAgent& agent) {
  if (!steering::has_profile(*state_, agent.profile)) return steering::unknown_profile();
  const steering::Axes& axes = state_->axes;
  Checks checks;
  steering::check_looks(checks, agent.group, agent.significance, agent.height);
  checks.point("position", agent.position);
  checks.point("velocity", agent.velocity);
  checks.length("radius", agent.radius);
  checks.length("max_speed", agent.max_speed);
  checks.range("priority", agent.priority, 0.001, 1000);
  checks.range("interval", agent.interval, 0, 1000);
  const DVec3 velocity = axes.in_level(agent.velocity);
  const steering::Frame frame = steering::checked_frame(checks, axes, agent.forward, {},
                                                        {steering::unit(velocity).value_or(steering::own_forward)});
  if (!checks.passed()) return checks.fault();
  Result<PerceptId> id = steering::enter(*state_, agent.group,
                                         {.position = axes.in(agent.position),
                                          .velocity = Quad::of(velocity, agent.max_speed),
                                          .forward = Quad::of(frame.forward),
                                          .radius = static_cast<float>(agent.radius),
                                          .height = steering::as_height(agent.height),
                                          .significance = static_cast<float>(agent.significance),
                                          .priority = static_cast<float>(agent.priority),
                                          .interval = static_cast<float>(agent.interval),
                                          .up = Quad::of(frame.up)},
                                         {.seed = agent.seed.value_or(~state_->added)});
  if (!id) return id;
  ++state_->added;
  ++state_->groups[state_->bodies[id->index].group].agents;
  steering::give_profile(*state_, id->index, agent.profile.index);
  return id;
}

Result<void> Steering::remove(PerceptId id) {
  Body* body = state_->body(id);
  if (body == nullptr) return state_->not_an_agent(id);
  const steering::Entry& entry = *state_->entries.find(id);
  steering::Group& group = state_->groups[body->group];
  group.agents -= body->profile != steering::no_profile ? 1 : 0;
  group.boxes -= entry.half_size != DVec3{0} ? 1 : 0;
  group.changed = true;
  group.members[entry.member] = group.members.back();
  state_->entries.at(group.members.back())->member = entry.member;
  group.members.pop_back();
  state_->entries.remove(id);
  *body = {};
  return {};
}

Result<void> Steering::move(PerceptId id, DVec3 position, std::optional<DVec3> velocity) {
  Body* body = state_->body(id);
  if (body == nullptr) return state_->not_an_agent(id);
  Checks checks;
  checks.point("position", position);
  if (velocity) checks.point("velocity", *velocity);
  if (!checks.passed()) return checks.fault();
  if (velocity) body->velocity.set_xyz(state_->axes.in_level(*velocity));
  if (!body->self_moving) {
    if (!velocity && !body->tracked) state_->entries.find(id)->tracked_from = body->position;
    body->tracked = !velocity;
    steering::Group& group = state_->groups[body->group];
    if (body->tracked) steering::set_flag(group.moved);
    steering::set_flag(group.changed);
  }
  body->position = state_->axes.in(position);
  return {};
}

Result<void> Steering::teleport(PerceptId id, DVec3 position) {
  Result<void> moved = move(id, position, DVec3{0});
  if (!moved) return moved;
  Body& body = *state_->body(id);
  body.undecided = true;
  body.wanted = {};
  return {};
}

Result<void> Steering::face(PerceptId id, DVec3 forward, std::optional<DVec3> up) {
  Body* body = state_->body(id);
  if (body == nullptr) return state_->not_an_agent(id);
  Checks checks;
  const steering::Frame frame = steering::checked_frame(checks, state_->axes, forward, up, body->frame());
  if (!checks.passed()) return checks.fault();
  body->forward = Quad::of(frame.forward);
  body->up = Quad::of(frame.up);
  steering::set_flag(state_->groups[body->group].changed);
  return {};
}

Result<void> Steering::set_profile(PerceptId agent, ProfileId profile) {
  if (const Result<Body*> body = state_->agent(agent); !body) return fail(body.error());
  if (!steering::has_profile(*state_, profile)) return steering::unknown_profile();
  steering::give_profile(*state_, agent.index, profile.index);
  return {};
}

Result<void> Steering::set_max_speed(PerceptId agent, double max_speed) {
  return steering::set_number(*state_, agent, "max_speed", max_speed, {0, max_steering_extent},
                              [](Body& body, float value) {
                                body.velocity.w = value;
                                body.decided.w = std::min(body.decided.w, value);
                              });
}

Result<void> Steering::set_priority(PerceptId agent, double priority) {
  return steering::set_number(*state_, agent, "priority", priority, {0.001, 1000},
                              [](Body& body, float value) { body.priority = value; });
}

Result<void> Steering::set_interval(PerceptId agent, double seconds) {
  return steering::set_number(*state_, agent, "interval", seconds, {0, 1000},
                              [](Body& body, float value) { body.interval = value; });
}

std::optional<PerceptState> Steering::state(PerceptId id) const {
  const Body* body = std::as_const(*state_).body(id);
  if (body == nullptr) return std::nullopt;
  const steering::Axes& axes = state_->axes;
  using steering::TargetKind;
  const bool has_target = body->target_kind == TargetKind::leader
                              ? state_->body(state_->entries.find(id)->guide.leader) != nullptr
                              : body->target_kind != TargetKind::none;
  return PerceptState{.position = axes.out(body->position),
                      .velocity = axes.out(body->velocity.xyz()),
                      .forward = axes.out(body->forward.xyz()),
                      .radius = body->radius,
                      .decision = {axes.out(body->decided.xyz()), body->decided.w, body->receptor},
                      .wanted_velocity = axes.out((body->self_moving ? body->velocity : body->wanted).xyz()),
                      .target = has_target ? std::optional(axes.out(body->target)) : std::nullopt};
}

std::vector<PerceptId> Steering::agents() const {
  std::vector<PerceptId> ids;
  state_->entries.for_each([&](PerceptId id, const steering::Entry&) {
    if (state_->bodies[id.index].profile != steering::no_profile) ids.push_back(id);
  });
  return ids;
}

}  // namespace wend
