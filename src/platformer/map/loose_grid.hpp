#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "platformer/surface/outline.hpp"

namespace wend::platforms {

using platformer::Bounds;
inline constexpr std::uint32_t none = 0xFFFFFFFF;

/// Finds which of many moving rectangles overlap another. Each is hashed by its lower left corner into the finest of a
/// stack of grids whose cells are as large as it, so a move takes constant time.
class LooseGrid {
 public:
  /// Gives the slot that `move` and `remove` take. The bounds are finite.
  std::uint32_t add(const Bounds& bounds, std::uint32_t value);
  void move(std::uint32_t slot, const Bounds& bounds);
  void remove(std::uint32_t slot);

  /// Calls `visitor` with the value of each.
  template <class Visitor>
  void visit(const Bounds& area, const Visitor& visitor) const {
    for (const Level& level : levels_) {
      const DVec2 low = glm::floor(area.min / level.size) - 1.0;
      const DVec2 high = glm::floor(area.max / level.size);
      const double cells = (high.x - low.x + 1) * (high.y - low.y + 1);
      if (cells < static_cast<double>(level.members.size()) && glm::length(low) < 1e15) {
        visit_cells(level, low, high, area, visitor);
        continue;
      }
      for (const std::uint32_t slot : level.members) {
        if (items_[slot].bounds.overlaps(area)) visitor(items_[slot].value);
      }
    }
  }

 private:
  struct Cell {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::uint32_t level = 0;
    bool operator==(const Cell&) const = default;
  };
  struct Item {
    Bounds bounds;
    Cell cell;
    std::uint32_t value = 0;
    std::uint32_t next = none;  ///< In its bucket, or among the free slots.
    std::uint32_t rank = 0;     ///< Among its level's members.
  };
  struct Level {
    double size = 0;
    std::uint32_t index = 0;
    std::vector<std::uint32_t> members;
  };

  template <class Visitor>
  void visit_cells(const Level& level, DVec2 low, DVec2 high, const Bounds& area, const Visitor& visitor) const {
    for (auto y = static_cast<std::int64_t>(low.y); y <= static_cast<std::int64_t>(high.y); ++y) {
      for (auto x = static_cast<std::int64_t>(low.x); x <= static_cast<std::int64_t>(high.x); ++x) {
        const Cell cell{x, y, level.index};
        for (std::uint32_t slot = buckets_[bucket_of(cell)]; slot != none; slot = items_[slot].next) {
          if (items_[slot].cell == cell && items_[slot].bounds.overlaps(area)) visitor(items_[slot].value);
        }
      }
    }
  }

  [[nodiscard]] std::size_t bucket_of(const Cell& cell) const {
    const std::uint64_t mixed = (static_cast<std::uint64_t>(cell.x) + cell.level * 7919U) * 0x9E3779B97F4A7C15U +
                                static_cast<std::uint64_t>(cell.y) * 0xC2B2AE3D27D4EB4FU;
    return static_cast<std::size_t>(mixed >> 32) & (buckets_.size() - 1);
  }

  Cell cell_for(const Bounds& bounds);
  void hash(std::uint32_t slot);
  void enter(std::uint32_t slot, const Cell& cell);
  void leave(std::uint32_t slot);

  std::vector<Item> items_;
  std::vector<Level> levels_;
  std::vector<std::uint32_t> buckets_;
  std::uint32_t free_ = none;
};

}  // namespace wend::platforms
