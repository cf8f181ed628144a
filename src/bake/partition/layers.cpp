#include "bake/partition/patch_joiner.hpp"

namespace wend::baking {

Patches partition_layers(const FloorGraph& floors) {
  PatchJoiner joiner(floors, partition_monotone(floors));
  for (Index seed = 0; seed < joiner.patch_count(); ++seed) {
    if (joiner.group(seed) != seed) continue;
    // Breadth first, so that a layer spreads over its own storey before it follows a stair to the next.
    std::vector<Index> frontier = joiner.neighbours(seed);
    for (std::size_t next = 0; next < frontier.size(); ++next) {
      const Index patch = frontier[next];
      if (joiner.group(patch) == joiner.group(seed)) continue;
      const std::vector<Index> beyond = joiner.neighbours(patch);
      if (joiner.try_join(seed, patch)) frontier.insert(frontier.end(), beyond.begin(), beyond.end());
    }
  }
  return std::move(joiner).finish();
}

}  // namespace wend::baking
