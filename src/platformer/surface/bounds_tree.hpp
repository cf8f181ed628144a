#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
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

/// Finds which of many numbered rectangles overlap another. It is an R-tree (Guttman 1984), packed along a
/// space-filling curve to begin with.
class BoundsTree {
 public:
  BoundsTree() = default;
  explicit BoundsTree(std::span<const Bounds> items);

  [[nodiscard]] Bounds bounds() const { return bounds_; }

  /// It gets the next number.
  void add(const Bounds& bounds);
  /// The last item takes over the number.
  void remove(std::uint32_t item);

  /// Calls `visitor` with the number of each.
  template <class Visitor>
  void visit(const Bounds& area, const Visitor& visitor) const {
    if (!leaves_.empty() && bounds_.overlaps(area)) descend(nodes_[root_], area, visitor);
  }
  [[nodiscard]] bool overlaps(const Bounds& area) const;
  /// Those within `margin` of any of the areas, each once and in order.
  [[nodiscard]] std::vector<std::uint32_t> near(std::span<const Bounds> areas, double margin) const;

 private:
  static constexpr std::uint32_t fan_out = 8;
  static constexpr std::uint32_t no_node = 0xFFFFFFFF;

  struct Entry {
    Bounds bounds;
    std::uint32_t child = 0;  ///< An item in a leaf, or else a node.
  };
  struct Node {
    std::uint32_t count = 0;
    std::uint32_t parent = no_node;
    bool leaf = true;
    std::array<Entry, fan_out> entries;

    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] Entry& entry_of(std::uint32_t child);
  };

  template <class Visitor>
  void descend(const Node& node, const Bounds& area, const Visitor& visitor) const {
    for (const Entry& entry : std::span(node.entries).first(node.count)) {
      if (!entry.bounds.overlaps(area)) continue;
      if (node.leaf) {
        visitor(entry.child);
      } else {
        descend(nodes_[entry.child], area, visitor);
      }
    }
  }

  std::uint32_t make_node(bool leaf);
  void append(std::uint32_t node, const Entry& entry);
  void insert(std::uint32_t node, const Entry& entry);
  void refit(std::uint32_t node);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> free_nodes_;
  std::vector<std::uint32_t> leaves_;  ///< Of each item.
  std::uint32_t root_ = no_node;
  Bounds bounds_;
};

/// Of anything with two ends. Other kinds of item overload it.
template <class Item>
[[nodiscard]] Bounds bounds_of(const Item& item) {
  return Bounds::of(item.from, item.to);
}

template <class Item>
[[nodiscard]] BoundsTree tree_of(const std::vector<Item>& items) {
  std::vector<Bounds> bounds;
  bounds.reserve(items.size());
  for (const Item& item : items) bounds.push_back(bounds_of(item));
  return BoundsTree(bounds);
}

/// Removes an element as `BoundsTree::remove` does an item.
template <class Item>
void swap_remove(std::vector<Item>& items, std::uint32_t index) {
  items[index] = items.back();
  items.pop_back();
}

/// Items in no order, which can be found by where they are.
template <class Item>
class SpatialSet {
 public:
  SpatialSet() = default;
  explicit SpatialSet(std::vector<Item> items) : items_(std::move(items)), tree_(tree_of(items_)) {}

  [[nodiscard]] std::span<const Item> items() const { return items_; }
  [[nodiscard]] const BoundsTree& tree() const { return tree_; }

  void add(const Item& item) {
    items_.push_back(item);
    tree_.add(bounds_of(item));
  }

  /// Removes one that equals it, which there must be.
  void remove(const Item& item) {
    std::uint32_t found = 0;
    tree_.visit(bounds_of(item), [&](std::uint32_t index) { found = items_[index] == item ? index : found; });
    swap_remove(items_, found);
    tree_.remove(found);
  }

 private:
  std::vector<Item> items_;
  BoundsTree tree_;
};

}  // namespace wend::platformer
