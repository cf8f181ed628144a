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

  /// Of every point of a flat convex polygon, by area. Green's theorem gives those of X and Z, and Y follows from them.
  [[nodiscard]] static Moments of(std::span<const DVec2> polygon, const Plane& plane, const DVec3& origin) {
    double area = 0;
    DVec2 first(0);
    DVec2 second(0);
    double mixed = 0;
    DVec2 from = polygon.back() - ground(origin);
    for (const DVec2& corner : polygon) {
      const DVec2 to = corner - ground(origin);
      const double twice = cross(from, to);
      const DVec2 sum = from + to;
      area += twice;
      first += twice * sum;
      second += twice * (sum * sum - from * to);
      mixed += twice * (sum.x * sum.y + from.x * from.y + to.x * to.y);
      from = to;
    }
    area *= 1.0 / 2;
    first *= 1.0 / 6;
    second *= 1.0 / 12;
    mixed *= 1.0 / 24;
    const double d = plane.height(ground(origin)) - origin.y;
    const double y = plane.a * first.x + plane.b * first.y + d * area;
    const double xy = plane.a * second.x + plane.b * mixed + d * first.x;
    const double yz = plane.a * mixed + plane.b * second.y + d * first.y;
    Moments moments;
    moments.weight_ = area;
    moments.sum_ = {first.x, y, first.y};
    moments.squares_ = {second.x, plane.a * xy + plane.b * yz + d * y, second.y};
    moments.products_ = {xy, yz, mixed};
    return moments;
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
