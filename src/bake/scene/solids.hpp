#pragma once

#include <array>
#include <span>
#include <vector>

#include "bake/scene/scene.hpp"

namespace wend::baking {

/// Corners with the same key count as one.
using WeldKey = std::array<std::int64_t, 3>;
[[nodiscard]] WeldKey weld_key(const DVec3& position);

/// Finds the closed surfaces among the single-sided triangles, and sets each triangle's `shell` and `shell_volume`. A
/// surface is closed when every edge is run as often one way as the other. Returns the number after the last shell's.
Index find_shells(std::vector<SceneTriangle>& triangles, Index first_shell);

/// Whether the smallest shell round `point` faces outward. So a room in a block is open, and a crate in it is solid.
/// `nearby` must hold every triangle straight above the point.
[[nodiscard]] bool inside_solid(const Scene& scene, std::span<const Index> nearby, DVec3 point);

}  // namespace wend::baking
