#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "wend/core/result.hpp"
#include "wend/platformer/surface.hpp"

namespace wend {

/// How a game's character moves: docs/jumps.md gives the rules of a tick. Lengths are in the map's units.
struct MovementProfile {
  /// An upright box. Its height and width are 0.001 to 1e6, and its `max_slope` is 0 to 75.
  AgentBody body{1, 0.5, 50};
  double speed = 4;  ///< Units a second in x, on slopes too: 0.001 to 1e6.
  /// Units a second squared, 0.001 or more, for speeding up and for braking. Infinity: at once.
  double ground_acceleration = std::numeric_limits<double>::infinity();
  double air_acceleration = std::numeric_limits<double>::infinity();  ///< The same.
  double gravity = 30;                                                ///< Units a second squared, 0.001 to 1e9.
  double max_fall_speed = std::numeric_limits<double>::infinity();    ///< Units a second, 0.001 or more.
  /// 0 to 1e6. A jump starts at the speed `sqrt(2 * gravity * jump_height)`. At 0 it only falls and drops.
  double jump_height = 2.5;
  double jump_cut = 1;  ///< 0 to 1: the share of its upward speed that it keeps when jump is let go. 1: a fixed jump.
  int air_jumps = 0;    ///< 0 to 8.
  bool drop_through = true;           ///< Holding down lets it through one-way platforms.
  double tick_rate = 60;              ///< Ticks a second, 10 to 1,000.
  std::optional<double> climb_speed;  ///< Units a second on a ladder, 0.001 to 1e6. Default: half of `speed`.

  /// Names the first field that is out of range.
  [[nodiscard]] Result<void> validate() const;
  bool operator==(const MovementProfile&) const = default;
};

/// What is held down during one tick.
struct Buttons {
  bool left = false;
  bool right = false;
  bool jump = false;
  bool down = false;
  bool climb = false;
  bool operator==(const Buttons&) const = default;
};

/// An upright strip of the world that a body can hold on to.
struct Ladder {
  DVec2 bottom{};     ///< The middle of its lower end, within 1e9.
  double height = 0;  ///< 0 to 1e9.
  double width = 0;   ///< 0 to 1e9.
};

/// One jump, fall or drop, perhaps by way of a ladder, tick by tick. Points are where the middle of the body's base is,
/// in the world.
struct Flight {
  struct Tick {
    Buttons buttons;
    DVec2 position{};  ///< After the tick.
  };
  /// When one moving platform allows the take-off, by the map's clock.
  struct Gate {
    struct Window {
      double from = 0;
      double to = 0;
    };
    double period = 1;         ///< Seconds after which it repeats.
    std::vector<Window> open;  ///< Within the first period, in order.
  };

  double run_from = 0;   ///< The x of the standing start of its run-up. Without one it is that of `take_off`.
  DVec2 take_off{};      ///< Where it is before the first tick. Part of the body may be past the ledge.
  double run_speed = 0;  ///< Its velocity in x at that moment.
  double run_time = 0;   ///< Seconds from `run_from` to `take_off`.
  double tick_rate = 60;
  std::vector<Tick> ticks;  ///< One or more. The last lands.
  std::vector<Gate> gates;  ///< All must be open.

  /// The first time from `earliest` on when it may take off. Infinity if none is in sight.
  [[nodiscard]] double departure(double earliest) const;
  [[nodiscard]] DVec2 landing() const { return ticks.back().position; }
  /// Seconds in the air.
  [[nodiscard]] double duration() const { return static_cast<double>(ticks.size()) / tick_rate; }
};

}  // namespace wend
