#include "bake/walkable/floor_graph.hpp"

#include <algorithm>

namespace wend::baking {
namespace {

Lists<Link> links_by_span(std::vector<Link> links, Index span_count) {
  std::erase_if(links, [](const Link& link) { return link.from == Link::next_tile; });
  Lists<Link> lists = group_by(links, span_count, [](const Link& link) { return link.from; });
  for (Index span = 0; span < span_count; ++span) {
    if (lists[span].size() > 1) std::ranges::stable_sort(lists[span], {}, &Link::x0);
  }
  return lists;
}

}  // namespace

double FloorGraph::height(const Span& span, int x) const {
  x = std::clamp<int>(x, span.x0, span.x1 - 1);
  return std::ranges::upper_bound(runs[span.runs], x, {}, &Run::x1)->floor.at(x);
}

void FloorGraph::set_links(const std::vector<Link>& links) {
  std::vector<Link> reversed = links;
  for (Link& link : reversed) std::swap(link.from, link.to);
  ahead = links_by_span(links, count_of(spans));
  behind = links_by_span(std::move(reversed), count_of(spans));
}

DisjointSets FloorGraph::components() const {
  DisjointSets sets(count_of(spans));
  for (const Link& link : ahead.items) {
    if (link.to != Link::next_tile) sets.join(link.from, link.to);
  }
  return sets;
}

void FloorGraph::keep_only(const std::vector<bool>& kept_spans) {
  if (std::find(kept_spans.begin(), kept_spans.end(), false) == kept_spans.end()) return;
  std::vector<Span> kept;
  std::vector<Index> renumbered(spans.size());
  for (Index span = 0; span < spans.size(); ++span) {
    renumbered[span] = count_of(kept);
    if (kept_spans[span]) kept.push_back(spans[span]);
  }
  for (Lists<Link>* lists : {&ahead, &behind}) {
    Lists<Link> remaining;
    for (Index span = 0; span < spans.size(); ++span) {
      if (!kept_spans[span]) continue;
      for (const Link& link : (*lists)[span]) {
        const Index to = link.to == Link::next_tile ? link.to : renumbered[link.to];
        remaining.items.push_back({renumbered[span], to, link.x0, link.x1});
      }
      remaining.close();
    }
    *lists = std::move(remaining);
  }
  spans = std::move(kept);
}

}  // namespace wend::baking
