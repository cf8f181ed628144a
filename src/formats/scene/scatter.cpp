// Solids, and the placing of groups among them.

#include "formats/scene/scatter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace wend::scenes {
namespace {

constexpr int most_tries = 1000;
/// The gap that a member keeps round it, as a share of its radius.
constexpr double elbow_room = 0.25;

/// The third is `forward`, and the second is as near to `up` as it can be.
std::array<DVec3, 3> axes_of(DVec3 forward, DVec3 up) {
  DVec3 side = glm::cross(up, forward);
  if (glm::length(side) < 1e-6 * glm::length(up)) side = glm::cross(DVec3(0, 0, 1), forward);
  side = glm::normalize(side);
  return {side, glm::cross(forward, side), forward};
}

}  // namespace

Solid Solid::of(const SceneObstacle& obstacle, const PerceptState& state) {
  if (obstacle.half_size == DVec3(0)) return {state.position, state.radius};
  return {state.position, state.radius, obstacle.half_size, axes_of(state.forward, obstacle.up)};
}

Solid Solid::rod(DVec3 from, DVec3 to) {
  const double length = glm::distance(from, to);
  if (length == 0) return {from};
  return {(from + to) / 2.0, 0, {0, 0, length / 2}, axes_of((to - from) / length, {0, 1, 0})};
}

double Solid::distance(DVec3 point) const {
  DVec3 beyond;
  for (int axis = 0; axis < 3; ++axis) beyond[axis] = std::abs(glm::dot(point - centre, axes[axis])) - half_size[axis];
  return glm::length(glm::max(beyond, 0.0)) + std::min(std::max({beyond.x, beyond.y, beyond.z}), 0.0) - radius;
}

Box Solid::bounds() const {
  DVec3 reach(radius);
  for (int axis = 0; axis < 3; ++axis) reach += glm::abs(axes[axis]) * half_size[axis];
  return {centre - reach, centre + reach};
}

std::optional<Solid> solid_of(const Object& object) {
  if (!object.enabled || object.collision == Collision::none) return std::nullopt;
  return Solid::of(object.transform.apply(object.box));
}

std::vector<Solid> solids_of(const World& world) {
  std::vector<Solid> solids;
  for (const ObjectId id : world.objects()) {
    if (const std::optional<Solid> solid = solid_of(*world.object(id))) solids.push_back(*solid);
  }
  return solids;
}

Scatter::Scatter(Area area, std::span<const Solid> taken)
    : area_(std::move(area)), side_(std::max((2 + elbow_room) * area_.largest, 1e-3)) {
  if (!area_.size) return;
  const Box near = Box{area_.centre, area_.centre}.grown(*area_.size / 2.0 + side_ + area_.snap_distance);
  for (const Solid& solid : taken) {
    const Box own = solid.bounds();
    if (!Box{glm::max(own.min, near.min), glm::min(own.max, near.max)}.empty()) add(solid);
  }
}

void Scatter::add(const Solid& solid) {
  if (solid.radius <= area_.largest && solid.half_size == DVec3(0)) {
    small_.emplace(cell_of(solid.centre, side_), solid);
  } else {
    large_.push_back(solid);
  }
}

bool Scatter::is_clear(DVec3 point, double room) const {
  const auto is_near = [&](const Solid& solid) { return solid.distance(point) < room; };
  const Cell cell = cell_of(point, side_);
  for (int row = 0; row < 9; ++row) {
    const Cell first{cell[0] + row / 3 - 1, cell[1] + row % 3 - 1, cell[2] - 1};
    const Cell last{first[0], first[1], cell[2] + 1};
    for (auto other = small_.lower_bound(first); other != small_.end() && other->first <= last; ++other) {
      if (is_near(other->second)) return false;
    }
  }
  return std::ranges::none_of(large_, is_near);
}

DVec3 Scatter::place(double radius, RandomStream& random) {
  if (!area_.size) return area_.centre;
  bool found_floor = placed_ > 0;
  for (int tried = 0; tried < most_tries; ++tried) {
    std::optional<DVec3> point = area_.centre + draw_from(*area_.size, random);
    if (area_.snap) point = area_.snap(*point);
    found_floor = found_floor || point;
    if (!point || !is_clear(*point, (1 + elbow_room) * radius)) continue;
    if (radius > 0) add({*point, radius});
    ++placed_;
    return *point;
  }
  if (!found_floor) area_.where.reject("there is no floor in its area; move it, or make it taller");
  area_.where.reject(fmt::format("there is room for only {} in its area; make it larger, or give fewer", placed_));
}

DVec3 draw_from(DVec3 size, RandomStream& random) {
  for (int axis = 0; axis < 3; ++axis) size[axis] *= random.next() - 0.5;
  return size;
}

Color group_color(std::size_t index) {
  constexpr std::array<Color, 4> first{{{80, 170, 255}, {255, 160, 60}, {110, 215, 130}, {225, 130, 230}}};
  return index < first.size() ? first[index] : distinct_color(index);
}

}  // namespace wend::scenes
