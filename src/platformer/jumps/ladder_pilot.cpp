#include "platformer/jumps/ladder_pilot.hpp"

namespace wend::jumps {

using Phase = FlightPilot::Phase;

LadderPilot::LadderPilot(const PlatformMap& map, const PathStep<DVec2>& step, const Ticks& rules)
    : rules_(rules), from_(step.from), to_(step.to), x_(map.ladder_x(step.link).value_or(step.from.x)) {
  // It leaves high enough to cross the gap as it falls, if there is the headroom.
  const double gap = std::max(0.0, std::abs(to_.x - x_) - rules.body.width);
  const double time = gap / rules.speed + std::sqrt(2 * gap / rules.air_acceleration);
  const std::optional<Place2> exit = map.link_place(step.link, step.to_point);
  const double room = std::max(0.0, (exit ? map.clearance(*exit).value_or(0) : 0) - rules.body.height);
  const double wanted = rules.gravity * time * time / 2 + rules.body.height / 20 + rules.rung / 2;
  height_ = to_.y + std::max(std::min(wanted, room / 2), rules.rung / 2);
}

Buttons LadderPilot::approach(const BodyState& body) {
  const int direction = rules_.steer(body.feet.x, body.velocity.x, x_, body.grounded);
  if (direction == 0 && std::abs(body.feet.x - x_) <= rules_.body.width / 4 + rules_.stride) {
    phase_ = Phase::run_up;
    furthest_ = body.feet.y;
    return climb(body);
  }
  const bool at_edge = std::abs(body.feet.x - x_) <= std::abs(from_.x - x_) + rules_.stride;
  leaps_ = leaps_ ? body.velocity.y > 0 : body.grounded && at_edge && is_far(from_.x) && to_.y > from_.y;
  // Climb without a direction would start it upward too soon.
  return with_direction({.jump = leaps_, .climb = direction != 0 || !body.grounded}, direction);
}

Buttons LadderPilot::climb(const BodyState& body) {
  constexpr int patience = 3;
  const double way = height_ > from_.y ? 1 : -1;
  const bool gains = way * (body.feet.y - furthest_) > rules_.rung / 4;
  stalled_ = gains || (leaps_ && body.velocity.y > 0) ? 0 : stalled_ + 1;
  if (gains) furthest_ = body.feet.y;
  const bool stuck = stalled_ > patience;
  const bool short_of_it = body.feet.y < to_.y - rules_.body.height / 20;
  // The lowest rung may be out of reach from the floor.
  const bool reaches_up = stuck && way > 0 && body.grounded && short_of_it && body.feet.y < from_.y + rules_.rung;
  if (!reaches_up && (stuck || way * (height_ - body.feet.y) <= rules_.rung / 2)) {
    phase_ = Phase::in_air;
    leaps_ = stuck && way > 0 && (short_of_it || is_far(to_.x));
    return leave(body);
  }
  leaps_ = reaches_up || (leaps_ && body.velocity.y > rules_.rung / rules_.dt);
  return {.jump = leaps_, .down = way < 0, .climb = true};
}

Buttons LadderPilot::leave(const BodyState& body) {
  const DVec2 off = body.feet - to_;
  const bool level = std::abs(off.y) <= rules_.body.height / 8 + std::abs(off.x) * rules_.steepness;
  const bool near = std::abs(off.x) <= rules_.body.width / 2 + rules_.stride;
  const bool left = ticks_off_++ > 0;
  if (body.grounded && level && near) phase_ = Phase::landed;
  if (left && ((body.grounded && !level) || off.y < -rules_.jump_height - rules_.body.height)) phase_ = Phase::missed;
  if (phase_ != Phase::in_air) return {};
  // A little past the floor's end, so that its whole base is on it.
  const double past = std::abs(to_.x - x_) > rules_.stride ? std::copysign(rules_.body.width / 4, to_.x - x_) : 0;
  const int direction = rules_.steer(body.feet.x, body.velocity.x, to_.x + past, body.grounded);
  return with_direction({.jump = leaps_ && (!left || body.velocity.y > 0), .climb = !leaps_ && direction != 0},
                        direction);
}

Buttons LadderPilot::steer(const BodyState& body) {
  if (phase_ == Phase::approach) return approach(body);
  if (phase_ == Phase::run_up) return climb(body);
  return phase_ == Phase::in_air ? leave(body) : Buttons();
}

}  // namespace wend::jumps
