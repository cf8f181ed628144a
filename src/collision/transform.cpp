#include <glm/mat3x3.hpp>

#include "wend/collision/collision_scene.hpp"
#include "wend/core/internal/trig.hpp"

namespace wend {
namespace {

/// Its columns are where the three unit vectors go.
glm::dmat3 matrix_of(const Transform& transform) {
  glm::dmat3 matrix(1);
  for (int axis = 0; axis < 3; ++axis) matrix[axis][axis] = transform.scale[axis];
  for (const int axis : {2, 0, 1}) {
    if (transform.rotation[axis] == 0) continue;
    const DVec2 turn = internal::direction_of(transform.rotation[axis]);
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    for (int column = 0; column < 3; ++column) {
      const DVec3 before = matrix[column];
      matrix[column][u] = turn.x * before[u] - turn.y * before[v];
      matrix[column][v] = turn.y * before[u] + turn.x * before[v];
    }
  }
  return matrix;
}

}  // namespace

DVec3 Transform::apply(DVec3 point) const { return matrix_of(*this) * point + position; }

Box Transform::apply(const Box& box) const {
  if (box.empty()) return {};
  const glm::dmat3 matrix = matrix_of(*this);
  Box bounds{DVec3{0}, DVec3{0}};
  for (int axis = 0; axis < 3; ++axis) {
    const DVec3 a = matrix[axis] * box.min[axis];
    const DVec3 b = matrix[axis] * box.max[axis];
    bounds.min += glm::min(a, b);
    bounds.max += glm::max(a, b);
  }
  return {bounds.min + position, bounds.max + position};
}

}  // namespace wend
