#pragma once

#include <filesystem>
#include <string>

namespace wend::importing {

/// The file that a level or a scene in `folder` names in UTF-8, with either slash. Windows and macOS let a name differ
/// from its file's in letter case, so where nothing has the very name, the only one that differs so is taken.
[[nodiscard]] std::filesystem::path side_file(const std::filesystem::path& folder, std::string name);

}  // namespace wend::importing
