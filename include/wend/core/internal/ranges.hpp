#pragma once

#include <initializer_list>
#include <string_view>

#include "wend/core/result.hpp"

namespace wend::internal {

struct Range {
  std::string_view field;
  double value = 0;
  double least = 0;
  double most = 0;
};

/// Names the first value that is out of its range, or is NaN.
[[nodiscard]] Result<void> check_ranges(std::initializer_list<Range> ranges);

}  // namespace wend::internal
