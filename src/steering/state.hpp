#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "steering/percept_grid.hpp"
#include "steering/plan.hpp"
#include "wend/core/internal/pool.hpp"
#include "wend/steering/steering.hpp"

namespace wend::steering {

inline constexpr std::uint16_t no_profile = 0xFFFF;
inline constexpr int index_bits = 20;  ///< Of a percept's place in its group.

enum class TargetKind : std::uint8_t { none, point, waypoint, leader };

/// What each step reads of a percept or an agent. An agent in a plane seldom needs the third cache line.
struct alignas(64) Body {
  DVec3 position{0};
  DVec3 target{0};
  Quad velocity;  ///< w: the top speed.

  Quad forward{1, 0, 0, 0};
  Quad decided;  ///< w: the speed.
  float radius = 0;
  float height = 0;
  float significance = 1;
  float priority = 1;
  float interval = 0;
  std::uint32_t generation = 0;  ///< Of its handle, so that a call need not read the entry. 0 in an empty slot.
  std::uint16_t profile = no_profile;
  std::uint16_t group = 0;
  std::int16_t receptor = -1;
  TargetKind target_kind = TargetKind::none;  ///< `waypoint` is one to pass at full speed.
  bool self_moving : 1 = false;               ///< Its controller sets its velocity.
  bool tracked : 1 = false;                   ///< Its velocity comes from its moves.
  bool guided : 1 = false;                    ///< Its entry has a guide.
  bool undecided : 1 = true;

  Quad up{0, 0, 1, 0};
  Quad target_velocity;
  Quad target_forward;
  Quad wanted;  ///< The velocity, for an agent that the game moves.

  [[nodiscard]] Frame frame() const { return {forward.xyz(), up.xyz()}; }
};

/// What moves an agent's target.
struct Guide {
  PerceptId leader;
  DVec3 offset{0};
  std::vector<DVec3> waypoints;
  WaypointMode mode = WaypointMode::once;
  double radius = 0;
  std::size_t legs = 0;  ///< Waypoints passed.
};

/// The rest of a percept or an agent.
struct Entry {
  std::uint32_t member = 0;  ///< Its place in its group's members.
  std::uint32_t seed = 0;
  DVec3 half_size{0};
  DVec3 tracked_from{0};  ///< Where it was at the last step.
  double rise = 0;        ///< Of a wall in a plane, from its `from` to its `to`.
  bool wall = false;
  bool one_sided = false;
  bool listed = false;  ///< Among the guided.
  Guide guide;
  std::vector<float> memory;
};

/// A percept as others see it during one step.
struct alignas(64) Record {
  Quad place;     ///< w: the radius.
  Quad fine;      ///< What rounding took from the position. w: the height of its top.
  Quad velocity;  ///< w: the significance.
  Quad intent;    ///< The velocity that it decided on. w: its priority, or 0 if it will not give way.
};

struct alignas(64) BoxRecord {
  Quad forward;  ///< w, in these three: the half size along it.
  Quad left;
  Quad up;
  Quad bounds;  ///< Half of its size along the world's axes. w: 1 if one-sided.
};

struct Group {
  std::string label;
  std::vector<std::uint32_t> members;  ///< Slots.
  std::size_t agents = 0;
  std::size_t boxes = 0;
  float range = 0;             ///< The longest at which a profile perceives it.
  bool headings_read = false;  ///< By Adjust.
  std::atomic<bool> changed = true;
  std::atomic<bool> moved = false;  ///< A tracked member has moved, or has yet to be seen standing still.

  // By member.
  std::vector<Quad> balls;
  std::vector<std::uint16_t> queues;  ///< Which of `State::queues` an agent joins, or `no_profile`.
  std::vector<Extent> extents;        ///< By chunk.
  Extent extent;
  // In the grid's order.
  PerceptGrid grid;
  std::vector<Record> records;
  std::vector<BoxRecord> box_records;

  [[nodiscard]] bool needs_box_records() const { return boxes > 0 || headings_read; }
  [[nodiscard]] std::uint32_t slot_at(std::uint32_t place) const { return members[grid.order()[place]]; }
};

/// Reading first keeps threads from fighting over the cache line.
inline void set_flag(std::atomic<bool>& flag) {
  if (!flag.load(std::memory_order_relaxed)) flag.store(true, std::memory_order_relaxed);
}

/// An agent, and its place in its group's records.
struct Seat {
  std::uint32_t slot;
  std::uint32_t place;
};

/// One task's working memory.
struct alignas(64) Scratch {
  std::vector<float> rows;
  std::vector<Sighting> sightings;
  std::vector<Wish> wishes;
};

struct State {
  /// Agents of one profile, either all due to decide or none.
  struct Job {
    std::uint32_t queue;
    std::uint32_t begin;
    std::uint32_t end;
  };

  SteeringSettings settings;
  Axes axes;
  double time = 0;
  std::uint32_t added = 0;
  std::vector<Plan> plans;
  internal::Pool<Entry, PerceptId> entries;
  std::vector<Body> bodies;  ///< By slot.
  std::deque<Group> groups;
  std::vector<PerceptId> guided;
  std::vector<std::vector<Seat>> queues;  ///< Two for each profile: those who decide, and those who carry on.
  std::vector<Job> jobs;
  std::vector<Scratch> scratch;

  [[nodiscard]] const Body* body(PerceptId id) const {
    return id && id.index < bodies.size() && bodies[id.index].generation == id.generation ? &bodies[id.index] : nullptr;
  }
  [[nodiscard]] Body* body(PerceptId id) { return const_cast<Body*>(std::as_const(*this).body(id)); }
  [[nodiscard]] Result<Body*> agent(PerceptId id) {
    Body* found = body(id);
    if (found != nullptr && found->profile != no_profile) return found;
    return not_an_agent(id);
  }
  [[nodiscard]] tl::unexpected<Error> not_an_agent(PerceptId id) const;
};

/// targets.cpp: moves the targets that follow a leader or waypoints.
void update_targets(State& state);
/// snapshot.cpp: sorts each group that has changed, and records its members as they are now. Agents whose turn comes
/// within `seconds` are marked as due.
void take_snapshot(State& state, double seconds);

}  // namespace wend::steering
