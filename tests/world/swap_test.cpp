#include "support/seeds.hpp"
#include "wend/core/random.hpp"
#include "world/crowd_plaza.hpp"

namespace wend::test {
namespace {

/// Two halls with doors at z = 1 and z = 9, and an island. Each choice of doors numbers the regions its own way.
Navmesh two_halls(bool near_door, bool far_door) {
  std::vector<Slab> slabs{{0, 0, 4, 10}, {6, 0, 10, 10}, {14, 0, 18, 10}};
  if (far_door) slabs.insert(slabs.begin(), {4, 8, 6, 10});
  if (near_door) slabs.insert(slabs.begin(), {4, 0, 6, 2});
  return floors(slabs);
}

void swap_in(Plaza& plaza, const Navmesh& navmesh) {
  ASSERT_TRUE(plaza.world.map().replace(plaza.mesh, IndexedNavmesh::build(navmesh).value()));
}

AgentSettings walker_at(DVec3 position, bool in_crowd) {
  AgentSettings settings = Plaza::member(position, 3);
  if (!in_crowd) settings.crowd.reset();
  return settings;
}

class Swaps : public testing::TestWithParam<bool> {
 protected:
  Plaza plaza{two_halls(true, true)};
};
INSTANTIATE_TEST_SUITE_P(AloneAndInACrowd, Swaps, testing::Bool());

TEST_P(Swaps, AnAgentGoesRoundByTheOtherDoor) {
  const AgentId agent = plaza.send(walker_at({1, 0, 1}, GetParam()), {9, 0, 1});
  plaza.run(0.5);
  swap_in(plaza, two_halls(false, true));
  double furthest = 0;
  for (int step = 0; step < 300; ++step) {
    const DVec3 before = plaza.at(agent);
    plaza.step();
    ASSERT_LE(glm::distance(before, plaza.at(agent)), 3 * Plaza::frame + 1e-6);
    furthest = std::max(furthest, plaza.at(agent).z);
  }
  EXPECT_GE(furthest, 8);
  EXPECT_EQ(plaza.count(EventKind::arrived), 1);
  EXPECT_EQ(plaza.events.size(), 1U);
  EXPECT_EQ(plaza.off_floor, 0);
}

TEST_P(Swaps, AnAgentIsBlockedUntilALaterSwapOpensTheWay) {
  const AgentId agent = plaza.send(walker_at({1, 0, 1}, GetParam()), {9, 0, 1});
  plaza.run(0.5);
  swap_in(plaza, two_halls(false, false));
  plaza.run(3);
  EXPECT_EQ(plaza.world.agent(agent)->activity, Activity::blocked);
  EXPECT_EQ(plaza.count(EventKind::failed), 1);
  swap_in(plaza, two_halls(true, false));
  EXPECT_TRUE(plaza.run_until_arrived(1, 4));
  EXPECT_TRUE(near(plaza.at(agent), {9, 0, 1}, 0.15));
}

TEST_P(Swaps, OneUnderTheCrateIsMovedToTheNearestFloorAndAGoalThereStays) {
  const AgentId under = plaza.add(walker_at({5.5, 0, 1}, GetParam()));
  const AgentId bound = plaza.send(walker_at({1, 0, 7}, GetParam()), {4.5, 0, 1});
  plaza.run(0.2);
  swap_in(plaza, two_halls(false, true));
  plaza.step();
  EXPECT_TRUE(near(plaza.at(under), {6, 0, 1}, 0.05));
  EXPECT_TRUE(plaza.world.agent(under)->grounded);
  EXPECT_TRUE(near(*plaza.world.agent(bound)->goal, {4.5, 0, 1}));
}

// The oracle is a world with no swap. With the least budget, each search lasts many steps.
TEST_P(Swaps, ThoseThatItDoesNotConcernWalkOnAsIfThereWereNone) {
  for (const std::size_t budget : {4096, 1}) {
    std::array<Plaza, 2> worlds{Plaza(two_halls(true, true), {budget}), Plaza(two_halls(true, true), {budget})};
    for (Plaza& own : worlds) {
      ASSERT_TRUE(own.world.map().add_link({.points = {{9, 0, 6}, {15, 0, 6}}}));
      own.send(walker_at({1, 0, 7}, GetParam()), {17, 0, 7});
    }
    for (int step = 0; step < 300; ++step) {
      const bool under_way = worlds[0].world.agent(worlds[0].agents[0])->activity != Activity::planning;
      const double x = worlds[0].at(worlds[0].agents[0]).x;
      // A link is not taken until the search is over.
      if (under_way && (budget > 1 ? step % 7 == 0 : step % 40 == 0 && (x < 5 || x > 10))) {
        swap_in(worlds[1], two_halls(step % 2 == 0, true));
      }
      for (Plaza& own : worlds) own.step();
      ASSERT_TRUE(near(worlds[1].at(worlds[1].agents[0]), worlds[0].at(worlds[0].agents[0]), GetParam() ? 0.15 : 0.005))
          << "budget " << budget << ", step " << step;
    }
    EXPECT_EQ(worlds[1].counts, worlds[0].counts);
    EXPECT_EQ(worlds[1].count(EventKind::arrived), 1);
  }
}

TEST(SwapsInTheAir, AJumpGoesOnAndMayEndOnTheCrate) {
  for (const bool crate_below : {false, true}) {
    NavMap map = map_of(two_halls(true, true));
    const NavMap untouched = map_of(two_halls(true, true));
    Walker walker = Walker::create(map, {crate_below ? 5 : 2, 0, 1}).value();
    ASSERT_TRUE(walker.step(map, {.jump = true}, 0.3));
    Walker oracle = walker;
    const Navmesh with_crate = floors({{4.5, 0.5, 5.5, 1.5, 1}, {6, 0, 10, 10}, {0, 0, 4, 10}});
    ASSERT_TRUE(map.replace(map.meshes().front(), *IndexedNavmesh::build(with_crate)));
    ASSERT_TRUE(walker.step(map, {}, 0.2) && oracle.step(untouched, {}, 0.2));
    EXPECT_EQ(walker.position(), oracle.position());
    EXPECT_EQ(walker.velocity(), oracle.velocity());
    ASSERT_TRUE(walker.step(map, {}, 1));
    EXPECT_TRUE(near(walker.position(), crate_below ? DVec3(5, 1, 1) : DVec3(2, 0, 1)));

    // It falls when the crate is taken away.
    ASSERT_TRUE(map.replace(map.meshes().front(), *IndexedNavmesh::build(two_halls(true, true))));
    ASSERT_TRUE(walker.step(map, {}, 0.1));
    EXPECT_NEAR(walker.position().y, crate_below ? 0.9 : 0, 1e-6);
  }
}

TEST(SwapsAtRandom, EveryoneKeepsToTheFloorAndArrivesOnceTheDoorsStayOpen) {
  for (int seed = 0; seed < seed_count(4); ++seed) {
    RandomStream random(seed);
    Plaza plaza(two_halls(true, true), {.search_budget = seed % 2 == 0 ? 4096U : 20U});
    ASSERT_TRUE(plaza.world.map().add_link({.points = {{9, 0, 5}, {15, 0, 5}}}));
    for (int index = 0; index < 8; ++index) {
      plaza.send(walker_at({1, 0, 1 + index}, index % 2 == 0), {index < 4 ? 17 : 8, 0, 1.5 + index});
    }
    for (int step = 0; step < 200; ++step) {
      while (random.next() < 0.2) swap_in(plaza, two_halls(random.next() < 0.6, step % 50 < 30));
      if (random.next() < 0.1) (void)plaza.world.map().move(plaza.mesh, {{0, 0.01 * step, 0}});
      plaza.step();
    }
    swap_in(plaza, two_halls(true, true));
    EXPECT_TRUE(plaza.run_until_arrived(8, 40)) << seed;
    EXPECT_EQ(plaza.off_floor, 0) << seed;
    EXPECT_EQ(plaza.count(EventKind::fell_out), 0) << seed;
  }
}

/// The halls for an agent of some radius, with a door 1 m wide at z = 1.5 and one 4 m wide at z = 10.
SizedNavmesh halls_for(const std::string& name, double r) {
  const auto patch = [](double x0, double z0, double x1, double z1) {
    return FloorPolygon{{{x0, 0, z0}, {x1, 0, z0}, {x1, 0, z1}, {x0, 0, z1}}};
  };
  std::vector polygons{patch(r, r, 6 - r, 12 - r), patch(7 + r, r, 13 - r, 12 - r), patch(6 - r, 8 + r, 7 + r, 12 - r)};
  if (r < 0.5) polygons.push_back(patch(6 - r, 1 + r, 7 + r, 2 - r));
  return {name, Navmesh::from_polygons(polygons, {.agent_radius = r}).value()};
}

TEST_P(Swaps, EachSizeWalksAsInAWorldOfItsOwn) {
  for (const double own_radius : {0.25, 0.8}) {
    Plaza own(halls_for("", own_radius).navmesh);
    Plaza shared(floors({{50, 50, 60, 60}}));
    for (const double each : {0.25, 0.8}) ASSERT_TRUE(shared.world.map().add(halls_for(std::to_string(each), each)));
    AgentSettings settings = walker_at({2, 0, 1.5}, GetParam());
    settings.walker.radius = own_radius;
    const AgentId oracle = own.send(settings, {11, 0, 1.5});
    settings.walker.size = shared.world.map().find_size(std::to_string(own_radius)).value();
    EXPECT_EQ(own.world.add_agent({.walker = {.size = SizeId{1}}}).error().code, ErrorCode::invalid_argument);
    const AgentId agent = shared.send(settings, {11, 0, 1.5});
    double furthest = 0;
    for (int step = 0; step < 300; ++step) {
      own.step();
      shared.step();
      ASSERT_TRUE(near(shared.at(agent), own.at(oracle), 1e-3)) << own_radius;
      furthest = std::max(furthest, shared.at(agent).z);
    }
    EXPECT_EQ(furthest > 8, own_radius > 0.5);
    EXPECT_EQ(shared.count(EventKind::arrived), 1);
  }
}

TEST(SizesInACrowd, ASmallAndALargeAgentAvoidEachOther) {
  Plaza plaza(floors({{50, 50, 60, 60}}));
  for (const auto& sized : {halls_for("small", 0.25), halls_for("large", 0.8)})
    ASSERT_TRUE(plaza.world.map().add(sized));
  AgentSettings large = Plaza::member({11, 0, 10}, 1.5, 0.8);
  large.walker.size = *plaza.world.map().find_size("large");
  plaza.send(large, {2, 0, 10});
  plaza.send(Plaza::member({2, 0, 10}, 1.5, 0.25), {11, 0, 10});
  EXPECT_TRUE(plaza.run_until_arrived(2, 10));
  EXPECT_EQ(plaza.overlaps, 0);
}

}  // namespace
}  // namespace wend::test
