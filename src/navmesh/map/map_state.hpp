#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "navmesh/map/floor_index.hpp"
#include "navmesh/paths/cells.hpp"
#include "navmesh/paths/corner_table.hpp"
#include "navmesh/paths/landmarks.hpp"
#include "wend/core/internal/pool.hpp"
#include "wend/navmesh/nav_map.hpp"

namespace wend::navigation {

/// Metres. Beyond this a point is not worth looking for, and squares of distances stay finite.
inline constexpr double farthest_point = 1e12;

[[nodiscard]] inline bool is_usable(DVec2 point) {
  return std::abs(point.x) <= farthest_point && std::abs(point.y) <= farthest_point;
}
[[nodiscard]] inline bool is_usable(DVec3 point) {
  return is_usable(ground(point)) && std::abs(point.y) <= farthest_point;
}

/// All that is worked out from a navmesh. Its instances share it.
struct MeshIndex {
  MeshIndex(const Navmesh& source, const MeshOptions& options)
      : navmesh(source),
        floors(source),
        cells(source, floors),
        landmarks(cells),
        table(CornerTable::build(cells, options.table_corners)) {}

  Navmesh navmesh;
  FloorIndex floors;
  Cells cells;
  Landmarks landmarks;
  std::optional<CornerTable> table;
};

/// A placement, ready to convert points.
struct Frame {
  Placement placement;
  DVec2 heading{1, 0};  ///< The cosine and sine of the yaw.

  [[nodiscard]] DVec2 turned(DVec2 local) const {
    return {heading.x * local.x + heading.y * local.y, heading.x * local.y - heading.y * local.x};
  }
  [[nodiscard]] DVec3 to_world(DVec3 local) const {
    const DVec2 flat = turned(ground(local));
    return DVec3(flat.x, local.y, flat.y) + placement.position;
  }
  [[nodiscard]] DVec2 to_local(DVec2 world) const {
    const DVec2 offset = world - ground(placement.position);
    return {heading.x * offset.x - heading.y * offset.y, heading.x * offset.y + heading.y * offset.x};
  }
  [[nodiscard]] DVec3 to_local(DVec3 world) const {
    const DVec2 flat = to_local(ground(world));
    return {flat.x, world.y - placement.position.y, flat.y};
  }
};

struct Volume {
  std::optional<Tag> tag;  ///< Nothing for a marker of another kind.
  bool enabled = true;
};

/// Bit `n` stands for `SizeId{n}`.
using SizeSet = std::uint32_t;
inline constexpr SizeSet every_size = ~SizeSet{0};
[[nodiscard]] inline SizeSet bit_of(SizeId size) { return SizeSet{1} << std::min(static_cast<unsigned>(size), 31U); }

/// A navmesh in the map.
struct Instance {
  MeshId id;
  std::uint32_t edition = 0;
  SizeSet sizes = every_size;
  std::shared_ptr<const MeshIndex> index;
  Frame frame;
  std::vector<Volume> volumes;  ///< Of each marker.
  std::vector<TagSet> zone_tags;
  TagSet tags;                                ///< Of all its zones.
  std::vector<std::vector<Index>> cell_ends;  ///< The link ends in each cell. Empty until there is one.
  std::vector<std::vector<Index>> area_ends;
  Index end_count = 0;
  std::vector<LinkId> leap_links;
  std::vector<std::string> volumes_off;     ///< By name, which lasts through a swap.
  std::shared_ptr<const Instance> earlier;  ///< Its floor before the last swap.
  // Where its own start in a search's numbering of the whole map.
  Index first_vertex = 0;
  Index first_edge = 0;
  Index first_area = 0;

  [[nodiscard]] const Cells& cells() const { return index->cells; }
  [[nodiscard]] const FloorIndex& floors() const { return index->floors; }
  [[nodiscard]] const NavmeshInfo& info() const { return index->navmesh.info(); }
  [[nodiscard]] bool serves(SizeId size) const { return (sizes & bit_of(size)) != 0; }
  [[nodiscard]] Place place(Index region, DVec3 local) const { return {id, region, local, edition}; }
  /// The region's nearest point, seen from above.
  [[nodiscard]] Place place_in(Index region, DVec2 near) const {
    return place(region, floors().lift(region, floors().clamp(region, near)));
  }
  /// The floor within a step of a point, straight above or below.
  [[nodiscard]] FloorPoint floor_at(DVec3 local) const {
    const double step = info().max_step + on_floor;
    return floors().locate(local, step, step, [](Index) { return true; });
  }
  [[nodiscard]] TagSet region_tags(Index region) const { return zone_tags[floors()[region].zone]; }
  [[nodiscard]] TagSet cell_tags(Index cell) const { return zone_tags[cells().cells[cell].zone]; }
  [[nodiscard]] std::span<const Index> ends_in_cell(Index cell) const {
    return end_count == 0 ? std::span<const Index>() : cell_ends[cell];
  }
  void refresh_tags();
};

inline constexpr auto any_floor = [](const Instance&, Index) { return true; };

/// A place, and where it is for a search.
struct Terminal {
  Place place;
  Spot spot;

  [[nodiscard]] Index instance() const { return place.mesh.index; }
};

/// One point of a link, for one size.
struct LinkEnd {
  LinkId link;
  Index point = 0;
  SizeId size{};
  std::optional<Terminal> at;  ///< Nothing while it is loose.
  std::optional<Place> home;   ///< Where it first attached, and attaches again after a swap.
};
using EndId = Handle<LinkEnd>;

struct LinkState {
  Link3 link;
  std::vector<EndId> ends;     ///< By size, and then by point.
  const Leap* leap = nullptr;  ///< Of the navmesh that brought the link, and that takes it away again.
  bool shares_ends = false;    ///< It began as a leap, so one set of ends serves whoever is on its navmesh.

  /// The size must be one of the map's.
  [[nodiscard]] std::span<const EndId> ends_for(SizeId size) const {
    return {ends.data() + (shares_ends ? 0 : static_cast<std::size_t>(size) * link.points.size()), link.points.size()};
  }

  /// It may cost less than the distance that it covers, which a search's estimates must allow for.
  [[nodiscard]] bool is_shortcut() const { return link.cost || link.kind == StepKind::teleport; }
};

struct MapState {
  internal::Pool<Instance, MeshId> instances;
  internal::Pool<LinkState, LinkId> links;
  internal::Pool<LinkEnd, EndId> ends;
  std::vector<MeshId> meshes;
  std::vector<LinkId> shortcuts;
  std::vector<std::string> size_names;
  TagNames tag_names;
  TagSet blocked;
  TagSet used_tags;  ///< By any ground or link, now or earlier.
  std::uint64_t revision = 0;
  Index vertex_count = 0;
  Index edge_count = 0;
  Index area_count = 0;

  [[nodiscard]] std::size_t size_count() const { return std::max<std::size_t>(size_names.size(), 1); }
  [[nodiscard]] bool has(SizeId size) const { return static_cast<std::size_t>(size) < size_count(); }

  /// Null if the place's navmesh is gone or replaced, or the place is not one of its own.
  [[nodiscard]] const Instance* instance_of(const Place& place) const {
    const Instance* instance = instances.find(place.mesh);
    if (instance == nullptr || instance->edition != place.edition) return nullptr;
    return place.region < instance->floors().size() && is_usable(place.local) ? instance : nullptr;
  }
  [[nodiscard]] DVec3 position(const Place& place) const {
    return instances.at(place.mesh.index)->frame.to_world(place.local);
  }
  [[nodiscard]] Terminal terminal(const Place& place) const {
    const Instance& instance = *instances.at(place.mesh.index);
    return {place, instance.cells().spot(instance.floors(), place.region, ground(place.local))};
  }
  [[nodiscard]] TagSet forbidden(const PathFilter& filter) const {
    return filter.costs != nullptr ? blocked | filter.costs->forbidden() : blocked;
  }

  /// `NavMap::nearest`, among the regions that `accept(instance, region)` takes. With no distance, each navmesh's agent
  /// height serves.
  template <class Accept>
  [[nodiscard]] std::optional<Place> nearest(DVec3 point, std::optional<double> distance, SizeSet sizes,
                                             Accept accept) const {
    // Over a slope of up to 48 degrees, no other point of it is this much nearer than the one straight below.
    constexpr double straight_favour = 1.5;
    std::optional<Place> best;
    double least = unbounded;
    instances.for_each([&](MeshId, const Instance& instance) {
      if ((instance.sizes & sizes) == 0) return;
      const NavmeshInfo& info = instance.info();
      const double reach = std::min(distance.value_or(info.agent_height), least) + on_floor;
      const DVec3 local = instance.frame.to_local(point);
      const auto takes = [&](Index region) { return accept(instance, region); };
      FloorPoint found = instance.floors().locate(local, reach, reach, takes);
      if (found.distance > info.max_step) {
        const FloorPoint aside =
            instance.floors().nearest(local, std::min(reach, found.distance / straight_favour), takes);
        if (aside.region != none) found = aside;
      }
      if (found.distance >= least) return;
      least = found.distance;
      best = instance.place(found.region, found.at);
    });
    return best;
  }
};

}  // namespace wend::navigation
