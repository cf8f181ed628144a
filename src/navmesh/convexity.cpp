#include "navmesh/convexity.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace wend {
namespace {

bool precedes(DVec2 a, DVec2 b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

bool turns_inward(DVec2 from, DVec2 corner, DVec2 to) { return cross(corner - from, to - corner) > 0; }

/// The corners from the least one, which is on the hull, round to it again.
std::vector<DVec2> closed_ring(std::span<const DVec2> corners) {
  std::vector<DVec2> ring(corners.begin(), corners.end());
  std::ranges::rotate(ring, std::ranges::min_element(ring, precedes));
  ring.push_back(ring.front());
  return ring;
}

std::vector<std::size_t> hull_of(std::span<const DVec2> ring) {
  std::vector<std::size_t> hull;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    while (hull.size() >= 2 && !turns_inward(ring[hull[hull.size() - 2]], ring[hull.back()], ring[i])) hull.pop_back();
    hull.push_back(i);
  }
  return hull;
}

bool follows_chord(std::span<const DVec2> run, double tolerance) {
  const DVec2 chord = run.back() - run.front();
  const double slack = tolerance * glm::length(chord);
  for (std::size_t i = 1; i < run.size(); ++i) {
    if (std::abs(cross(chord, run[i] - run.front())) > slack) return false;
    if (glm::dot(chord, run[i] - run[i - 1]) <= 0) return false;
  }
  return true;
}

}  // namespace

// Measured against the hull, since many dents that each pass a test of three corners can add up to a deep one.
bool is_convex(std::span<const DVec2> corners, double tolerance) {
  if (corners.size() < 3) return false;
  const std::vector<DVec2> ring = closed_ring(corners);
  const std::vector<std::size_t> hull = hull_of(ring);
  if (hull.size() < 4 || !turns_inward(ring[hull[hull.size() - 2]], ring.front(), ring[hull[1]])) return false;

  bool returning = false;
  for (std::size_t i = 1; i < hull.size(); ++i) {
    if (!follows_chord(std::span(ring).subspan(hull[i - 1], hull[i] - hull[i - 1] + 1), tolerance)) return false;
    const bool outward = precedes(ring[hull[i - 1]], ring[hull[i]]);
    if (outward && returning) return false;  // A second lap, as in a pentagram.
    returning = !outward;
  }
  return true;
}

}  // namespace wend
