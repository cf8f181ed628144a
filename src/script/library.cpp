#include "script/library.hpp"

#include <fmt/core.h>
#include <lualib.h>

#include <algorithm>
#include <bit>
#include <initializer_list>

namespace wend::script {
namespace {

bool has_address(lua_State* lua, int index) { return lua_type(lua, index) >= LUA_TTABLE; }

int to_string(lua_State* lua) {
  luaL_checkany(lua, 1);
  push_as_text(lua, 1);
  return 1;
}

/// Finalizers run with the instruction count off, and weak tables show when garbage is collected.
int set_metatable(lua_State* lua) {
  for (const char* field : {"__gc", "__mode"}) {
    if (!lua_istable(lua, 2)) break;
    lua_pushstring(lua, field);
    if (lua_rawget(lua, 2) != LUA_TNIL) raise(lua, fmt::format("a script's metatable may not have {}", field));
    lua_pop(lua, 1);
  }
  return call_stock(lua);
}

/// The handler of an error that the instruction count raised would run with the count off, so it is skipped.
int guarded_xpcall(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_pushvalue(lua, 2);
  const auto guard = [](lua_State* thread) {
    lua_settop(thread, 1);
    if (Sandbox::of(thread).stopped()) return 1;
    lua_pushvalue(thread, lua_upvalueindex(1));
    lua_insert(thread, 1);
    lua_call(thread, 1, 1);
    return 1;
  };
  lua_pushcclosure(lua, guard, 1);
  lua_replace(lua, 2);
  return call_stock(lua);
}

/// The stock one closes a failed coroutine's variables, which for the same reason could run with the count off.
int wrap_coroutine(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TFUNCTION);
  lua_pushvalue(lua, lua_upvalueindex(1));  // `coroutine.resume`
  lua_State* coroutine = lua_newthread(lua);
  lua_pushvalue(lua, 1);
  lua_xmove(lua, coroutine, 1);
  const auto resume = [](lua_State* caller) {
    lua_pushvalue(caller, lua_upvalueindex(1));
    lua_pushvalue(caller, lua_upvalueindex(2));
    lua_rotate(caller, 1, 2);
    lua_call(caller, lua_gettop(caller) - 1, LUA_MULTRET);
    return lua_toboolean(caller, 1) != 0 ? lua_gettop(caller) - 1 : lua_error(caller);
  };
  lua_pushcclosure(lua, resume, 2);
  return 1;
}

int format_string(lua_State* lua) {
  const std::string_view format = check_text(lua, 1);
  int argument = 1;
  for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%', at + 1)) {
    at = format.find_first_not_of("-+ #.0123456789", at + 1);
    if (at == std::string_view::npos) break;
    if (format[at] == 'p') raise(lua, "'%p' is not available, since addresses vary between runs");
    if (format[at] == '%' || ++argument > lua_gettop(lua)) continue;
    if (format[at] == 's' && has_address(lua, argument)) {
      push_as_text(lua, argument);
      lua_replace(lua, argument);
    }
  }
  return call_stock(lua);
}

int repeat_string(lua_State* lua) {
  const auto count = static_cast<std::uint64_t>(std::max<lua_Integer>(luaL_checkinteger(lua, 2), 0));
  const std::size_t piece = check_text(lua, 1).size();
  if (piece > 0 && count > max_string_bytes / piece) {
    raise(lua, fmt::format("a string may hold at most {} bytes", max_string_bytes));
  }
  charge(lua, count / 8);
  return call_stock(lua);
}

std::uint64_t random_bits(RandomStream& random) {
  const auto high = static_cast<std::uint64_t>(random.next() * 0x1p32);
  return high << 32 | static_cast<std::uint64_t>(random.next() * 0x1p32);
}

int random_number(lua_State* lua) {
  RandomStream& random = Sandbox::of(lua).random;
  const int count = lua_gettop(lua);
  if (count == 0) {
    lua_pushnumber(lua, random.next());
    return 1;
  }
  if (count > 2) raise(lua, "math.random takes at most two numbers");
  lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
  lua_Integer high = luaL_checkinteger(lua, count);
  if (count == 1 && high == 0) {
    low = LUA_MININTEGER;
    high = LUA_MAXINTEGER;
  }
  luaL_argcheck(lua, low <= high, count, "interval is empty");
  const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
  const std::uint64_t mask = ~std::uint64_t{0} >> std::countl_zero(span | 1);
  std::uint64_t offset = random_bits(random) & mask;
  while (offset > span) offset = random_bits(random) & mask;
  lua_pushinteger(lua, static_cast<lua_Integer>(static_cast<std::uint64_t>(low) + offset));
  return 1;
}

int seed_random(lua_State* lua) {
  Sandbox::of(lua).random = RandomStream(std::bit_cast<std::uint64_t>(luaL_checknumber(lua, 1)));
  return 0;
}

/// Pushes a stock library, less the named functions.
void open(lua_State* lua, lua_CFunction library, std::initializer_list<const char*> unwanted) {
  lua_pushcfunction(lua, library);
  lua_call(lua, 0, 1);
  for (const char* name : unwanted) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
  }
}

/// Makes objects of the bare C functions in the table on top of the stack, in order of name, so that each has a serial.
void number_functions(lua_State* lua) {
  std::vector<std::string> names;
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (lua_isfunction(lua, -1) && Sandbox::serial_of(lua, -1) == 0) names.emplace_back(check_text(lua, -2));
  }
  std::ranges::sort(names);
  for (const std::string& name : names) {
    lua_getfield(lua, -1, name.c_str());
    lua_pushcclosure(lua, lua_tocfunction(lua, -1), 1);
    lua_setfield(lua, -2, name.c_str());
  }
}

void publish(lua_State* lua, const char* name) {
  number_functions(lua);
  lua_setglobal(lua, name);
}

}  // namespace

void replace(lua_State* lua, std::span<const luaL_Reg> functions) {
  for (const luaL_Reg& function : functions) {
    lua_getfield(lua, -1, function.name);
    lua_pushcclosure(lua, function.func, 1);
    lua_setfield(lua, -2, function.name);
  }
}

std::string_view push_as_text(lua_State* lua, int index) {
  index = lua_absindex(lua, index);
  if (!has_address(lua, index)) {
    luaL_tolstring(lua, index, nullptr);
  } else if (luaL_callmeta(lua, index, "__tostring") == 0) {
    push_text(lua, fmt::format("{}: {}", luaL_typename(lua, index), Sandbox::serial_of(lua, index)));
  } else if (lua_isstring(lua, -1) == 0) {
    raise(lua, "'__tostring' must return a string");
  }
  return check_text(lua, -1);
}

void open_library(lua_State* lua) {
  open(lua, luaopen_base, {"collectgarbage", "dofile", "load", "loadfile", "print", "warn"});
  replace(lua, {{{"tostring", to_string}, {"setmetatable", set_metatable}, {"xpcall", guarded_xpcall}}});
  replace_traversals(lua);
  publish(lua, "_G");

  open(lua, luaopen_string, {"dump"});
  replace(lua, {{{"format", format_string}, {"rep", repeat_string}}});
  replace_patterns(lua);
  publish(lua, "string");

  open(lua, luaopen_table, {});
  replace_table_functions(lua);
  publish(lua, "table");

  // Only some builds of Lua have these, and a script must mean the same on all.
  open(lua, luaopen_math, {"cosh", "frexp", "ldexp", "log10", "pow", "sinh", "tanh"});
  replace(lua, {{{"random", random_number}, {"randomseed", seed_random}}});
  publish(lua, "math");

  open(lua, luaopen_coroutine, {"close"});
  lua_getfield(lua, -1, "resume");
  lua_pushcclosure(lua, wrap_coroutine, 1);
  lua_setfield(lua, -2, "wrap");
  publish(lua, "coroutine");

  open(lua, luaopen_utf8, {});
  publish(lua, "utf8");
}

}  // namespace wend::script
