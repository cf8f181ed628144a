#include "formats/scene/route.hpp"

#include <algorithm>
#include <cmath>

namespace wend::scenes {

Route::Route(const RouteEntry& entry, const Placement& start)
    : moments_{{0, start}}, repeats_(entry.repeat != WaypointMode::once) {
  struct Stop {
    Placement placement;
    double travel = 0;  ///< Seconds from the stop before.
    double wait = 0;
  };
  std::vector<Stop> stops{{start, 0, entry.wait}};
  for (const StopEntry& stop : entry.stops) {
    const Placement from = stops.back().placement;
    const Placement to{stop.position.value_or(from.position), stop.yaw.value_or(from.yaw)};
    if (!stop.seconds && to.position == from.position && to.yaw != from.yaw) {
      stop.where.reject(R"(it only turns, so the speed cannot tell how long that takes; give "seconds")");
    }
    const double travel = stop.seconds.value_or(glm::distance(from.position, to.position) / entry.speed);
    stops.push_back({to, travel, stop.wait.value_or(entry.wait)});
  }

  for (const Stop& stop : stops) {
    add(stop.travel, stop.placement);
    add(stop.wait, stop.placement);
  }
  if (entry.repeat == WaypointMode::loop) {
    // After a whole turn it is facing as it began, and need not turn back.
    const Placement last = stops.back().placement;
    const Placement home{start.position, last.yaw + std::remainder(start.yaw - last.yaw, 360.0)};
    add(glm::distance(last.position, home.position) / entry.speed, home);
  } else if (entry.repeat == WaypointMode::back_and_forth) {
    for (std::size_t index = stops.size() - 1; index > 0; --index) {
      add(stops[index].travel, stops[index - 1].placement);
      if (index > 1) add(stops[index - 1].wait, stops[index - 1].placement);
    }
  }
}

void Route::add(double seconds, const Placement& placement) {
  if (seconds > 0) moments_.push_back({moments_.back().seconds + seconds, placement});
}

Placement Route::at(double seconds) const {
  if (repeats_ && moments_.back().seconds > 0) seconds = std::fmod(seconds, moments_.back().seconds);
  const auto next = std::ranges::upper_bound(moments_, seconds, {}, &Moment::seconds);
  if (next == moments_.end()) return moments_.back().placement;
  const auto& [began, from] = *(next - 1);
  const double share = (seconds - began) / (next->seconds - began);
  return {from.position + (next->placement.position - from.position) * share,
          from.yaw + (next->placement.yaw - from.yaw) * share};
}

}  // namespace wend::scenes
