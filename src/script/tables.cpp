#include <algorithm>
#include <array>
#include <bit>

#include "script/library.hpp"

namespace wend::script {
namespace {

/// Charges for going through the elements from `first` to `last`.
void charge_range(lua_State* lua, lua_Integer first, lua_Integer last) {
  if (first < last) charge(lua, static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first));
}

/// An order of table keys that owes nothing to addresses or hashes.
bool key_before(lua_State* lua, int a, int b) {
  const auto rank = [&](int index) {
    constexpr std::array plain{LUA_TNUMBER, LUA_TSTRING, LUA_TBOOLEAN};
    return std::ranges::find(plain, lua_type(lua, index)) - plain.begin();
  };
  if (rank(a) != rank(b)) return rank(a) < rank(b);
  switch (lua_type(lua, a)) {
    case LUA_TNUMBER:
      return lua_compare(lua, a, b, LUA_OPLT) != 0;
    case LUA_TSTRING:
      return check_text(lua, a) < check_text(lua, b);
    case LUA_TBOOLEAN:
      return lua_toboolean(lua, a) < lua_toboolean(lua, b);
    default:
      return Sandbox::serial_of(lua, a) < Sandbox::serial_of(lua, b);
  }
}

/// Calls `visit()` with each key of the table at 1 on top of the stack, in Lua's own order. Gives the cost of comparing
/// each key once, which the caller charges whole, so that the order cannot show in it.
template <class Visit>
std::uint64_t for_each_key(lua_State* lua, Visit visit) {
  // A table that has been emptied is as slow to go through as when it was full, and Lua does not tell its room.
  charge(lua, std::bit_floor(Sandbox::of(lua).largest_block()) / 65'536 * 16);
  std::uint64_t cost = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
    lua_pop(lua, 1);
    cost += 1 + (lua_type(lua, -1) == LUA_TSTRING ? lua_rawlen(lua, -1) / 256 : 0);
    visit();
  }
  return cost;
}

int next_key(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  lua_pushnil(lua);  // The least key so far that follows the given one.
  charge(lua, for_each_key(lua, [&] {
           const bool follows = lua_isnil(lua, 2) || key_before(lua, 2, 4);
           if (follows && (lua_isnil(lua, 3) || key_before(lua, 4, 3))) lua_copy(lua, 4, 3);
         }));
  if (lua_isnil(lua, 3)) return 1;
  lua_pushvalue(lua, 3);
  lua_rawget(lua, 1);
  return 2;
}

/// Sorts the plain list on top of the stack, and leaves the result in its place. `before()` compares the two values on
/// top of the stack. A merge sort is stable, and safe even if a script's comparison contradicts itself.
template <class Before>
void merge_sort(lua_State* lua, lua_Integer count, Before before) {
  const int from = lua_gettop(lua);
  const int to = from + 1;
  lua_createtable(lua, static_cast<int>(count), 0);
  for (lua_Integer run = 1; run < count; run *= 2) {
    for (lua_Integer out = 1; out <= count;) {
      lua_Integer left = out;
      const lua_Integer middle = std::min(left + run, count + 1);
      const lua_Integer end = std::min(middle + run, count + 1);
      for (lua_Integer right = middle; out < end; ++out) {
        bool take_right = left == middle;
        if (left < middle && right < end) {
          lua_rawgeti(lua, from, right);
          lua_rawgeti(lua, from, left);
          take_right = before();
          lua_settop(lua, to);
        }
        lua_rawgeti(lua, from, take_right ? right++ : left++);
        lua_rawseti(lua, to, out);
      }
    }
    lua_rotate(lua, from, 1);
  }
  lua_pop(lua, 1);
}

std::uint64_t sort_passes(lua_Integer count) { return std::bit_width(static_cast<std::uint64_t>(count)); }

/// Its upvalues are the table, its sorted keys and how many of them have been given.
int next_sorted(lua_State* lua) {
  for (lua_Integer at = lua_tointeger(lua, lua_upvalueindex(3)) + 1;; ++at) {
    lua_settop(lua, 0);
    if (lua_rawgeti(lua, lua_upvalueindex(2), at) == LUA_TNIL) return 1;
    lua_pushinteger(lua, at);
    lua_replace(lua, lua_upvalueindex(3));
    lua_pushvalue(lua, 1);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
  }
}

int sorted_pairs(lua_State* lua) {
  luaL_checkany(lua, 1);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) return call_stock(lua);
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 1);
  lua_newtable(lua);
  lua_Integer count = 0;
  const std::uint64_t cost = for_each_key(lua, [&] {
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, 2, ++count);
  });
  charge(lua, cost * sort_passes(count));
  merge_sort(lua, count, [&] { return key_before(lua, 4, 5); });
  lua_pushvalue(lua, 1);
  lua_insert(lua, 1);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, next_sorted, 3);
  lua_insert(lua, 1);
  lua_pushnil(lua);
  return 3;
}

/// The length of the list at 1. It is asked for only once, since `__len` may answer differently each time.
lua_Integer list_length(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const lua_Integer length = luaL_len(lua, 1);
  luaL_argcheck(lua, length >= 0 && length < LUA_MAXINTEGER, 1, "length out of range");
  return length;
}

/// The stock sort takes its pivots from the clock.
int sort_list(lua_State* lua) {
  const lua_Integer count = list_length(lua);
  const bool custom = !lua_isnoneornil(lua, 2);
  if (custom) luaL_checktype(lua, 2, LUA_TFUNCTION);
  luaL_argcheck(lua, count < 1 << 30, 1, "array too big");
  charge(lua, count * sort_passes(count));
  lua_settop(lua, 2);
  lua_createtable(lua, static_cast<int>(count), 0);
  for (lua_Integer at = 1; at <= count; ++at) {
    lua_geti(lua, 1, at);
    lua_rawseti(lua, 3, at);
  }
  merge_sort(lua, count, [&] {
    if (!custom) return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
    lua_pushvalue(lua, 2);
    lua_insert(lua, -3);
    lua_call(lua, 2, 1);
    return lua_toboolean(lua, -1) != 0;
  });
  for (lua_Integer at = 1; at <= count; ++at) {
    lua_rawgeti(lua, 3, at);
    lua_seti(lua, 1, at);
  }
  return 0;
}

void copy_element(lua_State* lua, lua_Integer from, lua_Integer to) {
  lua_geti(lua, 1, from);
  lua_seti(lua, 1, to);
}

int insert_element(lua_State* lua) {
  const lua_Integer end = list_length(lua) + 1;
  const int count = lua_gettop(lua);
  if (count != 2 && count != 3) raise(lua, "wrong number of arguments to 'insert'");
  const lua_Integer place = count == 3 ? luaL_checkinteger(lua, 2) : end;
  luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
  charge_range(lua, place, end);
  for (lua_Integer at = end; at > place; --at) copy_element(lua, at - 1, at);
  lua_seti(lua, 1, place);
  return 0;
}

int remove_element(lua_State* lua) {
  const lua_Integer last = list_length(lua);
  const lua_Integer place = luaL_optinteger(lua, 2, last);
  luaL_argcheck(lua, place == last || (place >= 1 && place <= last + 1), 2, "position out of bounds");
  charge_range(lua, place, last);
  lua_geti(lua, 1, place);
  for (lua_Integer at = place; at < last; ++at) copy_element(lua, at + 1, at);
  lua_pushnil(lua);
  lua_seti(lua, 1, std::max(place, last));
  return 1;
}

int move_elements(lua_State* lua) {
  const lua_Integer first = luaL_checkinteger(lua, 2);
  charge_range(lua, first, luaL_checkinteger(lua, 3));
  return call_stock(lua);
}

/// For a stock function whose last two arguments, from `First` on, are an optional range of the list.
template <int First>
int over_range(lua_State* lua) {
  lua_settop(lua, First + 1);
  if (lua_isnil(lua, First + 1)) {
    lua_pushinteger(lua, list_length(lua));
    lua_replace(lua, First + 1);
  }
  const lua_Integer first = luaL_optinteger(lua, First, 1);
  charge_range(lua, first, luaL_checkinteger(lua, First + 1));
  return call_stock(lua);
}

}  // namespace

void replace_traversals(lua_State* lua) { replace(lua, {{{"next", next_key}, {"pairs", sorted_pairs}}}); }

void replace_table_functions(lua_State* lua) {
  replace(lua, {{{"concat", over_range<3>},
                 {"insert", insert_element},
                 {"move", move_elements},
                 {"remove", remove_element},
                 {"sort", sort_list},
                 {"unpack", over_range<2>}}});
}

}  // namespace wend::script
