#include "support.h"

enum { CROWD = 8 };

/// A little of everything. Each call gives its status, so that it can run while memory is short.
typedef struct Game {
  size_t tasks;
  wend_jobs* jobs;
  wend_level* level;
  wend_level2* level2;
  wend_navmesh* navmesh;
  wend_navmesh2* navmesh2;
  wend_world* world;
  wend_world2* world2;
  wend_pathfinder* finder;
  wend_pathfinder2* finder2;
  wend_profile* profile;
  wend_steering* steering;
  wend_navmesh_id floor;
  wend_trigger_id trigger;
  wend_agent_id walkers[CROWD], runner;
  wend_percept_id birds[CROWD];
} Game;

#define TRY(call)                         \
  do {                                    \
    const wend_status status = call;      \
    if (status != WEND_OK) return status; \
  } while (0)

static wend_status load(Game* game) {
  const uint8_t tiles[] = {1, 1, 1, 1, 0, 1, 1, 1, 1};
  const wend_bake_settings bake = coarse();
  uint64_t id;
  DEFAULTS(wend_agent_settings, walker);
  TRY(wend_jobs_create(run_backward, &game->tasks, &game->jobs));
  TRY(wend_level_create(&game->level));
  TRY(add_floor(game->level, 0, 0, 10, 3, 0));
  TRY(add_floor(game->level, 7, 3, 10, 9, 0));
  TRY(wend_navmesh_bake(game->level, &bake, game->jobs, &game->navmesh));
  TRY(wend_world_create(NULL, game->jobs, &game->world));
  TRY(wend_world_add_navmesh(game->world, game->navmesh, NULL, NULL, &game->floor));
  TRY(wend_world_set_level(game->world, game->level));
  TRY(wend_world_add_trigger(game->world, &(const wend_box){{4, 0, 0}, {5, 1, 3}}, NULL, &game->trigger));
  TRY(wend_pathfinder_create(game->world, &game->finder));

  TRY(wend_level2_create(1, &game->level2));
  TRY(wend_level2_add_tiles(game->level2, tiles, 9, 9, V2(0, -1)));
  TRY(wend_navmesh2_bake(game->level2, NULL, &game->navmesh2));
  TRY(wend_world2_create(NULL, NULL, &game->world2));
  TRY(wend_world2_add_navmesh(game->world2, game->navmesh2, NULL, &id));
  TRY(wend_world2_generate_jumps(game->world2, NULL, &id));
  TRY(wend_world2_add_agent(game->world2, V2(1, 0), NULL, &game->runner));
  TRY(wend_pathfinder2_create(game->world2, &game->finder2));

  TRY(wend_profile_create(WEND_STYLE_FLOCK, NULL, &game->profile));
  TRY(wend_steering_create(WEND_SPACE_XYZ, NULL, game->jobs, &game->steering));
  TRY(wend_steering_add_profile(game->steering, game->profile, &id));
  for (int i = 0; i < CROWD; ++i) {
    walker.crowd = i > 1;
    TRY(wend_world_add_agent(game->world, V3(1 + i, 0, 1), &walker, &game->walkers[i]));
    TRY(wend_steering_add_agent(game->steering, id, V3(2 * i, 0, 0), NULL, NULL, &game->birds[i]));
  }
  return WEND_OK;
}

/// Everyone turns round after each 100 frames.
static wend_status play(Game* game, int frame) {
  const int out = frame / 100 % 2 == 0;
  wend_vec3 goals[CROWD];
  wend_path paths[CROWD];
  wend_path2 path2;
  wend_place places[CROWD];
  wend_floor_hit floor_hit;
  wend_hit hit;
  wend_agent_state states[CROWD];
  wend_agent_state2 state2;
  wend_percept_state birds[CROWD];
  wend_events events;
  DEFAULTS(wend_path_settings, settings);
  for (int i = 0; i < CROWD; ++i) goals[i] = out ? (wend_vec3){8.5, 0, 1 + i} : (wend_vec3){1 + i, 0, 1};
  if (frame % 100 == 0) {
    TRY(wend_world_go_to(game->world, game->walkers, goals, CROWD, NULL));
    TRY(wend_world2_go_to(game->world2, &game->runner, V2(out ? 8 : 1, 0), 1, NULL));
  }
  TRY(wend_world_move_navmesh(game->world, game->floor, &(const wend_placement){{0, 0.001 * out, 0}, 0}));
  TRY(wend_world_step(game->world, 0.05, &events));
  TRY(wend_world_get_agents(game->world, game->walkers, states, CROWD));
  TRY(wend_world_nearest(game->world, goals, places, CROWD, 2, &settings));
  TRY(wend_world_raycast(game->world, &states[0].position, goals, &floor_hit, 1, NULL));
  TRY(wend_world_cast(game->world, V3(1, 1, 1), V3(2, -1, 1), &hit, 1, 1));
  TRY(wend_pathfinder_find(game->finder, &states[0].position, &goals[CROWD - 1], paths, 1, &settings));
  TRY(wend_world2_step(game->world2, 0.05, &events));
  TRY(wend_world2_get_agents(game->world2, &game->runner, &state2, 1));
  TRY(wend_pathfinder2_find(game->finder2, V2(1, 0), V2(8, 0), &path2, 1, NULL));
  TRY(wend_steering_go_to(game->steering, game->birds, goals, CROWD));
  TRY(wend_steering_step(game->steering, 0.05));
  return wend_steering_get_states(game->steering, game->birds, birds, CROWD);
}

static void unload(Game* game) {
  wend_jobs_destroy(game->jobs);
  wend_level_destroy(game->level);
  wend_level2_destroy(game->level2);
  wend_navmesh_destroy(game->navmesh);
  wend_navmesh2_destroy(game->navmesh2);
  wend_world_destroy(game->world);
  wend_world2_destroy(game->world2);
  wend_pathfinder_destroy(game->finder);
  wend_pathfinder2_destroy(game->finder2);
  wend_profile_destroy(game->profile);
  wend_steering_destroy(game->steering);
  CHECK(heap.held == 0);
}

static void warmed_up_frames_allocate_nothing(void) {
  Game game = {0};
  OK(load(&game));
  CHECK(heap.held > 10000);
  FAILS(wend_set_allocator(NULL, NULL, NULL), WEND_INVALID_ARGUMENT, "destroy every handle");
  for (int frame = 0; frame < 1000; ++frame) OK(play(&game, frame));
  const size_t before = heap.allocations;
  for (int frame = 1000; frame < 1400; ++frame) OK(play(&game, frame));
  NEAR(heap.allocations - before, 0, 0);
  unload(&game);
}

static void a_lack_of_memory_is_reported_and_leaks_nothing(void) {
  wend_status status = WEND_OUT_OF_MEMORY;
  for (size_t allowed = 1; status != WEND_OK; allowed += 1 + allowed / 200) {
    Game game = {0};
    heap.refuse_from = heap.allocations + allowed;
    status = load(&game);
    if (status == WEND_OK) status = play(&game, 0);
    if (status != WEND_OK) FAILS(status, WEND_OUT_OF_MEMORY, "memory");
    unload(&game);
  }
  heap.refuse_from = 0;
}

static void the_system_heap_serves_again(void) {
  Game game = {0};
  const size_t before = heap.allocations;
  OK(wend_set_allocator(NULL, NULL, NULL));
  OK(load(&game));
  CHECK(heap.allocations == before);
  // What the system gave goes back to it, though the host's allocator has been set since.
  OK(wend_set_allocator(heap_allocate, heap_release, &heap));
  OK(play(&game, 0));
  unload(&game);
}

void test_memory(void) {
  warmed_up_frames_allocate_nothing();
  a_lack_of_memory_is_reported_and_leaks_nothing();
  the_system_heap_serves_again();
}
