#include "bake/voxelize/voxelize.hpp"

#include <algorithm>
#include <array>

namespace wend::baking {
namespace {

// Cells. Less than this does not count as reaching into a cell, so that rounding in the file moves no wall.
constexpr double graze = 1.0 / 64;
// Up to this gradient, the height at a cell's centre stands for the whole cell.
constexpr double gentle_gradient = 1.2;

struct CellRange {
  int first = 0;
  int end = 0;
};

// The bias makes truncation a floor, which the baseline x86-64 instructions lack.
int floor_cell(double at) {
  constexpr int far = 1 << 12;
  return static_cast<int>(std::clamp<double>(at, -far, far) + far) - far;
}

CellRange cells_reached(double low, double high, double facing) {
  const int first = floor_cell(low + graze);
  const int last = floor_cell(high - graze);
  if (last >= first) return {first, last + 1};
  return facing > 0 ? CellRange{last, first} : CellRange{first, first + 1};
}

/// The part of a triangle in one row, seen along Z: x in cells and y in metres. It is the hull of these points.
struct Profile {
  std::array<DVec2, 5> points;
  int count = 0;

  void add(DVec2 point) { points[count++] = point; }
};

struct Extent {
  double low = 0;
  double high = 0;

  void add(const Extent& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
};

class TriangleCutter {
 public:
  TriangleCutter(const TileInput& tile, Index local, std::vector<Strip>& strips)
      : tile_(tile),
        triangle_(tile.triangle(local)),
        window_{-tile.grid.apron, tile_cells + tile.grid.apron},
        strip_{.triangle = local, .walkable = triangle_.walkable},
        strips_(strips) {}

  void cut_into_rows() {
    std::array<DVec3, 3> corners = triangle_.corners;
    for (DVec3& corner : corners) {
      corner.x = corner.x / tile_.grid.cell - tile_.place.x;
      corner.z = corner.z / tile_.grid.cell - tile_.place.z;
    }
    if (corners[1].z < corners[0].z) std::swap(corners[0], corners[1]);
    if (corners[2].z < corners[1].z) std::swap(corners[1], corners[2]);
    if (corners[1].z < corners[0].z) std::swap(corners[0], corners[1]);
    const auto& [front, middle, back] = corners;
    const Edge long_edge(front, back);
    const Edge front_edge(front, middle);
    const Edge back_edge(middle, back);
    const auto add_section = [&](Profile& profile, int z) {
      profile.add(long_edge.at(z));
      profile.add((z < middle.z ? front_edge : back_edge).at(z));
    };

    const CellRange rows = cells_reached(front.z, back.z, triangle_.normal.z);
    const int middle_row = std::clamp(floor_cell(middle.z), rows.first, rows.end - 1);
    for (int z = std::max(rows.first, window_.first); z < std::min(rows.end, window_.end); ++z) {
      Profile profile;
      z == rows.first ? profile.add(DVec2(front)) : add_section(profile, z);
      z + 1 == rows.end ? profile.add(DVec2(back)) : add_section(profile, z + 1);
      if (z == middle_row) profile.add(DVec2(middle));
      strip_.z = static_cast<std::int16_t>(z);
      fill_row(profile);
    }
  }

 private:
  struct Edge {
    Edge(const DVec3& from, const DVec3& to)
        : start(from), z(from.z), step(to.z > from.z ? DVec2(to - from) / (to.z - from.z) : DVec2(0)) {}
    [[nodiscard]] DVec2 at(int row) const { return start + step * (row - z); }

    DVec2 start;
    double z;
    DVec2 step;
  };

  void emit(int first, int end, const Ramp& bottom, const Ramp& top) {
    strip_.x0 = static_cast<std::int16_t>(std::max(first, window_.first));
    strip_.x1 = static_cast<std::int16_t>(std::min(end, window_.end));
    if (strip_.x0 >= strip_.x1) return;
    strip_.bottom = bottom;
    strip_.top = top;
    strips_.push_back(strip_);
  }

  void fill_row(Profile& profile) {
    DVec2 low = profile.points[0];
    DVec2 high = low;
    for (int i = 1; i < profile.count; ++i) {
      low = glm::min(low, profile.points[i]);
      high = glm::max(high, profile.points[i]);
    }
    const CellRange cells = cells_reached(low.x, high.x, triangle_.normal.x);
    if (cells.end <= window_.first || cells.first >= window_.end) return;
    if (triangle_.gradient <= gentle_gradient) {
      const Ramp surface{triangle_.plane.height(tile_.metres(0.5, strip_.z + 0.5)),
                         triangle_.plane.a * tile_.grid.cell};
      emit(cells.first, cells.end, surface, surface);
    } else if (cells.end - cells.first == 1) {
      emit(cells.first, cells.end, {low.y, 0}, {high.y, 0});
    } else {
      fill_steep_row(profile, cells);
    }
  }

  static Extent extent_at_point(const Profile& profile, int index) {
    const DVec2 point = profile.points[index];
    Extent extent{point.y, point.y};
    for (int before = 0; before < index; ++before) {
      for (int after = index + 1; after < profile.count; ++after) {
        const DVec2 a = profile.points[before];
        const DVec2 b = profile.points[after];
        if (b.x <= a.x) continue;
        const double y = a.y + (b.y - a.y) * ((point.x - a.x) / (b.x - a.x));
        extent.add({y, y});
      }
    }
    return extent;
  }

  // A cell that holds a corner of the profile gets a strip of its own. Between those, the profile's edges are straight.
  void fill_steep_row(Profile& profile, CellRange cells) {
    for (int i = 1; i < profile.count; ++i) {
      for (int j = i; j > 0 && profile.points[j].x < profile.points[j - 1].x; --j) {
        std::swap(profile.points[j], profile.points[j - 1]);
      }
    }
    // Upright edges at the ends would hide behind their own points.
    std::array<Extent, 5> extents{};
    for (int i = 0; i < profile.count; ++i) extents[i] = extent_at_point(profile, i);
    for (int i = 1; i < profile.count; ++i) {
      if (profile.points[i].x == profile.points[i - 1].x) extents[i].add(extents[i - 1]);
    }
    for (int i = profile.count - 1; i > 0; --i) {
      if (profile.points[i].x == profile.points[i - 1].x) extents[i - 1] = extents[i];
    }

    int cell = cells.first;
    Extent in_cell = extents[0];
    for (int i = 1; i < profile.count; ++i) {
      const int next_cell = std::clamp(floor_cell(profile.points[i].x), cells.first, cells.end - 1);
      if (next_cell > cell) {
        const double from = profile.points[i - 1].x;
        const auto edge = [&](double start, double finish) {
          const double slope = (finish - start) / (profile.points[i].x - from);
          return Ramp{start - slope * from, slope};
        };
        const Ramp lower = edge(extents[i - 1].low, extents[i].low);
        const Ramp upper = edge(extents[i - 1].high, extents[i].high);
        in_cell.add({lower.at(cell + 1), upper.at(cell + 1)});
        emit(cell, cell + 1, {in_cell.low, 0}, {in_cell.high, 0});
        emit(cell + 1, next_cell, {lower.base + std::min(lower.slope, 0.0), lower.slope},
             {upper.base + std::max(upper.slope, 0.0), upper.slope});
        in_cell = {lower.at(next_cell), upper.at(next_cell)};
        cell = next_cell;
      }
      in_cell.add(extents[i]);
    }
    emit(cell, cell + 1, {in_cell.low, 0}, {in_cell.high, 0});
  }

  const TileInput& tile_;
  const SceneTriangle& triangle_;
  CellRange window_;
  Strip strip_;
  std::vector<Strip>& strips_;
};

}  // namespace

Voxels voxelize(const TileInput& tile) {
  Voxels voxels;
  for (Index local = 0; local < tile.triangles.size(); ++local) {
    TriangleCutter(tile, local, voxels.strips).cut_into_rows();
  }
  const int apron = tile.grid.apron;
  const Index side = tile_cells + 2 * apron;
  const Lists<Index> columns = group_by(indices_below(count_of(voxels.strips)), side,
                                        [&](Index strip) { return voxels.strips[strip].x0 + apron; });
  voxels.rows = group_by(columns.items, side, [&](Index strip) { return voxels.strips[strip].z + apron; });
  return voxels;
}

}  // namespace wend::baking
