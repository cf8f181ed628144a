#include "bake/scene/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "bake/scene/solids.hpp"

namespace wend::baking {
namespace {

constexpr double max_coordinate = 1e6;  // Metres.
constexpr double vertical_gradient = 1e4;

auto order_of(const DVec3& point) { return std::tie(point.x, point.y, point.z); }

bool within_limit(const DVec3& point) {
  return std::abs(point.x) <= max_coordinate && std::abs(point.y) <= max_coordinate &&
         std::abs(point.z) <= max_coordinate;
}

Error explain_point(const DVec3& point, const LevelObject& object) {
  if (!std::isfinite(point.x + point.y + point.z)) {
    return {ErrorCode::invalid_data,
            fmt::format("object '{}' has a coordinate that is not a finite number; mend or remove that vertex",
                        object.name)};
  }
  return {ErrorCode::limit_exceeded,
          fmt::format("object '{}' reaches ({:.6g}, {:.6g}, {:.6g}), past the limit of {:.0f} m from the origin; "
                      "move it nearer, or pass --scale if the level is not in metres",
                      object.name, point.x, point.y, point.z, max_coordinate)};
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
  triangle.walkable = triangle.walkable_for(grid);
  return triangle;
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

}  // namespace

Result<void> check_object(const LevelObject& object) {
  if (!object.baked() && !marker_kind(object.role)) return {};
  for (const Triangle& triangle : object.triangles) {
    for (const DVec3& corner : triangle.corners) {
      if (!within_limit(corner)) return fail(explain_point(corner, object));
    }
  }
  if (object.box.empty()) return {};
  for (const DVec3& corner : {object.box.min, object.box.max}) {
    if (!within_limit(corner)) return fail(explain_point(corner, object));
  }
  return {};
}

void add_triangles(const LevelObject& object, const Grid& grid, std::vector<SceneTriangle>& triangles) {
  if (!object.baked()) return;
  for (const Triangle& triangle : object.triangles) triangles.push_back(canonical(triangle, grid));
}

bool comes_before(const SceneTriangle& a, const SceneTriangle& b) {
  for (int i = 0; i < 3; ++i) {
    if (a.corners[i] != b.corners[i]) return order_of(a.corners[i]) < order_of(b.corners[i]);
  }
  return !a.double_sided && b.double_sided;
}

void sort_triangles(std::vector<SceneTriangle>& triangles) {
  // The first number settles most comparisons, without a visit to the triangles.
  std::vector<std::pair<double, Index>> order(triangles.size());
  for (Index index = 0; index < order.size(); ++index) order[index] = {triangles[index].corners[0].x, index};
  std::ranges::sort(order, [&](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : comes_before(triangles[a.second], triangles[b.second]);
  });
  // In place, a cycle at a time: the triangles are most of a large bake's memory.
  for (Index start = 0; start < order.size(); ++start) {
    if (order[start].second == start) continue;
    const SceneTriangle first = triangles[start];
    Index at = start;
    for (; order[at].second != start; at = std::exchange(order[at].second, at))
      triangles[at] = triangles[order[at].second];
    triangles[at] = first;
    order[at].second = at;
  }
}

std::optional<Marker> marker_of(const LevelObject& object) {
  const std::optional<MarkerKind> kind = marker_kind(object.role);
  if (!kind) return std::nullopt;
  Box box = object.triangles.empty() ? object.box : Box{};
  for (const Triangle& triangle : object.triangles) {
    for (const DVec3& corner : triangle.corners) box.add(corner + 0.0);
  }
  if (box.empty()) return std::nullopt;
  return Marker{*kind, object.name, object.tag, box};
}

void sort_markers(std::vector<Marker>& markers) {
  std::ranges::sort(markers, {}, [](const Marker& marker) {
    return std::tuple_cat(std::tie(marker.kind, marker.name, marker.tag), order_of(marker.box.min),
                          order_of(marker.box.max));
  });
}

Result<Scene> prepare_scene(const Level& level, const Grid& grid) {
  Scene scene;
  std::size_t triangle_count = 0;
  for (const LevelObject& object : level.objects) {
    if (auto checked = check_object(object); !checked) return fail(checked.error());
    triangle_count += object.baked() ? object.triangles.size() : 0;
    if (std::optional<Marker> marker = marker_of(object)) scene.markers.push_back(std::move(*marker));
  }
  scene.triangles.reserve(triangle_count);
  for (const LevelObject& object : level.objects) add_triangles(object, grid, scene.triangles);
  sort_triangles(scene.triangles);
  sort_markers(scene.markers);
  if (auto assigned = assign_tiles(scene, grid); !assigned) return fail(assigned.error());
  find_shells(scene.triangles, 0);
  return scene;
}

}  // namespace wend::baking
