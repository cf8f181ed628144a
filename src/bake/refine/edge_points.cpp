#include "bake/refine/edge_points.hpp"

#include <algorithm>
#include <cmath>

namespace wend::baking {

std::vector<Point> points_along(const Grid& grid, Point from, Point to, DVec2 near, int reach) {
  const bool along_x = std::abs(to.x - from.x) >= std::abs(to.z - from.z);
  const auto major_first = [&](Point point) { return along_x ? point : Point{point.z, point.x}; };
  const Point a = major_first(from);
  const Point b = major_first(to);
  const int centre = grid.snap(along_x ? near.x : near.y);
  std::vector<Point> points;
  const int last = std::min(centre + reach, std::max(a.x, b.x) - 1);
  for (int major = std::max(centre - reach, std::min(a.x, b.x) + 1); major <= last; ++major) {
    const double minor = static_cast<double>(std::int64_t{major - a.x} * (b.z - a.z)) / (b.x - a.x);
    const int below = static_cast<int>(std::floor(minor));
    points.push_back(major_first({major, a.z + below}));
    if (below != minor) points.push_back(major_first({major, a.z + below + 1}));
  }
  return points;
}

double offset_from(Point from, Point to, Point point) {
  return static_cast<double>(turn(from, to, point)) / std::sqrt(static_cast<double>(distance_squared(from, to)));
}

void insert_corner(const Grid& grid, Mesh& mesh, Ring& ring, std::size_t edge, Point point) {
  Corner added{point, ring[edge].beyond};
  if (added.beyond == wall) {
    const DVec2 along = grid.metres(ring[after(ring, edge)].at) - grid.metres(ring[edge].at);
    const WallTrace whole = mesh.traces[ring[edge].trace];
    const auto middle =
        std::ranges::find_if(whole, [&](DVec2 at) { return glm::dot(at - grid.metres(point), along) > 0; });
    ring[edge].trace = count_of(mesh.traces);
    mesh.traces.emplace_back(whole.begin(), middle);
    added.trace = count_of(mesh.traces);
    mesh.traces.emplace_back(middle, whole.end());
  }
  ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(edge) + 1, added);
}

}  // namespace wend::baking
