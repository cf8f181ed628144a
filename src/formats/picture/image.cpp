#include "formats/picture/image.hpp"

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
  static_assert(sizeof(Color) == 4);
  int size = 0;
  const auto* channels = static_cast<const unsigned char*>(static_cast<const void*>(image.pixels.data()));
  const std::unique_ptr<void, void (*)(void*)> png(
      stbi_write_png_to_mem(channels, 0, image.width, image.height, 4, &size), std::free);
  if (!png) throw std::bad_alloc();
  const auto* bytes = static_cast<const std::byte*>(png.get());
  return {bytes, bytes + size};
}

}  // namespace wend::picture
