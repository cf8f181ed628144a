#include "bake/partition/partition.hpp"

#include <algorithm>
#include <limits>

#include "bake/partition/patch_joiner.hpp"

namespace wend::baking {
namespace {

// An island that goes on into the next tile is judged when the tiles have been joined.
void drop_small_islands(FloorGraph& floors, double min_area) {
  const auto leaves_tile = [](const Link& link) { return link.to == Link::next_tile; };
  DisjointSets islands = floors.components();
  std::vector<double> areas(floors.spans.size());
  for (Index index = 0; index < floors.spans.size(); ++index) {
    const Span& span = floors.spans[index];
    const bool open = span.open_left || span.open_right || std::ranges::any_of(floors.ahead[index], leaves_tile) ||
                      std::ranges::any_of(floors.behind[index], leaves_tile);
    areas[islands.root(index)] += open ? std::numeric_limits<double>::infinity() : span.x1 - span.x0;
  }
  std::vector<bool> kept(floors.spans.size());
  for (Index index = 0; index < floors.spans.size(); ++index) kept[index] = areas[islands.root(index)] >= min_area;
  floors.keep_only(kept);
}

Patches merge_small_patches(const FloorGraph& floors, Patches patches, double merge_area) {
  if (patches.count < 2) return patches;
  PatchJoiner joiner(floors, std::move(patches));
  for (Index patch = 0; patch < joiner.patch_count(); ++patch) {
    for (bool joined = true; joined && joiner.area(patch) < merge_area;) {
      std::vector<Index> neighbours = joiner.neighbours(patch);
      std::ranges::stable_sort(neighbours, std::greater{}, [&](Index other) { return joiner.area(other); });
      joined = std::ranges::any_of(neighbours, [&](Index other) { return joiner.try_join(patch, other); });
    }
  }
  return std::move(joiner).finish();
}

Patches divide(Partition method, const FloorGraph& floors) {
  if (method == Partition::monotone) return partition_monotone(floors);
  return method == Partition::layer ? partition_layers(floors) : partition_watershed(floors);
}

}  // namespace

Patches partition(const BakeSettings& settings, FloorGraph& floors) {
  drop_small_islands(floors, settings.min_region_area);
  return merge_small_patches(floors, divide(settings.partition, floors), settings.merge_region_area);
}

}  // namespace wend::baking
