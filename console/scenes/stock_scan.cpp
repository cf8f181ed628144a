// The peer of a walker's step: the look-up that psxsplash makes each frame, written from its description. It gives up
// on a region at the first edge that the point is outside. The engine's work on walls and colliders is left out.

#include "runtime/format.hpp"

namespace {

using wend::console::BlockHeader;
using wend::console::BlockRegion;

int32_t multiply(int32_t a, int32_t b) { return static_cast<int32_t>(int64_t{a} * b >> 12); }

bool contains(const BlockRegion& region, int32_t x, int32_t z) {
  for (int32_t a = region.corner_count - 1, b = 0; b < region.corner_count; a = b++) {
    if (int64_t{region.x[b] - region.x[a]} * (z - region.z[a]) <
        int64_t{region.z[b] - region.z[a]} * (x - region.x[a])) {
      return false;
    }
  }
  return true;
}

}  // namespace

/// Of the regions that contain the point and are not above the eyes, the closest within 512 units.
extern "C" int32_t scan_as_stock(const uint8_t* block, int32_t x, int32_t eyes, int32_t z) {
  const auto& header = *reinterpret_cast<const BlockHeader*>(block);
  const auto* regions = reinterpret_cast<const BlockRegion*>(&header + 1);
  int32_t best = WEND_NONE;
  int32_t least_drop = 512;
  for (int32_t index = 0; index < header.regions; ++index) {
    const BlockRegion& region = regions[index];
    if (!contains(region, x, z)) continue;
    const int32_t drop = multiply(region.a, x) + multiply(region.b, z) + region.d - eyes;
    if (drop < 0 || drop > least_drop) continue;
    least_drop = drop;
    best = index;
  }
  return best;
}
