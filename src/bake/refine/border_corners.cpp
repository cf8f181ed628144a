#include "bake/refine/border_corners.hpp"

#include <algorithm>
#include <array>

#include "bake/regions/wall_fit.hpp"

namespace wend::baking {
namespace {

/// A wall through one or two corners, and the corner that it is to go through instead.
struct Detour {
  Point from;
  Point first;
  Point last;
  Point to;
  Point through;  ///< `from`, for a straight wall.

  [[nodiscard]] bool passes_over(Point point) const {
    bool inside = false;
    for (Point a = through; const Point b : {from, first, last, to, through}) {
      if ((a.z > point.z) != (b.z > point.z) && (turn(a, b, point) > 0) == (b.z > a.z)) inside = !inside;
      a = b;
    }
    return inside || point == through;
  }

  [[nodiscard]] bool is_clear_of(const std::vector<Ring>& loops) const {
    int moved_corners = 0;  // More than its own, and loops touch there.
    for (const Ring& ring : loops) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point a = ring[i].at;
        const Point b = ring[after(ring, i)].at;
        moved_corners += a == first || a == last ? 1 : 0;
        if (a == first || a == last || b == first) continue;
        if (a != from && a != to && passes_over(a)) return false;
        if (segments_clash(through, to, a, b) || (through != from && segments_clash(from, through, a, b))) return false;
      }
    }
    return moved_corners == (first == last ? 1 : 2);
  }
};

bool between_walls(const Ring& ring, std::size_t corner) {
  return ring[corner].beyond == wall && ring[before(ring, corner)].beyond == wall;
}

/// For the same walls, and a change that leaves this many corners between their ends.
std::uint64_t change_key(const Ring& ring, std::size_t first, std::size_t last, int corners_left) {
  std::uint64_t key = Refusals::key_of(ring[before(ring, first)].at) + corners_left;
  for (const std::size_t corner : {first, last, after(ring, last)}) key = key * 31 + Refusals::key_of(ring[corner].at);
  return key;
}

/// Of the edges from the one before corner `first` to the one after `last`.
WallTrace joined_traces(const Mesh& mesh, const Ring& ring, std::size_t first, std::size_t last) {
  WallTrace joined;
  for (std::size_t i = before(ring, first); i != after(ring, last); i = after(ring, i)) {
    joined.insert(joined.end(), mesh.traces[ring[i].trace].begin(), mesh.traces[ring[i].trace].end());
  }
  return joined;
}

}  // namespace

// A corner lies by the trace, so this spares joining the traces in most cases.
bool BorderCorners::is_blunt_wall_corner(const Ring& ring, std::size_t corner) const {
  if (!between_walls(ring, corner)) return false;
  const double too_far = (grid_.settings.max_simplify_error + 2) * grid_.cell / grid_.unit;
  const auto bend = static_cast<double>(turn_at(ring, corner));
  const auto chord = static_cast<double>(distance_squared(ring[before(ring, corner)].at, ring[after(ring, corner)].at));
  return bend * bend <= too_far * too_far * chord;
}

bool BorderCorners::drop(Ring& ring, std::size_t corner) {
  if (ring.size() <= 3) return false;
  Corner& previous = ring[before(ring, corner)];
  if (is_blunt_wall_corner(ring, corner)) {
    const Point next = ring[after(ring, corner)].at;
    const std::uint64_t key = change_key(ring, corner, corner, 0);
    if (refusals_.has(key)) return false;
    WallTrace joined = joined_traces(mesh_, ring, corner, corner);
    if (!edge_fits_wall(grid_, previous.at, next, joined)) {
      refusals_.add(key);
      return false;
    }
    if (!Detour{previous.at, ring[corner].at, ring[corner].at, next, previous.at}.is_clear_of(loops_)) return false;
    previous.trace = count_of(mesh_.traces);
    mesh_.traces.push_back(std::move(joined));
  } else if (previous.beyond != seam || ring[corner].beyond != seam || turn_at(ring, corner) != 0) {
    return false;
  }
  ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(corner));
  return true;
}

/// Puts the best single corner in place of `first` and `last`, which is the same one or the next.
bool BorderCorners::replace(Ring& ring, std::size_t first, std::size_t last) {
  if (!between_walls(ring, first) || !between_walls(ring, last)) return false;
  Corner& previous = ring[before(ring, first)];
  const Point end = ring[after(ring, last)].at;
  const std::uint64_t key = change_key(ring, first, last, 1);
  if (refusals_.has(key)) return false;
  const WallTrace joined = joined_traces(mesh_, ring, first, last);
  const std::optional<WallCorner> found = find_wall_corner(grid_, previous.at, end, joined);
  if (!found || turn(previous.at, found->at, end) == 0) {
    refusals_.add(key);
    return false;
  }
  if (!Detour{previous.at, ring[first].at, ring[last].at, end, found->at}.is_clear_of(loops_)) return false;
  const auto split = joined.begin() + static_cast<std::ptrdiff_t>(found->split);
  previous.trace = count_of(mesh_.traces);
  mesh_.traces.emplace_back(joined.begin(), split);
  ring[last] = {found->at, wall, count_of(mesh_.traces)};
  mesh_.traces.emplace_back(split, joined.end());
  if (first != last) ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(first));
  return true;
}

void BorderCorners::reduce() {
  for (Ring& ring : loops_) {
    for (std::size_t corner = 0; corner < ring.size();) {
      if (!drop(ring, corner)) ++corner;
    }
    for (std::size_t corner = 0; corner < ring.size() && ring.size() > 4;) {
      const std::size_t next = after(ring, corner);
      const bool promising = is_blunt_wall_corner(ring, corner) || is_blunt_wall_corner(ring, next);
      if (!promising || !replace(ring, corner, next)) ++corner;
    }
  }
}

void BorderCorners::sharpen() {
  for (Ring& ring : loops_) {
    for (std::size_t corner = 0; corner < ring.size() && ring.size() > 3; ++corner) {
      if (!is_blunt_wall_corner(ring, corner)) continue;
      const std::size_t previous = before(ring, corner);
      const std::size_t next = after(ring, corner);
      for (const std::size_t near : {before(ring, previous), after(ring, next), previous, next}) {
        replace(ring, near, near);
      }
    }
  }
}

}  // namespace wend::baking
