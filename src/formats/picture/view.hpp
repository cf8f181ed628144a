#pragma once

#include <optional>

#include "formats/picture/camera.hpp"
#include "formats/picture/drawing.hpp"
#include "formats/picture/scene.hpp"

namespace wend::picture {

/// The heights of the floors in a top-down panel.
struct HeightRange {
  double low = 0;
  double high = 0;
};

/// One card on the page.
struct View {
  Rect card;      ///< In whole pixels, as `area` is.
  Rect area;      ///< The part of the card that the scene may fill.
  Camera camera;  ///< Projects onto the page.
  Box box;        ///< What the axes measure.
  std::optional<HeightRange> storey;
};

struct Style {
  double unit = 1;       ///< Pixels for each one of a picture 1,600 wide.
  bool vectors = false;  ///< The shapes' triangles become patches.

  [[nodiscard]] double small_text() const { return 13 * unit; }
};

/// Draws the scene with its axes and labels. With `has_panels`, those under an upper floor are left to its panel.
void draw_view(Scene scene, const View& view, const Style& style, bool has_panels, Drawing& drawing);

}  // namespace wend::picture
