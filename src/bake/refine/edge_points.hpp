#pragma once

#include <vector>

#include "bake/regions/mesh.hpp"

namespace wend::baking {

/// Lattice points on or just beside the edge from `from` to `to`, up to `reach` lattice steps along from `near`.
[[nodiscard]] std::vector<Point> points_along(const Grid& grid, Point from, Point to, DVec2 near, int reach);

/// Lattice units: how far `point` lies on the inner side of the edge.
[[nodiscard]] double offset_from(Point from, Point to, Point point);

/// Gives edge `edge` of the ring a corner at `point`. A wall's trace is divided there too.
void insert_corner(const Grid& grid, Mesh& mesh, Ring& ring, std::size_t edge, Point point);

}  // namespace wend::baking
