#include "formats/picture/image.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

// Private to this file, so that a game may link its own copy of stb.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

namespace wend::picture {

std::vector<std::byte> encode_png(const Image& image) {
  // stb takes its options as variables, which are this file's own. One filter and a short search are much quicker.
  [[maybe_unused]] static const bool configured = [] {
    stbi_write_force_png_filter = 1;
    stbi_write_png_compression_level = 5;
    return true;
  }();
  const bool opaque = std::all_of(image.pixels.begin(), image.pixels.end(), [](Color pixel) { return pixel.a == 255; });
  const int channel_count = opaque ? 3 : 4;
  std::vector<unsigned char> channels(image.pixels.size() * static_cast<std::size_t>(channel_count));
  auto next = channels.begin();
  for (const Color& pixel : image.pixels) {
    *next++ = pixel.r;
    *next++ = pixel.g;
    *next++ = pixel.b;
    if (!opaque) *next++ = pixel.a;
  }
  int size = 0;
  const std::unique_ptr<void, void (*)(void*)> png(
      stbi_write_png_to_mem(channels.data(), 0, image.width, image.height, channel_count, &size), std::free);
  if (!png) throw std::bad_alloc();
  const auto* bytes = static_cast<const std::byte*>(png.get());
  return {bytes, bytes + size};
}

std::vector<std::byte> compress_zlib(std::vector<std::byte> bytes) {
  constexpr int effort = 8;
  int size = 0;
  const std::unique_ptr<void, void (*)(void*)> packed(
      stbi_zlib_compress(reinterpret_cast<unsigned char*>(bytes.data()), static_cast<int>(bytes.size()), &size, effort),
      std::free);
  if (!packed) throw std::bad_alloc();
  const auto* first = static_cast<const std::byte*>(packed.get());
  return {first, first + size};
}

}  // namespace wend::picture
