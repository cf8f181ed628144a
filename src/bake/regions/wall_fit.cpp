#include "bake/regions/wall_fit.hpp"

#include <algorithm>
#include <limits>

#include "bake/floor/convex_polygon.hpp"

namespace wend::baking {
namespace {

// Cells. An edge between two snapped corners of a straight line's stair steps strays no more than this from them.
constexpr double straight_line_straying = 1.5;
// Cells. The middles of a straight line's steps fit a band one cell high.
constexpr double straight_line_band = 1.02;
// Cells between a right angle's tip and the outline of the cells inside it.
constexpr double greatest_blunting = 2.5;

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

struct Line {
  DVec2 point;
  DVec2 direction;
};

/// By least squares across `along`, which is roughly its direction.
Line fit_line(std::span<const DVec2> points, DVec2 along) {
  const DVec2 middle = middle_of(points);
  double spread = 0;
  double lean = 0;
  for (const DVec2& point : points) {
    const double run = glm::dot(along, point - middle);
    spread += run * run;
    lean += run * cross(along, point - middle);
  }
  return {middle, along * spread + DVec2(-along.y, along.x) * lean};
}

// Cells blunt a sharp corner, so where the two walls really meet may be off the trace.
std::optional<Point> meeting_point(const Grid& grid, std::span<const DVec2> first, std::span<const DVec2> second) {
  const Line a = fit_line(first, first.back() - first.front());
  const Line b = fit_line(second, second.back() - second.front());
  const double sine = cross(a.direction, b.direction);
  if (sine == 0) return std::nullopt;
  const DVec2 meeting = a.point + a.direction * (cross(b.point - a.point, b.direction) / sine);
  // Toward a right angle's tip, this comes half a radius nearer to each wall.
  const double reach = std::min(greatest_blunting, 0.7 * grid.radius_cells) * grid.cell;
  if (!(glm::distance(meeting, (first.back() + second.front()) / 2.0) <= reach)) return std::nullopt;
  return Point{grid.snap(meeting.x), grid.snap(meeting.y)};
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

std::optional<WallCorner> find_wall_corner(const Grid& grid, Point from, Point to, std::span<const DVec2> trace) {
  if (trace.size() < 2) return std::nullopt;
  const DVec2 start = grid.metres(from);
  const DVec2 chord = grid.metres(to) - start;
  const auto distance = [&](const DVec2& point) { return std::abs(cross(chord, point - start)); };
  const std::ptrdiff_t farthest = std::ranges::max_element(trace, {}, distance) - trace.begin();
  for (const int shift : {0, 1, -1, 2, -2, 3}) {
    if (farthest + shift < 1 || farthest + shift >= std::ssize(trace)) continue;
    const auto split = static_cast<std::size_t>(farthest + shift);
    const auto fits = [&](Point at) {
      return edge_fits_wall(grid, from, at, trace.first(split)) && edge_fits_wall(grid, at, to, trace.subspan(split));
    };
    if (const auto at = meeting_point(grid, trace.first(split), trace.subspan(split)); at && fits(*at)) {
      return WallCorner{*at, split};
    }
    // Only where two neighbouring sides meet is the point between their middles nearest to a cell's corner.
    if (glm::distance(trace[split - 1], trace[split]) > 0.8 * grid.cell) continue;
    const DVec2 cell = glm::floor((trace[split - 1] + trace[split]) / (2 * grid.cell) + 0.5);
    if (const Point at = grid.corner(static_cast<int>(cell.x), static_cast<int>(cell.y)); fits(at)) {
      return WallCorner{at, split};
    }
  }
  return std::nullopt;
}

}  // namespace wend::baking
