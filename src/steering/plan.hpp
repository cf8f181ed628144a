#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "steering/sensor_layout.hpp"

namespace wend::steering {

inline constexpr int max_seen = 64;       ///< Percepts of one group.
inline constexpr int max_senses = 8;      ///< Groups that one profile reads.
inline constexpr int max_contacts = 128;  ///< Percepts that one profile brakes for.

/// One group as a profile perceives it, for all its behaviours.
struct Sense {
  std::string label;
  std::uint32_t group = 0;
  float range = 0;
  int most = 0;
  bool avoided = false;  ///< By AvoidCollisions.
};

/// A behaviour with what can be worked out once.
struct Rule {
  /// What one receptor makes of the behaviour.
  struct Response {
    float per_degree = 0;  ///< One over its window.
    float gain = 0;
  };

  Behaviour given;
  int sense = -1;
  Reach reach;
  Scoring scoring;
  std::vector<Response> responses;
  std::optional<Float3> flatten;
  Float3 axis{0};  ///< Avoid's default orientation, or Orbit's axis.
  DVec2 turn{0};   ///< The cosine and sine of PlanarAvoid's angle, or Wander's spread.
};

/// A profile, checked and ready for batches.
struct Plan {
  SteeringProfile given;
  SensorLayout sensor;
  std::vector<Sense> senses;
  std::vector<Rule> rules;
  std::optional<Arrive> arrive;
  float loyalty = 0;
  bool avoids_collisions = false;
  std::size_t remembered = 0;  ///< Floats that each agent keeps for Retention.

  [[nodiscard]] std::size_t receptor_count() const { return sensor.receptors.size(); }
  /// The senses' groups are left for the caller to look up.
  [[nodiscard]] static Result<Plan> of(const SteeringProfile& profile, const Axes& axes);
};

}  // namespace wend::steering
