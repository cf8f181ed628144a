#ifndef WEND_TESTS_SUPPORT_H
#define WEND_TESTS_SUPPORT_H

#include <math.h>
#include <stddef.h>
#include <string.h>
#include <wend/wend.h>

// The first failure ends the program.
#define CHECK(claim) check_true(claim, #claim, __FILE__, __LINE__)
#define NEAR(value, wanted, within) check_near(value, wanted, within, #value, __FILE__, __LINE__)
#define FAILS(call, status, words) check_status(call, status, words, #call, __FILE__, __LINE__)
#define OK(call) FAILS(call, WEND_OK, "")
#define DEFAULTS(type, name) \
  type name;                 \
  OK(type##_defaults(&name, sizeof name))
#define V2(x, y) (&(const wend_vec2){x, y})
#define V3(x, y, z) (&(const wend_vec3){x, y, z})

void check_true(int claim, const char* code, const char* file, int line);
void check_near(double value, double wanted, double within, const char* code, const char* file, int line);
void check_status(wend_status status, wend_status wanted, const char* words, const char* code, const char* file,
                  int line);

/// The host's allocator. It is for one thread, and `free` would crash on its blocks.
typedef struct Heap {
  int in_use;
  size_t allocations;
  size_t held;
  size_t refuse_from;  ///< Unless it is 0, this allocation and all later ones fail.
} Heap;
extern Heap heap;
void* heap_allocate(void* user, size_t size, size_t alignment);
void heap_release(void* user, void* memory, size_t size);

/// A job system that runs the tasks backward, and counts them in the `size_t` at `user`.
void run_backward(void* user, wend_task_fn task, void* context, uint32_t count);

/// Adds a level rectangle.
wend_status add_floor(wend_level* level, float x0, float z0, float x1, float z1, float y);
/// Cells of a quarter of a metre, of which the agent's radius is one.
wend_bake_settings coarse(void);
/// One floor from the origin to (20, 0, 10).
wend_navmesh* bake_yard(void);
wend_world* world_with_yard(const wend_jobs* jobs, wend_navmesh_id* id);
/// Ground at y = 0 from x = 0 to 10 and from 12 to 22, with tiles of 1.
wend_navmesh2* bake_gap(void);
wend_world2* world_with_gap(wend_navmesh_id* id);

/// The first event of a kind, or null.
const wend_event* find_event(wend_events events, wend_event_kind kind);

void test_library(void);
void test_baking(void);
void test_paths(void);
void test_agents(void);
void test_platformer(void);
void test_steering(void);
void test_memory(void);

#endif
