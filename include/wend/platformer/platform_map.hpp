#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "wend/core/debug_shapes.hpp"
#include "wend/core/handle.hpp"
#include "wend/core/link.hpp"
#include "wend/core/result.hpp"
#include "wend/core/tags.hpp"
#include "wend/platformer/surface.hpp"

namespace wend {

namespace platforms {
struct MapState;
}

using SurfaceId = Handle<struct SurfaceKind>;
using MarkerId = Handle<struct MarkerIdKind>;

/// Where a surface or a marker stands in the world: scaled, then turned, then moved.
struct Placement2 {
  DVec2 position{0};  ///< Each within 1e9.
  double angle = 0;   ///< Degrees, counter-clockwise.
  double scale = 1;   ///< 0.001 to 1,000, in both axes. `Surface::scaled` stretches and mirrors.
  bool operator==(const Placement2&) const = default;
};

/// Where a surface's origin is over time. It moves evenly from key to key, and starts again after the last.
struct Timetable {
  struct Key {
    double time = 0;    ///< Seconds. The first is 0, each is later than the one before, and the last is at most 1e6.
    DVec2 position{0};  ///< Each within 1e9. The last is the same as the first.
  };
  std::vector<Key> keys;  ///< 2 to 65,536.

  /// Names the first key that is out of range. The other two calls need a valid timetable.
  [[nodiscard]] Result<void> validate() const;
  [[nodiscard]] double period() const { return keys.back().time; }
  [[nodiscard]] DVec2 at(double seconds) const;
};

/// A point on a segment, in its surface's own space, so that it rides along when the surface moves. It outlasts
/// `PlatformMap::replace` if there is still ground at that point.
struct Place2 {
  SurfaceId surface;
  std::uint32_t segment = 0;
  DVec2 local{0};  ///< `PlatformMap::position` gives the point in the world.
  bool operator==(const Place2&) const = default;
};

/// What an agent may cross, and at what cost. The defaults let it go wherever no tag is blocked.
struct PathFilter2 {
  const CostProfile* costs = nullptr;  ///< Null: every tag costs 1.
  double agent_height = 0;             ///< World units, 0 or more.
  double agent_width = 0;              ///< World units, 0 or more.
  /// Degrees from level in the world, 0 to 180. 90 adds walls, and 180 ceilings.
  double max_slope = 180;
  double corner_cost = 0;  ///< What a corner costs for each 90 degrees that it turns, as a distance: 0 to 1e9.
};

/// Gives its tags to all the ground inside it or on its outline, on any surface. It does not affect links.
struct AreaMarker {
  std::vector<DVec2> outline;  ///< A polygon of 3 to 1,024 corners, in either winding, in the marker's own space.
  TagSet tags;
  SurfaceId surface;  ///< If set, the marker's placement is in this surface's space: it rides it, and tags it alone.
};

/// What a link has only in 2D. Lengths are in the space of the surface that it is on, and so grow with its scale.
struct LinkShape2 {
  double width = std::numeric_limits<double>::infinity();  ///< 0 or more: the widest agent that fits.
  /// Within 1e9: how far right of a climb's first point its ladder stands. Default: it stands on the lowest point.
  std::optional<double> ladder_offset;

  /// Names the first field that is out of range.
  [[nodiscard]] Result<void> validate() const;
};

/// Surfaces in a 2D world, Y up, with the markers that tag them and the links that join them. Surfaces that touch are
/// joined by corners, and each one's colliders count toward the clearance of the others. Points are in world space.
/// The `const` calls may run on many threads at once, but not beside a change. They give nothing for a place whose
/// ground is gone and for a number that is not finite. Once warmed up, neither they nor moves allocate, `draw` aside.
class PlatformMap {
 public:
  PlatformMap();
  PlatformMap(PlatformMap&& other) noexcept;
  PlatformMap& operator=(PlatformMap&& other) noexcept;
  ~PlatformMap();

  /// Copies of one surface share its data, so it may be added many times.
  Result<SurfaceId> add(const Surface& surface, const Placement2& placement = {});
  /// The markers that ride it go with it.
  Result<void> remove(SurfaceId surface);
  /// Swaps in new data, as after a tile change. The handle, the placement, markers and links stay. If it is the next
  /// surface from the same `SurfaceBaker`, only what has changed is touched.
  Result<void> replace(SurfaceId surface, const Surface& with);
  /// Its time depends on the surface and what is near it, not on the level's size. Places and link ends move with it.
  Result<void> move(SurfaceId surface, const Placement2& placement);
  /// Moves the surface to where the timetable has it at `time()`, and from then on with each `set_time`. One without
  /// keys ends that. Jumps are generated on to and off such surfaces.
  Result<void> set_timetable(SurfaceId surface, const Timetable& timetable);
  /// Sets the map's clock, within 1e9 seconds of 0, and moves each surface that has a timetable.
  Result<void> set_time(double seconds);
  [[nodiscard]] double time() const;
  /// Null for a stale handle. It lasts until the next change.
  [[nodiscard]] const Surface* surface(SurfaceId surface) const;
  [[nodiscard]] std::optional<Placement2> placement(SurfaceId surface) const;
  /// In order of handle. The list lasts until a surface is added or removed.
  [[nodiscard]] std::span<const SurfaceId> surfaces() const;

  Result<MarkerId> add_marker(const AreaMarker& marker, const Placement2& placement = {});
  Result<void> remove_marker(MarkerId marker);
  /// Its time depends on the ground under the marker, not on the level's size.
  Result<void> move_marker(MarkerId marker, const Placement2& placement);

  /// Each point attaches to the nearest segment within that surface's greatest clearance; of segments that meet there,
  /// to the most level. One with none so near, or whose ground goes, is loose: it is left out of paths until a surface
  /// is added or replaced under it.
  /// `on` is empty, or has an entry for each point. A point whose entry names a surface is in that surface's own space
  /// and attaches to it alone: so a lift is linked to each of its stops, wherever it is now.
  Result<LinkId> add_link(const Link2& link, std::span<const SurfaceId> on = {}, const LinkShape2& shape = {});
  Result<void> remove_link(LinkId link);
  Result<void> enable_link(LinkId link, bool enabled);
  /// Attaches one of a link's points anew. `to` and `on` are as in `add_link`.
  Result<void> move_link(LinkId link, std::size_t point, DVec2 to, SurfaceId on = {});
  /// The link as it was given, with its points and `enabled` kept up to date. Null for a stale handle. It lasts until
  /// the next change.
  [[nodiscard]] const Link2* link(LinkId link) const;
  /// Where one of a link's points is attached now. Nothing if it is loose.
  [[nodiscard]] std::optional<Place2> link_place(LinkId link, std::size_t point) const;
  /// The same in the world.
  [[nodiscard]] std::optional<DVec2> link_position(LinkId link, std::size_t point) const;
  /// Where a climb's ladder stands now. Nothing for a link of another kind.
  [[nodiscard]] std::optional<double> ladder_x(LinkId link) const;

  [[nodiscard]] TagNames& tags();
  [[nodiscard]] const TagNames& tags() const;
  /// Closes or opens, for every agent, all the ground and links that have a tag.
  void block(Tag tag, bool blocked);
  [[nodiscard]] TagSet blocked() const;
  [[nodiscard]] TagSet tags_at(const Place2& place) const;

  /// Grows with each change that can alter a path, but for `move`, `set_time` and `move_marker`, which may come every
  /// frame. `walk_cost` and `joined` tell whether those have spoilt a step.
  [[nodiscard]] std::uint64_t revision() const;

  /// The nearest place where the agent may stand, within `distance`.
  [[nodiscard]] std::optional<Place2> nearest(DVec2 point, double distance = std::numeric_limits<double>::infinity(),
                                              const PathFilter2& filter = {}) const;
  /// Where something dropped from the point would land, at most `distance` below it, whether or not it may stay there.
  [[nodiscard]] std::optional<Place2> ground_below(DVec2 point,
                                                   double distance = std::numeric_limits<double>::infinity()) const;

  [[nodiscard]] std::optional<DVec2> position(const Place2& place) const;
  /// In the world, of length 1: it points from the ground to an agent's head.
  [[nodiscard]] std::optional<DVec2> normal(const Place2& place) const;
  /// The lowest free height along the normal over the place's cell, in world units, with other surfaces counted where
  /// they are now. It is 0 where a solid covers any of the cell.
  [[nodiscard]] std::optional<double> clearance(const Place2& place) const;
  /// What it costs now to walk between two places on one segment. Nothing if the agent may not, or if they are on
  /// different segments. With the same place twice, it tells whether the agent may stand there.
  [[nodiscard]] std::optional<double> walk_cost(const Place2& from, const Place2& to,
                                                const PathFilter2& filter = {}) const;
  /// Whether the two places of a corner step still touch, or their segments meet in a sharp corner.
  [[nodiscard]] bool joined(const Place2& from, const Place2& to) const;

  /// Every segment where it is now, tagged ground and the links, at z = 0. Ground that the agent may not use is shown
  /// apart from the rest.
  [[nodiscard]] DebugShapes draw(const PathFilter2& filter = {}) const;

 private:
  friend class PlatformPathfinder;
  friend struct platforms::MapState;
  std::unique_ptr<platforms::MapState> state_;
};

}  // namespace wend
