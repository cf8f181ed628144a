#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bake/scene/scene.hpp"

namespace wend::baking {
namespace {

constexpr double max_side_cells = 65536;
// A row of one triangle in one tile is the bake's unit of work. This many take about a minute.
constexpr double max_triangle_rows = 1e9;

Box floor_extent(const Scene& scene, const std::optional<Box>& bounds) {
  Box extent;
  for (const SceneTriangle& triangle : scene.triangles) {
    if (!triangle.walkable) continue;
    Box box = triangle.box();
    if (bounds) box = {glm::max(box.min, bounds->min), glm::min(box.max, bounds->max)};
    if (box.empty()) continue;
    extent.add(box.min);
    extent.add(box.max);
  }
  return extent;
}

tl::unexpected<Error> too_large(const Box& extent, const Grid& grid, std::string_view limit) {
  return fail(ErrorCode::limit_exceeded,
              fmt::format("the floor spans {:.6g} by {:.6g} m, or {:.0f} by {:.0f} cells of {} m, {}; pass --scale if "
                          "the level is not in metres (0.01 for centimetres), or raise --cell-size, or bake a part "
                          "with --bounds",
                          extent.size().x, extent.size().z, extent.size().x / grid.cell, extent.size().z / grid.cell,
                          grid.cell, limit));
}

Result<CellRect> cells_to_bake(const Box& extent, const Grid& grid) {
  const DVec2 low = ground(extent.min) / grid.cell;
  const DVec2 high = ground(extent.max) / grid.cell;
  if (std::max(high.x - low.x, high.y - low.y) > max_side_cells) {
    return too_large(extent, grid, fmt::format("past the limit of {:.0f} cells a side", max_side_cells));
  }
  if (std::max({-low.x, -low.y, high.x, high.y}) > max_cell_index) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("the floor lies more than {} cells from the origin; move it nearer or raise --cell-size",
                            max_cell_index));
  }
  // Whole cells only, so that no region leaves the bounds. Erosion takes the level's own outermost cells anyway.
  const auto first = [](double at) { return static_cast<int>(std::ceil(at - 1e-6)); };
  const auto end = [](double at) { return static_cast<int>(std::floor(at + 1e-6)); };
  return CellRect{first(low.x), first(low.y), end(high.x), end(high.y)};
}

/// The tiles that cover the floor, row by row.
class TileRange {
 public:
  TileRange(const CellRect& cells, const Grid& grid)
      : side_(grid.tile),
        tile_metres_(side_ * grid.cell),
        margin_((grid.apron + 1) * grid.cell),
        x0_(tile_of(cells.x0)),
        z0_(tile_of(cells.z0)),
        width_(tile_of(cells.x1 - 1) - x0_ + 1),
        depth_(tile_of(cells.z1 - 1) - z0_ + 1) {}

  [[nodiscard]] Index count() const { return width_ * depth_; }
  [[nodiscard]] TilePlace place(int tile) const {
    return {(x0_ + tile % width_) * side_, (z0_ + tile / width_) * side_};
  }

  /// Calls `visit(first, end)` with the tiles of each row that the triangle comes near.
  template <class Visit>
  void for_each_row(const SceneTriangle& triangle, Visit visit) const {
    const Box box = triangle.box();
    const auto [first_row, end_row] = touched(box.min.z, box.max.z, z0_, depth_);
    for (int row = first_row; row < end_row; ++row) {
      const double low = (z0_ + row) * tile_metres_ - margin_;
      const double high = low + tile_metres_ + 2 * margin_;
      const bool inside = box.min.z >= low && box.max.z <= high;
      const auto [left, right] = inside ? std::pair(box.min.x, box.max.x) : x_extent(triangle, low, high);
      const auto [first, end] = touched(left, right, x0_, width_);
      if (first < end) visit(row * width_ + first, row * width_ + end);
    }
  }

 private:
  [[nodiscard]] int tile_of(int cell) const { return static_cast<int>(std::floor(static_cast<double>(cell) / side_)); }

  [[nodiscard]] std::pair<int, int> touched(double low, double high, int origin, int count) const {
    const auto clamped = [&](double tile) { return static_cast<int>(std::clamp<double>(tile - origin, 0, count)); };
    return {clamped(std::floor((low - margin_) / tile_metres_)),
            clamped(std::floor((high + margin_) / tile_metres_) + 1)};
  }

  static std::pair<double, double> x_extent(const SceneTriangle& triangle, double low, double high) {
    Box extent;
    for (int i = 0; i < 3; ++i) {
      const DVec3& a = triangle.corners[i];
      const DVec3& b = triangle.corners[(i + 1) % 3];
      if (a.z >= low && a.z <= high) extent.add(a);
      for (const double z : {low, high}) {
        if ((a.z < z) != (b.z < z)) extent.add(a + (b - a) * ((z - a.z) / (b.z - a.z)));
      }
    }
    return {extent.min.x, extent.max.x};
  }

  int side_;
  double tile_metres_;
  double margin_;
  int x0_;
  int z0_;
  int width_;
  int depth_;
};

bool within_work_limit(const Scene& scene, const TileRange& range, const Grid& grid) {
  if (static_cast<double>(scene.triangles.size()) * range.count() * grid.tile <= max_triangle_rows) return true;
  double rows = 0;
  for (const SceneTriangle& triangle : scene.triangles) {
    const double rows_a_tile = std::min<double>(triangle.box().size().z / grid.cell + 1, grid.tile);
    range.for_each_row(triangle, [&](int first, int end) { rows += (end - first) * rows_a_tile; });
    if (rows > max_triangle_rows) return false;
  }
  return true;
}

}  // namespace

Result<void> assign_tiles(Scene& scene, const Grid& grid, const std::optional<CellRect>& area) {
  const Box extent = floor_extent(scene, grid.settings.bounds);
  if (extent.empty()) return {};
  const Result<CellRect> cells = cells_to_bake(extent, grid);
  if (!cells) return fail(cells.error());
  scene.cells = *cells;
  const CellRect asked = area.value_or(*cells);
  const CellRect wanted{std::max(cells->x0, asked.x0), std::max(cells->z0, asked.z0), std::min(cells->x1, asked.x1),
                        std::min(cells->z1, asked.z1)};
  if (wanted.x0 >= wanted.x1 || wanted.z0 >= wanted.z1) return {};

  const TileRange range(wanted, grid);
  if (!within_work_limit(scene, range, grid)) {
    return too_large(extent, grid, fmt::format("and its triangles cover over {:.0f} rows of tiles", max_triangle_rows));
  }
  std::vector<std::vector<Index>> bins(range.count());
  for (Index index = 0; index < scene.triangles.size(); ++index) {
    if (scene.triangles[index].normal == DVec3(0)) continue;
    range.for_each_row(scene.triangles[index], [&](int first, int end) {
      for (int tile = first; tile < end; ++tile) bins[tile].push_back(index);
    });
  }
  for (Index tile = 0; tile < range.count(); ++tile) {
    if (std::ranges::none_of(bins[tile], [&](Index index) { return scene.triangles[index].walkable; })) continue;
    scene.tiles.push_back(range.place(static_cast<int>(tile)));
    scene.tile_triangles.add(bins[tile]);
  }
  return {};
}

}  // namespace wend::baking
