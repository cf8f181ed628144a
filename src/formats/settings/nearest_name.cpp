#include "formats/settings/nearest_name.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "formats/import/text.hpp"

namespace wend {
namespace {

constexpr std::size_t shortest_part = 4;

/// Levenshtein's distance.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t best = std::min({diagonal + (letter == b[j] ? 0 : 1), row[j] + 1, row[j + 1] + 1});
      diagonal = std::exchange(row[j + 1], best);
    }
  }
  return row.back();
}

}  // namespace

std::string nearest_name(std::string_view typed, std::span<const std::string> names) {
  std::string nearest;
  std::size_t least = std::numeric_limits<std::size_t>::max();
  for (const std::string& name : names) {
    if (typed.size() > 3 * name.size()) continue;
    const std::size_t distance = edit_distance(typed, name);
    const bool is_part = typed.size() >= shortest_part && name.find(typed) != std::string::npos;
    if (distance >= least || (!is_part && distance > (std::max(typed.size(), name.size()) + 2) / 3)) continue;
    least = distance;
    nearest = name;
  }
  return nearest;
}

std::string suggest(std::string_view typed, std::span<const std::string> names) {
  constexpr std::size_t most_listed = 16;
  if (names.empty()) return "there are none";
  std::vector<std::string> lowered(names.size());
  std::ranges::transform(names, lowered.begin(), importing::ascii_lower);
  const std::string nearest = nearest_name(importing::ascii_lower(typed), lowered);
  if (!nearest.empty()) {
    const auto index = static_cast<std::size_t>(std::ranges::find(lowered, nearest) - lowered.begin());
    return "did you mean " + importing::in_quotes(names[index]) + "?";
  }
  std::string listed = names.size() == 1 ? "there is only " : "give one of ";
  for (std::size_t index = 0; index < std::min(names.size(), most_listed); ++index) {
    listed += (index == 0 ? "" : ", ") + importing::in_quotes(names[index]);
  }
  return names.size() > most_listed ? listed + ", ..." : listed;
}

}  // namespace wend
