#include <stdio.h>
#include <stdlib.h>

#include "support.h"

static const float square[] = {0, 0, 0, 0, 0, 4, 4, 0, 4, 4, 0, 0};
static const uint32_t square_indices[] = {0, 1, 2, 0, 2, 3};

/// Destroys the level.
static wend_box baked_bounds(wend_level* level) {
  const wend_bake_settings settings = coarse();
  wend_navmesh* navmesh;
  wend_navmesh_info info;
  OK(wend_navmesh_bake(level, &settings, NULL, &navmesh));
  OK(wend_navmesh_get_info(navmesh, &info));
  wend_navmesh_destroy(navmesh);
  wend_level_destroy(level);
  return info.bounds;
}

static void a_mirroring_matrix_keeps_the_fronts(void) {
  wend_level* level;
  DEFAULTS(wend_mesh_settings, mesh);
  mesh.matrix[0] = -2;
  mesh.matrix[13] = 7;
  OK(wend_level_create(&level));
  OK(wend_level_add_mesh(level, square, 12, square_indices, 6, "Floor", NULL, &mesh));
  const wend_box bounds = baked_bounds(level);
  NEAR(bounds.min.x, -7.5, 0.3);
  NEAR(bounds.max.z, 3.5, 0.3);
  NEAR(bounds.max.y, 7, 0.01);
}

static void bad_meshes_are_refused(void) {
  wend_level* level;
  wend_navmesh* navmesh;
  DEFAULTS(wend_mesh_settings, mesh);
  OK(wend_level_create(&level));
  FAILS(wend_level_add_mesh(level, square, 9, square_indices, 6, NULL, NULL, NULL), WEND_INVALID_DATA, "index 5 is 3");
  FAILS(wend_level_add_mesh(level, square, 11, square_indices, 3, NULL, NULL, NULL), WEND_INVALID_ARGUMENT, "of 3");
  FAILS(add_floor(level, 0, 0, NAN, 1, 0), WEND_INVALID_ARGUMENT, "item 2: `vertex` is not finite");
  mesh.matrix[3] = 5;
  FAILS(wend_level_add_mesh(level, square, 12, square_indices, 6, NULL, NULL, &mesh), WEND_INVALID_ARGUMENT, "column");
  mesh.matrix[3] = 0;
  mesh.clockwise = 1;  // So it faces down.
  OK(wend_level_add_mesh(level, square, 12, square_indices, 6, NULL, NULL, &mesh));
  FAILS(wend_navmesh_bake(level, NULL, NULL, &navmesh), WEND_NOTHING_WALKABLE, "");
  FAILS(wend_level_add_file(level, "no such level.obj", NULL), WEND_IO, "no such level.obj");
  wend_level_destroy(level);
}

static void bytes_are_read_with_settings_and_rules(void) {
  static const char file[] =
      "o Floor\nv 0 0 100\nv 400 0 100\nv 400 400 100\nv 0 400 100\nf 1 2 3 4\n"
      "o Far\nv 900 0 0\nv 1400 0 0\nv 1400 400 0\nf 5 6 7\n";
  wend_level* level;
  DEFAULTS(wend_import_settings, import);
  import.z_up = 1;
  import.scale = 0.01;
  OK(wend_level_create(&level));
  OK(wend_level_add_rule(level, "fa*", WEND_ROLE_IGNORED, NULL));
  OK(wend_level_add_bytes(level, "some/folder/with a long name.obj", (const uint8_t*)file, sizeof file - 1, &import));
  const wend_box bounds = baked_bounds(level);
  NEAR(bounds.max.x, 3.5, 0.3);
  NEAR(bounds.min.z, -3.5, 0.3);
  NEAR(bounds.min.y, 1, 0.01);
}

static void a_navmesh_is_saved_and_loaded(void) {
  const char* name = heap.in_use ? "a navmesh from the host's heap, \xC3\xA9.wend" : "a navmesh, \xC3\xA9.wend";
  wend_navmesh *baked = bake_yard(), *loaded, *read;
  wend_navmesh2* flat;
  uint32_t count, again;
  OK(wend_navmesh_save(baked, NULL, 0, &count));
  uint8_t *bytes = malloc(count), *copy = malloc(count);
  FAILS(wend_navmesh_save(baked, bytes, count - 1, &again), WEND_INVALID_ARGUMENT, "capacity");
  OK(wend_navmesh_save(baked, bytes, count, &again));
  OK(wend_navmesh_load(bytes, count, NULL, &loaded));
  OK(wend_navmesh_save_file(loaded, name));
  OK(wend_navmesh_load_file(name, NULL, &read));
  OK(wend_navmesh_save(read, copy, count, &again));
  CHECK(again == count && memcmp(bytes, copy, count) == 0);
  CHECK(wend_navmesh2_load_file(name, &flat) != WEND_OK && strstr(wend_last_error(), name));
  wend_navmesh_destroy(read);
  FAILS(wend_navmesh_load(bytes, count - 1, NULL, &read), WEND_INVALID_DATA, "");
  wend_navmesh_destroy(baked);
  wend_navmesh_destroy(loaded);
  free(bytes);
  free(copy);

  wend_navmesh_info info;
  flat = bake_gap();
  OK(wend_navmesh2_save_file(flat, name));
  wend_navmesh2_destroy(flat);
  OK(wend_navmesh2_load_file(name, &flat));
  OK(wend_navmesh2_get_info(flat, &info));
  CHECK(info.region_count == 8 && info.bounds.max.x == 22 && info.agent_height == 0.9);
  wend_navmesh2_destroy(flat);
  remove(name);
}

static wend_bool stop_half_way(void* user, double done) {
  *(double*)user = done;
  return done < 0.5;
}

static void a_bake_runs_on_the_hosts_jobs_and_can_be_cancelled(void) {
  size_t tasks = 0;
  double done = 0;
  wend_jobs* jobs;
  wend_level* level;
  wend_navmesh* navmesh;
  wend_navmesh_info info;
  wend_bake_settings settings = coarse();
  OK(wend_jobs_create(run_backward, &tasks, &jobs));
  OK(wend_level_create(&level));
  OK(wend_level_add_rule(level, "Start", WEND_ROLE_SPAWN, NULL));
  OK(wend_level_add_file(level, WEND_SAMPLES "gatehouse.obj", NULL));
  OK(wend_navmesh_bake(level, &settings, jobs, &navmesh));
  OK(wend_navmesh_get_info(navmesh, &info));
  CHECK(tasks > 0 && info.region_count > 1 && info.marker_count > 0);
  const wend_marker* start = &info.markers[info.marker_count - 1];
  CHECK(strcmp(start->name, "Start") == 0 && start->role == WEND_ROLE_SPAWN);
  wend_navmesh_destroy(navmesh);

  settings.progress = stop_half_way;
  settings.progress_user = &done;
  FAILS(wend_navmesh_bake(level, &settings, jobs, &navmesh), WEND_CANCELLED, "");
  CHECK(done >= 0.5 && done < 1);
  wend_level_destroy(level);
  wend_jobs_destroy(jobs);
}

void test_baking(void) {
  a_mirroring_matrix_keeps_the_fronts();
  bad_meshes_are_refused();
  bytes_are_read_with_settings_and_rules();
  a_navmesh_is_saved_and_loaded();
  a_bake_runs_on_the_hosts_jobs_and_can_be_cancelled();
}
