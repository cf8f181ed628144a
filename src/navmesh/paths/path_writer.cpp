#include "navmesh/paths/path_writer.hpp"

#include "navmesh/map/floor_ray.hpp"

namespace wend::navigation {
namespace {

// Metres that a step may lie above or below the regions' planes when it follows the floor.
constexpr double floor_slack = 0.1;
// Metres. Searches move their ends by less than this, and may turn at a corner that is really on the way.
constexpr double no_detour = 10 * on_floor;

bool is_on_the_way(DVec2 before, DVec2 turn, DVec2 after) {
  const double aside = cross(after - before, turn - before);
  if (aside * aside > no_detour * no_detour * squared(after - before)) return false;
  return squared(nearest_on(before, after, turn) - turn) <= no_detour * no_detour;
}

}  // namespace

void PathWriter::write(const MapState& map, const Route& route, bool follow_floor, Path3& path) {
  map_ = &map;
  path_ = &path;
  const std::vector<Waypoint>& waypoints = route.waypoints;
  places_.assign(1, waypoints.front().place);
  path.points.push_back(map.position(places_.front()));
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    const Waypoint& next = waypoints[i];
    if (next.by_link) {
      const LinkEnd& end = *map.ends.at(next.end);
      add(next.place, {.kind = map.links.find(end.link)->link.kind,
                       .link = end.link,
                       .from_point = static_cast<std::uint16_t>(map.ends.at(waypoints[i - 1].end)->point),
                       .to_point = static_cast<std::uint16_t>(end.point)});
      continue;
    }
    const Place reached = places_.back();
    const bool is_turn = next.end == none && i + 1 < waypoints.size();
    const DVec2 onward = ground(is_turn ? waypoints[i + 1].place.local : reached.local);
    if (is_on_the_way(ground(reached.local), ground(next.place.local), onward)) continue;
    if (follow_floor) add_slopes(reached, next.place);
    add(next.place, {});
  }
  path.end = path.points.back();
}

void PathWriter::add(const Place& place, PathStep<DVec3> step) {
  step.from = path_->points.back();
  step.to = map_->position(place);
  if (step.kind != StepKind::teleport) path_->length += glm::distance(step.from, step.to);
  places_.push_back(place);
  path_->points.push_back(step.to);
  path_->steps.push_back(step);
}

// Douglas and Peucker (1973), on the profile of the floor along the line.
void PathWriter::add_slopes(const Place& from, const Place& to) {
  const Instance& instance = *map_->instances.at(from.mesh.index);
  crossings_.assign(1, {0, from});
  FloorRay ray(instance, {}, from.region, ground(from.local), ground(to.local));
  for (Index left = ray.region(); ray.advance(); left = ray.region()) {
    const DVec3 at = ray.point();
    crossings_.push_back({ray.share(), instance.place(left, instance.floors().lift(left, ground(at)))});
    crossings_.push_back({ray.share(), instance.place(ray.region(), at)});
  }
  crossings_.push_back({1, to});

  std::size_t kept = 0;
  for (ends_.assign(1, crossings_.size() - 1); !ends_.empty();) {
    const Crossing& first = crossings_[kept];
    const Crossing& last = crossings_[ends_.back()];
    double worst = floor_slack;
    std::size_t split = 0;
    for (std::size_t i = kept + 1; i < ends_.back() && last.share > first.share; ++i) {
      const double share = (crossings_[i].share - first.share) / (last.share - first.share);
      const double miss =
          std::abs(glm::mix(first.place.local.y, last.place.local.y, share) - crossings_[i].place.local.y);
      if (miss > worst) std::tie(worst, split) = std::pair(miss, i);
    }
    if (split != 0) {
      ends_.push_back(split);
      continue;
    }
    kept = ends_.back();
    ends_.pop_back();
    if (!ends_.empty()) add(last.place, {});
  }
}

}  // namespace wend::navigation
