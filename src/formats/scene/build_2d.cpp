// Makes a 2D scene's world from its entries, with the files read and the names looked up.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "formats/import/text.hpp"
#include "formats/level2d/exits.hpp"
#include "formats/level2d/movement.hpp"
#include "formats/level2d/setting_names.hpp"
#include "formats/scene/cast_2d.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/internal/file_kinds.hpp"

namespace wend::scenes {
namespace {

constexpr double tiles_on_a_route = 2;  // A second, by default.

using LevelKey = std::pair<std::filesystem::path, std::vector<Setting>>;

LevelKey source_of(const LevelEntry2& entry, const SceneFolder& folder) {
  LevelKey source{folder.find(entry.file), entry.settings};
  if (!is_level_2d(source.first)) entry.file.where.reject("the first level is 2D, so all must be; give a 2D level");
  if (!entry.settings_file.text.empty()) {
    source.second = entry.settings_file.where.check(read_settings_file_2d(folder.find(entry.settings_file)));
  }
  const auto for_bake = std::ranges::find_if_not(source.second, is_agent_setting_2d, &Setting::name);
  if (for_bake != source.second.end() && is_navmesh_file(source.first)) {
    entry.where.reject(fmt::format(
        "a .wend file is baked already, so {} can have no effect; give the level, or leave it out", for_bake->name));
  }
  return source;
}

/// Only the names that the scene itself gives must be new: a level may repeat its own.
template <class Named>
void check_new(const Word& name, const std::vector<Named>& known, std::string_view what) {
  if (!name.text.empty() && std::ranges::count(known, name.text, &Named::name) > 0) {
    name.where.reject(fmt::format("another {} has this name; give each its own", what));
  }
}

/// What is not given follows the first level.
AgentBody body_of(const AgentEntry2& entry, const BakedLevel2& first) {
  return {entry.height.value_or(first.agent.height > 0 ? first.agent.height : first.layout.tile_size),
          entry.width.value_or(first.agent.width), entry.max_slope.value_or(first.agent.max_slope)};
}

std::vector<AgentBody> bodies_of(const SceneEntry2& scene, const Cast2& cast) {
  std::vector<AgentBody> bodies;
  bodies.reserve(scene.agents.size());
  for (const AgentEntry2& agent : scene.agents) bodies.push_back(body_of(agent, *cast.levels.front().content));
  return bodies;
}

/// Bakes a level with its clearance recorded as high as the tallest agent.
BakedLevel2 read_level(const LevelEntry2& entry, const LevelKey& source, const SceneEntry2& scene) {
  LevelSettings2 settings = entry.where.check(LevelSettings2::from(source.second));
  BakedLevel2 level = entry.file.where.check(BakedLevel2::read(source.first, settings));
  double tallest = 0;
  for (const AgentEntry2& agent : scene.agents) tallest = std::max(tallest, agent.height.value_or(0) / entry.scale);
  if (is_navmesh_file(source.first) || tallest <= level.surfaces.front().settings().max_clearance) return level;
  settings.max_clearance = std::min(tallest, max_coordinate_2d);
  return entry.file.where.check(BakedLevel2::read(source.first, settings));
}

void list_names(const StagedLevel& level, const std::string& name, SceneInfo& info) {
  const Layout2& layout = level.content->layout;
  for (std::size_t part = 0; part < layout.parts.size(); ++part) {
    info.surfaces.push_back({part == 0 ? name : layout.parts[part].name, level.ids.surfaces[part]});
  }
  for (std::size_t link = 0; link < layout.links.size(); ++link) {
    info.links.push_back({layout.links[link].name, level.ids.links[link], layout.links[link].custom_kind});
  }
  for (std::size_t marker = 0; marker < layout.markers.size(); ++marker) {
    info.markers.push_back({layout.markers[marker].name, level.ids.markers[marker]});
  }
}

Route route_of(RouteEntry entry, const Placement& start, const Cast2& cast) {
  if (std::isinf(entry.speed)) entry.speed = tiles_on_a_route * cast.first_layout().tile_size;
  return {entry, start};
}

/// The timetable of a route that repeats and does not turn, for a part that lies at `offset` in the level.
std::optional<Timetable> timetable_of(const Route& route, DVec2 offset, double scale, const Cast2& cast) {
  if (!route.repeats()) return std::nullopt;
  Timetable timetable;
  for (const auto& [seconds, placement] : route.moments()) {
    if (placement.yaw != route.moments().front().placement.yaw) return std::nullopt;
    timetable.keys.push_back({seconds, to_world(cast.placement(placement, scale), offset)});
  }
  return timetable;
}

/// Leaves to the map each part whose movement a timetable can hold, so that jumps lead on to it and off it.
Result<void> schedule_parts(StagedLevel& level, Cast2& cast) {
  for (std::size_t index = 0; index < level.parts.size(); ++index) {
    StagedPart& part = level.parts[index];
    const Route2& own = level.content->layout.parts[index].route;
    part.has_route = own.moves();
    part.seen = part.put;
    const bool carried = level.route && !level.route->is_over(0);
    if (carried && !part.has_route) {
      part.timetable = timetable_of(*level.route, own.at(0), level.placement.scale, cast);
    } else if (!carried) {
      part.timetable = own.timetable();
      for (Timetable::Key& key : part.timetable ? std::span(part.timetable->keys) : std::span<Timetable::Key>()) {
        key.position = to_world(level.placement, key.position);
      }
    }
    if (part.timetable && !part.timetable->validate()) part.timetable.reset();
    part.restless = !part.timetable && (carried || part.has_route);
    if (auto set = cast.world.map().set_timetable(part.id, part.timetable.value_or(Timetable())); !set) return set;
  }
  return {};
}

TagSet tags_named(const std::vector<Word>& names, PlatformMap& map) {
  TagSet tags;
  for (const Word& name : names) tags.set(name.where.check(map.tags().add(name.text)));
  return tags;
}

Tag marker_tag_named(const Word& name, const TagNames& tags) {
  const std::optional<Tag> tag = tags.find(name.text);
  if (!tag) reject_name(name, "tag of a marker or a link", {tags.names().begin(), tags.names().end()});
  return *tag;
}

[[noreturn]] void reject_off_ground(const Where& where, DVec2 point, const Cast2& cast, double max_slope) {
  const PlatformMap& map = cast.world.map();
  const std::optional<Place2> place =
      map.nearest(point, std::numeric_limits<double>::infinity(), {.max_slope = max_slope});
  if (!place) where.reject(R"(there is no ground at all; add some to "levels")");
  const DVec2 given = cast.first_layout().flipped(point);
  const DVec2 ground = cast.first_layout().flipped(*map.position(*place));
  where.reject(fmt::format("there is no ground near [{}, {}]; the nearest is {:.2f} away, at [{:.2f}, {:.2f}]", given.x,
                           given.y, glm::distance(given, ground), ground.x, ground.y));
}

SurfaceId surface_named(const Word& name, const SceneInfo& info) {
  const auto found = std::ranges::find(info.surfaces, name.text, &SceneSurface::name);
  if (found != info.surfaces.end()) return found->id;
  std::vector<std::string> names(info.surfaces.size());
  std::ranges::transform(info.surfaces, names.begin(), &SceneSurface::name);
  reject_name(name, "level or platform", names);
}

void add_marker(const MarkerEntry& entry, Cast2& cast, SceneInfo& info) {
  PlatformMap& map = cast.world.map();
  check_new(entry.name, info.markers, "marker");
  if (entry.size.has_value() != entry.polygon.empty()) entry.where.reject(R"(give one of "size" and "polygon")");
  AreaMarker marker{.tags = tags_named(entry.tags, map)};
  for (const DVec3 corner : entry.polygon) marker.outline.push_back(cast.point(corner));
  if (entry.size) {
    const DVec2 half(*entry.size / 2.0);
    marker.outline = {-half, {half.x, -half.y}, half, {-half.x, half.y}};
  }
  Placement2 placement = cast.placement(entry.placement);
  if (!entry.rides.text.empty()) {
    if (entry.route) entry.where.reject(R"(it has both "rides" and "route"; remove one)");
    marker.surface = surface_named(entry.rides, info);
    const Placement2 carrier = *map.placement(marker.surface);
    placement = {to_world({{0, 0}, -carrier.angle, 1 / carrier.scale}, placement.position - carrier.position),
                 placement.angle - carrier.angle, 1 / carrier.scale};
  }
  const MarkerId id = entry.where.check(map.add_marker(marker, placement));
  if (entry.route) cast.markers.push_back({id, route_of(*entry.route, entry.placement, cast), entry.placement});
  info.markers.push_back({entry.name.text, id});
}

void add_link(const LinkEntry& entry, double max_slope, Cast2& cast, SceneInfo& info) {
  PlatformMap& map = cast.world.map();
  check_new(entry.name, info.links, "link");
  const Link3& given = entry.link;
  Link2 link{
      {},         given.kind, tags_named(entry.tags, map), given.clearance, given.one_way, given.enabled, given.cost,
      given.wait, given.reach};
  for (const DVec3 point : given.points) {
    const auto landing = level2d::land(map, cast.point(point), cast.first_layout().tile_size, max_slope);
    if (!landing) {
      reject_off_ground({entry.where.line, fmt::format("{}.points[{}]", entry.where.path, link.points.size())},
                        cast.point(point), cast, max_slope);
    }
    link.points.push_back(landing->point);
  }
  const LinkId id = entry.where.check(map.add_link(link));
  info.links.push_back({entry.name.text, id});
}

/// A spawn may be drawn above the ground. With no name it is the first.
DVec2 spawn_named(const Word& name, const Where& agent, const Cast2& cast) {
  const PlatformMap& map = cast.world.map();
  std::vector<std::string> names;
  for (const StagedLevel& level : cast.levels) {
    const Layout2& layout = level.content->layout;
    for (const Layout2::Spawn& spawn : layout.spawns) {
      names.push_back(spawn.name);
      if (!name.text.empty() && name.text != spawn.name) continue;
      const DVec2 point = to_world(level.placement, spawn.position);
      const std::optional<Place2> ground = map.ground_below(point + DVec2(0, layout.tile_size / 4));
      return ground ? *map.position(*ground) : point;
    }
  }
  if (name.text.empty()) agent.reject(R"(no level has a spawn to start it at; give "position")");
  reject_name(name, "spawn", names);
}

DVec2 locate(const SpotEntry& spot, const Where& where, const Cast2& cast) {
  return spot.name.text.empty() ? cast.point(spot.point) : spawn_named(spot.name, where, cast);
}

PlatformAgentSettings settings_of(const AgentEntry2& entry, const AgentBody& body, const MovementSettings2& movement,
                                  const Cast2& cast) {
  PlatformAgentSettings settings =
      level2d::agent_settings_of(body, movement, cast.first_layout().tile_size, cast.world.map().tags());
  settings.corner_cost = entry.settings.corner_cost;
  settings.corner_time = entry.settings.corner_time;
  settings.review_time = entry.settings.review_time;
  settings.max_wait = entry.settings.max_wait;
  settings.snap = entry.settings.snap;
  TagSet seen;
  for (const CostEntry& cost : entry.costs) {
    const Tag tag = marker_tag_named(cost.tag, cast.world.map().tags());
    if (seen.contains(tag)) cost.tag.where.reject(importing::in_quotes(cost.tag.text) + " is given twice; remove one");
    seen.set(tag);
    cost.tag.where.check(settings.costs.set(tag, cost.multiplier));
  }
  return settings;
}

void add_agent(const AgentEntry2& entry, Cast2& cast) {
  const BakedLevel2& first = *cast.levels.front().content;
  const AgentBody body = body_of(entry, first);
  const MovementSettings2 movement = level2d::overlaid(first.movement, entry.movement);
  const PlatformAgentSettings settings = settings_of(entry, body, movement, cast);
  const DVec2 start = entry.position ? locate(*entry.position, entry.where, cast) : spawn_named({}, entry.where, cast);
  const std::string name = entry.name.text.empty() ? fmt::format("agent {}", cast.errands.size() + 1) : entry.name.text;
  const Result<AgentId> added = cast.world.add_agent(name, start, settings);
  if (!added && added.error().code == ErrorCode::nothing_walkable) {
    reject_off_ground(entry.where, start, cast, settings.max_slope);
  }
  Errand errand{.agent = entry.where.check(added), .patrol = entry.patrol};
  if (int{!entry.goals.empty()} + int{entry.chase.has_value()} + int{entry.wander.has_value()} > 1) {
    entry.where.reject(R"(give only one of "goals", "chase" and "wander")");
  }
  if (entry.patrol && entry.goals.size() < 2) entry.where.reject(R"(a patrol needs two "goals" or more)");
  for (const GoalEntry& goal : entry.goals) {
    const DVec2 point = locate(goal.to, goal.where, cast);
    const double snap = settings.snap.value_or(settings.height);
    errand.goals.push_back(
        {point, cast.world.map().nearest(point, snap, {.max_slope = settings.max_slope}), goal.wait});
  }
  if (const std::optional<WanderEntry>& wander = entry.wander) {
    wander->where.check(cast.world.agent(errand.agent)
                            ->wander(static_cast<std::uint64_t>(wander->seed),
                                     wander->radius.value_or(std::numeric_limits<double>::infinity()), wander->pause));
  }
  Jumper& jumper = cast.jumpers.emplace_back(Jumper{errand.agent, {}});
  if (movement.auto_links.value_or(true)) {
    jumper.settings = level2d::jump_settings_of(body, movement, first.layout.tile_size);
  }
  cast.errands.push_back(std::move(errand));
}

}  // namespace

void add_levels(const SceneEntry2& scene, const SceneFolder& folder, Cast2& cast, SceneInfo& info) {
  std::vector<LevelKey> sources;
  for (const LevelEntry2& entry : scene.levels) {
    check_new(entry.name, info.surfaces, "level or platform");
    const LevelKey& source = sources.emplace_back(source_of(entry, folder));
    const auto first = static_cast<std::size_t>(std::ranges::find(sources, source) - sources.begin());
    StagedLevel& level = cast.levels.emplace_back();
    if (first + 1 < sources.size()) {
      level.content = cast.levels[first].content;
    } else {
      level.content = std::make_shared<const BakedLevel2>(read_level(entry, source, scene));
      info.warnings.insert(info.warnings.end(), level.content->warnings.begin(), level.content->warnings.end());
    }
    const MovementSettings2& movement = level.content->movement;
    const bool given = movement != level2d::with_tile_defaults({}, level.content->layout.tile_size);
    if (given && movement != cast.levels.front().content->movement) {
      info.warnings.push_back(fmt::format(
          "the movement settings of levels[{}] have no effect; give them to the first level, or to an agent",
          cast.levels.size() - 1));
    }
    level.placement = {cast.point(entry.placement.position)};
    level.ids = entry.where.check(level.content->place_in(cast.world.map(), level.placement.position));
    for (const SurfaceId id : level.ids.surfaces) level.parts.push_back({id, *cast.world.map().placement(id)});
    entry.where.check(place_level(cast.world.map(), level, cast.placement(entry.placement, entry.scale), 0));
    if (entry.route) level.route = route_of(*entry.route, entry.placement, cast);
    entry.where.check(schedule_parts(level, cast));
    list_names(level, entry.name.text.empty() ? to_utf8(source.first.stem()) : entry.name.text, info);
  }
  info.y_down = cast.first_layout().y_down;
  info.metre = cast.first_layout().tile_size;
  if (cast.levels.empty() && !scene.agents.empty()) {
    scene.agents.front().where.reject(R"(there is no ground at all; add some to "levels", or make it one of "flyers")");
  }
}

void add_markers_and_links(const SceneEntry2& scene, Cast2& cast, SceneInfo& info) {
  for (const MarkerEntry& entry : scene.markers) add_marker(entry, cast, info);
  double max_slope = cast.levels.empty() ? 0 : cast.levels.front().content->agent.max_slope;
  for (const AgentBody& body : bodies_of(scene, cast)) max_slope = std::max(max_slope, body.max_slope);
  for (const LinkEntry& entry : scene.links) add_link(entry, max_slope, cast, info);
  PlatformMap& map = cast.world.map();
  for (const Word& tag : scene.blocked) map.block(marker_tag_named(tag, map.tags()), true);
}

void add_agents(const SceneEntry2& scene, Cast2& cast) {
  for (const AgentEntry2& entry : scene.agents) add_agent(entry, cast);
  if (!scene.agents.empty()) Where{scene.agents.front().where.line, "agents"}.check(generate_jumps(cast));
  for (std::size_t index = 0; index < scene.agents.size(); ++index) {
    const std::optional<ChaseEntry>& chase = scene.agents[index].chase;
    if (!chase) continue;
    const AgentId target = cast.world.find_agent(chase->agent.text);
    if (!target) {
      std::vector<std::string> names;
      for (const AgentId id : cast.world.agents()) names.emplace_back(cast.world.name(id));
      reject_name(chase->agent, "agent", names);
    }
    chase->where.check(cast.world.chase(cast.errands[index].agent, target, chase->distance));
  }
  std::ranges::sort(cast.errands, {}, &Errand::agent);
}

}  // namespace wend::scenes
