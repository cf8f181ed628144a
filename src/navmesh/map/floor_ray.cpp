#include "navmesh/map/floor_ray.hpp"

#include <algorithm>
#include <array>

namespace wend::navigation {
namespace {

constexpr std::size_t most_at_a_corner = 64;

bool touches(const Border& border, DVec2 point, double reach) {
  return squared(nearest_on(border.from, border.to, point) - point) <= reach * reach;
}

}  // namespace

// A side counts only if the line ends clearly beyond it, so that a line along a wall is not stopped by rounding.
double FloorRay::exit_from(Index region) const {
  double exit = 1;
  for (const Side& side : floors_.sides(region)) {
    const double end_depth = side.depth(to_);
    const double start_depth = side.depth(from_);
    if (end_depth < -on_floor && start_depth > end_depth)
      exit = std::min(exit, start_depth / (start_depth - end_depth));
  }
  return exit;
}

bool FloorRay::is_open(Index region, const Border& border) const {
  return border.beyond != none &&
         !bars(forbidden_, instance_.region_tags(region), instance_.region_tags(border.beyond));
}

/// The portal that the line leaves by, if no other border is near.
const Border* FloorRay::clean_portal(DVec2 point) const {
  const Border* portal = nullptr;
  for (const Border& border : floors_.borders(region_)) {
    if (!touches(border, point, same_point)) continue;
    if (portal != nullptr || !is_open(region_, border) || cross(border.to - border.from, to_ - from_) >= 0)
      return nullptr;
    portal = &border;
  }
  return portal;
}

bool FloorRay::advance() {
  if (wall_ != nullptr || share_ == 1) return false;
  share_ = std::max(share_, exit_from(region_));
  if (share_ == 1) return false;
  const DVec2 point = floors_.clamp(region_, along(share_));
  const Border* portal = ++crossings_ <= floors_.size() ? clean_portal(point) : nullptr;
  if (portal == nullptr) return pass_corner(point);
  region_ = portal->beyond;
  return true;
}

// Several regions meet at a corner. The line goes on in whichever carries it farthest, and if none does, it has met the
// wall that faces it most.
bool FloorRay::pass_corner(DVec2 point) {
  std::array<Index, most_at_a_corner> around{region_};
  std::size_t count = 1;
  double farthest = share_;
  Index onward = none;
  Index stopped_in = region_;
  const Border* wall = &floors_.borders(region_).front();
  double facing = unbounded;
  for (std::size_t next = 0; next < count; ++next) {
    const Index region = around[next];
    if (const double exit = exit_from(region); exit > farthest) {
      farthest = exit;
      onward = region;
    }
    for (const Border& border : floors_.borders(region)) {
      if (!touches(border, point, same_point)) continue;
      const std::span<const Index> known = std::span(around).first(count);
      const bool open = is_open(region, border);
      if (open && count < around.size() && std::ranges::find(known, border.beyond) == known.end())
        around[count++] = border.beyond;
      // A portal is taken for the wall only if rounding has hidden every real one.
      const double own = open ? farthest_point : glm::dot(floors_.sides(region)[border.edge].normal, to_ - from_);
      if (own >= facing) continue;
      facing = own;
      wall = &border;
      stopped_in = region;
    }
  }
  region_ = onward != none ? onward : stopped_in;
  wall_ = onward != none ? nullptr : wall;
  return onward != none;
}

}  // namespace wend::navigation
