#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "wend/world/world.hpp"

namespace wend::test {

inline constexpr double tick = 1.0 / 60;
/// Time steps from a fast frame to a long hitch.
inline constexpr double paces[] = {0.001, tick, 0.1, 2};

/// A level rectangle of floor.
struct Slab {
  double x0 = 0;
  double z0 = 0;
  double x1 = 0;
  double z1 = 0;
  double y = 0;
  bool open = false;  ///< An agent may walk off its edges.
};

/// Slabs that share part of an edge, and differ by at most a step, are joined.
inline Navmesh floors(const std::vector<Slab>& slabs, std::vector<Marker> markers = {}) {
  std::vector<Region> regions;
  for (const Slab& slab : slabs) {
    Region& region = regions.emplace_back();
    region.corners = {{slab.x0, slab.z0}, {slab.x1, slab.z0}, {slab.x1, slab.z1}, {slab.x0, slab.z1}};
    region.plane.d = slab.y;
    for (std::uint32_t index = 0; index < markers.size(); ++index) {
      if (markers[index].box.contains(region.centroid())) region.tag_volumes.push_back(index);
    }
    if (slab.open) region.walk_off_edges = {0, 1, 2, 3};
    for (std::uint32_t index = 0; index < slabs.size(); ++index) {
      const Slab& other = slabs[index];
      const DVec2 low{std::max(slab.x0, other.x0), std::max(slab.z0, other.z0)};
      const DVec2 high{std::min(slab.x1, other.x1), std::min(slab.z1, other.z1)};
      const double rise = other.y - slab.y;
      if (std::abs(rise) > 0.35) continue;
      if (slab.z0 == other.z1 && low.x < high.x) region.portals.push_back({low, high, 0, index, rise});
      if (slab.x1 == other.x0 && low.y < high.y) region.portals.push_back({low, high, 1, index, rise});
      if (slab.z1 == other.z0 && low.x < high.x) region.portals.push_back({high, low, 2, index, rise});
      if (slab.x0 == other.x1 && low.y < high.y) region.portals.push_back({high, low, 3, index, rise});
    }
  }
  return Navmesh::create(std::move(regions), std::move(markers)).value();
}

inline NavMap map_of(const Navmesh& navmesh) {
  NavMap map;
  EXPECT_TRUE(map.add(navmesh));
  return map;
}

inline std::vector<TriangleTree::Triangle> faces_of(const Box& box) {
  std::vector<TriangleTree::Triangle> triangles;
  for (int axis = 0; axis < 3; ++axis) {
    DVec3 u{0};
    DVec3 v{0};
    u[(axis + 1) % 3] = box.size()[(axis + 1) % 3];
    v[(axis + 2) % 3] = box.size()[(axis + 2) % 3];
    triangles.push_back({box.min, box.min + v, box.min + u + v});
    triangles.push_back({box.min, box.min + u + v, box.min + u});
    triangles.push_back({box.max, box.max - u, box.max - u - v});
    triangles.push_back({box.max, box.max - u - v, box.max - v});
  }
  return triangles;
}

inline std::shared_ptr<const TriangleTree> solid(const Box& box) {
  return std::make_shared<TriangleTree>(TriangleTree::build(faces_of(box)).value());
}

inline testing::AssertionResult near(DVec3 actual, DVec3 expected, double tolerance = 1e-4) {
  if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "(" << actual.x << ", " << actual.y << ", " << actual.z << ") is not ("
                                     << expected.x << ", " << expected.y << ", " << expected.z << ")";
}

/// Steps a world, and keeps its events as text.
struct Recorder {
  World world;
  std::vector<double> times;  ///< The end of each event's step.

  /// Such as "trigger_enter hall, failed no_link".
  std::string run(double seconds, double pace = tick) {
    std::string log;
    times.clear();
    for (long step = std::max(1L, std::lround(seconds / pace)); step > 0; --step) {
      EXPECT_TRUE(world.step(pace));
      for (const Event& event : world.events()) {
        log += (log.empty() ? "" : ", ") + std::string(event_kind_name(event.kind));
        if (!event.name.empty()) log += " " + std::string(event.name);
        if (event.kind == EventKind::failed) log += " " + std::string(path_reason_name(event.reason));
        times.push_back(world.time());
      }
    }
    return log;
  }

  [[nodiscard]] DVec3 at(AgentId agent) const { return world.agent(agent)->position; }
};

}  // namespace wend::test
