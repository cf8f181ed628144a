#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <span>

#include "wend/core/vector.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend::baking {

/// A line on the ground, and its inner side.
struct HalfPlane {
  DVec2 normal{};
  double offset = 0;

  /// The inner side of an edge.
  [[nodiscard]] static HalfPlane inside(DVec2 from, DVec2 to) {
    const DVec2 normal = DVec2(from.y - to.y, to.x - from.x) / glm::distance(from, to);
    return {normal, -glm::dot(normal, from)};
  }
  /// Where `upper` lies at least `gap` above `lower`. Its depths are heights.
  [[nodiscard]] static HalfPlane above(const Plane& upper, const Plane& lower, double gap) {
    return {{upper.a - lower.a, upper.b - lower.b}, upper.d - lower.d - gap};
  }

  /// Positive inside.
  [[nodiscard]] double depth(DVec2 point) const { return glm::dot(normal, point) + offset; }
  [[nodiscard]] HalfPlane opposite() const { return {-normal, -offset}; }
  [[nodiscard]] HalfPlane grown(double margin) const { return {normal, offset + margin}; }
};

struct Rect {
  DVec2 min{std::numeric_limits<double>::infinity()};
  DVec2 max{-std::numeric_limits<double>::infinity()};

  [[nodiscard]] static Rect around(std::span<const DVec2> points) {
    Rect rect;
    for (const DVec2& point : points) rect = {glm::min(rect.min, point), glm::max(rect.max, point)};
    return rect;
  }
  [[nodiscard]] Rect grown(double margin) const { return {min - margin, max + margin}; }
  [[nodiscard]] bool overlaps(const Rect& other) const {
    const DVec2 shared = glm::min(other.max - min, max - other.min);
    return std::min(shared.x, shared.y) > 0;
  }
  [[nodiscard]] std::array<HalfPlane, 4> sides() const {
    return {{{{1, 0}, -min.x}, {{-1, 0}, max.x}, {{0, 1}, -min.y}, {{0, -1}, max.y}}};
  }
};

/// The least and greatest of some heights.
struct Range {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void add(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  void add(const Range& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
  [[nodiscard]] double width() const { return high - low; }
  [[nodiscard]] double magnitude() const { return std::max({-low, high, 0.0}); }
  [[nodiscard]] bool contains(const Range& other) const { return other.low >= low && other.high <= high; }
};

/// Of the corners of a polygon.
[[nodiscard]] inline Range depths_of(std::span<const DVec2> polygon, const HalfPlane& side) {
  // Most are triangles, which then need no loop.
  const std::array first{side.depth(polygon[0]), side.depth(polygon[1]), side.depth(polygon[2])};
  // NOLINTNEXTLINE(modernize-min-max-use-initializer-list): a list compiles to a loop.
  Range depths{std::min(std::min(first[0], first[1]), first[2]), std::max(std::max(first[0], first[1]), first[2])};
  for (const DVec2& point : polygon.subspan(3)) depths.add(side.depth(point));
  return depths;
}

/// Metres. Points this near a line count as on it, which keeps rounding from making slivers.
inline constexpr double on_line = 1e-7;

/// A convex polygon on the stack, wound as regions are, for clipping.
class ConvexPolygon {
 public:
  static constexpr std::size_t capacity = 64;

  // The points stay uninitialised, since the innermost loops make these by the million.
  ConvexPolygon() {}  // NOLINT(modernize-use-equals-default)
  explicit ConvexPolygon(std::span<const DVec2> points) : count_(std::min(points.size(), capacity)) {
    if (count_ == 3) {
      std::copy_n(points.begin(), 3, buffers_[0].begin());  // The usual case needs no call.
    } else {
      std::copy_n(points.begin(), count_, buffers_[0].begin());
    }
  }

  [[nodiscard]] std::span<const DVec2> points() const { return {buffers_[current_].data(), count_}; }
  [[nodiscard]] bool empty() const { return count_ < 3; }

  /// Keeps the part inside, and returns whether there is one.
  bool clip(const HalfPlane& half) {
    if (empty()) return false;
    const Range depths = depths_of(points(), half);
    if (depths.high <= on_line) count_ = 0;
    return !empty() && (depths.low >= -on_line || cut(half));
  }
  /// The same, but sooner if the line is known to cross, or likely to.
  bool cut(const HalfPlane& half);
  bool clip(std::span<const HalfPlane> halves) {
    return std::ranges::all_of(halves, [&](const HalfPlane& half) { return clip(half); });
  }

  /// Keeps the part inside all of `halves`, and passes each convex part of the rest to `outside`.
  template <class Outside>
  void carve(std::span<const HalfPlane> halves, Outside outside) {
    for (const HalfPlane& half : halves) {
      if (depths_of(points(), half).low >= -on_line) continue;
      if (ConvexPolygon rest(points()); rest.cut(half.opposite())) outside(rest.points());
      if (!cut(half)) return;
    }
  }

 private:
  std::array<std::array<DVec2, capacity>, 2> buffers_;  ///< Each clip writes to the other.
  std::size_t current_ = 0;
  std::size_t count_ = 0;
};

/// Whether the polygon has a part inside all of `halves`.
[[nodiscard]] bool reaches_into(std::span<const DVec2> polygon, std::span<const HalfPlane> halves);
[[nodiscard]] double area_of(std::span<const DVec2> polygon);
[[nodiscard]] DVec2 middle_of(std::span<const DVec2> polygon);
/// Within a factor of two of the polygon's least width.
[[nodiscard]] double thickness_of(std::span<const DVec2> polygon);
/// The polygon's point nearest to `point`.
[[nodiscard]] DVec2 nearest_in(std::span<const DVec2> polygon, DVec2 point);
/// Appends the inner side of each edge. If one is too short to have a direction, the polygon's box closes the gap.
void append_sides(std::span<const DVec2> polygon, std::vector<HalfPlane>& sides);

}  // namespace wend::baking
