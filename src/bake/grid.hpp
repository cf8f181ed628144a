#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>

#include "wend/bake/settings.hpp"

namespace wend::baking {

/// Cells along a tile's side. Tile (0, 0) starts at the world's origin.
inline constexpr int tile_cells = 256;
/// No floor lies more cells than this from the origin.
inline constexpr int max_cell_index = 1 << 26;

[[nodiscard]] inline bool within_grid(int tile_x, int tile_z) {
  constexpr int last = max_cell_index / tile_cells;
  return tile_x >= -last && tile_x <= last && tile_z >= -last && tile_z <= last;
}

/// `std::floor` is a call into the C library on baseline x86-64.
[[nodiscard]] inline std::int64_t floor_to_whole(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return whole - (static_cast<double>(whole) > value ? 1 : 0);
}

/// A point of the lattice that every region corner lies on. Whole numbers make each geometric test exact.
struct Point {
  std::int32_t x = 0;
  std::int32_t z = 0;
  auto operator<=>(const Point&) const = default;
};

/// Twice the area of the triangle: positive when `c` is on the inner side of the edge from `a` to `b`.
[[nodiscard]] inline std::int64_t turn(Point a, Point b, Point c) {
  return std::int64_t{b.x - a.x} * (c.z - a.z) - std::int64_t{b.z - a.z} * (c.x - a.x);
}

[[nodiscard]] inline std::int64_t distance_squared(Point a, Point b) {
  return std::int64_t{b.x - a.x} * (b.x - a.x) + std::int64_t{b.z - a.z} * (b.z - a.z);
}

/// How much of the console's arithmetic the floor bound allows for. Less is possible when its unit is coarse.
enum class ConsoleBound : std::uint8_t { none, rounded_plane, truncated_products };

/// The settings, and what the stages derive from them.
struct Grid {
  explicit Grid(const BakeSettings& chosen, int tile_side = tile_cells);

  BakeSettings settings;
  int tile;             ///< Cells along a tile's side, at most `tile_cells`.
  double cell;          ///< Metres.
  double console_unit;  ///< Metres.
  double unit;          ///< Metres between lattice points: at most a cell, and whole console units where they fit.
  ConsoleBound console_bound;
  int radius_cells;
  int apron;              ///< Cells round a tile that can affect it.
  double max_gradient;    ///< Rise over run.
  double tolerance;       ///< Metres: heights that differ by less are the same.
  double climb;           ///< Metres: the highest step, with the tolerance.
  double headroom;        ///< Metres: the lowest ceiling, with the tolerance.
  double overhead_reach;  ///< Metres over a walkable surface. What lies higher has no bearing on it.

  /// Heights that differ by less are on the same storey.
  [[nodiscard]] double same_storey() const { return (climb + headroom) / 2; }
  /// Metres up or down from a cell of this gradient to a neighbour that still connect. Near a ridge a cell takes the
  /// higher of two extended planes, so they differ by more than one cell's rise. It is under the headroom, so that a
  /// cell never connects to two floors of one column.
  [[nodiscard]] double climb_on(double gradient) const {
    constexpr double ridge_cells = 2.5;
    return std::clamp(ridge_cells * cell * gradient + tolerance, climb, same_storey());
  }
  /// Metres: a higher step was not meant to be climbed.
  [[nodiscard]] double plausible_step() const { return settings.max_step + settings.agent_height / 3; }
  /// Metres over a floor. A higher ceiling hinders no step to a neighbour.
  [[nodiscard]] double lofty() const { return headroom + climb_on(max_gradient); }

  [[nodiscard]] std::int32_t snap(double metres) const {
    return static_cast<std::int32_t>(std::floor(metres / unit + 0.5));
  }
  /// The lattice point for a corner of the world's cells. The mapping keeps corners distinct and in order.
  [[nodiscard]] Point corner(int x, int z) const { return {snap(x * cell), snap(z * cell)}; }
  [[nodiscard]] DVec2 metres(Point point) const { return {point.x * unit, point.z * unit}; }
};

/// Where a tile lies. The stages count cells from its lowest corner, so its apron has negative ones.
struct TilePlace {
  int x = 0;  ///< The world's cell at that corner.
  int z = 0;
};

}  // namespace wend::baking
