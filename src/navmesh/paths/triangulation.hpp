#pragma once

#include <vector>

#include "navmesh/map/floor_index.hpp"

namespace wend::navigation {

/// Triangles over a navmesh's floor as seen from above. Storeys lie over each other without touching. Half-edge `h`
/// belongs to triangle `h / 3`, which is on its inner side.
struct Triangulation {
  struct Vertex {
    DVec2 at{};
    Index region = 0;       ///< One that it lies on.
    Index outgoing = none;  ///< A half-edge that starts here. None if the vertex is gone.
  };

  std::vector<Vertex> vertices;
  std::vector<Index> origins;  ///< Of each half-edge.
  std::vector<Index> twins;    ///< None along a wall.
  std::vector<Index> zones;    ///< Of each triangle. None if it is gone.

  [[nodiscard]] static Index next(Index edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
  [[nodiscard]] static Index previous(Index edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }
  [[nodiscard]] DVec2 start(Index edge) const { return vertices[origins[edge]].at; }
  [[nodiscard]] bool within_zone(Index edge) const {
    return twins[edge] != none && zones[edge / 3] == zones[twins[edge] / 3];
  }
};

/// A constrained Delaunay triangulation with only the vertices where a wall bends or zones meet. Those that the bake
/// added for the floor's sake, and tile seams, are gone, so they cannot bend a path or slow a search.
[[nodiscard]] Triangulation triangulate(const FloorIndex& floors);

}  // namespace wend::navigation
