#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "bake/pipeline.hpp"

namespace wend::baking {

/// Makes one navmesh of baked tiles. Neighbours are joined in pairs, and those in pairs, and so on, each by the thread
/// that brings the second half. The pairs follow from the tiles' places alone, so the result does too.
class Assembly {
 public:
  /// The places must differ.
  Assembly(Pipeline& pipeline, std::span<const TilePlace> places, bool bound_floors);

  /// Call it once for each place, from any threads.
  void add(Index tile, BakedTile baked);

  /// After the last `add`. Progress moves on by `share`. If no floor is left, the error is `nothing_walkable`'s.
  [[nodiscard]] Result<Baked> finish(Workers& workers, double share, const std::function<Error()>& nothing_walkable);

 private:
  /// Where a mesh goes next.
  struct Slot {
    Index pair = no_index;  ///< None for the whole.
    int half = 0;
  };
  struct Pair {
    SeamLine line;
    Slot slot;
    std::array<Mesh, 2> halves;
    std::atomic<int> arrived = 0;
  };
  struct Leaf {
    std::uint64_t code = 0;
    Index tile = 0;
  };

  void plan(std::span<const Leaf> leaves, Slot slot);

  Pipeline& pipeline_;
  bool bound_floors_;
  std::vector<Slot> tile_slots_;
  std::vector<Pair> pairs_;
  Index planned_ = 0;
  std::vector<std::vector<HighStep>> high_steps_;
  Mesh whole_;
};

/// The scene's tiles, those with the most triangles first, so that no thread is left with a long one at the end.
[[nodiscard]] std::vector<Index> tiles_by_work(const Scene& scene);

}  // namespace wend::baking
