// A cell outlasts erosion only at the centre of a disc of floor, whose cells are joined by steps. So round each plot of
// ground the floors' heights are gathered into storeys, and a storey is wanted there only if it has a point with floor
// on eight sides, as far off as the disc reaches. Every rounding errs toward wanting it.
#include "bake/voxelize/ledges.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "bake/floor/convex_polygon.hpp"
#include "bake/voxelize/height_bands.hpp"
#include "bake/voxelize/steep_row.hpp"

namespace wend::baking {
namespace {

/// Bands over square blocks of a tile's cells, with empty blocks all round.
class BandGrid {
 public:
  BandGrid(const Grid& grid, int block_cells, int margin_cells)
      : bits_(std::countr_zero(static_cast<unsigned>(block_cells))),
        first_cell_(-grid.apron - margin_cells),
        side_((grid.tile + 2 * (grid.apron + margin_cells)) / block_cells + 2),
        blocks_(static_cast<std::size_t>(side_) * side_) {}

  [[nodiscard]] int side() const { return side_; }
  [[nodiscard]] int index(int x, int z) const {
    return ((z - first_cell_) >> bits_) * side_ + ((x - first_cell_) >> bits_);
  }
  [[nodiscard]] Bands& operator[](int index) { return blocks_[index]; }
  [[nodiscard]] Bands operator[](int index) const { return blocks_[index]; }
  /// Those that the cells of a row lie in.
  [[nodiscard]] std::span<Bands> blocks(int z, CellRange cells) {
    return {blocks_.data() + index(cells.first, z), blocks_.data() + index(cells.end - 1, z) + 1};
  }

 private:
  int bits_;
  int first_cell_;
  int side_;
  std::vector<Bands> blocks_;
};

/// Some cells of a walkable triangle, with bands that meet those of any floor that it has a step to.
struct Tread {
  int z = 0;
  CellRange cells;
  Bands bands = 0;
};

/// The lowest run of neighbouring bands.
Bands lowest_storey(Bands bands) { return bands & ~(bands + (bands & (~bands + 1))); }

class RoomFinder {
 public:
  explicit RoomFinder(const Grid& grid)
      : grid_(grid),
        dot_(static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(2, grid.radius_cells / 3))))),
        plot_(static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(8, grid.radius_cells))))),
        dots_(grid, dot_, 2 * plot_),
        plots_(grid, plot_, 2 * plot_),
        wanted_(plots_) {
    // In dots. A corner's cell is beside one of the inner cells that erosion asks for.
    const int radius = grid.radius_cells;
    const auto in_disc = [radius](int cells) {
      return cells * cells + (cells - 1) * (cells - 1) <= (radius - 1) * (radius - 1);
    };
    const int axis = radius / dot_;
    int corner = axis;
    while (corner > 0 && !in_disc(corner * dot_)) --corner;
    const int row = dots_.side();
    ring_ = {axis,
             -axis,
             axis * row,
             -axis * row,
             corner * (row + 1),
             corner * (row - 1),
             -corner * (row + 1),
             -corner * (row - 1)};
  }

  void add(const Tread& tread) {
    for (Bands& bands : dots_.blocks(tread.z, tread.cells)) bands |= tread.bands;
    for (Bands& bands : plots_.blocks(tread.z, tread.cells)) bands |= tread.bands;
  }

  void look_for_room() {
    for (int z = -grid_.apron; z < grid_.tile + grid_.apron; z += plot_) {
      for (int x = -grid_.apron; x < grid_.tile + grid_.apron; x += plot_) look_in_plot(x, z);
    }
  }

  [[nodiscard]] bool wants(const Tread& tread) {
    return std::ranges::any_of(wanted_.blocks(tread.z, tread.cells),
                               [&](Bands bands) { return (bands & tread.bands) != 0; });
  }

 private:
  // A disc round any of a plot's cells lies in the plot and its eight neighbours.
  template <class Visit>
  void for_each_plot_round(int plot, Visit visit) const {
    for (const int row : {plot - plots_.side(), plot, plot + plots_.side()}) {
      for (const int index : {row - 1, row, row + 1}) visit(index);
    }
  }

  void look_in_plot(int x, int z) {
    const int plot = plots_.index(x, z);
    if (plots_[plot] == 0) return;
    Bands around = 0;
    for_each_plot_round(plot, [&](int index) { around |= plots_[index]; });
    while (around != 0) {
      const Bands storey = lowest_storey(around);
      around ^= storey;
      if ((storey & plots_[plot]) == 0 || !has_room(dots_.index(x, z), storey)) continue;
      for_each_plot_round(plot, [&](int index) { wanted_[index] |= storey; });
    }
  }

  [[nodiscard]] bool has_room(int first_dot, Bands storey) const {
    const int count = plot_ / dot_;
    for (int row = 0; row < count; ++row) {
      const int first = first_dot + row * dots_.side();
      for (int dot = first; dot < first + count; ++dot) {
        Bands least = dots_[dot] & storey;
        for (const int offset : ring_) least = std::min(least, dots_[dot + offset] & storey);
        if (least != 0) return true;
      }
    }
    return false;
  }

  const Grid& grid_;
  int dot_;   ///< Cells a side.
  int plot_;  ///< The same.
  BandGrid dots_;
  BandGrid plots_;
  BandGrid wanted_;
  std::array<int, 8> ring_{};
};

}  // namespace

TriangleFlags find_ledges(const TileInput& tile, std::span<const Strip> strips) {
  const Grid& grid = tile.grid;
  // Steps that are only advised on count too. Something steep may raise a floor by a step over its triangle.
  const double reach = (std::max(grid.plausible_step(), grid.climb_on(grid.max_gradient)) + grid.climb) / 2;
  TriangleFlags ledges(tile.triangles.size());
  Range heights;
  for (Index local = 0; local < ledges.size(); ++local) {
    if (!tile.triangle(local).walkable_for(grid)) continue;
    ledges[local] = 1;
    for (const DVec3& corner : tile.triangle(local).corners) heights.add(corner.y);
  }
  const HeightBands bands(heights.low - reach, heights.high + reach);
  const CellRange window{-grid.apron, grid.tile + grid.apron};
  const auto for_each_tread = [&](auto visit) {
    for (const Strip& strip : strips) {
      if (ledges[strip.triangle] == 0 || strip.z < window.first || strip.z >= window.end) continue;
      const CellRange cells = CellRange{strip.x0, strip.x1}.within(window);
      if (cells.size() <= 0) continue;
      const double left = strip.top.at(cells.first);
      const double right = strip.top.at(cells.end - 1);
      visit(strip.triangle,
            Tread{strip.z, cells, bands.between(std::min(left, right) - reach, std::max(left, right) + reach)});
    }
  };
  RoomFinder finder(grid);
  for_each_tread([&](Index /*triangle*/, const Tread& tread) { finder.add(tread); });
  finder.look_for_room();
  for_each_tread([&](Index triangle, const Tread& tread) { ledges[triangle] = finder.wants(tread) ? 0 : 1; });
  return ledges;
}

}  // namespace wend::baking
