#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "formats/picture/image.hpp"

namespace wend::record_test {

struct DecodedGif {
  std::vector<picture::Image> frames;  ///< Whole, as a viewer shows them.
  std::vector<int> milliseconds;
};

/// By stb_image, which shares no code with the encoder. No frames if the file is bad.
DecodedGif decode_gif(std::span<const std::byte> bytes);

}  // namespace wend::record_test
