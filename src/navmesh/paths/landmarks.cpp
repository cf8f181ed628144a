#include "navmesh/paths/landmarks.hpp"

#include <limits>

#include "navmesh/paths/sight.hpp"
#include "wend/core/internal/graph_search.hpp"

namespace wend::navigation {
namespace {

/// The exact distance of each vertex from the source on its island: Dijkstra over the corners, each of which looks into
/// its own shadow.
std::vector<double> distances_from(const Cells& mesh, const std::vector<Index>& sources) {
  struct Arrival {
    Index edge = none;
    DVec2 back{};
  };
  std::vector<double> best(mesh.vertices.size(), unbounded);
  std::vector<Arrival> arrivals(best.size());
  internal::OpenList open;
  for (const Index source : sources) {
    if (source != none) open.push(best[source] = 0, source);
  }
  std::vector<std::pair<Index, Wedge>> windows;
  const auto add = [&](Index cell, const Wedge& wedge) { windows.emplace_back(cell, wedge); };
  while (!open.empty()) {
    const auto [distance, vertex] = open.pop();
    if (distance > best[vertex]) continue;
    const DVec2 root = mesh.vertices[vertex].at;
    windows.clear();
    if (arrivals[vertex].edge == none) {
      mesh.visit_spokes(vertex, [&](const CellEdge& spoke) { add(spoke.cell, {}); });
    } else {
      visit_shadow(
          mesh, arrivals[vertex].edge, arrivals[vertex].back, [](Index) { return true; }, add);
    }
    for (std::size_t next = 0; next < std::min(windows.size(), most_windows(mesh)); ++next) {
      const auto [cell, wedge] = windows[next];
      for (Index index = mesh.cells[cell].first_edge; index < mesh.cells[cell].end_edge; ++index) {
        const CellEdge& edge = mesh.edges[index];
        if (Wedge through = wedge; edge.beyond != none && through.narrow(root, edge)) add(edge.beyond, through);
        if (!wedge.contains(edge.from - root)) continue;
        const double further = distance + glm::distance(root, edge.from);
        if (further >= best[edge.vertex]) continue;
        best[edge.vertex] = further;
        arrivals[edge.vertex] = {index, root - edge.from};
        if (mesh.vertices[edge.vertex].corner) open.push(further, edge.vertex);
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
  std::vector<double> from_chosen = distances_from(mesh, farthest(mesh, std::vector<double>(distances_.size())));
  for (std::size_t landmark = 0; landmark < count; ++landmark) {
    const std::vector<double> own = distances_from(mesh, farthest(mesh, from_chosen));
    for (std::size_t vertex = 0; vertex < own.size(); ++vertex) {
      distances_[vertex][landmark] = own[vertex] < unbounded ? static_cast<float>(own[vertex]) : 0;
      from_chosen[vertex] = landmark == 0 ? own[vertex] : std::min(from_chosen[vertex], own[vertex]);
    }
  }
}

void Landmarks::widen(Bounds& bounds, const Cells& mesh, Spot goal) const {
  Distances low{};
  Distances high{};
  high.fill(std::numeric_limits<float>::infinity());
  for (const CellEdge& edge : mesh.edges_of(goal.cell)) {
    const auto gap = static_cast<float>(glm::distance(edge.from, goal.at));
    for (std::size_t i = 0; i < count; ++i) {
      low[i] = std::max(low[i], distances_[edge.vertex][i] - gap);
      high[i] = std::min(high[i], distances_[edge.vertex][i] + gap);
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    bounds.low[i] = std::min(bounds.low[i], low[i] - high[i] * rounding);
    bounds.high[i] = std::max(bounds.high[i], high[i] * (1 + rounding));
  }
}

}  // namespace wend::navigation
