#include "script/world_calls.hpp"

#include <fmt/core.h>

#include <type_traits>

#include "script/call.hpp"

namespace wend::script {
namespace {

constexpr std::size_t max_shared_values = 1024;
constexpr std::size_t max_shared_bytes = 1024;

const Object* describe(const World& world, ObjectId id) { return world.object(id); }
const Trigger* describe(const World& world, TriggerId id) { return world.trigger(id); }
const AgentSettings* describe(const World& world, AgentId id) { return world.agent_settings(id); }

template <class Id>
Id handle(Call& call) {
  const World& world = call.world;
  const std::string_view wanted = call.name();
  const auto checked = [&](Id id, const char* what) {
    if (!id) id = parse_handle<Id>(wanted);
    if (wanted.empty() || describe(world, id) == nullptr) call.unknown(what, wanted);
    return id;
  };
  if constexpr (std::is_same_v<Id, ObjectId>) {
    return checked(world.find_object(wanted), "object");
  } else if constexpr (std::is_same_v<Id, TriggerId>) {
    return checked(world.find_trigger(wanted), "trigger");
  } else {
    return checked(world.find_agent(wanted), "agent");
  }
}

// Reading an argument can run a script's metamethods, so nothing of the world is held until all have been read.

template <class Id>
int get_placed(Call& call) {
  const auto& placed = *describe(call.world, handle<Id>(call));
  lua_createtable(call.lua, 0, 4);
  set_field(call.lua, "position", placed.transform.position);
  set_field(call.lua, "rotation", placed.transform.rotation);
  set_field(call.lua, "scale", placed.transform.scale);
  set_field(call.lua, "enabled", placed.enabled);
  return 1;
}

template <class Id, DVec3 Transform::*Part, bool Teleport = false>
int set_part(Call& call) {
  const Id id = handle<Id>(call);
  const DVec3 value = call.vector();
  Transform transform = describe(call.world, id)->transform;
  transform.*Part = value;
  return call.finish(Teleport ? call.world.teleport(id, transform) : call.world.move(id, transform));
}

template <class Id>
int enable(Call& call) {
  const Id id = handle<Id>(call);
  return call.finish(call.world.set_enabled(id, call.flag()));
}

int get_player(Call& call) {
  const AgentId id = call.world.player();
  if (const AgentSettings* player = call.world.agent_settings(id)) {
    push_name(call.lua, player->name, id);
  } else {
    lua_pushnil(call.lua);
  }
  return 1;
}

int get_agent(Call& call) {
  const AgentState agent = *call.world.agent(handle<AgentId>(call));
  lua_createtable(call.lua, 0, 6);
  set_field(call.lua, "position", agent.position);
  set_field(call.lua, "velocity", agent.velocity);
  set_field(call.lua, "facing", DVec3{agent.facing.x, 0, agent.facing.y});
  set_field(call.lua, "grounded", agent.grounded);
  set_field(call.lua, "activity", activity_name(agent.activity));
  if (agent.goal) set_field(call.lua, "goal", *agent.goal);
  return 1;
}

int send_agent(Call& call) {
  const auto id = handle<AgentId>(call);
  const DVec3 goal = call.vector();
  charge(call.lua, search_cost);
  return call.finish(call.world.go_to(id, goal, {.sprint = call.has_more() && call.flag()}));
}

int stop_agent(Call& call) { return call.finish(call.world.stop(handle<AgentId>(call))); }

int teleport_agent(Call& call) {
  const auto id = handle<AgentId>(call);
  charge(call.lua, search_cost);
  return call.finish(call.world.teleport(id, call.vector()));
}

int set_cost(Call& call) {
  const auto id = handle<AgentId>(call);
  const Tag tag = call.tag();
  if (call.world.agent_settings(id) == nullptr) raise(call.lua, "the agent has been removed");
  CostProfile costs = call.world.agent_settings(id)->costs;
  call.finish(costs.set(tag, call.number()));
  return call.finish(call.world.set_costs(id, costs));
}

int block_tag(Call& call) {
  const Tag tag = call.tag();
  call.world.map().block(tag, call.flag());
  return 0;
}

int enable_volume(Call& call) {
  const std::string_view name = call.name();
  charge(call.lua, search_cost);
  return call.finish(call.world.map().enable_volume(name, call.flag()));
}

int enable_link(Call& call) {
  const LinkId id = call.named(call.stage.links, "link");
  return call.finish(call.world.map().enable_link(id, call.flag()));
}

Placement placement_of(Call& call, MeshId id) {
  const std::optional<Placement> placement = call.world.map().placement(id);
  if (!placement) raise(call.lua, "the navmesh has been removed");
  return *placement;
}

int get_navmesh(Call& call) {
  const Placement placement = placement_of(call, call.named(call.stage.navmeshes, "navmesh"));
  lua_createtable(call.lua, 0, 2);
  set_field(call.lua, "position", placement.position);
  set_field(call.lua, "yaw", placement.yaw);
  return 1;
}

int move_navmesh(Call& call) {
  const MeshId id = call.named(call.stage.navmeshes, "navmesh");
  const DVec3 position = call.vector();
  const double yaw = call.has_more() ? call.number() : placement_of(call, id).yaw;
  return call.finish(call.world.map().move(id, {position, yaw}));
}

int find_path(Call& call) {
  const DVec3 from = call.vector();
  const DVec3 to = call.vector();
  PathOptions options;
  if (call.has_more()) {
    const AgentSettings& agent = *call.world.agent_settings(handle<AgentId>(call));
    options.filter = {&agent.costs, agent.walker.height, agent.walker.size};
  }
  charge(call.lua, search_cost);
  if (!call.stage.pathfinder) call.stage.pathfinder.emplace(call.world.map());
  Pathfinder& pathfinder = *call.stage.pathfinder;
  pathfinder.start(from, {&to, 1}, options);
  constexpr std::size_t slice = 32;
  while (!pathfinder.resume(slice)) charge(call.lua, slice * expansion_cost);

  return push_path(call.lua, pathfinder.path(), std::identity());
}

int line_of_sight(Call& call) {
  const DVec3 from = call.vector();
  charge(call.lua, search_cost);
  push(call.lua, call.world.line_of_sight(from, call.vector()));
  return 1;
}

int get_time(Call& call) {
  push(call.lua, call.world.time());
  return 1;
}

int log_line(Call& call) {
  std::string line;
  for (int index = 1; index <= lua_gettop(call.lua) && line.size() <= max_line_bytes; ++index) {
    if (index > 1) line += ' ';
    line += push_as_text(call.lua, index).substr(0, max_line_bytes + 4);
    lua_pop(call.lua, 1);
  }
  static_cast<Journal*>(lua_touserdata(call.lua, lua_upvalueindex(2)))->log(current_line(call.lua), line);
  return 0;
}

int get_value(Call& call) {
  const auto found = call.stage.values.find(check_text(call.lua, 1));
  if (found == call.stage.values.end()) {
    lua_pushnil(call.lua);
  } else {
    std::visit([&](const auto& value) { push(call.lua, value); }, found->second);
  }
  return 1;
}

int set_value(Call& call) {
  lua_State* lua = call.lua;
  auto& values = call.stage.values;
  const auto short_text = [&](int index) {
    const std::string_view text = check_text(lua, index);
    if (text.size() > max_shared_bytes)
      raise(lua, fmt::format("shared text may be at most {} bytes", max_shared_bytes));
    return std::string(text);
  };
  const std::string key = short_text(1);
  luaL_checkany(lua, 2);
  if (lua_isnil(lua, 2)) {
    values.erase(key);
  } else if (values.size() >= max_shared_values && !values.contains(key)) {
    raise(lua, fmt::format("scripts may share at most {} values", max_shared_values));
  } else if (lua_isboolean(lua, 2)) {
    values.insert_or_assign(key, lua_toboolean(lua, 2) != 0);
  } else if (lua_isinteger(lua, 2) != 0) {
    values.insert_or_assign(key, lua_tointeger(lua, 2));
  } else if (lua_type(lua, 2) == LUA_TNUMBER) {
    values.insert_or_assign(key, lua_tonumber(lua, 2));
  } else {
    luaL_argexpected(lua, lua_isstring(lua, 2), 2, "boolean, number or string");
    values.insert_or_assign(key, short_text(2));
  }
  return 0;
}

constexpr luaL_Reg functions[] = {
    {"object", entry<get_placed<ObjectId>>},
    {"move_object", entry<set_part<ObjectId, &Transform::position>>},
    {"teleport_object", entry<set_part<ObjectId, &Transform::position, true>>},
    {"rotate_object", entry<set_part<ObjectId, &Transform::rotation>>},
    {"scale_object", entry<set_part<ObjectId, &Transform::scale>>},
    {"enable_object", entry<enable<ObjectId>>},
    {"trigger", entry<get_placed<TriggerId>>},
    {"move_trigger", entry<set_part<TriggerId, &Transform::position>>},
    {"teleport_trigger", entry<set_part<TriggerId, &Transform::position, true>>},
    {"rotate_trigger", entry<set_part<TriggerId, &Transform::rotation>>},
    {"scale_trigger", entry<set_part<TriggerId, &Transform::scale>>},
    {"enable_trigger", entry<enable<TriggerId>>},
    {"player", entry<get_player>},
    {"agent", entry<get_agent>},
    {"send_agent", entry<send_agent>},
    {"stop_agent", entry<stop_agent>},
    {"teleport_agent", entry<teleport_agent>},
    {"set_cost", entry<set_cost>},
    {"block_tag", entry<block_tag>},
    {"enable_volume", entry<enable_volume>},
    {"enable_link", entry<enable_link>},
    {"navmesh", entry<get_navmesh>},
    {"move_navmesh", entry<move_navmesh>},
    {"find_path", entry<find_path>},
    {"line_of_sight", entry<line_of_sight>},
    {"time", entry<get_time>},
    {nullptr, nullptr},
};

constexpr luaL_Reg common_functions[] = {
    {"log", entry<log_line>},
    {"get", entry<get_value>},
    {"set", entry<set_value>},
    {nullptr, nullptr},
};

}  // namespace

void open_world_calls(lua_State* lua, Stage& stage, Journal& journal) {
  lua_newtable(lua);
  const bool flat = stage.flat != nullptr;
  for (const luaL_Reg* list : {flat ? platform_functions() : functions, flat ? nullptr : crowd_functions(),
                               flyer_functions(), common_functions}) {
    if (list == nullptr) continue;
    lua_pushlightuserdata(lua, &stage);
    lua_pushlightuserdata(lua, &journal);
    luaL_setfuncs(lua, list, 2);
  }
  lua_getfield(lua, -1, "log");
  lua_setglobal(lua, "print");
  lua_setglobal(lua, "wend");
}

}  // namespace wend::script
