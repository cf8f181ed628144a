#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "targets/targets.hpp"
#include "wend/formats/level_2d.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend::fuzz {

inline void require(bool holds, std::string_view promise) {
  if (!holds) throw std::logic_error("broken: " + std::string(promise));
}

/// Bad input may be refused, but with a message, and not as a fault of Wend's own.
template <class T>
bool accepted(const Result<T>& result) {
  if (result) return true;
  require(!result.error().message.empty(), "an error has a message");
  require(result.error().code != ErrorCode::internal, result.error().message);
  return false;
}

template <class T>
void must_succeed(const Result<T>& result) {
  if (!result) require(false, result.error().message);
}

inline std::string_view text_of(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

// What a game would do with data that has loaded.
void use_navmesh(const Navmesh& navmesh);
void use_surface(const Surface& surface);
void use_level(const BakedLevel2& level);

}  // namespace wend::fuzz
