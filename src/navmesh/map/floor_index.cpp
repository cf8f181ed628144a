#include "navmesh/map/floor_index.hpp"

#include <bit>
#include <cmath>
#include <map>
#include <numeric>

namespace wend::navigation {
namespace {

// These keep the grid's memory in proportion to the regions, whatever their shapes.
constexpr double cells_a_region = 32;
constexpr double rim_cells_a_region = 64;
constexpr std::int64_t buckets_a_region = 128;

std::vector<Box> boxes_of(std::span<const Region> regions) {
  std::vector<Box> boxes(regions.size());
  for (std::size_t i = 0; i < regions.size(); ++i) {
    for (const DVec2 corner : regions[i].corners) boxes[i].add({corner.x, regions[i].plane.height(corner), corner.y});
    boxes[i] = boxes[i].grown(DVec3(on_floor));
  }
  return boxes;
}

}  // namespace

FloorIndex::FloorIndex(const Navmesh& navmesh) : tree_(boxes_of(navmesh.regions())) {
  std::map<std::vector<Index>, Index> zone_numbers;
  for (const Region& region : navmesh.regions()) {
    const auto [zone, is_new] = zone_numbers.try_emplace(region.tag_volumes, count_of(zones_));
    if (is_new) zones_.push_back(region.tag_volumes);
    add_region(region, zone->second);
  }

  size_grid();
  bucket_starts_.resize(static_cast<std::size_t>(columns_ * rows_) + 1);
  for (Index region = 0; region < size(); ++region) visit_buckets(region, [&](Index at) { ++bucket_starts_[at]; });
  std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
  entries_.resize(bucket_starts_.back());
  for (Index region = size(); region-- > 0;) {
    visit_buckets(region, [&](Index at) { entries_[--bucket_starts_[at]] = region; });
  }
}

void FloorIndex::add_region(const Region& region, Index zone) {
  Floor floor{region.plane, ground(region.centroid()), count_of(sides_), count_of(region.corners), count_of(borders_)};
  auto portal = region.portals.begin();
  for (Index edge = 0; edge < region.corners.size(); ++edge) {
    DVec2 reached = region.corners[edge];
    const DVec2 end = region.corners[(edge + 1) % region.corners.size()];
    sides_.push_back({DVec2(reached.y - end.y, end.x - reached.x) / glm::distance(reached, end), reached});
    const auto wall_up_to = [&](DVec2 point, double shortest) {
      if (glm::distance(reached, point) > shortest) borders_.push_back({reached, point, none, edge});
    };
    double shortest = 0;
    for (; portal != region.portals.end() && portal->edge == edge; ++portal) {
      shortest = same_point;
      wall_up_to(portal->a, shortest);
      borders_.push_back({portal->a, portal->b, portal->neighbor, edge});
      reached = portal->b;
    }
    wall_up_to(end, shortest);
  }
  floor.border_count = count_of(borders_) - floor.first_border;
  floor.zone = zone;
  floors_.push_back(floor);
}

void FloorIndex::size_grid() {
  double area = 0;
  double perimeter = 0;
  for (Index region = 0; region < size(); ++region) {
    for (const Border& border : borders(region)) {
      area += cross(border.from - floors_[region].centre, border.to - floors_[region].centre) / 2;
      perimeter += glm::distance(border.from, border.to);
    }
  }
  const double cell = std::max(
      {std::sqrt(std::abs(area) / (cells_a_region * size())), perimeter / (rim_cells_a_region * size()), same_point});
  cells_a_metre_ = 1 / cell;
  origin_ = ground(tree_.bounds().min) - cell / 2;
  extent_ = glm::floor((ground(tree_.bounds().max) - origin_) * cells_a_metre_) + 2.0;
  columns_ = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(extent_.x)));
  rows_ = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(extent_.y)));
  while (columns_ > buckets_a_region * size() / rows_) (columns_ > rows_ ? columns_ : rows_) /= 2;
}

template <class Visit>
void FloorIndex::visit_buckets(Index region, Visit visit) const {
  const double margin = same_point * cells_a_metre_ / 4;
  const auto in_cells = [&](const Side& side) { return (side.corner - origin_) * cells_a_metre_; };
  const auto [top, bottom] = std::ranges::minmax(sides(region), {}, [](const Side& side) { return side.corner.y; });
  const auto last_row = static_cast<std::int64_t>(in_cells(bottom).y + margin);
  for (auto row = static_cast<std::int64_t>(in_cells(top).y - margin); row <= last_row; ++row) {
    const DVec2 band(static_cast<double>(row) - margin, static_cast<double>(row) + 1 + margin);
    double left = unbounded;
    double right = -unbounded;
    DVec2 from = in_cells(sides(region).back());
    for (const Side& side : sides(region)) {
      const DVec2 to = in_cells(side);
      if (std::min(from.y, to.y) <= band.y && std::max(from.y, to.y) >= band.x) {
        const DVec2 shares = from.y == to.y ? DVec2(0, 1) : glm::clamp((band - from.y) / (to.y - from.y), 0.0, 1.0);
        const DVec2 ends = from.x + (to.x - from.x) * shares;
        left = std::min({left, ends.x, ends.y});
        right = std::max({right, ends.x, ends.y});
      }
      from = to;
    }
    if (left > right) continue;
    const auto first = static_cast<std::int64_t>(left - margin);
    const std::int64_t last = std::min(static_cast<std::int64_t>(right + margin), first + columns_ - 1);
    for (std::int64_t column = first; column <= last; ++column) visit(bucket_of(column, row));
  }
}

DVec2 FloorIndex::clamp(Index region, DVec2 point) const {
  const std::span<const Side> all = sides(region);
  if (std::ranges::all_of(all, [&](const Side& side) { return side.depth(point) >= 0; })) return point;
  // Any side may be the nearest: rounding can put a point outside only a side that is in line with its own.
  DVec2 nearest = point;
  double least = unbounded;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const DVec2 foot = nearest_on(all[i].corner, all[i + 1 < all.size() ? i + 1 : 0].corner, point);
    if (const double gap = squared(foot - point); gap < least) {
      least = gap;
      nearest = foot;
    }
  }
  return nearest;
}

std::size_t FloorIndex::bytes() const {
  return bytes_of(floors_, sides_, borders_, bucket_starts_, entries_) + tree_.bytes();
}

}  // namespace wend::navigation
