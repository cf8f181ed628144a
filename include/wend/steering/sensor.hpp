#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "wend/core/vector.hpp"

namespace wend {

/// Where agents move. In a plane the third coordinate is a height, which only tells one floor from another.
enum class Space : std::uint8_t {
  xy,   ///< A 2D game. An agent's own forward is +Y, and its up is +Z.
  xz,   ///< The ground of a 3D game. Forward is +Z, and up is +Y.
  xyz,  ///< Flight. Forward is +Z, and up is +Y.
};

/// One way that an agent could go, in the agent's own space.
struct Receptor {
  DVec3 direction{0, 0, 1};  ///< Not zero; in a plane, not along the height.
  DVec3 offset{0};           ///< Where it looks from, each within 1e4.
  double magnitude = 1;      ///< 0 to 1,000: multiplies what it scores.
  double sensitivity = 90;   ///< Degrees, 0.01 to 360, off a wanted direction at which its score runs out.
};

/// A set of 1 to `max_receptors` receptors. In a circle the first looks forward, and the rest follow counter-clockwise.
struct Sensor {
  enum class Shape : std::uint8_t { automatic, circle, line, uv_sphere, icosphere, custom };
  static constexpr int max_receptors = 1024;

  Shape shape = Shape::automatic;   ///< A circle of 16 in a plane, and an icosphere of 42 in flight.
  int count = 0;                    ///< Receptors of a circle, a line or each ring; or an icosphere's subdivisions.
  int rings = 0;                    ///< Of a UV sphere, between its poles.
  double width = 0;                 ///< Of a line, 0.001 to 1e4.
  double sensitivity = 90;          ///< For each receptor, except of a custom sensor.
  std::vector<Receptor> receptors;  ///< Of a custom sensor.

  /// Level with the agent.
  [[nodiscard]] static Sensor circle(int count) { return {.shape = Shape::circle, .count = count}; }
  /// Side by side from left to right, all looking forward.
  [[nodiscard]] static Sensor line(int count, double width) {
    return {.shape = Shape::line, .count = count, .width = width};
  }
  /// For flight. Its poles look forward and back.
  [[nodiscard]] static Sensor uv_sphere(int segments, int rings) {
    return {.shape = Shape::uv_sphere, .count = segments, .rings = rings};
  }
  /// For flight. 0 to 3 subdivisions give 12, 42, 162 or 642 receptors; from 1 on, each axis has one.
  [[nodiscard]] static Sensor icosphere(int subdivisions) { return {.shape = Shape::icosphere, .count = subdivisions}; }
  [[nodiscard]] static Sensor custom(std::vector<Receptor> receptors) {
    return {.shape = Shape::custom, .receptors = std::move(receptors)};
  }
};

}  // namespace wend
