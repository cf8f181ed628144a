#include "bake/floor/footprint.hpp"

namespace wend::baking {
namespace {

/// How a piece lies toward a polygon's sides.
struct Bearing {
  Bearing(std::span<const DVec2> piece, std::span<const HalfPlane> sides, double rim) {
    near.resize(sides.size());
    crossed.resize(sides.size());
    std::size_t near_count = 0;
    std::size_t crossed_count = 0;
    for (const HalfPlane& side : sides) {
      const Range depths = depths_of(piece, side);
      depth = std::min(depth, depths.high);
      near[near_count] = crossed[crossed_count] = &side;
      near_count += depths.low < rim ? 1 : 0;
      crossed_count += depths.low < -on_line ? 1 : 0;
    }
    near.resize(near_count);
    crossed.resize(crossed_count);
  }

  /// Metres that the piece reaches past the side that it reaches least past. Under zero, it is that far outside.
  double depth = std::numeric_limits<double>::infinity();
  InlineVector<const HalfPlane*, max_corners> near;  ///< The sides that it comes within the rim of.
  InlineVector<const HalfPlane*, max_corners> crossed;
};

}  // namespace

void Footprint::gather(const Grid& grid, const Surface& surface, const Ring& ring,
                       std::span<const Index> nearby_pieces) {
  outline.clear();
  sides.clear();
  pieces.clear();
  fragments.clear();
  polygons.clear();
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (is_corner(ring, i)) outline.push_back(grid.metres(ring[i].at));
  }
  append_sides(outline, sides);
  const double area = area_of(outline);
  thickness = thickness_of(outline);
  // In a thin polygon the slivers are thinner too, or nothing would be left to fit.
  const double rim = std::min(sliver_width * grid.cell, thickness / 4);
  const double margin = piece_margin(grid);

  double covered = 0;
  bool any_core = false;
  for (const Index index : nearby_pieces) {
    const Bearing bearing(surface.polygons[index], sides, rim);
    if (bearing.depth < -margin) continue;
    pieces.push_back(index);
    if (bearing.depth <= on_line) continue;
    ConvexPolygon polygon(surface.polygons[index]);
    if (!std::ranges::all_of(bearing.crossed, [&](const HalfPlane* side) { return polygon.cut(*side); })) continue;
    const std::span<const DVec2> points = polygon.points();
    const Plane& plane = surface.pieces[index].plane;
    if (fragments.empty()) origin = {points[0].x, plane.height(points[0]), points[0].y};
    Fragment& fragment = fragments.emplace_back(Fragment{plane, Moments::of(points, plane, origin)});
    for (const HalfPlane* side : bearing.near) fragment.core &= depths_of(points, *side).high >= rim;
    polygons.add(points);
    covered += fragment.moments.weight();
    any_core |= fragment.core;
  }
  if (!any_core) {
    for (Fragment& fragment : fragments) fragment.core = true;
  }
  // Pieces of two storeys may overlap, and their extra area would hide a gap.
  // In a thin polygon even a tiny gap may run a long way into a sharp corner.
  const double breadth = std::min(grid.cell, thickness / 4);
  has_gaps = std::abs(area - covered) > 1e-4 * breadth * breadth;
  list_corners();
}

void Footprint::list_corners() {
  corners_.resize(polygons.items.size());
  core_corner_count_ = 0;
  std::size_t first_sliver = corners_.size();
  for (Index i = 0; i < fragments.size(); ++i) {
    const std::span<const DVec2> polygon = polygons[i];
    std::size_t place = core_corner_count_;
    fragments[i].core ? core_corner_count_ += polygon.size() : place = first_sliver -= polygon.size();
    for (const DVec2& at : polygon) corners_[place++] = {at.x, fragments[i].plane.height(at), at.y};
  }
}

Moments Footprint::core_moments() const {
  Moments moments;
  for (const Fragment& fragment : fragments) {
    if (fragment.core) moments.add(fragment.moments);
  }
  return moments;
}

}  // namespace wend::baking
