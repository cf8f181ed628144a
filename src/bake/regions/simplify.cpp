// Douglas and Peucker (1973), then corners are put back wherever the outlines' topology would change.
#include <algorithm>

#include "bake/regions/outlines.hpp"
#include "bake/regions/wall_fit.hpp"

namespace wend::baking {
namespace {

// Cells. Nobody sees the border between two patches, so it may stray further than a wall.
constexpr double border_error = 3;

/// A chain's corners on the lattice, and the trace of each of its sides.
class ChainShape {
 public:
  ChainShape(const TileInput& tile, const Chain& chain) : grid_(&tile.grid), beyond_(chain.beyond) {
    for (std::size_t i = 0; i < chain.corners.size(); ++i) {
      const CellCorner corner = chain.corners[i];
      points_.push_back(tile.grid.corner(tile.place.x + corner.x, tile.place.z + corner.z));
      if (i == 0) continue;
      const DVec2 from(chain.corners[i - 1].x, chain.corners[i - 1].z);
      const DVec2 to(corner.x, corner.z);
      const DVec2 half_step = glm::sign(to - from) / 2.0;
      const auto add = [&](DVec2 at) { trace_.items.push_back(tile.metres(at.x, at.y)); };
      add(from + half_step);
      if (from + half_step != to - half_step) add(to - half_step);
      trace_.close();
    }
  }

  [[nodiscard]] Point point(Index corner) const { return points_[corner]; }
  [[nodiscard]] std::span<const DVec2> trace(Index first, Index last) const {
    return {trace_.items.data() + trace_.starts[first], trace_.items.data() + trace_.starts[last]};
  }

  [[nodiscard]] std::vector<Index> simplified() const {
    std::vector<Index> kept{0};
    for (std::vector<Index> ends{count_of(points_) - 1}; !ends.empty();) {
      if (!fits(kept.back(), ends.back())) {
        ends.push_back(farthest_between(kept.back(), ends.back()));
        continue;
      }
      while (kept.size() > 1 && fits(kept[kept.size() - 2], ends.back())) kept.pop_back();
      kept.push_back(ends.back());
      ends.pop_back();
    }
    return kept;
  }

  [[nodiscard]] Index farthest_between(Index first, Index last) const {
    const Point a = points_[first];
    const Point b = points_[last];
    const auto distance = [&](Point point) {
      return a == b ? distance_squared(a, point) : std::abs(turn(a, b, point));
    };
    const auto farthest = std::ranges::max_element(points_.begin() + first + 1, points_.begin() + last, {}, distance);
    return static_cast<Index>(farthest - points_.begin());
  }

  /// Whether `point` lies between the grid's outline and the edge that replaces it.
  [[nodiscard]] bool sweeps(Index first, Index last, Point point) const {
    bool inside = false;
    for (Index i = first; i <= last; ++i) {
      const Point a = points_[i];
      const Point b = points_[i == last ? first : i + 1];
      if ((a.z > point.z) != (b.z > point.z) && (turn(a, b, point) > 0) == (b.z > a.z)) inside = !inside;
    }
    return inside;
  }

  [[nodiscard]] std::pair<Point, Point> box(Index first, Index last) const {
    Point low = points_[first];
    Point high = low;
    for (Index i = first; i <= last; ++i) {
      low = {std::min(low.x, points_[i].x), std::min(low.z, points_[i].z)};
      high = {std::max(high.x, points_[i].x), std::max(high.z, points_[i].z)};
    }
    return {low, high};
  }

 private:
  [[nodiscard]] bool fits(Index first, Index last) const {
    if (last == first + 1) return true;
    if (beyond_ == seam) return false;
    if (beyond_ == wall) return edge_fits_wall(*grid_, points_[first], points_[last], trace(first, last));
    const Straying strayed = straying(grid_->metres(points_[first]), grid_->metres(points_[last]), trace(first, last));
    return std::max(strayed.inward, strayed.outward) <= border_error * grid_->cell;
  }

  const Grid* grid_;
  Index beyond_;
  std::vector<Point> points_;
  Lists<DVec2> trace_;
};

struct Edge {
  Point from;
  Point to;
  Index chain = 0;
  Index first = 0;
  Index last = 0;
};

std::vector<Edge> edges_of_patch(const Outlines& outlines, const std::vector<ChainShape>& shapes, Index patch) {
  std::vector<Edge> edges;
  for (const Index loop : outlines.patch_loops[patch]) {
    for (const ChainUse& use : outlines.loops[loop]) {
      const std::vector<Index>& kept = outlines.chains[use.chain].kept;
      const ChainShape& shape = shapes[use.chain];
      for (std::size_t i = 1; i < kept.size(); ++i) {
        edges.push_back({shape.point(kept[i - 1]), shape.point(kept[i]), use.chain, kept[i - 1], kept[i]});
      }
    }
  }
  return edges;
}

bool changes_topology(const Edge& edge, const ChainShape& shape, const std::vector<Edge>& edges) {
  const auto box = shape.box(edge.first, edge.last);
  const auto swept = [&](Point point) {
    return point.x >= box.first.x && point.x <= box.second.x && point.z >= box.first.z && point.z <= box.second.z &&
           point != edge.from && point != edge.to && shape.sweeps(edge.first, edge.last, point);
  };
  return std::ranges::any_of(edges, [&](const Edge& other) {
    return &other != &edge &&
           (segments_clash(edge.from, edge.to, other.from, other.to) || swept(other.from) || swept(other.to));
  });
}

}  // namespace

void simplify_outlines(const TileInput& tile, Outlines& outlines) {
  std::vector<ChainShape> shapes;
  for (Chain& chain : outlines.chains) chain.kept = shapes.emplace_back(tile, chain).simplified();

  std::vector<Index> unchecked = indices_below(outlines.patch_loops.size());
  while (!unchecked.empty()) {
    const std::vector<Edge> edges = edges_of_patch(outlines, shapes, unchecked.back());
    unchecked.pop_back();
    for (const Edge& edge : edges) {
      if (edge.last == edge.first + 1 || !changes_topology(edge, shapes[edge.chain], edges)) continue;
      Chain& chain = outlines.chains[edge.chain];
      chain.kept.insert(std::ranges::lower_bound(chain.kept, edge.last),
                        shapes[edge.chain].farthest_between(edge.first, edge.last));
      for (const Index patch : {chain.patch, chain.beyond}) {
        if (patch < outlines.patch_loops.size() && std::ranges::find(unchecked, patch) == unchecked.end()) {
          unchecked.push_back(patch);
        }
      }
    }
  }
}

std::vector<Ring> rings_of_patch(const TileInput& tile, const Outlines& outlines, Index patch,
                                 std::vector<WallTrace>& traces) {
  std::vector<Ring> rings;
  for (const Index loop : outlines.patch_loops[patch]) {
    Ring& ring = rings.emplace_back();
    for (const ChainUse& use : outlines.loops[loop]) {
      const Chain& chain = outlines.chains[use.chain];
      const ChainShape shape(tile, chain);
      const std::size_t edge_count = chain.kept.size() - 1;
      for (std::size_t i = 0; i < edge_count; ++i) {
        const Index corner = chain.kept[use.reversed ? edge_count - i : i];
        ring.push_back({shape.point(corner), use.reversed ? chain.patch : chain.beyond});
        if (chain.beyond != wall) continue;
        const std::span<const DVec2> trace = shape.trace(corner, chain.kept[i + 1]);
        ring.back().trace = count_of(traces);
        traces.emplace_back(trace.begin(), trace.end());
      }
    }
  }
  return rings;
}

}  // namespace wend::baking
