#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "platformer/map/ground.hpp"
#include "platformer/map/loose_grid.hpp"
#include "platformer/map/stop_graph.hpp"
#include "platformer/surface/surface_data.hpp"
#include "wend/core/internal/pool.hpp"
#include "wend/platformer/platform_map.hpp"

namespace wend::jumps {
struct Trip;
}

namespace wend::platforms {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

[[nodiscard]] inline bool in_world(DVec2 point) { return std::abs(point.x) <= 1e12 && std::abs(point.y) <= 1e12; }
[[nodiscard]] inline Bounds around(DVec2 point, double radius) { return {point - radius, point + radius}; }
[[nodiscard]] Result<void> validate(const Placement2& placement);

/// A placement, ready to apply.
struct Frame {
  explicit Frame(const Placement2& placement);

  [[nodiscard]] DVec2 turned(DVec2 v) const { return {axis.x * v.x - axis.y * v.y, axis.y * v.x + axis.x * v.y}; }
  [[nodiscard]] DVec2 to_world(DVec2 point) const { return origin + turned(point) * scale; }
  [[nodiscard]] DVec2 to_local(DVec2 point) const {
    return DVec2(glm::dot(axis, point - origin), cross(axis, point - origin)) / scale;
  }
  [[nodiscard]] Bounds to_world(const Bounds& bounds) const;
  [[nodiscard]] Bounds to_local(const Bounds& bounds) const;

  DVec2 origin;
  DVec2 axis;
  double scale;
};

/// A point on a segment.
struct Spot {
  std::uint32_t surface = none;
  std::uint32_t segment = 0;
  double offset = 0;
};

[[nodiscard]] inline double offset_nearest(const SurfaceSegment& segment, DVec2 point) {
  return std::clamp(glm::dot(point - segment.from, segment.direction()), 0.0, segment.length());
}
[[nodiscard]] inline DVec2 point_at(const SurfaceSegment& segment, double offset) {
  return offset >= segment.length() ? segment.to : segment.from + segment.direction() * offset;
}

struct Instance {
  Instance(const Surface& surface, const Placement2& where) : baked(surface), placement(where), frame(where) {}

  [[nodiscard]] const platformer::SurfaceData& data() const { return platformer::SurfaceData::of(baked); }
  [[nodiscard]] const SurfaceSegment& segment(std::uint32_t number) const { return data().segments[number]; }
  /// In the world.
  [[nodiscard]] DVec2 direction(std::uint32_t number) const { return frame.turned(segment(number).direction()); }
  [[nodiscard]] Bounds bounds() const { return frame.to_world(data().bounds.empty() ? around({}, 0) : data().bounds); }
  /// How far from a segment a move stirs it, and how far away a link's point attaches.
  [[nodiscard]] double reach() const { return data().settings.max_clearance * frame.scale; }
  /// Ground this near touches it.
  [[nodiscard]] double tolerance() const { return platformer::join_distance(data().settings) * frame.scale; }
  /// The nearest point within `distance` of another, both in its own space. `surface` is left unset.
  [[nodiscard]] std::optional<Spot> nearest(DVec2 local, double distance) const;

  Surface baked;
  Placement2 placement;
  Frame frame;
  Timetable timetable;  ///< Without keys if it has none.
  bool has_moved = false;
  bool has_turned = false;
  std::uint32_t grid_slot = none;
  std::vector<std::uint32_t> heads;  ///< Of its segments.
  std::uint32_t first_join = none;   ///< In `MapState::joins`.
  LooseGrid riders;                  ///< Markers, in its own space.
};

/// One half of a corner between two surfaces, in the list of the surface that it lies on. Halves `2n` and `2n + 1`
/// belong together.
struct JoinHalf {
  std::uint32_t port = none;
  std::uint32_t previous = none;
  std::uint32_t next = none;
};

struct Marker {
  AreaMarker given;
  std::vector<DVec2> corners;  ///< In the world, or in the space of the surface that it rides.
  Bounds bounds;
  std::uint32_t grid_slot = none;
};

struct MapLink {
  struct Point {
    std::uint32_t port = none;  ///< `none` while it is loose.
    bool named = false;         ///< It may attach only to `home`.
    SurfaceId home;
    DVec2 local{};                    ///< The point as given, in the space of `home`.
    double gap = infinity;            ///< From there to the ground, in the same space.
    std::uint32_t loose_slot = none;  ///< In `MapState::loose_points`.
  };

  Link2 given;
  LinkShape2 shape;
  std::vector<Point> points;
  std::shared_ptr<const jumps::Trip> trip;  ///< Of a generated link.
};

/// Names one point of a link.
struct LinkPoint {
  std::uint32_t link = 0;
  std::uint32_t number = 0;
  auto operator<=>(const LinkPoint&) const = default;
};

/// Lends working memory to `const` queries, on any thread.
class MeterPool {
 public:
  class Loan {
   public:
    explicit Loan(MeterPool& pool);
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan();
    GroundMeter* operator->() const { return meter_.get(); }

   private:
    MeterPool& pool_;
    std::unique_ptr<GroundMeter> meter_;
  };

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<GroundMeter>> idle_;
};

struct MapState {
  [[nodiscard]] static MapState& of(PlatformMap& map) { return *map.state_; }
  [[nodiscard]] static const MapState& of(const PlatformMap& map) { return *map.state_; }

  [[nodiscard]] const Instance& instance(std::uint32_t index) const { return *surfaces.at(index); }
  [[nodiscard]] std::uint32_t head_of(const Spot& spot) const { return instance(spot.surface).heads[spot.segment]; }
  [[nodiscard]] DVec2 local(const Spot& spot) const {
    return point_at(instance(spot.surface).segment(spot.segment), spot.offset);
  }
  [[nodiscard]] DVec2 position(const Spot& spot) const { return instance(spot.surface).frame.to_world(local(spot)); }
  [[nodiscard]] DVec2 position(const Stop& stop) const { return instance(stop.surface).frame.to_world(stop.local); }
  [[nodiscard]] Place2 place(const Spot& spot) const {
    return {surfaces.id_at(spot.surface), spot.segment, local(spot)};
  }
  [[nodiscard]] std::optional<Spot> resolve(const Place2& place) const;

  /// Before its tags' multipliers.
  [[nodiscard]] double link_cost(const Link2& link, const Stop& from, const Stop& to) const {
    if (link.cost) return *link.cost;
    if (link.kind == StepKind::teleport) return 0;
    if (from.surface != to.surface) return glm::distance(position(from), position(to));
    return glm::distance(from.local, to.local) * instance(from.surface).frame.scale;
  }

  /// In the world. Nothing if all the link's points are loose.
  [[nodiscard]] std::optional<double> ladder_x(const MapLink& link) const;

  /// Calls `visit(surface, segment)` for each segment whose bounds may overlap an area of the world.
  template <class Visit>
  void visit_segments(const Bounds& area, const Visit& visit) const {
    surface_grid.visit(area, [&](std::uint32_t surface) {
      const Instance& near = instance(surface);
      near.data().segment_tree.visit(near.frame.to_local(area),
                                     [&](std::uint32_t segment) { visit(surface, segment); });
    });
  }

  /// Calls `found_within(radius)` with growing radii, up to `distance`, until it returns true or has seen everything.
  template <class Look>
  void widen(DVec2 point, double distance, const Look& found_within) const {
    if (extent.empty()) return;
    const double limit = std::min(distance, glm::length(glm::max(point - extent.min, extent.max - point)));
    double radius = first_radius;
    while (!found_within(std::min(radius, limit)) && radius < limit) radius *= 4;
  }

  /// Stirs the segments that a change in an area of the world may affect.
  void disturb(const Bounds& area, bool within_reach);
  std::uint32_t stop_at(const Spot& spot) { return graph.stop_at(head_of(spot), spot.offset, local(spot)); }

  void join(std::uint32_t surface);
  void join(std::uint32_t surface, std::uint32_t segment);
  void unjoin(std::uint32_t surface);
  void remove_join(std::uint32_t half);
  /// Offers a surface's new segments to each link point that is loose or lies nearer to them than to its own ground.
  void attach_links(SurfaceId surface, std::span<const std::uint32_t> segments);
  void detach_links(SurfaceId surface, bool for_good);
  void loosen(LinkPoint point);

  internal::Pool<Instance, SurfaceId> surfaces;
  std::vector<SurfaceId> surface_ids;  ///< In order.
  internal::Pool<Marker, MarkerId> markers;
  internal::Pool<MapLink, LinkId> links;
  LooseGrid surface_grid;  ///< Each surface's bounds, grown by its reach.
  LooseGrid marker_grid;
  StopGraph graph;
  std::vector<JoinHalf> joins;
  std::uint32_t free_join = none;
  std::vector<LinkPoint> loose_points;
  std::vector<SurfaceId> timetabled;
  double time = 0;

  Bounds extent;                  ///< Holds every surface, wherever it has been.
  double first_radius = 1;        ///< A small distance, in the units of this world.
  double least_reach = infinity;  ///< Of any surface, at any time.
  double widest_gap = 0;          ///< Between any link point and its ground, in their own space, at any time.
  double greatest_scale = 0;      ///< Of any surface, at any time.
  TagNames tag_names;
  TagSet blocked;
  TagSet used_tags;  ///< All that a marker or a link has had.
  std::uint64_t revision = 1;
  std::uint64_t clock = 1;   ///< Grows whenever the fit or the tags of some ground may have changed.
  std::uint64_t growth = 0;  ///< How many segments and link points have ever been added.
  mutable MeterPool meters;
};

/// The nearest spot within `distance` that is on `ground_of(surface, segment)` and has no closed tag. Of spots that are
/// as near, it is the most level.
template <class GroundOf>
std::optional<Spot> nearest_spot(const MapState& map, DVec2 point, double distance, const Tariff& tariff,
                                 const GroundOf& ground_of) {
  constexpr double tie = 1e-9;
  std::optional<Spot> best;
  double best_level = 0;
  map.widen(point, distance, [&](double radius) {
    double best_gap = radius;
    map.visit_segments(around(point, radius + tie), [&](std::uint32_t surface, std::uint32_t number) {
      const Instance& instance = map.instance(surface);
      const SurfaceSegment& segment = instance.segment(number);
      const DVec2 local = instance.frame.to_local(point);
      const double ideal = offset_nearest(segment, local);
      const auto gap_at = [&](double at) { return glm::distance(point_at(segment, at), local) * instance.frame.scale; };
      if (gap_at(ideal) > best_gap + tie) return;
      const double level = instance.direction(number).x;
      for (const Piece& piece : ground_of(surface, number)) {
        const double offset = std::clamp(ideal, piece.from, piece.to);
        const double gap = gap_at(offset);
        if (gap > best_gap + tie || tariff.closes(piece.tags)) continue;
        if (best && gap > best_gap - tie && level <= best_level) continue;
        best = Spot{surface, number, offset};
        best_gap = gap;
        best_level = level;
      }
    });
    return best.has_value();
  });
  return best;
}

}  // namespace wend::platforms
