// A game that links wend::bake alone: it bakes a floor shaped like an L, and walks round the corner.
#include <cmath>
#include <cstdio>

#include "wend/bake/bake.hpp"
#include "wend/navmesh/pathfinder.hpp"

namespace {

void add_floor(wend::LevelObject& floor, double width, double depth) {
  floor.triangles.push_back({{{{0, 0, 0}, {0, 0, depth}, {width, 0, depth}}}});
  floor.triangles.push_back({{{{0, 0, 0}, {width, 0, depth}, {width, 0, 0}}}});
}

}  // namespace

int main() {
  wend::Level level;
  add_floor(level.objects.emplace_back(), 10, 2);
  add_floor(level.objects.emplace_back(), 2, 10);
  const auto baked = wend::bake(level);
  wend::NavMap map;
  if (!baked || !map.add(baked->navmesh)) return 1;

  wend::Pathfinder finder(map);
  const wend::Path3& path = finder.find({9, 0, 1}, {1, 0, 9});
  std::printf("a path of %.2f m\n", path.length);
  // It is longer than the way through the inner corner, and shorter than the way along the middle.
  const bool is_right = path.length > 2 * std::hypot(7, 1) && path.length < 16;
  return path.status == wend::PathStatus::complete && is_right ? 0 : 1;
}
