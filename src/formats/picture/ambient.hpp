#pragma once

#include <vector>

#include "formats/picture/rasterizer.hpp"

namespace wend::picture {

/// Soft shade in corners and behind ledges, which is what makes flat colours read as solid things. It is judged from
/// a coarse depth buffer: a point is in shade where the points on opposite sides of it are on average nearer.
class AmbientShade {
 public:
  AmbientShade(const std::vector<Facet>& level, const Camera& camera, int width, int height);

  /// 0 in the open to 1 in the deepest shade.
  [[nodiscard]] float at(DVec2 pixel) const;

 private:
  void blur(int across, int down);

  Window window_;
  std::vector<float> shade_;
};

}  // namespace wend::picture
