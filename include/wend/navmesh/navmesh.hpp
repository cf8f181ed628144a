#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wend/core/debug_shapes.hpp"
#include "wend/core/result.hpp"
#include "wend/core/vector.hpp"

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
  Box box;          ///< A spawn stands at the middle of its box's underside.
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

/// Convex regions joined by portals. It is immutable, so any number of threads may read it.
class Navmesh {
 public:
  /// Checks, to 0.1 mm, that the regions are convex and that each portal lies on its edge and has a twin. There must be
  /// a region, and everything must lie within 1e9 m of the origin. Portals are put in order round their region.
  [[nodiscard]] static Result<Navmesh> create(std::vector<Region> regions, std::vector<Marker> markers = {},
                                              NavmeshInfo info = {});

  /// Reads the bytes of a `.wend` file, which need not be trusted.
  [[nodiscard]] static Result<Navmesh> load(std::span<const std::byte> bytes);
  /// The bytes of a `.wend` file.
  [[nodiscard]] std::vector<std::byte> save() const;

  [[nodiscard]] std::span<const Region> regions() const { return regions_; }
  [[nodiscard]] std::span<const Marker> markers() const { return markers_; }
  [[nodiscard]] const NavmeshInfo& info() const { return info_; }

  /// Regions that portals connect share an island. Islands are numbered from 0 by falling area.
  [[nodiscard]] std::uint32_t island_of(std::uint32_t region) const { return islands_[region]; }
  [[nodiscard]] std::uint32_t island_count() const { return island_count_; }

  /// The region whose centroid is nearest the first spawn; without one, the largest region of the largest island.
  [[nodiscard]] std::uint32_t start_region() const { return start_region_; }

  /// Regions in distinct colours, those over the error limit red, portals yellow, and the markers.
  [[nodiscard]] DebugShapes draw() const;

 private:
  Navmesh() = default;

  std::vector<Region> regions_;
  std::vector<Marker> markers_;
  NavmeshInfo info_;
  std::vector<std::uint32_t> islands_;
  std::uint32_t island_count_ = 0;
  std::uint32_t start_region_ = 0;
};

}  // namespace wend
