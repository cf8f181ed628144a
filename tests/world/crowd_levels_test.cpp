#include <fmt/core.h>

#include <filesystem>

#include "support/seeds.hpp"
#include "support/shared_levels.hpp"
#include "wend/bake/bake.hpp"
#include "wend/formats/import.hpp"
#include "world/crowd_plaza.hpp"

namespace wend::test {
namespace {

/// Up to `count` places that the navmesh's largest island holds a metre and more apart.
std::vector<DVec3> scatter(const Plaza& plaza, int count, RandomStream& random) {
  const NavMap& map = plaza.world.map();
  const Navmesh& navmesh = *map.navmesh(plaza.mesh);
  std::uint32_t region = 0;
  while (navmesh.island_of(region) != 0) ++region;
  Pathfinder finder(map);
  std::vector<DVec3> points;
  for (int tries = 0; tries < 20 * count && std::ssize(points) < count; ++tries) {
    const DVec3 point = finder.random_place({plaza.mesh, region, navmesh.regions()[region].centroid()}, random)->local;
    if (std::ranges::none_of(points, [&](DVec3 other) { return glm::distance(point, other) < 1.2; }))
      points.push_back(point);
  }
  return points;
}

/// Mixed agents go between random places, one for each 10 square metres and at most 60. They stay where they arrive,
/// and have three times their paths' time and 20 seconds more.
void cross_level(const std::filesystem::path& path, double cell_size) {
  const Navmesh navmesh = bake(import_level(path).value().level, {.cell_size = cell_size}).value().navmesh;
  double area = 0;
  for (std::uint32_t region = 0; region < navmesh.regions().size(); ++region) {
    area += navmesh.island_of(region) == 0 ? navmesh.regions()[region].area() : 0;
  }
  const int count = std::clamp(static_cast<int>(area / 10), 2, 60);
  int sent = 0;
  int arrived = 0;
  int stuck = 0;
  long overlaps = 0;
  long agent_steps = 0;
  double deepest = 0;
  for (int seed = 0; seed < seed_count(2); ++seed) {
    RandomStream random(seed);
    Plaza plaza(navmesh);
    const std::vector<DVec3> starts = scatter(plaza, count, random);
    const std::vector<DVec3> goals = scatter(plaza, count, random);
    const int agents = static_cast<int>(std::min(starts.size(), goals.size()));
    Pathfinder finder(plaza.world.map());
    double longest = 0;
    for (int i = 0; i < agents; ++i) {
      const double speed = 1.2 + 1.8 * random.next();
      AgentSettings settings = Plaza::member(starts[i], speed, 0.2 + 0.1 * random.next());
      settings.crowd->priority = 1 + i % 3;
      plaza.send(settings, goals[i]);
      longest = std::max(longest, finder.find(starts[i], goals[i]).length / speed);
    }
    plaza.run_until_arrived(agents, 3 * longest + 20);
    EXPECT_EQ(plaza.off_floor, 0) << seed;
    sent += agents;
    arrived += plaza.count(EventKind::arrived);
    stuck += plaza.count(EventKind::stuck);
    overlaps += plaza.overlaps;
    agent_steps += plaza.agent_steps;
    deepest = std::max(deepest, plaza.deepest);
  }
  const double overlap_rate = 1000.0 * static_cast<double>(overlaps) / static_cast<double>(agent_steps);
  fmt::print("{}: {} of {} arrived, {} stuck events, {:.3f} overlaps per 1,000 agent-steps, deepest {:.3f} m\n",
             path.filename().string(), arrived, sent, stuck, overlap_rate, deepest);
  EXPECT_GE(arrived, 0.99 * sent);
  EXPECT_LE(overlap_rate, 0.1);
  EXPECT_LE(deepest, 0.1);
}

TEST(CrowdLevels, TheSampleKeep) { cross_level(std::filesystem::path(WEND_SOURCE_DIR) / "samples" / "keep.glb", 0.05); }

class SharedCrowdLevel : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(CrowdLevels, SharedCrowdLevel,
                         testing::Values("dotrecast/dungeon.obj", "dotrecast/house.obj", "dotrecast/nav_test.obj",
                                         "godot-demos/navigation/models/level_mesh/level_mesh.obj",
                                         "recastnavigation/undulating.obj", "three-pathfinding/level.glb",
                                         "three-pathfinding/tower-middle.glb"),
                         [](const auto& level) { return std::to_string(level.index); });

TEST_P(SharedCrowdLevel, ACrowdArrivesWithoutOverlap) {
  WEND_SKIP_WITHOUT_SHARED();
  cross_level(shared_level(GetParam()), 0.1);
}

}  // namespace
}  // namespace wend::test
