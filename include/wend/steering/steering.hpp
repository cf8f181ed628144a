#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wend/core/debug_shapes.hpp"
#include "wend/core/handle.hpp"
#include "wend/core/result.hpp"
#include "wend/core/tasks.hpp"
#include "wend/steering/profile.hpp"

namespace wend {

namespace steering {
struct State;
}

using ProfileId = Handle<struct ProfileKind>;
/// An obstacle, a wall or an agent: agents are percepts too.
using PerceptId = Handle<struct PerceptKind>;

/// Each coordinate, length and speed lies within this. An agent that reaches it goes no further.
inline constexpr double max_steering_extent = 1e6;

/// Something to perceive: a ball, or a box with its edges rounded by `radius`. Wend does not move it.
struct Percept {
  std::string group = "obstacles";  ///< Not empty. A group holds up to 1,048,576 percepts.
  DVec3 position{0};                ///< Its centre. In a plane, the height is that of its foot.
  double radius = 0;                ///< 0 or more.
  DVec3 half_size{0};               ///< Of its box, in its own space; each 0 or more.
  std::optional<DVec3> velocity;    ///< Default: tracked from its positions.
  std::optional<DVec3> forward;     ///< Not zero. Default: the space's own, which leaves a box axis-aligned.
  std::optional<DVec3> up;          ///< For flight. Not along `forward`.
  double significance = 1;          ///< 0 to 1,000: multiplies its scores.
  /// In a plane, things perceive each other only where their heights overlap. Above 0.
  double height = std::numeric_limits<double>::infinity();
};

/// A percept that is a line segment: an edge of a navmesh or a 2D collider, or in flight a rod.
struct Wall {
  std::string group = "walls";
  DVec3 from{0};
  DVec3 to{0};  ///< Not `from`.
  /// Its half thickness. Below 0, the wall has already been moved out by that much for agents' bodies, as a navmesh's
  /// edge has: AvoidCollisions then keeps away only what is left of an agent's radius.
  double radius = 0;
  bool one_sided = false;  ///< In a plane: it is perceived only from its left, seen from above.
  double height = std::numeric_limits<double>::infinity();  ///< Over its higher end. It starts at its lower one.
};

struct SteeringAgent {
  ProfileId profile;
  std::string group = "agents";  ///< Where others perceive it.
  DVec3 position{0};
  DVec3 velocity{0};
  std::optional<DVec3> forward;  ///< Not zero. Default: along its velocity, or else the space's own.
  double radius = 0.5;           ///< 0 or more.
  double max_speed = 1.5;        ///< Units a second, 0 or more.
  double significance = 1;       ///< As for a percept.
  double height = std::numeric_limits<double>::infinity();  ///< As for a percept.
  double priority = 1;  ///< 0.001 to 1,000. Of two agents, the one with twice the priority gives way half as much.
  /// Seconds, 0 to 1,000, between decisions. In between it carries on with the last one, and does not brake.
  double interval = 0;
  std::optional<std::uint32_t> seed;  ///< For Wander. Default: one of its own.
};

enum class WaypointMode : std::uint8_t { once, loop, back_and_forth };

enum class Formation : std::uint8_t { column, row, wedge, ring, grid };

struct Decision {
  DVec3 direction{0};  ///< In the world: of length 1, or zero for none.
  double speed = 0;    ///< Before braking.
  int receptor = -1;   ///< The one chosen, or -1.
};

struct PerceptState {
  DVec3 position{};
  DVec3 velocity{};
  DVec3 forward{};
  double radius = 0;
  // The rest is for agents.
  Decision decision;        ///< Its last.
  DVec3 wanted_velocity{};  ///< The decision after the controller and braking.
  std::optional<DVec3> target;
};

/// What an agent makes of its surroundings.
struct Insight {
  /// What Avoid sees of one percept.
  struct Plane {
    PerceptId percept;
    DVec3 normal{};       ///< From the agent toward the percept.
    double bend = 0;      ///< Degrees.
    double strength = 0;  ///< From the distance and the significance.
  };

  std::vector<Receptor> receptors;          ///< Turned as they lie in the world.
  std::vector<std::vector<double>> values;  ///< The context map, by objective and then by receptor.
  std::vector<PerceptId> percepts;          ///< Those it perceives, by group and nearest first.
  std::vector<Plane> planes;
  Decision decision;
};

struct SteeringSettings {
  Space space = Space::xyz;
  TaskRunner* tasks = nullptr;  ///< Null: the calling thread alone. Results are the same. It must outlive the steps.
  double max_substep = 0.05;    ///< Seconds, 0.001 to 60. A longer step is cut into equal parts.
};

/// Agents that steer, and what they perceive. Change it between steps. A stale handle, or a number that is out of range
/// or not finite, is an error that changes nothing. Once warmed up, only adding, waypoints and inspecting allocate.
/// `state`, `move`, `set_max_speed` and `set_target` with a point may run on many threads, each for its own agents.
class Steering {
 public:
  [[nodiscard]] static Result<Steering> create(const SteeringSettings& settings = {});
  Steering(Steering&& other) noexcept;
  Steering& operator=(Steering&& other) noexcept;
  ~Steering();

  [[nodiscard]] Space space() const;

  /// At most 4,096. Fails with the name of the first field that is wrong.
  Result<ProfileId> add_profile(const SteeringProfile& profile);
  /// Changes it for all its agents.
  Result<void> replace(ProfileId id, const SteeringProfile& profile);

  Result<PerceptId> add(const Percept& percept);
  Result<PerceptId> add(const Wall& wall);
  Result<PerceptId> add(const SteeringAgent& agent);
  /// Agents that had it for a target are left with none.
  Result<void> remove(PerceptId id);

  /// Given no velocity, a percept or an agent without a controller gets the one that its moves show over each step.
  /// For other agents this is a correction, from the game's physics say, and they keep their velocity.
  Result<void> move(PerceptId id, DVec3 position, std::optional<DVec3> velocity = {});
  /// It arrives at rest.
  Result<void> teleport(PerceptId id, DVec3 position);
  Result<void> face(PerceptId id, DVec3 forward, std::optional<DVec3> up = {});
  Result<void> set_profile(PerceptId agent, ProfileId profile);
  Result<void> set_max_speed(PerceptId agent, double max_speed);
  Result<void> set_priority(PerceptId agent, double priority);
  Result<void> set_interval(PerceptId agent, double seconds);

  /// The target is what Follow, Arrive, Align and Orbit work from. Each of these calls replaces it.
  Result<void> set_target(PerceptId agent, DVec3 point);
  /// `offset` is in the leader's own space, and turns with it.
  Result<void> set_target(PerceptId agent, PerceptId leader, DVec3 offset = DVec3{0});
  /// Each point is the target until the agent is within `radius` of it. Arrive stops only at the end of a route.
  Result<void> follow_waypoints(PerceptId agent, std::span<const DVec3> points, WaypointMode mode = WaypointMode::once,
                                double radius = 1);
  /// Gives each agent, in order, a slot behind or round the leader as its target. Slots are `spacing` apart.
  Result<void> form_up(PerceptId leader, std::span<const PerceptId> agents, Formation formation, double spacing);
  Result<void> clear_target(PerceptId agent);

  /// Lets the agents decide, and moves them, for 0 to 60 seconds.
  Result<void> step(double seconds);

  /// Nothing for a stale handle.
  [[nodiscard]] std::optional<PerceptState> state(PerceptId id) const;
  [[nodiscard]] std::vector<PerceptId> agents() const;
  /// What the agent would decide now. It changes no later result.
  [[nodiscard]] Result<Insight> inspect(PerceptId agent);

  /// Adds every percept and agent.
  void draw(DebugShapes& shapes) const;
  /// Adds an agent's receptors, context map, decision and the plane of each percept that it avoids, `size` across.
  Result<void> draw_insight(PerceptId agent, double size, DebugShapes& shapes);

 private:
  explicit Steering(std::unique_ptr<steering::State> state);

  std::unique_ptr<steering::State> state_;
};

}  // namespace wend
