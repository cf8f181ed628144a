#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wend/formats/level_settings.hpp"

namespace wend {

/// With a point for decimals, whatever the locale. It may be `inf` or `-inf`.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// Numbers parted by commas or, where there is no comma, by spaces.
[[nodiscard]] std::optional<std::vector<double>> parse_numbers(std::string_view text);

/// Every setting's canonical name.
[[nodiscard]] std::vector<std::string> setting_names();

/// In small letters, with underscores, and without a flag's leading dashes.
[[nodiscard]] std::string canonical_name(std::string_view name);

/// Whether a setting may be given many times: a role for a pattern, or an agent size.
[[nodiscard]] bool is_repeated_setting(std::string_view name);

/// Checks one setting by itself and stores it. A preset replaces all bake settings. Errors spell the name as given.
[[nodiscard]] Result<void> apply_setting(LevelSettings& settings, const Setting& setting);

/// The error for a value of the wrong `kind`, such as "a list", or for the name if that is unknown.
[[nodiscard]] Error refuse_setting(const std::string& name, std::string_view kind);

}  // namespace wend
