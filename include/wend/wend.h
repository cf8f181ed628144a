// Wend's C99 API. docs/c-api.md is its guide. These rules hold for every call:
//
// - A function returns `WEND_OK`, which is 0, or else a status that `wend_last_error` explains.
// - 3D space is right-handed, Y up, in metres. Names that end in 2 are for 2D, which is Y up in your own units.
//   Angles are degrees, and text is UTF-8.
// - A struct whose first field is `size` may grow: fill it with its `_defaults` function, then change what you like.
//   Null in its place stands for the defaults. New fields start past its old `sizeof`, never in its padding. Other
//   structs never change.
// - No other pointer may be null unless its comment says so. NaN in a number that is used is an error.
// - An array's length is the next `uint32_t` parameter. A call over arrays stops at the first item that fails. One that
//   takes a `capacity` writes at most that many, and gives the `count` that there are.
// - Wend copies what it is given. Handles may be destroyed in any order, and destroying null does nothing.
// - Many threads may use a handle at once through `const` pointers, while none uses it otherwise. A call on a
//   world's pathfinder counts as a `const` call on that world, and one on its flyers or drivers as a call on it.
#ifndef WEND_WEND_H
#define WEND_WEND_H

#include <stddef.h>
#include <stdint.h>

#if defined(WEND_BUILDING_C_API) && defined(_WIN32)
#define WEND_API __declspec(dllexport)
#elif defined(WEND_BUILDING_C_API)
#define WEND_API __attribute__((visibility("default")))
#else
#define WEND_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-*, readability-identifier-naming)

// == The library ==

typedef uint32_t wend_status;
enum {
  WEND_OK = 0,
  WEND_INVALID_ARGUMENT = 1,  ///< A setting or argument is null or out of range.
  WEND_INVALID_DATA = 2,      ///< A file or mesh is cut, corrupt or contradicts itself.
  WEND_UNSUPPORTED = 3,       ///< A format, version or feature that this build lacks.
  WEND_LIMIT_EXCEEDED = 4,
  WEND_NOTHING_WALKABLE = 5,  ///< The level has no floor that the agent can stand on.
  WEND_IO = 6,                ///< The system refused to read or write a file.
  WEND_OUT_OF_MEMORY = 7,     ///< What the call was changing is then fit only to be destroyed.
  WEND_CANCELLED = 8,
  WEND_INTERNAL = 9,  ///< A fault in Wend itself.
  WEND_STALE_ID = 10  ///< What an id named has been removed.
};

enum {
  WEND_AUTO = -1,  ///< In a field that allows it: Wend chooses.
  WEND_MAX_TAGS = 64
};

/// 0 is false, and anything else is true.
typedef uint32_t wend_bool;

// An id names something in one world or steering, and goes stale when that is removed. 0 names nothing. The low 32 bits
// are a small index, which is used again, for arrays of your own.
typedef uint64_t wend_navmesh_id;
typedef uint64_t wend_link_id;
typedef uint64_t wend_area_id;
typedef uint64_t wend_jumps_id;
typedef uint64_t wend_agent_id;
typedef uint64_t wend_object_id;
typedef uint64_t wend_trigger_id;
typedef uint64_t wend_profile_id;
typedef uint64_t wend_percept_id;

/// Runs Wend's parallel work.
typedef struct wend_jobs wend_jobs;
/// Plain geometry, to be baked.
typedef struct wend_level wend_level;
/// 2D colliders, to be baked.
typedef struct wend_level2 wend_level2;
/// A baked level. It never changes.
typedef struct wend_navmesh wend_navmesh;
/// A baked 2D level: its ground, moving platforms, links and tagged areas. It never changes.
typedef struct wend_navmesh2 wend_navmesh2;
/// Navmeshes, links, objects, triggers and agents.
typedef struct wend_world wend_world;
/// 2D navmeshes, links, areas and agents.
typedef struct wend_world2 wend_world2;
/// Searches a world. Use one for each thread, and not while the world changes or steps.
typedef struct wend_pathfinder wend_pathfinder;
/// Searches a 2D world, by the same rules. It learns the map as it goes, so keep it.
typedef struct wend_pathfinder2 wend_pathfinder2;
/// Presses the buttons of a 2D character that your own physics moves. Its calls count as changes to its world.
typedef struct wend_driver2 wend_driver2;
/// How a kind of agent steers.
typedef struct wend_profile wend_profile;
/// Agents that steer in a plane or in flight, and what they perceive.
typedef struct wend_steering wend_steering;

typedef struct wend_vec2 {
  double x;
  double y;  ///< On the ground of a 3D world, this is z.
} wend_vec2;

typedef struct wend_vec3 {
  double x;
  double y;
  double z;
} wend_vec3;

/// Axis-aligned.
typedef struct wend_box {
  wend_vec3 min;
  wend_vec3 max;
} wend_box;

/// The library's release, as major * 1,000,000 + minor * 1,000 + patch.
WEND_API uint32_t wend_version(void);
/// Why the last call that failed on this thread did so. It lasts until the next one fails. Its wording may change.
WEND_API const char* wend_last_error(void);

/// Returns null if there is no memory. `alignment` is a power of two. Any thread may call it.
typedef void* (*wend_allocate_fn)(void* user, size_t size, size_t alignment);
/// `size` is what the memory was allocated with. Any thread may call it.
typedef void (*wend_release_fn)(void* user, void* memory, size_t size);
/// Takes Wend's memory from the host, or with null functions from the system again. It fails while memory from an
/// earlier allocator is held. No other call may run meanwhile. docs/c-api.md lists what it does not cover.
WEND_API wend_status wend_set_allocator(wend_allocate_fn allocate, wend_release_fn release, void* user);

typedef void (*wend_task_fn)(void* context, uint32_t index);
/// Calls `task` once for each index below `count`, in any order and on any threads, and returns when all are done.
typedef void (*wend_run_fn)(void* user, wend_task_fn task, void* context, uint32_t count);
/// Runs on the host's job system. `user` must outlast all that is given the result.
WEND_API wend_status wend_jobs_create(wend_run_fn run, void* user, wend_jobs** jobs);
/// Runs on threads of Wend's own. `threads` is at most 1,024 and counts the caller; 0 means one a core.
WEND_API wend_status wend_jobs_create_pool(uint32_t threads, wend_jobs** jobs);
WEND_API void wend_jobs_destroy(wend_jobs* jobs);

// == Levels ==

typedef uint32_t wend_role;
enum {
  WEND_ROLE_SOLID = 0,  ///< Baked.
  WEND_ROLE_IGNORED = 1,
  WEND_ROLE_TRIGGER = 2,  ///< This and the rest are markers, of which only the box counts.
  WEND_ROLE_ROOM = 3,
  WEND_ROLE_PLATFORM = 4,
  WEND_ROLE_WALK_OFF = 5,
  WEND_ROLE_TAG_VOLUME = 6,
  WEND_ROLE_SPAWN = 7
};

typedef uint32_t wend_role2;
enum {
  WEND_ROLE2_SOLID = 0,
  WEND_ROLE2_IGNORED = 1,
  WEND_ROLE2_ONE_WAY = 2,
  WEND_ROLE2_LADDER = 3,
  WEND_ROLE2_TAG = 4
};

/// How a 3D file's space differs from Wend's.
typedef struct wend_import_settings {
  uint32_t size;
  wend_bool z_up;
  double scale;  ///< Metres in one of the file's units; above 0.
  wend_bool left_handed;
} wend_import_settings;
WEND_API wend_status wend_import_settings_defaults(wend_import_settings* settings, uint32_t size);

typedef struct wend_mesh_settings {
  uint32_t size;
  wend_role role;
  /// Column after column, as in OpenGL and Unity. The last row is 0, 0, 0, 1. One that mirrors keeps fronts as fronts.
  double matrix[16];
  wend_bool clockwise;     ///< Fronts face against (b - a) x (c - a). Leave it off for OpenGL's and Unity's meshes.
  wend_bool double_sided;  ///< Both sides are fronts, and it is no part of a solid.
} wend_mesh_settings;
WEND_API wend_status wend_mesh_settings_defaults(wend_mesh_settings* settings, uint32_t size);

WEND_API wend_status wend_level_create(wend_level** level);
WEND_API void wend_level_destroy(wend_level* level);
/// Gives a role to the objects whose names match, in files added later. `*` is any run of characters and `?` any one.
/// `tag` is a tag volume's; null: the object's name.
WEND_API wend_status wend_level_add_rule(wend_level* level, const char* pattern, wend_role role, const char* tag);
/// Reads OBJ, glTF or GLB, and FBX or DAE in a build with Assimp.
WEND_API wend_status wend_level_add_file(wend_level* level, const char* path, const wend_import_settings* settings);
/// The same from a file's bytes. `path` need not exist: it tells the format, and where any side files are.
WEND_API wend_status wend_level_add_bytes(wend_level* level, const char* path, const uint8_t bytes[], uint32_t count,
                                          const wend_import_settings* settings);
/// `coordinates` has x, y and z for each vertex, and `indices` three vertices for each triangle. `name` and `tag` may
/// be null; a tag volume with no `tag` has its name for one.
WEND_API wend_status wend_level_add_mesh(wend_level* level, const float coordinates[], uint32_t coordinate_count,
                                         const uint32_t indices[], uint32_t index_count, const char* name,
                                         const char* tag, const wend_mesh_settings* settings);

typedef uint32_t wend_shape2;
enum {
  WEND_SHAPE2_BOX = 0,      ///< Two opposite corners.
  WEND_SHAPE2_CIRCLE = 1,   ///< Its centre, and a radius.
  WEND_SHAPE2_CAPSULE = 2,  ///< Two points, and a radius.
  WEND_SHAPE2_POLYGON = 3,  ///< Three or more corners, wound either way.
  WEND_SHAPE2_CHAIN = 4,    ///< Two or more points of an open line that is solid from both sides.
  WEND_SHAPE2_ONE_WAY = 5,  ///< Two or more points of a line that carries only on its upper side.
  WEND_SHAPE2_LADDER = 6    ///< Two opposite corners. It becomes a climb link.
};

enum {
  WEND_TILE_EMPTY = 0,
  WEND_TILE_SOLID = 1,
  WEND_TILE_ONE_WAY = 2,  ///< Its top carries.
  WEND_TILE_RISING = 3,   ///< A slope that rises to the right.
  WEND_TILE_FALLING = 4
};

/// `tile_size`, 0.001 to 1e6, is the side of its tiles, and sets the scale of the defaults.
WEND_API wend_status wend_level2_create(double tile_size, wend_level2** level);
WEND_API void wend_level2_destroy(wend_level2* level);
/// Gives a role to the layers, classes, objects, properties and IntGrid values that match, in a file added later.
/// `tag` is for the role of that name; null: the name that matched.
WEND_API wend_status wend_level2_add_rule(wend_level2* level, const char* pattern, wend_role2 role, const char* tag);
/// Reads a Tiled map or world, an LDtk project or Wend's own JSON into an empty level, which takes its tile size. Where
/// the file is Y down, each y is negated. `part` is a pattern for the levels or maps to read; null: the first world.
WEND_API wend_status wend_level2_add_file(wend_level2* level, const char* path, const char* part);
/// The same from a file's bytes. `path` need not exist: it tells the format, and where any side files are.
WEND_API wend_status wend_level2_add_bytes(wend_level2* level, const char* path, const uint8_t bytes[], uint32_t count,
                                           const char* part);
/// `radius` is 0 for a shape that has none.
WEND_API wend_status wend_level2_add_shape(wend_level2* level, wend_shape2 shape, const wend_vec2 points[],
                                           uint32_t count, double radius);
/// `tiles` holds `WEND_TILE_` values in rows of `width`, the lowest row first. `origin` is its lower left corner.
WEND_API wend_status wend_level2_add_tiles(wend_level2* level, const uint8_t tiles[], uint32_t count, uint32_t width,
                                           const wend_vec2* origin);

// == Baking ==

typedef uint32_t wend_preset;
enum { WEND_PRESET_INDOOR = 0, WEND_PRESET_TERRAIN = 1, WEND_PRESET_MULTI_LEVEL = 2, WEND_PRESET_COMPACT = 3 };

typedef uint32_t wend_partition;
enum { WEND_PARTITION_WATERSHED = 0, WEND_PARTITION_MONOTONE = 1, WEND_PARTITION_LAYER = 2 };

/// Told the share done, 0 to 1, from any thread but one at a time. Return 0 to cancel.
typedef wend_bool (*wend_progress_fn)(void* user, double done);

/// docs/baking.md describes each field. The defaults are the indoor preset.
typedef struct wend_bake_settings {
  uint32_t size;
  wend_partition partition;
  double agent_height;            ///< Metres of headroom, 0.01 to 1,000.
  double agent_radius;            ///< Metres kept from walls and ledges, 0 to 128 cells.
  double max_step;                ///< Metres, from 0 to under the agent's height.
  double max_slope;               ///< Degrees, 0 to 85.
  double cell_size;               ///< Metres, 0.001 to 10.
  double cell_height;             ///< Metres, 0.0001 to 10.
  double min_region_area;         ///< Cells, 0 to 1e9.
  double merge_region_area;       ///< Cells, 0 to 1e9.
  double max_simplify_error;      ///< Cells, 0 to 100.
  double max_edge_length;         ///< Metres: 0 (no limit), or 4 cells to 100,000.
  double detail_sample_distance;  ///< Cells: 0 (corners only), or 1 to 1,000.
  double detail_max_error;        ///< Metres, 0 to 100.
  double max_plane_error;         ///< Metres, 0.001 to 100: how far a region's plane may lie from the floor.
  double gte_scale;               ///< Metres in 4,096 console units, 0.01 to 100,000.
  wend_box bounds;                ///< Only floor inside it is baked. Its sides may be infinite.
  double speed;                   ///< Metres a second, 0.01 to 1,000. This and the next three are for `generate_jumps`.
  double gravity;                 ///< Metres a second squared, 0.1 to 1,000.
  double jump_height;             ///< Metres, 0 to 100.
  double max_drop;                ///< Metres, 0 to 100.
  wend_bool generate_jumps;       ///< Adds the jumps and drops that the agent can make, as links.
  wend_bool reachable_only;       ///< Leaves out the islands that no spawn leads to, if there is a spawn.
  wend_bool refine;               ///< Off: regions over `max_plane_error` are flagged but not split.
  wend_progress_fn progress;      ///< May be null.
  void* progress_user;
} wend_bake_settings;
WEND_API wend_status wend_bake_settings_defaults(wend_bake_settings* settings, uint32_t size);
/// As the defaults, for another kind of level.
WEND_API wend_status wend_bake_settings_preset(wend_bake_settings* settings, uint32_t size, wend_preset preset);

/// Lengths are in the level's units. Each field starts as `WEND_AUTO`, which gives the value stated. The bake serves
/// every agent; the one described here is kept with it as the default.
typedef struct wend_bake_settings2 {
  uint32_t size;
  double agent_height;        ///< 0.9 of a tile.
  double agent_width;         ///< Half a tile.
  double max_slope;           ///< 60 degrees.
  double speed;               ///< 5 tiles a second.
  double climb_speed;         ///< 3 tiles a second.
  double gravity;             ///< 40 tiles a second squared.
  double jump_height;         ///< 3.5 tiles.
  double cell_size;           ///< A quarter of a tile.
  double min_clearance;       ///< 0. Ground with less room above it is dropped.
  double max_clearance;       ///< 8 tiles. No more room than this is recorded.
  double simplification;      ///< 1/64 of a tile. The outline may move this far.
  double min_segment_length;  ///< 0. Ground that is shorter, with all that it connects to, is dropped.
} wend_bake_settings2;
WEND_API wend_status wend_bake_settings2_defaults(wend_bake_settings2* settings, uint32_t size);

/// A named box from the level. A spawn stands at the middle of its box's underside. In 2D there are only spawns.
typedef struct wend_marker {
  wend_box box;
  const char* name;
  const char* tag;  ///< A tag volume's, or else empty.
  wend_role role;
} wend_marker;

/// Its pointers last as long as the navmesh. In 2D, z is 0.
typedef struct wend_navmesh_info {
  wend_box bounds;
  double agent_height;
  double agent_radius;   ///< In 2D, half the agent's width.
  const char* warnings;  ///< What the level's designer would want to know, a line each.
  const wend_marker* markers;
  uint32_t marker_count;
  uint32_t region_count;  ///< In 2D, segments.
} wend_navmesh_info;

/// `jobs` may be null, for the calling thread alone. The result is the same either way.
WEND_API wend_status wend_navmesh_bake(const wend_level* level, const wend_bake_settings* settings,
                                       const wend_jobs* jobs, wend_navmesh** navmesh);
/// Reads the bytes of a `.wend` file, which need not be trusted. `agent_size` picks one of several; it may be null.
WEND_API wend_status wend_navmesh_load(const uint8_t bytes[], uint32_t count, const char* agent_size,
                                       wend_navmesh** navmesh);
WEND_API wend_status wend_navmesh_load_file(const char* path, const char* agent_size, wend_navmesh** navmesh);
/// Gives the bytes of a `.wend` file. A `capacity` of 0 only asks for their count; any other must hold them all.
WEND_API wend_status wend_navmesh_save(const wend_navmesh* navmesh, uint8_t bytes[], uint32_t capacity,
                                       uint32_t* count);
/// Writes the file whole or not at all.
WEND_API wend_status wend_navmesh_save_file(const wend_navmesh* navmesh, const char* path);
WEND_API wend_status wend_navmesh_get_info(const wend_navmesh* navmesh, wend_navmesh_info* info);
WEND_API void wend_navmesh_destroy(wend_navmesh* navmesh);

/// It runs on the calling thread.
WEND_API wend_status wend_navmesh2_bake(const wend_level2* level, const wend_bake_settings2* settings,
                                        wend_navmesh2** navmesh);
WEND_API wend_status wend_navmesh2_load(const uint8_t bytes[], uint32_t count, wend_navmesh2** navmesh);
WEND_API wend_status wend_navmesh2_load_file(const char* path, wend_navmesh2** navmesh);
WEND_API wend_status wend_navmesh2_save(const wend_navmesh2* navmesh, uint8_t bytes[], uint32_t capacity,
                                        uint32_t* count);
WEND_API wend_status wend_navmesh2_save_file(const wend_navmesh2* navmesh, const char* path);
WEND_API wend_status wend_navmesh2_get_info(const wend_navmesh2* navmesh, wend_navmesh_info* info);
WEND_API void wend_navmesh2_destroy(wend_navmesh2* navmesh);

// == Worlds and their maps ==

typedef struct wend_world_settings {
  uint32_t size;
  uint32_t search_budget;  ///< The expansions, 1 or more, that all agents' searches share in one step.
} wend_world_settings;
WEND_API wend_status wend_world_settings_defaults(wend_world_settings* settings, uint32_t size);

/// Room for later releases: a 2D world has no settings yet.
typedef struct wend_world_settings2 {
  uint32_t size;
} wend_world_settings2;
WEND_API wend_status wend_world_settings2_defaults(wend_world_settings2* settings, uint32_t size);

/// Where a navmesh stands: turned about Y, and then moved.
typedef struct wend_placement {
  wend_vec3 position;
  double yaw;  ///< 90 turns +X to -Z.
} wend_placement;

/// Where a 2D navmesh or an area stands: scaled, then turned, then moved.
typedef struct wend_placement2 {
  wend_vec2 position;
  double angle;  ///< Counter-clockwise.
  double scale;  ///< 0.001 to 1,000.
} wend_placement2;

/// Where a moving platform is at one moment.
typedef struct wend_key2 {
  double time;  ///< Seconds. The first is 0, and each is later than the one before.
  wend_vec2 position;
} wend_key2;

/// A point on a navmesh.
typedef struct wend_place {
  wend_navmesh_id navmesh;  ///< 0: none was found, and the rest is 0 too.
  uint64_t tags;            ///< Bit n stands for tag n.
  wend_vec3 position;       ///< In the world.
  wend_vec3 local;          ///< In the navmesh's own space.
  uint32_t region;
  uint32_t edition;  ///< How often the navmesh had been replaced.
} wend_place;

/// A point on 2D ground.
typedef struct wend_place2 {
  /// 0: none was found, and the rest is 0 too. A level's moving platforms have ids of their own, which serve only here.
  wend_navmesh_id navmesh;
  uint64_t tags;
  wend_vec2 position;
  wend_vec2 local;
  wend_vec2 normal;  ///< From the ground to an agent's head.
  double clearance;  ///< The free height along the normal.
  uint32_t segment;
} wend_place2;

/// Values from `WEND_STEP_CUSTOM` to 255 are your own.
typedef uint32_t wend_step_kind;
enum {
  WEND_STEP_WALK = 0,
  WEND_STEP_CORNER = 1,  ///< In 2D, from one segment to another that touches it.
  WEND_STEP_JUMP = 2,
  WEND_STEP_FALL = 3,
  WEND_STEP_CLIMB = 4,
  WEND_STEP_ELEVATOR = 5,
  WEND_STEP_TELEPORT = 6,
  WEND_STEP_CUSTOM = 32
};

typedef struct wend_link_settings {
  uint32_t size;
  wend_step_kind kind;
  uint64_t tags;      ///< Its own: the ground's tags do not apply to it.
  double cost;        ///< 0 to 1e9, before its tags' multipliers. `WEND_AUTO`: its length, or 0 for a teleport.
  double clearance;   ///< The tallest agent that fits.
  double width;       ///< In 2D, the widest.
  double wait;        ///< Seconds, 0 to 1e6, that an agent stands before it sets out.
  double reach;       ///< An agent waits until the two points are this near, as when a boat docks.
  wend_bool one_way;  ///< Only from an earlier point to a later one.
  wend_bool enabled;
} wend_link_settings;
WEND_API wend_status wend_link_settings_defaults(wend_link_settings* settings, uint32_t size);

/// How a 2D character moves: docs/jumps.md gives the rules. Each number starts as `WEND_AUTO`, for the default agent's.
typedef struct wend_jump_settings2 {
  uint32_t size;
  int32_t air_jumps;  ///< 0 to 8.
  double height;
  double width;
  double max_slope;  ///< 0 to 75.
  double speed;
  double climb_speed;
  double ground_acceleration;  ///< Infinity: at once.
  double air_acceleration;
  double gravity;
  double max_fall_speed;
  double jump_height;
  double jump_cut;       ///< 0 to 1: the share of its upward speed that it keeps when jump is let go.
  double tick_rate;      ///< Ticks a second, 10 to 1,000.
  double margin;         ///< The room that a flight leaves round the body.
  double max_drop;       ///< How far below its start a flight may end.
  double detour;         ///< 1 to 100. A link is left out if another way takes at most this many times as long.
  uint64_t avoid;        ///< Flights keep out of areas with these tags, with `hazard`, or with one that is blocked.
  uint64_t tags;         ///< Each link gets these.
  int32_t drop_through;  ///< 1 if holding down lets it through one-way platforms, or else 0.
} wend_jump_settings2;
WEND_API wend_status wend_jump_settings2_defaults(wend_jump_settings2* settings, uint32_t size);

/// `jobs`, which may be null, is for the crowd and the flyers.
WEND_API wend_status wend_world_create(const wend_world_settings* settings, const wend_jobs* jobs, wend_world** world);
WEND_API void wend_world_destroy(wend_world* world);
/// A null `placement` is the origin. `agent_size` names the size of agent that it is for; null: every size.
WEND_API wend_status wend_world_add_navmesh(wend_world* world, const wend_navmesh* navmesh,
                                            const wend_placement* placement, const char* agent_size,
                                            wend_navmesh_id* id);
/// Swaps in another bake of the same level, under any agents.
WEND_API wend_status wend_world_replace_navmesh(wend_world* world, wend_navmesh_id id, const wend_navmesh* navmesh);
/// Takes constant time. Agents, goals and link ends ride along.
WEND_API wend_status wend_world_move_navmesh(wend_world* world, wend_navmesh_id id, const wend_placement* placement);
WEND_API wend_status wend_world_remove_navmesh(wend_world* world, wend_navmesh_id id);
/// The number of a size of agent that a navmesh was added for.
WEND_API wend_status wend_world_find_agent_size(const wend_world* world, const char* name, uint32_t* agent_size);
/// The number of a tag, such as `water`, which is made if it is new. It is below `WEND_MAX_TAGS`.
WEND_API wend_status wend_world_tag(wend_world* world, const char* name, uint32_t* tag);
/// Closes or opens, for every agent, all the ground and links that have a tag.
WEND_API wend_status wend_world_block_tag(wend_world* world, uint32_t tag, wend_bool blocked);
/// Switches the tag volumes of this name. One that is off gives its ground no tag.
WEND_API wend_status wend_world_enable_volume(wend_world* world, const char* name, wend_bool enabled);
/// Joins each of 2 to 256 points to every other. Each attaches to the nearest floor.
WEND_API wend_status wend_world_add_link(wend_world* world, const wend_vec3 points[], uint32_t count,
                                         const wend_link_settings* settings, wend_link_id* link);
/// Attaches one of a link's points to a place instead, such as on a lift that is now at another stop.
WEND_API wend_status wend_world_attach_link(wend_world* world, wend_link_id link, uint32_t point,
                                            const wend_place* place);
WEND_API wend_status wend_world_enable_link(wend_world* world, wend_link_id link, wend_bool enabled);
WEND_API wend_status wend_world_remove_link(wend_world* world, wend_link_id link);

/// `jobs`, which may be null, is for the flyers. It starts with the tag `hazard`.
WEND_API wend_status wend_world2_create(const wend_world_settings2* settings, const wend_jobs* jobs,
                                        wend_world2** world);
WEND_API void wend_world2_destroy(wend_world2* world);
/// A null `placement` is the origin. The first in an empty world gives it its default agent. Only bare ground, with no
/// platforms, links or areas of its own, can be turned, scaled, moved or replaced.
WEND_API wend_status wend_world2_add_navmesh(wend_world2* world, const wend_navmesh2* navmesh,
                                             const wend_placement2* placement, wend_navmesh_id* id);
WEND_API wend_status wend_world2_replace_navmesh(wend_world2* world, wend_navmesh_id id, const wend_navmesh2* navmesh);
/// Agents, goals and link ends ride along. Jumps generated or updated later leave it out, unless it has a timetable.
WEND_API wend_status wend_world2_move_navmesh(wend_world2* world, wend_navmesh_id id, const wend_placement2* placement);
/// From now on each step moves it evenly from key to key, and round again: the last position is the first. No keys
/// end that.
WEND_API wend_status wend_world2_set_timetable(wend_world2* world, wend_navmesh_id id, const wend_key2 keys[],
                                               uint32_t count);
WEND_API wend_status wend_world2_remove_navmesh(wend_world2* world, wend_navmesh_id id);
WEND_API wend_status wend_world2_tag(wend_world2* world, const char* name, uint32_t* tag);
WEND_API wend_status wend_world2_block_tag(wend_world2* world, uint32_t tag, wend_bool blocked);
/// Gives `tags` to the ground inside a polygon of 3 to 1,024 corners. It rides the navmesh `on`, in its space, unless
/// that is 0.
WEND_API wend_status wend_world2_add_area(wend_world2* world, const wend_vec2 outline[], uint32_t count, uint64_t tags,
                                          wend_navmesh_id on, wend_area_id* area);
WEND_API wend_status wend_world2_move_area(wend_world2* world, wend_area_id area, const wend_placement2* placement);
WEND_API wend_status wend_world2_remove_area(wend_world2* world, wend_area_id area);
WEND_API wend_status wend_world2_add_link(wend_world2* world, const wend_vec2 points[], uint32_t count,
                                          const wend_link_settings* settings, wend_link_id* link);
WEND_API wend_status wend_world2_attach_link(wend_world2* world, wend_link_id link, uint32_t point,
                                             const wend_place2* place);
WEND_API wend_status wend_world2_enable_link(wend_world2* world, wend_link_id link, wend_bool enabled);
WEND_API wend_status wend_world2_remove_link(wend_world2* world, wend_link_id link);
/// Adds the jumps, falls and drops that one kind of character can make over all that is now in the world, as links.
WEND_API wend_status wend_world2_generate_jumps(wend_world2* world, const wend_jump_settings2* settings,
                                                wend_jumps_id* jumps);
/// Brings them up to date after the ground has changed between two opposite corners. If ladders have come or gone,
/// or a navmesh has begun or ceased to move without a timetable, all the links are made anew, with new ids.
WEND_API wend_status wend_world2_update_jumps(wend_world2* world, wend_jumps_id jumps, const wend_vec2* corner,
                                              const wend_vec2* opposite);
WEND_API wend_status wend_world2_remove_jumps(wend_world2* world, wend_jumps_id jumps);

// == Queries and paths ==

typedef uint32_t wend_path_method;
enum {
  WEND_METHOD_SHORTEST = 0,  ///< Exact. Where costs are not uniform, it gives way to the next.
  WEND_METHOD_FAST = 1       ///< It weighs tags' costs, and its paths may be a little long.
};

/// What an agent may cross, and how its paths are made.
typedef struct wend_path_settings {
  uint32_t size;
  wend_path_method method;
  /// By tag: what it multiplies distance by, from 0.001 to 1,000, or infinity to keep off. `WEND_AUTO`: 1.
  double costs[WEND_MAX_TAGS];
  double agent_height;     ///< For links' clearance. `WEND_AUTO`: what the navmesh was baked for.
  double snap;             ///< How far the ends may move to reach the floor. `WEND_AUTO`: the agent's height.
  uint32_t agent_size;     ///< From `wend_world_find_agent_size`.
  wend_bool partial;       ///< Off: an unreachable goal gets no path.
  wend_bool follow_floor;  ///< Adds points where the slope changes, so that the steps lie on the floor.
} wend_path_settings;
WEND_API wend_status wend_path_settings_defaults(wend_path_settings* settings, uint32_t size);

/// The same in 2D. `WEND_AUTO` gives the default agent's values.
typedef struct wend_path_settings2 {
  uint32_t size;
  wend_bool partial;
  double costs[WEND_MAX_TAGS];  ///< `WEND_AUTO`: 1, but the tag `hazard` is kept off.
  double agent_height;
  double agent_width;
  double max_slope;    ///< 0 to 180. 90 adds walls, and 180 ceilings.
  double corner_cost;  ///< 0 to 1e9: what a corner costs for each 90 degrees, as a distance.
  double snap;
} wend_path_settings2;
WEND_API wend_status wend_path_settings2_defaults(wend_path_settings2* settings, uint32_t size);

typedef uint32_t wend_path_status;
enum {
  WEND_PATH_COMPLETE = 0,
  WEND_PATH_PARTIAL = 1,  ///< It ends at the reachable point closest to a goal.
  WEND_PATH_NONE = 2,
  WEND_PATH_SEARCHING = 3  ///< The search must be resumed, and the rest of the path is 0.
};

/// Why a path is not complete.
typedef uint32_t wend_reason;
enum {
  WEND_REASON_ARRIVED = 0,  ///< It is complete.
  WEND_REASON_INVALID_REQUEST = 1,
  WEND_REASON_START_OFF_FLOOR = 2,
  WEND_REASON_GOAL_OFF_FLOOR = 3,
  WEND_REASON_NO_LINK = 4,  ///< The goal is on another island, and no link leads there.
  WEND_REASON_LINK_DISABLED = 5,
  WEND_REASON_TOO_LOW = 6,
  WEND_REASON_FORBIDDEN_TAG = 7,
  WEND_REASON_TOO_STEEP = 8
};

/// The way from one point of a path to the next.
typedef struct wend_step {
  wend_link_id link;  ///< 0 for a walk or a corner.
  wend_step_kind kind;
  uint16_t from_point;  ///< Which of the link's points it leaves from.
  uint16_t to_point;
} wend_step;

/// Its arrays last until the pathfinder is next used.
typedef struct wend_path {
  double length;
  double cost;
  const wend_vec3* points;  ///< From the snapped start to the end. There are none if there is no path.
  const wend_step* steps;   ///< Step i leads from point i to the next.
  uint32_t point_count;
  uint32_t step_count;
  wend_path_status status;
  wend_reason reason;
  uint32_t goal;  ///< Which of the goals it leads to, or comes closest to.
} wend_path;

/// The same in 2D.
typedef struct wend_path2 {
  double length;
  double cost;
  const wend_vec2* points;
  const wend_step* steps;
  uint32_t point_count;
  uint32_t step_count;
  wend_path_status status;
  wend_reason reason;
  uint32_t goal;
} wend_path2;

/// Where a line along the floor ends.
typedef struct wend_floor_hit {
  wend_place place;   ///< None if the start is off the floor.
  wend_vec2 normal;   ///< If it was blocked: from the wall into the floor.
  double share;       ///< How much of the way it got, from 0 to 1.
  wend_bool blocked;  ///< By a wall, or by ground that the agent may not enter.
} wend_floor_hit;

/// The floor straight under or over each point, at most `below` metres under it or `above` metres over it. Of the
/// settings, only the agent's size counts.
WEND_API wend_status wend_world_locate(const wend_world* world, const wend_vec3 points[], wend_place places[],
                                       uint32_t count, double below, double above, const wend_path_settings* settings);
/// The nearest floor that the agent may stand on, within `distance`, which may be infinite.
WEND_API wend_status wend_world_nearest(const wend_world* world, const wend_vec3 points[], wend_place places[],
                                        uint32_t count, double distance, const wend_path_settings* settings);
/// Follows the floor in a straight line, seen from above, from each snapped start until a wall.
WEND_API wend_status wend_world_raycast(const wend_world* world, const wend_vec3 from[], const wend_vec3 to[],
                                        wend_floor_hit hits[], uint32_t count, const wend_path_settings* settings);

WEND_API wend_status wend_pathfinder_create(const wend_world* world, wend_pathfinder** pathfinder);
WEND_API void wend_pathfinder_destroy(wend_pathfinder* pathfinder);
/// Finds a path for each pair. To find none is no failure: see each one's `status`.
WEND_API wend_status wend_pathfinder_find(wend_pathfinder* pathfinder, const wend_vec3 from[], const wend_vec3 to[],
                                          wend_path paths[], uint32_t count, const wend_path_settings* settings);
/// Begins a search for whichever goal is cheapest to reach. Any other call but a resume ends it.
WEND_API wend_status wend_pathfinder_start(wend_pathfinder* pathfinder, const wend_vec3* from, const wend_vec3 goals[],
                                           uint32_t count, const wend_path_settings* settings);
/// Works for about this many expansions, or with 0 to the end. The world may change between calls.
WEND_API wend_status wend_pathfinder_resume(wend_pathfinder* pathfinder, uint32_t expansions, wend_path* path);
/// A place that can be reached from a point, chosen evenly within `radius` of it. The same seed gives the same place.
WEND_API wend_status wend_pathfinder_random_place(wend_pathfinder* pathfinder, const wend_vec3* from, double radius,
                                                  uint64_t seed, const wend_path_settings* settings, wend_place* place);

/// Where something dropped from each point would land, at most `below` under it.
WEND_API wend_status wend_world2_locate(const wend_world2* world, const wend_vec2 points[], wend_place2 places[],
                                        uint32_t count, double below);
WEND_API wend_status wend_world2_nearest(const wend_world2* world, const wend_vec2 points[], wend_place2 places[],
                                         uint32_t count, double distance, const wend_path_settings2* settings);

WEND_API wend_status wend_pathfinder2_create(const wend_world2* world, wend_pathfinder2** pathfinder);
WEND_API void wend_pathfinder2_destroy(wend_pathfinder2* pathfinder);
WEND_API wend_status wend_pathfinder2_find(wend_pathfinder2* pathfinder, const wend_vec2 from[], const wend_vec2 to[],
                                           wend_path2 paths[], uint32_t count, const wend_path_settings2* settings);
WEND_API wend_status wend_pathfinder2_start(wend_pathfinder2* pathfinder, const wend_vec2* from,
                                            const wend_vec2 goals[], uint32_t count,
                                            const wend_path_settings2* settings);
WEND_API wend_status wend_pathfinder2_resume(wend_pathfinder2* pathfinder, uint32_t expansions, wend_path2* path);
WEND_API wend_status wend_pathfinder2_random_place(wend_pathfinder2* pathfinder, const wend_vec2* from, double radius,
                                                   uint64_t seed, const wend_path_settings2* settings,
                                                   wend_place2* place);

// == Collision and triggers ==

/// Scales, then rotates, then moves.
typedef struct wend_transform {
  wend_vec3 position;
  wend_vec3 rotation;  ///< About each axis, by the right-hand rule: first about Z, then X, then Y.
  wend_vec3 scale;
} wend_transform;

typedef uint32_t wend_collision;
enum {
  WEND_COLLISION_NONE = 0,
  WEND_COLLISION_FIXED = 1,   ///< It blocks agents, and cannot be moved.
  WEND_COLLISION_DYNAMIC = 2  ///< It blocks agents, and pushes them as it moves.
};

typedef struct wend_object_settings {
  uint32_t size;
  wend_collision collision;  ///< Default: fixed.
  wend_transform transform;  ///< It collides as the least axis-aligned box round the transformed one.
  uint32_t layers;           ///< A bit for each of 32 layers, whose meanings are yours.
  wend_bool enabled;
  wend_bool interactable;  ///< An agent may use it, as the rest of the fields say.
  wend_bool repeatable;
  double radius;        ///< Metres, 0 to 1e6, from the middle of the agent to the middle of the box.
  double cooldown;      ///< Seconds, 0 to 1e6.
  double facing_angle;  ///< 0 to 180: how far the agent may look past it, if it must see it.
  wend_bool require_line_of_sight;
} wend_object_settings;
WEND_API wend_status wend_object_settings_defaults(wend_object_settings* settings, uint32_t size);

typedef struct wend_trigger_settings {
  uint32_t size;
  uint32_t layers;
  wend_transform transform;
  wend_bool enabled;
} wend_trigger_settings;
WEND_API wend_status wend_trigger_settings_defaults(wend_trigger_settings* settings, uint32_t size);

/// Where a segment or a moving box is first stopped.
typedef struct wend_hit {
  wend_object_id object;  ///< 0 for the level's triangles, and for nothing.
  wend_vec3 normal;       ///< Against the motion.
  double share;           ///< How much of the way it got, from 0 to 1.
  wend_bool blocked;
} wend_hit;

/// Takes a copy of the level's solid triangles, which hide things and stop agents in the air. Null takes them away.
WEND_API wend_status wend_world_set_level(wend_world* world, const wend_level* level);
WEND_API wend_status wend_world_add_object(wend_world* world, const wend_box* box, const wend_object_settings* settings,
                                           wend_object_id* object);
/// With `teleport` they do not pass through what lies between.
WEND_API wend_status wend_world_move_objects(wend_world* world, const wend_object_id objects[],
                                             const wend_transform transforms[], uint32_t count, wend_bool teleport);
WEND_API wend_status wend_world_enable_object(wend_world* world, wend_object_id object, wend_bool enabled);
WEND_API wend_status wend_world_remove_object(wend_world* world, wend_object_id object);
/// It stops nothing, and reports the agents that enter and leave it.
WEND_API wend_status wend_world_add_trigger(wend_world* world, const wend_box* box,
                                            const wend_trigger_settings* settings, wend_trigger_id* trigger);
WEND_API wend_status wend_world_move_triggers(wend_world* world, const wend_trigger_id triggers[],
                                              const wend_transform transforms[], uint32_t count, wend_bool teleport);
WEND_API wend_status wend_world_enable_trigger(wend_world* world, wend_trigger_id trigger, wend_bool enabled);
WEND_API wend_status wend_world_remove_trigger(wend_world* world, wend_trigger_id trigger);
/// The first solid object on these layers, or triangle, on each segment.
WEND_API wend_status wend_world_cast(const wend_world* world, const wend_vec3 from[], const wend_vec3 to[],
                                     wend_hit hits[], uint32_t count, uint32_t layers);
/// The same for boxes that move. A box slides freely along what it touches.
WEND_API wend_status wend_world_sweep(const wend_world* world, const wend_box boxes[], const wend_vec3 motions[],
                                      wend_hit hits[], uint32_t count, uint32_t layers);
/// Whether nothing lies between each pair. What an end merely rests on hides nothing.
WEND_API wend_status wend_world_line_of_sight(const wend_world* world, const wend_vec3 from[], const wend_vec3 to[],
                                              wend_bool visible[], uint32_t count, uint32_t layers);
/// The solid objects on these layers that overlap or touch a box.
WEND_API wend_status wend_world_overlap(const wend_world* world, const wend_box* box, uint32_t layers,
                                        wend_object_id objects[], uint32_t capacity, uint32_t* count);

// == Agents, crowds and events ==

typedef struct wend_agent_settings {
  uint32_t size;
  uint32_t agent_size;          ///< From `wend_world_find_agent_size`.
  double costs[WEND_MAX_TAGS];  ///< As for a path.
  double height;                ///< Metres, 0.01 to 100.
  double radius;                ///< Metres, 0 to 100.
  double speed;                 ///< Metres a second, 0 to 1,000.
  double sprint_speed;          ///< The same.
  double climb_speed;           ///< Metres a second, 0.01 to 1,000, on a climb or an elevator.
  double jump_height;           ///< Metres, 0 to 100.
  double gravity;               ///< Metres a second squared, 0.1 to 1,000.
  double max_fall_speed;        ///< Metres a second, 0.1 to 1,000.
  double coyote_time;           ///< Seconds, 0 to 10, after walking off a ledge in which it may still jump.
  double fall_limit;            ///< Metres, 0 to 10,000, after which it has fallen out of the world.
  double stuck_time;            ///< Seconds, 0.01 to 1e6, without progress before it is stuck.
  wend_vec2 facing;             ///< Not zero.
  uint32_t layers;              ///< Of the objects that it meets and the triggers that it sets off.
  wend_bool crowd;              ///< It steers round other agents and boxes, and never jumps or leaves the navmesh.
  double priority;              ///< In the crowd, 0.01 to 100. With twice another's, it gives way half as much.
  wend_profile_id profile;      ///< In the crowd: from `wend_world_add_crowd_profile`, or 0 for a pedestrian.
} wend_agent_settings;
WEND_API wend_status wend_agent_settings_defaults(wend_agent_settings* settings, uint32_t size);

/// Lengths are in the level's units. `WEND_AUTO` gives the default agent's values.
typedef struct wend_agent_settings2 {
  uint32_t size;
  uint32_t search_budget;       ///< Expansions of its search for each step, or 0 for no limit.
  double costs[WEND_MAX_TAGS];  ///< As for a path.
  double height;
  double width;
  double max_slope;
  double speed;
  double climb_speed;
  double gravity;
  double corner_cost;
  double corner_time;  ///< Seconds, 0 to 60, that it takes to turn round a corner of 90 degrees.
  double review_time;  ///< Seconds, 0.001 to 1e6, between checks of its whole path.
  double stuck_time;   ///< Seconds, 0.001 to 1e6, without progress before it is stuck.
  double max_wait;     ///< Seconds, 0.001 to 1e6, of waiting for a link before it is stuck.
  double snap;         ///< How far its start and goals may lie from the ground.
} wend_agent_settings2;
WEND_API wend_status wend_agent_settings2_defaults(wend_agent_settings2* settings, uint32_t size);

typedef struct wend_goal_settings {
  uint32_t size;
  wend_path_method method;
  double snap;  ///< As for a path.
  wend_bool sprint;
} wend_goal_settings;
WEND_API wend_status wend_goal_settings_defaults(wend_goal_settings* settings, uint32_t size);

/// Room for later releases: a 2D goal has no settings yet.
typedef struct wend_goal_settings2 {
  uint32_t size;
} wend_goal_settings2;
WEND_API wend_status wend_goal_settings2_defaults(wend_goal_settings2* settings, uint32_t size);

/// `wish` and `sprint` hold until the next input. `jump` and `interact` are presses, which the next step uses up.
typedef struct wend_input {
  wend_vec2 wish;  ///< A length of 1 or more is full speed.
  wend_bool sprint;
  wend_bool jump;
  wend_bool interact;  ///< Uses the nearest object that it can.
} wend_input;

typedef uint32_t wend_activity;
enum {
  WEND_ACTIVITY_IDLE = 0,
  WEND_ACTIVITY_PLANNING = 1,
  WEND_ACTIVITY_WALKING = 2,
  WEND_ACTIVITY_WAITING = 3,  ///< It stands at the start of a link.
  WEND_ACTIVITY_ON_LINK = 4,
  WEND_ACTIVITY_BLOCKED = 5,  ///< It is as near its goal as it can get.
  WEND_ACTIVITY_FALLING = 6   ///< In 2D: it has lost its ground.
};

typedef struct wend_agent_state {
  wend_vec3 position;  ///< Of its feet.
  wend_vec3 velocity;
  wend_vec2 facing;
  wend_navmesh_id navmesh;  ///< Under it. 0 over a gap or on a link.
  uint64_t tags;            ///< Of the floor under it.
  wend_activity activity;
  wend_reason reason;
  wend_bool grounded;
} wend_agent_state;

typedef struct wend_agent_state2 {
  wend_vec2 position;  ///< Of its feet.
  wend_vec2 velocity;
  wend_vec2 up;  ///< From its feet to its head.
  wend_navmesh_id navmesh;
  uint64_t tags;
  wend_activity activity;
  wend_reason reason;
  wend_bool grounded;
  int32_t facing;  ///< 1 if it last moved to its own right, or else -1.
} wend_agent_state2;

/// Later releases may add kinds: pass over those that you do not know.
typedef uint32_t wend_event_kind;
enum {
  WEND_EVENT_TRIGGER_ENTER = 0,
  WEND_EVENT_TRIGGER_EXIT = 1,
  WEND_EVENT_COLLIDE = 2,
  WEND_EVENT_INTERACT = 3,
  WEND_EVENT_JUMPED = 4,
  WEND_EVENT_LANDED = 5,
  WEND_EVENT_FELL_OUT = 6,  ///< It is back where it last stood.
  WEND_EVENT_LINK_STARTED = 7,
  WEND_EVENT_LINK_ENDED = 8,
  WEND_EVENT_ARRIVED = 9,
  WEND_EVENT_FAILED = 10,  ///< It is as near its goal as it can get, and goes on if a way opens.
  WEND_EVENT_STUCK = 11,
  WEND_EVENT_TAGS_CHANGED = 12  ///< In 2D: it stands on other tags than when it last stood.
};

/// Something that happened to an agent.
typedef struct wend_event {
  wend_agent_id agent;
  wend_trigger_id trigger;  ///< That it entered or left.
  wend_object_id object;    ///< That it touched or used.
  wend_link_id link;        ///< That it started or ended.
  uint64_t tags;            ///< That it now stands on.
  wend_vec3 position;       ///< Of its feet. In 2D, z is 0.
  double speed;             ///< At which it landed.
  wend_event_kind kind;
  wend_step_kind link_kind;
  wend_reason reason;   ///< Why it failed.
  wend_bool completed;  ///< False if it gave a link up.
} wend_event;

/// In the order in which they happened. They last until the next step.
typedef struct wend_events {
  const wend_event* items;
  uint32_t item_count;
} wend_events;

/// Stands it on the floor nearest the point, which must be within its height.
WEND_API wend_status wend_world_add_agent(wend_world* world, const wend_vec3* position,
                                          const wend_agent_settings* settings, wend_agent_id* agent);
/// Changes its costs, its two speeds and its part in the crowd. It keeps its other settings for life.
WEND_API wend_status wend_world_change_agent(wend_world* world, wend_agent_id agent,
                                             const wend_agent_settings* settings);
WEND_API wend_status wend_world_teleport_agent(wend_world* world, wend_agent_id agent, const wend_vec3* position);
WEND_API wend_status wend_world_remove_agent(wend_world* world, wend_agent_id agent);
/// A way for agents of the crowd to steer. It perceives the groups `agents`, `obstacles` and `walls`.
WEND_API wend_status wend_world_add_crowd_profile(wend_world* world, const wend_profile* profile, wend_profile_id* id);
/// Each finds and follows a path. If it cannot get there it goes as near as it can.
WEND_API wend_status wend_world_go_to(wend_world* world, const wend_agent_id agents[], const wend_vec3 goals[],
                                      uint32_t count, const wend_goal_settings* settings);
WEND_API wend_status wend_world_stop(wend_world* world, const wend_agent_id agents[], uint32_t count);
/// For agents with no goal, such as the player.
WEND_API wend_status wend_world_set_inputs(wend_world* world, const wend_agent_id agents[], const wend_input inputs[],
                                           uint32_t count);
/// Takes positions from your physics. Each slides there along its floor, and keeps its velocity and its path.
WEND_API wend_status wend_world_correct(wend_world* world, const wend_agent_id agents[], const wend_vec3 positions[],
                                        uint32_t count);
/// Advances by 0 to 60 seconds. `events` may be null.
WEND_API wend_status wend_world_step(wend_world* world, double seconds, wend_events* events);
WEND_API wend_status wend_world_get_agents(const wend_world* world, const wend_agent_id agents[],
                                           wend_agent_state states[], uint32_t count);

WEND_API wend_status wend_world2_add_agent(wend_world2* world, const wend_vec2* position,
                                           const wend_agent_settings2* settings, wend_agent_id* agent);
/// Changes all its settings.
WEND_API wend_status wend_world2_change_agent(wend_world2* world, wend_agent_id agent,
                                              const wend_agent_settings2* settings);
WEND_API wend_status wend_world2_teleport_agent(wend_world2* world, wend_agent_id agent, const wend_vec2* position);
WEND_API wend_status wend_world2_remove_agent(wend_world2* world, wend_agent_id agent);
WEND_API wend_status wend_world2_go_to(wend_world2* world, const wend_agent_id agents[], const wend_vec2 goals[],
                                       uint32_t count, const wend_goal_settings2* settings);
/// Call it whenever the target has moved. Each heads for where that stands or will land, and stops `distance` short.
WEND_API wend_status wend_world2_chase(wend_world2* world, const wend_agent_id agents[], uint32_t count,
                                       const wend_vec2* target, const wend_vec2* velocity, double distance);
/// Visits two or more points in turn, for ever, and pauses at each for some seconds.
WEND_API wend_status wend_world2_patrol(wend_world2* world, wend_agent_id agent, const wend_vec2 points[],
                                        uint32_t count, double pause);
/// Visits reachable places within `radius` of where it is now. The same seed gives the same places.
WEND_API wend_status wend_world2_wander(wend_world2* world, wend_agent_id agent, double radius, uint64_t seed,
                                        double pause);
WEND_API wend_status wend_world2_stop(wend_world2* world, const wend_agent_id agents[], uint32_t count);
/// Moves what has a timetable, and then the agents. `events` may be null.
WEND_API wend_status wend_world2_step(wend_world2* world, double seconds, wend_events* events);
WEND_API wend_status wend_world2_get_agents(const wend_world2* world, const wend_agent_id agents[],
                                            wend_agent_state2 states[], uint32_t count);

/// A character's body before a tick, as your physics has it.
typedef struct wend_body2 {
  wend_vec2 position;  ///< Of its feet.
  wend_vec2 velocity;  ///< Its own, without that of a platform that carries it.
  wend_bool grounded;
} wend_body2;

/// What to hold down during one tick.
typedef struct wend_buttons2 {
  wend_bool left;
  wend_bool right;
  wend_bool jump;
  wend_bool down;
  wend_bool climb;
} wend_buttons2;

/// For a character that moves as `jumps` were generated for, which overrules the settings' body, speeds and gravity.
WEND_API wend_status wend_driver2_create(wend_world2* world, wend_jumps_id jumps, const wend_vec2* position,
                                         const wend_agent_settings2* settings, wend_driver2** driver);
WEND_API void wend_driver2_destroy(wend_driver2* driver);
WEND_API wend_status wend_driver2_go_to(wend_driver2* driver, const wend_vec2* goal);
WEND_API wend_status wend_driver2_chase(wend_driver2* driver, const wend_vec2* target, const wend_vec2* velocity,
                                        double distance);
WEND_API wend_status wend_driver2_stop(wend_driver2* driver);
/// Call it once a tick, after the world's step. `events`, whose agent is 0, may be null.
WEND_API wend_status wend_driver2_tick(wend_driver2* driver, const wend_body2* body, wend_events* events,
                                       wend_buttons2* buttons);

// == Steering ==

/// In a plane the third coordinate is a height, which only tells one floor from another.
typedef uint32_t wend_space;
enum {
  WEND_SPACE_XY = 0,  ///< A 2D game. Forward is +Y.
  WEND_SPACE_XZ = 1,  ///< The ground of a 3D game. Forward is +Z.
  WEND_SPACE_XYZ = 2  ///< Flight. Forward is +Z, and up is +Y.
};

/// Each but the first reads the groups `agents`, `obstacles` and `walls`.
typedef uint32_t wend_style;
enum {
  WEND_STYLE_EMPTY = 0,  ///< No behaviours. Objective 0 is maximised, and objective 1 kept to at most 0.5.
  WEND_STYLE_SHIP = 1,
  WEND_STYLE_FLOCK = 2,
  WEND_STYLE_PEDESTRIAN = 3
};

typedef uint32_t wend_sensor;
enum {
  WEND_SENSOR_DEFAULT = 0,
  WEND_SENSOR_CIRCLE = 1,
  WEND_SENSOR_LINE = 2,
  WEND_SENSOR_UV_SPHERE = 3,
  WEND_SENSOR_ICOSPHERE = 4
};

/// What the sensor turns with.
typedef uint32_t wend_frame;
enum { WEND_FRAME_DEFAULT = 0, WEND_FRAME_AGENT = 1, WEND_FRAME_WORLD = 2, WEND_FRAME_TARGET = 3 };

/// How a decision becomes motion.
typedef uint32_t wend_controller;
enum {
  WEND_CONTROLLER_DEFAULT = 0,
  WEND_CONTROLLER_NONE = 1,    ///< You move the agent, by its wanted velocity.
  WEND_CONTROLLER_DIRECT = 2,  ///< It takes the decided velocity at once.
  WEND_CONTROLLER_FORCE = 3    ///< Within the limits of its profile.
};

/// A `_DEFAULT` value, or `WEND_AUTO` in the last five fields, keeps what the style has.
typedef struct wend_profile_settings {
  uint32_t size;
  wend_sensor sensor;
  uint32_t sensor_count;  ///< Receptors of a circle, a line or each ring; or an icosphere's subdivisions, 0 to 3.
  uint32_t sensor_rings;  ///< Of a UV sphere.
  double sensor_width;    ///< Of a line.
  double metre;           ///< How many of your units make one, such as a tile's width in pixels. It scales the style.
  wend_frame frame;
  wend_controller controller;
  wend_bool interpolate;    ///< Refines the direction between receptors.
  double sensitivity;       ///< 0.01 to 360: the angle at which a receptor's score runs out.
  double loyalty;           ///< 0 to 1: how firmly it keeps to its side of an obstacle.
  double max_acceleration;  ///< Units a second squared, 0.001 to 1e9.
  double response;          ///< Seconds, 0 to 1,000, in which it eases toward the decided velocity.
  double max_turn_rate;     ///< Degrees a second, 0.001 to 1e6.
} wend_profile_settings;
WEND_API wend_status wend_profile_settings_defaults(wend_profile_settings* settings, uint32_t size);

/// docs/steering.md describes each. The last three are processors, which run after all the others.
typedef uint32_t wend_behaviour;
enum {
  WEND_BEHAVIOUR_SEEK = 0,
  WEND_BEHAVIOUR_FLEE = 1,
  WEND_BEHAVIOUR_PURSUE = 2,
  WEND_BEHAVIOUR_EVADE = 3,
  WEND_BEHAVIOUR_AVOID = 4,
  WEND_BEHAVIOUR_PLANAR_AVOID = 5,
  WEND_BEHAVIOUR_ADJUST = 6,
  WEND_BEHAVIOUR_AVOID_COLLISIONS = 7,
  WEND_BEHAVIOUR_FOLLOW = 8,
  WEND_BEHAVIOUR_ARRIVE = 9,
  WEND_BEHAVIOUR_ALIGN = 10,
  WEND_BEHAVIOUR_ORBIT = 11,
  WEND_BEHAVIOUR_WANDER = 12,
  WEND_BEHAVIOUR_RETENTION = 13,
  WEND_BEHAVIOUR_STABILIZATION = 14,
  WEND_BEHAVIOUR_SMOOTHING = 15
};

/// What t, from 0 to 1, becomes. An inverse is 1 less the plain one.
typedef uint32_t wend_mapping;
enum {
  WEND_MAPPING_CONSTANT = 0,
  WEND_MAPPING_LINEAR = 1,
  WEND_MAPPING_INVERSE_LINEAR = 2,
  WEND_MAPPING_SQUARED = 3,
  WEND_MAPPING_INVERSE_SQUARED = 4,
  WEND_MAPPING_ROOT = 5,
  WEND_MAPPING_INVERSE_ROOT = 6
};

/// How a score joins the receptor's value so far.
typedef uint32_t wend_combine;
enum {
  WEND_COMBINE_MAXIMUM = 0,
  WEND_COMBINE_MINIMUM = 1,
  WEND_COMBINE_SUM = 2,
  WEND_COMBINE_DIFFERENCE = 3,
  WEND_COMBINE_PRODUCT = 4,
  WEND_COMBINE_QUOTIENT = 5
};

/// Each behaviour reads the fields that it has a use for. A zero vector stands for none.
typedef struct wend_behaviour_settings {
  uint32_t size;
  int32_t objective;  ///< The row of the context map that it writes. `WEND_AUTO`: the behaviour's usual one.
  double inner;       ///< No percept nearer than this counts.
  double outer;       ///< None further does. `WEND_AUTO`: 10, or 4 to avoid collisions.
  int32_t most;       ///< 1 to 64: only the nearest count. `WEND_AUTO`: 16, or 8 to avoid collisions.
  wend_mapping distance_mapping;
  wend_mapping angle_mapping;
  wend_combine combine;
  double multiplier;              ///< -1e6 to 1e6. To avoid collisions, its weight in seconds.
  double sensitivity_offset;      ///< -360 to 360.
  wend_vec3 flatten;              ///< For flight: the normal of a plane on to which offsets are first flattened.
  double max_prediction;          ///< Pursue and evade: seconds, 0 to 1,000.
  double plane_bend;              ///< Avoid: 0 to 90, by which the best way tilts toward the percept.
  wend_bool use_velocity;         ///< Avoid: it prefers the way that it goes.
  wend_bool use_orientation;      ///< Avoid: it takes that way from the next field even when it moves.
  wend_vec3 default_orientation;  ///< Avoid: in the agent's own space.
  double angle;                   ///< Planar avoid: 0 to 180, either side of each percept.
  double horizon;                 ///< Avoid collisions: seconds, 0.01 to 1,000.
  double margin;                  ///< Avoid collisions: 0 to 10, as a share of the two radii.
  double keep_right;              ///< Avoid collisions: -1 to 1, as a share of the two radii.
  double braking_time;            ///< Avoid collisions: seconds, 0.01 to 100.
  double stop_radius;             ///< Arrive: 0 or more.
  double slow_radius;             ///< Arrive: at least the stop radius.
  double orbit_radius;            ///< Above 0.
  wend_vec3 orbit_axis;           ///< It goes counter-clockwise seen from this side.
  double spread;                  ///< Wander: 0 to 89.
  double period;                  ///< Wander: seconds, 0.01 to 1e6.
  double memory;                  ///< Retention: seconds, 0.001 to 1e6.
  double amount;                  ///< Stabilization and smoothing: 0 to 1.
} wend_behaviour_settings;
WEND_API wend_status wend_behaviour_settings_defaults(wend_behaviour_settings* settings, uint32_t size);

/// One row of the context map.
typedef struct wend_objective_settings {
  uint32_t size;
  wend_bool normalise;  ///< Scales the row so that its greatest size is 1.
  double weight;        ///< -1e6 to 1e6. Above 0 it is maximised, and below 0 minimised.
  double at_least;      ///< Default: minus infinity.
  double at_most;       ///< Default: infinity.
} wend_objective_settings;
WEND_API wend_status wend_objective_settings_defaults(wend_objective_settings* settings, uint32_t size);

typedef struct wend_steering_settings {
  uint32_t size;
  double max_substep;  ///< Seconds, 0.001 to 60. A longer step is cut into equal parts.
} wend_steering_settings;
WEND_API wend_status wend_steering_settings_defaults(wend_steering_settings* settings, uint32_t size);

/// For a steering agent, an obstacle or a wall: each is a percept, and reads the fields that it has a use for.
typedef struct wend_percept_settings {
  uint32_t size;
  wend_bool one_sided;  ///< A wall in a plane: it is perceived only from its left, seen from above.
  double radius;        ///< A wall's half thickness. `WEND_AUTO`: 0.5 for an agent, or else 0.
  double height;        ///< In a plane, things perceive each other only where their heights overlap. Above 0.
  double significance;  ///< 0 to 1,000: multiplies its scores.
  wend_vec3 half_size;  ///< Of an obstacle's box, whose edges the radius rounds.
  wend_vec3 forward;    ///< Zero: along an agent's velocity, or else the space's own.
  wend_vec3 velocity;   ///< Zero: an obstacle's is tracked from its moves.
  double max_speed;     ///< An agent's, in units a second.
  double priority;      ///< An agent's, 0.001 to 1,000. With twice another's, it gives way half as much.
  double interval;      ///< Seconds, 0 to 1,000, between an agent's decisions.
  uint32_t seed;        ///< For an agent that wanders. 0: one of its own.
} wend_percept_settings;
WEND_API wend_status wend_percept_settings_defaults(wend_percept_settings* settings, uint32_t size);

typedef struct wend_percept_state {
  wend_vec3 position;
  wend_vec3 velocity;
  wend_vec3 forward;
  wend_vec3 wanted_velocity;  ///< An agent's last decision, after its controller and braking.
} wend_percept_state;

typedef uint32_t wend_route;
enum { WEND_ROUTE_ONCE = 0, WEND_ROUTE_LOOP = 1, WEND_ROUTE_BACK_AND_FORTH = 2 };

typedef uint32_t wend_formation;
enum {
  WEND_FORMATION_COLUMN = 0,
  WEND_FORMATION_ROW = 1,
  WEND_FORMATION_WEDGE = 2,
  WEND_FORMATION_RING = 3,
  WEND_FORMATION_GRID = 4
};

/// Its ranges are checked when it is added to a steering or a world.
WEND_API wend_status wend_profile_create(wend_style style, const wend_profile_settings* settings,
                                         wend_profile** profile);
WEND_API void wend_profile_destroy(wend_profile* profile);
/// `group` names the percepts that it reacts to; null: `agents` to adjust or avoid collisions, or else `obstacles`.
WEND_API wend_status wend_profile_add_behaviour(wend_profile* profile, wend_behaviour behaviour, const char* group,
                                                const wend_behaviour_settings* settings);
/// Replaces an objective, or adds the next, up to 8. A profile starts with 0 for interest and 1 for danger.
WEND_API wend_status wend_profile_set_objective(wend_profile* profile, uint32_t index,
                                                const wend_objective_settings* settings);

/// `jobs` may be null. The results are the same either way.
WEND_API wend_status wend_steering_create(wend_space space, const wend_steering_settings* settings,
                                          const wend_jobs* jobs, wend_steering** steering);
/// A handle, to be destroyed as any other, on the flyers that a world steps and draws. They perceive its solid objects.
/// Between threads, its calls count as calls on the world.
WEND_API wend_status wend_world_flyers(wend_world* world, wend_steering** steering);
/// The same in 2D, where they perceive its ground as walls.
WEND_API wend_status wend_world2_flyers(wend_world2* world, wend_steering** steering);
/// A ball among the flyers' percepts, in the group `characters`, that stays at the agent's middle. If it has been
/// removed, this makes another.
WEND_API wend_status wend_world_percept_of(wend_world* world, wend_agent_id agent, wend_percept_id* percept);
WEND_API wend_status wend_world2_percept_of(wend_world2* world, wend_agent_id agent, wend_percept_id* percept);
WEND_API void wend_steering_destroy(wend_steering* steering);
WEND_API wend_status wend_steering_add_profile(wend_steering* steering, const wend_profile* profile,
                                               wend_profile_id* id);
/// Changes it for all its agents.
WEND_API wend_status wend_steering_replace_profile(wend_steering* steering, wend_profile_id id,
                                                   const wend_profile* profile);
/// `group` is where others perceive it; null: `agents`.
WEND_API wend_status wend_steering_add_agent(wend_steering* steering, wend_profile_id profile,
                                             const wend_vec3* position, const char* group,
                                             const wend_percept_settings* settings, wend_percept_id* agent);
/// A ball or a box that Wend does not move. A null `group` is `obstacles`.
WEND_API wend_status wend_steering_add_obstacle(wend_steering* steering, const wend_vec3* position, const char* group,
                                                const wend_percept_settings* settings, wend_percept_id* obstacle);
/// A null `group` is `walls`.
WEND_API wend_status wend_steering_add_wall(wend_steering* steering, const wend_vec3* from, const wend_vec3* to,
                                            const char* group, const wend_percept_settings* settings,
                                            wend_percept_id* wall);
WEND_API wend_status wend_steering_remove(wend_steering* steering, wend_percept_id percept);
/// Obstacles, and agents with no controller, get the velocity that their moves show; other agents keep theirs. With
/// `teleport` they all arrive at rest.
WEND_API wend_status wend_steering_move(wend_steering* steering, const wend_percept_id percepts[],
                                        const wend_vec3 positions[], uint32_t count, wend_bool teleport);
WEND_API wend_status wend_steering_face(wend_steering* steering, const wend_percept_id percepts[],
                                        const wend_vec3 forwards[], uint32_t count);
WEND_API wend_status wend_steering_set_profile(wend_steering* steering, wend_percept_id agent, wend_profile_id profile);
WEND_API wend_status wend_steering_set_max_speed(wend_steering* steering, wend_percept_id agent, double max_speed);
/// Sets each agent's target, which it follows, arrives at or orbits as its profile says. So do the next three.
WEND_API wend_status wend_steering_go_to(wend_steering* steering, const wend_percept_id agents[],
                                         const wend_vec3 targets[], uint32_t count);
/// `offset` is in the leader's own space.
WEND_API wend_status wend_steering_follow(wend_steering* steering, wend_percept_id agent, wend_percept_id leader,
                                          const wend_vec3* offset);
/// Each point is the target until the agent is within `radius` of it.
WEND_API wend_status wend_steering_patrol(wend_steering* steering, wend_percept_id agent, const wend_vec3 points[],
                                          uint32_t count, wend_route route, double radius);
/// Gives each agent a slot behind or round the leader. Slots are `spacing` apart.
WEND_API wend_status wend_steering_form_up(wend_steering* steering, wend_percept_id leader,
                                           const wend_percept_id agents[], uint32_t count, wend_formation formation,
                                           double spacing);
/// Leaves them with no target.
WEND_API wend_status wend_steering_stop(wend_steering* steering, const wend_percept_id agents[], uint32_t count);
/// Lets the agents decide, and moves them, for 0 to 60 seconds. A world's flyers are refused: the world steps them.
WEND_API wend_status wend_steering_step(wend_steering* steering, double seconds);
WEND_API wend_status wend_steering_get_states(const wend_steering* steering, const wend_percept_id percepts[],
                                              wend_percept_state states[], uint32_t count);

// == Debug shapes ==

/// sRGB with straight alpha.
typedef struct wend_color {
  uint8_t r;
  uint8_t g;
  uint8_t b;
  uint8_t a;
} wend_color;

/// Counter-clockwise from the front.
typedef struct wend_triangle {
  wend_vec3 a;
  wend_vec3 b;
  wend_vec3 c;
  wend_color color;
} wend_triangle;

typedef struct wend_line {
  wend_vec3 from;
  wend_vec3 to;
  wend_color color;
  float width;  ///< Pixels.
} wend_line;

typedef struct wend_label {
  wend_vec3 position;
  const char* text;
  wend_color color;
} wend_label;

/// For your own renderer, in world space; in 2D, z is 0. They last until the same handle draws again.
typedef struct wend_shapes {
  const wend_triangle* triangles;
  const wend_line* lines;
  const wend_label* labels;
  uint32_t triangle_count;
  uint32_t line_count;
  uint32_t label_count;
} wend_shapes;

typedef uint32_t wend_view;
enum {
  WEND_VIEW_MAP = 1,    ///< Navmeshes, blocked ground and links.
  WEND_VIEW_SCENE = 2,  ///< Agents and their paths, objects, triggers and flyers.
  WEND_VIEW_ALL = 3
};

WEND_API wend_status wend_world_draw(wend_world* world, wend_view view, wend_shapes* shapes);
WEND_API wend_status wend_world2_draw(wend_world2* world, wend_view view, wend_shapes* shapes);
/// Every percept and agent.
WEND_API wend_status wend_steering_draw(wend_steering* steering, wend_shapes* shapes);
/// One agent's receptors, context map and decision, `across` wide.
WEND_API wend_status wend_steering_draw_insight(wend_steering* steering, wend_percept_id agent, double across,
                                                wend_shapes* shapes);

// NOLINTEND(modernize-*, readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
