#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "platformer/surface/outline.hpp"
#include "wend/platformer/surface.hpp"

namespace wend::platformer {

struct SurfaceData {
  SurfaceSettings settings;
  Outline outline;
  std::vector<SurfaceSegment> segments;
  std::vector<SurfaceJunction> junctions;
  std::vector<double> cells;
  std::vector<std::size_t> first_cells{0};  ///< For each segment, and one past the last.
  Bounds bounds;

  [[nodiscard]] static const SurfaceData& of(const Surface& surface) { return *surface.data_; }

  /// Works out `bounds`.
  [[nodiscard]] static Surface finish(SurfaceData data) {
    data.bounds = data.outline.bounds();
    for (const SurfaceSegment& segment : data.segments) data.bounds.add(Bounds::of(segment.from, segment.to));
    return Surface(std::make_shared<const SurfaceData>(std::move(data)));
  }
};

/// How many cells a segment has. A sliver at its end belongs to the cell before.
[[nodiscard]] inline double cell_count(double length, double cell_size) {
  return std::max(1.0, std::ceil((length - 4 * touch_distance) / cell_size));
}

/// Ends of segments this near each other are connected.
[[nodiscard]] inline double join_distance(const SurfaceSettings& settings) {
  return settings.simplification + 100 * touch_distance;
}

}  // namespace wend::platformer
