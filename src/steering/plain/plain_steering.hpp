#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wend/steering/steering.hpp"

// Context steering as the public headers define it: one agent at a time, in double precision and the caller's axes. It
// shares no code with the batches, and is their oracle in tests and their baseline in benchmarks.
namespace wend::steering::plain {

struct Agent {
  DVec3 position{0};
  DVec3 velocity{0};
  std::optional<DVec3> forward;  ///< Default: the space's own.
  std::optional<DVec3> up;       ///< For flight.
  double max_speed = 1.5;
  double height = std::numeric_limits<double>::infinity();
  std::optional<DVec3> target;
  std::optional<DVec3> target_forward;  ///< If the target is a percept.
};

/// A right-handed orientation.
struct Pose {
  DVec3 forward{};
  DVec3 left{};
  DVec3 up{};
};

/// A box with rounded edges. A ball and a wall are both such boxes.
struct Body {
  std::size_t index = 0;  ///< Among the percepts, with the walls counted after them.
  DVec3 centre{};
  Pose pose;
  DVec3 half_size{};  ///< Forward, left and up.
  double radius = 0;
  bool one_sided = false;
  DVec3 velocity{};
  double significance = 1;
  double distance = 0;  ///< From the agent to its surface.
};

/// The decisions of one agent, or of many if the profile has no Retention. It leaves out AvoidCollisions, Wander,
/// loyalty and interpolation, and checks nothing: give it only what `Steering` accepts.
class Solver {
 public:
  /// What the profile perceives of a group.
  struct Group {
    std::string name;
    double range = 0;
    std::size_t most = 0;
    std::vector<Body> nearest;
  };

  /// `receptors` are in the agent's own space, and stand in for the profile's sensor.
  Solver(Space space, SteeringProfile profile, std::vector<Receptor> receptors);

  /// The chosen receptor, the first of equals, or -1 to stop. `elapsed` is the seconds since the last decision.
  /// It allocates nothing once it has met as many percepts in range.
  int decide(const Agent& agent, std::span<const Percept> percepts, std::span<const Wall> walls = {},
             double elapsed = 0);

  /// For Smoothing: each receptor's neighbours.
  void set_neighbours(std::vector<std::vector<std::size_t>> neighbours);

  // What the last decision rested on.

  /// By objective, and then by receptor.
  [[nodiscard]] const std::vector<std::vector<double>>& values() const { return values_; }
  /// Turned as they lie in the world.
  [[nodiscard]] const std::vector<Receptor>& receptors() const { return turned_; }
  [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }
  /// The weighted sum of a receptor's values.
  [[nodiscard]] double worth(std::size_t receptor) const;
  /// How far its values are over their limits, in all.
  [[nodiscard]] double excess(std::size_t receptor) const;

 private:
  struct Writer;

  void turn_sensor(const Agent& agent, const Pose& pose);
  void perceive(const Agent& agent, std::span<const Percept> percepts, std::span<const Wall> walls);
  void process(const Pose& pose, double elapsed);
  [[nodiscard]] int choose() const;

  Space space_;
  SteeringProfile profile_;
  Pose sensor_pose_;
  std::vector<Receptor> own_;
  std::vector<Receptor> turned_;
  std::vector<std::vector<std::size_t>> neighbours_;
  std::vector<Group> groups_;
  std::vector<std::vector<double>> values_;
  std::vector<std::vector<double>> memories_;  ///< By processor.
  std::vector<double> scratch_;                ///< One number a receptor.
};

}  // namespace wend::steering::plain
