#include "bridge/steering/profile_json.hpp"

#include <array>
#include <optional>
#include <string_view>
#include <variant>

namespace wend::studio {
namespace {

template <std::size_t N>
using Spellings = std::array<std::string_view, N>;

// Each is in the order of its variant or its enumeration. A scene has no way to spell a custom behaviour.
constexpr Spellings<std::variant_size_v<Behaviour>> behaviour_kinds{
    "seek",   "flee",   "pursue", "evade", "avoid",  "planar_avoid", "adjust", "avoid_collisions",
    "follow", "arrive", "align",  "orbit", "wander", "custom"};
constexpr Spellings<std::variant_size_v<Processor>> processor_kinds{"retention", "stabilization", "smoothing"};
constexpr Spellings<7> mappings{"constant",        "linear", "inverse_linear", "squared",
                                "inverse_squared", "root",   "inverse_root"};
constexpr Spellings<6> combinations{"maximum", "minimum", "sum", "difference", "product", "quotient"};
constexpr Spellings<6> sensor_shapes{"automatic", "circle", "line", "uv_sphere", "icosphere", "custom"};
constexpr Spellings<3> sensor_frames{"agent", "world", "target"};
constexpr Spellings<3> controller_kinds{"none", "direct", "force"};

template <std::size_t N, class Enumeration>
std::string_view spelled(const Spellings<N>& names, Enumeration value) {
  return names.at(static_cast<std::size_t>(value));
}

void add_if_given(Json& object, const char* key, const std::optional<double>& value) {
  if (value) object[key] = *value;
}

void add_if_given(Json& object, const char* key, const std::optional<DVec3>& value) {
  if (value) object[key] = json_of(*value);
}

Json objective_json(int objective) {
  if (objective > danger) return objective;
  return objective == interest ? "interest" : "danger";
}

Json keys_of(const Reach& own) {
  return {{"group", own.group},
          {"inner", own.inner},
          {"outer", own.outer},
          {"radius_mapping", spelled(mappings, own.mapping)},
          {"most", own.most}};
}

Json keys_of(const Scoring& own) {
  Json keys = {{"objective", objective_json(own.objective)},
               {"multiplier", own.multiplier},
               {"value_mapping", spelled(mappings, own.mapping)},
               {"sensitivity_offset", own.sensitivity_offset},
               {"combine", spelled(combinations, own.combine)}};
  add_if_given(keys, "flatten", own.flatten);
  return keys;
}

Json keys_of(const Avoid& own) {
  Json keys = {
      {"plane_bend", own.plane_bend}, {"use_velocity", own.use_velocity}, {"use_orientation", own.use_orientation}};
  add_if_given(keys, "default_orientation", own.default_orientation);
  return keys;
}

Json keys_of(const AvoidCollisions& own) {
  return {{"group", own.group},
          {"range", own.range},
          {"most", own.most},
          {"objective", objective_json(own.objective)},
          {"weight", own.weight},
          {"horizon", own.horizon},
          {"margin", own.margin},
          {"keep_right", own.keep_right},
          {"braking_time", own.braking_time}};
}

Json keys_of(const Orbit& own) {
  Json keys = {{"radius", own.radius}};
  add_if_given(keys, "axis", own.axis);
  return keys;
}

Json keys_of(const Pursue& own) { return {{"max_prediction", own.max_prediction}}; }
Json keys_of(const Evade& own) { return {{"max_prediction", own.max_prediction}}; }
Json keys_of(const PlanarAvoid& own) { return {{"angle", own.angle}}; }
Json keys_of(const Arrive& own) { return {{"stop_radius", own.stop_radius}, {"slow_radius", own.slow_radius}}; }
Json keys_of(const Wander& own) { return {{"spread", own.spread}, {"period", own.period}}; }
Json keys_of(const Retention& own) { return {{"objective", objective_json(own.objective)}, {"memory", own.memory}}; }
Json keys_of(const Smoothing& own) { return {{"objective", objective_json(own.objective)}, {"amount", own.amount}}; }
Json keys_of(const Stabilization& own) {
  return {{"objective", objective_json(own.objective)}, {"strength", own.strength}};
}

template <class Rule, std::size_t N>
Json rules_json(const std::vector<Rule>& rules, const Spellings<N>& kinds) {
  Json list = Json::array();
  for (const Rule& rule : rules) {
    Json& keys = list.emplace_back(Json{{"kind", kinds.at(rule.index())}});
    std::visit(
        [&keys](const auto& own) {
          if constexpr (requires { keys_of(own); }) keys.update(keys_of(own));
          if constexpr (requires { own.reach; }) keys.update(keys_of(own.reach));
          if constexpr (requires { own.scoring; }) keys.update(keys_of(own.scoring));
        },
        rule);
  }
  return list;
}

}  // namespace

Json profile_json(const SteeringProfile& profile) {
  const Sensor& sensor = profile.sensor;
  const Controller& controller = profile.controller;
  Json json = {{"sensor",
                {{"shape", spelled(sensor_shapes, sensor.shape)},
                 {"count", sensor.count},
                 {"rings", sensor.rings},
                 {"width", sensor.width},
                 {"sensitivity", sensor.sensitivity}}},
               {"frame", spelled(sensor_frames, profile.frame)},
               {"behaviours", rules_json(profile.behaviours, behaviour_kinds)},
               {"processors", rules_json(profile.processors, processor_kinds)},
               {"interpolate", profile.interpolate},
               {"controller",
                {{"kind", spelled(controller_kinds, controller.kind)},
                 {"max_acceleration", controller.max_acceleration},
                 {"response", controller.response}}}};
  add_if_given(json["controller"], "max_turn_rate", controller.max_turn_rate);
  add_if_given(json, "loyalty", profile.loyalty);
  for (const Objective& objective : profile.objectives) {
    Json& keys =
        json["objectives"].emplace_back(Json{{"weight", objective.weight}, {"normalise", objective.normalise}});
    add_if_given(keys, "at_most", objective.at_most);
    add_if_given(keys, "at_least", objective.at_least);
  }
  return json;
}

}  // namespace wend::studio
