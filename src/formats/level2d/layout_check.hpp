#pragma once

#include "wend/formats/level_2d.hpp"

namespace wend::level2d {

inline constexpr double max_layout_length = 1e9;

[[nodiscard]] inline bool is_length(double value) { return value >= 0 && value <= max_layout_length; }

/// Names the first thing that is out of range. Baking and loading share it, so that what is baked loads again.
[[nodiscard]] Result<void> check_layout(const Layout2& layout);

}  // namespace wend::level2d
