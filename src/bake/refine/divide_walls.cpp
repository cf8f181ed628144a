#include <algorithm>
#include <cmath>

#include "bake/refine/edge_points.hpp"
#include "bake/refine/editor.hpp"
#include "bake/regions/convex_cut.hpp"

namespace wend::baking {
namespace {

/// Where to divide a wall first, from 0 to 1, if anywhere.
std::optional<double> first_division(const Editor& editor, const Plane& plane, DVec2 from, DVec2 to) {
  const Grid& grid = editor.grid;
  const double length = glm::distance(from, to);
  const auto lifted = [&](DVec2 at) { return DVec3(at.x, plane.height(at), at.y); };
  for (const double crossing : editor.zones.walk_off_crossings(lifted(from), lifted(to))) {
    if (std::min(crossing, 1 - crossing) * length > 3 * grid.cell) return crossing;
  }
  const double limit = grid.settings.max_edge_length;
  if (limit == 0 || length <= limit) return std::nullopt;
  // The parts are a little short, since their ends must shift to the lattice.
  const double parts = std::ceil(length / (limit - 2 * grid.cell));
  return std::floor(parts / 2) / parts;
}

/// The lattice point that bends the wall least, and inward only if it cannot bend outward and leave the ring convex.
std::optional<Point> dividing_point(const Grid& grid, const Ring& ring, std::size_t edge, double share) {
  const Point from = ring[edge].at;
  const Point to = ring[after(ring, edge)].at;
  const DVec2 ideal = glm::mix(grid.metres(from), grid.metres(to), share);
  const auto cost = [&](Point point) {
    const double offset = offset_from(from, to, point);
    const bool convex = offset <= 0 && turn(ring[before(ring, edge)].at, from, point) >= 0 &&
                        turn(point, to, ring[after(ring, after(ring, edge))].at) >= 0;
    return std::abs(offset) + (convex ? 0 : 1) + 0.01 * glm::distance(grid.metres(point), ideal) / grid.cell;
  };
  const std::vector<Point> points = points_along(grid, from, to, ideal, static_cast<int>(grid.cell / grid.unit));
  if (points.empty()) return std::nullopt;
  return std::ranges::min(points, {}, cost);
}

void divide_face_walls(Editor& editor, Index index) {
  const Grid& grid = editor.grid;
  Mesh& mesh = editor.mesh;
  const Plane plane = mesh.faces[index].floor->plane;
  Ring ring = mesh.faces[index].ring;
  for (std::size_t edge = 0; edge < ring.size();) {
    std::optional<double> share;
    if (ring[edge].beyond == wall) {
      share = first_division(editor, plane, grid.metres(ring[edge].at), grid.metres(ring[after(ring, edge)].at));
    }
    if (const auto point = share ? dividing_point(grid, ring, edge, *share) : std::nullopt) {
      insert_corner(grid, mesh, ring, edge, *point);
    } else {
      ++edge;
    }
  }
  if (ring.size() == mesh.faces[index].ring.size()) return;
  std::optional<std::vector<Ring>> parts = cut_convex({&ring, 1});
  if (!parts) return;
  std::vector<Face> faces;
  for (Ring& part : *parts) faces.push_back(mesh.derive(grid, std::move(part), {&index, 1}));
  mesh.replace({&index, 1}, faces);
}

}  // namespace

void divide_walls(Editor& editor) {
  const Index count = count_of(editor.mesh.faces);
  for (Index index = 0; index < count; ++index) {
    if (editor.mesh.faces[index].alive()) divide_face_walls(editor, index);
  }
  split_faces(editor, count);
}

}  // namespace wend::baking
