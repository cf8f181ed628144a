#include "wend/core/internal/ranges.hpp"

#include <fmt/core.h>

namespace wend::internal {

Result<void> check_ranges(std::initializer_list<Range> ranges) {
  for (const Range& range : ranges) {
    if (!(range.least <= range.value && range.value <= range.most)) {
      return fail(ErrorCode::invalid_argument, fmt::format("{} is {}, and must be from {} to {}", range.field,
                                                           range.value, range.least, range.most));
    }
  }
  return {};
}

}  // namespace wend::internal
