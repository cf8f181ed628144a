#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "platformer/surface/outline.hpp"
#include "wend/platformer/surface.hpp"

namespace wend::platformer {

/// How many cells a segment has. A sliver at its end belongs to the cell before.
[[nodiscard]] inline double cell_count(double length, double cell_size) {
  return std::max(1.0, std::ceil((length - 4 * touch_distance) / cell_size));
}

/// Ends of segments this near each other are connected.
[[nodiscard]] inline double join_distance(const SurfaceSettings& settings) {
  return settings.simplification + 100 * touch_distance;
}

/// The order of the segments in a full bake, and in its file.
[[nodiscard]] inline auto key_of(const SurfaceSegment& segment) {
  return std::tuple(segment.from.x, segment.from.y, segment.to.x, segment.to.y, segment.one_way);
}
[[nodiscard]] inline auto key_of(const SurfaceJunction& fork) {
  return std::tuple(fork.platform, fork.at_end, fork.segment);
}

/// How a surface differs from the one that its baker made before it. New segments were appended, and then the old ones
/// were taken out by `swap_remove`.
struct SurfaceChange {
  std::size_t appended = 0;
  std::vector<std::uint32_t> removed;  ///< In the order of their removal.
  std::vector<std::uint32_t> rewired;  ///< In order: all that are new, or whose corners may be.
  std::vector<Bounds> areas;           ///< They hold every solid and segment that came or went.
};

struct SurfaceData {
  SurfaceSettings settings;
  Outline outline;
  std::vector<SurfaceSegment> segments;
  std::vector<SurfaceJunction> junctions;
  std::vector<double> cells;
  std::vector<std::size_t> first_cells;  ///< For each segment.

  // These three follow from the rest: see `index`.
  BoundsTree segment_tree;
  BoundsTree junction_tree;
  Bounds bounds;

  // These belong to a surface from a `SurfaceBaker`.
  std::shared_ptr<const int> lineage;  ///< The same for a full bake and all that were patched from it.
  std::uint64_t patches = 0;
  SurfaceChange change;
  SpatialSet<OutlineEdge> one_ways;  ///< Whole, also where they have no room.
  std::size_t unused_cells = 0;

  [[nodiscard]] static const SurfaceData& of(const Surface& surface) { return *surface.data_; }
  [[nodiscard]] static Surface share(std::shared_ptr<const SurfaceData> data) { return Surface(std::move(data)); }

  void index();
  [[nodiscard]] bool follows(const SurfaceData& other) const {
    return lineage && lineage == other.lineage && patches == other.patches + 1;
  }
  [[nodiscard]] std::size_t cells_of(std::uint32_t segment) const {
    return static_cast<std::size_t>(cell_count(segments[segment].length(), settings.cell_size));
  }
  [[nodiscard]] Bounds tip_of(const SurfaceJunction& fork) const {
    const DVec2 tip = fork.at_end ? segments[fork.platform].to : segments[fork.platform].from;
    return {tip, tip};
  }
};

}  // namespace wend::platformer
