#include "support.h"

/// Steps until an event of the kind, and gives it with the seconds that it took.
static wend_event wait_for(wend_world* world, wend_event_kind kind, double* seconds) {
  wend_events events;
  for (*seconds = 0.01;; *seconds += 0.01) {
    CHECK(*seconds < 30);
    OK(wend_world_step(world, 0.01, &events));
    if (find_event(events, kind)) return *find_event(events, kind);
  }
}

static void an_agent_walks_through_a_trigger(void) {
  wend_navmesh_id id;
  wend_world* world = world_with_yard(NULL, &id);
  wend_agent_id guard, next;
  wend_trigger_id plate;
  wend_agent_state state;
  double seconds;
  DEFAULTS(wend_agent_settings, settings);
  settings.speed = 2;
  OK(wend_world_add_agent(world, V3(2, 0, 5), &settings, &guard));
  OK(wend_world_add_trigger(world, &(const wend_box){{0, 0, 0}, {1, 1, 10}}, NULL, &plate));
  OK(wend_world_move_triggers(world, &plate, &(const wend_transform){{6, 0, 0}, {0, 0, 0}, {1, 1, 1}}, 1, 1));
  OK(wend_world_go_to(world, &guard, V3(14, 0, 5), 1, NULL));
  const wend_event entered = wait_for(world, WEND_EVENT_TRIGGER_ENTER, &seconds);
  CHECK(entered.agent == guard && entered.trigger == plate);
  NEAR(seconds, (4 - settings.radius) / 2, 0.03);

  settings.speed = 4;
  OK(wend_world_change_agent(world, guard, &settings));
  NEAR(wait_for(world, WEND_EVENT_ARRIVED, &seconds).position.x, 14, 1e-6);
  NEAR(seconds, (14 - entered.position.x) / 4, 0.03);
  OK(wend_world_correct(world, &guard, V3(14, 0, 6), 1));
  OK(wend_world_get_agents(world, &guard, &state, 1));
  CHECK(state.navmesh == id && state.grounded && state.activity == WEND_ACTIVITY_IDLE);
  NEAR(state.position.z, 6, 1e-6);

  OK(wend_world_remove_agent(world, guard));
  OK(wend_world_add_agent(world, V3(2, 0, 5), NULL, &next));
  CHECK((uint32_t)next == (uint32_t)guard);
  FAILS(wend_world_get_agents(world, &guard, &state, 1), WEND_STALE_ID, "agent");
  wend_world_destroy(world);
}

static void a_player_jumps_meets_a_door_and_uses_it(void) {
  wend_navmesh_id id;
  wend_world* world = world_with_yard(NULL, &id);
  wend_agent_id player;
  wend_object_id door;
  double seconds;
  DEFAULTS(wend_object_settings, usable);
  usable.interactable = 1;
  OK(wend_world_add_agent(world, V3(2, 0, 5), NULL, &player));
  OK(wend_world_add_object(world, &(const wend_box){{6, 0, 4}, {7, 3, 6}}, &usable, &door));
  OK(wend_world_set_inputs(world, &player, &(const wend_input){{0, 0}, 0, 1, 0}, 1));
  NEAR(wait_for(world, WEND_EVENT_LANDED, &seconds).speed, 8.944, 0.01);  // The root of 2 * 20 * 2.
  OK(wend_world_set_inputs(world, &player, &(const wend_input){{1, 0}, 0, 0, 0}, 1));
  CHECK(wait_for(world, WEND_EVENT_COLLIDE, &seconds).object == door);
  OK(wend_world_set_inputs(world, &player, &(const wend_input){{0, 0}, 0, 0, 1}, 1));
  CHECK(wait_for(world, WEND_EVENT_INTERACT, &seconds).object == door);
  wend_world_destroy(world);
}

static void casts_meet_objects_and_triangles(void) {
  const wend_box unit = {{0, 0, 0}, {1, 1, 1}};
  const wend_vec3 from[] = {{0, 0.5, 0.5}, {2, 3, 2}, {0, 9, 0}}, to[] = {{8, 0.5, 0.5}, {2, -1, 2}, {1, 9, 0}};
  wend_world* world;
  wend_level* level;
  wend_object_id crate, found;
  wend_hit hits[3];
  wend_bool visible[3];
  uint32_t count;
  DEFAULTS(wend_object_settings, loose);
  loose.collision = WEND_COLLISION_DYNAMIC;
  loose.layers = 2;
  OK(wend_world_create(NULL, NULL, &world));
  OK(wend_level_create(&level));
  OK(add_floor(level, 0, 0, 9, 9, 0));
  OK(wend_world_set_level(world, level));
  wend_level_destroy(level);
  OK(wend_world_add_object(world, &unit, NULL, &found));
  OK(wend_world_remove_object(world, found));
  OK(wend_world_add_object(world, &unit, &loose, &crate));
  OK(wend_world_move_objects(world, &crate, &(const wend_transform){{4, 0, 0}, {0, 0, 0}, {1, 1, 1}}, 1, 0));

  OK(wend_world_cast(world, from, to, hits, 3, 2));
  CHECK(hits[0].blocked && hits[0].object == crate && hits[0].share == 0.5 && hits[0].normal.x == -1);
  CHECK(hits[1].blocked && hits[1].object == 0 && hits[1].share == 0.75 && hits[1].normal.y == 1);
  CHECK(!hits[2].blocked && hits[2].share == 1);
  OK(wend_world_line_of_sight(world, from, to, visible, 3, 1));
  CHECK(visible[0] && !visible[1] && visible[2]);
  OK(wend_world_sweep(world, &unit, V3(12, 0, 0), hits, 1, 2));
  CHECK(hits[0].object == crate);
  NEAR(hits[0].share, 0.25, 1e-6);

  const wend_box all = {{-9, -9, -9}, {9, 9, 9}};
  OK(wend_world_overlap(world, &all, 2, NULL, 0, &count));
  CHECK(count == 1);
  OK(wend_world_overlap(world, &all, 2, &found, 1, &count));
  CHECK(found == crate);
  OK(wend_world_enable_object(world, crate, 0));
  OK(wend_world_set_level(world, NULL));
  OK(wend_world_cast(world, from, to, hits, 2, 2));
  CHECK(!hits[0].blocked && !hits[1].blocked);
  wend_world_destroy(world);
}

static void two_of_a_crowd_pass_each_other(void) {
  wend_navmesh_id id;
  wend_world* world = world_with_yard(NULL, &id);
  const wend_vec3 goals[] = {{15, 0, 5}, {5, 0, 5}};
  wend_agent_id agents[2];
  wend_agent_state states[2];
  wend_profile* profile;
  wend_shapes shapes;
  DEFAULTS(wend_agent_settings, settings);
  settings.crowd = 1;
  OK(wend_profile_create(WEND_STYLE_PEDESTRIAN, NULL, &profile));
  OK(wend_world_add_crowd_profile(world, profile, &settings.profile));
  wend_profile_destroy(profile);
  for (int i = 0; i < 2; ++i) OK(wend_world_add_agent(world, &goals[1 - i], &settings, &agents[i]));
  OK(wend_world_go_to(world, agents, goals, 2, NULL));
  for (int frame = 0; frame < 400; ++frame) {
    OK(wend_world_step(world, 0.02, NULL));
    OK(wend_world_get_agents(world, agents, states, 2));
    const double x = states[0].position.x - states[1].position.x, z = states[0].position.z - states[1].position.z;
    CHECK(x * x + z * z > 0.59 * 0.59);
  }
  for (int i = 0; i < 2; ++i) NEAR(states[i].position.x, goals[i].x, 0.4);

  OK(wend_world_draw(world, WEND_VIEW_SCENE, &shapes));
  CHECK(shapes.line_count + shapes.triangle_count > 0);
  wend_world_destroy(world);
}

void test_agents(void) {
  an_agent_walks_through_a_trigger();
  a_player_jumps_meets_a_door_and_uses_it();
  casts_meet_objects_and_triangles();
  two_of_a_crowd_pass_each_other();
}
