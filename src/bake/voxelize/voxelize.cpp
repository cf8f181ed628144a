#include "bake/voxelize/voxelize.hpp"

#include <limits>
#include <optional>

#include "bake/voxelize/floor_bands.hpp"
#include "bake/voxelize/ledges.hpp"
#include "bake/voxelize/steep_row.hpp"

namespace wend::baking {
namespace {

// Cells. Less than this does not count as reaching into a cell, so that rounding in the file moves no wall.
constexpr double graze = 1.0 / 64;
// Up to this gradient, the height at a cell's centre stands for the whole cell.
constexpr double gentle_gradient = 1.2;

inline CellRange cells_reached(double low, double high, double facing) {
  const int first = floor_cell(low + graze);
  const int last = floor_cell(high - graze);
  if (last >= first) return {first, last + 1};
  return facing > 0 ? CellRange{last, first} : CellRange{first, first + 1};
}

CellRange window_of(const Grid& grid) { return {-grid.apron, grid.tile + grid.apron}; }

class TriangleCutter {
 public:
  /// With `bands`, what bears on no floor is left out.
  TriangleCutter(const TileInput& tile, const FloorBands* bands, std::vector<Strip>& strips)
      : tile_(tile), bands_(bands), window_(window_of(tile.grid)), strips_(strips) {}

  void cut_into_rows(Index local) {
    triangle_ = &tile_.triangle(local);
    local_ = local;
    std::array<DVec3, 3> corners = triangle_->corners;
    for (DVec3& corner : corners) {
      corner.x = corner.x / tile_.grid.cell - tile_.place.x;
      corner.z = corner.z / tile_.grid.cell - tile_.place.z;
    }
    if (corners[1].z < corners[0].z) std::swap(corners[0], corners[1]);
    if (corners[2].z < corners[1].z) std::swap(corners[1], corners[2]);
    if (corners[1].z < corners[0].z) std::swap(corners[0], corners[1]);
    const auto& [front, middle, back] = corners;
    const CellRange all_rows = cells_reached(front.z, back.z, triangle_->normal.z);
    const CellRange rows = all_rows.within(window_);
    if (rows.size() <= 0 || !may_matter(corners, rows)) return;

    const Edge long_edge(front, back);
    const Edge front_edge(front, middle);
    const Edge back_edge(middle, back);
    const auto section_at = [&, middle_z = middle.z](int z) {
      return Section{long_edge.at(z), (z < middle_z ? front_edge : back_edge).at(z)};
    };
    const int middle_row = std::clamp(floor_cell(middle.z), all_rows.first, all_rows.end - 1);
    Section near = rows.first == all_rows.first ? Section{DVec2(front), DVec2(front)} : section_at(rows.first);
    for (int z = rows.first; z < rows.end; ++z) {
      const Section far = z + 1 == all_rows.end ? Section{DVec2(back), DVec2(back)} : section_at(z + 1);
      fill_row(z, near, far, z == middle_row ? std::optional(DVec2(middle)) : std::nullopt);
      near = far;
    }
  }

 private:
  /// The triangle's two edges where they cross a row's side, as points of a `Profile`.
  using Section = std::array<DVec2, 2>;

  struct Edge {
    Edge(const DVec3& from, const DVec3& to)
        : start(from), z(from.z), step(to.z > from.z ? DVec2(to - from) / (to.z - from.z) : DVec2(0)) {}
    [[nodiscard]] DVec2 at(int row) const { return start + step * (row - z); }

    DVec2 start;
    double z;
    DVec2 step;
  };

  [[nodiscard]] bool may_matter(const std::array<DVec3, 3>& corners, CellRange rows) const {
    if (bands_ == nullptr) return true;
    const DVec3 low = glm::min(glm::min(corners[0], corners[1]), corners[2]);
    const DVec3 high = glm::max(glm::max(corners[0], corners[1]), corners[2]);
    const CellRange cells = CellRange{floor_cell(low.x) - 1, floor_cell(high.x) + 2}.within(window_);
    return cells.size() > 0 && bands_->any(rows.first, rows.end, cells.first, cells.end, low.y, high.y);
  }

  void emit(int z, CellRange cells, const Ramp& bottom, const Ramp& top) {
    strips_.push_back({bottom, top, local_, static_cast<std::int16_t>(z), static_cast<std::int16_t>(cells.first),
                       static_cast<std::int16_t>(cells.end)});
  }

  void fill_row(int z, const Section& near, const Section& far, const std::optional<DVec2>& middle) {
    DVec2 low = glm::min(glm::min(near[0], near[1]), glm::min(far[0], far[1]));
    DVec2 high = glm::max(glm::max(near[0], near[1]), glm::max(far[0], far[1]));
    if (middle) {
      low = glm::min(low, *middle);
      high = glm::max(high, *middle);
    }
    const CellRange all_cells = cells_reached(low.x, high.x, triangle_->normal.x);
    const CellRange cells = all_cells.within(window_);
    if (cells.size() <= 0) return;
    if (bands_ != nullptr && !bands_->any(z, z + 1, cells.first, cells.end, low.y, high.y)) return;
    if (triangle_->gradient <= gentle_gradient) {
      const Ramp surface{triangle_->plane.height(tile_.metres(0.5, z + 0.5)), triangle_->plane.a * tile_.grid.cell};
      return emit(z, cells, surface, surface);
    }
    if (all_cells.size() == 1) return emit(z, cells, {low.y, 0}, {high.y, 0});

    Profile profile{{near[0], near[1], far[0], far[1]}, 4};
    if (middle) profile.add(*middle);
    fill_steep_row(profile, all_cells, steep_row_);
    for (const Strip& strip : std::span(steep_row_.strips).first(steep_row_.count)) {
      const CellRange own = CellRange{strip.x0, strip.x1}.within(window_);
      if (own.size() > 0) emit(z, own, strip.bottom, strip.top);
    }
  }

  const TileInput& tile_;
  const FloorBands* bands_;
  CellRange window_;
  std::vector<Strip>& strips_;
  const SceneTriangle* triangle_ = nullptr;
  Index local_ = 0;
  SteepRow steep_row_;
};

FloorBands bands_near(const Grid& grid, std::span<const Strip> floors, const TriangleFlags& ledges) {
  // A gentle triangle's voxels have the heights of the cells' centres, which may lie a little past its own.
  const double slack = 2 * gentle_gradient * grid.cell;
  const auto reach_of = [&](const Strip& strip) {
    const double left = strip.top.at(strip.x0);
    const double right = strip.top.at(strip.x1 - 1);
    return std::pair(std::min(left, right) - grid.climb - slack, std::max(left, right) + grid.overhead_reach + slack);
  };
  double lowest = std::numeric_limits<double>::infinity();
  double highest = -lowest;
  for (const Strip& strip : floors) {
    const auto [low, high] = reach_of(strip);
    lowest = std::min(lowest, low);
    highest = std::max(highest, high);
  }
  FloorBands bands(window_of(grid).first, window_of(grid).end, lowest, highest);
  for (const Strip& strip : floors) {
    if (!ledges.empty() && ledges[strip.triangle] != 0) continue;
    const auto [low, high] = reach_of(strip);
    bands.mark(strip.z, strip.x0, strip.x1, low, high);
  }
  return bands;
}

void drop_idle_ledges(const FloorBands& bands, Voxels& voxels) {
  std::erase_if(voxels.strips, [&](const Strip& strip) {
    if (voxels.ledges[strip.triangle] == 0) return false;
    const double low = std::min(strip.bottom.at(strip.x0), strip.bottom.at(strip.x1 - 1));
    const double high = std::max(strip.top.at(strip.x0), strip.top.at(strip.x1 - 1));
    return !bands.any(strip.z, strip.z + 1, strip.x0, strip.x1, low, high);
  });
}

/// Two counting sorts, of the strips from `first` on.
Lists<Index> sort_into_rows(const Grid& grid, const std::vector<Strip>& strips, Index first) {
  struct Entry {
    Index strip;
    std::uint16_t row;
    std::uint16_t column;
  };
  const auto side = static_cast<Index>(window_of(grid).size());
  std::vector<Entry> entries(strips.size() - first);
  for (Index index = first; index < strips.size(); ++index) {
    entries[index - first] = {index, static_cast<std::uint16_t>(strips[index].z + grid.apron),
                              static_cast<std::uint16_t>(strips[index].x0 + grid.apron)};
  }
  entries = group_by(entries, side, [](const Entry& entry) { return entry.column; }).items;
  return group_by(
      entries, side, [](const Entry& entry) { return entry.row; }, [](const Entry& entry) { return entry.strip; });
}

}  // namespace

Voxels voxelize(const TileInput& tile, VoxelChoice choice) {
  Voxels voxels{.apron = tile.grid.apron};
  const auto cut_triangles = [&](bool walkable, const FloorBands* bands) {
    TriangleCutter cutter(tile, bands, voxels.strips);
    for (Index local = 0; local < tile.triangles.size(); ++local) {
      if (tile.triangle(local).walkable == walkable) cutter.cut_into_rows(local);
    }
  };
  constexpr std::size_t usual_rows = 24;
  voxels.strips.reserve(std::min<std::size_t>(tile.triangles.size() * usual_rows, 1 << 16));
  cut_triangles(true, nullptr);
  if (choice == VoxelChoice::for_one_agent) voxels.ledges = find_ledges(tile, voxels.strips);
  const auto is_walkable = [&](Index triangle) { return tile.scene.triangles[triangle].walkable; };
  std::optional<FloorBands> bands;
  if (choice != VoxelChoice::all && !voxels.strips.empty() && !std::ranges::all_of(tile.triangles, is_walkable)) {
    bands = bands_near(tile.grid, voxels.strips, voxels.ledges);
    if (!voxels.ledges.empty()) drop_idle_ledges(*bands, voxels);
  }
  voxels.floor_rows = sort_into_rows(tile.grid, voxels.strips, 0);
  const Index first_obstacle = count_of(voxels.strips);
  cut_triangles(false, bands ? &*bands : nullptr);
  voxels.obstacle_rows = sort_into_rows(tile.grid, voxels.strips, first_obstacle);
  return voxels;
}

}  // namespace wend::baking
