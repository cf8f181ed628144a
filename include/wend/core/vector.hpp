#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace wend {

/// 3D space is right-handed, Y up, in metres. A 2D vector on the ground holds (x, z).
using DVec2 = glm::dvec2;
using DVec3 = glm::dvec3;

/// Positive when `b` lies on the inner side of `a`, for the winding that regions use.
[[nodiscard]] inline double cross(DVec2 a, DVec2 b) { return a.x * b.y - a.y * b.x; }

[[nodiscard]] inline DVec2 ground(DVec3 point) { return {point.x, point.z}; }

/// An axis-aligned box. It starts empty.
struct Box {
  DVec3 min{std::numeric_limits<double>::infinity()};
  DVec3 max{-std::numeric_limits<double>::infinity()};

  [[nodiscard]] bool empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
  [[nodiscard]] DVec3 size() const { return max - min; }
  [[nodiscard]] DVec3 centre() const { return (min + max) / 2.0; }
  [[nodiscard]] Box grown(DVec3 margin) const { return {min - margin, max + margin}; }
  [[nodiscard]] bool contains(DVec3 point) const {
    return point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y && point.z >= min.z &&
           point.z <= max.z;
  }
  void add(DVec3 point) {
    min = (glm::min)(min, point);
    max = (glm::max)(max, point);
  }
  bool operator==(const Box&) const = default;
};

}  // namespace wend
