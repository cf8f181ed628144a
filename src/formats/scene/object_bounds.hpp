#pragma once

#include "wend/bake/level.hpp"

namespace wend::scenes {

/// The box that a level's object collides as.
[[nodiscard]] inline Box bounds_of(const LevelObject& object) {
  Box box = object.triangles.empty() ? object.box : Box{};
  for (const Triangle& triangle : object.triangles) {
    for (const DVec3& corner : triangle.corners) box.add(corner);
  }
  return box;
}

}  // namespace wend::scenes
