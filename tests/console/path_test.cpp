#include <algorithm>
#include <limits>

#include "console/levels.hpp"
#include "support/seeds.hpp"
#include "wend/navmesh/pathfinder.hpp"
#include "world/floors.hpp"

namespace wend::test {
namespace {

/// Dijkstra's lengths from a point to the middle of each portal and on to a goal. A funnel can only shorten that way.
double through_portal_middles(const Navmesh& navmesh, const WendPlace& from, const WendPlace& to) {
  struct Entry {
    double length;
    DVec2 point;
    uint32_t region;
    std::size_t way;  // The portal that it came by, from 1.
  };
  std::vector<Entry> open{{0, ground(world(from)), static_cast<uint32_t>(from.region), 0}};
  std::vector<bool> crossed(8 * navmesh.regions().size() + 1);
  double best = std::numeric_limits<double>::infinity();
  while (!open.empty()) {
    const auto least = std::ranges::min_element(open, {}, &Entry::length);
    const Entry entry = *least;
    open.erase(least);
    if (crossed[entry.way]) continue;
    crossed[entry.way] = true;
    if (entry.region == static_cast<uint32_t>(to.region)) {
      best = std::min(best, entry.length + glm::distance(entry.point, ground(world(to))));
    }
    const std::vector<Portal>& portals = navmesh.regions()[entry.region].portals;
    for (std::size_t index = 0; index < portals.size(); ++index) {
      const DVec2 middle = (portals[index].a + portals[index].b) / 2.0;
      open.push_back({entry.length + glm::distance(entry.point, middle), middle, portals[index].neighbor,
                      8 * entry.region + index + 1});
    }
  }
  return best;
}

/// The steps that it takes to arrive, or -1.
int follow(const Opened& opened, const Route& route, WendWalker& walker, double stride = 0.1) {
  WendFollower follower = route.follower();
  for (int steps = 1; steps < 100000; ++steps) {
    const WendFollowStatus status = wend_follower_step(&follower, &walker, &opened.scene, fixed(stride));
    if (status == WEND_FOLLOW_ARRIVED) return steps;
    if (status == WEND_FOLLOW_STUCK) break;
    // Along a wall, rounding may leave it a hair outside.
    WendPlace floor;
    if (status == WEND_FOLLOW_WALKING && !opened.holds(walker.place) &&
        !wend_nearest(&opened.level, &walker.place.position, WEND_UNIT, &floor)) {
      break;
    }
  }
  return -1;
}

bool same_points(const Route& a, const Route& b) {
  return std::ranges::equal(a.points, b.points, [](const WendWaypoint& one, const WendWaypoint& other) {
    return world(one.place) == world(other.place) && one.place.region == other.place.region && one.link == other.link;
  });
}

TEST(ConsolePath, IsNearlyTheShortestAndCanBeFollowed) {
  double total = 0;
  double total_shortest = 0;
  for (int seed = 0; seed < seed_count(6); ++seed) {
    const Navmesh navmesh = some_level(seed);
    const NavMap map = map_of(navmesh);
    Pathfinder reference(map);
    const Opened opened(navmesh, formats[seed / 2 % 2]);
    Random random(seed);
    for (int round = 0; round < 150; ++round) {
      SCOPED_TRACE("seed " + std::to_string(seed) + " round " + std::to_string(round));
      const bool plain = round % 2 == 0;
      const WendPlace from = plain ? opened.middle(random.below(opened.level.region_count)) : opened.anywhere(random);
      const WendPlace to = plain ? opened.middle(random.below(opened.level.region_count)) : opened.anywhere(random);
      const Route route(opened.scene, {from, to});
      ASSERT_TRUE(same_points(route, Route(opened.scene, {from, to}, 0)));
      const double bound = through_portal_middles(navmesh, from, to);
      ASSERT_EQ(route.status, std::isfinite(bound) ? WEND_SEARCH_COMPLETE : WEND_SEARCH_PARTIAL);

      WendWalker walker = opened.walker(from);
      const double stride = round % 3 == 0 ? 0.7 : 0.1;
      ASSERT_NEAR(follow(opened, route, walker, stride), route.length() / stride + 0.5, 1.5);
      ASSERT_EQ(world(walker.place), world(route.points.back().place));
      if (route.status != WEND_SEARCH_COMPLETE) continue;
      ASSERT_EQ(world(walker.place), world(to));
      ASSERT_LT(route.length(), 1.2 * bound + unit);
      if (!plain) continue;
      const Path3& shortest = reference.find(world(from), world(to));
      double length = 0;
      for (const auto& step : shortest.steps) length += glm::length(ground(step.to - step.from));
      ASSERT_GT(route.length(), length - 0.001);
      total += route.length();
      total_shortest += length;
    }
  }
  EXPECT_LT(total, 1.02 * total_shortest);
}

TEST(ConsolePath, CanBeFollowedWhereRoundingHasDentedANavBlock) {
  // Turned and rounded again, regions get dents, and portals on part of an edge open cracks.
  const Navmesh navmesh = some_level(0);
  for (int seed = 0; seed < seed_count(4); ++seed) {
    Random random(seed);
    const double angle = random.between(0, 6);
    std::vector<std::byte> bytes = bytes_of(navmesh, Format::block);
    const auto turn = [&](std::size_t x_at, std::size_t z_at) {
      int32_t point[2];
      std::memcpy(point, &bytes[x_at], 4);
      std::memcpy(point + 1, &bytes[z_at], 4);
      const int32_t turned[] = {
          static_cast<int32_t>(std::lround(point[0] * std::cos(angle) - point[1] * std::sin(angle))),
          static_cast<int32_t>(std::lround(point[0] * std::sin(angle) + point[1] * std::cos(angle)))};
      std::memcpy(&bytes[x_at], turned, 4);
      std::memcpy(&bytes[z_at], turned + 1, 4);
    };
    std::size_t at = 8;
    for (; at < 8 + 84 * navmesh.regions().size(); at += 84) {
      for (std::size_t corner = 0; corner < 8; ++corner) turn(at + 4 * corner, at + 32 + 4 * corner);
      std::fill_n(&bytes[at + 64], 12, std::byte{0});
    }
    for (; at < bytes.size(); at += 20) {
      turn(at, at + 4);
      turn(at + 8, at + 12);
    }
    const Opened opened(bytes, Format::block);
    int stuck = 0;
    for (int round = 0; round < 100; ++round) {
      const WendPlace from = opened.middle(random.below(opened.level.region_count));
      const Route route(opened.scene, {from, opened.middle(random.below(opened.level.region_count))});
      WendWalker walker = opened.walker(from);
      WendFollower follower = route.follower();
      WendFollowStatus status = WEND_FOLLOW_WALKING;
      while (status == WEND_FOLLOW_WALKING) status = wend_follower_step(&follower, &walker, &opened.scene, fixed(0.1));
      stuck += status == WEND_FOLLOW_STUCK ? 1 : 0;
    }
    EXPECT_EQ(stuck, 0) << "seed " << seed;
  }
}

TEST(ConsolePath, HasNoLimitOnItsStepsAndGoesOnAfterAFullBuffer) {
  std::vector<Slab> slabs;
  for (int row = 0; row < 200; ++row) {
    const double x = row % 4 == 1 ? 3 : 0;
    slabs.push_back({x, 1.0 * row, row % 2 == 0 ? 4 : x + 1, row + 1.0});
  }
  for (const Format format : formats) {
    const Opened opened(floors(slabs), format);
    const WendPlace to = opened.middle(198);
    const Route whole(opened.scene, {opened.middle(0), to}, 5000);
    EXPECT_EQ(whole.status, WEND_SEARCH_COMPLETE);
    EXPECT_EQ(whole.points.size(), 200U);
    EXPECT_GT(whole.slices, 20);

    WendWalker walker = opened.walker(opened.middle(0));
    double length = 0;
    for (WendSearchStatus status = WEND_SEARCH_TRUNCATED; status == WEND_SEARCH_TRUNCATED;) {
      const Route part(opened.scene, {.from = walker.place, .to = to, .capacity = 3});
      ASSERT_GT(follow(opened, part, walker, 0.5), 0);
      length += part.length();
      status = part.status;
    }
    EXPECT_NEAR(length, whole.length(), 1e-6);
  }
}

TEST(ConsolePath, WeighsAndClosesTags) {
  // A ring, whose south side is water and whose north side is road.
  Opened opened(floors({{0, 0, 1, 9}, {1, 0, 9, 1}, {1, 8, 9, 9}, {9, 0, 10, 9}},
                       {{MarkerKind::tag_volume, "water", "", {{1, -1, 0}, {9, 1, 1}}},
                        {MarkerKind::tag_volume, "road", "", {{1, -1, 8}, {9, 1, 9}}}}));
  const WendPlace from = opened.at({0.5, 0, 3});
  const WendPlace to = opened.at({9.5, 0, 3});
  const auto side = [&](uint16_t water, uint16_t road) {
    const uint16_t costs[WEND_LEVEL_MAX_TAGS] = {water, road};
    const Route route(opened.scene, {from, to, costs});
    if (route.status != WEND_SEARCH_COMPLETE) return "neither";
    return world(route.points[1].place).z < 4 ? "water" : "road";
  };
  // By the portals' middles the two ways are 13 and 19 m long, with 8 m on the tag.
  EXPECT_STREQ(side(0, 0), "water");
  EXPECT_STREQ(side(420, 0), "water");
  EXPECT_STREQ(side(480, 0), "road");
  EXPECT_STREQ(side(0, 90), "water");
  EXPECT_STREQ(side(0, 40), "road");
  EXPECT_STREQ(side(65535, 20000), "road");
  opened.scene.blocked_tags = 1;
  EXPECT_STREQ(side(0, 65535), "road");
  EXPECT_EQ(Route(opened.scene, {opened.at({5, 0, 0.5}), to}).status, WEND_SEARCH_COMPLETE);
  opened.scene.blocked_tags = 3;
  const Route partial(opened.scene, {from, to});
  EXPECT_EQ(partial.status, WEND_SEARCH_PARTIAL);
  EXPECT_TRUE(near(world(partial.points.back().place), {1, 0, 3}, unit));
}

TEST(ConsolePath, CrossesLinksOfEachKind) {
  const Navmesh navmesh = floors({{0, 0, 4, 4, 3}, {6, 0, 10, 4}});
  for (const StepKind kind :
       {StepKind::jump, StepKind::fall, StepKind::climb, StepKind::elevator, StepKind::teleport}) {
    ConsoleContents contents;
    contents.links = {{{{3.5, 3, 2}, {6.5, 0, 2}}, kind, {contents.tags.add("gate").value()}, 2, true, true, {}, 0.5}};
    Opened opened(navmesh, Format::console, contents);
    const WendPlace from = opened.at({1, 3, 1});
    const WendPlace to = opened.at({9, 0, 1});
    const Route route(opened.scene, {.from = from, .to = to, .height = fixed(2)});
    ASSERT_EQ(route.points.size(), 4U);
    EXPECT_EQ(route.points[2].link, 0);

    WendWalker walker = opened.walker(from);
    WendFollower follower = route.follower();
    int on_link = 0;
    double halfway_height = 0;
    for (int step = 0; step < 200; ++step) {
      const DVec3 before = world(walker.place);
      on_link += wend_follower_step(&follower, &walker, &opened.scene, fixed(0.1)) == WEND_FOLLOW_ON_LINK ? 1 : 0;
      if (world(walker.place).x < 5) halfway_height = world(walker.place).y;
      ASSERT_TRUE(kind == StepKind::teleport || near(world(walker.place), before, 0.35));
    }
    EXPECT_EQ(world(walker.place), world(to));
    const double length = kind == StepKind::teleport ? 0 : 6;
    const double heights[] = {3, 2.25, 3, 1.5, 3};
    const int index = static_cast<int>(kind) - WEND_LINK_JUMP;
    EXPECT_NEAR(on_link, 15 + length / 0.1, 1.1);
    EXPECT_NEAR(halfway_height, heights[index], 0.1);

    EXPECT_EQ(Route(opened.scene, {to, from}).status, WEND_SEARCH_PARTIAL);
    EXPECT_EQ(Route(opened.scene, {.from = from, .to = to, .height = fixed(2.1)}).status, WEND_SEARCH_PARTIAL);
    opened.scene.blocked_tags = 1;
    EXPECT_EQ(Route(opened.scene, {from, to}).status, WEND_SEARCH_PARTIAL);
  }
}

TEST(ConsolePath, FindsATeleportThatLiesTheOtherWay) {
  std::vector<Slab> slabs;
  slabs.reserve(30);
  for (int i = 0; i < 30; ++i) slabs.push_back({2.0 * i, 0, 2.0 * i + 2, 2});
  const Link3 teleport{.points = {{1, 0, 1}, {31, 0, 1}, {59, 0, 1}}, .kind = StepKind::teleport};
  const Opened opened(floors(slabs), Format::console, {.links = {teleport}});
  const Route route(opened.scene, {opened.at({9, 0, 1}), opened.at({53, 0, 1})});
  ASSERT_EQ(route.points.size(), 4U);
  EXPECT_TRUE(near(world(route.points[2].place), {59, 0, 1}, unit));
}

TEST(ConsolePath, ReportsAFollowerThatABoxHoldsUp) {
  Opened opened(floors({{0, 0, 9, 2}}), Format::console, {.boxes = {{.box = {{4, 0, 0}, {5, 2, 2}}}}});
  const Route route(opened.scene, {opened.at({1, 0, 1}), opened.at({8, 0, 1})});
  WendWalker walker = opened.walker(route.points[0].place);
  WendFollower follower = route.follower();
  const auto after = [&](int steps) {
    while (--steps > 0) wend_follower_step(&follower, &walker, &opened.scene, fixed(0.1));
    return wend_follower_step(&follower, &walker, &opened.scene, fixed(0.1));
  };
  EXPECT_EQ(after(50), WEND_FOLLOW_WALKING);
  EXPECT_EQ(after(10), WEND_FOLLOW_STUCK);
  opened.scene.box_count = 0;
  EXPECT_EQ(after(2), WEND_FOLLOW_WALKING);
  EXPECT_EQ(after(50), WEND_FOLLOW_ARRIVED);
}

TEST(ConsolePath, StopsAFollowerAtAThinDoorThatHasClosed) {
  Opened opened(floors({{0, 0, 4, 2}, {4, 0, 4.1, 2}, {4.1, 0, 9, 2}},
                       {{MarkerKind::tag_volume, "door", "", {{4, -1, 0}, {4.1, 1, 2}}}}));
  const Route route(opened.scene, {opened.at({1, 0, 1}), opened.at({8, 0, 1})});
  opened.scene.blocked_tags = 1;
  WendWalker walker = opened.walker(route.points[0].place);
  EXPECT_EQ(follow(opened, route, walker, 0.7), -1);
  EXPECT_TRUE(near(world(walker.place), {4, 0, 1}, unit));
}

TEST(ConsolePath, RefusesWhatItCannotSearch) {
  const Opened opened(floors({{0, 0, 4, 4}}));
  const WendPlace place = opened.middle(0);
  EXPECT_EQ(Route(opened.scene, {place, place}).points.size(), 1U);
  EXPECT_EQ(Route(opened.scene, {place, {{}, WEND_NONE}}).status, WEND_SEARCH_INVALID);
  EXPECT_EQ(Route(opened.scene, {{{}, 1}, place}).status, WEND_SEARCH_INVALID);
  EXPECT_EQ(Route(opened.scene, {.from = place, .to = place, .capacity = 2}).status, WEND_SEARCH_INVALID);
  WendWaypoint points[3];
  uint32_t scratch[16];
  WendSearch search{{.from = place, .to = place, .points = points, .capacity = 3}};
  wend_search_start(&search, &opened.scene, scratch, WEND_SEARCH_BYTES(1, 0, 0) - 1);
  EXPECT_EQ(wend_search_run(&search, 5000), WEND_SEARCH_INVALID);
}

TEST(ConsolePath, CrossesTheWidestLevelAtTheGreatestCost) {
  const Navmesh plain = broken_ground(7, DVec3(22000, -23000, -23500), 166);
  std::vector<Region> regions(plain.regions().begin(), plain.regions().end());
  for (Region& region : regions) region.tag_volumes = {0};
  const Navmesh navmesh = Navmesh::create(regions, {{MarkerKind::tag_volume, "tar", "", {DVec3(0), DVec3(1)}}}).value();
  const Opened opened(navmesh);
  const uint16_t costs[WEND_LEVEL_MAX_TAGS] = {65535};
  Random random(1);
  for (int round = 0; round < 50; ++round) {
    const WendPlace from = opened.anywhere(random);
    const WendPlace to = opened.anywhere(random);
    const Route route(opened.scene, {from, to, costs});
    const double bound = through_portal_middles(navmesh, from, to);
    ASSERT_EQ(route.status == WEND_SEARCH_COMPLETE, std::isfinite(bound));
    ASSERT_LT(route.length(), 1.2 * bound + unit);
    WendWalker walker = opened.walker(from);
    ASSERT_GT(follow(opened, route, walker, 9), 0);
  }
}

}  // namespace
}  // namespace wend::test
