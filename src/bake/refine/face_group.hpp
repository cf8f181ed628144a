#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bake/regions/mesh.hpp"

namespace wend::baking {

using FaceList = InlineVector<Index, 8>;

/// The outline of some connected faces taken together, holes included.
[[nodiscard]] std::vector<Ring> group_outline(const Mesh& mesh, std::span<const Index> group);

/// The faces round a point.
struct Star {
  FaceList faces;
  InlineVector<Point, 8> spokes;  ///< The far ends of the edges that meet there. On a wall, only of the wall's two.
  bool on_wall = false;
};
/// Nothing if the point is on a seam, or has a newer face than this one.
[[nodiscard]] std::optional<Star> star_of(const Mesh& mesh, Index face, Point centre);

}  // namespace wend::baking
