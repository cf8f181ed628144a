#pragma once

#include <span>

#include "wend/navmesh/navmesh.hpp"

namespace wend {

/// Everything that `Navmesh::create` promises. The error names the first fault and its place.
[[nodiscard]] Result<void> validate_navmesh(std::span<const Region> regions, std::span<const Marker> markers,
                                            const NavmeshInfo& info);

}  // namespace wend
