#include "collision/box_grid.hpp"

namespace wend::collision {
namespace {

double largest(DVec3 v) { return std::max({v.x, v.y, v.z}); }
double cell_size(int level) { return static_cast<double>(std::uint32_t{1} << level); }

}  // namespace

BoxGrid::Cell BoxGrid::cell_of(DVec3 point, int level) {
  return glm::floor(glm::clamp(point, -max_collision_coordinate, max_collision_coordinate) / cell_size(level));
}

int BoxGrid::pieces_for(int level, const Box& box, DVec3 motion) const {
  const double size = cell_size(level);
  const double pieces = std::max(1.0, std::ceil(largest(glm::abs(motion)) / size));
  const DVec3 cells = (box.size() + levels_[level].reach + glm::abs(motion) / pieces) / size + 1.0;
  return pieces * cells.x * cells.y * cells.z < levels_[level].count ? static_cast<int>(pieces) : 0;
}

void BoxGrid::link(std::uint32_t item, Chain Entry::*chain, std::uint32_t& first) {
  entries_[item].*chain = {none, first};
  if (first != none) (entries_[first].*chain).previous = item;
  first = item;
}

void BoxGrid::unlink(std::uint32_t item, Chain Entry::*chain, std::uint32_t& first) {
  const auto [previous, next] = entries_[item].*chain;
  (previous == none ? first : (entries_[previous].*chain).next) = next;
  if (next != none) (entries_[next].*chain).previous = previous;
}

void BoxGrid::grow(std::size_t items) {
  entries_.resize(items);
  if (buckets_.size() >= 2 * items) return;
  buckets_.assign(std::bit_ceil(4 * items), none);
  for (std::uint32_t item = 0; item < items; ++item) {
    const Entry& entry = entries_[item];
    if (entry.level >= 0) link(item, &Entry::in_bucket, buckets_[bucket_of(entry.cell, entry.level)]);
  }
}

void BoxGrid::place(std::uint32_t item, const Box& box) {
  if (item >= entries_.size()) grow(std::size_t{item} + 1);
  int level = 0;
  while (cell_size(level) < largest(box.size())) ++level;
  const Cell cell = cell_of(box.min, level);

  Entry& entry = entries_[item];
  if (entry.level != level || entry.cell != cell) {
    remove(item);
    entry.level = level;
    entry.cell = cell;
    link(item, &Entry::in_bucket, buckets_[bucket_of(cell, level)]);
    link(item, &Entry::in_level, levels_[level].first);
    ++levels_[level].count;
    used_levels_ |= std::uint32_t{1} << level;
  }
  entry.box = box;
  levels_[level].reach = glm::max(levels_[level].reach, box.size());
}

void BoxGrid::remove(std::uint32_t item) {
  Entry& entry = entries_[item];
  if (entry.level < 0) return;
  Level& level = levels_[entry.level];
  unlink(item, &Entry::in_bucket, buckets_[bucket_of(entry.cell, entry.level)]);
  unlink(item, &Entry::in_level, level.first);
  if (--level.count == 0) {
    level = {};
    used_levels_ &= ~(std::uint32_t{1} << entry.level);
  }
  entry.level = -1;
}

}  // namespace wend::collision
