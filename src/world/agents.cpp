#include <limits>
#include <utility>

#include "world/checks.hpp"
#include "world/things.hpp"

namespace wend {
namespace {

using running::Agent;
using running::drop_route;
using running::refuse;
using running::stale;

Result<Walker> make_walker(const running::WorldState& world, const AgentSettings& settings) {
  if (world.agents.names.find(settings.name)) return fail(running::name_taken());
  if (settings.player && world.player) return fail(ErrorCode::invalid_argument, "there is a player already");
  auto valid = running::check_ranges(
      {{"climb_speed", settings.climb_speed, 0.01, 1000}, {"stuck_time", settings.stuck_time, 0.01, 1e6}});
  if (!valid) return fail(std::move(valid.error()));
  auto walker = Walker::create(world.map, settings.position, settings.walker);
  if (walker) valid = walker->face(settings.facing);
  if (!valid) return fail(std::move(valid.error()));
  return walker;
}

Activity activity_of(const running::WorldState& world, AgentId id, const Agent& agent) {
  const running::Journey& journey = agent.journey;
  if (journey.crossing) return Activity::on_link;
  if (!journey.goal) return Activity::idle;
  if (world.planner.searching == id && !journey.walks_while_planning()) return Activity::planning;
  if (journey.next >= journey.route.size()) return journey.wants_plan ? Activity::planning : Activity::blocked;
  const bool waits = agent.given.crowd ? running::is_queueing(world, id) : bool(journey.route[journey.next].link);
  return waits ? Activity::waiting : Activity::walking;
}

}  // namespace

void running::drop_route(WorldState& world, AgentId id, Journey& journey) {
  if (world.planner.searching == id) world.planner.searching = {};
  journey.route.clear();
  journey.wants_plan = journey.goal.has_value();
  journey.reason = PathReason::arrived;
  journey.reported.reset();
  journey.waiting_for = {};
  journey.stalled = 0;
  journey.carries_on = false;
  stir(world, id.index);
}

std::optional<running::Airspace::Ball> running::ball_of(const WorldState& world, AgentId id) {
  const Agent* agent = world.agents.pool.find(id);
  if (agent == nullptr) return std::nullopt;
  const WalkerSettings& size = agent->given.walker;
  return Airspace::Ball{agent->position() + DVec3{0, size.height / 2, 0}, agent->velocity(), size.radius};
}

Result<AgentId> World::add_agent(const AgentSettings& settings) {
  running::WorldState& world = *state_;
  auto walker = make_walker(world, settings);
  if (!walker) return refuse("agent", settings.name, std::move(walker.error()));
  const AgentId id = world.agents.pool.add({settings, *walker});
  Agent& agent = *world.agents.pool.find(id);  // `settings` may have pointed into the pool.
  const double radius = agent.given.walker.radius;
  const Box box{{-radius, 0, -radius}, {radius, agent.given.walker.height, radius}};
  const auto body = world.collision.add_body({box, walker->position(), agent.given.mask, running::to_user(id)});
  agent.body = body.value_or(BodyId{});
  world.care.resize(world.agents.pool.slot_count());
  world.care[id.index] = running::Care::alone;
  if (auto seated = body.and_then([&](BodyId) { return running::enrol(world, id, agent.given.crowd); }); !seated) {
    auto error = refuse("agent", agent.given.name, std::move(seated.error()));
    (void)remove(id);
    return error;
  }
  agent.name = world.agents.names.add(agent.given.name, id);
  agent.touching.reserve(8);
  if (agent.given.crowd) agent.journey.route.reserve(8);
  if (agent.given.player) world.player = id;
  return id;
}

Result<void> World::remove(AgentId id) {
  Agent* agent = state_->agents.pool.find(id);
  if (agent == nullptr) return stale("agent");
  drop_route(*state_, id, agent->journey);
  (void)state_->collision.remove_body(agent->body);
  running::dismiss(*state_, id);
  state_->care[id.index] = running::Care::vacant;
  state_->agents.names.remove(agent->name);
  state_->agents.pool.remove(id);
  if (state_->player == id) state_->player = {};
  return {};
}

Result<void> World::teleport(AgentId id, DVec3 position) {
  Agent* agent = state_->agents.pool.find(id);
  if (agent == nullptr) return stale("agent");
  if (auto placed = agent->walker.teleport(state_->map, position); !placed) {
    return refuse("agent", agent->given.name, std::move(placed.error()));
  }
  agent->journey.crossing.reset();
  drop_route(*state_, id, agent->journey);
  running::uproot(*state_, id);
  return state_->collision.teleport_body(agent->body, agent->position());
}

Result<void> World::correct(AgentId id, DVec3 position) {
  running::WorldState& world = *state_;
  Agent* agent = world.agents.pool.find(id);
  if (agent == nullptr) return stale("agent");
  if (!running::finite(position)) {
    return refuse("agent", agent->given.name, {ErrorCode::invalid_argument, "the position must be finite"});
  }
  if (agent->journey.crossing) return {};
  const Surroundings around{&world.collision, agent->given.mask, world.level.get(), &agent->given.costs};
  (void)agent->walker.push(world.map, DVec2{0});  // Its navmesh may have moved since the last step.
  if (auto pushed = agent->walker.push(world.map, ground(position - agent->position()), around); !pushed) {
    return refuse("agent", agent->given.name, std::move(pushed.error()));
  }
  if (world.care[id.index] == running::Care::calm) world.care[id.index] = running::Care::stirred;
  return world.collision.move_body(agent->body, agent->position());
}

Result<void> World::face(AgentId id, DVec2 direction) {
  Agent* agent = state_->agents.pool.find(id);
  if (agent == nullptr) return stale("agent");
  return agent->walker.face(direction);
}

Result<void> World::set_input(AgentId id, const AgentInput& input) {
  Agent* agent = state_->agents.pool.find(id);
  if (agent == nullptr) return stale("agent");
  if (!running::finite(input.wish)) {
    return refuse("agent", agent->given.name, {ErrorCode::invalid_argument, "the wish direction must be finite"});
  }
  agent->input = {input.wish, input.sprint, input.jump || agent->input.jump, input.interact || agent->input.interact};
  running::stir(*state_, id.index);
  return {};
}

Result<void> World::set_costs(AgentId id, const CostProfile& costs) {
  Agent* agent = state_->agents.pool.find(id);
  if (agent == nullptr) return stale("agent");
  agent->given.costs = costs;
  agent->journey.wants_plan = agent->journey.goal.has_value();
  running::stir(*state_, id.index);
  return {};
}

Result<void> World::set_speeds(AgentId id, double speed, double sprint_speed) {
  Agent* agent = state_->agents.pool.find(id);
  if (agent == nullptr) return stale("agent");
  WalkerSettings settings = agent->given.walker;
  settings.speed = speed;
  settings.sprint_speed = sprint_speed;
  if (auto set = agent->walker.set_settings(settings); !set) {
    return refuse("agent", agent->given.name, std::move(set.error()));
  }
  agent->given.walker = settings;
  running::stir(*state_, id.index);
  return {};
}

Result<void> World::go_to(AgentId id, DVec3 goal, const GoalOptions& options) {
  Agent* agent = state_->agents.pool.find(id);
  if (agent == nullptr) return stale("agent");
  const double snap = options.snap.value_or(agent->given.walker.height);
  auto valid = running::check_ranges({{"the goal's x", goal.x, -1e9, 1e9},
                                      {"the goal's y", goal.y, -1e9, 1e9},
                                      {"the goal's z", goal.z, -1e9, 1e9},
                                      {"snap", snap, 0, std::numeric_limits<double>::infinity()}});
  if (!valid) return refuse("agent", agent->given.name, std::move(valid.error()));

  // The old route and a search in hand carry on, or an agent that is sent anew at every step might never move.
  running::Journey& journey = agent->journey;
  const auto anchor = state_->map.nearest(goal, snap, {.size = agent->given.walker.size});
  journey.goal = {goal, anchor, anchor ? goal - *state_->map.position(*anchor) : DVec3{0}, options};
  journey.wants_plan = true;
  journey.carries_on = false;
  journey.reported.reset();
  running::stir(*state_, id.index);
  return {};
}

Result<void> World::stop(AgentId id) {
  Agent* agent = state_->agents.pool.find(id);
  if (agent == nullptr) return stale("agent");
  agent->journey.goal.reset();
  drop_route(*state_, id, agent->journey);
  return {};
}

std::optional<AgentState> World::agent(AgentId id) const {
  const Agent* agent = state_->agents.pool.find(id);
  if (agent == nullptr) return std::nullopt;
  const Walker& walker = agent->walker;
  const running::Journey& journey = agent->journey;
  return AgentState{.position = agent->position(),
                    .velocity = agent->velocity(),
                    .facing = walker.facing(),
                    .grounded = !journey.crossing && walker.grounded(),
                    .place = journey.crossing || !walker.place() ? std::nullopt : state_->map.renew(*walker.place()),
                    .activity = activity_of(*state_, id, *agent),
                    .goal = journey.goal ? std::optional(journey.goal->where(state_->map)) : std::nullopt,
                    .reason = journey.reason};
}

const AgentSettings* World::agent_settings(AgentId id) const { return running::given(state_->agents, id); }
AgentId World::find_agent(std::string_view name) const { return state_->agents.names.find(name); }
AgentId World::player() const { return state_->player; }
std::vector<AgentId> World::agents() const { return running::list(state_->agents); }

Flyers& World::flyers() {
  if (!state_->airspace) state_->airspace = std::make_unique<running::Airspace>(Space::xyz, state_->settings.tasks);
  return state_->airspace->flyers;
}

const Flyers* World::flyers_if_any() const { return state_->airspace ? &state_->airspace->flyers : nullptr; }

Result<PerceptId> World::percept_of(AgentId id) {
  const auto ball = running::ball_of(*state_, id);
  if (!ball) return stale("agent");
  (void)flyers();
  return state_->airspace->percept_of(id, *ball);
}

ObjectId World::usable_object(AgentId id) const {
  const Agent* agent = state_->agents.pool.find(id);
  return agent != nullptr ? running::usable_object(*state_, *agent) : ObjectId{};
}

}  // namespace wend
