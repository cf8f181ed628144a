#pragma once

#include <algorithm>
#include <span>

#include "wend/navmesh/navmesh.hpp"

namespace wend::baking {

/// The sums that a least-squares plane needs. Add points relative to an origin near them, for precision.
class Moments {
 public:
  void add(const DVec3& point, double weight) {
    const DVec3 weighted = point * weight;
    weight_ += weight;
    sum_ += weighted;
    squares_ += weighted * point;
    products_ += weighted * DVec3(point.y, point.z, point.x);
  }

  /// Every point of a flat convex polygon, by area. The middles of a triangle's edges integrate squares exactly.
  void add(std::span<const DVec2> polygon, const Plane& plane, const DVec3& origin) {
    const auto lifted = [&](DVec2 at) { return DVec3(at.x, plane.height(at), at.y) - origin; };
    const DVec3 first = lifted(polygon[0]);
    DVec3 previous = lifted(polygon[1]);
    for (std::size_t i = 2; i < polygon.size(); ++i) {
      const DVec3 next = lifted(polygon[i]);
      const double third = cross(ground(previous - first), ground(next - first)) / 6;
      add((first + previous) / 2.0, third);
      add((previous + next) / 2.0, third);
      add((next + first) / 2.0, third);
      previous = next;
    }
  }

  void add(const Moments& other, double sign = 1) {
    weight_ += sign * other.weight_;
    sum_ += sign * other.sum_;
    squares_ += sign * other.squares_;
    products_ += sign * other.products_;
  }

  [[nodiscard]] double weight() const { return weight_; }

  struct Fit {
    Plane plane;               ///< In world space.
    double squared_error = 0;  ///< Weighted, and summed.
  };

  /// Points in one line give a level plane.
  [[nodiscard]] Fit fit(const DVec3& origin) const {
    if (weight_ <= 0) return {{0, 0, origin.y}};
    const DVec3 mean = sum_ / weight_;
    const DVec3 spread = squares_ - sum_ * mean;
    const double xy = products_.x - sum_.x * mean.y;
    const double yz = products_.y - sum_.y * mean.z;
    const double zx = products_.z - sum_.z * mean.x;
    const double determinant = spread.x * spread.z - zx * zx;
    Plane plane;
    if (determinant > 1e-12 * spread.x * spread.z && determinant > 0) {
      plane.a = (xy * spread.z - yz * zx) / determinant;
      plane.b = (yz * spread.x - xy * zx) / determinant;
    }
    plane.d = origin.y + mean.y - plane.height(ground(origin + mean));
    return {plane, std::max(0.0, spread.y - plane.a * xy - plane.b * yz)};
  }

 private:
  double weight_ = 0;
  DVec3 sum_{0};
  DVec3 squares_{0};
  DVec3 products_{0};  ///< xy, yz, zx.
};

}  // namespace wend::baking
