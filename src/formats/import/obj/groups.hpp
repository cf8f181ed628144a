#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "formats/import/scene.hpp"

namespace wend::importing {

/// Turns OBJ's `o` and `g` statements into nodes: an object is the parent of the groups that follow it.
class ObjGroups {
 public:
  ObjGroups(Scene& scene, std::string default_name) : scene_(&scene), default_name_(std::move(default_name)) {}

  void start_object(std::string name, std::span<const DVec3> vertices);
  void start_group(std::string name);
  /// The mesh that the next face belongs to.
  [[nodiscard]] std::size_t mesh_for_face(std::size_t vertex_count);
  /// Closes the last object.
  void finish(std::span<const DVec3> vertices);

 private:
  struct Group {
    std::size_t node = 0;
    std::size_t vertex_count = 0;  ///< At its latest face.
  };

  std::size_t add_node(std::string name, std::optional<std::size_t> parent);
  Group& open_group(std::size_t vertex_count);

  Scene* scene_;
  std::string default_name_;
  std::optional<std::size_t> object_;
  std::size_t object_first_vertex_ = 0;
  std::string group_name_;
  std::map<std::string, Group> groups_;  ///< Of the current object.
  Group* group_ = nullptr;               ///< Null until the group has a face.
};

}  // namespace wend::importing
