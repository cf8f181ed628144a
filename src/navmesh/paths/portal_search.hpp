#pragma once

#include <vector>

#include "navmesh/paths/query.hpp"
#include "wend/core/internal/graph_search.hpp"

namespace wend::navigation {

/// A* over the portals between cells, and then a funnel through those that it chose. Each portal is crossed where the
/// line to the goal would cross it, not at its middle, so large cells do not mislead the search. Only junctions go
/// on the open list: dead ends are left out, and corridors are run through.
class PortalSearch {
 public:
  /// The query must outlive the search.
  void begin(const Query& query);
  /// Takes its expansions from `budget`. Returns whether it is done, and then has filled `route`.
  bool advance(std::size_t& budget, Route& route);

 private:
  /// A node is an edge that is crossed, a link end, the start or a goal, numbered in that order.
  struct Visit {
    DVec2 at{};
    double cost = unbounded;
    Index parent = none;
    Index instance = 0;
    Index first_passed = 0;  ///< In `passed_`: the edges between its parent and it.
    Index passed_count = 0;
    bool by_link = false;
    bool closed = false;
    double estimate = unbounded;  ///< For an edge: of the whole way through it.
  };

  void offer(Index node, const Visit& visit);
  void expand(Index node);
  void cross_cell(Index node, const Visit& from, Index cell, Index entry);
  void run_corridor(const Instance& instance, const CellEdge* edge, Visit visit, DVec2 aim);
  [[nodiscard]] const CellEdge* only_exit(const Instance& instance, Index cell, const CellEdge* entry) const;
  [[nodiscard]] double multiplier(const Instance& instance, Index cell) const {
    return query_->uniform ? 1 : query_->passage.multiplier(instance.cell_tags(cell));
  }
  [[nodiscard]] const Terminal& terminal(Index node) const;
  void trace(Index last, Route& route);
  void pull_string(const Terminal& from, const Terminal& to, Route& route);
  [[nodiscard]] double walk_cost(const Instance& instance, DVec2 from, DVec2 to, std::size_t first, std::size_t end,
                                 Index last_cell) const;

  const Query* query_ = nullptr;
  const MapState* map_ = nullptr;
  Index first_end_ = 0;
  Index start_node_ = 0;
  internal::OpenList open_;
  internal::NodeTable<Visit> visits_;
  std::vector<const CellEdge*> passed_;
  std::vector<Index> chain_;
  std::vector<const CellEdge*> corridor_;
};

}  // namespace wend::navigation
