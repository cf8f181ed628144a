#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "wend/bake/level.hpp"
#include "wend/core/result.hpp"

namespace wend {

enum class UpAxis : std::uint8_t { y, z };

/// Gives a role to the objects whose names match.
struct RoleRule {
  std::string pattern;  ///< `*` is any run of characters and `?` any one. Letter case does not matter.
  Role role = Role::no_collision;
  std::string tag;  ///< For a tag volume. Empty: the object's name.
};

struct ImportSettings {
  UpAxis up = UpAxis::y;        ///< The file's up axis.
  double scale = 1;             ///< Metres in one of the file's units; above 0.
  bool left_handed = false;     ///< The file is in left-handed space, as Unity's is.
  std::vector<RoleRule> roles;  ///< These beat the file's own roles, and a later rule beats an earlier one.
};

struct ImportedLevel {
  Level level;
  std::vector<std::string> warnings;  ///< Such as a pattern that matches no object.
};

/// Reads OBJ, glTF or GLB, and FBX or DAE in a build with Assimp. Errors name the file.
[[nodiscard]] Result<ImportedLevel> import_level(const std::filesystem::path& path,
                                                 const ImportSettings& settings = {});
/// The same from a file's bytes. `path` need not exist: it tells the format, and where any side files are.
[[nodiscard]] Result<ImportedLevel> import_level(std::span<const std::byte> bytes, const std::filesystem::path& path,
                                                 const ImportSettings& settings = {});

}  // namespace wend
