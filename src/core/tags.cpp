#include "wend/core/tags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace wend {
namespace {

constexpr double lowest_multiplier = 0.001;
constexpr double highest_multiplier = 1000;

char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

}  // namespace

Result<Tag> TagNames::add(std::string_view name) {
  if (const std::optional<Tag> known = find(name)) return *known;
  if (name.empty()) return fail(ErrorCode::invalid_argument, "a tag needs a name");
  if (names_.size() == max_tags) {
    return fail(
        ErrorCode::limit_exceeded,
        fmt::format("the tag '{}' is past the limit of {} tags; let places of one kind share a tag", name, max_tags));
  }
  names_.emplace_back(name);
  return static_cast<Tag>(names_.size() - 1);
}

std::optional<Tag> TagNames::find(std::string_view name) const {
  const auto same = [&](const std::string& known) { return std::ranges::equal(known, name, {}, lower, lower); };
  const auto found = std::ranges::find_if(names_, same);
  return found == names_.end() ? std::nullopt : std::optional(static_cast<Tag>(found - names_.begin()));
}

Result<void> CostProfile::set(Tag tag, double multiplier) {
  if (static_cast<std::size_t>(tag) >= max_tags) return fail(ErrorCode::invalid_argument, "there is no such tag");
  if (multiplier != impassable && !(multiplier >= lowest_multiplier && multiplier <= highest_multiplier)) {
    return fail(ErrorCode::invalid_argument, fmt::format("a tag's cost is {}; give {} to {}, or make it impassable",
                                                         multiplier, lowest_multiplier, highest_multiplier));
  }
  multipliers_[static_cast<std::size_t>(tag)] = multiplier;
  changed_.set(tag, multiplier != 1);
  forbidden_.set(tag, multiplier == impassable);
  return {};
}

double CostProfile::product(TagSet tags) const {
  double product = 1;
  for (std::uint64_t bits = tags.bits() & changed_.bits(); bits != 0; bits &= bits - 1) {
    product *= multipliers_[std::countr_zero(bits)];
  }
  return product;
}

double CostProfile::least_multiplier(TagSet among) const {
  double least = 1;
  for (std::uint64_t bits = among.bits() & changed_.bits(); bits != 0; bits &= bits - 1) {
    least *= std::min(1.0, multipliers_[std::countr_zero(bits)]);
  }
  return least;
}

}  // namespace wend
