#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "wend/core/internal/trig.hpp"
#include "wend/platformer/movement.hpp"

namespace wend::jumps {

/// A range of one coordinate. It starts as all of it.
struct Span {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();

  [[nodiscard]] bool empty() const { return low > high; }
  [[nodiscard]] bool holds(double value) const { return low <= value && value <= high; }
  [[nodiscard]] bool overlaps(Span other) const { return low <= other.high && other.low <= high; }
  [[nodiscard]] double nearest(double value) const { return std::min(std::max(value, low), high); }
  [[nodiscard]] double middle() const { return (low + high) / 2; }
  /// The one that lies toward `side`, -1 or 1.
  [[nodiscard]] double end(int side) const { return side > 0 ? high : low; }
  [[nodiscard]] Span moved(double by) const { return {low + by, high + by}; }
  [[nodiscard]] Span grown(double margin) const { return {low - margin, high + margin}; }
};

[[nodiscard]] inline Span between(double a, double b) { return {std::min(a, b), std::max(a, b)}; }
[[nodiscard]] inline double gap_between(Span a, Span b) { return std::max({0.0, a.low - b.high, b.low - a.high}); }
[[nodiscard]] inline int direction_of(Buttons held) { return (held.right ? 1 : 0) - (held.left ? 1 : 0); }
[[nodiscard]] inline Buttons with_direction(Buttons held, int direction) {
  return {direction == -1, direction == 1, held.jump, held.down, held.climb};
}

/// The rules of one tick, which the search for flights and their pilot share.
struct Ticks : MovementProfile {
  explicit Ticks(const MovementProfile& profile)
      : MovementProfile(profile),
        dt(1 / tick_rate),
        stride(speed * dt),
        rung(climb_speed.value_or(speed / 2) * dt),
        jump_speed(std::sqrt(2 * gravity * jump_height)),
        steepness(internal::direction_of(body.max_slope).y / internal::direction_of(body.max_slope).x),
        ground_slide(braking(speed, true)),
        air_slide(braking(speed, false)) {}

  [[nodiscard]] double acceleration(bool grounded) const { return grounded ? ground_acceleration : air_acceleration; }

  [[nodiscard]] double run(double velocity, int direction, bool grounded) const {
    const double change = acceleration(grounded) * dt;
    return std::clamp(direction * speed, velocity - change, velocity + change);
  }

  /// Jump is pressed only when a jump is to be had.
  [[nodiscard]] double rise(double velocity, bool jump, bool jump_before) const {
    if (jump && !jump_before) velocity = jump_speed;
    if (!jump && jump_before && velocity > 0) velocity *= jump_cut;
    return std::max(velocity - gravity * dt, -max_fall_speed);
  }

  /// How far it goes, with the velocity's sign, once it lets go.
  [[nodiscard]] double braking(double velocity, bool grounded) const {
    return velocity * std::max(0.0, std::abs(velocity) / acceleration(grounded) - dt) / 2;
  }

  /// The direction to hold so as to stop nearest `aim`, and within `room` if it can.
  [[nodiscard]] int steer(double x, double velocity, double aim, bool grounded, Span room = {}) const {
    constexpr double overrun_weight = 1000;
    const int toward = aim > x ? 1 : -1;
    const double full_stop = x + toward * (stride + std::max(ground_slide, air_slide));
    if (toward * (aim - full_stop) > stride && room.holds(full_stop) && room.holds(x) && toward * velocity >= 0 &&
        toward * velocity <= speed)
      return toward;
    // A press must gain a part of the least step, or a body halfway between two places would dither for ever.
    const double least_gain = run(0, 1, grounded) * dt / 16;
    int best = 0;
    double least = std::numeric_limits<double>::infinity();
    for (const int direction : {0, -1, 1}) {
      const double next = run(velocity, direction, grounded);
      const double stop = x + next * dt + braking(next, grounded);
      const double miss = std::abs(stop - aim) + overrun_weight * std::abs(stop - room.nearest(stop));
      if (miss >= least - least_gain) continue;
      least = miss;
      best = direction;
    }
    return best;
  }

  double dt;
  double stride;  ///< A tick's run at full speed.
  double rung;    ///< A tick's climb.
  double jump_speed;
  double steepness;     ///< Rise over run, of the steepest floor.
  double ground_slide;  ///< How far it brakes from full speed.
  double air_slide;
};

}  // namespace wend::jumps
