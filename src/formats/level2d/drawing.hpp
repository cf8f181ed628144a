#pragma once

#include <array>
#include <span>

#include "wend/platformer/platform_map.hpp"

namespace wend::level2d {

/// The way that an agent goes between two points of a climb link: across to the ladder, along it, and across again.
[[nodiscard]] std::array<DVec2, 4> climb_way(const PlatformMap& map, LinkId link, DVec2 from, DVec2 to);

/// As `PlatformMap::draw`, for Wend's own pictures: the climbs among `links` follow their ladders, and no tag has a
/// colour like the ground's.
[[nodiscard]] DebugShapes draw_ground(const PlatformMap& map, const PathFilter2& filter, std::span<const LinkId> links);

}  // namespace wend::level2d
