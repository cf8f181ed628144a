#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/import/text.hpp"
#include "formats/level2d/movement.hpp"
#include "formats/level2d/setting_names.hpp"
#include "formats/settings/apply_setting.hpp"
#include "formats/settings/nearest_name.hpp"
#include "wend/formats/level_2d.hpp"

namespace wend {
namespace {

struct Number {
  std::string_view name;
  double min;
  double max;
  void (*store)(LevelSettings2&, double);
};

constexpr double most = max_coordinate_2d;
constexpr std::array<Number, 9> numbers{{
    {"cell_size", 0.001, most, [](LevelSettings2& to, double value) { to.cell_size = value; }},
    {"min_clearance", 0, most, [](LevelSettings2& to, double value) { to.min_clearance = value; }},
    {"max_clearance", 0.001, most, [](LevelSettings2& to, double value) { to.max_clearance = value; }},
    {"simplification", 0, most, [](LevelSettings2& to, double value) { to.simplification = value; }},
    {"min_segment_length", 0, most, [](LevelSettings2& to, double value) { to.min_segment_length = value; }},
    {"agent_height", 0, most, [](LevelSettings2& to, double value) { to.agent_height = value; }},
    {"agent_width", 0, most, [](LevelSettings2& to, double value) { to.agent_width = value; }},
    {"agent_radius", 0, most / 2, [](LevelSettings2& to, double value) { to.agent_width = 2 * value; }},
    {"max_slope", 0, 180, [](LevelSettings2& to, double value) { to.max_slope = value; }},
}};

struct Switch {
  std::string_view name;
  std::optional<bool> MovementSettings2::*field;
  bool negated;
};

constexpr std::array<Switch, 4> switches{{{"auto_links", &MovementSettings2::auto_links, false},
                                          {"no_auto_links", &MovementSettings2::auto_links, true},
                                          {"drop_through", &MovementSettings2::drop_through, false},
                                          {"no_drop_through", &MovementSettings2::drop_through, true}}};

/// In the order of `Role2`.
constexpr std::array<std::string_view, 5> roles{"ignore", "solid", "one_way", "ladder", "tag"};

tl::unexpected<Error> refuse(const Setting& setting, std::string_view remedy) {
  return fail(ErrorCode::invalid_argument, fmt::format("{} is {}; {}", importing::clean_name(setting.name),
                                                       importing::in_quotes(setting.value), remedy));
}

Result<void> add_role(Role2 role, const Setting& setting, LevelSettings2& settings) {
  RoleRule2 rule{setting.value, role, ""};
  if (const std::size_t sign = rule.pattern.rfind('='); role == Role2::tag && sign != std::string::npos) {
    rule.tag = rule.pattern.substr(sign + 1);
    rule.pattern.resize(sign);
  }
  if (rule.pattern.empty()) return refuse(setting, "give a layer, class, object, property or IntGrid value");
  settings.roles.push_back(std::move(rule));
  return {};
}

/// The sum turns -0 into 0.
Result<double> number_of(const Setting& setting, double min, double max) {
  const std::optional<double> value = parse_number(setting.value);
  if (value && *value >= min && *value <= max) return *value + 0.0;
  return refuse(setting, fmt::format("give a number from {} to {}{}", min, max,
                                     value ? "" : ", with a point for decimals and no unit"));
}

std::vector<std::string> movement_names() {
  std::vector<std::string> names{"air_jumps"};
  for (const level2d::MovementNumber& number : level2d::movement_numbers) names.emplace_back(number.name);
  for (const Switch& toggle : switches) names.emplace_back(toggle.name);
  return names;
}

/// `name` is among the `movement_names`.
Result<void> apply_movement(const Setting& setting, const std::string& name, MovementSettings2& movement) {
  for (const level2d::MovementNumber& number : level2d::movement_numbers) {
    if (number.name != name) continue;
    return number_of(setting, number.range.least, number.range.most).map([&](double value) {
      movement.*number.field = value;
    });
  }
  for (const Switch& toggle : switches) {
    if (toggle.name != name) continue;
    const std::string word = setting.value.starts_with('-') ? "" : canonical_name(setting.value);
    if (word != "true" && word != "false") return refuse(setting, "give true or false");
    movement.*toggle.field = (word == "true") != toggle.negated;
    return {};
  }
  const double count = number_of(setting, 0, level2d::max_air_jumps).value_or(0.5);
  if (count != std::floor(count)) {
    return refuse(setting, fmt::format("give a whole number from 0 to {}", level2d::max_air_jumps));
  }
  movement.air_jumps = static_cast<int>(count);
  return {};
}

Result<void> apply(const Setting& setting, LevelSettings2& settings) {
  const std::string name = canonical_name(setting.name);
  if (name == "level") {
    settings.level = setting.value;
    return {};
  }
  if (is_role_setting_2d(name)) {
    return add_role(static_cast<Role2>(std::ranges::find(roles, name) - roles.begin()), setting, settings);
  }
  for (const Number& number : numbers) {
    if (number.name != name) continue;
    return number_of(setting, number.min, number.max).map([&](double value) { number.store(settings, value); });
  }
  if (std::ranges::count(movement_names(), name) > 0) return apply_movement(setting, name, settings.movement);
  const bool is_3d = std::ranges::count(setting_names(), name) > 0;
  return fail(ErrorCode::invalid_argument,
              fmt::format("{} is not a setting of 2D levels; {}", importing::clean_name(setting.name),
                          is_3d ? "leave it out" : suggest(name, setting_names_2d())));
}

}  // namespace

std::vector<std::string> setting_names_2d() {
  std::vector<std::string> names = movement_names();
  names.insert(names.end(), roles.begin(), roles.end());
  names.emplace_back("level");
  for (const Number& number : numbers) names.emplace_back(number.name);
  return names;
}

bool is_role_setting_2d(std::string_view name) { return std::ranges::count(roles, canonical_name(name)) > 0; }

bool is_agent_setting_2d(std::string_view name) {
  std::vector<std::string> names = movement_names();
  names.insert(names.end(), {"agent_height", "agent_width", "agent_radius", "max_slope"});
  return std::ranges::count(names, canonical_name(name)) > 0;
}

Result<LevelSettings2> LevelSettings2::from(std::span<const Setting> settings) {
  LevelSettings2 result;
  for (const Setting& setting : settings) {
    if (auto applied = apply(setting, result); !applied) return fail(applied.error());
  }
  return result;
}

}  // namespace wend
