#include "navmesh/paths/landmarks.hpp"

#include <limits>

#include "wend/core/internal/graph_search.hpp"

namespace wend::navigation {
namespace {

/// The distance of each vertex from the source on its island.
std::vector<double> distances_from(const Cells& mesh, const std::vector<std::vector<Index>>& vertex_cells,
                                   const std::vector<Index>& sources) {
  std::vector<double> best(mesh.vertices.size(), unbounded);
  internal::OpenList open;
  for (const Index source : sources) {
    if (source != none) open.push(best[source] = 0, source);
  }
  while (!open.empty()) {
    const auto [distance, vertex] = open.pop();
    if (distance > best[vertex]) continue;
    for (const Index cell : vertex_cells[vertex]) {
      for (const CellEdge& edge : mesh.edges_of(cell)) {
        const double further = distance + glm::distance(mesh.vertices[vertex].at, edge.from);
        if (further < best[edge.vertex]) open.push(best[edge.vertex] = further, edge.vertex);
      }
    }
  }
  return best;
}

/// On each island, the vertex that lies farthest.
std::vector<Index> farthest(const Cells& mesh, const std::vector<double>& distances) {
  std::vector<Index> chosen(std::ranges::max(mesh.areas, {}, &Area::island).island + 1, none);
  for (const CellEdge& edge : mesh.edges) {
    Index& best = chosen[mesh.areas[mesh.cells[edge.cell].area].island];
    if (best == none || distances[edge.vertex] > distances[best]) best = edge.vertex;
  }
  return chosen;
}

}  // namespace

Landmarks::Landmarks(const Cells& mesh) : distances_(mesh.vertices.size()) {
  std::vector<std::vector<Index>> vertex_cells(mesh.vertices.size());
  for (const CellEdge& edge : mesh.edges) vertex_cells[edge.vertex].push_back(edge.cell);
  std::vector<double> from_chosen = distances_from(mesh, vertex_cells, farthest(mesh, std::vector<double>(distances_.size())));
  for (std::size_t landmark = 0; landmark < count; ++landmark) {
    const std::vector<double> own = distances_from(mesh, vertex_cells, farthest(mesh, from_chosen));
    for (std::size_t vertex = 0; vertex < own.size(); ++vertex) {
      distances_[vertex][landmark] = own[vertex] < unbounded ? static_cast<float>(own[vertex]) : 0;
      from_chosen[vertex] = landmark == 0 ? own[vertex] : std::min(from_chosen[vertex], own[vertex]);
    }
  }
}

Landmarks::Bounds Landmarks::bounds_of(const Cells& mesh, Spot goal) const {
  Bounds bounds;
  bounds.high.fill(std::numeric_limits<float>::infinity());
  for (const CellEdge& edge : mesh.edges_of(goal.cell)) {
    const auto gap = static_cast<float>(glm::distance(edge.from, goal.at));
    for (std::size_t i = 0; i < count; ++i) {
      bounds.low[i] = std::max(bounds.low[i], distances_[edge.vertex][i] - gap);
      bounds.high[i] = std::min(bounds.high[i], distances_[edge.vertex][i] + gap);
    }
  }
  return bounds;
}

}  // namespace wend::navigation
