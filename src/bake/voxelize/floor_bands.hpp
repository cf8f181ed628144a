#pragma once

#include <cstddef>
#include <vector>

#include "bake/voxelize/height_bands.hpp"

namespace wend::baking {

/// A coarse map of the heights at which something could bear on a tile's floors: a bit for each band of height, over
/// each square block of cells. It errs only toward yes.
class FloorBands {
 public:
  /// For cells from `first_cell` up to `end_cell` along both axes, and marks between `lowest` and `highest` metres.
  FloorBands(int first_cell, int end_cell, double lowest, double highest)
      : first_cell_(first_cell),
        side_(block_of(end_cell - 1) + 1),
        heights_(lowest, highest),
        blocks_(static_cast<std::size_t>(side_) * side_) {}

  /// Cells go from `x0` up to but without `x1`, and are some of the map's.
  void mark(int z, int x0, int x1, double low, double high) {
    const Bands bands = heights_.between(low, high);
    Bands* row = blocks_.data() + static_cast<std::ptrdiff_t>(block_of(z)) * side_;
    for (int block = block_of(x0); block <= block_of(x1 - 1); ++block) row[block] |= bands;
  }

  [[nodiscard]] bool any(int z0, int z1, int x0, int x1, double low, double high) const {
    Bands marked = 0;
    for (int row = block_of(z0); row <= block_of(z1 - 1); ++row) {
      for (int block = block_of(x0); block <= block_of(x1 - 1); ++block) marked |= blocks_[row * side_ + block];
    }
    return (marked & heights_.between(low, high)) != 0;
  }

 private:
  static constexpr int block_bits = 3;

  [[nodiscard]] int block_of(int cell) const { return (cell - first_cell_) >> block_bits; }

  int first_cell_;
  int side_;
  HeightBands heights_;
  std::vector<Bands> blocks_;
};

}  // namespace wend::baking
