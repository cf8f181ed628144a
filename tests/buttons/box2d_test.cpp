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

/// A level's still ground, with no links but generated ones.
struct Game {
  Game(const Surface& ground, const MovementProfile& profile, double tile)
      : movement(profile), body(ground, profile, tile / 2) {
    EXPECT_TRUE(map.add(ground));
    links = JumpLinks::generate(map, {movement}).value().links();
  }

  /// Whether the body, started at rest at the link's first point, comes to rest at its second.
  bool makes(LinkId link) {
    const DVec2 end = *map.position(*map.link_place(link, 1));
    body.place(*map.position(*map.link_place(link, 0)));
    FlightPilot pilot(map, link, movement);
    for (int tick = 0; tick < 1000 && pilot.phase() < FlightPilot::Phase::landed; ++tick) {
      body.tick(pilot.steer(body.state()));
    }
    for (int tick = 0; tick < 30; ++tick) body.tick({});
    return pilot.phase() == FlightPilot::Phase::landed && stands_near(end, 3 * movement.body.width);
  }

  [[nodiscard]] bool stands_near(DVec2 point, double distance) const {
    const DVec2 off = glm::abs(body.state().feet - point);
    return body.state().grounded && off.x <= distance && off.y <= off.x + movement.body.width * 0.6;
  }

  /// `each_tick` gets the tick's number.
  template <class Each>
  bool reaches(DVec2 from, DVec2 goal, const Each& each_tick) {
    PlatformAgent agent = PlatformAgent::create(map, finder, from, {movement.body.height, movement.body.width}).value();
    ButtonDriver driver = ButtonDriver::create(map, agent, movement).value();
    body.place(from);
    EXPECT_TRUE(agent.go_to(goal));
    for (int tick = 0, rested = 0; tick < 30000 && rested < 30; ++tick) {
      each_tick(tick);
      body.tick(driver.tick(body.state()).value());
      rested += agent.goal() && agent.activity() != PlatformActivity::blocked ? 0 : 1;
    }
    return stands_near(goal, movement.body.width / 2);
  }

  MovementProfile movement;
  PlatformMap map;
  PlatformPathfinder finder{map};
  Box2dBody body;
  std::vector<LinkId> links;
};

TEST(Box2d, ABodyThatIsKnockedOutOfAJumpTriesAgain) {
  const Surface ground =
      Surface::bake(
          {{{BoxCollider{{0, -0.5}, {30, 1}}}, {BoxCollider{{6, 1}, {4, 2}}}, {BoxCollider{{12, 2}, {3, 4}}}}})
          .value();
  for (const MovementProfile& movement : characters(1)) {
    Game game(ground, movement, 1);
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
  Game game(Surface::bake({{{hill}, {BoxCollider{{0, -0.5}, {12, 1}}}}}).value(), characters(1)[1], 1);
  EXPECT_TRUE(game.reaches({-5, 4}, {-3, 0}, [](int /*tick*/) {}));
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
  int goals = 0;
  int reached = 0;
  std::string misses;
  for (const MovementProfile& movement : characters(level.layout.tile_size)) {
    Game game(level.surfaces.front(), movement, level.layout.tile_size);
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
      made += game.makes(link) ? 1 : miss(step_kind_name(given.kind), given.points[0], given.points[1]);
    }
    RandomStream random(1);
    const PathFilter2 filter{nullptr, movement.body.height, movement.body.width, movement.body.max_slope};
    for (int seed = 0; seed < seed_count(4); ++seed) {
      const LinkId link = game.links[static_cast<std::size_t>(random.next() * static_cast<double>(game.links.size()))];
      const Place2 start = *game.map.link_place(link, 0);
      const DVec2 from = *game.map.position(start);
      const DVec2 goal = *game.map.position(*game.finder.random_place(start, random, 1e9, filter));
      ++goals;
      reached += game.reaches(from, goal, [](int /*tick*/) {}) ? 1 : miss("path", from, goal);
    }
  }
  RecordProperty("result", fmt::format("{} of {} links, {} of {} goals", made, links, reached, goals));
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
