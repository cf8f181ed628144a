#include "platformer_suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>

#include "heap_meter.hpp"
#include "stopwatch.hpp"
#include "tile_level.hpp"
#include "wend/platformer/jump_links.hpp"
#include "wend/platformer/platform_pathfinder.hpp"

namespace wend::bench {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr PathOptions2 walker{{nullptr, 1.8, 0.8, 60, 0}, std::nullopt, true};

/// Lowers `best` to the time that `work` takes, divided by `count`.
template <class Work>
void time_best(double& best, int count, const Work& work) {
  const Stopwatch watch;
  work();
  best = std::min(best, watch.seconds() / count);
}

Result<PlatformMap> map_of(const TileLevel& level, const Surface& surface) {
  PlatformMap map;
  if (const Result<SurfaceId> added = map.add(surface); !added) return fail(added.error());
  for (const TileLevel::Move& move : level.moves()) {
    Link2 link;
    link.points = {TileLevel::feet(move.from), TileLevel::feet(move.to)};
    link.kind = move.kind;
    link.one_way = true;
    if (const Result<LinkId> added = map.add_link(link); !added) return fail(added.error());
  }
  return map;
}

/// `generated` names the row, if the links are generated. Such a link's ends move to the middles of their tiles for the
/// peer, so its costs are only near Wend's.
Result<void> compare_paths(const TileLevel& level, std::span<const TileLevel::Move> moves, const PlatformMap& map,
                           std::string_view generated, int count, int repeat, std::vector<Row>& rows) {
  struct Pair {
    Tile from;
    Tile to;
  };
  TileSearch peer(level, moves);
  PlatformPathfinder finder(map);
  const auto find = [&](const Pair& pair) -> const Path2& {
    return finder.find(TileLevel::feet(pair.from), TileLevel::feet(pair.to), walker);
  };
  RandomStream random(2);
  const auto any_tile = [&] { return peer.tiles()[static_cast<std::size_t>(random.next() * peer.tiles().size())]; };
  std::vector<Pair> pairs;
  while (std::ssize(pairs) < count) {
    const Pair pair{any_tile(), any_tile()};
    const double cost = peer.find(pair.from, pair.to);
    const Path2& path = find(pair);
    const bool complete = path.status == PathStatus::complete;
    const double tolerance = !generated.empty() ? 2 + path.cost / 10 : 1e-6;
    if (complete ? !(std::abs(path.cost - cost) < tolerance) : cost != infinity) {
      return fail(ErrorCode::internal, fmt::format("from ({}, {}) to ({}, {}) Wend's cost is {} and the peer's {}",
                                                   pair.from.x, pair.from.y, pair.to.x, pair.to.y, path.cost, cost));
    }
    if (complete) pairs.push_back(pair);
  }

  Row warm{generated.empty() ? "paths" : fmt::format("paths over generated links, {}", generated), "time", infinity,
           infinity, "tile A*"};
  Row cold{fmt::format("paths, a new pathfinder's first {}", count), "time", infinity, infinity, "tile A*"};
  Row prepared{fmt::format("paths, the first {} after prepare", count), "time", infinity, infinity, "tile A*"};
  Row preparing{"prepare a pathfinder", "time", infinity, infinity, "listing the tiles' moves"};
  for (int run = 0; run < repeat; ++run) {
    finder = PlatformPathfinder(map);
    time_best(preparing.wend, 1, [&] { finder.prepare(walker.filter); });
    time_best(prepared.wend, count, [&] { std::ranges::for_each(pairs, find); });
    time_best(preparing.peer, 1, [&] { peer = TileSearch(level, moves); });
    finder = PlatformPathfinder(map);
    time_best(cold.wend, count, [&] { std::ranges::for_each(pairs, find); });
    time_best(warm.wend, count, [&] { std::ranges::for_each(pairs, find); });
    time_best(warm.peer, count, [&] {
      for (const Pair& pair : pairs) peer.find(pair.from, pair.to);
    });
  }
  cold.peer = prepared.peer = warm.peer;
  rows.push_back(warm);
  if (generated.empty()) rows.insert(rows.end(), {cold, prepared, preparing});
  return {};
}

/// What must not grow faster than the level.
struct Costs {
  double bake_time = infinity;
  double bake_bytes = 0;
  double platform_time = infinity;
  double marker_time = infinity;
  double median_change_time = infinity;
  double mean_change_time = infinity;
  double jumps_time = infinity;
};

/// Digs out the ground at a seeded place or builds on it, and undoes that. Each time it bakes, swaps the surface in and
/// finds a path over one of the level's moves nearby.
Result<void> time_changes(const TileLevel& level, int count, Costs& costs) {
  Result<SurfaceBaker> baker = SurfaceBaker::create(level.colliders());
  if (!baker) return fail(baker.error());
  Result<PlatformMap> map = baker->bake().and_then([&](const Surface& baked) { return map_of(level, baked); });
  if (!map) return fail(map.error());
  const SurfaceId surface = map->nearest({0, 1})->surface;
  PlatformPathfinder finder(*map);
  finder.prepare(walker.filter);

  RandomStream random(3);
  std::vector<double> times;
  while (std::ssize(times) < count) {
    const TileLevel::Move& move = level.moves()[static_cast<std::size_t>(random.next() * level.moves().size())];
    const Tile tile = move.from + Tile(random.next() < 0.5 ? -3 : 3, random.next() < 0.5 ? -1 : 0);
    if (!level.standable({tile.x, move.from.y}) || std::abs(tile.x - move.to.x) <= 1) continue;
    for (const bool solid : {!level.solid(tile), level.solid(tile)}) {
      const Stopwatch watch;
      Result<void> done = baker->set_tile(0, tile.x, tile.y, solid ? std::optional(0U) : std::nullopt)
                              .and_then([&] { return baker->bake(); })
                              .and_then([&](const Surface& baked) { return map->replace(surface, baked); });
      if (!done) return done;
      const Path2& path = finder.find(TileLevel::feet(move.from), TileLevel::feet(move.to), walker);
      times.push_back(watch.seconds());
      if (path.status != PathStatus::complete) return fail(ErrorCode::internal, "a tile change has cut a link");
    }
  }
  std::ranges::sort(times);
  costs.median_change_time = times[times.size() / 2];
  costs.mean_change_time = std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
  return {};
}

/// Gives the level platforms and markers in proportion to its size, and moves one of each through the same stretch of
/// it: through solids, and across the other platforms.
Result<void> time_moves(const TileLevel& level, PlatformMap& map, int repeat, Costs& costs) {
  Colliders colliders;
  colliders.shapes.push_back({PolygonCollider{{{0, 0}, {4, 0}, {4, 0.5}, {0, 0.5}}, {}}});
  const Result<Surface> plank = Surface::bake(colliders);
  if (!plank) return fail(plank.error());
  const AreaMarker patch{{{0, 0}, {6, 0}, {6, 6}, {0, 6}}, {Tag{0}}, {}};
  SurfaceId platform;
  MarkerId marker;
  for (int x = 0; x < level.size().x; x += 25) {
    for (int y = 0; y < level.size().y; y += 25) {
      platform = map.add(*plank, {DVec2(x, y + 2.5)}).value_or(SurfaceId{});
      marker = map.add_marker(patch, {DVec2(x, y)}).value_or(MarkerId{});
    }
  }
  constexpr int moves = 20000;
  const auto at = [&](int step) {
    return Placement2{DVec2(step % 997, step % 1009) / 1010.0 * DVec2(std::min(level.size().y, level.size().x))};
  };
  bool moved = true;
  for (int run = 0; run < repeat; ++run) {
    time_best(costs.platform_time, moves, [&] {
      for (int step = 0; step < moves; ++step) moved = map.move(platform, at(step)) && moved;
    });
    time_best(costs.marker_time, moves, [&] {
      for (int step = 0; step < moves; ++step) moved = map.move_marker(marker, at(step)) && moved;
    });
  }
  if (!moved) return fail(ErrorCode::internal, "a platform or a marker would not move");
  return {};
}

/// Gives a map with no other links, and those as moves between tiles.
Result<PlatformMap> time_jumps(const TileLevel& level, const Surface& surface, double jump_height, int repeat,
                               double& seconds, std::vector<TileLevel::Move>& moves) {
  const MovementProfile runner{.body = {1.8, 0.8, 60}, .speed = 7, .gravity = 40, .jump_height = jump_height};
  PlatformMap map;
  std::optional<Result<JumpLinks>> links;
  for (int run = 0; run < repeat; ++run) {
    links.reset();
    map = PlatformMap();
    if (const Result<SurfaceId> added = map.add(surface); !added) return fail(added.error());
    time_best(seconds, 1, [&] { links.emplace(JumpLinks::generate(map, {runner})); });
    if (!*links) return fail(links->error());
  }
  const auto tile_under = [&level](DVec2 feet) {
    const Tile tile(glm::floor(feet + 1e-3));
    return level.standable(tile) ? tile : tile - Tile(1, 0);
  };
  for (const LinkId id : (*links)->links()) {
    const Link2& link = *map.link(id);
    moves.push_back({tile_under(link.points[0]), tile_under(link.points[1]), link.kind, *link.cost});
  }
  return map;
}

Result<PlatformMap> time_bake(const TileLevel& level, int repeat, Costs& costs) {
  const Colliders colliders = level.colliders();
  std::optional<Result<Surface>> surface;
  for (int run = 0; run < repeat; ++run) {
    surface.reset();
    const HeapMeter heap;
    time_best(costs.bake_time, 1, [&] { surface.emplace(Surface::bake(colliders)); });
    costs.bake_bytes = heap.peak();
  }
  return surface->and_then([&](const Surface& baked) { return map_of(level, baked); });
}

}  // namespace

Result<std::vector<Row>> compare_platformers(const PlatformerCase& shape, int repeat) {
  repeat = std::max(repeat, 1);
  std::vector<Row> rows;
  std::array<Costs, 2> costs;
  for (const bool is_large : {false, true}) {
    const TileLevel level(is_large ? 10 * shape.width : shape.width, shape.height, 1);
    Costs& own = costs[is_large ? 1 : 0];
    Result<PlatformMap> map = time_bake(level, repeat, own);
    if (!map) return fail(map.error());
    Result<void> done =
        is_large ? Result<void>() : compare_paths(level, level.moves(), *map, "", shape.pairs, repeat, rows);
    const Surface surface = *map->surface(map->nearest({0, 1})->surface);
    // The higher jump reaches as far as the level's own moves do. With the lower one, most ways lead only down.
    for (const double height : {5.5, 3.5}) {
      if (!done || (is_large && height > 5)) continue;
      std::vector<TileLevel::Move> jumps;
      own.jumps_time = infinity;
      const Result<PlatformMap> linked = time_jumps(level, surface, height, repeat, own.jumps_time, jumps);
      if (!linked) return fail(linked.error());
      if (!is_large)
        done = compare_paths(level, jumps, *linked, fmt::format("jump {}", height), shape.pairs, repeat, rows);
    }
    if (done) done = time_moves(level, *map, repeat, own);
    if (done) done = time_changes(level, 2 * shape.pairs, own);
    if (!done) return fail(done.error());
  }
  const auto& [small, large] = costs;
  rows.push_back({"bake, large level", "time", large.bake_time, 12 * small.bake_time, "12 small"});
  rows.push_back({"bake, large level", "bytes", large.bake_bytes, 12 * small.bake_bytes, "12 small"});
  rows.push_back({"move a platform, large level", "time", large.platform_time, small.platform_time, "small"});
  rows.push_back({"move a marker, large level", "time", large.marker_time, small.marker_time, "small"});
  rows.push_back(
      {"change a tile, large level, median", "time", large.median_change_time, small.median_change_time, "small"});
  rows.push_back({"change a tile, large level, mean", "time", large.mean_change_time, small.mean_change_time, "small"});
  rows.push_back({"generate jumps", "time", small.jumps_time, small.bake_time, "its bake"});
  rows.push_back({"generate jumps, large level", "time", large.jumps_time, 12 * small.jumps_time, "12 small"});
  return rows;
}

}  // namespace wend::bench
