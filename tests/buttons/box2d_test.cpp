// Generated links, judged by a character controller that Wend has no part in.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>

#include "buttons/box2d_body.hpp"
#include "support/seeds.hpp"
#include "support/shared_levels.hpp"
#include "wend/formats/level_2d.hpp"
#include "wend/platformer/jump_links.hpp"

namespace wend::test {
namespace {

/// One that answers at once, and one with inertia, a variable jump, an air jump and a greatest fall speed.
std::array<MovementProfile, 2> characters(double tile) {
  const MovementProfile crisp{
      .body = {0.9 * tile, 0.5 * tile, 50}, .speed = 7 * tile, .gravity = 40 * tile, .jump_height = 3.5 * tile};
  MovementProfile heavy = crisp;
  heavy.ground_acceleration = 40 * tile;
  heavy.air_acceleration = 20 * tile;
  heavy.max_fall_speed = 18 * tile;
  heavy.jump_height = 2.5 * tile;
  heavy.jump_cut = 0.4;
  heavy.air_jumps = 1;
  return {crisp, heavy};
}

BakedLevel2 level_of(std::vector<Colliders> parts, const std::vector<Route2>& routes = {},
                     const std::vector<Ladder>& ladders = {}) {
  ImportedLevel2 level{.layout = {.parts = {{}}, .ladders = ladders}, .colliders = std::move(parts)};
  for (const Route2& route : routes) level.layout.parts.push_back({"", route});
  return BakedLevel2::bake(level).value();
}

/// A level with its moving platforms, ladders and hazards. Its only links are generated ones and the ladders' own.
struct Game {
  Game(const BakedLevel2& level, const MovementProfile& profile) : movement(profile), body(level, profile) {
    const Layout2& layout = level.layout;
    JumpSettings settings{.movement = movement, .ladders = layout.ladders};
    for (std::size_t part = 0; part < level.surfaces.size(); ++part) {
      const Route2& route = layout.parts[part].route;
      parts.push_back(map.add(level.surfaces[part], {route.at(0)}).value());
      EXPECT_TRUE(map.set_timetable(parts.back(), route.timetable().value_or(Timetable())));
    }
    if (const std::optional<Tag> hazard = layout.tags.find("hazard")) {
      settings.avoid = {*hazard};
      EXPECT_TRUE(costs.set(*hazard, impassable));
    }
    for (const Layout2::Marker& marker : layout.markers) {
      EXPECT_TRUE(map.add_marker({marker.outline, marker.tags, marker.on > 0 ? parts[marker.on] : SurfaceId()}));
    }
    for (const Layout2::NamedLink& named : layout.links) {
      if (named.name != "ladder") continue;
      EXPECT_TRUE(map.add_link(named.link, std::vector(named.link.points.size(), parts.front()), named.shape));
    }
    links = JumpLinks::generate(map, settings).value().links();
  }

  void tick(Buttons held) {
    body.tick(held);
    (void)map.set_time(body.time());
  }

  /// Whether the body, started at rest at the link's first point, comes to rest at its second.
  bool makes(LinkId link) {
    body.place(*map.position(*map.link_place(link, 0)));
    FlightPilot pilot(map, link, movement);
    for (int count = 0; count < 30000 && pilot.phase() < FlightPilot::Phase::landed; ++count)
      tick(pilot.steer(body.state()));
    for (int count = 0; count < 30; ++count) tick({});
    const Place2 end = *map.link_place(link, 1);
    if (pilot.phase() != FlightPilot::Phase::landed || !body.part()) return false;
    // With a moving end, each moment has a landing place of its own.
    if (end.surface != parts.front()) return parts[*body.part()] == end.surface;
    const bool rode = map.link_place(link, 0)->surface != parts.front();
    return stands_near(*map.position(end), (rode ? 8 : 3) * movement.body.width);
  }

  [[nodiscard]] bool stands_near(DVec2 point, double distance) const {
    const DVec2 off = glm::abs(body.state().feet - point);
    return body.state().grounded && off.x <= distance && off.y <= off.x + movement.body.width * 0.6;
  }

  /// `each_tick` gets the tick's number.
  template <class Each>
  bool reaches(DVec2 from, DVec2 goal, const Each& each_tick) {
    const Place2 end = *map.nearest(goal, 1e9, filter());
    PlatformAgent agent =
        PlatformAgent::create(map, finder, from,
                              {.height = movement.body.height, .width = movement.body.width, .costs = costs})
            .value();
    ButtonDriver driver = ButtonDriver::create(map, agent, movement).value();
    body.place(from);
    EXPECT_TRUE(agent.go_to(goal));
    for (int count = 0, rested = 0; count < 30000 && rested < 30; ++count) {
      each_tick(count);
      tick(driver.tick(body.state()).value());
      rested = agent.goal() ? 0 : rested + 1;
      if (count % 600 == 599 && agent.activity() == Activity::blocked) break;
    }
    return stands_near(*map.position(end), movement.body.width / 2);
  }
  bool reaches(DVec2 from, DVec2 goal) {
    return reaches(from, goal, [](int /*tick*/) {});
  }

  [[nodiscard]] PathFilter2 filter() const {
    return {&costs, movement.body.height, movement.body.width, movement.body.max_slope};
  }

  MovementProfile movement;
  CostProfile costs;
  PlatformMap map;
  PlatformPathfinder finder{map};
  Box2dBody body;
  std::vector<SurfaceId> parts;
  std::vector<LinkId> links;
};

Collider2 block(DVec2 min, DVec2 max) { return {BoxCollider{(min + max) / 2.0, max - min}}; }

/// Between each two of the points, and then along each link.
void expect_tours(const BakedLevel2& level, const std::vector<DVec2>& points) {
  for (const MovementProfile& movement : characters(1)) {
    Game game(level, movement);
    for (const DVec2 from : points) {
      for (const DVec2 goal : points) {
        EXPECT_TRUE(game.reaches(from, goal))
            << fmt::format("{} air jumps from {},{} to {},{} ends at {},{}", movement.air_jumps, from.x, from.y, goal.x,
                           goal.y, game.body.state().feet.x, game.body.state().feet.y);
      }
    }
    for (const LinkId link : game.links) {
      const std::vector<DVec2>& ends = game.map.link(link)->points;
      EXPECT_TRUE(game.makes(link)) << fmt::format("{} air jumps from {},{} to {},{}", movement.air_jumps, ends[0].x,
                                                   ends[0].y, ends[1].x, ends[1].y);
    }
  }
}

TEST(Box2d, EveryExitOfALadderWorksOnBothSidesAndHalfwayUp) {
  // The exit halfway is a tunnel that is barely higher than the body.
  const Colliders shaft{{block({-5, -1}, {6, 0}), block({-5, 2}, {0, 16}), block({1, 2}, {6, 8}),
                         block({1, 9}, {6, 16}), block({5, 0}, {6, 20}), block({-5, 0}, {-4, 20})}};
  expect_tours(level_of({shaft}, {}, {{{0.5, 0}, 16, 1}}), {{-2, 0}, {3, 8}, {-2, 16}, {3, 16}});
}

TEST(Box2d, AHangingLadderIsCaughtInTheAir) {
  expect_tours(level_of({{{block({0, 0}, {3, 1}), block({8, 13}, {11, 14})}}}, {}, {{{5.5, 3}, 10, 1}}),
               {{1, 1}, {10, 14}});
}

TEST(Box2d, ABodyThatIsKnockedOffALadderStartsAgainAtOnce) {
  const BakedLevel2 level = level_of({{{block({0, 0}, {5, 1}), block({8, 23}, {11, 24})}}}, {}, {{{5.5, 3}, 20, 1}});
  Game game(level, characters(1)[0]);
  bool knocked = false;
  EXPECT_TRUE(game.reaches({1, 1}, {10, 24}, [&](int /*tick*/) {
    if (game.body.state().feet.y > 5 && !std::exchange(knocked, true)) game.body.place({2, 1});
  }));
  EXPECT_TRUE(knocked);
  EXPECT_LT(game.body.time(), 11);  // One climb takes 6 s.
}

TEST(Box2d, AFerryAndALiftAreBoardedAndLeft) {
  const Colliders shores{{block({0, 0}, {3, 1}), block({27, 0}, {30, 1}), block({34, 15}, {37, 16})}};
  const Colliders deck{{block({0, -0.5}, {2, 0})}};
  const std::vector<Route2> routes{{{{5, 1}, {23, 1}}, 3, 0}, {{{31, 0}, {31, 15}}, 4, 1}};
  expect_tours(level_of({shores, deck, deck}, routes), {{1, 1}, {28, 1}, {36, 16}});
}

TEST(Box2d, ABodyThatIsKnockedOutOfAJumpTriesAgain) {
  const BakedLevel2 level =
      level_of({{{block({-15, -1}, {15, 0}), block({4, 0}, {8, 2}), block({10.5, 0}, {13.5, 4})}}});
  for (const MovementProfile& movement : characters(1)) {
    Game game(level, movement);
    int knocks = 0;
    EXPECT_TRUE(game.reaches({-5, 0}, {12, 4}, [&](int tick) {
      if (tick != 10 && (knocks > 1 || game.body.state().feet.y < 2.5)) return;
      game.body.knock({-25, -1});
      if (tick == 10) game.body.knock({-7, 12});
      ++knocks;
    }));
    EXPECT_EQ(knocks, 2);
  }
}

TEST(Box2d, ABodyThatFliesOffASlopeDoesNotRunUpOnTheFloorBelow) {
  const PolygonCollider hill{{{-6, 3}, {1, 3}, {0, 4}, {-6, 4}}, {}};
  const BakedLevel2 level = level_of({{{{hill}, block({-6, -1}, {6, 0})}}});
  Game game(level, characters(1)[1]);
  EXPECT_TRUE(game.reaches({-5, 4}, {-3, 0}));
  EXPECT_TRUE(game.reaches({-1, 4}, {3, 0}, [&game](int tick) {
    if (tick == 12) game.body.knock({7, 1});
  }));
}

class SharedPlatformer : public testing::TestWithParam<const char*> {};

TEST_P(SharedPlatformer, Box2dMakesTheLinksAndReachesTheGoals) {
  WEND_SKIP_WITHOUT_SHARED();
  const BakedLevel2 level = BakedLevel2::read(shared_path("levels2d") / GetParam()).value();
  int links = 0;
  int made = 0;
  int timed = 0;
  int climbs = 0;
  int goals = 0;
  int reached = 0;
  std::string misses;
  for (const MovementProfile& movement : characters(level.layout.tile_size)) {
    Game game(level, movement);
    ASSERT_FALSE(game.links.empty());
    const auto miss = [&](std::string_view what, DVec2 from, DVec2 to) {
      const DVec2 at = game.body.state().feet;
      misses += fmt::format("{} with {} air jumps from {:.1f},{:.1f} to {:.1f},{:.1f} ends at {:.1f},{:.1f}\n", what,
                            movement.air_jumps, from.x, from.y, to.x, to.y, at.x, at.y);
      return 0;
    };
    for (const LinkId link : game.links) {
      const Link2& given = *game.map.link(link);
      ++links;
      timed += flight_of(game.map, link)->gates.empty() ? 0 : 1;
      climbs += given.kind == StepKind::climb ? 1 : 0;
      made += game.makes(link) ? 1 : miss(step_kind_name(given.kind), given.points[0], given.points[1]);
    }
    RandomStream random(1);
    for (int seed = 0; seed < seed_count(4); ++seed) {
      const LinkId link = game.links[static_cast<std::size_t>(random.next() * static_cast<double>(game.links.size()))];
      const Place2 start = *game.map.link_place(link, 0);
      const DVec2 from = *game.map.position(start);
      const DVec2 goal = *game.map.position(*game.finder.random_place(start, random, 1e9, game.filter()));
      ++goals;
      reached += game.reaches(from, goal) ? 1 : miss("path", from, goal);
    }
  }
  RecordProperty("tally", fmt::format("{} of {} links ({} timed, {} by ladder), {} of {} goals", made, links, timed,
                                      climbs, reached, goals));
  RecordProperty("misses", misses);
  EXPECT_GE(made, 0.995 * links) << misses;
  EXPECT_GE(reached, 0.99 * goals) << misses;
}

INSTANTIATE_TEST_SUITE_P(
    Box2d, SharedPlatformer,
    testing::Values("tiled-sticker-knight/sandbox.tmx", "tiled-sticker-knight/sandbox2.tmx", "melonjs/map1.tmx",
                    "melonjs/map2.json", "excalibur-jelly-jumper/level1.tmx", "bevy-ecs-tiled/demo_platformer/demo.tmx",
                    "phaser-blog/post-2/assets/tilemaps/platformer.tmx", "arcade/tiled_maps/map_with_ladders.json",
                    "arcade/tiled_maps/pymunk_test_map.json", "arcade/tiled_maps/level_1.json",
                    "ldtk-samples/Typical_2D_platformer_example.ldtk", "ldtk-samples/WorldMap_GridVania_layout.ldtk"));

}  // namespace
}  // namespace wend::test
