#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "wend/world/walker.hpp"

// A navmesh stops an agent's radius short of every drop and every wall. So the real floor reaches past each edge by a
// lip, and between a ledge and the floor at its foot lies a gap of two lips that has no navmesh at all.
namespace wend::running {

[[nodiscard]] inline double gap_width(const NavmeshInfo& info) { return 2 * info.agent_radius + 4 * info.cell_size; }
[[nodiscard]] inline DVec3 at_height(DVec2 point, double y) { return {point.x, y, point.y}; }

struct Floor {
  Place place;
  DVec3 point{};
};

/// The nearest point of a floor, in one direction.
struct FloorEdge : Floor {
  double distance = 0;  ///< Seen from above.
  bool open = false;
};

struct FloorEdges {
  static constexpr std::size_t directions = 12;
  static constexpr std::size_t rings = 4;

  std::array<FloorEdge, directions * rings> edges;
  std::size_t count = 0;
};

/// Looks for floors where there may be none straight below.
class FloorProbe {
 public:
  FloorProbe(const NavMap& map, const CostProfile* costs, SizeId size) : map_(map), costs_(costs), size_(size) {}

  /// The highest floor at a point, from `top` down to `bottom`.
  [[nodiscard]] std::optional<Floor> highest(DVec2 at, double top, double bottom) const;
  /// The lowest, from `bottom` up to `top`.
  [[nodiscard]] std::optional<Floor> lowest(DVec2 at, double bottom, double top) const;
  /// The edge that a floor turns toward a point. Nothing if it goes all the way there.
  [[nodiscard]] std::optional<FloorHit> edge_toward(const Floor& floor, DVec2 point) const;
  /// The highest floor between the two heights, on the line from `from` to `from + across`.
  [[nodiscard]] std::optional<Floor> across(DVec2 from, DVec2 across, double top, double bottom) const;
  /// Whether there is floor between the two heights within `reach`.
  [[nodiscard]] bool any_around(DVec2 centre, double reach, double top, double bottom) const;
  /// The edges within `reach` of the floors between the two heights that the agent may stand on.
  void edges_around(DVec2 centre, double reach, double top, double bottom, FloorEdges& found) const;
  [[nodiscard]] bool forbidden(const Place& place) const;

 private:
  [[nodiscard]] std::optional<Floor> floor_of(const std::optional<Place>& place) const;

  const NavMap& map_;
  const CostProfile* costs_;
  SizeId size_;
};

}  // namespace wend::running
