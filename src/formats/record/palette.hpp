#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "wend/core/debug_shapes.hpp"

namespace wend::recording {

/// A few colours that stand for many. There is no dithering, which would spoil compression.
class Palette {
 public:
  /// By median cut on variance (Heckbert 1982; Wan, Wong and Prusinkiewicz 1988). `pixels` must not be empty.
  Palette(std::span<const Color> pixels, std::size_t max_colors);

  [[nodiscard]] std::span<const Color> colors() const { return colors_; }
  [[nodiscard]] std::uint8_t nearest(Color color);

 private:
  std::vector<Color> colors_;
  std::unordered_map<std::uint32_t, std::uint8_t> known_;
};

}  // namespace wend::recording
