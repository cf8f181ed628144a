#pragma once

#include <span>

#include "script/sandbox.hpp"

// What scripts get of Lua's standard library. Each function is the stock one, unless that could run without limit or
// differ between runs.
namespace wend::script {

void open_library(lua_State* lua);

/// Each of these replaces functions in the table on top of the stack.
void replace_patterns(lua_State* lua);
void replace_traversals(lua_State* lua);
void replace_table_functions(lua_State* lua);

/// Puts functions into the table on top of the stack. Each may hand over to the one that it replaces, by `call_stock`.
void replace(lua_State* lua, std::span<const luaL_Reg> functions);
inline int call_stock(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

/// Pushes what `tostring` gives for a value.
std::string_view push_as_text(lua_State* lua, int index);

}  // namespace wend::script
