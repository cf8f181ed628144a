#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "maze.hpp"
#include "meshes.hpp"

namespace wend::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double nan = std::numeric_limits<double>::quiet_NaN();

/// Two rooms and the doorway between them.
Navmesh two_rooms() {
  return mesh_of({floor_of({0, 0}, {4, 6}), floor_of({4, 2}, {5, 3}, 0, "door"), floor_of({5, 0}, {9, 6})});
}

class Map : public testing::Test {
 protected:
  /// Islands 4 m square, at x = 0, 10 and 20.
  void add_islands() {
    for (MeshId& island : islands) island = map.add(square, {{10.0 * (&island - islands.data()), 0, 0}}).value();
  }
  /// A floor, and ramps that climb back over it to a deck at 3 m.
  void add_storeys() {
    map.add(mesh_of({floor_of({0, 0}, {10, 4}),
                     floor_of({10, 0}, {12, 6}),
                     {{{10, 0, 4.5}, {10, 0, 6}, {8, 2, 6}, {8, 2, 4.5}}},
                     floor_of({6, 2}, {8, 6}, 2),
                     {{{6, 2, 2}, {6, 2, 4}, {4, 3, 4}, {4, 3, 2}}},
                     floor_of({0, 0}, {4, 4}, 3)}))
        .value();
  }

  const Navmesh square = mesh_of({floor_of({0, 0}, {4, 4})});
  NavMap map;
  Pathfinder finder{map};
  std::array<MeshId, 3> islands;
};

TEST(Polygons, AreJoinedAlongAnyOverlapWithinAStep) {
  FloorPolygon reversed = floor_of({4, 1}, {6, 3}, 0.25);
  std::ranges::reverse(reversed.corners);
  const Navmesh navmesh = mesh_of({floor_of({0, 0}, {4, 4}), reversed, floor_of({0, 4}, {4, 5}, 0.5)});
  EXPECT_THAT(navmesh.regions()[0].portals, ElementsAre(Portal{{4, 1}, {4, 3}, 1, 1, 0.25}));
  EXPECT_EQ(navmesh.island_count(), 2);
}

TEST(Polygons, MayHaveAnyNumberOfCorners) {
  FloorPolygon disc;
  for (int i = 0; i < 500; ++i) disc.corners.emplace_back(9 * std::cos(i * 0.0125), 1, 9 * std::sin(i * 0.0125));
  NavMap map;
  map.add(mesh_of({disc})).value();
  EXPECT_DOUBLE_EQ(Pathfinder(map).find({-8, 1, 0}, {8, 1, 0}).length, 16);
}

TEST(Polygons, BadOnesAreNamed) {
  const auto error = [](const std::vector<FloorPolygon>& polygons) {
    return Navmesh::from_polygons(polygons).error().message;
  };
  EXPECT_THAT(error({}), HasSubstr("at least one"));
  EXPECT_THAT(error({floor_of({0, 0}, {1, 1}), {}}), HasSubstr("region 1"));
  EXPECT_THAT(error({floor_of({0, 0}, {1, nan})}), HasSubstr("not a number"));
  EXPECT_THAT(error({floor_of({0, 0}, {1, 1}, nan)}), HasSubstr("not a number"));
  EXPECT_THAT(error({{{{0, 0, 0}, {4, 0, 0}, {1, 0, 1}, {0, 0, 4}}}}), HasSubstr("not convex"));
  EXPECT_THAT(error({floor_of({0, 0}, {1, 1}), floor_of({1, 0}, {2, 1}), floor_of({1, 0}, {3, 1})}),
              HasSubstr("overlap"));
}

TEST_F(Map, LocatesTheFloorNearestInHeight) {
  add_storeys();
  EXPECT_EQ(map.locate({5, 1.2, 3})->region, 0);
  EXPECT_EQ(map.locate({5, 1.3, 3})->local, DVec3(5, 2.5, 3));
  EXPECT_EQ(map.locate({5, 2.4, 3}, 9, 0)->region, 0);
  EXPECT_FALSE(map.locate({5, 1.2, 3}, 1, 1));
  EXPECT_FALSE(map.locate({2, 0, 5}));
  EXPECT_FALSE(map.locate({nan, 0, 1}));
  EXPECT_FALSE(map.locate({1, nan, 1}));
  const Place below = *map.locate({1, 0, 1});
  EXPECT_EQ(map.locate({2, 0.1, 2}, below)->region, 0);
  EXPECT_EQ(map.locate({2, 2.9, 2}, below)->region, 5);
}

TEST_F(Map, LocateAndNearestAgreeWithAScanOfEveryRegion) {
  std::vector<Region> regions = meshes::random_grid(1, 12);
  for (Region& region : meshes::random_grid(2, 5, {3.3, 2.1}, 0.7, 0)) regions.push_back(region);
  regions.push_back(meshes::rectangle({9000, 9000}, {9001, 9002}));  // So that the grid wraps round.
  map.add(Navmesh::create(regions).value()).value();
  RandomStream random(3);
  for (int probe = 0; probe < 2000; ++probe) {
    const DVec3 point = DVec3{16 * random.next() - 2, 4 * random.next() - 2, 16 * random.next() - 2};
    double straight = no_way;
    double nearest = no_way;
    for (const Region& region : regions) {
      const DVec2 at = glm::clamp(ground(point), region.corners[0], region.corners[2]);
      const double gap = glm::distance(point, {at.x, region.plane.height(at), at.y});
      nearest = std::min(nearest, gap);
      if (at == ground(point)) straight = std::min(straight, gap);
    }
    const std::optional<Place> located = map.locate(point);
    ASSERT_EQ(located.has_value(), straight != no_way);
    ASSERT_TRUE(!located || std::abs(glm::distance(located->local, point) - straight) < 1e-9);
    ASSERT_NEAR(glm::distance(map.nearest(point)->local, point),
                straight <= std::max(0.35, 1.5 * nearest) ? straight : nearest, 1e-9);
  }
  EXPECT_EQ(map.locate({9000.5, 0, 9001})->region, regions.size() - 1);
}

TEST_F(Map, GivesHeightsFromThePlaneOrTheDetailMesh) {
  map.add(meshes::furnished(), {{0, 10, 0}}).value();
  const Place place = *map.locate({1, 10, 2});
  EXPECT_EQ(map.position(place)->y, 10);
  EXPECT_DOUBLE_EQ(map.position(place, FloorSource::detail)->y, 10.03125);
}

TEST_F(Map, ARayTellsALedgeFromAWall) {
  map.add(meshes::furnished()).value();
  const FloorHit ledge = *map.raycast(*map.locate({1, 0, 2}), {1, -2});
  EXPECT_TRUE(ledge.blocked && ledge.walk_off);
  EXPECT_EQ(ledge.normal, DVec2(0, 1));
  EXPECT_EQ(ledge.share, 0.5);
  EXPECT_FALSE(map.raycast(*map.locate({1, 0, 2}), {-1, 2})->walk_off);
  EXPECT_EQ(map.raycast(*map.locate({1, 0, 2}), {5, 2})->place.local, DVec3(5, 0.25, 2));
  EXPECT_FALSE(map.raycast(*map.locate({1, 0, 2}), {nan, 2}));
}

TEST_F(Map, ASlideGoesAlongWallsAndRestsInACorner) {
  map.add(two_rooms(), {{0, 10, 0}}).value();
  const Place start = *map.locate({3, 10, 4});
  const auto miss = [&](DVec2 to, DVec3 end) { return glm::distance(map.slide(start, to)->position, end); };
  EXPECT_EQ(miss({1, 1}, {1, 10, 1}), 0);
  EXPECT_LT(miss({5, 5}, {4, 10, 5}), 1e-9);
  EXPECT_LT(miss({9, 9}, {4, 10, 6}), 1e-9);
  EXPECT_LT(miss({4.5, 2.2}, {4.5, 10, 2.2}), 1e-9);
  map.block(*map.tags().find("door"), true);
  EXPECT_LT(miss({4.5, 2.2}, {4, 10, 2.2}), 1e-9);
  EXPECT_FALSE(map.slide(start, {nan, 2}));
}

TEST_F(Map, ListsItsNavmeshes) {
  add_islands();
  ASSERT_TRUE(map.remove(islands[1]));
  EXPECT_THAT(map.meshes(), ElementsAre(islands[0], islands[2]));
}

TEST_F(Map, AGoalInPlainSightIsOneStraightLine) {
  std::vector<FloorPolygon> polygons{floor_of({0, 0}, {20, 20})};
  for (int i = 0; i < 100; ++i) polygons.push_back(floor_of({20 + i % 5, i / 5}, {21 + i % 5, i / 5 + 1}));
  map.add(mesh_of(polygons)).value();
  for (const PathMethod method : {PathMethod::shortest, PathMethod::fast}) {
    EXPECT_THAT(finder.find({1, 0, 19}, {24.5, 0, 1.2}, {method}).points,
                ElementsAre(DVec3(1, 0, 19), DVec3(24.5, 0, 1.2)));
  }
}

TEST_F(Map, PathsKeepToTheirOwnStorey) {
  add_storeys();
  for (const PathMethod method : {PathMethod::shortest, PathMethod::fast}) {
    EXPECT_THAT(finder.find({1, 0.2, 3}, {1, 2.9, 3}, {method}).points,
                ElementsAre(DVec3(1, 0, 3), DVec3(10, 0, 4), DVec3(10, 0, 4.5), DVec3(8, 2, 4.5), DVec3(6, 2, 4),
                            DVec3(1, 3, 3)));
  }
}

TEST_F(Map, StepsCanFollowTheFloor) {
  map.add(mesh_of({floor_of({0, 0}, {2, 2}),
                   floor_of({2, 0}, {4, 2}),
                   {{{4, 0, 0}, {8, 3, 0}, {8, 3, 2}, {4, 0, 2}}},
                   floor_of({8, 0}, {12, 2}, 3)}))
      .value();
  const Path3& path = finder.find({1, 0, 1}, {11, 3, 1}, {.follow_floor = true});
  EXPECT_EQ(path.points.size(), 4);
  EXPECT_NEAR(path.length, 3 + 5 + 3, 1e-9);
  EXPECT_NEAR(path.cost, 10, 1e-9);
  EXPECT_EQ(finder.places().size(), 4);
}

TEST_F(Map, NoPathSqueezesBetweenCornersThatTouch) {
  map.add(mesh_of({floor_of({0, 0}, {1, 1}), floor_of({1, 1}, {2, 2})})).value();
  EXPECT_EQ(finder.find({0.5, 0, 0.5}, {1.5, 0, 1.5}).reason, PathReason::no_link);
}

TEST_F(Map, AGoalOnAnIslandIsAnsweredWithoutASearch) {
  add_islands();
  const Path3& path = finder.find({1, 0, 1}, {12, 0, 3}, {.partial = false});
  EXPECT_EQ(path.status, PathStatus::none);
  EXPECT_EQ(path.reason, PathReason::no_link);
  EXPECT_EQ(path.end, DVec3(4, 0, 3));
  EXPECT_EQ(path.expansions, 0);
  EXPECT_EQ(finder.find({1, 0, 1}, {12, 0, 3}).status, PathStatus::partial);
  EXPECT_THAT(path.points, ElementsAre(DVec3(1, 0, 1), DVec3(4, 0, 3)));
}

TEST_F(Map, EndsSnapOnlyWithinTheDistance) {
  add_islands();
  EXPECT_EQ(finder.find({1, 1.7, 1}, {5, 0, 1}).status, PathStatus::complete);
  EXPECT_EQ(finder.path().start, DVec3(1, 0, 1));
  EXPECT_EQ(finder.path().end, DVec3(4, 0, 1));
  EXPECT_EQ(finder.find({1, 1.9, 1}, {2, 0, 1}).reason, PathReason::start_off_floor);
  EXPECT_EQ(finder.path().status, PathStatus::none);
  EXPECT_EQ(finder.find({1, 0, 1}, {5, 0, 1}, {.snap = 0.5}).reason, PathReason::goal_off_floor);
  EXPECT_EQ(finder.path().status, PathStatus::partial);
  EXPECT_EQ(finder.find({1, 0, 1}, {nan, 0, 1}).reason, PathReason::invalid_request);
  EXPECT_EQ(finder.find({1, 0, 1}, {2, 0, 1}, {.snap = -1}).reason, PathReason::invalid_request);
  EXPECT_EQ(finder.find({1, 0, 1}, std::span<const DVec3>()).reason, PathReason::invalid_request);
}

TEST_F(Map, ADoorOpensAndCloses) {
  map.add(two_rooms()).value();
  const Tag door = map.tags().find("Door").value();
  const auto reason = [&] { return finder.find({1, 0, 2.5}, {8, 0, 2.5}).reason; };
  EXPECT_EQ(reason(), PathReason::arrived);
  map.block(door, true);
  EXPECT_EQ(reason(), PathReason::forbidden_tag);
  EXPECT_EQ(finder.path().end, DVec3(4, 0, 2.5));
  EXPECT_EQ(map.raycast(*map.locate({1, 0, 2.5}), {8, 2.5})->place.local.x, 4);
  EXPECT_FALSE(map.raycast(*map.locate({4.5, 0, 2.5}), {8, 2.5})->blocked);
  EXPECT_TRUE(map.enable_volume("door", false));
  EXPECT_EQ(reason(), PathReason::arrived);
  EXPECT_THAT(map.enable_volume("gate", true).error().message, HasSubstr("'gate'"));
}

TEST_F(Map, ASlicedSearchStartsAgainWhenTheMapChanges) {
  map.add(two_rooms(), {}, {.table_corners = 0}).value();
  const DVec3 goal(8, 0, 6);
  finder.start({1, 0, 6}, {&goal, 1});
  ASSERT_FALSE(finder.resume(1));
  map.block(*map.tags().find("door"), true);
  while (!finder.resume(1)) {
  }
  EXPECT_EQ(finder.path().reason, PathReason::forbidden_tag);
}

TEST_F(Map, ASearchThatNeededNoSliceStartsAgainToo) {
  map.add(two_rooms()).value();
  const Tag door = *map.tags().find("door");
  const DVec3 goal(8, 0, 6);
  finder.start({1, 0, 6}, {&goal, 1});
  map.block(door, true);
  ASSERT_TRUE(finder.resume(1000));
  EXPECT_EQ(finder.path().reason, PathReason::forbidden_tag);
  map.block(door, false);
  ASSERT_TRUE(finder.resume(1000));
  EXPECT_EQ(finder.path().reason, PathReason::forbidden_tag);
}

TEST_F(Map, AnEndOnClosedGroundSnapsThroughNoWallOrFloor) {
  // A closed strip that opens to the east, with one floor behind its wall and another below it.
  map.add(mesh_of({floor_of({0, 0}, {10, 2}, 0, "lava"), floor_of({10, 0}, {12, 5}), floor_of({0, 2.7}, {10, 5}),
                   floor_of({0, 0}, {12, 2}, -2)}))
      .value();
  map.block(*map.tags().find("lava"), true);
  const DVec3 inside(2, 0, 1.8);
  const DVec3 outside(1, 0, 4);
  EXPECT_EQ(finder.find(inside, outside).status, PathStatus::none);
  EXPECT_EQ(finder.path().reason, PathReason::forbidden_tag);
  EXPECT_EQ(finder.find(outside, inside).status, PathStatus::partial);
  EXPECT_EQ(finder.path().reason, PathReason::forbidden_tag);
  EXPECT_EQ(finder.find(inside, outside, {.snap = 9}).status, PathStatus::complete);
  EXPECT_LT(glm::distance(finder.path().start, DVec3(10, 0, 1.8)), 1e-9);
}

/// A turned grid with holes, tags and some rows 2 mm wide. Its corners lie in rows, give or take rounding.
std::vector<FloorPolygon> turned_grid(RandomStream& random) {
  constexpr int side = 7;
  std::array<DVec2, side + 1> lines{};
  const auto width = [&] { return random.next() < 0.3 ? 0.002 : 0.5 + 2 * random.next(); };
  for (int i = 1; i <= side; ++i) lines[i] = lines[i - 1] + DVec2{width(), width()};
  const DVec2 along = glm::normalize(DVec2{1, random.next()});
  const auto at = [&](int x, int z) {
    return DVec3(along.x, 0, along.y) * lines[x].x + DVec3(-along.y, 0, along.x) * lines[z].y;
  };
  std::vector<FloorPolygon> polygons;
  for (int square = 0; square < side * side; ++square) {
    const int x = square % side;
    const int z = square / side;
    const double draw = random.next();
    if (draw < 0.15) continue;
    polygons.push_back({{at(x, z), at(x + 1, z), at(x + 1, z + 1), at(x, z + 1)}});
    if (draw < 0.45) polygons.back().tag = draw < 0.3 ? "closed" : "open";
  }
  return polygons;
}

TEST(Polygons, ASearchOfATurnedGridEndsAndTakesClosedGroundForAHole) {
  // In 831 and 2753 sight runs along a row of corners. In 713 and 2870 an end lies in a sliver.
  std::vector<std::uint64_t> seeds{713, 831, 2753, 2870};
  for (std::uint64_t seed = 0; seed < 100; ++seed) seeds.push_back(seed);
  for (const std::uint64_t seed : seeds) {
    RandomStream random(seed);
    std::vector<FloorPolygon> polygons = turned_grid(random);
    NavMap tagged;
    tagged.add(mesh_of(polygons)).value();
    tagged.block(tagged.tags().add("closed").value(), true);
    std::erase_if(polygons, [](const FloorPolygon& polygon) { return polygon.tag == "closed"; });
    NavMap holed;
    holed.add(mesh_of(polygons)).value();
    const auto point = [&] {
      const auto& corners =
          polygons[static_cast<std::size_t>(random.next() * static_cast<double>(polygons.size()))].corners;
      return (corners[0] + corners[2]) / 2.0;
    };
    Pathfinder search(tagged);
    Pathfinder table(holed);
    for (int pair = 0; pair < 30; ++pair) {
      const DVec3 from = point();
      const DVec3 to = point();
      search.start(from, {&to, 1});
      ASSERT_TRUE(search.resume(100'000)) << "seed " << seed;
      ASSERT_EQ(search.path().status, table.find(from, to).status) << "seed " << seed;
      if (table.path().status != PathStatus::complete) continue;
      ASSERT_NEAR(search.path().cost, table.path().cost, 2e-4) << "seed " << seed;
    }
  }
}

TEST_F(Map, CostsChooseBetweenAFordAndABridge) {
  map.add(mesh_of({floor_of({0, 0}, {4, 10}), floor_of({4, 0}, {6, 8}, 0, "water"),
                   floor_of({4, 8}, {6, 10}, 0, "road"), floor_of({6, 0}, {10, 10})}))
      .value();
  const auto cost = [&](double water, double road) {
    CostProfile costs;
    EXPECT_TRUE(costs.set(*map.tags().find("water"), water));
    EXPECT_TRUE(costs.set(*map.tags().find("road"), road));
    return finder.find({1, 0, 4}, {9, 0, 4}, {.filter = {&costs}}).cost;
  };
  EXPECT_NEAR(cost(2, 1), 10, 1e-6);
  EXPECT_NEAR(cost(4, 1), 12, 1e-6);
  EXPECT_NEAR(cost(2.5, 0.1), 10.2, 1e-6);
}

TEST_F(Map, AStepSaysWhichLinkItTakes) {
  add_islands();
  const LinkId lift = map.add_link({.points = {{3, 0, 1}, {13, 0, 1}, {23, 0, 1}}, .kind = StepKind::elevator}).value();
  for (const PathMethod method : {PathMethod::shortest, PathMethod::fast}) {
    const Path3& path = finder.find({21, 0, 1}, {1, 0, 1}, {method});
    ASSERT_EQ(path.steps.size(), 3);
    EXPECT_EQ(path.steps[1].link, lift);
    EXPECT_EQ(path.steps[1].kind, StepKind::elevator);
    EXPECT_EQ(path.steps[1].from_point, 2);
    EXPECT_EQ(path.steps[1].to_point, 0);
    EXPECT_FALSE(path.steps[2].link);
    EXPECT_NEAR(path.cost, 24, 1e-6);
  }
}

TEST_F(Map, ALinkThatCannotBeTakenIsTheReason) {
  add_islands();
  const Tag rope = map.tags().add("rope").value();
  const LinkId link =
      map.add_link({.points = {{3, 0, 1}, {11, 0, 1}}, .tags = {rope}, .clearance = 2, .one_way = true}).value();
  const DVec3 from(1, 0, 1);
  const DVec3 to(12, 0, 1);
  EXPECT_EQ(finder.find(from, to).reason, PathReason::arrived);
  EXPECT_EQ(finder.find(to, from).reason, PathReason::no_link);
  EXPECT_EQ(finder.find(from, to, {.filter = {.agent_height = 2.1}}).reason, PathReason::too_low);
  CostProfile costs;
  EXPECT_TRUE(costs.set(rope, 3));
  EXPECT_NEAR(finder.find(from, to, {.filter = {&costs}}).cost, 2 + 24 + 1, 1e-6);
  EXPECT_TRUE(costs.set(rope, impassable));
  EXPECT_EQ(finder.find(from, to, {.filter = {&costs}}).reason, PathReason::forbidden_tag);
  EXPECT_TRUE(map.enable_link(link, false));
  EXPECT_EQ(finder.find(from, to).reason, PathReason::link_disabled);
  EXPECT_TRUE(map.remove_link(link));
  EXPECT_EQ(finder.find(from, to).reason, PathReason::no_link);
  EXPECT_EQ(map.enable_link(link, true).error().code, ErrorCode::stale_handle);
}

TEST_F(Map, LinksAndPlacesRideTheirNavmesh) {
  add_islands();
  const LinkId link = map.add_link({{{3, 0, 1}, {11, 0, 1}}}).value();
  const Place aboard = *map.locate({12, 0, 1});
  const std::uint64_t revision = map.revision();
  EXPECT_TRUE(map.move(islands[1], {{10, 5, 0}, 90}));
  EXPECT_EQ(map.revision(), revision);
  EXPECT_EQ(map.position(aboard), DVec3(11, 5, -2));
  EXPECT_THAT(finder.find({1, 0, 1}, {11, 5, -2}).points,
              ElementsAre(DVec3(1, 0, 1), DVec3(3, 0, 1), DVec3(11, 5, -1), DVec3(11, 5, -2)));
  EXPECT_FALSE(map.move(islands[1], {{nan, 0, 0}}));

  EXPECT_TRUE(map.remove(islands[1]));
  EXPECT_FALSE(map.link_place(link, 1));
  const MeshId again = map.add(square, {{10, 0, 0}}).value();
  EXPECT_EQ(map.link_place(link, 1)->mesh, again);
  EXPECT_EQ(finder.find({1, 0, 1}, {12, 0, 1}).status, PathStatus::complete);
  EXPECT_FALSE(map.position(aboard));
  EXPECT_EQ(map.remove(islands[1]).error().code, ErrorCode::stale_handle);
}

TEST_F(Map, ALinkCanBeAttachedToANavmeshThatIsElsewhere) {
  add_islands();
  const LinkId link = map.add_link({{{3, 0, 1}, {5, 9, 1}}}).value();
  EXPECT_FALSE(map.link_place(link, 1));
  EXPECT_TRUE(map.attach_link(link, 1, *map.locate({21, 0, 1})));
  EXPECT_NEAR(finder.find({1, 0, 1}, {22, 0, 1}).length, 21, 1e-9);
  EXPECT_FALSE(map.attach_link(link, 2, *map.locate({21, 0, 1})));
}

TEST_F(Map, RandomPlacesAreReachableAndEven) {
  add_islands();
  map.add_link({{{3, 0, 1}, {11, 0, 1}}}).value();
  const Place from = *map.locate({2, 0, 2});
  RandomStream random(7);
  constexpr int draws = 8000;
  std::array<int, 25> strips{};
  int inner = 0;
  for (int draw = 0; draw < draws; ++draw) {
    ++strips.at(static_cast<std::size_t>(map.position(*finder.random_place(from, random))->x));
    const double distance = glm::distance(finder.random_place(from, random, 1)->local, from.local);
    ASSERT_LE(distance, 1);
    inner += distance < 0.5 ? 1 : 0;
  }
  for (std::size_t x = 0; x < strips.size(); ++x)
    EXPECT_NEAR(strips[x], x < 14 && x % 10 < 4 ? draws / 8 : 0, 100) << x;
  EXPECT_NEAR(inner, draws / 4.0, 130);
}

TEST_F(Map, DrawsNavmeshesWhereTheyStand) {
  add_islands();
  map.add_link({{{3, 0, 1}, {11, 0, 1}}}).value();
  const DebugShapes shapes = map.draw();
  Box box;
  for (const auto& triangle : shapes.triangles) std::ranges::for_each(triangle.corners, [&](DVec3 at) { box.add(at); });
  EXPECT_EQ(ground(box.max), DVec2(24, 4));
  EXPECT_EQ(shapes.lines.back().to, DVec3(11, 0, 1));
  EXPECT_EQ(shapes.legend.back().text, "Link");
}

}  // namespace
}  // namespace wend::test
