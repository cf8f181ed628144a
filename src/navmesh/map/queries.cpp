// What can be asked of a map without a search.
#include <algorithm>

#include "navmesh/map/floor_ray.hpp"
#include "navmesh/map/map_state.hpp"

namespace wend {

using namespace navigation;

namespace {

double detail_height(const Region& region, DVec2 point) {
  double height = region.plane.height(point);
  double deepest = -unbounded;
  for (const auto& triangle : region.detail.triangles) {
    const DVec3 a = region.detail.vertices[triangle[0]];
    const DVec3 b = region.detail.vertices[triangle[1]] - a;
    const DVec3 c = region.detail.vertices[triangle[2]] - a;
    const double area = cross(ground(b), ground(c));
    if (area <= 0) continue;
    const double toward_b = cross(point - ground(a), ground(c)) / area;
    const double toward_c = cross(ground(b), point - ground(a)) / area;
    if (const double depth = std::min({toward_b, toward_c, 1 - toward_b - toward_c}); depth > deepest) {
      deepest = depth;
      height = a.y + toward_b * b.y + toward_c * c.y;
      if (depth >= 0) break;
    }
  }
  return height;
}

/// The nearest wall is in sight, so passing sight from cell to cell finds it with no list of visited cells.
class WallFinder {
 public:
  WallFinder(const Instance& instance, TagSet forbidden, Spot from, double distance)
      : instance_(instance),
        forbidden_(forbidden),
        root_(from.at),
        reach_((distance + on_floor) * (distance + on_floor)) {
    look(from.cell, {}, 0);
  }

  [[nodiscard]] const CellEdge* wall() const { return wall_; }

 private:
  static constexpr int deepest = 2000;

  void look(Index cell, const Wedge& wedge, int depth) {  // NOLINT(misc-no-recursion): the depth is limited.
    const auto is_wall = [&](const CellEdge& edge) {
      return edge.beyond == none || bars(forbidden_, instance_.cell_tags(cell), instance_.cell_tags(edge.beyond));
    };
    const auto gap = [&](const CellEdge& edge) { return squared(nearest_on(edge.from, edge.to, root_) - root_); };
    for (const CellEdge& edge : instance_.cells().edges_of(cell)) {
      if (Wedge seen = wedge; !is_wall(edge) || gap(edge) > reach_ || !seen.narrow(root_, edge)) continue;
      reach_ = gap(edge);
      wall_ = &edge;
    }
    for (const CellEdge& edge : instance_.cells().edges_of(cell)) {
      if (Wedge through = wedge;
          !is_wall(edge) && depth < deepest && gap(edge) < reach_ && through.narrow(root_, edge)) {
        look(edge.beyond, through, depth + 1);
      }
    }
  }

  const Instance& instance_;
  TagSet forbidden_;
  DVec2 root_;
  double reach_;  ///< Squared.
  const CellEdge* wall_ = nullptr;
};

Place slide_along_walls(const Instance& instance, TagSet forbidden, Place place, DVec2 to) {
  constexpr int most_turns = 4;
  DVec2 wanted = to - ground(place.local);
  DVec2 last_wall{0};
  for (int turn = 0; turn < most_turns; ++turn) {
    FloorRay ray(instance, forbidden, place.region, ground(place.local), to);
    while (ray.advance()) {
    }
    place.region = ray.region();
    place.local = ray.point();
    if (ray.wall() == nullptr) break;
    // Each wall takes its part from the wish itself, and not from the last slide, so a corner has one point of rest.
    const DVec2 normal = instance.floors().sides(place.region)[ray.wall()->edge].normal;
    wanted *= 1 - ray.share();
    const DVec2 move = wanted - normal * glm::dot(wanted, normal);
    if (glm::dot(move, last_wall) < -on_floor) break;
    to = ground(place.local) + move;
    last_wall = normal;
  }
  return place;
}

DVec2 inward_normal(DVec2 from, DVec2 to) { return DVec2(from.y - to.y, to.x - from.x) / glm::distance(from, to); }

}  // namespace

const Navmesh* NavMap::navmesh(MeshId mesh) const {
  const Instance* instance = state_->instances.find(mesh);
  return instance != nullptr ? &instance->index->navmesh : nullptr;
}

std::optional<Placement> NavMap::placement(MeshId mesh) const {
  const Instance* instance = state_->instances.find(mesh);
  return instance != nullptr ? std::optional(instance->frame.placement) : std::nullopt;
}

std::span<const MeshId> NavMap::meshes() const { return state_->meshes; }

std::uint32_t NavMap::edition(MeshId mesh) const {
  const Instance* instance = state_->instances.find(mesh);
  return instance != nullptr ? instance->edition : 0;
}

std::span<const std::string> NavMap::size_names() const { return state_->size_names; }

std::optional<SizeId> NavMap::find_size(std::string_view name) const {
  const auto found = std::ranges::find(state_->size_names, name);
  if (found == state_->size_names.end()) return std::nullopt;
  return static_cast<SizeId>(found - state_->size_names.begin());
}

bool NavMap::serves(MeshId mesh, SizeId size) const {
  const Instance* instance = state_->instances.find(mesh);
  return instance != nullptr && instance->serves(size);
}

std::size_t NavMap::index_bytes(MeshId mesh) const {
  const Instance* instance = state_->instances.find(mesh);
  if (instance == nullptr) return 0;
  const MeshIndex& index = *instance->index;
  return index.floors.bytes() + index.cells.bytes() + index.landmarks.bytes() +
         (index.table ? index.table->bytes() : 0);
}

const Link3* NavMap::link(LinkId link) const {
  const LinkState* found = state_->links.find(link);
  return found != nullptr ? &found->link : nullptr;
}

std::optional<Place> NavMap::link_place(LinkId link, std::size_t point, SizeId size) const {
  const LinkState* found = state_->links.find(link);
  if (found == nullptr || point >= found->link.points.size() || !state_->has(size)) return std::nullopt;
  const std::optional<Terminal>& at = state_->ends.find(found->ends_for(size)[point])->at;
  return at ? std::optional(at->place) : std::nullopt;
}

std::optional<DVec3> NavMap::link_position(LinkId link, std::size_t point) const {
  for (std::size_t size = 0; size == 0 || size < size_names().size(); ++size) {
    if (const std::optional<Place> place = link_place(link, point, static_cast<SizeId>(size))) return position(*place);
  }
  return std::nullopt;
}

const TagNames& NavMap::tags() const { return state_->tag_names; }

TagSet NavMap::blocked() const { return state_->blocked; }

TagSet NavMap::tags_at(const Place& place) const {
  const Instance* instance = state_->instance_of(place);
  return instance != nullptr ? instance->region_tags(place.region) : TagSet();
}

std::uint64_t NavMap::revision() const { return state_->revision; }

std::span<const LinkId> NavMap::leap_links(MeshId mesh) const {
  const Instance* instance = state_->instances.find(mesh);
  return instance != nullptr ? instance->leap_links : std::span<const LinkId>();
}

const Leap* NavMap::leap(LinkId link) const {
  const LinkState* state = state_->links.find(link);
  return state != nullptr ? state->leap : nullptr;
}

std::optional<Place> NavMap::locate(DVec3 point, double below, double above, SizeId size) const {
  std::optional<Place> best;
  if (std::isnan(below) || std::isnan(above)) return best;
  double least = unbounded;
  std::as_const(state_->instances).for_each([&](MeshId, const Instance& instance) {
    if (!instance.serves(size)) return;
    const FloorPoint found =
        instance.floors().locate(instance.frame.to_local(point), below, above, [](Index) { return true; });
    if (found.distance >= least) return;
    least = found.distance;
    best = instance.place(found.region, found.at);
  });
  return best;
}

std::optional<Place> NavMap::locate(DVec3 point, const Place& previous, SizeId size) const {
  if (const Instance* instance = state_->instance_of(previous); instance != nullptr && instance->serves(size)) {
    const DVec3 local = instance->frame.to_local(point);
    const DVec3 floor = instance->floors().lift(previous.region, ground(local));
    // Another floor is at least a step away, so within half of that this one is the closest.
    const bool on_it = std::abs(floor.y - local.y) <= instance->index->navmesh.info().max_step / 2;
    if (on_it && instance->floors().contains(previous.region, ground(local)))
      return instance->place(previous.region, floor);
  }
  return locate(point, unbounded, unbounded, size);
}

std::optional<Place> NavMap::nearest(DVec3 point, double distance, const PathFilter& filter) const {
  if (!is_usable(point) || !(distance >= 0)) return std::nullopt;
  const TagSet forbidden = state_->forbidden(filter);
  return state_->nearest(point, distance, bit_of(filter.size), [&](const Instance& instance, Index region) {
    return !instance.region_tags(region).overlaps(forbidden);
  });
}

std::optional<DVec3> NavMap::position(const Place& place, FloorSource floor) const {
  const Instance* instance = state_->instance_of(place);
  if (instance == nullptr) return std::nullopt;
  DVec3 local = instance->floors().lift(place.region, ground(place.local));
  if (floor == FloorSource::detail)
    local.y = detail_height(instance->index->navmesh.regions()[place.region], ground(local));
  return instance->frame.to_world(local);
}

std::optional<FloorHit> NavMap::raycast(const Place& from, DVec2 to, const PathFilter& filter) const {
  const Instance* instance = state_->instance_of(from);
  if (instance == nullptr || !is_usable(to)) return std::nullopt;
  FloorRay ray(*instance, state_->forbidden(filter), from.region, ground(from.local), instance->frame.to_local(to));
  while (ray.advance()) {
  }
  FloorHit hit{instance->place(ray.region(), ray.point())};
  const Border* wall = ray.wall();
  if (wall == nullptr) return hit;
  hit.blocked = true;
  hit.share = ray.share();
  hit.normal = instance->frame.turned(instance->floors().sides(ray.region())[wall->edge].normal);
  hit.edge = wall->edge;
  hit.walk_off =
      wall->beyond == none &&
      std::ranges::binary_search(instance->index->navmesh.regions()[ray.region()].walk_off_edges, wall->edge);
  return hit;
}

std::optional<SlideEnd> NavMap::slide(const Place& from, DVec2 to, const PathFilter& filter) const {
  const Instance* instance = state_->instance_of(from);
  if (instance == nullptr || !is_usable(to)) return std::nullopt;
  const FloorIndex& floors = instance->floors();
  const DVec2 end = instance->frame.to_local(to);
  const Place place = floors.contains(from.region, end)
                          ? instance->place(from.region, floors.lift(from.region, end))
                          : slide_along_walls(*instance, state_->forbidden(filter), from, end);
  return SlideEnd{place, instance->frame.to_world(place.local)};
}

std::optional<WallHit> NavMap::nearest_wall(const Place& from, double distance, const PathFilter& filter) const {
  const Instance* instance = state_->instance_of(from);
  if (instance == nullptr || !(distance >= 0)) return std::nullopt;
  const TagSet forbidden = state_->forbidden(filter);
  const CellEdge* wall = WallFinder(*instance, forbidden, state_->terminal(from).spot, distance).wall();
  if (wall == nullptr) return std::nullopt;
  const DVec2 start = ground(from.local);
  const DVec2 foot = nearest_on(wall->from, wall->to, start);
  FloorRay ray(*instance, forbidden, from.region, start, foot);
  while (ray.advance()) {
  }
  const double gap = glm::distance(start, foot);
  const DVec2 normal = gap > same_point ? (start - foot) / gap : inward_normal(wall->from, wall->to);
  return WallHit{instance->place(ray.region(), ray.point()), gap, instance->frame.turned(normal)};
}

}  // namespace wend
