// Opens, checks and reads a level in either format.

#include "format.hpp"
#include "internal.hpp"

using namespace wend::console;

namespace {

constexpr int32_t range_in_units = WEND_RANGE / WEND_UNIT;
constexpr uint32_t longest_metre = 1 << 20;
constexpr int32_t default_metre = 10486;  // At a GTE scale of 100.

/// Whether `count` numbers are all within `limit` of zero.
[[gnu::noinline]] bool within(const void* numbers, int32_t count, uint32_t limit) {
  for (const auto* number = static_cast<const uint32_t*>(numbers); count > 0; --count, ++number) {
    if (*number + limit > 2 * limit) return false;
  }
  return true;
}

/// Whether `count` indices are all below `limit`.
[[gnu::noinline]] bool below(const uint16_t* index, int32_t count, uint32_t limit) {
  for (; count > 0; --count, ++index) {
    if (*index >= limit) return false;
  }
  return true;
}

/// Returns where the header's counts put the end. Until that is checked, the pointers are only numbers.
uintptr_t find_sections(WendLevel& level, const WendFileHeader& header) {
  static constexpr uint8_t record_bytes[] = {sizeof(WendBox), sizeof(FileLink), 4, 4, sizeof(FileRegion), 2, 2, 2};
  auto next = reinterpret_cast<uintptr_t>(&header + 1);
  for (int which = boxes;; ++which) {
    level.sections[which] = reinterpret_cast<const void*>(next);  // NOLINT(performance-no-int-to-ptr)
    if (which == rooms) return next + ((header.flags & has_rooms) != 0 ? header.counts[regions] : 0);
    next += header.counts[which] * record_bytes[which];
  }
}

uint32_t checksum(const uint32_t* word, uint32_t count) {
  uint32_t sum = 0;
  for (; count > 0; --count) {
    sum = (sum ^ *word++) * 0x01000193;
    sum ^= sum >> 15;
  }
  return sum;
}

/// Whether every index and length is in range. It also counts the portals.
bool check_records(WendLevel& level, const uint16_t* counts) {
  level.portal_count = 0;
  const auto* region = section<FileRegion>(level, regions);
  for (int32_t left = counts[regions]; left > 0; --left, ++region) {
    const int32_t corners = region->corner_count();
    const int32_t portals = region->portal_count();
    const int32_t ends = static_cast<int32_t>(region->end_word()) - region->first_word - corners - portals;
    level.portal_count += portals;
    if (region->end_word() > counts[words] || ends < 0 || (ends & 1) != 0 || region->zone > counts[zones]) return false;
    const uint16_t* word = section(level, words) + region->first_word;
    for (int32_t i = -corners; i < portals + ends; ++i, ++word) {
      const bool is_portal = i >= 0 && i < portals;
      if (is_portal ? *word >> neighbor_shift >= counts[regions] || (*word & 7) >= corners
                    : (*word & vertex_mask) >= counts[vertices]) {
        return false;
      }
    }
  }
  const auto* link = section<FileLink>(level, links);
  for (; link != level.sections[zones]; ++link) {
    if (link->zone > counts[zones] || !below(link->regions, 2, counts[regions])) return false;
  }
  for (const WendBox* box = level.boxes; box != level.sections[links]; ++box) {
    if (!within(&box->bounds, 6, WEND_RANGE) || !within(&box->shape, 6, WEND_MAX_LENGTH)) return false;
  }
  return below(section(level, cells), counts[cells], counts[entries] + 1) &&
         below(section(level, entries), counts[entries], counts[regions]);
}

[[gnu::always_inline]] inline void read_vertex(const WendLevel& level, uint32_t word, WendVec2& out) {
  unpack(level, section(level, vertices) + 2 * (word & vertex_mask), out);
}

void read_block_portal(const WendLevel& level, int32_t region, int32_t portal, WendPortal& out) {
  const BlockRegion& owner = block_region(level, region);
  const BlockPortal& record = section<BlockPortal>(level, words)[owner.first_portal + portal];
  // A nav block does not say which way its portals run.
  const WendVec2* a = &record.a;
  const WendVec2* b = &record.b;
  WendVec2 inward{0, 0};
  for (int32_t i = 0; i < owner.corner_count; ++i) {
    inward.x += owner.x[i] - a->x;
    inward.z += owner.z[i] - a->z;
  }
  if (product(b->x - a->x, inward.z) < product(b->z - a->z, inward.x)) {
    a = &record.b;
    b = &record.a;
  }
  out.a = {a->x * WEND_UNIT, a->z * WEND_UNIT};
  out.b = {b->x * WEND_UNIT, b->z * WEND_UNIT};
  out.neighbor = record.neighbor;
}

}  // namespace

WendError wend_open(WendLevel* level, const void* bytes, uint32_t size) {
  if (reinterpret_cast<uintptr_t>(bytes) % 4 != 0) return WEND_MISALIGNED;
  if (size < sizeof(WendFileHeader)) return WEND_TRUNCATED;
  const auto& header = *static_cast<const WendFileHeader*>(bytes);
  if (header.magic != file_magic) return WEND_NOT_A_LEVEL;
  if (header.version != file_version) return WEND_NEWER_VERSION;
  const auto length = static_cast<uint32_t>(find_sections(*level, header) - reinterpret_cast<uintptr_t>(bytes) + 3) / 4;
  if (size / 4 < length) return WEND_TRUNCATED;
  level->header = &header;
  level->boxes = section<WendBox>(*level, boxes);
  level->region_count = header.counts[regions];
  level->link_count = header.counts[links];
  level->box_count = header.counts[boxes];
  level->start_region = header.start_region;
  level->metre = header.metre;
  for (int axis = 0; axis < 3; ++axis) part(level->origin, axis) = header.origin[axis] * origin_step;
  const bool sound = checksum(&header.checksum + 1, length - 2) == header.checksum &&
                     header.start_region < level->region_count && level->region_count <= WEND_MAX_REGIONS &&
                     header.cell_shift <= 16 && static_cast<uint32_t>(header.metre) <= longest_metre &&
                     header.counts[words] > 0 && check_records(*level, header.counts);
  return sound ? WEND_OPENED : WEND_CORRUPT;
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
  const auto* region = reinterpret_cast<const BlockRegion*>(&header + 1);
  const auto* portal = reinterpret_cast<const BlockPortal*>(region + header.regions);
  level->sections[regions] = region;
  level->sections[words] = portal;

  for (; region != level->sections[words]; ++region) {
    const uint32_t corners = region->corner_count;
    if (corners - 3 > WEND_MAX_CORNERS - 3 || region->first_portal + region->portal_count > header.portals) {
      return WEND_CORRUPT;
    }
    // A height in range takes 32 bits and a sign, in 4,096ths of a unit.
    if (!within(region->x, corners, range_in_units) || !within(region->z, corners, range_in_units) ||
        high_word(product(region->a, region->x[0]) + product(region->b, region->z[0]) + product(region->d, 4096)) + 1 >
            1) {
      return WEND_OUT_OF_RANGE;
    }
    level->portal_count += region->portal_count;
  }
  for (int32_t left = header.portals; left > 0; --left, ++portal) {
    if (portal->neighbor >= header.regions || !within(portal, 4, range_in_units)) return WEND_CORRUPT;
  }
  return WEND_OPENED;
}

void wend_region(const WendLevel* level, int32_t region, WendRegion* out) {
  WendVec2* corner = out->corners;
  if (level->header != nullptr) {
    const FileRegion& record = file_region(*level, region);
    const uint16_t* word = section(*level, words) + record.first_word;
    const int32_t count = record.corner_count();
    uint32_t open_edges = 0;
    for (int32_t i = 0; i < count; ++i) {
      open_edges |= (word[i] >> 15) << i;
      read_vertex(*level, word[i], *corner++);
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
    out->open_edges = (record.flags & platform_flag) != 0 ? 0xFF : record.walk_off;
  }
  *corner = out->corners[0];
}

void wend_portal(const WendLevel* level, int32_t region, int32_t portal, WendPortal* out) {
  if (level->header == nullptr) {
    read_block_portal(*level, region, portal, *out);
    return;
  }
  const FileRegion& owner = file_region(*level, region);
  const uint16_t* word = section(*level, words) + owner.first_word;
  const uint32_t corners = owner.corner_count();
  const uint32_t own = word[corners + portal];
  uint32_t a = corners + 3 * owner.portal_count() - 2 * portal - 2;
  uint32_t b = a + 1;
  if (owner.first_word + a >= owner.end_word()) {
    a = own & 7;
    b = a + 1 == corners ? 0 : a + 1;
  }
  read_vertex(*level, word[a], out->a);
  read_vertex(*level, word[b], out->b);
  out->neighbor = static_cast<int32_t>(own >> neighbor_shift);
}

void wend_link(const WendLevel* level, int32_t link, WendLink* out) {
  const FileLink& record = file_link(*level, link);
  out->kind = record.kind;
  out->wait = record.wait;
  out->source = record.source;
  WendPlace* place = &out->from;
  for (int end = 0; end < 2; ++end, place = &out->to) {
    WendVec2 point;
    unpack(*level, record.points[end], point);
    place_on(*level, record.regions[end], point, *place);
  }
}

uint32_t wend_tags(const WendLevel* level, int32_t region) {
  return level->header != nullptr ? zone_tags(*level, file_region(*level, region).zone) : 0;
}

int32_t wend_room(const WendLevel* level, int32_t region) {
  if (level->header == nullptr) return block_region(*level, region).room;
  return (level->header->flags & has_rooms) != 0 ? section<uint8_t>(*level, rooms)[region] : no_room;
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
