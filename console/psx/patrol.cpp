#include "patrol.hpp"

#include "keep.h"  // From `wend export samples/keep.glb -o keep.h`.

namespace {

constexpr int32_t steps_a_second = 30;
constexpr int32_t metre = KEEP_LEVEL_METRE;
constexpr int32_t walking_speed = 3 * metre / steps_a_second;
constexpr int32_t search_slice = 20000;  // Instructions a step: about a fiftieth of the processor's time.
constexpr uint16_t mud_cost = 8 * 256;

uint32_t scratch[WEND_SEARCH_BYTES(KEEP_LEVEL_REGIONS, KEEP_LEVEL_PORTALS, KEEP_LEVEL_LINKS) / 4];

bool is_near(const WendBounds& box, const WendVec3& point, int32_t reach) {
  return point.x > box.min.x - reach && point.x < box.max.x + reach && point.z > box.min.z - reach &&
         point.z < box.max.z + reach;
}

}  // namespace

bool Patrol::start() {
  static_assert(KEEP_LEVEL_BOXES <= max_boxes);
  if (wend_open(&level_, keep_level, sizeof keep_level) != WEND_OPENED) return false;
  for (int32_t box = 0; box < level_.box_count; ++box) boxes_[box] = level_.boxes[box];
  scene_ = {&level_, boxes_, level_.box_count, 0, KEEP_LEVEL_BLOCKED_TAGS};
  tag_costs_[KEEP_LEVEL_TAG_MUD] = mud_cost;

  const WendVec3 spawn = KEEP_LEVEL_START;
  WendPlace gate;
  if (!wend_nearest(&level_, &spawn, metre, &gate)) return false;
  for (int32_t index = 0; index < guard_count; ++index) {
    wend_walker_init(&guards_[index].walker, &level_, &gate);
    guards_[index].rest = index * steps_a_second / 2;
  }
  return true;
}

void Patrol::step() {
  move_door();
  plan();
  for (Guard& guard : guards_) walk(guard);
}

bool Patrol::is_occupied(int32_t trigger) const {
  uint32_t inside = 0;
  for (const Guard& guard : guards_) inside |= guard.triggers[0];
  return (inside >> trigger & 1) != 0;
}

int32_t Patrol::random_within(int32_t limit) {
  seed_ = seed_ * 1664525 + 1013904223;
  return static_cast<int32_t>(seed_ >> 8) % (2 * limit) - limit;
}

/// The hall's door slides into the wall while a guard is near.
void Patrol::move_door() {
  const WendBox& shut = level_.boxes[KEEP_LEVEL_BOX_HALL_DOOR];
  bool wanted = false;
  for (const Guard& guard : guards_) wanted = wanted || is_near(shut.bounds, guard.walker.place.position, 3 * metre);
  if (wanted && door_slide_ < shut.shape.max.x - shut.shape.min.x) door_slide_ += walking_speed;
  if (!wanted && door_slide_ > 0) door_slide_ -= walking_speed;
  const WendVec3 position{shut.bounds.min.x - shut.shape.min.x + door_slide_, shut.bounds.min.y - shut.shape.min.y,
                          shut.bounds.min.z - shut.shape.min.z};
  wend_box_place(&boxes_[KEEP_LEVEL_BOX_HALL_DOOR], &position, nullptr);
}

void Patrol::plan() {
  if (searching_ == nullptr) {
    turn_ = (turn_ + 1) % guard_count;
    Guard& guard = guards_[turn_];
    if (guard.has_path || guard.rest > 0) return;
    WendPathRequest& request = search_.request;
    request = {guard.walker.place, {}, tag_costs_, guard.walker.settings.height, guard.points, Guard::max_points};
    const WendVec3 wish{random_within(20 * metre), random_within(5 * metre), random_within(15 * metre)};
    if (!wend_locate(&level_, &wish, 10 * metre, 10 * metre, &request.to)) return;
    if ((wend_tags(&level_, request.to.region) >> KEEP_LEVEL_TAG_MUD & 1) != 0) return;
    wend_search_start(&search_, &scene_, scratch, sizeof scratch);
    searching_ = &guard;
  }
  const WendSearchStatus status = wend_search_run(&search_, search_slice);
  if (status == WEND_SEARCH_RUNNING) return;
  if (status == WEND_SEARCH_COMPLETE) {  // The top of a crate is out of reach: the guard chooses again.
    wend_follower_start(&searching_->follower, searching_->points, search_.point_count);
    searching_->has_path = true;
  }
  searching_ = nullptr;
}

void Patrol::walk(Guard& guard) {
  if (!guard.has_path) {
    if (guard.rest > 0) --guard.rest;
    return;
  }
  const WendVec3 from = guard.walker.place.position;
  const WendFollowStatus status = wend_follower_step(&guard.follower, &guard.walker, &scene_, walking_speed);
  WendTriggerEvent events[2];
  wend_triggers(&scene_, &guard.walker, &from, guard.triggers, events, 2);
  if (status != WEND_FOLLOW_ARRIVED && status != WEND_FOLLOW_STUCK) return;
  ++(status == WEND_FOLLOW_ARRIVED ? arrivals_ : mishaps_);
  guard.has_path = false;
  guard.rest = steps_a_second / 2;
}
