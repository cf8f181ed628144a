#include "platformer/bake/tracer.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace wend::platformer {
namespace {

/// Takes out of both lists what they have in common.
template <class Item>
void drop_common(std::vector<Item>& a, std::vector<Item>& b) {
  std::sort(a.begin(), a.end());
  std::sort(b.begin(), b.end());
  std::vector<Item> only_a;
  std::vector<Item> only_b;
  std::set_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(only_a));
  std::set_difference(b.begin(), b.end(), a.begin(), a.end(), std::back_inserter(only_b));
  a = std::move(only_a);
  b = std::move(only_b);
}

bool on_axis(const LatticeEdge& edge) { return edge.from_x == edge.to_x || edge.from_y == edge.to_y; }

}  // namespace

std::vector<Line> trace_lines(Sketch sketch, double simplification) {
  std::vector<Line> lines = merge_lines(std::move(sketch.lines));
  for (std::size_t i = lines.size(); i-- > 0;) {
    if (lines[i].kind == LineKind::chain) lines.push_back({lines[i].to, lines[i].from, LineKind::chain});
  }
  for (const OutlineEdge& edge : trace_outline(std::move(sketch.edges), simplification)) {
    lines.push_back({edge.from, edge.to});
  }
  std::stable_sort(lines.begin(), lines.end());
  return lines;
}

Tracer::Tracer(Sketch whole, double simplification)
    : edges_(std::move(whole.edges)), lines_(std::move(whole.lines)), simplification_(simplification) {}

LineChange Tracer::update(Blocks& blocks) {
  LineChange change;
  while (blocks.changed_count() > 0) {
    auto [before, after] = blocks.unite_next();
    swap_block(std::move(before), std::move(after), change);
  }
  drop_common(change.removed, change.added);
  for (const Line& line : change.removed) change.areas.push_back(bounds_of(line));
  for (const Line& line : change.added) change.areas.push_back(bounds_of(line));
  return change;
}

/// Traces the same neighbourhood before and after.
void Tracer::swap_block(Sketch gone, Sketch come, LineChange& change) {
  drop_common(gone.lines, come.lines);
  const Bounds area = widen_to_whole_edges(gone.edges, come.edges);
  if (!area.empty()) change.areas.push_back(area.grown(simplification_));

  std::vector<DVec2> corners;
  std::vector<Line> lines;
  for (const Sketch* sketch : {&gone, &come}) {
    for (const LatticeEdge& edge : sketch->edges) corners.insert(corners.end(), {start_of(edge), end_of(edge)});
    lines.insert(lines.end(), sketch->lines.begin(), sketch->lines.end());
  }
  const auto trace_into = [&](std::vector<Line>& traced) {
    std::ranges::copy(trace_lines({runs_at(corners), lines_touching(lines)}, simplification_),
                      std::back_inserter(traced));
  };
  trace_into(change.removed);
  for (const LatticeEdge& edge : gone.edges) edges_.remove(edge);
  for (const LatticeEdge& edge : come.edges) edges_.add(edge);
  for (const Line& line : gone.lines) lines_.remove(line);
  for (const Line& line : come.lines) lines_.add(line);
  trace_into(change.added);
}

/// Turns a block's old and new edges into those that the whole surface loses and gains, where level and upright ones
/// cancel and run on across borders. Gives the bounds of the difference.
Bounds Tracer::widen_to_whole_edges(std::vector<LatticeEdge>& gone, std::vector<LatticeEdge>& come) const {
  drop_common(gone, come);
  for (const LatticeEdge& edge : gone) {
    if (on_axis(edge)) come.push_back({edge.to_x, edge.to_y, edge.from_x, edge.from_y});
  }
  std::erase_if(gone, on_axis);
  cancel_edges(come);

  Bounds area;
  std::vector<Bounds> places;
  for (const LatticeEdge& edge : gone) area.add(bounds_of(edge));
  for (const LatticeEdge& edge : come) area.add(places.emplace_back(bounds_of(edge)));
  for (const std::uint32_t index : edges_.tree().near(places, 0)) {
    if (on_axis(edges_.items()[index])) come.push_back(gone.emplace_back(edges_.items()[index]));
  }
  cancel_edges(come);
  drop_common(gone, come);
  return area;
}

/// The edges at these corners, and on from them as far as the next firm corners.
std::vector<LatticeEdge> Tracer::runs_at(const std::vector<DVec2>& corners) const {
  const std::span<const LatticeEdge> edges = edges_.items();
  std::set<std::uint32_t> taken;
  std::vector<LatticeEdge> runs;
  std::vector<std::uint32_t> meeting;
  const auto take_at = [&](DVec2 corner, bool even_if_firm) {
    meeting.clear();
    edges_.tree().visit({corner, corner}, [&](std::uint32_t index) {
      if (start_of(edges[index]) == corner || end_of(edges[index]) == corner) meeting.push_back(index);
    });
    if (!even_if_firm && meeting.size() == 2 && is_firm_corner(edges[meeting[0]], edges[meeting[1]], simplification_)) {
      return;
    }
    for (const std::uint32_t index : meeting) {
      if (taken.insert(index).second) runs.push_back(edges[index]);
    }
  };
  for (const DVec2 corner : corners) take_at(corner, true);
  for (std::size_t done = 0; done < runs.size();) {
    const LatticeEdge edge = runs[done++];
    take_at(start_of(edge), false);
    take_at(end_of(edge), false);
  }
  return runs;
}

/// All that could be merged with these lines, directly or by way of others.
std::vector<Line> Tracer::lines_touching(std::vector<Line> pending) const {
  std::set<std::uint32_t> taken;
  std::vector<Line> found;
  while (!pending.empty()) {
    const Bounds area = bounds_of(pending.back()).grown(3 * touch_distance);
    pending.pop_back();
    lines_.tree().visit(area, [&](std::uint32_t index) {
      if (taken.insert(index).second) pending.push_back(found.emplace_back(lines_.items()[index]));
    });
  }
  return found;
}

}  // namespace wend::platformer
