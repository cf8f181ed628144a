#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "wend/core/agent.hpp"
#include "wend/platformer/platform_pathfinder.hpp"

namespace wend {

namespace platforms {
struct AgentCore;
}

/// Lengths are in the map's units.
struct PlatformAgentSettings {
  double height = 1;          ///< 0.001 to 1e6.
  double width = 0.5;         ///< 0 to 1e6.
  double max_slope = 50;      ///< Degrees, 0 to 180. 90 adds walls, and 180 ceilings.
  double corner_cost = 0;     ///< As in `PathFilter2`.
  double speed = 4;           ///< Units a second, 0.001 to 1e6.
  double climb_speed = 2;     ///< The same, on a `climb` link and an `elevator` link without a reach.
  double gravity = 30;        ///< Units a second squared, 0.001 to 1e9.
  double corner_time = 0;     ///< Seconds, 0 to 60, that it takes to turn round a corner of 90 degrees.
  double review_time = 0.25;  ///< Seconds, 0.001 to 1e6, between checks of its whole path, and tries for a missing one.
  double stuck_time = 2;      ///< Seconds, 0.001 to 1e6, without progress on a handed step before it is `stuck`.
  double max_wait = 30;  ///< Seconds, 0.001 to 1e6, of waiting for a link to come within reach before it is `stuck`.
  std::optional<double> snap;  ///< 0 to 1e9: how far its start and goals may lie from the ground. Default: its height.
  /// Expansions of its search for each step, or 0 for no limit. It stands still until the search ends.
  std::size_t search_budget = 0;
  CostProfile costs;
  /// The kinds of step that the game's own controller takes. See `PlatformAgent::handed_step`.
  std::vector<StepKind> handed;

  /// Names the first field that is out of range.
  [[nodiscard]] Result<void> validate() const;
  /// What it may cross. The result points at `costs`.
  [[nodiscard]] PathFilter2 filter() const { return {&costs, height, width, max_slope, corner_cost}; }
};

struct PlatformEvent {
  EventKind kind = EventKind::arrived;
  DVec2 position{};                         ///< Its feet.
  LinkId link;                              ///< For `link_started` and `link_ended`.
  StepKind link_kind = StepKind::walk;      ///< The same.
  bool completed = true;                    ///< For `link_ended`. False: it turned back, or was teleported.
  PathReason reason = PathReason::arrived;  ///< For `failed`.
  TagSet tags;                              ///< For `tags_changed`.
  double speed = 0;                         ///< Units a second, for `landed`.
};

/// A character that finds and follows paths on a `PlatformMap`: see docs/platformer-agents.md. Move the map's surfaces
/// first and then step the agents. Refused input changes nothing. Once warmed up, only errors and drawing allocate.
class PlatformAgent {
 public:
  /// Stands it on the nearest ground that is not too steep, and fails if there is none within its snap distance. The
  /// map and its pathfinder must outlive it and stay where they are. Agents on one thread may share the pathfinder.
  [[nodiscard]] static Result<PlatformAgent> create(const PlatformMap& map, PlatformPathfinder& pathfinder,
                                                    DVec2 position, const PlatformAgentSettings& settings = {});
  PlatformAgent(PlatformAgent&& other) noexcept;
  PlatformAgent& operator=(PlatformAgent&& other) noexcept;
  ~PlatformAgent();

  // Each order replaces the one before. An agent in the air or on a link comes down first. A goal rides the surface
  // that it is on.

  /// If it cannot get there it goes as near as it can, and goes on when a way opens.
  Result<void> go_to(DVec2 goal);
  /// To whichever goal is cheapest to reach.
  Result<void> go_to(std::span<const DVec2> goals);
  /// Call it whenever the target has moved. The agent heads for where the target stands, or will land under the agent's
  /// own gravity, and stops `distance` short of it: 0 to 1e9.
  Result<void> chase(DVec2 target, DVec2 velocity = {0, 0}, double distance = 0);
  /// Visits two or more points in turn, for ever, and pauses at each for 0 to 1e6 seconds. It skips one that it fails
  /// to reach.
  Result<void> patrol(std::span<const DVec2> points, double pause = 0);
  /// Visits reachable places within `radius`, 0 or more, of where it is now. The same seed gives the same places.
  Result<void> wander(std::uint64_t seed, double radius, double pause = 0);
  void stop();

  /// As `create` does. It keeps its order, and gives up a link or a handed step.
  Result<void> teleport(DVec2 position);
  Result<void> set_settings(const PlatformAgentSettings& settings);

  /// Advances by 0 to 60 seconds.
  Result<void> step(double seconds);
  /// Those of the last step, in order. They last until the next.
  [[nodiscard]] std::span<const PlatformEvent> events() const;

  /// The step that the game's controller is to take now, with its ends where they are now. A link is handed over only
  /// after its wait, and once it is within reach. A walk may be replaced or withdrawn by any `step`.
  [[nodiscard]] std::optional<PathStep<DVec2>> handed_step() const;
  /// Tells it where the controller has taken its feet. It fails, as the next does, if no step is handed.
  Result<void> report_position(DVec2 position);
  /// The agent stands at the handed step's end. After a miss or a knock-back, call `teleport` instead.
  Result<void> finish_step();

  [[nodiscard]] const PlatformAgentSettings& settings() const;
  /// Of its feet. It catches up with a surface that has moved at its next step, even one of no time.
  [[nodiscard]] DVec2 position() const;
  /// Units a second in the world, during the last step.
  [[nodiscard]] DVec2 velocity() const;
  /// Of length 1, from its feet to its head: the ground's normal, or +Y off the ground.
  [[nodiscard]] DVec2 up() const;
  /// 1 if it last moved to its own right, or else -1.
  [[nodiscard]] int facing() const;
  /// The ground under it. Nothing in the air or on a link.
  [[nodiscard]] std::optional<Place2> place() const;
  /// The tags of `place()`.
  [[nodiscard]] TagSet tags() const;
  /// Where it stands, or will next stand.
  [[nodiscard]] DVec2 footing() const;
  [[nodiscard]] Activity activity() const;
  [[nodiscard]] std::optional<DVec2> goal() const;
  /// Why its path is not complete.
  [[nodiscard]] PathReason reason() const;

  /// Adds its body, the rest of its path and its goal, at z = 0.
  void draw(DebugShapes& shapes, Color color) const;

 private:
  explicit PlatformAgent(std::unique_ptr<platforms::AgentCore> core);
  std::unique_ptr<platforms::AgentCore> core_;
};

}  // namespace wend
