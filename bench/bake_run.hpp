#pragma once

#include <cstddef>

namespace wend::bench {

/// What one bake took and made, whoever baked it.
struct BakeRun {
  double seconds = 0;
  std::size_t regions = 0;
  std::size_t portals = 0;  ///< Counted from both sides.
  double peak_bytes = 0;    ///< On the heap, beyond the input. Only Wend's runs count it.

  /// The size of the PlayStation nav block that would hold them.
  [[nodiscard]] std::size_t nav_block_bytes() const { return 8 + 84 * regions + 20 * portals; }
};

}  // namespace wend::bench
