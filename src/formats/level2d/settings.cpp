#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/import/text.hpp"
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
constexpr std::array<Number, 12> numbers{{
    {"cell_size", 0.001, most, [](LevelSettings2& to, double value) { to.cell_size = value; }},
    {"min_clearance", 0, most, [](LevelSettings2& to, double value) { to.min_clearance = value; }},
    {"max_clearance", 0.001, most, [](LevelSettings2& to, double value) { to.max_clearance = value; }},
    {"simplification", 0, most, [](LevelSettings2& to, double value) { to.simplification = value; }},
    {"min_segment_length", 0, most, [](LevelSettings2& to, double value) { to.min_segment_length = value; }},
    {"agent_height", 0, most, [](LevelSettings2& to, double value) { to.agent_height = value; }},
    {"agent_width", 0, most, [](LevelSettings2& to, double value) { to.agent_width = value; }},
    {"agent_radius", 0, most / 2, [](LevelSettings2& to, double value) { to.agent_width = 2 * value; }},
    {"max_slope", 0, 180, [](LevelSettings2& to, double value) { to.max_slope = value; }},
    {"jump_height", 0, most, [](LevelSettings2& to, double value) { to.jump_height = value; }},
    // These shape only jumps, so they change nothing.
    {"speed", 0, most, [](LevelSettings2& /*to*/, double /*value*/) {}},
    {"gravity", 0, most, [](LevelSettings2& /*to*/, double /*value*/) {}},
}};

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
    const double value = parse_number(setting.value).value_or(-1);
    if (!(value >= number.min && value <= number.max)) {
      return refuse(setting, fmt::format("give a number from {} to {}", number.min, number.max));
    }
    number.store(settings, value);
    return {};
  }
  const bool is_3d = std::ranges::count(setting_names(), name) > 0;
  return fail(ErrorCode::invalid_argument,
              fmt::format("{} is not a setting of 2D levels; {}", importing::clean_name(setting.name),
                          is_3d ? "leave it out" : suggest(name, setting_names_2d())));
}

}  // namespace

std::vector<std::string> setting_names_2d() {
  std::vector<std::string> names(roles.begin(), roles.end());
  names.emplace_back("level");
  for (const Number& number : numbers) names.emplace_back(number.name);
  return names;
}

bool is_role_setting_2d(std::string_view name) { return std::ranges::count(roles, canonical_name(name)) > 0; }

std::string no_jumps_warning(double jump_height) {
  return fmt::format(
      "the jump height is {}, but jumps are not generated: the agent jumps only along links drawn in the level",
      jump_height);
}

Result<LevelSettings2> LevelSettings2::from(std::span<const Setting> settings) {
  LevelSettings2 result;
  for (const Setting& setting : settings) {
    if (auto applied = apply(setting, result); !applied) return fail(applied.error());
  }
  return result;
}

}  // namespace wend
