#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

// How the tools tell which reader a file is for.
namespace wend {

/// Whether a file is a `.wend` file, by its name or else by its first bytes.
[[nodiscard]] bool is_navmesh_file(const std::filesystem::path& path);

/// Whether a file holds a 2D level, baked or not: by its name, or for JSON and `.wend` files by its content.
[[nodiscard]] bool is_level_2d(const std::filesystem::path& path);

/// Whether a JSON file is meant as a scene, and not as a 2D level.
[[nodiscard]] bool is_scene_file(const std::filesystem::path& path);

/// Whether a file is a splashpack, a nav block or a console level, by its name or else by its first bytes.
[[nodiscard]] bool is_psx_file(const std::filesystem::path& path);

/// Whether a file's bytes look like an export in any format, for a tool to ask before it replaces the file. An export
/// has the same extension as a level or a settings file.
[[nodiscard]] bool is_navmesh_export(std::span<const std::byte> bytes);

}  // namespace wend
