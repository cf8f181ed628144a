// What an agent does about its goals, and about a map that changes.

#include <algorithm>
#include <cmath>
#include <limits>

#include "platformer/agent/stage.hpp"
#include "support/allocations.hpp"
#include "support/seeds.hpp"

namespace wend::agent_test {
namespace {

class AgentOrders : public testing::Test, protected Stage {
 protected:
  void forbid(const char* tag) { ASSERT_TRUE(settings.costs.set(map.tags().add(tag).value(), impassable)); }
};

TEST_F(AgentOrders, LandsBeforeItHeadsForANewGoal) {
  add({slab(0, 2, 0), slab(5, 8, 0)});
  link({.points = {{2, 0}, {5, 0}}});
  send({1, 0}, {7, 0});
  step(0.3);
  ASSERT_TRUE(agent->go_to({0.5, 0}));
  finish();
  ASSERT_EQ(events, (Lines{"start jump", "end jump", "start jump", "end jump", "arrived"}));
  EXPECT_TRUE(is_at(details[1].position, {5, 0}));
  EXPECT_TRUE(is_at(agent->position(), {0.5, 0}));
}

TEST_F(AgentOrders, FailsOnceWithTheReasonAndGoesOnWhenTheLinkOpens) {
  add({slab(0, 4, 0), slab(5, 8, 0)});
  const LinkId gap = link({.points = {{3, 0}, {5, 0}}});
  send({1, 0}, {7, 0});
  step();
  ASSERT_TRUE(map.enable_link(gap, false));
  run(3);
  EXPECT_EQ(agent->activity(), Activity::blocked);
  EXPECT_TRUE(is_at(agent->position(), {4, 0}));
  ASSERT_TRUE(map.enable_link(gap, true));
  finish();
  EXPECT_EQ(events, (Lines{"failed link_disabled", "start jump", "end jump", "arrived"}));
}

TEST_F(AgentOrders, SearchingAgainDoesNotRestartAWait) {
  add({slab(0, 4, 0), slab(5, 8, 0), slab(12, 14, 0)});
  link({.points = {{4, 0}, {5, 0}}, .kind = StepKind::teleport, .wait = 1});
  send({3, 0}, {13, 0});
  run(1.5);
  EXPECT_TRUE(is_at(agent->position(), {6, 0}));
}

TEST_F(AgentOrders, StopsAtAMarkerThatMovesIntoItsWay) {
  add({slab(0, 20, 0)});
  const MarkerId fire = mark("hot", 8, 10, 5);
  forbid("hot");
  send({1, 0}, {15, 0});
  run(1);
  ASSERT_TRUE(map.move_marker(fire, {{0, -5}}));
  run(5);
  EXPECT_EQ(events, Lines{"failed forbidden_tag"});
  EXPECT_NEAR(agent->position().x, 8 - settings.width / 2, 1e-6);
  ASSERT_TRUE(map.move_marker(fire, {}));
  finish();
  EXPECT_EQ(events, (Lines{"failed forbidden_tag", "arrived"}));
}

TEST_F(AgentOrders, TakesALinkRoundGroundThatHasBecomeDear) {
  add({slab(0, 20, 0)});
  const MarkerId mud = mark("mud", 9, 11, 5);
  ASSERT_TRUE(settings.costs.set(*map.tags().find("mud"), 10));
  link({.points = {{8, 0}, {12, 0}}, .cost = 6});
  send({1, 0}, {15, 0});
  run(0.5);
  ASSERT_TRUE(map.move_marker(mud, {{0, -5}}));
  finish();
  EXPECT_EQ(events, (Lines{"start jump", "end jump", "arrived"}));
}

TEST_F(AgentOrders, WalksOutOfImpassableGround) {
  add({slab(0, 20, 0)});
  mark("hot", 2, 12);
  forbid("hot");
  send({7, 0}, {15, 0});
  EXPECT_EQ(agent->tags(), TagSet{*map.tags().find("hot")});
  finish();
  EXPECT_EQ(events, (Lines{"tags 1", "tags 0", "arrived"}));
  EXPECT_NEAR(time, 2, 0.02);
}

TEST_F(AgentOrders, WaitsForACrusherToRise) {
  add({slab(0, 20, 0)});
  const SurfaceId crusher = add({slab(8, 10, 3, 2)});
  send({1, 0}, {15, 0});
  run(0.5);
  ASSERT_TRUE(map.move(crusher, {{0, -0.5}}));
  run(4);
  EXPECT_LE(agent->position().x, 8);
  ASSERT_TRUE(map.move(crusher, {{0, 1}}));
  finish();
  EXPECT_EQ(events, (Lines{"failed too_low", "arrived"}));
}

TEST_F(AgentOrders, GoesToTheCheapestOfSeveralGoals) {
  add({slab(0, 20, 0)});
  start({10, 0});
  ASSERT_TRUE(agent->go_to(std::vector<DVec2>{{1, 0}, {14, 0}, {5, 0}}));
  finish();
  EXPECT_TRUE(is_at(agent->position(), {14, 0}));
}

TEST_F(AgentOrders, ChasesToWhereItsTargetWillLand) {
  add({slab(0, 30, 0), slab(9, 11, 5)});
  start({1, 0});
  ASSERT_TRUE(agent->chase({10, 15}, {8, 0}));  // A second from the floor, and clear of the ledge by then.
  EXPECT_TRUE(is_at(agent->goal().value(), {18, 0}, 0.3));
  ASSERT_TRUE(agent->chase({10, 15}));
  EXPECT_TRUE(is_at(agent->goal().value(), {10, 5}));
}

TEST_F(AgentOrders, KeepsItsDistanceFromASlowerTargetAndArrivesOnce) {
  add({slab(0, 30, 0)});
  start({1, 0});
  move_things = [this] { ASSERT_TRUE(agent->chase({10 + std::min(time, 6.0), 0}, {0, 0}, 2)); };
  run(8);
  EXPECT_EQ(events, Lines{"arrived"});
  EXPECT_TRUE(is_at(agent->position(), {14, 0}, 1e-5));
}

TEST_F(AgentOrders, PatrolsOnTimeAndSkipsWhatItCannotReach) {
  add({slab(0, 10, 0), slab(12, 14, 0)});
  start({1, 0});
  ASSERT_TRUE(agent->patrol(std::vector<DVec2>{{9, 0}, {1, 0}}, 0.5));
  step(53);  // Ten rounds of 5 s, a leg, a pause and half a second.
  EXPECT_EQ(events, Lines(21, "arrived"));
  EXPECT_TRUE(is_at(agent->position(), {7, 0}));

  events.clear();
  ASSERT_TRUE(agent->patrol(std::vector<DVec2>{{13, 0}, {6, 0}}));
  step(2.5);
  EXPECT_EQ(events, (Lines{"failed no_link", "arrived"}));
}

TEST_F(AgentOrders, WandersNearHomeAndRepeatsWithItsSeed) {
  add({slab(0, 100, 0)});
  watch = [this] { ASSERT_LE(std::abs(agent->position().x - 50), 5 + 1e-6); };
  const auto wander = [this](std::uint64_t seed) {
    start({50, 0});
    EXPECT_TRUE(agent->wander(seed, 5, 0.1));
    run(20);
    return agent->position().x;
  };
  const double first = wander(1);
  EXPECT_GT(events.size(), 10U);
  EXPECT_EQ(wander(1), first);
  EXPECT_NE(wander(2), first);
}

TEST_F(AgentOrders, GoalsWithNoWayBetweenThemDoNotHoldUpAStep) {
  add({slab(0, 10, 0)});
  start({1, 0});
  ASSERT_TRUE(agent->patrol(std::vector<DVec2>(2, {1, 0})));
  step(60);
  ASSERT_TRUE(agent->wander(0, 0));
  step(60);
  EXPECT_TRUE(is_at(agent->position(), {1, 0}));
}

TEST_F(AgentOrders, RefusesBadInputAndKeepsItsOrder) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  add({slab(0, 10, 0)});
  send({1, 0}, {5, 0});
  for (const double seconds : {-1.0, 61.0, nan}) EXPECT_FALSE(agent->step(seconds));
  EXPECT_FALSE(agent->go_to({nan, 0}));
  EXPECT_FALSE(agent->go_to(std::span<const DVec2>()));
  EXPECT_FALSE(agent->chase({1, 0}, {0, 0}, -1));
  EXPECT_FALSE(agent->patrol(std::vector<DVec2>(1)));
  EXPECT_FALSE(agent->wander(0, nan));
  EXPECT_EQ(agent->teleport({5, 9}).error().code, ErrorCode::nothing_walkable);
  EXPECT_TRUE(agent->set_settings({.speed = 0}).error().message.starts_with("speed is 0"));
  finish();
  EXPECT_TRUE(is_at(agent->position(), {5, 0}));
}

/// A row of ledges at random heights, each linked to the next. Gives a point on each.
std::vector<DVec2> add_random_level(Stage& stage, RandomStream& random) {
  constexpr StepKind kinds[] = {StepKind::jump,     StepKind::fall,     StepKind::climb,
                                StepKind::elevator, StepKind::teleport, StepKind::custom};
  std::vector<DVec2> points;
  for (int ledge = 0; ledge < 8; ++ledge) {
    const double left = 8.0 * ledge;
    const double top = std::round(6 * random.next());
    stage.add({slab(left, left + 6, top)});
    if (ledge > 0) {
      stage.link({.points = {{left - 2.5, points.back().y}, {left + 0.5, top}},
                  .kind = kinds[static_cast<std::size_t>(6 * random.next())],
                  .wait = random.next() / 4});
    }
    points.emplace_back(left + 1 + 4 * random.next(), top);
  }
  return points;
}

TEST(AgentProperty, TheLengthOfItsStepsChangesNothing) {
  for (int seed = 0; seed < test::seed_count(); ++seed) {
    RandomStream random(static_cast<std::uint64_t>(seed));
    Stage stage;
    const std::vector<DVec2> points = add_random_level(stage, random);
    const std::vector<DVec2> round{points[7], points[2], points[5], points[0]};
    stage.start(points[0]);
    ASSERT_TRUE(stage.agent->patrol(round, 0.3));
    while (stage.time < 55) stage.step(random.next() < 0.1 ? 0 : 2 * std::pow(random.next(), 6));
    const DVec2 end = stage.agent->position();
    const Lines events = std::exchange(stage.events, {});
    EXPECT_GT(std::ranges::count(events, "arrived"), 0) << seed;

    stage.start(points[0]);
    ASSERT_TRUE(stage.agent->patrol(round, 0.3));
    stage.step(stage.time);
    EXPECT_EQ(stage.events, events) << seed;
    EXPECT_TRUE(is_at(stage.agent->position(), end, 1e-3)) << seed;
  }
}

TEST(AgentProperty, ArrivesWhileSurfacesSwayAndLinksFlicker) {
  for (int seed = 0; seed < test::seed_count(); ++seed) {
    RandomStream random(static_cast<std::uint64_t>(seed));
    Stage stage;
    const std::vector<DVec2> points = add_random_level(stage, random);
    stage.send(points[0], points[7]);
    stage.move_things = [&] {
      for (std::uint32_t index = 0; index < 8; ++index) {
        const double sway = std::sin(stage.time * (1 + index % 3));
        ASSERT_TRUE(stage.map.move({index, 1}, {{0.4 * sway, sway}, 0.5 * sway}));
      }
      const LinkId link{static_cast<std::uint32_t>(7 * random.next()), 1};
      if (random.next() > 0.1) return;
      ASSERT_TRUE(stage.map.enable_link(link, stage.time > 20 || random.next() < 0.5));
    };
    stage.watch = [&] {
      const std::optional<Place2> place = stage.agent->place();
      ASSERT_TRUE(place ? is_at(stage.agent->position(), *stage.map.position(*place))
                        : testing::AssertionResult(stage.agent->activity() == Activity::on_link));
    };
    stage.finish(120);
    EXPECT_TRUE(is_at(stage.agent->place().value().local, points[7], 1e-5)) << seed;
    EXPECT_EQ(std::ranges::count(stage.events, "arrived"), 1) << seed;
  }
}

TEST(AgentSearch, AgentsWithABudgetTakeTurnsAtOnePathfinder) {
  Stage stage;
  for (int piece = 0; piece < 20; ++piece) stage.add({slab(piece, piece + 1, 0)});
  stage.settings.search_budget = 4;
  PlatformAgent second = PlatformAgent::create(stage.map, stage.pathfinder, {19.5, 0}, stage.settings).value();
  ASSERT_TRUE(second.go_to({0.5, 0}));
  stage.send({0.5, 0}, {19.5, 0});
  int searching = 0;
  std::size_t expansions = 0;
  stage.watch = [&] {
    ASSERT_TRUE(second.step(tick));
    EXPECT_LE(stage.pathfinder.path().expansions, expansions + 4);
    expansions = stage.pathfinder.path().expansions;
    searching += second.activity() == Activity::planning ? 1 : 0;
  };
  stage.run(6);
  EXPECT_TRUE(searching > 12 && searching < 30) << searching;  // Two searches of about 38 expansions.
  EXPECT_EQ(stage.events, Lines{"arrived"});
  EXPECT_TRUE(is_at(second.position(), {0.5, 0}));
}

TEST(AgentSearch, ABudgetedSearchEndsWhateverElseUsesThePathfinder) {
  for (const bool interrupted : {false, true}) {
    Stage stage;
    for (int piece = 0; piece < 20; ++piece) stage.add({slab(piece, piece + 1, 0)});
    stage.settings.search_budget = 4;
    const DVec2 goal(9, 0);
    stage.pathfinder.start(DVec2(1, 0), {&goal, 1});  // Never resumed.
    if (interrupted) stage.watch = [&] { stage.pathfinder.find({1, 0}, goal); };
    stage.send({0.5, 0}, {19.5, 0});
    stage.run(6);
    EXPECT_TRUE(is_at(stage.agent->position(), {19.5, 0}));
  }
}

TEST(AgentSearch, AWideAgentFallsDownAWallAndCrossesASharpHollow) {
  Stage stage;
  stage.add({{PolygonCollider{{{0, 12}, {3, 12}, {3, 8}, {6, 8}, {12, 0}, {18, 8}, {22, 8}, {22, -1}, {0, -1}}}}});
  stage.link({.points = {{3, 12}, {3, 8}}, .kind = StepKind::fall});
  stage.settings.width = 1.5;
  stage.settings.max_slope = 55;
  stage.send({1, 12}, {20, 8});
  stage.watch = [&] { EXPECT_TRUE(stage.agent->position().y > 8 || glm::length(stage.agent->velocity()) < 20); };
  stage.finish();
  EXPECT_EQ(stage.events, (Lines{"start fall", "end fall", "arrived"}));
}

TEST(AgentProperty, AWarmedUpStepAllocatesNothing) {
  RandomStream random(3);
  Stage stage;
  const std::vector<DVec2> points = add_random_level(stage, random);
  const MarkerId marker = stage.mark("mud", 0, 3, points[0].y);
  stage.start(points[0]);
  ASSERT_TRUE(stage.agent->patrol(std::vector{points[7], points[0]}));
  std::size_t events = 0;
  const auto play = [&] {
    for (int step = 0; step < 1500; ++step) {
      (void)stage.map.move({3, 1}, {{0, step % 10 * 0.01}});
      (void)stage.map.move_marker(marker, {{step % 10 * 0.1, 0}});
      if (stage.agent->step(0.1)) events += stage.agent->events().size();
    }
  };
  EXPECT_GT(test::count_allocations(play), 0U);
  EXPECT_EQ(test::count_allocations(play), 0U);
  EXPECT_GT(events, 50U);
}

}  // namespace
}  // namespace wend::agent_test
