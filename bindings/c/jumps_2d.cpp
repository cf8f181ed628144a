#include <algorithm>

#include "worlds.hpp"

using namespace wend;
using namespace wend::capi;

namespace {

constexpr wend_jump_settings2 usual_jumps{.air_jumps = WEND_AUTO,
                                          .height = WEND_AUTO,
                                          .width = WEND_AUTO,
                                          .max_slope = WEND_AUTO,
                                          .speed = WEND_AUTO,
                                          .climb_speed = WEND_AUTO,
                                          .ground_acceleration = WEND_AUTO,
                                          .air_acceleration = WEND_AUTO,
                                          .gravity = WEND_AUTO,
                                          .max_fall_speed = WEND_AUTO,
                                          .jump_height = WEND_AUTO,
                                          .jump_cut = WEND_AUTO,
                                          .tick_rate = WEND_AUTO,
                                          .margin = WEND_AUTO,
                                          .max_drop = WEND_AUTO,
                                          .detour = WEND_AUTO,
                                          .drop_through = WEND_AUTO};

/// For the default agent, with the ladders and the untimed platforms of every level. One must have been added.
JumpSettings usual_jumps_in(const Scene2& scene) {
  const PlatformMap& map = scene.world.map();
  JumpSettings settings = scene.first_level->jump_settings(map, {});
  for (const auto& [id, placed] : scene.levels) {
    const JumpSettings own = placed.level->jump_settings(map, placed.parts);
    settings.ladders.insert(settings.ladders.end(), own.ladders.begin(), own.ladders.end());
    settings.moving.insert(settings.moving.end(), own.moving.begin(), own.moving.end());
    if (placed.moved && !placed.timed) settings.moving.push_back(id);
  }
  return settings;
}

bool same_ladder(const Ladder& a, const Ladder& b) {
  return a.bottom == b.bottom && a.height == b.height && a.width == b.width;
}

/// `JumpLinks` keeps the ladders and moving surfaces that it began with, so a change to those takes a new one.
void update_jumps(Scene2& scene, Scene2::Jumps& jumps, const Box& changed) {
  JumpSettings now = usual_jumps_in(scene);
  if (now.moving == jumps.settings.moving && std::ranges::equal(now.ladders, jumps.settings.ladders, same_ladder)) {
    take(jumps.links.update({&changed, 1}));
    return;
  }
  JumpSettings how = jumps.settings;
  how.ladders = std::move(now.ladders);
  how.moving = std::move(now.moving);
  JumpLinks links = take(JumpLinks::generate(scene.world.map(), how));
  jumps.links.clear();
  jumps.links = std::move(links);
  jumps.settings = std::move(how);
}

void overrule_jumps(JumpSettings& settings, const wend_jump_settings2& given) {
  MovementProfile& movement = settings.movement;
  overrule(movement.air_jumps, given.air_jumps);
  overrule(movement.body.height, given.height);
  overrule(movement.body.width, given.width);
  overrule(movement.body.max_slope, given.max_slope);
  overrule(movement.speed, given.speed);
  overrule(movement.climb_speed, given.climb_speed);
  overrule(movement.ground_acceleration, given.ground_acceleration);
  overrule(movement.air_acceleration, given.air_acceleration);
  overrule(movement.gravity, given.gravity);
  overrule(movement.max_fall_speed, given.max_fall_speed);
  overrule(movement.jump_height, given.jump_height);
  overrule(movement.jump_cut, given.jump_cut);
  overrule(movement.tick_rate, given.tick_rate);
  if (unless_auto(given.drop_through)) movement.drop_through = given.drop_through != 0;
  overrule(settings.margin, given.margin);
  overrule(settings.max_drop, given.max_drop);
  overrule(settings.detour, given.detour);
  settings.avoid |= tags_of(given.avoid);
  settings.tags = tags_of(given.tags);
}

}  // namespace

wend_status wend_jump_settings2_defaults(wend_jump_settings2* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, usual_jumps); });
}

wend_status wend_world2_generate_jumps(wend_world2* world, const wend_jump_settings2* settings, wend_jumps_id* jumps) {
  return guard([&] {
    wend_jumps_id& added = cleared(jumps, "jumps");
    Scene2& scene = scene_of(world);
    if (scene.levels.empty()) refuse("world", "has no navmesh to jump on; add them all first");
    JumpSettings how = usual_jumps_in(scene);
    overrule_jumps(how, read_settings(settings, usual_jumps));
    JumpLinks links = take(JumpLinks::generate(scene.world.map(), how));
    added = to_c(scene.jumps.add({std::move(links), std::move(how)}));
  });
}

wend_status wend_world2_update_jumps(wend_world2* world, wend_jumps_id jumps, const wend_vec2* corner,
                                     const wend_vec2* opposite) {
  return guard([&] {
    Box changed;
    changed.add({finite(corner, "corner"), 0});
    changed.add({finite(opposite, "opposite"), 0});
    Scene2& scene = scene_of(world);
    update_jumps(scene, scene.find_jumps(jumps), changed);
  });
}

wend_status wend_world2_remove_jumps(wend_world2* world, wend_jumps_id jumps) {
  return guard([&] {
    Scene2& scene = scene_of(world);
    scene.find_jumps(jumps).links.clear();
    scene.jumps.remove(id_of<Scene2::JumpsId>(jumps));
  });
}
