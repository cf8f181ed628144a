#include "support.h"

static wend_path2 path_between(wend_world2* world, const wend_vec2* from, const wend_vec2* to) {
  wend_pathfinder2* finder;
  wend_path2 path;
  OK(wend_pathfinder2_create(world, &finder));
  OK(wend_pathfinder2_find(finder, from, to, &path, 1, NULL));
  wend_pathfinder2_destroy(finder);
  path.points = NULL;
  path.steps = NULL;
  return path;
}

static wend_reason across(wend_world2* world) { return path_between(world, V2(2, 0), V2(20, 0)).reason; }

/// Destroys the level.
static wend_world2* world_of(wend_level2* level, wend_navmesh_id* id) {
  wend_navmesh2* navmesh;
  wend_world2* world;
  OK(wend_navmesh2_bake(level, NULL, &navmesh));
  OK(wend_world2_create(NULL, NULL, &world));
  OK(wend_world2_add_navmesh(world, navmesh, NULL, id));
  wend_navmesh2_destroy(navmesh);
  wend_level2_destroy(level);
  return world;
}

static void tiles_and_shapes_lie_where_they_are_put(void) {
  const uint8_t tiles[] = {WEND_TILE_RISING, WEND_TILE_SOLID, WEND_TILE_FALLING, 0, 0, 0, 0, WEND_TILE_ONE_WAY};
  const wend_vec2 rod[] = {{40, 0}, {44, 2}}, wedge[] = {{50, 0}, {54, 0}, {54, 4}}, wire[] = {{60, 5}, {64, 5}};
  const wend_vec2 over[] = {{11, 9}, {13, 9}, {15.5, 9}, {17, 9}, {30, 9}, {44, 9}, {53, 9}, {62, 9}};
  const double heights[] = {1, 2, 0.5, 4, 3, 3, 3, 5};
  wend_level2* level;
  wend_navmesh_id id;
  wend_place2 places[8];
  OK(wend_level2_create(2, &level));
  OK(wend_level2_add_tiles(level, tiles, 8, 4, V2(10, 0)));
  OK(wend_level2_add_shape(level, WEND_SHAPE2_CIRCLE, V2(30, 0), 1, 3));
  OK(wend_level2_add_shape(level, WEND_SHAPE2_CAPSULE, rod, 2, 1));
  OK(wend_level2_add_shape(level, WEND_SHAPE2_POLYGON, wedge, 3, 0));
  OK(wend_level2_add_shape(level, WEND_SHAPE2_CHAIN, wire, 2, 0));
  FAILS(wend_level2_add_shape(level, WEND_SHAPE2_BOX, wedge, 3, 0), WEND_INVALID_ARGUMENT, "takes 2");
  FAILS(wend_level2_add_tiles(level, (const uint8_t*)"\1\5", 2, 1, V2(0, 0)), WEND_INVALID_ARGUMENT, "item 1");
  FAILS(wend_level2_add_file(level, WEND_SAMPLES "chase.tmx", NULL), WEND_INVALID_ARGUMENT, "not empty");
  wend_world2* world = world_of(level, &id);
  OK(wend_world2_locate(world, over, places, 8, INFINITY));
  for (int i = 0; i < 8; ++i) NEAR(places[i].position.y, heights[i], 0.2);
  wend_world2_destroy(world);
}

static void a_ladder_is_climbed(void) {
  const wend_vec2 ground[] = {{0, -1}, {10, 0}}, loft[] = {{0, 6}, {10, 6}}, ladder[] = {{4.5, 0}, {5.5, 6}};
  wend_level2* level;
  wend_navmesh_id id;
  OK(wend_level2_create(1, &level));
  OK(wend_level2_add_shape(level, WEND_SHAPE2_BOX, ground, 2, 0));
  OK(wend_level2_add_shape(level, WEND_SHAPE2_ONE_WAY, loft, 2, 0));
  OK(wend_level2_add_shape(level, WEND_SHAPE2_LADDER, ladder, 2, 0));
  wend_world2* world = world_of(level, &id);
  NEAR(path_between(world, V2(1, 0), V2(8, 6)).length, 4 + 6 + 3, 1e-6);
  FAILS(wend_world2_move_navmesh(world, id, &(const wend_placement2){{1, 0}, 0, 1}), WEND_INVALID_ARGUMENT, "ladders");
  OK(wend_world2_remove_navmesh(world, id));
  CHECK(path_between(world, V2(1, 0), V2(8, 6)).reason == WEND_REASON_START_OFF_FLOOR);
  wend_world2_destroy(world);
}

static void jumps_links_and_areas_open_and_close_the_way(void) {
  const wend_vec2 ends[] = {{9, 0}, {13, 0}}, spikes[] = {{15, -0.1}, {16, -0.1}, {16, 0.5}, {15, 0.5}};
  wend_navmesh_id id;
  wend_world2* world = world_with_gap(&id);
  wend_jumps_id jumps;
  wend_link_id link;
  wend_area_id area;
  wend_place2 place;
  uint32_t hazard;
  DEFAULTS(wend_jump_settings2, feeble);
  feeble.jump_height = 0.1;
  OK(wend_world2_generate_jumps(world, &feeble, &jumps));
  CHECK(across(world) == WEND_REASON_NO_LINK);
  OK(wend_world2_generate_jumps(world, NULL, &jumps));
  CHECK(across(world) == WEND_REASON_ARRIVED);

  OK(wend_world2_tag(world, "hazard", &hazard));
  OK(wend_world2_add_area(world, spikes, 4, (uint64_t)1 << hazard, 0, &area));
  CHECK(across(world) == WEND_REASON_FORBIDDEN_TAG);
  OK(wend_world2_update_jumps(world, jumps, &spikes[0], &spikes[2]));
  CHECK(across(world) == WEND_REASON_ARRIVED);
  OK(wend_world2_move_area(world, area, &(const wend_placement2){{-10, 0}, 0, 1}));
  OK(wend_world2_locate(world, V2(5.5, 1), &place, 1, 2));
  CHECK(place.tags == (uint64_t)1 << hazard && place.navmesh == id && place.normal.y == 1);
  OK(wend_world2_remove_area(world, area));
  OK(wend_world2_remove_jumps(world, jumps));
  CHECK(across(world) == WEND_REASON_NO_LINK);

  DEFAULTS(wend_link_settings, portal);
  portal.kind = WEND_STEP_TELEPORT;
  OK(wend_world2_add_link(world, ends, 2, &portal, &link));
  OK(wend_world2_attach_link(world, link, 0, &place));
  NEAR(path_between(world, V2(2, 0), V2(20, 0)).length, 3.5 + 7, 1e-9);
  OK(wend_world2_enable_link(world, link, 0));
  CHECK(across(world) == WEND_REASON_LINK_DISABLED);
  wend_world2_destroy(world);
}

/// Adds a one-way platform as a navmesh of its own. `ladder` may be null.
static wend_navmesh_id add_loft(wend_world2* world, const wend_vec2 loft[2], const wend_vec2* ladder) {
  wend_level2* level;
  wend_navmesh2* navmesh;
  wend_navmesh_id id;
  OK(wend_level2_create(1, &level));
  OK(wend_level2_add_shape(level, WEND_SHAPE2_ONE_WAY, loft, 2, 0));
  if (ladder) OK(wend_level2_add_shape(level, WEND_SHAPE2_LADDER, ladder, 2, 0));
  OK(wend_navmesh2_bake(level, NULL, &navmesh));
  OK(wend_world2_add_navmesh(world, navmesh, NULL, &id));
  wend_navmesh2_destroy(navmesh);
  wend_level2_destroy(level);
  return id;
}

static void updated_jumps_follow_the_ladders(void) {
  // The ladder hangs above the ground, so it takes a jump.
  const wend_vec2 loft[] = {{3, 10}, {7, 10}}, ladder[] = {{4.5, 2.5}, {5.5, 10}};
  wend_navmesh_id ground;
  wend_world2* world = world_with_gap(&ground);
  wend_jumps_id jumps;
  OK(wend_world2_generate_jumps(world, NULL, &jumps));
  const wend_navmesh_id laddered = add_loft(world, loft, ladder);
  CHECK(path_between(world, V2(2, 0), V2(6, 10)).status == WEND_PATH_PARTIAL);
  OK(wend_world2_update_jumps(world, jumps, V2(3, 2.5), V2(7, 10)));
  CHECK(path_between(world, V2(2, 0), V2(6, 10)).status == WEND_PATH_COMPLETE);

  OK(wend_world2_remove_navmesh(world, laddered));
  const wend_navmesh_id bare = add_loft(world, loft, NULL);
  OK(wend_world2_update_jumps(world, jumps, V2(3, 2.5), V2(7, 10)));
  CHECK(path_between(world, V2(2, 0), V2(6, 10)).status == WEND_PATH_PARTIAL);
  CHECK(across(world) == WEND_REASON_ARRIVED);

  OK(wend_world2_remove_navmesh(world, bare));
  OK(wend_world2_remove_navmesh(world, ground));
  OK(wend_world2_update_jumps(world, jumps, V2(0, -1), V2(22, 10)));
  wend_world2_destroy(world);
}

static void updated_jumps_leave_out_a_platform_that_has_moved(void) {
  const wend_vec2 loft[] = {{3, 2}, {7, 2}};
  wend_navmesh_id ground;
  wend_world2* world = world_with_gap(&ground);
  const wend_navmesh_id platform = add_loft(world, loft, NULL);
  wend_jumps_id jumps;
  OK(wend_world2_generate_jumps(world, NULL, &jumps));
  CHECK(path_between(world, V2(2, 0), V2(6, 2)).reason == WEND_REASON_ARRIVED);
  OK(wend_world2_move_navmesh(world, platform, &(const wend_placement2){{1, 0}, 0, 1}));
  OK(wend_world2_update_jumps(world, jumps, V2(3, 2), V2(8, 2)));
  CHECK(path_between(world, V2(2, 0), V2(6, 2)).reason == WEND_REASON_NO_LINK);
  CHECK(across(world) == WEND_REASON_ARRIVED);
  OK(wend_world2_remove_jumps(world, jumps));
  CHECK(across(world) == WEND_REASON_NO_LINK);
  wend_world2_destroy(world);
}

static void an_agent_rides_a_timetable_and_jumps(void) {
  const wend_key2 keys[] = {{0, {0, 0}}, {2, {0, 4}}, {4, {0, 0}}};
  wend_navmesh_id id;
  wend_world2* world = world_with_gap(&id);
  wend_agent_id agent;
  wend_jumps_id jumps;
  wend_agent_state2 state;
  wend_events events;
  int jumped = 0;
  OK(wend_world2_add_agent(world, V2(2, 0), NULL, &agent));
  OK(wend_world2_set_timetable(world, id, keys, 3));
  OK(wend_world2_go_to(world, &agent, V2(9, 0), 1, NULL));
  OK(wend_world2_step(world, 1, NULL));
  OK(wend_world2_get_agents(world, &agent, &state, 1));
  NEAR(state.position.x, 2 + 5, 1e-6);  // The default is 5 tiles a second.
  NEAR(state.position.y, 2, 1e-9);
  CHECK(state.facing == 1 && state.grounded && state.navmesh == id && state.activity == WEND_ACTIVITY_WALKING);

  OK(wend_world2_set_timetable(world, id, NULL, 0));
  OK(wend_world2_generate_jumps(world, NULL, &jumps));
  OK(wend_world2_chase(world, &agent, 1, V2(20, 2), V2(0, 0), 3));
  for (int frame = 0; frame < 300; ++frame) {
    OK(wend_world2_step(world, 0.02, &events));
    const wend_event* started = find_event(events, WEND_EVENT_LINK_STARTED);
    jumped += started && started->link_kind == WEND_STEP_JUMP && started->agent == agent;
  }
  OK(wend_world2_get_agents(world, &agent, &state, 1));
  CHECK(jumped == 1);
  NEAR(state.position.x, 17, 0.11);
  wend_world2_destroy(world);
}

/// The rules of docs/jumps.md for the default agent, over the level with the gap.
static void move_body(wend_body2* body, wend_buttons2 held) {
  const double tick = 1.0 / 60, was = body->position.y;
  body->velocity.x = 5.0 * held.right - 5.0 * held.left;
  if (held.jump && body->grounded) body->velocity.y = 16.733200530681511;  // The root of 2 * 40 * 3.5.
  body->velocity.y -= 40 * tick;
  body->position.x += body->velocity.x * tick;
  body->position.y += body->velocity.y * tick;
  body->grounded = was >= 0 && body->position.y <= 0 && fabs(body->position.x - 11) > 0.75;
  if (body->grounded) body->position.y = body->velocity.y = 0;
}

static void a_driver_takes_a_body_over_the_gap(void) {
  wend_navmesh_id id;
  wend_world2* world = world_with_gap(&id);
  wend_jumps_id jumps;
  wend_driver2* driver;
  wend_body2 body = {{2, 0}, {0, 0}, 1};
  wend_buttons2 held;
  wend_events events = {NULL, 0};
  OK(wend_world2_generate_jumps(world, NULL, &jumps));
  OK(wend_driver2_create(world, jumps, &body.position, NULL, &driver));
  wend_world2_destroy(world);
  OK(wend_driver2_go_to(driver, V2(20, 0)));
  for (int tick = 0; !find_event(events, WEND_EVENT_ARRIVED); ++tick) {
    CHECK(tick < 400);
    OK(wend_driver2_tick(driver, &body, &events, &held));
    move_body(&body, held);
  }
  NEAR(body.position.x, 20, 0.2);
  CHECK(body.grounded);
  wend_driver2_destroy(driver);
}

static void a_tiled_map_is_read_with_y_up(void) {
  wend_level2* level;
  wend_navmesh2* navmesh;
  wend_navmesh_info info;
  OK(wend_level2_create(1, &level));
  OK(wend_level2_add_file(level, WEND_SAMPLES "chase.tmx", NULL));
  OK(wend_navmesh2_bake(level, NULL, &navmesh));
  OK(wend_navmesh2_get_info(navmesh, &info));
  CHECK(info.marker_count == 2 && strcmp(info.markers[0].name, "Player") == 0);
  CHECK(info.markers[0].box.min.x == 104 && info.markers[0].box.min.y == -192);
  wend_navmesh2_destroy(navmesh);
  wend_level2_destroy(level);
}

void test_platformer(void) {
  tiles_and_shapes_lie_where_they_are_put();
  a_ladder_is_climbed();
  jumps_links_and_areas_open_and_close_the_way();
  updated_jumps_follow_the_ladders();
  updated_jumps_leave_out_a_platform_that_has_moved();
  an_agent_rides_a_timetable_and_jumps();
  a_driver_takes_a_body_over_the_gap();
  a_tiled_map_is_read_with_y_up();
}
