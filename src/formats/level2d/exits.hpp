#pragma once

#include "wend/formats/level_2d.hpp"

namespace wend::level2d {

/// Adds a link for each ladder, and for each floor that a moving platform stops beside. Moves the ends of the links
/// that are there already on to the floor, since a door or a hand-drawn line is often nearer to a wall.
[[nodiscard]] Result<void> connect(BakedLevel2& level);

}  // namespace wend::level2d
