#include "navmesh/paths/query.hpp"

namespace wend::navigation {

bool Query::is_in_plain_sight() const {
  const Instance& home = *passage.map->instances.at(start.instance());
  if (goals.size() > 1 || goals.front().instance() != start.instance()) return false;
  if (home.end_count > 0 && !passage.map->shortcuts.empty()) return false;
  const auto is_cheapest = [&](Index cell) {
    return passage.is_open(home, cell) && (uniform || passage.multiplier(home.cell_tags(cell)) <= least_multiplier);
  };
  return is_cheapest(start.spot.cell) &&
         home.cells().follow(start.spot, goals.front().spot.at, is_cheapest) == goals.front().spot.cell;
}

void Query::prepare_estimates() {
  const MapState& map = *passage.map;
  local_goals_.resize(map.instances.slot_count() * goals.size());
  map.instances.for_each([&](MeshId id, const Instance& instance) {
    for (std::size_t i = 0; i < goals.size(); ++i) {
      local_goals_[id.index * goals.size() + i] =
          goals[i].place.mesh == id ? goals[i].spot.at : instance.frame.to_local(ground(map.position(goals[i].place)));
    }
  });
  const Instance& home = *map.instances.at(start.instance());
  landmarks_ = home.end_count == 0 ? &home.index->landmarks : nullptr;
  goal_rank = home.end_count == 0 && goals.size() == 1 ? home.cells().cells[goals.front().spot.cell].rank : none;
  by_shortcut_ = unbounded;
  if (landmarks_ != nullptr) {
    goal_bounds_ = {};
    for (const Terminal& goal : goals) landmarks_->widen(goal_bounds_, home.cells(), goal.spot);
    return;
  }
  for (const LinkId id : map.shortcuts) {
    const LinkState& state = *map.links.find(id);
    if (!state.link.enabled || state.link.tags.overlaps(passage.forbidden)) continue;
    const double cost = state.link.cost.value_or(0) * passage.multiplier(state.link.tags);
    for (const EndId end : state.ends_for(passage.size)) {
      const std::optional<Terminal>& exit = map.ends.find(end)->at;
      if (exit) by_shortcut_ = std::min(by_shortcut_, cost + estimate(exit->instance(), exit->spot.at));
    }
  }
}

}  // namespace wend::navigation
