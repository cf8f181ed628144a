#pragma once

#include "wend/bake/tiles.hpp"

namespace wend::baking {

/// Whether the tile was baked from this level's triangles.
[[nodiscard]] bool is_tile_of(const TileFile& file, const Level& level);

}  // namespace wend::baking
