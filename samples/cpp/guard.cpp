// A guard is shut in, until the hero steps on the plate that opens the door.
#include <cstdio>
#include <iostream>
#include <wend/formats/level_settings.hpp>
#include <wend/world/world.hpp>

int main() {
  wend::LevelSettings level;
  level.import.roles = {{"Door*", wend::Role::tag_volume, "door"}, {"Plate", wend::Role::trigger}};
  const auto navmesh = wend::read_navmesh("samples/gatehouse.obj", level);  // Or a baked .wend file.
  if (!navmesh) return std::puts(navmesh.error().message.c_str());

  wend::World world;
  world.map().add(*navmesh);
  const wend::Tag door = *world.map().tags().find("door");
  world.map().block(door, true);
  const wend::Marker plate = *navmesh->find_marker("Plate");
  world.add_trigger({.name = plate.name, .box = plate.box});
  const wend::AgentId hero = *world.add_agent({.name = "hero", .position = {-7.5, 0, 4.5}});
  const wend::AgentId guard = *world.add_agent({.name = "guard", .position = {-6.5, 0, -4.5}});
  world.go_to(guard, {2, 0, 5});

  while (world.time() < 10 && world.step(1.0 / 60)) {
    for (const wend::Event& event : world.events()) {
      std::cout << event.agent_name << ": " << wend::event_kind_name(event.kind) << '\n';
      if (event.kind == wend::EventKind::failed) world.go_to(hero, plate.foot());
      if (event.kind == wend::EventKind::trigger_enter) world.map().block(door, false);
    }
  }
}
