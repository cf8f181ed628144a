#include "bake/voxelize/steep_row.hpp"

#include <limits>

namespace wend::baking {
namespace {

struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void add(const Extent& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
  void add(double y) { add({y, y}); }
};

void add_cells(SteepRow& row, int first, int end, const Ramp& bottom, const Ramp& top) {
  if (first >= end) return;
  row.strips[row.count++] = {bottom, top, 0, 0, static_cast<std::int16_t>(first), static_cast<std::int16_t>(end)};
}

void add_cell(SteepRow& row, int cell, const Extent& extent) {
  add_cells(row, cell, cell + 1, {extent.low, 0}, {extent.high, 0});
}

/// Where the lines from the points before `split` to those from `next` on pass `x`. The points are sorted.
Extent extent_at(const Profile& profile, double x, int split, int next) {
  Extent extent;
  for (int before = 0; before < split; ++before) {
    for (int after = next; after < profile.count; ++after) {
      const DVec2 a = profile.points[before];
      const DVec2 b = profile.points[after];
      if (b.x > a.x) extent.add(a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x)));
    }
  }
  return extent;
}

// Most walls cross no more than one cell's side in a row.
void fill_two_cells(const Profile& profile, int first, SteepRow& row) {
  const double side = first + 1;
  std::array<Extent, 2> cells;
  for (int i = 0; i < profile.count; ++i) {
    const DVec2 a = profile.points[i];
    const bool right = a.x >= side;
    cells[right ? 1 : 0].add(a.y);
    for (int j = 0; j < i; ++j) {
      const DVec2 b = profile.points[j];
      if (right == (b.x >= side)) continue;
      const double y = a.y + (b.y - a.y) * ((side - a.x) / (b.x - a.x));
      for (Extent& cell : cells) cell.add(y);
    }
  }
  add_cell(row, first, cells[0]);
  add_cell(row, first + 1, cells[1]);
}

}  // namespace

// A cell that holds a corner of the profile gets a strip of its own. Between those, the profile's edges are straight.
void fill_steep_row(Profile& profile, CellRange cells, SteepRow& row) {
  row.count = 0;
  if (cells.size() == 2) return fill_two_cells(profile, cells.first, row);
  for (int i = 1; i < profile.count; ++i) {
    for (int j = i; j > 0 && profile.points[j].x < profile.points[j - 1].x; --j) {
      std::swap(profile.points[j], profile.points[j - 1]);
    }
  }
  std::array<Extent, 5> extents;
  for (int i = 0; i < profile.count; ++i) {
    extents[i] = extent_at(profile, profile.points[i].x, i, i + 1);
    extents[i].add(profile.points[i].y);
  }
  // Upright edges at the ends would hide behind their own points.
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
      add_cell(row, cell, in_cell);
      add_cells(row, cell + 1, next_cell, {lower.base + std::min(lower.slope, 0.0), lower.slope},
                {upper.base + std::max(upper.slope, 0.0), upper.slope});
      in_cell = {lower.at(next_cell), upper.at(next_cell)};
      cell = next_cell;
    }
    in_cell.add(extents[i]);
  }
  add_cell(row, cell, in_cell);
}

}  // namespace wend::baking
