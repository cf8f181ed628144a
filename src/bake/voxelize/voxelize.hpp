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
};

/// 0 or 1 for each of a tile's triangles.
using TriangleFlags = std::vector<std::uint8_t>;

/// A tile's voxels, apron included. The work and the memory go by the strip, however many cells it covers.
struct Voxels {
  std::vector<Strip> strips;
  int apron = 0;
  Lists<Index> floor_rows;     ///< The walkable triangles' strips by their first cell, for each row from `-apron` on.
  Lists<Index> obstacle_rows;  ///< The others, likewise.
  TriangleFlags ledges;        ///< Only if the voxels are for one agent.
};

/// What the stages need to know of one tile.
struct TileInput {
  const Grid& grid;
  const Scene& scene;
  TilePlace place;
  std::span<const Index> triangles;

  [[nodiscard]] static TileInput of(const Grid& grid, const Scene& scene, Index tile) {
    return {grid, scene, scene.tiles[tile], scene.tile_triangles[tile]};
  }
  [[nodiscard]] const SceneTriangle& triangle(Index local) const { return scene.triangles[triangles[local]]; }
  /// A position given in the tile's cells.
  [[nodiscard]] DVec2 metres(double x, double z) const { return DVec2(place.x + x, place.z + z) * grid.cell; }
};

enum class VoxelChoice : std::uint8_t {
  for_one_agent,  ///< As `near_floors`, and ledges that are too narrow for the grid's own agent count as no floor.
  near_floors,    ///< It may leave out those that are too high or too low to bear on any floor.
  all,
};

/// A triangle fills every cell that it reaches into. A face that lies on a cell's side fills the cell behind it. Unless
/// they are for one agent, the voxels serve any that is no larger than the grid's, and climbs no higher or steeper.
[[nodiscard]] Voxels voxelize(const TileInput& tile, VoxelChoice choice);

}  // namespace wend::baking
