// Tells what a PlayStation file holds, and what is wrong with it.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <numeric>

#include "formats/export/json_values.hpp"
#include "formats/export/nav_block.hpp"
#include "formats/import/text.hpp"
#include "formats/playstation/console_file.hpp"
#include "formats/playstation/guarded.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/internal/file_kinds.hpp"
#include "wend/formats/internal/psx_files.hpp"
#include "wend/formats/internal/statistics.hpp"

namespace wend {
namespace playstation {
namespace {

using exporting::Json;
using exporting::json_of;

constexpr std::size_t flaws_listed = 3;
constexpr double least_gte_scale = 0.01;
constexpr double most_gte_scale = 1e5;

/// A nav block has no signature, and its first bytes may spell a pack's.
bool is_pack(ByteSpan bytes) {
  return has_pack_signature(bytes) &&
         bytes.size() != exporting::nav_block_bytes(get<std::uint16_t>(bytes, 0), get<std::uint16_t>(bytes, 2));
}

struct Contents {
  std::optional<Pack> pack;
  std::optional<StoredFloor> floor;  ///< A pack may have none.
};

Contents read_contents(ByteSpan bytes, double gte_scale) {
  if (!(gte_scale >= least_gte_scale && gte_scale <= most_gte_scale)) {
    importing::reject(ErrorCode::invalid_argument, fmt::format("the GTE scale is {}; give {} to {:.0f}", gte_scale,
                                                               least_gte_scale, most_gte_scale));
  }
  if (has_console_signature(bytes)) return {std::nullopt, ConsoleFile(bytes).floor()};
  if (!is_pack(bytes)) return {std::nullopt, read_nav_block(bytes, gte_scale)};
  Contents contents{Pack(bytes), std::nullopt};
  const Section& block = contents.pack->nav_block;
  if (block.count == 0) return contents;
  contents.floor = read_nav_block(bytes.subspan(block.start, block.count), gte_scale);
  NavmeshInfo& info = contents.floor->info;
  if (const auto height = get<std::uint16_t>(bytes, header::player_height); height > 0) {
    info.agent_height = height * contents.floor->unit();
    info.agent_radius = get<std::uint16_t>(bytes, header::player_radius) * contents.floor->unit();
  }
  return contents;
}

DVec3 middle_of(const StoredRegion& region, double unit) {
  Region shape{.corners = region.corners, .plane = region.plane};
  for (DVec2& corner : shape.corners) corner *= unit;
  return shape.centroid();
}

struct Flaw {
  std::string_view key;
  std::string_view noun;
  std::string_view effect;
  std::vector<std::uint32_t> regions;
};

std::array<Flaw, 4> find_flaws(const StoredFloor& floor) {
  std::array<Flaw, 4> flaws{{{"dented", "dented", "the engine finds no floor in a part of each"},
                             {"no_area", "with no area", "the engine finds no floor in them"},
                             {"cracked", "with a crack at a portal", "the player may drop through"},
                             {"one_way", "with a one-way portal", "paths lead only one way there"}}};
  auto& [dented, flat, cracked, one_way] = flaws;
  for (std::uint32_t index = 0; index < floor.regions.size(); ++index) {
    const StoredRegion& region = floor.regions[index];
    if (region.doubled_area() <= 0) {
      flat.regions.push_back(index);
    } else if (!std::ranges::all_of(region.corners, [&](DVec2 corner) { return region.contains(corner); })) {
      dented.regions.push_back(index);
    }
    const auto leaks = [&](const StoredPortal& portal) {
      const StoredRegion& neighbor = floor.regions[portal.neighbor];
      return !region.contains(portal.a) || !region.contains(portal.b) || !neighbor.contains(portal.a) ||
             !neighbor.contains(portal.b);
    };
    const auto has_no_twin = [&](const StoredPortal& portal) {
      return std::ranges::count(floor.regions[portal.neighbor].portals, index, &StoredPortal::neighbor) == 0;
    };
    if (std::ranges::any_of(region.portals, leaks)) cracked.regions.push_back(index);
    if (std::ranges::any_of(region.portals, has_no_twin)) one_way.regions.push_back(index);
  }
  return flaws;
}

/// The area of each group of regions that portals connect, in square metres.
std::vector<double> island_areas(const StoredFloor& floor) {
  std::vector<std::size_t> parents(floor.regions.size());
  std::iota(parents.begin(), parents.end(), std::size_t{0});
  const auto root = [&parents](std::size_t region) {
    while (parents[region] != region) region = parents[region] = parents[parents[region]];
    return region;
  };
  for (std::size_t index = 0; index < parents.size(); ++index) {
    for (const StoredPortal& portal : floor.regions[index].portals) {
      const std::size_t own = root(index);
      parents[root(portal.neighbor)] = own;
    }
  }
  std::vector<double> sums(parents.size());
  for (std::size_t index = 0; index < parents.size(); ++index) {
    sums[root(index)] += std::max(floor.regions[index].doubled_area(), 0.0) / 2 * floor.unit() * floor.unit();
  }
  std::vector<double> areas;
  for (std::size_t index = 0; index < parents.size(); ++index) {
    if (parents[index] == index) areas.push_back(sums[index]);
  }
  return areas;
}

std::string place_text(DVec3 place) {
  const DVec3 shown = glm::round(place * 100.0) / 100.0 + 0.0;  // The sum turns -0 into 0.
  return fmt::format("({:.2f}, {:.2f}, {:.2f})", shown.x, shown.y, shown.z);
}

/// Builds the text and the JSON side by side.
class Report {
 public:
  void row(std::string_view label, const std::string& value) {
    result_.text += fmt::format("{:<13}{}\n", label, value);
  }
  Json& operator[](const std::string& key) { return json_[key]; }
  void warn(std::string warning) { result_.warnings.push_back(std::move(warning)); }

  PsxInspection finish() {
    json_["warnings"] = result_.warnings;
    result_.json = exporting::to_text(json_, 2) + "\n";
    return std::move(result_);
  }

 private:
  PsxInspection result_;
  Json json_;
};

void report_player(ByteSpan bytes, double unit, Report& report) {
  const auto length = [&](std::size_t field) { return get<std::uint16_t>(bytes, field) * unit; };
  const double walk = length(header::walk_speed) * frames_a_second;
  const double sprint = length(header::sprint_speed) * frames_a_second;
  report["player"] = {{"position", json_of(spawn_of(bytes, unit))},
                      {"height", length(header::player_height)},
                      {"radius", length(header::player_radius)},
                      {"speed", walk},
                      {"sprint_speed", sprint},
                      {"jump_speed", length(header::jump_speed)},
                      {"gravity", length(header::gravity)}};
  report.row("Player", fmt::format("at {}, height {:.2f} m, radius {:.2f} m", place_text(spawn_of(bytes, unit)),
                                   length(header::player_height), length(header::player_radius)));
  report.row("", fmt::format("walk {:.2f} m/s, sprint {:.2f} m/s, jump {:.2f} m/s, gravity {:.2f}", walk, sprint,
                             length(header::jump_speed), length(header::gravity)));
}

/// An index that leads nowhere does not keep the pack from being read, but the engine would follow it.
void check_indices(ByteSpan bytes, const Pack& pack, Report& report) {
  const auto check = [&](const Section& records, std::size_t field, std::string_view owner, const Section& targets,
                         std::string_view target) {
    for (std::size_t record = 0; record < records.count; ++record) {
      const auto index = get<std::uint16_t>(bytes, records.at(record) + field);
      if (index == no_index || index < targets.count) continue;
      report.warn(fmt::format("{} {} names {} {}, and there are {}", owner, record, target, index, targets.count));
      return;
    }
  };
  check({0, 1, 0}, header::scene_lua_file, "scene", pack.lua_files, "Lua file");
  check(pack.objects, 54, "object", pack.lua_files, "Lua file");
  check(pack.objects, 60, "object", pack.interactables, "interactable");
  check(pack.colliders, 26, "collider", pack.objects, "object");
  check(pack.triggers, 24, "trigger", pack.lua_files, "Lua file");
  check(pack.interactables, 10, "interactable", pack.objects, "object");
  if (pack.colliders.count > max_colliders || pack.triggers.count > max_triggers) {
    report.warn(
        fmt::format("psxsplash holds {} colliders and {} triggers, and drops the rest", max_colliders, max_triggers));
  }
}

void report_pack(ByteSpan bytes, const Pack& pack, double unit, Report& report) {
  report["version"] = pack.version;
  const std::array<std::tuple<const char*, const char*, std::size_t>, 8> counts{
      {{"objects", "Objects", pack.objects.count},
       {"triangles", "Triangles", pack.triangles},
       {"colliders", "Colliders", pack.colliders.count},
       {"triggers", "Triggers", pack.triggers.count},
       {"interactables", "Interactable", pack.interactables.count},
       {"lua_files", "Lua files", pack.lua_files.count},
       {"agents", "Agents", pack.agents.count},
       {"rooms", "Rooms", std::max<std::size_t>(pack.rooms.count, 1) - 1}}};
  for (const auto& [key, label, count] : counts) {
    report[key] = count;
    if (count > 0) report.row(label, fmt::to_string(count));
  }
  report_player(bytes, unit, report);
  for (const std::string& warning : pack.warnings) report.warn(warning);
  check_indices(bytes, pack, report);
}

void report_flaws(const StoredFloor& floor, Report& report) {
  bool any = false;
  for (const Flaw& flaw : find_flaws(floor)) {
    report["flaws"][std::string(flaw.key)] = flaw.regions;
    const std::size_t count = flaw.regions.size();
    if (count == 0) continue;
    const std::string summary = fmt::format("{} region{} {}", count, count == 1 ? "" : "s", flaw.noun);
    report.row(std::exchange(any, true) ? "" : "Flaws", summary);
    for (const std::uint32_t index : std::span(flaw.regions).first(std::min(count, flaws_listed))) {
      report.row("",
                 fmt::format("  region {} at {}", index, place_text(middle_of(floor.regions[index], floor.unit()))));
    }
    report.warn(fmt::format("{}: {}", summary, flaw.effect));
  }
  if (!any) report.row("Flaws", "none");
}

void report_console(ByteSpan bytes, const StoredFloor& floor, Report& report) {
  const ConsoleFile file(bytes);
  std::uint64_t used = 0;
  for (const StoredRegion& region : floor.regions) used |= region.tags;
  for (const PsxLink& entry : floor.links) used |= entry.link.tags.bits();
  std::vector<int> tags;
  for (int tag = 0; tag < WEND_LEVEL_MAX_TAGS; ++tag) {
    if ((used >> tag & 1) != 0) tags.push_back(tag);
  }
  report["tags"] = tags;
  report["links"] = floor.links.size();
  report["boxes"] = file.level().box_count;
  report.row("Tags", tags.empty() ? "none" : fmt::format("{}", fmt::join(tags, ", ")));
  report.row("Links", fmt::format("{}, counting each way", floor.links.size()));
  report.row("Boxes", fmt::to_string(file.level().box_count));
}

/// The budgets are psxsplash's, so they are not held against a console level.
void report_floor(const StoredFloor& floor, bool with_budgets, Report& report) {
  std::size_t portals = 0;
  for (const StoredRegion& region : floor.regions) portals += region.portals.size();
  const Statistics sizes = Statistics::of_counts(floor.regions.size(), portals);
  const std::vector<double> islands = island_areas(floor);
  const double area = std::accumulate(islands.begin(), islands.end(), 0.0);
  report["regions"] = sizes.regions;
  report["portals"] = portals;
  report["nav_block_bytes"] = sizes.nav_block_bytes;
  report["islands"] = islands.size();
  report["area"] = area;
  report["largest_island_area"] = std::ranges::max(islands);
  report["start_region"] = floor.start;
  report.row("Regions", fmt::to_string(sizes.regions));
  report.row("Portals", fmt::to_string(portals));
  report.row("Nav block", fmt::format("{} bytes", sizes.nav_block_bytes));
  report.row("Islands", fmt::to_string(islands.size()));
  report.row("Area", fmt::format("{:.2f} square metres", area));
  report.row("Start", fmt::format("region {} at {}", floor.start,
                                  place_text(middle_of(floor.regions[floor.start], floor.unit()))));
  report_flaws(floor, report);
  if (!with_budgets) return;
  report["budget"] = {{"regions", budget_name(sizes.region_budget)},
                      {"nav_block_bytes", budget_name(sizes.byte_budget)}};
  for (std::string& warning : sizes.warnings()) report.warn(std::move(warning));
}

PsxInspection inspect(ByteSpan bytes, double gte_scale) {
  const auto& [pack, floor] = read_contents(bytes, gte_scale);
  Report report;
  const bool is_console = has_console_signature(bytes);
  if (is_console) gte_scale = floor->info.gte_scale;
  const std::string bare = is_console ? "console level" : "nav block";
  report["kind"] = pack ? "splashpack" : (is_console ? "console" : "nav_block");
  report["bytes"] = bytes.size();
  report["gte_scale"] = gte_scale;
  report.row("File", fmt::format("{}, {} bytes, {} GTE scale {}",
                                 pack ? fmt::format("splashpack version {}", pack->version) : bare, bytes.size(),
                                 is_console ? "with" : "read at", gte_scale));
  if (pack) report_pack(bytes, *pack, gte_scale / fixed_one, report);
  if (is_console) report_console(bytes, *floor, report);
  if (floor) {
    report_floor(*floor, !is_console, report);
  } else {
    report["regions"] = report["portals"] = report["nav_block_bytes"] = 0;
    report.row("Regions", "0");
  }
  return report.finish();
}

}  // namespace
}  // namespace playstation

bool is_psx_file(const std::filesystem::path& path) {
  constexpr std::array<std::string_view, 6> extensions{".splashpack", ".spk", ".nav", ".psx-nav", ".bin", ".wndc"};
  std::error_code ignored;
  if (is_navmesh_file(path)) return false;
  if (std::ranges::count(extensions, importing::ascii_lower(to_utf8(path.extension()))) > 0) return true;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;  // A pipe can be read only once.
  std::array<std::byte, 8> start{};
  if (!std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(start.data()), start.size())) return false;
  const auto word = [&start](std::size_t at) { return playstation::get<std::uint16_t>(start, at); };
  if (playstation::has_console_signature(start)) return true;
  if (playstation::has_pack_signature(start) && word(2) <= 0xFF) return true;  // Text has no zero byte there.
  return word(6) == 0 && std::filesystem::file_size(path, ignored) == exporting::nav_block_bytes(word(0), word(2));
}

Result<PsxInspection> inspect_psx_file(std::span<const std::byte> bytes, double gte_scale) {
  return playstation::guarded([&] { return playstation::inspect(bytes, gte_scale); });
}

Result<PsxScene> read_psx_floor(std::span<const std::byte> bytes, double gte_scale) {
  return playstation::guarded([&] {
    const playstation::Contents contents = playstation::read_contents(bytes, gte_scale);
    if (!contents.floor) {
      importing::reject(ErrorCode::nothing_walkable, "the pack has no nav block; add one with `wend export --into`");
    }
    return playstation::mend(*contents.floor);
  });
}

}  // namespace wend
