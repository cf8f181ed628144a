#pragma once

#include <lauxlib.h>
#include <lua.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "wend/core/random.hpp"
#include "wend/script/scripts.hpp"

namespace wend::script {

inline constexpr std::size_t max_string_bytes = 65'536;

/// Why a call failed.
struct Fault {
  enum class Cause : std::uint8_t { error, memory, stopped };

  Cause cause = Cause::error;
  int line = 0;
  std::string text;
};

/// One Lua state, held to its limits of memory and instructions.
class Sandbox {
 public:
  Sandbox(std::string_view name, const ScriptSettings& settings);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  static Sandbox& of(lua_State* lua);

  /// Calls `work(lua)` on an empty stack, with a fresh allowance of instructions. It may raise Lua errors.
  template <class Work>
  std::optional<Fault> run(Work work) {
    return run_erased([](lua_State* lua, void* data) { (*static_cast<Work*>(data))(lua); }, &work);
  }
  /// Pushes source text as a function, or raises its syntax error.
  void compile(lua_State* lua, std::string_view source) const;

  /// Counts work as so many instructions, and raises an error if there are not that many left.
  void charge(lua_State* lua, std::uint64_t instructions);
  /// Whether the call has passed a limit, after which no more of the script may run.
  [[nodiscard]] bool stopped() const { return stop_.has_value(); }
  /// No table has ever been larger, in bytes.
  [[nodiscard]] std::size_t largest_block() const { return largest_block_; }
  /// Numbers a table, function or coroutine in order of creation, since its address varies between runs.
  static std::uint64_t serial_of(lua_State* lua, int index);

  RandomStream random;

 private:
  using Erased = void (*)(lua_State*, void*);

  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
  static void hook(lua_State* lua, lua_Debug* frame);
  std::optional<Fault> run_erased(Erased work, void* data);
  bool make_worker();
  void charge_call(lua_State* lua, lua_Debug* frame);
  void stop(lua_State* lua, std::string text);
  [[nodiscard]] Fault fault_of(int status) const;

  std::string chunk_name_;
  ScriptSettings settings_;
  lua_State* main_ = nullptr;
  lua_State* worker_ = nullptr;
  std::size_t bytes_ = 0;
  std::size_t largest_block_ = 0;
  std::uint64_t serial_ = 0;
  std::uint64_t instructions_left_ = 0;
  bool limited_ = false;
  bool refused_string_ = false;
  std::optional<Fault> stop_;
};

inline void charge(lua_State* lua, std::uint64_t instructions) { Sandbox::of(lua).charge(lua, instructions); }

/// The line of the script that is running, or 0.
int current_line(lua_State* lua);

/// Raises a Lua error at the script's line.
[[noreturn]] void raise(lua_State* lua, std::string_view text);

inline void push_text(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }

inline std::string_view check_text(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(lua, index, &size);
  return {text, size};
}

}  // namespace wend::script
