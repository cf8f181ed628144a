#pragma once

#include <span>
#include <vector>

#include "navmesh/map/floor_index.hpp"

namespace wend::navigation {

struct CellEdge {
  DVec2 from{};
  DVec2 to{};
  double length = 0;
  Index vertex = 0;  ///< At `from`.
  Index cell = 0;
  Index next = 0;
  Index previous = 0;
  Index twin = none;    ///< None along a wall.
  Index beyond = none;  ///< The twin's cell.
  // If this is the only way between two parts of an island, the ranks of the cells beyond it. They may wrap round.
  Index first_rank = 0;
  Index rank_count = 0;

  [[nodiscard]] bool is_bridge() const { return rank_count != 0; }
  /// False for a wall, and for the way into a dead end that does not hold the cell of this rank, if there is one.
  [[nodiscard]] bool may_lead_to(Index rank) const {
    return beyond != none && (rank - first_rank <= rank_count - 1 || rank == none);
  }
};

struct Cell {
  DVec2 centre{};
  Index first_edge = 0;
  Index end_edge = 0;
  Index first_portal = 0;
  Index end_portal = 0;
  Index zone = 0;
  Index area = 0;
  Index rank = none;  ///< In a depth-first walk.
};

struct CellVertex {
  DVec2 at{};
  Index region = 0;
  Index outgoing = 0;        ///< An edge that starts here: the wall, if there is one.
  bool corner = false;       ///< A wall juts into the floor here, so a shortest path may turn round it.
  bool zone_border = false;  ///< It may become a corner when a tag is impassable.
};

/// Cells of one zone that touch. An agent can reach all of an area or none of it.
struct Area {
  Index zone = 0;
  Index island = 0;
  std::vector<Index> neighbours;
};

/// A point strictly inside a cell, as the sight tests need.
struct Spot {
  Index cell = 0;
  DVec2 at{};
};

/// What paths are searched on: the floor seen from above, in as few convex cells as walls and zones allow.
struct Cells {
  explicit Cells(const Navmesh& navmesh, const FloorIndex& floors);

  std::vector<Cell> cells;
  std::vector<CellEdge> edges;
  std::vector<Index> portals;  ///< The edges that are no walls.
  std::vector<CellVertex> vertices;
  std::vector<Area> areas;
  std::vector<Spot> region_spots;  ///< At each region's centre.

  [[nodiscard]] std::span<const CellEdge> edges_of(Index cell) const {
    return {edges.data() + cells[cell].first_edge, edges.data() + cells[cell].end_edge};
  }
  [[nodiscard]] std::span<const Index> portals_of(Index cell) const {
    return {portals.data() + cells[cell].first_portal, portals.data() + cells[cell].end_portal};
  }
  [[nodiscard]] Index area_of(Index region) const { return cells[region_spots[region].cell].area; }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(cells, edges, portals, vertices, areas, region_spots); }

  /// Calls `visit(edge)` for the edges that start at a vertex, turning inward from its wall.
  template <class Visit>
  void visit_spokes(Index vertex, Visit visit) const {
    Index spoke = vertices[vertex].outgoing;
    do {
      visit(edges[spoke]);
      spoke = edges[edges[spoke].previous].twin;
    } while (spoke != none && spoke != vertices[vertex].outgoing);
  }

  /// For a point of a region. It moves by under a micrometre, or in a sliver by some tens of them.
  [[nodiscard]] Spot spot(const FloorIndex& floors, Index region, DVec2 point) const;

  /// The last cell on the straight line from a spot to `to`. It enters only cells that `may_enter` takes.
  template <class MayEnter>
  [[nodiscard]] Index follow(Spot from, DVec2 to, MayEnter may_enter) const {
    const DVec2 direction = to - from.at;
    Index cell = from.cell;
    for (std::size_t crossings = 0; crossings < cells.size(); ++crossings) {
      const CellEdge* exit = nullptr;
      for (const Index portal : portals_of(cell)) {
        const CellEdge& edge = edges[portal];
        const int leaves =
            int{cross(direction, edge.from - from.at) <= 0} & int{cross(direction, edge.to - from.at) > 0};
        exit = leaves != 0 ? &edge : exit;
      }
      if (exit == nullptr || cross(exit->to - exit->from, to - exit->from) >= 0) break;
      if (!may_enter(exit->beyond)) break;
      cell = exit->beyond;
    }
    return cell;
  }

 private:
  [[nodiscard]] Spot inside(Index cell, DVec2 point) const;
  void classify_vertices();
  void find_bridges();
  void find_areas(const Navmesh& navmesh);
  void place_regions(const Navmesh& navmesh, const FloorIndex& floors);
};

}  // namespace wend::navigation
