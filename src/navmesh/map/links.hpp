#pragma once

#include <string_view>

#include "navmesh/map/map_state.hpp"

namespace wend::navigation {

[[nodiscard]] tl::unexpected<Error> stale(std::string_view what);
[[nodiscard]] tl::unexpected<Error> no_memory();

/// Brings the links up to date with a navmesh that is new or has been replaced, and adds those of its leaps.
void attach_links(MapState& map, MeshId mesh);

}  // namespace wend::navigation
