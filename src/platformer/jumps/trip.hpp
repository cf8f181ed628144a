#pragma once

#include <memory>
#include <vector>

#include "wend/platformer/movement.hpp"
#include "wend/platformer/platform_map.hpp"

namespace wend::jumps {

/// How a generated link is taken: one flight, or with a moving end, one for each of several moments. All take off from
/// the same place on the ground, after the same run-up.
struct Trip {
  struct Run {
    Flight flight;
    DVec2 overshoot{0};  ///< From the link's end to the landing, at that moment.
  };
  struct Departure {
    double time = 0;  ///< Infinity if none is in sight.
    const Run* run = nullptr;
  };

  std::vector<Run> runs;
  bool rides = false;  ///< It starts on a surface that moves, from the link's own point.
  double period = 0;   ///< Seconds: the longest of its gates', or 0 if it may be taken at any time.
  double warning = 0;  ///< Seconds that a controller needs to be ready for the take-off.
  double slack = 0;    ///< How far the ground at its end may move while a landing is a little early or late.

  [[nodiscard]] Departure next(double earliest) const;
  /// Seconds from the link's point to the take-off, for an agent that moves itself.
  [[nodiscard]] double lead_in(DVec2 start, double speed) const {
    return rides ? 0 : std::abs(runs.front().flight.take_off.x - start.x) / speed;
  }
};

/// Null unless the link was generated.
[[nodiscard]] std::shared_ptr<const Trip> trip_of(const PlatformMap& map, LinkId link);

}  // namespace wend::jumps
