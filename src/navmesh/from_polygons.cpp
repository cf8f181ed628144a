#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "navmesh/box_tree.hpp"
#include "navmesh/validate.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend {
namespace {

using navigation::count_of;
using navigation::Index;

// Metres. Half of what validation allows, so that every portal made here passes it.
constexpr double on_edge = mesh_tolerance / 2;
constexpr std::size_t most_detail_vertices = 0xFFFF;

/// Newell's normal, through the corners' mean.
Plane plane_of(std::span<const DVec3> corners) {
  DVec3 normal(0);
  DVec3 sum(0);
  for (std::size_t i = 1; i < corners.size(); ++i) {
    normal += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    sum += corners[i] - corners[0];
  }
  if (normal.y == 0) return {};  // Validation refuses it for having no area.
  const DVec3 mean = corners[0] + sum / static_cast<double>(corners.size());
  const double a = 0 - normal.x / normal.y;
  const double b = 0 - normal.z / normal.y;
  return {a, b, mean.y - a * mean.x - b * mean.z};
}

Region region_of(std::vector<DVec3>& corners) {
  Region region;
  for (const DVec3& corner : corners) region.corners.push_back(ground(corner));
  if (corners.size() < 3) return region;
  if (region.area() < 0) {
    std::ranges::reverse(corners);
    std::ranges::reverse(region.corners);
  }
  region.plane = plane_of(corners);
  for (const DVec3& corner : corners) {
    region.plane_error = std::max(region.plane_error, std::abs(region.plane.height(ground(corner)) - corner.y));
  }
  if (region.plane_error > on_edge && corners.size() <= most_detail_vertices) {
    region.detail.vertices = corners;
    for (std::size_t i = 2; i < corners.size(); ++i) {
      region.detail.triangles.push_back({0, static_cast<std::uint16_t>(i - 1), static_cast<std::uint16_t>(i)});
    }
  }
  return region;
}

struct Edge {
  Index region = 0;
  Index corner = 0;
  DVec3 from{};
  DVec3 to{};

  [[nodiscard]] DVec2 run() const { return ground(to - from); }
  [[nodiscard]] double share(DVec2 point) const {
    return glm::dot(point - ground(from), run()) / glm::dot(run(), run());
  }
  [[nodiscard]] double height(DVec2 point) const { return glm::mix(from.y, to.y, share(point)); }
  [[nodiscard]] bool passes(DVec2 point) const {
    return glm::distance(navigation::nearest_on(ground(from), ground(to), point), point) <= on_edge;
  }
};

void join(const Edge& edge, const Edge& other, double max_step, std::vector<Region>& regions) {
  if (glm::dot(edge.run(), other.run()) >= 0) return;
  const DVec2 a = ground(edge.share(ground(other.to)) > 0 ? other.to : edge.from);
  const DVec2 b = ground(edge.share(ground(other.from)) < 1 ? other.from : edge.to);
  if (glm::dot(b - a, glm::normalize(edge.run())) <= 4 * mesh_tolerance) return;
  for (const DVec2 end : {a, b}) {
    if (!edge.passes(end) || !other.passes(end)) return;
    if (std::abs(edge.height(end) - other.height(end)) > max_step + on_edge) return;
  }
  const DVec2 middle = (a + b) / 2.0;
  const double rise = regions[other.region].plane.height(middle) - regions[edge.region].plane.height(middle);
  regions[edge.region].portals.push_back({a, b, edge.corner, other.region, rise});
  regions[other.region].portals.push_back({b, a, other.corner, edge.region, 0 - rise});
}

void join_edges(std::span<const Edge> edges, double max_step, std::vector<Region>& regions) {
  std::vector<Box> boxes(edges.size());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    boxes[i].add(edges[i].from);
    boxes[i].add(edges[i].to);
  }
  const navigation::BoxTree tree(boxes);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    tree.visit_near(boxes[i].grown({on_edge, max_step + on_edge, on_edge}), 0, [&](Index other) {
      if (edges[other].region > edges[i].region) join(edges[i], edges[other], max_step, regions);
    });
  }
}

/// Each tag gets one volume of its own name, round all its polygons.
void add_to_volume(const FloorPolygon& polygon, Region& region, std::vector<Marker>& markers) {
  auto volume = std::ranges::find(markers, polygon.tag, &Marker::tag);
  if (volume == markers.end()) volume = markers.insert(volume, {MarkerKind::tag_volume, polygon.tag, polygon.tag});
  for (const DVec3& corner : polygon.corners) volume->box.add(corner);
  region.tag_volumes.push_back(static_cast<Index>(volume - markers.begin()));
}

}  // namespace

Result<Navmesh> Navmesh::from_polygons(std::span<const FloorPolygon> polygons, NavmeshInfo info) try {
  std::vector<Region> regions;
  std::vector<Marker> markers;
  std::vector<Edge> edges;
  for (const FloorPolygon& polygon : polygons) {
    std::vector<DVec3> corners = polygon.corners;
    const Index index = count_of(regions);
    Region& region = regions.emplace_back(region_of(corners));
    region.over_limit = region.plane_error > info.max_plane_error;
    if (!polygon.tag.empty()) add_to_volume(polygon, region, markers);
    for (Index i = 0; i < corners.size(); ++i)
      edges.push_back({index, i, corners[i], corners[(i + 1) % corners.size()]});
  }
  if (auto checked = validate_navmesh(regions, markers, info); !checked) return fail(std::move(checked.error()));
  join_edges(edges, info.max_step, regions);
  return create(std::move(regions), std::move(markers), info);
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, "the navmesh is too large for the free memory");
}

}  // namespace wend
