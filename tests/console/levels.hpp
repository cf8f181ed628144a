#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <random>
#include <span>
#include <vector>

#include "vaults.hpp"
#include "wend/formats/console_level.hpp"
#include "wend/formats/export.hpp"
#include "wend_console.h"

// Levels for the console's tests, all at the default scale, and the way between its space and the world's.
namespace wend::test {

inline constexpr double unit = 100.0 / 4096;

inline int32_t fixed(double metres) { return static_cast<int32_t>(std::lround(metres / unit * WEND_UNIT)); }
inline WendVec3 fixed(DVec3 point) { return {-fixed(point.x), -fixed(point.y), fixed(point.z)}; }
inline double metres(double length) { return length * unit / WEND_UNIT; }
inline DVec3 world(const WendVec3& point) { return {-metres(point.x), -metres(point.y), metres(point.z)}; }
inline DVec3 world(const WendPlace& place) { return world(place.position); }

class Random {
 public:
  explicit Random(int seed) : engine_(static_cast<unsigned>(seed)) {}
  double between(double low, double high) { return low + (high - low) * static_cast<double>(engine_()) / 4294967296.0; }
  int32_t below(int64_t count) { return static_cast<int32_t>(static_cast<int64_t>(engine_()) % count); }
  DVec3 within(double reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }

 private:
  std::mt19937 engine_;
};

enum class Format : std::uint8_t { console, block };
inline constexpr Format formats[] = {Format::console, Format::block};

inline std::vector<std::byte> bytes_of(const Navmesh& navmesh, Format format, const ConsoleContents& contents = {}) {
  const auto bytes =
      format == Format::block
          ? export_navmesh(navmesh, ExportFormat::psx_nav)
          : write_console_level(navmesh, contents).map([](const ConsoleLevel& all) { return all.bytes; });
  EXPECT_TRUE(bytes) << bytes.error().message;
  return bytes.value();
}

/// A level that the runtime has opened, in memory of just its size, so that a sanitizer sees any read past it.
struct Opened {
  Opened(std::vector<std::byte> data, Format format) : bytes(std::move(data)) {
    bytes.shrink_to_fit();
    const auto size = static_cast<uint32_t>(bytes.size());
    error = (format == Format::block ? wend_open_nav_block : wend_open)(&level, bytes.data(), size);
    if (error == WEND_OPENED) scene = {&level, level.boxes, level.box_count};
  }
  explicit Opened(const Navmesh& navmesh, Format format = Format::console, const ConsoleContents& contents = {})
      : Opened(bytes_of(navmesh, format, contents), format) {
    EXPECT_EQ(error, WEND_OPENED);
  }
  Opened(const Opened&) = delete;
  Opened& operator=(const Opened&) = delete;

  [[nodiscard]] WendPlace at(DVec3 point) const {
    const WendVec3 wanted = fixed(point);
    WendPlace place{};
    EXPECT_TRUE(wend_nearest(&level, &wanted, level.metre, &place));
    return place;
  }

  [[nodiscard]] WendPlace middle(int32_t region) const {
    WendPlace place;
    wend_region_middle(&level, region, &place);
    return place;
  }

  /// Often right on an edge or a corner.
  [[nodiscard]] WendPlace anywhere(Random& random) const {
    const int32_t region = random.below(level.region_count);
    WendRegion shape;
    wend_region(&level, region, &shape);
    const WendVec2* edge = shape.corners + random.below(shape.corner_count);
    const int32_t along = random.below(3);
    WendVec2 point{edge->x + (edge[1].x - edge->x) / 4 * along, edge->z + (edge[1].z - edge->z) / 4 * along};
    const WendVec3 centre = middle(region).position;
    const double inward = random.between(-0.3, 1);
    const WendVec2 inner{point.x + static_cast<int32_t>((centre.x - point.x) * inward),
                         point.z + static_cast<int32_t>((centre.z - point.z) * inward)};
    if (inward > 0 && holds(region, inner.x, inner.z)) point = inner;
    return {{point.x, wend_floor_height(&level, region, point.x, point.z), point.z}, region};
  }

  [[nodiscard]] bool holds(int32_t region, int64_t x, int64_t z) const {
    WendRegion shape;
    wend_region(&level, region, &shape);
    for (const WendVec2* a = shape.corners; a != shape.corners + shape.corner_count; ++a) {
      if ((a[1].x - a->x) * (z - a->z) < (a[1].z - a->z) * (x - a->x)) return false;
    }
    return true;
  }
  [[nodiscard]] bool holds(const WendPlace& place) const {
    return place.region != WEND_NONE && holds(place.region, place.position.x, place.position.z);
  }

  [[nodiscard]] WendWalker walker(const WendPlace& place) const {
    WendWalker walker;
    wend_walker_init(&walker, &level, &place);
    return walker;
  }

  std::vector<std::byte> bytes;
  WendLevel level{};
  WendScene scene{};
  WendError error = WEND_OPENED;
};

/// A search with memory of just the stated size.
struct Route {
  Route(const WendScene& scene, WendPathRequest request, int32_t slice = INT32_MAX) {
    const WendLevel& level = *scene.level;
    const auto size =
        static_cast<uint32_t>(WEND_SEARCH_BYTES(level.region_count, level.portal_count, level.link_count));
    std::vector<uint32_t> scratch(size / 4, 0xA5A5A5A5);
    points.resize(request.capacity > 0 ? static_cast<std::size_t>(request.capacity) : 1024);
    request.points = points.data();
    request.capacity = static_cast<int32_t>(points.size());
    WendSearch search{request};
    wend_search_start(&search, &scene, scratch.data(), size);
    for (; status == WEND_SEARCH_RUNNING; ++slices) status = wend_search_run(&search, slice);
    points.resize(static_cast<std::size_t>(search.point_count));
  }

  /// In metres, seen from above.
  [[nodiscard]] double length() const {
    double sum = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
      sum += glm::length(ground(world(points[i].place) - world(points[i - 1].place)));
    }
    return sum;
  }

  [[nodiscard]] WendFollower follower() const {
    WendFollower follower;
    wend_follower_start(&follower, points.data(), static_cast<int32_t>(points.size()));
    return follower;
  }

  WendSearchStatus status = WEND_SEARCH_RUNNING;
  std::vector<WendWaypoint> points;
  int slices = 0;
};

inline DVec3 on_lattice(DVec3 point) { return glm::round(point / unit) * unit; }

/// Rolling ground of skewed triangles, a fifth of which are missing. `cell` is in metres, and at least 1.
inline Navmesh broken_ground(int seed, DVec3 origin = {}, double cell = 2, int side = 9) {
  Random random(seed);
  std::vector<DVec3> points;
  for (int i = 0; i < (side + 1) * (side + 1); ++i) {
    const int row = i / (side + 1);
    points.push_back(on_lattice(origin + (DVec3(i % (side + 1), 0, row) + random.within(0.22)) * cell));
  }
  std::vector<FloorPolygon> polygons;
  for (int i = 0; i < side * (side + 1); ++i) {
    if (i % (side + 1) == side) continue;
    const DVec3* at = points.data() + i;
    if (random.below(5) != 0) polygons.push_back({{at[0], at[1], at[side + 2]}});
    if (random.below(5) != 0) polygons.push_back({{at[0], at[side + 2], at[side + 1]}});
  }
  return Navmesh::from_polygons(polygons).value();
}

/// Seed 0 is the baked level of the scenes. Of the rest, every other one is 5,000 m from the origin on each axis.
inline Navmesh some_level(int seed) {
  if (seed == 0) return console::make_vaults().value().navmesh;
  return broken_ground(seed, seed % 2 == 0 ? DVec3(5000, -5000, 5000) : DVec3(-7, 0, -7));
}

}  // namespace wend::test
