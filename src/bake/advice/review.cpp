// Guesses about a level's units and axes, from its shape alone.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bake/advice/advice.hpp"

namespace wend {
namespace baking {
namespace {

class Shape {
 public:
  explicit Shape(const BakeSettings& settings) : agent_height_(settings.agent_height) {}

  void add(const std::array<DVec3, 3>& corners, bool double_sided) {
    const DVec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const double area = glm::length(normal) / 2;
    if (!std::isfinite(area) || area == 0) return;
    for (const DVec3& corner : corners) box_.add(corner);
    ++triangles_;
    large_triangles_ += area > 10 * agent_height_ * agent_height_ ? 1 : 0;
    for (int axis = 0; axis < 3; ++axis) {
      if (normal[axis] > 1.4 * area || (double_sided && normal[axis] < -1.4 * area)) facing_[axis] += area;
    }
    if (normal.y < -1.4 * area) facing_down_ += area;
    if (normal.z < -1.4 * area) facing_back_ += area;
  }

  [[nodiscard]] bool empty() const { return triangles_ == 0; }
  [[nodiscard]] DVec3 size() const { return box_.size(); }
  [[nodiscard]] bool seems_z_up() const {
    return std::max(facing_.z, facing_back_) > 1.5 * std::max(facing_.y, facing_.x) && size().z < size().y;
  }
  /// Huge, tall, and made of triangles much larger than the agent.
  [[nodiscard]] bool seems_centimetres() const {
    return std::max(size().x, size().z) > 200 * agent_height_ && 2 * large_triangles_ > triangles_ &&
           (size().y > 50 * agent_height_ || size().y == 0);
  }
  [[nodiscard]] bool seems_tiny() const { return std::max(size().x, size().z) < agent_height_; }
  [[nodiscard]] bool seems_inside_out() const { return facing_down_ > 10 * facing_.y; }

 private:
  double agent_height_;
  Box box_;
  std::size_t triangles_ = 0;
  std::size_t large_triangles_ = 0;
  DVec3 facing_{0};  ///< Area within 45 degrees of each positive axis.
  double facing_down_ = 0;
  double facing_back_ = 0;  ///< Toward -Z, as floors do after a needless `--up z`.
};

constexpr std::string_view z_up_remedy =
    "most of its area faces along Z, so pass --up z if Z is up in this file, and else leave it out";

std::string size_of(const Shape& shape) {
  return fmt::format("{:.4g} by {:.4g} m and {:.4g} m high", shape.size().x, shape.size().z, shape.size().y);
}

std::string reason_for_no_floor(const Shape& shape, const Scene& scene, const Grid& grid) {
  const BakeSettings& settings = grid.settings;
  if (scene.triangles.empty()) {
    return "the level has no triangles to bake; check that its objects are not all markers, dynamic or ignored";
  }
  if (shape.empty()) return "none of its triangles has any area; check that no object is scaled to zero";
  if (shape.seems_z_up()) return std::string(z_up_remedy);
  if (shape.seems_tiny())
    return fmt::format("the level is only {}; pass --scale to bring it to metres", size_of(shape));
  if (shape.seems_inside_out()) return "its floors face down; flip their normals, or make their material double-sided";
  if (std::ranges::none_of(scene.triangles, [&](const SceneTriangle& each) { return each.walkable_for(grid); })) {
    return fmt::format("no triangle faces up within --max-slope {}; raise that, or pass --up z if Z is up in this file",
                       settings.max_slope);
  }
  if (settings.bounds)
    return fmt::format("there is no floor for the agent inside --bounds; the level is {}", size_of(shape));
  return fmt::format(
      "no floor has room for an agent {} m high and {} m in radius, in a level {}; check --scale, --up, "
      "--agent-height, --agent-radius and --min-region-area",
      settings.agent_height, settings.agent_radius, size_of(shape));
}

}  // namespace

Error explain_nothing_walkable(const Scene& scene, const Grid& grid) {
  Shape shape(grid.settings);
  for (const SceneTriangle& triangle : scene.triangles) shape.add(triangle.corners, triangle.double_sided);
  return {ErrorCode::nothing_walkable, "nothing is walkable: " + reason_for_no_floor(shape, scene, grid)};
}

}  // namespace baking

std::vector<Advice> review_level(const Level& level, const BakeSettings& settings) {
  baking::Shape shape(settings);
  for (const LevelObject& object : level.objects) {
    if (!object.baked()) continue;
    for (const Triangle& triangle : object.triangles) shape.add(triangle.corners, triangle.double_sided);
  }
  std::vector<Advice> advice;
  if (shape.empty()) return advice;
  if (shape.seems_centimetres()) {
    advice.push_back(
        {"scale", fmt::format("the level is {}; if it is in centimetres, pass --scale 0.01", size_of(shape))});
  }
  if (shape.seems_z_up()) {
    advice.push_back({"up_axis", fmt::format("the level seems to stand on its side: {}", baking::z_up_remedy)});
  }
  return advice;
}

}  // namespace wend
