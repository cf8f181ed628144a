/* Wend's runtime for the PlayStation. It uses no heap, floats, library or recursion. docs/console.md is its guide.
 *
 * Space is the console's: X right, Y DOWN, Z forward. A length counts 256ths of a console unit, so it is a psxsplash
 * coordinate times WEND_UNIT. Time counts steps, and the default settings assume 30 a second.
 *
 * Nothing overflows while coordinates stay within WEND_RANGE of the origin, and other lengths within WEND_MAX_LENGTH.
 */
#ifndef WEND_CONSOLE_H
#define WEND_CONSOLE_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEND_UNIT 256
#define WEND_RANGE (1 << 28)      /* 1,048,576 units: 25.6 km at the default scale. */
#define WEND_MAX_LENGTH (1 << 26) /* 262,144 units. */
#define WEND_NONE (-1)            /* No region, link or box. */
#define WEND_MAX_REGIONS 8192
#define WEND_MAX_CORNERS 8
#define WEND_LEVEL_MAX_TAGS 32

typedef struct WendVec2 {
  int32_t x, z;
} WendVec2;

typedef struct WendVec3 {
  int32_t x, y, z;
} WendVec3;

/* A point on a region's floor. */
typedef struct WendPlace {
  WendVec3 position;
  int32_t region;
} WendPlace;

/* ---- Boxes ---- */

typedef struct WendBounds {
  WendVec3 min, max;
} WendBounds;

enum { WEND_BOX_STATIC, WEND_BOX_DYNAMIC, WEND_BOX_TRIGGER };

typedef struct WendBox {
  WendBounds bounds; /* Where it is now. */
  WendBounds shape;  /* About its own origin, before it is turned and moved. */
  uint16_t user;     /* The game's own. */
  uint8_t kind;      /* WEND_BOX_... */
  uint8_t layers;    /* A bit a layer. 0 switches it off. */
} WendBox;

/* Sets `bounds` to the least box round `shape` once that is turned and moved. `rotation` is null, or a matrix by rows
 * in which 4096 is 1 and no entry is over 4096 either way. */
void wend_box_place(WendBox* box, const WendVec3* position, const int32_t rotation[9]);

/* ---- Levels ---- */

typedef enum WendError {
  WEND_OPENED,
  WEND_MISALIGNED,    /* The bytes must start at a multiple of 4. */
  WEND_NOT_A_LEVEL,   /* They do not begin as Wend's console format does. */
  WEND_NEWER_VERSION, /* Update the runtime, or export again with the matching Wend. */
  WEND_TRUNCATED,
  WEND_CORRUPT,
  WEND_OUT_OF_RANGE /* Beyond WEND_RANGE or WEND_MAX_REGIONS. */
} WendError;

/* A view of a level's bytes, which must outlive it. Nothing writes to either. */
typedef struct WendLevel {
  int32_t region_count, portal_count, link_count, box_count; /* Each side of a portal counts. */
  int32_t start_region;
  int32_t metre;        /* The length of a metre. */
  const WendBox* boxes; /* Copy them to move or switch any. */

  /* The runtime's own. */
  const struct WendFileHeader* header; /* Null for a nav block. */
  const void* sections[9];
  WendVec3 origin;
} WendLevel;

/* Each checks the bytes, which need not be trusted, and may be followed by others. After a failure, do not use `level`.
 */
WendError wend_open(WendLevel* level, const void* bytes, uint32_t size);
/* For psxsplash's nav block. That has no tags, links, boxes or grid, and is taken to be at the default scale. */
WendError wend_open_nav_block(WendLevel* level, const void* bytes, uint32_t size);

typedef struct WendRegion {
  int32_t corner_count, portal_count;
  uint32_t
      open_edges; /* Bit i, for each corner: one may walk off the edge from corner i to the next, where no portal is. */
  WendVec2 corners[WEND_MAX_CORNERS + 1]; /* The first is repeated after the last. */
} WendRegion;

typedef struct WendPortal {
  WendVec2 a, b; /* They run the same way as the region's corners. */
  int32_t neighbor;
} WendPortal;

/* Kinds from 32 up are the game's own. */
enum { WEND_LINK_WALK, WEND_LINK_JUMP = 2, WEND_LINK_FALL, WEND_LINK_CLIMB, WEND_LINK_ELEVATOR, WEND_LINK_TELEPORT };

/* One way between two places. */
typedef struct WendLink {
  WendPlace from, to;
  int32_t kind;   /* WEND_LINK_... */
  int32_t wait;   /* Steps for which a follower stands before it sets out. */
  int32_t source; /* Which of the links given to the exporter it came from. */
} WendLink;

/* Indices must be below their counts. */
void wend_region(const WendLevel* level, int32_t region, WendRegion* out);
void wend_portal(const WendLevel* level, int32_t region, int32_t portal, WendPortal* out);
void wend_link(const WendLevel* level, int32_t link, WendLink* out);
uint32_t wend_tags(const WendLevel* level, int32_t region); /* A bit a tag. */
int32_t wend_room(const WendLevel* level, int32_t region);  /* 255 for none. */
int32_t wend_floor_height(const WendLevel* level, int32_t region, int32_t x, int32_t z);
/* The mean of a region's corners. That of `start_region` is a place to begin. */
void wend_region_middle(const WendLevel* level, int32_t region, WendPlace* out);

/* The floor straight above or below a point that is closest to it, if at most `below` under it or `above` over it. */
bool wend_locate(const WendLevel* level, const WendVec3* point, int32_t below, int32_t above, WendPlace* out);
/* The nearest floor within `distance` of a point. */
bool wend_nearest(const WendLevel* level, const WendVec3* point, int32_t distance, WendPlace* out);

/* ---- Sight ---- */

/* What a character meets. Each field but `level` may be zero. */
typedef struct WendScene {
  const WendLevel* level;
  const WendBox* boxes;
  int32_t box_count;
  uint32_t ignored_layers; /* A box counts if it has any other layer. */
  uint32_t blocked_tags;   /* Ground and links with any of these are closed, though one may leave such ground. */
} WendScene;

/* Follows the floor straight toward (x, z), until a wall, a ledge or closed ground. Returns whether it got there.
 * From a place without a region it fails, and leaves `end` alone. */
bool wend_raycast(const WendScene* scene, const WendPlace* from, int32_t x, int32_t z, WendPlace* end);
/* The first solid box that a segment enters, or WEND_NONE. One that it starts in is passed over. */
int32_t wend_cast_boxes(const WendScene* scene, const WendVec3* from, const WendVec3* to);
/* Whether open floor runs straight from one place to the other, with no box in the way at `eye_height` above them. */
bool wend_line_of_sight(const WendScene* scene, const WendPlace* from, const WendPlace* to, int32_t eye_height);

/* ---- Walking ---- */

/* Lengths from 0 to WEND_MAX_LENGTH / 4. Speeds are lengths a step. */
typedef struct WendWalkerSettings {
  int32_t height, radius; /* Of its box. How near a wall it goes is baked into the level. */
  int32_t max_step;       /* The highest box that it steps on to. */
  int32_t gap; /* How far the floor at a ledge's foot begins from the ledge: a little over twice the radius. */
  int32_t gravity, jump_speed, max_fall_speed;
  int32_t fall_limit;   /* This far under where it last stood, with no floor below, it is put back. */
  int32_t coyote_steps; /* After walking off a ledge, it may still jump for so many steps. */
} WendWalkerSettings;

typedef struct WendWalker {
  WendWalkerSettings settings; /* Change them at any time. */
  WendPlace place;             /* Its feet, and the region under them: WEND_NONE over a gap. */
  int32_t fall_speed;          /* Negative while it rises. */
  int32_t touched_box;         /* The last that stopped or pushed it in this step, or WEND_NONE. */
  bool grounded;               /* On a floor or a box. */

  /* The runtime's own. */
  WendPlace last_stood, landing;
  int32_t coyote_left, crossing_left;
  const WendScene* scene;
  const WendBox *first_box, *end_box;
  uint32_t events;
  bool on_floor, keep_to_floor;
} WendWalker;

/* What a step is asked. */
enum { WEND_JUMP = 1, WEND_KEEP_TO_FLOOR = 2 };
/* What happened in it. WEND_BLOCKED is by anything, and WEND_OBSTRUCTED by a box or closed ground. */
enum { WEND_JUMPED = 1, WEND_LANDED = 2, WEND_FELL_OUT = 4, WEND_BLOCKED = 8, WEND_OBSTRUCTED = 16 };

/* Stands it at a place, with settings for the agent that the level was baked for. */
void wend_walker_init(WendWalker* walker, const WendLevel* level, const WendPlace* place);
/* At a place without a region, it starts to fall. */
void wend_walker_teleport(WendWalker* walker, const WendPlace* place);
/* Moves it by (dx, dz), sliding along walls and boxes, and lets it fall for one step. Returns what happened. */
uint32_t wend_walker_step(WendWalker* walker, const WendScene* scene, int32_t dx, int32_t dz, uint32_t asked);

typedef struct WendTriggerEvent {
  uint16_t box;
  bool entered; /* Otherwise it left. */
} WendTriggerEvent;

#define WEND_TRIGGER_WORDS(box_count) (((box_count) + 31) / 32)

/* Lists the triggers that a walker entered and left on its way from `from`, by box, and returns how many events there
 * are. One that it passed right through gives both. `inside` has a bit for each box, zero at first, and belongs to this
 * walker. An entry or exit for which `events` has no room is reported by the next call, if it still holds. */
int32_t wend_triggers(const WendScene* scene, const WendWalker* walker, const WendVec3* from, uint32_t* inside,
                      WendTriggerEvent* events, int32_t capacity);

/* ---- Paths ---- */

typedef struct WendWaypoint {
  WendPlace place;
  int32_t link; /* The link that leads here from the point before, or WEND_NONE for a walk. */
} WendWaypoint;

typedef enum WendSearchStatus {
  WEND_SEARCH_RUNNING,
  WEND_SEARCH_COMPLETE,
  WEND_SEARCH_PARTIAL,   /* The goal is out of reach. The path ends near it. */
  WEND_SEARCH_TRUNCATED, /* `points` is full. Follow them, and search again from the last. */
  WEND_SEARCH_INVALID    /* An end has no region, the scratch is too small or misaligned, or `capacity` is under 3. */
} WendSearchStatus;

typedef struct WendPathRequest {
  WendPlace from, to;
  /* Null, or WEND_LEVEL_MAX_TAGS multipliers of distance in which 256 is 1. So is 0. Those of overlapping tags
   * multiply, to at most 128. */
  const uint16_t* tag_costs;
  int32_t height; /* Links with less clearance are closed. */
  WendWaypoint* points;
  int32_t capacity;
} WendPathRequest;

/* Bytes of scratch for a search, which must start at a multiple of 4. */
#define WEND_SEARCH_BYTES(regions, portals, links) (32 * (regions) + 4 * ((portals) + (links) + 2))

typedef struct WendSearch {
  WendPathRequest request; /* Fill this in, then call wend_search_start. */
  WendSearchStatus status;
  int32_t point_count; /* The first is the start. */

  /* The runtime's own. */
  const WendLevel* level;
  struct WendSearchNode* nodes;
  uint32_t* queue;
  uint32_t blocked_tags, least_multiplier, goal_multiplier, multiplier, cost, link_cost, nearest_distance;
  int32_t phase, budget, cursor, queued, region_bits, current, passage, nearest;
  WendVec2 apex;
  struct WendFunnelSide {
    WendVec2 offset;
    int32_t region;
  } sides[2];
} WendSearch;

/* The scratch, the tags' costs and the points must last until the search ends. It reads the scene only now. */
void wend_search_start(WendSearch* search, const WendScene* scene, void* scratch, uint32_t scratch_size);
/* Works for at most about so many instructions, 5,000 or more. The path does not depend on how the work is sliced. */
WendSearchStatus wend_search_run(WendSearch* search, int32_t instructions);

typedef enum WendFollowStatus {
  WEND_FOLLOW_WALKING,
  WEND_FOLLOW_ON_LINK, /* Waiting at or crossing `points[next].link`. */
  WEND_FOLLOW_ARRIVED,
  WEND_FOLLOW_STUCK /* It has come no nearer to the next point for 30 steps. It keeps trying. */
} WendFollowStatus;

typedef struct WendFollower {
  const WendWaypoint* points;
  int32_t point_count, next;

  /* The runtime's own. */
  int32_t steps, closest, link_done;
  uint32_t strayed;
} WendFollower;

/* The points must last while they are followed. Start anew if you move the walker yourself. */
void wend_follower_start(WendFollower* follower, const WendWaypoint* points, int32_t point_count);
/* Takes the place of wend_walker_step: moves the walker `speed` along the path, links included. */
WendFollowStatus wend_follower_step(WendFollower* follower, WendWalker* walker, const WendScene* scene, int32_t speed);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
