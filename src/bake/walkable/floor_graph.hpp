#pragma once

#include <cstdint>
#include <vector>

#include "bake/containers.hpp"
#include "bake/voxelize/voxelize.hpp"

namespace wend::baking {

inline constexpr Ramp open_sky{1e9, 0};

/// Walkable cells of one row whose floor and ceiling each lie on one straight line.
struct Run {
  Ramp floor;
  Ramp ceiling;      ///< `open_sky` where it cannot matter.
  double climb = 0;  ///< Metres up or down to a neighbouring cell that still connect.
  Index span = 0;
  std::int16_t x0 = 0;
  std::int16_t x1 = 0;
};

/// Cells of one row that an agent can walk along from end to end.
struct Span {
  Index runs = 0;  ///< The list of runs that gives its heights.
  std::int16_t z = 0;
  std::int16_t x0 = 0;
  std::int16_t x1 = 0;
  bool open_left = false;  ///< The floor goes on into the next tile.
  bool open_right = false;
};

/// Cells where an agent can walk from one span to another in the next row or the one before.
struct Link {
  static constexpr Index next_tile = no_index;

  Index from = 0;
  Index to = 0;
  std::int16_t x0 = 0;
  std::int16_t x1 = 0;
};

/// A tile's floors, on any number of storeys.
struct FloorGraph {
  int side = tile_cells;    ///< Of the tile, in cells.
  std::vector<Span> spans;  ///< Row by row.
  Lists<Link> ahead;        ///< For each span, toward greater Z, from left to right.
  Lists<Link> behind;
  Lists<Run> runs;

  /// Metres, at the span's cell nearest to `x`.
  [[nodiscard]] double height(const Span& span, int x) const;

  /// Sets `ahead` and `behind` from links toward greater Z, in any order.
  void set_links(const std::vector<Link>& links);
  /// Spans that links connect are in one set.
  [[nodiscard]] DisjointSets components() const;
  /// Removes whole components.
  void keep_only(const std::vector<bool>& kept_spans);
};

}  // namespace wend::baking
