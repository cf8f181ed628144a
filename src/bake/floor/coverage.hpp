#pragma once

#include <optional>

#include "bake/floor/footprint.hpp"

namespace wend::baking {

/// Proves the floor bound over a whole footprint, not at samples: every point of the plane must have floor within
/// `allowed` of it, straight above or below or one cell aside along X or Z; over a crack, also diagonally. Returns the
/// greatest height that the proof relies on, or nothing if some point has no such floor.
[[nodiscard]] std::optional<double> prove_bound(const Footprint& footprint, const Surface& surface, const Plane& plane,
                                                const Range& allowed, double cell);

}  // namespace wend::baking
