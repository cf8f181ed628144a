/* The example of docs/playstation.md. */
#include "keep.h"
#include "wend_console.h"

static WendLevel level;
static WendWalker guard;

bool start(void) {
  const WendVec3 spawn = KEEP_LEVEL_START;
  WendPlace place;
  if (wend_open(&level, keep_level, sizeof keep_level) != WEND_OPENED) return false;
  if (!wend_nearest(&level, &spawn, KEEP_LEVEL_METRE, &place)) return false;
  wend_walker_init(&guard, &level, &place);
  return true;
}
