#include "navmesh/paths/corner_table.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "wend/core/internal/graph_search.hpp"

namespace wend::navigation {
namespace {

constexpr std::size_t most_sights_a_corner = 512;
// Metres that a point may lie outside a wedge.
constexpr double sight_slack = 1e-9;
constexpr float unreachable = std::numeric_limits<float>::infinity();

DVec2 unit_or_zero(DVec2 vector) { return vector == DVec2(0) ? vector : glm::normalize(vector); }

}  // namespace

std::optional<CornerTable> CornerTable::build(const Cells& mesh, Index most_corners) {
  CornerTable table;
  std::vector<Index> vertex_corners(mesh.vertices.size(), none);
  for (Index vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
    if (!mesh.vertices[vertex].corner) continue;
    vertex_corners[vertex] = count_of(table.vertices_);
    table.vertices_.push_back(vertex);
  }
  if (most_corners == 0 || table.vertices_.size() > most_corners) return std::nullopt;

  std::vector<std::vector<Index>> seen;
  for (Index corner = 0; corner < table.vertices_.size(); ++corner) {
    seen.push_back(table.look_from(mesh, corner, vertex_corners));
    if (table.sights_.size() > most_sights_a_corner * most_corners) return std::nullopt;
  }
  std::ranges::stable_sort(table.sights_, {}, &Sight::cell);
  table.sights_.shrink_to_fit();
  table.sight_starts_.resize(mesh.cells.size() + 1);
  for (const Sight& sight : table.sights_) ++table.sight_starts_[sight.cell + 1];
  std::partial_sum(table.sight_starts_.begin(), table.sight_starts_.end(), table.sight_starts_.begin());
  table.measure(mesh, seen);
  return table;
}

// A line can turn round a corner only within the shadows of its two walls, each as seen from along the other.
std::vector<Index> CornerTable::look_from(const Cells& mesh, Index corner, const std::vector<Index>& vertex_corners) {
  const CellVertex& pivot = mesh.vertices[vertices_[corner]];
  const std::size_t first_sight = sights_.size();
  const auto add = [&](Index cell, const Wedge& wedge) { sights_.push_back({pivot.at, wedge, corner, cell}); };
  const auto always = [](Index) { return true; };
  Index last_spoke = pivot.outgoing;
  mesh.visit_spokes(vertices_[corner], [&](const CellEdge& spoke) { last_spoke = mesh.edges[spoke.next].previous; });
  visit_shadow(mesh, pivot.outgoing, mesh.edges[pivot.outgoing].to - pivot.at, always, add);
  visit_shadow(mesh, last_spoke, mesh.edges[mesh.edges[last_spoke].previous].from - pivot.at, always, add);

  std::vector<Index> seen;
  const std::size_t most_sights = first_sight + most_windows(mesh);
  for (std::size_t next = first_sight; next < sights_.size() && next < most_sights; ++next) {
    const Wedge wedge = sights_[next].wedge;
    for (const CellEdge& edge : mesh.edges_of(sights_[next].cell)) {
      const Index other = vertex_corners[edge.vertex];
      if (other != none && other != corner && wedge.contains(edge.from - pivot.at)) seen.push_back(other);
      if (Wedge through = wedge; edge.beyond != none && through.narrow(pivot.at, edge)) add(edge.beyond, through);
    }
    sights_[next].wedge = {unit_or_zero(wedge.first), unit_or_zero(wedge.last)};
  }
  std::ranges::sort(seen);
  seen.erase(std::unique(seen.begin(), seen.end()), seen.end());
  return seen;
}

// Dijkstra from each corner, over the lines that can turn at both their ends.
void CornerTable::measure(const Cells& mesh, const std::vector<std::vector<Index>>& seen) {
  const Index count = count_of(vertices_);
  std::vector<std::vector<std::pair<Index, double>>> lines(count);
  for (Index corner = 0; corner < count; ++corner) {
    for (const Index other : seen[corner]) {
      if (!std::ranges::binary_search(seen[other], corner)) continue;
      lines[corner].emplace_back(
          other, glm::distance(mesh.vertices[vertices_[corner]].at, mesh.vertices[vertices_[other]].at));
    }
  }
  distances_.assign(at(count, 0), unreachable);
  next_.resize(distances_.size());
  internal::OpenList open;
  std::vector<double> best;
  for (Index goal = 0; goal < count; ++goal) {
    best.assign(count, unbounded);
    open.push(best[goal] = 0, goal);
    while (!open.empty()) {
      const auto [distance, corner] = open.pop();
      if (distance > best[corner]) continue;
      distances_[at(goal, corner)] = static_cast<float>(distance);
      for (const auto& [other, length] : lines[corner]) {
        if (distance + length >= best[other]) continue;
        open.push(best[other] = distance + length, other);
        next_[at(goal, other)] = static_cast<std::uint16_t>(corner);
      }
    }
  }
}

std::span<const CornerTable::Seen> CornerTable::gather(Spot spot, std::vector<Seen>& room) const {
  const std::span<const Sight> sights(sights_.data() + sight_starts_[spot.cell],
                                      sights_.data() + sight_starts_[spot.cell + 1]);
  if (room.size() < sights.size()) room.resize(sights.size());
  std::size_t count = 0;
  for (const Sight& sight : sights) {
    // Written whether it is kept or not, since a branch here is a coin toss.
    const DVec2 direction = spot.at - sight.origin;
    room[count] = {sight.corner, std::sqrt(static_cast<float>(squared(direction)))};
    count += std::min(cross(sight.wedge.first, direction), cross(direction, sight.wedge.last)) >= -sight_slack ? 1 : 0;
  }
  return {room.data(), count};
}

CornerTable::Route CornerTable::route(const Cells& mesh, Spot start, Spot goal, Scratch& scratch) const {
  if (mesh.follow(start, goal.at, [](Index) { return true; }) == goal.cell) return {glm::distance(start.at, goal.at)};
  const std::span<const Seen> firsts = gather(start, scratch.from_start);
  float least = unreachable;
  Index best_last = none;
  for (const Seen& last : gather(goal, scratch.from_goal)) {
    const float* row = &distances_[at(last.corner, 0)];
    float to_last = unreachable;
    for (const Seen& first : firsts) to_last = std::min(to_last, first.distance + row[first.corner]);
    best_last = to_last + last.distance < least ? last.corner : best_last;
    least = std::min(least, to_last + last.distance);
  }
  if (best_last == none) return {};
  const auto to_last = [&](const Seen& first) { return first.distance + distances_[at(best_last, first.corner)]; };
  return {least, std::ranges::min_element(firsts, {}, to_last)->corner, best_last};
}

}  // namespace wend::navigation
