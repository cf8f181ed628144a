#pragma once

#include <memory>
#include <span>
#include <vector>

#include "path_flags.hpp"
#include "wend/formats/level_2d.hpp"

namespace wend::cli {

/// A 2D level in a map of its own, at time 0, with the links of its default agent.
struct LevelMap {
  BakedLevel2 level;
  PlatformMap map;
  PlacedLevel2 placed;
  CostProfile costs;
  MovementProfile movement;

  /// `costs` go over the default agent's. The result is on the heap, since its links point at its map.
  [[nodiscard]] static Result<std::unique_ptr<LevelMap>> of(BakedLevel2 level, std::span<const TagCost> costs = {});

  [[nodiscard]] PathFilter2 filter() const {
    return {&costs, level.agent.height, level.agent.width, level.agent.max_slope};
  }
  [[nodiscard]] std::vector<LinkId> generated() const {
    return placed.jumps ? placed.jumps->links() : std::vector<LinkId>();
  }
};

}  // namespace wend::cli
