#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <string>

#include "collision/random_shapes.hpp"

namespace wend::test {
namespace {

class Triggers : public testing::Test {
 protected:
  ColliderId add(char name, DVec3 position, LayerMask layers = 1) {
    const std::uint64_t user = static_cast<unsigned char>(name);
    return *scene.add({.kind = ColliderKind::trigger, .transform = {position}, .layers = layers, .user = user});
  }
  void walk(std::initializer_list<DVec3> corners) {
    for (const DVec3 corner : corners) must(scene.move_body(body, corner));
  }
  /// `+a-a` for entering and leaving the trigger `a`.
  std::string events() {
    std::string text;
    for (const TriggerEvent& event : scene.take_events()) {
      text += {event.kind == TriggerEvent::Kind::enter ? '+' : '-', static_cast<char>(event.trigger_user)};
    }
    return text;
  }

  CollisionScene scene;
  BodyId body = *scene.add_body({.box = {DVec3{-0.25}, DVec3{0.25}}, .mask = 3});
};

TEST_F(Triggers, FireOnceEach) {
  add('a', {5, 0, 0});
  walk({{4.25, 0, 0}});
  EXPECT_EQ(events(), "+a");
  walk({{5, 0, 0}, {5.75, 0, 0}});
  EXPECT_EQ(events(), "");
  walk({{6, 0, 0}});
  EXPECT_EQ(events(), "-a");
  EXPECT_EQ(events(), "");
}

TEST_F(Triggers, FireInTheOrderPassedWithinOneStep) {
  add('c', {900, 0, 0});
  add('b', {6, 0, 0});
  add('a', {5, 0, 0});
  walk({{1e6, 0, 0}});
  EXPECT_EQ(events(), "+a+b-a-b+c-c");
}

TEST_F(Triggers, FollowTheWayWalkedAndNotItsChord) {
  add('a', {5, 0, 0});
  add('b', {5, 0, 5});
  walk({{5, 0, 5}, {10, 0, 0}});
  EXPECT_EQ(events(), "+b-b");
  walk({{0, 0, 0}, {10, 0, 0}});
  EXPECT_EQ(events(), "+a-a+a-a");
}

TEST_F(Triggers, OneThatMovesAcrossAStandingBodyFires) {
  const ColliderId a = add('a', {-50, 0, 0});
  ASSERT_TRUE(scene.move(a, {{50, 0, 0}}));
  EXPECT_EQ(events(), "+a-a");
  ASSERT_TRUE(scene.teleport(a, {{-50, 0, 0}}));
  EXPECT_EQ(events(), "");
  ASSERT_TRUE(scene.move(a, {.position = {-50, 0, 0}, .scale = {101, 1, 1}}));
  EXPECT_EQ(events(), "+a");
}

TEST_F(Triggers, ARiderStaysInTheOneThatTravelsWithIt) {
  const ColliderId a = add('a', {0, 0, 0});
  EXPECT_EQ(events(), "+a");
  ASSERT_TRUE(scene.move(a, {{0, 30, 0}}));
  walk({{0, 10, 0}, {0, 30, 0}});
  EXPECT_EQ(events(), "");
}

TEST_F(Triggers, ChangesInAnInstantFireOnlyWhatDiffers) {
  add('m', {5, 0, 0});
  add('z', {10, 0, 0});
  add('x', {0, 0, 0}, 4);
  const ColliderId a = add('a', {0, 0, 0});
  ASSERT_TRUE(scene.set_enabled(a, false));
  ASSERT_TRUE(scene.set_enabled(a, true));
  EXPECT_EQ(events(), "+a-a+a");
  ASSERT_TRUE(scene.set_layers(a, 2));
  ASSERT_TRUE(scene.teleport_body(body, {0.1, 0, 0}));
  EXPECT_EQ(events(), "");
  ASSERT_TRUE(scene.teleport_body(body, {10, 0, 0}));
  EXPECT_EQ(events(), "-a+z");
  walk({{0, 0, 0}});
  ASSERT_TRUE(scene.remove_body(body));
  EXPECT_EQ(events(), "-z+m-m+a-a");
}

TEST_F(Triggers, AnExitNamesTheRemovedTriggerAndNotItsSuccessor) {
  const ColliderId a = add('a', {0, 0, 0});
  const auto entered = scene.take_events();
  ASSERT_TRUE(scene.remove(a));
  const ColliderId b = add('b', {0, 0, 0});
  EXPECT_EQ(entered[0].trigger, a);
  const auto after = scene.take_events();
  ASSERT_EQ(after.size(), 2U);
  EXPECT_EQ(after[0], (TriggerEvent{TriggerEvent::Kind::exit, a, body, 'a', 0}));
  EXPECT_EQ(after[1], (TriggerEvent{TriggerEvent::Kind::enter, b, body, 'b', 0}));
}

Box bounds_of(const CollisionScene& scene, BodyId id) {
  return moved(scene.find_body(id)->box, scene.find_body(id)->position);
}

TEST(RandomTriggers, SimultaneousMotionMatchesANumericalSearch) {
  for (int seed = 0; seed < seed_count(); ++seed) {
    Dice dice(seed);
    CollisionScene scene;
    std::vector<ColliderId> triggers(300);
    std::vector<BodyId> bodies(6);
    for (ColliderId& id : triggers) id = *scene.add({ColliderKind::trigger, dice.box(12, 2)});
    for (BodyId& id : bodies) id = *scene.add_body({dice.box(1, 2), dice.point(12)});
    (void)scene.take_events();

    std::map<ColliderId, Box> trigger_starts;
    for (const ColliderId id : triggers) {
      trigger_starts[id] = scene.bounds(id);
      if (dice.below(3) == 0) must(scene.move(id, {dice.point(6), dice.point(20)}));
    }
    std::multimap<double, TriggerEvent> expected;
    for (const BodyId body : bodies) {
      const Box start = bounds_of(scene, body);
      if (body.index % 3 != 0) must(scene.move_body(body, dice.point(12)));
      const DVec3 motion = bounds_of(scene, body).min - start.min;
      for (const ColliderId trigger : triggers) {
        const Box from = trigger_starts[trigger];
        const Box to = scene.bounds(trigger);
        const auto depth_at = [&](double time) {
          return depth(moved(start, motion * time),
                       {glm::mix(from.min, to.min, time), glm::mix(from.max, to.max, time)});
        };
        const DVec2 peak = peak_of(depth_at);
        for (const auto& [end, kind] : {std::pair(0, TriggerEvent::Kind::enter), {1, TriggerEvent::Kind::exit}}) {
          if (peak.y < 0 || depth_at(end) >= 0) continue;
          expected.emplace(crossing_of(depth_at, end, peak.x), TriggerEvent{kind, trigger, body});
        }
      }
    }
    ASSERT_FALSE(expected.empty());
    const auto same = [](const TriggerEvent& event, const auto& timed) { return event == timed.second; };
    const auto events = scene.take_events();
    ASSERT_TRUE(std::equal(events.begin(), events.end(), expected.begin(), expected.end(), same)) << "seed " << seed;
  }
}

/// Everything is on a coarse lattice, so that boxes often touch exactly.
void change_something(CollisionScene& scene, Dice& dice, ColliderId& trigger, BodyId& body) {
  const DVec3 place = glm::round(dice.point(4)) * 0.3;
  switch (dice.below(12)) {
    case 0:
      must(scene.remove(trigger));
      trigger = *scene.add({.kind = ColliderKind::trigger, .transform = {place, {}, DVec3{1.2}}});
      break;
    case 1:
      must(scene.remove_body(body));
      body = *scene.add_body({{DVec3{0}, DVec3{0.3}}, place});
      break;
    case 2:
      return must(scene.set_enabled(trigger, dice.below(3) != 0));
    case 3:
      return must(scene.set_layers(trigger, static_cast<LayerMask>(dice.below(4))));
    case 4:
      return must(scene.teleport(trigger, {place}));
    case 5:
      return must(scene.teleport_body(body, place));
    case 6:
    case 7:
      return must(scene.move(trigger, {place, {}, DVec3{1.2}}));
    default:
      return must(scene.move_body(body, place));
  }
}

TEST(RandomTriggers, EventsAlternateAndTellWhoIsInside) {
  for (int seed = 0; seed < seed_count(); ++seed) {
    Dice dice(seed);
    CollisionScene scene;
    std::vector<ColliderId> triggers(8);
    std::vector<BodyId> bodies(4);
    for (ColliderId& id : triggers) id = *scene.add({ColliderKind::trigger});
    for (BodyId& id : bodies) id = *scene.add_body({});
    std::map<std::pair<ColliderId, BodyId>, bool> told;
    for (int step = 0; step < 400; ++step) {
      for (std::size_t change = dice.below(8); change > 0; --change) {
        ColliderId& trigger = triggers[dice.below(triggers.size())];
        change_something(scene, dice, trigger, bodies[dice.below(bodies.size())]);
      }
      for (const TriggerEvent& event : scene.take_events()) {
        const bool enter = event.kind == TriggerEvent::Kind::enter;
        ASSERT_NE(std::exchange(told[{event.trigger, event.body}], enter), enter) << "seed " << seed;
      }
      std::erase_if(told, [](const auto& pair) { return !pair.second; });
      decltype(told) inside;
      for (const ColliderId trigger : triggers) {
        if (!scene.find(trigger)->enabled || scene.find(trigger)->layers == 0) continue;
        for (const BodyId body : bodies) {
          if (depth(scene.bounds(trigger), bounds_of(scene, body)) >= 0) inside[{trigger, body}] = true;
        }
      }
      ASSERT_EQ(told, inside) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace wend::test
