#include "formats/picture/storeys.hpp"

#include <gtest/gtest.h>

#include "scenes.hpp"

namespace wend::picture::test {
namespace {

std::vector<double> cuts_of(const Sketch& sketch) { return find_storey_cuts(make_scene(sketch.level, sketch.shapes)); }

TEST(Storeys, ATowerIsCutBetweenEachPairOfFloors) {
  Sketch sketch;
  for (int floor = 0; floor < 5; ++floor) sketch.add_storey({0, 0}, {8, 8}, 3 * floor, blue);
  const std::vector<double> cuts = cuts_of(sketch);
  ASSERT_EQ(cuts.size(), 4U);
  for (int i = 0; i < 4; ++i) EXPECT_NEAR(cuts[i], 3 * i + 1.5, 0.5);
}

TEST(Storeys, TerracesSideBySideAreOneStorey) {
  Sketch sketch;
  for (int step = 0; step < 5; ++step) sketch.add_storey({8 * step, 0}, {8 * step + 8, 8}, 3 * step, blue);
  EXPECT_TRUE(cuts_of(sketch).empty());
}

TEST(Storeys, AShelfIsNotWorthAPanelButABridgeIs) {
  Sketch sketch;
  sketch.add_storey({0, 0}, {40, 30}, 0, blue);
  sketch.add_storey({0, 0}, {2, 1}, 2, green);
  EXPECT_TRUE(cuts_of(sketch).empty());
  sketch.add_storey({10, 10}, {22, 12}, 3, green);
  EXPECT_EQ(cuts_of(sketch).size(), 1U);
}

TEST(Storeys, ACutAvoidsAFloorThatLiesAside) {
  Sketch sketch;
  sketch.add_storey({0, 0}, {10, 10}, 0, blue);
  sketch.add_storey({0, 0}, {10, 10}, 6, green);
  sketch.add_storey({10, 0}, {20, 10}, 3, green);
  const std::vector<double> cuts = cuts_of(sketch);
  ASSERT_EQ(cuts.size(), 1U);
  EXPECT_GT(std::abs(cuts[0] - 3), 1);
}

TEST(Storeys, ThereAreAtMostTwelve) {
  Sketch sketch;
  for (int floor = 0; floor < 20; ++floor) sketch.add_storey({0, 0}, {8, 1}, 3 * floor, blue);
  EXPECT_EQ(cuts_of(sketch).size(), 11U);
}

}  // namespace
}  // namespace wend::picture::test
