#include "wend/navmesh/internal/fixed_point.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace wend {
namespace {

// Clamped far outside any stored field, so that a wild plane is reported by the writer and is not undefined here.
std::int64_t round_wide(double value) { return std::llround(std::clamp(value, -1e18, 1e18)); }

}  // namespace

Plane FixedPlane::in_world(double gte_scale) const {
  return {static_cast<double>(a) / fixed_one, -static_cast<double>(b) / fixed_one,
          -static_cast<double>(d) * gte_scale / fixed_one};
}

FixedPlane round_plane(const Plane& plane, std::span<const DVec2> corners, double gte_scale) {
  FixedPlane fixed{round_wide(plane.a * fixed_one), round_wide(-plane.b * fixed_one), 0};
  if (corners.empty()) return fixed;
  const Plane slopes = fixed.in_world(gte_scale);
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  for (const DVec2 corner : corners) {
    const double offset = plane.height(corner) - slopes.height(corner);
    low = std::min(low, offset);
    high = std::max(high, offset);
  }
  fixed.d = round_wide(-(low + high) / 2 / gte_scale * fixed_one);
  return fixed;
}

}  // namespace wend
