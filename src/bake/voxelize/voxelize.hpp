#pragma once

#include <cstdint>
#include <span>

#include "bake/containers.hpp"
#include "bake/grid.hpp"
#include "bake/scene/scene.hpp"

namespace wend::baking {

/// A height in metres that changes evenly from one cell of a row to the next.
struct Ramp {
  double base = 0;  ///< At cell 0.
  double slope = 0;

  [[nodiscard]] double at(int x) const { return base + slope * x; }
  [[nodiscard]] Ramp operator-(const Ramp& other) const { return {base - other.base, slope - other.slope}; }
  bool operator==(const Ramp&) const = default;
};

/// The voxels that one triangle fills in some cells of one row.
struct Strip {
  Ramp bottom;
  Ramp top;
  Index triangle = 0;  ///< Its place in the tile's list.
  std::int16_t z = 0;
  std::int16_t x0 = 0;
  std::int16_t x1 = 0;  ///< One past the last cell.
  bool walkable = false;
};

/// A tile's voxels, apron included. The work and the memory go by the strip, however many cells it covers.
struct Voxels {
  std::vector<Strip> strips;
  Lists<Index> rows;  ///< Strips by their first cell, for each row from `-apron` on.
};

/// What the stages need to know of one tile.
struct TileInput {
  const Grid& grid;
  const Scene& scene;
  TilePlace place;
  std::span<const Index> triangles;

  [[nodiscard]] const SceneTriangle& triangle(Index local) const { return scene.triangles[triangles[local]]; }
  /// A position given in the tile's cells.
  [[nodiscard]] DVec2 metres(double x, double z) const { return DVec2(place.x + x, place.z + z) * grid.cell; }
};

/// A triangle fills every cell that it reaches into. A face that lies on a cell's side fills the cell behind it.
[[nodiscard]] Voxels voxelize(const TileInput& tile);

}  // namespace wend::baking
