// Finds floor at or near a point, and follows it along a line.

#include "wend_format.hpp"
#include "wend_internal.hpp"

using namespace wend::console;

namespace {

[[gnu::noinline]] int64_t along(const WendVec2& a, const WendVec2& b, const WendVec2& point) {
  return product(b.x - a.x, point.x - a.x) + product(b.z - a.z, point.z - a.z);
}

/// A bit for each edge that the point is outside.
[[gnu::noinline]] uint32_t edges_passed(const WendRegion& region, const WendVec2& point) {
  uint32_t edges = 0;
  for (const WendVec2* a = region.corners + region.corner_count; a-- != region.corners;) {
    const bool outside = product(a[1].x - a->x, point.z - a->z) < product(a[1].z - a->z, point.x - a->x);
    edges = edges << 1 | (outside ? 1 : 0);
  }
  return edges;
}

/// Whether the line through `from` and `to` crosses the segment outward, or touches an end of it.
[[gnu::noinline]] bool leaves_by(const WendVec2& from, const WendVec2& to, const WendVec2& a, const WendVec2& b) {
  return side(from, to, a) <= 0 && side(from, to, b) >= 0;
}

int32_t sign(int32_t value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

/// A nav block has no grid, but most of its regions lie wholly to one side of a point.
bool comes_near(const int32_t* corners, int32_t count, int32_t centre, int32_t reach) {
  const int32_t low = (centre - reach + WEND_UNIT - 1) >> 8;
  const int32_t high = (centre + reach) >> 8;
  // A sign bit survives only if every corner agrees.
  int32_t before = -1;
  int32_t after = -1;
  for (const int32_t* end = corners + count; corners != end; ++corners) {
    before &= *corners - low;
    after &= high - *corners;
  }
  return (before | after) >= 0;
}

/// The search for the closest floor that is within `reach` of a point sideways, and within a range of heights.
struct FloorSearch {
  const WendLevel& level;
  const WendVec3& point;
  int32_t reach, below, above;
  WendPlace& out;
  int64_t least_square;
  bool found;

  [[gnu::noinline]] void consider(int32_t region) {
    const WendVec2 at = ground(point);
    WendPlace place;
    if (reach == 0) {
      WendRegion shape;
      wend_region(&level, region, &shape);
      if (edges_passed(shape, at) != 0) return;
      place_on(level, region, at, place);
    } else {
      place_within(level, region, at, place);
    }
    const int32_t drop = place.position.y - point.y;
    const WendVec2 there = ground(place.position);
    const int64_t square = along(at, there, there) + product(drop, drop);
    // Ties go to the first region, so that the order of a grid's cells does not matter.
    if (drop > below || drop < -above || square > least_square) return;
    if (found && square == least_square && region >= out.region) return;
    least_square = square;
    found = true;
    copy(place, out);
  }

  void scan_block() {
    for (int32_t index = 0; index < level.region_count; ++index) {
      const BlockRegion& region = block_region(level, index);
      if (comes_near(region.x, region.corner_count, point.x, reach) &&
          comes_near(region.z, region.corner_count, point.z, reach)) {
        consider(index);
      }
    }
  }

  void scan_grid(const WendFileHeader& grid) {
    const int shift = grid.cell_shift + 8;
    const int32_t x = point.x - level.origin.x;
    const int32_t z = point.z - level.origin.z;
    const int32_t first_column = most((x - reach) >> shift, 0);
    const int32_t end_column = least(((x + reach) >> shift) + 1, grid.columns);
    const int32_t end_row = least(((z + reach) >> shift) + 1, grid.rows);
    for (int32_t row = most((z - reach) >> shift, 0); row < end_row && first_column < end_column; ++row) {
      const uint16_t* cells = level.cells + row * grid.columns;
      for (int32_t entry = cells[first_column]; entry < cells[end_column]; ++entry) consider(level.entries[entry]);
    }
  }
};

[[gnu::noinline]] bool find_floor(const WendLevel& level, const WendVec3& point, int32_t below, int32_t above,
                                  WendPlace& out, int32_t reach, int32_t distance) {
  // `point` may be part of `out`.
  const WendVec3 at{point.x, point.y, point.z};
  FloorSearch search{level, at, reach, below, above, out, product(distance, distance), false};
  if (level.header != nullptr) {
    search.scan_grid(*level.header);
  } else {
    search.scan_block();
  }
  return search.found;
}

}  // namespace

namespace wend::console {

[[gnu::noinline]] void place_on(const WendLevel& level, int32_t region, const WendVec2& point, WendPlace& out) {
  out.region = region;
  out.position.x = point.x;
  out.position.z = point.z;
  out.position.y = wend_floor_height(&level, region, point.x, point.z);
}

void place_within(const WendLevel& level, int32_t region, WendVec2 point, WendPlace& out) {
  WendRegion shape;
  wend_region(&level, region, &shape);
  WendVec2 closest = point;
  int64_t least_square = INT64_MAX;
  const WendVec2* a = shape.corners;
  for (uint32_t edges = edges_passed(shape, point); edges != 0; edges >>= 1, ++a) {
    if ((edges & 1) == 0) continue;
    const WendVec2& b = a[1];
    const int32_t share = share_of(along(*a, b, point), along(*a, b, b));
    WendVec2 foot;
    move_toward(*a, b, share, foot);
    // One step inward undoes the rounding, except in the tip of a corner.
    foot.x -= sign(b.z - a->z);
    foot.z += sign(b.x - a->x);
    if (edges_passed(shape, foot) != 0) foot = a[share >= one / 2 ? 1 : 0];
    if (const int64_t square = along(point, foot, foot); square < least_square) {
      least_square = square;
      closest = foot;
    }
  }
  place_on(level, region, closest, out);
}

bool may_enter(const WendLevel& level, uint32_t blocked_tags, int32_t from, int32_t to) {
  if (blocked_tags == 0) return true;
  if (from != WEND_NONE) blocked_tags &= ~wend_tags(&level, from);
  return (wend_tags(&level, to) & blocked_tags) == 0;
}

bool trace(const WendScene& scene, int32_t region, const WendVec2& from, const WendVec2& to, Stop& stop) {
  const WendLevel& level = *scene.level;
  WendRegion shape;
  uint32_t edges = 0;
  bool closed = false;
  // A line meets each convex region once. The count ends it in a level whose regions are not.
  for (int32_t left = level.region_count; region != WEND_NONE; --left) {
    stop.region = region;
    wend_region(&level, region, &shape);
    edges = edges_passed(shape, to);
    if (edges == 0) return true;
    region = WEND_NONE;
    closed = false;
    for (int32_t index = 0; index < shape.portal_count && region == WEND_NONE; ++index) {
      WendPortal portal;
      wend_portal(&level, stop.region, index, &portal);
      if (side(portal.a, portal.b, to) >= 0 || !leaves_by(from, to, portal.a, portal.b)) continue;
      closed = left == 0 || !may_enter(level, scene.blocked_tags, stop.region, portal.neighbor);
      if (!closed) region = portal.neighbor;
    }
  }

  const WendVec2* wall = nullptr;
  const WendVec2* a = shape.corners;
  for (uint32_t bit = 1; bit <= edges; bit <<= 1, ++a) {
    if ((edges & bit) == 0 || (wall != nullptr && !leaves_by(from, to, a[0], a[1]))) continue;
    wall = a;
    stop.open = !closed && (shape.open_edges & bit) != 0;
  }
  if (wall == nullptr) return true;
  const int64_t before = side(wall[0], wall[1], from);
  stop.share = before <= 0 ? 0 : share_of(before, before - side(wall[0], wall[1], to));
  stop.normal = {wall[0].z - wall[1].z, wall[1].x - wall[0].x};
  normalize(stop.normal);
  return false;
}

}  // namespace wend::console

void wend_region_middle(const WendLevel* level, int32_t region, WendPlace* out) {
  WendRegion shape;
  wend_region(level, region, &shape);
  WendVec2 sum{0, 0};
  for (int32_t i = 0; i < shape.corner_count; ++i) {
    sum.x += shape.corners[i].x / shape.corner_count;
    sum.z += shape.corners[i].z / shape.corner_count;
  }
  place_within(*level, region, sum, *out);
}

bool wend_locate(const WendLevel* level, const WendVec3* point, int32_t below, int32_t above, WendPlace* out) {
  return find_floor(*level, *point, below, above, *out, 0, far_off);
}

bool wend_nearest(const WendLevel* level, const WendVec3* point, int32_t distance, WendPlace* out) {
  return find_floor(*level, *point, distance, distance, *out, distance, distance);
}

bool wend_raycast(const WendScene* scene, const WendPlace* from, int32_t x, int32_t z, WendPlace* end) {
  if (from->region == WEND_NONE) {
    copy(*from, *end);
    return false;
  }
  const WendVec2 start = ground(from->position);
  WendVec2 to{x, z};
  Stop stop;
  const bool clear = trace(*scene, from->region, start, to, stop);
  if (!clear) move_toward(start, to, stop.share, to);
  place_within(*scene->level, stop.region, to, *end);
  return clear;
}

bool wend_line_of_sight(const WendScene* scene, const WendPlace* from, const WendPlace* to, int32_t eye_height) {
  // Closed ground hides nothing.
  const WendScene open{scene->level, nullptr, 0, 0, 0};
  WendPlace end;
  if (!wend_raycast(&open, from, to->position.x, to->position.z, &end)) return false;
  // The line may have passed over or under the other's floor. On a portal, the two floors differ by a step at most.
  if (end.region != to->region && magnitude(end.position.y - to->position.y) > scene->level->metre) return false;
  const WendVec3 eye{from->position.x, from->position.y - eye_height, from->position.z};
  const WendVec3 seen{to->position.x, to->position.y - eye_height, to->position.z};
  return wend_cast_boxes(scene, &eye, &seen) == WEND_NONE;
}
