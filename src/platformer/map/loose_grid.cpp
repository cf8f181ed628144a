#include "platformer/map/loose_grid.hpp"

#include <algorithm>
#include <bit>

namespace wend::platforms {

std::uint32_t LooseGrid::add(const Bounds& bounds, std::uint32_t value) {
  if (free_ == none) {
    free_ = static_cast<std::uint32_t>(items_.size());
    items_.emplace_back();
  }
  const std::uint32_t slot = free_;
  free_ = items_[slot].next;
  if (buckets_.size() < 2 * items_.size()) {
    buckets_.assign(std::bit_ceil(4 * items_.size()), none);
    for (const Level& level : levels_) {
      for (const std::uint32_t member : level.members) hash(member);
    }
  }
  items_[slot].bounds = bounds;
  items_[slot].value = value;
  enter(slot, cell_for(bounds));
  return slot;
}

void LooseGrid::move(std::uint32_t slot, const Bounds& bounds) {
  items_[slot].bounds = bounds;
  const Cell cell = cell_for(bounds);
  if (cell == items_[slot].cell) return;
  leave(slot);
  enter(slot, cell);
}

void LooseGrid::remove(std::uint32_t slot) {
  leave(slot);
  items_[slot].next = free_;
  free_ = slot;
}

LooseGrid::Cell LooseGrid::cell_for(const Bounds& bounds) {
  const DVec2 extent = bounds.max - bounds.min;
  double size = 1.0 / 16;
  while (size < std::max(extent.x, extent.y)) size *= 4;
  const auto index = static_cast<std::uint32_t>(std::ranges::find(levels_, size, &Level::size) - levels_.begin());
  if (index == levels_.size()) levels_.push_back({size, index, {}});
  const DVec2 corner = glm::floor(bounds.min / size);
  return {static_cast<std::int64_t>(corner.x), static_cast<std::int64_t>(corner.y), index};
}

void LooseGrid::hash(std::uint32_t slot) {
  std::uint32_t& first = buckets_[bucket_of(items_[slot].cell)];
  items_[slot].next = first;
  first = slot;
}

void LooseGrid::enter(std::uint32_t slot, const Cell& cell) {
  std::vector<std::uint32_t>& members = levels_[cell.level].members;
  items_[slot].cell = cell;
  items_[slot].rank = static_cast<std::uint32_t>(members.size());
  members.push_back(slot);
  hash(slot);
}

void LooseGrid::leave(std::uint32_t slot) {
  const Item& item = items_[slot];
  std::uint32_t* at = &buckets_[bucket_of(item.cell)];
  while (*at != slot) at = &items_[*at].next;
  *at = item.next;
  std::vector<std::uint32_t>& members = levels_[item.cell.level].members;
  items_[members.back()].rank = item.rank;
  members[item.rank] = members.back();
  members.pop_back();
}

}  // namespace wend::platforms
