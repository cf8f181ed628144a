#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "platformer/surface/bounds_tree.hpp"

namespace wend::platformer {

/// A piece of the boundary of the united solids, with the open side on its left.
struct OutlineEdge {
  DVec2 from{};
  DVec2 to{};
  bool thin = false;  ///< One side of a chain, which has no inside. The other side is an edge too.
  bool operator==(const OutlineEdge&) const = default;
};

/// All that blocks a body. One-way platforms are no part of it.
class Outline : public SpatialSet<OutlineEdge> {
 public:
  using SpatialSet::SpatialSet;

  [[nodiscard]] std::span<const OutlineEdge> edges() const { return items(); }
  [[nodiscard]] Bounds bounds() const { return tree().bounds(); }

  /// Calls `visitor` with each edge whose bounds overlap `area`.
  template <class Visitor>
  void visit(const Bounds& area, const Visitor& visitor) const {
    tree().visit(area, [&](std::uint32_t index) { visitor(edges()[index]); });
  }

  /// Whether a point is inside a solid. It is quickest if an edge is near in the direction `toward`, of length 1.
  [[nodiscard]] bool contains(DVec2 point, DVec2 toward = {0, -1}) const;
};

}  // namespace wend::platformer
