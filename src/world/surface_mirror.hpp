#pragma once

#include <optional>
#include <vector>

#include "wend/platformer/platform_map.hpp"
#include "world/mirrors.hpp"

namespace wend::running {

/// A 2D map's solid segments, as walls.
class SurfaceMirror {
 public:
  /// Call it before a step of `seconds`.
  void update(const PlatformMap& map, Steering& steering, double seconds);

 private:
  struct Copy {
    SurfaceId id;
    std::optional<Surface> surface;  ///< Held so that its data's address tells it from a replacement.
    Placement2 placement;
    bool moving = false;
    WallMirror walls;
  };

  std::vector<Copy> copies_;  ///< By the surfaces' slots.
};

}  // namespace wend::running
