#pragma once

#include <algorithm>

#include "bake/voxelize/voxelize.hpp"

namespace wend::baking {

/// Lets logic written for one cell serve a run of them. Each comparison is answered for cell `x`, and pulls `end` in
/// to the first cell where its answer changes; so whatever the logic decides holds for every cell up to `end`.
struct Horizon {
  int x = 0;
  int end = 0;

  [[nodiscard]] bool exceeds(const Ramp& value, double threshold) {
    const double here = value.at(x) - threshold;
    if ((here > 0) != (value.at(end - 1) > threshold)) {
      end = x + std::clamp(static_cast<int>(-here / value.slope) + 1, 1, end - 1 - x);
    }
    return here > 0;
  }
};

/// The same for a run of one cell, as most are beside a wall.
struct OneCell {
  int x = 0;
  int end = 0;

  [[nodiscard]] bool exceeds(const Ramp& value, double threshold) const { return value.at(x) > threshold; }
};

}  // namespace wend::baking
