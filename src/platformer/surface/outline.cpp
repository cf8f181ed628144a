#include "platformer/surface/outline.hpp"

#include <limits>

namespace wend::platformer {

bool Outline::contains(DVec2 point, DVec2 toward) const {
  // The first edge on a ray tells. The ray grows, so that far edges are seldom looked at.
  for (double reach = 16 * touch_distance;; reach *= 16) {
    const DVec2 end = point + toward * reach;
    double nearest = std::numeric_limits<double>::infinity();
    bool inside = false;
    visit(Bounds::of(point, end).grown(touch_distance), [&](const OutlineEdge& edge) {
      const double from_side = cross(toward, edge.from - point);
      const double to_side = cross(toward, edge.to - point);
      if (edge.thin || (from_side > 0) == (to_side > 0)) return;
      const DVec2 hit = edge.from + (edge.to - edge.from) * (from_side / (from_side - to_side));
      const double distance = glm::dot(hit - point, toward);
      if (distance < 0 || distance > reach) return;
      // The two sides of a crack that has no width may come in either order, and the point is then inside.
      const bool from_behind = from_side > 0;
      const double rank = from_behind ? distance - touch_distance / 2 : distance;
      if (rank < nearest) {
        nearest = rank;
        inside = from_behind;
      }
    });
    if (nearest <= reach || !bounds().overlaps({end, end})) return inside;
  }
}

}  // namespace wend::platformer
