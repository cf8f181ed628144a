#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "wend/bake/bake.hpp"
#include "wend/core/result.hpp"
#include "wend/formats/recorder.hpp"
#include "wend/world/platform_world.hpp"
#include "wend/world/world.hpp"

namespace wend {

/// Lua source, for the caller to hand to `wend::script`.
struct SceneScript {
  std::string file;  ///< As the scene names it.
  std::string source;
  std::variant<std::monostate, TriggerId, ObjectId> owner;
};

struct SceneLevel {
  std::string name;
  MeshId mesh;
};

struct SceneLink {
  std::string name;  ///< It may be empty. Only a 2D level's own links may share one.
  LinkId id;
  std::string custom_kind;  ///< What its level calls a kind that is not built in.
};

/// A 2D level's still ground, or one of its moving platforms.
struct SceneSurface {
  std::string name;
  SurfaceId id;
};

struct SceneMarker {
  std::string name;
  MarkerId id;
};

struct SceneProfile {
  std::string name;
  SteeringProfile profile;
};

/// A percept that flyers should not touch, with what its `PerceptState` leaves out.
struct SceneObstacle {
  PerceptId id;
  DVec3 half_size{0};  ///< To its side, along `up` and ahead.
  DVec3 up{0, 1, 0};
};

/// What a scene file says beside its world.
struct SceneInfo {
  std::string title;   ///< The file's name, unless it gives one.
  double seconds = 0;  ///< How long it is meant to run.
  double rate = 0;     ///< Steps a second.
  std::vector<SceneLevel> levels;
  std::vector<SceneLink> links;
  std::vector<SceneScript> scripts;
  std::vector<std::string> warnings;   ///< About its levels.
  std::vector<SceneProfile> profiles;  ///< Its own, and the presets at its scale.
  std::vector<SceneObstacle> obstacles;
  std::set<std::string, std::less<>> singles;  ///< The agents and flyers that have an entry to themselves.
  std::size_t listed = 0;     ///< With more agents and flyers than this, a report should name only `singles`.
  double metre = 1;           ///< In its own units: in 2D, a tile.
  int recording_width = 0;    ///< Pixels.
  double recording_rate = 0;  ///< Frames a second.
  // 2D only.
  std::vector<SceneSurface> surfaces;
  std::vector<SceneMarker> markers;
  bool y_down = false;  ///< The file's Y points down, so each y is negated in the world and its events.
};

/// What stays still in a scene, in world space.
struct Scenery {
  Level level;                ///< The baked triangles of the 3D levels that have no route.
  DebugShapes shapes;         ///< Their floors, or a 2D scene's still ground.
  std::vector<DVec3> framed;  ///< Points to keep in view beside those, such as the ends of a lift's way.
};

/// A world made from a scene file, with the routes, goals and input that drive it. docs/scenes.md gives the format.
class RunningScene {
 public:
  /// Reads the file and those that it names, and bakes its levels. Errors give the file, the line and the key.
  /// `tasks` steps the crowd and the flyers, and must outlive the scene's steps.
  [[nodiscard]] static Result<RunningScene> read(const std::filesystem::path& path, const BakeOptions& options = {},
                                                 TaskRunner* tasks = nullptr);
  RunningScene(RunningScene&& other) noexcept;
  RunningScene& operator=(RunningScene&& other) noexcept;
  ~RunningScene();

  [[nodiscard]] const SceneInfo& info() const;
  /// It may be changed between steps. Its address lasts as the scene moves. In a 2D scene it is empty.
  [[nodiscard]] World& world();
  [[nodiscard]] const World& world() const;
  /// The same for a 2D scene. Null in a 3D one.
  [[nodiscard]] PlatformWorld* platform_world();
  [[nodiscard]] const PlatformWorld* platform_world() const;
  /// Of whichever world it has. Null if it has had no flyer and no percept.
  [[nodiscard]] const Flyers* flyers() const;

  /// Moves what is on a route, gives agents the goals and input that are due, and steps the world by `1 / rate`.
  Result<std::span<const Event>> step();
  /// The steps so far, divided by the rate.
  [[nodiscard]] double time() const;

  [[nodiscard]] Scenery scenery() const;
  /// A recording over `scenery`. Its frames come from `draw`.
  [[nodiscard]] Result<Recorder> start_recording(RecordingSettings settings = {}) const;
  /// Adds all that can move or change: the world's own shapes, moving levels, links, tagged ground, trails and
  /// the chosen agent's context map.
  void draw(DebugShapes& shapes) const;

 private:
  struct State;
  explicit RunningScene(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

/// The JSON Schema of scene files.
[[nodiscard]] std::string scene_schema();

}  // namespace wend
