#include "wend/script/scripts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "script/library.hpp"
#include "script/world_calls.hpp"
#include "wend/core/internal/pool.hpp"
#include "wend/core/internal/stale.hpp"

namespace wend {

using namespace script;

namespace {

enum class Hook : std::uint8_t { start, step, enter, exit, collide, interact, arrive, path_fail, tags, event };
constexpr std::array hook_names{"onStart",    "onStep",   "onTriggerEnter", "onTriggerExit", "onCollideWithPlayer",
                                "onInteract", "onArrive", "onPathFail",     "onTagsChange",  "onEvent"};
/// A hook that reaches the instruction limit this often in a row would slow every step for good.
constexpr int max_stops = 3;

// Keys in Lua's registry.
constexpr const char* body_key = "wend.body";
constexpr const char* self_key = "wend.self";

struct Script {
  enum class Phase : std::uint8_t { compiled, running, failed };

  Script(std::string_view name, const ScriptSettings& settings, ScriptOwner of, std::vector<ScriptMessage>& messages)
      : owner(of), journal(name, messages), sandbox(name, settings) {}

  [[nodiscard]] bool hears(const Event& event) const {
    if (std::holds_alternative<std::monostate>(owner)) return true;
    if (event.trigger) return owner == ScriptOwner(event.trigger);
    return !event.object || owner == ScriptOwner(event.object);
  }

  ScriptOwner owner;
  Journal journal;
  Sandbox sandbox;
  Phase phase = Phase::compiled;
  std::array<int, hook_names.size()> stops{};
};

/// FNV-1a.
std::uint64_t mixed(std::uint64_t hash, std::string_view text) {
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
  return hash;
}

/// Drops a byte order mark and a `#!` line, as the `lua` command does. Lines keep their numbers.
std::string_view without_preamble(std::string_view source) {
  if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
  if (source.starts_with('#')) source.remove_prefix(std::min(source.find_first_of("\r\n"), source.size()));
  return source;
}

/// Pushes a table that stands for an object or a trigger.
template <class Id>
void push_self(lua_State* lua, std::string_view name, Id id) {
  lua_newtable(lua);
  push_name(lua, name, id);
  lua_setfield(lua, -2, "name");
}

/// Keeps the table on top of the stack as the script's `self`, and gives its name.
std::string keep_self(lua_State* lua) {
  lua_pushvalue(lua, -1);
  lua_setglobal(lua, "self");
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, self_key);
  lua_getfield(lua, -1, "name");
  return std::string(check_text(lua, -1));
}

void push_arguments(lua_State* lua, const Stage& stage, Hook hook, const Event& event) {
  if (hook == Hook::event) push_text(lua, event_kind_name(event.kind));
  if ((hook == Hook::collide || hook == Hook::interact) && lua_getfield(lua, LUA_REGISTRYINDEX, self_key) == LUA_TNIL) {
    lua_pop(lua, 1);
    push_self(lua, event.name, event.object);
  }
  push_name(lua, event.agent_name, event.agent);
  if (event.trigger) push_name(lua, event.name, event.trigger);
  if (event.object && hook == Hook::event) push_name(lua, event.name, event.object);
  if (!event.agent && event.kind == EventKind::collide) push_text(lua, event.name);
  if (hook == Hook::path_fail) push_text(lua, path_reason_name(event.reason));
  if (hook == Hook::tags) push_tags(lua, stage, event.tags);
  if (hook != Hook::event || !event.link) return;
  const auto link = std::ranges::find(stage.links, event.link, [](const auto& named) { return named.second; });
  if (link != stage.links.end()) push_text(lua, link->first);
}

std::optional<Hook> hook_for(const Event& event, AgentId player) {
  switch (event.kind) {
    case EventKind::trigger_enter:
      return Hook::enter;
    case EventKind::trigger_exit:
      return Hook::exit;
    case EventKind::collide:
      return player && event.agent == player ? std::optional(Hook::collide) : std::nullopt;
    case EventKind::interact:
      return Hook::interact;
    case EventKind::arrived:
      return Hook::arrive;
    case EventKind::failed:
      return Hook::path_fail;
    case EventKind::tags_changed:
      return Hook::tags;
    default:
      return std::nullopt;
  }
}

}  // namespace

struct Scripts::State {
  Stage stage;
  ScriptSettings settings;
  std::vector<ScriptMessage> messages;
  internal::Pool<std::unique_ptr<Script>, ScriptId> scripts;
  std::size_t error_count = 0;
  std::unique_ptr<World> empty_world;  ///< The stage's, in 2D.

  void name_presets(double metre) {
    stage.metre = metre;
    stage.profiles = {{"ship", {SteeringProfile::ship(metre)}},
                      {"flock", {SteeringProfile::flock(metre)}},
                      {"pedestrian", {SteeringProfile::pedestrian(metre)}}};
  }

  template <class Visit>
  void for_each(Visit visit) {
    scripts.for_each([&](ScriptId /*id*/, const std::unique_ptr<Script>& script) { visit(*script); });
  }

  void report(Script& script, const Fault& fault) {
    ++error_count;
    script.journal.error(fault.line, fault.text);
  }

  /// Calls the hook, if the script has it, with the arguments that `push(lua)` pushes.
  template <class Push>
  void call(Script& script, Hook hook, Push push) {
    const char* name = hook_names[static_cast<std::size_t>(hook)];
    int& stops = script.stops[static_cast<std::size_t>(hook)];
    if (script.phase != Script::Phase::running || stops == max_stops) return;
    const std::optional<Fault> fault = script.sandbox.run([&](lua_State* lua) {
      // A raw look-up, since a script may make the reading of an undefined global an error.
      lua_pushglobaltable(lua);
      lua_pushstring(lua, name);
      const int type = lua_rawget(lua, 1);
      if (type == LUA_TNIL) return;
      if (type != LUA_TFUNCTION)
        raise(lua, fmt::format("{} must be a function, not a {}", name, luaL_typename(lua, 2)));
      push(lua);
      lua_call(lua, lua_gettop(lua) - 2, 0);
    });
    if (fault) report(script, *fault);
    stops = fault && fault->cause == Fault::Cause::stopped ? stops + 1 : 0;
    if (stops == max_stops) {
      script.journal.error(fault->line,
                           fmt::format("{} is switched off: it was stopped {} times running", name, stops));
    }
  }

  void start(Script& script) {
    if (script.phase != Script::Phase::compiled) return;
    const std::optional<Fault> fault = script.sandbox.run([](lua_State* lua) {
      lua_getfield(lua, LUA_REGISTRYINDEX, body_key);
      lua_call(lua, 0, 0);
    });
    script.phase = fault ? Script::Phase::failed : Script::Phase::running;
    if (fault) report(script, *fault);
    call(script, Hook::start, [](lua_State* /*lua*/) {});
  }

  /// Fills a new script's Lua state.
  std::optional<Fault> prepare(Script& script, std::string_view name, std::string_view source) {
    Sandbox& sandbox = script.sandbox;
    std::optional<Fault> fault = sandbox.run([&](lua_State* lua) {
      open_library(lua);
      open_world_calls(lua, stage, script.journal);
      if (const auto* trigger = std::get_if<TriggerId>(&script.owner)) {
        push_self(lua, stage.world.trigger(*trigger)->name, *trigger);
      } else if (const auto* object = std::get_if<ObjectId>(&script.owner)) {
        push_self(lua, stage.world.object(*object)->name, *object);
      }
      const std::string owner = lua_gettop(lua) > 0 ? keep_self(lua) : "";
      sandbox.random = RandomStream(mixed(mixed(0xCBF29CE484222325U, name), owner) + settings.seed);
    });
    if (fault) return fault;
    return sandbox.run([&](lua_State* lua) {
      sandbox.compile(lua, source);
      lua_setfield(lua, LUA_REGISTRYINDEX, body_key);
    });
  }
};

Scripts::Scripts(World& world, const ScriptSettings& settings) : state_(new State{{world}, settings}) {
  state_->name_presets(settings.metre);
}

Scripts::Scripts(PlatformWorld& world, const ScriptSettings& settings) {
  auto empty = std::make_unique<World>();
  state_ = std::make_unique<State>(State{{.world = *empty, .flat = &world, .y_down = settings.y_down}, settings});
  state_->empty_world = std::move(empty);
  state_->name_presets(settings.metre);
}

Scripts::Scripts(Scripts&& other) noexcept = default;
Scripts& Scripts::operator=(Scripts&& other) noexcept = default;
Scripts::~Scripts() = default;

Result<ScriptId> Scripts::add(std::string_view name, std::string_view source, ScriptOwner owner) {
  const auto refuse = [&](ErrorCode code, std::string_view text, int line = 0) {
    return fail(code, ScriptMessage{.file = std::string(name), .line = line, .text = one_line(text)}.describe());
  };
  if (state_->settings.instruction_limit < 1000 || state_->settings.memory_limit < 65'536) {
    return refuse(ErrorCode::invalid_argument, "instruction_limit must be at least 1000, and memory_limit 65536");
  }
  const World& world = state_->stage.world;
  const auto* trigger = std::get_if<TriggerId>(&owner);
  const auto* object = std::get_if<ObjectId>(&owner);
  if ((trigger != nullptr && world.trigger(*trigger) == nullptr) ||
      (object != nullptr && world.object(*object) == nullptr)) {
    return refuse(ErrorCode::stale_handle, "its trigger or object has been removed");
  }
  source = without_preamble(source);
  if (source.starts_with('\x1B')) return refuse(ErrorCode::unsupported, "this is Lua bytecode; give the source text");
  if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) {
    return refuse(ErrorCode::unsupported, "this is UTF-16 text; save it as UTF-8");
  }

  auto script = std::make_unique<Script>(name, state_->settings, owner, state_->messages);
  if (const std::optional<Fault> fault = state_->prepare(*script, name, source)) {
    const ErrorCode code = fault->cause == Fault::Cause::error ? ErrorCode::invalid_data : ErrorCode::limit_exceeded;
    return refuse(code, fault->text, fault->line);
  }
  Journal& journal = script->journal;
  journal.script = state_->scripts.add(std::move(script));
  return journal.script;
}

Result<void> Scripts::remove(ScriptId id) {
  if (!state_->scripts.remove(id)) return internal::stale("script");
  return {};
}

void Scripts::name_link(std::string_view name, LinkId link) { state_->stage.links[std::string(name)] = link; }
void Scripts::name_navmesh(std::string_view name, MeshId mesh) { state_->stage.navmeshes[std::string(name)] = mesh; }
void Scripts::name_surface(std::string_view name, SurfaceId surface) {
  state_->stage.surfaces[std::string(name)] = surface;
}
void Scripts::name_marker(std::string_view name, MarkerId marker) { state_->stage.markers[std::string(name)] = marker; }

void Scripts::name_profile(std::string_view name, const SteeringProfile& profile) {
  state_->stage.profiles[std::string(name)] = {profile};
}

void Scripts::start() {
  state_->for_each([&](Script& script) { state_->start(script); });
}

void Scripts::update(std::span<const Event> events, double seconds) {
  State& state = *state_;
  state.for_each([](Script& script) { script.journal.begin_update(); });
  start();
  for (const Event& event : events) {
    for (const std::optional<Hook> hook : {hook_for(event, state.stage.world.player()), std::optional(Hook::event)}) {
      if (!hook) continue;
      state.for_each([&](Script& script) {
        if (script.hears(event))
          state.call(script, *hook, [&](lua_State* lua) { push_arguments(lua, state.stage, *hook, event); });
      });
    }
  }
  state.for_each(
      [&](Script& script) { state.call(script, Hook::step, [&](lua_State* lua) { lua_pushnumber(lua, seconds); }); });
}

std::vector<ScriptMessage> Scripts::take_messages() { return std::exchange(state_->messages, {}); }

std::size_t Scripts::error_count() const { return state_->error_count; }

}  // namespace wend
