#include "navmesh/paths/cells.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "navmesh/paths/triangulation.hpp"

namespace wend::navigation {
namespace {

// Every visit to a cell costs its edges, so larger ones stop paying.
constexpr Index most_edges = 12;
// The share of the way to its cell's centre that a point on an edge may be moved.
constexpr double most_shift = 1e-5;

/// Takes out diagonals while both their ends stay convex, the longest first (Hertel and Mehlhorn 1983).
class Merger {
 public:
  explicit Merger(const Triangulation& mesh)
      : mesh_(mesh), next_(mesh.origins.size()), previous_(mesh.origins.size()), removed_(mesh.origins.size()) {
    std::vector<Index> diagonals;
    for (Index edge = 0; edge < next_.size(); ++edge) {
      next_[edge] = Triangulation::next(edge);
      previous_[edge] = Triangulation::previous(edge);
      removed_[edge] = mesh.zones[edge / 3] == none;
      if (!removed_[edge] && mesh.within_zone(edge) && edge < mesh.twins[edge]) diagonals.push_back(edge);
    }
    std::ranges::stable_sort(diagonals, std::greater{},
                             [&](Index edge) { return squared(mesh.start(edge) - mesh.start(mesh.twins[edge])); });
    for (const Index edge : diagonals) take_out(edge, mesh.twins[edge]);
  }

  void collect(Cells& out) const {
    std::vector<Index> edge_numbers(next_.size(), none);
    std::vector<Index> vertex_numbers(mesh_.vertices.size(), none);
    for (Index first = 0; first < next_.size(); ++first) {
      if (removed_[first] || edge_numbers[first] != none) continue;
      Cell cell{.first_edge = count_of(out.edges), .zone = mesh_.zones[first / 3]};
      for (Index edge = first; edge_numbers[edge] == none; edge = next_[edge]) {
        const Index number = edge_numbers[edge] = count_of(out.edges);
        const Triangulation::Vertex& origin = mesh_.vertices[mesh_.origins[edge]];
        Index& vertex = vertex_numbers[mesh_.origins[edge]];
        if (vertex == none) {
          vertex = count_of(out.vertices);
          out.vertices.push_back({origin.at, origin.region, number});
        }
        if (mesh_.twins[edge] == none) out.vertices[vertex].outgoing = number;
        const DVec2 to = mesh_.start(next_[edge]);
        out.edges.push_back({origin.at, to, glm::distance(origin.at, to), vertex, count_of(out.cells), number + 1,
                             number - 1, mesh_.twins[edge]});
        cell.centre += origin.at - mesh_.start(first);
      }
      cell.end_edge = count_of(out.edges);
      cell.centre = mesh_.start(first) + cell.centre / static_cast<double>(cell.end_edge - cell.first_edge);
      out.edges.back().next = cell.first_edge;
      out.edges[cell.first_edge].previous = cell.end_edge - 1;
      out.cells.push_back(cell);
    }
    for (CellEdge& edge : out.edges) {
      if (edge.twin != none) edge.twin = edge_numbers[edge.twin];
      if (edge.twin != none) edge.beyond = out.edges[edge.twin].cell;
    }
    for (Cell& cell : out.cells) {
      cell.first_portal = count_of(out.portals);
      for (Index edge = cell.first_edge; edge < cell.end_edge; ++edge) {
        if (out.edges[edge].twin != none) out.portals.push_back(edge);
      }
      cell.end_portal = count_of(out.portals);
    }
  }

 private:
  /// Whether the corner where `edge` starts is convex without it.
  [[nodiscard]] bool convex_without(Index edge, Index twin) const {
    const DVec2 arriving = mesh_.start(edge) - mesh_.start(previous_[edge]);
    const DVec2 leaving = mesh_.start(next_[next_[twin]]) - mesh_.start(edge);
    return cross(arriving, leaving) > 0 || (cross(arriving, leaving) == 0 && glm::dot(arriving, leaving) > 0);
  }

  void take_out(Index edge, Index twin) {
    if (!convex_without(edge, twin) || !convex_without(twin, edge)) return;
    Index size = 0;
    for (const Index first : {edge, twin}) {
      for (Index other = next_[first]; other != first; other = next_[other]) {
        if (other == edge || other == twin || ++size > most_edges) return;
      }
    }
    for (const auto& [own, other] : {std::pair(edge, twin), std::pair(twin, edge)}) {
      next_[previous_[own]] = next_[other];
      previous_[next_[other]] = previous_[own];
      removed_[own] = true;
    }
  }

  const Triangulation& mesh_;
  std::vector<Index> next_;
  std::vector<Index> previous_;
  std::vector<bool> removed_;
};

}  // namespace

Cells::Cells(const Navmesh& navmesh, const FloorIndex& floors) {
  Merger(triangulate(floors)).collect(*this);
  classify_vertices();
  find_bridges();
  find_areas(navmesh);
  place_regions(navmesh, floors);
}

void Cells::classify_vertices() {
  for (const CellEdge& edge : edges) {
    if (edge.beyond == none || cells[edge.beyond].zone == cells[edge.cell].zone) continue;
    vertices[edge.vertex].zone_border = true;
  }
  for (Index index = 0; index < vertices.size(); ++index) {
    CellVertex& vertex = vertices[index];
    const CellEdge& wall = edges[vertex.outgoing];
    if (wall.twin != none) continue;
    visit_spokes(index, [&](const CellEdge& spoke) {
      const CellEdge& arriving = edges[spoke.previous];
      const double side = cross(wall.to - vertex.at, arriving.from - vertex.at);
      vertex.corner |= side < 0 || (side == 0 && arriving.twin != none);
    });
  }
}

// Tarjan (1974): an edge of the depth-first tree is a bridge unless something below it leads back above it.
void Cells::find_bridges() {
  struct Visit {
    Index cell = 0;
    Index entry = none;
    Index next_edge = 0;
    Index highest = 0;  ///< The least rank that it and the cells below it touch.
  };
  std::vector<Visit> path;
  Index ranked = 0;
  const auto enter = [&](Index cell, Index entry) {
    path.push_back({cell, entry, cells[cell].first_edge, cells[cell].rank = ranked++});
  };
  for (Index root = 0; root < cells.size(); ++root) {
    if (cells[root].rank == none) enter(root, none);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.next_edge < cells[visit.cell].end_edge) {
        const Index index = visit.next_edge++;
        const CellEdge& edge = edges[index];
        if (edge.beyond == none || index == visit.entry) continue;
        visit.highest = std::min(visit.highest, cells[edge.beyond].rank);
        if (cells[edge.beyond].rank == none) enter(edge.beyond, edge.twin);
        continue;
      }
      const Visit done = visit;
      path.pop_back();
      if (path.empty()) break;
      path.back().highest = std::min(path.back().highest, done.highest);
      const Index rank = cells[done.cell].rank;
      if (done.highest < rank) continue;
      CellEdge& outward = edges[done.entry];
      std::tie(edges[outward.twin].first_rank, edges[outward.twin].rank_count) = std::pair(rank, ranked - rank);
      std::tie(outward.first_rank, outward.rank_count) = std::pair(ranked, rank - ranked);
    }
  }
}

void Cells::find_areas(const Navmesh& navmesh) {
  for (Cell& cell : cells) cell.area = none;
  std::vector<Index> pending;
  for (Index root = 0; root < cells.size(); ++root) {
    if (cells[root].area != none) continue;
    cells[root].area = count_of(areas);
    areas.push_back({cells[root].zone, navmesh.island_of(vertices[edges_of(root).front().vertex].region)});
    for (pending.assign(1, root); !pending.empty();) {
      const Index cell = pending.back();
      pending.pop_back();
      for (const CellEdge& edge : edges_of(cell)) {
        if (edge.beyond == none || cells[edge.beyond].zone != cells[root].zone) continue;
        if (std::exchange(cells[edge.beyond].area, cells[root].area) == none) pending.push_back(edge.beyond);
      }
    }
  }
  for (const CellEdge& edge : edges) {
    const Index own = cells[edge.cell].area;
    if (edge.beyond != none && cells[edge.beyond].area != own) areas[own].neighbours.push_back(cells[edge.beyond].area);
  }
  for (Area& area : areas) {
    std::ranges::sort(area.neighbours);
    area.neighbours.erase(std::unique(area.neighbours.begin(), area.neighbours.end()), area.neighbours.end());
  }
}

// Walks from centre to portal to centre, which keeps to the right storey. Each island's walk starts from its outermost
// vertex, since the floor round that is convex.
void Cells::place_regions(const Navmesh& navmesh, const FloorIndex& floors) {
  const auto walk = [&](Spot from, DVec2 to) { return inside(follow(from, to, [](Index) { return true; }), to); };
  std::vector<Index> order(vertices.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, {}, [&](Index i) { return std::pair(vertices[i].at.x, vertices[i].at.y); });
  region_spots.assign(navmesh.regions().size(), {none});
  std::vector<Index> pending;
  for (const Index seed : order) {
    const CellVertex& vertex = vertices[seed];
    if (region_spots[vertex.region].cell != none) continue;
    region_spots[vertex.region] = walk(inside(edges[vertex.outgoing].cell, vertex.at), floors[vertex.region].centre);
    for (pending.assign(1, vertex.region); !pending.empty();) {
      const Index region = pending.back();
      pending.pop_back();
      for (const Border& portal : floors.borders(region)) {
        if (portal.beyond == none || region_spots[portal.beyond].cell != none) continue;
        const Spot middle = walk(region_spots[region], (portal.from + portal.to) / 2.0);
        region_spots[portal.beyond] = walk(middle, floors[portal.beyond].centre);
        pending.push_back(portal.beyond);
      }
    }
  }
  for (Spot& spot : region_spots) {
    if (spot.cell == none) spot = {0, cells[0].centre};  // Only for an island that rounding has left no vertex.
  }
}

Spot Cells::inside(Index cell, DVec2 point) const {
  const DVec2 centre = cells[cell].centre;
  double share = 0;
  for (const CellEdge& edge : edges_of(cell)) {
    const double depth = cross(edge.to - edge.from, point - edge.from);
    if (depth >= on_floor * edge.length) continue;
    const double centre_depth = cross(edge.to - edge.from, centre - edge.from);
    // In a sliver the full depth lies a long way toward the centre, which would change a path's cost.
    const double wanted = std::min(on_floor * edge.length, most_shift * centre_depth);
    share = std::max(share, centre_depth > wanted ? (wanted - depth) / (centre_depth - depth) : 1);
  }
  return {cell, point + (centre - point) * share};
}

Spot Cells::spot(const FloorIndex& floors, Index region, DVec2 point) const {
  const Floor& floor = floors[region];
  const Index usual = region_spots[region].cell;
  double least = unbounded;
  for (const CellEdge& edge : edges_of(usual)) {
    least = std::min(least, cross(edge.to - edge.from, point - edge.from) - on_floor * edge.length);
  }
  if (least >= 0) return {usual, point};
  const auto same_zone = [&](Index cell) { return cells[cell].zone == floor.zone; };
  // Aiming a little short keeps the line off the region's own corners and edges.
  const DVec2 short_of = point + (floor.centre - point) * 1e-9;
  return inside(follow(region_spots[region], short_of, same_zone), point);
}

}  // namespace wend::navigation
