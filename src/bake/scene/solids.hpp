#pragma once

#include <span>
#include <vector>

#include "bake/scene/scene.hpp"

namespace wend::baking {

/// Finds the closed surfaces among the single-sided triangles, sets each triangle's `shell`, and returns the shells'
/// signed volumes. A surface is closed when every edge is run as often one way as the other.
[[nodiscard]] std::vector<double> find_shells(std::vector<SceneTriangle>& triangles);

/// Whether the smallest shell round `point` faces outward. So a room in a block is open, and a crate in it is solid.
/// `nearby` must hold every triangle straight above the point.
[[nodiscard]] bool inside_solid(const Scene& scene, std::span<const Index> nearby, DVec3 point);

}  // namespace wend::baking
