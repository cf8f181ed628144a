#pragma once

#include <vector>

#include "bake/regions/mesh.hpp"
#include "bake/scene/zones.hpp"

namespace wend::baking {

/// Gives each region its portals, room, platform flag and walk-off edges. `regions[i]` has the corners and the plane
/// of face `i`, and every face is alive.
void connect_regions(const Grid& grid, const Zones& zones, const Mesh& mesh, std::vector<Region>& regions);

}  // namespace wend::baking
