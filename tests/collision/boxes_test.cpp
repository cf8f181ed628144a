#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "collision/box_grid.hpp"
#include "collision/random_shapes.hpp"
#include "support/allocation_count.hpp"
#include "wend/collision/triangle_tree.hpp"

namespace wend::test {
namespace {

const Box person{{-0.25, 0, -0.25}, {0.25, 2, 0.25}};
const Box wall{{2, 0, -5}, {3, 3, 5}};

TEST(Transform, TurnsAboutZThenXThenY) {
  EXPECT_EQ(Transform{.rotation = DVec3(0, 90, 0)}.apply(DVec3(1, 0, 0)), DVec3(0, 0, -1));
  EXPECT_EQ(Transform{.rotation = DVec3(90, 0, 90)}.apply(DVec3(1, 0, 0)), DVec3(0, 0, 1));
  EXPECT_EQ((Transform{{10, 0, 0}, {90, 90, 90}, {2, 1, 1}}.apply(DVec3(1, 0, 0))), DVec3(12, 0, 0));
}

TEST(Transform, BoundsAreThoseOfTheCorners) {
  Dice dice(1);
  for (int round = 0; round < 200; ++round) {
    const Transform transform{dice.point(9), dice.point(400), dice.point(3)};
    const Box box = dice.box(3, 3);
    Box corners;
    for (int corner = 0; corner < 8; ++corner) {
      corners.add(transform.apply(glm::mix(box.min, box.max, glm::bvec3(corner & 1, corner & 2, corner & 4))));
    }
    EXPECT_LT(glm::distance(transform.apply(box).min, corners.min), 1e-12);
    EXPECT_LT(glm::distance(transform.apply(box).max, corners.max), 1e-12);
  }
}

TEST(Boxes, RotatingAndScalingUpdateTheBounds) {
  CollisionScene scene;
  const ColliderId door = *scene.add({ColliderKind::dynamic, {{0, 0, 0}, {2, 2, 0.25}}});
  EXPECT_TRUE(scene.line_of_sight({-1, 1, -3}, {1, 1, -3}));
  ASSERT_TRUE(scene.move(door, {.rotation = {0, 90, 0}, .scale = {2, 1, 1}}));
  EXPECT_EQ(scene.bounds(door), (Box{{0, 0, -4}, {0.25, 2, 0}}));
  EXPECT_FALSE(scene.line_of_sight({-1, 1, -3}, {1, 1, -3}));
}

TEST(Boxes, BadInputIsRefusedAndChangesNothing) {
  CollisionScene scene;
  EXPECT_FALSE(scene.add({.box = Box{}}));
  EXPECT_FALSE(scene.add({.transform = {.rotation = {NAN, 0, 0}}}));
  EXPECT_FALSE(scene.add({.box = {DVec3{-1e300}, DVec3{1e300}}, .transform = {.scale = DVec3{1e300}}}));
  EXPECT_FALSE(scene.add_body({.position = {NAN, 0, 0}}));
  EXPECT_EQ(scene.size(), 0U);

  const ColliderId crate = *scene.add({ColliderKind::dynamic, wall});
  EXPECT_EQ(scene.move(crate, {{2e8, 0, 0}}).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(scene.bounds(crate), wall);
  EXPECT_FALSE(scene.sweep(person, {NAN, 0, 0}));
  EXPECT_TRUE(scene.sweep(person, {1e300, 0, 0}));

  ASSERT_TRUE(scene.remove(crate));
  const ColliderId pillar = *scene.add({});
  EXPECT_EQ(scene.move(pillar, {}).error().code, ErrorCode::invalid_argument);
  EXPECT_EQ(scene.remove(crate).error().code, ErrorCode::stale_handle);
  EXPECT_EQ(scene.set_enabled({}, false).error().code, ErrorCode::stale_handle);
  EXPECT_EQ(scene.find(crate), nullptr);
}

TEST(Boxes, TheLargestBoxIsFound) {
  CollisionScene scene;
  ASSERT_TRUE(scene.add({.box = {DVec3{-max_collision_coordinate}, DVec3{max_collision_coordinate}}}));
  EXPECT_FALSE(scene.line_of_sight({0, 0, 0}, {1, 0, 0}));
}

TEST(Boxes, FiltersChooseByKindLayerAndHandle) {
  CollisionScene scene;
  const ColliderId fixed = *scene.add({.layers = 1});
  const ColliderId dynamic = *scene.add({.kind = ColliderKind::dynamic, .layers = 6});
  const ColliderId trigger = *scene.add({.kind = ColliderKind::trigger});
  ASSERT_TRUE(scene.add({.enabled = false}));
  const auto seen = [&](const ColliderFilter& filter) {
    std::vector<ColliderId> found;
    scene.overlap(person, found, filter);
    return found;
  };
  EXPECT_EQ(seen({}), (std::vector{fixed, dynamic}));
  EXPECT_EQ(seen({.mask = 2}), std::vector{dynamic});
  EXPECT_EQ(seen({.ignore = dynamic}), std::vector{fixed});
  EXPECT_EQ(seen({.fixed = false, .triggers = true}), (std::vector{dynamic, trigger}));
  EXPECT_EQ(seen({.dynamic = false}), std::vector{fixed});
}

TEST(Sweep, StopsAtAWallAndSlidesOverASeam) {
  CollisionScene scene;
  const ColliderId first = *scene.add({.box = wall, .user = 7});
  ASSERT_TRUE(scene.add({.box = moved(wall, {0, 0, 10})}));
  const auto hit = scene.sweep(person, {7, 0, 0});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->share, 0.25);
  EXPECT_EQ(hit->normal, DVec3(-1, 0, 0));
  EXPECT_EQ(hit->collider, first);
  EXPECT_EQ(hit->user, 7U);

  const Box leaning = moved(person, {1.75 + 1e-12, 0, 0});
  EXPECT_FALSE(scene.sweep(leaning, {1e-15, 0, 9}));
  EXPECT_FALSE(scene.sweep(leaning, {-1, 0, 0}));
  EXPECT_EQ(scene.sweep(leaning, {1e-9, 0, 0}).value().share, 0);
}

TEST(Sweep, ABoxThatStartsInsideMayOnlyLeave) {
  CollisionScene scene;
  ASSERT_TRUE(scene.add({.box = wall}));
  const Box stuck = moved(person, {2, 0, 0});
  EXPECT_EQ(push_out(stuck, wall), DVec3(-0.25, 0, 0));
  EXPECT_EQ(push_out(moved(person, {2.5, 2.875, 0}), wall), DVec3(0, 0.125, 0));
  EXPECT_EQ(push_out(moved(person, {1.75, 0, 0}), wall), DVec3(0));
  EXPECT_EQ(scene.sweep(stuck, {1, 0, 0}).value().normal, DVec3(-1, 0, 0));
  EXPECT_FALSE(scene.sweep(stuck, {-1, 0, 1}));
}

TEST(Sight, PassesNoSeamOrFlatBoxButMayRestOnOne) {
  CollisionScene scene;
  const ColliderId left = *scene.add({.box = wall});
  ASSERT_TRUE(scene.add({.box = moved(wall, {0, 0, 10})}));
  ASSERT_TRUE(scene.add({.box = {{-9, 0, -9}, {-9, 3, 9}}}));
  ASSERT_TRUE(scene.add({.box = {{-20, -1, -20}, {20, 0, 20}}}));
  EXPECT_FALSE(scene.line_of_sight({0, 1, 5}, {9, 1, 5}));
  EXPECT_FALSE(scene.line_of_sight({0, 1, 0}, {-10, 1, 0}));
  EXPECT_EQ(scene.cast({0, 1, 0}, {-18, 1, 0}).value().share, 0.5);
  EXPECT_TRUE(scene.line_of_sight({0, 0, 0}, {1, 0, 0}));
  EXPECT_TRUE(scene.line_of_sight({0, 1, 0}, {2, 1, 0}));
  EXPECT_FALSE(scene.line_of_sight({0, 1, 0}, {3, 1, 0}));
  EXPECT_TRUE(scene.line_of_sight({0, 1, 0}, {2.5, 1, 0}, {.ignore = left}));
  EXPECT_FALSE(scene.cast({2.5, 1, 0}, {4, 1, 0}));
}

/// Boxes of very different sizes, some of which have since been moved or removed.
std::vector<ColliderId> scatter(CollisionScene& scene, Dice& dice) {
  std::vector<ColliderId> ids;
  for (int count = 0; count < 900; ++count) {
    ids.push_back(*scene.add({ColliderKind::dynamic, dice.box(20, count % 90 == 0 ? 20 : 2)}));
    const std::size_t some = dice.below(ids.size());
    if (count % 3 == 0) must(scene.move(ids[some], {dice.point(5), dice.point(90)}));
    if (count % 7 != 6) continue;
    must(scene.remove(ids[some]));
    ids.erase(ids.begin() + static_cast<std::ptrdiff_t>(some));
  }
  std::ranges::sort(ids);
  return ids;
}

TEST(Boxes, QueriesMatchASearchOfEveryBox) {
  int hits = 0;
  for (int seed = 0; seed < seed_count(); ++seed) {
    Dice dice(seed);
    CollisionScene scene;
    const std::vector<ColliderId> ids = scatter(scene, dice);
    std::vector<ColliderId> found;
    for (int round = 0; round < 40; ++round) {
      const bool ray = round % 2 == 0;
      const Box box = dice.box(20, ray ? 0 : 2);
      const DVec3 motion = dice.point(round % 3 == 0 ? 30 : 4);
      std::vector<ColliderId> touching;
      double first = 2;
      for (const ColliderId id : ids) {
        const Box obstacle = scene.bounds(id);
        const auto depth_at = [&](double time) { return depth(moved(box, motion * time), obstacle); };
        if (depth_at(0) >= 0) touching.push_back(id);
        if (depth_at(0) < -glm::length(motion)) continue;
        if (const DVec2 peak = peak_of(depth_at); peak.y > 0) first = std::min(first, crossing_of(depth_at, 0, peak.x));
      }
      scene.overlap(box, found);
      ASSERT_EQ(found, touching) << "seed " << seed;
      ASSERT_TRUE(!ray || scene.line_of_sight(box.min, box.min + motion) == (first == 2)) << "seed " << seed;
      if (!touching.empty()) continue;
      const auto hit = ray ? scene.cast(box.min, box.min + motion) : scene.sweep(box, motion);
      ASSERT_NEAR(hit ? hit->share : 2, first, 1e-9) << "seed " << seed;
      if (!hit) continue;
      ++hits;
      ASSERT_LT(depth(moved(box, motion * hit->share + hit->normal * 1e-7), scene.bounds(hit->collider)), -0.9e-7);
    }
  }
  EXPECT_GT(hits, 0);
}

TEST(BoxGrid, WorkDoesNotGrowWithTheNumberOfBoxes) {
  const auto work_among = [](std::uint32_t side) {
    collision::BoxGrid grid;
    for (std::uint32_t item = 0; item < side * side; ++item) {
      const DVec3 corner(item % side * 3, 0, static_cast<std::uint32_t>(item / side) * 3);
      grid.place(item, {corner, corner + (item % 2 == 0 ? 0.75 : 2.5)});
    }
    return grid.search(moved(person, {20, 0, 20}), {6, 0, 5}, [](std::uint32_t /*item*/) {});
  };
  EXPECT_LT(work_among(40), 40U * 40 / 4);
  EXPECT_EQ(work_among(400), work_among(40));
}

TEST(Boxes, WarmedUpCallsAllocateNothing) {
  Dice dice(3);
  CollisionScene scene;
  const std::vector<ColliderId> ids = scatter(scene, dice);
  const ColliderId trigger = *scene.add({ColliderKind::trigger});
  const BodyId body = *scene.add_body({person, {-5, 0, 0}});
  const std::vector<TriangleTree::Triangle> floor{{{{-9, 0, -9}, {0, 0, 9}, {9, 0, -9}}}};
  const TriangleTree level = *TriangleTree::build(floor);
  std::vector<ColliderId> found;
  EXPECT_EQ(count_allocations([&] { found.reserve(ids.size()); }), 1U);
  std::size_t events = 0;
  const auto step = [&] {
    must(scene.move(ids[dice.below(ids.size())], {dice.point(500), dice.point(90), dice.point(9)}));
    must(scene.move(trigger, {dice.point(0.1)}));
    must(scene.move_body(body, {5, 0, 0}));
    must(scene.move_body(body, {-5, 0, 0}));
    must(scene.set_enabled(trigger, false));
    must(scene.set_enabled(trigger, true));
    events += scene.take_events().size();
    scene.overlap(dice.box(20, 5), found);
    (void)scene.sweep(person, dice.point(20));
    (void)scene.line_of_sight(dice.point(2), dice.point(2), {}, &level);
    (void)level.sweep(person, dice.point(9));
  };
  step();
  EXPECT_EQ(count_allocations([&] {
              for (int round = 0; round < 200; ++round) step();
            }),
            0U);
  EXPECT_EQ(events, 201U * 4);
}

TEST(Boxes, ThreadsMayQueryAtOnce) {
  Dice dice(4);
  CollisionScene scene;
  scatter(scene, dice);
  const auto total_time = [&scene] {
    Dice own(5);
    double total = 0;
    for (int round = 0; round < 500; ++round) {
      const Box box = own.box(20, 1);
      total += scene.sweep(box, own.point(9)).value_or(ColliderHit{}).share;
    }
    return total;
  };
  double theirs = 0;
  std::thread other([&] { theirs = total_time(); });
  const double ours = total_time();
  other.join();
  EXPECT_GT(ours, 0);
  EXPECT_EQ(ours, theirs);
}

TEST(Boxes, AreDrawnAsOutlinesWithALegend) {
  CollisionScene scene;
  ASSERT_TRUE(scene.add({.box = wall}));
  ASSERT_TRUE(scene.add({.kind = ColliderKind::trigger, .enabled = false}));
  DebugShapes shapes;
  scene.draw(shapes);
  double length = 0;
  for (const DebugShapes::Line& line : shapes.lines) length += glm::distance(line.from, line.to);
  EXPECT_EQ(length, 4 * (1 + 3 + 10));
  ASSERT_EQ(shapes.legend.size(), 1U);
  EXPECT_EQ(shapes.legend[0].text, "static box");
}

}  // namespace
}  // namespace wend::test
