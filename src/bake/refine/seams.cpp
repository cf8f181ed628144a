#include "bake/refine/seams.hpp"

#include <algorithm>
#include <tuple>

#include "bake/regions/convex_cut.hpp"

namespace wend::baking {
namespace {

/// The part of a seam edge that one face of the next tile shares, as positions along the seam.
struct Contact {
  std::int32_t low = 0;
  std::int32_t high = 0;
  Index face = 0;
};

struct SeamEdge {
  bool along_x = false;
  std::int32_t line = 0;
  std::int32_t low = 0;
  std::int32_t high = 0;
  bool rising = false;  ///< It runs from `low` to `high`.
  Index face = 0;
  std::size_t corner = 0;
  std::vector<Contact> contacts;

  [[nodiscard]] Point point(std::int32_t position) const {
    return along_x ? Point{position, line} : Point{line, position};
  }
  [[nodiscard]] bool free_between(std::int32_t from, std::int32_t to) const {
    return std::ranges::none_of(contacts, [&](const Contact& taken) { return taken.low < to && from < taken.high; });
  }
};

std::vector<SeamEdge> seam_edges(const Mesh& mesh, std::optional<SeamLine> only) {
  std::vector<SeamEdge> edges;
  for (Index face = 0; face < mesh.faces.size(); ++face) {
    const Ring& ring = mesh.faces[face].ring;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      if (ring[i].beyond != seam) continue;
      const Point a = ring[i].at;
      const Point b = ring[after(ring, i)].at;
      const bool along_x = a.z == b.z;
      const std::int32_t line = along_x ? a.z : a.x;
      if (only && (only->along_x != along_x || only->at != line)) continue;
      const auto [from, to] = along_x ? std::pair(a.x, b.x) : std::pair(a.z, b.z);
      edges.push_back({along_x, line, std::min(from, to), std::max(from, to), from < to, face, i});
    }
  }
  return edges;
}

// Both tiles saw the same cells along the seam, so only the storey is left to tell.
void find_contacts(const Grid& grid, const FaceHeight& height, std::vector<SeamEdge>& edges) {
  std::ranges::stable_sort(edges, {}, [](const SeamEdge& edge) { return std::tie(edge.along_x, edge.line, edge.low); });
  for (auto a = edges.begin(); a != edges.end(); ++a) {
    for (auto b = a + 1; b != edges.end() && b->along_x == a->along_x && b->line == a->line && b->low < a->high; ++b) {
      const std::int32_t high = std::min(a->high, b->high);
      if (a->rising == b->rising || !a->free_between(b->low, high) || !b->free_between(b->low, high)) continue;
      const DVec2 middle = (grid.metres(a->point(b->low)) + grid.metres(a->point(high))) / 2.0;
      if (!(std::abs(height(a->face, middle) - height(b->face, middle)) < grid.same_storey())) continue;
      a->contacts.push_back({b->low, high, b->face});
      b->contacts.push_back({b->low, high, a->face});
    }
  }
}

/// Replaces a seam edge by one for each contact, and walls where there is none.
void connect_edge(const Grid& grid, Mesh& mesh, SeamEdge& edge) {
  if (!edge.rising) {
    for (Contact& contact : edge.contacts) std::swap(contact.low, contact.high);
  }
  std::ranges::sort(edge.contacts, {},
                    [&](const Contact& contact) { return edge.rising ? contact.low : -contact.low; });
  Ring corners;
  std::int32_t reached = edge.rising ? edge.low : edge.high;
  const auto wall_up_to = [&](std::int32_t position) {
    if (position == reached) return;
    corners.push_back({edge.point(reached), wall, count_of(mesh.traces)});
    mesh.traces.push_back({grid.metres(edge.point(reached)), grid.metres(edge.point(position))});
  };
  for (const Contact& contact : edge.contacts) {
    wall_up_to(contact.low);
    corners.push_back({edge.point(contact.low), contact.face});
    reached = contact.high;
  }
  wall_up_to(edge.rising ? edge.high : edge.low);
  Ring& ring = mesh.faces[edge.face].ring;
  ring.insert(ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(edge.corner)), corners.begin(), corners.end());
}

/// Gives the face a new number, so that merging looks at it again, and divides it if it now has too many portals.
void renew(const Grid& grid, Mesh& mesh, Index index) {
  std::vector<Face> faces;
  if (within_limits(mesh.faces[index].ring)) {
    faces.push_back(mesh.faces[index]);
  } else {
    std::vector<Ring> parts;
    cut_to_limits(mesh.faces[index].ring, parts);
    for (Ring& part : parts) faces.push_back(mesh.derive(grid, std::move(part), {&index, 1}));
  }
  mesh.replace({&index, 1}, faces);
}

}  // namespace

std::vector<Index> connect_seams(const Grid& grid, Mesh& mesh, std::optional<SeamLine> line, const FaceHeight& height) {
  std::vector<SeamEdge> edges = seam_edges(mesh, line);
  find_contacts(grid, height, edges);
  // Backward, so that an insertion moves no corner that is still to come.
  std::ranges::sort(edges, std::greater{}, [](const SeamEdge& edge) { return std::tie(edge.face, edge.corner); });
  std::vector<Index> faces;
  for (SeamEdge& edge : edges) {
    connect_edge(grid, mesh, edge);
    faces.push_back(edge.face);
  }
  sort_unique(faces);
  return faces;
}

void join_seams(Editor& editor, std::optional<SeamLine> line) {
  Mesh& mesh = editor.mesh;
  const auto height = [&](Index face, DVec2 at) { return mesh.storey_height(editor.grid, face, at); };
  const Index first_renewed = count_of(mesh.faces);
  for (const Index face : connect_seams(editor.grid, mesh, line, height)) renew(editor.grid, mesh, face);
  split_faces(editor, first_renewed);
  merge_faces(editor, first_renewed);
}

void drop_small_islands(const Grid& grid, Mesh& mesh) {
  DisjointSets islands(count_of(mesh.faces));
  for (Index face = 0; face < mesh.faces.size(); ++face) {
    for (const Corner& corner : mesh.faces[face].ring) {
      if (corner.beyond != wall) islands.join(face, corner.beyond);
    }
  }
  std::vector<double> areas(mesh.faces.size());
  for (Index face = 0; face < mesh.faces.size(); ++face) {
    areas[islands.root(face)] += static_cast<double>(twice_area(mesh.faces[face].ring)) / 2 * grid.unit * grid.unit;
  }
  for (Index face = 0; face < mesh.faces.size(); ++face) {
    if (areas[islands.root(face)] < grid.settings.min_region_area * grid.cell * grid.cell) mesh.faces[face] = {};
  }
}

}  // namespace wend::baking
