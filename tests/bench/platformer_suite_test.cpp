#include "platformer_suite.hpp"

#include <gtest/gtest.h>

#include "heap_meter.hpp"
#include "tile_level.hpp"

namespace wend::bench {
namespace {

TEST(PlatformerSuite, WendAndTheTileSearchAgreeOnEveryCost) {
  const auto rows = compare_platformers({60, 40, 200}, 1);
  ASSERT_TRUE(rows) << rows.error().message;
  ASSERT_EQ(rows->size(), 14U);
  EXPECT_EQ((*rows)[0].peer_name, "tile A*");
  EXPECT_EQ((*rows)[7].metric, "bytes");
  EXPECT_LE((*rows)[7].wend, (*rows)[7].peer);
}

TEST(PlatformerSuite, TheTileSearchWalksABareFloor) {
  const TileLevel level(30, 8, 1);
  EXPECT_EQ(TileSearch(level, {}).find({2, 1}, {27, 1}), 25);
}

TEST(PlatformerSuite, TheHeapMeterKeepsThePeak) {
  const HeapMeter heap;
  operator delete(operator new(5000));
  operator delete(operator new(100));
  EXPECT_EQ(heap.peak(), 5000);
}

}  // namespace
}  // namespace wend::bench
