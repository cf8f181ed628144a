#pragma once

#include <algorithm>
#include <cstdint>

namespace wend::baking {

/// A bit for each band of height.
using Bands = std::uint64_t;

/// Divides the heights from `lowest` to `highest` metres into bands. The first and the last hold all that is out of
/// range.
class HeightBands {
 public:
  HeightBands(double lowest, double highest)
      : bands_a_metre_((count - 3) / (highest - lowest)), bottom_(lowest - 1.5 / bands_a_metre_) {}

  [[nodiscard]] Bands between(double low, double high) const {
    constexpr Bands all = ~Bands{0};
    return (all << band_of(low)) & (all >> (count - 1 - band_of(high)));
  }

 private:
  static constexpr int count = 64;

  [[nodiscard]] int band_of(double height) const {
    // Whole numbers are clamped without a branch.
    const auto band = static_cast<std::int64_t>((height - bottom_) * bands_a_metre_);
    return static_cast<int>(std::min<std::int64_t>(std::max<std::int64_t>(band, 0), count - 1));
  }

  double bands_a_metre_;
  double bottom_;
};

}  // namespace wend::baking
