#include "wend/formats/picture.hpp"

#include <fmt/format.h>

#include <new>
#include <span>

#include "formats/picture/layout.hpp"
#include "formats/picture/page.hpp"

namespace wend {
namespace {

template <class LayOut>
Result<std::vector<std::byte>> render(const PictureSettings& settings, const LayOut& lay_out) {
  constexpr int min_width = 320;
  constexpr int max_width = 8192;
  if (settings.width < min_width || settings.width > max_width) {
    return fail(ErrorCode::invalid_argument, fmt::format("the picture's width is {}; it must be {} to {} pixels",
                                                         settings.width, min_width, max_width));
  }
  try {
    const picture::Drawing drawing = lay_out().drawing;
    if (settings.format == PictureFormat::png) return picture::encode_png(picture::paint(drawing));
    const std::string svg = picture::write_svg(drawing);
    const std::span<const std::byte> bytes = std::as_bytes(std::span(svg.data(), svg.size()));
    return std::vector<std::byte>(bytes.begin(), bytes.end());
  } catch (const std::bad_alloc&) {
    return fail(ErrorCode::out_of_memory,
                fmt::format("not enough memory for a picture {} pixels wide; ask for a narrower one", settings.width));
  }
}

template <class MakeBackdrop>
Result<std::vector<std::byte>> write_page(const PictureSettings& settings, const MakeBackdrop& make_backdrop) try {
  picture::Backdrop backdrop = make_backdrop();
  backdrop.title = settings.title;
  backdrop.caption = settings.caption;
  return picture::PageWriter::start(backdrop).and_then([](picture::PageWriter&& page) { return page.finish(); });
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, "not enough memory for the page; show a part of the level");
}

}  // namespace

Result<std::vector<std::byte>> draw_picture(const Level& level, const DebugShapes& shapes,
                                            const PictureSettings& settings) {
  if (settings.format == PictureFormat::html) {
    return write_page(settings, [&] {
      return picture::Backdrop::of(picture::make_scene(level, shapes, settings.highlights), shapes.legend);
    });
  }
  return render(settings, [&] { return picture::lay_out(level, shapes, settings); });
}

Result<std::vector<std::byte>> draw_picture_2d(const DebugShapes& shapes, const PictureSettings& settings,
                                               bool y_down) {
  const Box box = picture::side_bounds(shapes, settings.highlights);
  if (settings.format == PictureFormat::html)
    return write_page(settings, [&] { return picture::Backdrop::of_2d(shapes, settings.highlights, box, y_down); });
  return render(settings, [&] { return picture::lay_out_side(shapes, box, settings, y_down, false); });
}

}  // namespace wend
