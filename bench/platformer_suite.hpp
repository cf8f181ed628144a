#pragma once

#include <vector>

#include "rows.hpp"
#include "wend/core/result.hpp"

namespace wend::bench {

struct PlatformerCase {
  int width = 1000;  ///< Tiles. The large level is ten times as wide.
  int height = 200;
  int pairs = 500;
};

/// Times paths between seeded pairs of tiles against A* over the tiles, and fails if any cost differs. Then compares a
/// level ten times the size with this one: its bake, and moving a platform and a marker. The best of `repeat` counts.
[[nodiscard]] Result<std::vector<Row>> compare_platformers(const PlatformerCase& shape, int repeat);

}  // namespace wend::bench
