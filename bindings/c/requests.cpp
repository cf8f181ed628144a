#include "requests.hpp"

#include "wend/core/internal/ranges.hpp"

using namespace wend;
using namespace wend::capi;

namespace {

wend_path_settings usual_path() {
  return with_auto_costs(wend_path_settings{.agent_height = WEND_AUTO, .snap = WEND_AUTO, .partial = 1});
}

wend_path_settings2 usual_path_2d() {
  return with_auto_costs(wend_path_settings2{
      .partial = 1, .agent_height = WEND_AUTO, .agent_width = WEND_AUTO, .max_slope = WEND_AUTO, .snap = WEND_AUTO});
}

}  // namespace

namespace wend::capi {

Request3::Request3(const Scene3& scene, const wend_path_settings* settings) {
  if (settings == nullptr) return;
  const wend_path_settings given = read_settings(settings, usual_path());
  overrule_costs(costs, given.costs);
  options = {.method = method_of(given.method),
             .filter = {&costs, distance_or_auto(given.agent_height, "agent_height"),
                        size_of(scene.world.map(), given.agent_size)},
             .snap = distance_or_auto(given.snap, "snap"),
             .partial = given.partial != 0,
             .follow_floor = given.follow_floor != 0};
}

Request2::Request2(const Scene2& scene, const wend_path_settings2* settings)
    : costs(scene.usual_agent.costs), options{.filter = scene.usual_agent.filter()} {
  PathFilter2& filter = options.filter;
  filter.costs = &costs;
  if (settings == nullptr) return;
  const wend_path_settings2 given = read_settings(settings, usual_path_2d());
  overrule_costs(costs, given.costs);
  overrule(filter.agent_height, given.agent_height);
  overrule(filter.agent_width, given.agent_width);
  overrule(filter.max_slope, given.max_slope);
  overrule(filter.corner_cost, given.corner_cost);
  take(internal::check_ranges({{"agent_height", filter.agent_height, 0, 1e9},
                               {"agent_width", filter.agent_width, 0, 1e9},
                               {"max_slope", filter.max_slope, 0, 180},
                               {"corner_cost", filter.corner_cost, 0, 1e9}}));
  options.snap = distance_or_auto(given.snap, "snap");
  options.partial = given.partial != 0;
}

std::optional<Place> snapped(const NavMap& map, DVec3 point, const PathOptions& options) {
  const std::optional<double> reach = options.snap ? options.snap : options.filter.agent_height;
  const std::optional<Place> place = map.nearest(point, reach.value_or(infinity), options.filter);
  if (reach || !place) return place;
  const bool near = glm::distance(*map.position(*place), point) <= map.navmesh(place->mesh)->info().agent_height;
  return near ? place : std::nullopt;
}

std::optional<Place2> snapped(const PlatformMap& map, DVec2 point, const PathOptions2& options) {
  const double height = options.filter.agent_height;
  return map.nearest(point, options.snap.value_or(height > 0 ? height : infinity), options.filter);
}

wend_place place_to_c(const NavMap& map, const std::optional<Place>& place) {
  if (!place) return {};
  return {to_c(place->mesh), map.tags_at(*place).bits(), to_c(*map.position(*place)), to_c(place->local), place->region,
          place->edition};
}

wend_place2 place_to_c(const PlatformMap& map, const std::optional<Place2>& place) {
  if (!place) return {};
  return {to_c(place->surface), map.tags_at(*place).bits(), to_c(*map.position(*place)),
          to_c(place->local),   to_c(*map.normal(*place)),  *map.clearance(*place),
          place->segment};
}

}  // namespace wend::capi

wend_status wend_path_settings_defaults(wend_path_settings* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_path()); });
}

wend_status wend_path_settings2_defaults(wend_path_settings2* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_path_2d()); });
}
