#pragma once

#include <cstdint>
#include <vector>

#include "navmesh/paths/query.hpp"
#include "navmesh/paths/sight.hpp"
#include "wend/core/internal/graph_search.hpp"

namespace wend::navigation {

/// Polyanya (Cui, Harabor and Grastien 2017): A* over the stretches of edges that can be seen from a turning point.
/// Turning points and links' ends are nodes of their own, so each is expanded once, by its best way there.
class ExactSearch {
 public:
  /// The query's costs must be uniform. It must outlive the search.
  void begin(const Query& query);
  /// Takes its expansions from `budget`. Returns whether it is done, and then has filled `route`.
  bool advance(std::size_t& budget, Route& route);

 private:
  enum class Kind : std::uint8_t { start, turn, link_entry, link_exit, goal };

  /// A point on a path.
  struct Root {
    DVec2 at{};
    double cost = 0;
    Index parent = none;
    Index instance = 0;
    Index subject = 0;  ///< A turn's edge in the cell that it was seen in, a link end, or a goal.
    Index node = 0;
    Kind kind = Kind::start;
  };
  /// What a root sees of a cell.
  struct Window {
    Wedge wedge;
    Index root = 0;
    Index cell = 0;
  };
  struct Best {
    double cost = unbounded;
  };

  void offer(Root root);
  void expand(Index index);
  void look(Window window);
  void offer_targets(const Window& window, const Root& root, const Instance& instance);
  [[nodiscard]] bool can_turn_at(const Instance& instance, const CellEdge& edge) const;
  [[nodiscard]] double estimate(const Root& root, const Wedge& wedge, const CellEdge& edge) const;
  void trace(Index last, Route& route) const;

  const Query* query_ = nullptr;
  const MapState* map_ = nullptr;
  std::vector<Root> roots_;
  std::vector<Window> windows_;
  internal::OpenList open_;
  internal::NodeTable<Best> best_;  ///< Of each vertex, then each link end, then the goals as one.
};

}  // namespace wend::navigation
