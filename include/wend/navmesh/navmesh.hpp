#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "wend/core/debug_shapes.hpp"
#include "wend/core/result.hpp"
#include "wend/core/vector.hpp"
#include "wend/navmesh/leap.hpp"

namespace wend {

/// The floor `y = a x + b z + d`.
struct Plane {
  double a = 0;
  double b = 0;
  double d = 0;

  [[nodiscard]] double height(DVec2 at) const { return a * at.x + b * at.y + d; }
  bool operator==(const Plane&) const = default;
};

/// The way from one region into a neighbour, which holds the same portal with its ends swapped.
struct Portal {
  DVec2 a{};  ///< From `a` to `b` runs the same way as the edge.
  DVec2 b{};
  std::uint32_t edge = 0;      ///< The portal covers all or part of the edge from this corner to the next.
  std::uint32_t neighbor = 0;  ///< A region's index.
  double height_delta = 0;     ///< Metres: the neighbour's floor less this one's, at the portal's middle.
  bool operator==(const Portal&) const = default;
};

/// A region's floor in more detail than its plane. The first vertices stand on the region's corners, in order.
struct DetailMesh {
  std::vector<DVec3> vertices;
  std::vector<std::array<std::uint16_t, 3>> triangles;  ///< Wound as the region is.
  bool operator==(const DetailMesh&) const = default;
};

/// A convex piece of floor.
struct Region {
  /// (x, z), wound so that `cross(next - corner, point - corner) >= 0` inside.
  std::vector<DVec2> corners;
  Plane plane;
  std::vector<Portal> portals;                ///< In order round the region.
  DetailMesh detail;                          ///< May be empty.
  double plane_error = 0;                     ///< Metres: no point of the plane is further from the level's floor.
  bool over_limit = false;                    ///< The floor bound does not hold here.
  bool platform = false;                      ///< Inside a platform marker.
  std::vector<std::uint32_t> walk_off_edges;  ///< Ascending: edges that an agent may walk off, where no portal is.
  std::optional<std::uint32_t> room;          ///< Counts the room markers, in the order of `Navmesh::markers`.
  std::vector<std::uint32_t> tag_volumes;     ///< Ascending: the tag volumes that it lies in, among `Navmesh::markers`.

  [[nodiscard]] double area() const;     ///< Square metres, seen from above.
  [[nodiscard]] DVec3 centroid() const;  ///< The centre of area, on the plane.
  bool operator==(const Region&) const = default;
};

enum class MarkerKind : std::uint8_t { trigger, room, platform, walk_off, tag_volume, spawn };

/// A named box from the level that means something to the game.
struct Marker {
  MarkerKind kind = MarkerKind::trigger;
  std::string name;
  std::string tag;  ///< A tag volume's tag.
  Box box;

  /// The middle of its box's underside, which is where a spawn stands.
  [[nodiscard]] DVec3 foot() const { return {box.centre().x, box.min.y, box.centre().z}; }
  bool operator==(const Marker&) const = default;
};

/// Whom a navmesh was made for, and how exactly. `BakeSettings` describes each field.
struct NavmeshInfo {
  double agent_height = 1.8;
  double agent_radius = 0.3;
  double max_step = 0.35;
  double max_slope = 46;
  double cell_size = 0.05;
  double max_plane_error = 0.15;
  double gte_scale = 100;
  bool operator==(const NavmeshInfo&) const = default;
};

/// A piece of a hand-made navmesh.
struct FloorPolygon {
  std::vector<DVec3> corners;  ///< Three or more, convex when seen from above, and wound either way.
  std::string tag;             ///< Empty for none.
};

/// Convex regions joined by portals. It is immutable, so any number of threads may read it, and copies share their
/// data.
class Navmesh {
 public:
  // Moving copies too, so that no navmesh is ever empty.
  Navmesh(const Navmesh&) = default;
  Navmesh& operator=(const Navmesh&) = default;
  ~Navmesh() = default;

  /// Makes a region of each polygon, in order. Portals join them wherever two edges run together, seen from above,
  /// within `info.max_step` in height; they need not share corners. The polygons are where an agent's centre may be.
  [[nodiscard]] static Result<Navmesh> from_polygons(std::span<const FloorPolygon> polygons, NavmeshInfo info = {});

  /// Checks, to 0.1 mm, that the regions are convex and that each portal lies on its edge and has a twin. There must be
  /// a region, and everything must lie within 1e9 m of the origin. Portals are put in order round their region.
  [[nodiscard]] static Result<Navmesh> create(std::vector<Region> regions, std::vector<Marker> markers = {},
                                              NavmeshInfo info = {});

  /// A copy with these leaps in place of its own. Each must start and end on its regions, to 1 mm, and be in range.
  [[nodiscard]] Result<Navmesh> with_leaps(std::vector<Leap> leaps) const;

  /// Reads the bytes of a `.wend` file, which need not be trusted. For one with several sizes, see `load_sizes`.
  [[nodiscard]] static Result<Navmesh> load(std::span<const std::byte> bytes);
  /// The bytes of a `.wend` file.
  [[nodiscard]] std::vector<std::byte> save() const;

  [[nodiscard]] std::span<const Region> regions() const { return data_->regions; }
  [[nodiscard]] std::span<const Marker> markers() const { return data_->markers; }
  /// The first with exactly this name, or null.
  [[nodiscard]] const Marker* find_marker(std::string_view name) const;
  [[nodiscard]] std::span<const Leap> leaps() const { return data_->leaps; }
  [[nodiscard]] const NavmeshInfo& info() const { return data_->info; }

  /// Regions that portals connect share an island. Islands are numbered from 0 by falling area.
  [[nodiscard]] std::uint32_t island_of(std::uint32_t region) const { return data_->islands[region]; }
  [[nodiscard]] std::uint32_t island_count() const { return data_->island_count; }

  /// The region whose centroid is nearest the first spawn; without one, the largest region of the largest island.
  [[nodiscard]] std::uint32_t start_region() const { return data_->start_region; }

  /// Regions in distinct colours, those over the error limit red, portals yellow, the markers and the leaps.
  [[nodiscard]] DebugShapes draw() const;

 private:
  struct Data {
    std::vector<Region> regions;
    std::vector<Marker> markers;
    NavmeshInfo info;
    std::vector<std::uint32_t> islands;
    std::uint32_t island_count = 0;
    std::uint32_t start_region = 0;
    std::vector<Leap> leaps;
  };

  explicit Navmesh(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

}  // namespace wend
