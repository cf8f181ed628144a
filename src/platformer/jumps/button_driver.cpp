#include "wend/platformer/button_driver.hpp"

#include <optional>
#include <vector>

#include "platformer/jumps/ladder_pilot.hpp"
#include "platformer/jumps/trip.hpp"

namespace wend {

class ButtonDriver::State {
 public:
  State(const PlatformMap& map, PlatformAgent& agent, const MovementProfile& movement)
      : map_(map), agent_(agent), rules_(movement) {}

  Buttons tick(const BodyState& body) {
    constexpr int most_steps = 64;
    events.clear();
    for (int count = 0; count < most_steps; ++count) {
      if (lost_ && !(body.grounded && find_footing(body.feet))) break;
      if (std::exchange(lost_, false)) piloted_ = {};
      step_agent(count == 0 ? rules_.dt : 0);
      const std::optional<PathStep<DVec2>> step = agent_.handed_step();
      if (!step || !step->link) piloted_ = {};
      if (!step && !agent_.place()) break;

      std::optional<Buttons> held;
      if (!step) {
        held = head_for(agent_.position().x, body);
      } else {
        held = step->link ? take_link(*step, body) : walk(*step, body);
      }
      if (!held) continue;
      lost_ = lost_ || (body.grounded && agent_.place() && is_astray(body, agent_.position()));
      return *held;
    }
    return {};
  }

  std::vector<PlatformEvent> events;

 private:
  using Phase = FlightPilot::Phase;

  [[nodiscard]] Phase phase() const { return flight_ ? flight_->phase() : ladder_->phase(); }

  /// Puts the agent where the body stands. On something that is not in the map it fails, and says so once.
  bool find_footing(DVec2 feet) {
    const PlatformAgentSettings& settings = agent_.settings();
    const bool found = map_.nearest(feet, settings.snap.value_or(settings.height), {.max_slope = settings.max_slope}) &&
                       agent_.teleport(feet);
    if (!found && !off_map_)
      events.push_back({.kind = EventKind::failed, .position = feet, .reason = PathReason::start_off_floor});
    off_map_ = !found;
    return found;
  }

  void step_agent(double seconds) {
    if (!agent_.step(seconds)) return;
    for (const PlatformEvent& event : agent_.events()) {
      events.push_back(event);
      const bool airborne = piloted_ && flight_ && phase() == Phase::in_air;
      lost_ = lost_ || (event.kind == EventKind::stuck && !airborne);
    }
  }

  [[nodiscard]] Buttons head_for(double x, const BodyState& body) const {
    return jumps::with_direction({}, rules_.steer(body.feet.x, body.velocity.x, x, body.grounded));
  }

  /// The agent runs ahead of the body by as much as that needs to brake.
  [[nodiscard]] bool is_astray(const BodyState& body, DVec2 place) const {
    const DVec2 off = glm::abs(body.feet - place);
    const double lead = 2 * rules_.ground_slide + 2 * rules_.stride + rules_.body.width;
    const double slope = std::min(off.x, lead) + rules_.body.width / 2;
    return off.x > lead + rules_.body.height || off.y > rules_.body.height / 4 + slope * rules_.steepness;
  }

  // These two give nothing if the step is over, and the next may begin in this tick.

  std::optional<Buttons> walk(const PathStep<DVec2>& step, const BodyState& body) {
    (void)agent_.report_position(body.feet);
    // The walk ends before the body has to brake, so that it keeps its speed round a corner.
    const double side = step.to.x < step.from.x ? -1 : 1;
    const double stop = body.feet.x + rules_.braking(body.velocity.x, true);
    if (!body.grounded || side * (step.to.x - stop) > rules_.stride) return head_for(step.to.x, body);
    (void)agent_.finish_step();
    return std::nullopt;
  }

  std::optional<Buttons> take_link(const PathStep<DVec2>& step, const BodyState& body) {
    if (piloted_ != step.link) {
      flight_.reset();
      if (jumps::trip_of(map_, step.link)) {
        flight_.emplace(map_, step.link, rules_);
      } else if (step.kind == StepKind::climb) {
        ladder_.emplace(map_, step, rules_);
      } else {
        return Buttons();
      }
      piloted_ = step.link;
    }
    if (flight_ && phase() < Phase::in_air && body.grounded && is_astray(body, step.from)) {
      lost_ = true;
      return std::nullopt;
    }
    const Buttons held = flight_ ? flight_->steer(body) : ladder_->steer(body);
    (void)agent_.report_position(body.feet);
    if (phase() < Phase::landed) return held;
    lost_ = phase() == Phase::missed;
    piloted_ = {};
    if (lost_) return std::nullopt;
    (void)agent_.finish_step();
    lost_ = is_astray(body, agent_.position());  // A moving platform may be met anywhere along it.
    return std::nullopt;
  }

  const PlatformMap& map_;
  PlatformAgent& agent_;
  jumps::Ticks rules_;
  LinkId piloted_;  ///< By `flight_` if there is one, or else by `ladder_`.
  std::optional<FlightPilot> flight_;
  std::optional<jumps::LadderPilot> ladder_;
  bool off_map_ = false;
  bool lost_ = false;  ///< The agent must be put where the body is, once that stands.
};

ButtonDriver::ButtonDriver(std::unique_ptr<State> state) : state_(std::move(state)) {}
ButtonDriver::ButtonDriver(ButtonDriver&& other) noexcept = default;
ButtonDriver& ButtonDriver::operator=(ButtonDriver&& other) noexcept = default;
ButtonDriver::~ButtonDriver() = default;

Result<ButtonDriver> ButtonDriver::create(const PlatformMap& map, PlatformAgent& agent,
                                          const MovementProfile& movement) {
  if (auto valid = movement.validate(); !valid) return fail(valid.error());
  PlatformAgentSettings settings = agent.settings();
  settings.height = movement.body.height;
  settings.width = movement.body.width;
  settings.max_slope = movement.body.max_slope;
  settings.speed = movement.speed;
  settings.climb_speed = movement.climb_speed.value_or(std::max(movement.speed / 2, 0.001));
  settings.gravity = movement.gravity;
  settings.corner_time = 0;
  for (const StepKind kind : {StepKind::walk, StepKind::jump, StepKind::fall, StepKind::climb}) {
    if (std::ranges::count(settings.handed, kind) == 0) settings.handed.push_back(kind);
  }
  return agent.set_settings(settings).map([&] { return ButtonDriver(std::make_unique<State>(map, agent, movement)); });
}

Result<Buttons> ButtonDriver::tick(const BodyState& body) {
  if (!(glm::length(body.feet) <= 1e9 && glm::length(body.velocity) <= 1e9)) {
    return fail(ErrorCode::invalid_argument, "the body's position and velocity must each be within 1e9 of 0");
  }
  return state_->tick(body);
}

std::span<const PlatformEvent> ButtonDriver::events() const { return state_->events; }

}  // namespace wend
