#include <algorithm>
#include <wend/formats/level_2d.hpp>
#include <wend/platformer/button_driver.hpp>
#include <wend/platformer/jump_links.hpp>
#include <wend/platformer/platform_agent.hpp>
#include <wend/platformer/platform_pathfinder.hpp>
#include <wend/platformer/surface.hpp>

#include "docs/example.hpp"

namespace manual {
namespace {

class In2d : public Example {
 protected:
  /// One-way platforms, each from its left end to its right.
  static wend::Surface ledges(std::initializer_list<std::pair<wend::DVec2, wend::DVec2>> ends, double room = 2) {
    wend::Colliders colliders;
    for (const auto& [left, right] : ends) colliders.shapes.push_back({wend::OneWayCollider{{left, right}}});
    return wend::Surface::bake(colliders, {.max_clearance = room}).value();
  }

  /// Twenty tiles at y = 3.
  static wend::Colliders row_of_tiles() {
    wend::TileGrid grid{.kinds = {{}}};
    for (int x = 0; x < 20; ++x) grid.tiles.push_back({x, 3});
    return {.grids = {grid}};
  }
};

TEST_F(In2d, ASurface) {
  wend::Colliders colliders;
  colliders.shapes.push_back({wend::BoxCollider{.centre = {5, -0.5}, .size = {10, 1}}});
  colliders.shapes.push_back({wend::OneWayCollider{{{10, 0}, {14, 0}}}});

  const wend::Result<wend::Surface> surface = wend::Surface::bake(colliders, {.cell_size = 0.5});
  if (!surface) report(surface.error().message);

  EXPECT_EQ(surface->segments().size(), 5U);
}

TEST_F(In2d, ATileChange) {
  const wend::Colliders colliders = row_of_tiles();
  wend::PlatformMap map;

  wend::Result<wend::SurfaceBaker> baker = wend::SurfaceBaker::create(colliders);
  const wend::SurfaceId level = *map.add(*baker->bake());

  baker->set_tile(0, 12, 3, std::nullopt);  // Grid 0 loses its tile at (12, 3).
  const wend::Surface next = *baker->bake();
  const std::vector<wend::Box> changes = next.changes_since(*map.surface(level));  // If you need to know where.
  map.replace(level, next);

  EXPECT_FALSE(map.ground_below({12.5, 5}));
  EXPECT_TRUE(std::ranges::any_of(changes, [](const wend::Box& box) { return box.contains({12, 3.5, 0}); }));
}

TEST_F(In2d, AMapWithALift) {
  const wend::Surface level = ledges({{{0, 0}, {11.9, 0}}, {{3, 6}, {11.9, 6}}});
  const wend::Surface plank = ledges({{{0, 0}, {2, 0}}});

  wend::PlatformMap map;
  map.add(level);  // A baked wend::Surface.
  const wend::SurfaceId lift = *map.add(plank, {{12, 0}});
  map.add_link({.points = {{4, 0}, {4, 6}}, .kind = wend::StepKind::climb});

  wend::PlatformPathfinder finder(map);
  const wend::PathOptions2 guard{.filter = {.agent_height = 1.8, .agent_width = 0.8, .max_slope = 50}};
  const wend::Path2& path = finder.find({1, 0}, {9, 6}, guard);
  if (path.status != wend::PathStatus::complete) report(wend::describe(path.reason));

  map.move(lift, {{12, 0.1}});  // Each frame. Nothing is baked again.

  EXPECT_NEAR(path.length, 3 + 6 + 5, 1e-4);

  const double game_time = 3.5;
  map.set_timetable(lift, {{{0, {12, 0}}, {3, {12, 6}}, {4, {12, 6}}, {7, {12, 0}}}});  // Seconds, and positions.
  map.set_time(game_time);  // Before each step of the agents. A PlatformWorld does this itself.

  EXPECT_EQ(map.placement(lift)->position, wend::DVec2(12, 6));

  const wend::SurfaceId on[] = {{}, lift};  // The first point is in the world, the second on the lift.
  map.add_link({.points = {{11.5, 6}, {0.5, 0}}, .kind = wend::StepKind::elevator, .cost = 6, .reach = 1.2}, on);

  EXPECT_NEAR(finder.find({11.5, 6}, {12.5, 6}, guard).cost, 6, 1e-4);
}

TEST_F(In2d, AnAgent) {
  wend::PlatformMap map;
  map.add(ledges({{{0, 0}, {200, 0}}}, 32));
  const wend::SurfaceId lift = *map.add(ledges({{{0, 0}, {32, 0}}}, 32), {{300, 0}});
  const wend::DVec2 lift_position{300, 8};
  map.add_marker({{{100, -1}, {120, -1}, {120, 1}, {100, 1}}, {*map.tags().add("hot")}});
  const wend::DVec2 start{10, 0};
  const wend::DVec2 goal{190, 0};
  std::vector<wend::EventKind> heard;
  const auto handle = [&](wend::EventKind kind) { heard.push_back(kind); };
  wend::DVec2 drawn{};
  const auto draw_sprite = [&](wend::DVec2 feet, wend::DVec2, int) { drawn = feet; };

  wend::PlatformPathfinder pathfinder(map);  // Agents on one thread may share it.
  wend::PlatformAgentSettings settings{.height = 14, .width = 8, .speed = 80, .climb_speed = 48, .gravity = 640};
  settings.costs.set(*map.tags().find("hot"), wend::impassable);
  wend::PlatformAgent agent = wend::PlatformAgent::create(map, pathfinder, start, settings).value();
  agent.go_to(goal);

  for (int frame = 0; frame < 180; ++frame) {
    // Each frame: move the platforms, and then the agents.
    map.move(lift, {lift_position});
    agent.step(seconds);
    for (const wend::PlatformEvent& event : agent.events()) handle(event.kind);
    draw_sprite(agent.position(), agent.up(), agent.facing());
  }
  EXPECT_EQ(heard, std::vector{wend::EventKind::failed});
  EXPECT_NEAR(drawn.x, 96, 0.1);  // Half its width short of the hot ground.
}

/// A game's controller that goes straight to where it is sent, a unit a frame.
class Glider {
 public:
  void steer(wend::StepKind /*kind*/, wend::DVec2 to) { feet_ += glm::clamp(to - feet_, -1.0, 1.0); }
  [[nodiscard]] bool missed() const { return feet_.y < 0; }
  [[nodiscard]] bool reached(wend::DVec2 to) const { return glm::distance(feet_, to) < 0.01; }
  [[nodiscard]] wend::DVec2 feet() const { return feet_; }

 private:
  wend::DVec2 feet_{1, 0};
};

TEST_F(In2d, HandedSteps) {
  wend::PlatformMap map;
  map.add(ledges({{{0, 0}, {5, 0}}, {{8, 0}, {15, 0}}}));
  map.add_link({.points = {{4, 0}, {9, 0}}});
  wend::PlatformPathfinder pathfinder(map);
  wend::PlatformAgentSettings settings;
  Glider body;

  settings.handed = {wend::StepKind::walk, wend::StepKind::jump};

  wend::PlatformAgent agent = wend::PlatformAgent::create(map, pathfinder, body.feet(), settings).value();
  agent.go_to({14, 0});
  for (int frame = 0; frame < 30 && agent.step(seconds); ++frame) {
    // Each frame, after agent.step:
    if (auto step = agent.handed_step()) {
      body.steer(step->kind, step->to);
      if (body.missed()) {
        agent.teleport(body.feet());  // It searches again from there.
      } else if (body.reached(step->to)) {
        agent.finish_step();
      } else {
        agent.report_position(body.feet());
      }
    }
  }
  EXPECT_TRUE(body.reached({14, 0}));
  EXPECT_EQ(agent.activity(), wend::Activity::idle);
}

/// The goblin's rules of movement, over ground at y = 0 with a gap from x = 100 to 150.
class Goblin {
 public:
  void update(bool left, bool right, bool jump, bool /*down*/, bool /*climb*/) {
    if (jump && on_ground_) velocity_.y = std::sqrt(2 * 640 * 56);
    velocity_ = {(right ? 110 : 0) - (left ? 110 : 0), velocity_.y - 640.0 / 60};
    const bool was_above = feet_.y >= 0;
    feet_ += velocity_ / 60.0;
    on_ground_ = was_above && feet_.y <= 0 && (feet_.x < 104 || feet_.x > 146);
    if (on_ground_) feet_.y = velocity_.y = 0;
  }
  [[nodiscard]] wend::DVec2 feet() const { return feet_; }
  [[nodiscard]] wend::DVec2 velocity() const { return velocity_; }
  [[nodiscard]] bool on_ground() const { return on_ground_; }

 private:
  wend::DVec2 feet_{10, 0};
  wend::DVec2 velocity_{0};
  bool on_ground_ = true;
};

TEST_F(In2d, Buttons) {
  wend::PlatformMap map;
  map.add(ledges({{{0, 0}, {100, 0}}, {{150, 0}, {250, 0}}}, 128));
  wend::PlatformPathfinder pathfinder(map);
  Goblin body;
  const wend::DVec2 start = body.feet();
  const wend::DVec2 goal{240, 0};

  const wend::MovementProfile goblin{.body = {14, 8, 50}, .speed = 110, .gravity = 640, .jump_height = 56};
  wend::JumpLinks jumps = wend::JumpLinks::generate(map, {goblin}).value();

  wend::PlatformAgent agent = wend::PlatformAgent::create(map, pathfinder, start, {.height = 14, .width = 8}).value();
  wend::ButtonDriver driver = wend::ButtonDriver::create(map, agent, goblin).value();
  agent.go_to(goal);

  for (int tick = 0; tick < 240; ++tick) {
    const double game_time = tick * seconds;
    // Each tick, in place of agent.step:
    map.set_time(game_time);  // If platforms move.
    const wend::Buttons held = driver.tick({body.feet(), body.velocity(), body.on_ground()}).value();
    body.update(held.left, held.right, held.jump, held.down, held.climb);
  }
  EXPECT_LT(glm::distance(body.feet(), goal), 4);
}

TEST_F(In2d, JumpsAfterAChange) {
  wend::SurfaceBaker baker = wend::SurfaceBaker::create(row_of_tiles()).value();
  wend::PlatformMap map;
  const wend::SurfaceId ground = *map.add(baker.bake().value());
  wend::JumpLinks jumps = wend::JumpLinks::generate(map, {}).value();
  EXPECT_TRUE(jumps.links().empty());
  baker.set_tile(0, 12, 3, std::nullopt);

  const wend::Surface next = baker.bake().value();
  const std::vector<wend::Box> changes = next.changes_since(*map.surface(ground));  // For a surface at the origin.
  map.replace(ground, next);
  jumps.update(changes);

  EXPECT_EQ(jumps.links().size(), 2U);
}

TEST_F(In2d, ALevelFile) {
  wend::Result<wend::BakedLevel2> level = wend::BakedLevel2::read("samples/chase.tmx");  // Or a .wend file.
  wend::PlatformMap map;
  wend::Result<wend::PlacedLevel2> placed = level->add_to(map);
  const wend::DVec2 start = level->layout.find_spawn("Player")->position;
  const wend::DVec2 goal = level->layout.flipped({294, 64});  // The library's Y points up.

  wend::PlatformPathfinder pathfinder(map);
  auto agent = wend::PlatformAgent::create(map, pathfinder, start, level->agent_settings(map));
  agent->go_to(goal);

  agent->step(60);
  EXPECT_LT(glm::distance(agent->position(), goal), 0.01);
  EXPECT_FALSE(placed->jumps->links().empty());
  EXPECT_EQ(level->layout.find_spawn("Nobody"), nullptr);
}

}  // namespace
}  // namespace manual
