#pragma once

#include <span>
#include <vector>

#include "formats/picture/view.hpp"

namespace wend::picture {

/// A card that shows a 2D world from the side.
struct SideView {
  Rect card;
  Rect area;         ///< The part of the card inside its axes.
  DVec2 top_left{};  ///< Of the area, in the world.
  double scale = 1;  ///< Pixels a unit.

  [[nodiscard]] DVec2 pixel(DVec3 point) const {
    return area.min + DVec2(point.x - top_left.x, top_left.y - point.y) * scale;
  }
};

/// Round all the points that can be drawn.
[[nodiscard]] Box side_bounds(const DebugShapes& shapes, std::span<const DebugShapes::Line> more_lines = {},
                              std::span<const DVec3> more_points = {});

/// Cards down from the top of `strip`. With `may_wrap` a long level gets several, like the lines of a text.
[[nodiscard]] std::vector<SideView> frame_side(const Box& box, const Rect& strip, const Style& style, bool may_wrap);

void draw_side_axes(const SideView& view, const Style& style, bool y_down, Drawing& drawing);
/// Triangles, then lines, then highlights, then labels, each cut to the view.
void draw_side(const DebugShapes& shapes, std::span<const DebugShapes::Line> highlights, const SideView& view,
               const Style& style, Drawing& drawing);

}  // namespace wend::picture
