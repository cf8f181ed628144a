#pragma once

#include <cstddef>
#include <glm/mat4x4.hpp>
#include <optional>
#include <string>
#include <vector>

#include "wend/bake/level.hpp"

namespace wend::importing {

using Transform = glm::dmat4;

/// A custom property, as the designer typed it.
struct Property {
  std::string key;
  std::string value;
};

/// In the space of the nodes that use it.
struct Mesh {
  std::vector<Triangle> triangles;
  Box loose_points;  ///< Round the vertices of a mesh without faces, which can still place a marker.
};

struct Node {
  std::string name;
  std::vector<std::string> aliases;   ///< Other names that a pattern may match.
  std::optional<std::size_t> parent;  ///< Always an earlier node.
  Transform transform{1};             ///< To the parent's space.
  std::optional<std::size_t> mesh;
  std::vector<Transform> instances;  ///< Copies of the mesh in the node's space. Empty: the mesh itself.
  std::vector<Property> properties;  ///< A later one beats an earlier one.
  bool accessory = false;            ///< A camera, light or pivot, which is no marker merely because its parent is.
};

/// What every reader makes: the file's own hierarchy, in the file's own space.
struct Scene {
  std::vector<Node> nodes;
  std::vector<Mesh> meshes;
  std::vector<std::string> warnings;
};

}  // namespace wend::importing
