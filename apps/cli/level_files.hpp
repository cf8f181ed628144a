#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace wend::cli {

/// A level or scene and the files that it refers to. Names have `/` between folders, and start from the lowest folder
/// that holds them all.
struct LevelFiles {
  std::string main;
  std::map<std::string, std::filesystem::path> paths;  ///< By name, `main` included.

  /// A file that is missing is left out, and one that is corrupt refers to nothing: importing them tells what is wrong.
  /// Also left out is a file outside the level's folder whose extension does not suit what it is named as.
  [[nodiscard]] static LevelFiles of(const std::filesystem::path& level);
};

}  // namespace wend::cli
