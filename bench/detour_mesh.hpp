#pragma once

#include <recastnavigation/DetourNavMesh.h>

#include <memory>

#include "wend/bake/level.hpp"
#include "wend/bake/settings.hpp"
#include "wend/core/result.hpp"

namespace wend::bench {

/// Recast's bake of a level, loaded into Detour as one tile with its bounding volume tree.
struct DetourMesh {
  std::unique_ptr<dtNavMesh> mesh;
  int polygons = 0;
  std::size_t bytes = 0;
  double load_seconds = 0;  ///< From Recast's meshes to a navmesh that can be queried.

  [[nodiscard]] static Result<DetourMesh> bake(const Level& level, const BakeSettings& settings);
};

}  // namespace wend::bench
