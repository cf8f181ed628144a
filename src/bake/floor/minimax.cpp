// Stiefel's exchange method, which is the dual simplex method on: minimise t, with |y - (a x + b z + d)| <= t.
#include "bake/floor/minimax.hpp"

#include <array>
#include <cmath>
#include <glm/vec4.hpp>

namespace wend::baking {
namespace {

constexpr double steepest = 16;
constexpr int most_exchanges = 64;
constexpr double converged = 1e-6;  // Metres.

}  // namespace

std::optional<Plane> minimax_plane(std::span<const DVec3> points, double limit) {
  using Unknowns = glm::dvec4;  // a, b, d and t, relative to the first point.
  const DVec3 origin = points.front();
  // Four constraints are tight: at first, both on the first point and a floor under each slope. Moving along a
  // direction loosens one of them and keeps the others.
  Unknowns best(-steepest, -steepest, 0, 0);
  std::array<Unknowns, 4> directions{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0.5, 0.5}, {0, 0, -0.5, 0.5}}};
  // Tilting the objective a little breaks the ties that could make the exchanges cycle.
  const Unknowns objective(1.3e-9, 0.7e-9, 0, 1);

  for (int exchange = 0; exchange < most_exchanges; ++exchange) {
    DVec3 worst(0);
    double worst_error = 0;
    for (const DVec3& point : points) {
      const DVec3 local = point - origin;
      const double error = local.y - (best.x * local.x + best.y * local.z + best.z);
      if (std::abs(error) <= std::abs(worst_error)) continue;
      worst_error = error;
      worst = local;
    }
    const double violation = std::abs(worst_error) - best.w;
    if (violation <= converged) break;

    const double sign = worst_error > 0 ? 1 : -1;
    const Unknowns constraint(sign * worst.x, sign * worst.z, sign, 1);
    std::array<double, 4> gains{};
    int leaving = -1;
    for (int i = 0; i < 4; ++i) {
      gains[i] = glm::dot(constraint, directions[i]);
      if (gains[i] <= 1e-9) continue;
      if (leaving < 0 ||
          glm::dot(objective, directions[i]) * gains[leaving] < glm::dot(objective, directions[leaving]) * gains[i]) {
        leaving = i;
      }
    }
    if (leaving < 0) break;
    directions[leaving] /= gains[leaving];
    for (int i = 0; i < 4; ++i) {
      if (i != leaving) directions[i] -= gains[i] * directions[leaving];
    }
    best += violation * directions[leaving];
    if (best.w > limit) return std::nullopt;
  }
  if (std::max(std::abs(best.x), std::abs(best.y)) >= steepest) return std::nullopt;
  return Plane{best.x, best.y, origin.y + best.z - best.x * origin.x - best.y * origin.z};
}

}  // namespace wend::baking
