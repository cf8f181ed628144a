#pragma once

#include <array>
#include <optional>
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
  double shell_volume = 0;         ///< Cubic metres inside the shell.
  Index shell = no_index;          ///< The closed surface that it is part of.
  bool double_sided = false;
  bool walkable = false;  ///< For the scene's grid, and so for some agent.

  [[nodiscard]] bool vertical() const { return std::isinf(gradient); }
  [[nodiscard]] bool walkable_for(const Grid& grid) const { return normal.y > 0 && gradient <= grid.max_gradient; }
  [[nodiscard]] Box box() const {
    return {glm::min(glm::min(corners[0], corners[1]), corners[2]),
            glm::max(glm::max(corners[0], corners[1]), corners[2])};
  }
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
  std::vector<Marker> markers;
  CellRect cells;  ///< All the floor that is to be baked lies in here.
  std::vector<TilePlace> tiles;
  Lists<Index> tile_triangles;  ///< Those that touch each tile or its apron, ascending.
};

/// Checks the level and the limits first, so that a level that cannot be baked is refused at once.
[[nodiscard]] Result<Scene> prepare_scene(const Level& level, const Grid& grid);

// Its steps.

/// Checks the coordinates of an object that is baked or is a marker.
[[nodiscard]] Result<void> check_object(const LevelObject& object);
/// Appends an object's triangles, if it is baked.
void add_triangles(const LevelObject& object, const Grid& grid, std::vector<SceneTriangle>& triangles);
/// The scene's order. It starts with the least X.
[[nodiscard]] bool comes_before(const SceneTriangle& a, const SceneTriangle& b);
void sort_triangles(std::vector<SceneTriangle>& triangles);
[[nodiscard]] std::optional<Marker> marker_of(const LevelObject& object);
void sort_markers(std::vector<Marker>& markers);

/// Fills `cells`, `tiles` and `tile_triangles`. Only tiles in `area` with a walkable triangle are listed.
[[nodiscard]] Result<void> assign_tiles(Scene& scene, const Grid& grid, const std::optional<CellRect>& area = {});

}  // namespace wend::baking
