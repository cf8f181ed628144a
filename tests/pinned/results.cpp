#include "pinned/results.hpp"

#include <array>
#include <bit>
#include <stdexcept>

#include "support/dice.hpp"
#include "wend/bake/bake.hpp"
#include "wend/platformer/jump_links.hpp"
#include "wend/world/leaps.hpp"
#include "wend/world/platform_world.hpp"
#include "wend/world/world.hpp"

namespace wend::pinned {
namespace {

using test::Dice;

constexpr int court_side = 24;  // Metres.
constexpr DVec2 cavern_size{48, 20};

template <class Value>
Value must(Result<Value> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<Value>) return *std::move(result);
}

void require(bool holds, const char* rule) {
  if (!holds) throw std::runtime_error(std::string("too trivial to pin: it should hold that ") + rule);
}

/// FNV-1a.
struct Hash {
  std::uint64_t value = 0xCBF29CE484222325U;

  void add(std::span<const std::byte> bytes) {
    for (const std::byte byte : bytes) value = (value ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001B3U;
  }
  void add(double number) { add(std::bit_cast<std::array<std::byte, sizeof number>>(number)); }
  void add(DVec2 point) { add(DVec3{point, 0}); }
  void add(DVec3 point) {
    for (const double number : {point.x, point.y, point.z}) add(number);
  }
  template <class Point>
  void add(const Path<Point>& path) {
    add(static_cast<double>(path.reason));
    add(path.cost);
    for (const Point& point : path.points) add(point);
  }
  void add(std::span<const Event> events) {
    for (const Event& event : events) {
      add(static_cast<double>(event.kind));
      add(event.agent.index);
      add(event.position);
    }
  }
};

std::uint64_t hash_of(const std::vector<std::byte>& bytes) {
  Hash hash;
  hash.add(bytes);
  return hash.value;
}

void add_quad(LevelObject& object, DVec3 a, DVec3 b, DVec3 c, DVec3 d) {
  object.triangles.push_back({{a, b, c}});
  object.triangles.push_back({{a, c, d}});
}

LevelObject block(const Transform& transform) {
  constexpr std::array<std::array<unsigned, 4>, 6> faces{
      {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  const auto corner = [&](unsigned bits) { return transform.apply(DVec3(bits & 1U, bits >> 1U & 1U, bits >> 2U)); };
  LevelObject object;
  for (const auto& [a, b, c, d] : faces) add_quad(object, corner(a), corner(b), corner(c), corner(d));
  return object;
}

/// Half of it is flat, with pillars in rows, which makes for ties. The other half is rough, with blocks at any angle.
Level make_court() {
  Dice dice(1);
  std::array<std::array<double, court_side / 2 + 1>, court_side / 2 + 1> heights{};
  for (std::size_t x = heights.size() / 2 + 1; x < heights.size(); ++x) {
    for (double& height : heights[x]) height = dice.between(0, 0.7);
  }
  Level level{{{.name = "ground"}}};
  const auto at = [&](std::size_t x, std::size_t z) { return DVec3(2 * x, heights[x][z], 2 * z); };
  for (std::size_t x = 0; x + 1 < heights.size(); ++x) {
    for (std::size_t z = 0; z + 1 < heights.size(); ++z) {
      add_quad(level.objects.front(), at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z));
      if (x < 6 && x % 2 == 1 && z % 2 == 1) level.objects.push_back(block({.position = at(x, z), .scale = {1, 3, 1}}));
    }
  }
  for (int count = 0; count < 8; ++count) {
    level.objects.push_back(
        block({dice.within(DVec3{13, -0.2, 2}, DVec3{22, 0, 22}), dice.within(DVec3{-10, 0, -10}, DVec3{10, 360, 10}),
               dice.within(DVec3{0.5}, DVec3{3, 2, 3})}));
  }
  level.objects.push_back(block({.position = {14, 3, 8}, .scale = {6, 0.3, 4}}));
  level.objects.push_back({.name = "mud", .role = Role::tag_volume, .box = {{3, -1, 9}, {9, 1, 13}}, .tag = "mud"});
  return level;
}

Navmesh bake_court(TaskRunner* tasks, Partition partition = Partition::watershed) {
  Navmesh navmesh = must(bake(make_court(), {.cell_size = 0.1, .partition = partition}, {tasks})).navmesh;
  require(navmesh.regions().size() > 50, "the court has many regions");
  return navmesh;
}

Navmesh with_court_leaps(const Navmesh& navmesh) {
  std::vector<TriangleTree::Triangle> triangles;
  for (const LevelObject& object : make_court().objects) {
    for (const Triangle& triangle : object.triangles) triangles.push_back(triangle.corners);
  }
  Navmesh linked = must(generate_leaps(navmesh, must(TriangleTree::build(triangles)), {}, {.spacing = 1.5}));
  require(!linked.leaps().empty(), "the court has leaps");
  return linked;
}

DVec3 court_point(Dice& dice) { return dice.within(DVec3{0}, DVec3{court_side, 1, court_side}); }

std::uint64_t hash_paths_3d(const std::vector<Navmesh>& navmeshes) {
  Dice dice(2);
  Hash hash;
  int complete = 0;
  for (const Navmesh& navmesh : navmeshes) {
    NavMap map;
    must(map.add(navmesh));
    CostProfile costs;
    must(costs.set(*map.tags().find("mud"), 3));
    Pathfinder finder(map);
    for (int query = 0; query < 200; ++query) {
      std::array ends{court_point(dice), court_point(dice)};
      if (query % 4 == 0) ends = {glm::round(ends[0]), glm::round(ends[1])};
      const Path3& path = finder.find(ends[0], ends[1],
                                      {.method = query % 3 == 0 ? PathMethod::fast : PathMethod::shortest,
                                       .filter = {query % 5 == 0 ? &costs : nullptr},
                                       .follow_floor = query % 7 == 0});
      hash.add(path);
      complete += path.status == PathStatus::complete ? 1 : 0;
    }
  }
  require(complete > 200, "most 3D paths are complete");
  return hash.value;
}

/// More agents than one task takes, with a few that walk alone, flyers, a moving box and a trigger.
std::uint64_t hash_crowd(const Navmesh& navmesh, TaskRunner* tasks) {
  Dice dice(3);
  World world({.tasks = tasks});
  must(world.map().add(navmesh));
  const ObjectId cart = must(world.add_object({.transform = {{12, 0.5, 2}}, .collision = Collision::dynamic}));
  must(world.add_trigger({.transform = {{8, 1, 12}, {}, DVec3{4}}}));
  for (int count = 0; count < 280; ++count) {
    AgentSettings agent{.position = *world.map().position(*world.map().nearest(court_point(dice)))};
    if (count % 40 != 0) agent.crowd.emplace();
    const AgentId id = must(world.add_agent(agent));
    must(world.go_to(id, court_point(dice), {.method = PathMethod::fast}));
  }
  Steering& air = world.flyers().steering();
  const std::array profiles{must(air.add_profile(SteeringProfile::ship())),
                            must(air.add_profile(SteeringProfile::flock()))};
  for (std::size_t count = 0; count < 20; ++count) {
    const PerceptId flyer = must(air.add(SteeringAgent{.profile = profiles[count % 2], .position = court_point(dice)}));
    must(air.set_target(flyer, court_point(dice)));
  }

  Hash hash;
  for (int step = 0; step < 40; ++step) {
    must(world.move(cart, {{12, 0.5, 2 + 0.2 * step}, {0, 3 * step, 0}}));
    must(world.step(0.05));
    hash.add(world.events());
  }
  int moving = 0;
  for (const AgentId id : world.agents()) {
    hash.add(world.agent(id)->position);
    moving += glm::length(world.agent(id)->velocity) > 0.5 ? 1 : 0;
  }
  for (const PerceptId flyer : air.agents()) hash.add(air.state(flyer)->position);
  require(moving > 100, "the crowd moves");
  return hash.value;
}

Surface bake_cavern() {
  Dice dice(4);
  TileGrid grid;
  grid.kinds = {{},
                {.full = false, .shapes = {OneWayCollider{{{0, 1}, {1, 1}}}}},
                {.full = false, .shapes = {PolygonCollider{{{0, 0}, {1, 0}, {1, 1}}}}}};
  for (int x = 0; x < cavern_size.x; ++x) grid.tiles.push_back({x, 0});
  for (int ledge = 0; ledge < 36; ++ledge) {
    const GridTile start{static_cast<int>(dice.below(44)), 1 + 2 * static_cast<int>(dice.below(6)),
                         static_cast<std::uint32_t>(dice.below(2))};
    for (int x = 0; x < 4; ++x) grid.tiles.push_back({start.x + x, start.y, start.kind});
    if (start.kind == 0) grid.tiles.push_back({start.x - 1, start.y, 2});
  }
  Colliders colliders{.grids = {grid}};
  for (int count = 0; count < 3; ++count) {
    const auto point = [&] { return dice.within(DVec2{0}, cavern_size * DVec2{1, 0.5}); };
    colliders.shapes.push_back({BoxCollider{point(), {3, 1}, dice.between(-40, 40)}});
    colliders.shapes.push_back({CircleCollider{point(), dice.between(0.5, 1.5)}});
  }
  return must(Surface::bake(colliders));
}

void hash_platformer(Hashes& hashes) {
  const Surface cavern = bake_cavern();
  hashes["bake_2d"] = hash_of(cavern.save());

  Dice dice(5);
  PlatformWorld world;
  must(world.map().add(cavern));
  require(must(JumpLinks::generate(world.map(), {})).links().size() > 20, "the cavern has jumps");
  const PlatformAgentSettings settings{.snap = 30};
  Hash paths;
  int complete = 0;
  for (int query = 0; query < 200; ++query) {
    const std::array ends{dice.within(DVec2{0}, cavern_size), dice.within(DVec2{0}, cavern_size)};
    const Path2& path = world.pathfinder().find(ends[0], ends[1], {settings.filter(), settings.snap});
    paths.add(path);
    complete += path.status == PathStatus::complete ? 1 : 0;
  }
  require(complete > 50, "many 2D paths are complete");
  hashes["paths_2d"] = paths.value;

  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const AgentId id = must(world.add_agent(std::to_string(seed), dice.within(DVec2{0}, cavern_size), settings));
    must(world.agent(id)->wander(seed, 20));
  }
  Hash run;
  for (int step = 0; step < 200; ++step) {
    must(world.step(0.05));
    run.add(world.events());
    for (const AgentId id : world.agents()) run.add(world.agent(id)->position());
  }
  hashes["run_2d"] = run.value;
}

Hashes hash_bake_and_crowd(const Navmesh& court, TaskRunner* tasks) {
  return {{"bake_3d", hash_of(court.save())}, {"crowd", hash_crowd(court, tasks)}};
}

}  // namespace

Hashes hash_parallel_results(TaskRunner* tasks) { return hash_bake_and_crowd(bake_court(tasks), tasks); }

Hashes hash_all_results() {
  const Navmesh court = bake_court(nullptr);
  Hashes hashes = hash_bake_and_crowd(court, nullptr);
  hashes["bake_3d_monotone"] = hash_of(bake_court(nullptr, Partition::monotone).save());
  hashes["bake_3d_layer"] = hash_of(bake_court(nullptr, Partition::layer).save());
  const Navmesh linked = with_court_leaps(court);
  hashes["leaps"] = hash_of(linked.save());
  hashes["paths_3d"] = hash_paths_3d({court, linked});
  hash_platformer(hashes);
  return hashes;
}

}  // namespace wend::pinned
