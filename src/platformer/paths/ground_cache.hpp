#pragma once

#include <cstdint>
#include <vector>

#include "platformer/map/map_state.hpp"
#include "platformer/paths/run_pool.hpp"

namespace wend::platforms {

/// Remembers each segment's ground, for the last few bodies, until something near that segment moves.
class GroundCache {
 public:
  explicit GroundCache(const MapState& map) : map_(map) {}

  /// Chooses the body. Call it again after the map has changed.
  void use(const AgentBody& body);

  /// The ground of the segment with this head. It lasts until the next call.
  [[nodiscard]] Ground of(std::uint32_t head) {
    Entry& entry = shelf_->entries[head];
    if (entry.checked != map_.clock) refresh(head, entry);
    return shelf_->pieces[entry];
  }

  /// Whether no solid covers the ground between two offsets. It is not remembered.
  [[nodiscard]] bool bare(const Stop& on, double from, double to) {
    return cost_along(meter_.ground(map_, on.surface, on.segment, {0, 0, 180}), {}, from, to) != impassable;
  }

 private:
  struct Entry : PoolRun {
    std::uint64_t checked = 0;   ///< By the map's clock.
    std::uint64_t measured = 0;  ///< By the clock of stirred segments.
  };
  struct Shelf {
    AgentBody body;
    std::uint64_t last_use = 0;
    std::vector<Entry> entries;
    RunPool<Piece> pieces;
  };

  void refresh(std::uint32_t head, Entry& entry);

  const MapState& map_;
  GroundMeter meter_;
  std::vector<Shelf> shelves_;
  Shelf* shelf_ = nullptr;
  std::uint64_t uses_ = 0;
  std::vector<Piece> spare_;
};

}  // namespace wend::platforms
