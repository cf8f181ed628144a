#include "support.h"

#include <stdlib.h>

Heap heap;

typedef struct Record {
  void* start;
  size_t size;
} Record;

void* heap_allocate(void* user, size_t size, size_t alignment) {
  CHECK(user == &heap && alignment >= sizeof(double) && (alignment & (alignment - 1)) == 0);
  ++heap.allocations;
  if (heap.refuse_from != 0 && heap.allocations >= heap.refuse_from) return NULL;
  char* start = malloc(sizeof(Record) + alignment + size);
  CHECK(start != NULL);
  char* memory = start + sizeof(Record);
  memory += -(uintptr_t)memory & (alignment - 1);
  ((Record*)(void*)memory)[-1] = (Record){start, size};
  heap.held += size;
  return memory;
}

void heap_release(void* user, void* memory, size_t size) {
  const Record record = ((Record*)memory)[-1];
  CHECK(user == &heap && record.size == size);
  heap.held -= size;
  free(record.start);
}

void run_backward(void* user, wend_task_fn task, void* context, uint32_t count) {
  *(size_t*)user += count;
  while (count > 0) task(context, --count);
}

wend_status add_floor(wend_level* level, float x0, float z0, float x1, float z1, float y) {
  const float corners[] = {x0, y, z0, x0, y, z1, x1, y, z1, x1, y, z0};
  const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
  return wend_level_add_mesh(level, corners, 12, indices, 6, NULL, NULL, NULL);
}

wend_bake_settings coarse(void) {
  DEFAULTS(wend_bake_settings, settings);
  settings.cell_size = settings.agent_radius = 0.25;
  return settings;
}

wend_navmesh* bake_yard(void) {
  const wend_bake_settings settings = coarse();
  wend_level* level;
  wend_navmesh* navmesh;
  OK(wend_level_create(&level));
  OK(add_floor(level, 0, 0, 20, 10, 0));
  OK(wend_navmesh_bake(level, &settings, NULL, &navmesh));
  wend_level_destroy(level);
  return navmesh;
}

wend_world* world_with_yard(const wend_jobs* jobs, wend_navmesh_id* id) {
  wend_navmesh* navmesh = bake_yard();
  wend_world* world;
  OK(wend_world_create(NULL, jobs, &world));
  OK(wend_world_add_navmesh(world, navmesh, NULL, NULL, id));
  wend_navmesh_destroy(navmesh);
  return world;
}

wend_navmesh2* bake_gap(void) {
  const wend_vec2 left[] = {{0, -1}, {10, 0}}, right[] = {{22, 0}, {12, -1}};
  wend_level2* level;
  wend_navmesh2* navmesh;
  OK(wend_level2_create(1, &level));
  OK(wend_level2_add_shape(level, WEND_SHAPE2_BOX, left, 2, 0));
  OK(wend_level2_add_shape(level, WEND_SHAPE2_BOX, right, 2, 0));
  OK(wend_navmesh2_bake(level, NULL, &navmesh));
  wend_level2_destroy(level);
  return navmesh;
}

wend_world2* world_with_gap(wend_navmesh_id* id) {
  wend_navmesh2* navmesh = bake_gap();
  wend_world2* world;
  OK(wend_world2_create(NULL, NULL, &world));
  OK(wend_world2_add_navmesh(world, navmesh, NULL, id));
  wend_navmesh2_destroy(navmesh);
  return world;
}

const wend_event* find_event(wend_events events, wend_event_kind kind) {
  for (uint32_t i = 0; i < events.item_count; ++i) {
    if (events.items[i].kind == kind) return &events.items[i];
  }
  return NULL;
}
