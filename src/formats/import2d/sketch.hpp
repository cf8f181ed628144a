#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "wend/core/vector.hpp"

// What an editor's file holds, before anything is taken for ground. Coordinates are the editor's: Y points down.
namespace wend::import2d {

inline constexpr std::uint64_t max_cells = std::uint64_t{1} << 25;         ///< In all layers, empty ones included.
inline constexpr std::uint64_t max_copied_bytes = std::uint64_t{1} << 28;  ///< See `Allowance`.
inline constexpr std::size_t max_layers = 20'000;
inline constexpr std::size_t max_platforms = 20'000;
inline constexpr std::size_t max_depth = 64;  ///< Of groups, and of properties in properties.

struct Property {
  std::string name;
  std::string value;
};

/// All that can tell what something is.
struct Traits {
  std::string name;
  std::string type;  ///< Its class.
  std::vector<Property> properties;
};

struct Bounds {
  DVec2 min{};
  DVec2 max{};
};

/// A polygon, a polyline or a single point. Text has no points.
struct Shape {
  std::vector<DVec2> points;
  bool closed = true;

  [[nodiscard]] static Shape box(DVec2 min, DVec2 max) { return {{min, {max.x, min.y}, max, {min.x, max.y}}}; }
  [[nodiscard]] bool is_area() const { return closed && points.size() > 2; }
  [[nodiscard]] bool is_line() const { return !is_area() && points.size() > 1; }
  /// It must have a point.
  [[nodiscard]] Bounds bounds() const {
    Bounds result{points.front(), points.front()};
    for (const DVec2 point : points) result = {glm::min(result.min, point), glm::max(result.max, point)};
    return result;
  }
};

/// One of a tile's collision shapes.
struct Piece {
  Traits traits;
  Shape shape;
};

/// An object, or a kind of tile. A tile's shapes are measured from the top left corner of its cell.
struct Item {
  Traits traits;
  std::string image;  ///< The name of its own picture, without folder and extension.
  Shape shape;
  std::vector<Piece> pieces;
  int value = 0;  ///< Above 0 for an IntGrid value.

  std::string id;
  std::size_t map = 0;  ///< In a Tiled world each map has ids of its own.
  DVec2 origin{};
  std::vector<std::string> targets;  ///< The ids that its properties refer to.
  std::vector<DVec2> path;           ///< Points that its fields list, measured from its origin.
};

struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::uint32_t item = 0;
};

/// With cells, its items are the kinds of tile in them. Without, they are objects.
struct Layer {
  std::vector<Traits> lineage;  ///< Its own traits, then those of each group round it.
  bool parallax = false;
  DVec2 origin{};
  DVec2 cell_size{1};
  std::vector<Item> items;
  std::vector<Cell> cells;
  DVec2 map_corner{};  ///< The lower left one of its map.

  [[nodiscard]] const std::string& name() const { return lineage.front().name; }
  [[nodiscard]] DVec2 corner(const Cell& cell) const { return origin + DVec2(cell.x, cell.y) * cell_size; }
};

struct Sketch {
  double tile_size = 1;
  std::vector<Layer> layers;
  std::vector<std::string> warnings;
};

}  // namespace wend::import2d
