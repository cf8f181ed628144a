#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <new>

#include "formats/import/text.hpp"
#include "formats/level2d/exits.hpp"
#include "formats/level2d/layout_check.hpp"
#include "formats/level2d/movement.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/internal/file_kinds.hpp"
#include "wend/formats/level_2d.hpp"

namespace wend {
namespace {

constexpr std::size_t max_level_cells = 50'000'000;  // As many as one surface may have.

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
  // Last, since the map's clock may put a platform elsewhere than the links were drawn for.
  for (std::size_t part = 0; part < level.surfaces.size(); ++part) {
    std::optional<Timetable> timetable = layout.parts[part].route.timetable();
    if (!timetable) continue;
    for (Timetable::Key& key : timetable->keys) key.position += offset;
    if (auto set = map.set_timetable(placed.surfaces[part], *timetable); !set) return set;
  }
  return {};
}

void take_out(const PlacedLevel2& placed, PlatformMap& map) {
  for (const LinkId link : placed.links) (void)map.remove_link(link);
  for (const MarkerId marker : placed.markers) (void)map.remove_marker(marker);
  for (const SurfaceId surface : placed.surfaces) (void)map.remove(surface);
}

/// Changes what the settings give of the default agent.
Result<void> change_agent(BakedLevel2& level, const LevelSettings2& settings) {
  AgentBody& agent = level.agent;
  const double tile = level.layout.tile_size;
  agent = {settings.agent_height.value_or(agent.height), settings.agent_width.value_or(agent.width),
           settings.max_slope.value_or(agent.max_slope)};
  const auto in_range = [](double value) { return value >= 0 && value <= max_coordinate_2d; };
  if (!(tile > 0 && in_range(tile) && in_range(agent.height) && in_range(agent.width) && in_range(agent.max_slope) &&
        agent.max_slope <= 180)) {
    return fail(ErrorCode::invalid_argument, "the tile size, or the agent's height, width or slope, is out of range");
  }
  level.movement = level2d::with_tile_defaults(level2d::overlaid(level.movement, settings.movement), tile);
  return level2d::check_movement(level.movement);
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

const Layout2::Spawn* Layout2::find_spawn(std::string_view name) const {
  const auto found = std::ranges::find(spawns, name, &Spawn::name);
  return found != spawns.end() ? &*found : nullptr;
}

bool Route2::moves() const { return std::ranges::adjacent_find(stops, std::not_equal_to()) != stops.end(); }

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

std::optional<Timetable> Route2::timetable() const {
  if (!moves()) return std::nullopt;
  Timetable table{{{0, stops.front()}}};
  const auto add = [&table](double seconds, DVec2 position) {
    if (seconds > 0) table.keys.push_back({table.period() + seconds, position});
  };
  for (std::size_t stop = 0; stop < stops.size(); ++stop) {
    const DVec2 next = stops[(stop + 1) % stops.size()];
    add(wait, stops[stop]);
    add(glm::distance(stops[stop], next) / speed, next);
  }
  return table.validate() ? std::optional(std::move(table)) : std::nullopt;
}

Result<BakedLevel2> BakedLevel2::bake(const ImportedLevel2& level, const LevelSettings2& settings) try {
  if (auto checked = check_parts(level.layout, level.colliders.size()); !checked) return fail(checked.error());
  const double tile = level.layout.tile_size;
  BakedLevel2 baked{level.layout, {}, {tile * 9 / 10, tile / 2}, {}, level.warnings};
  if (auto changed = change_agent(baked, settings); !changed) return fail(changed.error());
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
  std::size_t cells = 0;
  for (const Colliders& colliders : level.colliders) {
    const Result<Surface> surface = Surface::bake(colliders, surface_settings);
    if (!surface) return fail(surface.error());
    baked.surfaces.push_back(*surface);
    for (std::uint32_t segment = 0; segment < surface->segments().size(); ++segment) {
      cells += surface->clearances(segment).size();
    }
    if (cells > max_level_cells) {
      return fail(ErrorCode::limit_exceeded,
                  fmt::format("the ground and the platforms need over {} cells together; raise cell_size from {}",
                              max_level_cells, surface_settings.cell_size));
    }
  }
  if (std::ranges::all_of(baked.surfaces, [](const Surface& surface) { return surface.segments().empty(); })) {
    return fail(ErrorCode::nothing_walkable, "the bake left no ground; lower --min-clearance or --min-segment-length");
  }
  if (auto connected = level2d::connect(baked); !connected) return fail(connected.error());
  if (auto checked = level2d::check_layout(baked.layout); !checked) return fail(checked.error());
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
    Result<BakedLevel2> level = load(*bytes);
    if (!level) return fail(in_file(level.error()));
    if (auto changed = change_agent(*level, settings); !changed) return fail(in_file(changed.error()));
    return level;
  }
  const Result<ImportedLevel2> imported = import_level_2d(path, settings);
  if (!imported) return fail(imported.error());
  return bake(*imported, settings).map_error(in_file);
}

Result<PlacedLevel2> BakedLevel2::place_in(PlatformMap& map, DVec2 offset) const {
  if (auto checked = check_parts(layout, surfaces.size()); !checked) return fail(checked.error());
  PlacedLevel2 placed;
  const Result<void> filled = fill_map(*this, offset, map, placed);
  if (filled) return placed;
  take_out(placed, map);
  return fail(filled.error());
}

Result<PlacedLevel2> BakedLevel2::add_to(PlatformMap& map, DVec2 offset) const {
  Result<PlacedLevel2> placed = place_in(map, offset);
  if (!placed || !movement.auto_links.value_or(true)) return placed;
  Result<JumpLinks> jumps = JumpLinks::generate(map, jump_settings(map, *placed));
  if (!jumps) {
    take_out(*placed, map);
    return fail(jumps.error());
  }
  placed->jumps = std::move(*jumps);
  return placed;
}

JumpSettings BakedLevel2::jump_settings(const PlatformMap& map, const PlacedLevel2& placed) const {
  JumpSettings settings = level2d::jump_settings_of(agent, movement, layout.tile_size);
  settings.avoid = agent_settings(map).costs.forbidden() | map.blocked();
  for (std::size_t part = 0; part < std::min(layout.parts.size(), placed.surfaces.size()); ++part) {
    const Route2& route = layout.parts[part].route;
    if (route.moves() && !route.timetable()) settings.moving.push_back(placed.surfaces[part]);
  }
  const std::optional<Placement2> ground = placed.surfaces.empty() ? std::nullopt : map.placement(placed.surfaces[0]);
  if (!ground) return settings;
  settings.ladders = layout.ladders;
  for (Ladder& ladder : settings.ladders) ladder.bottom += ground->position;
  return settings;
}

PlatformAgentSettings BakedLevel2::agent_settings(const PlatformMap& map) const {
  return level2d::agent_settings_of(agent, movement, layout.tile_size, map.tags());
}

}  // namespace wend
