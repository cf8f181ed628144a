#pragma once

#include <vector>

#include "bake/floor/moments.hpp"
#include "bake/floor/surface.hpp"
#include "bake/regions/ring.hpp"

namespace wend::baking {

/// How far a piece of floor on `surface` lies above `plane`.
[[nodiscard]] inline Range heights_over(std::span<const DVec2> polygon, const Plane& surface, const Plane& plane) {
  const HalfPlane rise = HalfPlane::above(surface, plane, 0);
  Range range;
  for (const DVec2& point : polygon) range.add(rise.depth(point));
  return range;
}

/// How far some points lie above `plane`.
[[nodiscard]] inline Range heights_over(std::span<const DVec3> points, const Plane& plane) {
  Range range;
  for (const DVec3& point : points) range.add(point.y - (plane.a * point.x + plane.b * point.z));
  return {range.low - plane.d, range.high - plane.d};
}

/// How far round a face its pieces reach: past any probe, and past where an edit can move a wall.
[[nodiscard]] inline double piece_margin(const Grid& grid) { return 2 * grid.cell; }

using PieceList = InlineVector<Index, 20>;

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
class Footprint {
 public:
  std::vector<DVec2> outline;
  std::vector<HalfPlane> sides;
  double thickness = 0;  ///< As `thickness_of` has it.
  PieceList pieces;      ///< Those within `piece_margin` of the sides.
  std::vector<Fragment> fragments;
  Lists<DVec2> polygons;  ///< Of each fragment.
  DVec3 origin{};         ///< Of the moments.
  bool has_gaps = false;  ///< Some of the polygon may have no piece under it.

  void gather(const Grid& grid, const Surface& surface, const Ring& ring, std::span<const Index> nearby_pieces);
  /// Call it after changing which fragments are core.
  void list_corners();

  /// The fragments' corners on their planes, in flat lists for quick passes.
  [[nodiscard]] std::span<const DVec3> corners() const { return corners_; }
  [[nodiscard]] std::span<const DVec3> core_corners() const { return corners().first(core_corner_count_); }
  [[nodiscard]] std::span<const DVec3> sliver_corners() const { return corners().subspan(core_corner_count_); }

  [[nodiscard]] Moments core_moments() const;
  [[nodiscard]] Range core_heights_over(const Plane& plane) const { return heights_over(core_corners(), plane); }

 private:
  std::vector<DVec3> corners_;
  std::size_t core_corner_count_ = 0;
};

}  // namespace wend::baking
