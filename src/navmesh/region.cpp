#include "wend/navmesh/navmesh.hpp"

namespace wend {

// Both sums are taken about the first corner, so that distance from the origin costs no precision.

double Region::area() const {
  double doubled = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    doubled += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  }
  return doubled / 2;
}

DVec3 Region::centroid() const {
  if (corners.empty()) return {};
  DVec2 moment{0};
  double weight = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const DVec2 from = corners[i - 1] - corners[0];
    const DVec2 to = corners[i] - corners[0];
    moment += (from + to) * cross(from, to);
    weight += 3 * cross(from, to);
  }
  const DVec2 centre = weight == 0 ? corners[0] : corners[0] + moment / weight;
  return {centre.x, plane.height(centre), centre.y};
}

}  // namespace wend
