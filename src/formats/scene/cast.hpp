#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "formats/scene/entries.hpp"
#include "formats/scene/rebakes.hpp"
#include "formats/scene/route.hpp"
#include "wend/formats/internal/scene.hpp"

// A scene's world, and all that the scene moves in it. The functions throw as `Where::reject` does.
namespace wend::scenes {

/// A level file, read and baked. Levels with the same file and settings share one.
struct LevelContent {
  Level level;                      ///< Empty for a `.wend` file.
  std::vector<SizedNavmesh> sizes;  ///< At least one. Baked objects are not in them.

  [[nodiscard]] const Navmesh& navmesh() const { return sizes.front().navmesh; }
};

using BoxId = std::variant<ObjectId, TriggerId>;

struct PlacedLevel {
  std::string name;
  std::shared_ptr<const LevelContent> content;
  MeshId mesh;                      ///< Of its first size.
  std::vector<MeshId> other_sizes;  ///< They go wherever the first does.
  bool rebaked = false;             ///< Objects are baked into it, so the map has its navmeshes as they are now.
  Placement placement;              ///< Where the scene last put it. A script may have moved it since.
  std::optional<Route> route;
  std::vector<BoxId> riders;
};

struct RoutedBox {
  BoxId id;
  Route route;
  Placement placement;  ///< Where the route last put it.
};

/// A point that a goal names, which may move.
struct Spot {
  DVec3 point{0};                    ///< In the space of `level`, or else the world's.
  std::optional<std::size_t> level;  ///< For a spawn.
  std::optional<BoxId> box;          ///< If set, the spot is the middle of its underside.
};

struct Goal {
  Spot to;
  double wait = 0;
  GoalOptions options;
};

/// What one agent is yet to do.
struct Part {
  AgentId agent;
  std::vector<Goal> goals;
  bool patrol = false;
  std::size_t goal = 0;
  bool under_way = false;
  double free_since = 0;           ///< Seconds.
  std::vector<InputEntry> inputs;  ///< By time.
  std::size_t input = 0;
  AgentInput held;
  std::optional<Color> group_color;
};

struct Cast {
  SceneInfo info;
  World world;
  std::unique_ptr<Rebakes> rebakes;  ///< Null unless an object is baked.
  std::vector<PlacedLevel> levels;
  std::vector<RoutedBox> routed;
  std::vector<Part> parts;  ///< In order of handle.
  std::vector<DebugShapes::LegendEntry> groups;

  /// Null if it has been removed.
  [[nodiscard]] const Transform* transform_of(const BoxId& id) const;
  /// Nothing if what it names has been removed.
  [[nodiscard]] std::optional<DVec3> locate(const Spot& spot) const;
};

/// The files that a scene names.
class SceneFolder {
 public:
  explicit SceneFolder(const std::filesystem::path& scene) : folder_(scene.parent_path()) {}

  /// It must exist.
  [[nodiscard]] std::filesystem::path find(const Word& file) const;
  /// It need not.
  [[nodiscard]] std::filesystem::path path_of(std::string file) const;

 private:
  std::filesystem::path folder_;
};

[[noreturn]] void reject_name(const Word& name, std::string_view what, const std::vector<std::string>& known);

// In this order.
void add_levels(const SceneEntry& scene, const SceneFolder& folder, const BakeOptions& options, Cast& cast);
void add_boxes(const SceneEntry& scene, const SceneFolder& folder, Cast& cast);
void add_links_and_tags(const SceneEntry& scene, Cast& cast);
void add_agents(const SceneEntry& scene, Cast& cast);

[[nodiscard]] SceneScript read_script(const Word& file, const SceneFolder& folder);
/// Of the objects and triggers, before any is read.
void check_script_bytes(const SceneEntry& scene, const SceneFolder& folder);

void add_scenery(const Cast& cast, Scenery& scenery);
void draw_cast(const Cast& cast, DebugShapes& shapes);

}  // namespace wend::scenes
