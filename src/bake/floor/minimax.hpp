#pragma once

#include <optional>
#include <span>

#include "wend/navmesh/navmesh.hpp"

namespace wend::baking {

/// The plane whose greatest height from any of the points is least. Nothing, as soon as that is known to pass `limit`.
[[nodiscard]] std::optional<Plane> minimax_plane(std::span<const DVec3> points, double limit);

}  // namespace wend::baking
