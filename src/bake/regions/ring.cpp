#include "bake/regions/ring.hpp"

#include <algorithm>

namespace wend::baking {
namespace {

/// Positive when `a` and `b` lie in the same direction from `origin`.
std::int64_t agreement(Point origin, Point a, Point b) {
  return std::int64_t{a.x - origin.x} * (b.x - origin.x) + std::int64_t{a.z - origin.z} * (b.z - origin.z);
}

bool straddles(std::int64_t a, std::int64_t b) { return (a <= 0 && b >= 0) || (a >= 0 && b <= 0); }

}  // namespace

std::int64_t twice_area(const Ring& ring) {
  std::int64_t sum = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) sum += turn(ring[0].at, ring[i - 1].at, ring[i].at);
  return sum;
}

bool is_convex(const Ring& ring) {
  if (ring.size() < 3) return false;
  int lowest_corners = 0;  // More than one, and the ring winds round twice.
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Point previous = ring[before(ring, i)].at;
    const Point next = ring[after(ring, i)].at;
    const std::int64_t bend = turn(previous, ring[i].at, next);
    if (bend < 0 || (bend == 0 && agreement(ring[i].at, previous, next) >= 0)) return false;
    lowest_corners += ring[i].at < previous && ring[i].at < next ? 1 : 0;
  }
  return lowest_corners == 1;
}

int portal_count(const Ring& ring) {
  return static_cast<int>(std::ranges::count_if(ring, [](const Corner& corner) { return corner.beyond != wall; }));
}

int corner_count(const Ring& ring) {
  int corners = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) corners += is_corner(ring, i) ? 1 : 0;
  return corners;
}

bool within_limits(const Ring& ring) {
  return std::ssize(ring) <= std::min(max_corners, max_portals) ||
         (corner_count(ring) <= max_corners && portal_count(ring) <= max_portals);
}

bool segments_meet(Point a, Point b, Point c, Point d) {
  if (std::max(a.x, b.x) < std::min(c.x, d.x) || std::max(c.x, d.x) < std::min(a.x, b.x) ||
      std::max(a.z, b.z) < std::min(c.z, d.z) || std::max(c.z, d.z) < std::min(a.z, b.z)) {
    return false;
  }
  return straddles(turn(a, b, c), turn(a, b, d)) && straddles(turn(c, d, a), turn(c, d, b));
}

bool segments_clash(Point a, Point b, Point c, Point d) {
  if (!segments_meet(a, b, c, d)) return false;
  if (b == c || b == d) std::swap(a, b);
  if (a == d) std::swap(c, d);
  return a != c || (turn(a, b, d) == 0 && agreement(a, b, d) > 0);
}

Ring slice(const Ring& ring, std::size_t first, std::size_t last) {
  Ring part;
  for (std::size_t i = first; i != last; i = after(ring, i)) part.push_back(ring[i]);
  part.push_back({ring[last].at, new_face});
  return part;
}

}  // namespace wend::baking
