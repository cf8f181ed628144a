#include "platformer/surface/bounds_tree.hpp"

#include <numeric>

namespace wend::platformer {
namespace {

/// Puts a zero before each of 16 bits.
std::uint32_t spread(std::uint32_t bits) {
  bits = (bits | bits << 8) & 0x00FF00FF;
  bits = (bits | bits << 4) & 0x0F0F0F0F;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

/// The items in Morton order of their centres, by a radix sort, which takes linear time.
std::vector<std::uint32_t> curve_order(std::span<const Bounds> items) {
  Bounds all;
  for (const Bounds& item : items) all.add(item);
  const double scale = 65535 / std::max({all.max.x - all.min.x, all.max.y - all.min.y, touch_distance});
  std::vector<std::uint32_t> keys;
  keys.reserve(items.size());
  for (const Bounds& item : items) {
    const DVec2 place = ((item.min + item.max) / 2.0 - all.min) * scale;
    keys.push_back(spread(static_cast<std::uint32_t>(place.x)) | spread(static_cast<std::uint32_t>(place.y)) << 1);
  }
  std::vector<std::uint32_t> order(items.size());
  std::vector<std::uint32_t> sorted(items.size());
  std::iota(order.begin(), order.end(), 0U);
  for (unsigned shift = 0; shift < 32; shift += 8) {
    std::array<std::uint32_t, 257> starts{};
    for (const std::uint32_t key : keys) ++starts[(key >> shift & 0xFF) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const std::uint32_t item : order) sorted[starts[keys[item] >> shift & 0xFF]++] = item;
    order.swap(sorted);
  }
  return order;
}

double girth(const Bounds& bounds) { return bounds.max.x - bounds.min.x + bounds.max.y - bounds.min.y; }

}  // namespace

Bounds BoundsTree::Node::bounds() const {
  Bounds all;
  for (std::uint32_t i = 0; i < count; ++i) all.add(entries[i].bounds);
  return all;
}

BoundsTree::Entry& BoundsTree::Node::entry_of(std::uint32_t child) {
  return *std::ranges::find(entries, child, &Entry::child);
}

BoundsTree::BoundsTree(std::span<const Bounds> items) : leaves_(items.size()) {
  if (items.empty()) return;
  nodes_.reserve(items.size() / (fan_out - 1) + 16);
  for (const std::uint32_t item : curve_order(items)) {
    if (root_ == no_node || nodes_[root_].count == fan_out) root_ = make_node(true);
    append(root_, {items[item], item});
  }
  for (std::uint32_t first = 0; first != root_;) {
    const std::uint32_t end = root_ + 1;
    for (std::uint32_t node = first; node < end; ++node) {
      if ((node - first) % fan_out == 0) root_ = make_node(false);
      append(root_, {nodes_[node].bounds(), node});
    }
    first = end;
  }
  bounds_ = nodes_[root_].bounds();
}

void BoundsTree::add(const Bounds& bounds) {
  if (root_ == no_node) root_ = make_node(true);
  const auto growth = [&](const Entry& entry) {
    Bounds both = entry.bounds;
    both.add(bounds);
    return std::pair(girth(both) - girth(entry.bounds), girth(both));
  };
  std::uint32_t node = root_;
  while (!nodes_[node].leaf) {
    node = std::ranges::min(std::span(nodes_[node].entries).first(nodes_[node].count), {}, growth).child;
  }
  leaves_.push_back(node);
  insert(node, {bounds, static_cast<std::uint32_t>(leaves_.size() - 1)});
}

void BoundsTree::remove(std::uint32_t item) {
  std::uint32_t at = leaves_[item];
  for (std::uint32_t child = item;; child = std::exchange(at, nodes_[at].parent)) {
    Node& node = nodes_[at];
    node.entry_of(child) = node.entries[node.count - 1];
    if (--node.count > 0 || at == root_) break;
    free_nodes_.push_back(at);
  }
  if (nodes_[root_].count == 0) nodes_[root_].leaf = true;
  refit(at);
  const auto last = static_cast<std::uint32_t>(leaves_.size() - 1);
  if (item != last) nodes_[leaves_[last]].entry_of(last).child = item;
  swap_remove(leaves_, item);
}

bool BoundsTree::overlaps(const Bounds& area) const {
  bool found = false;
  visit(area, [&](std::uint32_t /*item*/) { found = true; });
  return found;
}

std::vector<std::uint32_t> BoundsTree::near(std::span<const Bounds> areas, double margin) const {
  std::vector<std::uint32_t> found;
  for (const Bounds& area : areas) visit(area.grown(margin), [&](std::uint32_t item) { found.push_back(item); });
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

std::uint32_t BoundsTree::make_node(bool leaf) {
  auto node = static_cast<std::uint32_t>(nodes_.size());
  if (free_nodes_.empty()) {
    nodes_.emplace_back();
  } else {
    node = free_nodes_.back();
    free_nodes_.pop_back();
  }
  nodes_[node].parent = no_node;
  nodes_[node].leaf = leaf;
  return node;
}

void BoundsTree::append(std::uint32_t node, const Entry& entry) {
  nodes_[node].entries[nodes_[node].count++] = entry;
  (nodes_[node].leaf ? leaves_[entry.child] : nodes_[entry.child].parent) = node;
}

/// A full node is split in half across its longer side.
void BoundsTree::insert(std::uint32_t node, const Entry& entry) {
  if (nodes_[node].count < fan_out) {
    append(node, entry);
    refit(node);
    return;
  }
  std::array<Entry, fan_out + 1> all;
  std::ranges::copy(nodes_[node].entries, all.begin());
  all.back() = entry;
  const Bounds bounds = nodes_[node].bounds();
  const int axis = bounds.max.x - bounds.min.x >= bounds.max.y - bounds.min.y ? 0 : 1;
  std::ranges::sort(
      all, {}, [&](const Entry& each) { return std::pair((each.bounds.min + each.bounds.max)[axis], each.child); });
  const std::uint32_t twin = make_node(nodes_[node].leaf);
  nodes_[node].count = 0;
  for (std::uint32_t i = 0; i < all.size(); ++i) append(i <= fan_out / 2 ? node : twin, all[i]);
  if (node == root_) {
    root_ = make_node(false);
    append(root_, {{}, node});
  }
  refit(node);
  insert(nodes_[node].parent, {nodes_[twin].bounds(), twin});
}

void BoundsTree::refit(std::uint32_t node) {
  for (; node != root_; node = nodes_[node].parent) {
    nodes_[nodes_[node].parent].entry_of(node).bounds = nodes_[node].bounds();
  }
  bounds_ = nodes_[root_].bounds();
}

}  // namespace wend::platformer
