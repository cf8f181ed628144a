// Adding, moving and removing surfaces and markers.

#include <fmt/format.h>

#include <numeric>

#include "platformer/map/map_state.hpp"
#include "wend/core/internal/stale.hpp"
#include "wend/core/internal/trig.hpp"

namespace wend {
namespace platforms {

Result<void> validate(const Placement2& placement) {
  const auto refuse = [](std::string_view field, double value, std::string_view range) {
    return fail(ErrorCode::invalid_argument, fmt::format("a placement's {} is {}; give {}", field, value, range));
  };
  for (const double coordinate : {placement.position.x, placement.position.y}) {
    if (!(std::abs(coordinate) <= 1e9)) return refuse("coordinate", coordinate, "-1e9 to 1e9");
  }
  if (!std::isfinite(placement.angle)) return refuse("angle", placement.angle, "a finite number of degrees");
  if (placement.scale < 0) return refuse("scale", placement.scale, "0.001 to 1000, and mirror with Surface::scaled");
  if (!(placement.scale >= 0.001 && placement.scale <= 1000)) return refuse("scale", placement.scale, "0.001 to 1000");
  return {};
}

Frame::Frame(const Placement2& placement)
    : origin(placement.position), axis(internal::direction_of(placement.angle)), scale(placement.scale) {}

Bounds Frame::to_world(const Bounds& bounds) const {
  Bounds turned = Bounds::of(to_world(bounds.min), to_world(bounds.max));
  turned.add(Bounds::of(to_world(DVec2(bounds.min.x, bounds.max.y)), to_world(DVec2(bounds.max.x, bounds.min.y))));
  return turned;
}

Bounds Frame::to_local(const Bounds& bounds) const {
  Bounds turned = Bounds::of(to_local(bounds.min), to_local(bounds.max));
  turned.add(Bounds::of(to_local(DVec2(bounds.min.x, bounds.max.y)), to_local(DVec2(bounds.max.x, bounds.min.y))));
  return turned;
}

void MapState::disturb(const Bounds& area, bool within_reach) {
  ++clock;
  surface_grid.visit(area, [&](std::uint32_t surface) {
    const Instance& near = instance(surface);
    const Bounds local = near.frame.to_local(area.grown(within_reach ? near.reach() : near.tolerance()));
    near.data().segment_tree.visit(local, [&](std::uint32_t segment) { graph.stir(near.heads[segment]); });
  });
}

namespace {

constexpr std::size_t max_marker_corners = 1024;

void note_bounds(MapState& map, std::uint32_t surface) {
  Instance& instance = *map.surfaces.at(surface);
  const Bounds bounds = instance.bounds().grown(instance.reach() + instance.tolerance());
  if (instance.grid_slot == none) instance.grid_slot = map.surface_grid.add(bounds, surface);
  map.surface_grid.move(instance.grid_slot, bounds);
  map.extent.add(bounds);
  map.greatest_scale = std::max(map.greatest_scale, instance.frame.scale);
  map.least_reach = std::min(map.least_reach, instance.reach());
}

void arrive(MapState& map, std::uint32_t surface) {
  note_bounds(map, surface);
  map.disturb(map.instance(surface).bounds(), true);
  map.join(surface);
}

void depart(MapState& map, std::uint32_t surface) {
  map.unjoin(surface);
  map.disturb(map.instance(surface).bounds(), true);
}

void add_corner(MapState& map, const Spot& a, const Spot& b) {
  const DVec2 in = map.instance(a.surface).segment(a.segment).direction();
  const DVec2 out = map.instance(b.surface).segment(b.segment).direction();
  const std::uint32_t from = map.stop_at(a);
  map.graph.add_corner(from, map.stop_at(b), std::abs(internal::degrees_of({glm::dot(in, out), cross(in, out)})) / 90);
}

void add_corner_after(MapState& map, std::uint32_t surface, std::uint32_t number) {
  const SurfaceSegment& segment = map.instance(surface).segment(number);
  if (segment.next != no_segment) add_corner(map, {surface, number, segment.length()}, {surface, segment.next, 0});
}

void add_junction(MapState& map, std::uint32_t surface, const SurfaceJunction& fork) {
  const double offset = fork.at_end ? map.instance(surface).segment(fork.platform).length() : 0;
  add_corner(map, {surface, fork.platform, offset}, {surface, fork.segment, fork.distance});
}

/// Removes a segment's corners within its surface. With `all`, also its joins and its link points.
void strip(MapState& map, std::uint32_t head, bool all) {
  std::vector<std::uint32_t> ports;
  map.graph.visit_ports(head, [&](std::uint32_t index, const Port& /*port*/) { ports.push_back(index); });
  for (const std::uint32_t index : ports) {
    const Port port = map.graph.port(index);
    if (port.link != none) {
      if (all) map.loosen({port.link, port.point});
    } else if (port.join != none) {
      if (all) map.remove_join(port.join);
    } else {
      map.graph.remove_port(index);
      map.graph.remove_port(port.sibling);
    }
  }
}

/// Adds every corner that has an end on one of these segments, which are in order.
void add_corners(MapState& map, std::uint32_t surface, std::span<const std::uint32_t> segments) {
  const platformer::SurfaceData& data = map.instance(surface).data();
  const auto listed = [&](std::uint32_t number) { return std::ranges::binary_search(segments, number); };
  for (const std::uint32_t number : segments) {
    const SurfaceSegment& segment = data.segments[number];
    add_corner_after(map, surface, number);
    if (segment.previous != no_segment && !listed(segment.previous)) add_corner_after(map, surface, segment.previous);
    const Bounds near = platformer::bounds_of(segment).grown(platformer::join_distance(data.settings));
    data.junction_tree.visit(near, [&](std::uint32_t index) {
      const SurfaceJunction& fork = data.junctions[index];
      if (fork.platform == number || (fork.segment == number && !listed(fork.platform))) {
        add_junction(map, surface, fork);
      }
    });
  }
}

/// Swaps in the next surface from the same baker, and leaves alone all that its change does not touch.
void patch(MapState& map, SurfaceId id, const Surface& with) {
  Instance& instance = *map.surfaces.find(id);
  const platformer::SurfaceChange& change = platformer::SurfaceData::of(with).change;
  std::vector<std::uint32_t>& heads = instance.heads;
  heads.resize(heads.size() + change.appended, none);
  for (const std::uint32_t number : change.removed) {
    strip(map, heads[number], true);
    map.graph.remove_segment(heads[number]);
    platformer::swap_remove(heads, number);
    if (number < heads.size() && heads[number] != none) map.graph.renumber_segment(heads[number], number);
  }
  instance.baked = with;
  note_bounds(map, id.index);

  std::vector<std::uint32_t> added;
  for (const std::uint32_t number : change.rewired) {
    if (heads[number] != none) {
      strip(map, heads[number], false);
      continue;
    }
    heads[number] = map.graph.add_segment(id.index, number, instance.segment(number).from, instance.segment(number).to);
    added.push_back(number);
  }
  add_corners(map, id.index, change.rewired);
  for (const std::uint32_t number : added) map.join(id.index, number);
  map.attach_links(id, added);
  for (const Bounds& area : change.areas) map.disturb(instance.frame.to_world(area), true);
  map.growth += change.appended - std::min(change.appended, change.removed.size());
  ++map.revision;
}

void build(MapState& map, SurfaceId id) {
  Instance& instance = *map.surfaces.find(id);
  const std::span<const SurfaceSegment> segments = instance.data().segments;
  for (std::uint32_t number = 0; number < segments.size(); ++number) {
    instance.heads.push_back(map.graph.add_segment(id.index, number, segments[number].from, segments[number].to));
  }
  for (std::uint32_t number = 0; number < segments.size(); ++number) add_corner_after(map, id.index, number);
  for (const SurfaceJunction& fork : instance.data().junctions) add_junction(map, id.index, fork);
  map.first_radius = instance.reach() / 64;
  map.growth += segments.size();
  ++map.revision;
  arrive(map, id.index);
  std::vector<std::uint32_t> all(segments.size());
  std::iota(all.begin(), all.end(), 0U);
  map.attach_links(id, all);
}

void demolish(MapState& map, SurfaceId id, bool for_good) {
  depart(map, id.index);
  map.detach_links(id, for_good);
  std::vector<std::uint32_t>& heads = map.surfaces.find(id)->heads;
  // Backward, so that a replacement takes the freed stops in their old order.
  for (std::size_t number = heads.size(); number-- > 0;) map.graph.remove_segment(heads[number]);
  heads.clear();
  ++map.revision;
}

void touch_stops(MapState& map, const Instance& instance) {
  for (const std::uint32_t head : instance.heads) {
    for (std::uint32_t at = head; at != none; at = map.graph.stop(at).ahead) map.graph.touch(at);
  }
}

LooseGrid& grid_of(MapState& map, const Marker& marker) {
  Instance* ridden = map.surfaces.find(marker.given.surface);
  return ridden != nullptr ? ridden->riders : map.marker_grid;
}

void announce(MapState& map, const Marker& marker) {
  const Instance* ridden = map.surfaces.find(marker.given.surface);
  map.disturb(ridden != nullptr ? ridden->frame.to_world(marker.bounds) : marker.bounds, false);
}

void place(Marker& marker, const Placement2& placement) {
  const Frame frame(placement);
  marker.bounds = {};
  for (std::size_t corner = 0; corner < marker.corners.size(); ++corner) {
    marker.corners[corner] = frame.to_world(marker.given.outline[corner]);
    marker.bounds.add(marker.corners[corner]);
  }
  marker.bounds = marker.bounds.grown(platformer::touch_distance);
}

}  // namespace
}  // namespace platforms

using namespace platforms;

PlatformMap::PlatformMap() : state_(std::make_unique<MapState>()) {}
PlatformMap::PlatformMap(PlatformMap&& other) noexcept = default;
PlatformMap& PlatformMap::operator=(PlatformMap&& other) noexcept = default;
PlatformMap::~PlatformMap() = default;

Result<SurfaceId> PlatformMap::add(const Surface& surface, const Placement2& placement) {
  if (const Result<void> checked = validate(placement); !checked) return fail(checked.error());
  const SurfaceId id = state_->surfaces.add(Instance(surface, placement));
  state_->surface_ids.insert(std::ranges::upper_bound(state_->surface_ids, id), id);
  build(*state_, id);
  return id;
}

Result<void> PlatformMap::remove(SurfaceId surface) {
  const Instance* instance = state_->surfaces.find(surface);
  if (instance == nullptr) return internal::stale("surface");
  demolish(*state_, surface, true);
  instance->riders.visit(around({}, infinity),
                         [&](std::uint32_t marker) { state_->markers.remove(state_->markers.id_at(marker)); });
  state_->surface_grid.remove(instance->grid_slot);
  state_->surfaces.remove(surface);
  std::erase(state_->surface_ids, surface);
  std::erase(state_->timetabled, surface);
  return {};
}

Result<void> PlatformMap::replace(SurfaceId surface, const Surface& with) {
  Instance* instance = state_->surfaces.find(surface);
  if (instance == nullptr) return internal::stale("surface");
  const platformer::SurfaceData& data = platformer::SurfaceData::of(with);
  if (&data == &instance->data()) return {};
  if (data.follows(instance->data())) {
    patch(*state_, surface, with);
    return {};
  }
  demolish(*state_, surface, false);
  instance->baked = with;
  build(*state_, surface);
  return {};
}

Result<void> PlatformMap::move(SurfaceId surface, const Placement2& placement) {
  Instance* instance = state_->surfaces.find(surface);
  if (instance == nullptr) return internal::stale("surface");
  if (Result<void> checked = validate(placement); !checked) return checked;
  if (placement == instance->placement) return {};
  // Pathfinders stop counting on where a surface is once it has moved, and on its slopes once it has turned.
  const bool first_turn = !instance->has_turned && placement.angle != instance->placement.angle;
  if (!instance->has_moved || first_turn || placement.scale != instance->placement.scale) {
    touch_stops(*state_, *instance);
  }
  instance->has_moved = true;
  instance->has_turned = instance->has_turned || first_turn;
  depart(*state_, surface.index);
  instance->placement = placement;
  instance->frame = Frame(placement);
  arrive(*state_, surface.index);
  return {};
}

const Surface* PlatformMap::surface(SurfaceId surface) const {
  const Instance* instance = state_->surfaces.find(surface);
  return instance != nullptr ? &instance->baked : nullptr;
}

std::span<const SurfaceId> PlatformMap::surfaces() const { return state_->surface_ids; }

std::optional<Placement2> PlatformMap::placement(SurfaceId surface) const {
  const Instance* instance = state_->surfaces.find(surface);
  return instance != nullptr ? std::optional(instance->placement) : std::nullopt;
}

Result<MarkerId> PlatformMap::add_marker(const AreaMarker& marker, const Placement2& placement) {
  if (const Result<void> checked = validate(placement); !checked) return fail(checked.error());
  if (marker.outline.size() < 3 || marker.outline.size() > max_marker_corners) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("a marker has {} corners; give 3 to {}", marker.outline.size(), max_marker_corners));
  }
  for (const DVec2 corner : marker.outline) {
    if (std::abs(corner.x) <= 1e9 && std::abs(corner.y) <= 1e9) continue;
    return fail(ErrorCode::invalid_argument,
                fmt::format("a marker has a corner at ({}, {}); give -1e9 to 1e9", corner.x, corner.y));
  }
  if (marker.surface && state_->surfaces.find(marker.surface) == nullptr) return internal::stale("marker's surface");
  const MarkerId id = state_->markers.add({marker, marker.outline, {}});
  Marker& added = *state_->markers.find(id);
  place(added, placement);
  added.grid_slot = grid_of(*state_, added).add(added.bounds, id.index);
  announce(*state_, added);
  state_->used_tags |= marker.tags;
  ++state_->revision;
  return id;
}

Result<void> PlatformMap::remove_marker(MarkerId marker) {
  const Marker* found = state_->markers.find(marker);
  if (found == nullptr) return internal::stale("marker");
  announce(*state_, *found);
  grid_of(*state_, *found).remove(found->grid_slot);
  state_->markers.remove(marker);
  ++state_->revision;
  return {};
}

Result<void> PlatformMap::move_marker(MarkerId marker, const Placement2& placement) {
  Marker* found = state_->markers.find(marker);
  if (found == nullptr) return internal::stale("marker");
  if (Result<void> checked = validate(placement); !checked) return checked;
  announce(*state_, *found);
  place(*found, placement);
  grid_of(*state_, *found).move(found->grid_slot, found->bounds);
  announce(*state_, *found);
  return {};
}

}  // namespace wend
