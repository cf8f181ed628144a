#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "wend/core/internal/graph_search.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend::leaping {

/// How soon places nearby are reached on foot and by the leaps chosen so far. A way crosses each portal at its nearest
/// point, so it is a real one, though not always the best: a leap that is needed is never taken for needless.
class Detours {
 public:
  Detours(std::span<const Region> regions, double speed);

  void add(const Leap& leap);
  [[nodiscard]] const std::vector<Leap>& leaps() const { return leaps_; }

  /// Finds the ways that take at most `limit` seconds.
  void spread(std::uint32_t region, DVec3 from, double limit);
  /// Seconds from the last `spread`'s start, or infinity.
  [[nodiscard]] double time_to(std::uint32_t region, DVec3 point);

 private:
  static constexpr std::uint32_t no_arrival = std::numeric_limits<std::uint32_t>::max();

  /// A way into a region. Portals are numbered first, then the start, then the leaps.
  struct Arrival {
    double time = std::numeric_limits<double>::infinity();
    DVec2 at{};
    std::uint32_t region = 0;
    std::uint32_t earlier = no_arrival;  ///< In the same region.
    bool settled = false;
  };
  struct Visits {
    std::uint32_t last = no_arrival;
  };

  void offer(std::uint32_t node, std::uint32_t region, DVec2 at, double time);

  std::span<const Region> regions_;
  double speed_;
  double limit_ = 0;
  std::vector<std::uint32_t> first_portal_;          ///< Of each region, and last the start's number.
  std::vector<std::vector<std::uint32_t>> leaving_;  ///< The leaps from each region.
  std::vector<Leap> leaps_;
  internal::OpenList open_;
  internal::NodeTable<Arrival> arrivals_;
  internal::NodeTable<Visits> visits_;
};

}  // namespace wend::leaping
