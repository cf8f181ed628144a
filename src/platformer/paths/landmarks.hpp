#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "platformer/map/map_state.hpp"
#include "wend/core/internal/graph_search.hpp"

namespace wend::platforms {

/// Lower bounds on the cost between stops, from their distances to and from a few landmarks (ALT: Goldberg and
/// Harrelson 2005). The distances are those of an easier map, where everything fits, tags and corners are free, and so
/// are links between surfaces that move. They are only ever lowered, where a change opens a shorter way, so they stay
/// valid while platforms come and go. The work is done a little at a time, and is paid for by the searches it shortens.
class Landmarks {
 public:
  static constexpr std::size_t lanes = 16;
  /// Even lanes hold the distance from a landmark. Odd ones hold the distance to a landmark, negated, so that in every
  /// lane the value rises along a way by no more than the way costs.
  using Potentials = std::array<double, lanes>;

  /// The agents that share one set of landmarks.
  struct Kind {
    double max_slope = 0;
    TagSet forbidden;
    bool operator==(const Kind&) const = default;
  };

  Landmarks(const MapState& map, const Kind& kind) : map_(map), kind_(kind) {}

  [[nodiscard]] const Kind& kind() const { return kind_; }
  /// Catches up with the map, for at most `budget` steps, before a search from a stop. False if it cannot guide yet.
  bool prepare(std::uint32_t start, std::size_t budget);
  /// Allows more work, after a search of this size.
  void earn(std::size_t expansions);

  /// Lowers `goal`, which starts as infinity, for a goal at this distance from a stop.
  void aim(Potentials& goal, std::uint32_t stop, double distance) const {
    for (std::size_t lane = 0; lane < lanes; ++lane) goal[lane] = std::min(goal[lane], table_[stop][lane] + distance);
  }

  /// Infinite if no way leads from the stop to the goal.
  [[nodiscard]] double bound(std::uint32_t stop, const Potentials& goal) const {
    const Potentials& here = table_[stop];
    std::array<double, 4> most{};
    for (std::size_t lane = 0; lane < lanes; lane += most.size()) {
      for (std::size_t part = 0; part < most.size(); ++part) {
        const double rise = goal[lane + part] - here[lane + part];  // Not a number if neither knows the landmark.
        most[part] = rise > most[part] ? rise : most[part];
      }
    }
    return std::max(std::max(most[0], most[1]), std::max(most[2], most[3]));
  }

 private:
  [[nodiscard]] double distance(std::uint32_t stop, std::size_t lane) const {
    return lane % 2 == 0 ? table_[stop][lane] : -table_[stop][lane];
  }
  [[nodiscard]] bool walkable(const Stop& stop) const;
  template <class Visit>
  void for_each_way(std::uint32_t from, const Visit& visit) const;

  void forget(std::uint32_t stop);
  void catch_up();
  void lower(std::uint32_t stop, std::size_t lane, double to);
  void spread();
  void choose_next();

  const MapState& map_;
  Kind kind_;
  std::vector<Potentials> table_;
  std::vector<std::uint8_t> known_;    ///< Whether a landmark has reached the stop.
  std::vector<std::uint32_t> region_;  ///< The stops that the landmarks now being chosen were the first to reach.
  std::size_t next_lane_ = lanes;
  internal::OpenList open_;
  std::uint64_t seen_ = 0;
  std::uint64_t outgrown_at_ = 0;
  std::size_t credit_ = 0;
};

}  // namespace wend::platforms
