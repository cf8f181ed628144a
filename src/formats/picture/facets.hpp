#pragma once

#include <vector>

#include "formats/picture/rasterizer.hpp"

namespace wend::picture {

/// A scene's faces, projected and lit.
struct Facets {
  std::vector<Facet> level;
  std::vector<Facet> backs;  ///< The level's faces seen from behind. They hide nothing.
  std::vector<Facet> solids;
  std::vector<Facet> tints;
};

[[nodiscard]] Facets project_scene(const Scene& scene, const Camera& camera);

}  // namespace wend::picture
