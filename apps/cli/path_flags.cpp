#include "path_flags.hpp"

#include <fmt/format.h>

#include "formats/settings/apply_setting.hpp"
#include "formats/settings/nearest_name.hpp"

namespace wend::cli {

tl::unexpected<Error> bad_flag(std::string_view flag, std::string_view value, std::string_view remedy) {
  return fail(ErrorCode::invalid_argument, fmt::format("{} is \"{:.60}\"; {}", flag, value, remedy));
}

std::vector<double> parse_coordinates(std::string_view text) {
  // As the JSON result and many engines print a point.
  const bool bracketed =
      (text.starts_with('[') && text.ends_with(']')) || (text.starts_with('(') && text.ends_with(')'));
  return parse_numbers(bracketed ? text.substr(1, text.size() - 2) : text).value_or(std::vector<double>());
}

Result<TagCost> parse_cost(const std::string& text) {
  const std::size_t sign = text.rfind('=');
  if (sign != std::string::npos && sign > 0) {
    const std::string value = text.substr(sign + 1);
    const std::optional<double> multiplier = canonical_name(value) == "impassable" ? impassable : parse_number(value);
    if (multiplier && CostProfile().set(Tag{}, *multiplier)) return TagCost{text.substr(0, sign), *multiplier};
  }
  return bad_flag("--cost", text, "give TAG=N, where N is 0.001 to 1000 times the distance, or TAG=impassable");
}

Result<CostProfile> make_costs(std::span<const TagCost> costs, const TagNames& tags, std::string_view tag_flag) {
  CostProfile profile;
  for (const TagCost& cost : costs) {
    if (const std::optional<Tag> tag = tags.find(cost.tag)) {
      if (auto set = profile.set(*tag, cost.multiplier); !set) return fail(set.error());
      continue;
    }
    const std::string remedy = tags.names().empty()
                                   ? fmt::format("it has none; mark some with {} when baking", tag_flag)
                                   : suggest(cost.tag, tags.names());
    return fail(ErrorCode::invalid_argument,
                fmt::format("--cost names \"{:.60}\", which is no tag of the level; {}", cost.tag, remedy));
  }
  return profile;
}

}  // namespace wend::cli
