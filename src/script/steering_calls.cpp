// The `wend` functions of flyers, percepts and crowds, in 2D and 3D.

#include <algorithm>
#include <vector>

#include "script/call.hpp"

namespace wend::script {
namespace {

constexpr std::size_t max_spawned = 100'000;
constexpr std::size_t max_name_bytes = 256;
// A flyer's defaults, in metres or tiles.
constexpr double flyer_radius = 0.5;
constexpr double flyer_speed = 5;

// Reading an argument can run a script's metamethods, so nothing of the world is held until all have been read.

Flyers& flyers_of(const Call& call) {
  return call.stage.flat != nullptr ? call.stage.flat->flyers() : call.world.flyers();
}
Steering& steering_of(const Call& call) { return flyers_of(call).steering(); }

const Flyers* flyers_if_any(const Call& call) {
  return call.stage.flat != nullptr ? call.stage.flat->flyers_if_any() : call.world.flyers_if_any();
}

int axes_of(const Stage& stage) { return stage.flat != nullptr ? 2 : 3; }

DVec3 flipped(const Stage& stage, DVec3 point) { return {point.x, (stage.y_down ? -point.y : point.y) + 0.0, point.z}; }

DVec3 read_point(Call& call) { return flipped(call.stage, call.vector(axes_of(call.stage))); }

void push_point(const Call& call, DVec3 point) {
  point = flipped(call.stage, point);
  call.stage.flat != nullptr ? push(call.lua, DVec2(point)) : push(call.lua, point);
}

void set_point(const Call& call, const char* key, DVec3 point) {
  push_point(call, point);
  lua_setfield(call.lua, -2, key);
}

template <class T>
T checked(const Call& call, Result<T> result) {
  if (!result) raise(call.lua, result.error().message);
  return std::move(*result);
}

PerceptId find_flyer(const Call& call, std::string_view name) {
  const Flyers* flyers = flyers_if_any(call);
  return flyers != nullptr ? flyers->find(name) : PerceptId();
}

AgentId find_agent(const Call& call, std::string_view name) {
  if (call.stage.flat != nullptr) return call.stage.flat->find_agent(name);
  const AgentId id = call.world.find_agent(name);
  return id || call.world.agent_settings(parse_handle<AgentId>(name)) == nullptr ? id : parse_handle<AgentId>(name);
}

PerceptId read_flyer(Call& call, const char* what = "flyer") {
  const std::string_view name = call.name();
  const PerceptId id = find_flyer(call, name);
  if (!id) call.unknown(what, name);
  return id;
}

/// A flyer, a percept or an agent, as flyers see it.
PerceptId read_leader(Call& call) {
  const std::string_view name = call.name();
  if (const PerceptId id = find_flyer(call, name)) return id;
  const AgentId agent = find_agent(call, name);
  if (!agent) call.unknown("flyer, percept or agent", name);
  return checked(call, call.stage.flat != nullptr ? call.stage.flat->percept_of(agent) : call.world.percept_of(agent));
}

/// A flyer, or in 3D an agent: one of the two handles is set.
struct Mover {
  PerceptId flyer;
  AgentId agent;
};

Mover read_mover(Call& call) {
  const std::string_view name = call.name();
  if (const PerceptId id = find_flyer(call, name)) return {id};
  const AgentId agent = call.stage.flat == nullptr ? find_agent(call, name) : AgentId();
  if (!agent) call.unknown(call.stage.flat != nullptr ? "flyer" : "flyer or agent", name);
  return {{}, agent};
}

const AgentSettings& settings_of(const Call& call, AgentId id) {
  const AgentSettings* settings = call.world.agent_settings(id);
  if (settings == nullptr) raise(call.lua, "the agent has been removed");
  return *settings;
}

CrowdSettings crowd_of(const Call& call, AgentId id) {
  const std::optional<CrowdSettings>& crowd = settings_of(call, id).crowd;
  if (!crowd) raise(call.lua, "the agent is not of the crowd; call set_crowd first");
  return *crowd;
}

/// Each is added to the flyers or the crowd at its first use.
ProfileId profile_named(const Call& call, std::string_view name, bool for_crowd) {
  const auto found = call.stage.profiles.find(name);
  if (found == call.stage.profiles.end()) call.unknown("profile", name);
  NamedProfile& named = found->second;
  ProfileId& id = for_crowd ? named.of_crowd : named.of_flyers;
  if (!id) {
    id = checked(
        call, for_crowd ? call.world.add_crowd_profile(named.profile) : steering_of(call).add_profile(named.profile));
  }
  return id;
}

template <class T>
T read_choice(Call& call, const char* what, std::initializer_list<std::pair<std::string_view, T>> choices) {
  const std::string_view name = call.name();
  for (const auto& [spelling, value] : choices) {
    if (spelling == name) return value;
  }
  call.unknown(what, name);
}

/// The table that describes something new. It has no keys but these.
class Options {
 public:
  Options(Call& call, std::initializer_list<std::string_view> keys) : call_(call) {
    lua_State* lua = call.lua;
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    // The first in the alphabet, since a table's order may differ between runs.
    std::optional<std::string> stray;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
      charge(lua, 1);
      const std::string_view key = lua_type(lua, -2) == LUA_TSTRING ? check_text(lua, -2) : "";
      if (std::ranges::count(keys, key) == 0 && (!stray || key < *stray)) stray = key;
    }
    if (!stray) return;
    std::string known;
    for (const std::string_view key : keys) known.append(known.empty() ? "" : ", ").append(key);
    raise(lua, fmt::format("{} is not a key here; the keys are {}",
                           stray->empty() ? "a list's item" : "'" + *stray + "'", known));
  }

  [[nodiscard]] std::optional<double> number(const char* key) const {
    return fetch(key, LUA_TNUMBER) ? std::optional(lua_tonumber(call_.lua, -1)) : std::nullopt;
  }
  [[nodiscard]] std::optional<bool> flag(const char* key) const {
    return fetch(key, LUA_TBOOLEAN) ? std::optional(lua_toboolean(call_.lua, -1) != 0) : std::nullopt;
  }
  [[nodiscard]] std::optional<std::string> text(const char* key) const {
    if (!fetch(key, LUA_TSTRING)) return std::nullopt;
    const std::string_view text = check_text(call_.lua, -1);
    if (text.empty() || text.size() > max_name_bytes) {
      raise(call_.lua, fmt::format("{} must have 1 to {} bytes", key, max_name_bytes));
    }
    return std::string(text);
  }
  [[nodiscard]] std::optional<DVec3> point(const char* key) const {
    if (!fetch(key, LUA_TTABLE)) return std::nullopt;
    call_.read_from(2);
    return read_point(call_);
  }

 private:
  /// Leaves the value at index 2.
  [[nodiscard]] bool fetch(const char* key, int wanted) const {
    lua_settop(call_.lua, 1);
    const int type = lua_getfield(call_.lua, 1, key);
    if (type != LUA_TNIL && type != wanted) {
      raise(call_.lua, fmt::format("{} must be a {}, not a {}", key, lua_typename(call_.lua, wanted),
                                   lua_typename(call_.lua, type)));
    }
    return type != LUA_TNIL;
  }

  Call& call_;
};

/// One that no agent, flyer or percept has.
std::string new_name(const Call& call, const std::optional<std::string>& given, const char* kind) {
  charge(call.lua, search_cost);
  if (call.stage.spawned.size() >= max_spawned) {
    raise(call.lua, fmt::format("scripts have added {} agents and flyers; remove some", max_spawned));
  }
  const auto is_taken = [&](const std::string& name) { return find_flyer(call, name) || find_agent(call, name); };
  if (given && is_taken(*given)) raise(call.lua, fmt::format("the name '{}' is taken", *given));
  std::string name = given.value_or("");
  while (name.empty() || is_taken(name)) name = fmt::format("{} {}", kind, ++call.stage.serial);
  return name;
}

int give_name(const Call& call, const std::string& name) {
  call.stage.spawned.insert(name);
  push_text(call.lua, name);
  return 1;
}

int add_flyer(Call& call) {
  const Options options(call, {"name", "position", "velocity", "profile", "radius", "speed", "priority", "group"});
  SteeringAgent agent{.group = options.text("group").value_or("agents"),
                      .position = options.point("position").value_or(DVec3(0)),
                      .velocity = options.point("velocity").value_or(DVec3(0)),
                      .radius = options.number("radius").value_or(flyer_radius * call.stage.metre),
                      .max_speed = options.number("speed").value_or(flyer_speed * call.stage.metre),
                      .priority = options.number("priority").value_or(1)};
  agent.profile = profile_named(call, options.text("profile").value_or("ship"), false);
  const std::string name = new_name(call, options.text("name"), "flyer");
  checked(call, flyers_of(call).add(name, agent));
  return give_name(call, name);
}

int remove_flyer(Call& call) {
  const PerceptId id = read_flyer(call, "flyer or percept");
  call.stage.spawned.erase(std::string(flyers_of(call).name(id)));
  return call.finish(flyers_of(call).remove(id));
}

/// Pushes a list, with each item as `push_item` pushes it.
template <class Item, class Push>
void push_list(const Call& call, const std::vector<Item>& items, Push push_item) {
  charge(call.lua, items.size());
  lua_createtable(call.lua, static_cast<int>(items.size()), 0);
  lua_Integer count = 0;
  for (const Item& item : items) {
    push_item(item);
    lua_rawseti(call.lua, -2, ++count);
  }
}

int list_flyers(Call& call) {
  const Flyers* flyers = flyers_if_any(call);
  if (flyers == nullptr) {
    lua_newtable(call.lua);
    return 1;
  }
  std::vector<PerceptId> ids = flyers->steering().agents();
  std::erase_if(ids, [flyers](PerceptId id) { return flyers->name(id).empty(); });
  push_list(call, ids, [&](PerceptId id) { push_text(call.lua, flyers->name(id)); });
  return 1;
}

void set_decision(const Call& call, const Decision& decision) {
  lua_createtable(call.lua, 0, 3);
  set_point(call, "direction", decision.direction);
  set_field(call.lua, "speed", decision.speed);
  if (decision.receptor >= 0) set_field(call.lua, "receptor", lua_Integer{decision.receptor + 1});
  lua_setfield(call.lua, -2, "decision");
}

template <bool IsFlyer>
int get_state(Call& call) {
  const PerceptId id = read_flyer(call, IsFlyer ? "flyer" : "percept");
  const PerceptState state = *steering_of(call).state(id);
  lua_createtable(call.lua, 0, 7);
  set_point(call, "position", state.position);
  set_point(call, "velocity", state.velocity);
  set_point(call, "facing", state.forward);
  set_field(call.lua, "radius", state.radius);
  if constexpr (IsFlyer) {
    set_point(call, "wanted_velocity", state.wanted_velocity);
    if (state.target) set_point(call, "target", *state.target);
    set_decision(call, state.decision);
  }
  return 1;
}

int get_context_map(Call& call) {
  const PerceptId id = read_flyer(call);
  charge(call.lua, 10 * search_cost);
  const Insight insight = checked(call, steering_of(call).inspect(id));
  lua_createtable(call.lua, 0, 3);
  push_list(call, insight.receptors, [&](const Receptor& receptor) { push_point(call, receptor.direction); });
  lua_setfield(call.lua, -2, "receptors");
  push_list(call, insight.values, [&](const std::vector<double>& row) {
    push_list(call, row, [&](double value) { push(call.lua, value); });
  });
  lua_setfield(call.lua, -2, "values");
  set_decision(call, insight.decision);
  return 1;
}

int set_target(Call& call) {
  const PerceptId id = read_flyer(call);
  if (!call.has_more()) return call.finish(steering_of(call).clear_target(id));
  return call.finish(steering_of(call).set_target(id, read_point(call)));
}

int follow(Call& call) {
  const PerceptId id = read_flyer(call);
  const PerceptId leader = read_leader(call);
  const DVec3 offset = call.has_more() ? call.vector(axes_of(call.stage)) : DVec3(0);
  return call.finish(steering_of(call).set_target(id, leader, offset));
}

int follow_waypoints(Call& call) {
  const PerceptId id = read_flyer(call);
  const auto mode = read_choice<WaypointMode>(
      call, "way to repeat",
      {{"once", WaypointMode::once}, {"loop", WaypointMode::loop}, {"back_and_forth", WaypointMode::back_and_forth}});
  const double radius = call.number();
  std::vector<DVec3> points;
  while (call.has_more()) {
    charge(call.lua, call_cost);
    points.push_back(read_point(call));
  }
  return call.finish(steering_of(call).follow_waypoints(id, points, mode, radius));
}

int form_up(Call& call) {
  const PerceptId leader = read_leader(call);
  const auto formation = read_choice<Formation>(call, "formation",
                                                {{"column", Formation::column},
                                                 {"row", Formation::row},
                                                 {"wedge", Formation::wedge},
                                                 {"ring", Formation::ring},
                                                 {"grid", Formation::grid}});
  const double spacing = call.number();
  std::vector<PerceptId> members;
  while (call.has_more()) {
    charge(call.lua, call_cost);
    members.push_back(read_flyer(call));
  }
  return call.finish(steering_of(call).form_up(leader, members, formation, spacing));
}

int set_speed(Call& call) {
  const auto [flyer, agent] = read_mover(call);
  const double speed = call.number();
  if (flyer) return call.finish(steering_of(call).set_max_speed(flyer, speed));
  const double sprint = call.has_more() ? call.number() : settings_of(call, agent).walker.sprint_speed;
  return call.finish(call.world.set_speeds(agent, speed, sprint));
}

int set_priority(Call& call) {
  const auto [flyer, agent] = read_mover(call);
  const double priority = call.number();
  if (flyer) return call.finish(steering_of(call).set_priority(flyer, priority));
  return call.finish(call.world.set_crowd(agent, CrowdSettings{priority, crowd_of(call, agent).profile}));
}

int set_profile(Call& call) {
  const auto [flyer, agent] = read_mover(call);
  const ProfileId profile = profile_named(call, call.name(), !flyer);
  if (flyer) return call.finish(steering_of(call).set_profile(flyer, profile));
  return call.finish(call.world.set_crowd(agent, CrowdSettings{crowd_of(call, agent).priority, profile}));
}

int move_to(Call& call, PerceptId id) {
  const DVec3 position = read_point(call);
  const std::optional<DVec3> velocity = call.has_more() ? std::optional(read_point(call)) : std::nullopt;
  return call.finish(steering_of(call).move(id, position, velocity));
}

int move_percept(Call& call) { return move_to(call, read_flyer(call, "percept")); }

int teleport_flyer(Call& call) {
  const PerceptId id = read_flyer(call, "flyer or percept");
  return call.finish(steering_of(call).teleport(id, read_point(call)));
}

int correct(Call& call) {
  const auto [flyer, agent] = read_mover(call);
  if (flyer) return move_to(call, flyer);
  charge(call.lua, search_cost);
  return call.finish(call.world.correct(agent, call.vector()));
}

// Agents on a navmesh.

AgentId read_agent(Call& call) {
  const std::string_view name = call.name();
  const AgentId id = find_agent(call, name);
  if (!id) call.unknown("agent", name);
  return id;
}

int add_agent(Call& call) {
  const Options options(call, {"name", "position", "radius", "height", "speed", "crowd", "priority", "profile"});
  AgentSettings settings{.position = options.point("position").value_or(DVec3(0))};
  WalkerSettings& walker = settings.walker;
  if (const std::optional<Place> place = call.world.map().nearest(settings.position)) {
    const NavmeshInfo& baked_for = call.world.map().navmesh(place->mesh)->info();
    walker.radius = baked_for.agent_radius;
    walker.height = baked_for.agent_height;
  }
  walker.radius = options.number("radius").value_or(walker.radius);
  walker.height = options.number("height").value_or(walker.height);
  walker.speed = options.number("speed").value_or(walker.speed);
  const std::optional<double> priority = options.number("priority");
  const std::optional<std::string> profile = options.text("profile");
  if (options.flag("crowd").value_or(true)) {
    settings.crowd = {priority.value_or(1), profile_named(call, profile.value_or("pedestrian"), true)};
  } else if (priority || profile) {
    raise(call.lua, "only an agent of the crowd has a priority or a profile");
  }
  settings.name = new_name(call, options.text("name"), "agent");
  checked(call, call.world.add_agent(settings));
  return give_name(call, settings.name);
}

int remove_agent(Call& call) {
  const AgentId id = read_agent(call);
  call.stage.spawned.erase(settings_of(call, id).name);
  return call.finish(call.world.remove(id));
}

int list_agents(Call& call) {
  push_list(call, call.world.agents(), [&](AgentId id) { push_name(call.lua, settings_of(call, id).name, id); });
  return 1;
}

int set_crowd(Call& call) {
  const AgentId id = read_agent(call);
  const bool joins = call.flag();
  if (joins == settings_of(call, id).crowd.has_value()) return 0;
  if (!joins) return call.finish(call.world.set_crowd(id, std::nullopt));
  return call.finish(call.world.set_crowd(id, CrowdSettings{.profile = profile_named(call, "pedestrian", true)}));
}

constexpr luaL_Reg flyer_list[] = {
    {"add_flyer", entry<add_flyer>},
    {"remove_flyer", entry<remove_flyer>},
    {"flyers", entry<list_flyers>},
    {"flyer", entry<get_state<true>>},
    {"context_map", entry<get_context_map>},
    {"set_target", entry<set_target>},
    {"follow", entry<follow>},
    {"follow_waypoints", entry<follow_waypoints>},
    {"form_up", entry<form_up>},
    {"teleport_flyer", entry<teleport_flyer>},
    {"percept", entry<get_state<false>>},
    {"move_percept", entry<move_percept>},
    {"remove_percept", entry<remove_flyer>},
    {"set_speed", entry<set_speed>},
    {"set_priority", entry<set_priority>},
    {"set_profile", entry<set_profile>},
    {"correct", entry<correct>},
    {nullptr, nullptr},
};

constexpr luaL_Reg crowd_list[] = {
    {"add_agent", entry<add_agent>},
    {"remove_agent", entry<remove_agent>},
    {"agents", entry<list_agents>},
    {"set_crowd", entry<set_crowd>},
    {nullptr, nullptr},
};

}  // namespace

const luaL_Reg* flyer_functions() { return flyer_list; }
const luaL_Reg* crowd_functions() { return crowd_list; }

}  // namespace wend::script
