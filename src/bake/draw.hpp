#pragma once

#include <span>

#include "bake/pipeline.hpp"

namespace wend::baking {

/// What one of the stages up to `regions` made of the tiles.
[[nodiscard]] DebugShapes draw_tiles(const Grid& grid, const Scene& scene, std::span<const Voxels> voxels,
                                     std::span<const Tile> tiles, Stage stage);

[[nodiscard]] DebugShapes draw_detail(const Navmesh& navmesh);
/// Each region's plane, coloured by its error.
[[nodiscard]] DebugShapes draw_planes(const Navmesh& navmesh);

}  // namespace wend::baking
