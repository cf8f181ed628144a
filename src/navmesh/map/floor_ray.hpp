#pragma once

#include "navmesh/map/map_state.hpp"

namespace wend::navigation {

/// Whether an agent may not step from ground with these tags to ground with those. It may always leave.
[[nodiscard]] inline bool bars(TagSet forbidden, TagSet here, TagSet there) {
  return (there.bits() & forbidden.bits() & ~here.bits()) != 0;
}

/// A straight line over the floor, followed from region to region in the navmesh's own space.
class FloorRay {
 public:
  FloorRay(const Instance& instance, TagSet forbidden, Index region, DVec2 from, DVec2 to)
      : instance_(instance), floors_(instance.floors()), forbidden_(forbidden), from_(from), to_(to), region_(region) {}

  /// Goes on into the next region. False once it has arrived, or met a wall.
  bool advance();

  [[nodiscard]] Index region() const { return region_; }
  [[nodiscard]] double share() const { return share_; }
  /// Within the region, on its plane.
  [[nodiscard]] DVec3 point() const { return floors_.lift(region_, floors_.clamp(region_, along(share_))); }
  /// The border of the region that stopped it, if one did.
  [[nodiscard]] const Border* wall() const { return wall_; }

 private:
  [[nodiscard]] DVec2 along(double share) const { return share == 1 ? to_ : from_ + (to_ - from_) * share; }
  [[nodiscard]] double exit_from(Index region) const;
  [[nodiscard]] bool is_open(Index region, const Border& border) const;
  [[nodiscard]] const Border* clean_portal(DVec2 point) const;
  bool pass_corner(DVec2 point);

  const Instance& instance_;
  const FloorIndex& floors_;
  TagSet forbidden_;
  DVec2 from_;
  DVec2 to_;
  Index region_;
  double share_ = 0;
  const Border* wall_ = nullptr;
  std::size_t crossings_ = 0;
};

/// Whether a straight line over the floor gets to a point of another bake, as nearly as two bakes agree.
[[nodiscard]] inline bool leads_to(const Instance& instance, Index region, DVec3 from, DVec3 to) {
  FloorRay ray(instance, {}, region, ground(from), ground(to));
  while (ray.advance()) {
  }
  const NavmeshInfo& info = instance.info();
  const DVec3 miss = ray.point() - to;
  const double rise = std::min(info.max_step + info.max_plane_error, info.agent_height / 2);
  return glm::length(ground(miss)) <= 2 * info.cell_size && std::abs(miss.y) <= rise;
}

}  // namespace wend::navigation
