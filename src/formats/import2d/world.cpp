// Tiled's .world files, which lay maps side by side.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <regex>
#include <set>
#include <system_error>

#include "formats/import/limits.hpp"
#include "formats/import/text.hpp"
#include "formats/import2d/readers.hpp"
#include "formats/settings/apply_setting.hpp"
#include "formats/settings/nearest_name.hpp"
#include "wend/formats/files.hpp"

namespace wend::import2d {
namespace {

using importing::in_quotes;
using importing::reject;

/// In order of name, which a folder's listing is not.
std::set<std::string> files_beside(const std::filesystem::path& path) {
  std::set<std::string> names;
  std::error_code failed;
  const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
  for (const auto& entry : std::filesystem::directory_iterator(folder, failed)) {
    if (entry.is_regular_file(failed)) names.insert(to_utf8(entry.path().filename()));
  }
  return names;
}

/// The matcher backtracks, so the expressions that could keep it busy for hours are refused.
std::regex expression_of(const Field& field) {
  constexpr std::size_t max_length = 256;
  constexpr std::ptrdiff_t max_choices = 8;
  const std::string text(field.text());
  const auto choices =
      std::ranges::count_if(text, [](char sign) { return std::string_view("*+?{|").find(sign) != std::string::npos; });
  const auto has = [&text](const char* part) { return text.find(part) != std::string::npos; };
  if (text.size() > max_length || choices > max_choices || has(")*") || has(")+") || has("){")) {
    reject(ErrorCode::limit_exceeded,
           fmt::format(R"({} repeats a group, or has over {} repeats and choices or {} characters; )"
                       R"(simplify it, or list the "maps")",
                       field.path(), max_choices, max_length));
  }
  try {
    if (std::regex expression(text); expression.mark_count() == 2) return expression;
  } catch (const std::regex_error&) {  // The message below covers it.
  }
  reject(ErrorCode::invalid_data, fmt::format("{} is {}; give a regular expression with two groups, for x and y",
                                              field.path(), in_quotes(text)));
}

void add_matches(const Field& pattern, const std::set<std::string>& files, std::vector<WorldMap>& maps) {
  const std::regex expression = expression_of(pattern["regexp"]);
  const DVec2 step(coordinate(pattern["multiplierX"], 1), coordinate(pattern["multiplierY"], 1));
  const DVec2 offset(coordinate(pattern["offsetX"]), coordinate(pattern["offsetY"]));
  for (const std::string& file : files) {
    std::smatch match;
    if (!std::regex_search(file, match, expression)) continue;
    const DVec2 place(parse_number(match.str(1)).value_or(NAN), parse_number(match.str(2)).value_or(NAN));
    const DVec2 origin = offset + step * place;
    if (!(std::abs(origin.x) <= max_coordinate_2d && std::abs(origin.y) <= max_coordinate_2d)) {
      reject(ErrorCode::invalid_data, fmt::format("{} gives {} no place within 1e7; its two groups must match numbers",
                                                  pattern.path(), in_quotes(file)));
    }
    importing::check_limit(maps.size() + 1, max_layers, "maps");
    maps.push_back({file, origin});
  }
}

}  // namespace

std::vector<WorldMap> maps_of_world(const Field& world, const std::filesystem::path& path, std::string_view chosen) {
  std::vector<WorldMap> maps;
  const Field listed = world["maps"];
  importing::check_limit(listed.size(), max_layers, "maps");
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const Field map = listed.at(i);
    maps.push_back({std::string(map["fileName"].text()), {coordinate(map["x"]), coordinate(map["y"])}});
  }
  if (const Field patterns = world["patterns"]; patterns.size() > 0) {
    const std::set<std::string> files = files_beside(path);
    for (std::size_t i = 0; i < patterns.size(); ++i) add_matches(patterns.at(i), files, maps);
  }
  if (maps.empty()) {
    reject(ErrorCode::nothing_walkable, "it lists no map, and no file beside it fits a pattern of it; add a map");
  }
  const std::vector<std::string> wanted = patterns_in(chosen);
  std::vector<std::string> names;
  std::vector<WorldMap> kept;
  for (const WorldMap& map : maps) {
    names.push_back(to_utf8(path_from_utf8(importing::to_valid_utf8(map.file)).stem()));
    if (fits_any(wanted, names.back()) || fits_any(wanted, map.file)) kept.push_back(map);
  }
  if (kept.empty()) {
    reject(ErrorCode::invalid_argument,
           fmt::format("--level is {}, which is no map in it; {}", in_quotes(chosen), suggest(chosen, names)));
  }
  return kept;
}

}  // namespace wend::import2d
