// The records of the two formats, as they lie in memory on a little-endian processor. docs/console.md describes them.
#pragma once

#include "wend_console.h"

struct WendFileHeader {
  uint32_t magic, version, size, checksum;
  WendVec3 origin;  // In whole units.
  int32_t metre, agent_height, agent_radius, max_step, gap;
  uint16_t regions, vertices, words, zones, links, boxes, entries, start_region;
  uint8_t columns, rows, cell_shift, has_rooms;
};

namespace wend::console {

constexpr uint32_t file_magic = 0x43444E57;  // "WNDC"
constexpr uint32_t file_version = 1;
constexpr int32_t no_room = 255;

// A region's words are its corners, its portals, and then the ends of the portals that cover only part of an edge.
// Those portals come last, and their ends run backward, so that both can be found without a count.
struct FileRegion {
  uint16_t first_word;  // Its words end where the next record's begin.
  int16_t a, b;
  uint16_t d;  // The low half: the level's origin tells the rest.
  uint8_t counts, zone;

  int32_t corner_count() const { return (counts & 7) + 1; }
  int32_t portal_count() const { return counts >> 4; }
  bool has_links() const { return (counts & 8) != 0; }
  uint32_t end_word() const { return *reinterpret_cast<const uint16_t*>(this + 1); }
};

constexpr uint32_t vertex_mask = 0x7FFF;  // In a corner's word. The top bit opens the edge that starts there.
constexpr int neighbor_shift = 3;         // In a portal's word, over the edge's number.

struct FileLink {
  uint16_t regions[2];
  uint16_t points[2][2];
  uint32_t cost;  // In whole units, under `shortcut_flag`.
  uint16_t clearance, wait, source;
  uint8_t kind, zone;
};

constexpr uint32_t link_cost_mask = 0x3FFFFF;
constexpr uint32_t shortcut_flag = 0x80000000;  // It costs less than its length.
constexpr uint32_t any_clearance = 0xFFFF;

struct BlockHeader {
  uint16_t regions, portals, start_region, unused;
};

struct BlockRegion {
  int32_t x[WEND_MAX_CORNERS], z[WEND_MAX_CORNERS];
  int32_t a, b, d;
  uint16_t first_portal;
  uint8_t portal_count, corner_count, surface, room, flags, walk_off;
};

constexpr uint32_t platform_flag = 1;

struct BlockPortal {
  WendVec2 a, b;
  uint16_t neighbor;
  int16_t height_delta;
};

static_assert(sizeof(WendFileHeader) == 68 && sizeof(FileRegion) == 10 && sizeof(FileLink) == 24);
static_assert(sizeof(WendBox) == 52 && sizeof(BlockRegion) == 84 && sizeof(BlockPortal) == 20);

inline const FileRegion& file_region(const WendLevel& level, int32_t index) {
  return static_cast<const FileRegion*>(level.regions)[index];
}
inline const FileLink& file_link(const WendLevel& level, int32_t index) {
  return static_cast<const FileLink*>(level.links)[index];
}
inline const BlockRegion& block_region(const WendLevel& level, int32_t index) {
  return static_cast<const BlockRegion*>(level.regions)[index];
}
inline const BlockPortal& block_portal(const WendLevel& level, int32_t index) {
  return static_cast<const BlockPortal*>(level.portals)[index];
}

/// A stored point's place in the world.
[[gnu::always_inline]] inline WendVec2 unpack(const WendLevel& level, const uint16_t* point) {
  return {level.origin.x + point[0] * WEND_UNIT, level.origin.z + point[1] * WEND_UNIT};
}

}  // namespace wend::console
