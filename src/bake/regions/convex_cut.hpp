#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bake/regions/ring.hpp"

namespace wend::baking {

/// Cuts a polygon, holes included, along diagonals into convex ones within the corner and portal limits. Loops may
/// touch at corners. Returns nothing if they cross, and so are no polygon.
[[nodiscard]] std::optional<std::vector<Ring>> cut_convex(std::span<const Ring> loops);

/// Appends a convex ring to `parts`, divided if it is past the limits.
void cut_to_limits(Ring ring, std::vector<Ring>& parts);

}  // namespace wend::baking
