// A local search. Faces are visited in order of their numbers and every edit makes new ones, so each edit is tried
// once, when the newest of its faces is visited.
#include <algorithm>
#include <array>
#include <cmath>

#include "bake/refine/border_corners.hpp"
#include "bake/refine/editor.hpp"
#include "bake/refine/face_group.hpp"
#include "bake/regions/convex_cut.hpp"

namespace wend::baking {
namespace {

// The console's record sizes.
constexpr int region_bytes = 84;
constexpr int portal_bytes = 20;
// Cells. Faces grow no wider than this, so that an edit's effects stay local however large the world.
constexpr int widest_face = 4 * tile_cells;
constexpr std::size_t largest_group = 8;
// A new cut that saves no bytes must shorten the portals to this share. That undoes slivers.
constexpr double worthwhile_shortening = 0.95;

struct Cost {
  int bytes = 0;
  int wall_edges = 0;
  double portal_length = 0;

  void add(const Ring& ring) {
    bytes += region_bytes + portal_bytes * portal_count(ring);
    wall_edges += static_cast<int>(ring.size()) - portal_count(ring);
    for (std::size_t i = 0; i < ring.size(); ++i) {
      if (ring[i].beyond == wall) continue;
      portal_length += std::sqrt(static_cast<double>(distance_squared(ring[i].at, ring[after(ring, i)].at)));
    }
  }
  [[nodiscard]] bool beats(const Cost& other) const {
    if (bytes != other.bytes) return bytes < other.bytes;
    if (wall_edges != other.wall_edges) return wall_edges < other.wall_edges;
    return portal_length < worthwhile_shortening * other.portal_length;
  }
};

class Merger {
 public:
  explicit Merger(Editor& editor) : editor_(editor), grid_(editor.grid), mesh_(editor.mesh) {}

  void improve(Index face) {
    const std::size_t trace_count = mesh_.traces.size();
    const Ring ring = mesh_.faces[face].ring;
    const auto merges = [&](const Corner& corner) { return corner.beyond < face && merge(face, corner.beyond); };
    const auto collapses = [&](const Corner& corner) { return collapse(face, corner.at); };
    if (std::ranges::any_of(ring, merges) || recut(face) || std::ranges::any_of(ring, collapses)) return;
    if (tidy(face, false) || tidy(face, true)) return;
    mesh_.traces.resize(trace_count);
  }

 private:
  bool merge(Index face, Index neighbour) {
    const std::array pair{face, neighbour};
    std::vector<Ring> loops = group_outline(mesh_, pair);
    if (loops.size() != 1) return false;  // Two portals join the pair, with a slit between them.
    BorderCorners(grid_, mesh_, loops).reduce();
    return is_convex(loops.front()) && within_limits(loops.front()) && commit(pair, std::move(loops));
  }

  bool tidy(Index face, bool sharpen) {
    std::vector<Ring> loops{mesh_.faces[face].ring};
    BorderCorners corners(grid_, mesh_, loops);
    if (sharpen) corners.sharpen();
    corners.reduce();
    return loops.front().size() < mesh_.faces[face].ring.size() && is_convex(loops.front()) &&
           within_limits(loops.front()) && commit({&face, 1}, std::move(loops));
  }

  [[nodiscard]] bool on_plane(const Face& face, const Plane& plane) const {
    return std::ranges::all_of(face.ring, [&](const Corner& corner) {
      const DVec2 at = grid_.metres(corner.at);
      return std::abs(face.floor->plane.height(at) - plane.height(at)) <=
             std::min(grid_.settings.max_plane_error, grid_.same_storey() / 2);
    });
  }

  /// Cuts a group of faces on one plane anew, which forgets the patches, seams and splits that shaped them.
  bool recut(Index face) {
    const Plane plane = mesh_.faces[face].floor->plane;
    std::vector<Index> group{face};
    for (std::size_t next = 0; next < group.size(); ++next) {
      for (const Corner& corner : mesh_.faces[group[next]].ring) {
        if (group.size() == largest_group || corner.beyond >= mesh_.faces.size()) continue;
        if (std::ranges::find(group, corner.beyond) != group.end()) continue;
        if (on_plane(mesh_.faces[corner.beyond], plane)) group.push_back(corner.beyond);
      }
    }
    if (group.size() == 1) return false;
    // A smaller group may succeed where one of the far faces spoils the whole.
    for (const std::size_t size : {largest_group, largest_group / 2, std::size_t{3}, std::size_t{2}}) {
      if (size != largest_group && size >= group.size()) continue;
      while (group.size() > size) group.pop_back();
      std::vector<Ring> loops = group_outline(mesh_, group);
      BorderCorners(grid_, mesh_, loops).reduce();
      std::optional<std::vector<Ring>> rings = cut_convex(loops);
      if (rings && is_cheaper(*rings, group) && commit(group, std::move(*rings))) return true;
    }
    return false;
  }

  /// Takes a point out of the mesh by sliding it along one of its edges.
  bool collapse(Index face, Point centre) {
    const Star star = star_of(mesh_, face, centre);
    if (star.on_seam || std::ranges::max(star.faces) != face) return false;
    std::vector<Ring> outline;
    for (const Point target : star.spokes) {
      std::optional<std::vector<Ring>> rings = slide(star, centre, target);
      if (!rings) continue;
      if (outline.empty()) {
        outline = group_outline(mesh_, star.faces);
        if (outline.size() != 1) return false;
        const std::size_t corner = find_corner(outline[0], centre);
        if (star.on_wall && !BorderCorners(grid_, mesh_, outline).drop(outline[0], corner)) return false;
      }
      if (label_edges(*rings, outline[0]) && commit(star.faces, std::move(*rings))) return true;
    }
    return false;
  }

  [[nodiscard]] std::optional<std::vector<Ring>> slide(const Star& star, Point centre, Point target) const {
    std::vector<Ring> rings;
    for (const Index face : star.faces) {
      Ring ring = mesh_.faces[face].ring;
      const std::size_t corner = find_corner(ring, centre);
      if (ring[before(ring, corner)].at == target || ring[after(ring, corner)].at == target) {
        ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(corner));
      } else {
        ring[corner].at = target;
      }
      if (ring.size() < 3) continue;
      if (!is_convex(ring)) return std::nullopt;
      rings.push_back(std::move(ring));
    }
    return rings;
  }

  /// Gives the rings the outline's edges. Fails unless they have them all and keep to the limits.
  static bool label_edges(std::vector<Ring>& rings, const Ring& outline) {
    std::size_t found = 0;
    for (Ring& ring : rings) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const std::size_t own = find_corner(outline, ring[i].at);
        const bool outer = own < outline.size() && outline[after(outline, own)].at == ring[after(ring, i)].at;
        ring[i] = outer ? outline[own] : Corner{ring[i].at, new_face};
        found += outer ? 1 : 0;
      }
    }
    return found == outline.size() && std::ranges::all_of(rings, within_limits);
  }

  [[nodiscard]] bool is_cheaper(const std::vector<Ring>& rings, std::span<const Index> group) const {
    Cost before;
    Cost after;
    for (const Index face : group) before.add(mesh_.faces[face].ring);
    for (const Ring& ring : rings) after.add(ring);
    return after.beats(before);
  }

  [[nodiscard]] bool too_wide(const Ring& ring) const {
    const auto width = [&](std::int32_t Point::*axis) {
      const auto [low, high] = std::ranges::minmax(ring, {}, [&](const Corner& corner) { return corner.at.*axis; });
      return (high.at.*axis - low.at.*axis) * grid_.unit;
    };
    return std::max(width(&Point::x), width(&Point::z)) > (widest_face + 1) * grid_.cell;
  }

  bool commit(std::span<const Index> group, std::vector<Ring> rings) {
    if (std::ranges::any_of(rings, [&](const Ring& ring) { return too_wide(ring); })) return false;
    // The largest is the likeliest to fail.
    std::ranges::stable_sort(rings, std::greater{}, twice_area);
    std::vector<Face> faces;
    for (Ring& ring : rings) {
      Face& face = faces.emplace_back(mesh_.derive(grid_, std::move(ring), group));
      const FloorFit& floor = editor_.fit(face);
      if (!floor.holds && editor_.bound_floors) return false;
      if (editor_.zones.crossed_border(editor_.fitter.footprint().outline, floor.plane)) return false;
    }
    mesh_.replace(group, std::move(faces));
    return true;
  }

  Editor& editor_;
  const Grid& grid_;
  Mesh& mesh_;
};

}  // namespace

void merge_faces(Editor& editor, Index first) {
  Merger merger(editor);
  for (Index face = first; face < editor.mesh.faces.size(); ++face) {
    if (editor.mesh.faces[face].alive()) merger.improve(face);
  }
}

}  // namespace wend::baking
