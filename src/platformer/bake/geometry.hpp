#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "platformer/bake/lattice.hpp"
#include "wend/core/result.hpp"
#include "wend/platformer/colliders.hpp"

namespace wend::platformer {

enum class LineKind : std::uint8_t { solid, chain, one_way };

/// What segments are cut from: an edge of a solid, a side of a chain, or a one-way platform.
struct Line {
  DVec2 from{};
  DVec2 to{};
  LineKind kind = LineKind::solid;

  [[nodiscard]] auto key() const { return std::tuple(from.x, from.y, to.x, to.y, kind); }
  bool operator==(const Line&) const = default;
  bool operator<(const Line& other) const { return key() < other.key(); }
};

/// Colliders of any shape, as rings and lines on the lattice.
struct Geometry {
  Rings rings;
  std::vector<Line> lines;  ///< Chains and one-way platforms, each once, running toward +x or else +y.
  Bounds bounds;

  /// The error says what is wrong with the shape, and leaves it to the caller to say which shape it is.
  [[nodiscard]] Result<void> add(const ColliderShape& shape, double simplification);
};

[[nodiscard]] inline bool in_range(DVec2 point) {
  return std::abs(point.x) <= max_coordinate_2d && std::abs(point.y) <= max_coordinate_2d;
}

/// Makes one line of those of a kind that overlap or continue each other.
[[nodiscard]] std::vector<Line> merge_lines(std::vector<Line> lines);

}  // namespace wend::platformer
