// A 3D world's agents, its crowd and its step.

#include "events.hpp"
#include "steerings.hpp"
#include "worlds.hpp"

using namespace wend;
using namespace wend::capi;

namespace {

constexpr wend_goal_settings usual_goal{.snap = WEND_AUTO};

wend_agent_settings usual_agent() {
  const AgentSettings agent;
  const WalkerSettings& walker = agent.walker;
  return with_auto_costs(wend_agent_settings{.height = walker.height,
                                             .radius = walker.radius,
                                             .speed = walker.speed,
                                             .sprint_speed = walker.sprint_speed,
                                             .climb_speed = agent.climb_speed,
                                             .jump_height = walker.jump_height,
                                             .gravity = walker.gravity,
                                             .max_fall_speed = walker.max_fall_speed,
                                             .coyote_time = walker.coyote_time,
                                             .fall_limit = walker.fall_limit,
                                             .stuck_time = agent.stuck_time,
                                             .facing = to_c(agent.facing),
                                             .layers = agent.mask,
                                             .priority = CrowdSettings().priority});
}

AgentSettings agent_settings_of(const NavMap& map, const wend_agent_settings* settings) {
  const wend_agent_settings given = read_settings(settings, usual_agent());
  AgentSettings agent{.facing = finite(given.facing, "facing"),
                      .walker = {.height = given.height,
                                 .radius = given.radius,
                                 .speed = given.speed,
                                 .sprint_speed = given.sprint_speed,
                                 .jump_height = given.jump_height,
                                 .gravity = given.gravity,
                                 .max_fall_speed = given.max_fall_speed,
                                 .coyote_time = given.coyote_time,
                                 .fall_limit = given.fall_limit,
                                 .size = size_of(map, given.agent_size)},
                      .mask = given.layers,
                      .climb_speed = given.climb_speed,
                      .stuck_time = given.stuck_time};
  overrule_costs(agent.costs, given.costs);
  if (given.crowd != 0) agent.crowd = CrowdSettings{given.priority, id_of<ProfileId>(given.profile)};
  return agent;
}

/// Calls `order` with each agent and its index.
template <class Order>
void each_agent(const wend_agent_id* agents, std::uint32_t count, Order order) {
  array(agents, count, "agents");
  each(count, [&](std::uint32_t i) { order(id_of<AgentId>(agents[i]), i); });
}

}  // namespace

wend_status wend_agent_settings_defaults(wend_agent_settings* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_agent()); });
}

wend_status wend_goal_settings_defaults(wend_goal_settings* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_goal); });
}

wend_status wend_world_add_agent(wend_world* world, const wend_vec3* position, const wend_agent_settings* settings,
                                 wend_agent_id* agent) {
  return guard([&] {
    wend_agent_id& added = cleared(agent, "agent");
    AgentSettings made = agent_settings_of(map_of(world), settings);
    made.position = finite(position, "position");
    added = to_c(take(world_of(world).add_agent(made)));
  });
}

wend_status wend_world_change_agent(wend_world* world, wend_agent_id agent, const wend_agent_settings* settings) {
  return guard([&] {
    World& changed = world_of(world);
    const auto id = id_of<AgentId>(agent);
    const AgentSettings made = agent_settings_of(changed.map(), settings);
    take(made.walker.validate());  // Then only the first change can fail.
    take(changed.set_crowd(id, made.crowd));
    take(changed.set_speeds(id, made.walker.speed, made.walker.sprint_speed));
    take(changed.set_costs(id, made.costs));
  });
}

wend_status wend_world_teleport_agent(wend_world* world, wend_agent_id agent, const wend_vec3* position) {
  return guard([&] { take(world_of(world).teleport(id_of<AgentId>(agent), finite(position, "position"))); });
}

wend_status wend_world_remove_agent(wend_world* world, wend_agent_id agent) {
  return guard([&] { take(world_of(world).remove(id_of<AgentId>(agent))); });
}

wend_status wend_world_add_crowd_profile(wend_world* world, const wend_profile* profile, wend_profile_id* id) {
  return guard([&] {
    wend_profile_id& added = cleared(id, "id");
    added = to_c(take(world_of(world).add_crowd_profile(need(profile, "profile").profile)));
  });
}

wend_status wend_world_go_to(wend_world* world, const wend_agent_id agents[], const wend_vec3 goals[], uint32_t count,
                             const wend_goal_settings* settings) {
  return guard([&] {
    World& ordered = world_of(world);
    const wend_goal_settings given = read_settings(settings, usual_goal);
    const GoalOptions options{given.sprint != 0, method_of(given.method), distance_or_auto(given.snap, "snap")};
    array(goals, count, "goals");
    each_agent(agents, count,
               [&](AgentId id, std::uint32_t i) { take(ordered.go_to(id, finite(goals[i], "goals"), options)); });
  });
}

wend_status wend_world_stop(wend_world* world, const wend_agent_id agents[], uint32_t count) {
  return guard([&] {
    World& ordered = world_of(world);
    each_agent(agents, count, [&](AgentId id, std::uint32_t /*index*/) { take(ordered.stop(id)); });
  });
}

wend_status wend_world_set_inputs(wend_world* world, const wend_agent_id agents[], const wend_input inputs[],
                                  uint32_t count) {
  return guard([&] {
    World& ordered = world_of(world);
    array(inputs, count, "inputs");
    each_agent(agents, count, [&](AgentId id, std::uint32_t i) {
      const wend_input& input = inputs[i];
      take(
          ordered.set_input(id, {finite(input.wish, "wish"), input.sprint != 0, input.jump != 0, input.interact != 0}));
    });
  });
}

wend_status wend_world_correct(wend_world* world, const wend_agent_id agents[], const wend_vec3 positions[],
                               uint32_t count) {
  return guard([&] {
    World& ordered = world_of(world);
    array(positions, count, "positions");
    each_agent(agents, count,
               [&](AgentId id, std::uint32_t i) { take(ordered.correct(id, finite(positions[i], "positions"))); });
  });
}

wend_status wend_world_step(wend_world* world, double seconds, wend_events* events) {
  return guard([&] {
    if (events != nullptr) *events = {};
    Scene3& scene = scene_of(world);
    take(scene.world.step(seconds));
    tell_events(scene.world.events(), scene.events, events);
  });
}

wend_status wend_world_get_agents(const wend_world* world, const wend_agent_id agents[], wend_agent_state states[],
                                  uint32_t count) {
  return guard([&] {
    const World& asked = world_of(world);
    array(states, count, "states");
    each_agent(agents, count, [&](AgentId id, std::uint32_t i) {
      const std::optional<AgentState> state = asked.agent(id);
      if (!state) refuse_stale("agent");
      states[i] = {.position = to_c(state->position),
                   .velocity = to_c(state->velocity),
                   .facing = to_c(state->facing),
                   .navmesh = state->place ? to_c(state->place->mesh) : 0,
                   .tags = state->place ? asked.map().tags_at(*state->place).bits() : 0,
                   .activity = static_cast<wend_activity>(state->activity),
                   .reason = static_cast<wend_reason>(state->reason),
                   .grounded = state->grounded};
    });
  });
}
