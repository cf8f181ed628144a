#include "navmesh/box_tree.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace wend::navigation {

BoxTree::BoxTree(std::span<const Box> boxes) {
  std::vector<Index> order(boxes.size());
  std::iota(order.begin(), order.end(), 0U);
  std::vector<std::span<Index>> contents{order};
  nodes_.reserve(2 * boxes.size());
  nodes_.emplace_back();
  for (std::size_t next = 0; next < nodes_.size(); ++next) {
    const std::span<Index> items = contents[next];
    Node& node = nodes_[next];
    for (const Index item : items)
      node.box = {glm::min(node.box.min, boxes[item].min), glm::max(node.box.max, boxes[item].max)};
    node.item = items.front();
    if (items.size() == 1) continue;

    const DVec3 size = node.box.size();
    const int flat_axis = size.x > size.z ? 0 : 2;
    const int axis = size.y > size[flat_axis] ? 1 : flat_axis;
    const auto place = [&](Index item) { return std::pair(boxes[item].min[axis] + boxes[item].max[axis], item); };
    const std::size_t half = items.size() / 2;
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {}, place);
    contents.insert(contents.end(), {items.first(half), items.subspan(half)});
    node.children = count_of(nodes_);
    nodes_.resize(nodes_.size() + 2);
  }
}

}  // namespace wend::navigation
