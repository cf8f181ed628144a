// Baking, loading and saving, in 3D and 2D.

#include <fmt/format.h>

#include "jobs.hpp"
#include "levels.hpp"
#include "memory.hpp"
#include "navmeshes.hpp"
#include "values.hpp"
#include "wend/bake/bake.hpp"
#include "wend/core/internal/ranges.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/level_settings.hpp"
#include "wend/navmesh/sizes.hpp"
#include "wend/world/leaps.hpp"

using namespace wend;
using namespace wend::capi;

namespace {

static_assert(counted({Partition::watershed, Partition::monotone, Partition::layer}));
static_assert(counted({MarkerKind::trigger, MarkerKind::room, MarkerKind::platform, MarkerKind::walk_off,
                       MarkerKind::tag_volume, MarkerKind::spawn}));

constexpr std::pair<double wend_bake_settings::*, double BakeSettings::*> bake_numbers[] = {
    {&wend_bake_settings::agent_height, &BakeSettings::agent_height},
    {&wend_bake_settings::agent_radius, &BakeSettings::agent_radius},
    {&wend_bake_settings::max_step, &BakeSettings::max_step},
    {&wend_bake_settings::max_slope, &BakeSettings::max_slope},
    {&wend_bake_settings::cell_size, &BakeSettings::cell_size},
    {&wend_bake_settings::cell_height, &BakeSettings::cell_height},
    {&wend_bake_settings::min_region_area, &BakeSettings::min_region_area},
    {&wend_bake_settings::merge_region_area, &BakeSettings::merge_region_area},
    {&wend_bake_settings::max_simplify_error, &BakeSettings::max_simplify_error},
    {&wend_bake_settings::max_edge_length, &BakeSettings::max_edge_length},
    {&wend_bake_settings::detail_sample_distance, &BakeSettings::detail_sample_distance},
    {&wend_bake_settings::detail_max_error, &BakeSettings::detail_max_error},
    {&wend_bake_settings::max_plane_error, &BakeSettings::max_plane_error},
    {&wend_bake_settings::gte_scale, &BakeSettings::gte_scale}};

Box everywhere() { return {DVec3(-infinity), DVec3(infinity)}; }

wend_bake_settings usual_bake(Preset preset = Preset::indoor) {
  const BakeSettings bake = BakeSettings::from_preset(preset);
  const WalkerSettings walker;
  wend_bake_settings settings{.partition = static_cast<wend_partition>(bake.partition),
                              .bounds = to_c(everywhere()),
                              .speed = walker.speed,
                              .gravity = walker.gravity,
                              .jump_height = walker.jump_height,
                              .max_drop = LeapSettings().max_drop,
                              .refine = bake.refine};
  for (const auto& [ours, theirs] : bake_numbers) settings.*ours = bake.*theirs;
  return settings;
}

constexpr wend_bake_settings2 usual_bake_2d{0,         WEND_AUTO, WEND_AUTO, WEND_AUTO, WEND_AUTO, WEND_AUTO, WEND_AUTO,
                                            WEND_AUTO, WEND_AUTO, WEND_AUTO, WEND_AUTO, WEND_AUTO, WEND_AUTO};

LevelSettings level_settings_of(const wend_bake_settings& given) {
  LevelSettings settings;
  for (const auto& [ours, theirs] : bake_numbers) settings.bake.*theirs = given.*ours;
  settings.bake.partition =
      choice(given.partition, "partition", {Partition::watershed, Partition::monotone, Partition::layer});
  settings.bake.refine = given.refine != 0;
  const auto& [min, max] = given.bounds;
  if (const Box bounds{{min.x, min.y, min.z}, {max.x, max.y, max.z}}; bounds != everywhere())
    settings.bake.bounds = bounds;
  take(settings.bake.validate());
  take(internal::check_ranges({{"speed", given.speed, 0.01, 1000},
                               {"gravity", given.gravity, 0.1, 1000},
                               {"jump_height", given.jump_height, 0, 100},
                               {"max_drop", given.max_drop, 0, 100}}));
  settings.auto_links = {given.generate_jumps != 0, given.speed, given.gravity, given.jump_height, given.max_drop};
  settings.reachable_only = given.reachable_only != 0;
  return settings;
}

LevelSettings2 level_settings_of(const wend_bake_settings2& given) {
  return {.cell_size = unless_auto(given.cell_size),
          .min_clearance = distance_or_auto(given.min_clearance, "min_clearance").value_or(0),
          .max_clearance = distance_or_auto(given.max_clearance, "max_clearance"),
          .simplification = unless_auto(given.simplification),
          .min_segment_length = unless_auto(given.min_segment_length).value_or(0),
          .agent_height = unless_auto(given.agent_height),
          .agent_width = unless_auto(given.agent_width),
          .max_slope = unless_auto(given.max_slope),
          .movement = {.speed = unless_auto(given.speed),
                       .gravity = unless_auto(given.gravity),
                       .jump_height = unless_auto(given.jump_height),
                       .climb_speed = unless_auto(given.climb_speed)}};
}

std::string as_lines(const std::vector<std::string>& warnings) {
  std::string lines;
  for (const std::string& warning : warnings) lines += warning + '\n';
  return lines;
}

wend_navmesh* handle_of(const Navmesh& navmesh, const std::vector<std::string>& warnings = {}) {
  std::vector<wend_marker> markers;
  for (const Marker& marker : navmesh.markers()) {
    const wend_role role = static_cast<wend_role>(marker.kind) + WEND_ROLE_TRIGGER;
    markers.push_back({to_c(marker.box), marker.name.c_str(), marker.tag.c_str(), role});
  }
  return new wend_navmesh{navmesh, as_lines(warnings), std::move(markers)};
}

wend_navmesh2* handle_of(BakedLevel2 baked) {
  const auto level = std::make_shared<const BakedLevel2>(std::move(baked));
  std::vector<wend_marker> markers;
  for (const Layout2::Spawn& spawn : level->layout.spawns) {
    const wend_vec3 feet = to_c(DVec3(spawn.position, 0));
    markers.push_back({{feet, feet}, spawn.name.c_str(), "", WEND_ROLE_SPAWN});
  }
  return new wend_navmesh2{level, as_lines(level->warnings), std::move(markers)};
}

/// What `load` makes of a file's bytes. An error names the file.
template <class Load>
auto load_file(const char* path, Load load) {
  const auto bytes = take(on_system_heap([&] { return read_file(path_from_utf8(text(path, "path"))); }));
  auto loaded = load(bytes);
  if (!loaded) refuse(loaded.error().code, fmt::format("{}: {}", path, loaded.error().message));
  return std::move(*loaded);
}

void save_file(const std::vector<std::byte>& file, const char* path) {
  take(on_system_heap([&] { return write_file(path_from_utf8(text(path, "path")), file); }));
}

void hand_over(const std::vector<std::byte>& file, std::span<std::uint8_t> room, std::uint32_t& count) {
  if (file.size() > std::numeric_limits<std::uint32_t>::max()) {
    refuse(ErrorCode::limit_exceeded, "the file would take 4 GiB or more; bake the level in parts");
  }
  count = static_cast<std::uint32_t>(file.size());
  if (room.empty()) return;
  if (room.size() < file.size())
    refuse("capacity", fmt::format("is {}, but the file takes {} bytes", room.size(), count));
  std::memcpy(room.data(), file.data(), file.size());
}

template <class Baked>
wend_navmesh_info info_of(const Baked& baked, const Box& bounds, double height, double radius, std::size_t regions) {
  return {to_c(bounds),
          height,
          radius,
          baked.warnings.c_str(),
          baked.markers.data(),
          static_cast<std::uint32_t>(baked.markers.size()),
          static_cast<std::uint32_t>(regions)};
}

}  // namespace

wend_status wend_bake_settings_defaults(wend_bake_settings* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_bake()); });
}

wend_status wend_bake_settings_preset(wend_bake_settings* settings, uint32_t size, wend_preset preset) {
  return guard([&] {
    const Preset chosen =
        choice(preset, "preset", {Preset::indoor, Preset::terrain, Preset::multi_level, Preset::compact});
    write_settings(settings, size, usual_bake(chosen));
  });
}

wend_status wend_bake_settings2_defaults(wend_bake_settings2* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_bake_2d); });
}

wend_status wend_navmesh_bake(const wend_level* level, const wend_bake_settings* settings, const wend_jobs* jobs,
                              wend_navmesh** navmesh) {
  return guard([&] {
    wend_navmesh*& made = cleared(navmesh, "navmesh");
    const Level& geometry = need(level, "level").level;
    const wend_bake_settings given = read_settings(settings, usual_bake());
    const LevelSettings how = level_settings_of(given);
    BakeOptions options{.tasks = runner_of(jobs).get()};
    if (given.progress != nullptr) {
      options.progress = [&given](double done) { return given.progress(given.progress_user, done) != 0; };
    }
    const Baked baked = take(bake(geometry, how.bake, options));
    std::vector<std::string> warnings = level->warnings;
    for (const Advice& advice : review_level(geometry, how.bake)) warnings.push_back(advice.message);
    for (const Advice& advice : baked.report.advice) warnings.push_back(advice.message);
    made = handle_of(take(finish_navmesh(baked.navmesh, geometry, how)), warnings);
  });
}

wend_status wend_navmesh_load(const uint8_t bytes[], uint32_t count, const char* agent_size, wend_navmesh** navmesh) {
  return guard([&] {
    wend_navmesh*& made = cleared(navmesh, "navmesh");
    made = handle_of(take(load_size(std::as_bytes(array(bytes, count, "bytes")), text_or(agent_size))));
  });
}

wend_status wend_navmesh_load_file(const char* path, const char* agent_size, wend_navmesh** navmesh) {
  return guard([&] {
    wend_navmesh*& made = cleared(navmesh, "navmesh");
    made = handle_of(load_file(path, [&](const auto& bytes) { return load_size(bytes, text_or(agent_size)); }));
  });
}

wend_status wend_navmesh_save(const wend_navmesh* navmesh, uint8_t bytes[], uint32_t capacity, uint32_t* count) {
  return guard([&] {
    hand_over(need(navmesh, "navmesh").navmesh.save(), array(bytes, capacity, "bytes"), cleared(count, "count"));
  });
}

wend_status wend_navmesh_save_file(const wend_navmesh* navmesh, const char* path) {
  return guard([&] { save_file(need(navmesh, "navmesh").navmesh.save(), path); });
}

wend_status wend_navmesh_get_info(const wend_navmesh* navmesh, wend_navmesh_info* info) {
  return guard([&] {
    const Navmesh& baked = need(navmesh, "navmesh").navmesh;
    Box bounds;
    for (const Region& region : baked.regions()) {
      for (const DVec2 corner : region.corners) bounds.add({corner.x, region.plane.height(corner), corner.y});
    }
    need(info, "info") =
        info_of(*navmesh, bounds, baked.info().agent_height, baked.info().agent_radius, baked.regions().size());
  });
}

void wend_navmesh_destroy(wend_navmesh* navmesh) { delete navmesh; }

wend_status wend_navmesh2_bake(const wend_level2* level, const wend_bake_settings2* settings, wend_navmesh2** navmesh) {
  return guard([&] {
    wend_navmesh2*& made = cleared(navmesh, "navmesh");
    const LevelSettings2 how = level_settings_of(read_settings(settings, usual_bake_2d));
    made = handle_of(take(BakedLevel2::bake(need(level, "level").level, how)));
  });
}

wend_status wend_navmesh2_load(const uint8_t bytes[], uint32_t count, wend_navmesh2** navmesh) {
  return guard([&] {
    wend_navmesh2*& made = cleared(navmesh, "navmesh");
    made = handle_of(take(BakedLevel2::load(std::as_bytes(array(bytes, count, "bytes")))));
  });
}

wend_status wend_navmesh2_load_file(const char* path, wend_navmesh2** navmesh) {
  return guard([&] {
    wend_navmesh2*& made = cleared(navmesh, "navmesh");
    made = handle_of(load_file(path, [](const auto& bytes) { return BakedLevel2::load(bytes); }));
  });
}

wend_status wend_navmesh2_save(const wend_navmesh2* navmesh, uint8_t bytes[], uint32_t capacity, uint32_t* count) {
  return guard([&] {
    hand_over(need(navmesh, "navmesh").level->save(), array(bytes, capacity, "bytes"), cleared(count, "count"));
  });
}

wend_status wend_navmesh2_save_file(const wend_navmesh2* navmesh, const char* path) {
  return guard([&] { save_file(need(navmesh, "navmesh").level->save(), path); });
}

wend_status wend_navmesh2_get_info(const wend_navmesh2* navmesh, wend_navmesh_info* info) {
  return guard([&] {
    const BakedLevel2& level = *need(navmesh, "navmesh").level;
    Box bounds;
    std::size_t segments = 0;
    for (std::size_t part = 0; part < level.surfaces.size(); ++part) {
      segments += level.surfaces[part].segments().size();
      const Box own = level.surfaces[part].bounds();
      if (own.empty()) continue;
      for (const DVec2 stop : level.layout.parts[part].route.stops) {
        bounds.add(own.min + DVec3(stop, 0));
        bounds.add(own.max + DVec3(stop, 0));
      }
    }
    need(info, "info") = info_of(*navmesh, bounds, level.agent.height, level.agent.width / 2, segments);
  });
}

void wend_navmesh2_destroy(wend_navmesh2* navmesh) { delete navmesh; }
