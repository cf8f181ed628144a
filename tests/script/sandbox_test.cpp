#include <fmt/core.h>
#include <gtest/gtest.h>
#include <lualib.h>

#include <memory>

#include "script/library.hpp"

namespace wend::script {
namespace {

/// What the source returns, or its error as `line: text`.
std::string run(std::string_view source, const ScriptSettings& settings = {}) {
  Sandbox sandbox("test.lua", settings);
  std::string result;
  const std::optional<Fault> fault = sandbox.run([&](lua_State* lua) {
    open_library(lua);
    sandbox.compile(lua, source);
    lua_call(lua, 0, 1);
    result = push_as_text(lua, -1);
  });
  return fault ? fmt::format("{}: {}", fault->line, fault->text) : result;
}

std::string run_in_stock_lua(const std::string& source) {
  const std::unique_ptr<lua_State, void (*)(lua_State*)> lua(luaL_newstate(), lua_close);
  for (const luaL_Reg& library : {luaL_Reg{"_G", luaopen_base}, {"string", luaopen_string}, {"table", luaopen_table}}) {
    luaL_requiref(lua.get(), library.name, library.func, 1);
  }
  EXPECT_FALSE(luaL_dostring(lua.get(), source.c_str())) << lua_tostring(lua.get(), -1);
  return std::string(check_text(lua.get(), -1));
}

/// `body` calls `try(function, ...)` on inputs made with `pick(...)`. Each call must do as it does in stock Lua.
void expect_as_in_stock_lua(std::string_view body, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    const std::string source = fmt::format("local seed = {}\n", round) + R"(
      local lines = {}
      local function pick(...)
        seed = seed * 6364136223846793005 + 1442695040888963407
        return (select((seed >> 33) % select('#', ...) + 1, ...))
      end
      local function show(...)
        local values = table.pack(...)
        for i = 1, values.n do values[i] = type(values[i]) == 'table' and 'table' or tostring(values[i]) end
        lines[#lines + 1] = table.concat(values, '|', 1, values.n)
      end
      local function outcome(ok, ...) if ok then show(...) else show('error') end end
      local function try(f, ...) outcome(pcall(f, ...)) end
    )" + std::string(body) + "\nreturn table.concat(lines, '\\n')";
    ASSERT_EQ(run(source, {.instruction_limit = 100'000'000}), run_in_stock_lua(source)) << "round " << round;
  }
}

TEST(Library, PatternsMatchAsInStockLua) {
  expect_as_in_stock_lua(R"lua(
    local function item()
      return pick('a', 'b', '.', '%a', '%d', '%s', '%W', '%p', '[ab]', '[^a]', '[a-c1]', '[]%d-]', '[^%s%]]', '%(', '%.')
          .. pick('', '', '*', '+', '-', '?')
    end
    local function all(...)
      for a, b in string.gmatch(...) do show(a, b) end
    end
    for _ = 1, 100 do
      local subject, pattern = '', pick('', '', '^')
      for _ = 1, pick(0, 3, 8, 14) do subject = subject .. pick('a', 'a', 'b', '1', ' ', '(', ')', ']', '-', '\0', '\200') end
      for _ = 1, pick(0, 1, 2, 3) do
        pattern = pattern .. pick(item(), item(), '(' .. item() .. ')', '(' .. item() .. '(' .. item() .. '))', '()',
                                  '(' .. item() .. ')%1', '%b()', '%baa', '%f[%w]', '%f[^a]', 'a$', 'b^')
      end
      pattern = pattern .. pick('', '', '$')
      local start = pick(1, 1, 0, 3, -2, -40, 9, 40)
      show(subject, pattern, start)
      try(string.find, subject, pattern, start)
      try(string.find, subject, pick('', 'a', 'ab', '('), start, true)
      try(string.match, subject, pattern, start)
      try(all, subject, pattern, start)
      try(string.gsub, subject, pattern, pick('', 'x', '<%0>', '%1%%', '%2', '%', '%x', 7, {a = 'A', b = false, ['1'] = {}},
                                              function(a, b) return b end), pick(nil, nil, 0, 1, 2))
    end)lua",
                         60);
}

TEST(Library, ClassesAreAsInStockLua) {
  expect_as_in_stock_lua(R"lua(
    local bytes = ''
    for byte = 0, 255 do bytes = bytes .. string.char(byte) end
    for class in ('acdglpsuwxzACDGLPSUWXZ.e'):gmatch('.') do try(string.gsub, bytes, '%' .. class, '') end
    for _, bad in ipairs{'%', '[', '[^', '[a', '[%', '[a-', '(.', '.)', '%b', '%ba', '%f', '%fa', '%1', '%0', '(.%1)'} do
      try(string.match, 'aaa', bad)
    end)lua",
                         1);
}

TEST(Library, ListsWorkAsInStockLua) {
  expect_as_in_stock_lua(R"lua(
    for _ = 1, 50 do
      local list = {}
      for _ = 1, pick(0, 1, 2, 7, 21) do table.insert(list, pick(1, 2, 3, 5, 8, 13, -4)) end
      try(table.insert, list, pick(-1, 0, 1, 2, 3, 8), 99)
      try(table.remove, list, pick(nil, -1, 0, 1, 2, 3, 8))
      try(table.unpack, list, pick(nil, 0, 2), pick(nil, 1, 4))
      try(table.move, list, 1, #list - 1, pick(1, 2))
      try(table.sort, list, pick(nil, function(a, b) return a > b end))
      try(table.concat, list, pick(nil, ','), pick(nil, 2), pick(nil, 1, 30))
      try(string.format, '%5s%%%d %q', pick('a', true), #list, 'b')
      try(string.rep, 'ab', pick(-1, 0, 3), pick(nil, '-'))
    end)lua",
                         10);
}

TEST(Sandbox, HasNoWayOut) {
  EXPECT_EQ(
      run("local names = {} for name in pairs(_G) do names[#names + 1] = name end return table.concat(names, ' ')"),
      "_G _VERSION assert coroutine error getmetatable ipairs math next pairs pcall rawequal rawget rawlen rawset "
      "select setmetatable string table tonumber tostring type utf8 xpcall");
  EXPECT_EQ(run("return string.dump or ('').dump or coroutine.close"), "nil");
  EXPECT_EQ(run("\x1bLuaT"), "0: attempt to load a binary chunk (mode is 't')");
  EXPECT_EQ(run("setmetatable({}, {__gc = false})"), "1: a script's metatable may not have __gc");
  EXPECT_EQ(run("setmetatable({}, {__mode = 'k'})"), "1: a script's metatable may not have __mode");
}

TEST(Sandbox, TheInstructionLimitEndsEveryKindOfLoop) {
  const std::string preamble =
      "local function spin() while true do end end local huge = setmetatable({}, {__len = function() return 1 << 60 "
      "end}) "
      "local function closing() local _ <close> = setmetatable({}, {__close = spin}) spin() end; ";
  for (const char* source : {
           "spin()",
           "local function f() return f() end f()",
           "while true do pcall(spin) end",
           "pcall(spin) return 'caught'",
           "xpcall(spin, spin)",
           "xpcall(error, spin)",
           "while true do coroutine.resume(coroutine.create(spin)) end",
           "while true do coroutine.wrap(function() end)() end",
           "pcall(closing)",
           "coroutine.wrap(closing)()",
           "coroutine.wrap(function() pcall(closing) end)()",
           "('a'):rep(40):find(('a*'):rep(40) .. 'b')",
           "('a'):rep(40):gsub(('a?'):rep(40) .. ('a'):rep(40), '')",
           "for _ in ('('):rep(60000):gmatch('%b()') do end",
           "('a'):rep(60000):find(('a'):rep(30000) .. 'b', 1, true)",
           "(''):rep(1 << 60)",
           "table.move({}, 1, 1 << 60, 2)",
           "table.insert(huge, 1, 0)",
           "table.remove(huge, 1)",
           "table.concat(huge)",
           "table.sort({3, 2, 1}, spin)",
           "local s = ('a'):rep(30000) for _ = 1, 5000 do local _ = s .. s end",
           "local s = ('a'):rep(60000) for _ = 1, 5000 do utf8.len(s) end",
       }) {
    EXPECT_EQ(run(preamble + source, {.instruction_limit = 200'000}).substr(0, 46),
              "1: stopped at the limit of 200000 instructions")
        << source;
  }
  EXPECT_EQ(run("local sum = 0 for i = 1, 400000 do sum = sum + i end return sum"), "80000200000");
}

TEST(Sandbox, MemoryIsLimitedAndTheLineIsKnown) {
  EXPECT_EQ(run("local list = {}\nfor i = 1, 1e9 do\nlist[i] = {}\nend", {.memory_limit = 200'000}),
            "3: out of memory: a script may keep 200000 bytes");
  EXPECT_EQ(run("local s = 'a'\nwhile true do s = s .. s end"), "2: a string may hold at most 65536 bytes");
  EXPECT_EQ(run("return ('ab'):rep(1 << 40)"), "1: a string may hold at most 65536 bytes");
  EXPECT_EQ(run("return #('a'):rep(65536)"), "65536");
  EXPECT_EQ(run("for _ = 1, 20000 do local _ = {1, 2, 3} end return 'garbage is free'", {.memory_limit = 200'000}),
            "garbage is free");
  EXPECT_EQ(run("local function f(...) return f(1, ...) end f()"),
            "1: '...' may hold at most 1000 values; pass a table");
}

TEST(Sandbox, DeepRecursionIsAnError) {
  for (const char* source : {
           "local function f() return 1 + f() end f()",
           "local function f() ('a'):gsub('.', f) end f()",
           "local function f() coroutine.wrap(f)() end f()",
           "local function f() table.sort({1, 2}, f) end f()",
           "tostring(setmetatable({}, {__tostring = tostring}))",
       }) {
    const std::string result = run(source, {.instruction_limit = 100'000'000, .memory_limit = 1 << 28});
    EXPECT_NE(result.find("stack overflow"), std::string::npos) << result;
  }
}

TEST(Sandbox, ErrorsHaveALine) {
  EXPECT_EQ(run("\nx = = 1"), "2: unexpected symbol near '='");
  EXPECT_EQ(run("\n\nerror('no', 0)"), "3: no");
  EXPECT_EQ(run("\nerror({})"), "2: an error of type table");
  EXPECT_EQ(run("local function f() error('yours', 2) end\nf()"), "2: yours");
  EXPECT_EQ(run("coroutine.wrap(function()\nerror('inner') end)()"), "2: inner");
  EXPECT_EQ(run("coroutine.yield()"), "1: attempt to yield across a C-call boundary");
}

TEST(Sandbox, CoroutinesAndHandlersStillWork) {
  EXPECT_EQ(run(R"(local f = coroutine.wrap(function(a)
                     local _, text = xpcall(function() error(coroutine.yield(a + 1), 0) end, string.upper)
                     return text
                   end)
                   return f(1) .. f('late'))"),
            "2LATE");
}

TEST(Sandbox, KeysComeInAFixedOrder) {
  const std::string table = R"(local first, second = {}, function() end
      local t, text = {[second] = 'h', b = 'd', [true] = 'f', [first] = 'g', [2] = 'b', a = 'c', [false] = 'e', [-1.5] = 'a'}, '' )";
  EXPECT_EQ(run(table + "for _, v in pairs(t) do text = text .. v end return text"), "abcdefgh");
  EXPECT_EQ(run(table + "for k, v in next, t do text = text .. v t[k] = nil end return text"), "abcdefgh");
  EXPECT_EQ(run(table + "for _, v in pairs(t) do text = text .. v t.b = nil end return text"), "abcefgh");
  EXPECT_EQ(run("for _, v in pairs(setmetatable({}, {__pairs = function() return ipairs{7} end})) do return v end"),
            "7");
  EXPECT_EQ(run("local t = {'bb', 'a', 'cc', 'd', 'ee'} table.sort(t, function(a, b) return #a < #b end)"
                "return table.concat(t)"),
            "adbbccee");
}

TEST(Sandbox, NoAddressShows) {
  const char* source = "return ('%s %s %s %s'):format({}, type, coroutine.running(), ipairs{}) .. tostring(math.sin)";
  const std::string first = run(source);
  const Sandbox shifts_the_heap("other", {});
  EXPECT_EQ(run(source), first);
  EXPECT_TRUE(first.starts_with("table: ")) << first;
  EXPECT_EQ(first.find("0x"), std::string::npos);
  EXPECT_EQ(run("return ('%-9p'):format({})"), "1: '%p' is not available, since addresses vary between runs");
}

TEST(Sandbox, RandomNumbersCoverTheirRangeEvenly) {
  EXPECT_EQ(run(R"(local counts = {0, 0, 0}
                   for _ = 1, 9000 do local n = math.random(-1, 1) + 2 counts[n] = counts[n] + 1 end
                   math.randomseed(5) local a = math.random(0) math.randomseed(5)
                   return math.min(table.unpack(counts)) > 2800 and a == math.random(0) and math.random(1) == 1)"),
            "true");
  EXPECT_EQ(run("math.random(2, 1)"), "1: bad argument #2 to 'random' (interval is empty)");
  EXPECT_EQ(run("return (pcall(math.randomseed))"), "false");
}

}  // namespace
}  // namespace wend::script
