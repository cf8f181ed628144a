#include "wend/platformer/button_driver.hpp"

#include "platformer/jumps/ticks.hpp"
#include "wend/platformer/jump_links.hpp"

namespace wend {

using jumps::Ticks;
using jumps::with_direction;

FlightPilot::FlightPilot(const MovementProfile& movement, std::shared_ptr<const Flight> flight)
    : movement_(movement), flight_(std::move(flight)) {
  if (!flight_ || flight_->ticks.empty() || !movement.validate()) phase_ = Phase::missed;
}

void FlightPilot::get_ready(const BodyState& body) {
  const Ticks rules(movement_);
  const Flight& flight = *flight_;
  const double side = flight.run_speed < 0 ? -1 : 1;
  const double left_to_run = side * (flight.take_off.x - body.feet.x);
  const double speed_step = std::min(rules.speed, rules.ground_acceleration * rules.dt);
  if (phase_ == Phase::approach && body.grounded) {
    const bool at_rest = std::abs(body.velocity.x) < speed_step / 2 &&
                         rules.steer(body.feet.x, body.velocity.x, flight.run_from, true) == 0;
    // One that comes at full speed need not stop first.
    const bool flying_start = std::abs(flight.run_speed) == rules.speed && left_to_run > -rules.stride / 2 &&
                              std::abs(body.velocity.x - flight.run_speed) < rules.speed / 100;
    if (at_rest || flying_start) phase_ = flight.run_speed == 0 ? Phase::in_air : Phase::run_up;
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
  if (tick > 0 && body.grounded && (tick >= flight.ticks.size() || !flight.ticks[tick].buttons.down)) {
    const DVec2 off = glm::abs(body.feet - flight.landing());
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
  return with_direction({}, Ticks(movement_).steer(body.feet.x, body.velocity.x, flight_->run_from, body.grounded));
}

Result<ButtonDriver> ButtonDriver::create(const PlatformMap& map, PlatformAgent& agent,
                                          const MovementProfile& movement) {
  if (auto valid = movement.validate(); !valid) return fail(valid.error());
  PlatformAgentSettings settings = agent.settings();
  settings.height = movement.body.height;
  settings.width = movement.body.width;
  settings.max_slope = movement.body.max_slope;
  settings.speed = movement.speed;
  settings.gravity = movement.gravity;
  settings.corner_time = 0;
  for (const StepKind kind : {StepKind::walk, StepKind::jump, StepKind::fall}) {
    if (std::ranges::count(settings.handed, kind) == 0) settings.handed.push_back(kind);
  }
  return agent.set_settings(settings).map([&] { return ButtonDriver(map, agent, movement); });
}

void ButtonDriver::step_agent(double seconds) {
  for (const PlatformEvent& event : agent_->step(seconds).value_or(std::span<const PlatformEvent>())) {
    events_.push_back(event);
    const bool airborne = pilot_ && pilot_->phase() == FlightPilot::Phase::in_air;
    lost_ = lost_ || (event.kind == PlatformEvent::Kind::stuck && !airborne);
  }
}

Buttons ButtonDriver::head_for(double x, const BodyState& body) const {
  return with_direction({}, Ticks(movement_).steer(body.feet.x, body.velocity.x, x, body.grounded));
}

/// The agent runs ahead of the body by as much as that needs to brake.
bool ButtonDriver::is_astray(const BodyState& body, DVec2 place) const {
  const Ticks rules(movement_);
  const DVec2 off = glm::abs(body.feet - place);
  const double lead = 2 * rules.braking(rules.speed, true) + 2 * rules.stride + rules.body.width;
  const double slope = std::min(off.x, lead) + rules.body.width / 2;
  return off.x > lead + rules.body.height || off.y > rules.body.height / 4 + slope * rules.steepness;
}

std::optional<Buttons> ButtonDriver::walk(const PathStep<DVec2>& step, const BodyState& body) {
  const Ticks rules(movement_);
  (void)agent_->report_position(body.feet);
  // The walk ends before the body has to brake, so that it keeps its speed round a corner.
  const double side = step.to.x < step.from.x ? -1 : 1;
  const double stop = body.feet.x + rules.braking(body.velocity.x, true);
  if (!body.grounded || side * (step.to.x - stop) > rules.stride) return head_for(step.to.x, body);
  (void)agent_->finish_step();
  return std::nullopt;
}

std::optional<Buttons> ButtonDriver::take_link(const PathStep<DVec2>& step, const BodyState& body) {
  if (!pilot_ || piloted_ != step.link) {
    std::shared_ptr<const Flight> flight = flight_of(*map_, step.link);
    if (!flight) return Buttons();
    pilot_.emplace(movement_, std::move(flight));
    piloted_ = step.link;
  }
  if (pilot_->phase() < FlightPilot::Phase::in_air && body.grounded && is_astray(body, step.from)) {
    lost_ = true;
    return std::nullopt;
  }
  const Buttons held = pilot_->steer(body);
  (void)agent_->report_position(body.feet);
  if (pilot_->phase() < FlightPilot::Phase::landed) return held;
  lost_ = pilot_->phase() == FlightPilot::Phase::missed;
  pilot_.reset();
  if (!lost_) (void)agent_->finish_step();
  return std::nullopt;
}

Result<Buttons> ButtonDriver::tick(const BodyState& body) {
  constexpr int most_steps = 64;
  if (!(glm::length(body.feet) <= 1e9 && glm::length(body.velocity) <= 1e9)) {
    return fail(ErrorCode::invalid_argument, "the body's position and velocity must each be within 1e9 of 0");
  }
  events_.clear();
  for (int count = 0; count < most_steps; ++count) {
    if (lost_ && !(body.grounded && agent_->teleport(body.feet))) break;
    if (std::exchange(lost_, false)) pilot_.reset();
    step_agent(count == 0 ? 1 / movement_.tick_rate : 0);
    const std::optional<PathStep<DVec2>> step = agent_->handed_step();
    if (!step || !step->link) pilot_.reset();
    if (!step && !agent_->place()) return Buttons();

    std::optional<Buttons> held;
    if (!step) {
      held = head_for(agent_->position().x, body);
    } else {
      held = step->link ? take_link(*step, body) : walk(*step, body);
    }
    if (!held) continue;
    lost_ = lost_ || (body.grounded && agent_->place() && is_astray(body, agent_->position()));
    return *held;
  }
  return Buttons();
}

}  // namespace wend
