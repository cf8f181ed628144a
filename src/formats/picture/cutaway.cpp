#include "formats/picture/cutaway.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <utility>

namespace wend::picture {
namespace {

constexpr double walkable_upness = 0.65;
// The rest are in metres.
constexpr double plane_tolerance = 0.3;  // A shape this near a face lies on it.
constexpr double verge = 0.45;           // Bare floor between a region and its wall or ledge.
constexpr double headroom = 1.5;
constexpr double knee = 0.55;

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

double ground_area(const Face& face) {
  return glm::abs(cross(ground(face.corners[1] - face.corners[0]), ground(face.corners[2] - face.corners[0]))) / 2;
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
  std::vector<Face> kept;
  double roofed = 0;
  for (const Face& face : scene.level) {
    if (is_roof(face, floors, level)) {
      roofed += ground_area(face);
    } else {
      kept.push_back(face);
    }
  }
  double area = 0;
  for (const Face& face : scene.solids) area += ground_area(face);
  // A few treetops or awnings help to tell places apart, and shapes show through them well enough.
  if (roofed > 0.05 * area) scene.level = std::move(kept);
}

double veil_opacity(DVec3 point, double upness, double gap, const FloorMap& floors) {
  if (gap < plane_tolerance) return 0;
  if (upness >= wall_upness) {
    const std::optional<double> beneath = floors.floor(ground(point), -infinity, point.y);
    if (beneath && point.y - *beneath < headroom && point.y - *beneath > gap / 4) return 0;
    // An upper floor's verge stays nearly solid, to set it off from the floor below.
    if (beside_floor(point, floors)) return 0.85;
    if (beneath && upness > walkable_upness) return 0;
  }
  return glm::mix(0.82, 0.58, std::min(1.0, (gap - plane_tolerance) / 2));
}

std::vector<DebugShapes::Line> wall_sections(const std::vector<Face>& level, const FloorMap& floors, Color color) {
  std::vector<DebugShapes::Line> lines;
  for (const Face& face : level) {
    if (glm::abs(face.normal.y) > 0.5) continue;
    const auto [low, high] = std::minmax({face.corners[0].y, face.corners[1].y, face.corners[2].y});
    std::optional<double> lowest;
    for (const DVec3& point : probes(face)) {
      for (const double reach : {verge, 2 * verge}) {
        const std::optional<double> floor = floors.floor_near(ground(point), reach, low - knee, high - knee);
        if (floor) lowest = std::min(*floor, lowest.value_or(infinity));
      }
    }
    if (!lowest) continue;
    const double height = *lowest + knee;
    std::vector<DVec3> ends;
    for (std::size_t i = 0; i < 3; ++i) {
      const DVec3 from = face.corners[i];
      const DVec3 to = face.corners[(i + 1) % 3];
      if ((from.y < height) != (to.y < height)) ends.push_back(glm::mix(from, to, (height - from.y) / (to.y - from.y)));
    }
    // Where a floor runs across, it is a riser or holds that floor up.
    if (ends.size() != 2 || floors.floor(ground(ends[0] + ends[1]) / 2.0, -infinity, infinity)) continue;
    lines.push_back({ends[0], ends[1], color, 1.4F});
  }
  return lines;
}

}  // namespace wend::picture
