#include "world/walker/gaps.hpp"

namespace wend::running {
namespace {

constexpr double cos30 = 0.8660254037844386;
constexpr std::array<std::array<double, 2>, FloorEdges::directions / 4> quarter = {
    {{1, 0}, {cos30, 0.5}, {0.5, cos30}}};

DVec2 ring_offset(std::size_t direction, std::size_t ring, double reach) {
  DVec2 unit{quarter[direction % quarter.size()][0], quarter[direction % quarter.size()][1]};
  for (std::size_t turn = 0; turn < direction / quarter.size(); ++turn) unit = {-unit.y, unit.x};
  return unit * (reach * static_cast<double>(ring + 1) / FloorEdges::rings);
}

}  // namespace

std::optional<Floor> FloorProbe::floor_of(const std::optional<Place>& place) const {
  if (!place) return std::nullopt;
  return Floor{*place, *map_.position(*place)};
}

std::optional<Floor> FloorProbe::highest(DVec2 at, double top, double bottom) const {
  if (top < bottom) return std::nullopt;
  return floor_of(map_.locate(at_height(at, top), top - bottom, 0, size_));
}

std::optional<Floor> FloorProbe::lowest(DVec2 at, double bottom, double top) const {
  if (top < bottom) return std::nullopt;
  return floor_of(map_.locate(at_height(at, bottom), 0, top - bottom, size_));
}

std::optional<FloorHit> FloorProbe::edge_toward(const Floor& floor, DVec2 point) const {
  const auto hit = map_.raycast(floor.place, point, {.costs = costs_});
  return hit && hit->blocked ? hit : std::nullopt;
}

std::optional<Floor> FloorProbe::across(DVec2 from, DVec2 across, double top, double bottom) const {
  constexpr int samples = 8;
  std::optional<Floor> best;
  for (int sample = 1; sample <= samples; ++sample) {
    const auto floor = highest(from + across * (static_cast<double>(sample) / samples), top, bottom);
    if (floor && (!best || floor->point.y > best->point.y)) best = floor;
  }
  return best;
}

bool FloorProbe::any_around(DVec2 centre, double reach, double top, double bottom) const {
  for (std::size_t direction = 0; direction < FloorEdges::directions && bottom <= top; ++direction) {
    for (std::size_t ring = 0; ring < FloorEdges::rings; ++ring) {
      if (highest(centre + ring_offset(direction, ring, reach), top, bottom)) return true;
    }
  }
  return false;
}

void FloorProbe::edges_around(DVec2 centre, double reach, double top, double bottom, FloorEdges& found) const {
  constexpr double higher = 0.1;  // Further out, only another floor is of interest.
  found.count = 0;
  for (std::size_t direction = 0; direction < FloorEdges::directions; ++direction) {
    double above = bottom;
    for (std::size_t ring = 0; ring < FloorEdges::rings; ++ring) {
      const auto floor = highest(centre + ring_offset(direction, ring, reach), top, above);
      if (!floor || forbidden(floor->place)) continue;
      above = floor->point.y + higher;
      const auto edge = edge_toward(*floor, centre);
      if (!edge) continue;
      const DVec3 point = *map_.position(edge->place);
      if (point.y > top || point.y < bottom) continue;
      found.edges[found.count++] = {{edge->place, point}, glm::distance(ground(point), centre), edge->walk_off};
    }
  }
}

bool FloorProbe::forbidden(const Place& place) const {
  return map_.tags_at(place).overlaps(costs_ != nullptr ? map_.blocked() | costs_->forbidden() : map_.blocked());
}

}  // namespace wend::running
