#include <gtest/gtest.h>

#include <limits>

#include "support/allocations.hpp"
#include "wend/world/platform_world.hpp"
#include "world/floors.hpp"

namespace wend::test {
namespace {

constexpr double radius = 0.3;

PerceptId launch(Flyers& flyers, std::string_view name, DVec3 from, DVec3 to) {
  const ProfileId profile = flyers.steering().add_profile(SteeringProfile::pedestrian()).value();
  const PerceptId id =
      flyers.add(name, SteeringAgent{.profile = profile, .position = from, .radius = radius, .max_speed = 2}).value();
  EXPECT_TRUE(flyers.steering().set_target(id, to));
  return id;
}

/// Flies from x = -6 to 6, and gives the least distance from the flyer's centre to a box, which `each_step` returns.
template <class AnyWorld, class EachStep>
double fly_past(AnyWorld& world, EachStep each_step) {
  const PerceptId flyer = launch(world.flyers(), "", {-6, 0.1, 0}, {6, 0.1, 0});
  double least = std::numeric_limits<double>::infinity();
  for (int step = 0; step < 15 * 60; ++step) {
    const Box box = each_step(step * tick);
    EXPECT_TRUE(world.step(tick));
    const DVec3 at = world.flyers().steering().state(flyer)->position;
    least = std::min(least, glm::distance(at, glm::clamp(at, box.min, box.max)));
  }
  EXPECT_TRUE(near(world.flyers().steering().state(flyer)->position, {6, 0.1, 0}, 0.2));
  EXPECT_TRUE(world.flyers().remove(flyer));
  return least;
}

TEST(Flyers, GoRoundTheBoxesThatCollideNow) {
  World world;
  const Box box{DVec3{-0.5}, DVec3{0.5}};
  const auto still = [&](double) { return box; };
  ASSERT_TRUE(world.add_object({.collision = Collision::none}));
  EXPECT_EQ(fly_past(world, still), 0);
  const ObjectId object = world.add_object({.collision = Collision::dynamic}).value();
  EXPECT_GT(fly_past(world, still), 0.9 * radius);
  ASSERT_TRUE(world.set_enabled(object, false));
  EXPECT_EQ(fly_past(world, still), 0);
  ASSERT_TRUE(world.set_enabled(object, true));
  const auto oncoming = [&](double time) {
    const Transform transform{.position = {3 - time, 0, 0}, .rotation = {0, 10 * time, 0}};
    EXPECT_TRUE(time == 0 ? world.teleport(object, transform) : world.move(object, transform));
    return transform.apply(box);
  };
  EXPECT_GT(fly_past(world, oncoming), 0.8 * radius);
  ASSERT_TRUE(world.teleport(object, {}));
  ASSERT_TRUE(world.remove(object));
  EXPECT_EQ(fly_past(world, still), 0);
}

TEST(Flyers, HaveNamesAndAreDrawn) {
  World world;
  EXPECT_EQ(world.flyers_if_any(), nullptr);
  Flyers& flyers = world.flyers();
  EXPECT_EQ(world.flyers_if_any(), &flyers);
  const PerceptId bat = launch(flyers, "bat", {0, 0, 0}, {1, 0, 0});
  EXPECT_EQ(flyers.find("bat"), bat);
  EXPECT_EQ(flyers.name(bat), "bat");
  EXPECT_FALSE(flyers.add("bat", Percept{}));
  EXPECT_FALSE(flyers.add("rock", Percept{.radius = -1}));
  EXPECT_FALSE(flyers.find("rock"));
  DebugShapes shapes;
  world.draw(shapes);
  ASSERT_EQ(shapes.labels.size(), 1U);
  EXPECT_EQ(shapes.labels[0].text, "bat");

  ASSERT_TRUE(flyers.steering().remove(bat));
  EXPECT_FALSE(flyers.find("bat"));
  EXPECT_EQ(flyers.name(bat), "");
  EXPECT_TRUE(flyers.add("bat", Percept{}));
  EXPECT_FALSE(flyers.remove(bat));
  EXPECT_TRUE(flyers.find("bat"));
}

TEST(Flyers, ChaseACharacterWithoutAllocating) {
  World world;
  ASSERT_TRUE(world.map().add(floors({{-20, -20, 20, 20}})));
  const AgentId hero = world.add_agent({.walker = {.speed = 1}}).value();
  ASSERT_TRUE(world.go_to(hero, {8, 0, 3}));
  const PerceptId bat = launch(world.flyers(), "bat", {-3, 4, 0}, {});
  const PerceptId prey = world.percept_of(hero).value();
  EXPECT_EQ(world.percept_of(hero).value(), prey);
  Steering& steering = world.flyers().steering();
  ASSERT_TRUE(steering.set_target(bat, prey));
  ASSERT_TRUE(world.step(9));
  EXPECT_EQ(count_allocations([&] { (void)world.step(9); }), 0U);
  EXPECT_TRUE(near(steering.state(bat)->position, {8, 0.9, 3}, 0.2));

  ASSERT_TRUE(world.remove(hero));
  ASSERT_TRUE(world.step(tick));
  EXPECT_FALSE(steering.state(prey));
  EXPECT_FALSE(world.percept_of(hero));
}

Surface surface_of(const ColliderShape& shape) { return Surface::bake({.shapes = {{shape}}}).value(); }

TEST(Flyers, GoRoundA2DLevelAsItChanges) {
  PlatformWorld world;
  EXPECT_EQ(world.flyers_if_any(), nullptr);
  const Box box{{-0.5, -0.5, 0}, {0.5, 0.5, 0}};
  const auto still = [&](double) { return box; };
  const Surface block = surface_of(BoxCollider{});
  const SurfaceId surface = world.map().add(block).value();
  EXPECT_GT(fly_past(world, still), 0.9 * radius);
  ASSERT_TRUE(world.map().replace(surface, surface_of(OneWayCollider{{{-1, -1}, {1, 1}}})));
  EXPECT_EQ(fly_past(world, still), 0);
  ASSERT_TRUE(world.map().replace(surface, block));
  const auto oncoming = [&](double time) {
    const DVec3 at{3 - time, 0, 0};
    EXPECT_TRUE(world.map().move(surface, {.position = at, .angle = 90, .scale = 2}));
    return Box{at + 2.0 * box.min, at + 2.0 * box.max};
  };
  EXPECT_GT(fly_past(world, oncoming), 0.8 * radius);
  ASSERT_TRUE(world.map().move(surface, {}));
  ASSERT_TRUE(world.step(tick));
  ASSERT_TRUE(world.map().remove(surface));
  EXPECT_EQ(fly_past(world, still), 0);
  ASSERT_TRUE(world.map().add(block));
  EXPECT_GT(fly_past(world, still), 0.9 * radius);
}

TEST(Flyers, ChaseA2DCharacter) {
  PlatformWorld world;
  ASSERT_TRUE(world.map().add(surface_of(BoxCollider{.centre = {0, -1}, .size = {20, 2}})));
  const AgentId hero = world.add_agent("hero", {4, 0}, {.height = 2}).value();
  const PerceptId bat = launch(world.flyers(), "bat", {-3, 4, 0}, {});
  ASSERT_TRUE(world.flyers().steering().set_target(bat, world.percept_of(hero).value()));
  ASSERT_TRUE(world.step(10));
  EXPECT_TRUE(near(world.flyers().steering().state(bat)->position, {4, 1, 0}, 0.2));
  DebugShapes shapes;
  world.draw(shapes);
  EXPECT_EQ(shapes.labels.back().text, "bat");
}

}  // namespace
}  // namespace wend::test
