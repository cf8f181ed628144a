#pragma once

#include "bake/partition/partition.hpp"
#include "bake/regions/mesh.hpp"
#include "bake/walkable/walkable.hpp"

namespace wend::baking {

/// Traces and simplifies the patches' outlines, cuts them into convex faces, and finds the true floor under each.
[[nodiscard]] Mesh build_regions(const TileInput& tile, const Walkable& walkable, const Patches& patches);

}  // namespace wend::baking
