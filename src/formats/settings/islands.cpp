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

constexpr double any_depth = std::numeric_limits<double>::infinity();
constexpr MeshOptions without_table{.table_corners = 0};

double lowest_floor(const Navmesh& navmesh) {
  double lowest = any_depth;
  for (const Region& region : navmesh.regions()) {
    for (const DVec2& corner : region.corners) lowest = std::min(lowest, region.plane.height(corner));
  }
  return lowest;
}

/// Any floor under the first few metres past such an edge may be landed on. So may the first beyond those, if it is as
/// far down as out: a bank leads to it.
void add_walk_offs(const Navmesh& navmesh, const NavMap& map, Crossings& crossings) {
  constexpr double spacing = 0.5;
  const double leap = 3 + 2 * navmesh.info().agent_radius;
  const double lowest = lowest_floor(navmesh);
  const auto land = [&](std::uint32_t island, DVec3 brink, DVec2 outward) {
    const double farthest = leap + (brink.y - lowest);
    bool landed = false;
    for (double out = spacing; out <= (landed ? leap : farthest); out += std::max(spacing, out / 32)) {
      const DVec3 past = brink + DVec3(outward.x, 0, outward.y) * out;
      const std::optional<Place> below = map.locate(past, any_depth, navmesh.info().max_step);
      if (!below || out > leap + std::max(brink.y - below->local.y, 0.0)) continue;
      crossings.emplace(island, navmesh.island_of(below->region));
      landed = true;
    }
  };
  for (std::uint32_t index = 0; index < navmesh.regions().size(); ++index) {
    const Region& region = navmesh.regions()[index];
    for (const std::uint32_t edge : region.walk_off_edges) {
      const DVec2 start = region.corners[edge];
      const DVec2 along = region.corners[(edge + 1) % region.corners.size()] - start;
      const int count = static_cast<int>(std::min(glm::length(along) / spacing, 1000.0)) + 1;
      for (int sample = 0; sample < count; ++sample) {
        const DVec2 brink = start + along * ((sample + 0.5) / count);
        land(navmesh.island_of(index), {brink.x, region.plane.height(brink), brink.y},
             DVec2(along.y, -along.x) / glm::length(along));
      }
    }
  }
}

/// Every island that a spawn may put an agent on. None if a spawn has no floor near it, as when it is out of the bake's
/// bounds, since nothing is then known of where it leads.
std::vector<std::uint32_t> spawn_islands(const Navmesh& navmesh, const NavMap& map) {
  const NavmeshInfo& info = navmesh.info();
  const double beside = info.agent_radius + 2 * info.cell_size;
  std::vector<std::uint32_t> islands;
  for (const Marker& marker : navmesh.markers()) {
    if (marker.kind != MarkerKind::spawn) continue;
    const std::size_t before = islands.size();
    const auto add = [&](const std::optional<Place>& floor) {
      if (floor) islands.push_back(navmesh.island_of(floor->region));
    };
    add(map.nearest(marker.foot(), info.agent_height + beside));
    for (const double x : {-beside, 0.0, beside}) {
      for (const double z : {-beside, 0.0, beside}) {
        add(map.locate(marker.foot() + DVec3(x, 0, z), x == 0 && z == 0 ? any_depth : info.agent_height,
                       info.max_step));
      }
    }
    if (islands.size() == before) return {};
  }
  return islands;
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

bool has_grounded_spawns(const Navmesh& navmesh) {
  NavMap map;
  return map.add(navmesh, {}, without_table) && !spawn_islands(navmesh, map).empty();
}

Result<Navmesh> reachable_part(const Navmesh& navmesh) {
  NavMap map;
  if (const Result<MeshId> added = map.add(navmesh, {}, without_table); !added) return fail(added.error());
  const std::vector<std::uint32_t> starts = spawn_islands(navmesh, map);
  if (starts.empty()) return navmesh;
  Crossings crossings = leaps_between_islands(navmesh);
  add_walk_offs(navmesh, map, crossings);
  return only_islands(navmesh, islands_from(starts, crossings, navmesh.island_count()));
}

bool keeps_connections(const Navmesh& model, const Navmesh& other) {
  // Square metres. A looser outline may take a smaller island with it.
  constexpr double least_island = 1;
  NavMap map;
  if (!map.add(other, {}, without_table)) return false;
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
