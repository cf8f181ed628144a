#pragma once

#include <clipper.hpp>
#include <cmath>
#include <compare>
#include <cstdint>
#include <vector>

#include "platformer/surface/outline.hpp"

// Solids are united on a lattice of integers, where what touches does so exactly. Rings have the solid on their left,
// as Clipper's do.
namespace wend::platformer {

using Step = ClipperLib::cInt;
using LatticePoint = ClipperLib::IntPoint;
using Ring = ClipperLib::Path;
using Rings = ClipperLib::Paths;

inline constexpr double steps_per_unit = 0x1p20;

[[nodiscard]] inline Step to_lattice(double value) {
  return static_cast<Step>(std::floor(value * steps_per_unit + 0.5));
}
[[nodiscard]] inline LatticePoint to_lattice(DVec2 point) { return {to_lattice(point.x), to_lattice(point.y)}; }
[[nodiscard]] inline DVec2 from_lattice(LatticePoint point) {
  return DVec2(static_cast<double>(point.X), static_cast<double>(point.Y)) / steps_per_unit;
}

/// It has the solid on its right.
struct LatticeEdge {
  Step from_x = 0;
  Step from_y = 0;
  Step to_x = 0;
  Step to_y = 0;
  auto operator<=>(const LatticeEdge&) const = default;
};

[[nodiscard]] inline DVec2 start_of(const LatticeEdge& edge) { return from_lattice({edge.from_x, edge.from_y}); }
[[nodiscard]] inline DVec2 end_of(const LatticeEdge& edge) { return from_lattice({edge.to_x, edge.to_y}); }
[[nodiscard]] inline Bounds bounds_of(const LatticeEdge& edge) { return Bounds::of(start_of(edge), end_of(edge)); }

/// What lies in `solids` and not in `holes`, by the non-zero winding rule. Clipper's exceptions pass through.
[[nodiscard]] Rings unite(const Rings& solids, const Rings& holes = {});

/// The part of a ring on one side of a line, at `x = border` for axis 0. It may run to and fro along that line.
[[nodiscard]] Ring cut_ring(const Ring& ring, int axis, Step border, bool keep_above);

void append_edges(const Ring& ring, std::vector<LatticeEdge>& edges);

/// Removes level and upright edges where opposite ones lie on them, as between solids that touch, and joins the rest.
void cancel_edges(std::vector<LatticeEdge>& edges);

/// Rings that fill the cracks, up to `width` wide, between edges that face each other.
[[nodiscard]] Rings crack_fillers(const Rings& solids, double width);

/// Whether the corner between two edges is too pronounced to be simplified away, whatever lies beyond them.
[[nodiscard]] bool is_firm_corner(const LatticeEdge& in, const LatticeEdge& out, double tolerance);

/// Follows the edges, and drops the corners that are within `tolerance` of a straight line. Each run between two firm
/// corners is simplified by itself, so any set of whole runs may be given.
[[nodiscard]] std::vector<OutlineEdge> trace_outline(std::vector<LatticeEdge> edges, double tolerance);

/// Keeps both ends. No dropped point is further than `tolerance` from the line that is left.
void simplify(std::vector<DVec2>& points, double tolerance);

/// The distance along a line of its point nearest to `point`, as a share of its length.
[[nodiscard]] inline double nearest_share(DVec2 from, DVec2 to, DVec2 point) {
  const double square = glm::dot(to - from, to - from);
  return square > 0 ? glm::clamp(glm::dot(point - from, to - from) / square, 0.0, 1.0) : 0;
}

}  // namespace wend::platformer
