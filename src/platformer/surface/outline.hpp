#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "wend/core/vector.hpp"

namespace wend::platformer {

/// Things this near each other touch. It is some ten steps of the lattice that solids are united on.
inline constexpr double touch_distance = 1e-5;

/// An axis-aligned rectangle. It starts empty.
struct Bounds {
  DVec2 min{std::numeric_limits<double>::infinity()};
  DVec2 max{-std::numeric_limits<double>::infinity()};

  [[nodiscard]] static Bounds of(DVec2 a, DVec2 b) { return {glm::min(a, b), glm::max(a, b)}; }
  [[nodiscard]] bool empty() const { return min.x > max.x; }
  [[nodiscard]] Bounds grown(double margin) const { return {min - margin, max + margin}; }
  [[nodiscard]] bool overlaps(const Bounds& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
  }
  void add(DVec2 point) { add(Bounds{point, point}); }
  void add(const Bounds& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
};

/// Finds which of many fixed rectangles overlap another.
class BoundsTree {
 public:
  BoundsTree() = default;
  explicit BoundsTree(std::span<const Bounds> items);

  [[nodiscard]] Bounds bounds() const { return levels_.empty() ? Bounds{} : levels_.back().front(); }

  /// Calls `visitor` with the index of each.
  template <class Visitor>
  void visit(const Bounds& area, const Visitor& visitor) const {
    if (bounds().overlaps(area)) descend(levels_.size() - 1, 0, area, visitor);
  }

 private:
  static constexpr std::size_t fan_out = 8;

  template <class Visitor>
  void descend(std::size_t level, std::size_t node, const Bounds& area, const Visitor& visitor) const {
    if (level == 0) {
      visitor(order_[node]);
      return;
    }
    const std::vector<Bounds>& below = levels_[level - 1];
    for (std::size_t child = node * fan_out; child < below.size() && child < (node + 1) * fan_out; ++child) {
      if (below[child].overlaps(area)) descend(level - 1, child, area, visitor);
    }
  }

  std::vector<std::uint32_t> order_;         ///< The items along a space-filling curve.
  std::vector<std::vector<Bounds>> levels_;  ///< From the items, in that order, up to the root.
};

/// A piece of the boundary of the united solids, with the open side on its left.
struct OutlineEdge {
  DVec2 from{};
  DVec2 to{};
  bool thin = false;  ///< One side of a chain, which has no inside. The other side is an edge too.
};

/// All that blocks a body. One-way platforms are no part of it.
class Outline {
 public:
  Outline() = default;
  explicit Outline(std::vector<OutlineEdge> edges);

  [[nodiscard]] std::span<const OutlineEdge> edges() const { return edges_; }
  [[nodiscard]] Bounds bounds() const { return tree_.bounds(); }

  /// Calls `visitor` with each edge whose bounds overlap `area`.
  template <class Visitor>
  void visit(const Bounds& area, const Visitor& visitor) const {
    tree_.visit(area, [&](std::uint32_t index) { visitor(edges_[index]); });
  }

  /// Whether a point is inside a solid. It is quickest if an edge is near in the direction `toward`, of length 1.
  [[nodiscard]] bool contains(DVec2 point, DVec2 toward = {0, -1}) const;

 private:
  std::vector<OutlineEdge> edges_;
  BoundsTree tree_;
};

}  // namespace wend::platformer
