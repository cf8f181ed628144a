#pragma once

#include <algorithm>
#include <limits>
#include <string_view>

#include "wend/core/internal/ranges.hpp"

// The ranges of a 2D character's movement, for the settings that hold it and the files and flags that give it.
namespace wend::internal::movement_ranges {

struct Allowed {
  double least = 0;
  double most = 0;

  [[nodiscard]] constexpr Range of(std::string_view field, double value) const { return {field, value, least, most}; }
  [[nodiscard]] constexpr double clamp(double value) const { return std::clamp(value, least, most); }
};

inline constexpr Allowed body_size{0.001, 1e6};
inline constexpr Allowed take_off_slope{0, 75};
inline constexpr Allowed speed{0.001, 1e6};
inline constexpr Allowed acceleration{0.001, std::numeric_limits<double>::infinity()};
inline constexpr Allowed fall_speed{0.001, std::numeric_limits<double>::infinity()};
inline constexpr Allowed gravity{0.001, 1e9};
inline constexpr Allowed jump_height{0, 1e6};
inline constexpr Allowed jump_cut{0, 1};
inline constexpr Allowed air_jumps{0, 8};
inline constexpr Allowed tick_rate{10, 1000};
inline constexpr Allowed margin{0, 1e6};
inline constexpr Allowed max_drop{0, 1e9};

}  // namespace wend::internal::movement_ranges
