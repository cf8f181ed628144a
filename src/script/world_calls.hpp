#pragma once

#include <charconv>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>

#include "script/journal.hpp"
#include "script/sandbox.hpp"

namespace wend::script {

template <class T>
using ByName = std::map<std::string, T, std::less<>>;

struct NamedProfile {
  SteeringProfile profile;
  ProfileId of_flyers;  ///< Once it has been used there.
  ProfileId of_crowd;
};

/// What all the scripts of a world share.
struct Stage {
  World& world;
  ByName<LinkId> links;
  ByName<MeshId> navmeshes;
  ByName<std::variant<bool, lua_Integer, lua_Number, std::string>> values;
  std::optional<Pathfinder> pathfinder;
  double metre = 1;
  ByName<NamedProfile> profiles;
  std::set<std::string> spawned;  ///< The agents and flyers that scripts have added, and not removed.
  std::uint64_t serial = 0;       ///< Of the last name that was made up.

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

/// The inverse of `push_name`, for what has no name of its own.
template <class Id>
Id parse_handle(std::string_view name) {
  const std::size_t dot = name.find('.');
  Id id;
  if (!name.starts_with('#') || dot == std::string_view::npos) return id;
  std::from_chars(name.data() + 1, name.data() + dot, id.index);
  std::from_chars(name.data() + dot + 1, name.data() + name.size(), id.generation);
  return id;
}

}  // namespace wend::script
