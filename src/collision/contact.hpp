#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "wend/collision/hit.hpp"

// The geometry that boxes and triangles share.
namespace wend::collision {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline bool finite(DVec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }
inline bool usable(const Box& box) { return finite(box.min) && finite(box.max) && !box.empty(); }
inline bool in_range(DVec3 point) {
  return Box{DVec3{-max_collision_coordinate}, DVec3{max_collision_coordinate}}.contains(point);
}

inline Box shifted(const Box& box, DVec3 by) { return {box.min + by, box.max + by}; }
inline Box joined(const Box& a, const Box& b) { return {glm::min(a.min, b.min), glm::max(a.max, b.max)}; }
inline bool touches(const Box& a, const Box& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
         b.min.z <= a.max.z;
}

/// The times at which a point, moving from 0 at some speed, is within a range. Empty if `enter > leave`.
struct Interval {
  double enter = -infinity;
  double leave = infinity;
};

inline Interval time_within(double low, double high, double speed) {
  if (speed > 0) return {low / speed, high / speed};
  if (speed < 0) return {high / speed, low / speed};
  return low <= 0 && 0 <= high ? Interval{} : Interval{infinity, -infinity};
}

/// Finds where one convex solid stops another, from their separating axes.
class AxisSweep {
 public:
  explicit AxisSweep(DVec3 motion) : motion_(motion) {}

  /// Along the unit vector `axis`, the two overlap while the mover has gone between `low` and `high`. False once it is
  /// certain that nothing stops it.
  bool add(DVec3 axis, double low, double high) {
    const double speed = glm::dot(axis, motion_);
    // Whether it is stopped is judged on a solid thinner by the tolerance; when, on the real one.
    const double margin = std::min(contact_tolerance, (high - low) / 2);
    const Interval deep = time_within(low + margin, std::max(low + margin, high - margin), speed);
    if (deep.enter > deep_.enter) {
      deep_.enter = deep.enter;
      normal_ = speed > 0 ? -axis : axis;
    }
    deep_.leave = std::min(deep_.leave, deep.leave);
    time_ = std::max(time_, time_within(low, high, speed).enter);
    if (const double depth = std::min(-low, high); depth < depth_) {
      depth_ = depth;
      way_out_ = -low < high ? -axis : axis;
    }
    return deep_.enter <= deep_.leave && deep_.leave > 0 && time_ <= 1;
  }

  /// After every axis has been added with success.
  [[nodiscard]] std::optional<Hit> hit() const {
    if (deep_.enter >= 0) return Hit{time_, normal_ + 0.0};  // Adding zero clears the sign of a zero.
    if (glm::dot(way_out_, motion_) < 0) return Hit{0, way_out_ + 0.0};
    return std::nullopt;
  }

 private:
  DVec3 motion_;
  Interval deep_;
  double time_ = 0;
  DVec3 normal_{};
  double depth_ = infinity;
  DVec3 way_out_{};
};

inline DVec3 unit_axis(int axis) {
  DVec3 unit{0};
  unit[axis] = 1;
  return unit;
}

/// When the line `from + time * motion` is in or on the box, and by which axis it gets there.
struct Crossing : Interval {
  int axis = 0;

  [[nodiscard]] bool within(double first, double last) const { return std::max(enter, first) <= std::min(leave, last); }
};

inline Crossing cross_box(DVec3 from, DVec3 motion, const Box& box) {
  Crossing crossing;
  for (int axis = 0; axis < 3; ++axis) {
    const Interval slab = time_within(box.min[axis] - from[axis], box.max[axis] - from[axis], motion[axis]);
    if (slab.enter > crossing.enter) {
      crossing.enter = slab.enter;
      crossing.axis = axis;
    }
    crossing.leave = std::min(crossing.leave, slab.leave);
  }
  return crossing;
}

}  // namespace wend::collision
