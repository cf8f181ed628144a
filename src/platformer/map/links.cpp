// Links, and how their points attach to segments.

#include <fmt/format.h>

#include "platformer/map/map_state.hpp"

namespace wend {
namespace platforms {
namespace {

tl::unexpected<Error> stale_link() { return fail(ErrorCode::stale_handle, "the link has been removed"); }
tl::unexpected<Error> stale_surface() {
  return fail(ErrorCode::stale_handle, "the surface named for a link's point has been removed");
}

void unplug(MapState& map, MapLink::Point& point) {
  if (point.port != none) map.graph.remove_port(point.port);
  point.port = none;
}

/// Attaches a point to a surface, if that has ground within `distance` of it. Both are in the surface's space.
void attach(MapState& map, LinkId id, std::size_t number, SurfaceId surface, DVec2 local, double distance) {
  std::optional<Spot> spot = map.instance(surface.index).nearest(local, distance);
  if (!spot) return;
  spot->surface = surface.index;
  std::vector<MapLink::Point>& points = map.links.find(id)->points;
  MapLink::Point& point = points[number];
  unplug(map, point);
  const auto other = std::ranges::find_if(points, [](const MapLink::Point& each) { return each.port != none; });
  point.port = map.graph.add_port({.stop = map.stop_at(*spot),
                                   .sibling = other != points.end() ? other->port : none,
                                   .link = id.index,
                                   .point = static_cast<std::uint32_t>(number)});
  point.home = surface;
  point.local = local;
  point.gap = glm::distance(map.local(*spot), local);
}

/// Moves a point that was given in the world to a surface, if that is nearer than its ground, or as near and more
/// level.
void offer(MapState& map, LinkId id, std::size_t number, SurfaceId surface) {
  constexpr double tie = 1e-9;
  const MapLink& link = *map.links.find(id);
  const MapLink::Point& point = link.points[number];
  const Instance& instance = map.instance(surface.index);
  const Instance* home = map.surfaces.find(point.home);
  const DVec2 world = home != nullptr ? home->frame.to_world(point.local) : link.given.points[number];
  const DVec2 local = instance.frame.to_local(world);
  const double gap = home != nullptr ? point.gap * home->frame.scale : infinity;
  const double distance = std::min(gap + tie, instance.reach()) / instance.frame.scale;
  if (point.port != none) {
    const std::optional<Spot> spot = instance.nearest(local, distance);
    if (!spot) return;
    const double new_gap = glm::distance(point_at(instance.segment(spot->segment), spot->offset), local);
    const Stop& stop = map.graph.stop(map.graph.port(point.port).stop);
    const bool more_level = instance.direction(spot->segment).x > map.instance(stop.surface).direction(stop.segment).x;
    if (new_gap * instance.frame.scale > gap - tie && !more_level) return;
  }
  attach(map, id, number, surface, local, distance);
}

void attach_anew(MapState& map, LinkId id, std::size_t number, SurfaceId on) {
  MapLink& link = *map.links.find(id);
  const DVec2 given = link.given.points[number];
  unplug(map, link.points[number]);
  link.points[number] = {.named = static_cast<bool>(on), .home = on, .local = given};
  if (on) {
    attach(map, id, number, on, given, map.instance(on.index).data().settings.max_clearance);
    return;
  }
  map.surface_grid.visit(around(given, 0),
                         [&](std::uint32_t surface) { offer(map, id, number, map.surfaces.id_at(surface)); });
}

}  // namespace

void MapState::attach_links(SurfaceId surface) {
  const SurfaceSettings& settings = instance(surface.index).data().settings;
  links.for_each([&](LinkId id, const MapLink& link) {
    for (std::size_t number = 0; number < link.points.size(); ++number) {
      const MapLink::Point& point = link.points[number];
      if (point.home == surface) {
        // It does not slide to other ground when its own has gone.
        const double distance = std::min(point.gap + platformer::join_distance(settings), settings.max_clearance);
        attach(*this, id, number, surface, point.local, distance);
      } else if (!point.named) {
        offer(*this, id, number, surface);
      }
    }
  });
}

void MapState::detach_links(SurfaceId surface, bool for_good) {
  links.for_each([&](LinkId /*id*/, MapLink& link) {
    for (MapLink::Point& point : link.points) {
      if (point.home != surface) continue;
      unplug(*this, point);
      if (for_good) point.home = {};
    }
  });
}

}  // namespace platforms

using namespace platforms;

Result<LinkId> PlatformMap::add_link(const Link2& link, std::span<const SurfaceId> on) {
  if (const Result<void> checked = link.validate(); !checked) return fail(checked.error());
  if (!on.empty() && on.size() != link.points.size()) {
    return fail(
        ErrorCode::invalid_argument,
        fmt::format("a link has {} points and {} surfaces; give one for each point", link.points.size(), on.size()));
  }
  for (const SurfaceId surface : on) {
    if (surface && state_->surfaces.find(surface) == nullptr) return stale_surface();
  }
  const LinkId id = state_->links.add({link, std::vector<MapLink::Point>(link.points.size())});
  const std::size_t count = state_->links.find(id)->points.size();
  for (std::size_t number = 0; number < count; ++number) {
    attach_anew(*state_, id, number, on.empty() ? SurfaceId{} : on[number]);
  }
  state_->used_tags |= state_->links.find(id)->given.tags;
  state_->growth += count;
  ++state_->revision;
  return id;
}

Result<void> PlatformMap::remove_link(LinkId link) {
  MapLink* found = state_->links.find(link);
  if (found == nullptr) return stale_link();
  for (MapLink::Point& point : found->points) unplug(*state_, point);
  state_->links.remove(link);
  ++state_->revision;
  return {};
}

Result<void> PlatformMap::enable_link(LinkId link, bool enabled) {
  MapLink* found = state_->links.find(link);
  if (found == nullptr) return stale_link();
  if (found->given.enabled != enabled) ++state_->revision;
  found->given.enabled = enabled;
  return {};
}

Result<void> PlatformMap::move_link(LinkId link, std::size_t point, DVec2 to, SurfaceId on) {
  MapLink* found = state_->links.find(link);
  if (found == nullptr) return stale_link();
  if (on && state_->surfaces.find(on) == nullptr) return stale_surface();
  if (point >= found->points.size()) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("the link has no point {}; give 0 to {}", point, found->points.size() - 1));
  }
  if (!(std::abs(to.x) <= 1e9 && std::abs(to.y) <= 1e9)) {
    return fail(ErrorCode::invalid_argument, fmt::format("a link's point is ({}, {}); give -1e9 to 1e9", to.x, to.y));
  }
  found->given.points[point] = to;
  attach_anew(*state_, link, point, on);
  ++state_->revision;
  return {};
}

const Link2* PlatformMap::link(LinkId link) const {
  const MapLink* found = state_->links.find(link);
  return found != nullptr ? &found->given : nullptr;
}

std::optional<Place2> PlatformMap::link_place(LinkId link, std::size_t point) const {
  const MapLink* found = state_->links.find(link);
  if (found == nullptr || point >= found->points.size() || found->points[point].port == none) return std::nullopt;
  const Stop& stop = state_->graph.stop(state_->graph.port(found->points[point].port).stop);
  return state_->place({stop.surface, stop.segment, stop.offset});
}

}  // namespace wend
