#include "wend/steering/profile.hpp"

namespace wend {

SteeringProfile SteeringProfile::ship(double metre) {
  const Arrive arrive{.scoring = {.sensitivity_offset = 90}, .stop_radius = 0.1 * metre, .slow_radius = 4 * metre};
  const Avoid avoid{.reach = {.outer = 8 * metre, .most = 3},
                    .scoring = {.multiplier = 0.25, .combine = Combine::sum},
                    .plane_bend = 45,
                    .use_velocity = true};
  const auto keep_off = [&](const char* group, double keep_right) {
    return AvoidCollisions{
        .group = group, .range = 20 * metre, .margin = 0.3, .keep_right = keep_right, .braking_time = 0.8};
  };
  // A sensor that turned with the ship would lose and find a far obstacle between its receptors, and make it swerve.
  return {.frame = SensorFrame::target,
          .behaviours = {arrive, avoid, keep_off("obstacles", 0), keep_off("agents", 0.3), keep_off("walls", 0)},
          .objectives = {{.weight = 1}, {.weight = -1}},
          .controller = {.kind = Controller::Kind::force, .max_acceleration = 20 * metre, .response = 0.15}};
}

SteeringProfile SteeringProfile::flock(double metre) {
  const auto add = [](double multiplier) {
    return Scoring{.multiplier = multiplier, .sensitivity_offset = 90, .combine = Combine::sum};
  };
  const Reach mates{.group = "agents", .outer = 6 * metre, .most = 8};
  const Seek gather{{.group = "agents", .outer = 6 * metre, .mapping = Mapping::linear, .most = 8}, add(0.2)};
  const Flee part{{.group = "agents", .outer = 1.5 * metre, .most = 8}, add(1)};
  const auto keep_off = [&](const char* group, double range) {
    return AvoidCollisions{.group = group, .range = range * metre, .weight = 2, .margin = 0.4, .braking_time = 0.7};
  };
  return {.behaviours = {Follow{add(1)}, Wander{add(0.3)}, gather, part, Adjust{mates, add(0.4)}, keep_off("agents", 6),
                         keep_off("obstacles", 15), keep_off("walls", 15)},
          .objectives = {{.weight = 1, .normalise = true}, {.weight = -1}},
          .controller = {.kind = Controller::Kind::force, .max_acceleration = 15 * metre, .response = 0.2}};
}

SteeringProfile SteeringProfile::pedestrian(double metre) {
  return {.sensor = Sensor::circle(10),
          .frame = SensorFrame::target,
          .behaviours =
              {Arrive{.scoring = {.sensitivity_offset = 30}, .stop_radius = 0.05 * metre, .slow_radius = 0.75 * metre},
               AvoidCollisions{.group = "agents", .range = 2.8 * metre, .most = 6, .weight = 0.9},
               AvoidCollisions{.group = "obstacles", .range = 4 * metre, .most = 4, .margin = 0.05},
               AvoidCollisions{.group = "walls", .range = 2 * metre, .most = 4, .weight = 0.4, .margin = 0.05}},
          .objectives = {{.weight = 1}, {.weight = -1}},
          .controller = {.kind = Controller::Kind::force, .max_acceleration = 8 * metre, .response = 0.14}};
}

}  // namespace wend
