#include "formats/import/triangulate.hpp"

#include <cstddef>
#include <utility>

namespace wend::importing {
namespace {

DVec3 fan_normal(std::span<const DVec3> corners, std::size_t i) {
  return glm::cross(corners[i] - corners[0], corners[i + 1] - corners[0]);
}

DVec3 face_normal(std::span<const DVec3> corners) {
  DVec3 normal(0);
  for (std::size_t i = 1; i + 1 < corners.size(); ++i) normal += fan_normal(corners, i);
  return normal;
}

bool fan_covers(std::span<const DVec3> corners, DVec3 normal) {
  const double rounding = 1e-9 * glm::dot(normal, normal);
  for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
    if (glm::dot(fan_normal(corners, i), normal) < -rounding) return false;
  }
  return true;
}

double turn(DVec2 a, DVec2 b, DVec2 c) { return cross(b - a, c - a); }

class EarClipper {
 public:
  EarClipper(std::span<const DVec3> corners, DVec3 normal)
      : corners_(corners), ring_(corners.size()), left_(corners.size()) {
    // Dropping an axis, unlike turning the face, keeps straight lines exactly straight.
    const DVec3 size = glm::abs(normal);
    int axis = size.x > size.y ? 0 : 1;
    if (size.z > size[axis]) axis = 2;
    int u = (axis + 1) % 3;
    int v = (axis + 2) % 3;
    if (normal[axis] < 0) std::swap(u, v);
    const std::size_t count = corners.size();
    for (std::size_t i = 0; i < count; ++i) {
      ring_[i] = {{corners[i][u], corners[i][v]}, (i + count - 1) % count, (i + 1) % count};
    }
  }

  void clip(std::vector<Triangle>& triangles) {
    std::size_t at = 0;
    // Spikes go first and whenever a cut makes one, since beside a spike the outside can pass for an ear.
    for (std::size_t i = 0; i < ring_.size(); ++i) at = ring_[cut_spikes(at, triangles)].next;
    for (std::size_t misses = 0; left_ > 3 && misses < left_;) {
      if (is_ear(ring_[at])) {
        at = cut_spikes(cut(at, triangles), triangles);
        misses = 0;
      } else {
        at = ring_[at].next;
        ++misses;
      }
    }
    for (std::size_t i = ring_[at].next; ring_[i].next != at; i = ring_[i].next) {
      triangles.push_back({{corners_[at], corners_[i], corners_[ring_[i].next]}});
    }
  }

 private:
  struct Corner {
    DVec2 point;
    std::size_t previous = 0;
    std::size_t next = 0;
  };

  /// Makes a triangle of this corner, and returns the one before.
  std::size_t cut(std::size_t at, std::vector<Triangle>& triangles) {
    const Corner& tip = ring_[at];
    triangles.push_back({{corners_[tip.previous], corners_[at], corners_[tip.next]}});
    ring_[tip.previous].next = tip.next;
    ring_[tip.next].previous = tip.previous;
    --left_;
    return tip.previous;
  }

  /// Cuts the spikes at both ends of the edge that starts here, and returns where that edge then starts.
  std::size_t cut_spikes(std::size_t at, std::vector<Triangle>& triangles) {
    while (left_ > 3 && (is_spike(at) || is_spike(ring_[at].next)))
      at = cut(is_spike(at) ? at : ring_[at].next, triangles);
    return at;
  }

  /// The outline repeats this corner or turns straight back at it.
  [[nodiscard]] bool is_spike(std::size_t at) const {
    const DVec2 back = ring_[ring_[at].previous].point - ring_[at].point;
    const DVec2 onward = ring_[ring_[at].next].point - ring_[at].point;
    return cross(back, onward) == 0 && glm::dot(back, onward) >= 0;
  }

  [[nodiscard]] bool is_ear(const Corner& tip) const {
    const DVec2 a = ring_[tip.previous].point;
    const DVec2 b = tip.point;
    const DVec2 c = ring_[tip.next].point;
    if (!(turn(a, b, c) > 0)) return false;

    // Outwards along both sides at once, since what is in the way is mostly near.
    std::size_t ahead = ring_[tip.next].next;
    std::size_t behind = ring_[tip.previous].previous;
    while (!intrudes(ring_[ahead], a, b, c) && !intrudes(ring_[behind], a, b, c)) {
      if (ahead == behind || ring_[ahead].next == behind) return true;
      ahead = ring_[ahead].next;
      behind = ring_[behind].previous;
    }
    return false;
  }

  [[nodiscard]] bool intrudes(const Corner& other, DVec2 a, DVec2 b, DVec2 c) const {
    const DVec2 point = other.point;
    if (turn(c, a, point) < 0 || turn(a, b, point) < 0 || turn(b, c, point) < 0) return false;
    // The outline may pass through a corner twice. Then it is in the way only if an edge leads into the ear.
    const auto leads_between = [&](DVec2 first, DVec2 second) {
      const auto inside = [&](DVec2 end) { return turn(point, first, end) > 0 && turn(point, second, end) < 0; };
      return inside(ring_[other.previous].point) || inside(ring_[other.next].point);
    };
    if (point == a) return leads_between(b, c);
    if (point == b) return leads_between(c, a);
    if (point == c) return leads_between(a, b);
    return true;
  }

  std::span<const DVec3> corners_;
  std::vector<Corner> ring_;
  std::size_t left_;
};

}  // namespace

void triangulate(std::span<const DVec3> corners, std::vector<Triangle>& triangles) {
  if (corners.size() > 3) {
    if (const DVec3 normal = face_normal(corners); !fan_covers(corners, normal)) {
      EarClipper(corners, normal).clip(triangles);
      return;
    }
  }
  for (std::size_t i = 1; i + 1 < corners.size(); ++i) triangles.push_back({{corners[0], corners[i], corners[i + 1]}});
}

}  // namespace wend::importing
