// A map's links, and how their ends hold on to the floor.
#include "navmesh/map/links.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "navmesh/leaps.hpp"
#include "navmesh/map/floor_ray.hpp"

namespace wend {
namespace navigation {
namespace {

void attach(MapState& map, EndId id, LinkEnd& end, const Place& place) {
  const Terminal terminal = map.terminal(place);
  Instance& instance = *map.instances.find(place.mesh);
  instance.cell_ends.resize(instance.cells().cells.size());
  instance.area_ends.resize(instance.cells().areas.size());
  instance.cell_ends[terminal.spot.cell].push_back(id.index);
  instance.area_ends[instance.cells().cells[terminal.spot.cell].area].push_back(id.index);
  ++instance.end_count;
  end.at = terminal;
  if (!end.home) end.home = place;
}

void detach(MapState& map, EndId id, LinkEnd& end) {
  end.home.reset();
  if (!end.at) return;
  Instance& instance = *map.instances.find(end.at->place.mesh);
  std::erase(instance.cell_ends[end.at->spot.cell], id.index);
  std::erase(instance.area_ends[instance.cells().cells[end.at->spot.cell].area], id.index);
  --instance.end_count;
  end.at.reset();
}

/// A wide agent's nearest floor may be outside the passage that holds the point, or behind a wall. It counts only if it
/// is as near the nearest floor of any size as their radii explain, and that floor leads there.
bool comes_up_to(const MapState& map, DVec3 point, const Place& place) {
  if (map.size_count() == 1) return true;
  const std::optional<Place> best = map.nearest(point, std::nullopt, every_size, any_floor);
  if (!best || best->mesh == place.mesh) return true;
  const Instance& nearest = *map.instances.find(best->mesh);
  const NavmeshInfo& own = map.instances.find(place.mesh)->info();
  const DVec3 there = nearest.frame.to_local(map.position(place));
  const double explained = 2 * std::abs(own.agent_radius - nearest.info().agent_radius) + 4 * own.cell_size;
  return glm::length(ground(there - best->local)) <= explained && leads_to(nearest, best->region, best->local, there);
}

void attach_to_nearest(MapState& map, EndId id, LinkEnd& end) {
  const DVec3 point = map.links.find(end.link)->link.points[end.point];
  const std::optional<Place> place = map.nearest(point, std::nullopt, bit_of(end.size), any_floor);
  if (place && comes_up_to(map, point, *place)) attach(map, id, end, *place);
}

/// It stays loose while something stands on its home.
void attach_at_home(MapState& map, EndId id, LinkEnd& end) {
  const Instance& instance = *map.instances.find(end.home->mesh);
  const NavmeshInfo& info = instance.info();
  FloorPoint found = instance.floor_at(end.home->local);
  if (found.region == none) {
    const double reach = std::max(info.agent_radius, 2 * info.cell_size);
    found = instance.floors().nearest(end.home->local, reach, [](Index) { return true; });
  }
  if (found.region != none) attach(map, id, end, instance.place(found.region, found.at));
}

/// Gives it loose ends for the sizes that it has none for.
void add_ends(MapState& map, LinkId id, LinkState& state) {
  const std::size_t points = state.link.points.size();
  while (state.ends.size() < points * (state.shares_ends ? 1 : map.size_count())) {
    const std::size_t next = state.ends.size();
    state.ends.push_back(map.ends.add({id, static_cast<Index>(next % points), static_cast<SizeId>(next / points)}));
  }
}

void add_leap_links(MapState& map, Instance& instance) {
  for (const Leap& leap : instance.index->navmesh.leaps()) {
    const LinkId id = map.links.add({.link = link_of(leap), .leap = &leap, .shares_ends = true});
    instance.leap_links.push_back(id);
    LinkState& added = *map.links.find(id);
    add_ends(map, id, added);
    for (Index point = 0; point < 2; ++point) {
      const Index region = point == 0 ? leap.from_region : leap.to_region;
      DVec3& at = added.link.points[point];
      attach(map, added.ends[point], *map.ends.find(added.ends[point]), instance.place_in(region, ground(at)));
      at = instance.frame.to_world(at);
    }
  }
}

}  // namespace

void attach_links(MapState& map, MeshId mesh) {
  map.links.for_each([&](LinkId id, LinkState& state) { add_ends(map, id, state); });
  map.ends.for_each([&](EndId id, LinkEnd& end) {
    if (!end.home) return attach_to_nearest(map, id, end);
    if (end.home->mesh == mesh) attach_at_home(map, id, end);
  });
  add_leap_links(map, *map.instances.find(mesh));
}

}  // namespace navigation

using namespace navigation;

Result<LinkId> NavMap::add_link(const Link3& link) try {
  if (auto valid = link.validate(); !valid) return fail(valid.error());
  const LinkId id = state_->links.add({link});
  LinkState& added = *state_->links.find(id);
  add_ends(*state_, id, added);
  for (const EndId end : added.ends) attach_to_nearest(*state_, end, *state_->ends.find(end));
  if (added.is_shortcut()) state_->shortcuts.push_back(id);
  state_->used_tags |= added.link.tags;
  ++state_->revision;
  return id;
} catch (const std::bad_alloc&) {
  return no_memory();
}

Result<void> NavMap::attach_link(LinkId link, std::size_t point, const Place& place) try {
  LinkState* moved = state_->links.find(link);
  const Instance* instance = state_->instance_of(place);
  if (moved == nullptr || instance == nullptr) return stale(moved == nullptr ? "link" : "place's navmesh");
  if (point >= moved->link.points.size()) {
    return fail(ErrorCode::invalid_argument, fmt::format("the link has no point {}; they count from 0", point));
  }
  for (const EndId id : moved->ends) {
    LinkEnd& end = *state_->ends.find(id);
    if (end.point != point || !(moved->shares_ends || instance->serves(end.size))) continue;
    detach(*state_, id, end);
    attach(*state_, id, end, instance->place_in(place.region, ground(place.local)));
  }
  moved->leap = nullptr;
  ++state_->revision;
  return {};
} catch (const std::bad_alloc&) {
  return no_memory();
}

Result<void> NavMap::remove_link(LinkId link) {
  const LinkState* removed = state_->links.find(link);
  if (removed == nullptr) return stale("link");
  for (const EndId end : removed->ends) {
    detach(*state_, end, *state_->ends.find(end));
    state_->ends.remove(end);
  }
  if (removed->is_shortcut()) std::erase(state_->shortcuts, link);
  state_->links.remove(link);
  ++state_->revision;
  return {};
}

Result<void> NavMap::enable_link(LinkId link, bool enabled) {
  LinkState* switched = state_->links.find(link);
  if (switched == nullptr) return stale("link");
  if (std::exchange(switched->link.enabled, enabled) != enabled) ++state_->revision;
  return {};
}

}  // namespace wend
