#include "formats/picture/cutaway.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>

namespace wend::picture {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
// All in metres.
constexpr double plane_tolerance = 0.3;  // A shape this near a face lies on it.
constexpr double verge = 0.45;           // Bare floor between a region and its wall or ledge.
constexpr double headroom = 1.5;
constexpr double waist = 0.9;

/// Ten points spread over a face.
std::array<DVec3, 10> probes(const Face& face) {
  std::array<DVec3, 10> points{};
  std::size_t count = 0;
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; i + j < 4; ++j) {
      points[count++] = face.corners[0] + (face.corners[1] - face.corners[0]) * ((i + 1.0 / 3) / 4) +
                        (face.corners[2] - face.corners[0]) * ((j + 1.0 / 3) / 4);
    }
  }
  return points;
}

bool beside_floor(DVec3 point, const FloorMap& floors) {
  return floors.floor_near(ground(point), verge, point.y - plane_tolerance, point.y + plane_tolerance).has_value();
}

bool is_roof(const Face& face, const FloorMap& floors, const FloorMap& level) {
  if (face.upness() < wall_upness) return false;
  int overhead = 0;
  for (const DVec3& point : probes(face)) {
    if (beside_floor(point, floors)) return false;
    // With none of the level beneath it, this is the true floor of a region whose plane has sunk.
    if (floors.floor(ground(point), -infinity, point.y - headroom) &&
        level.floor(ground(point), -infinity, point.y - headroom)) {
      ++overhead;
    }
  }
  return overhead >= 4;
}

}  // namespace

void remove_roofs(Scene& scene, const FloorMap& floors) {
  if (scene.solids.empty()) return;
  const FloorMap level(scene.level, scene.box);
  std::erase_if(scene.level, [&](const Face& face) { return is_roof(face, floors, level); });
}

double veil_opacity(DVec3 point, double upness, double gap, const FloorMap& floors) {
  if (gap < plane_tolerance) return 0;
  if (upness >= wall_upness) {
    const std::optional<double> beneath = floors.floor(ground(point), -infinity, point.y);
    if (beneath && point.y - *beneath < headroom && point.y - *beneath > gap / 4) return 0;
    // An upper floor's verge stays nearly solid, to set it off from the floor below.
    if (beside_floor(point, floors)) return 0.85;
    if (beneath) return 0;
    return 0.6;
  }
  return glm::mix(0.7, 0.4, std::min(1.0, (gap - plane_tolerance) / 2));
}

std::vector<DebugShapes::Line> wall_sections(const std::vector<Face>& level, const FloorMap& floors, Color color) {
  std::vector<DebugShapes::Line> lines;
  for (const Face& face : level) {
    if (glm::abs(face.normal.y) > 0.5) continue;
    const auto [low, high] = std::minmax({face.corners[0].y, face.corners[1].y, face.corners[2].y});
    std::optional<double> lowest;
    for (const DVec3& point : probes(face)) {
      const std::optional<double> floor = floors.floor_near(ground(point), verge, low - waist, high - waist);
      if (floor) lowest = std::min(*floor, lowest.value_or(infinity));
    }
    if (!lowest) continue;
    const double height = *lowest + waist;
    std::vector<DVec3> ends;
    for (std::size_t i = 0; i < 3; ++i) {
      const DVec3 from = face.corners[i];
      const DVec3 to = face.corners[(i + 1) % 3];
      if ((from.y < height) != (to.y < height)) ends.push_back(glm::mix(from, to, (height - from.y) / (to.y - from.y)));
    }
    if (ends.size() == 2) lines.push_back({ends[0], ends[1], color, 1.6F});
  }
  return lines;
}

}  // namespace wend::picture
