#include "bake/regions/wall_fit.hpp"

#include <algorithm>
#include <limits>

namespace wend::baking {
namespace {

// Cells. An edge between two snapped corners of a straight line's stair steps strays no more than this from them.
constexpr double straight_line_straying = 1.5;
// Cells. The middles of a straight line's steps fit a band one cell high.
constexpr double straight_line_band = 1.02;

// The band's height is convex in its slope, so bisection finds the least.
bool fits_straight_band(DVec2 along, std::span<const DVec2> trace, double cell) {
  const int major = std::abs(along.x) >= std::abs(along.y) ? 0 : 1;
  const double reach = 2 * straight_line_straying * cell / std::abs(along[major]);
  double least_slope = along[1 - major] / along[major] - reach;
  double greatest_slope = least_slope + 2 * reach;
  for (int halving = 0; halving < 10; ++halving) {
    const double slope = (least_slope + greatest_slope) / 2;
    const auto offset = [&](const DVec2& point) { return point[1 - major] - slope * point[major]; };
    const auto [lowest, highest] = std::ranges::minmax(trace, {}, offset);
    if (offset(highest) - offset(lowest) <= straight_line_band * cell) return true;
    (highest[major] > lowest[major] ? least_slope : greatest_slope) = slope;
  }
  return false;
}

}  // namespace

Straying straying(DVec2 from, DVec2 to, std::span<const DVec2> trace) {
  const double length = glm::distance(from, to);
  if (length == 0) return {std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  const DVec2 direction = (to - from) / length;
  Straying result;
  for (const DVec2& point : trace) {
    const double along = glm::dot(direction, point - from);
    const double inward = cross(direction, point - from);
    result.inward = std::max(result.inward, inward);
    result.outward = std::max({result.outward, -inward, -along, along - length});
  }
  return result;
}

bool edge_fits_wall(const Grid& grid, Point from, Point to, std::span<const DVec2> trace) {
  const Straying strayed = straying(grid.metres(from), grid.metres(to), trace);
  const double error = grid.settings.max_simplify_error * grid.cell;
  const double toward_wall = grid.radius_cells * grid.cell / 2;
  if (strayed.outward <= error + 1e-9 && strayed.inward <= std::min(error, toward_wall) + 1e-9) return true;
  return error > 0 && std::max(strayed.inward, strayed.outward) <= straight_line_straying * grid.cell &&
         fits_straight_band(grid.metres(to) - grid.metres(from), trace, grid.cell);
}

}  // namespace wend::baking
