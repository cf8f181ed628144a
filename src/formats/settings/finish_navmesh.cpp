#include "formats/settings/islands.hpp"
#include "wend/formats/level_settings.hpp"
#include "wend/world/leaps.hpp"

namespace wend {
namespace {

Result<Navmesh> apply_auto_links(const Navmesh& navmesh, const Level& level, const AutoLinkSettings& settings) {
  if (!settings.enabled) return navmesh;
  WalkerSettings walker{.height = navmesh.info().agent_height, .radius = navmesh.info().agent_radius};
  walker.walk_speed = settings.speed.value_or(walker.walk_speed);
  walker.gravity = settings.gravity.value_or(walker.gravity);
  walker.jump_height = settings.jump_height.value_or(walker.jump_height);
  LeapSettings limits;
  limits.max_drop = settings.max_drop.value_or(limits.max_drop);

  return TriangleTree::build(level.baked_triangles()).and_then([&](const TriangleTree& tree) {
    return generate_leaps(navmesh, tree, walker, limits);
  });
}

}  // namespace

Result<Navmesh> finish_navmesh(const Navmesh& navmesh, const Level& level, const LevelSettings& settings) {
  const Result<Navmesh> linked = apply_auto_links(navmesh, level, settings.auto_links);
  return settings.reachable_only ? linked.and_then(reachable_part) : linked;
}

}  // namespace wend
