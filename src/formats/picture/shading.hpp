#pragma once

#include <limits>

#include "formats/picture/facets.hpp"
#include "formats/picture/floor_map.hpp"
#include "formats/picture/image.hpp"

namespace wend::picture {

struct ShadingSettings {
  int width = 0;  ///< Pixels.
  int height = 0;
  double grid_step = 1;     ///< Metres between the grid lines that are draped over the floors.
  bool with_shapes = true;  ///< Off: the shapes' triangles are left out, to be drawn between the two images.
  double dim_below = -std::numeric_limits<double>::infinity();  ///< The level is dimmed under this height.
};

/// A view in two images, with the shapes' lines to go between them.
struct Shaded {
  Image under;  ///< The level and the shapes' triangles.
  Image over;   ///< The level where it stands in front of shapes, partly clear; outlines, shade and the grid.
};

[[nodiscard]] Shaded shade(const Facets& facets, const Camera& camera, const FloorMap& floors,
                           const ShadingSettings& settings);

}  // namespace wend::picture
