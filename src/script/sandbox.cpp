#include "script/sandbox.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "wend/core/internal/plain_locale.hpp"

namespace wend::script {
namespace {

/// Stands before each block that Lua is given.
struct alignas(16) BlockHeader {
  std::uint64_t serial;
};

constexpr int instructions_a_tick = 100;
constexpr std::size_t bytes_an_instruction = 64;
constexpr int max_varargs = 1000;
/// At least what Lua stores with a string's bytes.
constexpr std::size_t string_overhead = 32;

}  // namespace

int current_line(lua_State* lua) {
  lua_Debug frame;
  constexpr int deepest = 256;  // Only library functions lie above the script's, and those cannot nest further.
  for (int level = 0; level < deepest && lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "l", &frame);
    if (frame.currentline > 0) return frame.currentline;
  }
  return 0;
}

void raise(lua_State* lua, std::string_view text) {
  luaL_where(lua, 1);
  push_text(lua, text.substr(0, max_string_bytes / 2));
  lua_concat(lua, 2);
  lua_error(lua);
  std::abort();  // `lua_error` never returns, but is not declared so.
}

// Lua cuts a chunk's name to `LUA_IDSIZE` in messages, and `fault_of` must know what is left.
Sandbox::Sandbox(std::string_view name, const ScriptSettings& settings)
    : chunk_name_(fmt::format("={}", name.substr(0, std::min<std::size_t>(name.find('\0'), LUA_IDSIZE - 2)))),
      settings_(settings) {
  main_ = lua_newstate(allocate, this);
}

Sandbox::~Sandbox() {
  limited_ = false;
  if (main_ != nullptr) lua_close(main_);
}

Sandbox& Sandbox::of(lua_State* lua) {
  void* self = nullptr;
  lua_getallocf(lua, &self);
  return *static_cast<Sandbox*>(self);
}

void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  Sandbox& box = *static_cast<Sandbox*>(self);
  // For a new block, Lua passes the type of the object in place of the old size.
  const std::size_t type = block == nullptr ? old_size : LUA_TNIL;
  BlockHeader* header = block == nullptr ? nullptr : static_cast<BlockHeader*>(block) - 1;
  const std::size_t held = block == nullptr ? 0 : old_size + sizeof(BlockHeader);
  if (size == 0) {
    box.bytes_ -= held;
    std::free(header);
    return nullptr;
  }

  const auto spend = [&](std::uint64_t cost) { box.instructions_left_ -= std::min(cost, box.instructions_left_); };
  const std::size_t limit = box.settings_.memory_limit - sizeof(BlockHeader);
  // One instruction can compare two strings, so their length must be small for its time to be.
  const bool long_string = type == LUA_TSTRING && size > max_string_bytes + string_overhead;
  const bool full = size + sizeof(BlockHeader) > held && (size > limit || box.bytes_ - held > limit - size);
  if (box.limited_ && (long_string || full)) {
    box.refused_string_ = long_string;
    spend(box.bytes_ / 256);  // Lua now collects all its garbage.
    return nullptr;
  }

  const std::size_t total = size + sizeof(BlockHeader);
  void* resized = total > sizeof(BlockHeader) ? std::realloc(header, total) : nullptr;  // The sum may have wrapped.
  if (resized == nullptr) return nullptr;
  header = static_cast<BlockHeader*>(resized);
  box.bytes_ += total - held;
  if (type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD) header->serial = ++box.serial_;
  // Short strings are shared, so whether one is made depends on when garbage was collected. They must cost nothing.
  if (type == LUA_TSTRING && size > 2 * bytes_an_instruction) spend(size / bytes_an_instruction);
  if (type == LUA_TTHREAD) spend(instructions_a_tick);  // It may end before its first tick.
  if (type == LUA_TNIL) box.largest_block_ = std::max(box.largest_block_, size);
  return header + 1;
}

std::uint64_t Sandbox::serial_of(lua_State* lua, int index) {
  const void* block = lua_topointer(lua, index);
  if (lua_isthread(lua, index)) {
    block = lua_getextraspace(lua_tothread(lua, index));
  } else if (lua_iscfunction(lua, index) != 0) {
    if (lua_getupvalue(lua, index, 1) == nullptr) return 0;  // A bare C function is no object.
    lua_pop(lua, 1);
  } else if (!lua_istable(lua, index) && !lua_isfunction(lua, index)) {
    return 0;
  }
  return (static_cast<const BlockHeader*>(block) - 1)->serial;
}

void Sandbox::stop(lua_State* lua, std::string text) {
  if (!stop_) stop_ = Fault{Fault::Cause::stopped, current_line(lua), std::move(text)};
  instructions_left_ = 0;
  raise(lua, stop_->text);
}

void Sandbox::charge(lua_State* lua, std::uint64_t instructions) {
  if (instructions >= instructions_left_) {
    stop(lua,
         fmt::format("stopped at the limit of {} instructions; end the loop, or spread the work over several steps",
                     settings_.instruction_limit));
  }
  instructions_left_ -= instructions;
}

void Sandbox::charge_call(lua_State* lua, lua_Debug* frame) {
  lua_getinfo(lua, "Su", frame);
  std::uint64_t cost = 1;
  if (frame->what[0] == 'C') {
    // This pays for every library function whose work goes by the size of its arguments.
    for (int index = lua_gettop(lua); index > 0; --index) {
      cost += 1 + (lua_type(lua, index) == LUA_TSTRING ? lua_rawlen(lua, index) / bytes_an_instruction : 0);
    }
  } else if (frame->isvararg != 0 && lua_getlocal(lua, frame, -max_varargs - 1) != nullptr) {
    stop(lua,
         fmt::format("'...' may hold at most {} values; pass a table", max_varargs));  // One instruction copies it.
  }
  charge(lua, cost);
}

// Once stopped, every call raises the error again, so a `pcall` that catches it gains less than one tick.
void Sandbox::hook(lua_State* lua, lua_Debug* frame) {
  if (frame->event == LUA_HOOKCOUNT) {
    of(lua).charge(lua, instructions_a_tick);
  } else {
    of(lua).charge_call(lua, frame);
  }
}

void Sandbox::compile(lua_State* lua, std::string_view source) const {
  if (luaL_loadbufferx(lua, source.data(), source.size(), chunk_name_.c_str(), "t") != LUA_OK) lua_error(lua);
}

bool Sandbox::make_worker() {
  if (main_ == nullptr) return false;
  limited_ = false;
  lua_settop(main_, 0);
  lua_pushcfunction(main_, [](lua_State* lua) {
    lua_newthread(lua);
    return 1;
  });
  if (lua_pcall(main_, 0, 1, 0) != LUA_OK) return false;
  worker_ = lua_tothread(main_, 1);
  limited_ = true;
  return true;
}

// The work runs in a coroutine, because a failed one keeps its stack. That gives a line even when memory has run out.
std::optional<Fault> Sandbox::run_erased(Erased work, void* data) {
  if (worker_ == nullptr && !make_worker()) return Fault{Fault::Cause::memory, 0, "the system is out of memory"};
  const internal::PlainLocale locale;
  instructions_left_ = settings_.instruction_limit;
  refused_string_ = false;
  stop_.reset();

  struct Call {
    Erased work;
    void* data;
  } call{work, data};
  lua_sethook(worker_, hook, LUA_MASKCOUNT | LUA_MASKCALL, instructions_a_tick);
  lua_pushcfunction(worker_, [](lua_State* lua) {
    const Call pending = *static_cast<Call*>(lua_touserdata(lua, 1));
    lua_settop(lua, 0);
    pending.work(lua, pending.data);
    return 0;
  });
  lua_pushlightuserdata(worker_, &call);
  int results = 0;
  const int status = lua_resume(worker_, nullptr, 1, &results);
  if (status == LUA_OK) return stop_;
  Fault fault = stop_ ? *stop_ : fault_of(status);
  worker_ = nullptr;
  return fault;
}

Fault Sandbox::fault_of(int status) const {
  Fault fault{Fault::Cause::error, current_line(worker_)};
  if (status == LUA_ERRMEM) {
    fault.cause = Fault::Cause::memory;
    fault.text = refused_string_ ? fmt::format("a string may hold at most {} bytes", max_string_bytes)
                                 : fmt::format("out of memory: a script may keep {} bytes", settings_.memory_limit);
    return fault;
  }
  // Nothing here may allocate in Lua: no error could be caught.
  if (lua_type(worker_, -1) != LUA_TSTRING) {
    fault.text = lua_type(worker_, -1) == LUA_TNUMBER ? fmt::format("error {}", lua_tonumber(worker_, -1))
                                                      : fmt::format("an error of type {}", luaL_typename(worker_, -1));
    return fault;
  }
  std::string_view text = check_text(worker_, -1);
  if (const std::string place = chunk_name_.substr(1) + ":"; text.starts_with(place)) {
    int line = 0;
    const char* end = std::from_chars(text.data() + place.size(), text.data() + text.size(), line).ptr;
    if (const std::string_view rest = text.substr(end - text.data()); line > 0 && rest.starts_with(": ")) {
      fault.line = line;
      text = rest.substr(2);
    }
  }
  fault.text = text;
  return fault;
}

}  // namespace wend::script
