#include "bake/partition/patch_joiner.hpp"

#include <algorithm>

namespace wend::baking {
namespace {

void add_once_in_a_row(std::vector<Index>& list, Index patch) {
  if (list.empty() || list.back() != patch) list.push_back(patch);
}

}  // namespace

PatchJoiner::PatchJoiner(const FloorGraph& floors, Patches patches)
    : patches_(std::move(patches)), groups_(patches_.count), groups_of_(patches_.count) {
  const std::vector<Span>& spans = floors.spans;
  for (Index first = 0; first < spans.size(); ++first) {
    const std::span<const Stretch> stretches = patches_.stretches[first];
    for (std::size_t i = 0; i < stretches.size(); ++i) {
      groups_of_[stretches[i].patch].area += stretches[i].x1 - stretches[i].x0;
      if (i == 0) continue;
      add_once_in_a_row(groups_of_[stretches[i].patch].neighbours, stretches[i - 1].patch);
      add_once_in_a_row(groups_of_[stretches[i - 1].patch].neighbours, stretches[i].patch);
    }
    for (Index second = first + 1; second < spans.size() && spans[second].z <= spans[first].z + 1; ++second) {
      if (spans[second].x0 > spans[first].x1 || spans[second].x1 < spans[first].x0) continue;
      relate_spans(floors, first, second);
    }
  }
}

void PatchJoiner::relate_spans(const FloorGraph& floors, Index first, Index second) {
  const bool same_row = floors.spans[first].z == floors.spans[second].z;
  for (const Stretch& a : patches_.stretches[first]) {
    for (const Stretch& b : patches_.stretches[second]) {
      const int x0 = std::max(a.x0, b.x0);
      const int x1 = std::min(a.x1, b.x1);
      if (a.patch == b.patch || (same_row ? x0 > x1 : x0 >= x1)) continue;
      const bool open = std::ranges::any_of(
          floors.ahead[first], [&](const Link& link) { return link.to == second && link.x0 <= x0 && link.x1 >= x1; });
      const auto list = open ? &Group::neighbours : &Group::conflicts;
      add_once_in_a_row(groups_of_[a.patch].*list, b.patch);
      add_once_in_a_row(groups_of_[b.patch].*list, a.patch);
    }
  }
}

std::vector<Index> PatchJoiner::neighbours(Index patch) {
  const Index own = group(patch);
  std::vector<Index>& list = groups_of_[own].neighbours;
  for (Index& other : list) other = group(other);
  std::erase(list, own);
  sort_unique(list);
  return list;
}

bool PatchJoiner::try_join(Index a, Index b) {
  const Index kept = std::min(group(a), group(b));
  const Index absorbed = std::max(group(a), group(b));
  if (kept == absorbed) return false;
  Group& from = groups_of_[absorbed];
  if (std::ranges::any_of(from.conflicts, [&](Index other) { return group(other) == kept; })) return false;
  Group& into = groups_of_[groups_.join(kept, absorbed)];
  into.area += from.area;
  into.neighbours.insert(into.neighbours.end(), from.neighbours.begin(), from.neighbours.end());
  into.conflicts.insert(into.conflicts.end(), from.conflicts.begin(), from.conflicts.end());
  from = {};
  return true;
}

Patches PatchJoiner::finish() && {
  Patches joined;
  std::vector<Index> renumbered(patches_.count);
  for (Index patch = 0; patch < patches_.count; ++patch) {
    renumbered[patch] = group(patch) == patch ? joined.count++ : renumbered[group(patch)];
  }
  for (Index span = 0; span < patches_.stretches.size(); ++span) {
    for (const Stretch& stretch : patches_.stretches[span]) {
      const Index patch = renumbered[stretch.patch];
      if (joined.stretches.open_list_empty() || joined.stretches.items.back().patch != patch) {
        joined.stretches.items.push_back({patch, stretch.x0});
      }
      joined.stretches.items.back().x1 = stretch.x1;
    }
    joined.stretches.close();
  }
  return joined;
}

}  // namespace wend::baking
