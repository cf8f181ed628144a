#pragma once

#include <cstdint>
#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace wend {

enum class ErrorCode : std::uint8_t {
  invalid_argument,  ///< A setting or argument is out of range.
  invalid_data,      ///< A file or mesh is cut, corrupt or contradicts itself.
  unsupported,       ///< A format, version or feature that this build cannot read or write.
  limit_exceeded,    ///< Past a stated limit, or too large for a field of the output.
  nothing_walkable,  ///< The level has no floor that the agent can stand on.
  io,                ///< The system refused to read or write a file.
  out_of_memory,
  cancelled,
  internal,      ///< A fault in Wend itself.
  stale_handle,  ///< What a handle named has been removed.
};

struct Error {
  ErrorCode code = ErrorCode::invalid_argument;
  std::string message;  ///< For people: the place, the cause and the remedy. Its wording may change.
};

/// A value, or the error that prevented it. Wend throws nothing across its API.
template <class T>
using Result = tl::expected<T, Error>;

[[nodiscard]] inline tl::unexpected<Error> fail(ErrorCode code, std::string message) {
  return tl::unexpected<Error>(Error{code, std::move(message)});
}

[[nodiscard]] inline tl::unexpected<Error> fail(Error error) { return tl::unexpected<Error>(std::move(error)); }

}  // namespace wend
