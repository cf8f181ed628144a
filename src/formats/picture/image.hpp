#pragma once

#include <cstddef>
#include <vector>

#include "wend/core/debug_shapes.hpp"

namespace wend::picture {

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Color> pixels;  ///< Row by row from the top.

  Image() = default;
  Image(int columns, int rows, Color fill) : width(columns), height(rows), pixels(index(0, rows), fill) {}

  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
  }
  [[nodiscard]] Color& at(int x, int y) { return pixels[index(x, y)]; }
  [[nodiscard]] const Color& at(int x, int y) const { return pixels[index(x, y)]; }
};

/// Throws `std::bad_alloc` when memory runs out, as the containers do.
[[nodiscard]] std::vector<std::byte> encode_png(const Image& image);
/// At most 1 GiB, and not nothing. It throws likewise.
[[nodiscard]] std::vector<std::byte> compress_zlib(std::vector<std::byte> bytes);

}  // namespace wend::picture
