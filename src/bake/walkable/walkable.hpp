#pragma once

#include <vector>

#include "bake/walkable/floor_graph.hpp"

namespace wend::baking {

/// A place where only the step's height keeps two floors apart.
struct HighStep {
  DVec3 foot{};
  double rise = 0;  ///< Metres.
};

struct Walkable {
  FloorGraph floors;
  std::vector<bool> is_floor;  ///< For each of the tile's triangles: whether an agent may stand on or just over it.
  std::vector<HighStep> high_steps;
};

/// Where the agent's centre can be, by slope, step, headroom and radius, and outside solids.
[[nodiscard]] Walkable find_walkable(const TileInput& tile, const Voxels& voxels);

// Its steps, in order.

/// Finds the floors in each column and chains them along their rows, apron included. `ledges`, which may be empty, are
/// no floors. Without `sift` it reads every voxel, which is slower and finds the same.
[[nodiscard]] Walkable find_floors(const TileInput& tile, const Voxels& voxels, const TriangleFlags& ledges,
                                   bool sift = true);
/// Links the spans of neighbouring rows.
void link_rows(const TileInput& tile, Walkable& walkable);
/// Keeps the cells that are a radius from every wall and ledge of their own floor, and lie in the tile and the bounds.
void erode(const TileInput& tile, FloorGraph& floors);

/// Notes a step between the tile's cells (x, z) and the one before it, if the designer may have meant it to be climbed.
void note_high_step(const TileInput& tile, DVec2 at, double floor, double other_floor, std::vector<HighStep>& steps);

/// High steps are noted at every this many cells along their edge.
inline constexpr int high_step_spacing = 4;

}  // namespace wend::baking
