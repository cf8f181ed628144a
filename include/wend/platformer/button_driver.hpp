#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "wend/platformer/movement.hpp"
#include "wend/platformer/platform_agent.hpp"

namespace wend {

namespace jumps {
struct Trip;
}

/// A character's body before a tick, as the game's own physics has it.
struct BodyState {
  DVec2 feet{};      ///< The middle of its base.
  DVec2 velocity{};  ///< Its own, without that of a platform that carries it.
  bool grounded = true;
};

/// Presses the buttons for one generated link: it goes to the start of the run-up, waits for its moment, runs, takes
/// off, and corrects for drift.
class FlightPilot {
 public:
  enum class Phase : std::uint8_t { approach, run_up, in_air, landed, missed };

  /// The link must have been generated for this movement, and the body must be on the ground that it starts from. With
  /// any other link it has `missed`. The map must outlive the pilot.
  FlightPilot(const PlatformMap& map, LinkId link, const MovementProfile& movement);

  /// Call it once a tick.
  [[nodiscard]] Buttons steer(const BodyState& body);
  [[nodiscard]] Phase phase() const { return phase_; }

 private:
  [[nodiscard]] double run_from() const;
  [[nodiscard]] bool is_due();
  void get_ready(const BodyState& body);
  [[nodiscard]] Buttons fly(const BodyState& body);

  const PlatformMap* map_;
  LinkId link_;
  MovementProfile movement_;
  std::shared_ptr<const jumps::Trip> trip_;
  const Flight* flight_ = nullptr;
  Phase phase_ = Phase::approach;
  std::size_t tick_ = 0;
};

/// Turns an agent's walks, climbs and generated links into buttons for the game's own controller. Give orders to the
/// agent as usual, but let the driver step it.
class ButtonDriver {
 public:
  /// Gives the agent the movement's body, speeds and gravity, and has it hand over walks, jumps, falls and climbs. The
  /// map and the agent must outlive the driver and stay where they are.
  [[nodiscard]] static Result<ButtonDriver> create(const PlatformMap& map, PlatformAgent& agent,
                                                   const MovementProfile& movement);
  ButtonDriver(ButtonDriver&& other) noexcept;
  ButtonDriver& operator=(ButtonDriver&& other) noexcept;
  ~ButtonDriver();

  /// Steps the agent by one tick, and gives the buttons to hold during it. After a missed jump or a knock-back, the
  /// agent searches again from where the body lands. On other links no button is pressed.
  [[nodiscard]] Result<Buttons> tick(const BodyState& body);
  /// The agent's, during the last tick.
  [[nodiscard]] std::span<const PlatformEvent> events() const;

 private:
  class State;
  explicit ButtonDriver(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace wend
