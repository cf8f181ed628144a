#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "wend/bake/level.hpp"
#include "wend/core/debug_shapes.hpp"
#include "wend/core/result.hpp"
#include "wend/platformer/platform_map.hpp"

namespace wend {

/// `html` is one page that needs no network, in which the view can be turned and zoomed. It fills the browser's window.
enum class PictureFormat : std::uint8_t { png, svg, html };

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

/// Draws 2D shapes from the side, with X to the right and Y up, in their order. With `y_down` the axis is numbered as
/// in a file whose Y points down.
[[nodiscard]] Result<std::vector<std::byte>> draw_picture_2d(const DebugShapes& shapes,
                                                             const PictureSettings& settings = {}, bool y_down = false);

/// Adds a surface's solids as filled triangles. It adds none if the bake's settings have left out part of their
/// outline.
void draw_solids(const Surface& surface, const Placement2& placement, DebugShapes& shapes);

}  // namespace wend
