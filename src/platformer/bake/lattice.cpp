#include "platformer/bake/lattice.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "wend/core/internal/trig.hpp"

namespace wend::platformer {
namespace {

/// How far rounding to the lattice may bend a straight line.
constexpr double rounding = 3 / steps_per_unit;

double distance_to_line(DVec2 from, DVec2 to, DVec2 point) {
  return glm::distance(from + (to - from) * nearest_share(from, to, point), point);
}

/// Where the number of edges that run along a level or upright line changes.
struct Change {
  Step line;
  Step place;
  int by;
};

template <class Emit>
void sweep(std::vector<Change>& changes, const Emit& emit) {
  // A merge sort, since the changes come in long ordered runs.
  std::ranges::stable_sort(changes, {}, [](const Change& change) { return std::pair(change.line, change.place); });
  int count = 0;
  Step start = 0;
  for (std::size_t i = 0; i < changes.size();) {
    const Change here = changes[i];
    int by = 0;
    for (; i < changes.size() && changes[i].line == here.line && changes[i].place == here.place; ++i) {
      by += changes[i].by;
    }
    if (by == 0) continue;
    for (int copy = 0; copy < count; ++copy) emit(here.line, start, here.place);
    for (int copy = 0; copy > count; --copy) emit(here.line, here.place, start);
    count += by;
    start = here.place;
  }
}

/// Of edges in order, the range of those that start where `edge` ends.
std::pair<std::size_t, std::size_t> onward(const std::vector<LatticeEdge>& edges, const LatticeEdge& edge) {
  const auto start = [](const LatticeEdge& other) { return std::pair(other.from_x, other.from_y); };
  const std::pair corner(edge.to_x, edge.to_y);
  const auto first = static_cast<std::size_t>(std::ranges::lower_bound(edges, corner, {}, start) - edges.begin());
  std::size_t end = first;
  while (end < edges.size() && start(edges[end]) == corner) ++end;
  return {first, end};
}

/// Of the unused edges that start where `edge` ends, the one that turns most toward the open side, or else the count.
std::size_t follower(const std::vector<LatticeEdge>& edges, const std::vector<bool>& used, const LatticeEdge& edge) {
  const auto turn = [&](std::size_t index) {
    const DVec2 in = end_of(edge) - start_of(edge);
    const DVec2 out = end_of(edges[index]) - start_of(edges[index]);
    return internal::degrees_of({glm::dot(in, out), cross(in, out)});
  };
  std::size_t best = edges.size();
  const auto [first, end] = onward(edges, edge);
  for (std::size_t index = first; index < end; ++index) {
    if (!used[index] && (best == edges.size() || turn(index) > turn(best))) best = index;
  }
  return best;
}

/// Douglas and Peucker (1973).
void keep_corners(const std::vector<DVec2>& points, std::size_t first, std::size_t last, double tolerance,
                  std::vector<DVec2>& kept) {
  std::size_t furthest = first;
  double greatest = tolerance;
  for (std::size_t i = first + 1; i < last; ++i) {
    if (const double distance = distance_to_line(points[first], points[last], points[i]); distance > greatest) {
      greatest = distance;
      furthest = i;
    }
  }
  if (furthest == first) {
    kept.push_back(points[last]);
    return;
  }
  keep_corners(points, first, furthest, tolerance, kept);
  keep_corners(points, furthest, last, tolerance, kept);
}

/// Simplifies a run of corners, which may be a whole ring, and adds its edges.
void add_run(std::vector<DVec2>& run, double tolerance, std::vector<OutlineEdge>& outline) {
  const bool closed = run.front() == run.back();
  simplify(run, 0);
  if (tolerance > 0 && run.size() > 2) {
    std::vector<DVec2> simpler = run;
    simplify(simpler, tolerance);
    // A solid thinner than the tolerance must not vanish.
    if (!closed || simpler.size() > 4 || (simpler.size() == 4 && run.size() > 5)) run.swap(simpler);
  }
  if (closed && run.size() < 4) return;
  for (std::size_t i = 0; i + 1 < run.size(); ++i) {
    if (run[i] != run[i + 1]) outline.push_back({run[i], run[i + 1]});
  }
}

/// Fills the space between two edges where they run side by side, if it is nowhere wider than `width`.
void fill_between(const LatticeEdge& edge, const LatticeEdge& other, double width, Rings& fillers) {
  const DVec2 origin = start_of(edge);
  const double length = glm::distance(origin, end_of(edge));
  const DVec2 along = (end_of(edge) - origin) / length;
  const auto seen = [&](DVec2 point) { return DVec2(glm::dot(along, point - origin), cross(along, point - origin)); };
  const DVec2 a = seen(end_of(other));
  const DVec2 b = seen(start_of(other));
  const double from = std::max(a.x, 0.0);
  const double to = std::min(b.x, length);
  if (to - from <= rounding || std::abs(b.y - a.y) > (b.x - a.x) / 8) return;
  const auto gap_at = [&](double x) { return a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x)); };
  const double widest = std::max(gap_at(from), gap_at(to));
  if (widest <= 0 || widest > width + rounding) return;
  // It reaches a little way into both sides, so that rounding leaves no sliver.
  const auto at = [&](double x, double y) { return to_lattice(origin + along * x + DVec2(-along.y, along.x) * y); };
  const auto across = [&](double x) { return std::max(gap_at(x), 0.0) + rounding; };
  fillers.push_back({at(from, -rounding), at(to, -rounding), at(to, across(to)), at(from, across(from))});
}

}  // namespace

Rings unite(const Rings& solids, const Rings& holes) {
  ClipperLib::Clipper clipper;
  Rings united;
  if (!clipper.AddPaths(solids, ClipperLib::ptSubject, true)) return united;
  clipper.AddPaths(holes, ClipperLib::ptClip, true);
  if (!clipper.Execute(ClipperLib::ctDifference, united, ClipperLib::pftNonZero, ClipperLib::pftNonZero)) {
    throw ClipperLib::clipperException("the solids could not be united");
  }
  return united;
}

Ring cut_ring(const Ring& ring, int axis, Step border, bool keep_above) {
  const auto across = axis == 0 ? &LatticePoint::X : &LatticePoint::Y;
  const auto along = axis == 0 ? &LatticePoint::Y : &LatticePoint::X;
  Ring part;
  bool reaches_in = false;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    LatticePoint a = ring[i];
    LatticePoint b = ring[(i + 1) % ring.size()];
    const Step depth = keep_above ? a.*across - border : border - a.*across;
    if (depth >= 0) part.push_back(a);
    reaches_in = reaches_in || depth > 0;
    // In one order, so that two rings that share the edge round its crossing alike.
    if (a.*across > b.*across) std::swap(a, b);
    if (a.*across >= border || b.*across <= border) continue;
    const double share = static_cast<double>(border - a.*across) / static_cast<double>(b.*across - a.*across);
    a.*along += std::llround(static_cast<double>(b.*along - a.*along) * share);
    a.*across = border;
    part.push_back(a);
  }
  if (!reaches_in) part.clear();
  return part;
}

void append_edges(const Ring& ring, std::vector<LatticeEdge>& edges) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const LatticePoint next = ring[(i + 1) % ring.size()];
    edges.push_back({next.X, next.Y, ring[i].X, ring[i].Y});
  }
}

void cancel_edges(std::vector<LatticeEdge>& edges) {
  std::vector<Change> level;
  std::vector<Change> upright;
  std::vector<LatticeEdge> kept;
  for (const LatticeEdge& edge : edges) {
    if (edge.from_y == edge.to_y) {
      level.push_back({edge.from_y, edge.from_x, 1});
      level.push_back({edge.from_y, edge.to_x, -1});
    } else if (edge.from_x == edge.to_x) {
      upright.push_back({edge.from_x, edge.from_y, 1});
      upright.push_back({edge.from_x, edge.to_y, -1});
    } else {
      kept.push_back(edge);
    }
  }
  sweep(level, [&](Step y, Step from, Step to) { kept.push_back({from, y, to, y}); });
  sweep(upright, [&](Step x, Step from, Step to) { kept.push_back({x, from, x, to}); });
  edges = std::move(kept);
}

void simplify(std::vector<DVec2>& points, double tolerance) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    while (count >= 2 && distance_to_line(points[count - 2], points[i], points[count - 1]) <= rounding) --count;
    points[count++] = points[i];
  }
  points.resize(count);
  if (tolerance <= 0 || count < 3) return;

  // A piece at a time, since the method's worst case is quadratic.
  constexpr std::size_t piece = 256;
  std::vector<DVec2> kept{points.front()};
  for (std::size_t first = 0; first + 1 < count; first += piece) {
    keep_corners(points, first, std::min(first + piece, count - 1), tolerance, kept);
  }
  points = std::move(kept);
}

Rings crack_fillers(const Rings& solids, double width) {
  std::vector<LatticeEdge> edges;
  for (const Ring& ring : solids) append_edges(ring, edges);
  cancel_edges(edges);
  std::ranges::sort(edges);
  const BoundsTree tree = tree_of(edges);
  Rings fillers;
  for (std::uint32_t index = 0; index < edges.size(); ++index) {
    tree.visit(bounds_of(edges[index]).grown(width + rounding), [&](std::uint32_t other) {
      if (other > index) fill_between(edges[index], edges[other], width, fillers);
    });
  }
  return fillers;
}

bool is_firm_corner(const LatticeEdge& in, const LatticeEdge& out, double tolerance) {
  const DVec2 a = end_of(in) - start_of(in);
  const DVec2 b = end_of(out) - start_of(out);
  return std::abs(cross(a, b)) > (2 * tolerance + 10 * rounding) * std::max(glm::length(a), glm::length(b));
}

std::vector<OutlineEdge> trace_outline(std::vector<LatticeEdge> edges, double tolerance) {
  std::ranges::stable_sort(edges);
  std::vector<bool> starts_run(edges.size(), true);
  std::vector<bool> ends_run(edges.size());
  for (std::size_t index = 0; index < edges.size(); ++index) {
    const auto [first, end] = onward(edges, edges[index]);
    ends_run[index] = end == first + 1 && is_firm_corner(edges[index], edges[first], tolerance);
    for (std::size_t next = first; next < end && !ends_run[index]; ++next) starts_run[next] = false;
  }

  std::vector<OutlineEdge> outline;
  outline.reserve(edges.size());
  std::vector<bool> used(edges.size());
  std::vector<DVec2> run;
  // What the runs leave over are rings without a firm corner.
  for (const bool rings : {false, true}) {
    for (std::size_t first = 0; first < edges.size(); ++first) {
      if (used[first] || !(rings || starts_run[first])) continue;
      run.assign(1, start_of(edges[first]));
      for (std::size_t index = first; index < edges.size(); index = follower(edges, used, edges[index])) {
        used[index] = true;
        run.push_back(end_of(edges[index]));
        if (ends_run[index] || run.back() == run.front()) break;
      }
      add_run(run, tolerance, outline);
    }
  }
  return outline;
}

}  // namespace wend::platformer
