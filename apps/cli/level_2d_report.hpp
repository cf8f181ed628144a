#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "level_2d_map.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/picture.hpp"

// What the commands print and draw of a 2D level, in its file's own coordinates.
namespace wend::cli {

[[nodiscard]] std::string summary_text(const LevelMap& mapped);
[[nodiscard]] std::string summary_json(const LevelMap& mapped);
/// Everything in the level. docs/formats.md lists the keys.
[[nodiscard]] std::string export_json(const LevelMap& mapped);
/// One line, for a picture.
[[nodiscard]] std::string caption_of(const LevelMap& mapped);

/// Where the default agent stands once it has dropped from the first spawn.
[[nodiscard]] std::optional<Place2> first_spawn(const LevelMap& mapped);
/// The level as its default agent sees it. From `start`, it shades what cannot be reached and what cannot be left.
[[nodiscard]] DebugShapes draw_level(const LevelMap& mapped, const std::optional<Place2>& start);
[[nodiscard]] Result<std::vector<OutputFile>> pictures_2d(const DebugShapes& shapes, PictureSettings settings,
                                                          bool y_down, std::span<const std::string> files);

}  // namespace wend::cli
