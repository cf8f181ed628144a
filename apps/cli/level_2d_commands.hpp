#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "commands.hpp"
#include "wend/formats/export.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/level_2d.hpp"

// The commands, for an input that `is_level_2d`.
namespace wend::cli {

/// The names of the outputs have been checked.
[[nodiscard]] Result<void> bake_2d(const BakeCommand& command, const std::string& output);
[[nodiscard]] Result<void> print_info_2d(const InfoCommand& command);
[[nodiscard]] Result<std::vector<std::byte>> export_2d(const ExportCommand& command, ExportFormat format);
[[nodiscard]] Result<Answer> find_path_2d(const PathCommand& command);

/// Loads or bakes a level, and prints its warnings. A `.wend` file takes only the agent's settings.
[[nodiscard]] Result<BakedLevel2> read_level_2d(const std::string& file, const SettingArguments& arguments);

}  // namespace wend::cli
