#include "wend/world/leaps.hpp"

#include <set>

#include "support/seeds.hpp"
#include "support/shared_levels.hpp"
#include "wend/bake/bake.hpp"
#include "wend/core/internal/trig.hpp"
#include "wend/core/random.hpp"
#include "wend/formats/import.hpp"
#include "world/floors.hpp"

namespace wend::test {
namespace {

using Faces = std::vector<TriangleTree::Triangle>;

/// Blocks whose tops are floor to within a radius of their edges, and other solids.
struct LeapCourse {
  std::vector<Box> blocks;
  std::vector<Box> solids;
  std::vector<Marker> markers;

  [[nodiscard]] Faces faces() const {
    Faces all;
    for (const std::vector<Box>* boxes : {&blocks, &solids}) {
      for (const Box& box : *boxes) std::ranges::copy(faces_of(box), std::back_inserter(all));
    }
    return all;
  }

  [[nodiscard]] Navmesh link(const WalkerSettings& walker = {}, const LeapSettings& settings = {}) const {
    std::vector<Slab> slabs;
    slabs.reserve(blocks.size());
    for (const Box& box : blocks) {
      slabs.push_back({box.min.x + 0.3, box.min.z + 0.3, box.max.x - 0.3, box.max.z - 0.3, box.max.y});
    }
    return generate_leaps(floors(slabs, markers), TriangleTree::build(faces()).value(), walker, settings).value();
  }
};

/// The first top is at height 0 and ends at x = 0.
LeapCourse two_blocks(double gap, double rise) {
  return {{{{-4, -20, 0}, {0, 0, 3}}, {{gap, -20, 0}, {gap + 4, rise, 3}}}};
}

/// The kinds of the leaps that leave a region.
std::string leaps_from(const Navmesh& navmesh, std::uint32_t region) {
  std::string kinds;
  for (const Leap& leap : navmesh.leaps()) {
    if (leap.from_region == region) kinds += leap.jump_speed > 0 ? "jump" : "drop";
  }
  return kinds;
}

/// By clipping, which shares nothing with the tree's separating axes.
bool pokes_into(const TriangleTree::Triangle& face, const Box& box) {
  const Box bounds{glm::min(face[0], glm::min(face[1], face[2])), glm::max(face[0], glm::max(face[1], face[2]))};
  if (Box{glm::max(bounds.min, box.min), glm::min(bounds.max, box.max)}.empty()) return false;
  std::vector<DVec3> polygon(face.begin(), face.end());
  for (int side = 0; side < 6; ++side) {
    const auto depth = [&](DVec3 p) { return side < 3 ? (p - box.min)[side] : (box.max - p)[side - 3]; };
    std::vector<DVec3> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const DVec3 a = polygon[i];
      const DVec3 b = polygon[(i + 1) % polygon.size()];
      if (depth(a) >= 0) kept.push_back(a);
      if ((depth(a) >= 0) != (depth(b) >= 0)) kept.push_back(glm::mix(a, b, depth(a) / (depth(a) - depth(b))));
    }
    polygon = std::move(kept);
  }
  return !polygon.empty();
}

/// Samples the default walker's box, with nearly all of the margin, against every face near the leap.
testing::AssertionResult flies_free(const Navmesh& navmesh, const Leap& leap, const Faces& faces) {
  constexpr double half = 0.349;
  const auto ground_top = [&](DVec3 end, std::uint32_t region) {
    const Plane& plane = navmesh.regions()[region].plane;
    return end.y + 0.351 + 0.35 * (std::abs(plane.a) + std::abs(plane.b));
  };
  const Box whole = Box{glm::min(leap.from, leap.to), glm::max(leap.from, leap.to)}.grown({1, 5, 1});
  Faces nearby;
  std::ranges::copy_if(faces, std::back_inserter(nearby), [&](const auto& face) { return pokes_into(face, whole); });
  DVec3 before = leap.from;
  constexpr int samples = 200;
  for (int sample = 0; sample <= samples; ++sample) {
    const double time = leap.seconds() * sample / samples;
    const DVec3 feet = leap.position_at(time);
    if (glm::length(ground(feet - before)) > 3 * leap.seconds() / samples + 1e-9) {
      return testing::AssertionFailure() << "too fast at " << time;
    }
    const bool falling = time > leap.lift_off + leap.jump_speed / 20;
    const double lowest = falling ? ground_top(leap.to, leap.to_region) : ground_top(leap.from, leap.from_region);
    const Box body{{feet.x - half, std::max(feet.y - 0.049, lowest), feet.z - half}, feet + DVec3{half, 1.849, half}};
    if (std::ranges::any_of(nearby, [&](const auto& face) { return pokes_into(face, body); })) {
      return testing::AssertionFailure() << "a hit at " << feet.x << ", " << feet.y << ", " << feet.z;
    }
    before = feet;
  }
  return near(before, leap.to, 1e-6);
}

/// Turned blocks, slabs in the air and thin walls, on a floor.
Faces seeded_yard(int seed) {
  RandomStream random(static_cast<std::uint64_t>(seed));
  const auto between = [&random](double low, double high) { return low + (high - low) * random.next(); };
  Faces faces = faces_of({{-8, -1, -8}, {8, 0, 8}});
  for (int item = 0; item < 14; ++item) {
    const DVec2 half{item % 4 == 3 ? 0.05 : between(0.8, 2), between(0.8, 2)};
    const double top = between(0.5, 5);
    const DVec2 turn = internal::direction_of(between(0, 180));
    const DVec2 centre{between(-6, 6), between(-6, 6)};
    for (auto face : faces_of({{-half.x, item % 4 == 1 ? top - 0.2 : -0.5, -half.y}, {half.x, top, half.y}})) {
      for (DVec3& p : face) p = {centre.x + turn.x * p.x - turn.y * p.z, p.y, centre.y + turn.y * p.x + turn.x * p.z};
      faces.push_back(face);
    }
  }
  return faces;
}

Navmesh bake_faces(const Faces& faces) {
  Level level{{LevelObject{}}};
  for (const auto& face : faces) level.objects[0].triangles.push_back({face});
  BakeSettings settings;
  settings.cell_size = 0.1;
  return bake(level, settings).value().navmesh;
}

/// The pairs of islands of which the first leads to the second.
std::set<std::pair<std::uint32_t, std::uint32_t>> island_reach(const Navmesh& navmesh) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> reach;
  for (std::uint32_t island = 0; island < navmesh.island_count(); ++island) {
    reach.emplace(island, island);
    for (std::size_t known = 0; known != reach.size();) {
      known = reach.size();
      for (const Leap& leap : navmesh.leaps()) {
        if (reach.contains({island, navmesh.island_of(leap.from_region)})) {
          reach.emplace(island, navmesh.island_of(leap.to_region));
        }
      }
    }
  }
  return reach;
}

TEST(Leaps, TheWidestGapIsWhatTheFlightCovers) {
  for (const double rise : {-3.0, 0.0, 1.5}) {
    for (const WalkerSettings& walker : {WalkerSettings{}, {.speed = 5, .jump_height = 1.7, .gravity = 9.8}}) {
      const auto fall = [&](double height) { return std::sqrt(2 * height / walker.gravity); };
      // Each end lies a radius and the margin in from its edge.
      const double widest = walker.speed * (fall(walker.jump_height) + fall(walker.jump_height - rise)) - 0.7;
      EXPECT_EQ(leaps_from(two_blocks(widest - 0.01, rise).link(walker), 0), "jump") << rise;
      EXPECT_EQ(leaps_from(two_blocks(widest + 0.01, rise).link(walker), 0), "") << rise;
    }
  }
}

TEST(Leaps, TheHighestLedgeLeavesTimeToGetOnToIt) {
  for (const double speed : {1.5, 3.0}) {
    // The feet pass the lip by the margin, and then go 0.7 m before they come down. With the peak `over` above the
    // ledge, sqrt(over - 0.05) + sqrt(over) = 0.7 / speed * sqrt(gravity / 2).
    const double sum = 0.7 / speed * std::sqrt(10);
    const double highest = 2 - std::pow((sum + 0.05 / sum) / 2, 2);
    EXPECT_EQ(leaps_from(two_blocks(0, highest - 0.01).link({.speed = speed}), 0), "jump") << speed;
    EXPECT_EQ(leaps_from(two_blocks(0, highest + 0.01).link({.speed = speed}), 0), "") << speed;
  }
  EXPECT_EQ(leaps_from(two_blocks(0, 1.96).link({.speed = 100}), 0), "");
  EXPECT_EQ(leaps_from(two_blocks(0, 1.96).link(), 1), "drop");
  EXPECT_EQ(leaps_from(two_blocks(0, 1).link({.jump_height = 0}), 0), "");
}

TEST(Leaps, ADropIsLimitedInDepthAndCarriesOnlyAsFarAsItsFall) {
  EXPECT_EQ(leaps_from(two_blocks(0, -4.99).link(), 0), "drop");
  EXPECT_EQ(leaps_from(two_blocks(0, -5.01).link(), 0), "");
  EXPECT_EQ(leaps_from(two_blocks(0, -9).link({}, {.max_drop = 9.1}), 0), "drop");
  const double carried = 3 * std::sqrt(2 * 4 / 20.0);
  EXPECT_EQ(leaps_from(two_blocks(carried - 0.01, -4).link({.jump_height = 0}), 0), "drop");
  EXPECT_EQ(leaps_from(two_blocks(carried + 0.06, -4).link({.jump_height = 0}), 0), "");
}

TEST(Leaps, WallsRailingsCeilingsAndFloorsBetweenBlock) {
  const auto with = [](LeapCourse course, const Box& obstacle, const WalkerSettings& walker = {}) {
    course.solids.push_back(obstacle);
    return leaps_from(course.link(walker), 0);
  };
  const LeapCourse gap = two_blocks(1, 0);
  EXPECT_EQ(with(gap, {{0.5, -5, -9}, {0.51, 2, 9}}), "");
  EXPECT_EQ(with(gap, {{0.5, -5, -9}, {0.51, 1.5, 9}}), "jump");
  EXPECT_EQ(with(gap, {{-9, 3.84, -9}, {9, 4, 9}}), "");
  EXPECT_EQ(with(gap, {{-9, 3.87, -9}, {9, 4, 9}}), "jump");

  const LeapCourse ledge = two_blocks(0, -3);
  const Box rail{{-0.02, 0.95, -9}, {0, 1, 9}};
  EXPECT_EQ(with(ledge, rail, {.jump_height = 0}), "");
  EXPECT_EQ(with(ledge, rail, {.jump_height = 1}), "");
  EXPECT_EQ(with(ledge, rail), "jump");
  EXPECT_EQ(with(ledge, {{0, -0.9, -9}, {9, -0.89, 9}}), "");
  EXPECT_EQ(with(ledge, {{0, 1.7, -9}, {0.1, 9, 9}}), "");
  EXPECT_EQ(with(ledge, {{0, 1.9, -9}, {0.1, 9, 9}}), "drop");
}

TEST(Leaps, ASlotMustBeAsWideAsTheBodyAndItsMargin) {
  for (const double width : {0.68, 0.72}) {
    LeapCourse course = two_blocks(1, 0);
    course.solids = {{{0.5, -5, -9}, {0.6, 9, 1.5 - width / 2}}, {{0.5, -5, 1.5 + width / 2}, {0.6, 9, 9}}};
    EXPECT_EQ(leaps_from(course.link(), 0), width > 0.7 ? "jump" : "");
  }
}

TEST(Leaps, NoneGoesThroughADoorThatMayClose) {
  LeapCourse course = two_blocks(1, 0);
  course.markers = {{MarkerKind::tag_volume, "Door", "door", {{0.4, 0, -9}, {0.6, 3, 9}}}};
  EXPECT_EQ(course.link().leaps().size(), 0U);
  course.markers[0].box.max.y = 0.2;
  EXPECT_EQ(course.link().leaps().size(), 2U);
}

TEST(Leaps, ABalconyIsJoinedToTheMiddleOfTheFloorUnderIt) {
  const LeapCourse course{{{{-20, -1, -20}, {20, 0, 20}}, {{-1, 1.5, -1}, {1, 1.6, 1}}}};
  const Navmesh navmesh = course.link();
  EXPECT_EQ(leaps_from(navmesh, 0), "jump");
  EXPECT_EQ(leaps_from(navmesh, 1), "drop");
  for (const Leap& leap : navmesh.leaps()) EXPECT_TRUE(flies_free(navmesh, leap, course.faces()));
}

TEST(Leaps, ALongLedgeGetsOneWhereverTheNextWouldCostTooMuchTime) {
  const Navmesh navmesh = LeapCourse{{{{-4, -9, 0}, {0, 0, 60}}, {{0, -9, 0}, {4, -3, 60}}}}.link();
  std::vector<double> places;
  for (const Leap& leap : navmesh.leaps()) places.push_back(leap.from.z);
  std::ranges::sort(places);
  // There and back along the ledge takes the 3 seconds at 4.5 m.
  ASSERT_GE(places.size(), 6U);
  for (std::size_t i = 1; i < places.size(); ++i) {
    EXPECT_GT(places[i] - places[i - 1], 4.4);
    EXPECT_LT(places[i] - places[i - 1], 10);
  }
}

TEST(Leaps, TheArcIsTheWalkersOwn) {
  const WalkerSettings settings{.jump_height = 1.3, .gravity = 12, .max_fall_speed = 4};
  const Navmesh navmesh = two_blocks(1, 0).link(settings);
  ASSERT_EQ(navmesh.leaps().size(), 2U);
  const Leap& leap = navmesh.leaps()[0];
  const NavMap map = map_of(floors({{-20, -20, 20, 20}}));
  Walker walker = Walker::create(map, leap.from, settings).value();
  const DVec2 wish = ground(leap.to - leap.from) / leap.seconds() / settings.speed;
  for (int step = 1; step <= 50; ++step) {
    ASSERT_TRUE(walker.step(map, {.wish = wish, .jump = step == 1}, leap.seconds() / 50));
    EXPECT_TRUE(near(walker.position(), leap.position_at(leap.seconds() * step / 50), 2e-3)) << step;
  }
}

TEST(Leaps, OnSeededLevelsEachIsFreeAndNoReachIsLost) {
  for (int seed = 0; seed < seed_count(2); ++seed) {
    const Faces faces = seeded_yard(seed);
    const TriangleTree tree = TriangleTree::build(faces).value();
    const Navmesh bare = bake_faces(faces);
    const Navmesh few = generate_leaps(bare, tree, {}).value();
    const Navmesh many = generate_leaps(bare, tree, {}, {.min_saving = 0.5}).value();
    EXPECT_GT(few.leaps().size(), 3U) << seed;
    EXPECT_LT(2 * few.leaps().size(), many.leaps().size()) << seed;
    EXPECT_EQ(island_reach(few), island_reach(many)) << seed;
    for (const Leap& leap : many.leaps()) EXPECT_TRUE(flies_free(many, leap, faces)) << seed;

    const Faces reversed(faces.rbegin(), faces.rend());
    EXPECT_EQ(generate_leaps(many, TriangleTree::build(reversed).value(), {})->save(), few.save()) << seed;
  }
}

TEST(Leaps, OnSharedLevelsEachIsFree) {
  WEND_SKIP_WITHOUT_SHARED();
  for (const char* name : {"dotrecast/nav_test.obj", "three-pathfinding/level.glb"}) {
    const ImportedLevel imported = import_level(shared_level(name)).value();
    Faces faces;
    for (const LevelObject& object : imported.level.objects) {
      for (const Triangle& triangle : object.triangles) faces.push_back(triangle.corners);
    }
    const Navmesh navmesh = generate_leaps(bake_faces(faces), TriangleTree::build(faces).value(), {}).value();
    EXPECT_FALSE(navmesh.leaps().empty()) << name;
    for (const Leap& leap : navmesh.leaps()) EXPECT_TRUE(flies_free(navmesh, leap, faces)) << name;
  }
}

TEST(Leaps, AgentsAndCrowdsCrossAlongTheCheckedArc) {
  LeapCourse course = two_blocks(0, -3);
  course.solids = {{{-0.02, 0, -9}, {0, 1.6, 9}}};
  const Navmesh navmesh = course.link();
  ASSERT_EQ(navmesh.leaps().size(), 1U);
  const Leap& leap = navmesh.leaps()[0];
  for (const int crowd : {0, 4}) {
    // Turned, so that the navmesh's +X is the world's -Z.
    World world;
    ASSERT_TRUE(world.map().add(navmesh, {{10, 5, 0}, 90}));
    const auto placed = [](DVec3 p) { return DVec3{10 + p.z, 5 + p.y, -p.x}; };
    std::vector<AgentId> agents;
    for (int index = 0; index < std::max(crowd, 1); ++index) {
      const DVec2 offset{index % 2 * 0.9, index < 2 ? 0.7 : 2.2};
      AgentSettings settings{.position = placed({-3 + offset.x, 0, offset.y})};
      if (crowd > 0) settings.crowd.emplace();
      agents.push_back(world.add_agent(settings).value());
      ASSERT_TRUE(world.go_to(agents.back(), placed({2.6 + offset.x, -3, offset.y})));
    }
    std::size_t arrived = 0;
    int airborne = 0;
    for (int step = 0; step < 1800 && arrived < agents.size(); ++step) {
      EXPECT_TRUE(world.step(tick));
      arrived += static_cast<std::size_t>(std::ranges::count(world.events(), EventKind::arrived, &Event::kind));
      for (const AgentId id : agents) {
        const DVec3 feet = world.agent(id)->position;
        const double rise = feet.y - 5;
        if (std::abs(rise) < 1e-6 || std::abs(rise + 3) < 1e-6) continue;
        ++airborne;
        const double root = std::sqrt(std::max(0.0, 80 - 40 * rise));
        EXPECT_TRUE(near(feet, placed(leap.position_at((std::sqrt(80) - root) / 20)), 1e-3) ||
                    near(feet, placed(leap.position_at((std::sqrt(80) + root) / 20)), 1e-3));
      }
    }
    EXPECT_EQ(arrived, agents.size());
    EXPECT_NEAR(airborne, static_cast<double>(agents.size()) * leap.seconds() / tick, 5);
  }
}

TEST(Leaps, AnAgentArrivesOnEveryIslandThatTheyJoin) {
  std::size_t journeys = 0;
  for (int seed = 0; seed < seed_count(2); ++seed) {
    const Faces faces = seeded_yard(seed);
    const auto tree = std::make_shared<const TriangleTree>(TriangleTree::build(faces).value());
    const Navmesh navmesh = generate_leaps(bake_faces(faces), *tree, {}).value();
    Recorder recorder;
    ASSERT_TRUE(recorder.world.map().add(navmesh));
    recorder.world.set_level(tree);
    const auto reach = island_reach(navmesh);
    std::set<std::uint32_t> visited{0};
    for (const Leap& leap : navmesh.leaps()) {
      const std::uint32_t island = navmesh.island_of(leap.to_region);
      if (!reach.contains({0, island}) || !visited.insert(island).second) continue;
      const AgentId id =
          recorder.world.add_agent({.position = navmesh.regions()[navmesh.start_region()].centroid()}).value();
      ASSERT_TRUE(recorder.world.go_to(id, leap.to));
      EXPECT_TRUE(recorder.run(30, 0.1).ends_with("arrived")) << seed;
      EXPECT_TRUE(near(recorder.at(id), leap.to, 0.03)) << seed;
    }
    journeys += visited.size() - 1;
  }
  EXPECT_GT(journeys, 1U);
}

TEST(Leaps, TheyAreSavedWithTheNavmeshAndLeaveTheMapWithIt) {
  const Navmesh navmesh = two_blocks(1, -1).link();
  const Navmesh loaded = Navmesh::load(navmesh.save()).value();
  ASSERT_EQ(loaded.leaps().size(), 2U);
  EXPECT_TRUE(std::ranges::equal(loaded.leaps(), navmesh.leaps()));

  NavMap map;
  const MeshId mesh = map.add(loaded).value();
  const std::vector<LinkId> links(map.leap_links(mesh).begin(), map.leap_links(mesh).end());
  ASSERT_EQ(links.size(), 2U);
  EXPECT_EQ(*map.leap(links[1]), navmesh.leaps()[1]);
  EXPECT_TRUE(map.link(links[1])->one_way);
  ASSERT_TRUE(map.attach_link(links[1], 0, *map.link_place(links[0], 1)));
  EXPECT_EQ(map.leap(links[1]), nullptr);
  ASSERT_TRUE(map.remove_link(links[0]));
  ASSERT_TRUE(map.remove(mesh));
  EXPECT_EQ(map.link(links[1]), nullptr);
}

TEST(Leaps, BadOnesAndBadSettingsAreRefused) {
  const Navmesh navmesh = two_blocks(1, 0).link();
  const auto refusal = [&](auto spoil) {
    Leap leap = navmesh.leaps()[0];
    spoil(leap);
    const Result<Navmesh> made = navmesh.with_leaps({leap});
    return made ? "" : made.error().message.substr(0, 16);
  };
  EXPECT_EQ(refusal([](Leap& leap) { leap.to_region = 2; }), "leap 0: an end i");
  EXPECT_EQ(refusal([](Leap& leap) { leap.to.y = std::nan(""); }), "leap 0: an end i");
  EXPECT_EQ(refusal([](Leap& leap) { leap.gravity = 0; }), "leap 0: gravity ");
  EXPECT_EQ(refusal([](Leap& leap) { leap.move_end = 9; }), "leap 0: move_end");

  EXPECT_TRUE(generate_leaps(navmesh, {}, {.speed = 0}).error().message.starts_with("speed"));
  EXPECT_TRUE(generate_leaps(navmesh, {}, {}, {.spacing = 0}).error().message.starts_with("spacing"));
  EXPECT_EQ(generate_leaps(floors({{0, 0, 1e6, 1}}), {}, {}).error().code, ErrorCode::limit_exceeded);
}

}  // namespace
}  // namespace wend::test
