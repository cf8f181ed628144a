#pragma once

#include <array>
#include <limits>
#include <vector>

#include "wend/bake/level.hpp"
#include "wend/core/debug_shapes.hpp"

namespace wend::picture {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

struct Face {
  std::array<DVec3, 3> corners{};
  DVec3 normal{};  ///< Of length 1.
  Color color;
  bool double_sided = false;

  /// How nearly the front faces up: 1 for a floor, 0 for a wall, -1 for a ceiling.
  [[nodiscard]] double upness() const { return double_sided ? glm::abs(normal.y) : normal.y; }
};

/// Faces with less upness count as walls.
inline constexpr double wall_upness = 0.17;

/// What a view shows. Every coordinate is finite, and every face has area.
struct Scene {
  std::vector<Face> level;
  std::vector<Face> solids;  ///< The shapes' triangles that hide what lies behind them.
  std::vector<Face> tints;   ///< Those that are mostly clear, from the lowest up.
  std::vector<DebugShapes::Line> lines;
  std::vector<DebugShapes::Line> highlights;
  std::vector<DebugShapes::Label> labels;
  std::vector<DVec3> framed;  ///< Points that are in view, though nothing is drawn there.
  Box box;                    ///< Round all of the above.
};

/// The shapes that can be drawn, and the part of the baked level that lies round them.
[[nodiscard]] Scene make_scene(const Level& level, const DebugShapes& shapes,
                               const std::vector<DebugShapes::Line>& highlights = {},
                               const std::vector<DVec3>& framed = {});

/// The parts of the faces inside a box, whose sides may be infinite.
[[nodiscard]] std::vector<Face> crop(const std::vector<Face>& faces, const Box& box);

/// The shapes between two heights, without the level.
[[nodiscard]] Scene shapes_between(const Scene& scene, double low, double high);

/// Calls `visit` with every corner, line end and label position.
template <class Visit>
void for_each_point(const Scene& scene, const Visit& visit) {
  for (const std::vector<Face>* faces : {&scene.level, &scene.solids, &scene.tints}) {
    for (const Face& face : *faces) {
      for (const DVec3& corner : face.corners) visit(corner);
    }
  }
  for (const std::vector<DebugShapes::Line>* lines : {&scene.lines, &scene.highlights}) {
    for (const DebugShapes::Line& line : *lines) {
      visit(line.from);
      visit(line.to);
    }
  }
  for (const DVec3& point : scene.framed) visit(point);
  for (const DebugShapes::Label& label : scene.labels) visit(label.position);
}

}  // namespace wend::picture
