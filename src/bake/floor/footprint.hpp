#pragma once

#include <vector>

#include "bake/floor/moments.hpp"
#include "bake/floor/surface.hpp"
#include "bake/regions/ring.hpp"

namespace wend::baking {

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

/// How far a piece of floor on `surface` lies above `plane`.
[[nodiscard]] inline Range heights_over(std::span<const DVec2> polygon, const Plane& surface, const Plane& plane) {
  const HalfPlane rise = HalfPlane::above(surface, plane, 0);
  Range range;
  for (const DVec2& point : polygon) range.add(rise.depth(point));
  return range;
}

/// Cells. One cell along X or Z crosses a strip this wide, whichever way the strip runs.
inline constexpr double sliver_width = 0.7;

/// The part of one piece that lies under a polygon.
struct Fragment {
  Plane plane;
  Moments moments;
  /// False for a sliver along the polygon's edge. That may belong to the far side of a riser, so no plane is fitted to
  /// it; the bound is still checked there.
  bool core = true;
};

/// The true floor under one convex polygon. Reusing one saves allocating.
struct Footprint {
  std::vector<DVec2> outline;
  std::vector<HalfPlane> sides;
  std::span<const Index> pieces;
  std::vector<Fragment> fragments;
  Lists<DVec2> polygons;  ///< Of each fragment.
  DVec3 origin{};         ///< Of the moments.
  bool has_gaps = false;  ///< Some of the polygon may have no piece under it.

  void gather(const Grid& grid, const Surface& surface, const Ring& ring, std::span<const Index> nearby_pieces);

  [[nodiscard]] Moments core_moments() const;
  [[nodiscard]] Range core_heights_over(const Plane& plane) const;
};

}  // namespace wend::baking
