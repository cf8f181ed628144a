// Finds floor at or near a point, and follows it along a line.

#include "format.hpp"
#include "internal.hpp"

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

/// Most of a nav block's regions lie wholly to one side of a point. This spares the work of reading them.
bool comes_near(const BlockRegion& region, int32_t x, int32_t reach) {
  // A sign bit survives only if every corner agrees.
  int32_t before = -1;
  int32_t after = -1;
  for (int32_t i = 0; i < region.corner_count; ++i) {
    const int32_t offset = region.x[i] * WEND_UNIT - x;
    before &= offset + reach;
    after &= reach - offset;
  }
  return (before | after) >= 0;
}

/// The search for the closest floor that is within `reach` of a point sideways, and within a range of heights.
struct FloorSearch {
  const WendLevel& level;
  WendVec2 point;
  int32_t height, reach, below, above;
  WendPlace& out;
  int64_t square_limit;
  bool found;

  [[gnu::noinline]] void consider(int32_t region) {
    WendPlace place;
    if (!place_within(level, region, point, place, reach != 0)) return;
    const int32_t drop = place.position.y - height;
    const WendVec2 there = ground(place.position);
    const int64_t square = along(point, there, there) + product(drop, drop);
    if (drop > below || drop < -above || square >= square_limit) return;
    square_limit = square;
    found = true;
    copy(place, out);
  }

  bool run() {
    const WendFileHeader* grid = level.header;
    if (grid == nullptr || grid->columns == 0) {
      for (int32_t index = 0; index < level.region_count; ++index) {
        if (grid != nullptr || comes_near(block_region(level, index), point.x, reach)) consider(index);
      }
      return found;
    }
    const int shift = grid->cell_shift + 8;
    const int32_t x = point.x - level.origin.x;
    const int32_t z = point.z - level.origin.z;
    const int32_t first = clamp((x - reach) >> shift, 0, grid->columns);
    const int32_t end = clamp(((x + reach) >> shift) + 1, 0, grid->columns);
    for (int32_t row = most((z - reach) >> shift, 0);
         row <= (z + reach) >> shift && (row + 1) * grid->columns < grid->counts[cells]; ++row) {
      const uint16_t* starts = section(level, cells) + row * grid->columns;
      for (int32_t entry = starts[first]; entry < starts[end]; ++entry) consider(section(level, entries)[entry]);
    }
    return found;
  }
};

[[gnu::noinline]] bool find_floor(const WendLevel& level, const WendVec3& point, int32_t below, int32_t above,
                                  WendPlace& out, int32_t reach) {
  const int32_t limit = reach != 0 ? reach : far_off;
  return FloorSearch{level, ground(point), point.y, reach, below, above, out, product(limit, limit), false}.run();
}

}  // namespace

namespace wend::console {

[[gnu::noinline]] void place_on(const WendLevel& level, int32_t region, const WendVec2& point, WendPlace& out) {
  out.region = region;
  out.position.x = point.x;
  out.position.z = point.z;
  out.position.y = wend_floor_height(&level, region, point.x, point.z);
}

bool place_within(const WendLevel& level, int32_t region, const WendVec2& point, WendPlace& out, bool may_move) {
  WendRegion shape;
  wend_region(&level, region, &shape);
  uint32_t edges = edges_passed(shape, point);
  if (edges != 0 && !may_move) return false;
  WendVec2 closest = point;
  int64_t least_square = INT64_MAX;
  for (const WendVec2* a = shape.corners; edges != 0; edges >>= 1, ++a) {
    if ((edges & 1) == 0) continue;
    const WendVec2& b = a[1];
    const int32_t share = share_of(along(*a, b, point), along(*a, b, b));
    WendVec2 foot;
    move_toward(*a, b, share, foot);
    // One step inward undoes the rounding, except in the tip of a corner.
    foot.x += b.z < a->z ? 1 : -1;
    foot.z += b.x < a->x ? -1 : 1;
    if (edges_passed(shape, foot) != 0) foot = a[share >= one / 2 ? 1 : 0];
    if (const int64_t square = along(point, foot, foot); square < least_square) {
      least_square = square;
      closest = foot;
    }
  }
  place_on(level, region, closest, out);
  return true;
}

bool may_enter(const WendLevel& level, uint32_t blocked_tags, int32_t from, int32_t to) {
  if (from != WEND_NONE) blocked_tags &= ~wend_tags(&level, from);
  return (wend_tags(&level, to) & blocked_tags) == 0;
}

bool trace(const WendScene& scene, const WendVec2& from, const WendVec2& to, Stop& stop) {
  WendRegion shape;
  uint32_t edges = 0;
  // A line meets each convex region once. The count ends it in a level whose regions are not.
  for (int32_t left = scene.level->region_count;; --left) {
    wend_region(scene.level, stop.region, &shape);
    edges = edges_passed(shape, to);
    if (edges == 0) return true;
    WendPortal portal;
    int32_t index = shape.portal_count;
    while (--index >= 0) {
      wend_portal(scene.level, stop.region, index, &portal);
      if (side(portal.a, portal.b, to) >= 0 || !leaves_by(from, to, portal.a, portal.b)) continue;
      if (may_enter(*scene.level, scene.blocked_tags, stop.region, portal.neighbor)) break;
      shape.open_edges = 0;
      stop.event = WEND_OBSTRUCTED;
    }
    if (index < 0 || left == 0) break;
    stop.region = portal.neighbor;
  }

  const WendVec2* wall = nullptr;
  const WendVec2* a = shape.corners;
  for (uint32_t bit = 1; bit <= edges; bit <<= 1, ++a) {
    if ((edges & bit) == 0 || (wall != nullptr && !leaves_by(from, to, a[0], a[1]))) continue;
    wall = a;
    stop.open = (shape.open_edges & bit) != 0;
  }
  const int64_t before = side(wall[0], wall[1], from);
  stop.share = share_of(before, before - side(wall[0], wall[1], to));
  stop.normal = {wall[0].z - wall[1].z, wall[1].x - wall[0].x};
  normalize(stop.normal);
  return false;
}

}  // namespace wend::console

void wend_region_middle(const WendLevel* level, int32_t region, WendPlace* out) {
  WendRegion shape;
  wend_region(level, region, &shape);
  // A running mean cannot overflow.
  WendVec2 mean = shape.corners[0];
  for (int32_t i = 1; i < shape.corner_count; ++i) move_toward(mean, shape.corners[i], one / (i + 1), mean);
  place_within(*level, region, mean, *out);
}

bool wend_locate(const WendLevel* level, const WendVec3* point, int32_t below, int32_t above, WendPlace* out) {
  return find_floor(*level, *point, below, above, *out, 0);
}

bool wend_nearest(const WendLevel* level, const WendVec3* point, int32_t distance, WendPlace* out) {
  return find_floor(*level, *point, distance, distance, *out, distance);
}

bool wend_raycast(const WendScene* scene, const WendPlace* from, int32_t x, int32_t z, WendPlace* end) {
  const WendVec2 start = ground(from->position);
  WendVec2 to{x, z};
  Stop stop;
  stop.region = from->region;
  if (stop.region == WEND_NONE) return false;
  const bool clear = trace(*scene, start, to, stop);
  if (!clear) move_toward(start, to, stop.share, to);
  place_within(*scene->level, stop.region, to, *end);
  return clear;
}

bool wend_line_of_sight(const WendScene* scene, const WendPlace* from, const WendPlace* to, int32_t eye_height) {
  WendPlace end;
  if (!wend_raycast(scene, from, to->position.x, to->position.z, &end)) return false;
  // The line may have passed over or under the other's floor. On a portal, the two floors differ by a step at most.
  if (end.region != to->region && magnitude(end.position.y - to->position.y) > scene->level->metre) return false;
  const WendVec3 eye{from->position.x, from->position.y - eye_height, from->position.z};
  const WendVec3 seen{to->position.x, to->position.y - eye_height, to->position.z};
  return wend_cast_boxes(scene, &eye, &seen) == WEND_NONE;
}
