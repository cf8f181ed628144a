#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "wend/core/debug_shapes.hpp"
#include "wend/core/handle.hpp"
#include "wend/core/link.hpp"
#include "wend/core/result.hpp"
#include "wend/core/tags.hpp"
#include "wend/navmesh/navmesh.hpp"
#include "wend/navmesh/sizes.hpp"

namespace wend {

namespace navigation {
struct MapState;
struct MeshIndex;
}  // namespace navigation

using MeshId = Handle<struct MeshKind>;

/// Where a navmesh stands in the world: turned about Y, and then moved.
struct Placement {
  DVec3 position{0};  ///< Metres, each within 1e9.
  double yaw = 0;     ///< Degrees. 90 turns +X to -Z.
  bool operator==(const Placement&) const = default;
};

/// A point on a navmesh, in that navmesh's own space, so that it rides along when the navmesh moves.
struct Place {
  MeshId mesh;
  std::uint32_t region = 0;
  DVec3 local{0};             ///< On the region's plane. `NavMap::position` gives the point in the world.
  std::uint32_t edition = 0;  ///< `NavMap::edition` when it was found. `region` means nothing in another.
  bool operator==(const Place&) const = default;
};

enum class FloorSource : std::uint8_t { plane, detail };

/// Where a line along the floor ends.
struct FloorHit {
  Place place;
  bool blocked = false;    ///< False: it got all the way, and the fields below mean nothing.
  double share = 1;        ///< How much of the way it got, from 0 to 1.
  DVec2 normal{0};         ///< (x, z) in the world, of length 1: it points from the wall into the floor.
  bool walk_off = false;   ///< The wall is a ledge that an agent may walk off.
  std::uint32_t edge = 0;  ///< The edge of `place.region` that stopped it.
};

/// Where a slide along the floor ends.
struct SlideEnd {
  Place place;
  DVec3 position{};  ///< In the world, on the region's plane.
};

struct WallHit {
  Place place;          ///< On the wall.
  double distance = 0;  ///< Metres, seen from above.
  DVec2 normal{0};      ///< As in `FloorHit`.
};

/// What an agent may cross, and at what cost. The defaults let it go wherever no tag is blocked.
struct PathFilter {
  const CostProfile* costs = nullptr;  ///< Null: every tag costs 1.
  /// Metres, for links' clearance. Default: the height that the navmesh under the agent was baked for.
  std::optional<double> agent_height;
  SizeId size{};  ///< From `NavMap::find_size`. The agent keeps to the navmeshes for that size.
};

struct MeshOptions {
  /// A navmesh with at most this many outer corners, 0 to 8,192, gets a table of the distances between them, which
  /// makes `shortest` paths several times as fast. It takes 6 bytes for each pair of corners.
  std::uint32_t table_corners = 1500;
};

/// A navmesh with all that a map works out from it. Copies share their data.
class IndexedNavmesh {
 public:
  // Moving copies too, so that none is ever empty.
  IndexedNavmesh(const IndexedNavmesh&) = default;
  IndexedNavmesh& operator=(const IndexedNavmesh&) = default;
  ~IndexedNavmesh() = default;

  /// The slow part of `NavMap::replace`. It touches no map, so any thread may call it.
  [[nodiscard]] static Result<IndexedNavmesh> build(const Navmesh& navmesh, const MeshOptions& options = {});

 private:
  friend class NavMap;
  explicit IndexedNavmesh(std::shared_ptr<const navigation::MeshIndex> index) : index_(std::move(index)) {}
  std::shared_ptr<const navigation::MeshIndex> index_;
};

/// Navmeshes in a world, with the links that join them and the state of their tags. Points are in world space, and a
/// 2D vector is (x, z). The `const` calls may run on many threads at once, but not beside a change. They give nothing
/// for a place whose navmesh is gone or replaced, and for a number that is not finite. Only `draw` allocates.
class NavMap {
 public:
  NavMap();
  NavMap(NavMap&& other) noexcept;
  NavMap& operator=(NavMap&& other) noexcept;
  ~NavMap();

  /// Indexes the navmesh, unless the map holds a copy of it already, and adds its tag volumes' tags to `tags()`.
  /// Each of its leaps becomes a link, which goes when the navmesh does. It serves agents of every size.
  Result<MeshId> add(const Navmesh& navmesh, const Placement& placement = {}, const MeshOptions& options = {});
  /// The same for one size of agent, which has its own floor in the same space. Fails past `max_sizes` names.
  Result<MeshId> add(const SizedNavmesh& sized, const Placement& placement = {}, const MeshOptions& options = {});
  /// Swaps in another bake of the same level. The handle, placement, size and switched volumes stay. Link ends attach
  /// where they were, and are loose while no floor is there. The new leaps take the place of the old ones.
  Result<void> replace(MeshId mesh, const IndexedNavmesh& navmesh);
  /// How often the navmesh has been replaced. 0 for a stale handle.
  [[nodiscard]] std::uint32_t edition(MeshId mesh) const;
  /// The place on its navmesh as that is now: the same spot if there is still floor, or else the nearest floor within
  /// `distance` metres. Floor that could be walked to before the last swap wins over nearer floor behind a wall.
  [[nodiscard]] std::optional<Place> renew(const Place& place,
                                           double distance = std::numeric_limits<double>::infinity()) const;
  Result<void> remove(MeshId mesh);
  /// Takes constant time. Places and link ends on the navmesh move with it.
  Result<void> move(MeshId mesh, const Placement& placement);
  /// Null for a stale handle. The pointer lasts until the navmesh is removed or replaced.
  [[nodiscard]] const Navmesh* navmesh(MeshId mesh) const;
  [[nodiscard]] std::optional<Placement> placement(MeshId mesh) const;
  /// In order of handle. The list lasts until a navmesh is added or removed.
  [[nodiscard]] std::span<const MeshId> meshes() const;
  /// The memory that the index of a navmesh takes.
  [[nodiscard]] std::size_t index_bytes(MeshId mesh) const;

  /// `SizeId{n}` has the name at `n`.
  [[nodiscard]] std::span<const std::string> size_names() const;
  [[nodiscard]] std::optional<SizeId> find_size(std::string_view name) const;
  /// Whether agents of a size walk on the navmesh.
  [[nodiscard]] bool serves(MeshId mesh, SizeId size) const;

  /// Each point attaches to the nearest floor within that navmesh's agent height. One with no floor so near, or whose
  /// navmesh is removed, is loose: it is left out of paths until a navmesh is added under it. It attaches
  /// once for each size, but not for one that is too large to come up to it.
  Result<LinkId> add_link(const Link3& link);
  /// Attaches one of a link's points to a place instead, such as on a lift that is now at another stop.
  /// That holds for the sizes that the place's navmesh serves.
  Result<void> attach_link(LinkId link, std::size_t point, const Place& place);
  Result<void> remove_link(LinkId link);
  Result<void> enable_link(LinkId link, bool enabled);
  /// The link as it was given, with `enabled` kept up to date. Null for a stale handle. It lasts until the next change.
  [[nodiscard]] const Link3* link(LinkId link) const;
  /// Where one of a link's points is attached now. Nothing if it is loose.
  [[nodiscard]] std::optional<Place> link_place(LinkId link, std::size_t point, SizeId size = {}) const;
  /// The same in the world, for the first size that the point serves.
  [[nodiscard]] std::optional<DVec3> link_position(LinkId link, std::size_t point) const;

  /// The links of a navmesh's leaps, in their order. The list lasts until a navmesh is added, replaced or removed.
  [[nodiscard]] std::span<const LinkId> leap_links(MeshId mesh) const;
  /// The leap that a link stands for, in its navmesh's own space. Null for any other link, and after `attach_link`.
  [[nodiscard]] const Leap* leap(LinkId link) const;

  [[nodiscard]] TagNames& tags();
  [[nodiscard]] const TagNames& tags() const;
  /// Closes or opens, for every agent, all the ground and links that have a tag.
  void block(Tag tag, bool blocked);
  [[nodiscard]] TagSet blocked() const;
  /// Switches the tag volumes of this name, in every navmesh: one that is off gives its ground no tag. So many doors
  /// can share one blocked tag. Fails if there is none.
  Result<void> enable_volume(std::string_view name, bool enabled);
  [[nodiscard]] TagSet tags_at(const Place& place) const;

  /// Grows with each change that can alter a path. `move` is none.
  [[nodiscard]] std::uint64_t revision() const;

  /// The region straight above or below the point whose plane is closest to it in height, if that is at most `below`
  /// metres under the point or `above` metres over it. Takes constant time for each navmesh.
  [[nodiscard]] std::optional<Place> locate(DVec3 point, double below = std::numeric_limits<double>::infinity(),
                                            double above = std::numeric_limits<double>::infinity(),
                                            SizeId size = {}) const;
  /// The same, but sooner when the point is still on the floor of the previous place's region.
  [[nodiscard]] std::optional<Place> locate(DVec3 point, const Place& previous, SizeId size = {}) const;
  /// The nearest floor that the agent may stand on, within `distance` metres. Floor straight above or below the point
  /// wins unless other floor is much nearer, so that a point over a slope does not slide.
  [[nodiscard]] std::optional<Place> nearest(DVec3 point, double distance = std::numeric_limits<double>::infinity(),
                                             const PathFilter& filter = {}) const;

  /// The place in world space, on its region's plane or detail mesh.
  [[nodiscard]] std::optional<DVec3> position(const Place& place, FloorSource floor = FloorSource::plane) const;

  /// Follows the floor in a straight line toward `to`, until a wall or ground that the agent may not enter. It may
  /// leave such ground if it starts there. It stays on one navmesh, and never changes storey but through portals.
  [[nodiscard]] std::optional<FloorHit> raycast(const Place& from, DVec2 to, const PathFilter& filter = {}) const;
  /// As `raycast`, but it goes on along the walls that it meets. It is quickest for a move within one region.
  [[nodiscard]] std::optional<SlideEnd> slide(const Place& from, DVec2 to, const PathFilter& filter = {}) const;
  /// The nearest wall of this floor within `distance` metres. Ground that the agent may not enter counts as wall.
  [[nodiscard]] std::optional<WallHit> nearest_wall(const Place& from, double distance,
                                                    const PathFilter& filter = {}) const;

  /// Every navmesh where it stands now, blocked ground, and the links.
  [[nodiscard]] DebugShapes draw() const;

 private:
  friend class Pathfinder;
  std::unique_ptr<navigation::MapState> state_;
};

}  // namespace wend
