#pragma once

#include <vector>

#include "formats/picture/view.hpp"
#include "wend/formats/picture.hpp"

namespace wend::picture {

struct Layout {
  Drawing drawing;
  std::vector<View> views;  ///< The oblique view, then a panel a storey from the lowest up. None for an empty scene.
};

/// The page, from the top: title, caption, legend, the oblique view, and the panels where floors are stacked.
[[nodiscard]] Layout lay_out(const Level& level, const DebugShapes& shapes, const PictureSettings& settings);

/// The same down to the oblique view, for a recording. The scene must not be empty.
[[nodiscard]] Layout lay_out_backdrop(const Scene& scene, const std::vector<DebugShapes::LegendEntry>& legend,
                                      const PictureSettings& settings);

}  // namespace wend::picture
