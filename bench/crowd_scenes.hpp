#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "wend/core/vector.hpp"

namespace wend::bench {

inline constexpr double crowd_radius = 0.5;
inline constexpr double crowd_speed = 1.5;
inline constexpr double crowd_step = 1.0 / 30;

/// People on flat ground, each with a goal. Both Wend and its peer play the same one.
struct CrowdScene {
  struct Trip {
    DVec2 start;
    DVec2 goal;
    double deadline = 0;  ///< Seconds.
  };
  /// A rectangle of floor on which an agent's centre may be.
  struct Floor {
    DVec2 min;
    DVec2 max;
  };

  std::string name;
  std::vector<Trip> trips;
  /// Side by side from -X to +X, each within the Y range of its neighbour or the other way round.
  std::vector<Floor> floors;
  bool walled = false;  ///< Otherwise nobody comes near the floor's edge.
};

/// The scenes on which crowds are judged: two circle swaps, a crossing, a corridor, a door and random goals.
[[nodiscard]] std::vector<CrowdScene> quality_scenes(std::uint64_t seed);
/// Goals 10 to 20 m away, with `density` agents a square metre.
[[nodiscard]] CrowdScene random_goals(int count, double density, std::uint64_t seed);

/// A crowd simulation that plays a scene.
class Crowd {
 public:
  Crowd() = default;
  Crowd(const Crowd&) = delete;
  Crowd& operator=(const Crowd&) = delete;
  virtual ~Crowd() = default;

  virtual void step() = 0;
  [[nodiscard]] virtual DVec2 position(std::size_t agent) const = 0;
  virtual void remove(std::size_t agent) = 0;
};

/// Judged from positions alone. Tallies add up over seeds.
struct CrowdTally {
  double agents = 0;
  double arrivals = 0;   ///< Within a radius of the goal, by the deadline. The agent then leaves.
  double steps = 0;      ///< Of one agent each.
  double overlaps = 0;   ///< Pairs, in each step, that overlap by over a tenth of the radius.
  double deepest = 0;    ///< Metres, into another agent or a wall.
  double reversals = 0;  ///< Steps whose velocity is over 90 degrees from the last, both being over 0.1 m/s.
  double acceleration_sum = 0;

  [[nodiscard]] double arrived_percent() const { return 100 * arrivals / agents; }
  [[nodiscard]] double overlaps_per_thousand() const { return 1000 * overlaps / steps; }
  [[nodiscard]] double reversals_per_minute() const { return reversals / (steps * crowd_step / 60); }
  [[nodiscard]] double mean_acceleration() const { return acceleration_sum / steps; }
};

/// Steps the crowd until all have arrived or the last deadline has passed.
void play(const CrowdScene& scene, Crowd& crowd, CrowdTally& tally);

}  // namespace wend::bench
