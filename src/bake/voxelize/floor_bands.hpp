#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace wend::baking {

/// A coarse map of the heights at which something could bear on a tile's floors: a bit for each band of height, over
/// each square block of cells. It errs only toward yes.
class FloorBands {
 public:
  /// For cells from `first_cell` up to `end_cell` along both axes, and marks between `lowest` and `highest` metres.
  FloorBands(int first_cell, int end_cell, double lowest, double highest)
      : first_cell_(first_cell),
        side_(block_of(end_cell - 1) + 1),
        bands_a_metre_((band_count - 3) / (highest - lowest)),
        bottom_(lowest - 1.5 / bands_a_metre_),
        blocks_(static_cast<std::size_t>(side_) * side_) {}

  /// Cells go from `x0` up to but without `x1`, and are some of the map's.
  void mark(int z, int x0, int x1, double low, double high) {
    const std::uint64_t bands = bands_between(low, high);
    std::uint64_t* row = blocks_.data() + static_cast<std::ptrdiff_t>(block_of(z)) * side_;
    for (int block = block_of(x0); block <= block_of(x1 - 1); ++block) row[block] |= bands;
  }

  [[nodiscard]] bool any(int z0, int z1, int x0, int x1, double low, double high) const {
    std::uint64_t marked = 0;
    for (int row = block_of(z0); row <= block_of(z1 - 1); ++row) {
      for (int block = block_of(x0); block <= block_of(x1 - 1); ++block) marked |= blocks_[row * side_ + block];
    }
    return (marked & bands_between(low, high)) != 0;
  }

 private:
  static constexpr int block_bits = 3;
  static constexpr int band_count = 64;  ///< The first and the last hold all that is out of range.

  [[nodiscard]] int block_of(int cell) const { return (cell - first_cell_) >> block_bits; }
  [[nodiscard]] int band_of(double height) const {
    return static_cast<int>(std::min(std::max((height - bottom_) * bands_a_metre_, 0.0), band_count - 1.0));
  }
  [[nodiscard]] std::uint64_t bands_between(double low, double high) const {
    constexpr std::uint64_t all = ~std::uint64_t{0};
    return (all << band_of(low)) & (all >> (band_count - 1 - band_of(high)));
  }

  int first_cell_;
  int side_;
  double bands_a_metre_;
  double bottom_;
  std::vector<std::uint64_t> blocks_;
};

}  // namespace wend::baking
