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

bool is_border(const Corner& corner) { return corner.beyond == wall || corner.beyond == seam; }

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

/// A shape that an edit would make.
struct Trial {
  Ring* ring = nullptr;
  std::int64_t size = 0;
  std::uint64_t key = 0;
};

class Merger {
 public:
  explicit Merger(Editor& editor) : editor_(editor), grid_(editor.grid), mesh_(editor.mesh) {}

  void improve(Index face) {
    const std::size_t trace_count = mesh_.traces.size();
    const Ring ring = mesh_.faces[face].ring;
    const auto merges = [&](const Corner& corner) { return corner.beyond < face && merge(face, corner); };
    const auto collapses = [&](const Corner& corner) { return collapse(face, corner.at); };
    if (std::ranges::any_of(ring, merges) || recut(face) || std::ranges::any_of(ring, collapses)) return;
    if (tidy(face, false) || tidy(face, true)) return;
    mesh_.traces.resize(trace_count);
  }

 private:
  /// Whether the pair has a reflex corner where the edge starts that no edit of a wall or a seam could take out.
  [[nodiscard]] bool stays_reflex(Index face, std::size_t edge) const {
    const Ring& ring = mesh_.faces[face].ring;
    const Ring& other = mesh_.faces[ring[edge].beyond].ring;
    const std::size_t twin = find_corner(other, ring[edge].at);
    const Corner& previous = ring[before(ring, edge)];
    if (previous.beyond == ring[edge].beyond || (previous.beyond == wall && other[twin].beyond == wall)) return false;
    return turn(previous.at, ring[edge].at, other[after(other, twin)].at) < 0;
  }

  bool merge(Index face, const Corner& start) {
    const Index neighbour = start.beyond;
    const Ring& ring = mesh_.faces[face].ring;
    const std::size_t edge = find_corner(ring, start.at);
    if (stays_reflex(face, edge) ||
        stays_reflex(neighbour, find_corner(mesh_.faces[neighbour].ring, ring[after(ring, edge)].at))) {
      return false;
    }
    const std::array pair{face, neighbour};
    std::vector<Ring> loops = group_outline(mesh_, pair);
    if (loops.size() != 1) return false;  // Two portals join the pair, with a slit between them.
    BorderCorners(grid_, mesh_, bad_walls_, loops).reduce();
    return is_convex(loops.front()) && within_limits(loops.front()) && commit(pair, loops);
  }

  bool tidy(Index face, bool sharpen) {
    if (mesh_.faces[face].ring.size() == 3 || std::ranges::none_of(mesh_.faces[face].ring, is_border)) return false;
    std::vector<Ring> loops{mesh_.faces[face].ring};
    BorderCorners corners(grid_, mesh_, bad_walls_, loops);
    if (sharpen) corners.sharpen();
    corners.reduce();
    return loops.front().size() < mesh_.faces[face].ring.size() && is_convex(loops.front()) &&
           within_limits(loops.front()) && commit({&face, 1}, loops);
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
    FaceList group{face};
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
      // Each face of a small group comes to the same one.
      std::uint64_t key = 0;
      for (const Index member : group) key += Refusals::key_of({static_cast<std::int32_t>(member), 0});
      if (recut_groups_.has(key)) continue;
      recut_groups_.add(key);
      std::vector<Ring> loops = group_outline(mesh_, group);
      BorderCorners(grid_, mesh_, bad_walls_, loops).reduce();
      std::optional<std::vector<Ring>> rings = cut_convex(loops);
      if (rings && is_cheaper(*rings, group) && commit(group, *rings)) return true;
    }
    return false;
  }

  /// Takes a point out of the mesh by sliding it along one of its edges.
  bool collapse(Index face, Point centre) {
    const std::optional<Star> star = star_of(mesh_, face, centre);
    if (!star) return false;
    std::vector<Ring> outline;
    for (const Point target : star->spokes) {
      if (!slide(*star, centre, target)) continue;
      if (outline.empty()) {
        outline = group_outline(mesh_, star->faces);
        if (outline.size() != 1) return false;
        const std::size_t corner = find_corner(outline[0], centre);
        if (star->on_wall && !BorderCorners(grid_, mesh_, bad_walls_, outline).drop(outline[0], corner)) return false;
      }
      if (label_edges(slid_, outline[0]) && commit(star->faces, slid_)) return true;
    }
    return false;
  }

  /// Fills `slid_` with the star's rings after the move, if they stay convex.
  bool slide(const Star& star, Point centre, Point target) {
    slid_.clear();
    for (const Index face : star.faces) {
      const Ring& old = mesh_.faces[face].ring;
      const std::size_t corner = find_corner(old, centre);
      const Point previous = old[before(old, corner)].at;
      const Point next = old[after(old, corner)].at;
      const bool loses_corner = previous == target || next == target;
      if (loses_corner && old.size() == 3) continue;
      if (!loses_corner && turn(previous, target, next) < 0) return false;
      Ring& ring = slid_.emplace_back(old);
      if (loses_corner) {
        ring.erase(ring.begin() + corner);
      } else {
        ring[corner].at = target;
      }
      if (!is_convex(ring)) return false;
    }
    return true;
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

  /// The same for the same corners in any order, near the same height.
  [[nodiscard]] std::uint64_t key_of(const Ring& ring, const Face& neighbour) const {
    const double height = neighbour.floor->plane.height(grid_.metres(neighbour.ring[0].at));
    auto key = static_cast<std::uint64_t>(floor_to_whole(height / grid_.headroom));
    for (const Corner& corner : ring) key += Refusals::key_of(corner.at);
    return key;
  }

  [[nodiscard]] const Face* same_shape_in(std::span<const Index> group, const Ring& ring) const {
    for (const Index index : group) {
      const Face& face = mesh_.faces[index];
      if (face.ring.size() != ring.size() || !face.floor->holds) continue;
      const auto has = [&](const Corner& corner) { return find_corner(face.ring, corner.at) < ring.size(); };
      if (std::ranges::all_of(ring, has)) return &face;
    }
    return nullptr;
  }

  bool commit(std::span<const Index> group, std::span<Ring> rings) {
    const Face& first = mesh_.faces[group.front()];
    InlineVector<Trial, largest_group> trials;
    for (Ring& ring : rings) {
      const std::uint64_t key = key_of(ring, first);
      if (misfits_.has(key) || too_wide(ring)) return false;
      // The largest is the likeliest to fail.
      const Trial trial{&ring, twice_area(ring), key};
      trials.insert(std::ranges::upper_bound(trials, trial.size, std::greater{}, &Trial::size), trial);
    }
    fitted_.clear();
    for (const Trial& trial : trials) {
      if (const Face* same = same_shape_in(group, *trial.ring)) {
        fitted_.push_back({std::move(*trial.ring), same->pieces, same->floor});
        continue;
      }
      const FloorFit& floor = editor_.fit(fitted_.emplace_back(mesh_.derive(grid_, std::move(*trial.ring), group)));
      if ((!floor.holds && editor_.bound_floors) ||
          editor_.zones.crossed_border(editor_.fitter.footprint().outline, floor.plane)) {
        misfits_.add(trial.key);
        return false;
      }
    }
    mesh_.replace(group, fitted_);
    return true;
  }

  Editor& editor_;
  const Grid& grid_;
  Mesh& mesh_;
  std::vector<Ring> slid_;
  std::vector<Face> fitted_;
  Refusals misfits_;  ///< Shapes that no floor fitted.
  Refusals bad_walls_;
  Refusals recut_groups_;
};

}  // namespace

void merge_faces(Editor& editor, Index first) {
  Merger merger(editor);
  for (Index face = first; face < editor.mesh.faces.size(); ++face) {
    if (editor.mesh.faces[face].alive()) merger.improve(face);
  }
}

}  // namespace wend::baking
