#include "platformer/bake/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>

#include "wend/core/internal/trig.hpp"

namespace wend::platformer {
namespace {

constexpr int circle_sides = 32;

Result<void> check_points(std::span<const DVec2> points, std::size_t least, std::string_view what) {
  if (points.size() < least) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("{} needs at least {} points, and has {}", what, least, points.size()));
  }
  const auto stray = std::ranges::find_if_not(points, in_range);
  if (stray == points.end()) return {};
  return fail(ErrorCode::invalid_argument, fmt::format("{} reaches ({}, {}); it must stay within {} of the origin",
                                                       what, stray->x, stray->y, max_coordinate_2d));
}

Ring ring_of(std::span<const DVec2> points) {
  Ring ring;
  ring.reserve(points.size());
  for (const DVec2 point : points) ring.push_back(to_lattice(point));
  return ring;
}

DVec2 turned(DVec2 point, DVec2 x_axis) { return x_axis * point.x + DVec2(-x_axis.y, x_axis.x) * point.y; }

struct ShapeAdder {
  Geometry& geometry;
  double simplification;

  void add_ring(Ring ring) const {
    for (const LatticePoint point : ring) geometry.bounds.add(from_lattice(point));
    geometry.rings.push_back(std::move(ring));
  }

  Result<void> add_convex(std::span<const DVec2> points, std::string_view what) const {
    return check_points(points, 3, what).map([&] { add_ring(ring_of(points)); });
  }

  /// The sides touch the true curve from outside, and there is one at each extreme.
  Result<void> add_round(DVec2 from, DVec2 to, double radius, std::string_view what) const {
    if (!(radius > 0)) {
      return fail(ErrorCode::invalid_argument, fmt::format("{} has radius {}; it must be above 0", what, radius));
    }
    constexpr double step = 360.0 / circle_sides;
    const DVec2 axis = glm::distance(from, to) > touch_distance ? glm::normalize(to - from) : DVec2(1, 0);
    const double reach = radius / internal::direction_of(step / 2).x;
    std::vector<DVec2> points;
    for (int corner = 0; corner < circle_sides; ++corner) {
      const DVec2 offset = turned(internal::direction_of((corner + 0.5) * step - 90), axis) * reach;
      points.push_back((corner < circle_sides / 2 ? to : from) + offset);
    }
    return add_convex(points, what);
  }

  Result<void> add_lines(std::vector<DVec2> points, LineKind kind, std::string_view what) const {
    if (auto checked = check_points(points, 2, what); !checked) return checked;
    simplify(points, simplification);
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
      DVec2 from = from_lattice(to_lattice(points[i]));
      DVec2 to = from_lattice(to_lattice(points[i + 1]));
      if (std::pair(to.x, to.y) < std::pair(from.x, from.y)) std::swap(from, to);
      if ((kind == LineKind::one_way ? to.x - from.x : glm::distance(from, to)) <= touch_distance) continue;
      geometry.lines.push_back({from, to, kind});
      geometry.bounds.add(Bounds::of(from, to));
    }
    return {};
  }

  Result<void> operator()(const BoxCollider& box) const {
    if (!(box.size.x > 0 && box.size.y > 0 && std::isfinite(box.rotation))) {
      return fail(ErrorCode::invalid_argument,
                  fmt::format("the box is {} by {} and turned by {}; its size must be above 0 and its rotation finite",
                              box.size.x, box.size.y, box.rotation));
    }
    const DVec2 axis = internal::direction_of(box.rotation);
    std::vector<DVec2> points{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    for (DVec2& point : points) point = box.centre + turned(point * box.size, axis);
    return add_convex(points, "the box");
  }

  Result<void> operator()(const CircleCollider& circle) const {
    return add_round(circle.centre, circle.centre, circle.radius, "the circle");
  }

  Result<void> operator()(const CapsuleCollider& capsule) const {
    return add_round(capsule.from, capsule.to, capsule.radius, "the capsule");
  }

  Result<void> operator()(const PolygonCollider& polygon) const {
    if (auto checked = check_points(polygon.outline, 3, "the polygon"); !checked) return checked;
    Rings holes;
    for (const std::vector<DVec2>& hole : polygon.holes) {
      if (auto checked = check_points(hole, 3, "a hole of the polygon"); !checked) return checked;
      // Singly, or holes that are wound opposite ways would cancel where they overlap.
      for (Ring& ring : unite({ring_of(hole)})) holes.push_back(std::move(ring));
    }
    for (Ring& ring : unite({ring_of(polygon.outline)}, holes)) add_ring(std::move(ring));
    return {};
  }

  Result<void> operator()(const ChainCollider& chain) const {
    return add_lines(chain.points, LineKind::chain, "the chain");
  }

  Result<void> operator()(const OneWayCollider& platform) const {
    return add_lines(platform.points, LineKind::one_way, "the one-way platform");
  }
};

/// Whether the shorter lies along the longer, and they touch.
bool continues(Line a, Line b) {
  if (a.kind != b.kind) return false;
  if (glm::distance(a.from, a.to) < glm::distance(b.from, b.to)) std::swap(a, b);
  const DVec2 along = glm::normalize(a.to - a.from);
  const auto beside = [&](DVec2 point) { return std::abs(cross(along, point - a.from)) <= touch_distance / 2; };
  return beside(b.from) && beside(b.to) && glm::dot(along, b.to - b.from) > 0 &&
         glm::dot(along, b.from - a.to) <= touch_distance && glm::dot(along, a.from - b.to) <= touch_distance;
}

}  // namespace

Result<void> Geometry::add(const ColliderShape& shape, double simplification) {
  return std::visit(ShapeAdder{*this, simplification}, shape);
}

std::vector<Line> merge_lines(std::vector<Line> lines) {
  // In order, here and below, so that the outcome does not depend on lines elsewhere.
  std::ranges::stable_sort(lines, {}, &Line::key);
  std::vector<Bounds> items;
  items.reserve(lines.size());
  for (const Line& line : lines) items.push_back(Bounds::of(line.from, line.to).grown(touch_distance));
  const BoundsTree tree(items);

  std::vector<Line> merged;
  std::vector<bool> taken(lines.size());
  std::vector<std::size_t> pending;
  for (std::size_t first = 0; first < lines.size(); ++first) {
    if (taken[first]) continue;
    taken[first] = true;
    Line whole = lines[first];
    const DVec2 along = whole.to - whole.from;
    for (pending.assign(1, first); !pending.empty();) {
      const std::size_t index = pending.back();
      pending.pop_back();
      for (const std::uint32_t other : tree.near({&items[index], 1}, 0)) {
        if (taken[other] || !continues(whole, lines[other])) continue;
        taken[other] = true;
        pending.push_back(other);
        if (glm::dot(lines[other].from - whole.from, along) < 0) whole.from = lines[other].from;
        if (glm::dot(lines[other].to - whole.to, along) > 0) whole.to = lines[other].to;
      }
    }
    merged.push_back(whole);
  }
  return merged;
}

}  // namespace wend::platformer
