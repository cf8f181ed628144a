#pragma once

#include <span>

#include "wend/core/link.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend {

/// Metres by which a leap's end may be off its region.
inline constexpr double leap_tolerance = 1e-3;

/// Everything that `Navmesh::with_leaps` promises. The error names the first faulty leap.
[[nodiscard]] Result<void> validate_leaps(std::span<const Region> regions, std::span<const Leap> leaps);

/// In the navmesh's own space.
[[nodiscard]] Link3 link_of(const Leap& leap);

}  // namespace wend
