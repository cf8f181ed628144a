#pragma once

#include <vector>

#include "wend/core/vector.hpp"

namespace wend::picture {

/// A letter as pen strokes, in units of which an em has 20. Y is up: capitals are 14 high, and small letters 10.
struct Glyph {
  std::vector<std::vector<DVec2>> strokes;
  double advance = 0;
};

inline constexpr double units_an_em = 20;
inline constexpr double capital_height = 14;
inline constexpr double small_height = 10;

/// Printable ASCII, the accented letters of Latin-1 and a few signs. Any other character is an empty box.
[[nodiscard]] Glyph glyph(char32_t character);

}  // namespace wend::picture
