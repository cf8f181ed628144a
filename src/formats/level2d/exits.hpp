#pragma once

#include <optional>

#include "wend/formats/level_2d.hpp"

namespace wend::level2d {

struct Landing {
  DVec2 point{};
  bool near = false;  ///< False if it had to go further than beside the point or under it.
};

/// Where a link's end that is drawn at `point` belongs, since a door or a hand-drawn line is often nearer to a wall
/// than to its floor. Nothing if no ground within 8 tiles has at most `max_slope`.
[[nodiscard]] std::optional<Landing> land(const PlatformMap& map, DVec2 point, double tile, double max_slope);

/// Adds a link for each ladder, and for each floor that a moving platform stops beside. Lands the links that are there
/// already, and warns of what is doubtful in them.
[[nodiscard]] Result<void> connect(BakedLevel2& level);

}  // namespace wend::level2d
