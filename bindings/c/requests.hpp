#pragma once

// What queries and searches share: their settings, and the places that they give.

#include "worlds.hpp"

namespace wend::capi {

/// Checked options, with the costs that they point at.
struct Request3 {
  Request3(const Scene3& scene, const wend_path_settings* settings);
  Request3(const Request3&) = delete;
  Request3& operator=(const Request3&) = delete;
  ~Request3() = default;

  CostProfile costs;
  PathOptions options;
};

struct Request2 {
  Request2(const Scene2& scene, const wend_path_settings2* settings);
  Request2(const Request2&) = delete;
  Request2& operator=(const Request2&) = delete;
  ~Request2() = default;

  CostProfile costs;
  PathOptions2 options;
};

/// Where a path from the point would start.
std::optional<Place> snapped(const NavMap& map, DVec3 point, const PathOptions& options);
std::optional<Place2> snapped(const PlatformMap& map, DVec2 point, const PathOptions2& options);

wend_place place_to_c(const NavMap& map, const std::optional<Place>& place);
wend_place2 place_to_c(const PlatformMap& map, const std::optional<Place2>& place);

}  // namespace wend::capi
