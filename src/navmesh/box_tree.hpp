#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wend/core/vector.hpp"

namespace wend::navigation {

using Index = std::uint32_t;
inline constexpr Index none = 0xFFFFFFFF;

template <class Container>
[[nodiscard]] Index count_of(const Container& items) {
  return static_cast<Index>(items.size());
}
template <class... Items>
[[nodiscard]] std::size_t bytes_of(const std::vector<Items>&... lists) {
  return ((lists.capacity() * sizeof(Items)) + ...);
}

[[nodiscard]] inline double squared(DVec2 vector) { return glm::dot(vector, vector); }

/// The point of the segment that is nearest to `point`.
[[nodiscard]] inline DVec2 nearest_on(DVec2 from, DVec2 to, DVec2 point) {
  const double along = glm::dot(point - from, to - from);
  if (along <= 0) return from;
  return along >= squared(to - from) ? to : from + (to - from) * (along / squared(to - from));
}

[[nodiscard]] inline double squared_gap(const Box& a, const Box& b) {
  const DVec3 gap = glm::max(glm::max(a.min - b.max, b.min - a.max), DVec3(0));
  return glm::dot(gap, gap);
}

/// A bounding volume hierarchy over boxes that do not move.
class BoxTree {
 public:
  /// There must be a box.
  explicit BoxTree(std::span<const Box> boxes);

  [[nodiscard]] const Box& bounds() const { return nodes_.front().box; }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(nodes_); }

  /// Calls `visit(index)` for the boxes within a distance of `around`, roughly the nearest first. `visit` may lower
  /// `squared_reach`.
  template <class Visit>
  void visit_near(const Box& around, const double& squared_reach, Visit visit) const {
    std::array<Index, 40> pending{};  // The tree is balanced.
    for (std::size_t count = 1; count > 0;) {
      const Node& node = nodes_[pending[--count]];
      if (squared_gap(node.box, around) > squared_reach) continue;
      if (node.children == none) {
        visit(node.item);
        continue;
      }
      const bool second_nearer =
          squared_gap(nodes_[node.children + 1].box, around) < squared_gap(nodes_[node.children].box, around);
      pending[count++] = node.children + (second_nearer ? 0 : 1);
      pending[count++] = node.children + (second_nearer ? 1 : 0);
    }
  }

 private:
  struct Node {
    Box box;
    Index children = none;  ///< The first of two.
    Index item = 0;
  };

  std::vector<Node> nodes_;
};

}  // namespace wend::navigation
