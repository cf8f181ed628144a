#pragma once

#include <vector>

#include "commands.hpp"
#include "wend/bake/bake.hpp"

// What the commands that bake a level share.
namespace wend::cli {

/// The file's settings, and then the flags'.
[[nodiscard]] Result<std::vector<Setting>> list_settings(const SettingArguments& arguments);
[[nodiscard]] Result<LevelSettings> gather_settings(const SettingArguments& arguments);

/// The importer's warnings and the review of the level, which a designer should see before a long bake.
[[nodiscard]] std::vector<Advice> early_advice(const ImportedLevel& imported, const BakeSettings& settings);

}  // namespace wend::cli
