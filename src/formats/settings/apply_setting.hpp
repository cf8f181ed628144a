#pragma once

#include <string>
#include <string_view>

#include "wend/formats/level_settings.hpp"

namespace wend {

/// In small letters, with underscores, and without a flag's leading dashes.
[[nodiscard]] std::string canonical_name(std::string_view name);

/// Whether a setting gives a role to a pattern, and so may be given many times.
[[nodiscard]] bool is_role_setting(std::string_view name);

/// Checks one setting by itself and stores it. A preset replaces all bake settings. Errors spell the name as given.
[[nodiscard]] Result<void> apply_setting(LevelSettings& settings, const Setting& setting);

/// The error for a value of the wrong `kind`, such as "a list", or for the name if that is unknown.
[[nodiscard]] Error refuse_setting(const std::string& name, std::string_view kind);

}  // namespace wend
