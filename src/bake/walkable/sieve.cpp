#include "bake/walkable/sieve.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wend::baking {
namespace {

// Pairs cost the square of the storeys, so under more than this many a row goes to the sweep whole.
constexpr std::size_t most_storeys = 32;

/// Metres over a floor, in the cells that a strip shares with it.
struct Overhead {
  Overhead(const Strip& strip, const Strip& floor, int x0, int x1) {
    const Ramp top = strip.top - floor.top;
    const Ramp bottom = strip.bottom - floor.top;
    const std::array tops{top.at(x0), top.at(x1 - 1)};
    const std::array bottoms{bottom.at(x0), bottom.at(x1 - 1)};
    least_top = std::min(tops[0], tops[1]);
    most_top = std::max(tops[0], tops[1]);
    least_bottom = std::min(bottoms[0], bottoms[1]);
    most_bottom = std::max(bottoms[0], bottoms[1]);
  }

  [[nodiscard]] bool shuts(const Grid& grid) const {
    return least_top > grid.climb + height_noise && most_bottom < grid.headroom - height_noise;
  }
  /// What faces up counts as floor for the bound, down to a step under the floor itself.
  [[nodiscard]] bool matters(const Grid& grid, bool upward) const {
    return most_top > (upward ? -grid.climb : height_noise) && least_bottom < grid.overhead_reach;
  }

  [[nodiscard]] bool just_under(const Grid& grid) const {
    return most_top <= height_noise && least_bottom > -grid.headroom / 4;
  }
  [[nodiscard]] bool just_over(const Grid& grid) const {
    return least_bottom >= -height_noise && most_top < grid.headroom / 4;
  }

  double least_top;
  double most_top;
  double least_bottom;
  double most_bottom;
};

// What the floors that share cells with a part say of it.
constexpr std::uint8_t bears_on_floor = 1;
constexpr std::uint8_t under_floor = 2;
constexpr std::uint8_t over_floor = 4;

// Ties go by the triangle, so that a wider apron changes nothing.
constexpr auto starts_earlier = [](const StripPart& a, const StripPart& b) {
  return a.x0 != b.x0 ? a.x0 < b.x0 : a.strip->triangle < b.strip->triangle;
};

// They are nearly in order already.
void sort_parts(std::vector<StripPart>& parts) {
  constexpr std::size_t few = 48;
  if (parts.size() > few) return static_cast<void>(std::ranges::sort(parts, starts_earlier));
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const StripPart part = parts[i];
    std::size_t place = i;
    for (; place > 0 && starts_earlier(part, parts[place - 1]); --place) parts[place] = parts[place - 1];
    parts[place] = part;
  }
}

StripPart cells_of(const StripPart& part, int x0, int x1, bool walkable) {
  return {part.strip, static_cast<std::int16_t>(x0), static_cast<std::int16_t>(x1), walkable};
}

/// Fuses each part with a recent one that reaches it at its own height. They run from left to right.
void fuse_level_parts(std::vector<StripPart>& parts, std::span<std::uint8_t> is_floor) {
  constexpr std::size_t recent = 4;
  std::size_t count = 0;
  for (const StripPart part : parts) {
    bool fused = false;
    for (std::size_t back = 1; back <= std::min(count, recent) && !fused; ++back) {
      StripPart& earlier = parts[count - back];
      const Ramp rise = part.strip->top - earlier.strip->top;
      fused = earlier.x1 >= part.x0 &&
              std::max(std::abs(rise.at(part.x0)), std::abs(rise.at(part.x1))) < height_noise &&
              part.strip->bottom == part.strip->top && earlier.strip->bottom == earlier.strip->top;
      if (fused) earlier.x1 = std::max(earlier.x1, part.x1);
    }
    if (fused) {
      is_floor[part.strip->triangle] = 1;
    } else {
      parts[count++] = part;
    }
  }
  parts.resize(count);
}

}  // namespace

Sieve::Sieve(const TileInput& tile, const Voxels& voxels, const TriangleFlags& ledges, bool keep_all)
    : grid_(tile.grid), voxels_(voxels), keep_all_(keep_all), facings_(tile.triangles.size()) {
  for (Index local = 0; local < facings_.size(); ++local) {
    const SceneTriangle& triangle = tile.triangle(local);
    const bool is_ledge = !ledges.empty() && ledges[local] != 0;
    facings_[local] = {triangle.walkable_for(grid_) && !is_ledge, !triangle.vertical() && triangle.normal.y > 0};
  }
}

/// Calls `visit(part, floor)` for each pair that may share cells. Both lists run from left to right. Gives up, with
/// false, under too many storeys.
template <class Target, class Visit>
bool Sieve::for_each_overlap(std::span<const StripPart> parts, std::vector<Target>& floors, Visit visit) {
  std::array<Target*, most_storeys> begun;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::size_t count = 0;
  Target* next = floors.data();
  Target* const end = next + floors.size();
  for (const StripPart& part : parts) {
    for (; next != end && next->x0 <= part.x0; ++next) {
      if (count == most_storeys) return false;
      begun[count] = next;
      count += next->x1 > part.x0 ? 1 : 0;
    }
    std::size_t still = 0;
    for (std::size_t i = 0; i < count; ++i) {
      Target* const floor = begun[i];
      if (floor->x1 <= part.x0) continue;
      begun[still++] = floor;
      visit(part, *floor);
    }
    count = still;
    for (Target* floor = next; floor != end && floor->x0 < part.x1; ++floor) visit(part, *floor);
  }
  return true;
}

void Sieve::gather(int z) {
  floors_.clear();
  obstacles_.clear();
  doubtful_.clear();
  const auto part_of = [&](Index index) {
    const Strip& strip = voxels_.strips[index];
    return cells_of({&strip}, std::max<int>(strip.x0, -grid_.apron), std::min<int>(strip.x1, grid_.tile + grid_.apron),
                    false);
  };
  for (const Index index : voxels_.floor_rows[z + voxels_.apron]) {
    StripPart part = part_of(index);
    if (part.x0 >= part.x1) continue;
    part.walkable = facings_[part.strip->triangle].walkable;
    part.walkable ? floors_.push_back({part, part.x0}) : doubtful_.push_back(part);
  }
  if (floors_.empty()) return;
  for (const Index index : voxels_.obstacle_rows[z + voxels_.apron]) {
    if (const StripPart part = part_of(index); part.x0 < part.x1) obstacles_.push_back(part);
  }
}

// Shut cells are still a ceiling to the floor below.
void Sieve::shut(Floor& floor, int x0, int x1) {
  if (x0 > floor.next) open_.push_back(cells_of(floor, floor.next, x0, true));
  if (!doubtful_.empty() && doubtful_.back().strip == floor.strip && doubtful_.back().x1 == x0) {
    doubtful_.back().x1 = static_cast<std::int16_t>(x1);
  } else {
    doubtful_.push_back(cells_of(floor, x0, x1, false));
  }
  floor.next = static_cast<std::int16_t>(x1);
}

bool Sieve::shut_floors() {
  open_.clear();
  const StripPart* last_doubtful = nullptr;
  const bool done = for_each_overlap(obstacles_, floors_, [&](const StripPart& part, Floor& floor) {
    // Obstacles come from left to right, so none reaches an open cell before `next`.
    const int x0 = std::max(part.x0, floor.next);
    const int x1 = std::min(part.x1, floor.x1);
    if (x0 >= x1) return;
    const Overhead overhead(*part.strip, *floor.strip, x0, x1);
    if (overhead.shuts(grid_)) {
      shut(floor, x0, x1);
    } else if (&part != last_doubtful && overhead.matters(grid_, facings_[part.strip->triangle].upward)) {
      doubtful_.push_back(*(last_doubtful = &part));
    }
  });
  for (const Floor& floor : floors_) {
    if (floor.next < floor.x1) open_.push_back(cells_of(floor, floor.next, floor.x1, true));
  }
  return done;
}

bool Sieve::keep_what_matters() {
  kept_ = open_;
  if (doubtful_.empty()) return true;
  sort_parts(doubtful_);
  verdicts_.assign(doubtful_.size(), 0);
  const bool done = for_each_overlap(doubtful_, open_, [&](const StripPart& part, const StripPart& floor) {
    const Overhead overhead(*part.strip, *floor.strip, std::max(part.x0, floor.x0), std::min(part.x1, floor.x1));
    const bool upward = facings_[part.strip->triangle].upward;
    const bool within = !upward && floor.x0 <= part.x0 && part.x1 <= floor.x1;
    verdicts_[&part - doubtful_.data()] |= (overhead.matters(grid_, upward) ? bears_on_floor : 0) |
                                           (within && overhead.just_under(grid_) ? under_floor : 0) |
                                           (within && overhead.just_over(grid_) ? over_floor : 0);
  });
  const std::size_t open_count = kept_.size();
  for (std::size_t i = 0; i < doubtful_.size(); ++i) {
    // A riser lies between two treads, which say all that it would.
    if ((verdicts_[i] & bears_on_floor) != 0 && verdicts_[i] != (bears_on_floor | under_floor | over_floor)) {
      kept_.push_back(doubtful_[i]);
    }
  }
  if (kept_.size() > open_count) {
    open_.swap(kept_);
    kept_.resize(open_.size());
    const auto middle = open_.begin() + static_cast<std::ptrdiff_t>(open_count);
    std::merge(open_.begin(), middle, middle, open_.end(), kept_.begin(), starts_earlier);
  }
  return done;
}

std::span<const StripPart> Sieve::sift(int z, std::span<std::uint8_t> is_floor) {
  gather(z);
  if (floors_.empty()) return {};
  if (!keep_all_) {
    if (shut_floors()) {
      sort_parts(open_);
      fuse_level_parts(open_, is_floor);
      if (keep_what_matters()) return kept_;
    }
    gather(z);
  }
  kept_.assign(floors_.begin(), floors_.end());
  kept_.insert(kept_.end(), doubtful_.begin(), doubtful_.end());
  kept_.insert(kept_.end(), obstacles_.begin(), obstacles_.end());
  sort_parts(kept_);
  return kept_;
}

}  // namespace wend::baking
