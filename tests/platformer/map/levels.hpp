#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>
#include <vector>

#include "wend/platformer/platform_pathfinder.hpp"

namespace wend::map_test {

inline constexpr Tag hot{0};
inline constexpr Tag road{1};

inline std::vector<DVec2> rectangle(DVec2 low, DVec2 high) { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
inline ColliderShape block(DVec2 low, DVec2 high) { return PolygonCollider{rectangle(low, high), {}}; }

inline Surface baked(std::initializer_list<ColliderShape> shapes) {
  Colliders colliders;
  for (const ColliderShape& shape : shapes) colliders.shapes.push_back({shape});
  return Surface::bake(colliders).value();
}

/// Its top runs from (0, 0) to (length, 0).
inline Surface slab(double length) { return baked({block({0, -1}, {length, 0})}); }

inline Link2 link_of(std::vector<DVec2> points, StepKind kind = StepKind::jump) {
  Link2 link;
  link.points = std::move(points);
  link.kind = kind;
  return link;
}

inline PathOptions2 agent(double height, double width = 0, double max_slope = 60, const CostProfile* costs = nullptr) {
  PathOptions2 options;
  options.filter = {costs, height, width, max_slope};
  return options;
}

/// The kinds of a complete path's steps, or else the reason.
inline std::string summary(const Path2& path) {
  if (path.status != PathStatus::complete) return std::string(path_reason_name(path.reason));
  std::string text;
  for (const PathStep<DVec2>& step : path.steps) text.append(text.empty() ? "" : " ").append(step_kind_name(step.kind));
  return text;
}

inline testing::AssertionResult lies_at(DVec2 point, DVec2 expected) {
  if (glm::distance(point, expected) < 1e-4) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it lies at (" << point.x << ", " << point.y << ")";
}

}  // namespace wend::map_test
