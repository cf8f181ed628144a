#include "bake/scene/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <tuple>

#include "bake/scene/solids.hpp"

namespace wend::baking {
namespace {

constexpr double max_coordinate = 1e6;  // Metres.
constexpr double vertical_gradient = 1e4;

auto order_of(const DVec3& point) { return std::tie(point.x, point.y, point.z); }

Result<void> check_point(const DVec3& point, const LevelObject& object) {
  if (!std::isfinite(point.x + point.y + point.z)) {
    return fail(ErrorCode::invalid_data,
                fmt::format("object '{}' has a coordinate that is not a finite number; mend or remove that vertex",
                            object.name));
  }
  if (std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) > max_coordinate) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("object '{}' reaches ({:.6g}, {:.6g}, {:.6g}), past the limit of {:.0f} m from the origin; "
                            "move it nearer, or pass --scale if the level is not in metres",
                            object.name, point.x, point.y, point.z, max_coordinate));
  }
  return {};
}

Result<void> check_object(const LevelObject& object) {
  for (const Triangle& triangle : object.triangles) {
    for (const DVec3& corner : triangle.corners) {
      if (auto checked = check_point(corner, object); !checked) return checked;
    }
  }
  if (object.box.empty()) return {};
  return check_point(object.box.min, object).and_then([&] { return check_point(object.box.max, object); });
}

SceneTriangle canonical(const Triangle& source, const Grid& grid) {
  SceneTriangle triangle{.corners = source.corners, .double_sided = source.double_sided};
  auto& corners = triangle.corners;
  for (DVec3& corner : corners) corner += 0.0;  // Turns -0 into 0.
  std::ranges::rotate(corners, std::ranges::min_element(corners, {}, order_of));
  DVec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  if (source.double_sided && (normal.y != 0 ? normal.y < 0 : order_of(corners[2]) < order_of(corners[1]))) {
    std::swap(corners[1], corners[2]);
    normal = -normal;
  }
  triangle.normal = normal;
  const double tilt = glm::length(ground(normal));
  if (tilt >= vertical_gradient * std::abs(normal.y)) {
    triangle.gradient = std::numeric_limits<double>::infinity();
    return triangle;
  }
  triangle.gradient = tilt / std::abs(normal.y);
  triangle.plane = {-normal.x / normal.y, -normal.z / normal.y, 0};
  triangle.plane.d = corners[0].y - triangle.plane.height(ground(corners[0]));
  triangle.walkable = normal.y > 0 && triangle.gradient <= grid.max_gradient;
  return triangle;
}

void sort_triangles(std::vector<SceneTriangle>& triangles) {
  const auto key = [&](Index index) {
    const SceneTriangle& triangle = triangles[index];
    return std::tuple_cat(order_of(triangle.corners[0]), order_of(triangle.corners[1]), order_of(triangle.corners[2]),
                          std::tie(triangle.double_sided));
  };
  std::vector<Index> order = indices_below(count_of(triangles));
  std::ranges::sort(order, {}, key);
  std::vector<SceneTriangle> sorted;
  sorted.reserve(order.size());
  for (const Index index : order) sorted.push_back(triangles[index]);
  triangles = std::move(sorted);
}

std::optional<MarkerKind> marker_kind(Role role) {
  switch (role) {
    case Role::trigger:
      return MarkerKind::trigger;
    case Role::room:
      return MarkerKind::room;
    case Role::platform:
      return MarkerKind::platform;
    case Role::walk_off:
      return MarkerKind::walk_off;
    case Role::tag_volume:
      return MarkerKind::tag_volume;
    case Role::spawn:
      return MarkerKind::spawn;
    default:
      return std::nullopt;
  }
}

std::vector<Marker> gather_markers(const Level& level) {
  std::vector<Marker> markers;
  for (const LevelObject& object : level.objects) {
    const std::optional<MarkerKind> kind = marker_kind(object.role);
    if (!kind) continue;
    Box box = object.triangles.empty() ? object.box : Box{};
    for (const Triangle& triangle : object.triangles) {
      for (const DVec3& corner : triangle.corners) box.add(corner + 0.0);
    }
    if (!box.empty()) markers.push_back({*kind, object.name, object.tag, box});
  }
  std::ranges::sort(markers, {}, [](const Marker& marker) {
    return std::tuple_cat(std::tie(marker.kind, marker.name, marker.tag), order_of(marker.box.min),
                          order_of(marker.box.max));
  });
  return markers;
}

}  // namespace

Result<Scene> prepare_scene(const Level& level, const Grid& grid) {
  Scene scene;
  for (const LevelObject& object : level.objects) {
    if (!object.baked() && !marker_kind(object.role)) continue;
    if (auto checked = check_object(object); !checked) return fail(checked.error());
    if (!object.baked()) continue;
    for (const Triangle& triangle : object.triangles) scene.triangles.push_back(canonical(triangle, grid));
  }
  sort_triangles(scene.triangles);
  if (auto assigned = assign_tiles(scene, grid); !assigned) return fail(assigned.error());
  scene.shell_volumes = find_shells(scene.triangles);
  scene.markers = gather_markers(level);
  return scene;
}

}  // namespace wend::baking
