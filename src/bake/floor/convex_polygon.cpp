#include "bake/floor/convex_polygon.hpp"

namespace wend::baking {

bool ConvexPolygon::cut(const HalfPlane& half) {
  if (empty()) return false;
  // Each point is written, and then counted or not: a branch here would be mispredicted half the time.
  const DVec2* const whole = buffers_[current_].data();
  DVec2* const part = buffers_[1 - current_].data();
  std::size_t count = 0;
  DVec2 from = whole[count_ - 1];
  double from_depth = half.depth(from);
  double deepest = from_depth;
  for (std::size_t i = 0; i < count_ && count + 2 <= capacity; ++i) {
    const DVec2 to = whole[i];
    const double to_depth = half.depth(to);
    const bool crosses = std::min(std::max(from_depth, to_depth), -std::min(from_depth, to_depth)) > on_line;
    part[count] = from + (to - from) * (from_depth / (from_depth - to_depth));
    count += crosses ? 1 : 0;
    part[count] = to;
    count += to_depth >= -on_line ? 1 : 0;
    deepest = std::max(deepest, to_depth);
    from = to;
    from_depth = to_depth;
  }
  current_ = 1 - current_;
  count_ = deepest > on_line && count >= 3 ? count : 0;
  return count_ != 0;
}

bool reaches_into(std::span<const DVec2> polygon, std::span<const HalfPlane> halves) {
  for (const DVec2& corner : polygon) {
    double depth = std::numeric_limits<double>::infinity();
    for (const HalfPlane& half : halves) depth = std::min(depth, half.depth(corner));
    if (depth > on_line) return true;
  }
  return ConvexPolygon(polygon).clip(halves);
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
  const std::size_t first = sides.size();
  DVec2 from = polygon.back();
  for (const DVec2& to : polygon) {
    if (glm::dot(to - from, to - from) > shortest * shortest) sides.push_back(HalfPlane::inside(from, to));
    from = to;
  }
  if (sides.size() - first == polygon.size()) return;
  for (const HalfPlane& side : Rect::around(polygon).sides()) sides.push_back(side);
}

}  // namespace wend::baking
