#pragma once

#include <cmath>

#include "wend/core/internal/ranges.hpp"
#include "wend/core/vector.hpp"

namespace wend::running {

using internal::check_ranges;
using internal::Range;

[[nodiscard]] inline bool finite(DVec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }
[[nodiscard]] inline bool finite(DVec3 v) { return finite(ground(v)) && std::isfinite(v.y); }

}  // namespace wend::running
