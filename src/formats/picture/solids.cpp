// Fills a surface's outline with trapezoids, by a sweep from left to right.

#include <algorithm>
#include <map>
#include <utility>

#include "wend/core/internal/trig.hpp"
#include "wend/formats/picture.hpp"

namespace wend {
namespace {

constexpr Color solid_color{72, 79, 96};

struct Edge {
  DVec2 left{};
  DVec2 right{};
  bool is_floor = false;  ///< The solid lies under it.

  [[nodiscard]] DVec2 at(double x) const {
    return {x, left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x)};
  }
};

/// Each ceiling with the floor above it, of the edges that cross `x`.
std::vector<std::pair<std::size_t, std::size_t>> spans_at(double x, const std::vector<Edge>& edges,
                                                          std::vector<std::size_t>& active) {
  std::ranges::sort(active, {}, [&](std::size_t edge) { return std::pair(edges[edge].at(x).y, edge); });
  std::vector<std::pair<std::size_t, std::size_t>> spans;
  int depth = 0;
  std::size_t bottom = 0;
  for (const std::size_t edge : active) {
    if (!edges[edge].is_floor && depth++ == 0) bottom = edge;
    if (edges[edge].is_floor && --depth == 0) spans.emplace_back(bottom, edge);
  }
  std::ranges::sort(spans);
  return spans;
}

}  // namespace

void draw_solids(const Surface& surface, const Placement2& placement, DebugShapes& shapes) {
  const SurfaceSettings& settings = surface.settings();
  if (settings.max_slope < 180 || settings.min_clearance > 0) return;
  std::vector<Edge> edges;
  std::vector<double> events;
  for (const SurfaceSegment& segment : surface.segments()) {
    if (segment.one_way || segment.from.x == segment.to.x) continue;
    const bool is_floor = segment.from.x < segment.to.x;
    edges.push_back({is_floor ? segment.from : segment.to, is_floor ? segment.to : segment.from, is_floor});
    events.insert(events.end(), {segment.from.x, segment.to.x});
  }
  std::ranges::stable_sort(edges, {}, [](const Edge& edge) { return edge.left.x; });
  std::ranges::sort(events);
  events.erase(std::unique(events.begin(), events.end()), events.end());

  const DVec2 turn = internal::direction_of(placement.angle) * placement.scale;
  const auto placed = [&](DVec2 at) {
    return DVec3(placement.position + turn * at.x + DVec2(-turn.y, turn.x) * at.y, 0);
  };
  std::vector<std::size_t> active;
  std::map<std::pair<std::size_t, std::size_t>, double> open;  // Where each span began.
  for (std::size_t event = 0, next = 0; event < events.size(); ++event) {
    const double x = events[event];
    std::erase_if(active, [&](std::size_t edge) { return edges[edge].right.x <= x; });
    while (next < edges.size() && edges[next].left.x <= x) active.push_back(next++);
    const auto spans = spans_at((x + events[std::min(event + 1, events.size() - 1)]) / 2, edges, active);
    std::erase_if(open, [&](const auto& span) {
      if (std::ranges::binary_search(spans, span.first)) return false;
      const Edge& low = edges[span.first.first];
      const Edge& high = edges[span.first.second];
      shapes.triangles.push_back({{placed(low.at(span.second)), placed(low.at(x)), placed(high.at(x))}, solid_color});
      shapes.triangles.push_back(
          {{placed(low.at(span.second)), placed(high.at(x)), placed(high.at(span.second))}, solid_color});
      return true;
    });
    for (const auto& span : spans) open.try_emplace(span, x);
  }
}

}  // namespace wend
