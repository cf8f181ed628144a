// Finds a place again after its navmesh has been replaced.
#include "navmesh/map/floor_ray.hpp"

namespace wend {

using namespace navigation;

namespace {

/// The nearest floor may be behind a wall, or on top of what now stands on the spot. The floor as it was tells which
/// could be walked to.
FloorPoint nearest_by_earlier_floor(const Instance& instance, DVec3 spot, double distance) {
  const FloorPoint start = instance.earlier ? instance.earlier->floor_at(spot) : FloorPoint();
  if (start.region == none) return {};
  return instance.floors().nearest(spot, distance, [&](Index region) {
    return leads_to(*instance.earlier, start.region, start.at, instance.place_in(region, ground(spot)).local);
  });
}

}  // namespace

std::optional<Place> NavMap::renew(const Place& place, double distance) const {
  if (state_->instance_of(place) != nullptr) return place;
  const Instance* instance = state_->instances.find(place.mesh);
  if (instance == nullptr || !is_usable(place.local) || !(distance >= 0)) return std::nullopt;
  FloorPoint found = instance->floor_at(place.local);
  if (found.region == none) found = nearest_by_earlier_floor(*instance, place.local, distance);
  if (found.region == none) found = instance->floors().nearest(place.local, distance, [](Index) { return true; });
  return found.region != none ? std::optional(instance->place(found.region, found.at)) : std::nullopt;
}

}  // namespace wend
