#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "wend/core/result.hpp"
#include "wend/navmesh/internal/fixed_point.hpp"
#include "wend/navmesh/navmesh.hpp"

// A navmesh's geometry as the console has it: turned half round Z, and rounded to 20.12 numbers.
namespace wend::exporting {

inline constexpr std::size_t max_block_corners = 8;
inline constexpr std::size_t max_block_portals = 8;
inline constexpr std::uint32_t no_room = 255;

[[nodiscard]] constexpr std::size_t nav_block_bytes(std::size_t regions, std::size_t portals) {
  return 8 + 84 * regions + 20 * portals;
}

struct FixedPoint {
  std::int64_t x = 0;
  std::int64_t z = 0;
  bool operator==(const FixedPoint&) const = default;
};

struct FixedPortal {
  FixedPoint a;
  FixedPoint b;
  std::uint32_t neighbor = 0;
  std::int64_t height_delta = 0;
};

/// The turn mirrors the ground, so corners and portals run in the opposite order to the `Region`'s.
struct FixedRegion {
  std::vector<FixedPoint> corners;
  FixedPlane plane;
  std::vector<FixedPortal> portals;
  std::uint8_t walk_off = 0;  ///< A bit for each open edge.
};

/// Positive on the inner side of an edge. It is exact for the points of a level that `round_regions` has accepted.
[[nodiscard]] std::int64_t side(FixedPoint from, FixedPoint to, FixedPoint point);
/// The engine's own test.
[[nodiscard]] bool contains(const FixedRegion& region, FixedPoint point);

[[nodiscard]] std::size_t count_rooms(const Navmesh& navmesh);
[[nodiscard]] std::size_t count_portals(const Navmesh& navmesh);
/// Checks each region's numbers of corners and portals, and the number of rooms.
[[nodiscard]] Result<void> check_shapes(const Navmesh& navmesh);
/// The flags that make something fit which is `share` times too large.
[[nodiscard]] std::string scale_remedy(const NavmeshInfo& info, double share);

/// Rounds regions of at most 8 corners. In the result every number fits its field and the engine's arithmetic, every
/// region is convex, and every portal's ends lie on or inside both its regions.
[[nodiscard]] Result<std::vector<FixedRegion>> round_regions(const Navmesh& navmesh);

/// An error that begins with a region's number and place.
[[nodiscard]] tl::unexpected<Error> region_error(const Navmesh& navmesh, std::size_t index, ErrorCode code,
                                                 const std::string& message);

}  // namespace wend::exporting
