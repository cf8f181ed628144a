#pragma once

#include <span>

#include "wend/core/vector.hpp"

namespace wend {

/// Whether distinct, finite corners go once round a convex area, wound as a region is. Corners may be collinear, or
/// up to `tolerance` inside the hull. Takes linear time.
[[nodiscard]] bool is_convex(std::span<const DVec2> corners, double tolerance);

}  // namespace wend
