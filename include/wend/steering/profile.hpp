#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "wend/steering/behaviours.hpp"
#include "wend/steering/sensor.hpp"

namespace wend {

/// One row of the context map. The agent takes the receptor with the greatest weighted sum among those within all
/// limits. If none is, it takes the one that is least over them.
struct Objective {
  double weight = 0;  ///< -1e6 to 1e6. Above 0 it is maximised, and below 0 minimised.
  std::optional<double> at_most;
  std::optional<double> at_least;
  bool normalise = false;  ///< After the processors, scales the row so that its greatest size is 1.
};

/// What the sensor turns with.
enum class SensorFrame : std::uint8_t {
  agent,
  world,
  target,  ///< Its forward points at the target, if the agent has one.
};

/// How a decision becomes motion.
struct Controller {
  enum class Kind : std::uint8_t {
    none,    ///< The game moves the agent, by its `wanted_velocity`.
    direct,  ///< It takes the decided velocity at once.
    force,   ///< Within the limits below.
  };

  Kind kind = Kind::direct;
  double max_acceleration = 10;  ///< Units a second squared, 0.001 to 1e9.
  double response = 0;           ///< Seconds, 0 to 1,000, in which it eases toward the decided velocity.
  /// Degrees a second, 0.001 to 1e6. With a limit it drives only the way that it faces, and slows for a sharp turn.
  std::optional<double> max_turn_rate;
};

/// How a kind of agent steers. Behaviours write to the context map in their order, then the processors run in theirs.
struct SteeringProfile {
  Sensor sensor;
  SensorFrame frame = SensorFrame::agent;
  std::vector<Behaviour> behaviours;  ///< At most 64.
  std::vector<Processor> processors;  ///< At most 64.
  /// 1 to 8. With every receptor within the limits and a weighted sum of 0 for all, the agent stops.
  std::vector<Objective> objectives{{.weight = 1}, {.at_most = 0.5}};
  bool interpolate = true;  ///< Refines the direction between neighbouring receptors, within the limits.
  /// 0 to 1. Of the map's peaks that come within this share of the best, it takes the nearest to its last decision, so
  /// that it keeps to its side of an obstacle. Default: 0, or with Avoid what the sensor's spacing can hide of a peak.
  std::optional<double> loyalty;
  Controller controller;

  // The presets suit any space, and read the groups "agents", "obstacles" and "walls". `metre` is how many of your
  // units make one, such as a tile's width in pixels.

  /// Seeks its target and avoids what is in the way, with inertia. For ships of about 1 m that do up to 10 m/s.
  [[nodiscard]] static SteeringProfile ship(double metre = 1);
  /// Flies with its neighbours, toward its target if it has one.
  [[nodiscard]] static SteeringProfile flock(double metre = 1);
  /// Walks to its target through a crowd.
  [[nodiscard]] static SteeringProfile pedestrian(double metre = 1);
};

}  // namespace wend
