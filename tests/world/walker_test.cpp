#include <limits>

#include "wend/bake/bake.hpp"
#include "world/floors.hpp"

namespace wend::test {
namespace {

using Kind = WalkNote::Kind;

struct Walk {
  Walk(const Navmesh& navmesh, DVec3 start, const WalkerSettings& settings = {})
      : mesh(map.add(navmesh).value()), walker(Walker::create(map, start, settings).value()) {}

  DVec3 go(WalkInput input, double seconds, double pace = tick) {
    for (double left = seconds; left > 1e-9; left -= pace) {
      EXPECT_TRUE(walker.step(map, input, std::min(pace, left), around, &notes));
      input.jump = false;
    }
    return walker.position();
  }
  void add_box(const Box& box) {
    EXPECT_TRUE(boxes.add({.box = box}));
    around.boxes = &boxes;
  }
  [[nodiscard]] long count(Kind kind) const {
    return std::count_if(notes.begin(), notes.end(), [&](const WalkNote& note) { return note.kind == kind; });
  }
  [[nodiscard]] double peak() const {
    double most = -1e9;
    for (const WalkNote& note : notes) most = std::max(most, note.position.y);
    return most;
  }

  NavMap map;
  MeshId mesh;
  Walker walker;
  CollisionScene boxes;
  Surroundings around;
  std::vector<WalkNote> notes;
};

Navmesh hall() { return floors({{0, 0, 20, 20}}); }
/// A ledge at x = 4, a floor from x = 4.6, and a cellar under both.
Navmesh ledge(double height) { return floors({{0, 0, 4, 20, height, true}, {4.6, 0, 40, 20}, {0, 0, 40, 20, -5}}); }

class AtAnyPace : public testing::TestWithParam<double> {};
INSTANTIATE_TEST_SUITE_P(Walker, AtAnyPace, testing::ValuesIn(paces));

TEST_P(AtAnyPace, CrossesPortalsAndStepsAtItsSpeed) {
  Walk walk(floors({{0, 0, 2, 2}, {2, 0, 4, 2, 0.3}, {4, 0, 30, 2, 0.6}}), {1, 0, 1});
  EXPECT_TRUE(near(walk.go({{1, 0}}, 2, GetParam()), {7, 0.6, 1}));
  EXPECT_TRUE(near(walk.walker.velocity(), {3, 0, 0}));
  EXPECT_TRUE(near(walk.go({{1e300, 0}, true}, 2, GetParam()), {23, 0.6, 1}));
  EXPECT_TRUE(near(walk.go({{-0.5, 0}}, 13, GetParam()), {3.5, 0.3, 1}));
  EXPECT_EQ(walk.count(Kind::landed), 0);
}

TEST_P(AtAnyPace, SlidesAlongAWallAndRestsInTheCorner) {
  Walk walk(floors({{0, 0, 3, 2}, {3, 0, 9, 2}}), {1, 0, 1});
  EXPECT_TRUE(near(walk.go({{0.6, 0.8}}, 2, GetParam()), {1 + 0.6 * 6, 0, 2}, 1e-3));
  EXPECT_TRUE(near(walk.go({{0.6, 0.8}}, 4, GetParam()), {9, 0, 2}));
}

TEST_P(AtAnyPace, RestsInAnAcuteCornerAndLeavesIt) {
  Walk walk(Navmesh::create({{.corners = {{0, 0}, {10, 0.3}, {0, 1}}}}).value(), {1, 0, 0.5});
  EXPECT_TRUE(near(walk.go({{1, 0.2}}, 6, GetParam()), {10, 0, 0.3}));
  for (int step = 0; step < 20; ++step) ASSERT_TRUE(near(walk.go({{1, 0.2}}, GetParam(), GetParam()), {10, 0, 0.3}));
  EXPECT_TRUE(near(walk.go({{-1, 0}}, 2, GetParam()), {4, 0, 0.3}));
}

TEST_P(AtAnyPace, JumpsOnAParabola) {
  Walk walk(hall(), {1, 0, 1});
  const double launch = std::sqrt(2 * 20 * 2.0);
  EXPECT_TRUE(near(walk.go({{1, 0}, false, true}, 0.7, GetParam()), {3.1, launch * 0.7 - 10 * 0.49, 1}));
  walk.go({.jump = true}, 1, GetParam());
  EXPECT_NEAR(walk.peak(), 2, 1e-6);
  EXPECT_EQ(walk.count(Kind::jumped), 1);
  ASSERT_EQ(walk.count(Kind::landed), 1);
  for (const WalkNote& note : walk.notes) EXPECT_NEAR(note.speed, note.kind == Kind::landed ? launch : 0, 1e-6);
}

TEST_P(AtAnyPace, NeverPassesAThinWallOrAThinBox) {
  Walk walk(floors({{0, 0, 5, 5}, {5.01, 0, 9, 5}}), {1, 0, 1}, {.sprint_speed = 1000});
  EXPECT_TRUE(near(walk.go({{1, 0}, true, true}, 2, GetParam()), {5, 0, 1}));
  walk.add_box({{2, 0, -1}, {2, 9, 6}});
  EXPECT_TRUE(near(walk.go({{-1, 0}, true, true}, 2, GetParam()), {2.3, 0, 1}));
}

TEST_P(AtAnyPace, BumpsItsHeadOnAFloorABoxOrATriangle) {
  const WalkerSettings high{.jump_height = 50};
  Walk floor(floors({{0, 0, 5, 5}, {0, 0, 5, 5, 2.5, true}}), {1, 0, 1}, high);
  Walk box(hall(), {1, 0, 1}, high);
  Walk triangle(hall(), {1, 0, 1}, high);
  const Box lid{{0, 2.5, 0}, {5, 2.6, 5}};
  const auto level = solid(lid);
  box.add_box(lid);
  triangle.around.level = level.get();
  for (Walk* walk : {&floor, &box, &triangle}) {
    EXPECT_TRUE(near(walk->go({.jump = true}, 2, GetParam()), {1, 0, 1}));
    EXPECT_NEAR(walk->peak(), 0.7, 1e-4);
  }
}

TEST_P(AtAnyPace, WalksOffALedgeWithoutLosingSpeed) {
  Walk walk(ledge(2), {1, 2, 1});
  EXPECT_TRUE(near(walk.go({{1, 0}}, 2, GetParam()), {7, 0, 1}));
  EXPECT_EQ(walk.count(Kind::landed), 1);
}

TEST_P(AtAnyPace, IsNeverLostInTheGapUnderALedge) {
  for (const double height : {0.4, 1.0, 3.0, 20.0}) {
    for (const double then : {-1.0, 0.0, 0.05}) {
      Walk walk(ledge(height), {3.999, height, 1});
      walk.go({{0.1, 0}}, 0.01, GetParam());
      const DVec3 end = walk.go({{then, 0}, then < 0}, 4, GetParam());
      EXPECT_TRUE(walk.walker.grounded());
      EXPECT_NEAR(end.y, 0, 1e-9) << height << " " << then;
      EXPECT_GE(end.x, 4.6 - 1e-6);
    }
  }
}

TEST_P(AtAnyPace, LandsOnTheLedgeOrItsFootWhereverAJumpEnds) {
  for (int start = 0; start < 40; ++start) {
    Walk walk(ledge(1), {4, 1, 1});
    walk.go({{1, 0}, false, true}, start * 0.01 + 0.001, GetParam());
    const DVec3 end = walk.go({}, 2, GetParam());
    EXPECT_TRUE(end.y == 1 ? end.x <= 4 + 1e-6 : end.y == 0 && end.x >= 4.6 - 1e-6) << start << " " << end.y;
    EXPECT_EQ(walk.count(Kind::landed), 1);
  }
}

TEST_P(AtAnyPace, JumpsOnToAPlatformOnlyIfItIsLowEnough) {
  Walk low(ledge(1.5), {5, 0, 1});
  EXPECT_NEAR(low.go({{-1, 0}, false, true}, 1, GetParam()).y, 1.5, 1e-9);
  Walk high(ledge(2.5), {5, 0, 1});
  EXPECT_TRUE(near(high.go({{-1, 0}, false, true}, 2, GetParam()), {4.6, 0, 1}));
}

TEST_P(AtAnyPace, JumpsOnToAFloatingPlatformButNotThroughABalconysWall) {
  for (const bool open : {true, false}) {
    Walk walk(floors({{0, 0, 20, 5}, {3, 0, 9, 5, 2.1, open}}), {2.5, 0, 1});
    walk.go({{1, 0}, false, true}, 1.5, GetParam());
    EXPECT_NEAR(walk.go({}, 1).y, open ? 2.1 : 0, 1e-9);
  }
}

TEST_P(AtAnyPace, JumpsAChasmOrFallsOutAndIsPutBack) {
  const Navmesh chasm = floors({{0, 0, 4, 4, 0, true}, {9, 0, 20, 4}});
  Walk leap(chasm, {4, 0, 1});
  EXPECT_TRUE(near(leap.go({{1, 0}, true, true}, 1, GetParam()), {12, 0, 1}));
  Walk drop(chasm, {3.9, 0, 1});
  drop.go({{1, 0}}, 0.1, GetParam());
  EXPECT_TRUE(near(drop.go({}, 4, GetParam()), {3.95, 0, 1}, 0.06));
  EXPECT_EQ(drop.count(Kind::fell_out), 1);
}

TEST_P(AtAnyPace, SlidesAlongARowOfBoxesAndStandsOnThem) {
  Walk walk(hall(), {1, 0, 1});
  for (const double x : {0, 2, 4, 6}) walk.add_box({{x, 0, 2}, {x + 2, 1, 4}});
  EXPECT_TRUE(near(walk.go({{0.6, 0.8}}, 2, GetParam()), {4.6, 0, 1.7}, 1e-3));
  walk.go({{0, 1}, false, true}, 0.5, GetParam());
  EXPECT_NEAR(walk.go({}, 1, GetParam()).y, 1, 1e-9);
  EXPECT_TRUE(walk.walker.grounded());
  EXPECT_NEAR(walk.go({{0, 1}}, 2, GetParam()).y, 0, 1e-9);
}

TEST(Walker, StepsOverALowBox) {
  Walk walk(hall(), {1, 0, 1});
  walk.add_box({{3, 0, 0}, {5, 0.3, 4}});
  EXPECT_TRUE(near(walk.go({{1, 0}}, 1), {4, 0.3, 1}));
  EXPECT_TRUE(near(walk.go({{1, 0}}, 1), {7, 0, 1}));
}

TEST(Walker, MayJumpOnlyWithinCoyoteTime) {
  for (const double late : {0.08, 0.12}) {
    Walk walk(ledge(9), {3.9999, 9, 1});
    walk.go({{1, 0}}, late, 0.001);
    walk.go({.jump = true}, tick);
    walk.go({.jump = true}, tick);
    EXPECT_EQ(walk.count(Kind::jumped), late < 0.1 ? 1 : 0);
  }
}

TEST(Walker, FallsNoFasterThanItsCap) {
  Walk walk(ledge(100), {4, 100, 1}, {.max_fall_speed = 10});
  walk.go({{1, 0}}, 1e-6);
  EXPECT_NEAR(walk.go({{1, 0}}, 3).y, 100 - 2.5 - 2.5 * 10, 1e-6);
  EXPECT_EQ(walk.walker.velocity().y, -10);
}

TEST(Walker, ALedgeHoldsAWalkerThatKeepsToTheFloorOrIsPushed) {
  Walk walk(ledge(2), {1, 2, 1});
  EXPECT_TRUE(near(walk.go({.wish = {1, 0}, .keep_to_floor = true}, 2), {4, 2, 1}));
  ASSERT_TRUE(walk.walker.push(walk.map, {5, 1}));
  EXPECT_TRUE(near(walk.walker.position(), {4, 2, 2}));
}

TEST(Walker, AnOpenEdgeAgainstAWallIsAWall) {
  for (const double top : {1.0, 6.0}) {
    Walk walk(floors({{0, 0, 4, 4, 0, true}, {4.6, 0, 9, 4, top}}), {1, 0, 1});
    EXPECT_TRUE(near(walk.go({{1, 0}}, 2), {4, 0, 1}));
  }
  Walk walk(floors({{0, 0, 4, 4, 1, true}, {4.7, 0, 9, 4}}), {1, 1, 1});
  const auto wall = solid({{4.3, 0, -1}, {4.4, 9, 5}});
  walk.around.level = wall.get();
  EXPECT_TRUE(near(walk.go({{1, 0}}, 2), {4, 1, 1}));
  EXPECT_TRUE(near(walk.go({{1, 0}, true, true}, 2), {4, 1, 1}));
}

TEST(Walker, FindsTheFootOfASlopingCliff) {
  Walk walk(floors({{0, 0, 4, 9, 3, true}, {6, 0, 20, 9}}), {3.99, 3, 4});
  walk.go({{0.1, 0}}, 0.1);
  EXPECT_TRUE(near(walk.go({}, 2), {6, 0, 4}));
}

TEST(Walker, KeepsOffBlockedAndImpassableGround) {
  Walk walk(floors({{0, 0, 4, 2}, {4, 0, 5, 2}, {5, 0, 20, 2}},
                   {{MarkerKind::tag_volume, "gate", "door", {{4, -1, 0}, {5, 2, 2}}}}),
            {1, 0, 1});
  const Tag door = *walk.map.tags().find("door");
  walk.map.block(door, true);
  EXPECT_TRUE(near(walk.go({{1, 0}, true, true}, 2), {4, 0, 1}));
  walk.map.block(door, false);
  EXPECT_TRUE(near(walk.go({{1, 0}}, 1), {7, 0, 1}));
  CostProfile costs;
  ASSERT_TRUE(costs.set(door, impassable));
  walk.around.costs = &costs;
  EXPECT_TRUE(near(walk.go({{-1, 0}}, 2), {5, 0, 1}));
}

TEST(Walker, RidesANavmeshThatMovesAndTurnsEvenInAJump) {
  Walk walk(hall(), {2, 0, 1});
  ASSERT_TRUE(walk.walker.face({1, 0}));
  ASSERT_TRUE(walk.map.move(walk.mesh, {{10, 5, 0}, 90}));
  EXPECT_TRUE(near(walk.go({}, tick), {11, 5, -2}));
  EXPECT_NEAR(walk.walker.facing().y, -1, 1e-12);
  walk.go({.jump = true}, 0.2);
  ASSERT_TRUE(walk.map.move(walk.mesh, {{0, 50, 0}, 0}));
  EXPECT_TRUE(near(walk.go({}, 1), {2, 50, 1}));
}

TEST(Walker, FallsWhenItsNavmeshIsRemoved) {
  Walk walk(floors({{0, 0, 4, 4, 3}}), {1, 3, 1});
  ASSERT_TRUE(walk.map.add(hall()));
  ASSERT_TRUE(walk.map.remove(walk.mesh));
  EXPECT_TRUE(near(walk.go({}, 0.5), {1, 3 - 2.5, 1}));
  EXPECT_TRUE(near(walk.go({}, 0.5), {1, 0, 1}));
}

TEST(Walker, ClimbsOnAndOffABakedPlatformFromEverySide) {
  Level level;
  const Box block{{-2, 0, -2}, {2, 1.2, 2}};
  for (const Box& box : {Box{{-9, -1, -9}, {9, 0, 9}}, block}) {
    LevelObject& object = level.objects.emplace_back();
    for (const auto& corners : faces_of(box)) object.triangles.push_back({corners});
  }
  level.objects.push_back({.role = Role::platform, .box = {{-3, 1, -3}, {3, 2, 3}}});
  const Navmesh navmesh = bake(level).value().navmesh;
  const auto triangles = solid(block);
  for (int way = 0; way < 72; ++way) {
    const DVec2 out{std::cos(way * 0.0873), std::sin(way * 0.0873)};
    Walk walk(navmesh, {0, 1.2, 0}, {.speed = 1});
    if (way % 2 == 1) walk.around.level = triangles.get();
    while (walk.walker.grounded()) walk.go({out}, tick);
    EXPECT_NEAR(walk.go({}, 1).y, 0, 0.05) << way;
    walk.go({-out, true, true}, 0.4);
    EXPECT_NEAR(walk.go({}, 1).y, 1.2, 0.05) << way;
    EXPECT_EQ(walk.count(Kind::fell_out), 0);
  }
}

TEST(Walker, RefusesBadInputAndStaysAsItWas) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  Walk walk(hall(), {1, 0, 1});
  EXPECT_FALSE(walk.walker.step(walk.map, {{nan, 0}}, tick));
  for (const double seconds : {nan, -1.0, 61.0}) EXPECT_FALSE(walk.walker.step(walk.map, {{1, 0}}, seconds));
  EXPECT_FALSE(walk.walker.push(walk.map, {nan, 0}));
  EXPECT_FALSE(walk.walker.face({0, 0}));
  EXPECT_FALSE(walk.walker.teleport(walk.map, DVec3{nan}));
  EXPECT_FALSE(walk.walker.stand_at(walk.map, Place{}));
  EXPECT_EQ(walk.walker.teleport(walk.map, {1, 9, 1}).error().message,
            "no floor is within 1.8 m of (1, 9, 1): the nearest is at (1.00, 0.00, 1.00)");
  EXPECT_EQ(walk.walker.set_settings({.gravity = 0}).error().message, "gravity is 0, and must be from 0.1 to 1000");
  EXPECT_TRUE(near(walk.walker.position(), {1, 0, 1}, 0));
}

}  // namespace
}  // namespace wend::test
