#pragma once

#include "wend/core/debug_shapes.hpp"

namespace wend::picture::theme {

inline constexpr Color page{19, 22, 28};
inline constexpr Color card{29, 33, 42};
inline constexpr Color text{236, 239, 244};
inline constexpr Color quiet_text{164, 173, 188};
inline constexpr Color grid{255, 255, 255, 24};
inline constexpr Color rule{112, 121, 138};
inline constexpr Color label_plate{14, 16, 21, 215};
inline constexpr Color lit_stone{196, 192, 186};
inline constexpr Color shaded_stone{62, 68, 84};
inline constexpr Color back_face{44, 49, 61};
inline constexpr Color wall_section{205, 203, 198};
inline constexpr Color x_axis{240, 150, 135};
inline constexpr Color y_axis{150, 215, 150};
inline constexpr Color z_axis{135, 180, 250};

}  // namespace wend::picture::theme
