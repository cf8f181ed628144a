#pragma once

#include "formats/picture/floor_map.hpp"
#include "formats/picture/labels.hpp"
#include "formats/picture/view.hpp"
#include "formats/picture/visibility.hpp"

namespace wend::picture {

/// The first of 1, 2 or 5 times a power of ten that reaches `least`.
[[nodiscard]] double round_step(double least);

/// Metres between grid lines.
[[nodiscard]] double grid_step(const View& view, const Style& style);

/// The grid under the scene.
void draw_ground_grid(const View& view, const Style& style, Drawing& drawing);

/// Pins world coordinates to a few crossings of the grid, on floors that stand too far above the rulers to be read
/// from them.
void pin_coordinates(const View& view, const Style& style, const FloorMap& floors, const Occluders& occluders,
                     Labeller& labeller);

/// Rulers in world coordinates along the view's box, a scale bar, and the directions of the axes.
void draw_axes(const View& view, const Style& style, Labeller& labeller, Drawing& drawing);

}  // namespace wend::picture
