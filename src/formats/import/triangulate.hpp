#pragma once

#include <span>
#include <vector>

#include "wend/bake/level.hpp"

namespace wend::importing {

/// Appends the n - 2 triangles of a face with n corners, at least 3, wound as the face is.
///
/// A face that its first corner sees whole, as any convex one does, is fanned from there. Others are cut by ear
/// clipping (Meisters, "Polygons Have Ears", 1975), and may touch themselves, as one with a bridged hole does. Of a
/// face that crosses itself, what has no ears is fanned.
void triangulate(std::span<const DVec3> corners, std::vector<Triangle>& triangles);

}  // namespace wend::importing
