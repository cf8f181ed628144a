#include <algorithm>
#include <map>
#include <tuple>

#include "bake/regions/outlines.hpp"

namespace wend::baking {
namespace {

/// Cell sides in a straight line, with the patch on the inner side.
struct Side {
  CellCorner from;
  CellCorner to;
  Index patch = 0;
  Index beyond = 0;
  Index same_start = no_index;  ///< The next side that starts where this one does.
};

int bend(const Side& first, const Side& second) {
  return (first.to.x - first.from.x) * (second.to.z - second.from.z) -
         (first.to.z - first.from.z) * (second.to.x - second.from.x);
}

class Tracer {
 public:
  Tracer(const FloorGraph& floors, const Patches& patches) : floors_(floors), patches_(patches) {}

  Outlines trace() && {
    for (Index span = 0; span < floors_.spans.size(); ++span) add_sides(span);
    sort_unique(pinches_);
    std::vector<bool> used(sides_.size());
    std::vector<Index> loop_patches;
    for (Index first = 0; first < sides_.size(); ++first) {
      if (used[first]) continue;
      loop_.clear();
      for (Index side = first; !used[side]; side = successor(sides_[side])) {
        used[side] = true;
        loop_.push_back(sides_[side]);
      }
      add_loop();
      loop_patches.push_back(sides_[first].patch);
    }
    outlines_.patch_loops =
        group_by(indices_below(count_of(loop_patches)), patches_.count, [&](Index loop) { return loop_patches[loop]; });
    return std::move(outlines_);
  }

 private:
  Index& first_side_at(CellCorner corner) { return first_sides_[corner.z * (floors_.side + 1) + corner.x]; }

  void add_side(int x0, int z0, int x1, int z1, Index patch, Index beyond) {
    if (beyond == patch) return;
    const auto corner = [](int x, int z) {
      return CellCorner{static_cast<std::int16_t>(x), static_cast<std::int16_t>(z)};
    };
    const Side side{corner(x0, z0), corner(x1, z1), patch, beyond, first_side_at(corner(x0, z0))};
    for (Index other = side.same_start; other != no_index; other = sides_[other].same_start) {
      if (sides_[other].patch == patch) pinches_.push_back(side.from);
    }
    first_side_at(side.from) = count_of(sides_);
    sides_.push_back(side);
  }

  /// Calls `visit(x0, x1, beyond)` for what lies along the stretch in the next row, from left to right.
  template <class Visit>
  void for_each_neighbour(const Stretch& stretch, std::span<const Link> links, Visit visit) const {
    int x = stretch.x0;
    const auto advance = [&](int end, Index beyond) {
      end = std::min<int>(end, stretch.x1);
      if (end > x) visit(std::exchange(x, end), end, beyond);
    };
    for (const Link& link : links) {
      advance(link.x0, wall);
      if (link.to == Link::next_tile) {
        advance(link.x1, seam);
        continue;
      }
      for (const Stretch& other : patches_.stretches[link.to]) advance(std::min(link.x1, other.x1), other.patch);
    }
    advance(stretch.x1, wall);
  }

  void add_sides(Index index) {
    const Span& span = floors_.spans[index];
    const std::span<const Stretch> stretches = patches_.stretches[index];
    const Index left_end = span.open_left ? seam : wall;
    const Index right_end = span.open_right ? seam : wall;
    const int z = span.z;
    for (std::size_t i = 0; i < stretches.size(); ++i) {
      const auto [patch, x0, x1] = stretches[i];
      add_side(x0, z + 1, x0, z, patch, i > 0 ? stretches[i - 1].patch : left_end);
      add_side(x1, z, x1, z + 1, patch, i + 1 < stretches.size() ? stretches[i + 1].patch : right_end);
      for_each_neighbour(stretches[i], floors_.behind[index], [&](int left, int right, Index beyond) {
        add_side(left, z, right, z, stretches[i].patch, beyond);
      });
      for_each_neighbour(stretches[i], floors_.ahead[index], [&](int left, int right, Index beyond) {
        add_side(right, z + 1, left, z + 1, stretches[i].patch, beyond);
      });
    }
  }

  // Where two cells of a patch touch only at a corner, the outline turns inward and so keeps them apart.
  Index successor(const Side& side) {
    Index best = no_index;
    for (Index next = first_side_at(side.to); next != no_index; next = sides_[next].same_start) {
      if (sides_[next].patch == side.patch && (best == no_index || bend(side, sides_[next]) > 0)) best = next;
    }
    return best;
  }

  [[nodiscard]] const Side& previous(std::size_t i) const { return loop_[(i == 0 ? loop_.size() : i) - 1]; }

  // The patches on the two sides of a pinch pair its four sides differently, so no shared chain may pass one.
  [[nodiscard]] bool starts_chain(std::size_t i) const {
    return previous(i).beyond != loop_[i].beyond ||
           (bend(previous(i), loop_[i]) != 0 && std::ranges::binary_search(pinches_, loop_[i].from));
  }

  // A chain's start is never simplified away. The point farthest from another is where the outline really turns.
  [[nodiscard]] std::size_t sharp_corner() const {
    const CellCorner other = std::ranges::min(loop_, {}, &Side::from).from;
    const auto distance = [&](const Side& side) {
      return distance_squared({other.x, other.z}, {side.from.x, side.from.z});
    };
    return std::ranges::max_element(loop_, {}, distance) - loop_.begin();
  }

  void add_loop() {
    std::size_t start = 0;
    while (start < loop_.size() && !starts_chain(start)) ++start;
    if (start == loop_.size()) start = sharp_corner();
    std::ranges::rotate(loop_, loop_.begin() + static_cast<std::ptrdiff_t>(start));

    std::vector<CellCorner> corners;
    for (std::size_t i = 0; i < loop_.size(); ++i) {
      if (corners.empty() || bend(previous(i), loop_[i]) != 0) corners.push_back(loop_[i].from);
      if (i + 1 < loop_.size() && !starts_chain(i + 1)) continue;
      corners.push_back(loop_[i].to);
      add_chain({loop_[i].patch, loop_[i].beyond, std::exchange(corners, {})});
    }
    outlines_.loops.close();
  }

  void add_chain(Chain chain) {
    const std::vector<CellCorner>& corners = chain.corners;
    const Index index = count_of(outlines_.chains);
    if (chain.beyond < patches_.count) {
      const auto twin = shared_.find({chain.beyond, chain.patch, corners.back(), corners[corners.size() - 2]});
      if (twin != shared_.end()) {
        outlines_.loops.items.push_back({twin->second, true});
        return;
      }
      shared_[{chain.patch, chain.beyond, corners[0], corners[1]}] = index;
    }
    chain.kept = indices_below(count_of(corners));
    outlines_.chains.push_back(std::move(chain));
    outlines_.loops.items.push_back({index, false});
  }

  const FloorGraph& floors_;
  const Patches& patches_;
  Outlines outlines_;
  std::vector<Side> sides_;
  std::vector<Index> first_sides_ =
      std::vector<Index>(static_cast<std::size_t>(floors_.side + 1) * (floors_.side + 1), no_index);
  std::vector<CellCorner> pinches_;
  std::vector<Side> loop_;
  std::map<std::tuple<Index, Index, CellCorner, CellCorner>, Index> shared_;
};

}  // namespace

Outlines trace_outlines(const FloorGraph& floors, const Patches& patches) { return Tracer(floors, patches).trace(); }

}  // namespace wend::baking
