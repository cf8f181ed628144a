#pragma once

#include <vector>

#include "formats/picture/side_view.hpp"
#include "formats/picture/view.hpp"
#include "wend/formats/picture.hpp"

namespace wend::picture {

struct Layout {
  Drawing drawing;
  std::vector<View> views;  ///< The oblique view, then a panel a storey from the lowest up. None for an empty scene.
  std::vector<SideView> side_views;  ///< In their place, for 2D shapes.
};

/// The page, from the top: title, caption, legend, the oblique view, and the panels where floors are stacked.
[[nodiscard]] Layout lay_out(const Level& level, const DebugShapes& shapes, const PictureSettings& settings);

/// The same down to the oblique view, for a recording. The scene must not be empty.
[[nodiscard]] Layout lay_out_backdrop(const Scene& scene, const std::vector<DebugShapes::LegendEntry>& legend,
                                      const PictureSettings& settings);

/// The page of 2D shapes, with `box` in view. A backdrop has one card at most.
[[nodiscard]] Layout lay_out_side(const DebugShapes& shapes, const Box& box, const PictureSettings& settings,
                                  bool y_down, bool backdrop);

}  // namespace wend::picture
