#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "bake/grid.hpp"

namespace wend::baking {

struct RowRange {
  int first = 0;
  int end = 0;

  [[nodiscard]] bool empty() const { return first >= end; }
  [[nodiscard]] RowRange with(RowRange other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {std::min(first, other.first), std::max(end, other.end)};
  }
};

/// A bit for each cell of a tile.
class Bitmap {
 public:
  /// A blank word ends each row, and blank rows lie before and after, so that growing needs no tests at the borders.
  static constexpr int stride = tile_cells / 64 + 1;

  void fill(int z, int x0, int x1);
  [[nodiscard]] bool test(int x, int z) const { return ((row(z)[x / 64] >> (x % 64)) & 1U) != 0; }
  /// The first clear cell from `x` on.
  [[nodiscard]] int run_end(int x, int z) const;
  /// The first cell (x, z) that is set in both.
  [[nodiscard]] std::optional<std::pair<int, int>> first_shared(const Bitmap& other, RowRange rows) const;
  /// Sets the cells that are set in `a` and clear in `b`, and clears the rest.
  void assign_difference(const Bitmap& a, const Bitmap& b, RowRange rows);
  void add(const Bitmap& other, RowRange rows);

  /// Takes from `free` the cells beside this bitmap's, looking only round the rows in `changed`. Returns the rows where
  /// it took some. `scratch` is overwritten.
  RowRange grow_into(Bitmap& free, RowRange changed, Bitmap& scratch);
  /// Takes from `free` all its cells that connect to (x, z), which is one of them. Returns their rows.
  RowRange flood_into(Bitmap& free, int x, int z);

 private:
  static constexpr int margin = 2 * stride;
  static constexpr int vector_slack = 32;  ///< Words that the widest vector may reach past a row's end.

  /// The first cell of the set run that holds `x`.
  [[nodiscard]] int run_start(int x, int z) const;
  /// The first set cell from `x` on, or `end` if none comes sooner.
  [[nodiscard]] int next_set(int x, int end, int z) const;

  [[nodiscard]] std::uint64_t* row(int z) { return words_.data() + margin + z * stride; }
  [[nodiscard]] const std::uint64_t* row(int z) const { return words_.data() + margin + z * stride; }

  std::vector<std::uint64_t> words_ = std::vector<std::uint64_t>(tile_cells * stride + 2 * margin + vector_slack);
};

}  // namespace wend::baking
