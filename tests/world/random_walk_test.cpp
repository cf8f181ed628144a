#include <fmt/core.h>

#include <filesystem>

#include "support/shared_levels.hpp"
#include "wend/bake/bake.hpp"
#include "wend/formats/import.hpp"
#include "world/floors.hpp"
#include "world/walk_checker.hpp"

namespace wend::test {
namespace {

struct BakedLevel {
  Navmesh navmesh;
  TriangleTree triangles;
};

BakedLevel bake_file(const std::filesystem::path& path, double cell_size) {
  const Level level = import_level(path).value().level;
  return {bake(level, {.cell_size = cell_size}).value().navmesh, TriangleTree::build(level.baked_triangles()).value()};
}

Navmesh with_every_edge_open(const Navmesh& navmesh) {
  std::vector<Region> regions(navmesh.regions().begin(), navmesh.regions().end());
  for (Region& region : regions) {
    region.walk_off_edges.clear();
    for (std::uint32_t edge = 0; edge < region.corners.size(); ++edge) region.walk_off_edges.push_back(edge);
  }
  return Navmesh::create(std::move(regions), {navmesh.markers().begin(), navmesh.markers().end()}, navmesh.info())
      .value();
}

double log_uniform(RandomStream& random, double least, double most) {
  return least * std::pow(most / least, random.next());
}

DVec3 random_centroid(const Navmesh& navmesh, RandomStream& random) {
  return navmesh.regions()[static_cast<std::size_t>(random.next() * navmesh.regions().size())].centroid();
}

std::string text(DVec3 point) { return fmt::format("({}, {}, {})", point.x, point.y, point.z); }

void walk_at_random(const Navmesh& navmesh, const TriangleTree* level, int steps) {
  constexpr int steps_a_life = 200;
  const NavMap map = map_of(navmesh);
  WalkChecker checker(navmesh);
  std::vector<WalkNote> notes;
  double travelled = 0;
  for (int life = 0; life < steps / steps_a_life; ++life) {
    RandomStream random(life);
    const WalkerSettings settings{.speed = log_uniform(random, 0.5, 10),
                                  .sprint_speed = log_uniform(random, 5, 200),
                                  .jump_height = log_uniform(random, 0.3, 6)};
    Walker walker = Walker::create(map, random_centroid(navmesh, random), settings).value();
    checker.start(walker.position(), settings.jump_height);
    WalkInput input;
    for (int step = 0; step < steps_a_life; ++step) {
      if (step == 0 || random.next() < 0.3) input.wish = {3 * random.next() - 1.5, 3 * random.next() - 1.5};
      input.sprint = random.next() < 0.1;
      input.jump = random.next() < 0.1;
      notes.clear();
      DVec3 last = walker.position();
      ASSERT_TRUE(walker.step(map, input, log_uniform(random, 0.001, 2), {.level = level}, &notes));
      notes.push_back({.position = walker.position()});
      for (const WalkNote& note : notes) {
        if (note.kind == WalkNote::Kind::fell_out) checker.start(note.position, settings.jump_height);
        const char* fault = checker.follow(note.position);
        ASSERT_TRUE(fault == nullptr) << "walker " << life << " at step " << step << " " << fault << ": " << text(last)
                                      << " to " << text(note.position);
        travelled += glm::distance(last, note.position);
        last = note.position;
      }
      ASSERT_TRUE(!walker.grounded() || checker.on_floor(last)) << life << " stands at " << text(last);
    }
    ASSERT_TRUE(walker.step(map, {}, 20, {.level = level}));
    ASSERT_TRUE(walker.grounded() && checker.on_floor(walker.position())) << life << " " << text(walker.position());
  }
  EXPECT_GT(travelled, 0.1 * steps);
}

/// Each agent must take just as long as its path is long, so none is held up at a corner.
void travel_at_random(const Navmesh& navmesh, int journeys) {
  World world;
  ASSERT_TRUE(world.map().add(navmesh));
  Pathfinder finder(world.map());
  for (int journey = 0; journey < journeys; ++journey) {
    RandomStream random(journey);
    const DVec3 from = random_centroid(navmesh, random);
    const DVec3 to = random_centroid(navmesh, random);
    const PathMethod method = journey % 2 == 0 ? PathMethod::shortest : PathMethod::fast;
    const Path3& path = finder.find(from, to, {.method = method});
    double length = 0;
    for (const auto& step : path.steps) length += glm::distance(ground(step.from), ground(step.to));

    const AgentId agent = world.add_agent({.position = from}).value();
    ASSERT_TRUE(world.go_to(agent, to, {.sprint = true, .method = method}));
    while (world.agent(agent)->activity == Activity::planning) ASSERT_TRUE(world.step(0));
    const double pace = log_uniform(random, 0.01, 2);
    for (double left = length / 8 + 0.05; left > 0; left -= pace) ASSERT_TRUE(world.step(std::min(left, pace)));
    const AgentState state = *world.agent(agent);
    EXPECT_EQ(state.activity, path.status == PathStatus::complete ? Activity::idle : Activity::blocked) << journey;
    ASSERT_LT(glm::distance(ground(state.position), ground(path.end)), 0.02) << journey << " " << text(state.position);
    ASSERT_NEAR(state.position.y, path.end.y, 0.7) << journey;
    ASSERT_TRUE(world.remove(agent));
  }
}

void try_level(const BakedLevel& level, int steps) {
  walk_at_random(level.navmesh, nullptr, steps);
  walk_at_random(level.navmesh, &level.triangles, steps / 20);
  const Navmesh open = with_every_edge_open(level.navmesh);
  walk_at_random(open, nullptr, steps / 100);
  walk_at_random(open, &level.triangles, steps / 100);
  travel_at_random(level.navmesh, 200);
}

TEST(RandomWalk, TheSampleKeep) {
  try_level(bake_file(std::filesystem::path(WEND_SOURCE_DIR) / "samples" / "keep.glb", 0.05), 125'000);
}

class SharedLevel : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(RandomWalk, SharedLevel,
                         testing::Values("dotrecast/dungeon.obj", "dotrecast/house.obj", "dotrecast/nav_test.obj",
                                         "godot-demos/navigation/models/level_mesh/level_mesh.obj",
                                         "godot-demos/truck_town/town/model/town_model.gltf",
                                         "recastnavigation/undulating.obj", "three-pathfinding/level.glb",
                                         "three-pathfinding/tower-middle.glb"),
                         [](const auto& level) { return std::to_string(level.index); });

// An eighth of a million steps on each of eight levels.
TEST_P(SharedLevel, NoWalkerLeavesTheNavmeshOrChangesFloorWithoutAWay) {
  WEND_SKIP_WITHOUT_SHARED();
  const bool large = std::string_view(GetParam()).ends_with(".gltf");
  try_level(bake_file(shared_level(GetParam()), large ? 0.3 : 0.1), 125'000);
}

TEST(WalkChecker, CatchesEachKindOfCheating) {
  const Navmesh navmesh = floors({{0, 0, 4, 4}, {4.1, 0, 8, 4}, {0, 0, 2, 2, 3}});
  WalkChecker checker(navmesh);
  const auto fault = [&](DVec3 from, DVec3 to) {
    checker.start(from, 2);
    return checker.follow(to);
  };
  EXPECT_STREQ(fault({3.9, 0, 1}, {4, 1, 1}), nullptr);
  EXPECT_STREQ(fault({3.9, 0, 1}, {4.05, 0, 1}), "left the navmesh");
  EXPECT_STREQ(fault({3.9, 0, 1}, {4.2, 0, 1}), "changed floor with no way there");
  EXPECT_STREQ(fault({1, 0, 1}, {1, 3, 1}), "rose through a floor");
  EXPECT_STREQ(fault({1, 3, 1}, {1, 0, 1}), "sank through a floor");
}

}  // namespace
}  // namespace wend::test
