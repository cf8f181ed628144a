#include <wend/bake/live_bake.hpp>
#include <wend/collision/collision_scene.hpp>
#include <wend/formats/level_settings.hpp>
#include <wend/formats/picture.hpp>
#include <wend/navmesh/pathfinder.hpp>
#include <wend/script/scripts.hpp>
#include <wend/world/leaps.hpp>
#include <wend/world/world.hpp>

#include "docs/example.hpp"

namespace manual {
namespace {

class In3d : public Example {
 protected:
  static wend::Navmesh square(double side, const std::string& tag = "") {
    const wend::FloorPolygon floor{{{0, 0, 0}, {side, 0, 0}, {side, 0, side}, {0, 0, side}}, tag};
    return wend::Navmesh::from_polygons({&floor, 1}).value();
  }

  /// Its top is at `max.y`.
  static wend::LevelObject slab(std::string name, wend::DVec2 min, wend::DVec3 max) {
    const wend::DVec3 near{min.x, max.y, min.y};
    return {.name = std::move(name),
            .triangles = {{{near, {min.x, max.y, max.z}, max}}, {{near, max, {max.x, max.y, min.y}}}}};
  }
};

TEST_F(In3d, Baking) {
  const auto imported = wend::import_level("samples/keep.glb");
  if (!imported) return report(imported.error().message);
  const auto baked = wend::bake(imported->level, {.agent_radius = 0.4});
  if (!baked) return report(baked.error().message);
  const std::vector<std::byte> file = baked->navmesh.save();

  EXPECT_EQ(wend::Navmesh::load(file)->info().agent_radius, 0.4);
}

TEST_F(In3d, ReadingALevelOrItsBake) {
  const auto baked = wend::read_navmesh("tests/navmesh/data/version-1.wend");
  EXPECT_EQ(baked.value().find_marker("Start")->foot(), wend::DVec3(5, 0.25, 2));
  EXPECT_EQ(baked.value().find_marker("start"), nullptr);

  const wend::LevelSettings sized{.agents = {{"person"}, {"rat", 0.4, 0.1, 0.2}}, .size = "rat"};
  EXPECT_EQ(wend::read_navmesh("samples/storeroom.obj", sized).value().info().agent_radius, 0.1);
  for (const std::string file : {"samples/storeroom.obj", "tests/navmesh/data/version-1.wend", "absent.wend"}) {
    EXPECT_TRUE(wend::read_navmesh(file, {.size = "ogre"}).error().message.starts_with(file + ": "));
  }
}

TEST_F(In3d, APath) {
  const wend::Navmesh navmesh = wend::read_navmesh("samples/keep.glb").value();
  wend::DVec3 reached{};
  const auto follow = [&](wend::StepKind, wend::DVec3, wend::DVec3 to) { reached = to; };

  wend::NavMap map;
  if (const auto added = map.add(navmesh); !added) return report(added.error().message);

  wend::Pathfinder finder(map);
  const wend::Path3& path = finder.find({-7, 0, 13}, {4, 3, -8});
  if (path.status != wend::PathStatus::complete) report(wend::describe(path.reason));
  for (const auto& step : path.steps) follow(step.kind, step.from, step.to);

  EXPECT_LT(glm::distance(reached, {4, 3, -8}), 0.3);
}

TEST_F(In3d, ASwap) {
  wend::LiveBake live = wend::LiveBake::start({{slab("floor", {0, 0}, {6, 0, 6})}}).value();
  const wend::LevelObject crate = slab("crate", {2, 2}, {4, 1, 4});
  wend::NavMap map;
  const wend::MeshId mesh = map.add(live.rebake().value()).value();
  EXPECT_TRUE(map.locate({3, 0, 3}, 0.1, 0.1));

  // On a worker:
  live.put(crate);
  auto next = live.rebake().and_then([](const wend::Navmesh& fresh) { return wend::IndexedNavmesh::build(fresh); });

  // Later, on the game's thread:
  if (next) map.replace(mesh, *next);

  EXPECT_FALSE(map.locate({3, 0, 3}, 0.1, 0.1));
}

TEST_F(In3d, AgentSizes) {
  const std::vector<wend::SizedNavmesh> both{{"person", square(20)}, {"ogre", square(5)}};
  const std::vector<std::byte> bytes = wend::save_sizes(both).value();
  wend::NavMap map;
  wend::Pathfinder finder(map);
  const wend::DVec3 from{1, 0, 1};
  const wend::DVec3 to{19, 0, 1};

  const auto sizes = wend::load_sizes(bytes);
  for (const wend::SizedNavmesh& sized : *sizes) map.add(sized);

  const wend::SizeId ogre = *map.find_size("ogre");
  finder.find(from, to, {.filter = {.size = ogre}});  // With no size, it is the first.

  EXPECT_EQ(finder.path().reason, wend::PathReason::goal_off_floor);
  EXPECT_EQ(finder.find(from, to).length, 18);
}

TEST_F(In3d, Tags) {
  const wend::Navmesh pond = square(10, "water");
  std::vector<wend::Marker> markers(pond.markers().begin(), pond.markers().end());
  markers.front().name = "Doorway";
  wend::NavMap map;
  map.add(wend::Navmesh::create({pond.regions().begin(), pond.regions().end()}, markers).value());
  wend::Pathfinder finder(map);
  const wend::DVec3 from{1, 0, 1};
  const wend::DVec3 to{9, 0, 1};

  const wend::Tag water = *map.tags().add("water");
  wend::CostProfile costs;  // One for each kind of agent.
  costs.set(water, 4);      // 0.001 to 1,000, or wend::impassable.
  finder.find(from, to, {.filter = {.costs = &costs}});

  map.block(*map.tags().add("door"), true);  // Closed to every agent.
  map.enable_volume("Doorway", false);       // This one volume gives no tag, so it is open.

  EXPECT_NEAR(finder.path().cost, 4 * 8, 1e-9);
  EXPECT_NEAR(finder.find(from, to, {.filter = {.costs = &costs}}).cost, 8, 1e-9);
}

TEST_F(In3d, AWorld) {
  const wend::Navmesh navmesh = square(10);
  const wend::DVec2 stick{1, 0};
  const bool jump_pressed = false;
  wend::DVec3 shown{};
  const auto show = [&](wend::DVec3 position) { shown = position; };

  wend::World world;
  world.map().add(navmesh);
  const wend::AgentId hero = *world.add_agent({.name = "hero", .position = {1, 0, 1}, .player = true});
  const wend::AgentId guard = *world.add_agent({.name = "guard", .position = {9, 0, 4}});
  world.add_trigger({.name = "plate", .transform = {.position = {4, 0.5, 1}}});

  for (int frame = 0; frame < 300; ++frame) {
    // Each frame:
    world.set_input(hero, {.wish = stick, .jump = jump_pressed});
    world.step(seconds);
    for (const wend::Event& event : world.events()) {
      if (event.kind == wend::EventKind::trigger_enter && event.agent == hero) world.go_to(guard, event.position);
    }
    show(world.agent(guard)->position);
  }
  EXPECT_LT(glm::distance(shown, {3.2, 0, 1}), 0.1);  // Where the hero's box first touched the plate.
}

TEST_F(In3d, AnOgre) {
  wend::World world;
  world.map().add({"person", square(20)});
  world.map().add({"ogre", square(5)});

  const wend::SizeId ogre = *world.map().find_size("ogre");
  world.add_agent({.position = {2, 0, 2}, .walker = {.height = 2.6, .radius = 0.9, .size = ogre}});

  EXPECT_EQ(world.agent(world.agents().at(0))->place->mesh, world.map().meshes()[1]);
}

TEST_F(In3d, Leaps) {
  const wend::Level level{{slab("near", {0, 0}, {4, 0, 4}), slab("far", {5, 0}, {9, 0, 4})}};
  const wend::Navmesh navmesh = wend::bake(level).value().navmesh;
  wend::World world;

  const auto tree = wend::TriangleTree::build(level.baked_triangles());
  const auto linked = wend::generate_leaps(navmesh, *tree, {.speed = 4, .jump_height = 1.2}, {.max_drop = 3});
  world.map().add(*linked);

  EXPECT_EQ(wend::Pathfinder(world.map()).find({1, 0, 2}, {8, 0, 2}).status, wend::PathStatus::complete);
}

TEST_F(In3d, ACrowd) {
  const wend::Navmesh navmesh = square(20);
  const wend::DVec3 starts[] = {{1, 0, 1}, {3, 0, 1}, {1, 0, 3}};
  const wend::DVec3 market{10, 0, 10};

  wend::ThreadPool threads;
  wend::World world({.tasks = &threads});  // Optional. Results are the same with any number of threads.
  world.map().add(navmesh);
  for (const wend::DVec3 start : starts) {
    const wend::AgentId id = *world.add_agent({.position = start, .crowd = wend::CrowdSettings{}});
    world.go_to(id, market);
  }

  while (world.time() < 10) {
    world.step(seconds);  // Each frame.
  }
  for (const wend::AgentId id : world.agents()) EXPECT_LT(glm::distance(world.agent(id)->position, market), 2);
}

TEST_F(In3d, AFlyer) {
  wend::World world;
  world.map().add(square(20));
  const wend::AgentId hero = *world.add_agent({.position = {10, 0, 10}});

  wend::Flyers& flyers = world.flyers();
  const wend::ProfileId ship = *flyers.steering().add_profile(wend::SteeringProfile::ship());
  const wend::PerceptId drone = *flyers.add("drone", wend::SteeringAgent{.profile = ship, .position = {0, 5, 0}});
  flyers.steering().set_target(drone, *world.percept_of(hero));

  world.step(30);
  EXPECT_LT(glm::distance(flyers.steering().state(drone)->position, {10, 0.9, 10}), 1.5);
}

TEST_F(In3d, Collision) {
  wend::CollisionScene scene;
  auto door = scene.add({.kind = wend::ColliderKind::dynamic, .box = {{0, 0, 0}, {1, 2, 0.1}}});
  auto plate = scene.add({.kind = wend::ColliderKind::trigger, .transform = {.position = {0, 0, 3}}});
  auto hero = scene.add_body({.box = {{-0.3, 0, -0.3}, {0.3, 1.8, 0.3}}, .position = {0, 0, 6}});

  scene.move_body(*hero, {0, 0, 1});
  for (const wend::TriggerEvent& event : scene.take_events()) {  // Enter, and then exit.
    if (event.trigger == *plate) scene.move(*door, {.rotation = {0, 90, 0}});
  }

  EXPECT_NEAR(scene.bounds(*door).min.z, -1, 1e-9);
}

TEST_F(In3d, AScript) {
  wend::World world;
  world.map().add(square(10));
  world.add_agent({.name = "hero", .position = {1, 0, 1}});
  const wend::TriggerId trigger = *world.add_trigger({.transform = {.position = {1, 0, 1}}});
  const std::string text = "function onTriggerEnter(agent) print(agent) end";
  std::string said;
  const auto report = [&](const std::string& line) { said += line; };

  wend::Scripts scripts(world);
  if (auto added = scripts.add("door.lua", text, trigger); !added) report(added.error().message);
  scripts.start();

  // Each step:
  if (world.step(seconds)) scripts.update(world.events(), seconds);
  for (const wend::ScriptMessage& message : scripts.take_messages()) report(message.describe());

  EXPECT_EQ(said, "door.lua:1: hero");
}

TEST_F(In3d, APicture) {
  const wend::Level level;
  const wend::Navmesh navmesh = square(4);

  wend::PictureSettings settings{.format = wend::PictureFormat::svg, .width = 2400, .title = "Keep"};
  wend::Result<std::vector<std::byte>> file = wend::draw_picture(level, navmesh.draw(), settings);

  const std::string svg(reinterpret_cast<const char*>(file.value().data()), file->size());
  EXPECT_NE(svg.find(">Keep<"), std::string::npos);
}

}  // namespace
}  // namespace manual
