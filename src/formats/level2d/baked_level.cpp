#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "formats/import/text.hpp"
#include "formats/level2d/exits.hpp"
#include "formats/level2d/setting_names.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/level_2d.hpp"

namespace wend {
namespace {

Result<void> fill_map(const BakedLevel2& level, DVec2 offset, PlatformMap& map, PlacedLevel2& placed) {
  const Layout2& layout = level.layout;
  std::vector<Tag> tags;
  for (const std::string& name : layout.tags.names()) {
    const Result<Tag> tag = map.tags().add(name);
    if (!tag) return fail(tag.error());
    tags.push_back(*tag);
  }
  const auto in_map = [&tags](TagSet own) {
    TagSet set;
    for (std::size_t tag = 0; tag < tags.size(); ++tag) set.set(tags[tag], own.contains(static_cast<Tag>(tag)));
    return set;
  };
  for (std::size_t part = 0; part < level.surfaces.size(); ++part) {
    const Result<SurfaceId> id = map.add(level.surfaces[part], {layout.parts[part].route.at(0) + offset});
    if (!id) return fail(id.error());
    placed.surfaces.push_back(*id);
  }
  for (const Layout2::Marker& marker : layout.markers) {
    const bool rides = marker.on > 0;
    const Result<MarkerId> id =
        map.add_marker({marker.outline, in_map(marker.tags), rides ? placed.surfaces[marker.on] : SurfaceId{}},
                       {rides ? DVec2(0) : offset});
    if (!id) return fail(id.error());
    placed.markers.push_back(*id);
  }
  for (const Layout2::NamedLink& named : layout.links) {
    Link2 link = named.link;
    link.tags = in_map(link.tags);
    std::vector<SurfaceId> on(named.on.size());
    std::ranges::transform(named.on, on.begin(), [&placed](std::uint32_t part) { return placed.surfaces[part]; });
    for (DVec2& point : link.points) point += on.empty() ? offset : DVec2(0);
    const Result<LinkId> id = map.add_link(link, on, named.shape);
    if (!id) return fail(id.error());
    placed.links.push_back(*id);
  }
  return {};
}

Result<void> check_parts(const Layout2& layout, std::size_t count) {
  const auto is_part = [count](std::uint32_t part) { return part < count; };
  const auto on_parts = [&](const Layout2::NamedLink& named) { return std::ranges::all_of(named.on, is_part); };
  if (count > 0 && layout.parts.size() == count && std::ranges::all_of(layout.links, on_parts) &&
      std::ranges::all_of(layout.markers, is_part, &Layout2::Marker::on)) {
    return {};
  }
  return fail(ErrorCode::invalid_argument, "a 2D level needs one part for each surface, and may name no other part");
}

}  // namespace

DVec2 Route2::at(double seconds) const {
  if (stops.empty()) return DVec2(0);
  const auto next = [this](std::size_t stop) { return stops[(stop + 1) % stops.size()]; };
  const auto travel = [&](std::size_t stop) { return glm::distance(stops[stop], next(stop)) / speed; };
  double period = 0;
  for (std::size_t stop = 0; stop < stops.size(); ++stop) period += wait + travel(stop);
  if (!(period > 0 && seconds > 0 && std::isfinite(period + seconds))) return stops.front();
  double left = std::fmod(seconds, period);
  for (std::size_t stop = 0; stop < stops.size(); ++stop) {
    left -= wait;
    if (left <= 0) return stops[stop];
    if (left < travel(stop)) return stops[stop] + (next(stop) - stops[stop]) * (left / travel(stop));
    left -= travel(stop);
  }
  return stops.front();
}

Result<BakedLevel2> BakedLevel2::bake(const ImportedLevel2& level, const LevelSettings2& settings) try {
  if (auto checked = check_parts(level.layout, level.colliders.size()); !checked) return fail(checked.error());
  const double tile = level.layout.tile_size;
  BakedLevel2 baked{level.layout, {}, {}, level.warnings};
  baked.agent = {settings.agent_height.value_or(tile * 9 / 10), settings.agent_width.value_or(tile / 2),
                 settings.max_slope.value_or(AgentBody().max_slope)};
  const auto is_length = [](double value) { return value >= 0 && value <= max_coordinate_2d; };
  if (!(tile > 0 && is_length(tile) && is_length(baked.agent.height) && is_length(baked.agent.width) &&
        is_length(baked.agent.max_slope) && baked.agent.max_slope <= 180)) {
    return fail(ErrorCode::invalid_argument, "the tile size, or the agent's height, width or slope, is out of range");
  }
  const double max_clearance = settings.max_clearance.value_or(std::max(8 * tile, settings.min_clearance));
  if (settings.max_clearance && max_clearance < baked.agent.height) {
    baked.warnings.push_back(fmt::format("the greatest clearance is raised from {} to the agent's height, {}",
                                         max_clearance, baked.agent.height));
  }
  const SurfaceSettings surface_settings{.cell_size = settings.cell_size.value_or(tile / 4),
                                         .min_clearance = settings.min_clearance,
                                         .max_clearance = std::max(max_clearance, baked.agent.height),
                                         .simplification = settings.simplification.value_or(tile / 64),
                                         .min_segment_length = settings.min_segment_length};
  for (const Colliders& colliders : level.colliders) {
    const Result<Surface> surface = Surface::bake(colliders, surface_settings);
    if (!surface) return fail(surface.error());
    baked.surfaces.push_back(*surface);
  }
  if (std::ranges::all_of(baked.surfaces, [](const Surface& surface) { return surface.segments().empty(); })) {
    return fail(ErrorCode::nothing_walkable, "the bake left no ground; lower --min-clearance or --min-segment-length");
  }
  if (auto connected = level2d::connect(baked); !connected) return fail(connected.error());
  if (settings.jump_height > 0) baked.warnings.push_back(no_jumps_warning(settings.jump_height));
  return baked;
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, "not enough memory for the bake; raise the cell size");
}

Result<BakedLevel2> BakedLevel2::read(const std::filesystem::path& path, const LevelSettings2& settings) {
  const auto in_file = [&path](Error error) {
    error.message = fmt::format("{}: {}", importing::to_valid_utf8(to_utf8(path)), error.message);
    return error;
  };
  if (is_navmesh_file(path)) {
    const auto bytes = read_file(path);
    if (!bytes) return fail(bytes.error());
    return load(*bytes).map_error(in_file);
  }
  const Result<ImportedLevel2> imported = import_level_2d(path, settings);
  if (!imported) return fail(imported.error());
  return bake(*imported, settings).map_error(in_file);
}

Result<PlacedLevel2> BakedLevel2::add_to(PlatformMap& map, DVec2 offset) const {
  if (auto checked = check_parts(layout, surfaces.size()); !checked) return fail(checked.error());
  PlacedLevel2 placed;
  const Result<void> filled = fill_map(*this, offset, map, placed);
  if (filled) return placed;
  for (const LinkId link : placed.links) (void)map.remove_link(link);
  for (const MarkerId marker : placed.markers) (void)map.remove_marker(marker);
  for (const SurfaceId surface : placed.surfaces) (void)map.remove(surface);
  return fail(filled.error());
}

}  // namespace wend
