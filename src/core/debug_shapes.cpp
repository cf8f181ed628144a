#include "wend/core/debug_shapes.hpp"

namespace wend {

Color distinct_color(std::size_t index) {
  static constexpr std::array<Color, 12> palette{{{66, 135, 245},
                                                  {64, 190, 130},
                                                  {165, 115, 230},
                                                  {70, 205, 220},
                                                  {40, 95, 185},
                                                  {145, 205, 105},
                                                  {205, 150, 225},
                                                  {25, 140, 145},
                                                  {140, 180, 250},
                                                  {50, 145, 80},
                                                  {110, 85, 195},
                                                  {150, 225, 195}}};
  return palette[index % palette.size()];
}

}  // namespace wend
