#pragma once

#include <span>

#include "wend/navmesh/navmesh.hpp"

namespace wend {

/// Metres. A tenth of the finest cell, and still 800 times the spacing of doubles at the largest coordinate.
inline constexpr double mesh_tolerance = 1e-4;

/// Everything that `Navmesh::create` promises. The error names the first fault and its place.
[[nodiscard]] Result<void> validate_navmesh(std::span<const Region> regions, std::span<const Marker> markers,
                                            const NavmeshInfo& info);

/// Once each region's portals are in order: no two may overlap.
[[nodiscard]] Result<void> validate_portal_order(std::span<const Region> regions);

}  // namespace wend
