#include "wend/steering/profile.hpp"

namespace wend {

SteeringProfile SteeringProfile::ship(double metre) {
  const Reach obstacles{.group = "obstacles", .outer = 12 * metre};
  const auto keep_off = [&](const char* group) {
    return AvoidCollisions{.group = group, .range = 20 * metre, .weight = 1, .margin = 0.3, .braking_time = 0.8};
  };
  return {
      .behaviours = {Arrive{
                         .scoring = {.sensitivity_offset = 90}, .stop_radius = 0.1 * metre, .slow_radius = 8 * metre},
                     Avoid{.reach = obstacles, .scoring = {.multiplier = 0.5}, .plane_bend = 30, .use_velocity = true},
                     keep_off("obstacles"), keep_off("agents"), keep_off("walls")},
      .objectives = {{.weight = 1}, {.weight = -1}},
      .controller = {.kind = Controller::Kind::force, .max_acceleration = 20 * metre, .response = 0.15}};
}

SteeringProfile SteeringProfile::flock(double metre) {
  const auto add = [](double multiplier) {
    return Scoring{.multiplier = multiplier, .sensitivity_offset = 90, .combine = Combine::sum};
  };
  const auto keep_off = [&](const char* group) { return AvoidCollisions{.group = group, .range = 6 * metre}; };
  return {.behaviours = {Follow{add(1)}, Wander{add(0.3)},
                         Seek{{.group = "agents", .outer = 6 * metre, .mapping = Mapping::linear, .most = 8}, add(0.2)},
                         Flee{{.group = "agents", .outer = 1.5 * metre, .most = 8}, add(1)},
                         Adjust{{.group = "agents", .outer = 6 * metre, .most = 8}, add(0.4)}, keep_off("agents"),
                         keep_off("obstacles"), keep_off("walls")},
          .objectives = {{.weight = 1, .normalise = true}, {.weight = -1}},
          .controller = {.kind = Controller::Kind::force, .max_acceleration = 10 * metre, .response = 0.3}};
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
