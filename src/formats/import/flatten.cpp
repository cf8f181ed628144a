#include "formats/import/flatten.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <utility>

#include "formats/import/limits.hpp"
#include "formats/import/properties.hpp"
#include "formats/import/roles.hpp"
#include "formats/import/text.hpp"

namespace wend::importing {
namespace {

/// From the file's space to Wend's. Negating X commutes with the quarter turn about X that stands Z up.
Transform file_to_world(const ImportSettings& settings) {
  const DVec3 x{settings.left_handed ? -1 : 1, 0, 0};
  const glm::dmat3 axes =
      settings.up == UpAxis::z ? glm::dmat3(x, {0, 0, -1}, {0, 1, 0}) : glm::dmat3(x, {0, 1, 0}, {0, 0, 1});
  return {axes * settings.scale};
}

DVec3 placed(DVec3 point, const Transform& transform, const std::string& name) {
  const DVec3 moved(transform * glm::dvec4(point, 1));
  if (!std::isfinite(moved.x) || !std::isfinite(moved.y) || !std::isfinite(moved.z)) {
    reject(ErrorCode::invalid_data,
           fmt::format("object {}: a position is infinite or not a number; check its transform and the scale",
                       in_quotes(name)));
  }
  return moved;
}

void place_triangles(LevelObject& object, const Transform& transform) {
  if (transform == Transform(1)) return;
  const bool mirrored = glm::determinant(glm::dmat3(transform)) < 0;
  for (Triangle& triangle : object.triangles) {
    for (DVec3& corner : triangle.corners) corner = placed(corner, transform, object.name);
    if (mirrored) std::swap(triangle.corners[1], triangle.corners[2]);
  }
}

void place_box(LevelObject& object, const Box& box, const Transform& transform) {
  for (const double x : {box.min.x, box.max.x}) {
    for (const double y : {box.min.y, box.max.y}) {
      for (const double z : {box.min.z, box.max.z}) object.box.add(placed({x, y, z}, transform, object.name));
    }
  }
}

std::size_t copy_count(const Node& node) { return std::max<std::size_t>(node.instances.size(), 1); }

/// Which nodes become objects: those with triangles, and markers that are not just a group round others of their role.
std::vector<bool> choose_objects(const Scene& scene, const std::vector<NodeRole>& roles) {
  std::vector<bool> chosen(scene.nodes.size());
  std::vector<bool> is_group(scene.nodes.size());
  for (std::size_t i = scene.nodes.size(); i-- > 0;) {
    const Node& node = scene.nodes[i];
    const Mesh* mesh = node.mesh ? &scene.meshes[*node.mesh] : nullptr;
    const bool has_place = mesh == nullptr ? !(node.accessory && roles[i].inherited) : !mesh->loose_points.empty();
    chosen[i] =
        (mesh != nullptr && !mesh->triangles.empty()) || (is_marker(roles[i].role) && has_place && !is_group[i]);
    if (node.parent && (chosen[i] || is_group[i]) && roles[*node.parent].role == roles[i].role) {
      is_group[*node.parent] = true;
    }
  }
  return chosen;
}

/// Counts the uses of each mesh, and checks the limits before anything is copied.
std::vector<std::size_t> count_uses(const Scene& scene) {
  std::vector<std::size_t> uses(scene.meshes.size());
  std::uint64_t objects = 0;
  std::uint64_t triangles = 0;
  for (const Node& node : scene.nodes) {
    check_object_count(objects += copy_count(node));
    if (!node.mesh) continue;
    uses[*node.mesh] += copy_count(node);
    check_triangle_count(triangles += std::uint64_t{copy_count(node)} * scene.meshes[*node.mesh].triangles.size());
  }
  if (triangles == 0) {
    reject(ErrorCode::invalid_data, "it has no triangles; export the level's meshes with their faces");
  }
  return uses;
}

LevelObject named_object(const Node& node, const NodeRole& role) {
  LevelObject object{.name = node.name, .role = role.role, .bake_marker = role.bake_marker};
  if (role.role == Role::tag_volume) object.tag = role.tag.empty() ? node.name : role.tag;
  return object;
}

/// Blender draws a cube empty from -1 to 1.
Box empty_box(Role role) { return role == Role::spawn ? Box{DVec3(0), DVec3(0)} : Box{DVec3(-1), DVec3(1)}; }

}  // namespace

ImportedLevel flatten(Scene scene, const ImportSettings& settings) {
  std::vector<std::size_t> uses_left = count_uses(scene);
  ImportedLevel imported{.warnings = std::move(scene.warnings)};
  const std::vector<NodeRole> roles = assign_roles(scene.nodes, settings.roles, imported.warnings);
  const std::vector<bool> chosen = choose_objects(scene, roles);
  const Transform root = file_to_world(settings);

  for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
    Node& node = scene.nodes[i];
    node.transform = (node.parent ? scene.nodes[*node.parent].transform : root) * node.transform;
    for (std::size_t copy = 0; chosen[i] && copy < copy_count(node); ++copy) {
      const Transform transform = node.instances.empty() ? node.transform : node.transform * node.instances[copy];
      LevelObject& object = imported.level.objects.emplace_back(named_object(node, roles[i]));
      if (!node.mesh) {
        place_box(object, empty_box(object.role), transform);
        continue;
      }
      Mesh& mesh = scene.meshes[*node.mesh];
      object.triangles = --uses_left[*node.mesh] == 0 ? std::move(mesh.triangles) : mesh.triangles;
      place_triangles(object, transform);
      if (object.triangles.empty()) place_box(object, mesh.loose_points, transform);
    }
  }
  return imported;
}

}  // namespace wend::importing
