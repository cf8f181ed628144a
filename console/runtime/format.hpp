// The records of the two formats, as they lie in memory on a little-endian processor. docs/console.md describes them.
#pragma once

#include "../wend_console.h"

namespace wend::console {

/// In the file's order. A nav block has only its regions, and its portals in place of the words.
enum Section { boxes, links, zones, vertices, regions, words, cells, entries, rooms };

}  // namespace wend::console

struct WendFileHeader {
  uint32_t magic, checksum;
  uint8_t version, flags, columns, cell_shift;
  int32_t metre;
  int16_t origin[3];  // In steps of `origin_step`.
  uint16_t agent[4];  // Its height, radius, step and gap, in steps of `agent_step`.
  uint16_t start_region;
  uint16_t counts[wend::console::rooms];
};

namespace wend::console {

constexpr uint32_t file_magic = 0x43444E57;  // "WNDC"
constexpr uint32_t file_version = 1;
constexpr uint32_t has_rooms = 1;
constexpr uint32_t has_shortcuts = 2;  // Some link costs less than its length.
constexpr int32_t origin_step = 32 * WEND_UNIT;
constexpr int32_t agent_step = WEND_UNIT / 16;
constexpr int32_t no_room = 255;

// A region's words are its corners, its portals, and then the ends of the portals that cover only part of an edge.
// Those portals come last, and their ends run backward, so that both can be found without a count.
struct FileRegion {
  uint16_t first_word;  // Its words end where the next record's begin. After the last, word 0 tells where.
  int16_t a, b;
  uint16_t d;  // The low half: the level's origin tells the rest.
  uint8_t counts, zone;

  int32_t corner_count() const { return (counts & 7) + 1; }
  int32_t portal_count() const { return counts >> 4; }
  bool has_links() const { return (counts & 8) != 0; }  // In or out.
  bool has_only_portals(int32_t count) const { return counts >> 3 == 2 * count; }
  uint32_t end_word() const { return *reinterpret_cast<const uint16_t*>(this + 1); }
};

constexpr uint32_t vertex_mask = 0x7FFF;  // In a corner's word. The top bit opens the edge that starts there.
constexpr int neighbor_shift = 3;         // In a portal's word, over the edge's number.

struct FileLink {
  uint16_t regions[2];
  uint16_t points[2][2];
  uint32_t cost;  // In whole units, under `link_cost_mask`.
  uint16_t clearance, wait, source;
  uint8_t kind, zone;
};

constexpr uint32_t link_cost_mask = 0x1FFFF;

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

static_assert(sizeof(WendFileHeader) == 48 && sizeof(FileRegion) == 10 && sizeof(FileLink) == 24);
static_assert(sizeof(WendBox) == 52 && sizeof(BlockRegion) == 84 && sizeof(BlockPortal) == 20);

template <class Record = uint16_t>
[[gnu::always_inline]] inline const Record* section(const WendLevel& level, Section which) {
  return static_cast<const Record*>(level.sections[which]);
}

[[gnu::always_inline]] inline const FileRegion& file_region(const WendLevel& level, int32_t index) {
  return section<FileRegion>(level, regions)[index];
}
[[gnu::always_inline]] inline const FileLink& file_link(const WendLevel& level, int32_t index) {
  return section<FileLink>(level, links)[index];
}
[[gnu::always_inline]] inline const BlockRegion& block_region(const WendLevel& level, int32_t index) {
  return section<BlockRegion>(level, regions)[index];
}

/// Zone 0 has no tags, and is not stored.
[[gnu::always_inline]] inline uint32_t zone_tags(const WendLevel& level, uint32_t zone) {
  return zone == 0 ? 0 : section<uint32_t>(level, zones)[zone - 1];
}

/// A stored point's place in the world.
[[gnu::always_inline]] inline void unpack(const WendLevel& level, const uint16_t* point, WendVec2& out) {
  const int32_t x = level.origin.x + point[0] * WEND_UNIT;
  const int32_t z = level.origin.z + point[1] * WEND_UNIT;
  out.x = x;
  out.z = z;
}

}  // namespace wend::console
