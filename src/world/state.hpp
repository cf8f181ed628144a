#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "wend/core/internal/pool.hpp"
#include "wend/world/world.hpp"
#include "world/airspace.hpp"
#include "world/crossing.hpp"
#include "world/mirrors.hpp"
#include "world/name_table.hpp"

namespace wend::running {

struct Crowd;

/// A handle as a collider's or a body's `user`, and back.
template <class Id>
[[nodiscard]] std::uint64_t to_user(Id id) {
  return std::uint64_t{id.generation} << 32U | id.index;
}
template <class Id>
[[nodiscard]] Id from_user(std::uint64_t user) {
  return {static_cast<std::uint32_t>(user), static_cast<std::uint32_t>(user >> 32U)};
}

struct ObjectEntry {
  Object given;
  std::string_view name;
  ColliderId collider;  ///< Always disabled for `Collision::none`.
  double usable_from = 0;
  std::optional<Box> moved_from;  ///< Its bounds before it moved, until the step that follows.
};

struct TriggerEntry {
  Trigger given;
  std::string_view name;
  ColliderId collider;
};

/// A point of a route, and how it is reached from the one before.
struct Waypoint {
  Place place;
  StepKind kind = StepKind::walk;
  LinkId link;
};

struct Goal {
  DVec3 point{};
  std::optional<Place> anchor;  ///< The floor that carries it.
  DVec3 offset{};               ///< From the anchor.
  GoalOptions options;

  [[nodiscard]] DVec3 where(const NavMap& map) const {
    const auto floor = anchor ? map.position(*anchor) : std::nullopt;
    return floor ? *floor + offset : point;
  }
};

struct Journey {
  std::optional<Goal> goal;
  std::vector<Waypoint> route;
  std::size_t next = 0;
  PathReason reason = PathReason::arrived;
  std::optional<PathReason> reported;  ///< The failure that it has told of, and has not moved on from.
  bool wants_plan = false;
  bool retried = false;     ///< It has asked for a new path since it came to a halt.
  bool carries_on = false;  ///< Only a swap has put its route in doubt, so it need not stand for the search.
  LinkId waiting_for;
  double waited = 0;
  double nearest = std::numeric_limits<double>::infinity();  ///< That it has been to the next waypoint.
  double stalled = 0;                                        ///< Seconds since it last came nearer.
  std::optional<Crossing> crossing;

  [[nodiscard]] bool walks_while_planning() const { return carries_on && next < route.size() && !route[next].link; }
};

struct Agent {
  AgentSettings given;
  Walker walker;
  std::string_view name;
  BodyId body;
  AgentInput input;
  Journey journey;
  std::vector<ObjectId> touching;

  [[nodiscard]] DVec3 position() const { return journey.crossing ? journey.crossing->position() : walker.position(); }
  [[nodiscard]] DVec3 velocity() const { return journey.crossing ? journey.crossing->velocity() : walker.velocity(); }
};

template <class Entry, class Id>
struct Things {
  internal::Pool<Entry, Id> pool;
  NameTable<Id> names;

  [[nodiscard]] std::string_view name_of(Id id) const {
    const Entry* entry = pool.find(id);
    return entry != nullptr ? entry->name : names.last_name(id);
  }
};

/// The one search that agents take turns at.
struct Planner {
  Pathfinder finder;
  AgentId searching;
  std::size_t spent = 0;   ///< On that search, in earlier steps.
  std::uint32_t turn = 0;  ///< The agent's slot that is asked next.
  std::uint64_t revision = 0;
};

/// What a step does for an agent's slot. It is kept apart, so that passing over a calm crowd reads none of its agents.
enum class Care : std::uint8_t {
  vacant,
  alone,    ///< Not of the crowd.
  stirred,  ///< Of the crowd, and in need of more than steering.
  calm,
};

struct WorldState {
  explicit WorldState(const WorldSettings& given);
  ~WorldState();

  WorldSettings settings;
  NavMap map;
  Planner planner;
  std::vector<std::pair<MeshId, std::uint32_t>> editions;  ///< At the last step, by the navmeshes' slots.
  CollisionScene collision;
  std::shared_ptr<const TriangleTree> level;
  Things<ObjectEntry, ObjectId> objects;
  Things<TriggerEntry, TriggerId> triggers;
  Things<Agent, AgentId> agents;
  std::vector<Care> care;
  std::unique_ptr<Crowd> crowd;        ///< Null until it is needed.
  std::unique_ptr<Airspace> airspace;  ///< The same.
  BoxMirror flyers_boxes{all_layers, "obstacles"};
  AgentId player;
  double time = 0;
  std::vector<ObjectId> moved_objects;
  std::vector<Event> events;

  // Scratch.
  std::vector<WalkNote> notes;
  std::vector<ColliderId> overlaps;
};

/// One agent's part of a step.
struct Turn {
  WorldState& world;
  AgentId id;
  Agent& agent;

  Event& emit(EventKind kind) const;
  void walk(const WalkInput& input, double seconds) const;
  void push(DVec2 offset) const;
  /// Raises `collide`, unless they touched already.
  void touch(ColliderId collider) const;
};

/// swaps.cpp: takes the agents over to the navmeshes that have been replaced since the last step.
void follow_swaps(WorldState& world);
/// planner.cpp: spends a step's budget on the agents that want a path.
void plan(WorldState& world);
/// journey.cpp: follows the agent's route or link, and returns the seconds that are left once it has neither.
[[nodiscard]] double travel(const Turn& turn, double seconds);
/// journey.cpp: raises `arrived` or `failed` at the end of a route, and returns whether the agent is free.
bool finish_route(const Turn& turn);
/// journey.cpp: sets out from where the agent stands.
void start_link(const Turn& turn, const Waypoint& far_end);
/// journey.cpp: uses up some of `seconds` on the agent's link, and returns whether it is across.
[[nodiscard]] bool cross_link(const Turn& turn, double& seconds);
/// agents.cpp: for when the agent's route, and a search for it, no longer start where it is or serve its goal.
void drop_route(WorldState& world, AgentId id, Journey& journey);
/// agents.cpp: nothing for an agent that is gone.
[[nodiscard]] std::optional<Airspace::Ball> ball_of(const WorldState& world, AgentId id);
/// contacts.cpp: lets the boxes that have moved into the agent push it. It stood at `before` when they set out.
void yield_to_boxes(const Turn& turn, const Box& before);
/// contacts.cpp: raises `collide` for the boxes that it now touches, and forgets those that it has left.
void update_contacts(const Turn& turn);
/// interact.cpp
[[nodiscard]] ObjectId usable_object(const WorldState& world, const Agent& agent);
void interact(const Turn& turn);

// crowd/roster.cpp. All but the last serve any agent, whether or not the world has a crowd.
/// Makes the agent one of the crowd, or one whom the crowd merely sees.
Result<void> enrol(WorldState& world, AgentId id, const std::optional<CrowdSettings>& settings);
void dismiss(WorldState& world, AgentId id);
/// Tells the crowd that the agent's orders, route or position have changed.
void stir(WorldState& world, std::uint32_t slot);
/// The same, and it forgets where it was resting.
void uproot(WorldState& world, AgentId id);
[[nodiscard]] bool is_queueing(const WorldState& world, AgentId id);

// crowd/step.cpp, for a world that has a crowd.
/// Takes in what the game has moved since the last step.
void prepare_crowd(WorldState& world, double seconds);
void move_crowd(WorldState& world, double seconds);
/// Takes the calm members' bodies to where they are. While there are no triggers, a step does not.
void move_bodies(WorldState& world);

}  // namespace wend::running
