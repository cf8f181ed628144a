#include "support.h"

static void a_size_that_no_older_header_gives_is_refused(void) {
  wend_level* level;
  wend_navmesh* navmesh;
  DEFAULTS(wend_bake_settings, settings);
  OK(wend_level_create(&level));
  FAILS(wend_bake_settings_defaults(&settings, sizeof(wend_bake_settings*)), WEND_INVALID_ARGUMENT, "not of a pointer");
  settings.size = offsetof(wend_bake_settings, progress_user);
  FAILS(wend_navmesh_bake(level, &settings, NULL, &navmesh), WEND_INVALID_ARGUMENT, "never had");
  settings.size = 0;
  FAILS(wend_navmesh_bake(level, &settings, NULL, &navmesh), WEND_INVALID_ARGUMENT, "defaults function");
  CHECK(navmesh == NULL);
  settings.size = sizeof settings + 8;
  FAILS(wend_navmesh_bake(level, &settings, NULL, &navmesh), WEND_UNSUPPORTED, "as new as the header");
  FAILS(wend_bake_settings_defaults(&settings, sizeof settings + 8), WEND_UNSUPPORTED, "as new as the header");
  wend_level_destroy(level);
}

static void the_settings_of_2d_worlds_and_goals_can_grow(void) {
  wend_world2* world;
  DEFAULTS(wend_world_settings2, settings);
  DEFAULTS(wend_goal_settings2, goal);
  settings.size += 8;
  FAILS(wend_world2_create(&settings, NULL, &world), WEND_UNSUPPORTED, "as new as the header");
  settings.size -= 8;
  OK(wend_world2_create(&settings, NULL, &world));
  OK(wend_world2_go_to(world, NULL, NULL, 0, &goal));
  goal.size += 8;
  FAILS(wend_world2_go_to(world, NULL, NULL, 0, &goal), WEND_UNSUPPORTED, "as new as the header");
  wend_world2_destroy(world);
}

static void a_long_message_is_cut_between_characters(void) {
  wend_world* world;
  uint32_t size;
  char name[4001] = {0};
  for (size_t i = 0; i < 4000; i += 4) memcpy(name + i, "\xF0\x9F\x99\x82", 4);
  OK(wend_world_create(NULL, NULL, &world));
  FAILS(wend_world_find_agent_size(world, name, &size), WEND_INVALID_ARGUMENT, "`\xF0");
  CHECK(strlen(wend_last_error()) < 4000 && strlen(wend_last_error()) % 4 == 1);
  wend_world_destroy(world);
}

static void handles_may_be_destroyed_in_any_order(void) {
  size_t tasks = 0;
  wend_jobs* jobs;
  wend_navmesh_id id;
  wend_pathfinder* pathfinder;
  wend_steering* flyers;
  wend_percept_id rock;
  wend_path path;
  OK(wend_jobs_create(run_backward, &tasks, &jobs));
  wend_world* world = world_with_yard(jobs, &id);
  wend_jobs_destroy(jobs);
  OK(wend_pathfinder_create(world, &pathfinder));
  OK(wend_world_flyers(world, &flyers));
  wend_world_destroy(world);
  OK(wend_pathfinder_find(pathfinder, V3(1, 0, 1), V3(4, 0, 5), &path, 1, NULL));
  NEAR(path.length, 5, 1e-9);
  wend_pathfinder_destroy(pathfinder);
  OK(wend_steering_add_obstacle(flyers, V3(0, 0, 0), NULL, NULL, &rock));
  wend_steering_destroy(flyers);
}

void test_library(void) {
  a_size_that_no_older_header_gives_is_refused();
  the_settings_of_2d_worlds_and_goals_can_grow();
  a_long_message_is_cut_between_characters();
  handles_may_be_destroyed_in_any_order();
}
