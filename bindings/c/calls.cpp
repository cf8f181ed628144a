#include "calls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <exception>
#include <new>
#include <stdexcept>

namespace wend::capi {
namespace {

static_assert(counted({ErrorCode::invalid_argument, ErrorCode::invalid_data, ErrorCode::unsupported,
                       ErrorCode::limit_exceeded, ErrorCode::nothing_walkable, ErrorCode::io, ErrorCode::out_of_memory,
                       ErrorCode::cancelled, ErrorCode::internal, ErrorCode::stale_handle}));

/// Of a fixed size, so that it can report a lack of memory, and holds none of the host's.
thread_local std::array<char, 2048> last_message{};

wend_status report(ErrorCode code, std::string_view message) {
  std::size_t length = std::min(message.size(), last_message.size() - 1);
  const auto within_character = [&] { return (static_cast<unsigned char>(message[length]) & 0xC0U) == 0x80U; };
  while (length > 0 && length < message.size() && within_character()) --length;
  message.copy(last_message.data(), length);
  last_message[length] = '\0';
  return static_cast<wend_status>(code) + 1;
}

}  // namespace

void refuse(ErrorCode code, std::string message) { throw Refusal{{code, std::move(message)}}; }

void refuse(std::string_view name, std::string_view fault) {
  refuse(ErrorCode::invalid_argument, fmt::format("`{}` {}", name, fault));
}

void refuse_stale(std::string_view kind) {
  refuse(ErrorCode::stale_handle, fmt::format("the {} has been removed, or was never added here", kind));
}

void refuse_choice(std::string_view name, std::uint32_t value, std::size_t count) {
  refuse(name, fmt::format("is {}; give a value from 0 to {}", value, count - 1));
}

wend_status report_exception() noexcept {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return report(refusal.error.code, refusal.error.message);
  } catch (const std::bad_alloc&) {
    return report(ErrorCode::out_of_memory, "there is not enough memory");
  } catch (const std::length_error&) {
    return report(ErrorCode::out_of_memory, "it would take more memory than can be addressed");
  } catch (const std::exception& exception) {
    return report(ErrorCode::internal, exception.what());
  } catch (...) {
    return report(ErrorCode::internal, "one of the host's functions threw an exception");
  }
}

}  // namespace wend::capi

uint32_t wend_version() { return WEND_PROJECT_VERSION; }

const char* wend_last_error() { return wend::capi::last_message.data(); }
