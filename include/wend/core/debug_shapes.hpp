#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "wend/core/vector.hpp"

namespace wend {

/// sRGB with straight alpha.
struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;
  bool operator==(const Color&) const = default;
};

/// What a layer looks like, in world space, for pictures and for a game's own renderer.
struct DebugShapes {
  struct Triangle {
    std::array<DVec3, 3> corners{};  ///< Counter-clockwise from the front.
    Color color;
  };
  struct Line {
    DVec3 from{};
    DVec3 to{};
    Color color;
    float width = 1;  ///< Pixels.
  };
  struct Label {
    DVec3 position{};
    std::string text;
    Color color;
  };
  /// What a colour means.
  struct LegendEntry {
    std::string text;
    Color color;
  };

  std::vector<Triangle> triangles;
  std::vector<Line> lines;
  std::vector<Label> labels;
  std::vector<LegendEntry> legend;
};

/// Colours that differ clearly from one index to the next. None is red or yellow: those mean errors and portals.
[[nodiscard]] Color distinct_color(std::size_t index);

}  // namespace wend
