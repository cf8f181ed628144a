#include "bake/refine/face_group.hpp"

#include <algorithm>

namespace wend::baking {

std::vector<Ring> group_outline(const Mesh& mesh, std::span<const Index> group) {
  const auto inside = [&](const Corner& corner) { return std::ranges::find(group, corner.beyond) != group.end(); };
  std::vector<Ring> loops;
  InlineVector<const Corner*, 64> used;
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

std::optional<Star> star_of(const Mesh& mesh, Index face, Point centre) {
  Star star{{face}};
  for (const bool forward : {true, false}) {
    for (Index current = face;;) {
      const Ring& ring = mesh.faces[current].ring;
      const std::size_t corner = find_corner(ring, centre);
      const Point spoke = ring[forward ? after(ring, corner) : before(ring, corner)].at;
      current = ring[forward ? corner : before(ring, corner)].beyond;
      if (current != wall && current > face) return std::nullopt;
      if (current == wall) {
        if (forward) star.spokes.clear();
        star.spokes.push_back(spoke);
        star.on_wall = true;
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
