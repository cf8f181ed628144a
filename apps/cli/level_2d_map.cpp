#include "level_2d_map.hpp"

#include <utility>

namespace wend::cli {

Result<std::unique_ptr<LevelMap>> LevelMap::of(BakedLevel2 level, std::span<const TagCost> costs) {
  auto mapped = std::make_unique<LevelMap>();
  PlatformMap& map = mapped->map;
  Result<PlacedLevel2> placed = level.place_in(map);
  if (!placed) return fail(placed.error());
  if (auto known = make_costs(costs, map.tags(), "--tag"); !known) return fail(known.error());
  mapped->costs = level.agent_settings(map).costs;
  for (const TagCost& cost : costs) (void)mapped->costs.set(*map.tags().find(cost.tag), cost.multiplier);

  JumpSettings settings = level.jump_settings(map, *placed);
  settings.avoid = mapped->costs.forbidden();
  if (level.movement.auto_links.value_or(true)) {
    Result<JumpLinks> jumps = JumpLinks::generate(map, settings);
    if (!jumps) return fail(jumps.error().code, jumps.error().message + "; or give --no-auto-links");
    placed->jumps = std::move(*jumps);
  }
  mapped->movement = settings.movement;
  mapped->placed = std::move(*placed);
  mapped->level = std::move(level);
  return mapped;
}

}  // namespace wend::cli
