#pragma once

#include <cstdint>
#include <vector>

#include "platformer/jumps/ticks.hpp"
#include "platformer/surface/bounds_tree.hpp"
#include "wend/platformer/jump_links.hpp"

namespace wend::jumps {

using platformer::Bounds;

/// Something that a body can touch, in the world, with its open side on the left.
struct Edge {
  enum class Kind : std::uint8_t { floor, one_way, ceiling, wall, hazard };  ///< A ceiling is level.

  DVec2 from{};
  DVec2 to{};
  Kind kind = Kind::wall;
  Bounds bounds = Bounds::of(from, to);

  [[nodiscard]] bool carries() const { return kind == Kind::floor || kind == Kind::one_way; }

  /// What it covers of the other axis, while `axis` is within a range. It may be empty.
  [[nodiscard]] Span across(int axis, Span range) const {
    const Span own{bounds.min[axis], bounds.max[axis]};
    if (!own.overlaps(range)) return {1, 0};
    const int other = 1 - axis;
    if (own.low == own.high || from[other] == to[other]) return {bounds.min[other], bounds.max[other]};
    const double slope = (to[other] - from[other]) / (to[axis] - from[axis]);
    return between(from[other] + (own.nearest(range.low) - from[axis]) * slope,
                   from[other] + (own.nearest(range.high) - from[axis]) * slope);
  }
};

/// Ground that the body can walk all along, from left to right. Ledges end at fixed columns of the world, so that long
/// floors get several links and a change to one stays local.
struct Ledge {
  struct Part {
    DVec2 from{};
    DVec2 to{};
    std::uint32_t surface = 0;
    bool one_way = false;
  };

  std::vector<Part> parts;
  Span xs;
  Span ys;
  Span safe;  ///< Where the body's middle may take off and land. It may be empty, or reach past `xs`.
  std::vector<std::uint32_t> neighbours;  ///< The ledges that it touches end to end.

  [[nodiscard]] const Part& part_at(double x) const;
  /// On its nearest end, for an x outside it.
  [[nodiscard]] DVec2 point_at(double x) const;
  /// The height at which a base rests on it.
  [[nodiscard]] double top(Span base) const;
  [[nodiscard]] Bounds bounds() const { return {{xs.low, ys.low}, {xs.high, ys.high}}; }
  /// A copy somewhere else, without neighbours.
  [[nodiscard]] Ledge shifted(DVec2 by) const;
  /// One of no length, which stands for a place on a ladder.
  [[nodiscard]] static Ledge at(DVec2 point);
};

/// A part of a map as one body sees it.
struct Terrain {
  platformer::SpatialSet<Edge> edges;
  std::vector<Ledge> ledges;  ///< In order of their left ends. `safe` is not yet set.
  platformer::BoundsTree ledge_tree;

  /// The nearest ledge within a distance, or `platforms::none`.
  [[nodiscard]] std::uint32_t ledge_at(DVec2 point, double distance) const;
};

/// The still surfaces in an area, with the avoided markers.
[[nodiscard]] Result<Terrain> survey(const platforms::MapState& map, const JumpSettings& settings, const Bounds& area,
                                     double column_width);
/// One surface where it is now, with the markers that ride it.
[[nodiscard]] Terrain survey_alone(const platforms::MapState& map, const JumpSettings& settings, std::uint32_t surface);

}  // namespace wend::jumps
