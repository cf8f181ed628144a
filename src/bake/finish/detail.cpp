#include "bake/finish/detail.hpp"

#include <algorithm>
#include <cmath>

#include "bake/finish/height_mesh.hpp"

namespace wend::baking {
namespace {

constexpr std::size_t max_detail_vertices = 512;

/// Heights for the polygon's edges, from the nearest point of the footprint's core, so that a corner just past a riser
/// stays on its own tread.
struct EdgeHeights {
  const Footprint& footprint;
  const FloorFit& floor;
  double reach = 0;  ///< Metres. Farther from the core, as in a sharp corner, any fragment near a proven plane serves.

  [[nodiscard]] DVec3 on_floor(DVec2 at) const {
    std::optional<double> height = nearest_height(at, true);
    if (!height) height = nearest_height(at, false);
    return {at.x, height.value_or(floor.plane.height(at)), at.y};
  }

  [[nodiscard]] std::optional<double> nearest_height(DVec2 at, bool in_core) const {
    double least = floor.holds ? reach : std::numeric_limits<double>::infinity();
    std::optional<double> height;
    for (Index i = 0; i < footprint.fragments.size() && least > on_line; ++i) {
      if (footprint.fragments[i].core != in_core) continue;
      const DVec2 nearest = nearest_in(footprint.polygons[i], at);
      const double own = footprint.fragments[i].plane.height(nearest);
      if (!in_core && std::abs(own - floor.plane.height(nearest)) > floor.error + on_line) continue;
      if (const double distance = glm::distance(nearest, at); distance < least) {
        least = distance;
        height = own;
      }
    }
    return height;
  }
};

/// The part of the line `start + t * along` inside a polygon, as a range of t.
Range crossing(std::span<const DVec2> polygon, DVec2 start, DVec2 along, Range range) {
  DVec2 from = polygon.back();
  for (const DVec2& to : polygon) {
    const double depth = cross(to - from, start - from);
    const double rate = cross(to - from, along);
    if (rate > 0) range.low = std::max(range.low, -depth / rate);
    if (rate < 0) range.high = std::min(range.high, -depth / rate);
    if (rate == 0 && depth < 0) return {};
    from = to;
  }
  return range;
}

/// Samples at even steps along each edge, then on the world's grid inside.
std::vector<DVec3> sample_floor(const EdgeHeights& edges, double spacing) {
  const Footprint& footprint = edges.footprint;
  std::vector<DVec3> samples;
  DVec2 from = footprint.outline.back();
  for (const DVec2& to : footprint.outline) {
    const double steps = std::ceil(glm::distance(from, to) / spacing);
    for (int step = 1; step < steps; ++step) samples.push_back(edges.on_floor(glm::mix(from, to, step / steps)));
    from = to;
  }
  for (Index i = 0; i < footprint.fragments.size(); ++i) {
    if (!footprint.fragments[i].core) continue;
    const Rect box = Rect::around(footprint.polygons[i]);
    for (auto row = static_cast<std::int64_t>(std::ceil(box.min.y / spacing)); row * spacing < box.max.y; ++row) {
      const double z = row * spacing;
      Range columns = crossing(footprint.polygons[i], {0, z}, {spacing, 0}, {box.min.x / spacing, box.max.x / spacing});
      // Samples too near an edge would make slivers.
      for (const HalfPlane& side : footprint.sides) {
        const double shortfall = spacing / 2 - side.depth({0, z});
        const double rate = side.normal.x * spacing;
        if (rate > 0) columns.low = std::max(columns.low, shortfall / rate);
        if (rate < 0) columns.high = std::min(columns.high, shortfall / rate);
        if (rate == 0 && shortfall > 0) columns = {};
      }
      if (columns.low >= columns.high) continue;
      for (auto column = static_cast<std::int64_t>(std::ceil(columns.low)); column < columns.high; ++column) {
        const DVec2 at(column * spacing, z);
        samples.emplace_back(at.x, footprint.fragments[i].plane.height(at), at.y);
      }
    }
  }
  return samples;
}

}  // namespace

DetailMesh build_detail(const Grid& grid, const Footprint& footprint, const FloorFit& floor) {
  const EdgeHeights edges{footprint, floor, sliver_width * grid.cell};
  std::vector<DVec3> corners;
  corners.reserve(footprint.outline.size());
  for (const DVec2& corner : footprint.outline) corners.push_back(edges.on_floor(corner));
  HeightMesh mesh(corners);
  const double tolerance = grid.settings.detail_max_error + 1e-6;
  const Plane plane = footprint.core_moments().fit(footprint.origin).plane;
  if (grid.settings.detail_sample_distance > 0 && footprint.core_heights_over(plane).width() > tolerance) {
    mesh.refine(sample_floor(edges, grid.settings.detail_sample_distance * grid.cell), tolerance, max_detail_vertices);
  }
  return std::move(mesh).finish();
}

Plane fit_detail_plane(const DetailMesh& detail) {
  Moments moments;
  for (const DVec3& vertex : detail.vertices) moments.add(vertex - detail.vertices.front(), 1);
  return moments.fit(detail.vertices.front()).plane;
}

}  // namespace wend::baking
