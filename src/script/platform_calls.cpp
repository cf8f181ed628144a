// The `wend` functions of a 2D scene. Scripts speak the level file's coordinates.

#include <limits>
#include <vector>

#include "script/call.hpp"

namespace wend::script {
namespace {

DVec2 flipped(const Stage& stage, DVec2 point) { return {point.x, (stage.y_down ? -point.y : point.y) + 0.0}; }

DVec2 read_point(Call& call) { return flipped(call.stage, call.vector(2)); }

double number_or(Call& call, double fallback) { return call.has_more() ? call.number() : fallback; }

AgentId read_agent(Call& call) {
  const std::string_view name = call.name();
  const AgentId id = call.stage.flat->find_agent(name);
  if (!id) call.unknown("agent", name);
  return id;
}

/// Gives the agent an order, which ends its chase.
template <class Give>
int order(Call& call, AgentId id, Give give) {
  charge(call.lua, search_cost);
  PlatformAgent& agent = *call.stage.flat->agent(id);
  call.finish(give(agent));  // A refused order must leave the old one alone.
  call.finish(call.stage.flat->stop(id));
  return call.finish(give(agent));
}

int get_agent(Call& call) {
  const PlatformAgent& agent = *call.stage.flat->agent(read_agent(call));
  lua_createtable(call.lua, 0, 8);
  set_field(call.lua, "position", flipped(call.stage, agent.position()));
  set_field(call.lua, "velocity", flipped(call.stage, agent.velocity()));
  set_field(call.lua, "up", flipped(call.stage, agent.up()));
  set_field(call.lua, "facing", lua_Integer{agent.facing()});
  set_field(call.lua, "grounded", agent.place().has_value());
  set_field(call.lua, "activity", activity_name(agent.activity()));
  if (agent.goal()) set_field(call.lua, "goal", flipped(call.stage, *agent.goal()));
  push_tags(call.lua, call.stage, agent.tags());
  lua_setfield(call.lua, -2, "tags");
  return 1;
}

int send_agent(Call& call) {
  const AgentId id = read_agent(call);
  const DVec2 goal = read_point(call);
  charge(call.lua, search_cost);
  return call.finish(call.stage.flat->go_to(id, goal));
}

int chase(Call& call) {
  const AgentId id = read_agent(call);
  const AgentId target = read_agent(call);
  charge(call.lua, search_cost);
  return call.finish(call.stage.flat->chase(id, target, number_or(call, 0)));
}

int patrol(Call& call) {
  const AgentId id = read_agent(call);
  const double pause = call.number();
  std::vector<DVec2> points;
  while (call.has_more()) {
    charge(call.lua, search_cost);
    points.push_back(read_point(call));
  }
  return order(call, id, [&](PlatformAgent& agent) { return agent.patrol(points, pause); });
}

int wander(Call& call) {
  const AgentId id = read_agent(call);
  const auto seed = static_cast<std::uint64_t>(luaL_checkinteger(call.lua, 2));
  call.number();
  const double radius = number_or(call, std::numeric_limits<double>::infinity());
  const double pause = number_or(call, 0);
  return order(call, id, [=](PlatformAgent& agent) { return agent.wander(seed, radius, pause); });
}

int stop_agent(Call& call) { return call.finish(call.stage.flat->stop(read_agent(call))); }

int teleport_agent(Call& call) {
  const AgentId id = read_agent(call);
  const DVec2 position = read_point(call);
  charge(call.lua, search_cost);
  return call.finish(call.stage.flat->agent(id)->teleport(position));
}

int set_cost(Call& call) {
  PlatformAgent& agent = *call.stage.flat->agent(read_agent(call));
  const Tag tag = call.tag();
  PlatformAgentSettings settings = agent.settings();
  call.finish(settings.costs.set(tag, call.number()));
  return call.finish(agent.set_settings(settings));
}

int block_tag(Call& call) {
  const Tag tag = call.tag();
  call.stage.flat->map().block(tag, call.flag());
  return 0;
}

int enable_link(Call& call) {
  const LinkId id = call.named(call.stage.links, "link");
  return call.finish(call.stage.flat->map().enable_link(id, call.flag()));
}

Placement2 placement_of(Call& call, SurfaceId id) {
  const std::optional<Placement2> placement = call.stage.flat->map().placement(id);
  if (!placement) raise(call.lua, "the surface has been removed");
  return *placement;
}

int get_surface(Call& call) {
  const Placement2 placement = placement_of(call, call.named(call.stage.surfaces, "surface"));
  lua_createtable(call.lua, 0, 3);
  set_field(call.lua, "position", flipped(call.stage, placement.position));
  set_field(call.lua, "angle", placement.angle);
  set_field(call.lua, "scale", placement.scale);
  return 1;
}

int move_surface(Call& call) {
  const SurfaceId id = call.named(call.stage.surfaces, "surface");
  const DVec2 position = read_point(call);
  const Placement2 now = placement_of(call, id);
  const double angle = number_or(call, now.angle);
  charge(call.lua, search_cost);
  PlatformMap& map = call.stage.flat->map();
  call.finish(map.move(id, {position, angle, number_or(call, now.scale)}));
  return call.finish(map.set_timetable(id, {}));  // Or the next step would put it back.
}

int move_marker(Call& call) {
  const MarkerId id = call.named(call.stage.markers, "marker");
  const DVec2 position = read_point(call);
  charge(call.lua, search_cost);
  return call.finish(call.stage.flat->map().move_marker(id, {position, number_or(call, 0)}));
}

int find_path(Call& call) {
  const DVec2 from = read_point(call);
  const DVec2 to = read_point(call);
  PathOptions2 options;
  if (call.has_more()) {
    const PlatformAgentSettings& agent = call.stage.flat->agent(read_agent(call))->settings();
    options = {agent.filter(), agent.snap};
  }
  charge(call.lua, search_cost);
  PlatformPathfinder& pathfinder = call.stage.flat->pathfinder();
  pathfinder.start(from, {&to, 1}, options);
  constexpr std::size_t slice = 32;
  while (!pathfinder.resume(slice)) charge(call.lua, slice * expansion_cost);
  return push_path(call.lua, pathfinder.path(), [&call](DVec2 point) { return flipped(call.stage, point); });
}

int get_time(Call& call) {
  push(call.lua, call.stage.flat->time());
  return 1;
}

constexpr luaL_Reg functions[] = {
    {"agent", entry<get_agent>},
    {"send_agent", entry<send_agent>},
    {"chase", entry<chase>},
    {"patrol", entry<patrol>},
    {"wander", entry<wander>},
    {"stop_agent", entry<stop_agent>},
    {"teleport_agent", entry<teleport_agent>},
    {"set_cost", entry<set_cost>},
    {"block_tag", entry<block_tag>},
    {"enable_link", entry<enable_link>},
    {"surface", entry<get_surface>},
    {"move_surface", entry<move_surface>},
    {"move_marker", entry<move_marker>},
    {"find_path", entry<find_path>},
    {"time", entry<get_time>},
    {nullptr, nullptr},
};

}  // namespace

const luaL_Reg* platform_functions() { return functions; }

void push_tags(lua_State* lua, const Stage& stage, TagSet tags) {
  lua_newtable(lua);
  lua_Integer count = 0;
  const std::span<const std::string> names = stage.tags().names();
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (!tags.contains(static_cast<Tag>(index))) continue;
    push_text(lua, names[index]);
    lua_rawseti(lua, -2, ++count);
  }
}

}  // namespace wend::script
