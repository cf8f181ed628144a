#include "formats/import/gltf/nodes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "formats/import/gltf/accessor.hpp"
#include "formats/import/limits.hpp"

namespace wend::importing {
namespace {

/// `rotation` is x, y, z, w. Rounding leaves a stored one a little off unit length, which would scale the mesh.
Transform compose(DVec3 translation, glm::dvec4 rotation, DVec3 scale) {
  Transform transform = glm::mat4_cast(glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z)));
  for (int axis = 0; axis < 3; ++axis) transform[axis] *= scale[axis];
  transform[3] = {translation, 1};
  return transform;
}

Field instance_attributes(const Field& node) { return node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]; }

std::vector<std::size_t> indices_in(const Field& list, const Field& nodes) {
  std::vector<std::size_t> indices(list.size());
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = list.at(i).index_in(nodes);
  return indices;
}

std::vector<std::size_t> parentless_nodes(const Field& nodes) {
  std::vector<bool> is_child(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (const std::size_t child : indices_in(nodes.at(i)["children"], nodes)) is_child[child] = true;
  }
  std::vector<std::size_t> roots;
  for (std::size_t i = 0; i < is_child.size(); ++i) {
    if (!is_child[i]) roots.push_back(i);
  }
  return roots;
}

std::vector<std::size_t> scene_roots(const Field& root, std::vector<std::string>& warnings) {
  const Field scenes = root["scenes"];
  const Field scene = scenes.at(root["scene"] ? root["scene"].index_in(scenes) : 0);
  if (scenes.size() > 1) {
    const std::string name = scene["name"].label();
    warnings.push_back(fmt::format("it has {} scenes, and only the default one, {}, is read", scenes.size(),
                                   name.empty() ? scene.path() : in_quotes(name)));
  }
  return indices_in(scene["nodes"], root["nodes"]);
}

}  // namespace

std::vector<PlacedNode> walk_nodes(const Field& root, std::vector<std::string>& warnings) {
  const Field nodes = root["nodes"];
  check_object_count(nodes.size());
  const bool has_scene = root["scenes"].size() > 0;
  std::vector<PlacedNode> pending;
  std::vector<bool> reached(nodes.size());
  const auto visit_later = [&](std::vector<std::size_t> indices, std::optional<std::size_t> parent) {
    std::ranges::reverse(indices);
    for (const std::size_t index : indices) {
      if (reached[index]) nodes.at(index).reject("has two parents or is its own ancestor, but nodes must form a tree");
      reached[index] = true;
      pending.push_back({index, parent});
    }
  };

  std::vector<PlacedNode> placed;
  visit_later(has_scene ? scene_roots(root, warnings) : parentless_nodes(nodes), std::nullopt);
  while (!pending.empty()) {
    placed.push_back(pending.back());
    pending.pop_back();
    visit_later(indices_in(nodes.at(placed.back().index)["children"], nodes), placed.size() - 1);
  }
  for (std::size_t i = 0; !has_scene && i < reached.size(); ++i) {
    if (!reached[i]) nodes.at(i).reject("has ancestors that form a cycle, but nodes must form a tree");
  }
  return placed;
}

Transform local_transform(const Field& node) {
  if (const Field matrix = node["matrix"]) {
    std::array<double, 16> values{};
    matrix.read_numbers(values);
    Transform transform = glm::make_mat4(values.data());
    constexpr double rounding = 1e-4;
    if (std::abs(values[3]) + std::abs(values[7]) + std::abs(values[11]) + std::abs(values[15] - 1) > rounding) {
      matrix.reject("is not an affine transform in column order");
    }
    for (int column = 0; column < 4; ++column) transform[column].w = column == 3 ? 1 : 0;
    return transform;
  }
  std::array<double, 3> translation{0, 0, 0};
  std::array<double, 4> rotation{0, 0, 0, 1};
  std::array<double, 3> scale{1, 1, 1};
  node["translation"].read_numbers(translation);
  node["rotation"].read_numbers(rotation);
  node["scale"].read_numbers(scale);
  return compose(glm::make_vec3(translation.data()), glm::make_vec4(rotation.data()), glm::make_vec3(scale.data()));
}

std::size_t count_instances(const Field& root, const Field& node) {
  const Field attributes = instance_attributes(node);
  if (!attributes) return 1;
  std::optional<std::uint64_t> count;
  for (const std::string_view name : {"TRANSLATION", "ROTATION", "SCALE"}) {
    if (!attributes[name]) continue;
    const std::uint64_t items = find_accessor(root, attributes[name])["count"].whole();
    if (items == 0 || items != count.value_or(items)) attributes.reject("must have equal counts, above 0");
    count = items;
  }
  return static_cast<std::size_t>(count.value_or(1));
}

std::vector<Transform> read_instances(Buffers& buffers, const Field& node) {
  const Field attributes = instance_attributes(node);
  if (!attributes) return {};
  const auto open = [&](std::string_view name, int width) {
    return attributes[name] ? std::optional(Accessor(buffers, attributes[name], width)) : std::nullopt;
  };
  const auto translations = open("TRANSLATION", 3);
  const auto rotations = open("ROTATION", 4);
  const auto scales = open("SCALE", 3);
  std::vector<Transform> instances(count_instances(buffers.root(), node));
  for (std::size_t i = 0; i < instances.size(); ++i) {
    instances[i] = compose(translations ? DVec3(translations->vector(i)) : DVec3(0),
                           rotations ? rotations->vector(i) : glm::dvec4(0, 0, 0, 1),
                           scales ? DVec3(scales->vector(i)) : DVec3(1));
  }
  return instances;
}

}  // namespace wend::importing
