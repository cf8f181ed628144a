#pragma once

#include <vector>

#include "formats/picture/floor_map.hpp"
#include "formats/picture/scene.hpp"

namespace wend::picture {

// In all of these, `floors` maps the scene's solid shapes.

/// Removes the level's faces that roof the shapes over and carry none themselves, unless they are few.
void remove_roofs(Scene& scene, const FloorMap& floors);

/// How opaque to draw a point of the level, 0 to 1, that stands in front of a shape and `gap` metres higher than it.
/// A floor is clear above its own region, however far the region's plane has sunk, and a wall fades as it rises.
[[nodiscard]] double veil_opacity(DVec3 point, double upness, double gap, const FloorMap& floors);

/// The walls of a floor plan: where they cross knee height above the floor beside them.
[[nodiscard]] std::vector<DebugShapes::Line> wall_sections(const std::vector<Face>& level, const FloorMap& floors,
                                                           Color color);

}  // namespace wend::picture
