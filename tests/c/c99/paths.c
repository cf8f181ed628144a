#include "support.h"

static void queries_follow_a_moved_navmesh(void) {
  wend_navmesh_id id;
  wend_world* world = world_with_yard(NULL, &id);
  const wend_placement turned = {{100, 5, 0}, 90};  // Its x becomes -z.
  const wend_vec3 points[] = {{103, 6, -8}, {103, 9, -8}, {0, 0, 0}};
  wend_place places[3];
  wend_floor_hit hit;
  OK(wend_world_move_navmesh(world, id, &turned));
  OK(wend_world_locate(world, points, places, 3, 2, 0, NULL));
  CHECK(places[0].navmesh == id && places[1].navmesh == 0 && places[2].navmesh == 0);
  NEAR(places[0].position.y, 5, 0.01);
  NEAR(places[0].local.x, 8, 1e-9);
  OK(wend_world_nearest(world, points, places, 3, 10, NULL));
  CHECK(places[1].navmesh == id && places[2].navmesh == 0);

  OK(wend_world_raycast(world, V3(103, 5, -8), V3(123, 5, -8), &hit, 1, NULL));
  CHECK(hit.blocked && hit.place.navmesh == id);
  NEAR(hit.place.position.x, 109.5, 0.3);
  NEAR(hit.share, (hit.place.position.x - 103) / 20, 1e-9);
  NEAR(hit.normal.x, -1, 1e-9);
  OK(wend_world_raycast(world, V3(103, 9, -8), V3(104, 5, -8), &hit, 1, NULL));
  CHECK(hit.blocked && hit.place.navmesh == 0);

  OK(wend_world_remove_navmesh(world, id));
  FAILS(wend_world_move_navmesh(world, id, &turned), WEND_STALE_ID, "");
  wend_world_destroy(world);
}

static void a_link_joins_two_navmeshes(void) {
  wend_navmesh_id near, far;
  wend_world* world = world_with_yard(NULL, &near);
  wend_navmesh* yard = bake_yard();
  const wend_vec3 ends[] = {{18, 0, 5}, {32, 0, 5}}, from[] = {{2, 0, 5}, {1, 0, 1}}, to[] = {{40, 0, 5}, {4, 0, 5}};
  wend_pathfinder* finder;
  wend_path paths[2];
  wend_link_id link;
  wend_place place;
  uint32_t other, rope;
  OK(wend_world_add_navmesh(world, yard, &(const wend_placement){{30, 0, 0}, 0}, NULL, &far));
  OK(wend_pathfinder_create(world, &finder));
  OK(wend_pathfinder_find(finder, from, to, paths, 1, NULL));
  CHECK(paths[0].status == WEND_PATH_PARTIAL && paths[0].reason == WEND_REASON_NO_LINK);

  DEFAULTS(wend_link_settings, swing);
  DEFAULTS(wend_path_settings, settings);
  OK(wend_world_tag(world, "other", &other));
  OK(wend_world_tag(world, "rope", &rope));
  swing.kind = WEND_STEP_CUSTOM + 1;
  swing.tags = (uint64_t)1 << rope;
  settings.costs[rope] = 3;
  OK(wend_world_add_link(world, ends, 2, &swing, &link));
  OK(wend_pathfinder_find(finder, from, to, paths, 2, &settings));
  NEAR(paths[0].length, 38, 1e-6);
  NEAR(paths[0].cost, 24 + 3 * 14, 1e-6);
  CHECK(paths[0].step_count == 3 && paths[0].steps[1].link == link && paths[0].steps[1].kind == swing.kind);
  CHECK(paths[0].steps[1].to_point == 1 && paths[0].steps[0].link == 0);
  CHECK(paths[1].point_count == 2 && paths[1].points[0].x == 1 && paths[1].points[1].z == 5);

  OK(wend_world_nearest(world, V3(35, 0, 5), &place, 1, 1, NULL));
  OK(wend_world_attach_link(world, link, 1, &place));
  OK(wend_world_replace_navmesh(world, far, yard));
  OK(wend_pathfinder_find(finder, from, to, paths, 1, NULL));
  NEAR(paths[0].points[2].x, 35, 1e-9);

  OK(wend_world_block_tag(world, rope, 1));
  OK(wend_pathfinder_find(finder, from, to, paths, 1, NULL));
  CHECK(paths[0].reason == WEND_REASON_FORBIDDEN_TAG);
  OK(wend_world_block_tag(world, rope, 0));
  OK(wend_world_enable_link(world, link, 0));
  settings.partial = 0;
  OK(wend_pathfinder_find(finder, from, to, paths, 1, &settings));
  CHECK(paths[0].status == WEND_PATH_NONE && paths[0].reason == WEND_REASON_LINK_DISABLED && !paths[0].point_count);
  OK(wend_world_remove_link(world, link));
  FAILS(wend_world_enable_link(world, link, 1), WEND_STALE_ID, "");
  wend_pathfinder_destroy(finder);
  wend_navmesh_destroy(yard);
  wend_world_destroy(world);
}

static void generated_jumps_sizes_and_volumes_count(void) {
  const float door[] = {4, -1, -1, 5, 2, 5};
  wend_bake_settings bake = coarse();
  wend_level* level;
  wend_navmesh *plain, *leaping;
  wend_world* world;
  wend_pathfinder* finder;
  wend_navmesh_id id;
  wend_path path;
  uint32_t shut;
  DEFAULTS(wend_mesh_settings, volume);
  DEFAULTS(wend_path_settings, settings);
  volume.role = WEND_ROLE_TAG_VOLUME;
  OK(wend_level_create(&level));
  OK(add_floor(level, 0, 0, 8, 4, 0));
  OK(add_floor(level, 8.5f, 0, 14, 4, 0));
  OK(wend_level_add_mesh(level, door, 6, NULL, 0, "Door", "shut", &volume));
  OK(wend_navmesh_bake(level, &bake, NULL, &plain));
  bake.generate_jumps = 1;
  OK(wend_navmesh_bake(level, &bake, NULL, &leaping));
  OK(wend_world_create(NULL, NULL, &world));
  OK(wend_world_add_navmesh(world, plain, NULL, "snail", &id));
  OK(wend_world_add_navmesh(world, leaping, NULL, "hare", &id));
  OK(wend_pathfinder_create(world, &finder));
  OK(wend_pathfinder_find(finder, V3(1, 0, 2), V3(12, 0, 2), &path, 1, NULL));
  CHECK(path.reason == WEND_REASON_NO_LINK);

  OK(wend_world_find_agent_size(world, "hare", &settings.agent_size));
  OK(wend_world_tag(world, "shut", &shut));
  settings.costs[shut] = INFINITY;
  OK(wend_pathfinder_find(finder, V3(1, 0, 2), V3(12, 0, 2), &path, 1, &settings));
  CHECK(path.reason == WEND_REASON_FORBIDDEN_TAG);
  OK(wend_world_enable_volume(world, "Door", 0));
  OK(wend_pathfinder_find(finder, V3(1, 0, 2), V3(12, 0, 2), &path, 1, &settings));
  CHECK(path.status == WEND_PATH_COMPLETE && path.steps[path.step_count - 2].kind == WEND_STEP_JUMP);
  wend_pathfinder_destroy(finder);
  wend_world_destroy(world);
  wend_navmesh_destroy(plain);
  wend_navmesh_destroy(leaping);
  wend_level_destroy(level);
}

static void a_search_takes_the_cheapest_goal(void) {
  wend_navmesh_id id;
  wend_world* world = world_with_yard(NULL, &id);
  const wend_vec3 goals[] = {{19, 0, 9}, {4, 0, 5}, {NAN, 0, 0}};
  wend_pathfinder* finder;
  wend_path path, paths[3];
  wend_place first, second;
  OK(wend_pathfinder_create(world, &finder));
  FAILS(wend_pathfinder_resume(finder, 0, &path), WEND_INVALID_ARGUMENT, "no search");
  FAILS(wend_pathfinder_find(finder, goals, goals, paths, 3, NULL), WEND_INVALID_ARGUMENT, "item 2: `from`");
  OK(wend_pathfinder_start(finder, V3(1, 0, 1), goals, 2, NULL));
  OK(wend_pathfinder_resume(finder, 0, &path));
  CHECK(path.status == WEND_PATH_COMPLETE && path.goal == 1);
  NEAR(path.length, 5, 1e-9);

  OK(wend_pathfinder_random_place(finder, V3(10, 0, 5), 2, 7, NULL, &first));
  OK(wend_pathfinder_random_place(finder, V3(10, 0, 5), 2, 8, NULL, &second));
  CHECK(first.navmesh == id && first.position.x != second.position.x && fabs(first.position.x - 10) <= 2);
  wend_pathfinder_destroy(finder);
  wend_world_destroy(world);
}

void test_paths(void) {
  queries_follow_a_moved_navmesh();
  a_link_joins_two_navmeshes();
  generated_jumps_sizes_and_volumes_count();
  a_search_takes_the_cheapest_goal();
}
