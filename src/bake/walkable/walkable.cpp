#include "bake/walkable/walkable.hpp"

#include <algorithm>
#include <cmath>

#include "bake/scene/solids.hpp"
#include "bake/voxelize/ledges.hpp"

namespace wend::baking {
namespace {

// A solid's faces are walls and ceilings to the floor inside it, so one point decides for a whole connected floor.
void drop_floors_in_solids(const TileInput& tile, FloorGraph& floors) {
  const auto in_a_shell = [&](Index triangle) { return tile.scene.triangles[triangle].shell != no_index; };
  if (std::ranges::none_of(tile.triangles, in_a_shell)) return;
  DisjointSets components = floors.components();
  std::vector<bool> kept(floors.spans.size());
  for (Index index = 0; index < floors.spans.size(); ++index) {
    if (const Index root = components.root(index); root != index) {
      kept[index] = kept[root];
      continue;
    }
    const Span& span = floors.spans[index];
    const int x = (span.x0 + span.x1) / 2;
    // Off the cell's centre, which the edges of regular geometry tend to pass through.
    const DVec2 at = tile.metres(x + 0.4871, span.z + 0.5237);
    const double chest = floors.height(span, x) + tile.grid.headroom / 2;
    kept[index] = !inside_solid(tile.scene, tile.triangles, {at.x, chest, at.y});
  }
  floors.keep_only(kept);
}

}  // namespace

void note_high_step(const TileInput& tile, DVec2 at, double floor, double other_floor, std::vector<HighStep>& steps) {
  const double rise = std::abs(floor - other_floor);
  if (rise > tile.grid.plausible_step() || at.x < 0 || at.y < 0 || at.x >= tile.grid.tile || at.y >= tile.grid.tile)
    return;
  const DVec2 place = tile.metres(at.x, at.y);
  steps.push_back({{place.x, std::min(floor, other_floor), place.y}, rise});
}

Walkable find_walkable(const TileInput& tile, const Voxels& voxels) {
  Walkable walkable =
      find_floors(tile, voxels, voxels.ledges.empty() ? find_ledges(tile, voxels.strips) : voxels.ledges);
  link_rows(tile, walkable);
  erode(tile, walkable.floors);
  drop_floors_in_solids(tile, walkable.floors);
  return walkable;
}

}  // namespace wend::baking
