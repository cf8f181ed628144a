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
  static constexpr std::size_t lanes = 32;
  static constexpr std::int16_t top_mark = 32767;
  /// A stop's distances, in whole units, in one cache line. Even lanes hold the distance from a landmark. Odd ones
  /// count the distance to a landmark down from the top, so that in every lane a way rises by no more than it costs.
  struct alignas(64) Marks : std::array<std::int16_t, lanes> {};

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
  /// Does all the work now, for every part of the map.
  void complete();
  /// Allows more work, after a search of this size.
  void earn(std::size_t expansions);

  [[nodiscard]] double unit() const { return unit_; }
  /// Lowers `goal`, which starts at the top, for a goal at this distance from a stop.
  void aim(Marks& goal, std::uint32_t stop, double distance) const;

  void prefetch(std::uint32_t stop) const {
    if (stop < marks_.size()) internal::prefetch(&marks_[stop]);
  }
  /// In units.
  [[nodiscard]] std::int16_t bound(std::uint32_t stop, const Marks& goal) const {
    const Marks& here = marks_[stop];
    std::int16_t most = 1;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const auto rise = static_cast<std::int16_t>(goal[lane] - here[lane]);
      most = rise > most ? rise : most;
    }
    return static_cast<std::int16_t>(most - 1);  // Rounding may have added one.
  }

 private:
  [[nodiscard]] double distance(std::uint32_t stop, std::size_t lane) const { return distances_[lane][stop]; }
  [[nodiscard]] std::int16_t mark(std::size_t lane, double distance) const;
  /// With more to do than this, starting afresh is no dearer.
  [[nodiscard]] std::size_t most_backlog() const { return lanes * marks_.size(); }
  template <class Visit>
  void for_each_way(std::uint32_t from, const Visit& visit) const;

  void forget(std::uint32_t stop);
  void grow(std::size_t stops);
  void start_afresh();
  void catch_up();
  void enqueue(std::uint32_t stop, std::size_t lane);
  void lower(std::uint32_t stop, std::size_t lane, double to);
  void spread();
  void choose_next();
  void fit_unit(double farthest);

  const MapState& map_;
  Kind kind_;
  std::array<std::vector<double>, lanes> distances_;
  std::vector<Marks> marks_;
  double unit_ = 1e-6;
  std::vector<std::uint8_t> walkable_;
  std::vector<std::uint8_t> known_;    ///< Whether a landmark has reached the stop.
  std::vector<std::uint32_t> region_;  ///< The stops that the landmarks now being chosen were the first to reach.
  std::vector<std::uint8_t> in_region_;
  std::size_t next_lane_ = lanes;
  internal::OpenList open_;
  std::size_t backlog_ = 0;  ///< The entries in `open_`.
  std::size_t backlog_room_ = 0;
  std::uint64_t seen_ = 0;
  std::uint64_t outgrown_at_ = 0;
  std::size_t credit_ = 0;
};

}  // namespace wend::platforms
