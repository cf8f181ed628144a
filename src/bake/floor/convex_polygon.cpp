#include "bake/floor/convex_polygon.hpp"

namespace wend::baking {

bool ConvexPolygon::clip(const HalfPlane& half) {
  std::array<double, capacity> depths;
  bool any_inside = false;
  bool any_outside = false;
  for (std::size_t i = 0; i < count_; ++i) {
    depths[i] = half.depth(points_[i]);
    any_inside |= depths[i] > on_line;
    any_outside |= depths[i] < -on_line;
  }
  if (!any_inside) count_ = 0;
  if (!any_inside || !any_outside) return any_inside;

  const ConvexPolygon whole(points());
  const auto add = [&](DVec2 point) {
    if (count_ < capacity) points_[count_++] = point;
  };
  count_ = 0;
  for (std::size_t i = 0, previous = whole.count_ - 1; i < whole.count_; previous = i++) {
    const double from = depths[previous];
    const double to = depths[i];
    if ((from > on_line && to < -on_line) || (from < -on_line && to > on_line)) {
      add(whole.points_[previous] + (whole.points_[i] - whole.points_[previous]) * (from / (from - to)));
    }
    if (to >= -on_line) add(whole.points_[i]);
  }
  return true;
}

double area_of(std::span<const DVec2> polygon) {
  double twice = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i) twice += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return twice / 2;
}

DVec2 middle_of(std::span<const DVec2> polygon) {
  DVec2 sum(0);
  for (const DVec2& point : polygon) sum += point;
  return sum / static_cast<double>(polygon.size());
}

double thickness_of(std::span<const DVec2> polygon) {
  const Rect box = Rect::around(polygon);
  return 2 * area_of(polygon) / (glm::distance(box.min, box.max) + on_line);
}

DVec2 nearest_in(std::span<const DVec2> polygon, DVec2 point) {
  DVec2 nearest = point;
  double least = std::numeric_limits<double>::infinity();
  DVec2 from = polygon.back();
  for (const DVec2& to : polygon) {
    const DVec2 edge = to - from;
    if (cross(edge, point - from) < 0) {
      const DVec2 foot = from + edge * std::clamp(glm::dot(point - from, edge) / glm::dot(edge, edge), 0.0, 1.0);
      if (const double distance = glm::dot(foot - point, foot - point); distance < least) {
        least = distance;
        nearest = foot;
      }
    }
    from = to;
  }
  return nearest;
}

void append_sides(std::span<const DVec2> polygon, std::vector<HalfPlane>& sides) {
  constexpr double shortest = 100 * on_line;
  DVec2 from = polygon.back();
  for (const DVec2& to : polygon) {
    if (glm::dot(to - from, to - from) > shortest * shortest) sides.push_back(HalfPlane::inside(from, to));
    from = to;
  }
}

}  // namespace wend::baking
