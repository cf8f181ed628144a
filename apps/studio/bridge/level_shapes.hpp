#pragma once

#include "wend/bake/level.hpp"
#include "wend/core/debug_shapes.hpp"

namespace wend::studio {

inline constexpr Color level_color{172, 177, 189};

/// The page draws only a level's fronts, so a double-sided triangle is added twice.
inline void draw_triangles(const LevelObject& object, Color color, DebugShapes& shapes) {
  for (const auto& [corners, double_sided] : object.triangles) {
    shapes.triangles.push_back({corners, color});
    if (double_sided) shapes.triangles.push_back({{corners[0], corners[2], corners[1]}, color});
  }
}

}  // namespace wend::studio
