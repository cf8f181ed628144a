#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "platformer/bake/geometry.hpp"
#include "wend/platformer/surface.hpp"

namespace wend::platformer {

/// United solids and thin lines, before they are traced.
struct Sketch {
  std::vector<LatticeEdge> edges;
  std::vector<Line> lines;
};

/// The colliders, cut into rectangular blocks that are united one by one. That keeps the time linear, and a changed
/// tile touches only a few.
class Blocks {
 public:
  [[nodiscard]] static Result<Blocks> create(const Colliders& colliders, const SurfaceSettings& settings);

  [[nodiscard]] Result<void> set_tile(std::size_t grid, std::int32_t x, std::int32_t y,
                                      std::optional<std::uint32_t> kind);

  [[nodiscard]] std::size_t count() const { return blocks_.size(); }
  [[nodiscard]] std::size_t changed_count() const { return changed_.size(); }
  /// Unites one of the blocks that have changed, and gives what it held before and what it holds now.
  [[nodiscard]] std::pair<Sketch, Sketch> unite_next();
  /// Unites all that have changed, and gives the whole.
  [[nodiscard]] Sketch unite_all();

 private:
  using Index = std::array<std::int64_t, 2>;
  /// Both ends count.
  struct Range {
    Index first;
    Index last;
  };

  struct Kind {
    bool full = false;
    Geometry geometry;
  };
  struct Grid {
    DVec2 origin{};
    DVec2 tile_size{};
    std::vector<Kind> kinds;
    Bounds reach;  ///< Of any tile, from its corner.

    [[nodiscard]] DVec2 corner(double x, double y) const { return origin + DVec2(x, y) * tile_size; }
  };
  struct Tile {
    std::uint32_t grid = 0;
    std::int32_t y = 0;
    std::int32_t x = 0;
    std::uint32_t kind = 0;
    auto operator<=>(const Tile&) const = default;
  };
  struct Block {
    Rings rings;  ///< Of the shapes that are no tiles.
    std::vector<Tile> tiles;
    Sketch sketch;
    bool changed = false;
  };

  [[nodiscard]] Result<void> add_grid(const TileGrid& source, const SurfaceSettings& settings);
  [[nodiscard]] Result<void> check_corners(const Colliders& colliders) const;
  void choose_block_size(const Geometry& shapes);
  [[nodiscard]] Step border(int axis, std::int64_t index) const;
  [[nodiscard]] Range range_of(LatticePoint low, LatticePoint high) const;
  [[nodiscard]] Result<Range> range_of(const Tile& tile) const;
  [[nodiscard]] Result<void> add_tile(const Tile& tile);
  Block& edit(Index index);
  void spread_ring(const Ring& ring, const Range& range);
  void add_shapes(const Tile& tile, Index index, Rings& rings, std::vector<Line>& lines) const;
  [[nodiscard]] Sketch unite_block(Index index, Block& block) const;

  std::vector<Grid> grids_;
  std::vector<Line> lines_;  ///< Of the shapes that are no tiles.
  DVec2 origin_{};
  DVec2 unit_{1};
  double units_per_block_ = 32;
  double crack_width_ = 0;
  Step margin_ = 0;  ///< A block also holds what is this near, to see the cracks on its border.
  std::map<Index, Block> blocks_;
  std::vector<Index> changed_;
};

}  // namespace wend::platformer
