#include "wend/formats/internal/statistics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <string_view>

#include "formats/export/json_values.hpp"
#include "formats/export/nav_block.hpp"
#include "wend/formats/console_level.hpp"

namespace wend {
namespace {

using exporting::Json;
using exporting::json_of;

constexpr std::size_t worst_listed = 5;
constexpr double least_error_listed = 0.0005;  // Metres. Less would print as 0.000.

struct Limits {
  std::size_t caution = 0;
  std::size_t critical = 0;

  [[nodiscard]] Budget judge(std::size_t size) const {
    if (size > critical) return Budget::critical;
    return size > caution ? Budget::caution : Budget::ok;
  }
  [[nodiscard]] std::size_t passed(Budget budget) const { return budget == Budget::critical ? critical : caution; }
};

constexpr std::size_t kilobyte = 1024;
constexpr Limits region_limits{128, 256};
constexpr Limits byte_limits{8 * kilobyte, 16 * kilobyte};

/// Worst first.
std::vector<std::uint32_t> worst_regions(std::span<const Region> regions) {
  std::vector<std::uint32_t> order(regions.size());
  std::iota(order.begin(), order.end(), 0U);
  std::erase_if(order, [&](std::uint32_t index) { return regions[index].plane_error < least_error_listed; });
  std::ranges::stable_sort(
      order, [&](std::uint32_t a, std::uint32_t b) { return regions[a].plane_error > regions[b].plane_error; });
  order.resize(std::min(order.size(), worst_listed));
  return order;
}

double largest_island_area(const Navmesh& navmesh) {
  double area = 0;
  for (std::uint32_t index = 0; index < navmesh.regions().size(); ++index) {
    if (navmesh.island_of(index) == 0) area += navmesh.regions()[index].area();
  }
  return area;
}

std::string row(std::string_view label, std::string_view value) { return fmt::format("{:<13}{}\n", label, value); }

std::string place_text(DVec3 place) {
  const DVec3 shown = glm::round(place * 100.0) / 100.0 + 0.0;  // The sum turns -0 into 0.
  return fmt::format("({:.2f}, {:.2f}, {:.2f})", shown.x, shown.y, shown.z);
}

std::string size_rows(const Navmesh& navmesh, const Statistics& statistics) {
  const auto note = [](Budget budget) {
    return budget == Budget::ok ? std::string() : fmt::format(" (PlayStation budget: {})", budget_name(budget));
  };
  const std::string largest =
      statistics.islands == 1
          ? std::string()
          : fmt::format(", the largest with {:.1f}% of the area", 100 * largest_island_area(navmesh) / statistics.area);
  return row("Regions", fmt::format("{}{}", statistics.regions, note(statistics.region_budget))) +
         row("Portals", fmt::format("{}", statistics.portals)) +
         row("Nav block", fmt::format("{} bytes{}", statistics.nav_block_bytes, note(statistics.byte_budget))) +
         row("Console", statistics.console_bytes ? fmt::format("{} bytes", *statistics.console_bytes)
                                                 : "past the format's limits") +
         row("Islands", fmt::format("{}{}", statistics.islands, largest)) +
         row("Area", fmt::format("{:.2f} square metres", statistics.area));
}

std::string marker_row(std::span<const Marker> markers) {
  constexpr std::array<std::string_view, 6> nouns{"trigger",       "room",       "platform",
                                                  "walk-off zone", "tag volume", "spawn"};
  std::vector<std::string> counts;
  for (std::size_t kind = 0; kind < nouns.size(); ++kind) {
    const auto count = std::ranges::count(markers, static_cast<MarkerKind>(kind), &Marker::kind);
    if (count > 0) counts.push_back(fmt::format("{} {}{}", count, nouns[kind], count == 1 ? "" : "s"));
  }
  return counts.empty() ? std::string() : row("Markers", fmt::format("{}", fmt::join(counts, ", ")));
}

std::size_t count_jumps(const Navmesh& navmesh) {
  return static_cast<std::size_t>(
      std::ranges::count_if(navmesh.leaps(), [](const Leap& leap) { return leap.jump_speed > 0; }));
}

std::string leap_row(const Navmesh& navmesh) {
  if (navmesh.leaps().empty()) return {};
  const std::size_t jumps = count_jumps(navmesh);
  const std::size_t drops = navmesh.leaps().size() - jumps;
  return row("Links", fmt::format("{} jump{} and {} drop{}, generated", jumps, jumps == 1 ? "" : "s", drops,
                                  drops == 1 ? "" : "s"));
}

std::string setting_rows(const Navmesh& navmesh) {
  const NavmeshInfo& info = navmesh.info();
  const DVec3 start = navmesh.regions()[navmesh.start_region()].centroid();
  return row("Start", fmt::format("region {} at {}", navmesh.start_region(), place_text(start))) +
         row("Agent", fmt::format("height {} m, radius {} m, step {} m, slope {} degrees", info.agent_height,
                                  info.agent_radius, info.max_step, info.max_slope)) +
         row("Grid", fmt::format("cell size {} m, GTE scale {}", info.cell_size, info.gte_scale));
}

std::string error_rows(const Navmesh& navmesh, const Statistics& statistics) {
  const std::size_t over = statistics.regions_over_limit;
  std::string text = row(
      "Plane error", fmt::format("{:.3f} m at worst; {} region{} over the limit of {} m", statistics.worst_plane_error,
                                 over, over == 1 ? "" : "s", navmesh.info().max_plane_error));
  for (const std::uint32_t index : worst_regions(navmesh.regions())) {
    const Region& region = navmesh.regions()[index];
    text += row("", fmt::format("{:.3f} m in region {} at {}{}", region.plane_error, index,
                                place_text(region.centroid()), region.over_limit ? ", over the limit" : ""));
  }
  return text;
}

std::string time_rows(const BakeReport& report) {
  std::string text = row("Time", fmt::format("{:.1f} ms; by stage, summed over threads:", 1000 * report.seconds));
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    text += row("", fmt::format("{:<10}{:>8.1f} ms", stage_name(static_cast<Stage>(stage)),
                                1000 * report.stage_seconds[stage]));
  }
  return text;
}

Json plane_error_json(const Navmesh& navmesh, const Statistics& statistics) {
  Json worst = Json::array();
  for (const std::uint32_t index : worst_regions(navmesh.regions())) {
    const Region& region = navmesh.regions()[index];
    worst.push_back({{"region", index}, {"error", region.plane_error}, {"place", json_of(region.centroid())}});
  }
  Json over_limit = Json::array();
  Json errors = Json::array();
  for (const Region& region : navmesh.regions()) {
    if (region.over_limit) over_limit.push_back(errors.size());
    errors.push_back(region.plane_error);
  }
  return {{"max", statistics.worst_plane_error},
          {"over_limit", std::move(over_limit)},
          {"worst", std::move(worst)},
          {"per_region", std::move(errors)}};
}

void add_report(Json& document, const BakeReport& report) {
  document["seconds"] = report.seconds;
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    document["stage_seconds"][std::string(stage_name(static_cast<Stage>(stage)))] = report.stage_seconds[stage];
  }
  Json list = Json::array();
  for (const Advice& advice : report.advice) {
    list.push_back({{"kind", advice.kind},
                    {"message", advice.message},
                    {"place", advice.place ? json_of(*advice.place) : Json()}});
  }
  document["advice"] = std::move(list);
}

Json statistics_object(const Navmesh& navmesh, const BakeReport* report) {
  const Statistics statistics = Statistics::of(navmesh);
  Json markers = Json::array();
  for (const Marker& marker : navmesh.markers()) markers.push_back(json_of(marker));
  Json document{
      {"kind", "navmesh_3d"},
      {"regions", statistics.regions},
      {"portals", statistics.portals},
      {"nav_block_bytes", statistics.nav_block_bytes},
      {"console_bytes", statistics.console_bytes ? Json(*statistics.console_bytes) : Json()},
      {"islands", statistics.islands},
      {"jumps", count_jumps(navmesh)},
      {"drops", navmesh.leaps().size() - count_jumps(navmesh)},
      {"area", statistics.area},
      {"largest_island_area", largest_island_area(navmesh)},
      {"start_region", navmesh.start_region()},
      {"budget",
       {{"regions", budget_name(statistics.region_budget)}, {"nav_block_bytes", budget_name(statistics.byte_budget)}}},
      {"warnings", statistics.warnings()}};
  if (report != nullptr) add_report(document, *report);
  document["settings"] = json_of(navmesh.info());
  document["markers"] = std::move(markers);
  document["plane_error"] = plane_error_json(navmesh, statistics);
  return document;
}

std::string json_page(const Json& document) { return exporting::to_text(document, 2) + "\n"; }

}  // namespace

std::string_view budget_name(Budget budget) {
  constexpr std::array<std::string_view, 3> names{"ok", "caution", "critical"};
  return names[static_cast<std::size_t>(budget)];
}

Statistics Statistics::of_counts(std::size_t regions, std::size_t portals) {
  const std::size_t bytes = exporting::nav_block_bytes(regions, portals);
  return {.regions = regions,
          .portals = portals,
          .nav_block_bytes = bytes,
          .region_budget = region_limits.judge(regions),
          .byte_budget = byte_limits.judge(bytes)};
}

Statistics Statistics::of(const Navmesh& navmesh) {
  std::size_t portals = 0;
  for (const Region& region : navmesh.regions()) portals += region.portals.size();
  Statistics statistics = of_counts(navmesh.regions().size(), portals);
  statistics.islands = navmesh.island_count();
  if (const Result<ConsoleLevel> level = write_console_level(navmesh)) statistics.console_bytes = level->bytes.size();
  for (const Region& region : navmesh.regions()) {
    statistics.area += region.area();
    statistics.worst_plane_error = std::max(statistics.worst_plane_error, region.plane_error);
    statistics.regions_over_limit += region.over_limit ? 1 : 0;
  }
  return statistics;
}

std::vector<std::string> Statistics::warnings() const {
  std::vector<std::string> list;
  if (region_budget != Budget::ok) {
    list.push_back(fmt::format("PlayStation budget, {}: {} regions is over {}", budget_name(region_budget), regions,
                               region_limits.passed(region_budget)));
  }
  if (byte_budget != Budget::ok) {
    list.push_back(fmt::format("PlayStation budget, {}: a nav block of {} bytes is over {} KB",
                               budget_name(byte_budget), nav_block_bytes, byte_limits.passed(byte_budget) / kilobyte));
  }
  if (!list.empty())
    list.back() += "; for fewer regions, raise --max-plane-error, --max-simplify-error or --min-region-area";
  return list;
}

std::string statistics_text(const Navmesh& navmesh, const BakeReport* report) {
  const Statistics statistics = Statistics::of(navmesh);
  return size_rows(navmesh, statistics) + leap_row(navmesh) + marker_row(navmesh.markers()) + setting_rows(navmesh) +
         error_rows(navmesh, statistics) + (report != nullptr ? time_rows(*report) : std::string());
}

std::string statistics_json(const Navmesh& navmesh, const BakeReport* report) {
  return json_page(statistics_object(navmesh, report));
}

std::string fit_json(const ByteBudget& budget, const BudgetFit& fit, const BakeReport* report) {
  Json changes = Json::object();
  for (const Setting& change : fit.changes) changes[change.name] = Json::parse(change.value, nullptr, false);
  Json document;
  document["fit"] = {{"fits", fit.baked.has_value()},
                     {"budget", budget.bytes},
                     {"bytes", fit.bytes ? Json(*fit.bytes) : Json()},
                     {"given_up", fit.given_up},
                     {"settings", std::move(changes)}};
  if (fit.baked) document.update(statistics_object(fit.baked->navmesh, report));
  return json_page(document);
}

std::string sizes_json(std::span<const SizedNavmesh> sizes, std::span<const BakeReport> reports) {
  Json list = Json::array();
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    Json one{{"name", sizes[i].size}};
    one.update(statistics_object(sizes[i].navmesh, reports.empty() ? nullptr : &reports[i]));
    list.push_back(std::move(one));
  }
  return json_page({{"kind", "navmesh_sizes"}, {"sizes", std::move(list)}});
}

}  // namespace wend
