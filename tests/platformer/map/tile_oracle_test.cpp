// Random tile levels that change, for bodies with a width and a height.

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>

#include "levels.hpp"
#include "support/seeds.hpp"

namespace wend::map_test {
namespace {

constexpr int columns = 40;
constexpr int rows = 16;

/// Kind 0 is solid, 1 a one-way platform and 2 a ramp.
struct TileWorld {
  TileWorld(int seed, int kind_count) : random(seed), kinds(kind_count) {
    for (int run = 0; run < 30; ++run) {
      const int left = below(columns);
      const int y = below(rows);
      const auto kind = static_cast<std::uint32_t>(below(kinds));
      for (int x = left - below(12); x <= left; ++x) tiles[{std::max(x, 0), y}] = kind;
    }
    baker = SurfaceBaker::create(colliders()).value();
    level = map.add(baker->bake().value()).value();
    for (int count = 0; count < 90; ++count) {
      Link2& link = links.emplace_back(link_of({floor_point(), floor_point()}));
      link.one_way = random.next() < 0.3;
      link_ids.push_back(map.add_link(link).value());
    }
  }

  int below(int count) { return static_cast<int>(random.next() * count); }
  [[nodiscard]] bool solid(int x, int y) const { return tiles.contains({x, y}); }
  [[nodiscard]] bool floor(int x, int y) const { return solid(x, y - 1) && !solid(x, y); }

  DVec2 floor_point() {
    while (true) {
      const int x = below(columns);
      const int y = below(rows + 1);
      if (!floor(x, y) || tiles.at({x, y - 1}) == 2) continue;
      return {x + (kinds == 1 ? below(5) / 4.0 : 0.3), y};
    }
  }

  [[nodiscard]] Colliders colliders() const {
    TileGrid grid;
    grid.kinds = {
        {}, {false, {OneWayCollider{{{0, 1}, {1, 1}}}}}, {false, {PolygonCollider{{{0, 0}, {1, 0}, {1, 1}}}}}};
    for (const auto& [place, kind] : tiles) grid.tiles.push_back({place.first, place.second, kind});
    return {{}, {grid}};
  }

  void change() {
    for (int count = below(4); count >= 0; --count) {
      const DVec2 near = random.next() < 0.5 ? floor_point() : links[below(10)].points[0];
      const std::pair place(std::min(static_cast<int>(near.x), columns - 1),
                            std::min(static_cast<int>(near.y) - 1 + below(3), rows - 1));
      std::optional<std::uint32_t> kind;
      if (tiles.erase(place) == 0) kind = tiles[place] = static_cast<std::uint32_t>(below(kinds));
      ASSERT_TRUE(baker->set_tile(0, place.first, place.second, kind));
    }
    ASSERT_TRUE(map.replace(level, baker->bake().value()));
    const int link = below(static_cast<int>(links.size()));
    links[link].enabled = !links[link].enabled;
    ASSERT_TRUE(map.enable_link(link_ids[link], links[link].enabled));
  }

  RandomStream random;
  int kinds;
  std::map<std::pair<int, int>, std::uint32_t> tiles;
  std::optional<SurfaceBaker> baker;
  PlatformMap map;
  SurfaceId level;
  std::vector<Link2> links;
  std::vector<LinkId> link_ids;
};

bool fits(const TileWorld& world, DVec2 feet, const PathFilter2& body) {
  constexpr double slack = 1e-4;
  for (auto x = static_cast<int>(std::floor(feet.x - body.agent_width / 2 + slack));
       x < feet.x + body.agent_width / 2 - slack; ++x) {
    for (auto y = static_cast<int>(std::lround(feet.y)); y < feet.y + body.agent_height - slack; ++y) {
      if (world.solid(x, y)) return false;
    }
  }
  return true;
}

/// The floors of solid tiles, cut into eighths of a tile. It knows nothing of the bake.
class FloorGraph {
 public:
  FloorGraph(const TileWorld& world, const PathFilter2& body) : edges_(row * (rows + 1)), usable_(edges_.size()) {
    for (int y = 1; y <= rows; ++y) {
      for (int x = 0; x < columns; ++x) {
        const int left = x;
        while (world.floor(x, y)) ++x;
        if (x > left) add_floor(world, body, node({left, y}), node({x, y}));
      }
    }
    for (const Link2& link : world.links) {
      const int a = node(link.points[0]);
      const int b = node(link.points[1]);
      if (!link.enabled || !usable_[a] || !usable_[b]) continue;
      edges_[a].emplace_back(glm::distance(point(a), point(b)), b);
      if (!link.one_way) edges_[b].emplace_back(glm::distance(point(a), point(b)), a);
    }
  }

  [[nodiscard]] double cost(DVec2 from, DVec2 to) const {
    std::vector<bool> done(edges_.size());
    std::priority_queue<std::pair<double, int>> open;
    for (open.emplace(0, node(from)); !open.empty();) {
      const auto [negated, at] = open.top();
      open.pop();
      if (at == node(to)) return -negated;
      if (done[at]) continue;
      done[at] = true;
      for (const auto& [cost, next] : edges_[at]) open.emplace(negated - cost, next);
    }
    return impassable;
  }

 private:
  static constexpr int row = 8 * columns + 1;

  static int node(DVec2 point) { return static_cast<int>(std::lround(point.y * row + point.x * 8)); }
  static DVec2 point(int node) { return {node % row / 8.0, node / row}; }

  void add_floor(const TileWorld& world, const PathFilter2& body, int first, int last) {
    std::vector<int> roomy;
    for (int at = first; at <= last; ++at) {
      if (fits(world, point(at), body)) roomy.push_back(at);
    }
    if (roomy.empty()) return;
    const auto stand = [&](int at) {
      return std::ranges::min(roomy, {}, [&](int other) { return std::abs(other - at); });
    };
    for (int at = first; at <= last; ++at) {
      usable_[at] = std::abs(stand(at) - at) <= 8 * body.agent_width;
      if (at == last || stand(at + 1) - stand(at) > 1) continue;
      edges_[at].emplace_back(0.125, at + 1);
      edges_[at + 1].emplace_back(0.125, at);
    }
  }

  std::vector<std::vector<std::pair<double, int>>> edges_;
  std::vector<bool> usable_;
};

TEST(TileOracle, WideAndTallBodiesPayWhatDijkstraSaysWhileTilesChange) {
  int complete = 0;
  for (int seed = 0; seed < test::seed_count(); ++seed) {
    TileWorld world(seed, 1);
    PlatformPathfinder finder(world.map);
    const PathOptions2 options = agent(0.8 + seed % 5 * 0.6, 0.25 * (1 + world.below(10)));
    if (seed % 2 == 0) finder.prepare(options.filter);
    const auto roomy_point = [&] {
      DVec2 point = world.floor_point();
      while (!fits(world, point, options.filter)) point = world.floor_point();
      return point;
    };
    for (int round = 0; round < 12; ++round) {
      const FloorGraph graph(world, options.filter);
      for (int pair = 0; pair < 6; ++pair) {
        const DVec2 from = roomy_point();
        const DVec2 to = roomy_point();
        const Path2& path = finder.find(from, to, options);
        const double cost = graph.cost(from, to);
        SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
        for (const DVec2 point : path.points) ASSERT_TRUE(fits(world, point, options.filter));
        ASSERT_EQ(path.status == PathStatus::complete, cost != impassable);
        if (cost == impassable) continue;
        ASSERT_NEAR(path.cost, cost, 1e-3);
        ++complete;
      }
      world.change();
    }
  }
  EXPECT_GT(complete, 25 * test::seed_count());
}

TEST(TileOracle, APatchedMapGivesThePathsOfANewOne) {
  const Surface plank = slab(9);
  int complete = 0;
  for (int seed = 0; seed < test::seed_count(); ++seed) {
    TileWorld world(seed, 3);
    const Placement2 where{{world.below(30) + 0.15, world.below(rows) + 0.4}, 20};
    const Surface first = Surface::bake(world.colliders()).value();
    ASSERT_TRUE(world.map.add(plank, where));
    PlatformPathfinder finder(world.map);
    PathOptions2 options = agent(0.7, 0.4, seed % 2 == 0 ? 180 : 50);
    options.filter.corner_cost = 0.3;
    for (int round = 0; round < 8; ++round) {
      world.change();
      PlatformMap anew;
      const SurfaceId level = anew.add(first).value();
      ASSERT_TRUE(anew.add(plank, where));
      for (const Link2& link : world.links) ASSERT_TRUE(anew.add_link(link));
      ASSERT_TRUE(anew.replace(level, Surface::bake(world.colliders()).value()));
      PlatformPathfinder other(anew);
      for (int pair = 0; pair < 8; ++pair) {
        const DVec2 from = world.floor_point();
        const DVec2 to = world.floor_point();
        const Path2& path = finder.find(from, to, options);
        other.find(from, to, options);
        if (path.start != other.path().start || path.end != other.path().end) continue;  // It snapped to one of a tie.
        ASSERT_EQ(path.reason, other.path().reason) << "seed " << seed << ", round " << round;
        ASSERT_NEAR(path.cost, other.path().cost, 1e-3) << "seed " << seed << ", round " << round;
        complete += path.status == PathStatus::complete ? 1 : 0;
      }
    }
  }
  EXPECT_GT(complete, 25 * test::seed_count());
}

}  // namespace
}  // namespace wend::map_test
