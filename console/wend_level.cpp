// Opens, checks and reads a level in either format.

#include "wend_format.hpp"
#include "wend_internal.hpp"

using namespace wend::console;

namespace {

constexpr int32_t range_in_units = WEND_RANGE / WEND_UNIT;
constexpr int32_t default_metre = 10486;  // At a GTE scale of 100.

/// Whether `count` numbers are all within `limit` of zero.
[[gnu::noinline]] bool within(const void* numbers, int32_t count, int32_t limit) {
  for (const auto* number = static_cast<const int32_t*>(numbers); count > 0; --count, ++number) {
    if (*number < -limit || *number > limit) return false;
  }
  return true;
}

/// Whether `count` indices are all below `limit`.
[[gnu::noinline]] bool below(const uint16_t* index, int32_t count, uint32_t limit, uint32_t mask = 0xFFFF) {
  for (; count > 0; --count, ++index) {
    if ((*index & mask) >= limit) return false;
  }
  return true;
}

uint32_t checksum(const WendFileHeader& header) {
  const auto* words = reinterpret_cast<const uint32_t*>(&header);
  uint32_t sum = 0x811C9DC5;
  for (uint32_t i = 4; i < header.size / 4; ++i) {
    sum = (sum ^ words[i]) * 0x01000193;
    sum ^= sum >> 15;
  }
  return sum;
}

/// Returns the size that the header's counts call for. Until that is checked, the pointers are only numbers.
uint32_t find_sections(WendLevel& level, const WendFileHeader& header) {
  const auto start = reinterpret_cast<uintptr_t>(&header);
  uintptr_t next = start + sizeof header;
  const auto take = [&next](auto*& section, uint32_t bytes) {
    section = reinterpret_cast<decltype(+section)>(next);  // NOLINT(performance-no-int-to-ptr)
    next += bytes;
  };
  take(level.boxes, header.boxes * sizeof(WendBox));
  take(level.links, header.links * sizeof(FileLink));
  take(level.zones, header.zones * 4);
  take(level.vertices, header.vertices * 4);
  take(level.regions, header.regions * sizeof(FileRegion) + 2);
  take(level.words, header.words * 2);
  take(level.cells, header.columns * header.rows * 2 + 2);
  take(level.entries, header.entries * 2);
  take(level.rooms, header.has_rooms != 0 ? header.regions : 0);
  return static_cast<uint32_t>(next - start + 3) & ~3U;
}

bool check_regions(WendLevel& level, const WendFileHeader& header) {
  level.portal_count = 0;
  for (int32_t index = 0; index < header.regions; ++index) {
    const FileRegion& region = file_region(level, index);
    const int32_t corners = region.corner_count();
    const int32_t portals = region.portal_count();
    const int32_t ends = static_cast<int32_t>(region.end_word()) - region.first_word - corners - portals;
    if (region.end_word() > header.words || ends < 0 || ends % 2 != 0 || region.zone >= header.zones) return false;
    const uint16_t* word = level.words + region.first_word;
    if (!below(word, corners, header.vertices, vertex_mask) ||
        !below(word + corners, portals, header.regions << neighbor_shift) ||
        !below(word + corners, portals, corners, 7) ||
        !below(word + corners + portals, ends, header.vertices, vertex_mask)) {
      return false;
    }
    level.portal_count += portals;
  }
  return true;
}

bool check_extras(const WendLevel& level, const WendFileHeader& header) {
  for (int32_t index = 0; index < header.links; ++index) {
    const FileLink& link = file_link(level, index);
    if (!below(link.regions, 2, header.regions) || link.zone >= header.zones) return false;
  }
  for (int32_t index = 0; index < header.boxes; ++index) {
    const WendBox& box = level.boxes[index];
    if (!within(&box.bounds, 6, WEND_RANGE) || !within(&box.shape, 6, WEND_MAX_LENGTH)) return false;
  }
  return header.cell_shift <= 16 && below(level.cells, header.columns * header.rows + 1, header.entries + 1) &&
         below(level.entries, header.entries, header.regions);
}

/// A nav block does not say which way its portals run.
void orient(const BlockRegion& region, WendPortal& portal) {
  WendVec2 inward{0, 0};
  for (int32_t i = 0; i < region.corner_count; ++i) {
    inward.x += region.x[i] - (portal.a.x >> 8);
    inward.z += region.z[i] - (portal.a.z >> 8);
  }
  if (product(portal.b.x - portal.a.x, inward.z) >= product(portal.b.z - portal.a.z, inward.x)) return;
  const WendVec2 a = portal.a;
  portal.a = portal.b;
  portal.b = a;
}

}  // namespace

WendError wend_open(WendLevel* level, const void* bytes, uint32_t size) {
  if (reinterpret_cast<uintptr_t>(bytes) % 4 != 0) return WEND_MISALIGNED;
  if (size < 4 || *static_cast<const uint32_t*>(bytes) != file_magic) return WEND_NOT_A_LEVEL;
  if (size < sizeof(WendFileHeader)) return WEND_TRUNCATED;
  const auto& header = *static_cast<const WendFileHeader*>(bytes);
  if (header.version > file_version) return WEND_NEWER_VERSION;
  if (header.version != file_version || find_sections(*level, header) != header.size) return WEND_CORRUPT;
  if (size < header.size) return WEND_TRUNCATED;
  if (checksum(header) != header.checksum || header.start_region >= header.regions) return WEND_CORRUPT;
  // Stored points reach 65,535 units past the origin. The five lengths from `metre` on are not negative.
  if (header.regions > WEND_MAX_REGIONS || !within(&header.origin, 3, range_in_units - 0x10000) ||
      static_cast<uint32_t>(header.agent_height | header.agent_radius | header.max_step | header.gap) >> 24 != 0 ||
      static_cast<uint32_t>(header.metre) > 1 << 20) {
    return WEND_OUT_OF_RANGE;
  }
  level->header = &header;
  level->region_count = header.regions;
  level->link_count = header.links;
  level->box_count = header.boxes;
  level->start_region = header.start_region;
  level->metre = header.metre;
  level->origin = {header.origin.x * WEND_UNIT, header.origin.y * WEND_UNIT, header.origin.z * WEND_UNIT};
  return check_regions(*level, header) && check_extras(*level, header) ? WEND_OK : WEND_CORRUPT;
}

WendError wend_open_nav_block(WendLevel* level, const void* bytes, uint32_t size) {
  if (reinterpret_cast<uintptr_t>(bytes) % 4 != 0) return WEND_MISALIGNED;
  if (size < sizeof(BlockHeader)) return WEND_TRUNCATED;
  const auto& header = *static_cast<const BlockHeader*>(bytes);
  if (size < sizeof header + header.regions * sizeof(BlockRegion) + header.portals * sizeof(BlockPortal)) {
    return WEND_TRUNCATED;
  }
  if (header.start_region >= header.regions) return WEND_CORRUPT;
  if (header.regions > WEND_MAX_REGIONS) return WEND_OUT_OF_RANGE;
  level->header = nullptr;
  level->boxes = nullptr;
  level->region_count = header.regions;
  level->portal_count = level->link_count = level->box_count = 0;
  level->start_region = header.start_region;
  level->metre = default_metre;
  level->regions = &header + 1;
  level->portals = &block_region(*level, header.regions);

  for (int32_t index = 0; index < header.regions; ++index) {
    const BlockRegion& region = block_region(*level, index);
    if (region.corner_count < 3 || region.corner_count > WEND_MAX_CORNERS ||
        region.first_portal + region.portal_count > header.portals) {
      return WEND_CORRUPT;
    }
    if (!within(region.x, region.corner_count, range_in_units) ||
        !within(region.z, region.corner_count, range_in_units)) {
      return WEND_OUT_OF_RANGE;
    }
    // A height in range takes 32 bits and a sign, in 4,096ths of a unit.
    const int64_t height = product(region.a, region.x[0]) + product(region.b, region.z[0]) + product(region.d, 4096);
    if (high_word(height) + 1 > 1) return WEND_OUT_OF_RANGE;
    level->portal_count += region.portal_count;
  }
  for (int32_t index = 0; index < header.portals; ++index) {
    const BlockPortal& portal = block_portal(*level, index);
    if (portal.neighbor >= header.regions) return WEND_CORRUPT;
    if (!within(&portal, 4, range_in_units)) return WEND_OUT_OF_RANGE;
  }
  return WEND_OK;
}

void wend_region(const WendLevel* level, int32_t region, WendRegion* out) {
  WendVec2* corner = out->corners;
  if (level->header != nullptr) {
    const FileRegion& record = file_region(*level, region);
    const uint16_t* word = level->words + record.first_word;
    const int32_t count = record.corner_count();
    uint32_t open_edges = 0;
    for (int32_t i = 0; i < count; ++i) {
      open_edges |= (word[i] >> 15) << i;
      *corner++ = unpack(*level, level->vertices + 2 * (word[i] & vertex_mask));
    }
    out->corner_count = count;
    out->portal_count = record.portal_count();
    out->open_edges = open_edges;
  } else {
    const BlockRegion& record = block_region(*level, region);
    const int32_t count = record.corner_count;
    for (int32_t i = 0; i < count; ++i) *corner++ = {record.x[i] * WEND_UNIT, record.z[i] * WEND_UNIT};
    out->corner_count = count;
    out->portal_count = record.portal_count;
    out->open_edges = ((record.flags & platform_flag) != 0 ? 0xFF : record.walk_off) & ((1 << count) - 1);
  }
  *corner = out->corners[0];
}

void wend_portal(const WendLevel* level, int32_t region, int32_t portal, WendPortal* out) {
  if (level->header == nullptr) {
    const BlockRegion& owner = block_region(*level, region);
    const BlockPortal& record = block_portal(*level, owner.first_portal + portal);
    out->a = {record.a.x * WEND_UNIT, record.a.z * WEND_UNIT};
    out->b = {record.b.x * WEND_UNIT, record.b.z * WEND_UNIT};
    out->neighbor = record.neighbor;
    orient(owner, *out);
    return;
  }
  const FileRegion& owner = file_region(*level, region);
  const uint16_t* words = level->words + owner.first_word;
  const uint32_t corners = owner.corner_count();
  const uint32_t word = words[corners + portal];
  uint32_t a = corners + 3 * owner.portal_count() - 2 * portal - 2;
  uint32_t b = a + 1;
  if (owner.first_word + a >= owner.end_word()) {
    a = word & 7;
    b = a + 1 == corners ? 0 : a + 1;
  }
  const uint16_t* vertex_a = level->vertices + 2 * (words[a] & vertex_mask);
  const uint16_t* vertex_b = level->vertices + 2 * (words[b] & vertex_mask);
  const WendVec2 point_a = unpack(*level, vertex_a);
  const WendVec2 point_b = unpack(*level, vertex_b);
  out->a = point_a;
  out->b = point_b;
  out->neighbor = static_cast<int32_t>(word >> neighbor_shift);
}

void wend_link(const WendLevel* level, int32_t link, WendLink* out) {
  const FileLink& record = file_link(*level, link);
  place_within(*level, record.regions[0], unpack(*level, record.points[0]), out->from);
  place_within(*level, record.regions[1], unpack(*level, record.points[1]), out->to);
  out->kind = record.kind;
  out->wait = record.wait;
  out->source = record.source;
}

uint32_t wend_tags(const WendLevel* level, int32_t region) {
  return level->header != nullptr ? level->zones[file_region(*level, region).zone] : 0;
}

int32_t wend_room(const WendLevel* level, int32_t region) {
  if (level->header == nullptr) return block_region(*level, region).room;
  return level->header->has_rooms != 0 ? level->rooms[region] : no_room;
}

int32_t wend_floor_height(const WendLevel* level, int32_t region, int32_t x, int32_t z) {
  // The sum wraps round, and its top bits are then taken from the middle of the heights that the format can hold.
  int32_t a = 0;
  int32_t b = 0;
  uint32_t d = 0;
  int32_t middle = 0;
  int spare_bits = 3;
  if (level->header != nullptr) {
    const FileRegion& record = file_region(*level, region);
    a = record.a;
    b = record.b;
    d = record.d;
    middle = level->origin.y;
    spare_bits = 8;
  } else {
    const BlockRegion& record = block_region(*level, region);
    a = record.a;
    b = record.b;
    d = record.d;
  }
  const uint32_t height = shifted<12>(product(a, x) + product(b, z)) + d * WEND_UNIT - middle;
  return middle + (static_cast<int32_t>(height << spare_bits) >> spare_bits);
}
