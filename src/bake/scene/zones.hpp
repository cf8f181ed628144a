#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bake/floor/convex_polygon.hpp"
#include "bake/grid.hpp"

namespace wend::baking {

/// What the level's room, platform, walk-off and tag markers mean for regions.
class Zones {
 public:
  Zones(const Grid& grid, std::span<const Marker> markers);

  /// The side of a room, platform or tag volume that the polygon reaches well across. A region is in one or it is
  /// not, so it must be cut there.
  [[nodiscard]] std::optional<HalfPlane> crossed_border(std::span<const DVec2> polygon, const Plane& plane) const;
  /// Where a wall enters and leaves walk-off zones, from 0 at `from` to 1 at `to`.
  [[nodiscard]] std::vector<double> walk_off_crossings(const DVec3& from, const DVec3& to) const;

  /// The smallest room that holds the point.
  [[nodiscard]] std::optional<std::uint32_t> room_at(const DVec3& point) const;
  /// Markers' indices, ascending.
  [[nodiscard]] std::vector<std::uint32_t> tag_volumes_of(const Region& region) const;
  [[nodiscard]] bool on_platform(const DVec3& point) const;
  [[nodiscard]] bool in_walk_off(const DVec3& point) const;

 private:
  struct Zone {
    Box box;           ///< As the designer drew it, but taller, since floors lie on or just outside its faces.
    double slack = 0;  ///< Metres that a region may reach across a side.
    std::uint32_t marker = 0;

    [[nodiscard]] bool reaches_into(std::span<const DVec2> polygon, const Plane& plane) const;
  };

  std::vector<Zone> rooms_;
  std::vector<Zone> platforms_;
  std::vector<Zone> walk_offs_;
  std::vector<Zone> tag_volumes_;
};

}  // namespace wend::baking
