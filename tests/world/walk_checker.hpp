#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "wend/world/walker.hpp"

namespace wend::test {

/// Judges a walker's trail from a navmesh's corners, planes and portals alone, with none of `NavMap`'s queries.
class WalkChecker {
 public:
  explicit WalkChecker(const Navmesh& navmesh) : regions_(navmesh.regions()), step_(navmesh.info().max_step) {
    for (std::uint32_t index = 0; index < regions_.size(); ++index) {
      Box box;
      for (const DVec2 corner : regions_[index].corners) box.add({corner.x, 0, corner.y});
      const auto [x0, z0] = cell(ground(box.min) - slack);
      const auto [x1, z1] = cell(ground(box.max) + slack);
      for (long x = x0; x <= x1; ++x) {
        for (long z = z0; z <= z1; ++z) cells_[{x, z}].push_back(index);
      }
    }
  }

  void start(DVec3 point, double jump_height) {
    last_ = point;
    stood_ = point.y;
    jump_height_ = jump_height;
    region_.reset();
    region_ = region_under(point);
    loose_ = false;
  }

  /// What is wrong with going on to this point, or null.
  const char* follow(DVec3 point) {
    const DVec3 from = std::exchange(last_, point);
    if (!std::isfinite(point.x + point.y + point.z)) return "is not finite";
    if (glm::distance(ground(from), ground(point)) > stride) return "leapt sideways";
    const bool same =
        region_ && !loose_ && holds(*region_, point) && std::abs(point.y - height(*region_, point)) <= slack;
    if (!same) {
      if (const char* fault = change_floor(from, point)) return fault;
    }
    if (region_ && point.y <= height(*region_, point) + slack) {
      if (loose_ && point.y > stood_ + jump_height_ + 2 * step_ + 0.5) return "got higher than it can jump";
      loose_ = false;
      stood_ = point.y;
    }
    return nullptr;
  }

  [[nodiscard]] bool on_floor(DVec3 point) const {
    const auto& nearby = around(point);
    return std::any_of(nearby.begin(), nearby.end(), [&](std::uint32_t region) {
      return holds(region, point) && std::abs(height(region, point) - point.y) <= slack;
    });
  }

 private:
  static constexpr double slack = 2e-4;
  static constexpr double stride = 0.6;

  static std::pair<long, long> cell(DVec2 at) { return {std::lround(at.x / 2), std::lround(at.y / 2)}; }
  static double distance_to(DVec2 point, DVec2 a, DVec2 b) {
    return glm::distance(point,
                         a + (b - a) * std::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0, 1.0));
  }

  const char* change_floor(DVec3 from, DVec3 to) {
    for (const std::uint32_t region : around(to)) {
      if (!holds(region, to, -slack) || !holds(region, from, -slack)) continue;
      if (from.y >= height(region, from) - slack && to.y < height(region, to) - step_) return "sank through a floor";
      if (from.y < height(region, from) - 1 && to.y >= height(region, to)) return "rose through a floor";
    }
    const auto before = std::exchange(region_, region_under(to));
    if (loose_ || (before && region_ && joined(*before, *region_, ground(to)))) return nullptr;
    // A coarse bake may lay a region less than a step over another, and either is the floor there.
    // So is one that lies under the very edge of another.
    for (const std::uint32_t region : around(to)) {
      if (!before || !region_ || !holds(region, to) || height(region, to) > to.y + slack) continue;
      const bool covered = height(region, to) < height(*region_, to) - step_ && holds(*region_, to, -slack);
      if (covered || !joined(*before, region, ground(to))) continue;
      region_ = region;
      return nullptr;
    }
    loose_ = near_open_edge(before, ground(from)) || near_open_edge(region_, ground(to)) || bound_for_platform(to);
    if (loose_) return nullptr;
    return region_ ? "changed floor with no way there" : "left the navmesh";
  }

  [[nodiscard]] const std::vector<std::uint32_t>& around(DVec3 point) const {
    const auto found = cells_.find(cell(ground(point)));
    return found == cells_.end() ? none_ : found->second;
  }
  [[nodiscard]] double height(std::uint32_t region, DVec3 point) const {
    return regions_[region].plane.height(ground(point));
  }
  [[nodiscard]] bool holds(std::uint32_t region, DVec3 point, double margin = slack) const {
    const std::vector<DVec2>& corners = regions_[region].corners;
    DVec2 from = corners.back();
    for (const DVec2 to : corners) {
      if (cross(to - from, ground(point) - from) < -margin * glm::distance(from, to)) return false;
      from = to;
    }
    return true;
  }
  [[nodiscard]] std::optional<std::uint32_t> region_under(DVec3 point) const {
    std::optional<std::uint32_t> best;
    for (const std::uint32_t region : around(point)) {
      if (height(region, point) > point.y + slack || (best && height(region, point) <= height(*best, point))) continue;
      // An upper floor's edge may lie exactly over the walker's own, which is no way on to it.
      const bool over = region_ && holds(*region_, point) && height(region, point) > height(*region_, point);
      if (holds(region, point, over && point.y > height(region, point) + slack ? -slack : slack)) best = region;
    }
    return best;
  }

  /// Whether portals within a stride of the point lead from one region to the other.
  bool joined(std::uint32_t from, std::uint32_t to, DVec2 point) {
    reached_.assign(1, from);
    for (std::size_t next = 0; next < reached_.size(); ++next) {
      if (reached_[next] == to) return true;
      for (const Portal& portal : regions_[reached_[next]].portals) {
        if (distance_to(point, portal.a, portal.b) > stride / 2) continue;
        if (std::count(reached_.begin(), reached_.end(), portal.neighbor) == 0) reached_.push_back(portal.neighbor);
      }
    }
    return false;
  }

  [[nodiscard]] bool near_open_edge(std::optional<std::uint32_t> index, DVec2 point, double reach = stride) const {
    if (!index) return false;
    const Region& region = regions_[*index];
    return std::any_of(region.walk_off_edges.begin(), region.walk_off_edges.end(), [&](std::uint32_t edge) {
      return distance_to(point, region.corners[edge], region.corners[(edge + 1) % region.corners.size()]) <= reach;
    });
  }
  /// Whether the feet are level with an open edge across a gap.
  [[nodiscard]] bool bound_for_platform(DVec3 point) const {
    for (std::uint32_t region = 0; region < regions_.size(); ++region) {
      if (near_open_edge(region, ground(point), 1) && height(region, point) <= point.y + 2 * step_) return true;
    }
    return false;
  }

  std::span<const Region> regions_;
  double step_;
  std::map<std::pair<long, long>, std::vector<std::uint32_t>> cells_;
  std::vector<std::uint32_t> none_;
  std::vector<std::uint32_t> reached_;
  DVec3 last_{};
  std::optional<std::uint32_t> region_;
  bool loose_ = false;  ///< It has passed an open edge, and not yet landed.
  double stood_ = 0;
  double jump_height_ = 0;
};

}  // namespace wend::test
