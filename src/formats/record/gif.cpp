#include "formats/record/gif.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <new>
#include <string_view>
#include <utility>

namespace wend::recording {
namespace {

constexpr int table_size = 256;
constexpr int table_bits = 8;
/// The transparent index, which leaves a pixel as it was.
constexpr std::uint8_t unchanged = table_size - 1;

int append_bytes(GifFileType* gif, const GifByteType* data, int size) {
  try {
    auto& bytes = *static_cast<std::vector<std::byte>*>(gif->UserData);
    const auto* first = reinterpret_cast<const std::byte*>(data);
    bytes.insert(bytes.end(), first, first + size);
    return size;
  } catch (const std::bad_alloc&) {  // It must not pass through C.
    return 0;
  }
}

/// The file is in memory, so only that can run out.
void check(int status) {
  if (status != GIF_OK) throw std::bad_alloc();
}

void put_endless_loop(GifFileType* gif) {
  constexpr std::string_view application = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> forever{1, 0, 0};
  check(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
  check(EGifPutExtensionBlock(gif, static_cast<int>(application.size()), application.data()));
  check(EGifPutExtensionBlock(gif, static_cast<int>(forever.size()), forever.data()));
  check(EGifPutExtensionTrailer(gif));
}

}  // namespace

GifWriter::~GifWriter() {
  if (gif_ != nullptr) EGifCloseFile(gif_, nullptr);
}

void GifWriter::add(picture::Image image, std::uint16_t centiseconds) {
  const std::size_t before = changed_places_.size();
  for (std::size_t place = 0; place < image.pixels.size(); ++place) {
    if (!latest_.pixels.empty() && latest_.pixels[place] == image.pixels[place]) continue;
    changed_places_.push_back(static_cast<std::uint32_t>(place));
    changed_colors_.push_back(image.pixels[place]);
  }
  frames_.push_back({changed_places_.size() - before, centiseconds});
  latest_ = std::move(image);
  if (changed_places_.size() >= held_pixels_) write_held();
}

std::vector<std::byte> GifWriter::finish() {
  write_held();
  bytes_.reserve(bytes_.size() + 1);  // giflib does not check that it could write the trailer.
  check(EGifCloseFile(std::exchange(gif_, nullptr), nullptr));
  return std::move(bytes_);
}

void GifWriter::open() {
  palette_.emplace(changed_colors_, unchanged);
  canvas_.assign(latest_.pixels.size(), unchanged);
  std::array<GifColorType, table_size> table{};
  std::ranges::transform(palette_->colors(), table.begin(), [](Color color) {
    return GifColorType{color.r, color.g, color.b};
  });
  const ColorMapObject map{table_size, table_bits, false, table.data()};

  gif_ = EGifOpen(&bytes_, append_bytes, nullptr);
  if (gif_ == nullptr) throw std::bad_alloc();
  EGifSetGifVersion(gif_, /*gif89=*/true);
  check(EGifPutScreenDesc(gif_, latest_.width, latest_.height, table_bits, 0, &map));
  put_endless_loop(gif_);
}

void GifWriter::write_held() {
  if (gif_ == nullptr) open();
  std::size_t first = 0;
  for (const HeldFrame& frame : frames_) {
    write_frame(first, frame);
    first += frame.changes;
    if (!first_.empty()) continue;
    first_ = canvas_;
    std::array<std::size_t, table_size> counts{};
    for (const std::uint8_t index : first_) ++counts[index];
    commonest_ = static_cast<std::uint8_t>(std::ranges::max_element(counts) - counts.begin());
  }
  frames_.clear();
  changed_places_.clear();
  changed_colors_.clear();
}

bool GifWriter::is_close(std::uint8_t a, std::uint8_t b) const {
  const Color one = palette_->colors()[a];
  const Color other = palette_->colors()[b];
  return std::max({std::abs(one.r - other.r), std::abs(one.g - other.g), std::abs(one.b - other.b)}) <= tolerance_;
}

std::uint8_t GifWriter::settle(std::uint32_t place, std::uint8_t wanted, std::uint8_t left) const {
  // The backdrop comes back exactly, or whatever moves would leave a smear.
  if (first_.empty() || wanted == first_[place] || wanted == commonest_) return wanted;
  if (is_close(wanted, canvas_[place])) return canvas_[place];
  return left != unchanged && is_close(wanted, left) ? left : wanted;
}

void GifWriter::write_frame(std::size_t first_change, const HeldFrame& frame) {
  std::vector<std::uint8_t> indices(canvas_.size(), unchanged);
  glm::ivec2 low(latest_.width - 1, latest_.height - 1);
  glm::ivec2 high(0);
  for (std::size_t change = first_change; change < first_change + frame.changes; ++change) {
    const std::uint32_t place = changed_places_[change];
    const std::uint8_t index =
        settle(place, palette_->nearest(changed_colors_[change]), place > 0 ? indices[place - 1] : unchanged);
    if (std::exchange(canvas_[place], index) == index) continue;
    indices[place] = index;
    const glm::ivec2 pixel(static_cast<int>(place) % latest_.width, static_cast<int>(place) / latest_.width);
    low = glm::min(low, pixel);
    high = glm::max(high, pixel);
  }
  const glm::ivec2 size = glm::max(high - low + 1, 1);  // A frame without a change still takes its time.

  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, frame.centiseconds, unchanged};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  check(EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, static_cast<int>(extension.size()), extension.data()));
  check(EGifPutImageDesc(gif_, low.x, low.y, size.x, size.y, /*GifInterlace=*/false, nullptr));
  for (int y = low.y; y < low.y + size.y; ++y) check(EGifPutLine(gif_, &indices[latest_.index(low.x, y)], size.x));
}

}  // namespace wend::recording
