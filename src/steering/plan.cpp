#include "steering/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <type_traits>

#include "wend/core/internal/trig.hpp"

namespace wend::steering {
namespace {

constexpr double max_factor = 1e6;

/// Checks each kind of behaviour and processor, and adds it to a plan.
struct Planner {
  Plan& plan;
  const Axes& axes;
  Checks& checks;
  int contacts = 0;

  [[nodiscard]] Rule& rule() const { return plan.rules.back(); }

  void objective(std::string_view field, int index) const {
    checks.range(field, index, 0, static_cast<double>(plan.given.objectives.size()) - 1);
  }

  void sense(const std::string& group, double range, int most) const {
    auto found = std::ranges::find(plan.senses, group, &Sense::label);
    if (found == plan.senses.end()) found = plan.senses.insert(found, {.label = group});
    checks.require(plan.senses.size() <= max_senses, "group", "is one too many: a profile reads at most 8 groups");
    if (!checks.passed()) return;
    found->range = std::max({found->range, static_cast<float>(range), 1e-6F});
    found->most = std::max(found->most, most);
    rule().sense = static_cast<int>(found - plan.senses.begin());
  }

  void reach(const Reach& given, bool needs_group) const {
    checks.require(!given.group.empty() || !needs_group, "reach.group", "must name a group");
    checks.length("reach.outer", given.outer);
    checks.length("reach.inner", given.inner);
    checks.require(given.inner <= given.outer, "reach.inner", "must not be over reach.outer");
    checks.range("reach.most", given.most, 1, max_seen);
    rule().reach = given;
    if (!given.group.empty()) sense(given.group, given.outer + plan.sensor.longest_offset, given.most);
  }

  void scoring(const Scoring& given) const {
    objective("scoring.objective", given.objective);
    checks.range("scoring.multiplier", given.multiplier, -max_factor, max_factor);
    checks.range("scoring.sensitivity_offset", given.sensitivity_offset, -360, 360);
    if (given.flatten) {
      const DVec3 normal = checks.direction("scoring.flatten", *given.flatten, Axes{Space::xyz});
      if (axes.flight()) rule().flatten = normal;
    }
    rule().scoring = given;
    if (!checks.passed()) return;
    for (const Receptor& receptor : plan.sensor.receptors) {
      const double window = receptor.sensitivity + given.sensitivity_offset;
      rule().responses.push_back({static_cast<float>(1 / std::max(window, 1e-6)),
                                  static_cast<float>(window > 0 ? receptor.magnitude * given.multiplier : 0)});
    }
  }

  template <class Kind>
  void add(const Kind& behaviour) {
    if constexpr (requires { behaviour.reach; }) reach(behaviour.reach, !std::is_same_v<Kind, CustomBehaviour>);
    if constexpr (requires { behaviour.scoring; }) scoring(behaviour.scoring);
    if constexpr (requires { behaviour.max_prediction; })
      checks.range("max_prediction", behaviour.max_prediction, 0, 1000);
    if constexpr (requires { add_own(behaviour); }) add_own(behaviour);
  }

  void add_own(const Avoid& avoid) const {
    checks.range("plane_bend", avoid.plane_bend, 0, 90);
    const auto& given = avoid.default_orientation;
    rule().axis = given ? checks.direction("default_orientation", *given, axes) : own_forward;
    allow_for_spacing(avoid.scoring);
  }

  void add_own(const PlanarAvoid& avoid) const {
    checks.range("angle", avoid.angle, 0, 180);
    if (checks.passed()) rule().turn = internal::direction_of(avoid.angle);
    allow_for_spacing(avoid.scoring);
  }

  /// Two equal peaks look unequal when one falls between receptors, by this share at most.
  void allow_for_spacing(const Scoring& given) const {
    if (!checks.passed()) return;
    const double window = std::max(plan.sensor.receptors.front().sensitivity + given.sensitivity_offset, 1.0);
    plan.loyalty = std::max(plan.loyalty, static_cast<float>(std::min(0.6 * plan.sensor.widest_gap / window, 0.5)));
  }

  void add_own(const AvoidCollisions& avoid) {
    checks.require(!avoid.group.empty(), "group", "must name a group");
    checks.length("range", avoid.range);
    checks.range("most", avoid.most, 1, max_seen);
    objective("objective", avoid.objective);
    checks.range("weight", avoid.weight, 0, max_factor);
    checks.range("horizon", avoid.horizon, 0.01, 1000);
    checks.range("margin", avoid.margin, 0, 10);
    checks.range("keep_right", avoid.keep_right, -1, 1);
    checks.range("braking_time", avoid.braking_time, 0.01, 100);
    if (!checks.passed()) return;
    contacts += avoid.most;
    checks.require(contacts <= max_contacts, "most", "takes the profile past 128 percepts to brake for");
    sense(avoid.group, avoid.range, avoid.most);
    if (checks.passed()) plan.senses[rule().sense].avoided = true;
    plan.avoids_collisions = true;
  }

  void add_own(const Arrive& arrive) const {
    checks.length("stop_radius", arrive.stop_radius);
    checks.length("slow_radius", arrive.slow_radius);
    checks.require(arrive.stop_radius <= arrive.slow_radius, "stop_radius", "must not be over slow_radius");
    checks.require(!plan.arrive, "scoring", "belongs to a second Arrive; a profile has at most one");
    plan.arrive = arrive;
  }

  void add_own(const Orbit& orbit) const {
    checks.range("radius", orbit.radius, 1e-6, max_steering_extent);
    rule().axis = own_up;
    if (!orbit.axis) return;
    (void)checks.direction("axis", *orbit.axis, Axes{Space::xyz});
    const DVec3 axis = unit(axes.in(*orbit.axis)).value_or(own_up);
    checks.require(axes.flight() || axis.z != 0, "axis", "must point out of the plane");
    rule().axis = axes.flight() ? axis : own_up * glm::sign(axis.z);
  }

  void add_own(const Wander& wander) const {
    checks.range("spread", wander.spread, 0, 89);
    checks.range("period", wander.period, 0.01, 1e6);
    if (checks.passed()) rule().turn = internal::direction_of(wander.spread);
  }

  void add_own(const CustomBehaviour& custom) const {
    checks.require(static_cast<bool>(custom.wish), "wish", "must be a function");
  }

  void add_processor(const Processor& processor) const {
    std::visit([&](const auto& any) { objective("objective", any.objective); }, processor);
    if (const auto* retention = std::get_if<Retention>(&processor)) {
      checks.range("memory", retention->memory, 0.001, 1e6);
      plan.remembered += plan.receptor_count();
    }
    if (const auto* stable = std::get_if<Stabilization>(&processor)) checks.range("strength", stable->strength, 0, 1);
    if (const auto* smoothing = std::get_if<Smoothing>(&processor)) checks.range("amount", smoothing->amount, 0, 1);
  }
};

void check_deciding(const SteeringProfile& profile, Checks& checks) {
  checks.range("the count of behaviours", static_cast<double>(profile.behaviours.size()), 0, 64);
  checks.range("the count of processors", static_cast<double>(profile.processors.size()), 0, 64);
  checks.range("the count of objectives", static_cast<double>(profile.objectives.size()), 1, 8);
  checks.range("loyalty", profile.loyalty.value_or(0), 0, 1);
  checks.range("controller.max_acceleration", profile.controller.max_acceleration, 0.001, 1e9);
  checks.range("controller.response", profile.controller.response, 0, 1000);
  checks.range("controller.max_turn_rate", profile.controller.max_turn_rate.value_or(1), 0.001, 1e6);
  for (std::size_t i = 0; i < profile.objectives.size() && checks.passed(); ++i) {
    const Objective& objective = profile.objectives[i];
    checks.enter(fmt::format("objectives[{}].", i));
    checks.range("weight", objective.weight, -max_factor, max_factor);
    checks.range("at_most", objective.at_most.value_or(0), -1e12, 1e12);
    checks.range("at_least", objective.at_least.value_or(0), -1e12, 1e12);
    checks.require(objective.at_least.value_or(-1e12) <= objective.at_most.value_or(1e12), "at_least",
                   "must not be over at_most");
  }
}

}  // namespace

Result<Plan> Plan::of(const SteeringProfile& profile, const Axes& axes) {
  Checks checks;
  check_deciding(profile, checks);
  if (!checks.passed()) return checks.fault();
  Plan plan{.given = profile, .sensor = SensorLayout::of(profile.sensor, axes, checks)};
  Planner planner{plan, axes, checks};
  for (std::size_t i = 0; i < profile.behaviours.size() && checks.passed(); ++i) {
    checks.enter(fmt::format("behaviours[{}].", i));
    plan.rules.push_back({.given = profile.behaviours[i]});
    std::visit([&](const auto& behaviour) { planner.add(behaviour); }, profile.behaviours[i]);
  }
  for (std::size_t i = 0; i < profile.processors.size(); ++i) {
    checks.enter(fmt::format("processors[{}].", i));
    planner.add_processor(profile.processors[i]);
  }
  if (!checks.passed()) return checks.fault();
  if (profile.loyalty) plan.loyalty = static_cast<float>(*profile.loyalty);
  return plan;
}

}  // namespace wend::steering
