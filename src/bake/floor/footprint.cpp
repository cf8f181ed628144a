#include "bake/floor/footprint.hpp"

namespace wend::baking {
namespace {

double greatest_depth(std::span<const DVec2> polygon, const HalfPlane& side) {
  double depth = 0;
  for (const DVec2& point : polygon) depth = std::max(depth, side.depth(point));
  return depth;
}

}  // namespace

void Footprint::gather(const Grid& grid, const Surface& surface, const Ring& ring,
                       std::span<const Index> nearby_pieces) {
  pieces = nearby_pieces;
  outline.clear();
  sides.clear();
  fragments.clear();
  polygons.clear();
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (is_corner(ring, i)) outline.push_back(grid.metres(ring[i].at));
  }
  append_sides(outline, sides);
  const Rect box = Rect::around(outline);
  const double area = area_of(outline);
  // In a thin polygon the slivers are thinner too, or nothing would be left to fit.
  const double rim = std::min(sliver_width * grid.cell, thickness_of(outline) / 4);

  double covered = 0;
  bool any_core = false;
  for (const Index index : pieces) {
    const Piece& piece = surface.pieces[index];
    if (!piece.box.overlaps(box)) continue;
    ConvexPolygon polygon(surface.polygons[index]);
    if (!polygon.clip(sides)) continue;
    const std::span<const DVec2> points = polygon.points();
    if (fragments.empty()) origin = {points[0].x, piece.plane.height(points[0]), points[0].y};
    Fragment& fragment = fragments.emplace_back(Fragment{piece.plane});
    fragment.moments.add(points, piece.plane, origin);
    fragment.core = std::ranges::none_of(sides, [&](const HalfPlane& side) {
      return side.depth(points[0]) < rim && greatest_depth(points, side) < rim;
    });
    polygons.add(points);
    covered += fragment.moments.weight();
    any_core |= fragment.core;
  }
  if (!any_core) {
    for (Fragment& fragment : fragments) fragment.core = true;
  }
  // Pieces of two storeys may overlap, and their extra area would hide a gap.
  has_gaps = std::abs(area - covered) > 1e-4 * grid.cell * grid.cell;
}

Moments Footprint::core_moments() const {
  Moments moments;
  for (const Fragment& fragment : fragments) {
    if (fragment.core) moments.add(fragment.moments);
  }
  return moments;
}

Range Footprint::core_heights_over(const Plane& plane) const {
  Range range;
  for (Index i = 0; i < fragments.size(); ++i) {
    if (fragments[i].core) range.add(heights_over(polygons[i], fragments[i].plane, plane));
  }
  return range;
}

}  // namespace wend::baking
