#pragma once

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "script/library.hpp"
#include "script/world_calls.hpp"

// What the `wend` functions are made of, in 2D and 3D.
namespace wend::script {

/// What work outside Lua counts as, in instructions.
inline constexpr std::uint64_t call_cost = 20;
inline constexpr std::uint64_t search_cost = 200;
inline constexpr std::uint64_t expansion_cost = 4;

inline constexpr std::array<const char*, 3> axis_names{"x", "y", "z"};

/// One call of a `wend` function. It reads the arguments from left to right.
class Call {
 public:
  explicit Call(lua_State* state)
      : lua(state), stage(*static_cast<Stage*>(lua_touserdata(state, lua_upvalueindex(1)))), world(stage.world) {
    charge(lua, call_cost);
  }

  [[nodiscard]] bool has_more() const { return !lua_isnoneornil(lua, next_); }
  /// The next argument is the value at this index.
  void read_from(int index) { next_ = index; }
  double number() { return luaL_checknumber(lua, next_++); }

  bool flag() {
    luaL_checktype(lua, next_, LUA_TBOOLEAN);
    return lua_toboolean(lua, next_++) != 0;
  }

  /// A string, or a table such as `self` that has a `name`.
  std::string_view name() {
    if (lua_istable(lua, next_)) {
      luaL_argexpected(lua, lua_getfield(lua, next_, "name") == LUA_TSTRING, next_, "name");
      lua_replace(lua, next_);
    }
    return check_text(lua, next_++);
  }

  /// In 2D it has two axes, and z is 0.
  DVec3 vector(int axes = 3) {
    const int first = next_;
    const bool table = lua_istable(lua, first);
    luaL_argexpected(lua, table || lua_isnumber(lua, first), first, "vector");
    DVec3 read{};
    for (int axis = 0; axis < axes; ++axis) read[axis] = table ? component(axis, axes) : number();
    if (table) ++next_;
    const bool finite = std::isfinite(read.x) && std::isfinite(read.y) && std::isfinite(read.z);
    luaL_argcheck(lua, finite, first, "the vector is not finite");
    return read;
  }

  Tag tag() {
    const std::string_view wanted = name();
    const std::optional<Tag> found = stage.tags().find(wanted);
    if (!found) unknown("tag", wanted);
    return *found;
  }

  template <class Id>
  Id named(const ByName<Id>& names, const char* what) {
    const std::string_view wanted = name();
    const auto found = names.find(wanted);
    if (found == names.end()) unknown(what, wanted);
    return found->second;
  }

  /// Raises the error, if any. Gives the number of results.
  int finish(const Result<void>& result) const {
    if (!result) raise(lua, result.error().message);
    return 0;
  }

  [[noreturn]] void unknown(const char* what, std::string_view wanted) const {
    raise(lua, fmt::format("there is no {} named '{}'", what, wanted));
  }

  lua_State* lua;
  Stage& stage;
  World& world;

 private:
  [[nodiscard]] double component(int axis, int axes) const {
    if (lua_getfield(lua, next_, axis_names[axis]) == LUA_TNIL) {
      lua_pop(lua, 1);
      lua_geti(lua, next_, axis + 1);
    }
    luaL_argcheck(lua, lua_type(lua, -1) == LUA_TNUMBER, next_,
                  axes == 2 ? "a vector needs two numbers" : "a vector needs three numbers");
    const double value = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return value;
  }

  int next_ = 1;
};

inline void push(lua_State* lua, bool value) { lua_pushboolean(lua, value ? 1 : 0); }
inline void push(lua_State* lua, lua_Integer value) { lua_pushinteger(lua, value); }
inline void push(lua_State* lua, double value) { lua_pushnumber(lua, value); }
inline void push(lua_State* lua, std::string_view value) { push_text(lua, value); }
template <glm::length_t Axes>
void push(lua_State* lua, glm::vec<Axes, double> value) {
  lua_createtable(lua, 0, Axes);
  for (int axis = 0; axis < Axes; ++axis) {
    lua_pushnumber(lua, value[axis]);
    lua_setfield(lua, -2, axis_names[axis]);
  }
}

template <class Value>
void set_field(lua_State* lua, const char* key, Value value) {
  push(lua, value);
  lua_setfield(lua, -2, key);
}

/// Pushes a table of the path, with each point as `spell` gives it, and gives the number of results.
template <class Point, class Spell>
int push_path(lua_State* lua, const Path<Point>& path, Spell spell) {
  charge(lua, path.points.size() * call_cost);
  lua_createtable(lua, 0, 5);
  set_field(lua, "status", path_status_name(path.status));
  set_field(lua, "reason", path_reason_name(path.reason));
  set_field(lua, "length", path.length);
  set_field(lua, "cost", path.cost);
  lua_createtable(lua, static_cast<int>(path.points.size()), 0);
  lua_Integer count = 0;
  for (const Point point : path.points) {
    push(lua, spell(point));
    lua_rawseti(lua, -2, ++count);
  }
  lua_setfield(lua, -2, "points");
  return 1;
}

template <int (*Function)(Call&)>
int entry(lua_State* lua) {
  Call call(lua);
  return Function(call);
}

/// The functions of a 2D scene.
[[nodiscard]] const luaL_Reg* platform_functions();
/// Those of flyers and percepts, in 2D and 3D.
[[nodiscard]] const luaL_Reg* flyer_functions();
/// Those that add agents to a 3D scene and its crowd.
[[nodiscard]] const luaL_Reg* crowd_functions();

}  // namespace wend::script
