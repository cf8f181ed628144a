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
  static constexpr std::size_t usual_held_pixels = std::size_t{1} << 23;

  /// After the first frame, a pixel in motion may be off by `tolerance` in each channel where that saves bytes.
  explicit GifWriter(std::size_t held_pixels = usual_held_pixels, int tolerance = 0)
      : held_pixels_(held_pixels), tolerance_(tolerance) {}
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
  [[nodiscard]] bool is_close(std::uint8_t a, std::uint8_t b) const;
  /// The index that the pixel gets, if the one to its left has just been given `left`.
  [[nodiscard]] std::uint8_t settle(std::uint32_t place, std::uint8_t wanted, std::uint8_t left) const;
  void write_frame(std::size_t first_change, const HeldFrame& frame);

  std::size_t held_pixels_;
  int tolerance_;
  picture::Image latest_;
  std::vector<HeldFrame> frames_;
  std::vector<std::uint32_t> changed_places_;  ///< Of all the held frames in turn, as are the colours.
  std::vector<Color> changed_colors_;
  std::optional<Palette> palette_;
  std::vector<std::uint8_t> canvas_;  ///< The last frame written, as indices.
  std::vector<std::uint8_t> first_;   ///< The same for the first.
  std::uint8_t commonest_ = 0;        ///< In the first.
  GifFileType* gif_ = nullptr;
  std::vector<std::byte> bytes_;
};

}  // namespace wend::recording
