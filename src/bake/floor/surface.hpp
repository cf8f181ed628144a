#pragma once

#include <vector>

#include "bake/floor/convex_polygon.hpp"
#include "bake/voxelize/voxelize.hpp"

namespace wend::baking {

/// A convex part of one of the level's triangles.
struct Piece {
  Plane plane;
  Rect box;
  bool layered = false;  ///< Another storey's floor lies over or under it.
};

/// The level's true floor: its triangles, less whatever has another within the agent's height above it. So two pieces
/// at one place are a storey apart, and a plane is never measured against ground that lies buried under a step.
struct Surface {
  std::vector<Piece> pieces;
  Lists<DVec2> polygons;  ///< Of each piece.

  /// The height of the nearest point of the given pieces.
  [[nodiscard]] double height_near(std::span<const Index> among, DVec2 point) const;
};

/// The surface of the tile's triangles that `is_floor` marks, cut off at the tile's border.
[[nodiscard]] Surface expose_surface(const TileInput& tile, const std::vector<bool>& is_floor);

}  // namespace wend::baking
