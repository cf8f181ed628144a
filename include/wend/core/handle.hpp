#pragma once

#include <compare>
#include <cstdint>

namespace wend {

/// Names something that comes and goes at run time. Once that is removed the handle is stale, and using it is an error
/// (`ErrorCode::stale_handle`), even if its slot holds something new. A default handle names nothing.
template <class Kind>
struct Handle {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  explicit operator bool() const { return generation != 0; }
  auto operator<=>(const Handle&) const = default;
};

}  // namespace wend
