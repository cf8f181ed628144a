// The PlayStation's formats, through the runtime and through the desktop's readers.

#include <cstring>

#include "targets/checks.hpp"
#include "wend/formats/internal/psx_files.hpp"
#include "wend/navmesh/pathfinder.hpp"
#include "wend_console.h"

namespace wend::fuzz {
namespace {

void read_every_record(const WendLevel& level) {
  for (std::int32_t index = 0; index < level.region_count; ++index) {
    WendRegion region;
    wend_region(&level, index, &region);
    (void)wend_tags(&level, index);
    (void)wend_room(&level, index);
    for (std::int32_t number = 0; number < region.portal_count; ++number) {
      WendPortal portal;
      wend_portal(&level, index, number, &portal);
      require(portal.neighbor >= 0 && portal.neighbor < level.region_count, "a portal leads to a region");
    }
  }
  for (std::int32_t index = 0; index < level.link_count; ++index) {
    WendLink link;
    wend_link(&level, index, &link);
  }
}

std::vector<WendWaypoint> console_path(const WendScene& scene, const WendPlace& from, const WendPlace& to) {
  const WendLevel& level = *scene.level;
  const std::uint32_t scratch_bytes = WEND_SEARCH_BYTES(level.region_count, level.portal_count, level.link_count);
  std::vector<std::uint32_t> scratch(scratch_bytes / 4);
  std::vector<WendWaypoint> points(12);
  WendSearch search{};
  search.request = {from, to, nullptr, 0, points.data(), static_cast<std::int32_t>(points.size())};
  wend_search_start(&search, &scene, scratch.data(), scratch_bytes);
  for (int slices = 0; wend_search_run(&search, 5000) == WEND_SEARCH_RUNNING; ++slices) {
    require(slices < 100'000, "a search ends");
  }
  require(search.status != WEND_SEARCH_INVALID, "a search between two regions is valid");
  points.resize(static_cast<std::size_t>(search.point_count));
  return points;
}

void walk(const WendScene& scene, const WendPlace& from, const WendPlace& to) {
  const WendLevel& level = *scene.level;
  WendPlace found;
  wend_locate(&level, &to.position, WEND_MAX_LENGTH, WEND_MAX_LENGTH, &found);
  wend_nearest(&level, &from.position, WEND_MAX_LENGTH, &found);
  wend_line_of_sight(&scene, &from, &to, 100);

  const std::vector<WendWaypoint> points = console_path(scene, from, to);
  WendFollower follower;
  wend_follower_start(&follower, points.data(), static_cast<std::int32_t>(points.size()));
  WendWalker walker;
  wend_walker_init(&walker, &level, &from);
  std::vector<std::uint32_t> inside(WEND_TRIGGER_WORDS(scene.box_count));
  for (int step = 0; step < 40; ++step) {
    const WendVec3 before = walker.place.position;
    if (step < 24) {
      wend_follower_step(&follower, &walker, &scene, 9000);
    } else {
      wend_walker_step(&walker, &scene, step % 7 * 3000 - 7000, step % 5 * 4000 - 9000, step % 9 == 0 ? WEND_JUMP : 0);
    }
    require(walker.place.region >= WEND_NONE && walker.place.region < level.region_count, "a walker has a region");
    std::array<WendTriggerEvent, 2> events{};
    wend_triggers(&scene, &walker, &before, inside.data(), events.data(), events.size());
  }
}

void run_on_console(const WendLevel& level) {
  read_every_record(level);
  const WendScene scene{&level, level.boxes, level.box_count, 0, 0};
  std::array<WendPlace, 3> places{};
  wend_region_middle(&level, level.start_region, places.data());
  wend_region_middle(&level, 0, &places[1]);
  wend_region_middle(&level, level.region_count - 1, &places[2]);
  walk(scene, places[0], places[2]);
  walk({&level, level.boxes, level.box_count, 0, 1}, places[2], places[1]);
}

bool read_on_desktop(Bytes bytes) {
  if (!accepted(inspect_psx_file(bytes))) return false;
  const Result<PsxScene> scene = read_psx_floor(bytes);
  NavMap map;
  if (accepted(scene) && accepted(scene->add_to(map))) {
    const std::span<const Region> regions = scene->navmesh.regions();
    Pathfinder(map).find(regions.front().centroid(), regions.back().centroid());
  }
  return true;
}

/// The checksum covers the length that the counts give, so that is found first, and the bytes are cut to it.
std::vector<std::byte> sealed_level(Bytes input) {
  std::vector<std::byte> bytes(input.begin(), input.end());
  WendLevel level;
  std::size_t low = 2;
  std::size_t high = bytes.size() / 4;
  if (high < low) return bytes;
  while (low < high) {
    const std::size_t middle = (low + high) / 2;
    if (wend_open(&level, bytes.data(), static_cast<std::uint32_t>(4 * middle)) == WEND_TRUNCATED) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  std::uint32_t sum = 0;
  for (std::size_t index = 2; index < high; ++index) {
    std::uint32_t word = 0;
    std::memcpy(&word, &bytes[4 * index], sizeof word);
    sum = (sum ^ word) * 0x01000193;
    sum ^= sum >> 15;
  }
  std::memcpy(&bytes[4], &sum, sizeof sum);
  return {bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(4 * high)};
}

}  // namespace

bool fuzz_console(Bytes input) {
  const std::vector<std::byte> bytes = sealed_level(input);
  WendLevel level;
  if (wend_open(&level, bytes.data(), static_cast<std::uint32_t>(bytes.size())) != WEND_OPENED) return false;
  run_on_console(level);
  read_on_desktop(bytes);
  return true;
}

bool fuzz_nav_block(Bytes input) {
  const std::vector<std::byte> bytes(input.begin(), input.end());  // Aligned, as the runtime needs.
  WendLevel level;
  if (wend_open_nav_block(&level, bytes.data(), static_cast<std::uint32_t>(bytes.size())) == WEND_OPENED) {
    run_on_console(level);
  }
  return read_on_desktop(bytes);
}

bool fuzz_splashpack(Bytes input) {
  const std::array<FloorPolygon, 2> floor{
      {{{{0, 0, 0}, {2, 0, 0}, {2, 0, 2}, {0, 0, 2}}, ""}, {{{2, 0, 0}, {4, 1, 1}, {2, 0, 2}}, ""}}};
  static const Navmesh navmesh = Navmesh::from_polygons(floor).value();
  if (const Result<PsxExport> spliced = replace_nav_block(input, navmesh); accepted(spliced)) {
    const Result<PsxScene> scene = read_psx_floor(spliced->bytes);
    must_succeed(scene);
    require(scene->navmesh.regions().size() == floor.size(), "a pack holds the navmesh that was put in");
  }
  return read_on_desktop(input);
}

}  // namespace wend::fuzz
