#include "platformer/bake/blocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

namespace wend::platformer {
namespace {

constexpr std::uint64_t max_tile_corners = 20'000'000;

tl::unexpected<Error> located(const std::string& place, const Error& error) {
  return fail(error.code, place + ": " + error.message);
}

Bounds ring_bounds(const Ring& ring) {
  Bounds bounds;
  for (const LatticePoint point : ring) bounds.add(from_lattice(point));
  return bounds;
}

}  // namespace

Result<Blocks> Blocks::create(const Colliders& colliders, const SurfaceSettings& settings) {
  Blocks blocks;
  Geometry shapes;
  for (std::size_t i = 0; i < colliders.shapes.size(); ++i) {
    if ((colliders.shapes[i].layers & settings.layer_mask) == 0) continue;
    const Result<void> added = shapes.add(colliders.shapes[i].shape, settings.simplification);
    if (!added) return located(fmt::format("collider {}", i), added.error());
  }
  for (std::size_t i = 0; i < colliders.grids.size(); ++i) {
    const Result<void> added = blocks.add_grid(colliders.grids[i], settings);
    if (!added) return located(fmt::format("tile grid {}", i), added.error());
  }
  if (auto checked = blocks.check_corners(colliders); !checked) return fail(checked.error());
  blocks.choose_block_size(shapes);
  blocks.lines_ = std::move(shapes.lines);
  const double block_size = blocks.units_per_block_ * std::min(blocks.unit_.x, blocks.unit_.y);
  blocks.crack_width_ = std::min(settings.simplification, block_size / 8);
  if (blocks.crack_width_ > 0) blocks.margin_ = to_lattice(2 * blocks.crack_width_ + touch_distance);
  for (const Ring& ring : shapes.rings) {
    const Bounds bounds = ring_bounds(ring);
    if (ring.size() >= 3) blocks.spread_ring(ring, blocks.range_of(to_lattice(bounds.min), to_lattice(bounds.max)));
  }
  for (std::uint32_t grid = 0; grid < colliders.grids.size(); ++grid) {
    for (const GridTile& tile : colliders.grids[grid].tiles) {
      if (auto added = blocks.add_tile({grid, tile.y, tile.x, tile.kind}); !added) return fail(added.error());
    }
  }
  return blocks;
}

Result<void> Blocks::add_grid(const TileGrid& source, const SurfaceSettings& settings) {
  if (!(in_range(source.origin) && in_range(source.tile_size) && source.tile_size.x >= 0.001 &&
        source.tile_size.y >= 0.001)) {
    return fail(
        ErrorCode::invalid_argument,
        fmt::format("its tiles are {} by {} and its origin is ({}, {}); tiles must be 0.001 or more, and all "
                    "four at most {}",
                    source.tile_size.x, source.tile_size.y, source.origin.x, source.origin.y, max_coordinate_2d));
  }
  Grid grid{source.origin, source.tile_size, std::vector<Kind>(source.kinds.size()), {{0, 0}, source.tile_size}};
  for (std::size_t i = 0; i < source.kinds.size(); ++i) {
    if ((source.kinds[i].layers & settings.layer_mask) == 0) continue;
    Kind& kind = grid.kinds[i];
    kind.full = source.kinds[i].full;
    for (const ColliderShape& shape : source.kinds[i].shapes) {
      const Result<void> added = kind.geometry.add(shape, settings.simplification);
      if (!added) return located(fmt::format("kind {}", i), added.error());
    }
    grid.reach.add(kind.geometry.bounds);
  }
  grids_.push_back(std::move(grid));
  return {};
}

/// A kind's shapes are copied to each of its tiles.
Result<void> Blocks::check_corners(const Colliders& colliders) const {
  std::uint64_t total = 0;
  for (std::size_t grid = 0; grid < grids_.size(); ++grid) {
    std::vector<std::uint64_t> corners;
    for (const Kind& kind : grids_[grid].kinds) {
      corners.push_back(2 * kind.geometry.lines.size());
      for (const Ring& ring : kind.geometry.rings) corners.back() += ring.size();
    }
    for (const GridTile& tile : colliders.grids[grid].tiles)
      total += tile.kind < corners.size() ? corners[tile.kind] : 0;
  }
  if (total <= max_tile_corners) return {};
  return fail(ErrorCode::limit_exceeded,
              fmt::format("the tiles' shapes have {} corners in all, past the limit of {}; simplify the shapes, or "
                          "bake a part of the level",
                          total, max_tile_corners));
}

void Blocks::choose_block_size(const Geometry& shapes) {
  double corners = 0;
  double area = 0;
  double span = 0;
  for (const Ring& ring : shapes.rings) {
    const Bounds bounds = ring_bounds(ring);
    const DVec2 size = bounds.max - bounds.min;
    corners += static_cast<double>(ring.size());
    area += size.x * size.y;
    span += size.x + size.y;
  }
  // The tiles that are there play no part, so that changing one gives what a new bake would.
  if (!grids_.empty()) {
    origin_ = grids_.front().origin;
    unit_ = grids_.front().tile_size;
  } else if (corners > 0) {
    unit_ = DVec2(std::max(span / corners, 0.001));
  }
  // However large the shapes are, they fill no more blocks than this.
  const double budget = 4096 + corners;
  const double shorter = std::min(unit_.x, unit_.y);
  double least = std::max(std::sqrt(area / (budget * unit_.x * unit_.y)), span / (budget * shorter));
  for (const Grid& grid : grids_) {
    const DVec2 size = (grid.reach.max - grid.reach.min) / unit_;
    least = std::max({least, size.x + 1, size.y + 1});
  }
  units_per_block_ = std::max(units_per_block_, std::ceil(least));
}

Step Blocks::border(int axis, std::int64_t index) const {
  // A block of very uneven tiles may reach further than the lattice does.
  const double place = origin_[axis] + static_cast<double>(index) * units_per_block_ * unit_[axis];
  return to_lattice(std::clamp(place, -4 * max_coordinate_2d, 4 * max_coordinate_2d));
}

Blocks::Range Blocks::range_of(LatticePoint low, LatticePoint high) const {
  low = {low.X - margin_, low.Y - margin_};
  high = {high.X + margin_, high.Y + margin_};
  const auto index_at = [&](int axis, Step place) {
    const double offset = static_cast<double>(place) / steps_per_unit - origin_[axis];
    const auto index = static_cast<std::int64_t>(std::floor(offset / (units_per_block_ * unit_[axis]) + 0.5));
    return place < border(axis, index) ? index - 1 : index;
  };
  return {{index_at(0, low.X), index_at(1, low.Y)},
          {index_at(0, std::max(low.X, high.X - 1)), index_at(1, std::max(low.Y, high.Y - 1))}};
}

Result<Blocks::Range> Blocks::range_of(const Tile& tile) const {
  const Grid& grid = grids_[tile.grid];
  const DVec2 low = grid.corner(tile.x, tile.y) + grid.reach.min;
  const DVec2 high = grid.corner(tile.x + 1.0, tile.y + 1.0) + (grid.reach.max - grid.tile_size);
  if (in_range(low) && in_range(high)) return range_of(to_lattice(low), to_lattice(high));
  return fail(ErrorCode::invalid_argument,
              fmt::format("tile grid {}: the tile at ({}, {}) must stay within {} of the origin", tile.grid, tile.x,
                          tile.y, max_coordinate_2d));
}

Result<void> Blocks::add_tile(const Tile& tile) {
  const std::vector<Kind>& kinds = grids_[tile.grid].kinds;
  if (tile.kind >= kinds.size()) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("tile grid {}: the tile at ({}, {}) is of kind {}, and there are only {} kinds", tile.grid,
                            tile.x, tile.y, tile.kind, kinds.size()));
  }
  const Result<Range> range = range_of(tile);
  if (!range) return fail(range.error());
  for (std::int64_t x = range->first[0]; x <= range->last[0]; ++x) {
    for (std::int64_t y = range->first[1]; y <= range->last[1]; ++y) {
      edit({x, y}).tiles.push_back(tile);
    }
  }
  return {};
}

Result<void> Blocks::set_tile(std::size_t grid, std::int32_t x, std::int32_t y, std::optional<std::uint32_t> kind) {
  if (grid >= grids_.size()) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("there is no tile grid {}: there are {}", grid, grids_.size()));
  }
  const Tile tile{static_cast<std::uint32_t>(grid), y, x, kind.value_or(0)};
  const Result<Range> range = range_of(tile);
  if (!range) return fail(range.error());
  // The new tile goes in first, so that a refusal changes nothing.
  if (kind) {
    if (auto added = add_tile(tile); !added) return added;
  }
  const auto in_place = [&](const Tile& other) { return other.grid == tile.grid && other.x == x && other.y == y; };
  for (std::int64_t column = range->first[0]; column <= range->last[0]; ++column) {
    for (std::int64_t row = range->first[1]; row <= range->last[1]; ++row) {
      const auto found = blocks_.find({column, row});
      if (found == blocks_.end() || std::erase_if(found->second.tiles, in_place) == 0) continue;
      if (kind) found->second.tiles.push_back(tile);
      edit(found->first);
    }
  }
  return {};
}

Blocks::Block& Blocks::edit(Index index) {
  Block& block = blocks_[index];
  if (!block.changed) changed_.push_back(index);
  block.changed = true;
  return block;
}

void Blocks::spread_ring(const Ring& ring, const Range& range) {
  if (ring.size() < 3) return;
  if (range.first == range.last) {
    edit(range.first).rings.push_back(ring);
    return;
  }
  const std::size_t axis = range.last[0] - range.first[0] >= range.last[1] - range.first[1] ? 0 : 1;
  Range below = range;
  Range above = range;
  above.first[axis] += (range.last[axis] - range.first[axis] + 1) / 2;
  below.last[axis] = above.first[axis] - 1;
  const Step middle = border(static_cast<int>(axis), above.first[axis]);
  spread_ring(cut_ring(ring, static_cast<int>(axis), middle + margin_, false), below);
  spread_ring(cut_ring(ring, static_cast<int>(axis), middle - margin_, true), above);
}

void Blocks::add_shapes(const Tile& tile, Index index, Rings& rings, std::vector<Line>& lines) const {
  const Grid& grid = grids_[tile.grid];
  const Geometry& geometry = grid.kinds[tile.kind].geometry;
  if (geometry.bounds.empty()) return;
  const LatticePoint low = to_lattice(grid.corner(tile.x, tile.y));
  const LatticePoint high = to_lattice(grid.corner(tile.x + 1.0, tile.y + 1.0));
  const LatticePoint size = to_lattice(grid.tile_size);
  // A point on the tile's far side is rounded as the next tile's near side is.
  const auto placed = [&](LatticePoint point) {
    return LatticePoint(point.X == size.X ? high.X : low.X + point.X, point.Y == size.Y ? high.Y : low.Y + point.Y);
  };
  for (const Ring& ring : geometry.rings)
    std::ranges::transform(ring, std::back_inserter(rings.emplace_back()), placed);
  if (geometry.lines.empty() || range_of(tile)->first != index) return;
  for (const Line& line : geometry.lines) {
    lines.push_back(
        {from_lattice(placed(to_lattice(line.from))), from_lattice(placed(to_lattice(line.to))), line.kind});
  }
}

Sketch Blocks::unite_block(Index index, Block& block) const {
  std::vector<Tile>& tiles = block.tiles;
  if (!std::ranges::is_sorted(tiles)) std::ranges::sort(tiles);
  Rings rings;
  Sketch sketch;
  for (const Tile& tile : tiles) add_shapes(tile, index, rings, sketch.lines);
  // Rows of whole tiles of one grid never overlap, and so need no boolean operation.
  const bool plain = rings.empty() && block.rings.empty() && (tiles.empty() || tiles.front().grid == tiles.back().grid);

  const auto full = [&](const Tile& tile) { return grids_[tile.grid].kinds[tile.kind].full; };
  for (std::size_t i = 0; i < tiles.size();) {
    const Tile first = tiles[i++];
    if (!full(first)) continue;
    double end = first.x + 1.0;
    for (; i < tiles.size() && tiles[i].grid == first.grid && tiles[i].y == first.y && tiles[i].x <= end; ++i) {
      if (full(tiles[i])) end = tiles[i].x + 1.0;
    }
    const LatticePoint low = to_lattice(grids_[first.grid].corner(first.x, first.y));
    const LatticePoint high = to_lattice(grids_[first.grid].corner(end, first.y + 1.0));
    rings.push_back({low, {high.X, low.Y}, high, {low.X, high.Y}});
  }

  rings.insert(rings.end(), block.rings.begin(), block.rings.end());
  if (!plain && crack_width_ > 0) std::ranges::move(crack_fillers(rings, crack_width_), std::back_inserter(rings));

  const LatticePoint low{border(0, index[0]), border(1, index[1])};
  const LatticePoint high{border(0, index[0] + 1), border(1, index[1] + 1)};
  const auto within = [&](LatticePoint p) { return p.X >= low.X && p.X <= high.X && p.Y >= low.Y && p.Y <= high.Y; };
  for (Ring& ring : rings) {
    if (std::ranges::all_of(ring, within)) continue;
    ring = cut_ring(cut_ring(ring, 0, low.X, true), 0, high.X, false);
    ring = cut_ring(cut_ring(ring, 1, low.Y, true), 1, high.Y, false);
  }
  if (!plain) rings = unite(rings);
  for (const Ring& ring : rings) append_edges(ring, sketch.edges);
  cancel_edges(sketch.edges);
  sketch.lines = merge_lines(std::move(sketch.lines));
  return sketch;
}

std::pair<Sketch, Sketch> Blocks::unite_next() {
  Block& block = blocks_[changed_.back()];
  Sketch before = std::exchange(block.sketch, unite_block(changed_.back(), block));
  block.changed = false;
  changed_.pop_back();
  return {std::move(before), block.sketch};
}

Sketch Blocks::unite_all() {
  Sketch whole{{}, lines_};
  for (auto& [index, block] : blocks_) {
    if (block.changed) block.sketch = unite_block(index, block);
    whole.edges.insert(whole.edges.end(), block.sketch.edges.begin(), block.sketch.edges.end());
    whole.lines.insert(whole.lines.end(), block.sketch.lines.begin(), block.sketch.lines.end());
  }
  for (const Index& index : std::exchange(changed_, {})) blocks_[index].changed = false;
  cancel_edges(whole.edges);
  return whole;
}

}  // namespace wend::platformer
