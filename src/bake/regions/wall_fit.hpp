#pragma once

#include <optional>
#include <span>

#include "bake/grid.hpp"

namespace wend::baking {

/// Whether one edge may stand for a piece of wall: either it keeps within the simplify error of the trace, or the
/// trace is what a straight line looks like on the grid. It never comes much nearer the wall than half the radius.
[[nodiscard]] bool edge_fits_wall(const Grid& grid, Point from, Point to, std::span<const DVec2> trace);

struct WallCorner {
  Point at;
  std::size_t split = 0;  ///< How many of the trace's points come before it.
};
/// A corner through which two edges may stand for a piece of wall.
[[nodiscard]] std::optional<WallCorner> find_wall_corner(const Grid& grid, Point from, Point to,
                                                         std::span<const DVec2> trace);

/// How far a trace strays from an edge, in metres.
struct Straying {
  double inward = 0;   ///< Where the trace is on the edge's inner side, so that the edge has moved toward the wall.
  double outward = 0;  ///< Or past the edge's ends.
};
[[nodiscard]] Straying straying(DVec2 from, DVec2 to, std::span<const DVec2> trace);

}  // namespace wend::baking
