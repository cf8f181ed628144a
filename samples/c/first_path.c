// Bakes the level that it is given, and prints a path across it.
#include <stdio.h>
#include <wend/wend.h>

int main(int argc, char** argv) {
  const wend_vec3 from = {-7, 0, 13}, to = {4, 3, -8};  // In samples/keep.glb.
  wend_level* level = NULL;
  wend_navmesh* navmesh = NULL;
  wend_world* world = NULL;
  wend_pathfinder* pathfinder = NULL;
  wend_navmesh_id id;
  wend_path path = {0};
  const int failed = wend_level_create(&level) || wend_level_add_file(level, argc > 1 ? argv[1] : "keep.glb", NULL) ||
                     wend_navmesh_bake(level, NULL, NULL, &navmesh) || wend_world_create(NULL, NULL, &world) ||
                     wend_world_add_navmesh(world, navmesh, NULL, NULL, &id) ||
                     wend_pathfinder_create(world, &pathfinder) ||
                     wend_pathfinder_find(pathfinder, &from, &to, &path, 1, NULL);
  if (failed)
    fprintf(stderr, "%s\n", wend_last_error());
  else
    printf("%s path of %.1f m\n", path.status == WEND_PATH_COMPLETE ? "complete" : "incomplete", path.length);
  for (uint32_t i = 0; i < path.point_count; ++i) {
    printf("%.2f %.2f %.2f\n", path.points[i].x, path.points[i].y, path.points[i].z);
  }
  wend_pathfinder_destroy(pathfinder);
  wend_world_destroy(world);
  wend_navmesh_destroy(navmesh);
  wend_level_destroy(level);
  return failed ? 2 : path.status != WEND_PATH_COMPLETE;
}
