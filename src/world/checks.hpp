#pragma once

#include <cmath>
#include <initializer_list>
#include <string_view>

#include "wend/core/result.hpp"
#include "wend/core/vector.hpp"

namespace wend::running {

struct Range {
  std::string_view field;
  double value = 0;
  double least = 0;
  double most = 0;
};

/// Names the first value that is out of its range, or is NaN.
[[nodiscard]] Result<void> check_ranges(std::initializer_list<Range> ranges);

[[nodiscard]] inline bool finite(DVec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }
[[nodiscard]] inline bool finite(DVec3 v) { return finite(ground(v)) && std::isfinite(v.y); }

}  // namespace wend::running
