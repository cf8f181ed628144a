#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "wend/core/vector.hpp"

// A behaviour turns what an agent perceives into a wanted direction and a strength m. Each receptor, at an angle e from
// that direction, then scores
//
//   m * mapping(e / (sensitivity + sensitivity_offset)) * multiplier * significance * the receptor's magnitude
//
// or 0 past that window. Lengths are in the caller's units, and at most 1e6.
namespace wend {

/// What t, from 0 to 1, becomes.
enum class Mapping : std::uint8_t {
  constant,         ///< 1
  linear,           ///< t
  inverse_linear,   ///< 1 - t
  squared,          ///< t * t
  inverse_squared,  ///< 1 - t * t
  root,             ///< sqrt(t)
  inverse_root,     ///< 1 - sqrt(t)
};

/// How a score joins the receptor's value so far, which starts at 0. Dividing by 0 changes nothing.
enum class Combine : std::uint8_t { maximum, minimum, sum, difference, product, quotient };

/// The two objectives that a profile starts with.
inline constexpr int interest = 0;
inline constexpr int danger = 1;

/// Which percepts a behaviour reacts to, nearest first. Distance runs to a percept's surface, and is 0 inside it.
struct Reach {
  std::string group = "obstacles";
  double inner = 0;                           ///< Nothing nearer counts.
  double outer = 10;                          ///< Nothing further counts. At least `inner`.
  Mapping mapping = Mapping::inverse_linear;  ///< From the way between the two radii to the strength.
  /// 1 to 64: only the nearest of the group count. A profile's behaviours on one group share the greatest.
  int most = 16;
};

/// How a behaviour writes to the context map.
struct Scoring {
  int objective = interest;  ///< An index into the profile's objectives.
  double multiplier = 1;     ///< -1e6 to 1e6.
  Mapping mapping = Mapping::inverse_linear;
  double sensitivity_offset = 0;  ///< Degrees, -360 to 360. A window of 0 or less scores nothing.
  Combine combine = Combine::maximum;
  /// For flight: the normal, in the world and not zero, of a plane on to which offsets and velocities are first
  /// flattened. Percepts are still found by their true distance.
  std::optional<DVec3> flatten;
};

/// Toward the nearest point of each percept: a ball, a box or a wall. Written to `danger`, it marks obstacles.
struct Seek {
  Reach reach;
  Scoring scoring;
};

/// The opposite way.
struct Flee {
  Reach reach;
  Scoring scoring;
};

/// Toward where each percept's centre will be by the time that the agent, at top speed, could cover today's distance.
struct Pursue {
  Reach reach;
  Scoring scoring;
  double max_prediction = 2;  ///< Seconds, 0 to 1,000.
};

/// The opposite way.
struct Evade {
  Reach reach;
  Scoring scoring;
  double max_prediction = 2;  ///< Seconds, 0 to 1,000.
};

/// Round each percept. The direction n to it is the normal of a plane, and e = |angle(receptor, n) - (90 - bend)|.
struct Avoid {
  Reach reach;
  Scoring scoring;
  double plane_bend = 0;  ///< Degrees, 0 to 90, by which the best way tilts toward the percept.
  /// Multiplies each score by 1 - angle(receptor, h) / 180, where h is the direction of the agent's velocity.
  bool use_velocity = false;
  /// Takes h from `default_orientation` even when the agent moves. Only with `use_velocity`.
  bool use_orientation = false;
  /// In the agent's own space, and not zero: h for an agent that stands still. Default: its forward.
  std::optional<DVec3> default_orientation;
};

/// The better of two directions, at `angle` either side of each percept, in the sensor's level plane.
struct PlanarAvoid {
  Reach reach;
  Scoring scoring;
  double angle = 90;  ///< Degrees, 0 to 180.
};

/// The way that each percept faces.
struct Adjust {
  Reach reach{.group = "agents"};
  Scoring scoring;
};

/// Scores each receptor by how soon the agent would hit something if it went that way at its wanted speed: `weight`
/// times (1 / time - 1 / `horizon`) for a square hit on the worst percept, and less for a glancing one. Unlike the
/// others it also brakes, and slides the agent along what it is about to touch. Agents that both have it share the work
/// by their priorities. It looks from the agent's centre, whatever the receptors' offsets.
struct AvoidCollisions {
  std::string group = "agents";
  double range = 4;            ///< From the agent's centre to a percept's surface.
  int most = 8;                ///< 1 to 64: only the nearest count.
  int objective = danger;      ///< Scores join it by maximum.
  double weight = 1;           ///< Seconds, 0 to 1e6.
  double horizon = 4;          ///< Seconds, 0.01 to 1,000.
  double margin = 0.2;         ///< 0 to 10: the room that it likes to keep, as a share of the two radii.
  double keep_right = 0.3;     ///< -1 to 1: how much it prefers to pass on the right, as a share of the two radii.
  double braking_time = 0.36;  ///< Seconds, 0.01 to 100, in which it may at most close a gap.
};

/// Toward the agent's target, at any range, with a strength of 1.
struct Follow {
  Scoring scoring;
};

/// As Follow, but it slows down and stops there, or keeps pace with a target that moves. With no target, the agent
/// stands. A profile has at most one.
struct Arrive {
  Scoring scoring;
  double stop_radius = 0.05;  ///< 0 or more.
  double slow_radius = 2;     ///< At least `stop_radius`. Within it, the speed is in proportion to the distance.
};

/// The way that the agent's target faces, if that is a percept.
struct Align {
  Scoring scoring;
};

/// Round the agent's target.
struct Orbit {
  Scoring scoring;
  double radius = 5;  ///< Above 0. It turns straight in or out from half a radius off the circle.
  /// In the world, and not zero: it goes counter-clockwise seen from this side. Default: up.
  std::optional<DVec3> axis;
};

/// Toward a heading that drifts smoothly, by the agent's seed.
struct Wander {
  Scoring scoring;
  double spread = 45;  ///< Degrees, 0 to 89, by which it leads the agent's forward at most.
  double period = 2;   ///< Seconds, 0.01 to 1e6, between changes of mind.
};

/// An agent and one percept in its reach, in the world.
struct Sighting {
  DVec3 position{};  ///< The agent's.
  DVec3 velocity{};
  DVec3 forward{};
  DVec3 direction{};  ///< To the percept's nearest point, of length 1.
  double distance = 0;
  DVec3 percept_velocity{};
  double percept_radius = 0;
};

struct Wish {
  DVec3 direction{0};   ///< In the world. Zero, or anything not finite, scores nothing.
  double strength = 1;  ///< -1e6 to 1e6. It multiplies the reach's own.
};

/// Your own behaviour. `wish` gets a batch of agents' sightings, and fills in a wish for each. It may be called on many
/// threads at once, and must not throw. With an empty group, each agent has one sighting, of its target if it has one.
struct CustomBehaviour {
  Reach reach;
  Scoring scoring;
  std::function<void(std::span<const Sighting> sightings, std::span<Wish> wishes)> wish;
};

/// Keeps each receptor's last value where that is greater, fading it by 1 / (1 + elapsed / `memory`) at each decision.
struct Retention {
  int objective = danger;
  double memory = 0.5;  ///< Seconds, 0.001 to 1e6.
};

/// Multiplies each value by 1 - `strength` * angle(receptor, the agent's forward) / 180.
struct Stabilization {
  int objective = interest;
  double strength = 0.5;  ///< 0 to 1.
};

/// Moves each value toward the mean of its neighbours.
struct Smoothing {
  int objective = danger;
  double amount = 0.5;  ///< 0 to 1.
};

using Behaviour = std::variant<Seek, Flee, Pursue, Evade, Avoid, PlanarAvoid, Adjust, AvoidCollisions, Follow, Arrive,
                               Align, Orbit, Wander, CustomBehaviour>;
using Processor = std::variant<Retention, Stabilization, Smoothing>;

}  // namespace wend
