// What a map says about points and places.

#include "platformer/map/map_state.hpp"

namespace wend {
namespace platforms {

std::optional<Spot> Instance::nearest(DVec2 local, double distance) const {
  constexpr double tie = 1e-9;
  std::optional<Spot> best;
  double best_gap = 0;
  const auto look = [&](double radius) {
    best_gap = radius;
    data().segment_tree.visit(around(local, radius + tie), [&](std::uint32_t number) {
      const double offset = offset_nearest(segment(number), local);
      const double gap = glm::distance(point_at(segment(number), offset), local);
      if (gap > best_gap + tie) return;
      if (best && gap > best_gap - tie && direction(number).x <= direction(best->segment).x) return;
      best = Spot{none, number, offset};
      best_gap = gap;
    });
  };
  look(distance / 64);  // Most points are given on the ground.
  if (!best) look(distance);
  return best;
}

std::optional<Spot> MapState::resolve(const Place2& place) const {
  const Instance* found = surfaces.find(place.surface);
  if (found == nullptr || !in_world(place.local)) return std::nullopt;
  const double tolerance = platformer::join_distance(found->data().settings);
  if (place.segment < found->heads.size()) {
    const SurfaceSegment& segment = found->segment(place.segment);
    const double offset = offset_nearest(segment, place.local);
    if (glm::distance(point_at(segment, offset), place.local) <= tolerance) {
      return Spot{place.surface.index, place.segment, offset};
    }
  }
  std::optional<Spot> spot = found->nearest(place.local, tolerance);
  if (spot) spot->surface = place.surface.index;
  return spot;
}

}  // namespace platforms

using namespace platforms;

TagNames& PlatformMap::tags() { return state_->tag_names; }
const TagNames& PlatformMap::tags() const { return state_->tag_names; }
TagSet PlatformMap::blocked() const { return state_->blocked; }
std::uint64_t PlatformMap::revision() const { return state_->revision; }

void PlatformMap::block(Tag tag, bool blocked) {
  const TagSet before = state_->blocked;
  state_->blocked.set(tag, blocked);
  if (state_->blocked != before) ++state_->revision;
}

TagSet PlatformMap::tags_at(const Place2& place) const {
  TagSet found;
  const std::optional<Spot> spot = state_->resolve(place);
  if (!spot) return found;
  const auto look = [&](const LooseGrid& grid, DVec2 point) {
    grid.visit(around(point, 0), [&](std::uint32_t index) {
      const Marker& marker = *state_->markers.at(index);
      if (covers(marker.corners, point)) found |= marker.given.tags;
    });
  };
  look(state_->instance(spot->surface).riders, state_->local(*spot));
  look(state_->marker_grid, state_->position(*spot));
  return found;
}

std::optional<Place2> PlatformMap::nearest(DVec2 point, double distance, const PathFilter2& filter) const {
  if (!in_world(point) || !(distance >= 0) || !valid(filter)) return std::nullopt;
  const MeterPool::Loan meter(state_->meters);
  const auto ground_of = [&](std::uint32_t surface, std::uint32_t segment) {
    return meter->ground(*state_, surface, segment, body_of(filter));
  };
  const std::optional<Spot> spot = nearest_spot(*state_, point, distance, {filter.costs, state_->blocked}, ground_of);
  return spot ? std::optional(state_->place(*spot)) : std::nullopt;
}

std::optional<Place2> PlatformMap::ground_below(DVec2 point, double distance) const {
  if (!in_world(point) || !(distance >= 0)) return std::nullopt;
  constexpr double slack = platformer::touch_distance;
  std::optional<Spot> best;
  state_->widen(point, distance, [&](double radius) {
    double least_drop = radius + slack;
    const Bounds shaft = Bounds::of(point, point - DVec2(0, radius)).grown(slack);
    state_->visit_segments(shaft, [&](std::uint32_t surface, std::uint32_t number) {
      const Instance& instance = state_->instance(surface);
      const SurfaceSegment& segment = instance.segment(number);
      const DVec2 from = instance.frame.to_world(segment.from);
      const DVec2 to = instance.frame.to_world(segment.to);
      if (to.x - from.x <= slack || point.x < from.x - slack || point.x > to.x + slack) return;
      const double share = std::clamp((point.x - from.x) / (to.x - from.x), 0.0, 1.0);
      const double drop = point.y - (from.y + (to.y - from.y) * share);
      if (drop < -slack || drop >= least_drop) return;
      least_drop = drop;
      best = Spot{surface, number, share * segment.length()};
    });
    return best.has_value();
  });
  return best ? std::optional(state_->place(*best)) : std::nullopt;
}

std::optional<DVec2> PlatformMap::position(const Place2& place) const {
  const std::optional<Spot> spot = state_->resolve(place);
  return spot ? std::optional(state_->position(*spot)) : std::nullopt;
}

std::optional<DVec2> PlatformMap::normal(const Place2& place) const {
  const std::optional<Spot> spot = state_->resolve(place);
  if (!spot) return std::nullopt;
  const DVec2 direction = state_->instance(spot->surface).direction(spot->segment);
  return DVec2(-direction.y, direction.x);
}

std::optional<double> PlatformMap::clearance(const Place2& place) const {
  const std::optional<Spot> spot = state_->resolve(place);
  if (!spot) return std::nullopt;
  const Instance& instance = state_->instance(spot->surface);
  const double size = instance.data().settings.cell_size;
  const double length = instance.segment(spot->segment).length();
  const double last = platformer::cell_count(length, size) - 1;
  const double cell = std::min(std::floor(spot->offset / size), last);
  const Stretch span{cell * size, cell == last ? length : (cell + 1) * size};
  return MeterPool::Loan(state_->meters)->clearance(*state_, spot->surface, spot->segment, span);
}

std::optional<double> PlatformMap::walk_cost(const Place2& from, const Place2& to, const PathFilter2& filter) const {
  std::optional<Spot> a = state_->resolve(from);
  std::optional<Spot> b = state_->resolve(to);
  if (!a || !b || a->surface != b->surface || !valid(filter)) return std::nullopt;
  // After `replace`, a place at a corner may be taken for one on the other segment there.
  if (a->segment != b->segment && from.segment == to.segment) {
    b = state_->resolve({to.surface, a->segment, to.local});
    if (b) a = state_->resolve({from.surface, b->segment, from.local});
  }
  if (!a || !b || a->segment != b->segment) return std::nullopt;
  const MeterPool::Loan meter(state_->meters);
  const Ground ground = meter->ground(*state_, a->surface, a->segment, body_of(filter));
  const double cost = cost_along(ground, {filter.costs, state_->blocked}, a->offset, b->offset);
  return cost != impassable ? std::optional(cost * state_->instance(a->surface).frame.scale) : std::nullopt;
}

bool PlatformMap::joined(const Place2& from, const Place2& to) const {
  const std::optional<Spot> a = state_->resolve(from);
  const std::optional<Spot> b = state_->resolve(to);
  if (!a || !b) return false;
  const double tolerance = state_->instance(a->surface).tolerance() + state_->instance(b->surface).tolerance();
  if (glm::distance(state_->position(*a), state_->position(*b)) <= tolerance) return true;
  // A body cuts across a sharp corner.
  const std::uint32_t other = state_->head_of(*b);
  bool meet = false;
  state_->graph.visit_ports(state_->head_of(*a), [&](std::uint32_t /*index*/, const Port& port) {
    const Stop& far = state_->graph.stop(state_->graph.port(port.sibling).stop);
    meet = meet || (port.link == none && port.turn > 1 && far.head == other);
  });
  return meet;
}

}  // namespace wend
