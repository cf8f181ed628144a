// Part of batch.cpp, which compiles it once for each instruction set.
#if defined(WEND_CONTROL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEND_CONTROL_INL
#undef WEND_CONTROL_INL
#else
#define WEND_CONTROL_INL
#endif

#include "steering/batch/brakes_inl.hpp"
#include "steering/batch/decide_inl.hpp"
#include "wend/core/internal/trig.hpp"

HWY_BEFORE_NAMESPACE();
namespace wend::steering::HWY_NAMESPACE {

/// Turns decisions into motion, and writes the agents back.
template <bool Flight>
class Motor {
 public:
  using Arrow = Arrows<Flight>;

  explicit Motor(const Work& work) : work_(work), controller_(work.plan.given.controller) {
    if (controller_.kind == Controller::Kind::force && controller_.max_turn_rate) {
      turn_ = internal::direction_of(std::min(*controller_.max_turn_rate * work.seconds, 180.0));
    }
  }

  void drive(const Agents<Flight>& agents, const Choice<Flight>& choice, Floats speed,
             const Brakes<Flight>& brakes) const {
    Arrow velocity = brakes.ease(choice.direction * speed, agents.max_speed, agents.velocity.length());
    Arrow forward = agents.forward;
    if (turn_) {
      forward = turned_toward(forward, velocity, *turn_);
      velocity = forward * positive(velocity.dot(forward));
    }
    if (controller_.kind == Controller::Kind::force) {
      const Arrow change = (velocity - agents.velocity) * all(work_.seconds / (work_.seconds + controller_.response));
      velocity = agents.velocity + change.at_most(all(controller_.max_acceleration * work_.seconds));
    }
    velocity = brakes.enforce(velocity, hn::Max(agents.max_speed, velocity.length()));
    const Floats pace = velocity.length();
    velocity = pick(pace > all(1e-7F), velocity, Arrow::nothing());
    if (!turn_) forward = pick(pace > agents.max_speed * all(0.02F) + all(1e-7F), velocity, forward);
    write_back(agents, choice, speed, agents.sensor_frame.out(velocity), agents.sensor_frame.out(forward).unit());
  }

 private:
  HWY_INLINE void write_back(const Agents<Flight>& agents, const Choice<Flight>& choice, Floats speed,
                             const Arrow& velocity, const Arrow& forward) const {
    const LaneVectors velocities = unpack(velocity);
    const LaneVectors forwards = unpack(forward);
    const LaneVectors ups = unpack(agents.body_frame().facing(forward).up);
    const LaneVectors directions = unpack(agents.sensor_frame.out(choice.direction));
    const PerLane<float> speeds = unpack(speed);
    const PerLane<float> receptors = unpack(choice.receptor);
    for (std::size_t lane = 0; lane < agents.count; ++lane) {
      Body& body = work_.state.bodies[agents.slots[lane]];
      if (work_.decide) {
        body.decided = directions.quad(lane, speeds[lane]);
        body.receptor = static_cast<std::int16_t>(receptors[lane]);
        body.undecided = false;
      }
      if (!body.self_moving) {
        body.wanted = velocities.quad(lane, 0);
        continue;
      }
      body.velocity = velocities.quad(lane, body.velocity.w);
      body.forward = forwards.quad(lane, 0);
      if constexpr (Flight) body.up = ups.quad(lane, 0);
      const DVec3 moved = body.position + velocities[lane] * work_.seconds;
      body.position = glm::clamp(moved, -max_steering_extent, max_steering_extent);
    }
  }

  const Work& work_;
  const Controller& controller_;
  std::optional<DVec2> turn_;  ///< The cosine and sine of the most that one step may turn.
};

}  // namespace wend::steering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
