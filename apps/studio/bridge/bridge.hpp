#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "bridge/call.hpp"

// What the page can ask of the library. A worker has one bridge, for one project, whose files are in the current
// folder.
namespace wend::studio {

class PlayedScene;

using Method = std::function<Result<Json>(Call&)>;

struct Bridge {
  std::map<std::string, Method> methods;
  std::shared_ptr<PlayedScene> played;  ///< Null until `scene.load`.

  /// The scene that is loaded.
  [[nodiscard]] Result<PlayedScene*> scene() const;
};

void add_file_methods(Bridge& bridge);
void add_scene_methods(Bridge& bridge);

// A folder for each view.
void add_navmesh_methods(Bridge& bridge);
void add_platformer_methods(Bridge& bridge);
void add_steering_methods(Bridge& bridge);

}  // namespace wend::studio
