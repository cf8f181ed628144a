#include "targets/checks.hpp"

#include <cmath>

#include "wend/formats/export.hpp"
#include "wend/navmesh/pathfinder.hpp"
#include "wend/platformer/platform_pathfinder.hpp"
#include "wend_console.h"

namespace wend::fuzz {
namespace {

template <class Point>
void check_path(const Path<Point>& path) {
  require(path.points.empty() == (path.status == PathStatus::none), "only no path has no points");
  if (path.points.empty()) return;
  require(path.steps.size() + 1 == path.points.size(), "a step joins each two points");
  require(std::isfinite(path.length) && path.length >= 0 && path.cost >= 0, "a path has a length and a cost");
}

void search(const NavMap& map, Pathfinder& finder, DVec3 from, DVec3 to) {
  for (const PathMethod method : {PathMethod::shortest, PathMethod::fast}) {
    check_path(finder.find(from, to, {.method = method, .follow_floor = method == PathMethod::fast}));
  }
  (void)map.locate(to);
  const std::optional<Place> place = map.nearest(from);
  if (!place) return;
  require(map.position(*place, FloorSource::detail).has_value(), "a place has a position");
  (void)map.raycast(*place, ground(to));
  (void)map.slide(*place, ground(to));
  (void)map.nearest_wall(*place, 10);
  RandomStream random(1);
  (void)finder.random_place(*place, random, 5);
}

void export_for_console(const Navmesh& navmesh) {
  accepted(export_navmesh(navmesh, ExportFormat::psx_nav));
  const auto bytes = export_navmesh(navmesh, ExportFormat::console);
  if (!accepted(bytes)) return;
  WendLevel level;
  require(wend_open(&level, bytes->data(), static_cast<std::uint32_t>(bytes->size())) == WEND_OPENED,
          "the runtime opens what was exported");
}

/// Jumps take time by the length of the ground in jumps, which an input may make as long as it likes.
bool has_few_jumps(const BakedLevel2& level) {
  double length = 0;
  for (const Surface& surface : level.surfaces) {
    for (const SurfaceSegment& segment : surface.segments()) length += segment.length();
  }
  const double tile = level.layout.tile_size;
  return length < 100 * tile && level.movement.speed.value_or(tile) >= tile &&
         level.movement.gravity.value_or(tile) <= 200 * tile;
}

}  // namespace

void use_navmesh(const Navmesh& navmesh) {
  const std::vector<std::byte> bytes = navmesh.save();
  const Result<Navmesh> again = Navmesh::load(bytes);
  must_succeed(again);
  require(again->save() == bytes, "a navmesh loads as it was saved");
  (void)navmesh.draw();
  export_for_console(navmesh);

  NavMap map;
  if (!accepted(map.add(navmesh))) return;
  Pathfinder finder(map);
  const std::span<const Region> regions = navmesh.regions();
  const DVec2 corner = regions.back().corners.front();
  search(map, finder, regions.front().centroid(), regions[regions.size() / 2].centroid());
  search(map, finder, {corner.x, regions.back().plane.height(corner), corner.y}, regions.front().centroid());
}

void use_surface(const Surface& surface) {
  const std::vector<std::byte> bytes = surface.save();
  const Result<Surface> again = Surface::load(bytes);
  must_succeed(again);
  require(again->save() == bytes, "a surface loads as it was saved");
  const std::span<const SurfaceSegment> segments = surface.segments();
  for (std::uint32_t index = 0; index < segments.size(); ++index) {
    const std::uint32_t next = segments[index].next;
    require(next == no_segment || segments[next].previous == index, "segments link both ways");
    if (index < 16) (void)surface.fit(index, {1, 0.5, 180});
  }
}

void use_level(const BakedLevel2& level) {
  must_succeed(BakedLevel2::load(level.save()));
  PlatformMap map;
  if (!accepted(has_few_jumps(level) ? level.add_to(map) : level.place_in(map))) return;
  must_succeed(map.set_time(1.5));
  const std::span<const SurfaceSegment> segments = level.surfaces.front().segments();
  if (segments.empty()) return;
  PlatformPathfinder finder(map);
  const AgentBody& body = level.agent;
  check_path(finder.find(segments.front().from, segments.back().to));
  check_path(finder.find(segments[segments.size() / 2].from, segments.front().to,
                         {.filter = {nullptr, body.height, body.width, body.max_slope}}));
  (void)map.ground_below(segments.front().from + DVec2(0, 1));
}

}  // namespace wend::fuzz
