#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wend/collision/collision_scene.hpp"
#include "wend/collision/triangle_tree.hpp"
#include "wend/core/debug_shapes.hpp"
#include "wend/core/tasks.hpp"
#include "wend/navmesh/pathfinder.hpp"
#include "wend/world/event.hpp"
#include "wend/world/flyers.hpp"
#include "wend/world/walker.hpp"

namespace wend {

namespace running {
struct WorldState;
}

enum class Collision : std::uint8_t {
  none,
  fixed,    ///< Static: it blocks agents, and cannot be moved.
  dynamic,  ///< It blocks agents, and pushes them as it moves.
};

/// What lets an agent use an object.
struct Interactable {
  double radius = 2;    ///< Metres, 0 to 1e6, from the middle of the agent's body to the middle of the object's box.
  double cooldown = 0;  ///< Seconds, 0 to 1e6, before it can be used again.
  bool repeatable = true;
  /// The agent must face it, and no other box and no triangle of the level may hide it from the agent's eyes.
  bool require_line_of_sight = false;
  double facing_angle = 60;  ///< Degrees, 0 to 180, by which the agent may look past it and still face it.
};

struct Object {
  std::string name;                  ///< Empty, or unique among the objects.
  Box box{DVec3{-0.5}, DVec3{0.5}};  ///< Metres, before the transform.
  Transform transform;
  Collision collision = Collision::none;
  LayerMask layers = 1;
  bool enabled = true;
  std::optional<Interactable> interactable;
};

struct Trigger {
  std::string name;                  ///< Empty, or unique among the triggers.
  Box box{DVec3{-0.5}, DVec3{0.5}};  ///< Metres, before the transform.
  Transform transform;
  LayerMask layers = 1;
  bool enabled = true;
};

/// How an agent of the crowd steers. Its size and speeds are its walker's.
struct CrowdSettings {
  double priority = 1;  ///< 0.01 to 100. Of two agents, the one with twice the priority gives way half as much.
  ProfileId profile;    ///< From `World::add_crowd_profile`. Default: the world's own.
};

struct AgentSettings {
  std::string name;     ///< Empty, or unique among the agents.
  DVec3 position{0};    ///< Within its height of a floor.
  DVec2 facing{0, 1};   ///< (x, z), not zero.
  bool player = false;  ///< At most one agent is.
  WalkerSettings walker;
  CostProfile costs;
  LayerMask mask = all_layers;  ///< The layers of the objects that it meets and the triggers that it sets off.
  double climb_speed = 2;       ///< Metres a second, 0.01 to 1,000, on a `climb` or `elevator` link.
  double stuck_time = 2;        ///< Seconds, 0.01 to 1e6, without progress before it is `stuck`.
  /// Makes it one of the crowd, which steers round other agents and boxes, never jumps and never leaves the navmesh.
  std::optional<CrowdSettings> crowd;
};

/// `wish` and `sprint` hold until the next input. `jump` and `interact` are presses, which the next step uses up.
struct AgentInput {
  DVec2 wish{0};  ///< (x, z) in the world. A length of 1 or more is full speed.
  bool sprint = false;
  bool jump = false;
  bool interact = false;  ///< Uses the nearest object that it can.
};

struct GoalOptions {
  bool sprint = false;
  PathMethod method = PathMethod::shortest;
  std::optional<double> snap;  ///< As in `PathOptions`.
};

struct AgentState {
  DVec3 position{};  ///< Of its feet.
  DVec3 velocity{};
  DVec2 facing{};
  bool grounded = true;
  std::optional<Place> place;  ///< The floor under it. Nothing over a gap or on a link.
  Activity activity = Activity::idle;
  std::optional<DVec3> goal;
  PathReason reason = PathReason::arrived;  ///< Why its path is not complete.
};

struct WorldSettings {
  /// The expansions, 1 or more, that all agents' searches share in one step. Agents take turns.
  std::size_t search_budget = 4096;
  /// For the crowd and the flyers. Null: the calling thread alone. Results are the same. It must outlive the steps.
  TaskRunner* tasks = nullptr;
};

/// A running scene. Change it between steps, from one thread. A stale handle or a number out of range is an error that
/// changes nothing. Once warmed up, only adding, replacing, listing and drawing allocate.
class World {
 public:
  explicit World(const WorldSettings& settings = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// Navmeshes, links and tags. Agents notice each change at the next step, and carry on over a navmesh that is
  /// replaced. Its address lasts as the world moves.
  [[nodiscard]] NavMap& map();
  [[nodiscard]] const NavMap& map() const;
  /// For queries. The boxes are those of the objects and triggers.
  [[nodiscard]] const CollisionScene& collision() const;
  /// The level's triangles in world space, or null. They hide things, and stop agents in the air and at ledges.
  void set_level(std::shared_ptr<const TriangleTree> level);
  /// Whether no object's box on these layers and no triangle lies between the points.
  [[nodiscard]] bool line_of_sight(DVec3 from, DVec3 to, LayerMask mask = all_layers) const;

  Result<ObjectId> add_object(const Object& object);
  Result<void> remove(ObjectId id);
  /// Moves, rotates or scales it. At the next step, a dynamic object pushes the agents that were in its way.
  Result<void> move(ObjectId id, const Transform& transform);
  /// The same without passing through what lies between.
  Result<void> teleport(ObjectId id, const Transform& transform);
  Result<void> set_enabled(ObjectId id, bool enabled);
  /// As it is now, or null for a stale handle. The pointer lasts until the next object is added.
  [[nodiscard]] const Object* object(ObjectId id) const;
  /// A handle that names nothing if there is none.
  [[nodiscard]] ObjectId find_object(std::string_view name) const;
  [[nodiscard]] std::vector<ObjectId> objects() const;

  /// Triggers mirror objects. An agent that a trigger leaves, by any of these calls, gets its exit at the next step.
  Result<TriggerId> add_trigger(const Trigger& trigger);
  Result<void> remove(TriggerId id);
  Result<void> move(TriggerId id, const Transform& transform);
  Result<void> teleport(TriggerId id, const Transform& transform);
  Result<void> set_enabled(TriggerId id, bool enabled);
  [[nodiscard]] const Trigger* trigger(TriggerId id) const;
  [[nodiscard]] TriggerId find_trigger(std::string_view name) const;
  [[nodiscard]] std::vector<TriggerId> triggers() const;

  Result<AgentId> add_agent(const AgentSettings& settings);
  Result<void> remove(AgentId id);
  /// Stands it on the floor nearest the point. It keeps its goal.
  Result<void> teleport(AgentId id, DVec3 position);
  /// Takes a position from the game's physics: the agent slides toward it along its floor, for at most 10,000 m, and
  /// keeps its velocity and its path. One that is on a link is left alone.
  Result<void> correct(AgentId id, DVec3 position);
  Result<void> face(AgentId id, DVec2 direction);
  /// While it has a goal, only `interact` counts.
  Result<void> set_input(AgentId id, const AgentInput& input);
  Result<void> set_costs(AgentId id, const CostProfile& costs);
  /// As in `WalkerSettings`.
  Result<void> set_speeds(AgentId id, double speed, double sprint_speed);
  /// The goal rides the navmesh that it is on. An agent in the air or on a link comes down first.
  Result<void> go_to(AgentId id, DVec3 goal, const GoalOptions& options = {});
  /// Drops its goal. An agent on a link finishes it.
  Result<void> stop(AgentId id);
  /// Nothing for a stale handle.
  [[nodiscard]] std::optional<AgentState> agent(AgentId id) const;
  /// As it was added, with later changes. The pointer lasts until the next agent is added.
  [[nodiscard]] const AgentSettings* agent_settings(AgentId id) const;
  [[nodiscard]] AgentId find_agent(std::string_view name) const;
  [[nodiscard]] AgentId player() const;
  [[nodiscard]] std::vector<AgentId> agents() const;
  /// The object that `interact` would use now, for a prompt.
  [[nodiscard]] ObjectId usable_object(AgentId id) const;

  /// Replaces the world's own profile, which starts as `SteeringProfile::pedestrian()`. A crowd's profile perceives the
  /// groups "agents", "obstacles" and "walls", and its target is the next point of the agent's path.
  Result<void> set_crowd_profile(const SteeringProfile& profile);
  Result<ProfileId> add_crowd_profile(const SteeringProfile& profile);
  /// Puts an agent into the crowd, changes its settings there, or with nothing takes it out.
  Result<void> set_crowd(AgentId id, const std::optional<CrowdSettings>& crowd);

  /// In `Space::xyz`. They perceive the boxes of the objects that collide. The first call makes them, and their address
  /// lasts as the world moves.
  [[nodiscard]] Flyers& flyers();
  /// Null until the call above.
  [[nodiscard]] const Flyers* flyers_if_any() const;
  /// A ball among the flyers' percepts, in the group "characters", that stays at the agent's middle: a target to chase.
  Result<PerceptId> percept_of(AgentId id);

  /// Advances by 0 to `max_step_seconds`.
  Result<void> step(double seconds);
  /// Those of the last step, in three runs: each agent's movement in turn, the triggers, and the interactions. They and
  /// their names stay valid until the next step, whatever is changed meanwhile.
  [[nodiscard]] std::span<const Event> events() const;
  /// Seconds stepped so far.
  [[nodiscard]] double time() const;

  /// Adds the agents, their paths, the objects, the triggers and the flyers. `map().draw()` gives the navmeshes.
  /// An agent to which `team` gives a colour is drawn in it, with no name and no path.
  void draw(DebugShapes& shapes, const std::function<std::optional<Color>(AgentId)>& team = {}) const;
  /// As `Steering::draw_insight`, for an agent of the crowd.
  Result<void> draw_insight(AgentId id, double size, DebugShapes& shapes);

 private:
  std::unique_ptr<running::WorldState> state_;
};

}  // namespace wend
