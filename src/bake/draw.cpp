#include "bake/draw.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wend::baking {
namespace {

constexpr Color walkable_color{70, 205, 220};
constexpr Color solid_color{150, 140, 165};
constexpr Color edge_color{25, 30, 45};
constexpr Color seam_color{240, 240, 240};
constexpr Color fair_color{110, 85, 195};
constexpr Color error_color{225, 55, 55};

/// `corners` wind as a region's do, which is clockwise from above.
void add_polygon(DebugShapes& shapes, std::span<const DVec3> corners, Color color) {
  for (std::size_t i = 2; i < corners.size(); ++i) {
    shapes.triangles.push_back({{corners[0], corners[i], corners[i - 1]}, color});
  }
}

void add_outline(DebugShapes& shapes, std::span<const DVec3> corners) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    shapes.lines.push_back({corners[i], corners[(i + 1) % corners.size()], edge_color});
  }
}

DVec3 at_height(DVec2 at, double y) { return {at.x, y, at.y}; }

void add_cells(DebugShapes& shapes, const TileInput& tile, int z, int x0, int x1, const Ramp& height, Color color) {
  const auto corner = [&](int x, int row) { return at_height(tile.metres(x, row), height.at(x) - height.slope / 2); };
  if (x0 < x1)
    add_polygon(shapes, std::array{corner(x0, z), corner(x1, z), corner(x1, z + 1), corner(x0, z + 1)}, color);
}

void add_strip(DebugShapes& shapes, const TileInput& tile, const Strip& strip) {
  const int x0 = std::max<int>(strip.x0, 0);
  const int x1 = std::min<int>(strip.x1, tile.grid.tile);
  if (x0 >= x1 || strip.z < 0 || strip.z >= tile.grid.tile) return;
  const Color color = tile.triangle(strip.triangle).walkable ? walkable_color : solid_color;
  add_cells(shapes, tile, strip.z, x0, x1, strip.top, color);
  if (strip.top == strip.bottom) return;
  // One upright face across the strip stands for its sides.
  const DVec2 from = tile.metres(x0, strip.z);
  const DVec2 to = tile.metres(x1, strip.z + 1);
  add_polygon(shapes,
              std::array{at_height(from, strip.bottom.at(x0)), at_height(from, strip.top.at(x0)),
                         at_height(to, strip.top.at(x1 - 1)), at_height(to, strip.bottom.at(x1 - 1))},
              color);
}

void add_floor(DebugShapes& shapes, const TileInput& tile, const FloorGraph& floors, const Span& span, int x0, int x1,
               Color color) {
  for (const Run& run : floors.runs[span.runs]) {
    add_cells(shapes, tile, span.z, std::max<int>(run.x0, x0), std::min<int>(run.x1, x1), run.floor, color);
  }
}

void add_faces(DebugShapes& shapes, const Grid& grid, const Mesh& mesh, std::size_t& next_color) {
  for (const Face& face : mesh.faces) {
    if (face.pieces.empty()) continue;
    std::vector<DVec3> corners;
    for (const DVec2& at : outline_of(grid, face.ring)) {
      corners.push_back(at_height(at, mesh.surface.height_near(face.pieces, at)));
    }
    add_polygon(shapes, corners, distinct_color(next_color++));
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Color color = face.ring[i].beyond == seam ? seam_color : edge_color;
      shapes.lines.push_back({corners[i], corners[after(face.ring, i)], color});
    }
  }
}

std::vector<DebugShapes::LegendEntry> legend_of(Stage stage) {
  if (stage == Stage::voxelize) return {{"Voxels of a walkable slope", walkable_color}, {"Other voxels", solid_color}};
  if (stage == Stage::walkable) return {{"Where the agent can stand", walkable_color}};
  if (stage == Stage::partition) return {{"Patch (colours vary)", distinct_color(0)}};
  return {{"Convex polygon (colours vary)", distinct_color(0)}, {"Seam between tiles", seam_color}};
}

}  // namespace

DebugShapes draw_tiles(const Grid& grid, const Scene& scene, std::span<const Voxels> voxels,
                       std::span<const Tile> tiles, Stage stage) {
  DebugShapes shapes{.legend = legend_of(stage)};
  std::size_t next_color = 0;
  for (Index index = 0; index < tiles.size(); ++index) {
    const TileInput input = TileInput::of(grid, scene, index);
    const Tile& tile = tiles[index];
    const FloorGraph& floors = tile.walkable.floors;
    if (stage == Stage::voxelize) {
      for (const Strip& strip : voxels[index].strips) add_strip(shapes, input, strip);
    } else if (stage == Stage::walkable) {
      for (const Span& span : floors.spans) add_floor(shapes, input, floors, span, span.x0, span.x1, walkable_color);
    } else if (stage == Stage::partition) {
      for (Index span = 0; span < floors.spans.size(); ++span) {
        for (const Stretch& stretch : tile.patches.stretches[span]) {
          add_floor(shapes, input, floors, floors.spans[span], stretch.x0, stretch.x1,
                    distinct_color(next_color + stretch.patch));
        }
      }
      next_color += tile.patches.count;
    } else {
      add_faces(shapes, grid, tile.mesh, next_color);
    }
  }
  return shapes;
}

DebugShapes draw_detail(const Navmesh& navmesh) {
  DebugShapes shapes{.legend = {{"Detail triangles (a colour for each region)", distinct_color(0)}}};
  for (std::size_t index = 0; index < navmesh.regions().size(); ++index) {
    const DetailMesh& detail = navmesh.regions()[index].detail;
    for (const auto& [a, b, c] : detail.triangles) {
      const std::array corners{detail.vertices[a], detail.vertices[b], detail.vertices[c]};
      add_polygon(shapes, corners, distinct_color(index));
      add_outline(shapes, corners);
    }
  }
  return shapes;
}

DebugShapes draw_planes(const Navmesh& navmesh) {
  const double limit = navmesh.info().max_plane_error;
  DebugShapes shapes{.legend = {{fmt::format("Plane within {:.3g} m of the floor", limit / 2), walkable_color},
                                {fmt::format("Within {:.3g} m", limit), fair_color},
                                {"Over the limit", error_color}}};
  for (const Region& region : navmesh.regions()) {
    std::vector<DVec3> corners;
    corners.reserve(region.corners.size());
    for (const DVec2& at : region.corners) corners.push_back(at_height(at, region.plane.height(at)));
    const Color within = region.plane_error <= limit / 2 ? walkable_color : fair_color;
    add_polygon(shapes, corners, region.over_limit ? error_color : within);
    add_outline(shapes, corners);
  }
  return shapes;
}

}  // namespace wend::baking
