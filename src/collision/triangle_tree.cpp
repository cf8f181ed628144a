#include "wend/collision/triangle_tree.hpp"

#include <fmt/core.h>

#include <tuple>

#include "collision/contact.hpp"

namespace wend {

using namespace collision;

namespace {

using Triangle = TriangleTree::Triangle;

constexpr std::uint32_t leaf_size = 4;
/// Deeper than this, nodes are halved, which bounds the depth for any input.
constexpr int max_uneven_depth = 32;
constexpr std::size_t max_depth = 64;
constexpr int bin_count = 16;

DVec3 normal_of(const Triangle& t) { return glm::cross(t[1] - t[0], t[2] - t[0]); }
Box bounds_of(const Triangle& t) {
  return {glm::min(t[0], glm::min(t[1], t[2])), glm::max(t[0], glm::max(t[1], t[2]))};
}
int longest_axis(DVec3 v) {
  if (v.x >= v.y && v.x >= v.z) return 0;
  return v.y >= v.z ? 1 : 2;
}

struct Bin {
  Box bounds;
  std::uint32_t count = 0;

  void add(const Bin& other) { *this = {joined(bounds, other.bounds), count + other.count}; }
  [[nodiscard]] double cost() const {
    const DVec3 size = bounds.size();
    return count == 0 ? infinity : count * (size.x * size.y + size.y * size.z + size.z * size.x);
  }
};

/// How many bins go to the first child, by the surface area heuristic (Wald 2007).
int best_cut(const std::array<Bin, bin_count>& bins) {
  std::array<Bin, bin_count> rest = bins;
  for (int bin = bin_count - 2; bin >= 0; --bin) rest[bin].add(rest[bin + 1]);
  Bin first;
  int best = 1;
  double least = infinity;
  for (int cut = 1; cut < bin_count; ++cut) {
    first.add(bins[cut - 1]);
    if (const double cost = first.cost() + rest[cut].cost(); cost < least) {
      least = cost;
      best = cut;
    }
  }
  return best;
}

/// The watertight test of Woop, Benthin and Wald (2013). Corners are sheared so that the segment runs along an axis,
/// and two triangles then compute the very same number for the edge that they share.
class Segment {
 public:
  Segment(DVec3 from, DVec3 motion) : from_(from), along_(longest_axis(glm::abs(motion))), length_(motion[along_]) {
    shear_ = across(motion) / length_;
  }

  [[nodiscard]] std::optional<double> time_at(const Triangle& triangle) const {
    std::array<DVec2, 3> flat{};
    DVec3 depths{};
    for (int corner = 0; corner < 3; ++corner) {
      const DVec3 offset = triangle[corner] - from_;
      depths[corner] = offset[along_];
      flat[corner] = across(offset) - shear_ * offset[along_];
    }
    const DVec3 weights{cross(flat[1], flat[2]), cross(flat[2], flat[0]), cross(flat[0], flat[1])};
    if (std::min({weights.x, weights.y, weights.z}) < 0 && std::max({weights.x, weights.y, weights.z}) > 0) return {};
    const double total = weights.x + weights.y + weights.z;
    if (total == 0) return {};
    const double time = glm::dot(weights, depths) / total / length_;
    return time >= 0 && time <= 1 ? std::optional(time + 0.0) : std::nullopt;
  }

 private:
  [[nodiscard]] DVec2 across(DVec3 v) const { return {v[(along_ + 1) % 3], v[(along_ + 2) % 3]}; }

  DVec3 from_;
  int along_;
  double length_;
  DVec2 shear_{};
};

std::optional<Hit> sweep_triangle(const Box& box, DVec3 motion, const Triangle& triangle) {
  const DVec3 centre = box.centre();
  const DVec3 half = box.size() / 2.0;
  AxisSweep sweep(motion);
  const auto add = [&](DVec3 axis) {
    const double reach = glm::dot(half, glm::abs(axis));
    const auto [low, high] = std::minmax({glm::dot(triangle[0] - centre, axis), glm::dot(triangle[1] - centre, axis),
                                          glm::dot(triangle[2] - centre, axis)});
    return sweep.add(axis, low - reach, high + reach);
  };
  if (!add(glm::normalize(normal_of(triangle)))) return {};
  for (int axis = 0; axis < 3; ++axis) {
    if (!add(unit_axis(axis))) return {};
    for (int corner = 0; corner < 3; ++corner) {
      const DVec3 square = glm::cross(unit_axis(axis), triangle[(corner + 1) % 3] - triangle[corner]);
      if (const double length = glm::length(square); length > 1e-12 && !add(square / length)) return {};
    }
  }
  return sweep.hit();
}

/// No axis separates the two throughout some part of the motion.
bool touches_triangle(const Box& box, DVec3 motion, const Triangle& triangle) {
  const DVec3 half = box.size() / 2.0;
  const Triangle moved{triangle[0] - box.centre(), triangle[1] - box.centre(), triangle[2] - box.centre()};
  Interval shared{0, 1};
  const auto separates = [&](DVec3 axis) {
    const double reach = glm::dot(half, glm::abs(axis));
    const auto [low, high] =
        std::minmax({glm::dot(moved[0], axis), glm::dot(moved[1], axis), glm::dot(moved[2], axis)});
    const Interval within = time_within(low - reach, high + reach, glm::dot(axis, motion));
    shared = {std::max(shared.enter, within.enter), std::min(shared.leave, within.leave)};
    return shared.enter > shared.leave;
  };
  if (separates(normal_of(moved))) return false;
  for (int axis = 0; axis < 3; ++axis) {
    if (separates(unit_axis(axis))) return false;
    for (int corner = 0; corner < 3; ++corner) {
      if (separates(glm::cross(unit_axis(axis), moved[(corner + 1) % 3] - moved[corner]))) return false;
    }
  }
  return true;
}

void keep_first(std::optional<TriangleHit>& first, const TriangleHit& hit) {
  if (!first || std::tie(hit.share, hit.triangle) < std::tie(first->share, first->triangle)) first = hit;
}

}  // namespace

Result<TriangleTree> TriangleTree::build(std::span<const Triangle> triangles) {
  if (triangles.size() > max_triangles) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("{} triangles are more than the {} that collision takes", triangles.size(), max_triangles));
  }
  try {
    TriangleTree tree;
    tree.faces_.reserve(triangles.size());
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
      const Triangle& triangle = triangles[index];
      if (!std::ranges::all_of(triangle, in_range)) {
        return fail(ErrorCode::invalid_data,
                    fmt::format("triangle {} must lie within {} m of the origin", index, max_collision_coordinate));
      }
      if (glm::length(normal_of(triangle)) > 1e-24) tree.faces_.push_back({triangle, index});
    }
    if (!tree.faces_.empty()) tree.split(0, static_cast<std::uint32_t>(tree.faces_.size()), 0);
    return tree;
  } catch (const std::bad_alloc&) {
    return fail(ErrorCode::out_of_memory, "there is not enough memory for the level's collision triangles");
  }
}

void TriangleTree::split(std::uint32_t first, std::uint32_t count, int depth) {
  const std::span<Face> faces = std::span(faces_).subspan(first, count);
  Box bounds;
  Box centres;
  for (const Face& face : faces) {
    const Box box = bounds_of(face.corners);
    bounds = joined(bounds, box);
    centres.add(box.centre());
  }
  const std::size_t node = nodes_.size();
  nodes_.push_back({bounds, first, count});
  if (count <= leaf_size) return;

  const int axis = longest_axis(centres.size());
  const double spread = centres.size()[axis];
  const auto place = [&](const Face& face) { return bounds_of(face.corners).centre()[axis] - centres.min[axis]; };
  std::uint32_t half = count / 2;
  if (depth < max_uneven_depth && spread > 0) {
    const auto bin_of = [&](const Face& face) {
      return std::min(static_cast<int>(place(face) / spread * bin_count), bin_count - 1);
    };
    std::array<Bin, bin_count> bins{};
    for (const Face& face : faces) bins[bin_of(face)].add({bounds_of(face.corners), 1});
    const int cut = best_cut(bins);
    const auto middle =
        std::partition(faces.begin(), faces.end(), [&](const Face& face) { return bin_of(face) < cut; });
    half = static_cast<std::uint32_t>(middle - faces.begin());
  } else {
    std::ranges::nth_element(faces, faces.begin() + half, {}, place);
  }
  split(first, half, depth + 1);
  nodes_[node].first = static_cast<std::uint32_t>(nodes_.size());
  nodes_[node].count = 0;
  split(first + half, count - half, depth + 1);
}

/// Calls `visit(face)`, nearer nodes first, for the faces that the moving box may reach. That gives the latest time
/// that is still of interest.
template <class Visit>
void TriangleTree::walk(const Box& box, DVec3 motion, Visit visit) const {
  if (nodes_.empty() || !usable(box) || !finite(motion)) return;
  struct Pending {
    std::uint32_t node;
    double time;
  };
  const DVec3 centre = box.centre();
  const DVec3 margin = box.size() / 2.0 + contact_tolerance;
  const auto reach = [&](std::uint32_t node) {
    const Crossing crossing = cross_box(centre, motion, nodes_[node].bounds.grown(margin));
    return Pending{node, crossing.within(0, 1) ? std::max(crossing.enter, 0.0) : infinity};
  };

  std::array<Pending, max_depth> stack;
  std::size_t pending = 0;
  stack[pending++] = reach(0);
  for (double latest = 1; pending > 0;) {
    const Pending top = stack[--pending];
    if (top.time > latest) continue;
    const Node& node = nodes_[top.node];
    if (node.count > 0) {
      for (const Face& face : std::span(faces_).subspan(node.first, node.count)) latest = visit(face);
      continue;
    }
    const Pending a = reach(top.node + 1);
    const Pending b = reach(node.first);
    stack[pending++] = a.time < b.time ? b : a;
    stack[pending++] = a.time < b.time ? a : b;
  }
}

std::optional<TriangleHit> TriangleTree::cast(DVec3 from, DVec3 to) const {
  if (from == to) return {};
  const Segment segment(from, to - from);
  std::optional<TriangleHit> first;
  walk({from, from}, to - from, [&](const Face& face) {
    if (const auto time = segment.time_at(face.corners)) {
      const DVec3 normal = glm::normalize(normal_of(face.corners));
      keep_first(first, {{*time, (glm::dot(normal, to - from) > 0 ? -normal : normal) + 0.0}, face.index});
    }
    return first ? first->share : 1;
  });
  return first;
}

bool TriangleTree::blocks(DVec3 from, DVec3 to) const {
  if (from == to) return false;
  const Segment segment(from, to - from);
  bool blocked = false;
  walk({from, from}, to - from, [&](const Face& face) {
    if (!blocked && segment.time_at(face.corners)) {
      const DVec3 normal = glm::normalize(normal_of(face.corners));
      const auto clear = [&](DVec3 end) {
        return std::abs(glm::dot(end - face.corners[0], normal)) > contact_tolerance;
      };
      blocked = clear(from) && clear(to);
    }
    return blocked ? -1.0 : 1.0;
  });
  return blocked;
}

std::optional<TriangleHit> TriangleTree::sweep(const Box& box, DVec3 motion) const {
  if (motion == DVec3{0}) return {};
  std::optional<TriangleHit> first;
  walk(box, motion, [&](const Face& face) {
    if (const auto hit = sweep_triangle(box, motion, face.corners)) keep_first(first, {*hit, face.index});
    return first ? first->share : 1;
  });
  return first;
}

bool TriangleTree::touches(const Box& box, DVec3 motion) const {
  bool touched = false;
  walk(box, motion, [&](const Face& face) {
    touched = touched || touches_triangle(box, motion, face.corners);
    return touched ? -1.0 : 1.0;
  });
  return touched;
}

void TriangleTree::draw(DebugShapes& shapes) const {
  // The tree's own order depends on the standard library, and a picture must not.
  std::vector<Face> faces = faces_;
  std::ranges::sort(faces, {}, &Face::index);
  for (const Face& face : faces) shapes.triangles.push_back({face.corners, {170, 170, 175}});
}

}  // namespace wend
