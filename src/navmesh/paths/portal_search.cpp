#include "navmesh/paths/portal_search.hpp"

#include <algorithm>

namespace wend::navigation {
namespace {

/// To between 0 and 1, without the branches that compilers make of `std::clamp`.
double clamp_share(double share) { return (std::abs(share) - std::abs(share - 1) + 1) / 2; }

}  // namespace

void PortalSearch::begin(const Query& query) {
  query_ = &query;
  map_ = query.passage.map;
  first_end_ = map_->edge_count;
  start_node_ = first_end_ + map_->ends.slot_count();
  open_.clear();
  visits_.reset(start_node_ + 1 + query.goals.size());
  passed_.clear();
  visits_[start_node_] = {.at = query.start.spot.at, .cost = 0, .instance = query.start.instance()};
  expand(start_node_);
}

bool PortalSearch::advance(std::size_t& budget, Route& route) {
  for (; !open_.empty(); --budget) {
    if (budget == 0) return false;
    const Index node = open_.pop().node;
    if (node > start_node_) {
      trace(node, route);
      break;
    }
    if (!std::exchange(visits_[node].closed, true)) expand(node);
  }
  return true;
}

void PortalSearch::offer(Index node, const Visit& visit) {
  Visit& known = visits_[node];
  if (known.closed || visit.cost >= known.cost) return;
  known = visit;
  open_.push(visit.cost + query_->estimate(visit.instance, visit.at), node);
}

const Terminal& PortalSearch::terminal(Index node) const {
  if (node < start_node_) return *map_->ends.at(node - first_end_)->at;
  return node == start_node_ ? query_->start : query_->goals[node - start_node_ - 1];
}

void PortalSearch::expand(Index node) {
  const Visit visit = visits_[node];
  if (node < first_end_) {
    const Instance& instance = *map_->instances.at(visit.instance);
    const CellEdge& edge = instance.cells().edges[node - instance.first_edge];
    return cross_cell(node, visit, edge.beyond, edge.twin);
  }
  const Terminal& here = terminal(node);
  if (node == start_node_ || visit.by_link) return cross_cell(node, visit, here.spot.cell, none);
  query_->passage.visit_exits(node - first_end_, [&](Index end, const Link3& link, const Terminal& exit) {
    const double cost = visit.cost + query_->passage.link_cost(link, here, exit);
    offer(first_end_ + end, {exit.spot.at, cost, node, exit.instance(), 0, 0, true});
  });
}

void PortalSearch::cross_cell(Index node, const Visit& from, Index cell, Index entry) {
  const Query& query = *query_;
  const Instance& instance = *map_->instances.at(from.instance);
  const Cells& mesh = instance.cells();
  const auto walk_to = [&](DVec2 at) {
    return Visit{at, from.cost + multiplier(instance, cell) * glm::distance(from.at, at), node, from.instance};
  };

  const std::span<const DVec2> goals = query.goals_from(from.instance);
  DVec2 aim = goals.front();
  for (Index goal = 0; goal < goals.size(); ++goal) {
    if (squared(goals[goal] - from.at) < squared(aim - from.at)) aim = goals[goal];
    const Terminal& target = query.goals[goal];
    if (target.spot.cell == cell && target.instance() == from.instance)
      offer(start_node_ + 1 + goal, walk_to(target.spot.at));
  }
  for (const Index end : instance.ends_in_cell(cell)) offer(first_end_ + end, walk_to(map_->ends.at(end)->at->spot.at));

  if (const CellEdge* exit = only_exit(instance, cell, entry != none ? &mesh.edges[entry] : nullptr)) {
    return run_corridor(instance, exit, {from.at, from.cost, node, from.instance, count_of(passed_)}, aim);
  }
  if (mesh.cells[cell].rank == query.goal_rank && query.uniform) return;
  for (const Index index : mesh.portals_of(cell)) {
    const CellEdge& edge = mesh.edges[index];
    if (!edge.may_lead_to(query.goal_rank) || index == entry || !query.passage.is_open(instance, edge.beyond)) continue;
    run_corridor(instance, &edge, {from.at, from.cost, node, from.instance, count_of(passed_)}, aim);
  }
}

/// The way on, from a cell that offers no choice.
const CellEdge* PortalSearch::only_exit(const Instance& instance, Index cell, const CellEdge* entry) const {
  const Index goal_rank = query_->goal_rank;
  if (goal_rank == none || instance.cells().cells[cell].rank == goal_rank) return nullptr;
  const CellEdge* exit = nullptr;
  const CellEdge* bridge = nullptr;
  int exits = 0;
  for (const Index portal : instance.cells().portals_of(cell)) {
    const CellEdge& edge = instance.cells().edges[portal];
    const bool leads_on = edge.may_lead_to(goal_rank) && &edge != entry;
    exits += leads_on ? 1 : 0;
    exit = leads_on ? &edge : exit;
    bridge = leads_on && edge.is_bridge() ? &edge : bridge;
  }
  exit = exits == 1 ? exit : bridge;
  return exit != nullptr && query_->passage.is_open(instance, exit->beyond) ? exit : nullptr;
}

void PortalSearch::run_corridor(const Instance& instance, const CellEdge* edge, Visit visit, DVec2 aim) {
  const Cells& mesh = instance.cells();
  double share = 0;
  for (;; ++visit.passed_count) {
    const DVec2 run = edge->to - edge->from;
    // The line's ends lie on opposite sides of the edge, or are mirrored to, so it divides as their depths do.
    const double own_depth = std::abs(cross(run, visit.at - edge->from));
    const double aim_depth = std::abs(cross(run, aim - edge->from)) + on_floor * on_floor;
    const double along = glm::dot(run, visit.at - edge->from) * aim_depth + glm::dot(run, aim - edge->from) * own_depth;
    share = clamp_share(along / ((own_depth + aim_depth) * squared(run)));
    const DVec2 crossing = edge->from + run * share;
    visit.cost += multiplier(instance, edge->cell) * glm::distance(visit.at, crossing);
    visit.at = crossing;
    const CellEdge* onward = only_exit(instance, edge->beyond, &mesh.edges[edge->twin]);
    if (onward == nullptr || visit.passed_count > mesh.cells.size()) break;
    passed_.push_back(std::exchange(edge, onward));
  }
  const Index node = instance.first_edge + static_cast<Index>(edge - mesh.edges.data());
  Visit& known = visits_[node];
  if (known.closed) return;
  visit.estimate = visit.cost + std::max(query_->estimate(visit.instance, visit.at),
                                         query_->round_walls(edge->vertex, mesh.edges[edge->next].vertex, share));
  // Two ways may cross at different points, so it is the whole estimate that decides between them.
  if (visit.estimate >= known.estimate) return;
  known = visit;
  open_.push(visit.estimate, node);
}

void PortalSearch::trace(Index last, Route& route) {
  route.goal = last - start_node_ - 1;
  route.waypoints.push_back({query_->start.place});
  chain_.clear();
  for (Index node = last; node != start_node_; node = visits_[node].parent) chain_.push_back(node);
  corridor_.clear();
  const Terminal* reached = &query_->start;
  for (std::size_t i = chain_.size(); i-- > 0;) {
    const Index node = chain_[i];
    const Visit& visit = visits_[node];
    if (node < first_end_) {
      const Instance& instance = *map_->instances.at(visit.instance);
      for (Index k = 0; k < visit.passed_count; ++k) corridor_.push_back(passed_[visit.first_passed + k]);
      corridor_.push_back(&instance.cells().edges[node - instance.first_edge]);
      continue;
    }
    if (visit.by_link) {
      route.cost += visit.cost - visits_[visit.parent].cost;
    } else {
      pull_string(*reached, terminal(node), route);
    }
    reached = &terminal(node);
    route.waypoints.push_back({reached->place, node < start_node_ ? node - first_end_ : none, visit.by_link});
    corridor_.clear();
  }
}

// The funnel algorithm (Lee and Preparata 1984), starting afresh from each turn.
void PortalSearch::pull_string(const Terminal& from, const Terminal& to, Route& route) {
  const Instance& instance = *map_->instances.at(from.instance());
  const std::size_t count = corridor_.size();
  DVec2 apex = from.spot.at;
  std::size_t ahead = 0;  // The first portal past the apex.
  Wedge funnel;
  std::size_t first_at = 0;
  std::size_t last_at = 0;
  for (std::size_t i = 0; i <= count; ++i) {
    const DVec2 first = (i < count ? corridor_[i]->from : to.spot.at) - apex;
    const DVec2 last = (i < count ? corridor_[i]->to : to.spot.at) - apex;
    // A side that is open has no length, and gives way to anything.
    const bool narrows_first = cross(funnel.first, first) >= 0;
    const bool narrows_last = cross(last, funnel.last) >= 0;
    const bool round_last = narrows_first && cross(first, funnel.last) < 0;
    const bool round_first = narrows_last && cross(funnel.first, last) < 0;
    if (!round_last && !round_first) {
      if (narrows_first) std::tie(funnel.first, first_at) = std::pair(first, i);
      if (narrows_last) std::tie(funnel.last, last_at) = std::pair(last, i);
      continue;
    }
    i = round_last ? last_at : first_at;
    const CellEdge& turn = round_last ? instance.cells().edges[corridor_[i]->next] : *corridor_[i];
    route.cost += walk_cost(instance, apex, turn.from, ahead, i, corridor_[i]->cell);
    route.add_turn(instance, turn.vertex);
    apex = turn.from;
    ahead = i + 1;
    funnel = {};
  }
  route.cost += walk_cost(instance, apex, to.spot.at, ahead, count, to.spot.cell);
}

/// Of a straight line through the corridor's portals from `first` up to `end`.
double PortalSearch::walk_cost(const Instance& instance, DVec2 from, DVec2 to, std::size_t first, std::size_t end,
                               Index last_cell) const {
  if (query_->uniform || from == to) return glm::distance(from, to);
  double share = 0;
  double mean = 0;
  for (std::size_t i = first; i < end; ++i) {
    const CellEdge& edge = *corridor_[i];
    // Found along the portal first, so that a line that runs with the portal still crosses within it.
    const double rate = cross(to - from, edge.to - edge.from);
    const double along = rate == 0 ? 0 : std::clamp(cross(to - from, from - edge.from) / rate, 0.0, 1.0);
    const double next =
        std::clamp(glm::dot(glm::mix(edge.from, edge.to, along) - from, to - from) / squared(to - from), share, 1.0);
    mean += (next - share) * query_->passage.multiplier(instance.cell_tags(edge.cell));
    share = next;
  }
  return (mean + (1 - share) * query_->passage.multiplier(instance.cell_tags(last_cell))) * glm::distance(from, to);
}

}  // namespace wend::navigation
