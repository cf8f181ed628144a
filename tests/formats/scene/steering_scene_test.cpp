#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/export/output_support.hpp"
#include "support/seeds.hpp"
#include "wend/formats/internal/scene_tally.hpp"

namespace wend::output_test {
namespace {

class SteeringScene : public testing::Test {
 protected:
  SteeringScene() {
    folder.write("floor.obj", "v 0 0 0\nv 0 0 20\nv 30 0 20\nv 30 0 0\nf 1 2 3 4\n");
    folder.write("slab.tmx", R"(<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
      <objectgroup name="Ground"><object id="1" x="0" y="100" width="64" height="16"/></objectgroup></map>)");
  }

  /// The members start on line 2.
  Result<RunningScene> read(const std::string& members) const {
    return RunningScene::read(folder.write("s.json", "{\"version\": 1,\n" + members + "}"));
  }

  void expect_fault(const std::string& members, const std::string& part) const {
    EXPECT_PRED2(mentions, fault_of(read(members)), part) << members;
  }

  static SceneTally run(RunningScene& scene, double until) {
    SceneTally tally(scene);
    while (scene.time() < until - 1e-6) tally.add(scene.step().value());
    return tally;
  }

  static PerceptState state(const RunningScene& scene, const std::string& name) {
    return scene.flyers()->steering().state(scene.flyers()->find(name)).value();
  }

  static double miss(const RunningScene& scene, const std::string& name, DVec3 point) {
    return glm::distance(state(scene, name).position, point);
  }

  const std::string floor = R"("levels": [{"file": "floor.obj", "settings": {"cell_size": 0.2}}], )";
  /// Straight to its target, through anything.
  const std::string blind = R"("profiles": [{"name": "blind", "behaviours": [{"kind": "arrive", "slow_radius": 0.1,
      "stop_radius": 0.05}], "frame": "target"}], )";
  ScratchFolder folder;
};

TEST_F(SteeringScene, AProfileWrittenOutGivesAvoidsWorkedValues) {
  RunningScene scene = read(R"("dimensions": 2, "percepts": [{"position": [0, 6]}], "flyers": [{"name": "a",
      "profile": "p"}], "profiles": [{"name": "p", "sensor": {"shape": "circle", "count": 8},
      "behaviours": [{"kind": "avoid", "outer": 10, "plane_bend": 45}]}])")
                           .value();
  Flyers& flyers = scene.platform_world()->flyers();
  const std::vector<double> values = flyers.steering().inspect(flyers.find("a")).value().values[interest];
  const std::vector<double> expected{0.25, 0.5, 0.25, 0, 0, 0, 0.25, 0.5};
  ASSERT_EQ(values.size(), expected.size());
  for (std::size_t i = 0; i < values.size(); ++i) EXPECT_NEAR(values[i], expected[i], 1e-3) << i;
}

TEST_F(SteeringScene, APresetIsScaledAndAdjusted) {
  const RunningScene scene = read(R"("profiles": [{"name": "ship", "controller": {"max_turn_rate": 90},
      "preset": "ship", "metre": 2, "processors": [{"kind": "retention", "memory": 3, "objective": 0}],
      "changes": [{"kind": "avoid_collisions", "group": "walls", "margin": 7}, {"kind": "orbit"}]}])")
                                 .value();
  ASSERT_EQ(scene.info().profiles.size(), 3U);
  const SteeringProfile& own = scene.info().profiles[0].profile;
  const SteeringProfile preset = SteeringProfile::ship(2);
  EXPECT_EQ(own.controller.max_acceleration, preset.controller.max_acceleration);
  EXPECT_EQ(own.controller.max_turn_rate, 90);
  ASSERT_EQ(own.behaviours.size(), preset.behaviours.size() + 1);
  EXPECT_EQ(std::get<Orbit>(own.behaviours.back()).radius, 10);
  for (const Behaviour& behaviour : own.behaviours) {
    const auto* avoid = std::get_if<AvoidCollisions>(&behaviour);
    EXPECT_TRUE(avoid == nullptr || (avoid->margin == 7) == (avoid->group == "walls"));
  }
  ASSERT_EQ(own.processors.size(), 1U);
  EXPECT_EQ(std::get<Retention>(own.processors[0]).memory, 3);
  EXPECT_EQ(std::get<Retention>(own.processors[0]).objective, interest);
}

TEST_F(SteeringScene, AGroupStartsApartInItsAreaAndCrossesToGoalsOfItsOwn) {
  const std::string members =
      floor + R"("objects": [{"size": [2, 2, 2], "position": [5, 1, 10], "collision": "static"}],
      "agents": [{"name": "a", "count": 40, "position": [5, 0, 10], "area": [8, 0, 12], "radius": [0.2, 0.4],
      "speed": [2, 3], "priority": [1, 4], "goals": [{"to": [24, 0, 10], "area": [8, 0, 16]}])";
  RunningScene scene = read(members + "}]").value();
  const World& world = scene.world();
  std::set<double> numbers;
  for (const AgentId id : world.agents()) {
    const AgentSettings& own = *world.agent_settings(id);
    const DVec3 off = glm::abs(own.position - DVec3(5, 0, 10));
    EXPECT_TRUE(off.x <= 4 && off.z <= 6 && std::max(off.x, off.z) > 1);
    EXPECT_NEAR(own.walker.radius, 0.3, 0.1);
    numbers.insert({own.walker.radius, own.walker.speed, own.crowd.value().priority});
    for (const AgentId other : world.agents()) {
      const AgentSettings& its = *world.agent_settings(other);
      EXPECT_TRUE(id == other || glm::distance(own.position, its.position) > own.walker.radius + its.walker.radius);
    }
  }
  EXPECT_EQ(numbers.size(), 120U);
  const auto start_of_last = [](const RunningScene& of) {
    return of.world().agent_settings(of.world().find_agent("a 40"))->position;
  };
  EXPECT_EQ(start_of_last(read(members + "}]").value()), start_of_last(scene));
  EXPECT_NE(start_of_last(read(members + R"(, "seed": 1}])").value()), start_of_last(scene));
  EXPECT_EQ(run(scene, 25).crowd().arrived, 40U);
  for (const AgentId id : world.agents()) EXPECT_GT(world.agent(id)->position.x, 18);
}

TEST_F(SteeringScene, PerceptsDriftReboundAndFollowRoutes) {
  RunningScene scene = read(R"("percepts": [{"name": "free", "velocity": [1, 2, 3]},
      {"name": "rock", "count": 20, "area": [20, 20, 20], "drift": [5, 9]},
      {"name": "gate", "size": [1, 1, 4], "route": {"stops": [{"position": [10, 0, 0], "yaw": 90}], "speed": 2}}])")
                           .value();
  const DVec3 before = state(scene, "rock 7").position;
  run(scene, 5);
  EXPECT_LT(miss(scene, "free", {5, 10, 15}), 1e-6);
  EXPECT_LT(miss(scene, "gate", {10, 0, 0}), 1e-6);
  EXPECT_NEAR(state(scene, "gate").forward.x, 1, 1e-6);
  EXPECT_GT(miss(scene, "rock 7", before), 0.1);
  for (int rock = 1; rock <= 20; ++rock) {
    const PerceptState own = state(scene, "rock " + std::to_string(rock));
    EXPECT_TRUE((Box{DVec3(-10.2), DVec3(10.2)}.contains(own.position)));
    EXPECT_NEAR(glm::length(own.velocity), 7, 2);
  }
}

TEST_F(SteeringScene, FlyersVisitWaypointsAndKeepFormation) {
  RunningScene scene = read(R"("flyers": [{"name": "wing", "count": 2, "position": [0, 0, -9], "area": [4, 4, 4],
      "speed": 8, "target": "lead", "formation": "column", "spacing": 4},
      {"name": "lead", "waypoints": [[10, 0, 10], [10, 0, 40]]}, {"name": "over", "position": [0, 9, 0], "speed": 8,
      "target": "lead", "offset": [0, 5, 0]}])")
                           .value();
  EXPECT_EQ(run(scene, 25).flyers().arrived, 4U);
  const PerceptState lead = state(scene, "lead");
  EXPECT_LT(glm::distance(lead.position, {10, 0, 40}), 0.5);
  EXPECT_LT(miss(scene, "wing 2", lead.position - lead.forward * 8.0), 0.5);
  EXPECT_NEAR(miss(scene, "over", lead.position), 5, 0.5);
}

TEST_F(SteeringScene, EachKindOfHitCountsOnce) {
  RunningScene scene = read(blind + R"("flyers": [{"profile": "blind", "target": [0, 0, 40], "speed": 10},
      {"position": [0.8, 0, 35], "speed": 0}], "objects": [{"size": [1, 1, 1], "position": [0, 0.9, 30], "collision": "static"},
      {"size": [1, 1, 1], "position": [0, 0, 32]}],
      "percepts": [{"position": [1.2, 0, 5]}, {"position": [1.6, 0, 8]}, {"position": [0, 0, 11], "group": "food"},
      {"size": [0.2, 0.2, 6], "position": [3.3, 0, 15], "facing": [1, 0, 0]}, {"size": [0.2, 0.2, 6], "position": [3.3, 0, 20]},
      {"from": [-5, 0.4, 25], "to": [5, 0.4, 25]}])")
                           .value();
  const SceneTotals totals = run(scene, 5).flyers();
  EXPECT_EQ(totals.overlaps, 5U);
  EXPECT_NEAR(totals.deepest_overlap, 0.3, 0.01);
  EXPECT_EQ(totals.count, 2U);
  EXPECT_EQ(totals.sent, 1U);
  EXPECT_EQ(totals.arrived, 1U);
}

TEST_F(SteeringScene, TheTallyAgreesWithBruteForce) {
  const std::string group = R"({"profile": "blind", "count": 30, "position": [6, 0, 10], "radius": [0.2, 0.6], )";
  RunningScene scene =
      read(floor + blind + R"("agents": [)" + group + R"("area": [10, 0, 16], "speed": [1, 6],
      "goals": [{"to": [20, 0, 10], "area": [16, 0, 16]}]}], "flyers": [)" +
           group + R"("area": [9, 5, 9], "speed": [1, 6], "target": [-9, 0, -9], "target_area": [9, 9, 9]}])")
          .value();
  struct Counter {
    std::set<std::pair<std::size_t, std::size_t>> touching;
    std::size_t count = 0;

    void note(std::size_t a, std::size_t b, bool overlaps) {
      if (!overlaps) touching.erase({a, b});
      if (overlaps && touching.insert({a, b}).second) ++count;
    }
  } crowd, flyers;
  SceneTally tally(scene);
  const World& world = scene.world();
  const Steering& steering = scene.flyers()->steering();
  const std::vector<AgentId> walking = world.agents();
  const std::vector<PerceptId> flying = steering.agents();
  while (scene.time() < 5) {
    tally.add(scene.step().value());
    for (std::size_t b = 0; b < 30; ++b) {
      for (std::size_t a = 0; a < b; ++a) {
        const auto [small, large] = std::minmax(world.agent_settings(walking[a])->walker.radius,
                                                world.agent_settings(walking[b])->walker.radius);
        const double apart = glm::distance(world.agent(walking[a])->position, world.agent(walking[b])->position);
        crowd.note(a, b, apart < 0.9 * small + large);
        const PerceptState first = *steering.state(flying[a]);
        const PerceptState second = *steering.state(flying[b]);
        flyers.note(a, b, glm::distance(first.position, second.position) < 0.99 * first.radius + second.radius);
      }
    }
  }
  EXPECT_GT(crowd.count, 5U);
  EXPECT_GT(flyers.count, 5U);
  EXPECT_EQ(tally.crowd().overlaps, crowd.count);
  EXPECT_EQ(tally.flyers().overlaps, flyers.count);
}

TEST_F(SteeringScene, FlyersSpeakA2dLevelsCoordinatesAndGoRoundItsGround) {
  RunningScene scene = read(blind + R"("levels": [{"file": "slab.tmx"}],
      "flyers": [{"name": "bat", "position": [44, 20], "target": [44, 200]}])")
                           .value();
  EXPECT_EQ(state(scene, "bat").radius, 8);
  EXPECT_EQ(run(scene, 10).flyers().overlaps, 0U);
  EXPECT_LT(miss(scene, "bat", {44, -200, 0}), 8);
  RunningScene careless = read(blind + R"("levels": [{"file": "slab.tmx"}],
      "flyers": [{"profile": "blind", "position": [44, 20], "target": [44, 200], "radius": 10}])")
                              .value();
  EXPECT_EQ(run(careless, 5).flyers().overlaps, 1U);
}

TEST_F(SteeringScene, ShipsCrossTheSampleAsteroidFieldWithNoHit) {
  std::ifstream stream(path_from_utf8(WEND_SOURCE_DIR) / "samples" / "asteroids.json");
  const std::string sample(std::istreambuf_iterator<char>(stream), {});
  for (int seed = 0; seed < test::seed_count(4); ++seed) {
    std::string text = sample;
    for (const std::string_view key : {R"("target")", R"("drift")"}) {
      text.insert(text.find(key), R"("seed": )" + std::to_string(seed) + ", ");
    }
    for (const bool untuned : {false, true}) {
      const std::string_view own = R"("profile": "pilot", )";
      if (untuned) text.erase(text.find(own), own.size());
      RunningScene scene = RunningScene::read(folder.write("s.json", text)).value();
      const SceneTotals totals = run(scene, seed == 0 && !untuned ? scene.info().seconds : 20).flyers();
      EXPECT_EQ(totals.overlaps, 0U) << seed << " " << untuned;
      EXPECT_EQ(totals.arrived, 8U) << seed << " " << untuned;
    }
  }
}

TEST_F(SteeringScene, ARecordingShowsTheChosenContextMapAndNoMembersNames) {
  RunningScene scene = read(floor + R"("agents": [{"name": "a", "count": 3, "position": [5, 0, 5], "area": [4, 0, 4]}],
      "flyers": [{"name": "solo", "target": [9, 0, 0]}], "recording": {"inspect": "solo", "trails": 1})")
                           .value();
  run(scene, 0.5);
  DebugShapes shapes;
  scene.draw(shapes);
  ASSERT_EQ(shapes.labels.size(), 1U);
  EXPECT_EQ(shapes.labels[0].text, "solo");
  for (const char* entry : {"a", "Interest", "Decision"}) {
    EXPECT_EQ(std::ranges::count(shapes.legend, entry, &DebugShapes::LegendEntry::text), 1) << entry;
  }
  EXPECT_TRUE(read(R"("dimensions": 2, "flyers": [{}])").value().start_recording());
}

TEST_F(SteeringScene, BadValuesGiveTheirPlaceAndRemedy) {
  const auto profile = [](const std::string& members) { return R"("profiles": [{"name": "p", )" + members + "}]"; };
  expect_fault(profile("\"behaviours\": [{\"kind\": \"wander\"},\n{\"kind\": \"avoid\", \"inner\": 11}]"),
               "s.json:3: profiles[0].behaviours[1]: inner must not be over outer");
  expect_fault(profile(R"("preset": "ship", "changes": [{"kind": "avoid", "plane_bend": 91}])"),
               "s.json:2: profiles[0].changes[0].plane_bend: it is 91; give a number from 0 to 90");
  expect_fault(profile(R"("behaviours": [{"kind": "avoid", "default_orientation": [0, 0]}])"), "not zero");
  expect_fault(profile(R"("behaviours": [{"kind": "avod"}])"), R"(did you mean "avoid"?)");
  expect_fault(profile(R"("behaviours": [{"kind": "seek", "plane_bend": 1}])"), "is not a key here");
  expect_fault(profile(R"("behaviours": ["seek"])"), R"(give one with a "kind")");
  expect_fault(profile(R"("processors": [{"kind": "smoothing", "objective": 2}])"), "processors[0]: objective is 2");
  expect_fault(profile(R"("objectives": [{"at_most": 1, "at_least": 2}])"), "objectives[0]: at_least must not");
  expect_fault(profile(R"("sensor": {"count": 8})"), R"(give a "shape")");
  expect_fault(R"("dimensions": 2, )" + profile(R"("sensor": {"shape": "icosphere"})"), "sensor: shape is a sphere");
  expect_fault(R"("profiles": [{"name": "p"}, {"name": "p"}])", "another profile has this name");
  expect_fault(R"("dimensions": 4)", "from 2 to 3");
  expect_fault(R"("dimensions": 2, "agents": [{}])", R"(make it one of "flyers")");
  expect_fault(R"("flyers": [{"profile": "flok"}])", R"(did you mean "flock"?)");
  expect_fault(R"("flyers": [{"radius": [2, 1]}])", "[least, most]");
  expect_fault(R"("flyers": [{"count": 2}])", R"(needs an "area")");
  expect_fault(R"("flyers": [{"count": 99, "area": [2, 2, 2]}])", "there is room for only");
  expect_fault(R"("flyers": [{"count": 100000, "area": [1, 1, 1]}, {}])", "past 100000");
  expect_fault(R"("flyers": [{"name": "lead"}, {"target": "laed"}])", R"(did you mean "lead"?)");
  expect_fault(R"("flyers": [{"name": "a", "target": "a"}])", "itself");
  expect_fault(R"("flyers": [{"formation": "ring"}])", "name of a leader");
  expect_fault(R"("flyers": [{"facing": [0, 0, 0]}])", "not zero");
  expect_fault(R"("percepts": [{"from": [0, 0, 0]}])", R"(both "from" and "to")");
  expect_fault(R"("percepts": [{"name": "a"}], "recording": {"inspect": "a"})", "it does not steer");
  expect_fault(floor + R"("agents": [{"position": [5, 9, 5], "area": [2, 2, 2]}])", "no floor in its area");
  expect_fault(floor + R"("agents": [{"name": "a", "position": [5, 0, 5]}], "flyers": [{"name": "a"}])",
               "has this name");
}

}  // namespace
}  // namespace wend::output_test
