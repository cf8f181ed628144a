#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "formats/picture/image.hpp"
#include "formats/record/palette.hpp"

struct GifFileType;

namespace wend::recording {

/// Writes images of one size as a looping GIF with one palette. It holds back what changed in each until the end, or
/// until that is `held_pixels`, so that the palette knows the colours of later frames too. It throws `std::bad_alloc`.
class GifWriter {
 public:
  explicit GifWriter(std::size_t held_pixels = std::size_t{1} << 23) : held_pixels_(held_pixels) {}
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;
  ~GifWriter();

  void add(picture::Image image, std::uint16_t centiseconds);
  /// There must have been a frame.
  [[nodiscard]] std::vector<std::byte> finish();

 private:
  struct HeldFrame {
    std::size_t changes = 0;
    std::uint16_t centiseconds = 0;
  };

  void open();
  void write_held();
  void write_frame(std::size_t first_change, const HeldFrame& frame);

  std::size_t held_pixels_;
  picture::Image latest_;
  std::vector<HeldFrame> frames_;
  std::vector<std::uint32_t> changed_places_;  ///< Of all the held frames in turn, as are the colours.
  std::vector<Color> changed_colors_;
  std::optional<Palette> palette_;
  std::vector<std::uint8_t> canvas_;  ///< The last frame written, as indices.
  GifFileType* gif_ = nullptr;
  std::vector<std::byte> bytes_;
};

}  // namespace wend::recording
