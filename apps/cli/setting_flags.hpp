#pragma once

#include <string>
#include <vector>

namespace wend::cli {

/// A flag that becomes a `Setting` of the same name.
struct SettingFlag {
  std::string name;
  std::string value_name;  ///< Empty for a switch.
  std::string help;
  std::string group;  ///< Its heading in `--help`.
};

[[nodiscard]] std::vector<SettingFlag> setting_flags();

}  // namespace wend::cli
