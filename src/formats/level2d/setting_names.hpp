#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wend/formats/level_2d.hpp"

namespace wend {

/// The canonical name of every setting of 2D levels.
[[nodiscard]] std::vector<std::string> setting_names_2d();

/// Whether a setting gives a role to a pattern, and so may be given many times.
[[nodiscard]] bool is_role_setting_2d(std::string_view name);

/// Whether a setting describes the agent and not the bake, and so applies to a `.wend` file too.
[[nodiscard]] bool is_agent_setting_2d(std::string_view name);

}  // namespace wend
