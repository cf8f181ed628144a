// The tuned stages beside plain versions that work cell by cell.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "bake/floor/minimax.hpp"
#include "bake/partition/bitmap.hpp"
#include "bake/pipeline.hpp"
#include "builder.hpp"
#include "support/seeds.hpp"

namespace wend::test {
namespace {

using baking::Bitmap;
using baking::tile_cells;
using Cell = std::pair<int, int>;

/// Square columns of cells, each with one height.
class Blocks {
 public:
  static constexpr int count = 12;
  static constexpr int cells = 10;

  explicit Blocks(Random random) {
    for (double& height : heights_) height = random.below(4) == 0 ? 0.2 * random.below(5) : 0;
  }

  [[nodiscard]] Level level(double cell) const {
    Builder builder;
    for (int i = 0; i < count * count; ++i) {
      const DVec2 low = DVec2(i % count, i / count) * (cells * cell);
      builder.box({low.x, -1, low.y}, {low.x + cells * cell, heights_[i], low.y + cells * cell});
    }
    return builder.level();
  }

  /// Whether a neighbouring cell is missing, or more than a step away.
  [[nodiscard]] bool on_ledge(int x, int z, double step) const {
    return !(std::abs(height(x + 1, z) - height(x, z)) <= step && std::abs(height(x - 1, z) - height(x, z)) <= step &&
             std::abs(height(x, z + 1) - height(x, z)) <= step && std::abs(height(x, z - 1) - height(x, z)) <= step);
  }

  [[nodiscard]] double height(int x, int z) const {
    const bool inside = std::min(x, z) >= 0 && std::max(x, z) < count * cells;
    return inside ? heights_[z / cells * count + x / cells] : std::nan("");
  }

 private:
  std::array<double, std::size_t{count} * count> heights_{};
};

std::set<Cell> walkable_by_brute_force(const Blocks& blocks, int radius, double step) {
  const int reach = radius - 1;
  std::set<Cell> walkable;
  for (int cell = 0; cell < tile_cells * tile_cells / 2; ++cell) {
    const int x = cell % tile_cells;
    const int z = cell / tile_cells;
    bool clear = true;
    for (int dz = -reach; dz <= reach && clear; ++dz) {
      for (int dx = -reach; dx <= reach; ++dx) {
        if (dx * dx + dz * dz <= reach * reach + reach / 2 && blocks.on_ledge(x + dx, z + dz, step)) clear = false;
      }
    }
    if (clear) walkable.emplace(x, z);
  }
  return walkable;
}

TEST(Walkable, RunsGiveTheCellsAndHeightsThatBruteForceDoes) {
  for (int radius = 1; radius <= 8; ++radius) {
    const Blocks blocks{Random(radius)};
    const BakeSettings settings{.agent_radius = radius * 0.05};
    const baking::Grid grid(settings);
    const baking::Scene scene = prepare_scene(blocks.level(settings.cell_size), grid).value();
    ASSERT_EQ(scene.tiles.size(), 1);
    const auto tile = baking::TileInput::of(grid, scene, 0);
    const baking::FloorGraph floors = find_walkable(tile, voxelize(tile, baking::VoxelChoice::near_floors)).floors;
    std::set<Cell> found;
    for (const baking::Span& span : floors.spans) {
      for (int x = span.x0; x < span.x1; ++x) {
        ASSERT_TRUE(found.emplace(x, span.z).second);
        ASSERT_NEAR(floors.height(span, x), blocks.height(x, span.z), 1e-9);
      }
    }
    EXPECT_TRUE(found == walkable_by_brute_force(blocks, radius, settings.max_step)) << radius;
  }
}

/// For each cell with a floor: its row, its column, and its floor and ceiling in millimetres.
std::set<std::tuple<int, int, long, long>> cells_of(const baking::FloorGraph& floors) {
  std::set<std::tuple<int, int, long, long>> cells;
  const auto millimetres = [](double metres) { return std::lround(std::min(metres, 1e3) * 1e3 + 0.123); };
  for (const baking::Run& run : floors.runs.items) {
    for (int x = run.x0; x < run.x1; ++x) {
      cells.emplace(floors.spans[run.span].z, x, millimetres(run.floor.at(x)), millimetres(run.ceiling.at(x)));
    }
  }
  return cells;
}

TEST(Walkable, LeavingOutVoxelsChangesNoFloor) {
  for (int seed = 0; seed < seed_count(); ++seed) {
    const baking::Grid grid({.max_slope = seed % 2 == 0 ? 46.0 : 80.0, .cell_size = 0.2});
    Level level = random_level(seed);
    Random random(seed);
    for (int count = 0; count < 5 * (seed % 12); ++count) {
      const DVec2 centre = random.within({-8, -8}, {8, 8});
      const double y = random.between(-1, 7);
      for (DVec3& corner : level.objects.front().triangles.emplace_back().corners) {
        const DVec2 at = random.within(centre - 3.0, centre + 3.0);
        corner = {at.x, y + random.between(0, count % 4), at.y};
      }
    }
    const baking::Scene scene = prepare_scene(level, grid).value();
    for (baking::Index index = 0; index < scene.tiles.size(); ++index) {
      const auto tile = baking::TileInput::of(grid, scene, index);
      const baking::Walkable tuned = find_floors(tile, voxelize(tile, baking::VoxelChoice::near_floors), {});
      const baking::Walkable plain = find_floors(tile, voxelize(tile, baking::VoxelChoice::all), {}, false);
      ASSERT_TRUE(cells_of(tuned.floors) == cells_of(plain.floors)) << seed;
      ASSERT_TRUE(std::ranges::equal(tuned.is_floor, plain.is_floor, std::greater_equal{})) << seed;
    }
  }
}

std::set<std::tuple<int, int, long>> eroded_cells(const baking::TileInput& tile, const baking::Voxels& voxels) {
  const baking::FloorGraph floors = find_walkable(tile, voxels).floors;
  std::set<std::tuple<int, int, long>> cells;
  for (const baking::Span& span : floors.spans) {
    for (int x = span.x0; x < span.x1; ++x) cells.emplace(span.z, x, std::lround(floors.height(span, x) * 1e3 + 0.123));
  }
  return cells;
}

TEST(Ledges, TakingThemForObstaclesChangesNoErodedFloor) {
  int ledges = 0;
  for (int seed = 0; seed < 2 * seed_count(); ++seed) {
    Random random(seed);
    const baking::Grid grid({.agent_radius = random.between(0, seed % 4 == 0 ? 1.5 : 0.45), .max_slope = 60});
    // Shelves and stairs about as wide as the agent, at any angle.
    Builder builder;
    builder.floor({0.2, 0.2}, {9, 9});
    for (int count = 0; count < 25; ++count) {
      const DVec2 at = random.within({1, 1}, {11, 11});
      const double width = random.between(0.02, 2.6 * grid.settings.agent_radius + 0.2);
      builder.place({at.x, random.between(0, 14), at.y}, count % 3 == 0 ? 0 : random.between(0, 360));
      if (count % 4 == 0) {
        builder.stairs({0, 0, 0}, {1.2, random.between(0.5, 4), width}, 12);
      } else {
        builder.ramp({0, 0, 0}, {3, count % 2 * random.between(0, 5), width});
      }
    }
    const baking::Scene scene = prepare_scene(builder.level(), grid).value();
    for (baking::Index index = 0; index < scene.tiles.size(); ++index) {
      const auto tile = baking::TileInput::of(grid, scene, index);
      const baking::Voxels few = voxelize(tile, baking::VoxelChoice::for_one_agent);
      baking::Voxels all = voxelize(tile, baking::VoxelChoice::all);
      all.ledges.assign(tile.triangles.size(), 0);
      ASSERT_TRUE(eroded_cells(tile, few) == eroded_cells(tile, all)) << seed;
      ledges += static_cast<int>(std::ranges::count(few.ledges, 1));
    }
  }
  EXPECT_GT(ledges, 10 * seed_count());
}

TEST(Voxelize, EveryPointOfATriangleLiesInOneOfItsVoxels) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    Level level = Builder().floor({0, 0}, {12, 12}, -9).level();
    Triangle triangle;
    for (DVec3& corner : triangle.corners) {
      const DVec2 at = random.within({1, 1}, {round % 3 == 0 ? 1.2 : 6, 6});
      corner = {at.x, random.between(0, 5), at.y};
    }
    level.objects.front().triangles.push_back(triangle);
    const baking::Grid grid({});
    const baking::Scene scene = prepare_scene(level, grid).value();
    const baking::Voxels voxels = voxelize(baking::TileInput::of(grid, scene, 0), baking::VoxelChoice::all);
    for (int sample = 0; sample < 50; ++sample) {
      const DVec2 share = random.within({0, 0}, {1, 1});
      const DVec3 point =
          glm::mix(glm::mix(triangle.corners[0], triangle.corners[1], share.x), triangle.corners[2], share.y);
      const DVec2 at = ground(point) / 0.05;
      const DVec2 in_cell = glm::fract(at);
      if (std::min({in_cell.x, in_cell.y, 1 - in_cell.x, 1 - in_cell.y}) < 0.02) continue;  // Grazing fills no cell.
      const int x = static_cast<int>(at.x);
      ASSERT_TRUE(std::ranges::any_of(voxels.strips, [&](const baking::Strip& strip) {
        // A gentle slope's voxel has the height of the cell's centre.
        return strip.z == static_cast<int>(at.y) && strip.x0 <= x && x < strip.x1 &&
               strip.bottom.at(x) - 0.045 <= point.y && point.y <= strip.top.at(x) + 0.045;
      })) << round;
    }
  }
}

Bitmap random_bitmap(Random& random, double density) {
  Bitmap bitmap;
  for (int cell = 0; cell < tile_cells * tile_cells; ++cell) {
    if (random.between(0, 1) < density) bitmap.fill(cell / tile_cells, cell % tile_cells, cell % tile_cells + 1);
  }
  return bitmap;
}

TEST(Bitmap, AFloodTakesWhatGrowingForEverDoes) {
  Random random(2);
  for (const double density : {0.5, 0.62, 0.9}) {
    Bitmap free = random_bitmap(random, density);
    free.fill(100, 60, 70);
    Bitmap still_free = free;
    Bitmap flooded;
    flooded.flood_into(free, 64, 100);
    Bitmap grown;
    Bitmap scratch;
    grown.fill(100, 64, 65);
    for (baking::RowRange rows{100, 101}; !rows.empty();) rows = grown.grow_into(still_free, rows, scratch);
    for (int cell = 0; cell < tile_cells * tile_cells; ++cell) {
      const int x = cell % tile_cells;
      const int z = cell / tile_cells;
      ASSERT_EQ(flooded.test(x, z), grown.test(x, z)) << x << " " << z;
      ASSERT_EQ(free.test(x, z), still_free.test(x, z)) << x << " " << z;
    }
  }
}

TEST(Bitmap, GrowsAsACellByCellLoopDoesOnEveryInstructionSet) {
  Random random(1);
  const Bitmap own = random_bitmap(random, 0.1);
  Bitmap free = random_bitmap(random, 0.7);
  free.assign_difference(free, own, {0, tile_cells});
  const auto owns = [&](int x, int z) { return std::min(x, z) >= 0 && std::max(x, z) < tile_cells && own.test(x, z); };
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    Bitmap grown = own;
    Bitmap left = free;
    Bitmap scratch;
    grown.grow_into(left, {0, 101}, scratch);
    int mismatches = 0;
    for (int cell = 0; cell < tile_cells * tile_cells; ++cell) {
      const int x = cell % tile_cells;
      const int z = cell / tile_cells;
      const bool beside = owns(x - 1, z) || owns(x + 1, z) || owns(x, z - 1) || owns(x, z + 1);
      const bool taken = z <= 101 && free.test(x, z) && beside;
      mismatches += grown.test(x, z) != (owns(x, z) || taken) || left.test(x, z) != (free.test(x, z) && !taken) ? 1 : 0;
    }
    EXPECT_EQ(mismatches, 0) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

double worst_height(const std::vector<DVec3>& points, const Plane& plane) {
  double worst = 0;
  for (const DVec3& point : points) worst = std::max(worst, std::abs(point.y - plane.height(ground(point))));
  return worst;
}

// The worst height is convex in the plane, so a plane that no nudge improves is the best.
TEST(Minimax, NoNudgeImprovesThePlane) {
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    std::vector<DVec3> points(4 + random.below(40));
    for (DVec3& point : points) {
      const DVec2 at = random.within({0, 0}, {5, 3});
      point = {at.x, 0.4 * at.x + random.between(-0.2, 0.2), at.y};
    }
    const Plane plane = baking::minimax_plane(points, 1).value_or(Plane{});
    const double best = worst_height(points, plane);
    for (int nudge = 0; nudge < 300; ++nudge) {
      const DVec2 tilt = random.within(DVec2(-0.002), DVec2(0.002));
      const Plane nudged{plane.a + tilt.x, plane.b + tilt.y, plane.d + random.between(-0.005, 0.005)};
      ASSERT_GT(worst_height(points, nudged), best - 2e-6) << round;
    }
    EXPECT_FALSE(baking::minimax_plane(points, best - 1e-4)) << round;
  }
}

}  // namespace
}  // namespace wend::test
