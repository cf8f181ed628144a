#pragma once

#include <optional>
#include <vector>

#include "platformer/jumps/sweep.hpp"

namespace wend::jumps {

/// Finds a flight between two ledges by trying a few take-offs, the easiest first.
class FlightSearch {
 public:
  explicit FlightSearch(const JumpSettings& settings);
  FlightSearch(const FlightSearch&) = delete;
  FlightSearch& operator=(const FlightSearch&) = delete;
  ~FlightSearch() = default;

  [[nodiscard]] Span safe_range(const Terrain& terrain, const Ledge& ledge);
  /// The ledges that may be in reach, as far as can be told without a sweep, in order.
  [[nodiscard]] std::vector<std::uint32_t> targets(const Terrain& terrain, const Ledge& from) const;
  /// About what the quickest flight between them would cost, as a distance.
  [[nodiscard]] double estimate(const Ledge& from, const Ledge& to) const;
  /// Holds all that a flight between them may touch.
  [[nodiscard]] Bounds airspace(const Ledge& from, const Ledge& to) const;
  [[nodiscard]] std::optional<Flight> find(const Terrain& terrain, const Ledge& from, const Ledge& to);

  /// Holds all that a flight depends on.
  [[nodiscard]] Bounds swept(const Flight& flight) const;
  /// How far a flight can go in x on level ground.
  [[nodiscard]] double level_reach() const { return reach(0); }
  /// No flight, nor its cost, is longer.
  [[nodiscard]] double greatest_length() const;

 private:
  /// A leap through empty space.
  struct Arc {
    Leap leap;
    std::vector<double> peaks;  ///< For each tick, the greatest height from then on.

    /// In ticks, until it comes down to a height.
    [[nodiscard]] double time_to(double height) const;
  };
  /// From a standing start.
  struct Run {
    double length = 0;
    double speed = 0;
    double time = 0;
  };

  void add_arc(const Leap& leap);
  [[nodiscard]] double reach(double rise) const;
  [[nodiscard]] Span comfortable(const Ledge& ledge) const;
  [[nodiscard]] bool try_drops(const Ledge& from, const Ledge& to);
  [[nodiscard]] bool try_falls(const Ledge& from, const Ledge& to, int side);
  [[nodiscard]] bool try_jumps(const Ledge& from, const Ledge& to, int side, const Arc& arc);
  [[nodiscard]] bool try_jump(const Ledge& from, const Ledge& to, Attempt attempt, double range);
  [[nodiscard]] bool try_swerving(Attempt attempt, const Ledge& to, std::size_t swerves);
  [[nodiscard]] bool try_steering(Attempt attempt, const Run& run, const Ledge& to);

  Ticks rules_;
  double margin_;
  double max_drop_;
  Sweeper sweeper_;
  std::vector<Arc> arcs_;  ///< The fall, and then the jumps, the smallest first.
  std::vector<Run> runs_;  ///< After each tick, from none up to full speed.
  double height_ = 0;      ///< Of the highest arc.
  Flight flight_;
};

}  // namespace wend::jumps
