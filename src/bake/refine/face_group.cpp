#include "bake/refine/face_group.hpp"

#include <algorithm>

#include "bake/regions/wall_fit.hpp"

namespace wend::baking {
namespace {

/// Whether the edge from `a` to `c` could replace the two through `b` without passing over any of the loops.
bool shortcut_is_clear(const std::vector<Ring>& loops, Point a, Point b, Point c) {
  const std::int64_t bend = turn(a, b, c);
  if (bend == 0) return true;
  const auto same_side = [&](std::int64_t side) { return side == 0 || (side > 0) == (bend > 0); };
  int corners_at_b = 0;
  for (const Ring& ring : loops) {
    for (const Corner& corner : ring) {
      const Point at = corner.at;
      corners_at_b += at == b ? 1 : 0;
      if (at == a || at == b || at == c) continue;
      if (same_side(turn(a, b, at)) && same_side(turn(b, c, at)) && same_side(turn(c, a, at))) return false;
    }
  }
  return corners_at_b == 1;
}

}  // namespace

std::vector<Ring> group_outline(const Mesh& mesh, std::span<const Index> group) {
  const auto inside = [&](const Corner& corner) { return std::ranges::find(group, corner.beyond) != group.end(); };
  std::vector<Ring> loops;
  std::vector<const Corner*> used;
  for (const Index first_face : group) {
    for (const Corner& first : mesh.faces[first_face].ring) {
      if (inside(first) || std::ranges::find(used, &first) != used.end()) continue;
      Ring& loop = loops.emplace_back();
      const Ring* ring = &mesh.faces[first_face].ring;
      std::size_t i = &first - ring->data();
      do {
        used.push_back(&(*ring)[i]);
        loop.push_back((*ring)[i]);
        i = after(*ring, i);
        while (inside((*ring)[i])) {
          const Corner& pivot = (*ring)[i];
          ring = &mesh.faces[pivot.beyond].ring;
          i = find_corner(*ring, pivot.at);
        }
      } while (&(*ring)[i] != &first);
    }
  }
  return loops;
}

bool drop_border_corner(const Grid& grid, Mesh& mesh, std::vector<Ring>& loops, std::size_t loop, std::size_t corner) {
  Ring& ring = loops[loop];
  Corner& previous = ring[before(ring, corner)];
  const Point next = ring[after(ring, corner)].at;
  if (ring.size() <= 3 || previous.beyond != ring[corner].beyond) return false;
  if (previous.beyond == wall) {
    // The corner lies by the trace, so this spares joining the traces in most cases.
    const double too_far = (grid.settings.max_simplify_error + 2) * 2 * grid.cell / grid.unit;
    const auto bend = static_cast<double>(turn_at(ring, corner));
    if (bend * bend > too_far * too_far * static_cast<double>(distance_squared(previous.at, next))) return false;
    WallTrace joined = mesh.traces[previous.trace];
    joined.insert(joined.end(), mesh.traces[ring[corner].trace].begin(), mesh.traces[ring[corner].trace].end());
    if (!edge_fits_wall(grid, previous.at, next, joined)) return false;
    if (!shortcut_is_clear(loops, previous.at, ring[corner].at, next)) return false;
    previous.trace = count_of(mesh.traces);
    mesh.traces.push_back(std::move(joined));
  } else if (previous.beyond != seam || turn_at(ring, corner) != 0) {
    return false;
  }
  ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(corner));
  return true;
}

void drop_border_corners(const Grid& grid, Mesh& mesh, std::vector<Ring>& loops) {
  for (std::size_t loop = 0; loop < loops.size(); ++loop) {
    for (std::size_t corner = 0; corner < loops[loop].size();) {
      if (!drop_border_corner(grid, mesh, loops, loop, corner)) ++corner;
    }
  }
}

Star star_of(const Mesh& mesh, Index face, Point centre) {
  Star star{{face}};
  for (const bool forward : {true, false}) {
    for (Index current = face;;) {
      const Ring& ring = mesh.faces[current].ring;
      const std::size_t corner = find_corner(ring, centre);
      const Point spoke = ring[forward ? after(ring, corner) : before(ring, corner)].at;
      current = ring[forward ? corner : before(ring, corner)].beyond;
      if (current == wall || current == seam) {
        if (forward) star.spokes.clear();
        star.spokes.push_back(spoke);
        (current == wall ? star.on_wall : star.on_seam) = true;
        break;
      }
      if (forward) star.spokes.push_back(spoke);
      if (current == face) return star;
      star.faces.push_back(current);
    }
  }
  return star;
}

}  // namespace wend::baking
