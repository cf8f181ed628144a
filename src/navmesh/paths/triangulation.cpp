#include "navmesh/paths/triangulation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace wend::navigation {
namespace {

constexpr int most_rounds = 12;
constexpr std::size_t most_flips_an_edge = 32;
// The sine of the thinnest angle that an edit may make.
constexpr double thinnest = 1e-9;

using T = Triangulation;

bool turns_inward(DVec2 a, DVec2 b, DVec2 c) {
  return cross(b - a, c - a) > thinnest * std::max({squared(b - a), squared(c - a), squared(c - b)});
}

void pair_up(T& mesh, Index a, Index b) {
  if (a != none) mesh.twins[a] = b;
  if (b != none) mesh.twins[b] = a;
}

void pair_portals(const FloorIndex& floors, T& mesh) {
  for (Index region = 0; region < floors.size(); ++region) {
    for (Index own = 0; own < floors[region].border_count; ++own) {
      const Border& portal = floors.borders(region)[own];
      const Index edge = 3 * (floors[region].first_border + own);
      // The twin is looked for in the smaller region.
      if (portal.beyond == none || mesh.twins[edge] != none) continue;
      if (floors[portal.beyond].border_count > floors[region].border_count) continue;
      const std::span<const Border> others = floors.borders(portal.beyond);
      const auto twin = std::ranges::min_element(others, {}, [&](const Border& other) {
        return other.beyond == region ? squared(other.from - portal.to) + squared(other.to - portal.from) : unbounded;
      });
      const Index other = 3 * (floors[portal.beyond].first_border + static_cast<Index>(twin - others.begin()));
      if (mesh.twins[other] == none) pair_up(mesh, edge, other);
    }
  }
}

/// The half-edges that start where `edge` does, in turning order, and from the wall if there is one.
void gather_star(const T& mesh, Index edge, std::vector<Index>& star) {
  Index first = edge;
  while (mesh.twins[first] != none && (first = T::next(mesh.twins[first])) != edge) {
  }
  star.assign(1, first);
  for (Index spoke = mesh.twins[T::previous(first)]; spoke != none && spoke != first;
       spoke = mesh.twins[T::previous(spoke)]) {
    star.push_back(spoke);
  }
}

/// A fan round each region's centre. Corners are one vertex only if portals join them, so a path cannot squeeze between
/// two walls that touch at a point.
T fan_regions(const FloorIndex& floors) {
  T mesh;
  std::vector<std::pair<DVec2, Index>> starts;
  for (Index region = 0; region < floors.size(); ++region) {
    const std::span<const Border> borders = floors.borders(region);
    const Index first = 3 * floors[region].first_border;
    mesh.twins.resize(first + 3 * borders.size(), none);
    for (Index i = 0; i < borders.size(); ++i) {
      starts.insert(starts.end(),
                    {{borders[i].from, region}, {borders[i].to, region}, {floors[region].centre, region}});
      pair_up(mesh, first + 3 * i + 1, first + 3 * ((i + 1) % count_of(borders)) + 2);
      mesh.zones.push_back(floors[region].zone);
    }
  }
  pair_portals(floors, mesh);

  mesh.origins.assign(starts.size(), none);
  std::vector<Index> star;
  for (Index edge = 0; edge < starts.size(); ++edge) {
    if (mesh.origins[edge] != none) continue;
    gather_star(mesh, edge, star);
    for (const Index spoke : star) mesh.origins[spoke] = count_of(mesh.vertices);
    mesh.vertices.push_back({starts[edge].first, starts[edge].second, edge});
  }
  return mesh;
}

class Simplifier {
 public:
  explicit Simplifier(T& mesh) : mesh_(mesh) {}

  void run() {
    for (int round = 0; round < most_rounds; ++round) {
      bool removed = false;
      for (Index vertex = count_of(mesh_.vertices); vertex-- > 0;) removed |= remove(vertex);
      restore_delaunay();
      if (!removed && round > 0) break;
    }
  }

 private:
  [[nodiscard]] DVec2 end(Index edge) const { return mesh_.start(T::next(edge)); }

  bool remove(Index vertex) {
    if (mesh_.vertices[vertex].outgoing == none) return false;
    gather_star(mesh_, mesh_.vertices[vertex].outgoing, star_);
    const auto zone = [&](Index spoke) { return mesh_.zones[spoke / 3]; };
    if (std::ranges::any_of(star_, [&](Index spoke) { return zone(spoke) != zone(star_.front()); })) return false;
    const DVec2 at = mesh_.vertices[vertex].at;
    if (mesh_.twins[star_.front()] == none) {
      const DVec2 ahead = end(star_.front()) - at;
      const DVec2 behind = mesh_.start(T::previous(star_.back())) - at;
      const double opposition = -glm::dot(ahead, behind);
      const bool straight = std::abs(cross(ahead, behind)) < 1e-13 * opposition;
      return straight && star_.size() > 1 && collapse(star_.front());
    }
    if (star_.size() < 3) return false;
    std::ranges::sort(star_, {}, [&](Index spoke) { return std::pair(squared(end(spoke) - at), spoke); });
    return std::ranges::any_of(star_, [&](Index spoke) { return collapse(spoke); });
  }

  /// Slides the star's centre along `edge` to its end, unless that would fold a triangle.
  bool collapse(Index edge) {
    const Index twin = mesh_.twins[edge];
    const auto survives = [&](Index spoke) { return spoke != edge && T::previous(spoke) != twin; };
    for (const Index spoke : star_) {
      if (survives(spoke) && !turns_inward(end(edge), end(spoke), mesh_.start(T::previous(spoke)))) return false;
    }
    const Index target = mesh_.origins[T::next(edge)];
    mesh_.vertices[mesh_.origins[edge]].outgoing = none;
    for (const Index gone : {edge, twin}) {
      if (gone == none) continue;
      pair_up(mesh_, mesh_.twins[T::next(gone)], mesh_.twins[T::previous(gone)]);
      mesh_.zones[gone / 3] = none;
    }
    for (const Index spoke : star_) {
      if (!survives(spoke)) continue;
      mesh_.origins[spoke] = target;
      claim_vertices(spoke);
    }
    return true;
  }

  void claim_vertices(Index edge) {
    for (const Index own : {edge, T::next(edge), T::previous(edge)}) mesh_.vertices[mesh_.origins[own]].outgoing = own;
  }

  // Lawson's flips. The bound on their number holds even if rounding makes them go round.
  void restore_delaunay() {
    std::vector<Index> pending(mesh_.origins.size());
    std::iota(pending.begin(), pending.end(), 0U);
    for (std::size_t flips = most_flips_an_edge * pending.size(); flips > 0 && !pending.empty();) {
      const Index edge = pending.back();
      pending.pop_back();
      if (mesh_.zones[edge / 3] == none || !mesh_.within_zone(edge) || !should_flip(edge)) continue;
      const Index twin = mesh_.twins[edge];
      flip(edge);
      --flips;
      pending.insert(pending.end(), {edge, T::next(edge), twin, T::next(twin)});
    }
  }

  [[nodiscard]] bool should_flip(Index edge) const {
    const DVec2 a = mesh_.start(edge);
    const DVec2 b = end(edge);
    const DVec2 c = mesh_.start(T::previous(edge));
    const DVec2 d = mesh_.start(T::previous(mesh_.twins[edge]));
    // The two angles that face the edge add up to more than a straight one.
    const double first = cross(a - c, b - c) * glm::dot(b - d, a - d);
    const double second = glm::dot(a - c, b - c) * cross(b - d, a - d);
    if (first + second >= -thinnest * (std::abs(first) + std::abs(second))) return false;
    return turns_inward(d, b, c) && turns_inward(c, a, d);
  }

  /// From triangles (a, b, c) and (b, a, d) to (d, b, c) and (c, a, d).
  void flip(Index edge) {
    const Index twin = mesh_.twins[edge];
    const Index beyond_ca = mesh_.twins[T::previous(edge)];
    const Index beyond_db = mesh_.twins[T::previous(twin)];
    mesh_.origins[edge] = mesh_.origins[T::previous(twin)];
    mesh_.origins[twin] = mesh_.origins[T::previous(edge)];
    pair_up(mesh_, edge, beyond_db);
    pair_up(mesh_, twin, beyond_ca);
    pair_up(mesh_, T::previous(edge), T::previous(twin));
    claim_vertices(edge);
    claim_vertices(twin);
  }

  T& mesh_;
  std::vector<Index> star_;
};

}  // namespace

Triangulation triangulate(const FloorIndex& floors) {
  Triangulation mesh = fan_regions(floors);
  Simplifier(mesh).run();
  return mesh;
}

}  // namespace wend::navigation
