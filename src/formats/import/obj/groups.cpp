#include "formats/import/obj/groups.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "formats/import/limits.hpp"

namespace wend::importing {
namespace {

/// `g wall house` puts faces in two groups, though many exporters mean one name with a space.
std::vector<std::string> separate_names(std::string_view names) {
  std::vector<std::string> words;
  if (names.find(' ') == std::string_view::npos) return words;
  while (!names.empty()) {
    const std::size_t end = std::min(names.find(' '), names.size());
    if (end > 0) words.emplace_back(names.substr(0, end));
    names.remove_prefix(std::min(end + 1, names.size()));
  }
  return words;
}

}  // namespace

// Each node here has the mesh of its own number.
std::size_t ObjGroups::add_node(std::string name, std::optional<std::size_t> parent) {
  const std::size_t index = scene_->nodes.size();
  check_object_count(index + 1);
  scene_->nodes.push_back({.name = std::move(name), .parent = parent, .mesh = index});
  scene_->meshes.emplace_back();
  return index;
}

void ObjGroups::start_object(std::string name, std::span<const DVec3> vertices) {
  finish(vertices);
  object_ = add_node(name.empty() ? default_name_ : std::move(name), std::nullopt);
  object_first_vertex_ = vertices.size();
  groups_.clear();
  group_name_.clear();
  group_ = nullptr;
}

void ObjGroups::start_group(std::string name) {
  group_name_ = std::move(name);
  group_ = nullptr;
}

ObjGroups::Group& ObjGroups::open_group(std::size_t vertex_count) {
  const auto [entry, is_new] = groups_.try_emplace(group_name_);
  Group& group = entry->second;
  // A name that comes back with new vertices is another object of that name: two triggers must stay two boxes.
  if (!is_new && group.vertex_count == vertex_count) return group;
  if (group_name_.empty()) {
    group.node = object_ ? *object_ : add_node(default_name_, std::nullopt);
  } else {
    group.node = add_node(group_name_, object_);
    scene_->nodes[group.node].aliases = separate_names(group_name_);
  }
  return group;
}

std::size_t ObjGroups::mesh_for_face(std::size_t vertex_count) {
  if (group_ == nullptr) group_ = &open_group(vertex_count);
  group_->vertex_count = vertex_count;
  return group_->node;
}

void ObjGroups::finish(std::span<const DVec3> vertices) {
  if (!object_) return;
  const std::size_t object = *object_;
  if (groups_.empty()) {
    for (const DVec3& vertex : vertices.subspan(object_first_vertex_)) scene_->meshes[object].loose_points.add(vertex);
  } else if (groups_.size() == 1 && scene_->nodes.size() == object + 2) {
    // An object's only group is the object, and the designer chose the object's name: "Cube", not "surface0".
    Node& group = scene_->nodes.back();
    group.aliases.push_back(std::exchange(group.name, scene_->nodes[object].name));
  }
}

}  // namespace wend::importing
