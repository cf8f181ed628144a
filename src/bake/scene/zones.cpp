#include "bake/scene/zones.hpp"

#include <algorithm>

namespace wend::baking {
namespace {

// Metres that a room's box is grown by on every side, as the console's engine has it.
constexpr double room_margin = 0.5;

Rect ground_of(const Box& box) { return {ground(box.min), ground(box.max)}; }

}  // namespace

Zones::Zones(const Grid& grid, std::span<const Marker> markers) {
  const DVec3 step(0, std::max(grid.climb, grid.settings.max_plane_error), 0);
  for (const Marker& marker : markers) {
    if (marker.kind == MarkerKind::room) {
      rooms_.push_back({marker.box.grown({0, room_margin, 0}), std::max(room_margin, 2 * grid.cell)});
    }
    if (marker.kind == MarkerKind::platform) platforms_.push_back({marker.box.grown(step), 2 * grid.cell});
    if (marker.kind == MarkerKind::walk_off) walk_offs_.push_back({marker.box.grown(step)});
  }
}

std::optional<HalfPlane> Zones::crossed_border(std::span<const DVec2> polygon, const Plane& plane) const {
  for (const std::vector<Zone>* zones : {&rooms_, &platforms_}) {
    for (const Zone& zone : *zones) {
      ConvexPolygon inside(polygon);
      if (!inside.clip(ground_of(zone.box).grown(-zone.slack).sides())) continue;
      const double height = plane.height(middle_of(inside.points()));
      if (height < zone.box.min.y || height > zone.box.max.y) continue;
      for (const HalfPlane& side : ground_of(zone.box).sides()) {
        if (std::ranges::any_of(polygon, [&](DVec2 corner) { return side.depth(corner) < -zone.slack; })) return side;
      }
    }
  }
  return std::nullopt;
}

std::vector<double> Zones::walk_off_crossings(const DVec3& from, const DVec3& to) const {
  std::vector<double> crossings;
  for (const Zone& zone : walk_offs_) {
    double enters = 0;
    double leaves = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const double run = to[axis] - from[axis];
      if (run == 0) {
        if (from[axis] < zone.box.min[axis] || from[axis] > zone.box.max[axis]) leaves = 0;
        continue;
      }
      const double at_min = (zone.box.min[axis] - from[axis]) / run;
      const double at_max = (zone.box.max[axis] - from[axis]) / run;
      enters = std::max(enters, std::min(at_min, at_max));
      leaves = std::min(leaves, std::max(at_min, at_max));
    }
    if (enters < leaves) crossings.insert(crossings.end(), {enters, leaves});
  }
  std::ranges::sort(crossings);
  return crossings;
}

std::optional<std::uint32_t> Zones::room_at(const DVec3& point) const {
  std::optional<std::uint32_t> smallest;
  double least_volume = std::numeric_limits<double>::infinity();
  for (std::uint32_t room = 0; room < rooms_.size(); ++room) {
    const Box box = rooms_[room].box.grown({room_margin, 0, room_margin});
    const double volume = box.size().x * box.size().y * box.size().z;
    if (!box.contains(point) || volume >= least_volume) continue;
    smallest = room;
    least_volume = volume;
  }
  return smallest;
}

bool Zones::on_platform(const DVec3& point) const {
  return std::ranges::any_of(platforms_, [&](const Zone& zone) { return zone.box.contains(point); });
}

bool Zones::in_walk_off(const DVec3& point) const {
  return std::ranges::any_of(walk_offs_, [&](const Zone& zone) { return zone.box.contains(point); });
}

}  // namespace wend::baking
