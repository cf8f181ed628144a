// An enemy chases the hero over gaps, spikes and a moving platform, in a level with no link drawn.
#include <cstdio>
#include <iostream>
#include <wend/formats/level_2d.hpp>
#include <wend/world/platform_world.hpp>

int main() {
  const wend::LevelSettings2 settings{.movement = {.speed = 96, .gravity = 720, .jump_height = 56}};
  const auto level = wend::BakedLevel2::read("samples/chase.tmx", settings);  // Or a baked .wend file.
  if (!level) return std::puts(level.error().message.c_str());

  wend::PlatformWorld world;
  level->add_to(world.map());  // This finds the jumps.
  const wend::PlatformAgentSettings body = level->agent_settings(world.map());
  const wend::AgentId hero = *world.add_agent("hero", level->layout.find_spawn("Player")->position, body);
  const wend::AgentId enemy = *world.add_agent("enemy", level->layout.find_spawn("Enemy")->position, body);
  world.go_to(hero, level->layout.flipped({294, 64}));  // From Tiled's pixels, whose Y points down.
  world.chase(enemy, hero, 8);

  int jumps = 0;
  while (world.time() < 20 && world.step(1.0 / 60)) {
    for (const wend::Event& event : world.events()) {
      if (event.agent == enemy && event.kind == wend::EventKind::link_ended) ++jumps;
    }
  }
  const wend::DVec2 end = level->layout.flipped(world.agent(enemy)->position());
  std::cout << "the enemy is at " << end.x << ',' << end.y << " after " << jumps << " jumps\n";
}
