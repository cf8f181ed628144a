// `wend_scene_data OUTPUT [NAVMESH]` writes the C++ file that defines what scenes.hpp declares of the level.

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <fstream>
#include <span>
#include <string>
#include <vector>

#include "scenes.hpp"
#include "vaults.hpp"
#include "wend/formats/export.hpp"
#include "wend/formats/files.hpp"

namespace {

std::string array_of(std::string_view name, std::span<const std::byte> bytes) {
  std::string text =
      fmt::format("const uint32_t {}_size = {};\nalignas(4) const uint8_t {}[] = {{", name, bytes.size(), name);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    text += fmt::format("{}{},", i % 24 == 0 ? "\n" : "", std::to_integer<int>(bytes[i]));
  }
  return text + "};\n";
}

/// Searches between the middles of every two regions, for the longest path and the one that takes the most slices.
std::string hardest_pairs(const WendLevel& level) {
  const WendScene scene{&level};
  std::vector<uint32_t> scratch(WEND_SEARCH_BYTES(level.region_count, level.portal_count, level.link_count) / 4);
  std::vector<WendWaypoint> points(256);
  struct Record {
    double score = 0;
    int from = 0;
    int to = 0;
  } longest, slowest;
  for (int from = 0; from < level.region_count; ++from) {
    for (int to = 0; to < level.region_count; ++to) {
      WendSearch search{{.points = points.data(), .capacity = static_cast<int32_t>(points.size())}};
      wend_region_middle(&level, from, &search.request.from);
      wend_region_middle(&level, to, &search.request.to);
      wend_search_start(&search, &scene, scratch.data(), static_cast<uint32_t>(4 * scratch.size()));
      double slices = 1;
      while (wend_search_run(&search, 5000) == WEND_SEARCH_RUNNING) ++slices;
      double length = 0;
      for (const WendWaypoint& point : std::span(points).subspan(1, static_cast<std::size_t>(search.point_count - 1))) {
        const WendVec3& before = (&point - 1)->place.position;
        length += std::hypot(point.place.position.x - before.x, point.place.position.z - before.z);
      }
      if (search.status == WEND_SEARCH_COMPLETE && length > longest.score) longest = {length, from, to};
      if (slices > slowest.score) slowest = {slices, from, to};
    }
  }
  return fmt::format("const int32_t longest_path[2] = {{{}, {}}};\nconst int32_t slowest_path[2] = {{{}, {}}};\n",
                     longest.from, longest.to, slowest.from, slowest.to);
}

wend::Result<wend::console::Vaults> load(const char* path) {
  const auto navmesh = wend::read_file(path).and_then([](const auto& bytes) { return wend::Navmesh::load(bytes); });
  if (!navmesh) return wend::fail(navmesh.error());
  if (navmesh->regions().size() > wend::console::Planner::max_regions) {
    return wend::fail(wend::ErrorCode::limit_exceeded,
                      fmt::format("{} has over {} regions", path, wend::console::Planner::max_regions));
  }
  return wend::console::Vaults{*navmesh, {}};
}

wend::Result<std::string> source_text(const wend::Result<wend::console::Vaults>& vaults) {
  if (!vaults) return wend::fail(vaults.error());
  const auto compact = wend::write_console_level(vaults->navmesh, vaults->contents);
  if (!compact) return wend::fail(compact.error());
  const auto block = wend::export_navmesh(vaults->navmesh, wend::ExportFormat::psx_nav);
  if (!block) return wend::fail(block.error());
  WendLevel level;
  if (wend_open(&level, compact->bytes.data(), static_cast<uint32_t>(compact->bytes.size())) != WEND_OPENED) {
    return wend::fail(wend::ErrorCode::internal, "the runtime refuses the level");
  }
  return fmt::format("#include \"scenes.hpp\"\n\nnamespace wend::console {{\n{}{}{}}}\n",
                     array_of("vaults", compact->bytes), array_of("vaults_block", *block), hardest_pairs(level));
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 2 && count != 3) return 2;
  const auto text = source_text(count == 3 ? load(arguments[2]) : wend::console::make_vaults());
  if (text && (std::ofstream(arguments[1]) << *text).flush()) return 0;
  fmt::print(stderr, "{}: {}\n", arguments[0], text ? "cannot write the file" : text.error().message);
  return 1;
}
