#include <gtest/gtest.h>

#include "steered_crowd.hpp"

namespace wend::bench {
namespace {

/// Walks straight at the goal, through anything.
class Blind final : public Crowd {
 public:
  explicit Blind(const CrowdScene& scene) : trips_(scene.trips) {}
  void step() override {
    for (CrowdScene::Trip& trip : trips_)
      trip.start += glm::normalize(trip.goal - trip.start) * crowd_speed * crowd_step;
  }
  [[nodiscard]] DVec2 position(std::size_t agent) const override { return trips_[agent].start; }
  void remove(std::size_t /*agent*/) override {}

 private:
  std::vector<CrowdScene::Trip> trips_;
};

TEST(CrowdJudge, SeesTwoAgentsWalkThroughEachOther) {
  const CrowdScene scene{.trips = {{{-3, 0}, {3, 0}, 10}, {{3, 0}, {-9, 0}, 1}}};
  Blind crowd(scene);
  CrowdTally tally;
  play(scene, crowd, tally);
  EXPECT_EQ(tally.arrivals, 1);   // The second is late.
  EXPECT_EQ(tally.overlaps, 19);  // They close by 0.1 m a step, and are within 0.95 m for that many.
  EXPECT_NEAR(tally.deepest, 1, 1e-9);
  EXPECT_EQ(tally.reversals, 0);
}

TEST(CrowdJudge, SeesAnAgentWalkThroughAWall) {
  const CrowdScene scene = quality_scenes(1)[4];
  Blind crowd(scene);
  CrowdTally tally;
  play(scene, crowd, tally);
  EXPECT_GT(tally.deepest, crowd_radius);
}

TEST(Pedestrians, CrossACorridorAndPassADoorWithoutOverlap) {
  for (const int index : {3, 4}) {
    const CrowdScene scene = quality_scenes(1)[index];
    SteeredCrowd crowd(scene);
    CrowdTally tally;
    play(scene, crowd, tally);
    EXPECT_GE(tally.arrived_percent(), 99) << scene.name;
    EXPECT_LE(tally.overlaps_per_thousand(), 0.1) << scene.name;
    EXPECT_LE(tally.deepest, 0.1) << scene.name;
    EXPECT_LE(tally.reversals_per_minute(), 0.25) << scene.name;
  }
}

}  // namespace
}  // namespace wend::bench
