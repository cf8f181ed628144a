// How an agent walks, crosses links and rides, against closed forms.

#include <algorithm>
#include <cmath>

#include "platformer/agent/stage.hpp"

namespace wend::agent_test {
namespace {

class AgentMotion : public testing::Test, protected Stage {
 protected:
  /// Floors at 0, 3 and 6 to the right of a shaft, and a car that waits `wait` seconds at each and takes 1 s between.
  void add_lift(double wait = 1) {
    add({slab(2.1, 8, 0), slab(2.1, 8, 3), slab(2.1, 8, 6)});
    car = add({slab(0, 2, 0)}, {{0, 3}});
    move_things = [this, wait] {
      const double stops[] = {3, 6, 3, 0, 3};
      const double round = std::fmod(time / (wait + 1), 4);
      const auto leg = static_cast<std::size_t>(round);
      const double share = std::max(0.0, (round - std::floor(round)) * (wait + 1) - wait);
      ASSERT_TRUE(map.move(car, {{0, stops[leg] + (stops[leg + 1] - stops[leg]) * share}}));
    };
    watch = [this] {
      const DVec2 feet = agent->position();
      const bool on_floor = feet.x >= 2.1 - 0.25 && std::abs(std::remainder(feet.y, 3)) < 0.25;
      const bool on_car = feet.x <= 2 + 0.25 && std::abs(feet.y - map.placement(car)->position.y) < 0.25;
      ASSERT_TRUE(on_floor || on_car) << feet.x << ", " << feet.y << " at " << time;
    };
  }

  void add_gate(double y) {
    link({.points = {{2.3, y}, {1.7, 0}}, .kind = StepKind::elevator, .reach = 0.65}, {{}, car});
  }

  SurfaceId car;
};

TEST_F(AgentMotion, WalksAtItsSpeedOverASlope) {
  add({{PolygonCollider{{{0, 0}, {4, 0}, {8, 3}, {12, 3}, {12, -1}, {0, -1}}}}});
  send({1, 0}, {10, 3});
  step(1.375);
  EXPECT_TRUE(is_at(agent->position(), {6, 1.5}));
  EXPECT_TRUE(is_at(agent->up(), {-0.6, 0.8}));
  step(1.124);
  EXPECT_EQ(events, Lines{});
  EXPECT_NEAR(agent->position().x, 10 - 0.004, 1e-6);
  step(0.002);
  EXPECT_EQ(events, Lines{"arrived"});
  EXPECT_EQ(agent->activity(), Activity::idle);
}

TEST_F(AgentMotion, TurnsRoundCornersOnToACeiling) {
  add({slab(0, 4, 0, 2)});
  settings.max_slope = 180;
  settings.corner_time = 0.5;
  send({3, 0}, {3, -2});
  step(0.5);
  EXPECT_TRUE(is_at(agent->position(), {4, 0}));
  EXPECT_TRUE(is_at(agent->up(), DVec2(std::sqrt(0.5))));
  step(1.501);
  EXPECT_EQ(events, Lines{"arrived"});
  EXPECT_TRUE(is_at(agent->up(), {0, -1}));
  EXPECT_EQ(agent->facing(), 1);
}

TEST_F(AgentMotion, ACornerWhoseSidesPartIsGivenUp) {
  const SurfaceId floor = add({slab(0, 4, 0)});
  const SurfaceId wall = add({slab(4, 5, 3, 3)});
  settings.max_slope = 90;
  settings.width = 0;
  settings.corner_time = 1;
  send({3, 0}, {4, 2});
  step(0.75);
  ASSERT_TRUE(is_at(agent->up(), DVec2(-1, 1) * std::sqrt(0.5)));
  ASSERT_TRUE(map.move(wall, {{20, 0}}));
  step();
  EXPECT_TRUE(is_at(agent->position(), {4, 0}));
  EXPECT_EQ(agent->place()->surface, floor);
}

TEST_F(AgentMotion, AJumpIsAParabolaOfItsGravityAfterTheWait) {
  add({slab(0, 2, 0), slab(5, 8, 1)});
  link({.points = {{2, 0}, {6, 1}}, .wait = 0.5});
  send({1, 0}, {6, 1});
  step(0.7);
  EXPECT_EQ(agent->activity(), Activity::waiting);
  const double rising = std::sqrt(2 * 2 / 30.0);  // To a quarter of the width above the higher end.
  const double flight = rising + std::sqrt(2 * 1 / 30.0);
  step(0.05 + rising);
  EXPECT_TRUE(is_at(agent->position(), {2 + 4 * rising / flight, 2}));
  EXPECT_TRUE(is_at(agent->footing(), {6, 1}));
  EXPECT_FALSE(agent->place());
  step(0.1);
  EXPECT_NEAR(agent->position().y, 2 - 15 * 0.01, 1e-6);
  step(1);
  EXPECT_EQ(events, (Lines{"start jump", "end jump", "arrived"}));
}

TEST_F(AgentMotion, EachKindOfLinkTakesItsOwnTime) {
  add({slab(0, 2, 4), slab(0, 12, 0)});
  const std::pair<StepKind, double> cases[] = {{StepKind::fall, 0.75},
                                               {StepKind::climb, 3.5},
                                               {StepKind::elevator, 2.5},
                                               {StepKind::teleport, 0},
                                               {StepKind::custom, 1.25}};
  for (const auto& [kind, seconds] : cases) {
    const LinkId id = link({.points = {{2, 4}, {5, 0}}, .kind = kind});
    send({1, 4}, {9, 0});
    step(0.25 + seconds + 0.5);
    EXPECT_TRUE(is_at(agent->position(), {7, 0})) << step_kind_name(kind);
    ASSERT_TRUE(map.remove_link(id));
  }
}

TEST_F(AgentMotion, EveryExitOfALadderWorksAndTheFeetClearTheLedge) {
  add({slab(-5, 5, 0), slab(-5, -0.5, 3), slab(0.5, 5, 6), slab(-5, -0.5, 6)});
  const std::vector<DVec2> exits{{0, 0}, {-0.75, 3}, {0.75, 6}, {-0.75, 6}};
  link({.points = exits, .kind = StepKind::climb});
  watch = [this] {
    const DVec2 feet = agent->position();
    EXPECT_TRUE(std::abs(feet.x) < 1e-6 || std::abs(std::remainder(feet.y, 3)) < 1e-6) << feet.x << ", " << feet.y;
  };
  for (const DVec2 from : exits) {
    for (const DVec2 to : exits) {
      send(from * DVec2(3, 1), to * DVec2(3, 1));
      finish(time + 10);
      EXPECT_TRUE(is_at(agent->position(), to * DVec2(3, 1)));
    }
  }
}

TEST_F(AgentMotion, ClimbsAHangingLadderClearOfItsLedges) {
  add({slab(-5, -0.5, 0), slab(-5, -0.5, 3)});
  ASSERT_TRUE(map.add_link({.points = {{-0.5, 0}, {-0.5, 3}}, .kind = StepKind::climb}, {}, {.ladder_offset = 0.5}));
  watch = [this] {
    const DVec2 feet = agent->position();
    EXPECT_TRUE(std::abs(feet.x) < 1e-6 || std::abs(std::remainder(feet.y, 3)) < 1e-6) << feet.x << ", " << feet.y;
  };
  send({-3, 0}, {-3, 3});
  finish();
  EXPECT_TRUE(is_at(agent->position(), {-3, 3}));
}

TEST_F(AgentMotion, GetsOffALiftAtTheRightStop) {
  add_lift();
  for (const double y : {0, 3, 6}) add_gate(y);
  send({6, 0}, {6, 6});
  finish();
  ASSERT_EQ(events, (Lines{"start elevator", "end elevator", "start elevator", "end elevator", "arrived"}));
  EXPECT_NEAR(details[1].position.y, 0, 1e-6);
  EXPECT_NEAR(details[3].position.y, 6, 1e-6);
  EXPECT_NEAR(time, 10 + 4.3 / 4, 0.1);  // The car is at the bottom at 6 s, and at the top at 10 s.
}

TEST_F(AgentMotion, RidesALiftThatIsOneCluster) {
  add_lift();
  link({.points = {{2.3, 0}, {2.3, 3}, {2.3, 6}, {1.7, 0}}, .kind = StepKind::elevator, .cost = 1, .reach = 0.65},
       {{}, {}, {}, car});
  send({6, 0}, {6, 6});
  finish();
  EXPECT_EQ(events, (Lines{"start elevator", "end elevator", "start elevator", "end elevator", "arrived"}));
  EXPECT_TRUE(is_at(agent->position(), {6, 6}));
}

TEST_F(AgentMotion, NeverStepsIntoTheShaftWheneverItComesToTheGate) {
  add_lift(0.3);
  for (const double y : {0, 3, 6}) add_gate(y);
  settings.speed = 1.5;
  for (int start = 0; start < 80; ++start) {
    time = start * 4 * tick;
    move_things();
    send({3, 6}, {3, 0});
    finish();
    EXPECT_TRUE(is_at(agent->position(), {3, 0})) << start;
  }
  EXPECT_GT(std::ranges::count(events, "give up elevator"), 0);
}

TEST_F(AgentMotion, IsStuckAtALiftThatNeverComes) {
  add_lift(1000);
  add_gate(0);
  add_gate(6);
  settings.max_wait = 5;
  send({3, 0}, {6, 6});
  run(11);
  EXPECT_EQ(events, (Lines{"stuck", "stuck"}));
  EXPECT_EQ(agent->activity(), Activity::waiting);
}

TEST_F(AgentMotion, ItsPathMovesAndTurnsWithItsPlatform) {
  const SurfaceId raft = add({slab(0, 10, 0)});
  move_things = [&] { ASSERT_TRUE(map.move(raft, {{3 * time, time}, 15 * time})); };
  send({1, 0}, {9, 0});
  run(2);
  step(0);
  EXPECT_EQ(events, Lines{"arrived"});
  EXPECT_TRUE(is_at(agent->position(), DVec2(6, 2) + 9.0 * DVec2(std::sqrt(0.75), 0.5)));
}

TEST_F(AgentMotion, ItsGoalRidesAPlatformThatItJumpsTo) {
  add({slab(0, 4, 0)});
  const SurfaceId raft = add({slab(0, 4, 0)}, {{12, 0}});
  link({.points = {{4, 0}, {12.5, 0}}, .reach = 3});
  move_things = [&] { ASSERT_TRUE(map.move(raft, {{5 + std::abs(7 - 2 * time), 0}})); };
  send({1, 0}, {15, 0});
  finish();
  EXPECT_EQ(events, (Lines{"start jump", "end jump", "arrived"}));
  EXPECT_TRUE(is_at(agent->position(), map.placement(raft)->position + DVec2(3, 0)));
}

TEST_F(AgentMotion, FallsWhenItsGroundGoesAndHangsOverNothing) {
  const SurfaceId upper = add({slab(0, 4, 15)});
  const SurfaceId lower = add({slab(0, 9, 0)});
  start({1, 15});
  ASSERT_TRUE(map.remove(upper));
  step(0.5);
  EXPECT_TRUE(is_at(agent->position(), {1, 15 - 3.75}));
  ASSERT_TRUE(agent->go_to({5, 0}));
  step(1);
  EXPECT_EQ(events, Lines{"landed"});
  EXPECT_NEAR(details[0].speed, 30, 1e-6);
  EXPECT_TRUE(is_at(agent->position(), {3, 0}));

  ASSERT_TRUE(map.remove(lower));
  run(1);
  EXPECT_EQ(agent->activity(), Activity::falling);
  add({slab(0, 9, 0)});
  finish();
  EXPECT_EQ(events, (Lines{"landed", "failed start_off_floor", "landed", "arrived"}));
}

TEST_F(AgentMotion, DropsOffAPlatformThatTurnsOver) {
  add({slab(-9, 9, -5)});
  const SurfaceId plank = add({slab(-2, 2, 0)});
  start({1, 0});
  ASSERT_TRUE(map.move(plank, {{0, 0}, 150}));
  run(2);
  EXPECT_EQ(events, Lines{"landed"});
  EXPECT_TRUE(is_at(agent->position(), {-std::sqrt(0.75), -5}, 1e-4));
}

TEST_F(AgentMotion, HandsLinksToTheControllerWhichMayMiss) {
  add({slab(0, 2, 0), slab(5, 8, 0)});
  const LinkId gap = link({.points = {{2, 0}, {5, 0}}});
  settings.handed = {StepKind::jump};
  send({1, 0}, {7, 0});
  EXPECT_FALSE(agent->finish_step());
  run(2.5);
  EXPECT_EQ(agent->handed_step().value().link, gap);
  EXPECT_TRUE(is_at(agent->handed_step()->to, {5, 0}));
  ASSERT_TRUE(agent->report_position({3, 1}));
  EXPECT_TRUE(is_at(agent->position(), {3, 1}));
  ASSERT_TRUE(agent->teleport({0.5, 0}));
  run(1);
  ASSERT_TRUE(agent->finish_step());
  finish();
  EXPECT_EQ(events, (Lines{"start jump", "stuck", "give up jump", "start jump", "end jump", "arrived"}));
}

TEST_F(AgentMotion, AControllerCanTakeEveryStep) {
  add({slab(0, 4, 0), slab(5, 9, 0)});
  link({.points = {{4, 0}, {5, 0}}});
  mark("mud", 6, 7);
  settings.handed = {StepKind::walk, StepKind::corner, StepKind::jump};
  DVec2 body(1, 0);
  watch = [&] {
    const std::optional<PathStep<DVec2>> handed = agent->handed_step();
    if (!handed) return;
    body.x = std::min(handed->to.x, body.x + tick);
    ASSERT_TRUE(body.x < handed->to.x ? agent->report_position(body) : agent->finish_step());
    EXPECT_TRUE(is_at(agent->position(), body));
  };
  send(body, {8, 0});
  finish();
  EXPECT_EQ(events, (Lines{"start jump", "end jump", "tags 1", "tags 0", "arrived"}));
  EXPECT_NEAR(time, 7, 0.1);
}

}  // namespace
}  // namespace wend::agent_test
