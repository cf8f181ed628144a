// The keys of flyers, percepts and recordings, in 2D and 3D. Lengths are in the scene's own units.

#include <limits>

#include "formats/scene/entries.hpp"

namespace wend::scenes {
namespace {

constexpr std::size_t max_profiles = 1024;
constexpr double max_extent = max_steering_extent;

Field flyer(FlyerEntry& entry, const Dialect& dialect) {
  SteeringAgent& own = entry.agent;
  const auto spot = [dialect](SpotEntry& target) { return dialect.spot(target); };
  const auto formation = [](Formation& target) {
    return choice(target, {{"column", Formation::column},
                           {"row", Formation::row},
                           {"wedge", Formation::wedge},
                           {"ring", Formation::ring},
                           {"grid", Formation::grid}});
  };
  const std::vector<Key> keys{
      {"name", word(entry.name), "Default: flyer and its number from 1."},
      {"profile", word(entry.profile), "The name of a profile or a preset. Default: ship."},
      {"position", dialect.point(own.position), "Its middle."},
      {"velocity", dialect.point(own.velocity), "Units a second, at the start."},
      {"facing", maybe(own.forward, dialect.point), "A direction. Default: along its velocity, or to its target."},
      {"radius", range(entry.radius, 0, max_extent), "Default: half a metre or tile."},
      {"speed", range(entry.speed, 0, max_extent), "Units a second, at most. Default: 5 metres or tiles."},
      {"priority", range(entry.priority, 0.001, 1000), "With twice another's, it gives way half as much."},
      {"group", word(entry.group), "Where others perceive it. Default: agents."},
      {"significance", number(own.significance, 0, 1000), "Multiplies what it scores for others."},
      {"interval", number(own.interval, 0, 1000), "Seconds between its decisions."},
      {"target", maybe(entry.target, spot), "A point, or the name of a flyer, a percept or an agent to follow."},
      {"target_area", maybe(entry.target_area, dialect.size),
       "The size of a box round the point, in which each flyer gets its own target."},
      {"offset", maybe(entry.offset, dialect.point), "From the one that it follows, in that one's own space."},
      {"formation", maybe(entry.formation, formation), "Gives each flyer a slot by the one that it follows."},
      {"spacing", number(entry.spacing, 0.001, max_extent), "Between a formation's slots. Default: 5 radii."},
      {"waypoints", list(entry.waypoints, dialect.point, max_items), "In place of a target, points to visit in turn."},
      {"repeat",
       choice(entry.repeat, {{"once", WaypointMode::once},
                             {"loop", WaypointMode::loop},
                             {"back_and_forth", WaypointMode::back_and_forth}}),
       "What follows the last waypoint."},
      {"waypoint_radius", number(entry.waypoint_radius, 0.001, max_extent),
       "How near it comes to each. Default: its radius and a metre or tile."}};
  return record(entry.where, joined(keys, group_keys(entry, dialect)));
}

Field percept(PerceptEntry& entry, const Dialect& dialect) {
  Percept& own = entry.percept;
  std::vector<Key> keys{
      {"name", word(entry.name), "For targets, scripts and events."},
      {"group", word(entry.group), "What behaviours know it by. Default: walls for a wall, or else obstacles."},
      {"position", dialect.point(own.position), "Its middle."},
      {"radius", range(entry.radius, 0, max_extent),
       "Of a ball: a metre or tile by default. It rounds a box or thickens a wall: 0 by default."},
      {"size", maybe(entry.size, dialect.size), "Makes it a box."},
      {"facing", maybe(own.forward, dialect.point), "A direction, which turns a box."},
      {"from", maybe(entry.from, dialect.point), "Makes it a wall, or in 3D a rod, that starts here."},
      {"to", maybe(entry.to, dialect.point), "Where the wall ends."},
      {"velocity", maybe(own.velocity, dialect.point), "Units a second. With an area, it rebounds from the sides."},
      {"drift", range(entry.drift, 0, max_extent), "Units a second in a random direction, added to its velocity."},
      {"route", maybe(entry.route, dialect.route), "Moves it, in place of a velocity."},
      {"significance", number(own.significance, 0, 1000), "Multiplies what it scores."},
      {"solid", maybe(entry.solid, flag),
       "Whether a flyer that touches it has hit it. Default: true in the groups obstacles and walls."}};
  if (dialect.dimensions == 2) {
    keys.push_back({"one_sided", flag(entry.one_sided), "A wall is perceived only from its left, as it is drawn."});
  } else {
    keys.push_back({"up", maybe(own.up, dialect.point), "A direction, which rolls a box."});
  }
  return record(entry.where, joined(std::move(keys), group_keys(entry, dialect)));
}

Field recording(RecordingEntry& entry, const Dialect& dialect) {
  return record(
      entry.where,
      {{"width", whole_number(entry.width, 320, 2048), "Pixels."},
       {"rate", whole_number(entry.rate, 1, 50), "Frames a second, at most."},
       {"frame", list(entry.frame, dialect.point, max_items), "Points to keep in view."},
       {"trails", number(entry.trails, 0, 600), "Seconds of each flyer's way that are drawn behind it."},
       {"inspect", word(entry.inspect), "The name of a flyer or an agent of the crowd whose context map is drawn."},
       {"inspect_size", number(entry.inspect_size, 0.001, max_extent), "The map's width. Default: 12 radii."}});
}

}  // namespace

std::vector<Key> group_keys(GroupEntry& entry, const Dialect& dialect) {
  const auto count = [](int& target) { return whole_number(target, 1, max_items); };
  return {{"count", maybe(entry.count, count), "Makes it a group, whose members' names are numbered from 1."},
          {"area", maybe(entry.area, dialect.size), "The size of a box round its position, in which they start apart."},
          {"seed", whole_number(entry.seed, 0, std::numeric_limits<int>::max()),
           "Chooses their places, and their numbers wherever [least, most] is given."}};
}

std::vector<Key> steering_keys(CommonEntry& entry, const Dialect& dialect) {
  const auto profile = [](ProfileEntry& item) {
    return defined_as("profile", [&item](const Node& node, const Where& where) { item = {where, &node}; });
  };
  const auto a_flyer = [dialect](FlyerEntry& item) { return flyer(item, dialect); };
  const auto a_percept = [dialect](PerceptEntry& item) { return percept(item, dialect); };
  return {{"profiles", list(entry.profiles, profile, max_profiles), "Named ways to steer."},
          {"flyers", list(entry.flyers, a_flyer, max_items), "Agents that steer freely, and need no level."},
          {"percepts", list(entry.percepts, a_percept, max_items), "Balls, boxes and walls that flyers perceive."},
          {"recording", recording(entry.recording, dialect), "What --record shows."}};
}

}  // namespace wend::scenes
