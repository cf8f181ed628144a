#pragma once

#include "wend/formats/level_settings.hpp"

namespace wend {

/// Reads `NAME:radius=0.2,height=1`. What it leaves out comes from `settings.bake`. It replaces a size of its name.
[[nodiscard]] Result<void> apply_agent(LevelSettings& settings, const Setting& setting);

/// Whether each size can be baked, and `settings.size` is one of them.
[[nodiscard]] Result<void> check_agents(const LevelSettings& settings);

}  // namespace wend
