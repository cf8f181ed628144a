#include <fmt/core.h>

#include <algorithm>

#include "script/library.hpp"
#include "script/pattern.hpp"

// `string.find`, `match`, `gmatch` and `gsub`, on the matcher that counts its steps.
namespace wend::script {
namespace {

using Capture = Pattern::Capture;
constexpr std::size_t nowhere = std::string_view::npos;

/// The offset that the optional third argument names. It is past the size if that is.
std::size_t start_of(lua_State* lua, std::string_view subject) {
  const auto size = static_cast<lua_Integer>(subject.size());
  const lua_Integer given = luaL_optinteger(lua, 3, 1);
  return static_cast<std::size_t>(std::clamp<lua_Integer>(given < 0 ? size + given : given - 1, 0, size + 1));
}

void push_offset(lua_State* lua, std::size_t offset) { lua_pushinteger(lua, static_cast<lua_Integer>(offset)); }

void push_capture(lua_State* lua, std::string_view subject, const Capture& capture) {
  if (capture.position) return push_offset(lua, capture.begin + 1);
  push_text(lua, subject.substr(capture.begin, capture.end - capture.begin));
}

int push_captures(lua_State* lua, std::string_view subject, std::span<const Capture> captures) {
  luaL_checkstack(lua, static_cast<int>(captures.size()), "too many captures");
  for (const Capture& capture : captures) push_capture(lua, subject, capture);
  return static_cast<int>(captures.size());
}

/// A pattern without captures gives its whole match.
std::span<const Capture> results_of(const Pattern& pattern, const Capture& whole) {
  return pattern.captures().empty() ? std::span(&whole, 1) : pattern.captures();
}

int push_nothing(lua_State* lua) {
  lua_pushnil(lua);
  return 1;
}

int find_plain(lua_State* lua, std::string_view subject, std::string_view wanted) {
  for (std::size_t at = start_of(lua, subject); at + wanted.size() <= subject.size(); ++at) {
    if (!wanted.empty() && subject[at] != wanted.front()) continue;
    charge(lua, 1 + wanted.size() / 64);
    if (!subject.substr(at).starts_with(wanted)) continue;
    push_offset(lua, at + 1);
    push_offset(lua, at + wanted.size());
    return 2;
  }
  return push_nothing(lua);
}

int find(lua_State* lua) {
  const std::string_view subject = check_text(lua, 1);
  const std::string_view text = check_text(lua, 2);
  if (lua_toboolean(lua, 4) != 0 || text.find_first_of("^$*+?.([%-") == nowhere) return find_plain(lua, subject, text);
  Pattern pattern(lua, text, true);
  const auto whole = pattern.search(subject, start_of(lua, subject), nowhere);
  if (!whole) return push_nothing(lua);
  push_offset(lua, whole->begin + 1);
  push_offset(lua, whole->end);
  return 2 + push_captures(lua, subject, pattern.captures());
}

int match(lua_State* lua) {
  const std::string_view subject = check_text(lua, 1);
  Pattern pattern(lua, check_text(lua, 2), true);
  const auto whole = pattern.search(subject, start_of(lua, subject), nowhere);
  return whole ? push_captures(lua, subject, results_of(pattern, *whole)) : push_nothing(lua);
}

/// Its upvalues are the subject, the pattern, where to go on from, and whether a match ended there.
int next_match(lua_State* lua) {
  const std::string_view subject = check_text(lua, lua_upvalueindex(1));
  Pattern pattern(lua, check_text(lua, lua_upvalueindex(2)), false);
  const auto from = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(3)));
  const auto whole = pattern.search(subject, from, lua_toboolean(lua, lua_upvalueindex(4)) != 0 ? from : nowhere);
  if (!whole) return 0;
  push_offset(lua, whole->end);
  lua_replace(lua, lua_upvalueindex(3));
  lua_pushboolean(lua, 1);
  lua_replace(lua, lua_upvalueindex(4));
  return push_captures(lua, subject, results_of(pattern, *whole));
}

int match_all(lua_State* lua) {
  const std::size_t from = start_of(lua, check_text(lua, 1));
  check_text(lua, 2);
  lua_settop(lua, 2);
  push_offset(lua, from);
  lua_pushboolean(lua, 0);
  lua_pushcclosure(lua, next_match, 4);
  return 1;
}

/// Adds the third argument, a string, with its `%` codes filled in.
void add_expanded(lua_State* lua, luaL_Buffer& out, std::string_view subject, const Capture& whole,
                  std::span<const Capture> results) {
  const std::string_view text = check_text(lua, 3);
  charge(lua, text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '%' || text.substr(++at).starts_with('%')) {
      luaL_addlstring(&out, &text[at], 1);
      continue;
    }
    const std::size_t number = at < text.size() ? static_cast<std::size_t>(text[at] - '0') : nowhere;
    if (number > std::min<std::size_t>(results.size(), 9)) {
      raise(lua, fmt::format("invalid '%{}' in replacement string", text.substr(at, 1)));
    }
    push_capture(lua, subject, number == 0 ? whole : results[number - 1]);
    luaL_addvalue(&out);
  }
}

/// Adds what the third argument, a table or a function, gives for a match.
void add_looked_up(lua_State* lua, luaL_Buffer& out, std::string_view subject, const Capture& whole,
                   std::span<const Capture> results) {
  if (lua_istable(lua, 3)) {
    push_capture(lua, subject, results.front());
    lua_gettable(lua, 3);
  } else {
    lua_pushvalue(lua, 3);
    lua_call(lua, push_captures(lua, subject, results), 1);
  }
  if (lua_toboolean(lua, -1) == 0) {
    lua_pop(lua, 1);
    push_capture(lua, subject, whole);
  } else if (lua_isstring(lua, -1) == 0) {
    raise(lua, fmt::format("invalid replacement value (a {})", luaL_typename(lua, -1)));
  }
  luaL_addvalue(&out);
}

int substitute(lua_State* lua) {
  const std::string_view subject = check_text(lua, 1);
  Pattern pattern(lua, check_text(lua, 2), true);
  const bool literal = lua_isstring(lua, 3) != 0;
  luaL_argexpected(lua, literal || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3, "string/function/table");
  const lua_Integer most = std::min(luaL_optinteger(lua, 4, LUA_MAXINTEGER), pattern.anchored() ? 1 : LUA_MAXINTEGER);

  luaL_Buffer out;
  luaL_buffinit(lua, &out);
  std::size_t copied = 0;
  lua_Integer count = 0;
  for (; count < most; ++count) {
    const auto whole = pattern.search(subject, copied, count == 0 ? nowhere : copied);
    if (!whole) break;
    luaL_addlstring(&out, subject.data() + copied, whole->begin - copied);
    (literal ? add_expanded : add_looked_up)(lua, out, subject, *whole, results_of(pattern, *whole));
    copied = whole->end;
  }
  luaL_addlstring(&out, subject.data() + copied, subject.size() - copied);
  luaL_pushresult(&out);
  lua_pushinteger(lua, count);
  return 2;
}

}  // namespace

void replace_patterns(lua_State* lua) {
  replace(lua, {{{"find", find}, {"gmatch", match_all}, {"gsub", substitute}, {"match", match}}});
}

}  // namespace wend::script
