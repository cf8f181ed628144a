#include <gtest/gtest.h>

#include <algorithm>

#include "wend/navmesh/pathfinder.hpp"

namespace wend {
namespace {

FloorPolygon patch(double x0, double z0, double x1, double z1, double y = 0, const std::string& tag = "") {
  return {{{x0, y, z0}, {x1, y, z0}, {x1, y, z1}, {x0, y, z1}}, tag};
}

/// Two halls with a door at z = 1 and a muddy one at z = 9, and an island. A crate shuts the first door and has a top.
Navmesh halls(bool crate) {
  std::vector polygons{patch(0, 0, 4, 10), patch(6, 0, 10, 10), patch(4, 8, 6, 10, 0, "mud"), patch(20, 0, 24, 4)};
  polygons.insert(polygons.begin(), crate ? patch(4.6, 0.6, 5.4, 1.4, 0.7) : patch(4, 0, 6, 2));
  if (crate) std::ranges::reverse(polygons);  // So that no region keeps its number by chance.
  return Navmesh::from_polygons(polygons).value();
}

void swap_in(NavMap& map, MeshId mesh, const Navmesh& navmesh) {
  ASSERT_TRUE(map.replace(mesh, IndexedNavmesh::build(navmesh).value()));
}

TEST(Swap, PathsAreThoseOfAMapThatBeganWithTheNewNavmesh) {
  const Placement placement{{100, 5, -30}, 90};
  NavMap swapped;
  NavMap fresh;
  const MeshId mesh = swapped.add(halls(false), placement).value();
  ASSERT_TRUE(fresh.add(halls(true), placement));
  swap_in(swapped, mesh, halls(true));
  EXPECT_EQ(swapped.placement(mesh), placement);
  EXPECT_EQ(swapped.edition(mesh), 1U);
  EXPECT_EQ(swapped.index_bytes(mesh), fresh.index_bytes(fresh.meshes().front()));

  Pathfinder finder(swapped);
  Pathfinder oracle(fresh);
  RandomStream random(1);
  for (int round = 0; round < 200; ++round) {
    const auto point = [&] { return placement.position + DVec3(10 * random.next(), 0, -10 * random.next()); };
    const DVec3 from = point();
    const DVec3 to = point();
    const PathOptions options{.method = round % 2 == 0 ? PathMethod::fast : PathMethod::shortest, .follow_floor = true};
    ASSERT_EQ(finder.find(from, to, options).points, oracle.find(from, to, options).points);
    for (const Place& place : finder.places()) ASSERT_TRUE(swapped.position(place));
  }
}

TEST(Swap, AnOldPlaceMeansNothingUntilItIsRenewed) {
  NavMap map;
  const MeshId mesh = map.add(halls(false)).value();
  const Place old = map.locate({1, 0, 1}).value();
  const Place in_door = map.locate({4.8, 0, 1}).value();
  swap_in(map, mesh, halls(true));

  RandomStream random(1);
  EXPECT_FALSE(map.position(old) || map.raycast(old, {2, 2}) || map.slide(old, {2, 2}) || map.nearest_wall(old, 9));
  EXPECT_FALSE(Pathfinder(map).random_place(old, random));
  const Place now = map.renew(old).value();
  EXPECT_EQ(now, map.locate({1, 0, 1}));
  EXPECT_EQ(now, map.locate({1, 0, 1}, old));
  EXPECT_EQ(now, map.renew(now));
  EXPECT_TRUE(map.position(map.raycast(now, {9, 1})->place) && map.position(map.slide(now, {2, 2})->place) &&
              map.position(map.nearest_wall(now, 9)->place) &&
              map.position(*Pathfinder(map).random_place(now, random)));

  EXPECT_EQ(map.position(*map.renew(in_door)), DVec3(4, 0, 1));  // The crate's top is nearer.
  EXPECT_FALSE(map.renew(in_door, 0.5));
  ASSERT_TRUE(map.remove(mesh));
  EXPECT_FALSE(map.renew(now));
  EXPECT_EQ(map.replace(mesh, *IndexedNavmesh::build(halls(true))).error().code, ErrorCode::stale_handle);
}

TEST(Swap, APlaceIsNotRenewedThroughAWall) {
  NavMap map;
  const FloorPolygon next_room = patch(0, -3, 10, -0.7);
  const MeshId mesh = map.add(*Navmesh::from_polygons(std::vector{patch(0, 0, 10, 2), next_room})).value();
  const Place old = map.locate({4, 0, 0.1}).value();
  swap_in(map, mesh, *Navmesh::from_polygons(std::vector{patch(0, 0, 2, 2), patch(7, 0, 10, 2), next_room}));
  EXPECT_EQ(map.position(*map.renew(old)), DVec3(2, 0, 0.1));
}

TEST(Swap, ASearchInHandBeginsAgain) {
  NavMap map;
  const MeshId mesh = map.add(halls(false)).value();
  Pathfinder finder(map);
  const DVec3 goal{9, 0, 4};
  finder.start({1, 0, 4}, {&goal, 1}, {.method = PathMethod::fast});
  ASSERT_FALSE(finder.resume(1));
  swap_in(map, mesh, halls(true));
  ASSERT_TRUE(finder.resume(1000));
  EXPECT_NEAR(finder.path().length, 5 + 2 + 5, 1e-9);
}

TEST(Swap, SwitchedVolumesAndBlockedTagsStay) {
  NavMap map;
  const MeshId mesh = map.add(halls(false)).value();
  const std::string volume = map.navmesh(mesh)->markers().front().name;
  map.block(*map.tags().find("mud"), true);
  swap_in(map, mesh, halls(true));
  Pathfinder finder(map);
  EXPECT_EQ(finder.find({1, 0, 1}, {9, 0, 1}).reason, PathReason::forbidden_tag);
  ASSERT_TRUE(map.enable_volume(volume, false));
  swap_in(map, mesh, halls(true));
  EXPECT_EQ(finder.find({1, 0, 1}, {9, 0, 1}).reason, PathReason::arrived);
}

TEST(Swap, ALinkIsLooseWhileItsEndIsCoveredAndRidesItsNavmesh) {
  NavMap map;
  const MeshId mesh = map.add(halls(false)).value();
  const LinkId link = map.add_link({.points = {{5, 0, 1}, {22, 0, 2}}}).value();
  ASSERT_TRUE(map.move(mesh, {{0, 50, 0}}));
  Pathfinder finder(map);
  for (const bool crate : {true, true, false, true, false}) {
    swap_in(map, mesh, halls(crate));
    EXPECT_EQ(map.position(map.link_place(link, 1).value()), DVec3(22, 50, 2));
    EXPECT_EQ(map.link_place(link, 0).has_value(), !crate);
    EXPECT_EQ(finder.find({1, 50, 1}, {23, 50, 3}).reason, crate ? PathReason::no_link : PathReason::arrived);
  }
  EXPECT_EQ(map.position(*map.link_place(link, 0)), DVec3(5, 50, 1));
}

TEST(Swap, TheNewLeapsTakeThePlaceOfTheOld) {
  const Leap drop{{5, 0.7, 1}, {7, 0, 1}, 4, 2, 2, 0, 20, 40, 0.5, 0, 0.7};
  NavMap map;
  const MeshId mesh = map.add(halls(false)).value();
  swap_in(map, mesh, halls(true).with_leaps({drop}).value());
  ASSERT_EQ(map.leap_links(mesh).size(), 1U);
  const LinkId link = map.leap_links(mesh).front();
  EXPECT_EQ(Pathfinder(map).find({5, 0.7, 1}, {9, 0, 1}).status, PathStatus::complete);
  swap_in(map, mesh, halls(false));
  EXPECT_TRUE(map.leap_links(mesh).empty());
  EXPECT_EQ(map.link(link), nullptr);
}

/// The halls for an agent of some radius. The first door is 0.8 m wide and the other 3 m, and an island lies beyond.
SizedNavmesh halls_for(const std::string& name, double r) {
  std::vector polygons{patch(r, r, 4 - r, 10 - r), patch(6 + r, r, 10 - r, 10 - r), patch(4 - r, 7 + r, 6 + r, 10 - r),
                       patch(20 + r, r, 24 - r, 4 - r)};
  if (r < 0.4) polygons.push_back(patch(4 - r, 1 + r, 6 + r, 1.8 - r));
  return {name, Navmesh::from_polygons(polygons, {.agent_radius = r}).value()};
}

TEST(Sizes, EachFindsWhatAMapOfItsOwnFinds) {
  const std::vector sizes{halls_for("small", 0.2), halls_for("large", 0.8)};
  const Navmesh raft = Navmesh::from_polygons(std::vector{patch(12, 0, 18, 4)}).value();
  const std::vector<Link3> links{{.points = {{9.9, 0, 2}, {13, 0, 2}}},
                                 {.points = {{17, 0, 2}, {21, 0, 2}}, .one_way = true},
                                 {.points = {{2, 0, 5}, {22, 0, 3}}, .kind = StepKind::teleport, .cost = 15}};
  const auto furnish = [&](NavMap& map) {
    ASSERT_TRUE(map.add(raft));
    for (const Link3& link : links) ASSERT_TRUE(map.add_link(link));
  };
  NavMap both;
  for (const SizedNavmesh& sized : sizes) ASSERT_TRUE(both.add(sized));
  furnish(both);
  Pathfinder finder(both);
  for (const SizedNavmesh& sized : sizes) {
    NavMap own;
    ASSERT_TRUE(own.add(sized.navmesh));
    furnish(own);
    Pathfinder oracle(own);
    const SizeId size = both.find_size(sized.size).value();
    RandomStream random(2);
    for (int round = 0; round < 300; ++round) {
      const DVec3 from{24 * random.next(), 0, 10 * random.next()};
      const DVec3 to{24 * random.next(), 0, 10 * random.next()};
      const PathMethod method = round % 2 == 0 ? PathMethod::fast : PathMethod::shortest;
      const Path3& path = finder.find(from, to, {.method = method, .filter = {.size = size}});
      ASSERT_EQ(path.points, oracle.find(from, to, {.method = method}).points) << sized.size << round;
      ASSERT_EQ(path.reason, oracle.path().reason);
      ASSERT_EQ(both.locate(from, 1, 1, size).has_value(), own.locate(from, 1, 1).has_value());
      ASSERT_EQ(both.position(*both.nearest(from, 99, {.size = size})), own.position(*own.nearest(from, 99)));
    }
  }
  EXPECT_FALSE(both.find_size("huge"));
  EXPECT_EQ(finder.find({1, 0, 1}, {2, 0, 2}, {.filter = {.size = SizeId{2}}}).reason, PathReason::invalid_request);
}

TEST(Sizes, ALinkServesOnlyTheSizesThatComeUpToIt) {
  NavMap map;
  ASSERT_TRUE(map.add(halls_for("small", 0.2)));
  // In the narrow door, where the large one's floor is 1.5 m off.
  const LinkId link = map.add_link({.points = {{4.7, 0, 1.4}, {22, 0, 2}}}).value();
  const MeshId wide = map.add(halls_for("large", 0.8)).value();
  const SizeId large = *map.find_size("large");
  Pathfinder finder(map);
  EXPECT_EQ(finder.find({2, 0, 2}, {23, 0, 3}).reason, PathReason::arrived);
  EXPECT_EQ(finder.find({2, 0, 2}, {23, 0, 3}, {.filter = {.size = large}}).reason, PathReason::no_link);
  EXPECT_EQ(map.link_place(link, 1, large).value().mesh, wide);

  ASSERT_TRUE(map.attach_link(link, 0, *map.locate({3, 0, 3}, 1, 1, large)));
  EXPECT_EQ(finder.find({2, 0, 2}, {23, 0, 3}, {.filter = {.size = large}}).reason, PathReason::arrived);
  EXPECT_EQ(map.position(*map.link_place(link, 0)), DVec3(4.7, 0, 1.4));
}

TEST(Sizes, AMapHoldsSixteen) {
  NavMap map;
  const Navmesh navmesh = halls(false);
  for (std::size_t size = 0; size < max_sizes; ++size) ASSERT_TRUE(map.add({std::to_string(size), navmesh}));
  EXPECT_TRUE(map.add({"3", navmesh}));
  EXPECT_EQ(map.add({"more", navmesh}).error().code, ErrorCode::limit_exceeded);
  EXPECT_EQ(map.size_names().size(), max_sizes);
}

}  // namespace
}  // namespace wend
