#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "wend/platformer/platform_agent.hpp"
#include "wend/world/event.hpp"
#include "wend/world/flyers.hpp"

namespace wend {

struct PlatformWorldSettings {
  /// For the flyers. Null: the calling thread alone. Results are the same. It must outlive the steps.
  TaskRunner* tasks = nullptr;
};

/// A running 2D scene: a map and named agents, with the events of a `World`. A game that keeps its own list of
/// characters needs only `PlatformAgent`. Change it between steps, from one thread.
class PlatformWorld {
 public:
  explicit PlatformWorld(const PlatformWorldSettings& settings);
  PlatformWorld();
  PlatformWorld(PlatformWorld&& other) noexcept;
  PlatformWorld& operator=(PlatformWorld&& other) noexcept;
  ~PlatformWorld();

  /// Their addresses last as the world moves. The agents share the pathfinder, so a step ends a search in hand.
  [[nodiscard]] PlatformMap& map();
  [[nodiscard]] const PlatformMap& map() const;
  [[nodiscard]] PlatformPathfinder& pathfinder();

  /// The name must be unique, and not empty.
  Result<AgentId> add_agent(std::string_view name, DVec2 position, const PlatformAgentSettings& settings = {});
  Result<void> remove(AgentId id);
  /// Stands it on the ground nearest the point. It keeps its order.
  Result<void> teleport(AgentId id, DVec2 position);
  /// Null for a stale handle. It lasts until the agent is removed.
  [[nodiscard]] PlatformAgent* agent(AgentId id);
  [[nodiscard]] const PlatformAgent* agent(AgentId id) const;
  [[nodiscard]] std::string_view name(AgentId id) const;
  /// A handle that names nothing if there is none.
  [[nodiscard]] AgentId find_agent(std::string_view name) const;
  [[nodiscard]] std::vector<AgentId> agents() const;

  /// As `PlatformAgent::go_to`, and it ends a chase.
  Result<void> go_to(AgentId id, DVec2 goal);
  /// At each step the agent is told to chase the other's footing, until `go_to`, `stop` or that one's removal.
  Result<void> chase(AgentId id, AgentId target, double distance = 0);
  /// Ends a chase, and any other order.
  Result<void> stop(AgentId id);

  /// In `Space::xy`. They perceive the surfaces' segments, but no one-way platform. The first call makes
  /// them, and their address lasts as the world moves.
  [[nodiscard]] Flyers& flyers();
  /// Null until the call above.
  [[nodiscard]] const Flyers* flyers_if_any() const;
  /// A ball among the flyers' percepts, in the group "characters", that stays at the agent's middle: a target to chase.
  Result<PerceptId> percept_of(AgentId id);

  /// Advances the map's clock, and then each agent in turn, by 0 to 60 seconds.
  Result<void> step(double seconds);
  /// Those of the last step, with positions at z = 0. They and their names stay valid until the next step.
  [[nodiscard]] std::span<const Event> events() const;
  /// Seconds stepped so far.
  [[nodiscard]] double time() const;

  /// Adds the agents, with their names and paths, and the flyers.
  void draw(DebugShapes& shapes) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wend
