// The calls that change a map.
#include "wend/navmesh/nav_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "navmesh/leaps.hpp"
#include "navmesh/map/map_state.hpp"
#include "wend/core/internal/trig.hpp"

namespace wend {

using namespace navigation;

namespace {

constexpr std::uint32_t most_table_corners = 8192;
constexpr double max_placement = 1e9;
// A search numbers the whole map's edges, with bits to spare.
constexpr std::size_t most_edges = 1U << 28;

tl::unexpected<Error> stale(std::string_view what) {
  return fail(ErrorCode::stale_handle, fmt::format("that {} is not in the map; it may have been removed", what));
}

tl::unexpected<Error> no_memory() { return fail(ErrorCode::out_of_memory, "the map is too large for the free memory"); }

Result<Frame> frame_of(const Placement& placement) {
  for (const double value : {placement.position.x, placement.position.y, placement.position.z, placement.yaw}) {
    if (std::abs(value) <= max_placement) continue;
    return fail(ErrorCode::invalid_argument,
                fmt::format("a navmesh's placement holds {}; give numbers within 1e9", value));
  }
  return Frame{placement, internal::direction_of(placement.yaw)};
}

void renumber(MapState& map) {
  map.vertex_count = map.edge_count = map.area_count = 0;
  map.meshes.clear();
  map.instances.for_each([&](MeshId id, Instance& instance) {
    map.meshes.push_back(id);
    instance.first_vertex = std::exchange(map.vertex_count, map.vertex_count + count_of(instance.cells().vertices));
    instance.first_edge = std::exchange(map.edge_count, map.edge_count + count_of(instance.cells().edges));
    instance.first_area = std::exchange(map.area_count, map.area_count + count_of(instance.cells().areas));
  });
  ++map.revision;
}

void attach(MapState& map, EndId id, LinkEnd& end, const Place& place) {
  const Terminal terminal = map.terminal(place);
  Instance& instance = *map.instances.find(place.mesh);
  instance.cell_ends.resize(instance.cells().cells.size());
  instance.area_ends.resize(instance.cells().areas.size());
  instance.cell_ends[terminal.spot.cell].push_back(id.index);
  instance.area_ends[instance.cells().cells[terminal.spot.cell].area].push_back(id.index);
  ++instance.end_count;
  end.at = terminal;
}

void attach_to_nearest(MapState& map, EndId id, LinkEnd& end) {
  const DVec3 point = map.links.find(end.link)->link.points[end.point];
  const std::optional<Place> place = map.nearest(point, std::nullopt, [](const Instance&, Index) { return true; });
  if (place) attach(map, id, end, *place);
}

void detach(MapState& map, EndId id, LinkEnd& end) {
  if (!end.at) return;
  Instance& instance = *map.instances.find(end.at->place.mesh);
  std::erase(instance.cell_ends[end.at->spot.cell], id.index);
  std::erase(instance.area_ends[instance.cells().cells[end.at->spot.cell].area], id.index);
  --instance.end_count;
  end.at.reset();
}

void add_leap_links(MapState& map, MeshId mesh) {
  Instance& instance = *map.instances.find(mesh);
  for (const Leap& leap : instance.index->navmesh.leaps()) {
    const LinkId id = instance.leap_links.emplace_back(map.links.add({.link = link_of(leap), .leap = &leap}));
    LinkState& added = *map.links.find(id);
    for (Index point = 0; point < 2; ++point) {
      const Index region = point == 0 ? leap.from_region : leap.to_region;
      DVec3& at = added.link.points[point];
      const EndId end = added.ends.emplace_back(map.ends.add({id, point}));
      const DVec3 local = instance.floors().lift(region, instance.floors().clamp(region, ground(at)));
      attach(map, end, *map.ends.find(end), {mesh, region, local});
      at = instance.frame.to_world(at);
    }
  }
}

}  // namespace

void Instance::refresh_tags() {
  zone_tags.assign(floors().zones().size(), {});
  tags = {};
  for (std::size_t zone = 0; zone < zone_tags.size(); ++zone) {
    for (const Index marker : floors().zones()[zone]) {
      if (volumes[marker].enabled) zone_tags[zone].set(*volumes[marker].tag);
    }
    tags |= zone_tags[zone];
  }
}

NavMap::NavMap() : state_(std::make_unique<MapState>()) {}
NavMap::NavMap(NavMap&& other) noexcept = default;
NavMap& NavMap::operator=(NavMap&& other) noexcept = default;
NavMap::~NavMap() = default;

Result<MeshId> NavMap::add(const Navmesh& navmesh, const Placement& placement, const MeshOptions& options) try {
  const Result<Frame> frame = frame_of(placement);
  if (!frame) return fail(frame.error());
  if (options.table_corners > most_table_corners) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("table_corners is {}; give at most {}", options.table_corners, most_table_corners));
  }
  Instance instance{.frame = *frame};
  TagNames names = state_->tag_names;  // So that a failure changes nothing.
  TagSet used = state_->used_tags;
  for (const Marker& marker : navmesh.markers()) {
    Volume& volume = instance.volumes.emplace_back();
    if (marker.kind != MarkerKind::tag_volume) continue;
    const Result<Tag> tag = names.add(marker.tag.empty() ? marker.name : marker.tag);
    if (!tag) return fail(tag.error().code, fmt::format("tag volume '{}': {}", marker.name, tag.error().message));
    used.set(*(volume.tag = *tag));
  }
  state_->instances.for_each([&](MeshId, const Instance& other) {
    if (other.index->navmesh.regions().data() == navmesh.regions().data()) instance.index = other.index;
  });
  if (!instance.index) instance.index = std::make_shared<MeshIndex>(navmesh, options);
  if (state_->edge_count + instance.cells().edges.size() > most_edges) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("the map would have over {} edges; remove a navmesh", most_edges));
  }
  instance.refresh_tags();

  state_->meshes.reserve(state_->meshes.size() + 1);
  const MeshId id = state_->instances.add(std::move(instance));
  state_->tag_names = std::move(names);
  state_->used_tags = used;
  renumber(*state_);
  state_->ends.for_each([&](EndId end_id, LinkEnd& end) {
    if (!end.at) attach_to_nearest(*state_, end_id, end);
  });
  add_leap_links(*state_, id);
  return id;
} catch (const std::bad_alloc&) {
  return no_memory();
}

Result<void> NavMap::remove(MeshId mesh) {
  for (const LinkId link : leap_links(mesh)) (void)remove_link(link);  // The caller may have removed some.
  if (!state_->instances.remove(mesh)) return stale("navmesh");
  state_->ends.for_each([&](EndId, LinkEnd& end) {
    if (end.at && end.at->place.mesh == mesh) end.at.reset();
  });
  renumber(*state_);
  return {};
}

Result<void> NavMap::move(MeshId mesh, const Placement& placement) {
  Instance* instance = state_->instances.find(mesh);
  if (instance == nullptr) return stale("navmesh");
  return frame_of(placement).map([&](const Frame& frame) { instance->frame = frame; });
}

Result<LinkId> NavMap::add_link(const Link3& link) try {
  if (auto valid = link.validate(); !valid) return fail(valid.error());
  const LinkId id = state_->links.add({link});
  LinkState& added = *state_->links.find(id);
  for (Index point = 0; point < link.points.size(); ++point) {
    const EndId end = added.ends.emplace_back(state_->ends.add({id, point}));
    attach_to_nearest(*state_, end, *state_->ends.find(end));
  }
  if (added.is_shortcut()) state_->shortcuts.push_back(id);
  state_->used_tags |= link.tags;
  ++state_->revision;
  return id;
} catch (const std::bad_alloc&) {
  return no_memory();
}

Result<void> NavMap::attach_link(LinkId link, std::size_t point, const Place& place) try {
  LinkState* moved = state_->links.find(link);
  const Instance* instance = state_->instance_of(place);
  if (moved == nullptr || instance == nullptr) return stale(moved == nullptr ? "link" : "place's navmesh");
  if (point >= moved->ends.size()) {
    return fail(ErrorCode::invalid_argument, fmt::format("the link has no point {}; they count from 0", point));
  }
  const DVec3 local =
      instance->floors().lift(place.region, instance->floors().clamp(place.region, ground(place.local)));
  LinkEnd& end = *state_->ends.find(moved->ends[point]);
  detach(*state_, moved->ends[point], end);
  attach(*state_, moved->ends[point], end, {place.mesh, place.region, local});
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

TagNames& NavMap::tags() { return state_->tag_names; }

void NavMap::block(Tag tag, bool blocked) {
  if (state_->blocked.contains(tag) != blocked) ++state_->revision;
  state_->blocked.set(tag, blocked);
}

Result<void> NavMap::enable_volume(std::string_view name, bool enabled) {
  bool found = false;
  state_->instances.for_each([&](MeshId, Instance& instance) {
    bool changed = false;
    for (std::size_t marker = 0; marker < instance.volumes.size(); ++marker) {
      if (!instance.volumes[marker].tag || instance.index->navmesh.markers()[marker].name != name) continue;
      found = true;
      changed |= std::exchange(instance.volumes[marker].enabled, enabled) != enabled;
    }
    if (!changed) return;
    instance.refresh_tags();
    ++state_->revision;
  });
  if (!found) return fail(ErrorCode::invalid_argument, fmt::format("no navmesh has a tag volume named '{}'", name));
  return {};
}

}  // namespace wend
