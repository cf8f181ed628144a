#include "platformer/surface/outline.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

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

}  // namespace

BoundsTree::BoundsTree(std::span<const Bounds> items) {
  if (items.empty()) return;
  order_ = curve_order(items);
  levels_.emplace_back().reserve(items.size());
  for (const std::uint32_t item : order_) levels_.back().push_back(items[item]);
  while (levels_.back().size() > 1) {
    const std::vector<Bounds>& below = levels_.back();
    std::vector<Bounds> level((below.size() + fan_out - 1) / fan_out);
    for (std::size_t i = 0; i < below.size(); ++i) level[i / fan_out].add(below[i]);
    levels_.push_back(std::move(level));
  }
}

Outline::Outline(std::vector<OutlineEdge> edges) : edges_(std::move(edges)) {
  std::vector<Bounds> items;
  items.reserve(edges_.size());
  for (const OutlineEdge& edge : edges_) items.push_back(Bounds::of(edge.from, edge.to));
  tree_ = BoundsTree(items);
}

bool Outline::contains(DVec2 point, DVec2 toward) const {
  // The first edge on a ray tells. The ray grows, so that far edges are seldom looked at.
  for (double reach = 16 * touch_distance;; reach *= 16) {
    const DVec2 end = point + toward * reach;
    double nearest = std::numeric_limits<double>::infinity();
    bool inside = false;
    visit(Bounds::of(point, end).grown(touch_distance), [&](const OutlineEdge& edge) {
      const double from_side = cross(toward, edge.from - point);
      const double to_side = cross(toward, edge.to - point);
      if (edge.thin || (from_side > 0) == (to_side > 0)) return;
      const DVec2 hit = edge.from + (edge.to - edge.from) * (from_side / (from_side - to_side));
      const double distance = glm::dot(hit - point, toward);
      if (distance < 0 || distance > reach) return;
      // The two sides of a crack that has no width may come in either order, and the point is then inside.
      const bool from_behind = from_side > 0;
      const double rank = from_behind ? distance - touch_distance / 2 : distance;
      if (rank < nearest) {
        nearest = rank;
        inside = from_behind;
      }
    });
    if (nearest <= reach || !bounds().overlaps({end, end})) return inside;
  }
}

}  // namespace wend::platformer
