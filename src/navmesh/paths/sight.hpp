#pragma once

#include <cmath>

#include "navmesh/paths/cells.hpp"

// Sight is passed from cell to cell as wedges between rays through vertices. Every test is a cross product of the
// mesh's own points, so no error builds up along the way.
namespace wend::navigation {

/// The directions from `first` turning inward to `last`, at most half a turn. A zero vector leaves that side open.
struct Wedge {
  DVec2 first{0};
  DVec2 last{0};

  /// With its sides, and room for rounding.
  [[nodiscard]] bool contains(DVec2 direction) const {
    const auto size = [](DVec2 vector) { return std::abs(vector.x) + std::abs(vector.y); };
    const double slack = -1e-12 * size(direction);
    return cross(first, direction) >= slack * size(first) && cross(direction, last) >= slack * size(last);
  }

  /// Narrows to what passes through an edge seen from `root`. False if that has no width.
  bool narrow(DVec2 root, const CellEdge& edge) {
    const DVec2 from = edge.from - root;
    const DVec2 to = edge.to - root;
    if (cross(from, to) <= 0) return false;
    if (cross(first, from) >= 0) first = from;
    if (cross(to, last) >= 0) last = to;
    // A width that is only rounding could circle for ever round vertices that lie in a row with the root.
    return cross(first, last) > 1e-14 * glm::dot(first, last);
  }
};

/// Sight from one point passes fewer edges than this. The bound keeps a mesh that rounding has folded from taking for
/// ever.
[[nodiscard]] inline std::size_t most_windows(const Cells& mesh) { return 16 * mesh.edges.size(); }

/// Calls `visit(cell, wedge)` for what a taut line can go on to, after it has come from the direction `back` to the
/// start of `arrival`, within that edge's cell. That is the shadow of the walls there, and of cells that are not
/// `open`.
template <class Open, class Visit>
void visit_shadow(const Cells& mesh, Index arrival, DVec2 back, Open open, Visit visit) {
  const DVec2 pivot = mesh.edges[arrival].from;
  for (const bool inward : {true, false}) {
    bool in_shadow = false;
    Index spoke = arrival;
    do {
      const CellEdge& leaving = mesh.edges[spoke];
      const CellEdge& far = inward ? mesh.edges[leaving.previous] : leaving;
      const DVec2 reach = (inward ? far.from : far.to) - pivot;
      const double side = inward ? cross(back, reach) : cross(reach, back);
      // A far side along `back` itself, give or take rounding, is no turn at all.
      const bool past = side <= std::min(0.0, -1e-9 * glm::dot(back, reach));
      if (in_shadow) {
        visit(leaving.cell, Wedge{});
      } else if (past) {
        visit(leaving.cell, inward ? Wedge{.first = -back} : Wedge{.last = -back});
        in_shadow = true;
      }
      if (far.beyond == none || !open(far.beyond)) break;
      spoke = inward ? far.twin : mesh.edges[far.twin].next;
    } while (spoke != arrival);
  }
}

}  // namespace wend::navigation
