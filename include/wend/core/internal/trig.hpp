#pragma once

#include "wend/core/vector.hpp"

// The standard library's trigonometry differs between platforms in its last bits. These give the same bits everywhere.
namespace wend::internal {

/// (cos, sin) of a finite angle, exact at multiples of 90 degrees.
[[nodiscard]] DVec2 direction_of(double degrees);

/// The inverse: above -180 and up to 180, or 0 for the zero vector.
[[nodiscard]] double degrees_of(DVec2 direction);

}  // namespace wend::internal
