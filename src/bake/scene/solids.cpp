#include "bake/scene/solids.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <tuple>

namespace wend::baking {
namespace {

constexpr double weld_steps_a_metre = 8192;

/// Numbers the distinct positions, so that faces which do not share indices still share edges.
class Welder {
 public:
  explicit Welder(std::size_t corner_count) : slots_(std::bit_ceil(corner_count * 3 / 2 + 1), no_index) {}

  Index vertex(const DVec3& position) {
    const WeldKey key = weld_key(position);
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
      hash = (hash ^ static_cast<std::uint64_t>(key[axis])) * 0x9E3779B97F4A7C15U;
      hash ^= hash >> 32;
    }
    for (;; ++hash) {
      Index& slot = slots_[hash & (slots_.size() - 1)];
      if (slot == no_index) {
        slot = count();
        keys_.push_back(key);
      }
      if (keys_[slot] == key) return slot;
    }
  }
  [[nodiscard]] Index count() const { return count_of(keys_); }

 private:
  std::vector<Index> slots_;
  std::vector<WeldKey> keys_;
};

struct EdgeUse {
  Index low = 0;
  Index high = 0;
  Index triangle = 0;
  int direction = 0;  ///< 1 from `low` to `high`, else -1.
};

/// The uses of each edge.
Lists<EdgeUse> gather_edges(const std::vector<SceneTriangle>& triangles) {
  Welder welder(triangles.size() * 3);
  std::vector<EdgeUse> uses;
  for (Index index = 0; index < triangles.size(); ++index) {
    if (triangles[index].double_sided) continue;
    const auto& corners = triangles[index].corners;
    const std::array ids{welder.vertex(corners[0]), welder.vertex(corners[1]), welder.vertex(corners[2])};
    if (ids[0] == ids[1] || ids[1] == ids[2] || ids[2] == ids[0]) continue;
    for (int i = 0; i < 3; ++i) {
      const Index from = ids[i];
      const Index to = ids[(i + 1) % 3];
      uses.push_back({std::min(from, to), std::max(from, to), index, from < to ? 1 : -1});
    }
  }
  uses = group_by(uses, welder.count(), [](const EdgeUse& use) { return use.high; }).items;
  uses = group_by(uses, welder.count(), [](const EdgeUse& use) { return use.low; }).items;
  Lists<EdgeUse> edges;
  for (Index i = 1; i <= uses.size(); ++i) {
    if (i == uses.size() || uses[i].low != uses[i - 1].low || uses[i].high != uses[i - 1].high) {
      edges.starts.push_back(i);
    }
  }
  edges.items = std::move(uses);
  return edges;
}

/// Sheets are triangles joined by ordinary edges. They meet at junctions: edges with one face, or more than two.
/// A sheet without a rim is a shell. The others may close each other, once those that cannot are peeled away.
class Sheets {
 public:
  explicit Sheets(const std::vector<SceneTriangle>& triangles)
      : sets_(count_of(triangles)), open_(triangles.size(), true), areas_(triangles.size()) {
    const Lists<EdgeUse> edges = gather_edges(triangles);
    const auto ordinary = [&](Index edge) {
      return edges[edge].size() == 2 && edges[edge][0].direction != edges[edge][1].direction;
    };
    for (Index edge = 0; edge < edges.size(); ++edge) {
      if (ordinary(edge)) sets_.join(edges[edge][0].triangle, edges[edge][1].triangle);
    }
    for (const EdgeUse& use : edges.items) open_[use.triangle] = false;
    for (Index i = 0; i < triangles.size(); ++i) areas_[sets_.root(i)] += glm::length(triangles[i].normal);
    for (Index edge = 0; edge < edges.size(); ++edge) {
      if (!ordinary(edge)) add_junction(edges[edge]);
    }
    rims_ = group_by(junctions_.items, count_of(triangles), [](const Rim& rim) { return rim.sheet; });
    peel_unmatched();
    peel_surplus();
    join_remaining();
  }

  /// The same number for all triangles of one closed surface.
  [[nodiscard]] Index shell_root(Index triangle) {
    const Index root = sets_.root(triangle);
    return open_[root] ? no_index : root;
  }

 private:
  struct Rim {
    Index sheet = 0;
    Index junction = 0;
    int direction = 0;
  };

  void add_junction(std::span<const EdgeUse> uses) {
    std::map<Index, int> net;
    for (const EdgeUse& use : uses) net[sets_.root(use.triangle)] += use.direction;
    std::array<int, 2> ways{};
    for (const auto& [sheet, direction] : net) {
      if (direction == 0) continue;
      junctions_.items.push_back({sheet, junctions_.size(), direction});
      ways[direction > 0 ? 1 : 0] += std::abs(direction);
    }
    junctions_.close();
    ways_.push_back(ways);
  }

  [[nodiscard]] int along(const Rim& rim) const { return ways_[rim.junction][rim.direction > 0 ? 1 : 0]; }
  [[nodiscard]] int against(const Rim& rim) const { return ways_[rim.junction][rim.direction > 0 ? 0 : 1]; }

  void peel(Index sheet, std::vector<Index>& changed_junctions) {
    open_[sheet] = true;
    for (const Rim& rim : rims_[sheet]) {
      int& ways = ways_[rim.junction][rim.direction > 0 ? 1 : 0];
      ways -= std::abs(rim.direction);
      if (ways == 0) changed_junctions.push_back(rim.junction);
    }
  }

  // A sheet with a rim that nothing runs against, such as an open floor, closes nothing.
  void peel_unmatched() {
    std::vector<Index> pending = indices_below(junctions_.size());
    while (!pending.empty()) {
      const Index junction = pending.back();
      pending.pop_back();
      for (const Rim& rim : junctions_[junction]) {
        if (!open_[rim.sheet] && against(rim) == 0) peel(rim.sheet, pending);
      }
    }
  }

  // The floor tile under a crate shares its rim with the crate's sides. The smaller of the two is the odd one out.
  void peel_surplus() {
    std::vector<Index> sheets;
    for (Index sheet = 0; sheet < rims_.size(); ++sheet) {
      if (!open_[sheet] && !rims_[sheet].empty()) sheets.push_back(sheet);
    }
    std::ranges::stable_sort(sheets, {}, [&](Index sheet) { return areas_[sheet]; });
    std::vector<Index> unused;
    for (const Index sheet : sheets) {
      if (std::ranges::all_of(rims_[sheet], [&](const Rim& rim) { return along(rim) > against(rim); })) {
        peel(sheet, unused);
      }
    }
  }

  void join_remaining() {
    std::vector<Index> unbalanced;
    for (Index junction = 0; junction < junctions_.size(); ++junction) {
      Index joined = no_index;
      for (const Rim& rim : junctions_[junction]) {
        if (!open_[rim.sheet]) joined = joined == no_index ? rim.sheet : sets_.join(joined, rim.sheet);
      }
      if (ways_[junction][0] != ways_[junction][1]) unbalanced.push_back(joined);
    }
    for (const Index sheet : unbalanced) open_[sets_.root(sheet)] = true;
  }

  DisjointSets sets_;
  std::vector<bool> open_;
  std::vector<double> areas_;
  Lists<Rim> junctions_;
  Lists<Rim> rims_;
  std::vector<std::array<int, 2>> ways_;
};

// Both triangles at an edge compute the same product, so a ray through the edge meets exactly one of them.
bool left_of(DVec2 a, DVec2 b, DVec2 point) {
  if (std::tie(a.x, a.y) < std::tie(b.x, b.y)) return cross(b - a, point - a) >= 0;
  return cross(a - b, point - b) < 0;
}

bool lies_above(const SceneTriangle& triangle, DVec3 point) {
  const auto side = [&](int from, int to) {
    return left_of(ground(triangle.corners[from]), ground(triangle.corners[to]), ground(point));
  };
  return side(0, 1) == side(1, 2) && side(1, 2) == side(2, 0) && triangle.plane.height(ground(point)) > point.y;
}

}  // namespace

WeldKey weld_key(const DVec3& position) {
  // An odd offset, so that round coordinates with a little noise do not straddle a step.
  const DVec3 steps = position * weld_steps_a_metre + 0.53;
  return {floor_to_whole(steps.x), floor_to_whole(steps.y), floor_to_whole(steps.z)};
}

Index find_shells(std::vector<SceneTriangle>& triangles, Index first_shell) {
  Sheets sheets(triangles);
  std::vector<double> volumes;
  for (Index index = 0; index < triangles.size(); ++index) {
    SceneTriangle& triangle = triangles[index];
    const Index root = sheets.shell_root(index);
    triangle.shell = no_index;
    if (root == no_index) continue;
    triangle.shell = root == index ? first_shell + count_of(volumes) : triangles[root].shell;
    if (root == index) volumes.push_back(0);
    volumes[triangle.shell - first_shell] +=
        glm::dot(triangle.normal, triangle.corners[0] - triangles[root].corners[0]) / 6;
  }
  for (SceneTriangle& triangle : triangles) {
    triangle.shell_volume = triangle.shell == no_index ? 0 : std::abs(volumes[triangle.shell - first_shell]);
  }
  return first_shell + count_of(volumes);
}

bool inside_solid(const Scene& scene, std::span<const Index> nearby, DVec3 point) {
  std::map<std::pair<double, Index>, int> windings;  // The smallest shell comes first.
  for (const Index index : nearby) {
    const SceneTriangle& triangle = scene.triangles[index];
    if (triangle.shell == no_index || triangle.vertical() || !lies_above(triangle, point)) continue;
    windings[{triangle.shell_volume, triangle.shell}] += triangle.normal.y > 0 ? 1 : -1;
  }
  std::erase_if(windings, [](const auto& entry) { return entry.second == 0; });
  // Of equal ones a solid wins, so that the shells' numbers do not matter.
  return std::ranges::any_of(windings, [&](const auto& entry) {
    return entry.second > 0 && entry.first.first == windings.begin()->first.first;
  });
}

}  // namespace wend::baking
