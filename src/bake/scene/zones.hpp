#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bake/floor/convex_polygon.hpp"
#include "bake/grid.hpp"

namespace wend::baking {

/// What the level's room, platform and walk-off markers mean for regions.
class Zones {
 public:
  Zones(const Grid& grid, std::span<const Marker> markers);

  /// The side of a room or platform that the polygon reaches well across. A region has one room and is a platform or
  /// not, so it must be cut there.
  [[nodiscard]] std::optional<HalfPlane> crossed_border(std::span<const DVec2> polygon, const Plane& plane) const;
  /// Where a wall enters and leaves walk-off zones, from 0 at `from` to 1 at `to`.
  [[nodiscard]] std::vector<double> walk_off_crossings(const DVec3& from, const DVec3& to) const;

  /// The smallest room that holds the point.
  [[nodiscard]] std::optional<std::uint32_t> room_at(const DVec3& point) const;
  [[nodiscard]] bool on_platform(const DVec3& point) const;
  [[nodiscard]] bool in_walk_off(const DVec3& point) const;

 private:
  struct Zone {
    Box box;           ///< As the designer drew it, but taller, since floors lie on or just outside its faces.
    double slack = 0;  ///< Metres that a region may reach across a side.
  };

  std::vector<Zone> rooms_;
  std::vector<Zone> platforms_;
  std::vector<Zone> walk_offs_;
};

}  // namespace wend::baking
