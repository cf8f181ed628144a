#pragma once

#include <array>
#include <vector>

#include "bake/containers.hpp"
#include "bake/grid.hpp"
#include "wend/bake/level.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend::baking {

struct SceneTriangle {
  std::array<DVec3, 3> corners{};  ///< The least comes first. A double-sided triangle is turned to face up.
  DVec3 normal{};                  ///< Twice the area long.
  Plane plane;                     ///< Unless it is vertical.
  double gradient = 0;             ///< Rise over run; infinite if it is vertical.
  Index shell = no_index;          ///< The closed surface that it is part of.
  bool double_sided = false;
  bool walkable = false;

  [[nodiscard]] bool vertical() const { return std::isinf(gradient); }
};

/// Whole cells, from `x0` up to but without `x1`.
struct CellRect {
  int x0 = 0;
  int z0 = 0;
  int x1 = 0;
  int z1 = 0;
};

/// A level made ready to bake, in an order that does not depend on the file's.
struct Scene {
  std::vector<SceneTriangle> triangles;
  std::vector<double> shell_volumes;  ///< Negative where the faces point inward.
  std::vector<Marker> markers;
  CellRect cells;  ///< All the floor that is to be baked lies in here.
  std::vector<TilePlace> tiles;
  Lists<Index> tile_triangles;  ///< Those that touch each tile or its apron, ascending.
};

/// Checks the level and the limits first, so that a level that cannot be baked is refused at once.
[[nodiscard]] Result<Scene> prepare_scene(const Level& level, const Grid& grid);

/// Fills `cells`, `tiles` and `tile_triangles`. Only tiles with a walkable triangle are listed.
[[nodiscard]] Result<void> assign_tiles(Scene& scene, const Grid& grid);

}  // namespace wend::baking
