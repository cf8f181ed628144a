#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "wend/platformer/movement.hpp"
#include "wend/platformer/platform_agent.hpp"

namespace wend {

/// A character's body before a tick, as the game's own physics has it.
struct BodyState {
  DVec2 feet{};  ///< The middle of its base.
  DVec2 velocity{};
  bool grounded = true;
};

/// Presses the buttons for one flight: it goes to the start of the run-up, runs, takes off, and corrects for drift.
class FlightPilot {
 public:
  enum class Phase : std::uint8_t { approach, run_up, in_air, landed, missed };

  /// The flight must have been generated for this movement, and the body must be on the ground that it starts from.
  FlightPilot(const MovementProfile& movement, std::shared_ptr<const Flight> flight);

  /// Call it once a tick.
  [[nodiscard]] Buttons steer(const BodyState& body);
  [[nodiscard]] Phase phase() const { return phase_; }

 private:
  void get_ready(const BodyState& body);
  [[nodiscard]] Buttons fly(const BodyState& body);

  MovementProfile movement_;
  std::shared_ptr<const Flight> flight_;
  Phase phase_ = Phase::approach;
  std::size_t tick_ = 0;
};

/// Turns an agent's walks and generated links into buttons for the game's own controller. Give orders to the agent as
/// usual, but let the driver step it.
class ButtonDriver {
 public:
  /// Gives the agent the movement's body, speed and gravity, and has it hand over walks, jumps and falls. The map and
  /// the agent must outlive the driver and stay where they are.
  [[nodiscard]] static Result<ButtonDriver> create(const PlatformMap& map, PlatformAgent& agent,
                                                   const MovementProfile& movement);

  /// Steps the agent by one tick, and gives the buttons to hold during it. After a missed jump or a knock-back, the
  /// agent searches again from where the body lands. No button is pressed on a link that was not generated.
  [[nodiscard]] Result<Buttons> tick(const BodyState& body);
  /// The agent's, during the last tick.
  [[nodiscard]] std::span<const PlatformEvent> events() const { return events_; }

 private:
  ButtonDriver(const PlatformMap& map, PlatformAgent& agent, const MovementProfile& movement)
      : map_(&map), agent_(&agent), movement_(movement) {}

  void step_agent(double seconds);
  /// Nothing if the step is over, and the next may begin in this tick.
  [[nodiscard]] std::optional<Buttons> take_link(const PathStep<DVec2>& step, const BodyState& body);
  [[nodiscard]] std::optional<Buttons> walk(const PathStep<DVec2>& step, const BodyState& body);
  [[nodiscard]] Buttons head_for(double x, const BodyState& body) const;
  [[nodiscard]] bool is_astray(const BodyState& body, DVec2 place) const;

  const PlatformMap* map_;
  PlatformAgent* agent_;
  MovementProfile movement_;
  std::optional<FlightPilot> pilot_;
  LinkId piloted_;
  bool lost_ = false;  ///< The agent must be put where the body is, once that stands.
  std::vector<PlatformEvent> events_;
};

}  // namespace wend
