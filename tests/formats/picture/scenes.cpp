#include "scenes.hpp"

#include <cstring>
#include <stdexcept>

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#include <stb/stb_image.h>

namespace wend::picture::test {

std::string Sketch::bytes(PictureFormat format) const {
  PictureSettings chosen = settings;
  chosen.format = format;
  const std::vector<std::byte> file = draw_picture(level, shapes, chosen).value();
  return {reinterpret_cast<const char*>(file.data()), file.size()};
}

Photo::Photo(const Sketch& sketch) : views(sketch.layout().views) {
  const std::string png = sketch.bytes(PictureFormat::png);
  int width = 0;
  int height = 0;
  stbi_uc* pixels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()), static_cast<int>(png.size()),
                                          &width, &height, nullptr, 4);
  if (pixels == nullptr) throw std::runtime_error("not a PNG");
  image = Image(width, height, {});
  std::memcpy(static_cast<void*>(image.pixels.data()), pixels, image.pixels.size() * sizeof(Color));
  stbi_image_free(pixels);
}

Color Photo::at(DVec3 point, std::size_t view) const {
  const DVec2 pixel = views.at(view).camera.pixel(point);
  return image.pixels.at(image.index(static_cast<int>(pixel.x), static_cast<int>(pixel.y)));
}

}  // namespace wend::picture::test
