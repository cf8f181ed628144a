#pragma once

#include <span>

#include "bake/voxelize/voxelize.hpp"

namespace wend::baking {

/// Finds walkable triangles that are sure to be eroded away with all the floor round them: cornices, sills and the tops
/// of arches. To take them for obstacles changes no eroded floor, and spares the work on the walls and vaults near
/// them. `strips` has all those of the walkable triangles, and may have others.
[[nodiscard]] TriangleFlags find_ledges(const TileInput& tile, std::span<const Strip> strips);

}  // namespace wend::baking
