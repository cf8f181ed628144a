#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "navmesh/paths/sight.hpp"

namespace wend::navigation {

/// The shortest distance between every two corners, and for each cell, where in it each corner can be seen and turned
/// round. A shortest path is then a few lookups. The idea is End Point Search (Shen, Cheema, Harabor and Stuckey 2020).
class CornerTable {
 public:
  /// A corner in sight of a path's end.
  struct Seen {
    Index corner = 0;
    float distance = 0;
  };
  struct Scratch {
    std::vector<Seen> from_start;
    std::vector<Seen> from_goal;
  };
  struct Route {
    double length = unbounded;
    Index first = none;  ///< Corners. None for a straight line.
    Index last = none;
  };

  /// Nothing if there are more corners than that, or too many sight lines.
  [[nodiscard]] static std::optional<CornerTable> build(const Cells& mesh, Index most_corners);

  [[nodiscard]] Route route(const Cells& mesh, Spot start, Spot goal, Scratch& scratch) const;

  /// Calls `visit(vertex)` for each turn, in order.
  template <class Visit>
  void visit_turns(const Route& route, Visit visit) const {
    for (Index corner = route.first; corner != none;
         corner = corner == route.last ? none : next_[at(route.last, corner)]) {
      visit(vertices_[corner]);
    }
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_of(vertices_, sight_starts_, sights_, distances_, next_); }

 private:
  struct Sight {
    DVec2 origin{};
    Wedge wedge;  ///< Its sides have length 1 or 0.
    Index corner = 0;
    Index cell = 0;
  };

  /// Returns the corners that it sees.
  std::vector<Index> look_from(const Cells& mesh, Index corner, const std::vector<Index>& vertex_corners);
  void measure(const Cells& mesh, const std::vector<std::vector<Index>>& seen);
  [[nodiscard]] std::span<const Seen> gather(Spot spot, std::vector<Seen>& room) const;
  [[nodiscard]] std::size_t at(Index goal, Index corner) const { return goal * vertices_.size() + corner; }

  std::vector<Index> vertices_;  ///< Of each corner.
  std::vector<Index> sight_starts_;
  std::vector<Sight> sights_;  ///< By cell.
  std::vector<float> distances_;
  std::vector<std::uint16_t> next_;  ///< The next corner toward the goal.
};

}  // namespace wend::navigation
