#include "support.h"

static void an_older_callers_smaller_struct_works(void) {
  // As a header would have it that knew only the first fields. What follows them must be neither written nor read.
  const uint32_t old_size = offsetof(wend_bake_settings, max_step);
  wend_bake_settings settings;
  memset(&settings, 0xFF, sizeof settings);
  OK(wend_bake_settings_defaults(&settings, old_size));
  CHECK(settings.size == old_size && settings.agent_height == 1.8);
  for (size_t i = old_size; i < sizeof settings; ++i) CHECK(((const unsigned char*)&settings)[i] == 0xFF);

  wend_level* level;
  wend_navmesh* navmesh;
  wend_navmesh_info info;
  settings.agent_radius = 0.5;
  OK(wend_level_create(&level));
  OK(add_floor(level, 0, 0, 3, 3, 0));
  OK(wend_navmesh_bake(level, &settings, NULL, &navmesh));
  OK(wend_navmesh_get_info(navmesh, &info));
  CHECK(info.agent_radius == 0.5);
  wend_navmesh_destroy(navmesh);

  settings.size = 0;
  FAILS(wend_navmesh_bake(level, &settings, NULL, &navmesh), WEND_INVALID_ARGUMENT, "defaults function");
  CHECK(navmesh == NULL);
  settings.size = sizeof settings + 8;
  FAILS(wend_navmesh_bake(level, &settings, NULL, &navmesh), WEND_UNSUPPORTED, "as new as the header");
  FAILS(wend_bake_settings_defaults(&settings, sizeof settings + 8), WEND_UNSUPPORTED, "as new as the header");
  wend_level_destroy(level);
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
  an_older_callers_smaller_struct_works();
  a_long_message_is_cut_between_characters();
  handles_may_be_destroyed_in_any_order();
}
