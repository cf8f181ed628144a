#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "platformer/jumps/sweep.hpp"

namespace wend::jumps {

/// Finds a flight between two ledges by trying a few take-offs, the easiest first.
class FlightSearch {
 public:
  /// A leap through empty space.
  struct Arc {
    Leap leap;
    std::vector<double> peaks;  ///< For each tick, the greatest height from then on.

    /// In ticks, until it comes down to a height.
    [[nodiscard]] double time_to(double height) const;
  };
  /// What sets a flight that involves a ladder or a moving platform apart.
  struct Terms {
    const Arc* arc = nullptr;  ///< Null: any.
    bool standing = false;     ///< It takes no run-up.
    bool hanging = false;      ///< It starts from a ladder.
    /// Gets the flight as far as it went, and whether it landed on still ground. It may cut it short, and accept it.
    std::function<bool(Flight&, bool)> judge;
  };

  explicit FlightSearch(const JumpSettings& settings);
  FlightSearch(const FlightSearch&) = delete;
  FlightSearch& operator=(const FlightSearch&) = delete;
  ~FlightSearch() = default;

  [[nodiscard]] Span safe_range(const Terrain& terrain, const Ledge& ledge);
  /// The ledges that may be in reach, as far as can be told without a sweep, in order.
  [[nodiscard]] std::vector<std::uint32_t> targets(const Terrain& terrain, const Ledge& from);
  /// About what the quickest flight between them would cost, as a distance.
  [[nodiscard]] double estimate(const Ledge& from, const Ledge& to) const;
  /// Holds all that a flight between them may touch.
  [[nodiscard]] Bounds airspace(const Ledge& from, const Ledge& to) const;
  [[nodiscard]] std::optional<Flight> find(const Terrain& terrain, const Ledge& from, const Ledge& to,
                                           const Terms& terms);

  /// Holds all that a flight depends on.
  [[nodiscard]] Bounds swept(const Flight& flight) const;
  /// How far a flight can go in x on level ground.
  [[nodiscard]] double level_reach() const { return reach(0); }
  /// Floors are cut into ledges of this width.
  [[nodiscard]] double column_width() const { return std::max(2 * level_reach(), 4 * rules_.body.height); }
  /// No flight, nor its cost, is longer.
  [[nodiscard]] double greatest_length() const;
  /// How far a flight can go in x, to a height above its start.
  [[nodiscard]] double reach(double rise) const;
  /// Where it likes to stand and land.
  [[nodiscard]] Span comfortable(const Ledge& ledge) const;

  [[nodiscard]] const Ticks& rules() const { return rules_; }
  [[nodiscard]] double margin() const { return margin_; }
  [[nodiscard]] double height() const { return height_; }
  [[nodiscard]] double max_drop() const { return max_drop_; }
  [[nodiscard]] std::span<const Arc> arcs() const { return arcs_; }
  [[nodiscard]] Sweeper& sweeper() { return sweeper_; }

 private:
  /// From a standing start.
  struct Run {
    double length = 0;
    double speed = 0;
    double time = 0;
  };

  /// Something level that a falling body comes to.
  struct Layer {
    double y = 0;
    Span xs;
    std::optional<std::uint32_t> ledge;  ///< Or else an edge that stops a fall.
  };

  void add_arc(const Leap& leap);
  /// Fills `layers_`, from the top down. Sloping ledges go straight to `found`.
  void list_layers(const Terrain& terrain, const Ledge& from, const Bounds& band, std::vector<std::uint32_t>& found);
  void add_targets_below(const Terrain& terrain, const Ledge& from, std::vector<std::uint32_t>& found);
  [[nodiscard]] Outcome fly(const Attempt& attempt, const Ledge& to);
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
  std::vector<Layer> layers_;
  const Terms* terms_ = nullptr;  ///< Of the search in hand.
};

}  // namespace wend::jumps
