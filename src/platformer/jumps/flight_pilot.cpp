#include "platformer/jumps/ticks.hpp"
#include "platformer/jumps/trip.hpp"
#include "wend/platformer/button_driver.hpp"

namespace wend {

using jumps::Ticks;
using jumps::with_direction;

FlightPilot::FlightPilot(const PlatformMap& map, LinkId link, const MovementProfile& movement)
    : map_(&map), link_(link), movement_(movement), trip_(jumps::trip_of(map, link)) {
  if (trip_) flight_ = &trip_->runs.front().flight;
  if (!trip_ || !movement.validate()) phase_ = Phase::missed;
}

double FlightPilot::run_from() const {
  const std::optional<DVec2> start = trip_->rides ? map_->link_position(link_, 0) : std::nullopt;
  return start ? start->x : flight_->run_from;
}

/// Chooses the flight, if one is nearer to this tick than to any other.
bool FlightPilot::is_due() {
  const double take_off = map_->time() + flight_->run_time;
  const double half_tick = 0.5 / movement_.tick_rate;
  const jumps::Trip::Departure next = trip_->next(take_off - half_tick);
  flight_ = &next.run->flight;
  return next.time <= take_off + half_tick;
}

void FlightPilot::get_ready(const BodyState& body) {
  const Ticks rules(movement_);
  const Flight& flight = *flight_;
  const double side = flight.run_speed < 0 ? -1 : 1;
  const double left_to_run = side * (flight.take_off.x - body.feet.x);
  const double speed_step = std::min(rules.speed, rules.ground_acceleration * rules.dt);
  if (phase_ == Phase::approach && body.grounded) {
    const bool at_rest =
        std::abs(body.velocity.x) < speed_step / 2 && rules.steer(body.feet.x, body.velocity.x, run_from(), true) == 0;
    // One that comes at full speed need not stop first.
    const bool flying_start = std::abs(flight.run_speed) == rules.speed && left_to_run > -rules.stride / 2 &&
                              std::abs(body.velocity.x - flight.run_speed) < rules.speed / 100;
    if (trip_->period > 0 ? at_rest && is_due() : at_rest || flying_start)
      phase_ = flight.run_speed == 0 ? Phase::in_air : Phase::run_up;
  }
  if (phase_ == Phase::run_up && left_to_run <= std::abs(body.velocity.x) * rules.dt / 2 &&
      (flight.ticks.front().buttons.jump || !body.grounded)) {
    phase_ = Phase::in_air;
  }
}

Buttons FlightPilot::fly(const BodyState& body) {
  const Ticks rules(movement_);
  const Flight& flight = *flight_;
  const std::size_t tick = tick_++;
  const Buttons next = tick < flight.ticks.size() ? flight.ticks[tick].buttons : Buttons();
  // A body on a ladder may pass floors.
  const bool climbs = next.climb || (tick > 0 && tick < flight.ticks.size() && flight.ticks[tick - 1].buttons.climb);
  if (climbs) {
    const DVec2 planned = tick > 0 ? flight.ticks[tick - 1].position : flight.take_off;
    if (glm::distance(body.feet, planned) <= rules.body.width + rules.body.height / 2 + 2 * rules.stride) return next;
    tick_ = flight.ticks.size();  // It has been knocked off.
    return {};
  }
  if (tick > 0 && body.grounded && !next.down) {
    const DVec2 off = glm::max(glm::abs(body.feet - flight.landing()) - trip_->slack, 0.0);
    const bool made =
        off.x <= rules.body.width + 4 * rules.stride && off.y <= rules.body.height / 8 + off.x * rules.steepness;
    phase_ = made ? Phase::landed : Phase::missed;
    return {};
  }
  if (tick >= flight.ticks.size()) {
    return with_direction({}, rules.steer(body.feet.x, body.velocity.x, flight.landing().x, false));
  }

  const Flight::Tick& planned = flight.ticks[tick];
  const double planned_speed =
      (planned.position - (tick > 0 ? flight.ticks[tick - 1].position : flight.take_off)).x / rules.dt;
  // An error in speed counts for what it grows to before it can be undone.
  const double horizon = std::min(0.25, rules.speed / rules.air_acceleration);
  const auto error = [&](int direction) {
    const double speed = rules.run(body.velocity.x, direction, body.grounded);
    return std::abs(body.feet.x + speed * rules.dt - planned.position.x + (speed - planned_speed) * horizon);
  };
  int best = jumps::direction_of(planned.buttons);
  // It may have taken off half a stride from the point, and the flight has room for that.
  if (error(best) <= rules.stride * 0.6) return planned.buttons;
  for (const int direction : {0, -1, 1}) {
    if (error(direction) < error(best)) best = direction;
  }
  return with_direction(planned.buttons, best);
}

Buttons FlightPilot::steer(const BodyState& body) {
  if (phase_ == Phase::approach || phase_ == Phase::run_up) get_ready(body);
  if (phase_ == Phase::in_air) return fly(body);
  if (phase_ == Phase::run_up) return with_direction({}, flight_->run_speed < 0 ? -1 : 1);
  if (phase_ != Phase::approach) return {};
  return with_direction({}, Ticks(movement_).steer(body.feet.x, body.velocity.x, run_from(), body.grounded));
}

}  // namespace wend
