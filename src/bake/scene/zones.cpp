#include "bake/scene/zones.hpp"

#include <algorithm>

namespace wend::baking {
namespace {

// Metres that a room's box is grown by on every side, as the console's engine has it.
constexpr double room_margin = 0.5;

// Cells. A door may be a sheet, but it needs floor of its own to close.
constexpr double thinnest_volume = 4;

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
    if (marker.kind == MarkerKind::tag_volume) {
      // It grows little upward, so that a door does not close the floor above it.
      Box box = marker.box.grown(glm::max(thinnest_volume * grid.cell - marker.box.size(), 0.0) * DVec3(0.5, 0, 0.5));
      box.min.y -= step.y;
      box.max.y += grid.settings.max_plane_error;
      tag_volumes_.push_back({box, grid.cell, static_cast<std::uint32_t>(&marker - markers.data())});
    }
  }
}

bool Zones::Zone::reaches_into(std::span<const DVec2> polygon, const Plane& plane) const {
  ConvexPolygon inside(polygon);
  if (!inside.clip(ground_of(box).grown(-slack).sides())) return false;
  const double height = plane.height(middle_of(inside.points()));
  return height >= box.min.y && height <= box.max.y;
}

std::vector<std::uint32_t> Zones::tag_volumes_of(const Region& region) const {
  std::vector<std::uint32_t> volumes;
  for (const Zone& zone : tag_volumes_) {
    if (zone.reaches_into(region.corners, region.plane)) volumes.push_back(zone.marker);
  }
  return volumes;
}

std::optional<HalfPlane> Zones::crossed_border(std::span<const DVec2> polygon, const Plane& plane) const {
  for (const std::vector<Zone>* zones : {&rooms_, &platforms_, &tag_volumes_}) {
    for (const Zone& zone : *zones) {
      if (!zone.reaches_into(polygon, plane)) continue;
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
