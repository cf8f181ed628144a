// Links, and how their points attach to segments.

#include <fmt/format.h>

#include "platformer/map/map_state.hpp"
#include "wend/core/internal/stale.hpp"

namespace wend {
namespace platforms {
namespace {

MapLink::Point& point_of(MapState& map, LinkPoint name) { return map.links.at(name.link)->points[name.number]; }

/// Leaves a point neither on the ground nor among the loose ones.
void unplug(MapState& map, MapLink::Point& point) {
  if (point.port != none) map.graph.remove_port(point.port);
  if (point.loose_slot != none) {
    point_of(map, map.loose_points.back()).loose_slot = point.loose_slot;
    platformer::swap_remove(map.loose_points, point.loose_slot);
  }
  point.port = point.loose_slot = none;
}

DVec2 given_position(const MapState& map, const MapLink& link, std::size_t number) {
  const Instance* home = map.surfaces.find(link.points[number].home);
  return home != nullptr ? home->frame.to_world(link.points[number].local) : link.given.points[number];
}

/// Attaches a point to a surface, if that has ground within `distance` of it. Both are in the surface's space.
void attach(MapState& map, LinkId id, std::size_t number, SurfaceId surface, DVec2 local, double distance) {
  std::optional<Spot> spot = map.instance(surface.index).nearest(local, distance);
  if (!spot) return;
  spot->surface = surface.index;
  std::vector<MapLink::Point>& points = map.links.find(id)->points;
  MapLink::Point& point = points[number];
  if (point.port != none && map.graph.stop(map.graph.port(point.port).stop).head == map.head_of(*spot)) return;
  unplug(map, point);
  const auto other = std::ranges::find_if(points, [](const MapLink::Point& each) { return each.port != none; });
  point.port = map.graph.add_port({.stop = map.stop_at(*spot),
                                   .sibling = other != points.end() ? other->port : none,
                                   .link = id.index,
                                   .point = static_cast<std::uint32_t>(number)});
  point.home = surface;
  point.local = local;
  point.gap = glm::distance(map.local(*spot), local);
  map.widest_gap = std::max(map.widest_gap, point.gap);
}

/// Moves a point that was given in the world to a surface, if that is nearer than its ground, or as near and more
/// level.
void offer(MapState& map, LinkId id, std::size_t number, SurfaceId surface) {
  constexpr double tie = 1e-9;
  const MapLink& link = *map.links.find(id);
  const MapLink::Point& point = link.points[number];
  const Instance& instance = map.instance(surface.index);
  const Instance* home = map.surfaces.find(point.home);
  const DVec2 local = instance.frame.to_local(given_position(map, link, number));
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
  map.loosen({id.index, static_cast<std::uint32_t>(number)});
  if (on) {
    attach(map, id, number, on, given, map.instance(on.index).data().settings.max_clearance);
    return;
  }
  map.surface_grid.visit(around(given, 0),
                         [&](std::uint32_t surface) { offer(map, id, number, map.surfaces.id_at(surface)); });
}

void reconsider(MapState& map, LinkPoint name, SurfaceId surface) {
  const SurfaceSettings& settings = map.instance(surface.index).data().settings;
  const MapLink::Point& point = point_of(map, name);
  if (point.home == surface) {
    // It does not slide to other ground when its own has gone.
    const double distance = std::min(point.gap + platformer::join_distance(settings), settings.max_clearance);
    attach(map, map.links.id_at(name.link), name.number, surface, point.local, distance);
  } else if (!point.named) {
    offer(map, map.links.id_at(name.link), name.number, surface);
  }
}

}  // namespace

void MapState::attach_links(SurfaceId surface, std::span<const std::uint32_t> segments) {
  if (links.slot_count() == 0) return;
  const Instance& own = instance(surface.index);
  std::vector<LinkPoint> points;
  std::vector<std::uint32_t> heads;
  Bounds all;
  for (const std::uint32_t segment : segments) {
    const Bounds area = own.frame.to_world(platformer::bounds_of(own.segment(segment)));
    all.add(area.grown(own.reach()));
    visit_segments(area.grown(2 * widest_gap * greatest_scale + own.tolerance()),
                   [&](std::uint32_t other, std::uint32_t number) {
                     heads.push_back(head_of({other, number}));
                   });
  }
  std::ranges::sort(heads);
  heads.erase(std::unique(heads.begin(), heads.end()), heads.end());
  for (const std::uint32_t head : heads) {
    graph.visit_ports(head, [&](std::uint32_t /*index*/, const Port& port) {
      if (port.link != none) points.push_back({port.link, port.point});
    });
  }
  points.insert(points.end(), loose_points.begin(), loose_points.end());
  for (const LinkPoint point : points) {
    if (all.overlaps(around(given_position(*this, *links.at(point.link), point.number), 0))) {
      reconsider(*this, point, surface);
    }
  }
}

void MapState::detach_links(SurfaceId surface, bool for_good) {
  links.for_each([&](LinkId id, MapLink& link) {
    for (std::uint32_t number = 0; number < link.points.size(); ++number) {
      if (link.points[number].home != surface) continue;
      loosen({id.index, number});
      if (for_good) link.points[number].home = {};
    }
  });
}

std::optional<double> MapState::ladder_x(const MapLink& link) const {
  const MapLink::Point& first = link.points.front();
  if (const Instance* home = surfaces.find(first.home); home != nullptr && link.shape.ladder_offset) {
    return home->frame.to_world(first.local + DVec2(*link.shape.ladder_offset, 0)).x;
  }
  std::optional<DVec2> lowest;
  for (const MapLink::Point& point : link.points) {
    if (point.port == none) continue;
    const DVec2 at = position(graph.stop(graph.port(point.port).stop));
    if (!lowest || at.y < lowest->y) lowest = at;
  }
  return lowest ? std::optional(lowest->x) : std::nullopt;
}

void MapState::loosen(LinkPoint point) {
  unplug(*this, point_of(*this, point));
  point_of(*this, point).loose_slot = static_cast<std::uint32_t>(loose_points.size());
  loose_points.push_back(point);
}

}  // namespace platforms

using namespace platforms;

Result<void> LinkShape2::validate() const {
  if (!(width >= 0)) {
    return fail(ErrorCode::invalid_argument, fmt::format("a link's width is {}; give 0 or more", width));
  }
  if (ladder_offset && !(std::abs(*ladder_offset) <= 1e9)) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("a link's ladder offset is {}; give -1e9 to 1e9", *ladder_offset));
  }
  return {};
}

Result<LinkId> PlatformMap::add_link(const Link2& link, std::span<const SurfaceId> on, const LinkShape2& shape) {
  if (const Result<void> checked = link.validate(); !checked) return fail(checked.error());
  if (const Result<void> checked = shape.validate(); !checked) return fail(checked.error());
  if (!on.empty() && on.size() != link.points.size()) {
    return fail(
        ErrorCode::invalid_argument,
        fmt::format("a link has {} points and {} surfaces; give one for each point", link.points.size(), on.size()));
  }
  for (const SurfaceId surface : on) {
    if (surface && state_->surfaces.find(surface) == nullptr)
      return internal::stale("surface named for a link's point");
  }
  const LinkId id = state_->links.add({link, shape, std::vector<MapLink::Point>(link.points.size())});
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
  if (found == nullptr) return internal::stale("link");
  for (MapLink::Point& point : found->points) unplug(*state_, point);
  state_->links.remove(link);
  ++state_->revision;
  return {};
}

Result<void> PlatformMap::enable_link(LinkId link, bool enabled) {
  MapLink* found = state_->links.find(link);
  if (found == nullptr) return internal::stale("link");
  if (found->given.enabled == enabled) return {};
  found->given.enabled = enabled;
  for (const MapLink::Point& point : found->points) {
    if (point.port != none) state_->graph.touch(state_->graph.port(point.port).stop);
  }
  ++state_->revision;
  return {};
}

Result<void> PlatformMap::move_link(LinkId link, std::size_t point, DVec2 to, SurfaceId on) {
  MapLink* found = state_->links.find(link);
  if (found == nullptr) return internal::stale("link");
  if (on && state_->surfaces.find(on) == nullptr) return internal::stale("surface named for a link's point");
  if (point >= found->points.size()) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("the link has no point {}; give 0 to {}", point, found->points.size() - 1));
  }
  if (!(std::abs(to.x) <= 1e9 && std::abs(to.y) <= 1e9)) {
    return fail(ErrorCode::invalid_argument, fmt::format("a link's point is ({}, {}); give -1e9 to 1e9", to.x, to.y));
  }
  found->given.points[point] = to;
  found->trip.reset();
  attach_anew(*state_, link, point, on);
  ++state_->revision;
  return {};
}

const Link2* PlatformMap::link(LinkId link) const {
  const MapLink* found = state_->links.find(link);
  return found != nullptr ? &found->given : nullptr;
}

std::optional<double> PlatformMap::ladder_x(LinkId link) const {
  const MapLink* found = state_->links.find(link);
  return found != nullptr && found->given.kind == StepKind::climb ? state_->ladder_x(*found) : std::nullopt;
}

std::optional<Place2> PlatformMap::link_place(LinkId link, std::size_t point) const {
  const MapLink* found = state_->links.find(link);
  if (found == nullptr || point >= found->points.size() || found->points[point].port == none) return std::nullopt;
  const Stop& stop = state_->graph.stop(state_->graph.port(found->points[point].port).stop);
  return state_->place({stop.surface, stop.segment, stop.offset});
}

std::optional<DVec2> PlatformMap::link_position(LinkId link, std::size_t point) const {
  const std::optional<Place2> place = link_place(link, point);
  return place ? position(*place) : std::nullopt;
}

}  // namespace wend
