#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wend/platformer/platform_map.hpp"

namespace wend {

/// A straight stretch of ground where an agent may stand, in the world, and whether it can get there.
struct GroundReach {
  enum class Kind : std::uint8_t {
    reachable,
    trap,  ///< It can be reached, but lies among ground from which no way leads on, or back to the start.
    unreachable,
  };

  DVec2 from{};
  DVec2 to{};
  Kind kind = Kind::reachable;
};

/// All of a map's ground, for an agent that starts at a place. Empty if it may not stand there, or the filter is out of
/// range. It searches the whole map, so it is for tools and not for every frame.
[[nodiscard]] std::vector<GroundReach> survey_reach(const PlatformMap& map, const Place2& start,
                                                    const PathFilter2& filter = {});

/// Adds a band of this height over each stretch that is a trap or unreachable, at z = 0.
void draw_reach(std::span<const GroundReach> ground, double height, DebugShapes& shapes);

}  // namespace wend
