// The keys of a 2D scene. Lengths are in its levels' own units.

#include "formats/scene/entries_2d.hpp"

#include <algorithm>
#include <limits>

#include "formats/level2d/movement.hpp"

namespace wend::scenes {
namespace {

constexpr std::size_t max_corners = 1024;

/// Each of `changes` takes the place of the key of its name.
std::vector<Key> changed(std::vector<Key> keys, std::vector<Key> changes) {
  for (Key& change : changes) *std::ranges::find(keys, change.name, &Key::name) = std::move(change);
  return keys;
}

Field plane_point(DVec3& target) { return vector_xy(target, -max_coordinate); }

Field angle(double& target) { return number(target, -max_degrees, max_degrees); }

Field plane_size(DVec3& target) { return vector_xy(target, 0); }

Field stop(StopEntry& entry) {
  return record(entry.where,
                {{"position", maybe(entry.position, plane_point), "Default: as at the stop before."},
                 {"angle", maybe(entry.yaw, angle), "Degrees. Default: as at the stop before."},
                 {"seconds", number(entry.seconds, 0.001, max_seconds),
                  "How long the way here takes. Default: its length over the speed."},
                 {"wait", number(entry.wait, 0, max_seconds), "Seconds at this stop. Default: the route's wait."}});
}

Field route(RouteEntry& entry) {
  entry.speed = std::numeric_limits<double>::infinity();  // Until the tile size is known.
  return record(
      entry.where,
      changed(route_keys(entry), {{"stops", list(entry.stops, stop, max_items, 1),
                                   "Where it goes from its own position, in order.", required},
                                  {"speed", number(entry.speed, 0.001, 1e6), "Units a second. Default: 2 tiles."}}));
}

constexpr Dialect flat{2, plane_point, plane_size, route};

Field spot(SpotEntry& entry) { return flat.spot(entry); }

Field settings(std::vector<Setting>& target) {
  const auto read = [&target](const Node& node, const Where& where) {
    if (node.kind != Node::Kind::object) {
      reject_value(node, where, "an object of settings, or the name of a settings file");
    }
    for (const Node& member : node.children) {
      const Where here = where_of(member, where);
      for (const Node& value : member.kind == Node::Kind::list ? std::span(member.children) : std::span(&member, 1)) {
        if (value.kind == Node::Kind::list || value.kind == Node::Kind::object || value.kind == Node::Kind::null) {
          reject_value(value, here, "a number, true, false, text in quotes or a list of patterns");
        }
        const Setting& setting = target.emplace_back(Setting{member.key, value.text});
        here.check(LevelSettings2::from({&setting, 1}));
      }
    }
  };
  return {read, [] { return std::string(R"("type": "object")"); }};
}

Field level(LevelEntry2& entry) {
  return level_record(
      entry, "A Tiled, LDtk, JSON or .wend level, relative to the scene.", settings(entry.settings),
      {{"position", plane_point(entry.placement.position), "Where the level's origin stands."},
       {"angle", angle(entry.placement.yaw), "Degrees about its origin, counter-clockwise as it is drawn."},
       {"scale", number(entry.scale, 0.001, 1000), "A factor about its origin."},
       {"route", maybe(entry.route, route), "Moves and turns the level, with whatever stands on it."}});
}

Field marker(MarkerEntry& entry) {
  const auto size = [](DVec3& target) { return vector_xy(target, 0.001); };
  return record(
      entry.where,
      {{"name", word(entry.name), "For scripts."},
       {"tags", list(entry.tags, word, max_tags, 1), "What it gives the ground inside it.", required},
       {"size", maybe(entry.size, size), "Of a rectangle round its position. Give this or a polygon."},
       {"polygon", list(entry.polygon, plane_point, max_corners, 3), "Corners, measured from its position."},
       {"position", plane_point(entry.placement.position), "Where it is at the start."},
       {"angle", angle(entry.placement.yaw), "Degrees, counter-clockwise as it is drawn."},
       {"rides", word(entry.rides), "The name of a level or platform that carries it, and that it alone tags."},
       {"route", maybe(entry.route, route), "Moves it."}});
}

Field link(LinkEntry& entry) {
  Link3& link = entry.link;
  std::vector<std::pair<std::string, StepKind>> kinds = link_kinds();
  kinds.emplace_back("custom", StepKind::custom);
  return record(
      entry.where,
      changed(
          link_keys(entry),
          {{"points", list(link.points, plane_point, max_link_points, 2),
            "Where the agent's feet are, with every level at its start. More than two make a cluster.", required},
           {"kind", choice(link.kind, std::move(kinds)), "How an agent crosses it."},
           {"clearance", number(link.clearance, 0, 1e6), "The tallest agent that fits. Default: any."},
           {"reach", number(link.reach, 0, 1e6), "An agent waits until the two points are this near. Default: any."}}));
}

Field goal(GoalEntry& entry) {
  return record(entry.where, {{"to", spot(entry.to), "A point, or the name of a spawn.", required},
                              {"wait", number(entry.wait, 0, max_seconds),
                               "Seconds before it sets out, from the start or its last arrival."}});
}

Field chase(ChaseEntry& entry) {
  return record(entry.where, {{"agent", word(entry.agent), "The name of its target.", required},
                              {"distance", number(entry.distance, 0, 1e6), "How far short it stops."}});
}

Field wander(WanderEntry& entry) {
  return record(entry.where,
                {{"seed", whole_number(entry.seed, 0, std::numeric_limits<int>::max()), "Chooses its places."},
                 {"radius", number(entry.radius, 0, 1e9), "How far from its start they lie. Default: any."},
                 {"pause", number(entry.pause, 0, max_seconds), "Seconds at each."}});
}

std::vector<Key> movement_keys(MovementSettings2& movement) {
  constexpr double greatest = 1e12;  // JSON has no infinity.
  const auto count = [](int& target) { return whole_number(target, 0, level2d::max_air_jumps); };
  std::vector<Key> keys{
      {"auto_links", maybe(movement.auto_links, flag),
       "Whether its jumps, falls and drops are generated. This and its other movement default to the first level's."},
      {"air_jumps", maybe(movement.air_jumps, count), "How many more times it can jump before it lands."},
      {"drop_through", maybe(movement.drop_through, flag), "Whether it can drop through one-way platforms."}};
  for (const auto& [name, field, range, help] : level2d::movement_numbers) {
    keys.push_back({name, number(movement.*field, range.least, std::min(range.most, greatest)), help});
  }
  return keys;
}

Field agent(AgentEntry2& entry) {
  PlatformAgentSettings& own = entry.settings;
  std::vector<Key> keys{
      {"name", word(entry.name), "Default: agent and its number from 1."},
      {"position", maybe(entry.position, spot), "Its feet: a point, or the name of a spawn. Default: the first spawn."},
      {"height", number(entry.height, 0.001, 1e6), "Default: the first level's agent's."},
      {"width", number(entry.width, 0, 1e6), "Default: the first level's agent's."},
      {"max_slope", number(entry.max_slope, 0, 180),
       "Degrees. 90 adds walls, and 180 ceilings. Default: the first level's agent's."},
      {"corner_cost", number(own.corner_cost, 0, 1e9), "What a corner of 90 degrees costs, as a distance."},
      {"corner_time", number(own.corner_time, 0, 60), "Seconds that it takes to turn round a corner of 90 degrees."},
      {"review_time", number(own.review_time, 0.001, 1e6),
       "Seconds between checks of its whole path, and tries for a missing one."},
      {"max_wait", number(own.max_wait, 0.001, 1e6), "Seconds of waiting for a link's reach before it is stuck."},
      {"snap", number(own.snap, 0, 1e6), "How far its start and goals may lie from the ground. Default: its height."},
      {"costs", costs(entry.costs),
       "For each tag, a multiplier of distance, or impassable. Only hazard is impassable by default."},
      {"goals", list(entry.goals, goal, max_items), "Where it goes, one after another."},
      {"patrol", flag(entry.patrol), "After the last goal, it begins again with the first."},
      {"chase", maybe(entry.chase, chase), "In place of goals, it follows another agent."},
      {"wander", maybe(entry.wander, wander), "In place of goals, it visits random places."}};
  const std::vector<Key> movement = movement_keys(entry.movement);
  keys.insert(std::ranges::find(keys, "corner_cost", &Key::name), movement.begin(), movement.end());
  return record(entry.where, std::move(keys));
}

}  // namespace

Field scene_2d(SceneEntry2& entry) {
  return scene_record(entry, flat,
                      {{"levels", list(entry.levels, level, max_levels), "Each has surfaces of its own."},
                       {"markers", list(entry.markers, marker, max_items), "Areas that tag the ground inside them."},
                       {"links", list(entry.links, link, max_items), "Ways between places that walking does not join."},
                       {"agents", list(entry.agents, agent, max_items), "The characters."}});
}

}  // namespace wend::scenes
