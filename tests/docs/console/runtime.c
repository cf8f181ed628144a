/* The example of docs/console.md, on the sample level. */
#include "keep.h"
#include "wend_console.h"

static WendLevel level;
static WendScene scene;
static WendWalker guard;
static WendSearch search;
static WendFollower follower;
static WendWaypoint points[32];
static uint32_t scratch[WEND_SEARCH_BYTES(256, 768, 16) / 4]; /* Regions, portals and links. */

bool begin(const void* bytes, uint32_t size) {
  if (wend_open(&level, bytes, size) != WEND_OPENED) return false; /* Or wend_open_nav_block. */
  scene = (WendScene){.level = &level, .boxes = level.boxes, .box_count = level.box_count};
  WendPlace start;
  wend_region_middle(&level, level.start_region, &start);
  wend_walker_init(&guard, &level, &start);
  return true;
}

void send_guard(const WendVec3* goal) {
  WendPlace to;
  if (!wend_nearest(&level, goal, 2 * level.metre, &to)) return;
  search.request = (WendPathRequest){.from = guard.place, .to = to, .points = points, .capacity = 32};
  wend_search_start(&search, &scene, scratch, sizeof scratch);
}

void each_frame(void) {
  if (search.level != 0 && search.status == WEND_SEARCH_RUNNING) {
    if (wend_search_run(&search, 5000) == WEND_SEARCH_RUNNING) return;
    wend_follower_start(&follower, points, search.point_count);
  }
  wend_follower_step(&follower, &guard, &scene, level.metre / 10); /* 3 m/s */
}

bool start(void); /* In header.c. */

int main(void) {
  if (!start() || !begin(keep_level, sizeof keep_level)) return 1;
  WendPlace goal;
  const WendVec3 wanted = {-4 * KEEP_LEVEL_METRE, -3 * KEEP_LEVEL_METRE, -8 * KEEP_LEVEL_METRE};
  if (!wend_nearest(&level, &wanted, KEEP_LEVEL_METRE, &goal)) return 2;
  send_guard(&wanted);
  for (int frame = 0; frame < 30 * 60; ++frame) each_frame();
  return guard.place.region == goal.region && follower.next == follower.point_count ? 0 : 3;
}
