#include "formats/picture/scene.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "formats/picture/polygon.hpp"

namespace wend::picture {
namespace {

constexpr double max_coordinate = 1e9;
constexpr int least_solid_alpha = 128;
constexpr float max_line_width = 32;

/// False for NaN too.
bool drawable(DVec3 point) {
  return std::abs(point.x) <= max_coordinate && std::abs(point.y) <= max_coordinate &&
         std::abs(point.z) <= max_coordinate;
}

void add_face(std::vector<Face>& faces, const std::array<DVec3, 3>& corners, Color color, bool double_sided) {
  if (!std::all_of(corners.begin(), corners.end(), drawable)) return;
  const DVec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  const double length = glm::length(normal);
  if (length > 1e-18) faces.push_back({corners, normal / length, color, double_sided});
}

Box bounds(const Scene& scene) {
  Box box;
  for_each_point(scene, [&](DVec3 point) { box.add(point); });
  return box;
}

/// Enough of the level to show the walls round the shapes, and the ground they stand on.
Box surroundings(const Box& shapes) {
  const double span = std::max(shapes.size().x, shapes.size().z);
  const double aside = std::max(1.5, 0.04 * span);
  return shapes.grown({aside, std::max(4.0, 0.12 * span), aside});
}

double mean_height(const Face& face) { return (face.corners[0].y + face.corners[1].y + face.corners[2].y) / 3; }

using Lines = std::vector<DebugShapes::Line>;

Lines drawable_lines(const Lines& lines) {
  Lines kept;
  for (const DebugShapes::Line& line : lines) {
    if (!drawable(line.from) || !drawable(line.to) || std::isnan(line.width) || line.width <= 0) continue;
    kept.push_back({line.from, line.to, line.color, std::min(line.width, max_line_width)});
  }
  return kept;
}

Lines lines_between(const Lines& lines, double low, double high) {
  Lines kept;
  for (const DebugShapes::Line& line : lines) {
    if (std::max(line.from.y, line.to.y) < low || std::min(line.from.y, line.to.y) > high) continue;
    const auto within = [&](DVec3 end) {
      const double height = std::clamp(end.y, low, high);
      return height == end.y ? end : glm::mix(line.from, line.to, (height - line.from.y) / (line.to.y - line.from.y));
    };
    kept.push_back({within(line.from), within(line.to), line.color, line.width});
  }
  return kept;
}

}  // namespace

Scene make_scene(const Level& level, const DebugShapes& shapes, const Lines& highlights,
                 const std::vector<DVec3>& framed) {
  Scene scene;
  for (const DebugShapes::Triangle& triangle : shapes.triangles) {
    if (triangle.color.a == 0) continue;
    add_face(triangle.color.a >= least_solid_alpha ? scene.solids : scene.tints, triangle.corners, triangle.color,
             true);
  }
  std::stable_sort(scene.tints.begin(), scene.tints.end(),
                   [](const Face& a, const Face& b) { return mean_height(a) < mean_height(b); });
  scene.lines = drawable_lines(shapes.lines);
  scene.highlights = drawable_lines(highlights);
  std::ranges::copy_if(framed, std::back_inserter(scene.framed), drawable);
  for (const DebugShapes::Label& label : shapes.labels) {
    if (drawable(label.position)) scene.labels.push_back(label);
  }
  const Box frame = bounds(scene);

  for (const LevelObject& object : level.objects) {
    if (!object.baked()) continue;
    for (const Triangle& triangle : object.triangles)
      add_face(scene.level, triangle.corners, {}, triangle.double_sided);
  }
  if (!frame.empty()) scene.level = crop(scene.level, surroundings(frame));
  scene.box = bounds(scene);
  return scene;
}

std::vector<Face> crop(const std::vector<Face>& faces, const Box& box) {
  std::vector<Face> kept;
  for (const Face& face : faces) {
    Box own;
    for (const DVec3& corner : face.corners) own.add(corner);
    if (Box{glm::max(own.min, box.min), glm::min(own.max, box.max)}.empty()) continue;
    if (box.contains(own.min) && box.contains(own.max)) {
      kept.push_back(face);
      continue;
    }
    std::vector<DVec3> polygon(face.corners.begin(), face.corners.end());
    for (int axis = 0; axis < 3; ++axis) {
      polygon = clip(polygon, [&](DVec3 point) { return point[axis] - box.min[axis]; });
      polygon = clip(polygon, [&](DVec3 point) { return box.max[axis] - point[axis]; });
    }
    for (std::size_t i = 2; i < polygon.size(); ++i) {
      kept.push_back({{polygon[0], polygon[i - 1], polygon[i]}, face.normal, face.color, face.double_sided});
    }
  }
  return kept;
}

Scene shapes_between(const Scene& scene, double low, double high) {
  const Box slab{{-infinity, low, -infinity}, {infinity, high, infinity}};
  Scene part;
  part.solids = crop(scene.solids, slab);
  part.tints = crop(scene.tints, slab);
  part.lines = lines_between(scene.lines, low, high);
  part.highlights = lines_between(scene.highlights, low, high);
  for (const DebugShapes::Label& label : scene.labels) {
    if (slab.contains(label.position)) part.labels.push_back(label);
  }
  part.box = bounds(part);
  return part;
}

}  // namespace wend::picture
