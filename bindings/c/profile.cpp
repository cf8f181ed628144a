#include "steerings.hpp"
#include "values.hpp"

using namespace wend;
using namespace wend::capi;

namespace {

constexpr std::size_t most_objectives = 8;

constexpr wend_objective_settings usual_objective{.at_least = -infinity, .at_most = infinity};
constexpr wend_profile_settings usual_profile{.metre = 1,
                                              .interpolate = 1,
                                              .sensitivity = WEND_AUTO,
                                              .loyalty = WEND_AUTO,
                                              .max_acceleration = WEND_AUTO,
                                              .response = WEND_AUTO,
                                              .max_turn_rate = WEND_AUTO};

wend_behaviour_settings usual_behaviour() {
  const AvoidCollisions collisions;
  return {.objective = WEND_AUTO,
          .outer = WEND_AUTO,
          .most = WEND_AUTO,
          .distance_mapping = WEND_MAPPING_INVERSE_LINEAR,
          .angle_mapping = WEND_MAPPING_INVERSE_LINEAR,
          .combine = WEND_COMBINE_MAXIMUM,
          .multiplier = 1,
          .max_prediction = Pursue().max_prediction,
          .angle = PlanarAvoid().angle,
          .horizon = collisions.horizon,
          .margin = collisions.margin,
          .keep_right = collisions.keep_right,
          .braking_time = collisions.braking_time,
          .stop_radius = Arrive().stop_radius,
          .slow_radius = Arrive().slow_radius,
          .orbit_radius = Orbit().radius,
          .spread = Wander().spread,
          .period = Wander().period,
          .memory = Retention().memory,
          .amount = Smoothing().amount};
}

SteeringProfile profile_of(wend_style style, const wend_profile_settings& given) {
  using Style = SteeringProfile (*)(double metre);
  if (!(given.metre > 0 && given.metre < infinity)) refuse("metre", "must be finite and above 0");
  SteeringProfile profile = choice<Style>(style, "style",
                                          {[](double /*metre*/) { return SteeringProfile(); }, SteeringProfile::ship,
                                           SteeringProfile::flock, SteeringProfile::pedestrian})(given.metre);
  if (given.sensor != WEND_SENSOR_DEFAULT) {
    using enum Sensor::Shape;
    const auto bounded = [](std::uint32_t count) { return static_cast<int>(std::min(count, 1U << 20U)); };
    profile.sensor = {.shape = choice(given.sensor, "sensor", {automatic, circle, line, uv_sphere, icosphere}),
                      .count = bounded(given.sensor_count),
                      .rings = bounded(given.sensor_rings),
                      .width = given.sensor_width};
  }
  Controller& controller = profile.controller;
  profile.frame =
      choice(given.frame, "frame", {profile.frame, SensorFrame::agent, SensorFrame::world, SensorFrame::target});
  controller.kind =
      choice(given.controller, "controller",
             {controller.kind, Controller::Kind::none, Controller::Kind::direct, Controller::Kind::force});
  profile.interpolate = given.interpolate != 0;
  overrule(profile.sensor.sensitivity, given.sensitivity);
  overrule(profile.loyalty, given.loyalty);
  overrule(controller.max_acceleration, given.max_acceleration);
  overrule(controller.response, given.response);
  overrule(controller.max_turn_rate, given.max_turn_rate);
  return profile;
}

Mapping mapping_of(wend_mapping mapping, const char* name) {
  using enum Mapping;
  return choice(mapping, name, {constant, linear, inverse_linear, squared, inverse_squared, root, inverse_root});
}

Reach reach_of(std::string_view group, const wend_behaviour_settings& given) {
  Reach reach{.group = std::string(group),
              .inner = given.inner,
              .mapping = mapping_of(given.distance_mapping, "distance_mapping")};
  overrule(reach.outer, given.outer);
  overrule(reach.most, given.most);
  return reach;
}

Scoring scoring_of(const wend_behaviour_settings& given) {
  using enum Combine;
  return {.objective = unless_auto(given.objective).value_or(Scoring().objective),
          .multiplier = given.multiplier,
          .mapping = mapping_of(given.angle_mapping, "angle_mapping"),
          .sensitivity_offset = given.sensitivity_offset,
          .combine = choice(given.combine, "combine", {maximum, minimum, sum, difference, product, quotient}),
          .flatten = unless_zero(given.flatten, "flatten")};
}

AvoidCollisions collisions_of(const char* group, const wend_behaviour_settings& given) {
  AvoidCollisions made{.weight = given.multiplier,
                       .horizon = given.horizon,
                       .margin = given.margin,
                       .keep_right = given.keep_right,
                       .braking_time = given.braking_time};
  if (group != nullptr) made.group = group;
  overrule(made.range, given.outer);
  overrule(made.most, given.most);
  overrule(made.objective, given.objective);
  return made;
}

Behaviour behaviour_of(wend_behaviour behaviour, const char* group, const wend_behaviour_settings& given) {
  const Reach reach = reach_of(text_or(group, behaviour == WEND_BEHAVIOUR_ADJUST ? "agents" : "obstacles"), given);
  const Scoring scoring = scoring_of(given);
  return choice<Behaviour>(
      behaviour, "behaviour",
      {Seek{reach, scoring}, Flee{reach, scoring}, Pursue{reach, scoring, given.max_prediction},
       Evade{reach, scoring, given.max_prediction},
       Avoid{reach, scoring, given.plane_bend, given.use_velocity != 0, given.use_orientation != 0,
             unless_zero(given.default_orientation, "default_orientation")},
       PlanarAvoid{reach, scoring, given.angle}, Adjust{reach, scoring}, collisions_of(group, given), Follow{scoring},
       Arrive{scoring, given.stop_radius, given.slow_radius}, Align{scoring},
       Orbit{scoring, given.orbit_radius, unless_zero(given.orbit_axis, "orbit_axis")},
       Wander{scoring, given.spread, given.period}});
}

Processor processor_of(wend_behaviour behaviour, const wend_behaviour_settings& given) {
  const std::optional<int> objective = unless_auto(given.objective);
  if (behaviour == WEND_BEHAVIOUR_RETENTION) return Retention{objective.value_or(Retention().objective), given.memory};
  if (behaviour == WEND_BEHAVIOUR_SMOOTHING) return Smoothing{objective.value_or(Smoothing().objective), given.amount};
  return Stabilization{objective.value_or(Stabilization().objective), given.amount};
}

}  // namespace

wend_status wend_profile_settings_defaults(wend_profile_settings* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_profile); });
}

wend_status wend_behaviour_settings_defaults(wend_behaviour_settings* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_behaviour()); });
}

wend_status wend_objective_settings_defaults(wend_objective_settings* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_objective); });
}

wend_status wend_profile_create(wend_style style, const wend_profile_settings* settings, wend_profile** profile) {
  return guard([&] {
    wend_profile*& made = cleared(profile, "profile");
    made = new wend_profile{profile_of(style, read_settings(settings, usual_profile))};
  });
}

void wend_profile_destroy(wend_profile* profile) { delete profile; }

wend_status wend_profile_add_behaviour(wend_profile* profile, wend_behaviour behaviour, const char* group,
                                       const wend_behaviour_settings* settings) {
  return guard([&] {
    SteeringProfile& into = need(profile, "profile").profile;
    const wend_behaviour_settings given = read_settings(settings, usual_behaviour());
    if (behaviour > WEND_BEHAVIOUR_SMOOTHING) refuse_choice("behaviour", behaviour, WEND_BEHAVIOUR_SMOOTHING + 1);
    if (behaviour < WEND_BEHAVIOUR_RETENTION) {
      into.behaviours.push_back(behaviour_of(behaviour, group, given));
    } else {
      into.processors.push_back(processor_of(behaviour, given));
    }
  });
}

wend_status wend_profile_set_objective(wend_profile* profile, uint32_t index, const wend_objective_settings* settings) {
  return guard([&] {
    std::vector<Objective>& objectives = need(profile, "profile").profile.objectives;
    const wend_objective_settings given = read_settings(settings, usual_objective);
    const std::size_t places = std::min(objectives.size() + 1, most_objectives);
    if (index >= places) refuse_choice("index", index, places);
    Objective made{.weight = given.weight, .normalise = given.normalise != 0};
    if (given.at_most != infinity) made.at_most = given.at_most;
    if (given.at_least != -infinity) made.at_least = given.at_least;
    if (index == objectives.size()) objectives.emplace_back();
    objectives[index] = made;
  });
}
