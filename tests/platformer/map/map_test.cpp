#include <algorithm>
#include <cmath>
#include <limits>
#include <thread>

#include "levels.hpp"
#include "support/allocation_count.hpp"

namespace wend::map_test {
namespace {

class Platforms : public testing::Test {
 protected:
  SurfaceId add(const Surface& surface, DVec2 position = {}) { return map.add(surface, {position}).value(); }
  MarkerId mark(DVec2 low, DVec2 high, Tag tag) { return map.add_marker({rectangle(low, high), {tag}, {}}).value(); }
  Place2 at(DVec2 point) const { return map.nearest(point).value(); }
  std::string way(DVec2 from, DVec2 to, const PathOptions2& options = agent(1)) {
    return summary(finder.find(from, to, options));
  }
  [[nodiscard]] double cost() const { return finder.path().cost; }

  PlatformMap map;
  PlatformPathfinder finder{map};
  CostProfile costs;
};

TEST_F(Platforms, ALinksWidthStopsWideAgentsAloneAndGrowsWithItsSurface) {
  const SurfaceId ground = add(slab(10));
  const Link2 link{.points = {{1, 0}, {9, 0}}, .kind = StepKind::teleport};
  EXPECT_FALSE(map.add_link(link, {}, {.width = -1}));
  ASSERT_TRUE(map.add_link(link, {}, {.width = 0.5}));
  EXPECT_NEAR(finder.find({1, 0}, {9, 0}, agent(3, 0.5)).cost, 0, 1e-6);
  EXPECT_NEAR(finder.find({1, 0}, {9, 0}, agent(3, 0.6)).cost, 8, 1e-6);
  ASSERT_TRUE(map.move(ground, {.scale = 2}));
  EXPECT_NEAR(finder.find({2, 0}, {18, 0}, agent(3, 0.6)).cost, 0, 1e-6);
  EXPECT_NEAR(finder.find({2, 0}, {18, 0}, agent(3, 1.1)).cost, 16, 1e-6);
}

TEST_F(Platforms, CornersHaveNoLengthAndCostByAngle) {
  add(slab(10));
  PathOptions2 spider = agent(1, 0.5, 180);
  spider.filter.corner_cost = 3;
  EXPECT_EQ(way({8, 0}, {7, -1}, spider), "walk corner walk corner walk");
  EXPECT_DOUBLE_EQ(finder.path().length, 6);
  EXPECT_DOUBLE_EQ(cost(), 12);
  EXPECT_TRUE(map.joined(finder.places()[1], finder.places()[2]));
  EXPECT_TRUE(lies_at(*map.normal(finder.places().back()), {0, -1}));
}

TEST_F(Platforms, SlopeIsJudgedInTheWorld) {
  const SurfaceId ramp = add(baked({PolygonCollider{{{0, -1}, {20, -1}, {20, 5}, {15, 5}, {10, 0}, {0, 0}}, {}}}));
  EXPECT_EQ(way({5, 0}, {18, 5}, agent(1, 0.5, 45)), "walk corner walk corner walk");
  EXPECT_EQ(way({5, 0}, {18, 5}, agent(1, 0.5, 40)), "too_steep");
  const Place2 from = at({5, 0});
  const Place2 to = at({18, 5});
  ASSERT_TRUE(map.move(ramp, {{3, 3}, -10, 2}));
  EXPECT_EQ(way(*map.position(from), *map.position(to), agent(1, 0.5, 40)), "walk corner walk corner walk");
  EXPECT_NEAR(cost(), 2 * (8 + std::sqrt(50.0)), 1e-6);
}

TEST_F(Platforms, AnotherSurfaceLowersTheClearanceWhereverItIs) {
  add(slab(20));
  const SurfaceId press = add(slab(4), {8, 2.5});
  EXPECT_NEAR(*map.clearance(at({10, 0})), 1.5, 1e-9);
  EXPECT_EQ(way({1, 0}, {19, 0}, agent(1.5, 1)), "walk");
  EXPECT_EQ(way({1, 0}, {19, 0}, agent(2, 1)), "too_low");
  EXPECT_EQ(finder.path().status, PathStatus::partial);
  EXPECT_TRUE(lies_at(finder.path().end, {7.5, 0}));
  EXPECT_FALSE(map.walk_cost(at({1, 0}), at({19, 0}), agent(2).filter));
  ASSERT_TRUE(map.move(press, {{8, 3}}));
  EXPECT_EQ(way({1, 0}, {19, 0}, agent(2, 1)), "walk");
  EXPECT_EQ(map.walk_cost(at({1, 0}), at({19, 0}), agent(2).filter), 18);
}

TEST_F(Platforms, AnAgentTallerThanTheGreatestClearanceSeesMovesToo) {
  add(slab(20));
  const SurfaceId press = add(slab(4), {8, 30});
  EXPECT_EQ(way({1, 0}, {19, 0}, agent(20)), "walk");
  ASSERT_TRUE(map.move(press, {{8, 15}}));
  EXPECT_EQ(way({1, 0}, {19, 0}, agent(20)), "too_low");
}

TEST_F(Platforms, AWallWithoutThicknessStopsAnAgentWithoutWidth) {
  add(slab(20));
  add(baked({ChainCollider{{{10, -0.5}, {10, 3}}}}));
  EXPECT_EQ(way({1, 0}, {19, 0}), "no_link");
}

TEST_F(Platforms, SurfacesAreJoinedWhileTheyTouch) {
  const Surface piece = slab(10);
  add(piece);
  const SurfaceId raft = add(piece, {10, 0});
  EXPECT_EQ(way({1, 0}, {19, 0}, agent(2, 1)), "walk corner walk");
  const Place2 shore = finder.places()[1];
  const Place2 deck = finder.places()[2];
  ASSERT_TRUE(map.move(raft, {{10.5, 0}}));
  EXPECT_FALSE(map.joined(shore, deck));
  EXPECT_EQ(way({1, 0}, {19, 0}), "no_link");
  ASSERT_TRUE(map.move(raft, {{7, 0}}));
  EXPECT_EQ(way({1, 0}, {16, 0}, agent(2, 1)), "walk corner walk");
  EXPECT_DOUBLE_EQ(cost(), 15);
}

TEST_F(Platforms, ACrateOnTheGroundIsClimbedOnlyByAWallWalker) {
  add(slab(40));
  add(slab(2), {19, 1});
  EXPECT_EQ(way({17, 0}, {23, 0}, agent(1, 0.5)), "no_link");
  EXPECT_EQ(way({17, 0}, {23, 0}, agent(1, 0.5, 90)), "walk corner walk corner walk corner walk corner walk");
  EXPECT_NEAR(cost(), 8, 1e-6);
}

TEST_F(Platforms, SurfacesAreUnloadedAndLoadedUnderTheirLinks) {
  add(slab(10));
  const LinkId link = map.add_link(link_of({{10, 0}, {30, 0}})).value();
  EXPECT_FALSE(map.link_place(link, 1));
  const SurfaceId island = add(slab(10), {30, 0});
  EXPECT_EQ(way({1, 0}, {35, 0}), "walk jump walk");
  const Place2 place = finder.places().back();
  ASSERT_TRUE(map.remove(island));
  EXPECT_EQ(way({1, 0}, {35, 0}), "goal_off_floor");
  EXPECT_FALSE(map.position(place));
  EXPECT_EQ(map.move(island, {}).error().code, ErrorCode::stale_handle);
  add(slab(10), {30, 0});
  EXPECT_EQ(way({1, 0}, {35, 0}), "walk jump walk");
}

TEST_F(Platforms, PlacesAndLinksOutlastAReplacementIfTheirGroundDoes) {
  const Surface whole = baked({block({0, -1}, {10, 0}), block({14, -1}, {20, 0})});
  const SurfaceId level = add(whole);
  const LinkId link = map.add_link(link_of({{10, 0}, {14, 0}})).value();
  const Place2 place = at({18, 0});
  ASSERT_TRUE(map.replace(level, baked({block({-9, 5}, {-5, 6}), block({0, -1}, {10, 0}), block({15, -1}, {20, 0})})));
  EXPECT_TRUE(lies_at(map.position(place).value(), {18, 0}));
  EXPECT_FALSE(map.link_place(link, 1));
  EXPECT_EQ(way({1, 0}, {18, 0}), "no_link");
  ASSERT_TRUE(map.replace(level, whole));
  EXPECT_EQ(way({1, 0}, {18, 0}), "walk jump walk");
}

TEST_F(Platforms, MarkersOverlapSpanSurfacesAndMove) {
  add(slab(10));
  add(slab(10), {10, 0});
  const MarkerId fire = mark({8, 0}, {12, 1}, hot);
  mark({11, -0.5}, {15, 0.5}, road);
  ASSERT_TRUE(costs.set(hot, 5) && costs.set(road, 0.5));
  way({0, 0}, {20, 0}, agent(1, 0, 60, &costs));
  EXPECT_NEAR(cost(), 13 + 3 * 5 + 2.5 + 3 * 0.5, 1e-9);
  EXPECT_EQ(map.tags_at(at({11.5, 0})), (TagSet{hot, road}));
  ASSERT_TRUE(map.move_marker(fire, {{0, 5}}));
  EXPECT_EQ(map.tags_at(at({11.5, 0})), TagSet{road});
  way({0, 0}, {20, 0}, agent(1, 0, 60, &costs));
  EXPECT_NEAR(cost(), 18, 1e-9);
}

TEST_F(Platforms, AMarkerRidesItsSurfaceAndGoesWithIt) {
  const SurfaceId raft = add(slab(10));
  const MarkerId marker = map.add_marker({rectangle({2, -0.5}, {4, 0.5}), {hot}, raft}).value();
  ASSERT_TRUE(map.move(raft, {{100, 0}}));
  EXPECT_EQ(map.tags_at(at({103, 0})), TagSet{hot});
  map.block(hot, true);
  EXPECT_EQ(way({101, 0}, {109, 0}), "forbidden_tag");
  ASSERT_TRUE(map.remove(raft));
  EXPECT_FALSE(map.remove_marker(marker));
}

TEST_F(Platforms, LinksIgnoreMarkersAndHaveTheirOwnTagClearanceDirectionAndSwitch) {
  add(slab(20));
  mark({8, -2}, {12, 2}, hot);
  ASSERT_TRUE(costs.set(hot, impassable));
  const PathOptions2 careful = agent(1, 0, 60, &costs);
  EXPECT_EQ(way({1, 0}, {19, 0}, careful), "forbidden_tag");
  EXPECT_EQ(way({1, 0}, {10, 0}, careful), "forbidden_tag");
  EXPECT_EQ(way({10, 0}, {1, 0}, careful), "forbidden_tag");

  Link2 leap = link_of({{7, 0}, {13, 0}});
  leap.tags = {road};
  leap.one_way = true;
  const LinkId link = map.add_link(leap).value();
  ASSERT_TRUE(costs.set(road, 2));
  EXPECT_EQ(way({1, 0}, {19, 0}, careful), "walk jump walk");
  EXPECT_DOUBLE_EQ(cost(), 24);
  EXPECT_EQ(way({19, 0}, {1, 0}, careful), "forbidden_tag");
  ASSERT_TRUE(map.enable_link(link, false));
  EXPECT_EQ(way({1, 0}, {19, 0}, careful), "link_disabled");

  add(slab(5), {30, 0});
  Link2 pipe = link_of({{20, 0}, {30, 0}}, StepKind::teleport);
  pipe.clearance = 1;
  ASSERT_TRUE(map.add_link(pipe));
  EXPECT_EQ(way({19, 0}, {31, 0}), "walk teleport walk");
  EXPECT_DOUBLE_EQ(cost(), 2);
  EXPECT_EQ(way({19, 0}, {31, 0}, agent(1.1)), "too_low");
}

TEST_F(Platforms, ALinkEndTooNearAWallIsUsedFromWhereTheBodyFits) {
  add(baked({block({0, -1}, {20, 0}), block({0, 0}, {5, 4})}));
  ASSERT_TRUE(map.add_link(link_of({{5, 4}, {5, 0}}, StepKind::fall)));
  for (const double width : {0.0, 0.8, 3.0}) {
    ASSERT_EQ(way({1, 4}, {15, 0}, agent(2, width)), "walk fall walk");
    EXPECT_TRUE(lies_at(finder.path().steps[1].to, {5 + width / 2, 0}));
    EXPECT_NEAR(cost(), 18, 1e-9);
    ASSERT_EQ(way({15, 0}, {1, 4}, agent(2, width)), "walk fall walk");
    EXPECT_TRUE(lies_at(finder.path().steps[1].from, {5 + width / 2, 0}));
  }
}

TEST_F(Platforms, ALinkEndIsNotUsedFromAfarOrThroughAWall) {
  add(baked({block({0, -1}, {20, 0}), block({0, 1}, {6, 2}), block({30, -1}, {35, 0})}));
  const LinkId link = map.add_link(link_of({{31, 0}, {3, 0}})).value();
  EXPECT_EQ(way({34, 0}, {15, 0}, agent(2, 2)), "too_low");
  ASSERT_TRUE(map.move_link(link, 1, {5.5, 0}));
  EXPECT_EQ(way({34, 0}, {15, 0}, agent(2, 2)), "walk jump walk");
  add(baked({block({5.8, -0.5}, {5.9, 1.5})}));
  EXPECT_EQ(way({34, 0}, {15, 0}, agent(2, 2)), "no_link");
}

TEST_F(Platforms, ABodyStepsAcrossAHollowSharperThanARightAngle) {
  add(baked({PolygonCollider{{{-9, 8}, {-6, 8}, {0, 0}, {6, 8}, {9, 8}, {9, -1}, {-9, -1}}, {}}}));
  ASSERT_EQ(way({-3, 4}, {3, 4}, agent(2.4, 1, 55)), "walk corner walk");
  // The sides meet at an angle whose cotangent is 7/24.
  EXPECT_TRUE(lies_at(finder.path().steps[1].from, DVec2(-0.6, 0.8) * (0.7 + 0.5)));
  EXPECT_TRUE(lies_at(finder.path().steps[1].to, DVec2(0.6, 0.8) * (0.7 + 0.5)));
  EXPECT_TRUE(map.joined(finder.places()[1], finder.places()[2]));
  EXPECT_NEAR(cost(), 10, 1e-9);
  EXPECT_EQ(way({-8, 8}, {8, 8}, agent(2.4, 1, 50)), "too_steep");
}

TEST_F(Platforms, AFailureFloodsTheMapOnce) {
  for (int piece = 0; piece < 50; ++piece) add(slab(10), {10 * piece, 0});
  add(slab(10), {600, 0});
  EXPECT_EQ(way({1, 0}, {605, 0}, agent(1, 0.5)), "no_link");
  EXPECT_LT(finder.path().expansions, 110U);  // The floor has 100 stops.
}

TEST_F(Platforms, AClusterJoinsEachPointToEveryOther) {
  for (const double y : {0, 5, 10}) add(slab(10), {0, y});
  const LinkId ladder = map.add_link(link_of({{5, 0}, {5, 5}, {5, 10}}, StepKind::climb)).value();
  for (const int from : {0, 1, 2}) {
    const int to = (from + 1) % 3;
    ASSERT_EQ(way({1, 5 * from}, {9, 5 * to}), "walk climb walk");
    const PathStep<DVec2>& step = finder.path().steps[1];
    EXPECT_TRUE(step.link == ladder && step.from_point == from && step.to_point == to);
  }
}

TEST_F(Platforms, ALinkRidesItsPlatformAndCanBeMoved) {
  add(slab(10));
  const SurfaceId lift = add(slab(2), {10, 50});
  const SurfaceId on[] = {{}, lift};
  const LinkId link = map.add_link(link_of({{10, 0}, {0, 0}}), on).value();
  ASSERT_TRUE(map.move(lift, {{13, 4}}));
  EXPECT_EQ(way({1, 0}, {14, 4}), "walk jump walk");
  EXPECT_DOUBLE_EQ(cost(), 15);
  ASSERT_TRUE(map.move_link(link, 0, {1, 0.2}));
  EXPECT_EQ(way({1, 0}, {14, 4}), "jump walk");
}

TEST_F(Platforms, TheCheapestGoalWinsAndEndsSnap) {
  add(slab(20));
  const DVec2 goals[] = {{2, 0}, {11, 9}, {13, 0.5}};
  const Path2& path = finder.find({10, 0.9}, goals, agent(1));
  EXPECT_EQ(path.goal, 2U);
  EXPECT_TRUE(lies_at(path.start, {10, 0}) && lies_at(path.end, {13, 0}));
  EXPECT_EQ(way({10, 1.1}, {2, 0}), "start_off_floor");
  PathOptions2 strict = agent(1);
  strict.partial = false;
  EXPECT_EQ(way({2, 0}, {11, 9}, strict), "goal_off_floor");
  EXPECT_TRUE(path.status == PathStatus::none && path.points.empty());
  EXPECT_TRUE(lies_at(path.end, {11, 0}));
  EXPECT_TRUE(lies_at(*map.position(map.ground_below({11, 900}).value()), {11, 0}));
  EXPECT_FALSE(map.ground_below({11, 9}, 8) || map.ground_below({21, 9}) || map.ground_below({11, -2}));
}

TEST_F(Platforms, BadNumbersAreRefused) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(way({0, 0}, {1, 0}), "start_off_floor");
  const SurfaceId surface = add(slab(5));
  EXPECT_EQ(way({nan, 0}, {1, 0}), "invalid_request");
  EXPECT_EQ(way({0, 0}, {1, 0}, agent(-1)), "invalid_request");
  EXPECT_EQ(map.move(surface, {{}, 0, 0}).error().message, "a placement's scale is 0; give 0.001 to 1000");
  EXPECT_FALSE(map.move(surface, {{}, nan}) || map.add_marker({}) || map.add_link({}) || map.nearest({0, nan}));
}

TEST_F(Platforms, ASlicedSearchEndsWhileAPlatformMoves) {
  for (int piece = 0; piece < 30; ++piece) add(slab(10), {10 * piece, 0});
  const SurfaceId crate = add(slab(1), {1, 1});
  const DVec2 goal{295, 0};
  finder.start(at({8, 0}), {&goal, 1}, agent(1));
  int slices = 1;
  for (; !finder.resume(5); ++slices) ASSERT_TRUE(map.move(crate, {{1 + 0.01 * slices, 1}}));
  EXPECT_GT(slices, 2);
  EXPECT_DOUBLE_EQ(cost(), 287);

  finder.start(DVec2(8, 0), {&goal, 1}, agent(1));
  ASSERT_FALSE(finder.resume(5));
  mark({9, -1}, {10, 1}, hot);
  map.block(hot, true);
  ASSERT_TRUE(finder.resume(10000));
  EXPECT_EQ(summary(finder.path()), "forbidden_tag");
}

TEST_F(Platforms, RandomPlacesAreReachableAndEven) {
  add(slab(10));
  add(slab(30), {20, 0});
  add(slab(30), {0, 10});
  ASSERT_TRUE(map.add_link(link_of({{5, 0}, {25, 0}})));
  RandomStream random(1);
  int on_first = 0;
  for (int draw = 0; draw < 2000; ++draw) {
    const DVec2 point = *map.position(*finder.random_place(at({2, 0}), random, 38, agent(1).filter));
    ASSERT_TRUE(point.y == 0 && point.x <= 40);
    on_first += point.x <= 10 ? 1 : 0;
  }
  EXPECT_NEAR(on_first, 2000 / 3.0, 80);
}

TEST_F(Platforms, TheDrawingShowsTagsAndLinks) {
  add(slab(10));
  mark({2, -0.5}, {4, 0.5}, map.tags().add("Lava").value());
  ASSERT_TRUE(map.add_link(link_of({{1, 0}, {5, 0}})));
  const DebugShapes shapes = map.draw();
  EXPECT_EQ(shapes.lines.size(), 7U);
  const auto lava = std::ranges::find(shapes.legend, "Lava", &DebugShapes::LegendEntry::text);
  ASSERT_NE(lava, shapes.legend.end());
  const auto line = std::ranges::find(shapes.lines, lava->color, &DebugShapes::Line::color);
  EXPECT_TRUE(line->from == DVec3(2, 0, 0) && line->to == DVec3(4, 0, 0));
}

TEST_F(Platforms, WarmedUpMovesAndQueriesAllocateNothing) {
  add(slab(40));
  const SurfaceId crate = add(slab(2));
  const MarkerId marker = mark({0, -1}, {2, 1}, hot);
  RandomStream random;
  const auto work = [&] {
    for (int step = 0; step < 20; ++step) {
      EXPECT_TRUE(map.move(crate, {{10 + step, 0.5}, 20.0 * step}) && map.move_marker(marker, {{step, 0}}));
      finder.find({1, 0}, {39, 0}, agent(1, 0.5));
      EXPECT_TRUE(map.clearance(at({step, 0})) && finder.random_place(at({1, 0}), random));
    }
  };
  work();
  work();
  EXPECT_EQ(test::count_allocations(work), 0U);
}

#ifndef __EMSCRIPTEN__
TEST_F(Platforms, ManyThreadsMayQueryAtOnce) {
  add(slab(40));
  add(slab(2), {10, 3});
  const auto work = [&] {
    PlatformPathfinder own(map);
    for (int x = 2; x < 40; ++x) {
      EXPECT_EQ(map.walk_cost(at({1, 0}), at({x, 0}), agent(1).filter), own.find({1, 0}, {x, 0}, agent(1)).cost);
    }
  };
  std::thread other(work);
  work();
  other.join();
}
#endif

}  // namespace
}  // namespace wend::map_test
