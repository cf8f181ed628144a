#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "formats/picture/image.hpp"
#include "formats/picture/polygon.hpp"

namespace wend::picture {

// A picture as a flat list of marks, in pixels. The layout makes one, and each format writes it out.

struct Plate {
  Rect rect;
  double radius = 0;  ///< Of its corners.
  Color color;
};

struct Strokes {
  std::vector<std::array<DVec2, 2>> segments;  ///< With round ends.
  Color color;
  double width = 1;
};

/// Filled outlines, all wound the same way.
struct Patch {
  std::vector<std::vector<DVec2>> rings;
  Color color;
};

struct Bitmap {
  int left = 0;
  int top = 0;
  Image image;
};

enum class Align : std::uint8_t { left, centre, right };

struct Text {
  std::u32string characters;
  DVec2 anchor{};    ///< On the baseline.
  double size = 14;  ///< Pixels an em.
  Color color;
  Align align = Align::left;
  bool bold = false;
};

struct Drawing {
  int width = 0;
  int height = 0;
  Color background;
  std::u32string title;
  std::vector<std::variant<Plate, Strokes, Patch, Bitmap, Text>> marks;  ///< From back to front.
};

[[nodiscard]] Image paint(const Drawing& drawing);
/// Paints only the marks, on an opaque image.
void paint_over(Image& image, const Drawing& drawing);
[[nodiscard]] std::string write_svg(const Drawing& drawing);

}  // namespace wend::picture
