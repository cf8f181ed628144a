#pragma once

#include <span>
#include <string>
#include <vector>

#include "wend/formats/files.hpp"
#include "wend/formats/level_2d.hpp"
#include "wend/formats/picture.hpp"

// What the commands print and draw of a 2D level, in its file's own coordinates.
namespace wend::cli {

[[nodiscard]] std::string summary_text(const BakedLevel2& level);
[[nodiscard]] std::string summary_json(const BakedLevel2& level);
/// Everything in the level. docs/formats.md lists the keys.
[[nodiscard]] std::string export_json(const BakedLevel2& level);
/// One line, for a picture.
[[nodiscard]] std::string caption_of(const BakedLevel2& level);

/// The level as its default agent sees it. `map` holds the level.
[[nodiscard]] DebugShapes draw_level(const BakedLevel2& level, const PlatformMap& map, const CostProfile* costs);
[[nodiscard]] Result<std::vector<OutputFile>> pictures_2d(const DebugShapes& shapes, PictureSettings settings,
                                                          bool y_down, std::span<const std::string> files);

[[nodiscard]] inline PathFilter2 filter_of(const AgentBody& agent, const CostProfile* costs) {
  return {costs, agent.height, agent.width, agent.max_slope};
}

}  // namespace wend::cli
