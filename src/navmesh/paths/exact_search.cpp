#include "navmesh/paths/exact_search.hpp"

#include <algorithm>

namespace wend::navigation {
namespace {

constexpr Index root_flag = 1U << 31;

}  // namespace

void ExactSearch::begin(const Query& query) {
  query_ = &query;
  map_ = query.passage.map;
  roots_.assign(1, {.at = query.start.spot.at, .instance = query.start.instance()});
  windows_.clear();
  open_.clear();
  best_.reset(map_->vertex_count + map_->ends.slot_count() + 1);
  look({{}, 0, query.start.spot.cell});
}

bool ExactSearch::advance(std::size_t& budget, Route& route) {
  for (; !open_.empty(); --budget) {
    if (budget == 0) return false;
    const Index entry = open_.pop().node;
    const Index index = entry & ~root_flag;
    if (entry == index) {
      look(windows_[index]);
    } else if (roots_[index].kind == Kind::goal) {
      trace(index, route);
      break;
    } else if (roots_[index].cost == best_[roots_[index].node].cost) {
      expand(index);
    }
  }
  return true;
}

void ExactSearch::offer(Root root) {
  double& best = best_[root.node].cost;
  if (root.cost >= best) return;
  best = root.cost;
  double remaining = query_->estimate(root.instance, root.at);
  if (root.kind == Kind::turn) {
    const Index vertex = root.node - map_->instances.at(root.instance)->first_vertex;
    remaining = std::max(remaining, query_->round_walls(vertex, vertex, 0));
  }
  open_.push(root.cost + remaining, count_of(roots_) | root_flag);
  roots_.push_back(root);
}

void ExactSearch::expand(Index index) {
  const Root root = roots_[index];
  const Instance& instance = *map_->instances.at(root.instance);
  const Passage& passage = query_->passage;
  if (root.kind == Kind::turn) {
    visit_shadow(
        instance.cells(), root.subject, roots_[root.parent].at - root.at,
        [&](Index cell) { return passage.is_open(instance, cell); },
        [&](Index cell, const Wedge& wedge) {
          look({wedge, index, cell});
        });
    return;
  }
  const Terminal& here = *map_->ends.at(root.subject)->at;
  if (root.kind == Kind::link_exit) return look({{}, index, here.spot.cell});
  passage.visit_exits(root.subject, [&](Index end, const Link3& link, const Terminal& exit) {
    offer({exit.spot.at, root.cost + passage.link_cost(link, here, exit), index, exit.instance(), end,
           map_->vertex_count + end, Kind::link_exit});
  });
}

void ExactSearch::look(Window window) {
  const Root root = roots_[window.root];
  const Instance& instance = *map_->instances.at(root.instance);
  offer_targets(window, root, instance);
  for (const CellEdge& edge : instance.cells().edges_of(window.cell)) {
    if (edge.from != root.at && window.wedge.contains(edge.from - root.at) && can_turn_at(instance, edge)) {
      offer({edge.from, root.cost + glm::distance(root.at, edge.from), window.root, root.instance,
             static_cast<Index>(&edge - instance.cells().edges.data()), instance.first_vertex + edge.vertex,
             Kind::turn});
    }
    Wedge through = window.wedge;
    if (!edge.may_lead_to(query_->goal_rank) || !through.narrow(root.at, edge) ||
        !query_->passage.is_open(instance, edge.beyond))
      continue;
    open_.push(root.cost + estimate(root, through, edge), count_of(windows_));
    windows_.push_back({through, window.root, edge.beyond});
  }
}

void ExactSearch::offer_targets(const Window& window, const Root& root, const Instance& instance) {
  const auto offer_if_seen = [&](DVec2 at, Index subject, Index node, Kind kind) {
    if (!window.wedge.contains(at - root.at)) return;
    offer({at, root.cost + glm::distance(root.at, at), window.root, root.instance, subject, node, kind});
  };
  for (Index goal = 0; goal < query_->goals.size(); ++goal) {
    const Terminal& target = query_->goals[goal];
    if (target.spot.cell != window.cell || target.instance() != root.instance) continue;
    offer_if_seen(target.spot.at, goal, map_->vertex_count + map_->ends.slot_count(), Kind::goal);
  }
  for (const Index end : instance.ends_in_cell(window.cell)) {
    offer_if_seen(map_->ends.at(end)->at->spot.at, end, map_->vertex_count + end, Kind::link_entry);
  }
}

bool ExactSearch::can_turn_at(const Instance& instance, const CellEdge& edge) const {
  const CellVertex& vertex = instance.cells().vertices[edge.vertex];
  return vertex.corner || (vertex.zone_border && instance.tags.overlaps(query_->passage.forbidden));
}

// The shortest line from the root through the window to a goal.
double ExactSearch::estimate(const Root& root, const Wedge& wedge, const CellEdge& edge) const {
  const DVec2 run = edge.to - edge.from;
  double least = unbounded;
  for (const DVec2 goal : query_->goals_from(root.instance)) {
    const DVec2 target = beyond_edge(edge, goal) - root.at;
    const bool before_first = cross(wedge.first, target) < 0;
    if (!before_first && cross(target, wedge.last) >= 0) {
      least = std::min(least, glm::length(target));
      continue;
    }
    const DVec2 ray = before_first ? wedge.first : wedge.last;
    const double share = cross(root.at - edge.from, ray) / cross(run, ray);
    const DVec2 end = edge.from + run * (share > 0 ? std::min(share, 1.0) : 0) - root.at;
    least = std::min(least, glm::length(end) + glm::distance(end, target));
  }
  return query_->bound(least);
}

void ExactSearch::trace(Index last, Route& route) const {
  route.goal = roots_[last].subject;
  route.cost = roots_[last].cost;
  route.waypoints.push_back({query_->goals[route.goal].place});
  for (Index index = roots_[last].parent; index != 0; index = roots_[index].parent) {
    const Root& root = roots_[index];
    const Instance& instance = *map_->instances.at(root.instance);
    if (root.kind == Kind::turn) {
      route.add_turn(instance, instance.cells().edges[root.subject].vertex);
    } else {
      route.waypoints.push_back({map_->ends.at(root.subject)->at->place, root.subject, root.kind == Kind::link_exit});
    }
  }
  route.waypoints.push_back({query_->start.place});
  std::ranges::reverse(route.waypoints);
}

}  // namespace wend::navigation
