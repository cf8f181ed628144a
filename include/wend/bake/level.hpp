#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "wend/core/vector.hpp"

namespace wend {

/// What an object is for.
enum class Role : std::uint8_t {
  no_collision,       ///< Baked.
  static_collision,   ///< Baked.
  dynamic_collision,  ///< Moves at run time, so it is not baked.
  ignored,
  // Markers: only their boxes count.
  trigger,
  room,
  platform,
  walk_off,
  tag_volume,
  spawn,
};

struct Triangle {
  std::array<DVec3, 3> corners{};  ///< In world space, counter-clockwise from the front.
  bool double_sided = false;       ///< Both sides are fronts, and it is no part of a solid.
};

struct LevelObject {
  std::string name;
  Role role = Role::no_collision;
  std::vector<Triangle> triangles;
  Box box;                   ///< A marker's box where it has no triangles, such as an empty or a point.
  std::string tag;           ///< A tag volume's tag.
  bool bake_marker = false;  ///< A marker whose triangles are baked too, such as a platform that marks itself.

  [[nodiscard]] bool baked() const {
    return role == Role::no_collision || role == Role::static_collision || (bake_marker && role >= Role::trigger);
  }
};

/// Plain geometry: right-handed, Y up, in metres.
struct Level {
  std::vector<LevelObject> objects;

  /// The corners of all that is baked, as `TriangleTree::build` takes them.
  [[nodiscard]] std::vector<std::array<DVec3, 3>> baked_triangles() const {
    std::vector<std::array<DVec3, 3>> all;
    for (const LevelObject& object : objects) {
      if (!object.baked()) continue;
      for (const Triangle& triangle : object.triangles) all.push_back(triangle.corners);
    }
    return all;
  }
};

}  // namespace wend
