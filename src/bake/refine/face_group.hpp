#pragma once

#include <span>
#include <vector>

#include "bake/regions/mesh.hpp"

namespace wend::baking {

/// The outline of some connected faces taken together, holes included.
[[nodiscard]] std::vector<Ring> group_outline(const Mesh& mesh, std::span<const Index> group);

/// The faces round a point.
struct Star {
  std::vector<Index> faces;
  std::vector<Point> spokes;  ///< The far ends of the edges that meet there. On a wall, only of the wall's two.
  bool on_wall = false;
  bool on_seam = false;
};
[[nodiscard]] Star star_of(const Mesh& mesh, Index face, Point centre);

}  // namespace wend::baking
