#include "wend/navmesh/navmesh.hpp"

#include <algorithm>
#include <limits>
#include <new>
#include <numeric>
#include <utility>

#include "navmesh/leaps.hpp"
#include "navmesh/validate.hpp"

namespace wend {
namespace {

constexpr std::uint32_t unvisited = std::numeric_limits<std::uint32_t>::max();

void order_portals(Region& region) {
  const auto place = [&region](const Portal& portal) {
    return std::pair(portal.edge, glm::distance(region.corners[portal.edge], portal.a));
  };
  if (!std::ranges::is_sorted(region.portals, {}, place)) std::ranges::stable_sort(region.portals, {}, place);
}

/// Marks every region that `root` reaches, and returns their area.
double flood(std::span<const Region> regions, std::uint32_t root, std::uint32_t mark, std::span<std::uint32_t> marks) {
  double area = 0;
  std::vector<std::uint32_t> pending{root};
  marks[root] = mark;
  while (!pending.empty()) {
    const Region& region = regions[pending.back()];
    pending.pop_back();
    area += region.area();
    for (const Portal& portal : region.portals) {
      if (std::exchange(marks[portal.neighbor], mark) == unvisited) pending.push_back(portal.neighbor);
    }
  }
  return area;
}

/// Each region's island. Of two with the same area, the one with the earlier region comes first.
std::vector<std::uint32_t> number_islands(std::span<const Region> regions) {
  std::vector<std::uint32_t> islands(regions.size(), unvisited);
  std::vector<double> areas;
  for (std::uint32_t root = 0; root < regions.size(); ++root) {
    if (islands[root] != unvisited) continue;
    areas.push_back(flood(regions, root, static_cast<std::uint32_t>(areas.size()), islands));
  }
  std::vector<std::uint32_t> by_area(areas.size());
  std::iota(by_area.begin(), by_area.end(), 0U);
  std::ranges::stable_sort(by_area, [&areas](std::uint32_t a, std::uint32_t b) { return areas[a] > areas[b]; });
  std::vector<std::uint32_t> rank(areas.size());
  for (std::uint32_t i = 0; i < by_area.size(); ++i) rank[by_area[i]] = i;
  for (std::uint32_t& island : islands) island = rank[island];
  return islands;
}

std::uint32_t choose_start(const Navmesh& navmesh) {
  const auto spawn = std::ranges::find(navmesh.markers(), MarkerKind::spawn, &Marker::kind);
  const auto merit = [&](std::uint32_t index) {
    const Region& region = navmesh.regions()[index];
    if (spawn == navmesh.markers().end()) return navmesh.island_of(index) == 0 ? region.area() : 0.0;
    return -glm::distance(region.centroid(), spawn->foot());
  };
  std::uint32_t best = 0;
  double best_merit = merit(0);
  for (std::uint32_t index = 1; index < navmesh.regions().size(); ++index) {
    if (const double own = merit(index); own > best_merit) {
      best = index;
      best_merit = own;
    }
  }
  return best;
}

}  // namespace

Result<Navmesh> Navmesh::create(std::vector<Region> regions, std::vector<Marker> markers, NavmeshInfo info) try {
  if (auto checked = validate_navmesh(regions, markers, info); !checked) return fail(std::move(checked.error()));
  for (Region& region : regions) order_portals(region);
  if (auto checked = validate_portal_order(regions); !checked) return fail(std::move(checked.error()));

  const auto data = std::make_shared<Data>(Data{std::move(regions), std::move(markers), info});
  Navmesh navmesh(data);
  data->islands = number_islands(data->regions);
  data->island_count = std::ranges::max(data->islands) + 1;
  data->start_region = choose_start(navmesh);
  return navmesh;
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, "the navmesh is too large for the free memory");
}

Result<Navmesh> Navmesh::with_leaps(std::vector<Leap> leaps) const try {
  if (auto checked = validate_leaps(regions(), leaps); !checked) return fail(std::move(checked.error()));
  const auto data = std::make_shared<Data>(*data_);
  data->leaps = std::move(leaps);
  return Navmesh(data);
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, "the navmesh is too large for the free memory");
}

const Marker* Navmesh::find_marker(std::string_view name) const {
  const auto found = std::ranges::find(data_->markers, name, &Marker::name);
  return found != data_->markers.end() ? &*found : nullptr;
}

}  // namespace wend
