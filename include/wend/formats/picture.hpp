#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "wend/bake/level.hpp"
#include "wend/core/debug_shapes.hpp"
#include "wend/core/result.hpp"

namespace wend {

enum class PictureFormat : std::uint8_t { png, svg };

struct PictureSettings {
  PictureFormat format = PictureFormat::png;
  int width = 1600;  ///< Pixels, 320 to 8,192. The height follows from what is shown.
  std::string title;
  std::string caption;  ///< A line under the title, such as statistics.
  /// Lines to stand out, such as a path: drawn over all else with a dark edge, and dotted where a floor hides them.
  std::vector<DebugShapes::Line> highlights;
};

/// Draws debug shapes over the shaded level, with their legend, so that stacked floors can all be read. The view
/// frames the shapes, not the level.
[[nodiscard]] Result<std::vector<std::byte>> draw_picture(const Level& level, const DebugShapes& shapes,
                                                          const PictureSettings& settings = {});

}  // namespace wend
