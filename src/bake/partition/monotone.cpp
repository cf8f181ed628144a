#include <algorithm>

#include "bake/partition/partition.hpp"

namespace wend::baking {
namespace {

/// The span that this one alone continues, across all the cells that they share.
Index sole_predecessor(const FloorGraph& floors, Index index) {
  if (floors.behind[index].size() != 1) return no_index;
  const Link& link = floors.behind[index].front();
  if (link.to == Link::next_tile || floors.ahead[link.to].size() != 1) return no_index;
  const Span& span = floors.spans[index];
  const Span& before = floors.spans[link.to];
  const bool whole = link.x0 == std::max(span.x0, before.x0) && link.x1 == std::min(span.x1, before.x1);
  return whole ? link.to : no_index;
}

}  // namespace

Patches partition_monotone(const FloorGraph& floors) {
  Patches patches;
  for (Index index = 0; index < floors.spans.size(); ++index) {
    const Index before = sole_predecessor(floors, index);
    const Index patch = before == no_index ? patches.count++ : patches.stretches[before].front().patch;
    patches.stretches.items.push_back({patch, floors.spans[index].x0, floors.spans[index].x1});
    patches.stretches.close();
  }
  return patches;
}

}  // namespace wend::baking
