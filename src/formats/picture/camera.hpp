#pragma once

#include "wend/core/vector.hpp"

namespace wend::picture {

/// A parallel projection that looks downward. Along its rays higher means nearer, so height serves as depth.
/// The default looks straight down, with X to the right and Z down the page.
struct Camera {
  DVec2 toward{0, 1};  ///< The direction on the ground that runs down the page, of length 1.
  double sin_pitch = 1;
  double cos_pitch = 0;
  double scale = 1;  ///< Pixels a metre.
  DVec3 target{};    ///< The point that lands on `centre`, and from which heights count.
  DVec2 centre{};

  [[nodiscard]] DVec2 right() const { return {toward.y, -toward.x}; }
  [[nodiscard]] DVec3 to_eye() const { return {toward.x * cos_pitch, sin_pitch, toward.y * cos_pitch}; }
  [[nodiscard]] bool top_down() const { return cos_pitch == 0; }

  /// Pixels across, pixels down, and metres above the target.
  [[nodiscard]] DVec3 project(DVec3 point) const {
    const DVec3 offset = point - target;
    const double down = glm::dot(ground(offset), toward) * sin_pitch - offset.y * cos_pitch;
    return {centre.x + glm::dot(ground(offset), right()) * scale, centre.y + down * scale, offset.y};
  }

  [[nodiscard]] DVec2 pixel(DVec3 point) const { return {project(point)}; }

  [[nodiscard]] DVec3 unproject(DVec2 at, double height) const {
    const DVec2 metres = (at - centre) / scale;
    const DVec2 offset = right() * metres.x + toward * ((metres.y + height * cos_pitch) / sin_pitch);
    return target + DVec3(offset.x, height, offset.y);
  }
};

}  // namespace wend::picture
