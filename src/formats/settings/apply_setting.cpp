#include "formats/settings/apply_setting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <locale>
#include <optional>
#include <sstream>
#include <utility>

#include "formats/settings/agent_sizes.hpp"
#include "formats/settings/nearest_name.hpp"

namespace wend {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::size_t longest_quote = 60;

template <class T>
struct Named {
  std::string_view name;
  T value;
};

constexpr std::array<Named<Preset>, 4> presets{{{"indoor", Preset::indoor},
                                                {"terrain", Preset::terrain},
                                                {"multi-level", Preset::multi_level},
                                                {"compact", Preset::compact}}};
constexpr std::array<Named<Partition>, 3> partitions{
    {{"watershed", Partition::watershed}, {"monotone", Partition::monotone}, {"layer", Partition::layer}}};
constexpr std::array<Named<UpAxis>, 2> up_axes{{{"y", UpAxis::y}, {"z", UpAxis::z}}};
constexpr std::array<Named<bool>, 2> truths{{{"true", true}, {"false", false}}};
constexpr std::array<Named<Role>, 10> roles{{{"no_collision", Role::no_collision},
                                             {"static", Role::static_collision},
                                             {"dynamic", Role::dynamic_collision},
                                             {"ignore", Role::ignored},
                                             {"trigger", Role::trigger},
                                             {"room", Role::room},
                                             {"platform", Role::platform},
                                             {"walk_off", Role::walk_off},
                                             {"tag_volume", Role::tag_volume},
                                             {"spawn", Role::spawn}}};

struct LinkNumber {
  std::optional<double> AutoLinkSettings::*field;
  double min;
  double max;
  std::string_view unit;
};

constexpr std::array<Named<LinkNumber>, 4> link_numbers{{{"speed", {&AutoLinkSettings::speed, 0.01, 1000, "m/s"}},
                                                         {"gravity", {&AutoLinkSettings::gravity, 0.1, 1000, "m/s^2"}},
                                                         {"jump_height", {&AutoLinkSettings::jump_height, 0, 100, "m"}},
                                                         {"max_drop", {&AutoLinkSettings::max_drop, 0, 100, "m"}}}};

std::string in_quotes(std::string_view text) {
  return fmt::format("\"{}{}\"", text.substr(0, longest_quote), text.size() > longest_quote ? "..." : "");
}

tl::unexpected<Error> bad_value(const Setting& setting, std::string_view wanted) {
  return fail(ErrorCode::invalid_argument,
              fmt::format("{} is {}; give {}", setting.name, in_quotes(setting.value), wanted));
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

template <class T, std::size_t Count>
Result<void> choose(T& field, const Setting& setting, const std::array<Named<T>, Count>& choices) {
  std::string listed;
  for (const Named<T>& choice : choices) {
    if (!setting.value.starts_with('-') && canonical_name(choice.name) == canonical_name(setting.value)) {
      field = choice.value;
      return {};
    }
    if (!listed.empty()) listed += &choice == &choices.back() ? " or " : ", ";
    listed += choice.name;
  }
  return bad_value(setting, listed);
}

template <class Field, class Numeric>
Result<void> apply_number(Field& field, const Setting& setting, const Numeric& numeric) {
  const std::optional<double> value = parse_number(setting.value);
  if (!value || *value < numeric.min || *value > numeric.max) {
    return bad_value(setting, fmt::format("a number from {} to {} ({}){}", numeric.min, numeric.max, numeric.unit,
                                          value ? "" : ", with a point for decimals and no unit"));
  }
  field = *value + 0.0;  // The sum turns -0 into 0.
  return {};
}

Result<void> apply_role(LevelSettings& settings, const Setting& setting, Role role) {
  RoleRule rule{setting.value, role, ""};
  if (const std::size_t sign = rule.pattern.rfind('='); role == Role::tag_volume && sign != std::string::npos) {
    rule.tag = rule.pattern.substr(sign + 1);
    rule.pattern.resize(sign);
  }
  if (rule.pattern.empty()) return bad_value(setting, "a pattern of object names, such as \"Door*\"");
  settings.import.roles.push_back(std::move(rule));
  return {};
}

Result<void> apply_preset(LevelSettings& settings, const Setting& setting) {
  Preset preset = Preset::indoor;
  return choose(preset, setting, presets).map([&] { settings.bake = BakeSettings::from_preset(preset); });
}

Result<void> apply_no_refine(LevelSettings& settings, const Setting& setting) {
  bool off = false;
  return choose(off, setting, truths).map([&] { settings.bake.refine = !off; });
}

Result<void> apply_bounds(LevelSettings& settings, const Setting& setting) {
  const std::vector<double> n = parse_numbers(setting.value).value_or(std::vector<double>());
  if (n.size() != 4 && n.size() != 6) return bad_value(setting, "6 numbers, X0,Y0,Z0,X1,Y1,Z1, or 4, X0,Z0,X1,Z1");
  const Box box = n.size() == 6 ? Box{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}}
                                : Box{{n[0], -infinity, n[1]}, {n[2], infinity, n[3]}};
  if (box.empty() || box.min.x == box.max.x || box.min.z == box.max.z) {
    return bad_value(setting, "the lowest corner, then the highest: these enclose nothing");
  }
  settings.bake.bounds = box;
  return {};
}

Result<void> apply_scale(LevelSettings& settings, const Setting& setting) {
  const std::optional<double> scale = parse_number(setting.value);
  if (!scale || *scale <= 0 || std::isinf(*scale)) {
    return bad_value(setting, "the metres in one of the level's units: a number above 0, such as 0.01 for centimetres");
  }
  settings.import.scale = *scale;
  return {};
}

Result<void> apply_size(LevelSettings& settings, const Setting& setting) {
  settings.size = trimmed(setting.value);
  return settings.size.empty() ? bad_value(setting, "the name of an agent size") : Result<void>();
}

using Applier = Result<void> (*)(LevelSettings&, const Setting&);
constexpr std::array<Named<Applier>, 12> appliers{{
    {"preset", apply_preset},
    {"agent", apply_agent},
    {"size", apply_size},
    {"partition", [](LevelSettings& all, const Setting& one) { return choose(all.bake.partition, one, partitions); }},
    {"refine", [](LevelSettings& all, const Setting& one) { return choose(all.bake.refine, one, truths); }},
    {"no_refine", apply_no_refine},
    {"bounds", apply_bounds},
    {"up", [](LevelSettings& all, const Setting& one) { return choose(all.import.up, one, up_axes); }},
    {"scale", apply_scale},
    {"left_handed", [](LevelSettings& all, const Setting& one) { return choose(all.import.left_handed, one, truths); }},
    {"auto_links", [](LevelSettings& all, const Setting& one) { return choose(all.auto_links.enabled, one, truths); }},
    {"reachable_only", [](LevelSettings& all, const Setting& one) { return choose(all.reachable_only, one, truths); }},
}};

Error unknown_setting(const std::string& name) {
  const std::string nearest = nearest_name(canonical_name(name), setting_names());
  const std::string remedy =
      nearest.empty() ? "`wend bake --help` lists them" : "did you mean " + in_quotes(nearest) + "?";
  return {ErrorCode::invalid_argument, fmt::format("{} is not a setting; {}", in_quotes(name), remedy)};
}

}  // namespace

/// A stream, since not every standard library has `from_chars` for doubles.
std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (const std::string word = canonical_name(text); word == "inf" || word == "+inf") {
    return text.starts_with('-') ? -infinity : infinity;
  }
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  double value = 0;
  if (!(stream >> value) || !stream.eof()) return std::nullopt;
  return value;
}

std::optional<std::vector<double>> parse_numbers(std::string_view text) {
  const char separator = text.find(',') != std::string_view::npos ? ',' : ' ';
  std::vector<double> numbers;
  for (bool more = true; more;) {
    text = trimmed(text);
    const std::size_t end = text.find(separator);
    const std::optional<double> number = parse_number(text.substr(0, end));
    if (!number) return std::nullopt;
    numbers.push_back(*number);
    more = end != std::string_view::npos;
    if (more) text.remove_prefix(end + 1);
  }
  return numbers;
}

std::vector<std::string> setting_names() {
  std::vector<std::string> names;
  for (const NumericSetting& numeric : numeric_settings()) names.emplace_back(numeric.name);
  for (const auto& applier : appliers) names.emplace_back(applier.name);
  for (const auto& number : link_numbers) names.emplace_back(number.name);
  for (const auto& role : roles) names.emplace_back(role.name);
  return names;
}

std::string canonical_name(std::string_view name) {
  name = trimmed(name);
  std::string canonical(name.substr(std::min(name.find_first_not_of('-'), name.size())));
  for (char& letter : canonical) {
    if (letter == '-') letter = '_';
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return canonical;
}

bool is_repeated_setting(std::string_view name) {
  return canonical_name(name) == "agent" || std::ranges::count(roles, canonical_name(name), &Named<Role>::name) > 0;
}

Result<void> apply_setting(LevelSettings& settings, const Setting& setting) {
  const std::string name = canonical_name(setting.name);
  for (const NumericSetting& numeric : numeric_settings()) {
    if (numeric.name == name) return apply_number(settings.bake.*numeric.field, setting, numeric);
  }
  for (const auto& number : link_numbers) {
    if (number.name == name) return apply_number(settings.auto_links.*number.value.field, setting, number.value);
  }
  for (const auto& applier : appliers) {
    if (applier.name == name) return applier.value(settings, setting);
  }
  for (const auto& role : roles) {
    if (role.name == name) return apply_role(settings, setting, role.value);
  }
  return fail(unknown_setting(setting.name));
}

Error refuse_setting(const std::string& name, std::string_view kind) {
  if (std::ranges::count(setting_names(), canonical_name(name)) == 0) return unknown_setting(name);
  return {ErrorCode::invalid_argument,
          fmt::format("{} is {}; give a value as its flag takes it, or leave it out", name, kind)};
}

Result<LevelSettings> LevelSettings::from(std::span<const Setting> settings) {
  std::vector<Setting> ordered(settings.begin(), settings.end());
  std::ranges::stable_partition(ordered,
                                [](const Setting& setting) { return canonical_name(setting.name) == "preset"; });
  // A size takes what it leaves out from the others, wherever they stand.
  std::ranges::stable_partition(ordered,
                                [](const Setting& setting) { return canonical_name(setting.name) != "agent"; });
  LevelSettings result;
  for (const Setting& setting : ordered) {
    if (auto applied = apply_setting(result, setting); !applied) return fail(applied.error());
  }
  if (auto checked = result.bake.validate(); !checked) return fail(checked.error());
  if (auto checked = check_agents(result); !checked) return fail(checked.error());
  const auto is_named = [&settings](std::string_view name) {
    return std::ranges::any_of(settings, [name](const Setting& one) { return canonical_name(one.name) == name; });
  };
  for (const auto& number : link_numbers) {
    if (!is_named(number.name) || is_named("auto_links")) continue;
    return fail(ErrorCode::invalid_argument,
                fmt::format("{} shapes only generated links, which are off in 3D; add --auto-links (in a file, "
                            "\"auto_links\": true), or leave it out",
                            number.name));
  }
  return result;
}

}  // namespace wend
