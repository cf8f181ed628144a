#pragma once

#include <bit>
#include <span>
#include <vector>

#include "bake/containers.hpp"
#include "bake/grid.hpp"
#include "bake/inline_vector.hpp"

namespace wend::baking {

// What can lie beyond an edge, besides a face or a patch.
inline constexpr Index wall = no_index;
inline constexpr Index seam = no_index - 1;      ///< Floor of the next tile.
inline constexpr Index new_face = no_index - 2;  ///< Another polygon of the same edit, which has no number yet.

/// A polygon's corner, and the edge that starts at it.
struct Corner {
  Point at;
  Index beyond = wall;
  Index trace = no_index;  ///< A wall's `WallTrace`.
};

/// A closed loop, with the floor on the inner side of each edge.
using Ring = InlineVector<Corner, 10>;

/// The middles of the cell sides that a wall edge stands for, in metres. Of a straight row, only the outer two.
using WallTrace = std::vector<DVec2>;

/// What the console's records hold.
inline constexpr int max_corners = 8;
inline constexpr int max_portals = 8;

[[nodiscard]] inline std::size_t after(const Ring& ring, std::size_t i) { return i + 1 == ring.size() ? 0 : i + 1; }
[[nodiscard]] inline std::size_t before(const Ring& ring, std::size_t i) { return (i == 0 ? ring.size() : i) - 1; }
[[nodiscard]] inline std::int64_t turn_at(const Ring& ring, std::size_t i) {
  return turn(ring[before(ring, i)].at, ring[i].at, ring[after(ring, i)].at);
}

/// A point in a straight edge is no corner of the region, unless it was put there to divide a wall.
[[nodiscard]] inline bool is_corner(const Ring& ring, std::size_t i) {
  return turn_at(ring, i) != 0 || (ring[i].beyond == wall && ring[before(ring, i)].beyond == wall);
}

/// The position of the corner at `point`, or the ring's size.
[[nodiscard]] inline std::size_t find_corner(const Ring& ring, Point point) {
  std::size_t i = 0;
  while (i < ring.size() && std::bit_cast<std::uint64_t>(ring[i].at) != std::bit_cast<std::uint64_t>(point)) ++i;
  return i;
}
[[nodiscard]] std::int64_t twice_area(const Ring& ring);
/// Convex, with area. Points in a straight edge are allowed.
[[nodiscard]] bool is_convex(const Ring& ring);
[[nodiscard]] int corner_count(const Ring& ring);
[[nodiscard]] int portal_count(const Ring& ring);
[[nodiscard]] bool within_limits(const Ring& ring);
/// Whether the two closed segments share any point.
[[nodiscard]] bool segments_meet(Point a, Point b, Point c, Point d);
/// Whether they share more than an end.
[[nodiscard]] bool segments_clash(Point a, Point b, Point c, Point d);

/// The corners from `first` to `last`, closed by an edge to a `new_face`.
[[nodiscard]] Ring slice(const Ring& ring, std::size_t first, std::size_t last);

}  // namespace wend::baking
