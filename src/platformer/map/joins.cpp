// The corners between surfaces that touch.

#include <array>

#include "platformer/map/map_state.hpp"
#include "wend/core/internal/trig.hpp"

namespace wend::platforms {
namespace {

void enlist(MapState& map, std::uint32_t half, std::uint32_t surface, std::uint32_t port) {
  std::uint32_t& first = map.surfaces.at(surface)->first_join;
  map.joins[half] = {port, none, first};
  if (first != none) map.joins[first].previous = half;
  first = half;
}

void delist(MapState& map, std::uint32_t half) {
  const JoinHalf gone = map.joins[half];
  Instance& instance = *map.surfaces.at(map.graph.stop(map.graph.port(gone.port).stop).surface);
  (gone.previous != none ? map.joins[gone.previous].next : instance.first_join) = gone.next;
  if (gone.next != none) map.joins[gone.next].previous = gone.previous;
  map.graph.remove_port(gone.port);
}

void add_join(MapState& map, const Spot& a, const Spot& b, double turn) {
  if (map.free_join == none) {
    map.free_join = static_cast<std::uint32_t>(map.joins.size());
    map.joins.resize(map.joins.size() + 2);
  }
  const std::uint32_t half = map.free_join;
  map.free_join = map.joins[half].next;
  const std::uint32_t from = map.stop_at(a);
  const std::uint32_t port = map.graph.add_corner(from, map.stop_at(b), turn, half);
  enlist(map, half, a.surface, port);
  enlist(map, half + 1, b.surface, map.graph.port(port).sibling);
}

SurfaceSegment placed(const Instance& instance, std::uint32_t number) {
  return {instance.frame.to_world(instance.segment(number).from), instance.frame.to_world(instance.segment(number).to)};
}

/// Joins two segments where they cross, or else wherever an end of one touches the other.
void join_segments(MapState& map, Spot first, Spot second, double tolerance) {
  const Instance& one = map.instance(first.surface);
  const Instance& other = map.instance(second.surface);
  const SurfaceSegment a = placed(one, first.segment);
  const SurfaceSegment b = placed(other, second.segment);
  const DVec2 turn{glm::dot(a.direction(), b.direction()), cross(a.direction(), b.direction())};
  const bool parallel = std::abs(turn.y) < 1e-6;
  if (parallel && turn.x < 0) return;  // They face each other, or stand back to back.

  std::array<DVec2, 5> contacts{};
  std::size_t count = 0;
  const auto try_contact = [&](DVec2 point) {
    const double on_a = offset_nearest(a, point);
    const double on_b = offset_nearest(b, point);
    if (glm::distance(point_at(a, on_a), point) + glm::distance(point_at(b, on_b), point) > tolerance) return;
    for (std::size_t known = 0; known < count; ++known) {
      if (glm::distance(contacts[known], point) <= 2 * tolerance) return;
    }
    contacts[count++] = point;
    first.offset = on_a / one.frame.scale;
    second.offset = on_b / other.frame.scale;
    add_join(map, first, second, std::abs(internal::degrees_of(turn)) / 90);
  };
  if (!parallel) try_contact(a.from + a.direction() * (cross(b.from - a.from, b.direction()) / turn.y));
  for (const DVec2 end : {a.from, a.to, b.from, b.to}) try_contact(end);
}

void join_to_surface(MapState& map, const Spot& own, std::uint32_t surface) {
  const Instance& other = map.instance(surface);
  const double tolerance = std::max(map.instance(own.surface).tolerance(), other.tolerance());
  const SurfaceSegment line = placed(map.instance(own.surface), own.segment);
  const Bounds near = Bounds::of(other.frame.to_local(line.from), other.frame.to_local(line.to));
  other.data().segment_tree.visit(near.grown(tolerance / other.frame.scale), [&](std::uint32_t segment) {
    join_segments(map, own, {surface, segment}, tolerance);
  });
}

void join_surfaces(MapState& map, std::uint32_t small, std::uint32_t large) {
  const Instance& one = map.instance(small);
  const Instance& other = map.instance(large);
  const Bounds area = one.frame.to_local(other.bounds().grown(std::max(one.tolerance(), other.tolerance())));
  one.data().segment_tree.visit(area, [&](std::uint32_t segment) { join_to_surface(map, {small, segment}, large); });
}

}  // namespace

void MapState::join(std::uint32_t surface) {
  const Instance& own = instance(surface);
  surface_grid.visit(own.bounds().grown(own.tolerance()), [&](std::uint32_t other) {
    if (other == surface) return;
    const bool smaller = own.heads.size() <= instance(other).heads.size();
    join_surfaces(*this, smaller ? surface : other, smaller ? other : surface);
  });
}

void MapState::join(std::uint32_t surface, std::uint32_t segment) {
  const Instance& own = instance(surface);
  surface_grid.visit(platformer::bounds_of(placed(own, segment)).grown(own.tolerance()), [&](std::uint32_t other) {
    if (other != surface) join_to_surface(*this, {surface, segment}, other);
  });
}

void MapState::unjoin(std::uint32_t surface) {
  while (instance(surface).first_join != none) remove_join(instance(surface).first_join & ~1U);
}

void MapState::remove_join(std::uint32_t half) {
  delist(*this, half);
  delist(*this, half + 1);
  joins[half].next = free_join;
  free_join = half;
}

}  // namespace wend::platforms
