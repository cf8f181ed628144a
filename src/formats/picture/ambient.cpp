#include "formats/picture/ambient.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace wend::picture {
namespace {

constexpr double samples_across = 640;
constexpr double reach_metres = 1.1;

/// Half of a spiral; each tap is used with its opposite.
constexpr std::array<std::array<double, 2>, 10> taps{{{0.15, 0},
                                                      {0, 0.22},
                                                      {0.23, 0.22},
                                                      {-0.31, 0.27},
                                                      {0.49, 0.1},
                                                      {-0.12, 0.58},
                                                      {0.42, 0.55},
                                                      {-0.72, 0.33},
                                                      {0.2, 0.87},
                                                      {0.92, 0.38}}};

}  // namespace

AmbientShade::AmbientShade(const std::vector<Facet>& level, const Camera& camera, int width, int height) {
  window_.density = std::min(0.5, samples_across / std::max(width, height));
  window_.columns = static_cast<int>(width * window_.density) + 2;
  window_.rows = static_cast<int>(height * window_.density) + 2;
  DepthBuffer depth;
  depth.clear(window_);
  depth.draw(level, window_);

  shade_.resize(window_.size());
  const double samples_a_metre = camera.scale * window_.density;
  const double reach = std::clamp(reach_metres * samples_a_metre, 4.0, 24.0);
  for (const auto& [x, y] : taps) {
    const int across = static_cast<int>(std::lround(x * reach));
    const int down = static_cast<int>(std::lround(y * reach));
    const auto per_metre = static_cast<float>(samples_a_metre / (glm::length(DVec2(x, y)) * reach));
    for (int row = down; row < window_.rows - down; ++row) {
      for (int column = std::abs(across); column < window_.columns - std::abs(across); ++column) {
        const float here = depth.heights[window_.index(column, row)];
        const float sides = depth.heights[window_.index(column + across, row + down)] +
                            depth.heights[window_.index(column - across, row - down)];
        if (std::isinf(here)) continue;
        shade_[window_.index(column, row)] += std::clamp((sides - 2 * here) * per_metre, 0.0F, 1.0F) / taps.size();
      }
    }
  }
  blur(1, 0);
  blur(0, 1);
}

void AmbientShade::blur(int across, int down) {
  const std::vector<float> sharp = shade_;
  for (int row = down; row < window_.rows - down; ++row) {
    for (int column = across; column < window_.columns - across; ++column) {
      const float sides =
          sharp[window_.index(column - across, row - down)] + sharp[window_.index(column + across, row + down)];
      shade_[window_.index(column, row)] = (sharp[window_.index(column, row)] + sides) / 3;
    }
  }
}

float AmbientShade::at(DVec2 pixel) const {
  const DVec2 place = glm::max(pixel * window_.density - 0.5, 0.0);
  const int column = static_cast<int>(place.x);
  const int row = static_cast<int>(place.y);
  const auto along = [&](int line) {
    return glm::mix(shade_[window_.index(column, line)], shade_[window_.index(column + 1, line)], place.x - column);
  };
  return glm::mix(along(row), along(row + 1), place.y - row);
}

}  // namespace wend::picture
