#pragma once

#include "navmesh/map/map_state.hpp"
#include "wend/core/internal/stale.hpp"

namespace wend::navigation {

using internal::stale;

[[nodiscard]] tl::unexpected<Error> no_memory();

/// Brings the links up to date with a navmesh that is new or has been replaced, and adds those of its leaps.
void attach_links(MapState& map, MeshId mesh);

}  // namespace wend::navigation
