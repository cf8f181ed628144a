// Locating and raycasts.

#include "requests.hpp"

using namespace wend;
using namespace wend::capi;

namespace {

/// Fills in the place that `find` gives for each point.
template <class Map, class Point, class Found, class Find>
void find_places(const Map& map, const Point* points, Found* places, std::uint32_t count, Find find) {
  array(points, count, "points");
  array(places, count, "places");
  each(count, [&](std::uint32_t i) { places[i] = place_to_c(map, find(finite(points[i], "points"))); });
}

}  // namespace

wend_status wend_world_locate(const wend_world* world, const wend_vec3 points[], wend_place places[], uint32_t count,
                              double below, double above, const wend_path_settings* settings) {
  return guard([&] {
    const NavMap& map = map_of(world);
    const SizeId size = Request3(scene_of(world), settings).options.filter.size;
    distance_of(below, "below");
    distance_of(above, "above");
    find_places(map, points, places, count, [&](DVec3 point) { return map.locate(point, below, above, size); });
  });
}

wend_status wend_world_nearest(const wend_world* world, const wend_vec3 points[], wend_place places[], uint32_t count,
                               double distance, const wend_path_settings* settings) {
  return guard([&] {
    const NavMap& map = map_of(world);
    const Request3 request(scene_of(world), settings);
    distance_of(distance, "distance");
    find_places(map, points, places, count,
                [&](DVec3 point) { return map.nearest(point, distance, request.options.filter); });
  });
}

wend_status wend_world_raycast(const wend_world* world, const wend_vec3 from[], const wend_vec3 to[],
                               wend_floor_hit hits[], uint32_t count, const wend_path_settings* settings) {
  return guard([&] {
    const NavMap& map = map_of(world);
    const Request3 request(scene_of(world), settings);
    array(from, count, "from");
    array(to, count, "to");
    array(hits, count, "hits");
    each(count, [&](std::uint32_t i) {
      const DVec2 end = ground(finite(to[i], "to"));
      const std::optional<Place> start = snapped(map, finite(from[i], "from"), request.options);
      const auto hit = start ? map.raycast(*start, end, request.options.filter) : std::nullopt;
      hits[i] = hit ? wend_floor_hit{place_to_c(map, hit->place), to_c(hit->normal), hit->share, hit->blocked}
                    : wend_floor_hit{.blocked = 1};
    });
  });
}

wend_status wend_world2_locate(const wend_world2* world, const wend_vec2 points[], wend_place2 places[], uint32_t count,
                               double below) {
  return guard([&] {
    const PlatformMap& map = map_of(world);
    distance_of(below, "below");
    find_places(map, points, places, count, [&](DVec2 point) { return map.ground_below(point, below); });
  });
}

wend_status wend_world2_nearest(const wend_world2* world, const wend_vec2 points[], wend_place2 places[],
                                uint32_t count, double distance, const wend_path_settings2* settings) {
  return guard([&] {
    const PlatformMap& map = map_of(world);
    const Request2 request(scene_of(world), settings);
    distance_of(distance, "distance");
    find_places(map, points, places, count,
                [&](DVec2 point) { return map.nearest(point, distance, request.options.filter); });
  });
}
