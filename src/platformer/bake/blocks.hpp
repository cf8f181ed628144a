#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "platformer/bake/geometry.hpp"
#include "wend/platformer/surface.hpp"

namespace wend::platformer {

/// The colliders, cut into rectangular blocks that are united one by one. That keeps the time linear, and a changed
/// tile touches at most four.
class Blocks {
 public:
  [[nodiscard]] static Result<Blocks> create(const Colliders& colliders, const SurfaceSettings& settings);

  [[nodiscard]] Result<void> set_tile(std::size_t grid, std::int32_t x, std::int32_t y,
                                      std::optional<std::uint32_t> kind);

  /// Unites the blocks that have changed, and adds where they are to `changed`.
  void update(std::vector<Bounds>& changed);

  /// The outline's edges, both sides of the chains and the one-way platforms, in order of their keys.
  [[nodiscard]] std::vector<Line> lines(double simplification) const;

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
    std::vector<LatticeEdge> edges;
    std::vector<Line> lines;
    bool changed = true;
  };

  [[nodiscard]] Result<void> add_grid(const TileGrid& source, const SurfaceSettings& settings);
  void choose_block_size(const Geometry& shapes);
  [[nodiscard]] Step border(int axis, std::int64_t index) const;
  [[nodiscard]] Range range_of(LatticePoint low, LatticePoint high) const;
  [[nodiscard]] Result<Range> range_of(const Tile& tile) const;
  [[nodiscard]] Result<void> add_tile(const Tile& tile);
  void spread_ring(Ring ring);
  void add_shapes(const Tile& tile, Index index, Rings& rings, std::vector<Line>& lines) const;
  void unite_block(Index index, Block& block) const;

  std::vector<Grid> grids_;
  std::vector<Line> lines_;  ///< Of the shapes that are no tiles.
  DVec2 origin_{};
  DVec2 unit_{1};
  double units_per_block_ = 32;
  std::map<Index, Block> blocks_;
};

}  // namespace wend::platformer
