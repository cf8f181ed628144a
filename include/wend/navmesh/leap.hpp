#pragma once

#include <cstdint>
#include <vector>

#include "wend/core/vector.hpp"

namespace wend {

/// A one-way jump or drop between two regions of a navmesh, with the arc that the feet follow. Times are seconds from
/// the start. `generate_leaps` in `wend::world` finds them.
struct Leap {
  DVec3 from{};  ///< On the plane of `from_region`, in the navmesh's own space.
  DVec3 to{};
  std::uint32_t from_region = 0;
  std::uint32_t to_region = 0;
  double clearance = 0;       ///< Metres, 0 to 1e6: the tallest agent that fits.
  double jump_speed = 0;      ///< Metres a second upward, 0 to 1e6. At 0 it is a drop.
  double gravity = 0;         ///< Metres a second squared, 0.1 to 1,000.
  double max_fall_speed = 0;  ///< Metres a second, 0.1 to 1,000.
  double lift_off = 0;        ///< Until then it keeps its height, as a drop does on its way out over the ledge.
  double move_begin = 0;      ///< Seen from above, it goes straight and evenly from this time to the next.
  double move_end = 0;

  /// When it comes down to `rise` metres over its start, which must not be above its peak.
  [[nodiscard]] double time_down_to(double rise) const;
  [[nodiscard]] double seconds() const { return time_down_to(to.y - from.y); }
  /// How much of the way it has gone, seen from above: 0 to 1.
  [[nodiscard]] double share_at(double time) const;
  /// Of its feet, from time 0 to `seconds()`.
  [[nodiscard]] DVec3 position_at(double time) const;
  /// Points along the arc, to draw it by.
  [[nodiscard]] std::vector<DVec3> outline() const;
  bool operator==(const Leap&) const = default;
};

}  // namespace wend
