#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

#include "wend/navmesh/navmesh.hpp"

// Small hand-made navmeshes, for the tests of every layer that reads one.
namespace wend::meshes {

inline Region rectangle(DVec2 min, DVec2 max, Plane plane = {}) {
  return {.corners = {min, {max.x, min.y}, max, {min.x, max.y}}, .plane = plane};
}

/// Adds a portal from `a` to `b` on an edge of region `from`, and its twin on an edge of region `to`.
inline void join(std::vector<Region>& regions, std::uint32_t from, std::uint32_t from_edge, std::uint32_t to,
                 std::uint32_t to_edge, DVec2 a, DVec2 b) {
  const DVec2 middle = (a + b) / 2.0;
  const double rise = regions[to].plane.height(middle) - regions[from].plane.height(middle);
  regions[from].portals.push_back({a, b, from_edge, to, rise});
  regions[to].portals.push_back({b, a, to_edge, from, -rise});
}

/// A 4 by 4 floor, and east of it a 2 by 2 one that is 0.25 higher. The portal covers half the large one's edge.
inline std::vector<Region> floor_and_step() {
  std::vector<Region> regions{rectangle({0, 0}, {4, 4}), rectangle({4, 1}, {6, 3}, {0, 0, 0.25})};
  join(regions, 0, 1, 1, 3, {4, 1}, {4, 3});
  return regions;
}

/// `side` by `side` squares with random planes, of which a random share of the neighbours are joined.
inline std::vector<Region> random_grid(std::uint32_t seed, std::uint32_t side, DVec2 origin = {}, double cell = 1,
                                       double joined_share = 0.6) {
  std::mt19937 random(seed);
  const auto unit = [&random] { return static_cast<double>(random()) / 4294967296.0; };
  const auto at = [&](std::uint32_t x, std::uint32_t z) { return origin + DVec2(x, z) * cell; };
  std::vector<Region> regions;
  for (std::uint32_t z = 0; z < side; ++z) {
    for (std::uint32_t x = 0; x < side; ++x) {
      Plane plane{unit() - 0.5, unit() - 0.5, 0};
      plane.d = unit() - plane.height(at(x, z));
      const auto index = static_cast<std::uint32_t>(regions.size());
      regions.push_back(rectangle(at(x, z), at(x + 1, z + 1), plane));
      if (x > 0 && unit() < joined_share) join(regions, index, 3, index - 1, 1, at(x, z + 1), at(x, z));
      if (z > 0 && unit() < joined_share) join(regions, index, 0, index - side, 2, at(x, z), at(x + 1, z));
    }
  }
  return regions;
}

/// Uses every field. tests/navmesh/data/version-1.wend holds exactly this, so it must not change.
inline Navmesh furnished() {
  std::vector<Region> regions = floor_and_step();
  regions[0].detail = {{{0, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}, {2, 0.0625, 2}},
                       {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}}};
  regions[0].plane_error = 0.0625;
  regions[0].walk_off_edges = {0};
  regions[0].room = 1;
  regions[0].tag_volumes = {1};
  regions[1].platform = true;
  regions[1].walk_off_edges = {0, 1, 2};
  regions[1].room = 0;
  regions.push_back({.corners = {{-10, -10}, {-7, -10}, {-10, -8}},
                     .plane = {0.5, -0.25, 3.1},
                     .plane_error = 0.2,
                     .over_limit = true});
  std::vector<Marker> markers{{MarkerKind::room, "Alcove", "", {{4, 0, 1}, {6, 3, 3}}},
                              {MarkerKind::tag_volume, "Pond \xC3\xA9", "water", {{0, -1, 0}, {1, 1, 1}}},
                              {MarkerKind::room, "Hall", "", {{0, 0, 0}, {4, 3, 4}}},
                              {MarkerKind::spawn, "Start", "", {{5, 0.25, 2}, {5, 0.25, 2}}}};
  return Navmesh::create(regions, markers, {1.7, 0.25, 0.4, 45, 0.0625, 0.125, 64}).value();
}

}  // namespace wend::meshes
