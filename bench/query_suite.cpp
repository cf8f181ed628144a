#include "query_suite.hpp"

#include <recastnavigation/DetourNavMeshQuery.h>

#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <limits>

#include "detour_mesh.hpp"
#include "stopwatch.hpp"
#include "wend/bake/bake.hpp"
#include "wend/navmesh/pathfinder.hpp"

namespace wend::bench {
namespace {

constexpr std::size_t most_draws_a_pair = 100;
// Detour's samples use this many search nodes. More would slow each of its searches, so only a large mesh gets more.
constexpr int usual_nodes = 2048;
constexpr int most_nodes = 0xFFFF;

/// A point on both navmeshes.
struct End {
  DVec3 point{};
  glm::vec3 on_peer{};
  dtPolyRef polygon = 0;
};
using Pair = std::array<End, 2>;

class Peer {
 public:
  Peer(const DetourMesh& mesh, const BakeSettings& settings)
      : extents_(settings.agent_radius, settings.agent_height / 2, settings.agent_radius),
        corridor_(static_cast<std::size_t>(mesh.polygons)),
        points_(corridor_.size() + 2) {
    query_.init(mesh.mesh.get(), std::clamp(mesh.polygons, usual_nodes, most_nodes));
  }

  [[nodiscard]] End locate(DVec3 point) const {
    End end{point};
    const glm::vec3 centre(point);
    query_.findNearestPoly(glm::value_ptr(centre), glm::value_ptr(extents_), &filter_, &end.polygon,
                           glm::value_ptr(end.on_peer));
    return end;
  }

  /// Empty unless the path is complete.
  std::span<const glm::vec3> find(const Pair& pair) {
    const float* from = glm::value_ptr(pair[0].on_peer);
    const float* to = glm::value_ptr(pair[1].on_peer);
    int polygons = 0;
    int points = 0;
    query_.findPath(pair[0].polygon, pair[1].polygon, from, to, &filter_, corridor_.data(), &polygons,
                    static_cast<int>(corridor_.size()));
    if (polygons == 0 || corridor_[static_cast<std::size_t>(polygons) - 1] != pair[1].polygon) return {};
    query_.findStraightPath(from, to, corridor_.data(), polygons, glm::value_ptr(points_[0]), nullptr, nullptr, &points,
                            static_cast<int>(points_.size()));
    return {points_.data(), static_cast<std::size_t>(points)};
  }

 private:
  glm::vec3 extents_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::vector<dtPolyRef> corridor_;
  std::vector<glm::vec3> points_;
};

/// Even by area, and joined on both navmeshes: for a goal on another island Detour would search all of its own.
std::vector<Pair> draw_pairs(const NavMap& map, MeshId mesh, Peer& peer, std::size_t count) {
  const Navmesh& navmesh = *map.navmesh(mesh);
  std::vector<double> areas;
  for (const Region& region : navmesh.regions()) areas.push_back((areas.empty() ? 0 : areas.back()) + region.area());
  Pathfinder finder(map);
  RandomStream random(1);
  std::vector<Pair> pairs;
  for (std::size_t draw = 0; pairs.size() < count && draw < most_draws_a_pair * count; ++draw) {
    const auto region =
        static_cast<std::uint32_t>(std::ranges::lower_bound(areas, random.next() * areas.back()) - areas.begin());
    const Place on_island{mesh, region, navmesh.regions()[region].centroid()};
    Pair pair;
    for (End& end : pair) end = peer.locate(finder.random_place(on_island, random)->local);
    const auto on_both = [](const End& end) {
      return end.polygon != 0 && glm::distance(ground(end.point), ground(DVec3(end.on_peer))) < 1e-3;
    };
    if (std::ranges::all_of(pair, on_both) && !peer.find(pair).empty()) pairs.push_back(pair);
  }
  return pairs;
}

template <class Points>
double ground_length(const Points& points) {
  double length = 0;
  for (std::size_t i = 1; i < points.size(); ++i) length += glm::length(ground(DVec3(points[i] - points[i - 1])));
  return length;
}

/// The mean of `measure` over the pairs.
template <class Measure>
double mean(std::span<const Pair> pairs, Measure measure) {
  double sum = 0;
  for (const Pair& pair : pairs) sum += static_cast<double>(measure(pair));
  return sum / static_cast<double>(pairs.size());
}

/// Each side's best time for one call, run by turns.
template <class Own, class Other>
Row race(std::string name, std::span<const Pair> pairs, int repeat, Own own, Other other) {
  Row row{std::move(name), "time", std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity(),
          "Detour"};
  const auto time = [&](double& best, auto call) {
    const Stopwatch stopwatch;
    [[maybe_unused]] const volatile double kept = mean(pairs, call);
    best = std::min(best, stopwatch.seconds() / static_cast<double>(pairs.size()));
  };
  for (int run = 0; run < std::max(repeat, 1); ++run) {
    time(row.wend, own);
    time(row.peer, other);
  }
  return row;
}

}  // namespace

Result<std::vector<Row>> compare_queries(const std::string& level_name, const Level& level, std::size_t pair_count,
                                         int repeat) {
  const BakeSettings settings;
  const Result<Baked> baked = bake(level, settings);
  if (!baked) return fail(baked.error());
  const Result<DetourMesh> peer_mesh = DetourMesh::bake(level, settings);
  if (!peer_mesh) return fail(peer_mesh.error());
  Peer peer(*peer_mesh, settings);

  NavMap map;
  const Stopwatch indexing;
  const Result<MeshId> mesh = map.add(baked->navmesh);
  const double index_seconds = indexing.seconds();
  NavMap untabled;
  const Result<MeshId> plain = untabled.add(baked->navmesh, {}, {.table_corners = 0});
  if (!mesh || !plain) return fail(mesh ? plain.error() : mesh.error());
  const std::vector<Pair> pairs = draw_pairs(map, *mesh, peer, pair_count);
  if (pairs.size() < pair_count) return fail(ErrorCode::nothing_walkable, "the two bakes share too little floor");

  std::vector<Row> rows{race(
      level_name + "/locate", pairs, repeat, [&](const Pair& pair) { return map.locate(pair[0].point)->region; },
      [&](const Pair& pair) { return peer.locate(pair[0].point).polygon; })};
  const double peer_length = mean(pairs, [&](const Pair& pair) { return ground_length(peer.find(pair)); });
  const auto add_paths = [&](const char* name, const NavMap& own, PathMethod method) {
    Pathfinder finder(own);
    const auto find = [&](const Pair& pair) -> const Path3& {
      return finder.find(pair[0].point, pair[1].point, {method});
    };
    rows.push_back(race(
        level_name + name, pairs, repeat, [&](const Pair& pair) { return find(pair).points.size(); },
        [&](const Pair& pair) { return peer.find(pair).size(); }));
    // A path that fails must not pass for a short one.
    const double length = mean(pairs, [&](const Pair& pair) {
      const Path3& path = find(pair);
      return path.status == PathStatus::complete ? ground_length(path.points) : std::numeric_limits<double>::infinity();
    });
    rows.push_back({level_name + name, "length", length, peer_length, "Detour"});
  };
  add_paths("/path", map, PathMethod::fast);
  add_paths("/shortest", map, PathMethod::shortest);
  add_paths("/shortest-search", untabled, PathMethod::shortest);
  rows.push_back({level_name + "/precompute", "time", index_seconds, peer_mesh->load_seconds, "Detour"});
  rows.push_back({level_name + "/precompute", "bytes", static_cast<double>(map.index_bytes(*mesh)),
                  static_cast<double>(peer_mesh->bytes), "Detour"});
  return rows;
}

}  // namespace wend::bench
