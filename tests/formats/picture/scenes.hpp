#pragma once

#include <cstdlib>
#include <ostream>
#include <string>
#include <vector>

#include "formats/picture/layout.hpp"

namespace wend {

inline void PrintTo(Color color, std::ostream* out) {
  *out << "rgba(" << +color.r << ", " << +color.g << ", " << +color.b << ", " << +color.a << ")";
}

}  // namespace wend

namespace wend::picture::test {

inline constexpr Color blue{20, 60, 240};
inline constexpr Color green{20, 220, 60};
inline constexpr Color yellow{255, 220, 40};

/// A small level and its shapes, built from rectangles.
struct Sketch {
  Level level;
  DebugShapes shapes;
  PictureSettings settings{PictureFormat::png, 480};

  /// Counter-clockwise from the front.
  LevelObject& add_quad(DVec3 a, DVec3 b, DVec3 c, DVec3 d) {
    level.objects.push_back({"quad", Role::no_collision, {{{a, b, c}}, {{a, c, d}}}});
    return level.objects.back();
  }
  LevelObject& add_floor(DVec2 low, DVec2 high, double y) {
    return add_quad({low.x, y, low.y}, {low.x, y, high.y}, {high.x, y, high.y}, {high.x, y, low.y});
  }
  void add_region(DVec2 low, DVec2 high, double y, Color color) {
    shapes.triangles.push_back({{{{low.x, y, low.y}, {low.x, y, high.y}, {high.x, y, high.y}}}, color});
    shapes.triangles.push_back({{{{low.x, y, low.y}, {high.x, y, high.y}, {high.x, y, low.y}}}, color});
  }
  /// A floor with a region on it.
  void add_storey(DVec2 low, DVec2 high, double y, Color color) {
    add_floor(low - 0.3, high + 0.3, y);
    add_region(low, high, y, color);
  }

  [[nodiscard]] Layout layout() const { return lay_out(level, shapes, settings); }
  [[nodiscard]] std::string bytes(PictureFormat format) const;
};

/// The PNG of a sketch, decoded, with the cameras that say where things should be in it.
struct Photo {
  explicit Photo(const Sketch& sketch);

  [[nodiscard]] Color at(DVec3 point, std::size_t view = 0) const;

  std::vector<View> views;
  Image image;
};

/// Whether a pixel has a colour, give or take the shade of a grid line or a corner.
[[nodiscard]] inline bool shows(Color pixel, Color color) {
  const auto close = [](int seen, int full) { return seen <= full + 8 && seen >= full * 2 / 3 - 8; };
  return close(pixel.r, color.r) && close(pixel.g, color.g) && close(pixel.b, color.b);
}

[[nodiscard]] inline bool is_stone(Color pixel) { return pixel.r > 90 && std::abs(pixel.r - pixel.b) < 25; }

}  // namespace wend::picture::test
