#pragma once

#include "bake/floor/floor_fit.hpp"

namespace wend::baking {

/// Triangulates a footprint's outline, and adds the sample that lies farthest from the mesh until all are within the
/// settings' detail error (Garland and Heckbert 1995). Heights come from the level's own triangles.
[[nodiscard]] DetailMesh build_detail(const Grid& grid, const Footprint& footprint, const FloorFit& floor);

/// The least-squares plane through a detail mesh's vertices, centred for precision.
[[nodiscard]] Plane fit_detail_plane(const DetailMesh& detail);

}  // namespace wend::baking
