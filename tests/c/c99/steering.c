#include "support.h"

/// Destroys the profile.
static wend_percept_id add_agent(wend_steering* steering, wend_profile* profile, const wend_vec3* position) {
  wend_profile_id kind;
  wend_percept_id agent;
  DEFAULTS(wend_percept_settings, settings);
  settings.max_speed = 4;
  OK(wend_steering_add_profile(steering, profile, &kind));
  OK(wend_steering_add_agent(steering, kind, position, NULL, &settings, &agent));
  wend_profile_destroy(profile);
  return agent;
}

static wend_profile* styled(wend_style style) {
  wend_profile* profile;
  OK(wend_profile_create(style, NULL, &profile));
  return profile;
}

static void an_agent_with_no_controller_is_only_advised(void) {
  wend_steering* steering;
  wend_profile* profile;
  wend_percept_state state;
  DEFAULTS(wend_profile_settings, settings);
  settings.controller = WEND_CONTROLLER_NONE;
  OK(wend_steering_create(WEND_SPACE_XY, NULL, NULL, &steering));
  OK(wend_profile_create(WEND_STYLE_EMPTY, &settings, &profile));
  OK(wend_profile_add_behaviour(profile, WEND_BEHAVIOUR_FOLLOW, NULL, NULL));
  FAILS(wend_profile_set_objective(profile, 3, NULL), WEND_INVALID_ARGUMENT, "0 to 2");
  const wend_percept_id agent = add_agent(steering, profile, V3(0, 0, 0));
  OK(wend_steering_go_to(steering, &agent, V3(-9, 0, 0), 1));
  OK(wend_steering_step(steering, 0.05));
  OK(wend_steering_get_states(steering, &agent, &state, 1));
  CHECK(state.position.x == 0);
  NEAR(state.wanted_velocity.x, -4, 1e-3);
  OK(wend_steering_move(steering, &agent, V3(-0.1, 0, 0), 1, 0));
  OK(wend_steering_step(steering, 0.05));
  OK(wend_steering_get_states(steering, &agent, &state, 1));
  NEAR(state.velocity.x, -2, 1e-3);
  wend_steering_destroy(steering);
}

static void a_ship_goes_round_a_rock(wend_space space) {
  wend_steering* steering;
  wend_percept_id rock;
  wend_percept_state state;
  wend_shapes shapes;
  DEFAULTS(wend_percept_settings, ball);
  ball.radius = 2;
  OK(wend_steering_create(space, NULL, NULL, &steering));
  OK(wend_steering_add_obstacle(steering, V3(10, 0, 0), NULL, &ball, &rock));
  const wend_percept_id ship = add_agent(steering, styled(WEND_STYLE_SHIP), V3(0, 0, 0));
  OK(wend_steering_go_to(steering, &ship, V3(20, 0, 0), 1));
  for (int frame = 0; frame < 400; ++frame) {
    OK(wend_steering_step(steering, 0.05));
    OK(wend_steering_get_states(steering, &ship, &state, 1));
    const wend_vec3 at = state.position;
    CHECK((at.x - 10) * (at.x - 10) + at.y * at.y + at.z * at.z > 2.5 * 2.5);
  }
  NEAR(state.position.x, 20, 0.2);
  OK(wend_steering_draw_insight(steering, ship, 2, &shapes));
  CHECK(shapes.line_count >= 16);
  wend_steering_destroy(steering);
}

static void a_worlds_flyer_follows_its_agent(void) {
  wend_navmesh_id id;
  wend_world* world = world_with_yard(NULL, &id);
  wend_steering* flyers;
  wend_agent_id player;
  wend_percept_id target;
  wend_percept_state state;
  OK(wend_world_add_agent(world, V3(15, 0, 5), NULL, &player));
  OK(wend_world_percept_of(world, player, &target));
  OK(wend_world_flyers(world, &flyers));
  const wend_percept_id drone = add_agent(flyers, styled(WEND_STYLE_SHIP), V3(0, 5, 0));
  OK(wend_steering_follow(flyers, drone, target, V3(0, 2, 0)));
  FAILS(wend_steering_step(flyers, 1), WEND_INVALID_ARGUMENT, "step the world");
  for (int frame = 0; frame < 300; ++frame) OK(wend_world_step(world, 0.05, NULL));
  OK(wend_steering_get_states(flyers, &drone, &state, 1));
  NEAR(state.position.x, 15, 0.2);
  NEAR(state.position.y, 0.9 + 2, 0.2);
  wend_steering_destroy(flyers);
  wend_world_destroy(world);
}

static void a_removed_percept_of_an_agent_is_made_again(void) {
  wend_navmesh_id id;
  wend_world* world = world_with_yard(NULL, &id);
  wend_steering* flyers;
  wend_agent_id player;
  wend_percept_id percept, again;
  wend_percept_state state;
  OK(wend_world_add_agent(world, V3(15, 0, 5), NULL, &player));
  OK(wend_world_flyers(world, &flyers));
  OK(wend_world_percept_of(world, player, &percept));
  OK(wend_steering_remove(flyers, percept));
  OK(wend_world_percept_of(world, player, &percept));
  OK(wend_world_teleport_agent(world, player, V3(4, 0, 5)));
  OK(wend_world_step(world, 0.05, NULL));
  OK(wend_steering_get_states(flyers, &percept, &state, 1));
  NEAR(state.position.x, 4, 1e-9);
  OK(wend_world_percept_of(world, player, &again));
  CHECK(again == percept);
  wend_steering_destroy(flyers);
  wend_world_destroy(world);
}

static void a_removed_percept_of_an_agent_is_made_again_in_2d(void) {
  wend_navmesh_id id;
  wend_world2* world = world_with_gap(&id);
  wend_steering* flyers;
  wend_agent_id player;
  wend_percept_id percept, again;
  wend_percept_state state;
  OK(wend_world2_add_agent(world, V2(15, 0), NULL, &player));
  OK(wend_world2_flyers(world, &flyers));
  OK(wend_world2_percept_of(world, player, &percept));
  OK(wend_steering_remove(flyers, percept));
  OK(wend_world2_percept_of(world, player, &percept));
  OK(wend_world2_teleport_agent(world, player, V2(4, 0)));
  OK(wend_world2_step(world, 0.05, NULL));
  OK(wend_steering_get_states(flyers, &percept, &state, 1));
  NEAR(state.position.x, 4, 1e-9);
  OK(wend_world2_percept_of(world, player, &again));
  CHECK(again == percept);
  wend_steering_destroy(flyers);
  wend_world2_destroy(world);
}

void test_steering(void) {
  an_agent_with_no_controller_is_only_advised();
  a_ship_goes_round_a_rock(WEND_SPACE_XY);
  a_ship_goes_round_a_rock(WEND_SPACE_XZ);
  a_ship_goes_round_a_rock(WEND_SPACE_XYZ);
  a_worlds_flyer_follows_its_agent();
  a_removed_percept_of_an_agent_is_made_again();
  a_removed_percept_of_an_agent_is_made_again_in_2d();
}
