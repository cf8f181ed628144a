#include "jobs.hpp"
#include "steerings.hpp"
#include "worlds.hpp"

using namespace wend;
using namespace wend::capi;

namespace {

constexpr wend_steering_settings usual_steering{.max_substep = SteeringSettings().max_substep};

wend_percept_settings usual_percept() {
  const SteeringAgent agent;
  return {.radius = WEND_AUTO,
          .height = agent.height,
          .significance = agent.significance,
          .max_speed = agent.max_speed,
          .priority = agent.priority,
          .interval = agent.interval};
}

/// An agent, an obstacle or a wall, with the fields that they all have.
template <class Thing>
wend_percept_id add_thing(Steering& steering, Thing thing, const char* group, const wend_percept_settings& given) {
  if (group != nullptr) thing.group = group;
  overrule(thing.radius, given.radius);
  thing.height = given.height;
  return to_c(take(steering.add(thing)));
}

/// Calls `change` with each percept and its vector.
template <class Change>
void change_each(const wend_percept_id* percepts, const wend_vec3* vectors, std::uint32_t count, const char* name,
                 Change change) {
  array(percepts, count, "percepts");
  array(vectors, count, name);
  each(count, [&](std::uint32_t i) { take(change(id_of<PerceptId>(percepts[i]), finite(vectors[i], name))); });
}

template <class Owner>
void open_flyers(Owner* world, wend_steering** steering) {
  wend_steering*& made = cleared(steering, "steering");
  Steering& flyers = world_of(world).flyers().steering();
  made = new wend_steering{.steering = {world->scene, &flyers}, .flyers = true};
}

template <class Owner>
void find_percept(Owner* world, wend_agent_id agent, wend_percept_id* percept) {
  wend_percept_id& found = cleared(percept, "percept");
  found = to_c(take(world_of(world).percept_of(id_of<AgentId>(agent))));
}

}  // namespace

wend_status wend_steering_settings_defaults(wend_steering_settings* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_steering); });
}

wend_status wend_percept_settings_defaults(wend_percept_settings* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_percept()); });
}

wend_status wend_steering_create(wend_space space, const wend_steering_settings* settings, const wend_jobs* jobs,
                                 wend_steering** steering) {
  return guard([&] {
    wend_steering*& made = cleared(steering, "steering");
    const std::shared_ptr<TaskRunner> runner = runner_of(jobs);
    const SteeringSettings how{.space = choice(space, "space", {Space::xy, Space::xz, Space::xyz}),
                               .tasks = runner.get(),
                               .max_substep = read_settings(settings, usual_steering).max_substep};
    made = new wend_steering{runner, std::make_shared<Steering>(take(Steering::create(how)))};
  });
}

wend_status wend_world_flyers(wend_world* world, wend_steering** steering) {
  return guard([&] { open_flyers(world, steering); });
}

wend_status wend_world2_flyers(wend_world2* world, wend_steering** steering) {
  return guard([&] { open_flyers(world, steering); });
}

wend_status wend_world_percept_of(wend_world* world, wend_agent_id agent, wend_percept_id* percept) {
  return guard([&] { find_percept(world, agent, percept); });
}

wend_status wend_world2_percept_of(wend_world2* world, wend_agent_id agent, wend_percept_id* percept) {
  return guard([&] { find_percept(world, agent, percept); });
}

void wend_steering_destroy(wend_steering* steering) { delete steering; }

wend_status wend_steering_add_profile(wend_steering* steering, const wend_profile* profile, wend_profile_id* id) {
  return guard([&] {
    wend_profile_id& added = cleared(id, "id");
    added = to_c(take(steering_of(steering).add_profile(need(profile, "profile").profile)));
  });
}

wend_status wend_steering_replace_profile(wend_steering* steering, wend_profile_id id, const wend_profile* profile) {
  return guard([&] { take(steering_of(steering).replace(id_of<ProfileId>(id), need(profile, "profile").profile)); });
}

wend_status wend_steering_add_agent(wend_steering* steering, wend_profile_id profile, const wend_vec3* position,
                                    const char* group, const wend_percept_settings* settings, wend_percept_id* agent) {
  return guard([&] {
    wend_percept_id& added = cleared(agent, "agent");
    const wend_percept_settings given = read_settings(settings, usual_percept());
    const SteeringAgent made{.profile = id_of<ProfileId>(profile),
                             .position = finite(position, "position"),
                             .velocity = finite(given.velocity, "velocity"),
                             .forward = unless_zero(given.forward, "forward"),
                             .max_speed = given.max_speed,
                             .significance = given.significance,
                             .priority = given.priority,
                             .interval = given.interval,
                             .seed = given.seed != 0 ? std::optional(given.seed) : std::nullopt};
    added = add_thing(steering_of(steering), made, group, given);
  });
}

wend_status wend_steering_add_obstacle(wend_steering* steering, const wend_vec3* position, const char* group,
                                       const wend_percept_settings* settings, wend_percept_id* obstacle) {
  return guard([&] {
    wend_percept_id& added = cleared(obstacle, "obstacle");
    const wend_percept_settings given = read_settings(settings, usual_percept());
    const Percept made{.position = finite(position, "position"),
                       .half_size = finite(given.half_size, "half_size"),
                       .velocity = unless_zero(given.velocity, "velocity"),
                       .forward = unless_zero(given.forward, "forward"),
                       .significance = given.significance};
    added = add_thing(steering_of(steering), made, group, given);
  });
}

wend_status wend_steering_add_wall(wend_steering* steering, const wend_vec3* from, const wend_vec3* to,
                                   const char* group, const wend_percept_settings* settings, wend_percept_id* wall) {
  return guard([&] {
    wend_percept_id& added = cleared(wall, "wall");
    const wend_percept_settings given = read_settings(settings, usual_percept());
    const Wall made{.from = finite(from, "from"), .to = finite(to, "to"), .one_sided = given.one_sided != 0};
    added = add_thing(steering_of(steering), made, group, given);
  });
}

wend_status wend_steering_remove(wend_steering* steering, wend_percept_id percept) {
  return guard([&] { take(steering_of(steering).remove(id_of<PerceptId>(percept))); });
}

wend_status wend_steering_move(wend_steering* steering, const wend_percept_id percepts[], const wend_vec3 positions[],
                               uint32_t count, wend_bool teleport) {
  return guard([&] {
    Steering& own = steering_of(steering);
    change_each(percepts, positions, count, "positions",
                [&](PerceptId id, DVec3 to) { return teleport != 0 ? own.teleport(id, to) : own.move(id, to); });
  });
}

wend_status wend_steering_face(wend_steering* steering, const wend_percept_id percepts[], const wend_vec3 forwards[],
                               uint32_t count) {
  return guard([&] {
    Steering& own = steering_of(steering);
    change_each(percepts, forwards, count, "forwards", [&](PerceptId id, DVec3 way) { return own.face(id, way); });
  });
}

wend_status wend_steering_set_profile(wend_steering* steering, wend_percept_id agent, wend_profile_id profile) {
  return guard([&] { take(steering_of(steering).set_profile(id_of<PerceptId>(agent), id_of<ProfileId>(profile))); });
}

wend_status wend_steering_set_max_speed(wend_steering* steering, wend_percept_id agent, double max_speed) {
  return guard([&] { take(steering_of(steering).set_max_speed(id_of<PerceptId>(agent), max_speed)); });
}

wend_status wend_steering_go_to(wend_steering* steering, const wend_percept_id agents[], const wend_vec3 targets[],
                                uint32_t count) {
  return guard([&] {
    Steering& own = steering_of(steering);
    change_each(agents, targets, count, "targets", [&](PerceptId id, DVec3 to) { return own.set_target(id, to); });
  });
}

wend_status wend_steering_follow(wend_steering* steering, wend_percept_id agent, wend_percept_id leader,
                                 const wend_vec3* offset) {
  return guard([&] {
    take(steering_of(steering).set_target(id_of<PerceptId>(agent), id_of<PerceptId>(leader), finite(offset, "offset")));
  });
}

wend_status wend_steering_patrol(wend_steering* steering, wend_percept_id agent, const wend_vec3 points[],
                                 uint32_t count, wend_route route, double radius) {
  return guard([&] {
    Steering& own = steering_of(steering);
    const WaypointMode mode =
        choice(route, "route", {WaypointMode::once, WaypointMode::loop, WaypointMode::back_and_forth});
    take(own.follow_waypoints(id_of<PerceptId>(agent), read_points(steering->points, points, count, "points"), mode,
                              radius));
  });
}

wend_status wend_steering_form_up(wend_steering* steering, wend_percept_id leader, const wend_percept_id agents[],
                                  uint32_t count, wend_formation formation, double spacing) {
  return guard([&] {
    Steering& own = steering_of(steering);
    const Formation shape =
        choice(formation, "formation",
               {Formation::column, Formation::row, Formation::wedge, Formation::ring, Formation::grid});
    steering->ids.clear();
    for (const wend_percept_id id : array(agents, count, "agents")) steering->ids.push_back(id_of<PerceptId>(id));
    take(own.form_up(id_of<PerceptId>(leader), steering->ids, shape, spacing));
  });
}

wend_status wend_steering_stop(wend_steering* steering, const wend_percept_id agents[], uint32_t count) {
  return guard([&] {
    Steering& own = steering_of(steering);
    array(agents, count, "agents");
    each(count, [&](std::uint32_t i) { take(own.clear_target(id_of<PerceptId>(agents[i]))); });
  });
}

wend_status wend_steering_step(wend_steering* steering, double seconds) {
  return guard([&] {
    if (need(steering, "steering").flyers) refuse("steering", "is a world's flyers; step the world instead");
    take(steering->steering->step(seconds));
  });
}

wend_status wend_steering_get_states(const wend_steering* steering, const wend_percept_id percepts[],
                                     wend_percept_state states[], uint32_t count) {
  return guard([&] {
    const Steering& own = *need(steering, "steering").steering;
    array(percepts, count, "percepts");
    array(states, count, "states");
    each(count, [&](std::uint32_t i) {
      const std::optional<PerceptState> state = own.state(id_of<PerceptId>(percepts[i]));
      if (!state) refuse_stale("percept");
      states[i] = {to_c(state->position), to_c(state->velocity), to_c(state->forward), to_c(state->wanted_velocity)};
    });
  });
}
