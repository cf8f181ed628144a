#include "formats/settings/islands.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "wend/navmesh/nav_map.hpp"

namespace wend {
namespace {

/// From one island to another.
using Crossings = std::set<std::pair<std::uint32_t, std::uint32_t>>;

Crossings leaps_between_islands(const Navmesh& navmesh) {
  Crossings crossings;
  for (const Leap& leap : navmesh.leaps())
    crossings.emplace(navmesh.island_of(leap.from_region), navmesh.island_of(leap.to_region));
  return crossings;
}

/// Any floor under the first few metres past such an edge may be landed on.
void add_walk_offs(const Navmesh& navmesh, const NavMap& map, Crossings& crossings) {
  constexpr double spacing = 0.5;
  constexpr int steps_out = 6;
  for (std::uint32_t index = 0; index < navmesh.regions().size(); ++index) {
    const Region& region = navmesh.regions()[index];
    for (const std::uint32_t edge : region.walk_off_edges) {
      const DVec2 start = region.corners[edge];
      const DVec2 along = region.corners[(edge + 1) % region.corners.size()] - start;
      const DVec2 out = DVec2(along.y, -along.x) * (spacing / glm::length(along));
      const int count = static_cast<int>(std::min(glm::length(along) / spacing, 1000.0)) + 1;
      for (int sample = 0; sample < count * steps_out; ++sample) {
        const DVec2 brink = start + along * ((sample % count + 0.5) / count);
        const int steps = sample / count + 1;
        const DVec2 past = brink + out * static_cast<double>(steps);
        const auto below = map.locate({past.x, region.plane.height(brink), past.y},
                                      std::numeric_limits<double>::infinity(), navmesh.info().max_step);
        if (below) crossings.emplace(navmesh.island_of(index), navmesh.island_of(below->region));
      }
    }
  }
}

std::vector<bool> islands_from(std::vector<std::uint32_t> pending, const Crossings& crossings, std::uint32_t count) {
  std::vector<bool> reached(count);
  while (!pending.empty()) {
    const std::uint32_t island = pending.back();
    pending.pop_back();
    if (reached[island]) continue;
    reached[island] = true;
    for (auto next = crossings.lower_bound({island, 0}); next != crossings.end() && next->first == island; ++next)
      pending.push_back(next->second);
  }
  return reached;
}

Result<Navmesh> only_islands(const Navmesh& navmesh, const std::vector<bool>& kept) {
  std::vector<Region> regions;
  std::vector<std::uint32_t> renumbered(navmesh.regions().size());
  for (std::uint32_t index = 0; index < renumbered.size(); ++index) {
    renumbered[index] = static_cast<std::uint32_t>(regions.size());
    if (kept[navmesh.island_of(index)]) regions.push_back(navmesh.regions()[index]);
  }
  for (Region& region : regions) {
    for (Portal& portal : region.portals) portal.neighbor = renumbered[portal.neighbor];
  }
  std::vector<Leap> leaps;
  for (Leap leap : navmesh.leaps()) {
    if (!kept[navmesh.island_of(leap.from_region)]) continue;
    leap.from_region = renumbered[leap.from_region];
    leap.to_region = renumbered[leap.to_region];
    leaps.push_back(leap);
  }
  return Navmesh::create(std::move(regions), {navmesh.markers().begin(), navmesh.markers().end()}, navmesh.info())
      .and_then([&leaps](const Navmesh& part) { return part.with_leaps(leaps); });
}

}  // namespace

Result<Navmesh> reachable_part(const Navmesh& navmesh) {
  NavMap map;
  if (const Result<MeshId> added = map.add(navmesh); !added) return fail(added.error());
  std::vector<std::uint32_t> starts;
  for (const Marker& marker : navmesh.markers()) {
    if (marker.kind != MarkerKind::spawn) continue;
    const std::optional<Place> floor = map.nearest(marker.foot());
    if (floor) starts.push_back(navmesh.island_of(floor->region));
  }
  if (starts.empty()) return navmesh;
  Crossings crossings = leaps_between_islands(navmesh);
  add_walk_offs(navmesh, map, crossings);
  return only_islands(navmesh, islands_from(starts, crossings, navmesh.island_count()));
}

bool keeps_connections(const Navmesh& model, const Navmesh& other) {
  // Square metres. A looser outline may take a smaller island with it.
  constexpr double least_island = 1;
  NavMap map;
  if (!map.add(other)) return false;
  const double storey = model.info().agent_height / 2;
  std::vector<std::optional<std::uint32_t>> twins(model.island_count());
  std::vector<double> areas(model.island_count());
  for (std::uint32_t index = 0; index < model.regions().size(); ++index) {
    const Region& region = model.regions()[index];
    areas[model.island_of(index)] += region.area();
    const std::optional<Place> place = map.locate(region.centroid(), storey, storey);
    if (!place) continue;
    std::optional<std::uint32_t>& twin = twins[model.island_of(index)];
    if (twin && *twin != other.island_of(place->region)) return false;
    twin = other.island_of(place->region);
  }
  for (std::size_t island = 0; island < twins.size(); ++island) {
    if (!twins[island] && areas[island] >= least_island) return false;
  }
  const Crossings crossings = leaps_between_islands(other);
  return std::ranges::all_of(leaps_between_islands(model), [&](const auto& leap) {
    const auto [from, to] = std::pair(twins[leap.first], twins[leap.second]);
    return !from || !to || islands_from({*from}, crossings, other.island_count())[*to];
  });
}

}  // namespace wend
