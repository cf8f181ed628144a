#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "navmesh/box_tree.hpp"
#include "navmesh/validate.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend::navigation {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();
/// Metres. A point this near a region counts as in it.
inline constexpr double on_floor = 1e-7;
/// Metres. Portals' ends that are this near each other, or a corner, count as the same point.
inline constexpr double same_point = 2 * mesh_tolerance;

/// The inner side of an edge.
struct Side {
  DVec2 normal{};
  DVec2 corner{};

  [[nodiscard]] double depth(DVec2 point) const { return glm::dot(normal, point - corner); }
};

/// A portal, or a stretch of wall.
struct Border {
  DVec2 from{};
  DVec2 to{};
  Index beyond = none;  ///< A region.
  Index edge = 0;
};

struct Floor {
  Plane plane;
  DVec2 centre{};
  Index first_side = 0;
  Index side_count = 0;
  Index first_border = 0;
  Index border_count = 0;
  Index zone = 0;  ///< Regions in the same tag volumes share one.
};

struct FloorPoint {
  Index region = none;
  DVec3 at{};
  double distance = unbounded;
};

/// A navmesh's regions laid out flat, with a grid and a tree to find them by.
class FloorIndex {
 public:
  explicit FloorIndex(const Navmesh& navmesh);

  [[nodiscard]] Index size() const { return count_of(floors_); }
  [[nodiscard]] const Floor& operator[](Index region) const { return floors_[region]; }
  [[nodiscard]] std::span<const Side> sides(Index region) const {
    return {sides_.data() + floors_[region].first_side, floors_[region].side_count};
  }
  /// They run right round the region, in order.
  [[nodiscard]] std::span<const Border> borders(Index region) const {
    return {borders_.data() + floors_[region].first_border, floors_[region].border_count};
  }
  /// Each zone's tag volumes.
  [[nodiscard]] std::span<const std::vector<Index>> zones() const { return zones_; }
  [[nodiscard]] const BoxTree& tree() const { return tree_; }
  [[nodiscard]] std::size_t bytes() const;

  [[nodiscard]] DVec3 lift(Index region, DVec2 at) const { return {at.x, floors_[region].plane.height(at), at.y}; }
  [[nodiscard]] bool contains(Index region, DVec2 point) const {
    double depth = 0;
    for (const Side& side : sides(region)) depth = std::min(depth, side.depth(point));
    return depth >= -on_floor;
  }
  /// The region's nearest point, seen from above.
  [[nodiscard]] DVec2 clamp(Index region, DVec2 point) const;

  /// Among the regions that `accept` takes. The distance is the height.
  template <class Accept>
  [[nodiscard]] FloorPoint locate(DVec3 point, double below, double above, Accept accept) const {
    FloorPoint best;
    const DVec2 cell = (ground(point) - origin_) * cells_a_metre_;
    if (!(cell.x >= 0 && cell.y >= 0 && cell.x < extent_.x && cell.y < extent_.y)) return best;
    const Index bucket = bucket_of(static_cast<std::int64_t>(cell.x), static_cast<std::int64_t>(cell.y));
    for (Index entry = bucket_starts_[bucket]; entry < bucket_starts_[bucket + 1]; ++entry) {
      const Index region = entries_[entry];
      const DVec3 at = lift(region, ground(point));
      const double rise = at.y - point.y;
      if (rise > above || -rise > below || !(std::abs(rise) < best.distance)) continue;
      if (contains(region, ground(point)) && accept(region)) best = {region, at, std::abs(rise)};
    }
    return best;
  }

  /// Each region offers its point that is nearest when seen from above.
  template <class Accept>
  [[nodiscard]] FloorPoint nearest(DVec3 point, double distance, Accept accept) const {
    FloorPoint best;
    double reach = (distance + on_floor) * (distance + on_floor);
    tree_.visit_near({point, point}, reach, [&](Index region) {
      if (!accept(region)) return;
      const DVec3 at = lift(region, clamp(region, ground(point)));
      const double gap = glm::dot(at - point, at - point);
      if (gap > reach || (gap == reach && region > best.region)) return;
      best = {region, at, std::sqrt(gap)};
      reach = gap;
    });
    return best;
  }

 private:
  void add_region(const Region& region, Index zone);
  void size_grid();
  template <class Visit>
  void visit_buckets(Index region, Visit visit) const;

  // The grid wraps round, so that a sparse world needs no more buckets than a dense one.
  [[nodiscard]] Index bucket_of(std::int64_t column, std::int64_t row) const {
    return static_cast<Index>((column & (columns_ - 1)) + (row & (rows_ - 1)) * columns_);
  }

  std::vector<Floor> floors_;
  std::vector<Side> sides_;
  std::vector<Border> borders_;
  std::vector<std::vector<Index>> zones_;
  BoxTree tree_;

  DVec2 origin_{};
  DVec2 extent_{};  ///< In cells.
  double cells_a_metre_ = 1;
  std::int64_t columns_ = 1;  ///< A power of two, as `rows_` is.
  std::int64_t rows_ = 1;
  std::vector<Index> bucket_starts_;
  std::vector<Index> entries_;
};

}  // namespace wend::navigation
