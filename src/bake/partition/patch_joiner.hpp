#pragma once

#include <vector>

#include "bake/partition/partition.hpp"

namespace wend::baking {

/// Joins neighbouring patches, unless the result would lie over itself. A group goes by its lowest patch.
class PatchJoiner {
 public:
  PatchJoiner(const FloorGraph& floors, Patches patches);

  [[nodiscard]] Index patch_count() const { return patches_.count; }
  [[nodiscard]] Index group(Index patch) { return groups_.root(patch); }
  /// Cells.
  [[nodiscard]] double area(Index patch) { return groups_of_[group(patch)].area; }
  /// The groups that an agent can walk into from this patch's, ascending.
  [[nodiscard]] std::vector<Index> neighbours(Index patch);
  bool try_join(Index a, Index b);

  [[nodiscard]] Patches finish() &&;

 private:
  struct Group {
    double area = 0;
    std::vector<Index> neighbours;
    std::vector<Index> conflicts;
  };

  void relate_spans(const FloorGraph& floors, Index first, Index second);

  Patches patches_;
  DisjointSets groups_;
  std::vector<Group> groups_of_;
};

}  // namespace wend::baking
