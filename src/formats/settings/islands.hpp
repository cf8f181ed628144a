#pragma once

#include "wend/navmesh/navmesh.hpp"

namespace wend {

/// Whether there is a spawn, and each has floor near it or under it.
[[nodiscard]] bool has_grounded_spawns(const Navmesh& navmesh);

/// Without the islands that no spawn leads to, by walking, leaps or walking off an edge. It is unchanged unless it
/// `has_grounded_spawns`.
[[nodiscard]] Result<Navmesh> reachable_part(const Navmesh& navmesh);

/// Whether all that is joined in `model`, by portals or by leaps, is still there and joined in another bake of its
/// level.
[[nodiscard]] bool keeps_connections(const Navmesh& model, const Navmesh& other);

}  // namespace wend
