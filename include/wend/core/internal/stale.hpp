#pragma once

#include <string>
#include <string_view>

#include "wend/core/result.hpp"

namespace wend::internal {

/// The error for a handle that names nothing. `what` is such as "link".
[[nodiscard]] inline tl::unexpected<Error> stale(std::string_view what) {
  return fail(ErrorCode::stale_handle, "the " + std::string(what) + " has been removed, or never existed");
}

}  // namespace wend::internal
