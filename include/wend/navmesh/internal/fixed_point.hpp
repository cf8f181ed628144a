#pragma once

#include <cstdint>
#include <span>

#include "wend/navmesh/navmesh.hpp"

namespace wend {

/// 1.0 in the console's 20.12 numbers. One unit of length is `gte_scale / fixed_one` metres.
inline constexpr double fixed_one = 4096;

/// A floor plane as the console stores it, in its space: world (x, y, z) is (-x, -y, z) there. The fields are wider
/// than the stored ones, so that a writer can tell when one does not fit.
struct FixedPlane {
  std::int64_t a = 0;
  std::int64_t b = 0;
  std::int64_t d = 0;

  /// The same plane in metres, in world space.
  [[nodiscard]] Plane in_world(double gte_scale) const;
};

/// Rounds the slopes, then fits `d` over the corners, so that distance from the origin adds no error. The bake checks
/// the floor bound against exactly this plane.
[[nodiscard]] FixedPlane round_plane(const Plane& plane, std::span<const DVec2> corners, double gte_scale);

}  // namespace wend
