#pragma once

#include <glm/vec3.hpp>
#include <optional>

#include "wend/steering/sensor.hpp"

// Inside this layer every space has the same axes: x is forward, y is left and z is up. A plane is x and y.
namespace wend::steering {

using Float3 = glm::vec3;

/// Four floats that load as one.
struct alignas(16) Quad {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 0;

  [[nodiscard]] static Quad of(DVec3 v, double w = 0) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z), static_cast<float>(w)};
  }
  [[nodiscard]] DVec3 xyz() const { return {x, y, z}; }
  void set_xyz(DVec3 v) { *this = of(v, w); }
};

inline constexpr DVec3 own_forward{1, 0, 0};
inline constexpr DVec3 own_up{0, 0, 1};

/// Turns the caller's vectors to the layer's axes, and back.
struct Axes {
  Space space = Space::xyz;

  [[nodiscard]] bool flight() const { return space == Space::xyz; }
  [[nodiscard]] DVec3 in(DVec3 v) const { return space == Space::xy ? DVec3{v.y, -v.x, v.z} : DVec3{v.z, v.x, v.y}; }
  /// For what has no height in a plane, such as a velocity.
  [[nodiscard]] DVec3 in_level(DVec3 v) const { return level(in(v)); }
  [[nodiscard]] DVec3 level(DVec3 v) const { return flight() ? v : DVec3{v.x, v.y, 0}; }
  [[nodiscard]] DVec3 out(DVec3 v) const {
    return space == Space::xy ? DVec3{0 - v.y, v.x, v.z} : DVec3{v.y, v.z, v.x};
  }
};

/// Nothing for a vector that is zero or not finite. Very long and very short ones are fine.
[[nodiscard]] inline std::optional<DVec3> unit(DVec3 v) {
  constexpr double greatest = std::numeric_limits<double>::max();
  const DVec3 size = glm::abs(v);
  if (!(size.x <= greatest && size.y <= greatest && size.z <= greatest) || v == DVec3{0}) return std::nullopt;
  const DVec3 scaled = v / glm::max(size.x, glm::max(size.y, size.z));
  return scaled / glm::length(scaled);
}

/// An orientation, as its own three axes.
struct Frame {
  DVec3 forward = own_forward;
  DVec3 up = own_up;

  [[nodiscard]] DVec3 left() const { return glm::cross(up, forward); }
  [[nodiscard]] DVec3 to_world(DVec3 v) const { return forward * v.x + left() * v.y + up * v.z; }

  /// Faces along a unit vector, with its up as near to `up` as it can be.
  [[nodiscard]] static Frame facing(DVec3 forward, DVec3 up = own_up) {
    if (glm::abs(glm::dot(up, forward)) > 1 - 1e-9) up = glm::abs(forward.x) < 0.9 ? own_forward : own_up;
    return {forward, glm::normalize(up - forward * glm::dot(up, forward))};
  }
};

}  // namespace wend::steering
