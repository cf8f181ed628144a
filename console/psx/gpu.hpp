#pragma once

#include <stdint.h>  // NOLINT(modernize-deprecated-headers): a console's compiler may have no C++ library.

// Just enough of the PlayStation's GPU for the sample: flat shapes and text on an interlaced screen.
namespace gpu {

inline constexpr int32_t width = 640;
inline constexpr int32_t height = 480;
inline constexpr int32_t letter_width = 12;

struct Pixel {
  int32_t x, y;
};

/// 0xBBGGRR, as the GPU takes it.
using Color = uint32_t;
constexpr Color rgb(uint32_t red, uint32_t green, uint32_t blue) { return red | green << 8 | blue << 16; }
/// With this bit, a shape is mixed half and half with what lies under it.
inline constexpr Color translucent = 1U << 25;

void start();
/// Waits for the next of the 60 fields a second. The GPU then draws only the lines that are not being shown.
void wait_for_field();

void rectangle(Pixel corner, int32_t across, int32_t down, Color color);
/// It must be convex.
void polygon(const Pixel* corners, int32_t count, Color color);
void line(Pixel from, Pixel to, Color color);

/// Capitals, digits and the full stop; anything else is a space. Each returns where the next letter goes.
Pixel text(Pixel at, const char* letters, Color color);
Pixel number(Pixel at, uint32_t value, Color color);

}  // namespace gpu
