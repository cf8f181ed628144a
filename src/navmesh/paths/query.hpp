#pragma once

#include <algorithm>
#include <vector>

#include "navmesh/map/map_state.hpp"
#include "wend/core/path.hpp"

namespace wend::navigation {

/// What one agent may cross.
struct Passage {
  const MapState* map = nullptr;
  const CostProfile* costs = nullptr;
  TagSet forbidden;
  double height = 0;
  SizeId size{};
  bool takes_disabled_links = false;

  [[nodiscard]] double multiplier(TagSet tags) const { return costs != nullptr ? costs->multiplier(tags) : 1; }
  [[nodiscard]] bool is_open(const Instance& instance, Index cell) const {
    return forbidden.empty() || !instance.cell_tags(cell).overlaps(forbidden);
  }

  [[nodiscard]] double link_cost(const Link3& link, const Terminal& from, const Terminal& to) const {
    if (link.cost || link.kind == StepKind::teleport) return link.cost.value_or(0) * multiplier(link.tags);
    return glm::distance(map->position(from.place), map->position(to.place)) * multiplier(link.tags);
  }

  /// Calls `visit(end, link, terminal)` for each end that the agent can get to from this one by its link.
  template <class Visit>
  void visit_exits(Index entry, Visit visit) const {
    const LinkEnd& from = *map->ends.at(entry);
    const LinkState& state = *map->links.find(from.link);
    const Link3& link = state.link;
    if (!(link.enabled || takes_disabled_links) || link.clearance < height || link.tags.overlaps(forbidden)) return;
    const std::span<const EndId> ends = state.ends_for(size);
    if (ends[from.point].index != entry) return;  // Another size's, on a navmesh that they share.
    for (Index point = link.one_way ? from.point : 0; point < ends.size(); ++point) {
      const std::optional<Terminal>& to = map->ends.at(ends[point].index)->at;
      if (point == from.point || !to) continue;
      const Instance& beyond = *map->instances.at(to->instance());
      if (beyond.serves(size) && is_open(beyond, to->spot.cell)) visit(ends[point].index, link, *to);
    }
  }
};

/// A request with its ends on the floor. At least one goal can be reached.
struct Query {
  Passage passage;
  Terminal start;
  std::vector<Terminal> goals;
  bool uniform = true;  ///< All open ground costs the same.
  double least_multiplier = 1;

  Index goal_rank = none;  ///< Of the goal's cell, where no way there can lead through a dead end.

  /// Whether the one goal lies at the end of a straight line that nothing could beat.
  [[nodiscard]] bool is_in_plain_sight() const;
  /// Call before a search, once the fields above `goal_rank` are set.
  void prepare_estimates();

  /// The goals as each instance's own space has them.
  [[nodiscard]] std::span<const DVec2> goals_from(Index instance) const {
    return {local_goals_.data() + instance * goals.size(), goals.size()};
  }
  /// A lower bound on the remaining cost, from one on the remaining distance.
  [[nodiscard]] double bound(double distance) const { return std::min(distance * least_multiplier, by_shortcut_); }
  [[nodiscard]] double estimate(Index instance, DVec2 point) const {
    double least = unbounded;
    for (const DVec2 goal : goals_from(instance)) least = std::min(least, squared(goal - point));
    return bound(std::sqrt(least));
  }
  /// Another lower bound, for a point `share` of the way between two vertices. Only for a vertex itself is it sure.
  [[nodiscard]] double round_walls(Index from, Index to, double share) const {
    return landmarks_ != nullptr
               ? landmarks_->estimate(goal_bounds_, from, to, static_cast<float>(share)) * least_multiplier
               : 0;
  }

 private:
  const Landmarks* landmarks_ = nullptr;  ///< Null where a link could make their estimates too high.
  Landmarks::Bounds goal_bounds_;
  std::vector<DVec2> local_goals_;
  double by_shortcut_ = unbounded;  ///< No way that takes a shortcut costs less from there on.
};

struct Waypoint {
  Place place;
  Index end = none;      ///< The link end that it is, if any.
  bool by_link = false;  ///< It is reached by a link from the waypoint before.
};

/// What a search finds.
struct Route {
  std::vector<Waypoint> waypoints;  ///< Empty if there is no way.
  Index goal = 0;
  double cost = 0;

  void add_turn(const Instance& instance, Index vertex) {
    const CellVertex& turn = instance.cells().vertices[vertex];
    waypoints.push_back({instance.place(turn.region, instance.floors().lift(turn.region, turn.at))});
  }
};

/// `goal`, mirrored in an edge's line if it is on the inner side.
[[nodiscard]] inline DVec2 beyond_edge(const CellEdge& edge, DVec2 goal) {
  const DVec2 run = edge.to - edge.from;
  const double depth = std::max(cross(run, goal - edge.from), 0.0);
  return goal + DVec2(run.y, -run.x) * (2 * depth / squared(run));
}

}  // namespace wend::navigation
