#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "collision/box_grid.hpp"
#include "wend/collision/collision_scene.hpp"

namespace wend::collision {

/// Turns the motion of triggers and bodies into events. It keeps no list of who is inside: a pair is inside exactly
/// while its boxes touch and its masks meet, so the two cannot disagree.
class TriggerTracker {
 public:
  enum Side : std::uint8_t { triggers, bodies };

  /// What the tracker needs of a trigger or a body. With no bit in its mask, it meets nothing.
  struct Member {
    Box box;
    LayerMask mask = 0;
    std::uint32_t generation = 0;
    std::uint64_t user = 0;
  };

  /// Adds a member, or changes it in an instant.
  void put(Side side, std::uint32_t index, const Member& member);
  void remove(Side side, std::uint32_t index);
  /// Adds a straight leg to the way that a member takes during this step.
  void move(Side side, std::uint32_t index, const Box& to);
  std::span<const TriggerEvent> take_events();

  /// Each trigger is filed under a box that holds its present one.
  [[nodiscard]] const BoxGrid& trigger_grid() const { return groups_[triggers].grid; }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  struct Waypoint {
    Box box;
    double distance = 0;  ///< From the start of the step.
    std::uint32_t next = none;
  };
  /// Its `box` is the one at the start of the step.
  struct Track : Member {
    Box swept;
    std::uint32_t first = none;
    std::uint32_t last = none;
  };
  struct Group {
    std::vector<Track> tracks;
    std::vector<std::uint32_t> moved;
    BoxGrid grid;
  };
  /// A trigger's index and a body's.
  using Pair = std::pair<std::uint32_t, std::uint32_t>;
  struct TimedEvent {
    double time = 0;
    std::size_t sequence = 0;
    TriggerEvent event;
  };
  class Cursor;

  void settle();
  void find_pairs(Side side, std::uint32_t index, const Box& box, DVec3 motion);
  void find_pairs_along(Side side, std::uint32_t index);
  void sort_pairs();
  void follow(Pair pair);
  [[nodiscard]] TriggerEvent event_of(Pair pair, TriggerEvent::Kind kind) const;

  std::array<Group, 2> groups_;
  std::vector<Waypoint> waypoints_;
  std::vector<Pair> pairs_;
  std::vector<TimedEvent> timed_;
  std::vector<TriggerEvent> pending_;
  std::vector<TriggerEvent> taken_;
};

}  // namespace wend::collision
