// The calls that change a map's navmeshes and tags.
#include "wend/navmesh/nav_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "navmesh/map/links.hpp"
#include "wend/core/internal/trig.hpp"

namespace wend {

using namespace navigation;

namespace {

constexpr std::uint32_t most_table_corners = 8192;
constexpr double max_placement = 1e9;
// A search numbers the whole map's edges, with bits to spare.
constexpr std::size_t most_edges = 1U << 28;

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

Result<void> check_options(const MeshOptions& options) {
  if (options.table_corners <= most_table_corners) return {};
  return fail(ErrorCode::invalid_argument,
              fmt::format("table_corners is {}; give at most {}", options.table_corners, most_table_corners));
}

/// Gives a navmesh that is about to join the map its tags, unless the map cannot take it. `leaving` edges make room.
Result<void> admit(MapState& map, Instance& instance, std::size_t leaving = 0) {
  if (map.edge_count - leaving + instance.cells().edges.size() > most_edges) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("the map would have over {} edges; remove a navmesh", most_edges));
  }
  TagNames names = map.tag_names;  // So that a failure changes nothing.
  TagSet used = map.used_tags;
  for (const Marker& marker : instance.index->navmesh.markers()) {
    Volume& volume = instance.volumes.emplace_back();
    if (marker.kind != MarkerKind::tag_volume) continue;
    const Result<Tag> tag = names.add(marker.tag.empty() ? marker.name : marker.tag);
    if (!tag) return fail(tag.error().code, fmt::format("tag volume '{}': {}", marker.name, tag.error().message));
    volume = {*tag, std::ranges::count(instance.volumes_off, marker.name) == 0};
    used.set(*tag);
  }
  instance.refresh_tags();
  map.tag_names = std::move(names);
  map.used_tags = used;
  return {};
}

}  // namespace

tl::unexpected<Error> navigation::no_memory() {
  return fail(ErrorCode::out_of_memory, "the map is too large for the free memory");
}

Result<IndexedNavmesh> IndexedNavmesh::build(const Navmesh& navmesh, const MeshOptions& options) try {
  if (auto valid = check_options(options); !valid) return fail(valid.error());
  return IndexedNavmesh(std::make_shared<MeshIndex>(navmesh, options));
} catch (const std::bad_alloc&) {
  return no_memory();
}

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

Result<MeshId> NavMap::add(const Navmesh& navmesh, const Placement& placement, const MeshOptions& options) {
  return add(SizedNavmesh{"", navmesh}, placement, options);
}

Result<MeshId> NavMap::add(const SizedNavmesh& sized, const Placement& placement, const MeshOptions& options) try {
  const Result<Frame> frame = frame_of(placement);
  if (!frame) return fail(frame.error());
  if (auto valid = check_options(options); !valid) return fail(valid.error());
  Instance instance{.frame = *frame};
  std::vector<std::string> size_names = state_->size_names;
  if (!sized.size.empty()) {
    if (!find_size(sized.size)) size_names.push_back(sized.size);
    instance.sizes = bit_of(find_size(sized.size).value_or(static_cast<SizeId>(size_names.size() - 1)));
  }
  if (size_names.size() > max_sizes) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("the size '{}' is past the limit of {}; let agents share a size", sized.size, max_sizes));
  }
  state_->instances.for_each([&](MeshId, const Instance& other) {
    if (other.index->navmesh.regions().data() == sized.navmesh.regions().data()) instance.index = other.index;
  });
  if (!instance.index) instance.index = std::make_shared<MeshIndex>(sized.navmesh, options);
  if (auto admitted = admit(*state_, instance); !admitted) return fail(admitted.error());

  state_->meshes.reserve(state_->meshes.size() + 1);
  const MeshId id = state_->instances.add(std::move(instance));
  state_->instances.find(id)->id = id;
  state_->size_names = std::move(size_names);
  renumber(*state_);
  attach_links(*state_, id);
  return id;
} catch (const std::bad_alloc&) {
  return no_memory();
}

Result<void> NavMap::replace(MeshId mesh, const IndexedNavmesh& navmesh) try {
  Instance* old = state_->instances.find(mesh);
  if (old == nullptr) return stale("navmesh");
  Instance fresh{.id = mesh,
                 .edition = old->edition + 1,
                 .sizes = old->sizes,
                 .index = navmesh.index_,
                 .frame = old->frame,
                 .volumes_off = old->volumes_off,
                 .earlier = std::make_shared<Instance>(Instance{.index = old->index, .zone_tags = old->zone_tags})};
  if (auto admitted = admit(*state_, fresh, old->cells().edges.size()); !admitted) return admitted;

  for (const LinkId link : old->leap_links) (void)remove_link(link);
  state_->ends.for_each([&](EndId, LinkEnd& end) {
    if (end.home && end.home->mesh == mesh) end.at.reset();
  });
  *old = std::move(fresh);
  renumber(*state_);
  attach_links(*state_, mesh);
  return {};
} catch (const std::bad_alloc&) {
  return no_memory();
}

Result<void> NavMap::remove(MeshId mesh) {
  for (const LinkId link : leap_links(mesh)) (void)remove_link(link);  // The caller may have removed some.
  if (!state_->instances.remove(mesh)) return stale("navmesh");
  state_->ends.for_each([&](EndId, LinkEnd& end) {
    if (!end.home || end.home->mesh != mesh) return;
    end.at.reset();
    end.home.reset();
  });
  renumber(*state_);
  return {};
}

Result<void> NavMap::move(MeshId mesh, const Placement& placement) {
  Instance* instance = state_->instances.find(mesh);
  if (instance == nullptr) return stale("navmesh");
  return frame_of(placement).map([&](const Frame& frame) { instance->frame = frame; });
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
    std::erase(instance.volumes_off, name);
    if (!enabled) instance.volumes_off.emplace_back(name);
    instance.refresh_tags();
    ++state_->revision;
  });
  if (!found) return fail(ErrorCode::invalid_argument, fmt::format("no navmesh has a tag volume named '{}'", name));
  return {};
}

}  // namespace wend
