// The walker. Y is down, so of two heights the lesser is the higher.

#include "format.hpp"
#include "internal.hpp"

using namespace wend::console;

namespace {

/// How far from a wall a slide aims, so that rounding cannot make it meet that wall again.
constexpr int32_t skin = 4;
/// Steps after which a walker that has not got across a gap is put back.
constexpr int32_t longest_crossing = 45;
/// How many gaps wide the foot of a sloping cliff may be.
constexpr int32_t widest_cliff = 3;

/// The shortest level move that takes a point out of a box.
[[gnu::noinline]] void push_out(const WendBounds& box, const WendVec3& point, WendVec2& out) {
  const int32_t x = point.x - box.min.x < box.max.x - point.x ? box.min.x - point.x : box.max.x - point.x;
  const int32_t z = point.z - box.min.z < box.max.z - point.z ? box.min.z - point.z : box.max.z - point.z;
  const bool sideways = magnitude(x) <= magnitude(z);
  out = {sideways ? x : 0, sideways ? 0 : z};
}

/// How far it is from one point to another, along a direction.
[[gnu::noinline]] int32_t dot(const WendVec2& from, const WendVec2& to, const WendVec2& direction) {
  return static_cast<int32_t>(shifted<16>(product(to.x - from.x, direction.x) + product(to.z - from.z, direction.z)));
}

/// Goes `length` along a direction, but not out of range.
[[gnu::noinline]] void advance(WendVec2& point, const WendVec2& direction, int32_t length) {
  point.x = clamp(point.x + scale(length, direction.x), -WEND_RANGE, WEND_RANGE);
  point.z = clamp(point.z + scale(length, direction.z), -WEND_RANGE, WEND_RANGE);
}

[[gnu::noinline]] int32_t floor_height(const WendWalker& walker) {
  const WendPlace& place = walker.place;
  if (place.region == WEND_NONE) return far_off;
  return wend_floor_height(walker.scene->level, place.region, place.position.x, place.position.z);
}

/// Whether a place is over a step above the walker's floor, in a region with an open edge.
[[gnu::noinline]] bool is_platform_above(const WendWalker& walker, const WendPlace& place) {
  WendRegion shape;
  wend_region(walker.scene->level, place.region, &shape);
  return shape.open_edges != 0 && place.position.y < floor_height(walker) - walker.settings.max_step;
}

[[gnu::noinline]] void touch(WendWalker& walker, const WendBox* box) {
  walker.touched_box = static_cast<int32_t>(box - walker.scene->boxes);
  walker.events |= WEND_OBSTRUCTED;
}

[[gnu::always_inline]] inline void put(WendWalker& walker, const WendVec2& point, int32_t region) {
  walker.place.position.x = point.x;
  walker.place.position.z = point.z;
  walker.place.region = region;
}

/// Where a solid box stops the feet. Its top may be stepped on.
[[gnu::noinline]] bool obstacle(const WendWalker& walker, const WendBox& box, WendBounds& out) {
  grow(box.bounds, walker.settings.radius, walker.settings.max_step, walker.settings.height, out);
  return is_solid(*walker.scene, box);
}

/// Whether the way between two points is clear.
[[gnu::noinline]] bool cast(const WendWalker& walker, const WendVec2& from, const WendVec2& to, Stop& stop) {
  const WendVec3& feet = walker.place.position;
  stop.share = missed;
  stop.box = nullptr;
  stop.event = 0;
  stop.region = walker.place.region;
  if (stop.region != WEND_NONE) trace(*walker.scene, from, to, stop);
  for (const WendBox* box = walker.first_box; box != walker.end_box; ++box) {
    WendBounds space;
    if (!obstacle(walker, *box, space)) continue;
    int axis;
    const int32_t share = enter(space, feet, {to.x, feet.y, to.z}, axis);
    if (share >= stop.share) continue;
    WendVec2 normal{0, from.z - to.z};
    if (axis == 0) normal = {from.x - to.x, 0};
    // A walker that is pinned in a box may only get out of it.
    if (axis == started_inside) push_out(space, feet, normal);
    normalize(normal);
    if (dot(from, to, normal) >= 0) continue;
    stop.share = share;
    stop.normal = normal;
    stop.box = box;
  }
  return stop.share == missed;
}

/// Looks past an edge. Floors keep a radius from their walls, so a gap lies between a ledge and the floor at its foot.
/// A walker that would fall into it is taken across, to its `landing`.
bool may_leave(WendWalker& walker, const Stop& edge, WendVec2 probe, WendVec2 heading) {
  const WendScene& scene = *walker.scene;
  const WendWalkerSettings& settings = walker.settings;
  WendPlace& landing = walker.landing;
  int32_t highest = walker.place.position.y - settings.max_step;
  for (int32_t gaps = 1;; ++gaps, highest += settings.gap) {
    advance(probe, edge.normal, -settings.gap);
    const WendVec3 head{probe.x, walker.place.position.y - settings.height + 1, probe.z};
    if (wend_locate(scene.level, &head, far_off, 0, &landing)) {
      if (landing.position.y < highest) return gaps > 1;
      break;
    }
    if (!edge.open || gaps == widest_cliff) return edge.open;
  }
  if (!may_enter(*scene.level, scene.blocked_tags, edge.region, landing.region)) return false;
  // A wall is passed only to jump on to the platform that tops it.
  if (!edge.open && !is_platform_above(walker, landing)) return false;
  // It keeps its drift along the edge.
  normalize(heading);
  advance(probe, heading, settings.gap);
  advance(probe, edge.normal, scale(settings.gap, dot(heading, {0, 0}, edge.normal)));
  wend_raycast(&scene, &landing, probe.x, probe.z, &landing);
  walker.crossing_left = longest_crossing;
  return true;
}

/// Tries the wish, then the wish laid along each wall that it meets, and in a corner the point of contact. The walker
/// moves only along a line that is wholly clear, so rounding never takes it off its floor.
[[gnu::noinline]] void slide(WendWalker& walker, const WendVec2& move) {
  const WendVec2 from = ground(walker.place.position);
  WendVec2 wish = from;
  advance(wish, move, one);
  const int32_t margin = skin + (extent(move.x, move.z) >> 11);
  WendVec2 to = wish;
  WendVec2 corner = from;
  for (int turn = 0; turn < 4 && !same(from, to); ++turn) {
    Stop stop;
    if (cast(walker, from, to, stop)) {
      put(walker, to, stop.region);
      return;
    }
    WendVec2 contact;
    move_toward(from, to, stop.share, contact);
    if (stop.box != nullptr) {
      touch(walker, stop.box);
    } else if (!walker.keep_to_floor && (stop.open || !walker.on_floor) && may_leave(walker, stop, contact, move)) {
      walker.place.region = WEND_NONE;
      walker.on_floor = false;
      --turn;
      continue;
    }
    walker.events |= WEND_BLOCKED | stop.event;
    // A walker that rests in the corner already does not creep.
    if (turn == 1 && extent(contact.x - from.x, contact.z - from.z) > 2 * margin) {
      corner = contact;
      advance(corner, stop.normal, margin >> 1);
    }
    const int32_t depth = dot(wish, contact, stop.normal) + margin;
    to = corner;
    if (turn < 2 && depth > 0) {
      to = wish;
      advance(to, stop.normal, depth);
    }
  }
}

/// Lets the boxes that have moved into it push it, and leaves the rest of the step only the run of boxes in reach.
void meet_boxes(WendWalker& walker, int32_t stride) {
  const WendVec3& feet = walker.place.position;
  const WendScene& scene = *walker.scene;
  const int32_t reach = walker.settings.radius + walker.settings.gap + 2 * stride;
  walker.end_box = scene.boxes + scene.box_count;
  walker.first_box = scene.boxes;
  walker.keep_to_floor = true;  // A push never takes it over a ledge.
  const WendBox* first = nullptr;
  const WendBox* end = nullptr;
  for (const WendBox* box = scene.boxes; box != walker.end_box; ++box) {
    const WendBounds& bounds = box->bounds;
    WendBounds space;
    if (bounds.min.x - feet.x > reach || feet.x - bounds.max.x > reach || bounds.min.z - feet.z > reach ||
        feet.z - bounds.max.z > reach || !obstacle(walker, *box, space)) {
      continue;
    }
    if (first == nullptr) first = box;
    end = box + 1;
    if (!is_inside(space, feet)) continue;
    WendVec2 push;
    push_out(space, feet, push);
    slide(walker, push);
    touch(walker, box);
  }
  if (walker.touched_box != WEND_NONE) return;
  walker.first_box = first;
  walker.end_box = end;
}

/// Off its floor, it may bump its head on another, get on to it, or run into its side and so be refused.
bool meet_other_floors(WendWalker& walker, int32_t& drop) {
  const WendScene& scene = *walker.scene;
  const WendVec3& feet = walker.place.position;
  const int32_t step = walker.settings.max_step;
  const int32_t head = feet.y - walker.settings.height;
  const WendVec3 top{feet.x, head + least(drop, 0) + 1, feet.z};
  WendPlace other;
  if (!wend_locate(scene.level, &top, far_off, 0, &other)) return true;
  const int32_t height = other.position.y;
  if (height >= floor_height(walker) - step) return true;
  if (height <= head) {
    drop = height - head;
    walker.fall_speed = 0;
    return true;
  }
  if (walker.crossing_left > 0 && height > walker.landing.position.y + step) return true;
  if (height < feet.y - step || !may_enter(*scene.level, scene.blocked_tags, walker.last_stood.region, other.region) ||
      (walker.place.region != WEND_NONE && !is_platform_above(walker, other))) {
    return false;
  }
  walker.place.region = other.region;
  return true;
}

/// Moves it up or down: with the ground, or by `drop` until something stops it.
void settle(WendWalker& walker, int32_t drop) {
  const WendWalkerSettings& settings = walker.settings;
  WendVec3& feet = walker.place.position;
  const int32_t floor = floor_height(walker);
  const int32_t y = walker.on_floor ? floor : least(feet.y, floor);
  int32_t support = floor;
  for (const WendBox* box = walker.first_box; box != walker.end_box; ++box) {
    WendBounds space;
    if (!obstacle(walker, *box, space) || !is_inside(space, {feet.x, space.min.y + 1, feet.z})) continue;
    if (y <= space.min.y) {
      support = least(support, box->bounds.min.y);
    } else if (y >= space.max.y && y + drop < space.max.y) {
      drop = space.max.y - y;
      walker.fall_speed = 0;
    }
  }

  const bool over_floor = walker.place.region != WEND_NONE;
  if (over_floor) walker.crossing_left = 0;
  if (walker.grounded) drop = settings.max_step;
  if (drop >= 0 && support <= y + drop) {
    if (!walker.grounded) walker.events |= WEND_LANDED;
    walker.grounded = true;
    walker.on_floor = support == floor;
    walker.fall_speed = walker.crossing_left = 0;
    walker.coyote_left = settings.coyote_steps;
    feet.y = floor;
    if (over_floor) copy(walker.place, walker.last_stood);
    feet.y = support;
    return;
  }
  if (walker.grounded) {
    drop = 0;
  } else if (walker.coyote_left > 0) {
    --walker.coyote_left;
  }
  walker.grounded = false;
  feet.y = most(y + drop, -WEND_RANGE - WEND_MAX_LENGTH);
  bool lost = !over_floor && feet.y > walker.last_stood.position.y + settings.fall_limit;
  if (walker.crossing_left > 0) {
    feet.y = least(feet.y, walker.landing.position.y);
    lost = --walker.crossing_left == 0;
  }
  if (!lost) return;
  wend_walker_teleport(&walker, &walker.last_stood);
  walker.events |= WEND_FELL_OUT;
}

}  // namespace

void wend_walker_init(WendWalker* walker, const WendLevel* level, const WendPlace* place) {
  WendWalkerSettings& settings = walker->settings;
  const int32_t metre = level->metre;
  static constexpr uint16_t usual_agent[] = {1180, 197, 229, 524};  // 1.8, 0.3, 0.35 and 0.8 m.
  const uint16_t* agent = level->header != nullptr ? level->header->agent : usual_agent;
  settings.height = agent[0] * agent_step;
  settings.radius = agent[1] * agent_step;
  settings.max_step = agent[2] * agent_step;
  settings.gap = agent[3] * agent_step;
  settings.gravity = scale(metre, one * 20 / (30 * 30));
  settings.jump_speed = scale(metre, 19539);  // 2 m high: the root of 2 g h, over 30.
  settings.max_fall_speed = scale(metre, one * 40 / 30);
  settings.fall_limit = 30 * metre;
  settings.coyote_steps = 3;
  wend_walker_teleport(walker, place);
}

[[gnu::noinline]] void wend_walker_teleport(WendWalker* walker, const WendPlace* place) {
  copy(*place, walker->place);
  copy(*place, walker->last_stood);
  walker->fall_speed = walker->coyote_left = walker->crossing_left = 0;
  walker->touched_box = WEND_NONE;
  walker->grounded = walker->on_floor = place->region != WEND_NONE;
}

uint32_t wend_walker_step(WendWalker* walker, const WendScene* scene, int32_t dx, int32_t dz, uint32_t asked) {
  const WendWalkerSettings& settings = walker->settings;
  walker->scene = scene;
  walker->events = 0;
  walker->touched_box = WEND_NONE;
  const int32_t stride = extent(dx, dz);
  meet_boxes(*walker, stride);
  walker->keep_to_floor = (asked & WEND_KEEP_TO_FLOOR) != 0;
  if ((asked & WEND_JUMP) != 0 && settings.jump_speed > 0 && (walker->grounded || walker->coyote_left > 0)) {
    walker->grounded = walker->on_floor = false;
    walker->coyote_left = 0;
    walker->fall_speed = -settings.jump_speed;
    walker->events |= WEND_JUMPED;
  }
  WendVec2 move{dx, dz};
  if (walker->crossing_left > 0) {
    const int32_t pace = most(normalize(move), (settings.gap >> 3) + 1);
    stride_toward(walker->place.position, walker->landing.position, pace, move);
  }

  const WendVec2 start = ground(walker->place.position);
  const int32_t start_region = walker->place.region;
  slide(*walker, move);
  int32_t drop = 0;
  if (!walker->grounded) {
    const int32_t before = walker->fall_speed;
    walker->fall_speed = least(before + settings.gravity, settings.max_fall_speed);
    drop = (before + walker->fall_speed) >> 1;
  }
  if (!walker->on_floor && !meet_other_floors(*walker, drop)) {
    walker->events |= WEND_BLOCKED;
    put(*walker, start, start_region);
  }
  settle(*walker, drop);
  return walker->events;
}
