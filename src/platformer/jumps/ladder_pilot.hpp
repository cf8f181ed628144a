#pragma once

#include "platformer/jumps/ticks.hpp"
#include "wend/platformer/button_driver.hpp"

namespace wend::jumps {

/// Presses the buttons for a climb link that was not generated. The link says nothing of its ladder's ends, so the
/// pilot feels for them, and jumps where climbing gets it no further.
class LadderPilot {
 public:
  LadderPilot(const PlatformMap& map, const PathStep<DVec2>& step, const Ticks& rules);

  [[nodiscard]] Buttons steer(const BodyState& body);
  [[nodiscard]] FlightPilot::Phase phase() const { return phase_; }

 private:
  [[nodiscard]] Buttons approach(const BodyState& body);
  [[nodiscard]] Buttons climb(const BodyState& body);
  [[nodiscard]] Buttons leave(const BodyState& body);
  /// Whether a floor's end is too far from the ladder to step across.
  [[nodiscard]] bool is_far(double x) const { return std::abs(x - x_) > 1.25 * rules_.body.width; }

  Ticks rules_;
  DVec2 from_;
  DVec2 to_;
  double x_;                                                 ///< The ladder's.
  double height_;                                            ///< At which the feet leave it.
  FlightPilot::Phase phase_ = FlightPilot::Phase::approach;  ///< `run_up` is the climb, and `in_air` the way off.
  double furthest_ = 0;
  int stalled_ = 0;  ///< Ticks.
  int ticks_off_ = 0;
  bool leaps_ = false;  ///< It holds jump.
};

}  // namespace wend::jumps
