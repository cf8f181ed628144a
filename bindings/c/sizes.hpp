#pragma once

// Copies settings to and from callers whose header is older than the library.

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "wend/core/result.hpp"
#include "wend/wend.h"

namespace wend::capi {

/// Its `value` is the least size that any release's header gives the struct.
template <class Settings>
struct FirstSize;

#define WEND_FIRST_ENDS_WITH(Settings, field)                                                 \
  template <>                                                                                 \
  struct FirstSize<Settings> {                                                                \
    static constexpr std::size_t value = offsetof(Settings, field) + sizeof(Settings::field); \
  }

// The last field that each had when it was first released. These lines stay as they are when a struct grows.
WEND_FIRST_ENDS_WITH(wend_import_settings, left_handed);
WEND_FIRST_ENDS_WITH(wend_mesh_settings, double_sided);
WEND_FIRST_ENDS_WITH(wend_bake_settings, progress_user);
WEND_FIRST_ENDS_WITH(wend_bake_settings2, min_segment_length);
WEND_FIRST_ENDS_WITH(wend_world_settings, search_budget);
WEND_FIRST_ENDS_WITH(wend_world_settings2, size);
WEND_FIRST_ENDS_WITH(wend_link_settings, enabled);
WEND_FIRST_ENDS_WITH(wend_jump_settings2, drop_through);
WEND_FIRST_ENDS_WITH(wend_path_settings, follow_floor);
WEND_FIRST_ENDS_WITH(wend_path_settings2, snap);
WEND_FIRST_ENDS_WITH(wend_object_settings, require_line_of_sight);
WEND_FIRST_ENDS_WITH(wend_trigger_settings, enabled);
WEND_FIRST_ENDS_WITH(wend_agent_settings, profile);
WEND_FIRST_ENDS_WITH(wend_agent_settings2, snap);
WEND_FIRST_ENDS_WITH(wend_goal_settings, sprint);
WEND_FIRST_ENDS_WITH(wend_goal_settings2, size);
WEND_FIRST_ENDS_WITH(wend_profile_settings, max_turn_rate);
WEND_FIRST_ENDS_WITH(wend_behaviour_settings, amount);
WEND_FIRST_ENDS_WITH(wend_objective_settings, at_most);
WEND_FIRST_ENDS_WITH(wend_steering_settings, max_substep);
WEND_FIRST_ENDS_WITH(wend_percept_settings, seed);

inline Result<void> check_size(std::uint32_t given, std::size_t first, std::size_t known) {
  if (given < first || given % sizeof(std::uint32_t) != 0) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("`size` is {}, which these settings have never had; fill them with their defaults "
                            "function, and pass it the size of the struct, not of a pointer",
                            given));
  }
  if (given > known) {
    return fail(ErrorCode::unsupported,
                fmt::format("the settings' size is {}, but this library knows {} bytes; fill them with their defaults "
                            "function, and use a library that is as new as the header",
                            given, known));
  }
  return {};
}

/// Copies the fields that a caller's struct of this size has, and leaves the rest of `to` alone.
template <class Settings>
Result<void> copy_settings(Settings* to, const Settings* from, std::uint32_t size) {
  Result<void> checked = check_size(size, FirstSize<Settings>::value, sizeof(Settings));
  if (checked) std::memcpy(to, from, size);
  return checked;
}

}  // namespace wend::capi
