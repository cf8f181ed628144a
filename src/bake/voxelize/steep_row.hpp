#pragma once

#include <algorithm>
#include <array>

#include "bake/voxelize/voxelize.hpp"

namespace wend::baking {

struct CellRange {
  int first = 0;
  int end = 0;

  [[nodiscard]] CellRange within(CellRange other) const {
    return {std::max(first, other.first), std::min(end, other.end)};
  }
  [[nodiscard]] int size() const { return end - first; }
};

/// The bias makes truncation a floor, which the baseline x86-64 instructions lack.
[[nodiscard]] inline int floor_cell(double at) {
  constexpr double far = 1 << 12;
  return static_cast<int>(std::min(std::max(at, -far), far) + far) - static_cast<int>(far);
}

/// The part of a triangle in one row, seen along Z: x in cells and y in metres. It is the hull of these points.
struct Profile {
  std::array<DVec2, 5> points;
  int count = 0;

  void add(DVec2 point) { points[count++] = point; }
};

/// The strips of a steep triangle in one row. Only their cells and heights are set.
struct SteepRow {
  std::array<Strip, 9> strips;
  int count = 0;
};

/// Fills `row` for a profile that reaches into these cells, two or more.
void fill_steep_row(Profile& profile, CellRange cells, SteepRow& row);

}  // namespace wend::baking
