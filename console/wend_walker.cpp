// The walker. Y is down, so of two heights the lesser is the higher.

#include "wend_format.hpp"
#include "wend_internal.hpp"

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

[[gnu::noinline]] int32_t dot(const WendVec2& vector, const WendVec2& direction) {
  return scale(vector.x, direction.x) + scale(vector.z, direction.z);
}

/// Goes `length` along a direction, but not out of range.
[[gnu::noinline]] void advance(WendVec2& point, const WendVec2& direction, int32_t length) {
  point.x = clamp(point.x + scale(length, direction.x), -WEND_RANGE, WEND_RANGE);
  point.z = clamp(point.z + scale(length, direction.z), -WEND_RANGE, WEND_RANGE);
}

[[gnu::noinline]] bool has_open_edge(const WendLevel& level, int32_t region) {
  WendRegion shape;
  wend_region(&level, region, &shape);
  return shape.open_edges != 0;
}

/// One step of a walker.
class Motion {
 public:
  Motion(WendWalker& walker, const WendScene& scene)
      : walker_(walker),
        scene_(scene),
        first_box_(scene.boxes),
        end_box_(scene.boxes + scene.box_count),
        on_floor_(walker.grounded && walker.place.region != WEND_NONE &&
                  walker.place.position.y == walker.last_stood.position.y) {}

  uint32_t run(WendVec2 move, uint32_t asked) {
    walker_.touched_box = WEND_NONE;
    if (first_box_ != end_box_) meet_boxes(magnitude(move.x) + magnitude(move.z));
    keep_to_floor_ = (asked & WEND_KEEP_TO_FLOOR) != 0;
    if ((asked & WEND_JUMP) != 0 && settings().jump_speed > 0 && (walker_.grounded || walker_.coyote_left > 0)) {
      walker_.grounded = on_floor_ = false;
      walker_.coyote_left = 0;
      walker_.fall_speed = -settings().jump_speed;
      events_ |= WEND_JUMPED;
    }
    if (walker_.crossing_left > 0) head_for_landing(move);

    const WendVec2 start = ground(feet());
    const int32_t start_region = walker_.place.region;
    slide(move);
    int32_t drop = 0;
    if (!walker_.grounded) {
      const int32_t before = walker_.fall_speed;
      walker_.fall_speed = least(before + settings().gravity, settings().max_fall_speed);
      drop = (before + walker_.fall_speed) >> 1;
    }
    if (!on_floor_ && !meet_other_floors(drop)) {
      events_ |= WEND_BLOCKED;
      put(start, start_region);
    }
    settle(drop);
    return events_;
  }

 private:
  const WendWalkerSettings& settings() const { return walker_.settings; }
  WendVec3& feet() const { return walker_.place.position; }

  void put(const WendVec2& point, int32_t region) const {
    feet().x = point.x;
    feet().z = point.z;
    walker_.place.region = region;
  }

  [[gnu::noinline]] int32_t floor_height() const {
    const int32_t region = walker_.place.region;
    return region == WEND_NONE ? far_off : wend_floor_height(scene_.level, region, feet().x, feet().z);
  }

  /// Where a solid box stops the feet. Its top may be stepped on.
  [[gnu::noinline]] bool obstacle(const WendBox& box, WendBounds& out) const {
    grow(box.bounds, settings().radius, settings().max_step, settings().height, out);
    return is_solid(scene_, box);
  }

  /// Lets the boxes that have moved into it push it, and leaves the rest of the step only the run of boxes in reach.
  void meet_boxes(int32_t stride) {
    const int32_t reach = settings().radius + stride + stride / 64 + settings().gap + 4 * skin;
    const WendBox* first = end_box_;
    const WendBox* end = end_box_;
    bool pushed = false;
    for (const WendBox* box = first_box_; box != end_box_; ++box) {
      const WendBounds& bounds = box->bounds;
      if (bounds.min.x - reach > feet().x || bounds.max.x + reach < feet().x || bounds.min.z - reach > feet().z ||
          bounds.max.z + reach < feet().z) {
        continue;
      }
      WendBounds space;
      if (!obstacle(*box, space)) continue;
      if (first == end_box_) first = box;
      end = box + 1;
      if (!is_inside(space, feet())) continue;
      WendVec2 push;
      push_out(space, feet(), push);
      slide(push);
      walker_.touched_box = static_cast<int32_t>(box - scene_.boxes);
      pushed = true;
    }
    if (pushed) return;
    first_box_ = first;
    end_box_ = end;
  }

  /// Whether the way to a point is clear.
  [[gnu::noinline]] bool cast(const WendVec2& to, Stop& stop) const {
    const WendVec2 from = ground(feet());
    stop.share = missed;
    stop.box = stop.region = WEND_NONE;
    if (walker_.place.region != WEND_NONE) trace(scene_, walker_.place.region, from, to, stop);
    for (const WendBox* box = first_box_; box != end_box_; ++box) {
      WendBounds space;
      if (!obstacle(*box, space)) continue;
      int axis = 0;
      const int32_t share = enter(space, feet(), {to.x, feet().y, to.z}, axis);
      if (share >= stop.share) continue;
      WendVec2 normal{axis == 0 ? from.x - to.x : 0, axis == 0 ? 0 : from.z - to.z};
      // A walker that is pinned in a box may only get out of it.
      if (axis == started_inside) push_out(space, feet(), normal);
      normalize(normal);
      if (dot({to.x - from.x, to.z - from.z}, normal) >= 0) continue;
      stop.share = share;
      stop.normal = normal;
      stop.box = static_cast<int32_t>(box - scene_.boxes);
    }
    return stop.share == missed;
  }

  /// Tries the wish, then the wish laid along each wall that it meets, and in a corner the point of contact. The walker
  /// moves only along a line that is wholly clear, so rounding never takes it off its floor.
  [[gnu::noinline]] void slide(const WendVec2& move) {
    const WendVec2 from = ground(feet());
    WendVec2 wish = from;
    advance(wish, move, one);
    const int32_t margin = skin + ((magnitude(move.x) + magnitude(move.z)) >> 11);
    WendVec2 to = wish;
    WendVec2 corner = from;
    for (int turn = 0; turn < 4 && !same(from, to); ++turn) {
      Stop stop;
      if (cast(to, stop)) {
        put(to, stop.region);
        return;
      }
      WendVec2 contact;
      move_toward(from, to, stop.share, contact);
      if (stop.box != WEND_NONE) {
        walker_.touched_box = stop.box;
      } else if (!keep_to_floor_ && (stop.open || !on_floor_) && may_leave(stop, contact, move)) {
        walker_.place.region = WEND_NONE;
        on_floor_ = false;
        --turn;
        continue;
      }
      events_ |= WEND_BLOCKED;
      if (turn == 1) {
        corner = contact;
        advance(corner, stop.normal, margin / 2);
        // Resting there already, it does not creep.
        if (magnitude(corner.x - from.x) + magnitude(corner.z - from.z) <= 2 * margin) corner = from;
      }
      to = turn < 2 ? wish : corner;
      if (turn < 2) advance(to, stop.normal, dot({contact.x - wish.x, contact.z - wish.z}, stop.normal) + margin);
    }
  }

  /// Looks past an edge. Floors keep a radius from their walls, so a gap lies between a ledge and the floor at its
  /// foot. A walker that would fall into it is taken across.
  [[gnu::noinline]] bool may_leave(const Stop& edge, WendVec2 probe, WendVec2 heading) const {
    const WendLevel& level = *scene_.level;
    const int32_t gap = settings().gap;
    int32_t highest = feet().y - settings().max_step;
    WendPlace& landing = walker_.landing;
    for (int32_t gaps = 1; gaps <= (edge.open ? widest_cliff : 1); ++gaps, highest += gap) {
      advance(probe, edge.normal, -gap);
      const WendVec3 head{probe.x, feet().y - settings().height + 1, probe.z};
      if (!wend_locate(&level, &head, far_off, 0, &landing)) continue;
      if (landing.position.y < highest) return gaps > 1;
      if (!may_enter(level, scene_.blocked_tags, edge.region, landing.region)) return false;
      // A wall is passed only to jump on to the platform that tops it.
      if (!edge.open &&
          (landing.position.y >= floor_height() - settings().max_step || !has_open_edge(level, landing.region))) {
        return false;
      }
      normalize(heading);
      advance(heading, edge.normal, -dot(heading, edge.normal));
      advance(probe, heading, gap);
      wend_raycast(&scene_, &landing, probe.x, probe.z, &landing);
      walker_.crossing_left = longest_crossing;
      return true;
    }
    return edge.open;
  }

  void head_for_landing(WendVec2& move) const {
    const int32_t speed = most(normalize(move), settings().gap / 8 + 1);
    move = {walker_.landing.position.x - feet().x, walker_.landing.position.z - feet().z};
    WendVec2 direction = move;
    if (normalize(direction) <= speed) return;
    move = {0, 0};
    advance(move, direction, speed);
  }

  /// Off its floor, it may bump its head on another, get on to it, or run into its side and so be refused.
  bool meet_other_floors(int32_t& drop) const {
    const WendLevel& level = *scene_.level;
    const int32_t step = settings().max_step;
    const int32_t head = feet().y - settings().height;
    const int32_t own = walker_.place.region;
    const WendVec3 top{feet().x, head + least(drop, 0) + 1, feet().z};
    WendPlace other;
    if (!wend_locate(&level, &top, far_off, 0, &other) || other.position.y >= floor_height() - step) return true;
    const int32_t height = other.position.y;
    if (height <= head) {
      drop = height - head;
      walker_.fall_speed = 0;
      return true;
    }
    if (walker_.crossing_left > 0 && height > walker_.landing.position.y + step) return true;
    if (height < feet().y - step || !may_enter(level, scene_.blocked_tags, walker_.last_stood.region, other.region) ||
        (own != WEND_NONE && !has_open_edge(level, other.region))) {
      return false;
    }
    walker_.place.region = other.region;
    return true;
  }

  /// Moves it up or down: with the ground, or by `drop` until something stops it.
  void settle(int32_t drop) {
    int32_t& y = feet().y;
    const int32_t floor = floor_height();
    const bool over_floor = walker_.place.region != WEND_NONE;
    if (on_floor_ || y > floor) y = floor;
    int32_t support = floor;
    for (const WendBox* box = first_box_; box != end_box_; ++box) {
      WendBounds space;
      if (!obstacle(*box, space) || !is_inside(space, {feet().x, space.min.y + 1, feet().z})) continue;
      if (y <= space.min.y) {
        support = least(support, box->bounds.min.y);
      } else if (y >= space.max.y && y + drop < space.max.y) {
        drop = space.max.y - y;
        walker_.fall_speed = 0;
      }
    }

    if (walker_.grounded ? support <= y + settings().max_step : drop >= 0 && support <= y + drop) {
      if (!walker_.grounded) events_ |= WEND_LANDED;
      y = support;
      walker_.grounded = true;
      walker_.fall_speed = walker_.crossing_left = 0;
      walker_.coyote_left = settings().coyote_steps;
      if (!over_floor) return;
      copy(walker_.place, walker_.last_stood);
      walker_.last_stood.position.y = floor;
      return;
    }
    if (!walker_.grounded && walker_.coyote_left > 0) --walker_.coyote_left;
    walker_.grounded = false;
    y = most(y + drop, -WEND_RANGE - WEND_MAX_LENGTH);
    bool lost = y > walker_.last_stood.position.y + settings().fall_limit;
    if (over_floor) {
      walker_.crossing_left = 0;
      return;
    }
    if (walker_.crossing_left > 0) {
      y = least(y, walker_.landing.position.y);
      lost = --walker_.crossing_left == 0;
    }
    if (!lost) return;
    wend_walker_teleport(&walker_, &walker_.last_stood);
    events_ |= WEND_FELL_OUT;
  }

  WendWalker& walker_;
  const WendScene& scene_;
  const WendBox* first_box_;
  const WendBox* end_box_;
  uint32_t events_ = 0;
  bool on_floor_;
  bool keep_to_floor_ = true;  // A push never takes it over a ledge.
};

}  // namespace

void wend_walker_init(WendWalker* walker, const WendLevel* level, const WendPlace* place) {
  WendWalkerSettings& settings = walker->settings;
  const int32_t metre = level->metre;
  if (const WendFileHeader* header = level->header) {
    settings.height = header->agent_height;
    settings.radius = header->agent_radius;
    settings.max_step = header->max_step;
    settings.gap = header->gap;
  } else {
    // 1.8, 0.3, 0.35 and 0.8 m.
    settings.height = 18874;
    settings.radius = 3146;
    settings.max_step = 3670;
    settings.gap = 8389;
  }
  settings.gravity = scale(metre, one * 20 / (30 * 30));
  settings.jump_speed = scale(metre, 19539);  // 2 m high: the root of 2 g h, over 30.
  settings.max_fall_speed = scale(metre, one * 40 / 30);
  settings.fall_limit = least(30 * metre, WEND_MAX_LENGTH / 4);
  settings.coyote_steps = 3;
  wend_walker_teleport(walker, place);
}

[[gnu::noinline]] void wend_walker_teleport(WendWalker* walker, const WendPlace* place) {
  copy(*place, walker->place);
  copy(*place, walker->last_stood);
  walker->fall_speed = walker->coyote_left = walker->crossing_left = 0;
  walker->touched_box = WEND_NONE;
  walker->grounded = true;
}

uint32_t wend_walker_step(WendWalker* walker, const WendScene* scene, int32_t dx, int32_t dz, uint32_t asked) {
  return Motion(*walker, *scene).run({dx, dz}, asked);
}
