#include "navmesh/paths/query.hpp"

namespace wend::navigation {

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
    for (const EndId end : state.ends) {
      const std::optional<Terminal>& exit = map.ends.find(end)->at;
      if (exit) by_shortcut_ = std::min(by_shortcut_, cost + estimate(exit->instance(), exit->spot.at));
    }
  }
}

}  // namespace wend::navigation
