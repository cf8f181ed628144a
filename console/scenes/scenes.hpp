// Scripted scenes that must print the same on every processor. They are as freestanding as the runtime.
#pragma once

#include "wend_console.h"

extern "C" {
/// Each platform's own: sends text to where the checks read it.
void wend_write(const char* text, uint32_t length);
/// Prints a line a scene, and then `end`. Returns 0 if every scene did all that it is there to try.
int wend_run_scenes();
}

namespace wend::console {

// The build generates these with write_data.cpp: the level of vaults.hpp in both formats, and two pairs of its regions.
extern const uint8_t vaults[], vaults_block[];
extern const uint32_t vaults_size, vaults_block_size;
extern const int32_t longest_path[2], slowest_path[2];

inline void print(const char* text) {
  for (; *text != 0; ++text) wend_write(text, 1);
}

/// Xorshift.
class Dice {
 public:
  /// From 0 to under `count`.
  int32_t below(int32_t count) {
    state_ ^= state_ << 13;
    state_ ^= state_ >> 17;
    state_ ^= state_ << 5;
    return static_cast<int32_t>(state_ % static_cast<uint32_t>(count));
  }
  int32_t within(int32_t limit) { return below(2 * limit + 1) - limit; }

 private:
  uint32_t state_ = 2463534242;
};

/// A search and its memory.
struct Planner {
  static constexpr int32_t max_regions = 512;
  static constexpr int32_t capacity = 128;

  /// From and to the middles of two regions.
  void start(const WendScene& scene, int32_t from, int32_t to, const uint16_t* tag_costs = nullptr) {
    wend_region_middle(scene.level, from, &search.request.from);
    wend_region_middle(scene.level, to, &search.request.to);
    search.request.tag_costs = tag_costs;
    search.request.height = 0;
    search.request.points = points;
    search.request.capacity = capacity;
    wend_search_start(&search, &scene, scratch, sizeof scratch);
  }

  WendSearch search;
  WendWaypoint points[capacity];
  uint32_t scratch[WEND_SEARCH_BYTES(max_regions, 8 * max_regions, 64) / 4];
};

}  // namespace wend::console
