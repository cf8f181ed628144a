#pragma once

#include "wend_console.h"

// The sample's game: guards who walk to one random place after another. This is all that uses the runtime's paths.
struct Guard {
  static constexpr int32_t max_points = 48;

  WendWalker walker;
  WendFollower follower;
  WendWaypoint points[max_points];
  uint32_t triggers[1];  ///< A bit for each box that it is inside.
  bool has_path;
  int32_t rest;  ///< Steps before it asks for another path.
};

class Patrol {
 public:
  static constexpr int32_t guard_count = 6;

  /// Fails if the level's bytes are damaged.
  bool start();
  /// A thirtieth of a second.
  void step();

  [[nodiscard]] const WendScene& scene() const { return scene_; }
  [[nodiscard]] const Guard& guard(int32_t index) const { return guards_[index]; }
  [[nodiscard]] bool is_occupied(int32_t trigger) const;
  [[nodiscard]] uint32_t arrivals() const { return arrivals_; }
  [[nodiscard]] uint32_t mishaps() const { return mishaps_; }  ///< How often a guard got stuck.

 private:
  static constexpr int32_t max_boxes = 32;

  int32_t random_within(int32_t limit);
  void move_door();
  void plan();
  void walk(Guard& guard);

  WendLevel level_;
  WendScene scene_;
  WendBox boxes_[max_boxes];
  Guard guards_[guard_count];
  uint16_t tag_costs_[WEND_LEVEL_MAX_TAGS];
  WendSearch search_;
  Guard* searching_;  ///< Guards take turns at the one search.
  int32_t turn_;
  int32_t door_slide_;
  uint32_t seed_;
  uint32_t arrivals_;
  uint32_t mishaps_;
};
