#include "platformer/jumps/terrain.hpp"

#include <fmt/core.h>

#include <tuple>

#include "platformer/map/map_state.hpp"

namespace wend::jumps {
namespace {

using platforms::Instance;
using platforms::MapState;
using platforms::none;

constexpr double max_columns = 4e6;

/// What a survey takes in.
struct Scope {
  Bounds area;
  std::vector<std::uint8_t> left_out;  ///< For each surface.
  TagSet world_hazards;
};

Edge::Kind kind_of(DVec2 run, double max_slope) {
  if (platformer::within_slope(run, max_slope)) return Edge::Kind::floor;
  return std::abs(run.y) < -run.x * 1e-4 ? Edge::Kind::ceiling : Edge::Kind::wall;
}

void add_hazards(const MapState& map, const platforms::LooseGrid& markers, const platforms::Frame& frame,
                 const Bounds& area, TagSet avoid, std::vector<Edge>& edges) {
  markers.visit(frame.to_local(area), [&](std::uint32_t index) {
    const platforms::Marker& marker = *map.markers.at(index);
    if (!marker.given.tags.overlaps(avoid)) return;
    DVec2 before = marker.corners.back();
    for (const DVec2 corner : marker.corners) {
      edges.push_back({frame.to_world(before), frame.to_world(corner), Edge::Kind::hazard});
      before = corner;
    }
  });
}

std::vector<Edge> edges_in(const MapState& map, const JumpSettings& settings, const Scope& scope) {
  const Bounds& area = scope.area;
  const double max_slope = settings.movement.body.max_slope;
  std::vector<Edge> edges;
  add_hazards(map, map.marker_grid, platforms::Frame({}), area, scope.world_hazards, edges);
  map.surface_grid.visit(area, [&](std::uint32_t surface) {
    if (scope.left_out[surface] != 0) return;
    const Instance& instance = map.instance(surface);
    const platforms::Frame& frame = instance.frame;
    add_hazards(map, instance.riders, frame, area, settings.avoid, edges);
    instance.data().outline.visit(frame.to_local(area), [&](const platformer::OutlineEdge& edge) {
      edges.push_back(
          {frame.to_world(edge.from), frame.to_world(edge.to), kind_of(frame.turned(edge.to - edge.from), max_slope)});
    });
    instance.data().segment_tree.visit(frame.to_local(area), [&](std::uint32_t number) {
      const SurfaceSegment& segment = instance.segment(number);
      if (!segment.one_way || instance.direction(number).x <= 0) return;
      edges.push_back({frame.to_world(segment.from), frame.to_world(segment.to), Edge::Kind::one_way});
    });
  });
  return edges;
}

/// Whether a marker with one of these tags rides a surface, over a point in its own space.
bool rides_over(const MapState& map, const Instance& instance, DVec2 point, TagSet tags) {
  bool found = false;
  instance.riders.visit(platforms::around(point, 0), [&](std::uint32_t index) {
    const platforms::Marker& marker = *map.markers.at(index);
    found = found || (marker.given.tags.overlaps(tags) && platforms::covers(marker.corners, point));
  });
  return found;
}

/// All the ground in an area where the body may stand.
std::vector<Ledge::Part> parts_in(const MapState& map, const JumpSettings& settings, const Scope& scope) {
  std::vector<Ledge::Part> parts;
  platforms::GroundMeter meter;
  meter.left_out = scope.left_out;
  map.visit_segments(scope.area, [&](std::uint32_t surface, std::uint32_t number) {
    const Instance& instance = map.instance(surface);
    if (instance.direction(number).x <= 0 || scope.left_out[surface] != 0) return;
    std::optional<double> last_end;
    for (const platforms::Piece& piece : meter.ground(map, surface, number, settings.movement.body)) {
      const DVec2 middle = map.local({surface, number, (piece.from + piece.to) / 2});
      if (piece.tags.overlaps(scope.world_hazards) ||
          (piece.tags.overlaps(settings.avoid) && rides_over(map, instance, middle, settings.avoid)))
        continue;
      if (last_end != piece.from) {
        parts.push_back({map.position({surface, number, piece.from}), {}, surface, instance.segment(number).one_way});
      }
      parts.back().to = map.position({surface, number, piece.to});
      last_end = piece.to;
    }
  });
  return parts;
}

Result<std::vector<Ledge::Part>> cut_into_columns(const std::vector<Ledge::Part>& whole, Span xs, double width) {
  double columns = 0;
  for (const Ledge::Part& part : whole) columns += (xs.nearest(part.to.x) - xs.nearest(part.from.x)) / width;
  if (columns > max_columns) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("the ground is over {} jumps long; give the movement in the map's units", max_columns));
  }
  const double sliver = width * 1e-6;
  std::vector<Ledge::Part> parts;
  for (const Ledge::Part& part : whole) {
    const auto at = [&part](double x) {
      return x >= part.to.x ? part.to : DVec2(x, Edge{part.from, part.to}.across(0, {x, x}).low);
    };
    const double last = std::min(part.to.x, xs.high);
    double x = std::max(part.from.x, xs.low);
    for (bool more = x <= last; more;) {
      const double border = (std::floor((x + sliver) / width) + 1) * width;
      more = border > x && border < last - sliver;
      parts.push_back({at(x), at(more ? border : last), part.surface, part.one_way});
      x = border;
    }
  }
  std::ranges::sort(parts, {}, [](const Ledge::Part& part) {
    return std::tuple(part.from.x, part.from.y, part.to.x, part.to.y, part.one_way, part.surface);
  });
  return parts;
}

std::vector<Ledge> chain(const MapState& map, const std::vector<Ledge::Part>& parts, double width) {
  const platformer::BoundsTree tree = platformer::tree_of(parts);
  const auto column_of = [width](const Ledge::Part& part) { return std::floor((part.from.x + part.to.x) / 2 / width); };
  std::vector<Ledge> ledges;
  std::vector<std::uint32_t> ledge_of(parts.size(), none);
  std::vector<std::uint32_t> earlier;
  for (std::uint32_t index = 0; index < parts.size(); ++index) {
    const Ledge::Part& part = parts[index];
    const double tolerance = map.instance(part.surface).tolerance();
    earlier.clear();
    tree.visit(platforms::around(part.from, tolerance), [&](std::uint32_t other) {
      if (other < index && glm::distance(parts[other].to, part.from) <= tolerance) earlier.push_back(other);
    });
    std::ranges::sort(earlier);
    const auto continued = std::ranges::find_if(earlier, [&](std::uint32_t other) {
      const Ledge::Part& last = ledges[ledge_of[other]].parts.back();
      return last.to == parts[other].to && last.one_way == part.one_way && column_of(last) == column_of(part);
    });
    const std::uint32_t own = continued != earlier.end() ? ledge_of[*continued] : ledges.size();
    if (own == ledges.size()) ledges.push_back({.xs = {part.from.x, part.from.x}, .ys = {part.from.y, part.from.y}});
    ledge_of[index] = own;
    Ledge& ledge = ledges[own];
    ledge.parts.push_back(part);
    ledge.xs.high = std::max(ledge.xs.high, part.to.x);
    ledge.ys = {std::min(ledge.ys.low, part.to.y), std::max(ledge.ys.high, part.to.y)};
    for (const std::uint32_t other : earlier) {
      if (ledge_of[other] == own) continue;
      ledge.neighbours.push_back(ledge_of[other]);
      ledges[ledge_of[other]].neighbours.push_back(own);
    }
  }
  return ledges;
}

Result<Terrain> survey_scope(const MapState& map, const JumpSettings& settings, const Scope& scope,
                             double column_width) {
  const auto parts =
      cut_into_columns(parts_in(map, settings, scope), {scope.area.min.x, scope.area.max.x}, column_width);
  if (!parts) return fail(parts.error());
  Terrain terrain{platformer::SpatialSet(edges_in(map, settings, scope)), chain(map, *parts, column_width), {}};
  std::vector<Bounds> bounds(terrain.ledges.size());
  std::ranges::transform(terrain.ledges, bounds.begin(), &Ledge::bounds);
  terrain.ledge_tree = platformer::BoundsTree(bounds);
  return terrain;
}

}  // namespace

const Ledge::Part& Ledge::part_at(double x) const {
  return *std::partition_point(parts.begin(), parts.end() - 1, [x](const Part& part) { return part.to.x < x; });
}

DVec2 Ledge::point_at(double x) const {
  const Part& part = part_at(x);
  if (x <= part.from.x) return part.from;
  return x >= part.to.x ? part.to : DVec2(x, Edge{part.from, part.to}.across(0, {x, x}).low);
}

double Ledge::top(Span base) const {
  if (ys.low == ys.high) return ys.low;
  double y = std::max(point_at(base.low).y, point_at(base.high).y);
  for (const Part& part : parts) {
    if (base.holds(part.to.x)) y = std::max(y, part.to.y);
  }
  return y;
}

Ledge Ledge::shifted(DVec2 by) const {
  Ledge copy{parts, xs.moved(by.x), ys.moved(by.y), safe.moved(by.x), {}};
  for (Part& part : copy.parts) {
    part.from += by;
    part.to += by;
  }
  return copy;
}

Ledge Ledge::at(DVec2 point) {
  return {{{point, point, 0, true}}, {point.x, point.x}, {point.y, point.y}, {point.x, point.x}, {}};
}

std::uint32_t Terrain::ledge_at(DVec2 point, double distance) const {
  std::pair nearest(distance, none);
  ledge_tree.visit(platforms::around(point, distance), [&](std::uint32_t index) {
    nearest = std::min(nearest, std::pair(glm::distance(ledges[index].point_at(point.x), point), index));
  });
  return nearest.second;
}

Result<Terrain> survey(const MapState& map, const JumpSettings& settings, const Bounds& area, double column_width) {
  Scope scope{area, std::vector<std::uint8_t>(map.surfaces.slot_count()), settings.avoid};
  for (const std::vector<SurfaceId>* list : {&settings.moving, &map.timetabled}) {
    for (const SurfaceId surface : *list) {
      if (map.surfaces.find(surface) != nullptr) scope.left_out[surface.index] = 1;
    }
  }
  return survey_scope(map, settings, scope, column_width);
}

Terrain survey_alone(const MapState& map, const JumpSettings& settings, std::uint32_t surface) {
  constexpr double one_column = 1e18;
  const Instance& instance = map.instance(surface);
  Scope scope{instance.bounds().grown(instance.reach()), std::vector<std::uint8_t>(map.surfaces.slot_count(), 1), {}};
  scope.left_out[surface] = 0;
  return *survey_scope(map, settings, scope, one_column);
}

}  // namespace wend::jumps
