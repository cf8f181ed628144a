#include "bake/advice/advice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bake/floor/convex_polygon.hpp"
#include "bake/scene/zones.hpp"
#include "wend/navmesh/internal/fixed_point.hpp"

namespace wend::baking {
namespace {

void advise_on_floors(const Navmesh& navmesh, const BakeSettings& settings, std::vector<Advice>& advice) {
  const auto count = std::ranges::count_if(navmesh.regions(), &Region::over_limit);
  if (count == 0) return;
  const Region& worst = *std::ranges::max_element(navmesh.regions(), {}, &Region::plane_error);
  advice.push_back(
      {"over_limit",
       fmt::format("the floor of {} {} is not within {} m, and at worst {:.3f} m off at {}; {}", count,
                   count == 1 ? "region" : "regions", settings.max_plane_error, worst.plane_error,
                   describe(worst.centroid()),
                   settings.refine ? "it cannot be split finer, so lower --cell-size or raise --max-plane-error"
                                   : "bake without --no-refine to split such regions"),
       worst.centroid()});
}

void advise_on_console(const Grid& grid, std::vector<Advice>& advice) {
  if (grid.console_bound == ConsoleBound::truncated_products) return;
  const double fine_enough = std::min(grid.cell, grid.settings.max_plane_error / 4) * fixed_one;
  const std::string_view effect =
      grid.console_unit > grid.cell
          ? "coarser than a cell, so this navmesh may not survive export for the console"
          : "over a quarter of --max-plane-error, so the console's own rounding may put a floor past that limit";
  advice.push_back({"gte_scale", fmt::format("a console unit is {:.3g} m, {}; if you target the PlayStation, lower "
                                             "--gte-scale to {:.4g} or less",
                                             grid.console_unit, effect, fine_enough * 0.9999)});
}

bool has_floor_near(const Navmesh& navmesh, const DVec3& point, double reach) {
  return std::ranges::any_of(navmesh.regions(), [&](const Region& region) {
    const DVec2 nearest = nearest_in(region.corners, ground(point));
    return glm::distance(DVec3(nearest.x, region.plane.height(nearest), nearest.y), point) <= reach;
  });
}

bool marks_a_region(const Navmesh& navmesh, const Grid& grid, const Marker& marker) {
  const Zones alone(grid, {&marker, 1});
  return std::ranges::any_of(navmesh.regions(), [&](const Region& region) {
    if (marker.kind == MarkerKind::tag_volume) return !alone.tag_volumes_of(region).empty();
    if (marker.kind == MarkerKind::platform) return region.platform && alone.on_platform(region.centroid());
    return std::ranges::any_of(region.walk_off_edges, [&](std::uint32_t edge) {
      const auto lifted = [&](DVec2 at) { return DVec3(at.x, region.plane.height(at), at.y); };
      const DVec2 next = region.corners[(edge + 1) % region.corners.size()];
      return !alone.walk_off_crossings(lifted(region.corners[edge]), lifted(next)).empty();
    });
  });
}

void advise_on_markers(const Navmesh& navmesh, const Grid& grid, std::vector<Advice>& advice) {
  for (const Marker& marker : navmesh.markers()) {
    const DVec3 foot(marker.box.centre().x, marker.box.min.y, marker.box.centre().z);
    if (grid.settings.bounds && !grid.settings.bounds->contains(marker.box.centre())) continue;
    const auto report = [&](std::string_view what, std::string_view problem) {
      advice.push_back(
          {"idle_marker", fmt::format("{} '{}' at {} {}", what, marker.name, describe(foot), problem), foot});
    };
    if (marker.kind == MarkerKind::spawn && !has_floor_near(navmesh, foot, grid.settings.agent_height)) {
      report("spawn", "has no walkable floor near it; move it on to one");
    }
    if (marker.kind == MarkerKind::tag_volume && !marks_a_region(navmesh, grid, marker)) {
      report("tag volume", "holds no walkable floor; make its box reach the floor");
    }
    if (marker.kind == MarkerKind::platform && !marks_a_region(navmesh, grid, marker)) {
      report("platform", "holds no region; if it is the platform's own mesh, give it static collision too");
    }
    if (marker.kind == MarkerKind::walk_off && !marks_a_region(navmesh, grid, marker)) {
      report("walk-off zone", "holds no region's edge; make it reach the agent's radius in from the ledge");
    }
  }
}

}  // namespace

std::string describe(const DVec3& place) {
  const DVec3 rounded = glm::round(place * 100.0) / 100.0 + 0.0;
  return fmt::format("({:.2f}, {:.2f}, {:.2f})", rounded.x, rounded.y, rounded.z);
}

std::vector<Advice> advise(const Navmesh& navmesh, const Grid& grid, std::span<const HighStep> high_steps) {
  std::vector<Advice> advice = advise_on_steps(navmesh, grid, high_steps);
  advise_on_floors(navmesh, grid.settings, advice);
  advise_on_markers(navmesh, grid, advice);
  advise_on_console(grid, advice);
  return advice;
}

}  // namespace wend::baking
