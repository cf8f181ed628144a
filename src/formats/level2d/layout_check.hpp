#pragma once

#include "wend/formats/level_2d.hpp"

namespace wend::level2d {

/// Names the first thing that is out of range. Baking and loading share it, so that what is baked loads again.
[[nodiscard]] Result<void> check_layout(const Layout2& layout);

}  // namespace wend::level2d
