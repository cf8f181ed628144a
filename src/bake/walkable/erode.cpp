#include <algorithm>
#include <cmath>

#include "bake/walkable/walkable.hpp"

namespace wend::baking {
namespace {

struct Interval {
  int x0 = 0;
  int x1 = 0;

  [[nodiscard]] bool empty() const { return x0 >= x1; }
  [[nodiscard]] Interval shrunk(int cells) const { return {x0 + cells, x1 - cells}; }
  template <class Other>
  [[nodiscard]] Interval within(const Other& other) const {
    return {std::max<int>(x0, other.x0), std::min<int>(x1, other.x1)};
  }
};

/// Some cells of each span, from left to right.
using Cells = Lists<Interval>;

void append(Cells& cells, Interval interval) {
  if (interval.empty()) return;
  if (!cells.open_list_empty() && cells.items.back().x1 == interval.x0) {
    cells.items.back().x1 = interval.x1;
  } else {
    cells.items.push_back(interval);
  }
}

/// Calls `visit(a, b)` for each pair that overlaps, from left to right.
template <class First, class Second, class Visit>
void for_each_overlap(const First& first, const Second& second, Visit visit) {
  auto a = first.begin();
  auto b = second.begin();
  while (a != first.end() && b != second.end()) {
    if (a->x0 < b->x1 && b->x0 < a->x1) visit(*a, *b);
    if (a->x1 <= b->x1) {
      ++a;
    } else {
      ++b;
    }
  }
}

/// The cells with a neighbour on all four sides.
Cells inner_cells(const FloorGraph& floors) {
  Cells inner;
  for (Index index = 0; index < floors.spans.size(); ++index) {
    const Interval between_ends = Interval{floors.spans[index].x0, floors.spans[index].x1}.shrunk(1);
    for_each_overlap(floors.ahead[index], floors.behind[index], [&](const Link& ahead, const Link& behind) {
      append(inner, between_ends.within(ahead).within(behind));
    });
    inner.close();
  }
  return inner;
}

// The slack rounds the disc's flat sides, which would otherwise end in single cells.
int half_width(int radius, int row) { return static_cast<int>(std::sqrt(radius * radius + radius / 2 - row * row)); }

/// The cells with half a disc of inner cells on the side that `links` lead to. Each pass takes in one more row of the
/// disc, from its rim back to its centre, and follows links so that other storeys do not count.
Cells clear_toward(const Lists<Link>& links, const Cells& inner, int radius) {
  Cells clear;
  Cells farther;
  for (int row = radius; row >= 0; --row) {
    const int width = half_width(radius, row);
    std::swap(clear, farther);
    clear.clear();
    for (Index span = 0; span < inner.size(); ++span) {
      if (row == radius) {
        for (const Interval& own : inner[span]) append(clear, own.shrunk(width));
      } else {
        for_each_overlap(inner[span], links[span], [&](const Interval& own, const Link& link) {
          const Interval reach = own.shrunk(width).within(link);
          for (const Interval& beyond : farther[link.to]) append(clear, reach.within(beyond));
        });
      }
      clear.close();
    }
  }
  return clear;
}

Cells eroded_cells(const TileInput& tile, const FloorGraph& floors) {
  const Cells inner = inner_cells(floors);
  const Cells ahead = clear_toward(floors.ahead, inner, tile.grid.radius_cells - 1);
  const Cells behind = clear_toward(floors.behind, inner, tile.grid.radius_cells - 1);
  const CellRect& bounds = tile.scene.cells;
  const Interval columns{bounds.x0 - tile.place.x, bounds.x1 - tile.place.x};
  Cells eroded;
  for (Index index = 0; index < floors.spans.size(); ++index) {
    if (const int z = tile.place.z + floors.spans[index].z; z >= bounds.z0 && z < bounds.z1) {
      for_each_overlap(ahead[index], behind[index],
                       [&](const Interval& a, const Interval& b) { append(eroded, columns.within(a).within(b)); });
    }
    eroded.close();
  }
  return eroded;
}

}  // namespace

void erode(const TileInput& tile, FloorGraph& floors) {
  const Interval own{0, floors.side};
  const Cells eroded = eroded_cells(tile, floors);

  std::vector<Span> spans;
  std::vector<Index> span_of(eroded.items.size(), Link::next_tile);
  for (Index old = 0; old < floors.spans.size(); ++old) {
    const Span& source = floors.spans[old];
    if (source.z < 0 || source.z >= floors.side) continue;
    for (Index part = eroded.starts[old]; part < eroded.starts[old + 1]; ++part) {
      const Interval whole = eroded.items[part];
      const Interval kept = whole.within(own);
      if (kept.empty()) continue;
      span_of[part] = count_of(spans);
      spans.push_back({source.runs, source.z, static_cast<std::int16_t>(kept.x0), static_cast<std::int16_t>(kept.x1),
                       whole.x0<kept.x0, whole.x1> kept.x1});
    }
  }

  std::vector<Link> links;
  const auto new_span = [&](const Interval& part) { return span_of[&part - eroded.items.data()]; };
  for (const Link& link : floors.ahead.items) {
    for_each_overlap(eroded[link.from], eroded[link.to], [&](const Interval& near, const Interval& far) {
      const Interval shared = own.within(near).within(far).within(link);
      if (shared.empty()) return;
      links.push_back(
          {new_span(near), new_span(far), static_cast<std::int16_t>(shared.x0), static_cast<std::int16_t>(shared.x1)});
    });
  }
  floors.spans = std::move(spans);
  floors.set_links(links);
}

}  // namespace wend::baking
