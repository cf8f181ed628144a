#pragma once

#include <cstdint>

#include "bake/walkable/floor_graph.hpp"

namespace wend::baking {

/// The cells of one span that belong to one patch.
struct Stretch {
  Index patch = 0;
  std::int16_t x0 = 0;
  std::int16_t x1 = 0;
};

/// A tile's floor in connected patches. No patch lies over itself, or touches itself where an agent cannot cross, so
/// each has a plain 2D outline, perhaps with holes.
struct Patches {
  Lists<Stretch> stretches;  ///< For each span, from left to right.
  Index count = 0;
};

/// Drops the small islands from `floors`, divides the rest by the chosen method, and merges the small patches.
[[nodiscard]] Patches partition(const BakeSettings& settings, FloorGraph& floors);

/// A patch has one span a row, and ends where the floor forks or joins.
[[nodiscard]] Patches partition_monotone(const FloorGraph& floors);
/// Monotone patches are joined for as long as they stay flat on the map.
[[nodiscard]] Patches partition_layers(const FloorGraph& floors);
/// Each layer is flooded outward from its most open places, and a patch ends where two floods meet.
[[nodiscard]] Patches partition_watershed(const FloorGraph& floors);

}  // namespace wend::baking
