// Locating, sight, boxes and the walker, against brute force and the floating-point layers.

#include <algorithm>
#include <string>

#include "console/levels.hpp"
#include "support/seeds.hpp"
#include "world/floors.hpp"

namespace wend::test {
namespace {

constexpr double frame = 1.0 / 30;

Place place_of(const NavMap& map, const WendPlace& place) {
  return {map.nearest(world(place))->mesh, static_cast<uint32_t>(place.region), world(place)};
}

/// Walks by a world offset a step, and returns all that happened.
uint32_t walk(WendWalker& walker, const WendScene& scene, DVec2 stride, int steps, uint32_t asked = 0) {
  uint32_t events = 0;
  for (; steps > 0; --steps) events |= wend_walker_step(&walker, &scene, -fixed(stride.x), fixed(stride.y), asked);
  return events;
}

Collider crate(DVec3 min, DVec3 max, ColliderKind kind = ColliderKind::fixed) { return {kind, {min, max}}; }

TEST(ConsoleFloor, LocatesAsAScanOfEveryRegionDoes) {
  for (int seed = 0; seed < seed_count(4); ++seed) {
    const Navmesh navmesh = some_level(seed);
    for (const Format format : formats) {
      const Opened opened(navmesh, format);
      Random random(seed);
      for (int round = 0; round < 1000; ++round) {
        WendVec3 point = opened.anywhere(random).position;
        const WendVec3 offset = fixed(random.within(2));
        point = {point.x + offset.x * (round % 2), point.y + offset.y, point.z + offset.z * (round % 2)};
        const int32_t below = fixed(random.between(0, 4));
        const int32_t above = fixed(random.between(0, 2));
        int32_t best = WEND_NONE;
        int32_t least = INT32_MAX;
        for (int32_t region = 0; region < opened.level.region_count; ++region) {
          if (!opened.holds(region, point.x, point.z)) continue;
          const int32_t drop = wend_floor_height(&opened.level, region, point.x, point.z) - point.y;
          if (drop > below || -drop > above || std::abs(drop) >= least) continue;
          least = std::abs(drop);
          best = region;
        }
        WendPlace place{{}, WEND_NONE};
        ASSERT_EQ(wend_locate(&opened.level, &point, below, above, &place), best != WEND_NONE);
        ASSERT_EQ(place.region, best);
      }
    }
  }
}

TEST(ConsoleFloor, SnapsAndCastsAsTheMapDoes) {
  for (int seed = 0; seed < seed_count(4); ++seed) {
    const Navmesh navmesh = some_level(seed);
    const NavMap map = map_of(navmesh);
    for (const Format format : formats) {
      const Opened opened(navmesh, format);
      Random random(seed);
      for (int round = 0; round < 600; ++round) {
        const WendPlace from = opened.middle(random.below(opened.level.region_count));
        const WendVec3 to = fixed(world(from) + random.within(6) * DVec3(1, 0.05, 1));
        const FloorHit hit = map.raycast(place_of(map, from), ground(world(to))).value();
        WendPlace end;
        const bool clear = wend_raycast(&opened.scene, &from, to.x, to.z, &end);
        ASSERT_TRUE(opened.holds(end));
        // The map lets a ray shave a corner, and the exact tests do not.
        const std::vector<DVec2>& corners = navmesh.regions()[static_cast<std::size_t>(end.region)].corners;
        if (std::ranges::none_of(corners, [&](DVec2 at) { return glm::distance(at, ground(world(end))) < 0.001; })) {
          ASSERT_EQ(clear, !hit.blocked);
          ASSERT_LT(glm::length(ground(world(end) - hit.place.local)), 0.002);
        }

        const auto nearest = map.nearest(world(to), 1);
        const bool found = wend_nearest(&opened.level, &to, fixed(1.2), &end);
        ASSERT_TRUE(found || !nearest);
        if (!found) continue;
        ASSERT_TRUE(opened.holds(end));
        const double least = glm::distance(map.nearest(world(to))->local, world(to));
        ASSERT_LT(glm::distance(world(end), world(to)), 1.2 * least + unit);
      }
    }
  }
}

TEST(ConsoleFloor, SeesNeitherThroughBoxesNorBetweenStoreys) {
  const Navmesh navmesh = floors({{0, 0, 5, 9}, {5, 0, 9, 9}, {0, 0, 9, 4, 3}});
  const Opened opened(navmesh, Format::console, {.boxes = {crate({4, 0, 6}, {5, 1, 9})}});
  const auto sees = [&](DVec3 from, DVec3 to, double eyes) {
    const WendPlace places[] = {opened.at(from), opened.at(to)};
    return wend_line_of_sight(&opened.scene, places, places + 1, fixed(eyes));
  };
  EXPECT_TRUE(sees({1, 0, 1}, {8, 0, 2}, 0.5));
  EXPECT_FALSE(sees({1, 0, 1}, {8, 3, 2}, 0.5));
  EXPECT_FALSE(sees({1, 0, 7}, {8, 0, 7}, 0.5));
  EXPECT_TRUE(sees({1, 0, 7}, {8, 0, 7}, 1.5));
}

TEST(ConsoleBoxes, TurnAndStopSegmentsAsTheCollisionSceneDoes) {
  Random random(1);
  int hits = 0;
  for (int round = 0; round < 40 * seed_count(); ++round) {
    CollisionScene reference;
    std::vector<WendBox> boxes;
    for (uint16_t index = 0; index < 6; ++index) {
      const Box shape{-glm::abs(random.within(2)), glm::abs(random.within(2))};
      const Transform transform{random.within(5), random.within(180)};
      int32_t rotation[9];
      for (int column = 0; column < 3; ++column) {
        DVec3 axis{0};
        axis[column] = column == 2 ? 1 : -1;
        const DVec3 turned = Transform{.rotation = transform.rotation}.apply(axis) * DVec3(-4096, -4096, 4096);
        for (int row = 0; row < 3; ++row) rotation[3 * row + column] = static_cast<int32_t>(std::lround(turned[row]));
      }
      WendBox box{{},
                  {fixed({shape.max.x, shape.max.y, shape.min.z}), fixed({shape.min.x, shape.min.y, shape.max.z})},
                  0,
                  0,
                  1};
      const WendVec3 position = fixed(transform.position);
      wend_box_place(&box, &position, rotation);
      Box bounds;
      bounds.add(world(box.bounds.min));
      bounds.add(world(box.bounds.max));
      ASSERT_TRUE(near(bounds.min, transform.apply(shape).min, 0.001));
      ASSERT_TRUE(near(bounds.max, transform.apply(shape).max, 0.001));
      boxes.push_back(box);
      ASSERT_TRUE(reference.add({.box = bounds, .user = index}));
    }
    const WendScene scene{nullptr, boxes.data(), 6};
    const WendVec3 ends[] = {fixed(random.within(8)), fixed(random.within(8))};
    const auto hit = reference.cast(world(ends[0]), world(ends[1]));
    ASSERT_EQ(wend_cast_boxes(&scene, ends, ends + 1), hit ? static_cast<int32_t>(hit->user) : WEND_NONE);
    hits += hit ? 1 : 0;
  }
  EXPECT_GT(hits, 10 * seed_count());
}

TEST(ConsoleBoxes, TriggersReportEachEntryAndExitOnce) {
  const Opened opened(floors({{0, 0, 20, 4}}), Format::console,
                      {.boxes = {crate({4, 0, 0}, {6, 1, 4}, ColliderKind::trigger),
                                 crate({10, 0, 0}, {10, 1, 4}, ColliderKind::trigger),
                                 crate({0, 1.9, 0}, {20, 3, 4}, ColliderKind::trigger)}});
  WendScene scene = opened.scene;
  WendWalker walker = opened.walker(opened.at({1, 0, 2}));
  uint32_t inside[WEND_TRIGGER_WORDS(3)] = {};
  const auto go = [&](double distance, int32_t capacity = 4) {
    const WendVec3 from = walker.place.position;
    walk(walker, scene, {distance, 0}, 1);
    WendTriggerEvent events[4];
    const int32_t count = wend_triggers(&scene, &walker, &from, inside, events, capacity);
    std::string log;
    for (int32_t i = 0; i < count; ++i) log += (events[i].entered ? "+" : "-") + std::to_string(events[i].box);
    return log;
  };
  EXPECT_EQ(go(2.69), "");
  EXPECT_EQ(go(0.02), "+0");
  EXPECT_EQ(go(1), "");
  EXPECT_EQ(go(10), "-0+1-1");
  EXPECT_EQ(go(-10, 0), "");
  EXPECT_EQ(go(0), "+0");
  scene.ignored_layers = 1;
  EXPECT_EQ(go(0), "-0");
}

TEST(ConsoleWalker, StepsWithinAStrideOfTheFloatingPointWalker) {
  double total = 0;
  int count = 0;
  int blocked = 0;
  for (int seed = 0; seed < seed_count(4); ++seed) {
    const Navmesh navmesh = some_level(seed);
    const NavMap map = map_of(navmesh);
    const Opened opened(navmesh, formats[seed / 2 % 2], {.marker_triggers = false});
    Random random(seed);
    for (int round = 0; round < 100; ++round) {
      WendWalker walker = opened.walker(opened.middle(random.below(opened.level.region_count)));
      Walker reference = Walker::create(map, world(walker.place)).value();
      const DVec2 wish = glm::normalize(ground(random.within(1)));
      for (int step = 0; step < 60; ++step, ++count) {
        ASSERT_TRUE(reference.stand_at(map, place_of(map, walker.place)));
        ASSERT_TRUE(reference.step(map, {.wish = wish, .keep_to_floor = true}, frame));
        const bool met_wall = walk(walker, opened.scene, wish * 0.1, 1, WEND_KEEP_TO_FLOOR) != 0;
        const double error = glm::length(ground(world(walker.place) - reference.position()));
        ASSERT_LT(error, met_wall ? 0.1 : 0.0001) << "seed " << seed << " round " << round << " step " << step;
        if (!met_wall) {
          ASSERT_NEAR(world(walker.place).y, reference.position().y, 0.6 * unit);
        }
        total += error;
        blocked += met_wall ? 1 : 0;
      }
    }
  }
  EXPECT_GT(blocked, count / 4);
  EXPECT_LT(total / count, 0.001);
}

TEST(ConsoleWalker, JumpsAndFallsAsTheFloatingPointWalkerDoes) {
  const Navmesh navmesh = floors({{0, 0, 3, 3, 8, true}, {-20, -20, 20, 20}});
  const NavMap map = map_of(navmesh);
  for (const Format format : formats) {
    for (const int jump_at : {-1, 0, 16}) {
      const Opened opened(navmesh, format);
      WendWalker walker = opened.walker(opened.at({1.56, 8, 1}));
      Walker reference = Walker::create(map, world(walker.place)).value();
      uint32_t events = 0;
      for (int step = 0; step < 90; ++step) {
        ASSERT_TRUE(reference.step(map, {.wish = {1, 0}, .jump = step == jump_at}, frame));
        events |= walk(walker, opened.scene, {0.1, 0}, 1, step == jump_at ? WEND_JUMP : 0);
        ASSERT_TRUE(near(world(walker.place), reference.position(), 0.06)) << jump_at << " at step " << step;
      }
      EXPECT_EQ(events, uint32_t{WEND_LANDED} | (jump_at < 0 ? 0 : WEND_JUMPED));
    }
  }
}

TEST(ConsoleWalker, NeverLeavesItsFloorOrEntersABox) {
  for (int seed = 1; seed <= seed_count(); ++seed) {
    const Navmesh navmesh = some_level(seed);
    Random random(seed);
    ConsoleContents contents;
    for (int box = 0; box < 12; ++box) {
      const DVec3 at = navmesh.regions()[static_cast<std::size_t>(random.below(100))].centroid();
      contents.boxes.push_back(crate(at - DVec3(0.3, 9, 0), at + DVec3(0.3, 9, 0.2 * (box % 2))));
    }
    const Opened opened(navmesh, formats[seed / 2 % 2], contents);
    const auto in_a_box = [&](const WendWalker& walker) {
      const WendVec3& at = walker.place.position;
      const int32_t radius = walker.settings.radius;
      return std::any_of(opened.level.boxes, opened.level.boxes + opened.level.box_count, [&](const WendBox& box) {
        return at.x + radius > box.bounds.min.x && at.x - radius < box.bounds.max.x &&
               at.z + radius > box.bounds.min.z && at.z - radius < box.bounds.max.z;
      });
    };
    for (int round = 0; round < 100; ++round) {
      WendWalker walker = opened.walker(opened.anywhere(random));
      if (in_a_box(walker)) continue;
      const uint32_t island = navmesh.island_of(static_cast<uint32_t>(walker.place.region));
      DVec2 stride{};
      for (int step = 0; step < 100; ++step) {
        if (step % 20 == 0) stride = ground(random.within(std::pow(10, random.between(-3, 1))));
        const DVec3 before = world(walker.place);
        walk(walker, opened.scene, stride, 1, random.below(50) == 0 ? WEND_JUMP : 0);
        ASSERT_TRUE(opened.holds(walker.place));
        ASSERT_EQ(navmesh.island_of(static_cast<uint32_t>(walker.place.region)), island);
        ASSERT_FALSE(in_a_box(walker));
        ASSERT_LE(glm::length(ground(world(walker.place) - before)), 1.01 * glm::length(stride) + 0.002);
      }
    }
  }
}

TEST(ConsoleWalker, CreepsByLessThanAUnitAndRestsInCorners) {
  const std::vector<FloorPolygon> wedge{{{{0, 0, 0}, on_lattice({10, 0, 1}), on_lattice({3, 0, 9})}}};
  const Opened opened(Navmesh::from_polygons(wedge).value());
  WendWalker walker = opened.walker(opened.at({3, 0, 3}));
  const WendVec3 start = walker.place.position;
  for (int step = 0; step < 100; ++step) wend_walker_step(&walker, &opened.scene, 1, -3, 0);
  EXPECT_EQ(std::pair(walker.place.position.x, walker.place.position.z), std::pair(start.x + 100, start.z - 300));
  walk(walker, opened.scene, {-0.1, -0.04}, 100);
  const DVec3 rest = world(walker.place);
  EXPECT_TRUE(near(rest, {0, 0, 0}, 0.003));
  EXPECT_EQ(walk(walker, opened.scene, {-0.1, -0.04}, 1), uint32_t{WEND_BLOCKED});
  EXPECT_EQ(world(walker.place), rest);
}

TEST(ConsoleWalker, CrossesTheGapAtALedgeBothWays) {
  // A platform 1.2 m high, and the floor at its foot, each a radius from its side.
  const Navmesh navmesh = floors({{0, 0, 3, 9, 1.2, true}, {3.7, 0, 9, 9}});
  for (const Format format : formats) {
    const Opened opened(navmesh, format);
    WendWalker walker = opened.walker(opened.at({2.99, 1.2, 4}));
    EXPECT_EQ(walk(walker, opened.scene, {0.1, 0}, 9, WEND_KEEP_TO_FLOOR), uint32_t{WEND_BLOCKED});
    walk(walker, opened.scene, {0.02, 0}, 1);
    EXPECT_EQ(walk(walker, opened.scene, {0, 0}, 30), uint32_t{WEND_LANDED});
    EXPECT_TRUE(near(world(walker.place), {3.75, 0, 4}, 0.1));

    EXPECT_EQ(walk(walker, opened.scene, {-0.1, 0}, 9), uint32_t{WEND_BLOCKED});
    walk(walker, opened.scene, {-0.1, 0}, 1, WEND_JUMP);
    EXPECT_TRUE(walk(walker, opened.scene, {-0.1, 0}, 26) & WEND_LANDED);
    EXPECT_EQ(walker.place.region, 0);

    // With nothing past the far edge, it falls and is put back.
    uint32_t events = 0;
    for (int step = 0; step < 150 && (events & WEND_FELL_OUT) == 0; ++step)
      events = walk(walker, opened.scene, {-0.1, 0}, 1);
    EXPECT_TRUE(events & WEND_FELL_OUT);
    EXPECT_TRUE(near(world(walker.place), {0.05, 1.2, 4}, 0.1));
  }
}

TEST(ConsoleWalker, IsStoppedByCeilingsHigherFloorsAndClosedGround) {
  const Opened low(floors({{0, 0, 9, 9}, {0, 0, 9, 9, 2.5}}));
  WendWalker walker = low.walker(low.at({4, 0, 4}));
  double peak = 0;
  for (int step = 0; step < 30; ++step) {
    walk(walker, low.scene, {0, 0}, 1, step == 0 ? WEND_JUMP : 0);
    peak = std::max(peak, world(walker.place).y);
  }
  EXPECT_NEAR(peak, 0.7, unit);
  EXPECT_EQ(walker.place.region, 0);
  walker = low.walker({fixed({4, 5, 4}), WEND_NONE});
  EXPECT_EQ(walk(walker, low.scene, {0, 0}, 30), uint32_t{WEND_LANDED});
  EXPECT_EQ(walker.place.region, 1);

  const Opened stepped(floors({{0, 0, 3, 9, 0, true}, {3.7, 0, 9, 9, 1}}));
  walker = stepped.walker(stepped.at({2, 0, 4}));
  EXPECT_EQ(walk(walker, stepped.scene, {0.1, 0}, 30), uint32_t{WEND_BLOCKED});

  Opened gated(floors({{0, 0, 3, 9, 0, true}, {3, 0, 4, 9}, {4, 0, 9, 9}},
                      {{MarkerKind::tag_volume, "door", "", {{3, -1, 0}, {4, 1, 9}}}}));
  gated.scene.blocked_tags = 1;
  walker = gated.walker(gated.at({3.5, 0, 4}));
  EXPECT_EQ(walk(walker, gated.scene, {-0.1, 0}, 10), 0U);
  EXPECT_EQ(walk(walker, gated.scene, {0.1, 0}, 30), uint32_t{WEND_BLOCKED | WEND_OBSTRUCTED});
  EXPECT_NEAR(world(walker.place).x, 3, unit);
}

TEST(ConsoleWalker, StepsOnLandsOnAndIsPushedByBoxes) {
  const Opened opened(floors({{0, 0, 20, 9}}), Format::console,
                      {.boxes = {crate({3, 0, 0}, {4, 0.3, 9}), crate({8, 0, 0}, {12, 1, 9}),
                                 crate({-1, 0, 0}, {0, 2, 9}, ColliderKind::dynamic)}});
  WendWalker walker = opened.walker(opened.at({1, 0, 4}));
  EXPECT_EQ(walk(walker, opened.scene, {0.1, 0}, 25), 0U);
  EXPECT_TRUE(near(world(walker.place), {3.5, 0.3, 4}, 0.002));
  walk(walker, opened.scene, {0.1, 0.02}, 60);
  EXPECT_TRUE(near(world(walker.place), {7.7, 0, 5.2}, 0.005));
  EXPECT_EQ(walker.touched_box, 1);
  walk(walker, opened.scene, {0.1, 0}, 1, WEND_JUMP);
  walk(walker, opened.scene, {0.1, 0}, 30);
  EXPECT_TRUE(walker.grounded);
  EXPECT_NEAR(world(walker.place).y, 1, 0.001);
  EXPECT_EQ(walk(walker, opened.scene, {0.1, 0}, 40), uint32_t{WEND_LANDED});

  // A piston pushes it to the wall, and no further.
  WendBox piston = opened.level.boxes[2];
  const WendScene scene{&opened.level, &piston, 1};
  for (int step = 0; step < 70; ++step) {
    const double face = 13.05 + 0.1 * step;
    const WendVec3 position = fixed({face, 0, 0});
    wend_box_place(&piston, &position, nullptr);
    walk(walker, scene, {-0.05, 0}, 1);
    if (step > 20) {
      ASSERT_NEAR(world(walker.place).x, std::min(face + 0.3, 19.995), 0.002) << step;
    }
  }
}

TEST(ConsoleWalker, WorksAtTheEndsOfTheRange) {
  constexpr double far = (double{WEND_RANGE} / WEND_UNIT - 65536) * unit;
  for (const double sign : {-1.0, 1.0}) {
    // Console levels reach 1,600 m across. A nav block's regions may lie at opposite ends of the range.
    const Navmesh wide =
        broken_ground(7, DVec3(sign * (far - 850) - 750, sign * (far - 100), sign * (far - 850) - 750), 166);
    const Navmesh split = floors(
        {{-25599, -25599, -24900, -24900, sign * 25599, true}, {24900, 24900, 25599, 25599, -sign * 25599, true}});
    for (const Format format : formats) {
      const Opened opened(format == Format::console ? wide : split, format);
      Random random(2);
      for (int round = 0; round < 100; ++round) {
        WendWalker walker = opened.walker(opened.anywhere(random));
        if (round % 2 == 0) {
          constexpr int32_t most = WEND_MAX_LENGTH / 4;
          walker.settings = {most, most, most, most, most, most, most, most, 3};
        }
        const WendVec2 corner{round % 4 < 2 ? WEND_RANGE : -WEND_RANGE, round % 8 < 4 ? WEND_RANGE : -WEND_RANGE};
        WendPlace end;
        ASSERT_FALSE(wend_raycast(&opened.scene, &walker.place, corner.x, corner.z, &end));
        ASSERT_TRUE(opened.holds(end));
        const WendVec3 outside{corner.x, corner.z, corner.x};
        ASSERT_FALSE(wend_locate(&opened.level, &outside, WEND_MAX_LENGTH, WEND_MAX_LENGTH, &end));
        for (int step = 0; step < 30; ++step) {
          wend_walker_step(&walker, &opened.scene, corner.x / 4 >> step, corner.z / 4 >> step % 7, step % 5 == 0);
          ASSERT_TRUE(walker.place.region == WEND_NONE ? format == Format::block : opened.holds(walker.place));
          ASSERT_LE(std::abs(walker.place.position.x), WEND_RANGE);
        }
      }
    }
  }
}

}  // namespace
}  // namespace wend::test
