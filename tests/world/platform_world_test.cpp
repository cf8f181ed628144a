#include "wend/world/platform_world.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "platformer/map/levels.hpp"

namespace wend::test {
namespace {

TEST(PlatformWorld, AGoalEndsAChase) {
  PlatformWorld world;
  ASSERT_TRUE(world.map().add(map_test::slab(20)));
  const AgentId hero = world.add_agent("hero", {19, 0}).value();
  const AgentId dog = world.add_agent("dog", {1, 0}).value();
  ASSERT_TRUE(world.chase(dog, hero));
  ASSERT_TRUE(world.teleport(dog, {10, 0}));
  ASSERT_TRUE(world.step(1));
  EXPECT_TRUE(map_test::lies_at(world.agent(dog)->position(), {14, 0}));

  ASSERT_TRUE(world.go_to(dog, {6, 0}));
  ASSERT_TRUE(world.step(3));
  EXPECT_TRUE(map_test::lies_at(world.agent(dog)->position(), {6, 0}));
  EXPECT_FALSE(world.step(-1));
  EXPECT_EQ(std::ranges::count(world.events(), EventKind::arrived, &Event::kind), 1);

  ASSERT_TRUE(world.remove(dog));
  EXPECT_EQ(world.go_to(dog, {6, 0}).error().code, ErrorCode::stale_handle);
  EXPECT_EQ(world.teleport(dog, {6, 0}).error().code, ErrorCode::stale_handle);
}

TEST(PlatformWorld, ItsMapListsSurfacesAndPlacesLinks) {
  PlatformWorld world;
  PlatformMap& map = world.map();
  const SurfaceId gone = map.add(map_test::slab(2)).value();
  const SurfaceId lift = map.add(map_test::slab(2), {{50, 0}}).value();
  const LinkId link = map.add_link({.points = {{1, 0}, {51, 0}}}).value();
  ASSERT_TRUE(map.move(lift, {{50, 3}}));
  ASSERT_TRUE(map.remove(gone));
  EXPECT_FALSE(map.link_position(link, 0));
  EXPECT_TRUE(map_test::lies_at(map.link_position(link, 1).value(), {51, 3}));

  const SurfaceId in_its_slot = map.add(map_test::slab(2)).value();
  EXPECT_EQ(std::vector(map.surfaces().begin(), map.surfaces().end()), (std::vector{in_its_slot, lift}));
}

}  // namespace
}  // namespace wend::test
