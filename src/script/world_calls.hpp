#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>

#include "script/journal.hpp"
#include "script/sandbox.hpp"

namespace wend::script {

template <class T>
using ByName = std::map<std::string, T, std::less<>>;

/// What all the scripts of a world share.
struct Stage {
  World& world;
  ByName<LinkId> links;
  ByName<MeshId> navmeshes;
  ByName<std::variant<bool, lua_Integer, lua_Number, std::string>> values;
  std::optional<Pathfinder> pathfinder;

  // 2D only.
  PlatformWorld* flat = nullptr;
  bool y_down = false;
  ByName<SurfaceId> surfaces;
  ByName<MarkerId> markers;

  [[nodiscard]] const TagNames& tags() const { return flat != nullptr ? flat->map().tags() : world.map().tags(); }
};

/// Sets the globals `wend` and `print`. The stage and the journal must outlive the Lua state.
void open_world_calls(lua_State* lua, Stage& stage, Journal& journal);

/// Pushes a list of the tags' names.
void push_tags(lua_State* lua, const Stage& stage, TagSet tags);

/// Pushes the name by which scripts know something: its own, or one made from its handle.
template <class Id>
void push_name(lua_State* lua, std::string_view name, Id id) {
  if (!name.empty()) return push_text(lua, name);
  lua_pushfstring(lua, "#%I.%I", static_cast<lua_Integer>(id.index), static_cast<lua_Integer>(id.generation));
}

}  // namespace wend::script
