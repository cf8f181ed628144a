#include <array>
#include <thread>

#include "owned.hpp"

namespace wend::test {
namespace {

TEST(Threads, OverlapsMayRunAtOnce) {
  const std::array<wend_box, 2> boxes{{{{0, 0, 0}, {1, 1, 1}}, {{5, 0, 0}, {6, 1, 1}}}};
  std::array<wend_object_id, 2> objects{};
  std::array<int, 2> wrong{};
  OwnedWorld world;
  EXPECT_WEND(wend_world_create(nullptr, nullptr, world.out()));
  for (std::size_t i = 0; i < 2; ++i) EXPECT_WEND(wend_world_add_object(world, &boxes[i], nullptr, &objects[i]));
  const wend_world* shared = world;
  const auto ask = [&](std::size_t i) {
    for (int round = 0; round < 100'000; ++round) {
      wend_object_id found = 0;
      std::uint32_t count = 0;
      const wend_status status = wend_world_overlap(shared, &boxes[i], ~0U, &found, 1, &count);
      if (status != WEND_OK || count != 1 || found != objects[i]) ++wrong[i];
    }
  };
  std::thread other(ask, 1);
  ask(0);
  other.join();
  EXPECT_EQ(wrong[0] + wrong[1], 0);
}

}  // namespace
}  // namespace wend::test
