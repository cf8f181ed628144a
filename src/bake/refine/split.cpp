// A cut rarely meets an edge at a lattice point. It ends just inside the face instead, and the neighbour takes that
// point as a nearly flat corner of its own: so both stay convex, and they still share their edges exactly.
#include <algorithm>
#include <array>

#include "bake/refine/choose_cut.hpp"
#include "bake/refine/edge_points.hpp"
#include "bake/refine/editor.hpp"
#include "bake/refine/face_group.hpp"
#include "bake/regions/convex_cut.hpp"

namespace wend::baking {
namespace {

// Cells that a cut's end may lie from its line.
constexpr double exact_slack = 0.45;
constexpr double loose_slack = 1.5;
// A neighbour that is no longer convex must be cut in two.
constexpr double dent_cost = 5;
constexpr std::size_t ends_tried = 3;
constexpr int rescue_rounds = 6;

/// Where a cut leaves the face: at a corner, or at a new point of the edge that starts there.
struct End {
  std::size_t corner = 0;
  Point at;
  double cost = 0;
};

bool inside_other_edges(const Ring& ring, std::size_t edge, Point point) {
  const Point from = ring[edge].at;
  const Point to = ring[after(ring, edge)].at;
  if (turn(from, to, point) == 0) return true;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (i != edge && turn(ring[i].at, ring[after(ring, i)].at, point) <= 0) return false;
  }
  return true;
}

class FaceCutter {
 public:
  FaceCutter(Editor& editor, Index face, const Cut& cut)
      : grid_(editor.grid),
        mesh_(editor.mesh),
        face_(face),
        ring_(mesh_.faces[face].ring),
        cut_(cut),
        slack_((cut.exact ? exact_slack : loose_slack) * grid_.cell) {}

  bool cut() {
    Range reach;
    for (std::size_t i = 0; i < ring_.size(); ++i) reach.add(depth(i));
    if (!cut_.exact) slack_ = std::min(slack_, reach.width() / 4);
    if (reach.low >= -slack_ || reach.high <= slack_) return false;
    const std::vector<End> entries = ends_toward(1);
    const std::vector<End> exits = ends_toward(-1);
    for (const End& entry : entries) {
      for (const End& exit : exits) {
        if (apply({entry, exit})) return true;
      }
    }
    return false;
  }

 private:
  [[nodiscard]] double depth(std::size_t corner) const { return cut_.line.depth(grid_.metres(ring_[corner].at)); }

  /// The choices for the end where the ring passes to the side of the cut with this sign, the best first.
  [[nodiscard]] std::vector<End> ends_toward(double sign) const {
    std::size_t from = 0;
    while (sign * depth(from) >= -slack_) ++from;
    while (sign * depth(after(ring_, from)) <= 0) from = after(ring_, from);
    const std::size_t to = after(ring_, from);
    const std::size_t nearer = std::abs(depth(from)) <= std::abs(depth(to)) ? from : to;
    if (std::abs(depth(nearer)) <= slack_) return {{nearer, ring_[nearer].at}};

    const Point a = ring_[from].at;
    const Point b = ring_[to].at;
    const DVec2 crossing = glm::mix(grid_.metres(a), grid_.metres(b), depth(from) / (depth(from) - depth(to)));
    std::vector<End> ends;
    for (const Point point : points_along(grid_, a, b, crossing, static_cast<int>(slack_ / grid_.unit) + 2)) {
      const double miss = cut_.line.depth(grid_.metres(point)) / slack_;
      const double offset = offset_from(a, b, point);
      if (offset > 0 && !inside_other_edges(ring_, from, point)) continue;
      const std::optional<double> upset = neighbour_cost(from, point);
      if (upset) ends.push_back({from, point, miss * miss * miss * miss * 2 + std::abs(offset) + *upset});
    }
    std::ranges::stable_sort(ends, {}, &End::cost);
    ends.resize(std::min(ends.size(), ends_tried));
    return ends;
  }

  [[nodiscard]] std::optional<double> neighbour_cost(std::size_t edge, Point point) const {
    const Point a = ring_[edge].at;
    const Point b = ring_[after(ring_, edge)].at;
    const std::int64_t side = turn(a, b, point);
    if (side == 0) return -0.5;
    if (ring_[edge].beyond == wall) return 0;
    const Ring& other = mesh_.faces[ring_[edge].beyond].ring;
    const std::size_t twin = find_corner(other, b);
    if (side < 0) return inside_other_edges(other, twin, point) ? std::optional(dent_cost) : std::nullopt;
    const bool convex = turn(other[before(other, twin)].at, b, point) >= 0 &&
                        turn(point, a, other[after(other, after(other, twin))].at) >= 0;
    return convex ? 0 : dent_cost;
  }

  [[nodiscard]] bool is_new(const End& end) const { return end.at != ring_[end.corner].at; }

  bool apply(std::array<End, 2> ends) {
    if (ends[0].corner == ends[1].corner || ends[0].at == ends[1].at) return false;
    if (ends[0].corner < ends[1].corner) std::swap(ends[0], ends[1]);  // Inserting then moves no later corner.
    Ring whole = ring_;
    for (const End& end : ends) {
      if (is_new(end)) insert_corner(grid_, mesh_, whole, end.corner, end.at);
    }
    const std::size_t first = find_corner(whole, ends[0].at);
    const std::size_t second = find_corner(whole, ends[1].at);
    std::vector<Ring> halves;
    for (Ring half : {slice(whole, first, second), slice(whole, second, first)}) {
      if (!is_convex(half)) return false;
      cut_to_limits(std::move(half), halves);
    }

    std::vector<Index> replaced{face_};
    std::vector<Face> faces;
    for (const End& end : ends) {
      const Index neighbour = ring_[end.corner].beyond;
      if (!is_new(end) || neighbour == wall || neighbour == seam) continue;
      if (neighbour == replaced.back() || !reshape_neighbour(neighbour, end, faces)) return false;
      replaced.push_back(neighbour);
    }
    for (Ring& half : halves) faces.push_back(mesh_.derive(grid_, std::move(half), {&face_, 1}));
    mesh_.replace(replaced, faces);
    return true;
  }

  bool reshape_neighbour(Index neighbour, const End& end, std::vector<Face>& faces) const {
    const Point edge_end = ring_[after(ring_, end.corner)].at;
    Face face = mesh_.faces[neighbour];
    insert_corner(grid_, mesh_, face.ring, find_corner(face.ring, edge_end), end.at);
    if (turn(ring_[end.corner].at, edge_end, end.at) == 0 && within_limits(face.ring)) {
      faces.push_back(std::move(face));  // The same shape, so its floor stands.
      return true;
    }
    std::optional<std::vector<Ring>> parts = cut_convex({&face.ring, 1});
    if (!parts) return false;
    for (Ring& part : *parts) faces.push_back(mesh_.derive(grid_, std::move(part), std::array{neighbour, face_}));
    return true;
  }

  const Grid& grid_;
  Mesh& mesh_;
  Index face_;
  Ring ring_;
  Cut cut_;
  double slack_;
};

void split_unfitted(Editor& editor, Index first) {
  for (Index index = first; index < editor.mesh.faces.size(); ++index) {
    Face& face = editor.mesh.faces[index];
    if (!face.alive() || face.floor) continue;
    const FloorFit floor = editor.fit(face);
    const Footprint& footprint = editor.fitter.footprint();
    const auto cut_along = [&](const Cut& cut) { return FaceCutter(editor, index, cut).cut(); };
    const std::optional<HalfPlane> border = editor.zones.crossed_border(footprint.outline, floor.plane);
    if (border && cut_along({*border, true})) continue;
    if (floor.holds || !editor.bound_floors) continue;
    for (const Cut& cut : choose_cuts(footprint, editor.fitter.band(), editor.grid.cell)) {
      if (cut_along(cut)) break;
    }
  }
}

/// Shares out a face's floor anew with a neighbour's, across the longest edge where that changes anything.
void dissolve(Editor& editor, Index face) {
  Mesh& mesh = editor.mesh;
  const Ring ring = mesh.faces[face].ring;
  std::vector<Index> edges = indices_below(count_of(ring));
  std::ranges::stable_sort(edges, std::greater{},
                           [&](Index edge) { return distance_squared(ring[edge].at, ring[after(ring, edge)].at); });
  for (const Index edge : edges) {
    if (ring[edge].beyond == wall || ring[edge].beyond == seam) continue;
    const std::array pair{face, ring[edge].beyond};
    std::optional<std::vector<Ring>> parts = cut_convex(group_outline(mesh, pair));
    const auto unchanged = [&](const Ring& part) {
      return std::ranges::is_permutation(part, ring, {}, &Corner::at, &Corner::at);
    };
    if (!parts || std::ranges::any_of(*parts, unchanged)) continue;
    std::vector<Face> faces;
    for (Ring& part : *parts) faces.push_back(mesh.derive(editor.grid, std::move(part), pair));
    return mesh.replace(pair, faces);
  }
}

}  // namespace

void split_faces(Editor& editor, Index first) {
  split_unfitted(editor, first);
  // A sliver may hold no lattice point that a cut could end at. As part of its neighbour it does.
  for (int round = 0; round < rescue_rounds && editor.bound_floors; ++round) {
    const Index end = count_of(editor.mesh.faces);
    for (Index index = std::exchange(first, end); index < end; ++index) {
      if (editor.mesh.faces[index].alive() && !editor.mesh.faces[index].floor->holds) dissolve(editor, index);
    }
    split_unfitted(editor, end);
  }
}

}  // namespace wend::baking
