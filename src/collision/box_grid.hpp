#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "collision/contact.hpp"

namespace wend::collision {

/// The broad phase: a hierarchy of hashed grids (Mirtich 1996). A box is filed once, under its least corner, in the
/// finest grid whose cells are as large as it is. So a move takes constant time, and a query's cost goes by what is
/// near.
class BoxGrid {
 public:
  /// Files a box that is within `max_collision_coordinate`, or refiles it. Only a new `item` can allocate.
  void place(std::uint32_t item, const Box& box);
  void remove(std::uint32_t item);

  /// Calls `visit(item)` once for each item that `box` may touch on its way by `motion`, in no useful order. Gives the
  /// number of cells and items that it looked at.
  template <class Visit>
  std::size_t search(const Box& box, DVec3 motion, Visit visit) const {
    const Box query = box.grown(DVec3{contact_tolerance});
    const Box swept = joined(query, shifted(query, motion));
    std::size_t work = 0;
    const auto offer = [&](std::uint32_t item) {
      ++work;
      if (touches(entries_[item].box, swept)) visit(item);
    };
    for (std::uint32_t rest = used_levels_; rest != 0; rest &= rest - 1) {
      const int level = std::countr_zero(rest);
      if (const int pieces = pieces_for(level, query, motion); pieces > 0) {
        const std::size_t cells = search_cells(level, query, motion, pieces, offer);
        work += cells;
      } else {
        for (std::uint32_t item = levels_[level].first; item != none; item = entries_[item].in_level.next) offer(item);
      }
    }
    return work;
  }

 private:
  using Cell = glm::ivec3;
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  struct Chain {
    std::uint32_t previous = none;
    std::uint32_t next = none;
  };
  struct Entry {
    Box box;
    Cell cell{};
    int level = -1;  ///< Negative while it is not filed.
    Chain in_bucket;
    Chain in_level;
  };
  /// Level `n` has cells of 2^n metres.
  struct Level {
    std::uint32_t first = none;
    std::uint32_t count = 0;
    DVec3 reach{};  ///< None of its boxes is larger.
  };
  struct CellRange {
    Cell min{1};
    Cell max{0};

    [[nodiscard]] bool contains(Cell cell) const {
      return glm::all(glm::lessThanEqual(min, cell)) && glm::all(glm::lessThanEqual(cell, max));
    }
  };

  static Cell cell_of(DVec3 point, int level);
  /// Into how many pieces to cut the motion, or 0 if it is quicker to try each of the level's boxes.
  [[nodiscard]] int pieces_for(int level, const Box& box, DVec3 motion) const;
  void link(std::uint32_t item, Chain Entry::*chain, std::uint32_t& first);
  void unlink(std::uint32_t item, Chain Entry::*chain, std::uint32_t& first);
  void grow(std::size_t items);

  [[nodiscard]] std::size_t bucket_of(Cell cell, int level) const {
    std::uint64_t hash = static_cast<std::uint32_t>(level);
    for (int axis = 0; axis < 3; ++axis) {
      hash = (hash + static_cast<std::uint32_t>(cell[axis])) * 0x9E3779B97F4A7C15U;
      hash ^= hash >> 32;
    }
    return static_cast<std::size_t>(hash) & (buckets_.size() - 1);
  }

  template <class Offer>
  void search_cell(Cell cell, int level, Offer& offer) const {
    for (std::uint32_t item = buckets_[bucket_of(cell, level)]; item != none; item = entries_[item].in_bucket.next) {
      if (entries_[item].cell == cell && entries_[item].level == level) offer(item);
    }
  }

  template <class Offer>
  std::size_t search_cells(int level, const Box& box, DVec3 motion, int pieces, Offer& offer) const {
    std::size_t cells = 0;
    CellRange done;  // The ranges advance steadily, so a cell seen before is in the last one.
    for (int piece = 0; piece < pieces; ++piece) {
      const Box part = joined(shifted(box, motion * (piece / static_cast<double>(pieces))),
                              shifted(box, motion * ((piece + 1) / static_cast<double>(pieces))));
      const CellRange range{cell_of(part.min - levels_[level].reach, level), cell_of(part.max, level)};
      for (Cell cell = range.min; cell.x <= range.max.x; ++cell.x) {
        for (cell.y = range.min.y; cell.y <= range.max.y; ++cell.y) {
          for (cell.z = range.min.z; cell.z <= range.max.z; ++cell.z) {
            if (done.contains(cell)) continue;
            ++cells;
            search_cell(cell, level, offer);
          }
        }
      }
      done = range;
    }
    return cells;
  }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> buckets_;
  std::array<Level, 29> levels_{};
  std::uint32_t used_levels_ = 0;
};

}  // namespace wend::collision
