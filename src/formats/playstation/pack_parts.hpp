#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "wend/formats/playstation.hpp"

// What writing a new pack and changing an old one share.
namespace wend::playstation {

/// By their centroids.
inline std::uint32_t region_nearest(const Navmesh& navmesh, DVec3 point) {
  const std::span<const Region> regions = navmesh.regions();
  const auto distance = [point](const Region& region) { return glm::distance(region.centroid(), point); };
  return static_cast<std::uint32_t>(std::ranges::min_element(regions, {}, distance) - regions.begin());
}

/// The floor straight under the player's eyes, as the engine would find it.
inline std::optional<double> floor_under(const Navmesh& navmesh, DVec3 feet, double height) {
  std::optional<double> highest;
  for (const Region& region : navmesh.regions()) {
    const double floor = region.plane.height(ground(feet));
    bool inside = floor < feet.y + height && floor > highest;
    DVec2 from = region.corners.back();
    for (const DVec2 to : region.corners) {
      inside = inside && cross(to - from, ground(feet) - from) >= 0;
      from = to;
    }
    if (inside) highest = floor;
  }
  return highest;
}

inline void warn_of_size(PsxExport& pack) {
  constexpr std::size_t console_memory = std::size_t{2} << 20;
  if (pack.bytes.size() <= console_memory) return;
  pack.warnings.push_back(fmt::format("the pack's {} bytes do not fit in the console's 2 MB", pack.bytes.size()));
}

}  // namespace wend::playstation
