// The scene format: every key, with its range and meaning. docs/scene.schema.json is written from this.

#include "formats/scene/entries.hpp"

#include <fmt/format.h>

#include <set>

#include "formats/scene/entries_2d.hpp"
#include "formats/scene/profiles.hpp"
#include "formats/settings/apply_setting.hpp"
#include "wend/formats/internal/scene.hpp"

namespace wend::scenes {
namespace {

constexpr std::size_t max_scripts = 256;

Field layer_list(std::vector<int>& layers) {
  return list(
      layers, [](int& layer) { return whole_number(layer, 0, 31); }, 32);
}

Field size(DVec3& target) { return vector3(target, 0); }

Field stop(StopEntry& entry) {
  return record(
      entry.where,
      {{"position", maybe(entry.position, point), "Metres. Default: as at the stop before."},
       {"yaw", number(entry.yaw, -max_degrees, max_degrees), "Degrees about Y. Default: as at the stop before."},
       {"seconds", number(entry.seconds, 0.001, max_seconds),
        "How long the way here takes. Default: its length over the speed."},
       {"wait", number(entry.wait, 0, max_seconds), "Seconds at this stop. Default: the route's wait."}});
}

Field route(RouteEntry& entry) { return record(entry.where, route_keys(entry)); }

constexpr Dialect spatial{3, point, size, route};

Field spot(SpotEntry& entry) { return spatial.spot(entry); }

/// One member of a level's settings, as the flags that it stands for.
std::vector<Setting> settings_of(const Node& member, const Where& where) {
  const auto value_of = [&](const Node& node) {
    if (node.kind == Node::Kind::list) where.reject(refuse_setting(member.key, "a list").message);
    if (node.kind == Node::Kind::object) where.reject(refuse_setting(member.key, "an object").message);
    if (node.kind == Node::Kind::null) where.reject(refuse_setting(member.key, "null").message);
    return node.text;
  };
  const bool repeats = is_repeated_setting(member.key);
  if (member.kind != Node::Kind::list || (!repeats && canonical_name(member.key) != "bounds")) {
    return {{member.key, value_of(member)}};
  }
  std::vector<std::string> values(member.children.size());
  std::ranges::transform(member.children, values.begin(), value_of);
  if (!repeats) return {{member.key, fmt::to_string(fmt::join(values, ","))}};
  std::vector<Setting> settings;
  settings.reserve(values.size());
  for (std::string& value : values) settings.push_back({member.key, std::move(value)});
  return settings;
}

Field settings(std::vector<Setting>& target) {
  const auto read = [&target](const Node& node, const Where& where) {
    if (node.kind != Node::Kind::object)
      reject_value(node, where, "an object of settings, or the name of a settings file");
    std::set<std::string> seen;
    LevelSettings scratch;
    for (const Node& member : node.children) {
      const Where here{member.line, where.path};
      for (Setting& setting : settings_of(member, here)) {
        here.check(apply_setting(scratch, setting));
        target.push_back(std::move(setting));
      }
      if (!is_repeated_setting(member.key) && !seen.insert(canonical_name(member.key)).second) {
        here.reject(fmt::format("{} is set twice; remove one", member.key));
      }
    }
  };
  const auto schema = [] {
    return fmt::format(R"("type": "object", "properties": {{"{}": {{}}}})", fmt::join(setting_names(), R"(": {}, ")"));
  };
  return {read, schema};
}

Field level(LevelEntry& entry) {
  return level_record(
      entry, "A level or a .wend file, relative to the scene.", settings(entry.settings),
      {{"position", point(entry.placement.position), "Metres: where the level's origin stands."},
       {"yaw", number(entry.placement.yaw, -max_degrees, max_degrees), "Degrees about Y. 90 turns +X to -Z."},
       {"route", maybe(entry.route, route), "Moves the level, with whatever stands on it."}});
}

std::vector<Key> box_keys(BoxEntry& entry) {
  return {{"name", word(entry.name), "With the name of one of a level's own, the other keys change that one."},
          {"size", maybe(entry.size, size), "Metres. Required unless it is a level's own."},
          {"position", maybe(entry.position, point), "Metres: the middle of its box."},
          {"rotation", maybe(entry.rotation, point), "Degrees about X, Y and Z, applied in the order Z, X, Y."},
          {"scale", point(entry.scale), "Factors along its own axes."},
          {"layers", maybe(entry.layers, layer_list), "The layers that it is on. Default: [0]."},
          {"enabled", flag(entry.enabled), "Whether it starts switched on."},
          {"rides", word(entry.rides), "The name of a level that carries it."},
          {"route", maybe(entry.route, route), "Moves it."},
          {"script", word(entry.script), "A Lua file that gets only its events."}};
}

Field trigger(BoxEntry& entry) { return record(entry.where, box_keys(entry)); }

Field object(BoxEntry& entry) {
  const auto collision = [](Collision& value) {
    return choice(value, {{"none", Collision::none}, {"static", Collision::fixed}, {"dynamic", Collision::dynamic}});
  };
  const auto interactable = [&entry](Interactable& use) {
    return record(
        entry.interactable_where,
        {{"radius", number(use.radius, 0, 1e6), "Metres from the middle of the agent to the middle of the object."},
         {"cooldown", number(use.cooldown, 0, 1e6), "Seconds before it can be used again."},
         {"repeatable", flag(use.repeatable), "Whether it can be used more than once."},
         {"require_line_of_sight", flag(use.require_line_of_sight), "The agent must face it and see it."},
         {"facing_angle", number(use.facing_angle, 0, 180), "Degrees by which the agent may look past it."}});
  };
  std::vector<Key> keys = box_keys(entry);
  keys.push_back({"collision", maybe(entry.collision, collision), "Default: its role in the level, or else none."});
  keys.push_back({"baked", flag(entry.baked),
                  "Its box is baked into the still levels' navmeshes, and again whenever it changes."});
  keys.push_back({"interactable", maybe(entry.interactable, interactable), "Lets agents use it."});
  return record(entry.where, std::move(keys));
}

Field link(LinkEntry& entry) { return record(entry.where, link_keys(entry)); }

Field goal(GoalEntry& entry) {
  return record(
      entry.where,
      {{"to", spot(entry.to), "A point, or the name of a spawn, a trigger or an object.", required},
       {"area", maybe(entry.area, size), "The size of a box round the point, in which each agent gets its own goal."},
       {"wait", number(entry.wait, 0, max_seconds), "Seconds before it sets out, from the start or its last arrival."},
       {"sprint", flag(entry.options.sprint), "Whether it goes at its sprint speed."},
       {"method", choice(entry.options.method, {{"shortest", PathMethod::shortest}, {"fast", PathMethod::fast}}),
        "The kind of search."},
       {"snap", number(entry.options.snap, 0, 1e6),
        "Metres that the goal may move to reach the floor. Default: the agent's height."}});
}

Field input(InputEntry& entry) {
  return record(entry.where,
                {{"at", number(entry.at, 0, max_seconds), "Seconds from the start.", required},
                 {"wish", maybe(entry.wish, vector2),
                  "The direction [x, z], held until it is given again. A length of 1 is full speed."},
                 {"sprint", maybe(entry.sprint, flag), "Held until it is given again."},
                 {"jump", flag(entry.jump), "One press."},
                 {"interact", flag(entry.interact), "One press, which uses the nearest object that it can."}});
}

Field agent(AgentEntry& entry) {
  AgentSettings& own = entry.settings;
  WalkerSettings& walker = own.walker;
  const std::vector<Key> keys{
      {"name", word(entry.name), "Default: player for the player, or else agent and its number from 1."},
      {"player", flag(own.player), "At most one agent is the player."},
      {"position", maybe(entry.position, spot),
       "Its feet: a point, or the name of a spawn, a trigger or an object. Default: the first spawn."},
      {"facing", vector2(own.facing), "The direction [x, z]."},
      {"size", word(entry.size), "The name of an agent size of the levels. Default: the first."},
      {"height", number(entry.height, 0.01, 100), "Metres. Default: what the navmesh under it was baked for."},
      {"radius", range(entry.radius, 0, 100), "Metres. Default: what the navmesh under it was baked for."},
      {"speed", range(entry.speed, 0, 1000), "Metres a second."},
      {"sprint_speed", number(walker.sprint_speed, 0, 1000), "Metres a second."},
      {"climb_speed", number(own.climb_speed, 0.01, 1000), "Metres a second on a climb or elevator link."},
      {"jump_height", number(walker.jump_height, 0, 100), "Metres. At 0 it cannot jump."},
      {"gravity", number(walker.gravity, 0.1, 1000), "Metres a second squared."},
      {"max_fall_speed", number(walker.max_fall_speed, 0.1, 1000), "Metres a second."},
      {"coyote_time", number(walker.coyote_time, 0, 10),
       "Seconds after walking off a ledge in which it may still jump."},
      {"fall_limit", number(walker.fall_limit, 0, 10'000),
       "Metres of fall, with no floor below, after which it is put back."},
      {"stuck_time", number(own.stuck_time, 0.01, 1e6), "Seconds without progress before it is stuck."},
      {"mask", maybe(entry.mask, layer_list), "The layers of the objects and triggers that it meets. Default: all."},
      {"costs", costs(entry.costs), "For each tag, a multiplier of distance, or impassable."},
      {"goals", list(entry.goals, goal, max_items), "Where it goes, one after another."},
      {"patrol", flag(entry.patrol), "After the last goal, it begins again with the first."},
      {"input", list(entry.input, input, max_items), "What a player would press, by time."},
      {"crowd", maybe(entry.crowd, flag),
       "Whether it steers round the others. Default: true if it has a count, a priority or a profile."},
      {"priority", range(entry.priority, 0.01, 100), "With twice another's, it gives way half as much. Default: 1."},
      {"profile", word(entry.profile), "The name of a profile or a preset. Default: pedestrian."}};
  return record(entry.where, joined(keys, group_keys(entry, spatial)));
}

}  // namespace

Field level_record(LevelEntry& entry, std::string_view file_help, Field settings, const std::vector<Key>& own) {
  return record(entry.where,
                joined({{"file", word(entry.file), file_help, required},
                        {"name", word(entry.name), "Default: the file's name without its extension."},
                        {"settings", either(Node::Kind::text, word(entry.settings_file), std::move(settings)),
                         "A settings file of wend bake, or its content. Not for a .wend file."}},
                       own));
}

std::vector<Key> route_keys(RouteEntry& entry) {
  return {{"stops", list(entry.stops, stop, max_items, 1), "Where it goes from its own position, in order.", required},
          {"speed", number(entry.speed, 0.001, 1000), "Metres a second."},
          {"wait", number(entry.wait, 0, max_seconds), "Seconds at the start and at each stop."},
          {"repeat",
           choice(entry.repeat, {{"back_and_forth", WaypointMode::back_and_forth},
                                 {"loop", WaypointMode::loop},
                                 {"once", WaypointMode::once}}),
           "What follows the last stop."}};
}

std::vector<std::pair<std::string, StepKind>> link_kinds() {
  std::vector<std::pair<std::string, StepKind>> kinds;
  for (const StepKind kind :
       {StepKind::walk, StepKind::jump, StepKind::fall, StepKind::climb, StepKind::elevator, StepKind::teleport}) {
    kinds.emplace_back(step_kind_name(kind), kind);
  }
  return kinds;
}

std::vector<Key> link_keys(LinkEntry& entry) {
  Link3& link = entry.link;
  return {{"name", word(entry.name), "For scripts and events."},
          {"points", list(link.points, point, max_link_points, 2),
           "Where the agent's feet are, with every level at its start. More than two make a cluster.", required},
          {"kind", choice(link.kind, link_kinds()), "How an agent crosses it."},
          {"tags", list(entry.tags, word, max_tags), "Its own tags. The ground's do not apply to it."},
          {"clearance", number(link.clearance, 0, 1e6), "Metres: the tallest agent that fits. Default: any."},
          {"one_way", flag(link.one_way), "Only from an earlier point to a later one."},
          {"enabled", flag(link.enabled), "Whether it starts switched on."},
          {"cost", number(link.cost, 0, 1e9), "Default: its length, or 0 for a teleport."},
          {"wait", number(link.wait, 0, 1e6), "Seconds that an agent stands before it sets out."},
          {"reach", number(link.reach, 0, 1e6),
           "Metres: an agent waits until the two points are this near. Default: any."}};
}

Field costs(std::vector<CostEntry>& target) {
  const auto multiplier = [](double& value) {
    Field forbidden = one_of({"impassable"}, 0, [&value](std::size_t /*index*/) { value = impassable; });
    return either(Node::Kind::text, without_default(std::move(forbidden)), without_default(number(value, 0.001, 1000)));
  };
  const auto read = [&target, multiplier](const Node& node, const Where& where) {
    if (node.kind != Node::Kind::object)
      reject_value(node, where, R"(an object such as {"mud": 3, "lava": "impassable"})");
    for (const Node& member : node.children) {
      CostEntry& cost = target.emplace_back(CostEntry{{member.key, {member.line, where.path}}});
      multiplier(cost.multiplier).read(member, where_of(member, where));
    }
  };
  const auto schema = [multiplier] {
    double value = 1;
    return fmt::format(R"("type": "object", "additionalProperties": {{{}}})", multiplier(value).schema());
  };
  return {read, schema};
}

Field scene_record(CommonEntry& entry, const Dialect& dialect, const std::vector<Key>& own) {
  entry.dimensions = dialect.dimensions;
  std::vector<Key> keys{
      {"$schema", word(entry.schema), "For editors. Wend ignores it."},
      {"version", whole_number(entry.version, 1, document_version), "The format's version: 1.", required},
      {"title", word(entry.title), "Heads a recording. Default: the file's name."},
      {"seconds", number(entry.seconds, 0, max_seconds), "How long it runs, unless --seconds is given."},
      {"rate", whole_number(entry.rate, 1, 1000), "Steps a second."},
      {"dimensions", whole_number(entry.dimensions, dialect.dimensions, dialect.dimensions),
       "2 or 3. Default: those of the first level, or else 3."},
      {"listed", whole_number(entry.listed, 0, 1'000'000),
       "With more agents and flyers than this, the output lists only those that have an entry to themselves."}};
  keys = joined(joined(std::move(keys), own), steering_keys(entry, dialect));
  keys.push_back({"blocked", list(entry.blocked, word, max_tags), "Tags that start closed to every agent."});
  keys.push_back(
      {"scripts", list(entry.scripts, word, max_scripts), "Lua files that get every event, relative to the scene."});
  return record(entry.where, std::move(keys));
}

Field scene_3d(SceneEntry& entry) {
  return scene_record(
      entry, spatial,
      {{"levels", list(entry.levels, level, max_levels), "Each has a navmesh of its own."},
       {"objects", list(entry.objects, object, max_items), "Boxes that block agents, or that agents use."},
       {"rebake_delay", number(entry.rebake_delay, 0, 60),
        "Seconds from a change of a baked object until its navmesh is swapped in. At least one step."},
       {"triggers", list(entry.triggers, trigger, max_items), "Boxes that report who enters and leaves."},
       {"disabled_volumes", list(entry.disabled_volumes, word, max_items),
        "Names of tag volumes that start switched off."},
       {"links", list(entry.links, link, max_items), "Ways between places that walking does not join."},
       {"agents", list(entry.agents, agent, max_items), "The player and the other characters."}});
}

void read_entries(const Node& root, const Field& scene) {
  check_version(root);
  scene.read(root, {root.line, ""});
}

}  // namespace wend::scenes

std::string wend::scene_schema() {
  scenes::SceneEntry spatial;
  scenes::SceneEntry2 flat;
  return scenes::json_indented(
      fmt::format(R"({{"$schema": "http://json-schema.org/draft-07/schema#", "title": "Wend scene", )"
                  R"("anyOf": [{{"title": "3D", {}}}, {{"title": "2D", {}}}], "definitions": {{{}}}}})",
                  scenes::scene_3d(spatial).schema(), scenes::scene_2d(flat).schema(), scenes::profile_definitions()));
}
