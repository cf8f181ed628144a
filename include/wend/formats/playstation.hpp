#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wend/bake/bake.hpp"
#include "wend/world/world.hpp"

// Files for the PlayStation, which hold more than a navmesh. docs/playstation.md describes them.
namespace wend {

/// Lua source or bytecode, which is stored as it is.
struct PsxScript {
  std::string file;  ///< For messages.
  std::vector<std::byte> bytes;
  bool operator==(const PsxScript&) const = default;
};

struct PsxObject {
  Object object;
  /// The navmesh already leads round it, as round a level's static objects, so it needs no collider.
  bool baked = false;
  std::optional<PsxScript> script;

  [[nodiscard]] bool needs_collider() const { return object.collision != Collision::none && !baked; }
};

struct PsxTrigger {
  Trigger trigger;
  std::optional<PsxScript> script;
};

struct PsxLink {
  std::string name;
  Link3 link;
  std::vector<std::uint32_t> regions;  ///< That of each point, or empty for the nearest floor.
};

/// A scene as it stands at its start. Each format takes what it can hold.
struct PsxScene {
  Navmesh navmesh;
  AgentSettings player;
  std::vector<PsxObject> objects;
  std::vector<PsxTrigger> triggers;
  std::vector<PsxScript> scripts;  ///< Those of the whole scene.
  std::vector<PsxLink> links;
  TagNames tags;  ///< Of the tag volumes, and then of the links.
  TagSet blocked;
  std::vector<std::string> warnings;  ///< From reading it.

  /// Adds the navmesh at the origin, with its tags and links, to an empty map.
  Result<MeshId> add_to(NavMap& map, const MeshOptions& options = {}) const;

  /// The navmesh's triggers and spawn, and the static and dynamic objects of the level that it was baked from.
  [[nodiscard]] static PsxScene of(const Navmesh& navmesh, const Level& level = {});
  /// Reads a 3D scene file, bakes its levels and makes one navmesh of them. Errors name the file.
  [[nodiscard]] static Result<PsxScene> read(const std::filesystem::path& path, const BakeOptions& options = {});
};

struct PsxExport {
  std::vector<std::byte> bytes;
  std::vector<std::string> warnings;  ///< What was left out, or will not work as it does on the desktop.
};

/// A whole pack for the psxsplash engine, without meshes or textures.
[[nodiscard]] Result<PsxExport> export_splashpack(const PsxScene& scene);

/// A copy of `pack`, which need not be trusted, with this navmesh as its nav block. Rooms and the start region follow
/// the pack's own room boxes and spawn. Fails for an unknown version, and where no room can be made.
[[nodiscard]] Result<PsxExport> replace_nav_block(std::span<const std::byte> pack, const Navmesh& navmesh);

/// The navmesh, its tags, the links, and the colliders and then the triggers, in Wend's console format. A box's `user`
/// is its index among the scene's objects or triggers.
[[nodiscard]] Result<PsxExport> export_console(const PsxScene& scene);

/// The same as a C array, with constants for its counts and names. Any `name` will do: `keep` gives `keep_level`.
[[nodiscard]] Result<PsxExport> export_c_header(const PsxScene& scene, std::string_view name);

}  // namespace wend
