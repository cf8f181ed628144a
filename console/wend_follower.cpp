// Takes a walker along a path.

#include "wend_internal.hpp"

using namespace wend::console;

namespace {

/// A point this near is reached, though a slide along a wall may keep the walker from landing right on it.
constexpr int32_t near_enough = 16;
constexpr int32_t stuck_steps = 30;

[[gnu::noinline]] void aim(WendFollower& follower, int32_t point) {
  follower.next = point;
  follower.steps = follower.link_done = 0;
  follower.closest = INT32_MAX;
}

/// Returns whether it is across.
bool cross(WendFollower& follower, WendWalker& walker, const WendLink& link, int32_t speed) {
  if (follower.steps < link.wait) {
    ++follower.steps;
    return false;
  }
  const WendVec3& from = link.from.position;
  const WendVec3& to = link.to.position;
  WendVec2 across{to.x - from.x, to.z - from.z};
  const int32_t width = normalize(across);
  const int32_t height = magnitude(to.y - from.y);
  WendVec2 slope{width, height};
  const bool climbs = link.kind == WEND_LINK_CLIMB;
  const int32_t length = climbs ? width + height : normalize(slope);
  const int32_t done = follower.link_done += speed;
  if (done >= length || link.kind == WEND_LINK_TELEPORT) return true;

  int32_t along = share_of(done, length);
  int32_t up = along;
  if (climbs) {
    // The ladder stands at the lower end, so the feet clear the ledge before they cross it.
    const bool upward = to.y < from.y;
    along = share_of(upward ? done - height : done, width);
    up = share_of(upward ? done : done - width, height);
  }
  int32_t bulge = 0;
  if (link.kind == WEND_LINK_JUMP || link.kind == WEND_LINK_FALL) {
    bulge = link.kind == WEND_LINK_FALL && to.y > from.y ? height : width + 2 * height;
  }
  WendVec3& feet = walker.place.position;
  feet.x = from.x + scale(to.x - from.x, along);
  feet.z = from.z + scale(to.z - from.z, along);
  feet.y = from.y + scale(to.y - from.y - scale(bulge, one - up), up);
  walker.place.region = WEND_NONE;
  walker.grounded = false;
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

    WendVec2 move{goal.x - feet.x, goal.z - feet.z};
    WendVec2 direction = move;
    const int32_t length = normalize(direction);
    if (length > speed) move = {scale(speed, direction.x), scale(speed, direction.z)};
    wend_walker_step(walker, scene, move.x, move.z, WEND_KEEP_TO_FLOOR);
    if (magnitude(goal.x - feet.x) + magnitude(goal.z - feet.z) > near_enough || !walker->grounded ||
        magnitude(goal.y - feet.y) > walker->settings.height) {
      if (length < follower->closest - speed / 4) {
        follower->closest = length;
        follower->steps = 0;
      }
      follower->steps = least(follower->steps + 1, stuck_steps + 1);
      return follower->steps > stuck_steps ? WEND_FOLLOW_STUCK : WEND_FOLLOW_WALKING;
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
