// A 2D world's agents and its step, and drivers.

#include "events.hpp"
#include "wend/platformer/button_driver.hpp"
#include "worlds.hpp"

using namespace wend;
using namespace wend::capi;

/// Its agent is not among the world's, since the driver steps it.
struct wend_driver2 {
  std::shared_ptr<Scene2> scene;
  PlatformAgent agent;
  std::optional<ButtonDriver> driver;
  std::vector<wend_event> events;
};

namespace {

wend_agent_settings2 usual_agent_2d() {
  const PlatformAgentSettings agent;
  return with_auto_costs(wend_agent_settings2{.height = WEND_AUTO,
                                              .width = WEND_AUTO,
                                              .max_slope = WEND_AUTO,
                                              .speed = WEND_AUTO,
                                              .climb_speed = WEND_AUTO,
                                              .gravity = WEND_AUTO,
                                              .corner_cost = agent.corner_cost,
                                              .corner_time = agent.corner_time,
                                              .review_time = agent.review_time,
                                              .stuck_time = agent.stuck_time,
                                              .max_wait = agent.max_wait,
                                              .snap = WEND_AUTO});
}

PlatformAgentSettings agent_settings_of(const Scene2& scene, const wend_agent_settings2* settings) {
  const wend_agent_settings2 given = read_settings(settings, usual_agent_2d());
  PlatformAgentSettings agent = scene.usual_agent;
  agent.search_budget = given.search_budget;
  overrule_costs(agent.costs, given.costs);
  overrule(agent.height, given.height);
  overrule(agent.width, given.width);
  overrule(agent.max_slope, given.max_slope);
  overrule(agent.speed, given.speed);
  overrule(agent.climb_speed, given.climb_speed);
  overrule(agent.gravity, given.gravity);
  overrule(agent.corner_cost, given.corner_cost);
  overrule(agent.corner_time, given.corner_time);
  overrule(agent.review_time, given.review_time);
  overrule(agent.stuck_time, given.stuck_time);
  overrule(agent.max_wait, given.max_wait);
  overrule(agent.snap, given.snap);
  return agent;
}

template <class AnyWorld>
auto& agent_of(AnyWorld& world, wend_agent_id id) {
  auto* agent = world.agent(id_of<AgentId>(id));
  if (agent == nullptr) refuse_stale("agent");
  return *agent;
}

}  // namespace

wend_status wend_agent_settings2_defaults(wend_agent_settings2* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_agent_2d()); });
}

wend_status wend_goal_settings2_defaults(wend_goal_settings2* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, {}); });
}

wend_status wend_world2_add_agent(wend_world2* world, const wend_vec2* position, const wend_agent_settings2* settings,
                                  wend_agent_id* agent) {
  return guard([&] {
    wend_agent_id& added = cleared(agent, "agent");
    Scene2& scene = scene_of(world);
    const std::string name = std::to_string(++scene.agents_added);
    added = to_c(take(scene.world.add_agent(name, finite(position, "position"), agent_settings_of(scene, settings))));
  });
}

wend_status wend_world2_change_agent(wend_world2* world, wend_agent_id agent, const wend_agent_settings2* settings) {
  return guard(
      [&] { take(agent_of(world_of(world), agent).set_settings(agent_settings_of(scene_of(world), settings))); });
}

wend_status wend_world2_teleport_agent(wend_world2* world, wend_agent_id agent, const wend_vec2* position) {
  return guard([&] { take(agent_of(world_of(world), agent).teleport(finite(position, "position"))); });
}

wend_status wend_world2_remove_agent(wend_world2* world, wend_agent_id agent) {
  return guard([&] { take(world_of(world).remove(id_of<AgentId>(agent))); });
}

wend_status wend_world2_go_to(wend_world2* world, const wend_agent_id agents[], const wend_vec2 goals[], uint32_t count,
                              const wend_goal_settings2* settings) {
  return guard([&] {
    read_settings(settings, {});  // It refuses those of a newer header.
    PlatformWorld& ordered = world_of(world);
    array(agents, count, "agents");
    array(goals, count, "goals");
    each(count, [&](std::uint32_t i) { take(agent_of(ordered, agents[i]).go_to(finite(goals[i], "goals"))); });
  });
}

wend_status wend_world2_chase(wend_world2* world, const wend_agent_id agents[], uint32_t count, const wend_vec2* target,
                              const wend_vec2* velocity, double distance) {
  return guard([&] {
    PlatformWorld& ordered = world_of(world);
    const DVec2 position = finite(target, "target");
    const DVec2 motion = finite(velocity, "velocity");
    array(agents, count, "agents");
    each(count, [&](std::uint32_t i) { take(agent_of(ordered, agents[i]).chase(position, motion, distance)); });
  });
}

wend_status wend_world2_patrol(wend_world2* world, wend_agent_id agent, const wend_vec2 points[], uint32_t count,
                               double pause) {
  return guard([&] {
    Scene2& scene = scene_of(world);
    take(agent_of(scene.world, agent).patrol(read_points(scene.points, points, count, "points"), pause));
  });
}

wend_status wend_world2_wander(wend_world2* world, wend_agent_id agent, double radius, uint64_t seed, double pause) {
  return guard([&] { take(agent_of(world_of(world), agent).wander(seed, radius, pause)); });
}

wend_status wend_world2_stop(wend_world2* world, const wend_agent_id agents[], uint32_t count) {
  return guard([&] {
    PlatformWorld& ordered = world_of(world);
    array(agents, count, "agents");
    each(count, [&](std::uint32_t i) { agent_of(ordered, agents[i]).stop(); });
  });
}

wend_status wend_world2_step(wend_world2* world, double seconds, wend_events* events) {
  return guard([&] {
    if (events != nullptr) *events = {};
    Scene2& scene = scene_of(world);
    take(scene.world.step(seconds));
    tell_events(scene.world.events(), scene.events, events);
  });
}

wend_status wend_world2_get_agents(const wend_world2* world, const wend_agent_id agents[], wend_agent_state2 states[],
                                   uint32_t count) {
  return guard([&] {
    const PlatformWorld& asked = world_of(world);
    array(agents, count, "agents");
    array(states, count, "states");
    each(count, [&](std::uint32_t i) {
      const PlatformAgent& agent = agent_of(asked, agents[i]);
      const std::optional<Place2> place = agent.place();
      states[i] = {.position = to_c(agent.position()),
                   .velocity = to_c(agent.velocity()),
                   .up = to_c(agent.up()),
                   .navmesh = place ? to_c(place->surface) : 0,
                   .tags = agent.tags().bits(),
                   .activity = static_cast<wend_activity>(agent.activity()),
                   .reason = static_cast<wend_reason>(agent.reason()),
                   .grounded = place.has_value(),
                   .facing = agent.facing()};
    });
  });
}

wend_status wend_driver2_create(wend_world2* world, wend_jumps_id jumps, const wend_vec2* position,
                                const wend_agent_settings2* settings, wend_driver2** driver) {
  return guard([&] {
    wend_driver2*& made = cleared(driver, "driver");
    Scene2& scene = scene_of(world);
    const MovementProfile& movement = scene.find_jumps(jumps).settings.movement;
    const PlatformMap& map = scene.world.map();
    PlatformAgent agent = take(PlatformAgent::create(map, scene.world.pathfinder(), finite(position, "position"),
                                                     agent_settings_of(scene, settings)));
    auto own = std::make_unique<wend_driver2>(wend_driver2{world->scene, std::move(agent)});
    own->driver = take(ButtonDriver::create(map, own->agent, movement));
    made = own.release();
  });
}

void wend_driver2_destroy(wend_driver2* driver) { delete driver; }

wend_status wend_driver2_go_to(wend_driver2* driver, const wend_vec2* goal) {
  return guard([&] { take(need(driver, "driver").agent.go_to(finite(goal, "goal"))); });
}

wend_status wend_driver2_chase(wend_driver2* driver, const wend_vec2* target, const wend_vec2* velocity,
                               double distance) {
  return guard([&] {
    take(need(driver, "driver").agent.chase(finite(target, "target"), finite(velocity, "velocity"), distance));
  });
}

wend_status wend_driver2_stop(wend_driver2* driver) {
  return guard([&] { need(driver, "driver").agent.stop(); });
}

wend_status wend_driver2_tick(wend_driver2* driver, const wend_body2* body, wend_events* events,
                              wend_buttons2* buttons) {
  return guard([&] {
    wend_buttons2& held = cleared(buttons, "buttons");
    if (events != nullptr) *events = {};
    ButtonDriver& own = *need(driver, "driver").driver;
    const wend_body2& given = need(body, "body");
    const Buttons pressed =
        take(own.tick({finite(given.position, "position"), finite(given.velocity, "velocity"), given.grounded != 0}));
    held = {pressed.left, pressed.right, pressed.jump, pressed.down, pressed.climb};
    tell_events(own.events(), driver->events, events);
  });
}
