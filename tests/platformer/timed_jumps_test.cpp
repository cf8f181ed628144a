// Flights that involve moving platforms and ladders.

#include "platformer/jump_level.hpp"

namespace wend::jump_test {
namespace {

Timetable shuttle(DVec2 from, DVec2 to, double period) { return {{{0, from}, {period / 2, to}, {period, from}}}; }

/// Boxes that move by timetables, with an agent among them.
struct Fairground {
  struct Car {
    DVec2 size;
    Timetable timetable;
  };

  Fairground(const Rows& rows, std::vector<Car> given) : level(rows), cars(std::move(given)) {
    level.jumps->clear();
    for (const Car& car : cars) {
      const SurfaceId id = level.map.add(Surface::bake({{{BoxCollider{car.size / 2.0, car.size}}}}).value()).value();
      EXPECT_TRUE(level.map.set_timetable(id, car.timetable));
    }
    level.jumps = JumpLinks::generate(level.map, {hero}).value();
  }

  /// Whether the agent arrives, never inside a car, and never faster than it can run on one.
  testing::AssertionResult crosses(DVec2 from, DVec2 goal, double time, double step) {
    (void)level.map.set_time(time);
    PlatformAgent agent = PlatformAgent::create(level.map, level.finder, from, {.height = 0.9, .speed = 6}).value();
    (void)agent.go_to(goal);
    for (const double end = time + 40; agent.goal() && time < end;) {
      (void)level.map.set_time(time += step);
      (void)agent.step(step);
      const DVec2 feet = agent.position();
      if (std::abs(agent.velocity().x) > 10) return testing::AssertionFailure() << "it leaps at " << time;
      for (const Car& car : cars) {
        const DVec2 off = feet - car.timetable.at(time);
        if (off.x > -0.24 && off.x < car.size.x + 0.24 && off.y > -0.89 && off.y < car.size.y - 0.03) {
          return testing::AssertionFailure() << "it is in a car at " << time << ": " << off.x << ", " << off.y;
        }
      }
    }
    return testing::AssertionResult(glm::distance(agent.position(), goal) < 1e-6)
           << "it ends at " << agent.position().x;
  }

  void expect_crossings(DVec2 from, DVec2 goal) {
    for (int start = 0; start < 12; ++start) {
      EXPECT_TRUE(crosses(from, goal, start * 0.77, start % 2 == 0 ? 1.0 / 60 : 0.047)) << start;
    }
  }

  Level level;
  std::vector<Car> cars;
};

TEST(TimedJumps, AFerryIsBoardedAndLeftWhenItIsNear) {
  const Rows rows{"###................###"};
  EXPECT_EQ(Level(rows).way({1, 1}, {21, 1}), "none");
  Fairground fair(rows, {{{2, 0.5}, shuttle({5, 0.5}, {15, 0.5}, 8)}});
  EXPECT_EQ(fair.level.way({1, 1}, {21, 1}), "jump jump");
  fair.expect_crossings({1, 1}, {21, 1});
  fair.expect_crossings({21, 1}, {1, 1});
  EXPECT_EQ(Fairground(rows, {{{2, 0.5}, shuttle({9, 0.5}, {15, 0.5}, 8)}}).level.way({1, 1}, {21, 1}), "none");
}

TEST(TimedJumps, ALiftLeadsToAHighLedge) {
  Rows rows(10, "..........");
  rows.front() = ".......###";
  rows.back() = "###.......";
  const Fairground out_of_reach(rows, {{{2, 0.5}, {{{0, {4, 4}}, {2, {4, 4}}, {5, {4, 8}}, {8, {4, 4}}}}}});
  EXPECT_NEAR(out_of_reach.level.jumps->nearest_miss({1, 1}, {9, 10}).value().jump_height, 3.5 + 0.25, 0.25);
  Fairground(rows, {{{2, 0.5}, shuttle({4, 0}, {4, 8}, 6)}}).expect_crossings({1, 1}, {9, 10});
}

TEST(TimedJumps, TheReturnOfAnEndlessLiftIsNoObstacle) {
  Rows rows(10, "..........");
  rows.front() = ".......###";
  rows.back() = "###.......";
  Fairground fair(rows, {{{2, 0.5}, {{{0, {4, -2}}, {6, {4, 12}}, {6.01, {4, -2}}}}}});
  EXPECT_EQ(fair.level.way({1, 1}, {9, 10}), "jump jump");
}

TEST(TimedJumps, TwoPlatformsInStepAreLinked) {
  Fairground fair({"###......................###"},
                  {{{2, 0.5}, shuttle({4, 0.5}, {11, 0.5}, 4)}, {{2, 0.5}, shuttle({15, 0.5}, {22, 0.5}, 6)}});
  fair.expect_crossings({1, 1}, {27, 1});
}

TEST(TimedJumps, AJumpWaitsUntilACrusherIsOutOfTheWay) {
  // It is too narrow and too tall to be ridden across.
  Fairground fair({"###...###"}, {{{0.05, 30}, shuttle({4.5, 0}, {4.5, 9}, 5)}});
  fair.expect_crossings({1, 1}, {8, 1});
}

TEST(TimedJumps, AnUpdateMendsThemAndAddsNoTwins) {
  Fairground fair({"###................###"}, {{{2, 0.5}, shuttle({5, 0.5}, {15, 0.5}, 8)}});
  const std::size_t count = fair.level.jumps->links().size();
  ASSERT_TRUE(fair.level.map.set_time(1.3));
  const Box sky{{10, 9, 0}, {11, 10, 0}};
  ASSERT_TRUE(fair.level.jumps->update({&sky, 1}));
  EXPECT_EQ(fair.level.jumps->links().size(), count);
  fair.level.set(2, 0, false);
  fair.expect_crossings({1, 1}, {21, 1});
}

TEST(TimedJumps, AnAgentIsStuckIfTheClockStands) {
  Fairground fair({"###................###"}, {{{2, 0.5}, shuttle({15, 0.5}, {5, 0.5}, 8)}});
  PlatformAgent agent =
      PlatformAgent::create(fair.level.map, fair.level.finder, {1, 1}, {.height = 0.9, .max_wait = 1}).value();
  ASSERT_TRUE(agent.go_to(DVec2(21, 1)));
  int ticks = 0;
  while (agent.events().empty() && ++ticks < 1000) ASSERT_TRUE(agent.step(0.02));
  EXPECT_EQ(agent.activity(), Activity::waiting);
  EXPECT_EQ(agent.events().front().kind, EventKind::stuck);
  EXPECT_NEAR(ticks * 0.02, 8 + 1, 0.6);  // A lap, and its greatest wait.
}

TEST(Timetable, ItRepeatsAndRefusesBadKeys) {
  const Timetable table = shuttle({0, 0}, {4, 2}, 8);
  EXPECT_EQ(table.at(1), DVec2(1, 0.5));
  EXPECT_EQ(table.at(22), DVec2(2, 1));
  EXPECT_EQ(table.at(-1), DVec2(1, 0.5));
  EXPECT_TRUE(table.validate());
  EXPECT_FALSE(shuttle({0, 0}, {4, 2}, 0).validate());
  EXPECT_FALSE(shuttle({0, 0}, {std::nan(""), 2}, 1).validate());
  EXPECT_FALSE((Timetable{{{0, {0, 0}}, {1, {1, 0}}}}.validate()));
  Level level({"#"});
  EXPECT_FALSE(level.map.set_time(std::nan("")));
  ASSERT_TRUE(level.map.set_timetable(level.ground, table));
  ASSERT_TRUE(level.map.set_time(2));
  ASSERT_TRUE(level.map.set_timetable(level.ground, {}));
  ASSERT_TRUE(level.map.set_time(3));
  EXPECT_EQ(level.map.placement(level.ground)->position, DVec2(2, 1));
}

TEST(LadderJumps, AHangingLadderIsCaughtAndLeftByJumps) {
  Rows rows(10, "..........");
  rows.front() = ".......###";
  rows.back() = "###.......";
  EXPECT_EQ(Level(rows).way({1, 1}, {9, 10}), "none");
  EXPECT_EQ(Level(rows, {.movement = hero, .ladders = {{{4.5, 3}, 6, 1}}}).way({1, 1}, {9, 10}), "climb");
  EXPECT_EQ(Level(rows, {.movement = hero, .ladders = {{{4.5, 5}, 4, 1}}}).way({1, 1}, {9, 10}), "none");
  // Its middle must reach the lowest rung.
  const Level too_high(rows, {.movement = hero, .ladders = {{{4.5, 5}, 4, 1}}});
  EXPECT_NEAR(too_high.jumps->nearest_miss({1, 1}, {9, 10}).value().jump_height, 4 - hero.body.height / 2, 0.3);
  rows[4] = "...###....";
  EXPECT_EQ(Level(rows, {.movement = hero, .ladders = {{{4.5, 3}, 6, 1}}}).way({1, 1}, {9, 10}), "none");
}

TEST(LadderJumps, ALadderIsLinkedOnceAFarStairHasGone) {
  Rows rows(21, std::string(20, '.'));
  rows.front() = "..################..";
  rows.back() = std::string(20, '#');
  for (int y = 2; y < 20; y += 2) rows[y][19] = '=';
  Level level(rows, {.movement = hero, .ladders = {{{0.5, 1}, 20, 1}}});
  EXPECT_EQ(level.way({1, 1}, {3, 21}).find("climb"), std::string::npos);
  for (int y = 2; y < 20; y += 2) level.set(19, y, false);
  EXPECT_EQ(level.way({1, 1}, {3, 21}), "climb");
}

}  // namespace
}  // namespace wend::jump_test
