// Takes a walker along a path.

#include "internal.hpp"

using namespace wend::console;

namespace {

/// A point this near is reached, though a slide along a wall may keep the walker from landing right on it.
constexpr int32_t near_enough = 32;
constexpr int32_t stuck_steps = 30;

[[gnu::noinline]] void aim(WendFollower& follower, int32_t point) {
  follower.next = point;
  follower.steps = follower.link_done = 0;
  follower.closest = INT32_MAX;
  follower.strayed = point == 0 ? 1 : 0;
}

/// Returns whether it is across.
bool cross(WendFollower& follower, WendWalker& walker, const WendLink& link, int32_t speed) {
  if (follower.steps < link.wait) {
    ++follower.steps;
    return false;
  }
  const WendVec3& from = link.from.position;
  const WendVec3& to = link.to.position;
  WendVec2 across;
  const int32_t width = stride_toward(from, to, far_off, across);
  const int32_t rise = from.y - to.y;
  const int32_t height = magnitude(rise);
  const int32_t done = follower.link_done += speed;
  if (done >= width + height || link.kind == WEND_LINK_TELEPORT) return true;

  int32_t along = share_of(done, width + height);
  int32_t up = along;
  int32_t bulge = 0;
  if (link.kind == WEND_LINK_CLIMB) {
    // The ladder stands at the lower end, so the feet clear the ledge before they cross it.
    along = share_of(done - most(rise, 0), width);
    up = share_of(rise > 0 ? done : done - width, height);
  } else if (link.kind == WEND_LINK_JUMP || link.kind == WEND_LINK_FALL) {
    bulge = scale(link.kind == WEND_LINK_JUMP ? width + height : height, one - up);
  }
  walker.place.position = {from.x + scale(across.x, along), from.y - scale(rise + bulge, up),
                           from.z + scale(across.z, along)};
  walker.place.region = WEND_NONE;
  walker.grounded = walker.on_floor = false;
  return false;
}

}  // namespace

void wend_follower_start(WendFollower* follower, const WendWaypoint* points, int32_t point_count) {
  follower->points = points;
  follower->point_count = point_count;
  aim(*follower, 0);
}

WendFollowStatus wend_follower_step(WendFollower* follower, WendWalker* walker, const WendScene* scene, int32_t speed) {
  WendVec3& feet = walker->place.position;
  // What is left of the stride at a corner is spent past it.
  for (; follower->next < follower->point_count; aim(*follower, follower->next + 1)) {
    const WendWaypoint& point = follower->points[follower->next];
    const WendVec3& goal = point.place.position;
    if (point.link != WEND_NONE) {
      WendLink link;
      wend_link(scene->level, point.link, &link);
      if (cross(*follower, *walker, link, speed)) {
        wend_walker_teleport(walker, &point.place);
        aim(*follower, follower->next + 1);
      }
      return WEND_FOLLOW_ON_LINK;
    }

    WendVec2 move;
    const int32_t length = stride_toward(feet, goal, speed, move);
    const WendVec3 wish{feet.x + move.x, feet.y, feet.z + move.z};
    follower->strayed |= wend_walker_step(walker, scene, move.x, move.z, WEND_KEEP_TO_FLOOR) & WEND_OBSTRUCTED;
    // The path is clear of walls, so only rounding can hold it up: at a corner that it grazes, or a nav block's crack.
    if (follower->strayed == 0 && extent(wish.x - feet.x, wish.z - feet.z) > near_enough &&
        wend_nearest(scene->level, &wish, walker->settings.height, &walker->place)) {
      feet.x = wish.x;
      feet.z = wish.z;
    }
    if (extent(goal.x - feet.x, goal.z - feet.z) > near_enough || !walker->grounded ||
        magnitude(goal.y - feet.y) > walker->settings.height) {
      if (length < follower->closest - (speed >> 2)) {
        follower->closest = length;
        follower->steps = 0;
      }
      if (follower->steps == stuck_steps) return WEND_FOLLOW_STUCK;
      ++follower->steps;
      return WEND_FOLLOW_WALKING;
    }
    // Several regions meet at a corner, and the path knows the one that leads on.
    feet.x = goal.x;
    feet.z = goal.z;
    walker->place.region = point.place.region;
    speed = most(speed - length, 0);
  }
  wend_walker_step(walker, scene, 0, 0, WEND_KEEP_TO_FLOOR);
  return WEND_FOLLOW_ARRIVED;
}
