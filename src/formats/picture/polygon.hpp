#pragma once

#include <cstddef>
#include <vector>

#include "wend/core/vector.hpp"

namespace wend::picture {

/// The part of a convex polygon where `side`, a linear function of a point, is not negative.
template <class Point, class Side>
[[nodiscard]] std::vector<Point> clip(const std::vector<Point>& polygon, const Side& side) {
  std::vector<Point> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Point from = polygon[i];
    const Point to = polygon[(i + 1) % polygon.size()];
    const double start = side(from);
    const double end = side(to);
    if (start >= 0) kept.push_back(from);
    // Measured from the kept end, so that two polygons cut their shared edge at the very same point.
    if (start > 0 && end < 0) kept.push_back(from + (to - from) * (start / (start - end)));
    if (start < 0 && end > 0) kept.push_back(to + (from - to) * (end / (end - start)));
  }
  return kept;
}

[[nodiscard]] inline double signed_area(const std::vector<DVec2>& polygon) {
  double twice = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i) twice += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return twice / 2;
}

/// On the page, with Y down, or on the ground.
struct Rect {
  DVec2 min{};
  DVec2 max{};

  [[nodiscard]] DVec2 size() const { return max - min; }
  [[nodiscard]] DVec2 centre() const { return (min + max) / 2.0; }
  [[nodiscard]] Rect grown(double margin) const { return {min - margin, max + margin}; }
  [[nodiscard]] bool overlaps(const Rect& other) const {
    return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
  }
  [[nodiscard]] bool contains(const Rect& other) const {
    return min.x <= other.min.x && other.max.x <= max.x && min.y <= other.min.y && other.max.y <= max.y;
  }
};

[[nodiscard]] inline Rect footprint(const Box& box) { return {ground(box.min), ground(box.max)}; }

}  // namespace wend::picture
