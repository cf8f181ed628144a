#include "formats/settings/agent_sizes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/import/text.hpp"
#include "formats/settings/apply_setting.hpp"

namespace wend {
namespace {

constexpr std::size_t longest_agent_name = 64;

struct SizeNumber {
  std::string_view name;
  std::string_view setting;  ///< It is accepted too.
  double AgentSize::*own;
  double BakeSettings::*common;
};

constexpr std::array<SizeNumber, 4> size_numbers{
    {{"radius", "agent_radius", &AgentSize::agent_radius, &BakeSettings::agent_radius},
     {"height", "agent_height", &AgentSize::agent_height, &BakeSettings::agent_height},
     {"step", "max_step", &AgentSize::max_step, &BakeSettings::max_step},
     {"slope", "max_slope", &AgentSize::max_slope, &BakeSettings::max_slope}}};

tl::unexpected<Error> bad_agent(const Setting& setting, std::string_view fault) {
  return fail(ErrorCode::invalid_argument,
              fmt::format("{} is {}: {}", setting.name, importing::in_quotes(setting.value), fault));
}

Result<void> read_size_numbers(AgentSize& size, std::string_view text, const Setting& setting) {
  std::array<bool, size_numbers.size()> given{};
  while (!importing::trimmed(text).empty()) {
    const std::string_view item = text.substr(0, text.find(','));
    text.remove_prefix(std::min(item.size() + 1, text.size()));
    const std::size_t sign = item.find('=');
    const std::string name = canonical_name(item.substr(0, sign));
    const auto known = std::ranges::find_if(
        size_numbers, [&name](const SizeNumber& number) { return number.name == name || number.setting == name; });
    if (sign == std::string_view::npos || known == size_numbers.end()) {
      return bad_agent(setting, fmt::format("{} is not radius=, height=, step= or slope= and a number, with a point "
                                            "for decimals",
                                            importing::in_quotes(item)));
    }
    if (std::exchange(given[known - size_numbers.begin()], true)) {
      return bad_agent(setting, fmt::format("{} is given twice; remove one", known->name));
    }
    LevelSettings checked;
    const Setting number{std::string(known->setting), std::string(item.substr(sign + 1))};
    if (auto applied = apply_setting(checked, number); !applied) return bad_agent(setting, applied.error().message);
    size.*known->own = checked.bake.*known->common;
  }
  return {};
}

std::string names_of(const std::vector<AgentSize>& agents) {
  std::string names;
  for (const AgentSize& agent : agents) names += names.empty() ? agent.name : ", " + agent.name;
  return names;
}

}  // namespace

Result<void> apply_agent(LevelSettings& settings, const Setting& setting) {
  const std::string_view text = setting.value;
  const std::size_t colon = std::min(text.find(':'), text.size());
  AgentSize size{std::string(importing::trimmed(text.substr(0, colon)))};
  if (size.name.empty() || size.name.find_first_of("=,") != std::string::npos) {
    return bad_agent(setting, "give a name, a colon and its numbers, as in small:radius=0.2,height=1");
  }
  if (size.name.size() > longest_agent_name || importing::clean_name(size.name) != size.name) {
    return bad_agent(setting, fmt::format("give a name of at most {} bytes of plain text", longest_agent_name));
  }
  for (const SizeNumber& number : size_numbers) size.*number.own = settings.bake.*number.common;
  if (auto read = read_size_numbers(size, text.substr(std::min(colon + 1, text.size())), setting); !read) return read;

  if (const auto known = std::ranges::find(settings.agents, size.name, &AgentSize::name);
      known != settings.agents.end()) {
    *known = std::move(size);
  } else if (settings.agents.size() < max_sizes) {
    settings.agents.push_back(std::move(size));
  } else {
    return bad_agent(setting, fmt::format("it is past the limit of {} sizes; let agents share one", max_sizes));
  }
  return {};
}

Result<void> check_agents(const LevelSettings& settings) {
  for (const AgentSize& agent : settings.agents) {
    if (auto valid = settings.for_size(agent.name)->bake.validate(); !valid) {
      return fail(valid.error().code, fmt::format("for the agent size \"{}\", {}", agent.name, valid.error().message));
    }
  }
  if (settings.size.empty()) return {};
  return settings.for_size(settings.size).map([](const LevelSettings& /*found*/) {});
}

Result<LevelSettings> LevelSettings::for_size(std::string_view name) const {
  if (name.empty() && agents.empty()) return *this;
  const auto found =
      name.empty() && agents.size() == 1 ? agents.begin() : std::ranges::find(agents, name, &AgentSize::name);
  if (found == agents.end()) {
    if (name.empty()) {
      return fail(ErrorCode::invalid_argument,
                  fmt::format("there are several agent sizes; give --size and one of {}", names_of(agents)));
    }
    return fail(ErrorCode::invalid_argument,
                fmt::format("there is no agent size {}; {}", importing::in_quotes(name),
                            agents.empty() ? "--agent defines one" : "give one of " + names_of(agents)));
  }
  LevelSettings own = *this;
  for (const SizeNumber& number : size_numbers) own.bake.*number.common = (*found).*number.own;
  own.agents.clear();
  own.size.clear();
  return own;
}

Result<std::vector<Baked>> bake_each_size(const Level& level, const LevelSettings& settings,
                                          const BakeOptions& options) {
  Result<std::vector<Baked>> sizes =
      settings.agents.empty()
          ? bake(level, settings.bake, options).map([](const Baked& lone) { return std::vector{lone}; })
          : bake_sizes(level, settings.bake, settings.agents, options);
  if (!sizes) return sizes;
  for (Baked& baked : *sizes) {
    const Result<Navmesh> finished = finish_navmesh(baked.navmesh, level, settings);
    if (!finished) return fail(finished.error());
    baked.navmesh = *finished;
  }
  return sizes;
}

}  // namespace wend
