#include "bake/regions/mesh.hpp"

#include <algorithm>

namespace wend::baking {
namespace {

/// The edge of `ring` from `from` to `to`.
Corner* find_edge(Ring& ring, Point from, Point to) {
  const std::size_t i = find_corner(ring, from);
  return i < ring.size() && ring[after(ring, i)].at == to ? &ring[i] : nullptr;
}

/// `std::set_union`, without its branches.
PieceList united(const PieceList& first, const PieceList& second) {
  InlineVector<Index, 64> all;
  all.resize(first.size() + second.size());
  const Index* a = first.begin();
  const Index* b = second.begin();
  Index* out = all.begin();
  while (a != first.end() && b != second.end()) {
    const Index least = *out++ = std::min(*a, *b);
    a += *a == least ? 1 : 0;
    b += *b == least ? 1 : 0;
  }
  out = std::copy(b, second.end(), std::copy(a, first.end(), out));
  PieceList result;
  result.insert(result.end(), all.begin(), out);
  return result;
}

/// Whether the plane is on the storey of every one of the faces, all over it.
bool on_one_storey(const Grid& grid, const Mesh& mesh, std::span<const Index> faces, const Plane& plane) {
  return std::ranges::all_of(faces, [&](Index index) {
    const Face& face = mesh.faces[index];
    if (!face.floor || !face.floor->holds) return false;
    const HalfPlane rise = HalfPlane::above(plane, face.floor->plane, 0);
    double farthest = 0;
    for (const Corner& corner : face.ring) farthest = std::max(farthest, std::abs(rise.depth(grid.metres(corner.at))));
    return farthest + face.floor->error < grid.same_storey() / 2;
  });
}

}  // namespace

std::vector<DVec2> outline_of(const Grid& grid, const Ring& ring) {
  std::vector<DVec2> outline;
  outline.reserve(ring.size());
  for (const Corner& corner : ring) outline.push_back(grid.metres(corner.at));
  return outline;
}

void append_surroundings(const Grid& grid, const Ring& ring, std::vector<HalfPlane>& sides) {
  InlineVector<DVec2, 2 * std::size_t{max_corners}> outline;
  for (const Corner& corner : ring) outline.push_back(grid.metres(corner.at));
  const std::size_t first = sides.size();
  sides.reserve(std::max<std::size_t>(first + ring.size() + 4, 32));
  append_sides(outline, sides);
  // The box blunts the sharp corners, which would otherwise reach far.
  for (const HalfPlane& side : Rect::around(outline).sides()) sides.push_back(side);
  for (HalfPlane& side : std::span(sides).subspan(first)) side = side.grown(piece_margin(grid));
}

void Mesh::replace(std::span<const Index> old_faces, std::span<Face> new_faces) {
  const Index first = count_of(faces);
  for (const Index old : old_faces) faces[old] = {};
  for (Face& face : new_faces) faces.push_back(std::move(face));
  for (Index index = first; index < faces.size(); ++index) {
    Ring& ring = faces[index].ring;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      Index& beyond = ring[i].beyond;
      if (beyond == wall || beyond == seam) continue;
      const auto twin_in = [&](Index other) {
        return find_edge(faces.at(other).ring, ring[after(ring, i)].at, ring[i].at);
      };
      if (beyond == new_face || !faces[beyond].alive()) {
        beyond = first;
        while (twin_in(beyond) == nullptr) ++beyond;
      }
      twin_in(beyond)->beyond = index;
    }
  }
}

Face Mesh::derive(const Grid& grid, Ring ring, std::span<const Index> parents) const {
  Face face{std::move(ring)};
  Rect reach;
  for (const Corner& corner : face.ring) {
    reach = {glm::min(reach.min, grid.metres(corner.at)), glm::max(reach.max, grid.metres(corner.at))};
  }
  reach = reach.grown(piece_margin(grid));
  std::vector<HalfPlane> shared;  // The surroundings of the face, and then of the parent.
  std::size_t own_sides = 0;
  PieceList found;
  for (const Index parent : parents) {
    shared.resize(own_sides);
    found.resize(faces[parent].pieces.size());
    std::size_t count = 0;
    for (const Index index : faces[parent].pieces) {
      const Piece& piece = surface.pieces[index];
      bool near = piece.box.overlaps(reach);
      // A ramp may be one parent's floor and another's ceiling. Where it is floor in a convex face, it is so
      // throughout.
      if (piece.layered && near && !std::ranges::binary_search(face.pieces, index) &&
          !on_one_storey(grid, *this, parents, piece.plane)) {
        if (shared.empty()) {
          append_surroundings(grid, face.ring, shared);
          own_sides = shared.size();
        }
        if (shared.size() == own_sides) append_surroundings(grid, faces[parent].ring, shared);
        near = reaches_into(surface.polygons[index], shared);
      }
      found[count] = index;
      count += near ? 1 : 0;
    }
    found.resize(count);
    face.pieces = face.pieces.empty() ? found : united(face.pieces, found);
  }
  return face;
}

double Mesh::storey_height(const Grid& grid, Index index, DVec2 at) const {
  const Face& face = faces[index];
  const bool plane_tells = face.floor && face.floor->holds && face.floor->error < (grid.headroom - grid.climb) / 8;
  return plane_tells ? face.floor->plane.height(at) : surface.height_near(face.pieces, at);
}

void Mesh::compact() {
  std::vector<Index> renumbered(faces.size());
  Index next = 0;
  for (Index index = 0; index < faces.size(); ++index) {
    if (faces[index].alive()) renumbered[index] = next++;
  }
  std::erase_if(faces, [](const Face& face) { return !face.alive(); });
  faces.shrink_to_fit();
  std::vector<WallTrace> used;
  for (Face& face : faces) {
    for (Corner& corner : face.ring) {
      if (corner.beyond == wall) {
        used.push_back(std::move(traces[corner.trace]));
        corner.trace = count_of(used) - 1;
      } else if (corner.beyond != seam) {
        corner.beyond = renumbered[corner.beyond];
      }
    }
  }
  traces = std::move(used);
}

void Mesh::append(Mesh other) {
  const Index first_face = count_of(faces);
  for (Face& face : other.faces) {
    for (Index& piece : face.pieces) piece += count_of(surface.pieces);
    for (Corner& corner : face.ring) {
      if (corner.beyond == wall) {
        corner.trace += count_of(traces);
      } else if (corner.beyond != seam) {
        corner.beyond += first_face;
      }
    }
    faces.push_back(std::move(face));
  }
  for (WallTrace& trace : other.traces) traces.push_back(std::move(trace));
  for (Index piece = 0; piece < other.surface.pieces.size(); ++piece) {
    surface.pieces.push_back(other.surface.pieces[piece]);
    surface.polygons.add(other.surface.polygons[piece]);
  }
}

}  // namespace wend::baking
