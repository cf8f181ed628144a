#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "wend/core/vector.hpp"

// 2D space is Y up, in the caller's own units. Everything must lie within `max_coordinate_2d` of the surface's origin.
namespace wend {

inline constexpr double max_coordinate_2d = 1e7;

struct BoxCollider {
  DVec2 centre{};
  DVec2 size{1};        ///< Above 0.
  double rotation = 0;  ///< Degrees, counter-clockwise about the centre.
};

struct CircleCollider {
  DVec2 centre{};
  double radius = 0.5;  ///< Above 0.
};

/// Everything within `radius` of the line between two points.
struct CapsuleCollider {
  DVec2 from{};
  DVec2 to{};
  double radius = 0.5;  ///< Above 0.
};

/// Rings have three or more points, are wound either way, and may cross themselves.
struct PolygonCollider {
  std::vector<DVec2> outline;
  std::vector<std::vector<DVec2>> holes;
};

/// An open line without thickness, solid from both sides.
struct ChainCollider {
  std::vector<DVec2> points;  ///< Two or more.
};

/// A line that carries an agent on its upper side, and is neither wall nor ceiling. Upright parts are left out.
struct OneWayCollider {
  std::vector<DVec2> points;  ///< Two or more, in either order.
};

using ColliderShape =
    std::variant<BoxCollider, CircleCollider, CapsuleCollider, PolygonCollider, ChainCollider, OneWayCollider>;

struct Collider2 {
  ColliderShape shape;
  std::uint32_t layers = 1;  ///< It is baked if it shares a bit with `SurfaceSettings::layer_mask`.
};

/// What all tiles of one kind collide as.
struct TileKind {
  bool full = true;                   ///< The whole tile is solid. Turn it off for a slope or a one-way platform.
  std::vector<ColliderShape> shapes;  ///< Measured from the tile's lower left corner. They may reach out of the tile.
  std::uint32_t layers = 1;
};

/// Its lower left corner is at `origin + (x, y) * tile_size`.
struct GridTile {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::uint32_t kind = 0;  ///< An index into the grid's kinds.
};

/// Only the tiles that are there are listed, so empty space costs nothing.
struct TileGrid {
  DVec2 origin{};
  DVec2 tile_size{1};  ///< 0.001 or more.
  std::vector<TileKind> kinds;
  std::vector<GridTile> tiles;  ///< In any order. Tiles in the same place are united.
};

/// All that one surface is baked from, relative to that surface.
struct Colliders {
  std::vector<Collider2> shapes;
  std::vector<TileGrid> grids;
};

}  // namespace wend
