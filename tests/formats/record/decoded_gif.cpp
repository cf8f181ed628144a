#include "formats/record/decoded_gif.hpp"

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_GIF
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

namespace wend::record_test {

DecodedGif decode_gif(std::span<const std::byte> bytes) {
  int* delays = nullptr;
  int width = 0;
  int height = 0;
  int count = 0;
  int channels = 0;
  stbi_uc* data =
      stbi_load_gif_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &delays,
                                &width, &height, &count, &channels, 4);
  DecodedGif gif;
  if (data == nullptr) return gif;
  const stbi_uc* next = data;
  for (int frame = 0; frame < count; ++frame) {
    for (Color& pixel : gif.frames.emplace_back(width, height, Color{}).pixels) {
      pixel = {next[0], next[1], next[2], next[3]};
      next += 4;
    }
    gif.milliseconds.push_back(delays[frame]);
  }
  stbi_image_free(data);
  stbi_image_free(delays);
  return gif;
}

}  // namespace wend::record_test
