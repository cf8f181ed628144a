// Random levels, judged against their colliders as they were before any was united.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "support/seeds.hpp"
#include "wend/core/random.hpp"
#include "wend/platformer/surface.hpp"

namespace wend {
namespace {

/// Counter-clockwise.
using Convex = std::vector<DVec2>;

constexpr int columns = 44;
constexpr int row_count = 12;
constexpr double oracle_margin = 2e-4;

struct RandomLevel {
  Colliders colliders;
  std::vector<Convex> solids;
  SurfaceSettings settings;
};

RandomLevel random_level(int seed) {
  RandomStream random(static_cast<std::uint64_t>(seed));
  RandomLevel level;
  const double size = seed % 2 == 0 ? 1 : 0.7;
  const std::vector<Convex> shapes{{{0, 0}, {size, 0}, {size, size}, {0, size}},
                                   {{0, 0}, {size, 0}, {size, size}},
                                   {{0, 0}, {size, 0}, {0, size / 2}},
                                   {{0, 0}, {size, size}, {0, size}}};
  TileGrid grid{{-3, 2}, DVec2(size), {{}}};
  for (std::size_t i = 1; i < shapes.size(); ++i) grid.kinds.push_back({false, {PolygonCollider{shapes[i]}}});
  grid.kinds.push_back({false, {OneWayCollider{{{0, size}, {size, size}}}}});
  for (int y = -row_count / 2; y < row_count / 2; ++y) {
    for (int x = -4; x < columns - 4; ++x) {
      if (random.next() > 0.35) continue;
      const auto kind = static_cast<std::uint32_t>(random.next() < 0.5 ? 0 : random.next() * 5);
      grid.tiles.push_back({x, y, kind});
      if (kind == shapes.size()) continue;
      for (DVec2& point : level.solids.emplace_back(shapes[kind])) point += grid.origin + DVec2(x, y) * size;
    }
  }
  if (seed % 4 != 3) level.colliders.grids.push_back(grid);
  if (seed % 4 == 3) {
    for (const Convex& solid : level.solids) level.colliders.shapes.push_back({PolygonCollider{solid}});
  }
  for (int i = 0; i < 12; ++i) {
    const BoxCollider box{{random.next() * 36 - 6, random.next() * 16 - 6},
                          {0.1 + random.next() * 8, 0.1 + random.next()},
                          random.next() * 360};
    level.colliders.shapes.push_back({box});
    const DVec2 x(std::cos(box.rotation * std::acos(-1) / 180), std::sin(box.rotation * std::acos(-1) / 180));
    const DVec2 a = x * box.size.x / 2.0;
    const DVec2 b = DVec2(-x.y, x.x) * box.size.y / 2.0;
    level.solids.push_back({box.centre - a - b, box.centre + a - b, box.centre + a + b, box.centre - a + b});
  }
  level.settings = {.cell_size = 0.2 + random.next(), .max_clearance = 3};
  return level;
}

/// The lowest point of any solid that lies between two distances along a segment and above it.
double lowest_solid(const RandomLevel& level, const SurfaceSegment& segment, double from, double to) {
  double lowest = std::numeric_limits<double>::infinity();
  const DVec2 along = segment.direction();
  const DVec2 up = segment.normal();
  for (const Convex& solid : level.solids) {
    if (glm::distance(solid[0], segment.from + along * from) > 12 + to - from) continue;
    Convex part = solid;
    const auto keep = [&](DVec2 axis, double least) {
      Convex kept;
      for (std::size_t i = 0; i < part.size(); ++i) {
        const DVec2 next = part[(i + 1) % part.size()];
        const double a = glm::dot(part[i] - segment.from, axis) - least;
        const double b = glm::dot(next - segment.from, axis) - least;
        if (a >= 0) kept.push_back(part[i]);
        if ((a >= 0) != (b >= 0)) kept.push_back(part[i] + (next - part[i]) * (a / (a - b)));
      }
      part = kept;
    };
    keep(along, from);
    keep(-along, -to);
    keep(up, oracle_margin);
    for (const DVec2 point : part) lowest = std::min(lowest, glm::dot(point - segment.from, up));
  }
  return lowest;
}

bool near_solid(const RandomLevel& level, DVec2 point, double distance) {
  return std::ranges::any_of(level.solids, [&](const Convex& solid) {
    for (std::size_t i = 0; i < solid.size(); ++i) {
      if (cross(glm::normalize(solid[(i + 1) % solid.size()] - solid[i]), point - solid[i]) < -distance) return false;
    }
    return true;
  });
}

TEST(SurfaceBake, ClearanceIsThatOfTheColliders) {
  for (int seed = 0; seed < test::seed_count(8); ++seed) {
    const RandomLevel level = random_level(seed);
    const Surface surface = Surface::bake(level.colliders, level.settings).value();
    ASSERT_GT(surface.segments().size(), 100U);
    for (std::uint32_t index = 0; index < surface.segments().size(); ++index) {
      const SurfaceSegment& segment = surface.segments()[index];
      if (segment.length() < 0.02) continue;  // Rounding its ends turns its normal by more than the margin allows.
      const std::span<const double> cells = surface.clearances(index);
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const double from = static_cast<double>(i) * level.settings.cell_size;
        const double to = std::min(from + level.settings.cell_size, segment.length());
        const double least = std::min(3.0, lowest_solid(level, segment, from - oracle_margin, to + oracle_margin));
        ASSERT_GE(cells[i], least - 2 * oracle_margin) << "seed " << seed << ", segment " << index;
        ASSERT_LE(cells[i],
                  std::min(3.0, lowest_solid(level, segment, from + oracle_margin, to - oracle_margin)) + oracle_margin)
            << "seed " << seed << ", segment " << index;
      }
    }
  }
}

TEST(SurfaceBake, ABodyFitsWhereItsRectangleIsFree) {
  for (int seed = 0; seed < test::seed_count(8); ++seed) {
    const RandomLevel level = random_level(seed);
    const Surface surface = Surface::bake(level.colliders, level.settings).value();
    RandomStream random(static_cast<std::uint64_t>(seed));
    for (std::uint32_t index = 0; index < surface.segments().size(); ++index) {
      const SurfaceSegment& segment = surface.segments()[index];
      if (segment.length() < 0.02) continue;
      // One that can walk on no slope has no ground to overlap.
      const bool flat = segment.from.y == segment.to.y && segment.from.x < segment.to.x;
      const AgentBody body{0.1 + 2 * random.next(), 2 * random.next(), flat ? 0.0 : 180.0};
      const double place = segment.length() * (0.05 + 0.9 * random.next());
      const bool fits = std::ranges::any_of(surface.fit(index, body), [&](const Stretch& stretch) {
        return stretch.from <= place && place <= stretch.to;
      });
      const double half =
          fits ? (flat ? std::max(body.width / 2 - oracle_margin, 1e-9) : 1e-9) : body.width / 2 + oracle_margin;
      const double room = lowest_solid(level, segment, place - half, place + half);
      if (fits) {
        ASSERT_GT(room, body.height - 0.01) << "seed " << seed << ", segment " << index;
      } else {
        ASSERT_LT(room, body.height + oracle_margin) << "seed " << seed << ", segment " << index;
      }
    }
  }
}

TEST(SurfaceBake, SegmentsCoverExactlyTheOpenEdges) {
  for (int seed = 0; seed < test::seed_count(8); ++seed) {
    const RandomLevel level = random_level(seed);
    const Surface surface = Surface::bake(level.colliders, level.settings).value();
    for (const SurfaceSegment& segment : surface.segments()) {
      const DVec2 point = segment.from + (segment.to - segment.from) * 0.37;
      ASSERT_FALSE(near_solid(level, point + segment.normal() * 1e-5, 0)) << "seed " << seed;
      ASSERT_EQ(near_solid(level, point - segment.normal() * 1e-5, 1e-7), !segment.one_way) << "seed " << seed;
    }
    for (const Convex& solid : level.solids) {
      for (std::size_t i = 0; i < solid.size(); ++i) {
        const DVec2 run = solid[(i + 1) % solid.size()] - solid[i];
        const DVec2 point = solid[i] + run * 0.37;
        if (near_solid(level, point + glm::normalize(DVec2(run.y, -run.x)) * oracle_margin, 0.9 * oracle_margin))
          continue;
        const auto covers = [&](const SurfaceSegment& segment) {
          return glm::dot(segment.to - segment.from, run) < 0 &&
                 glm::dot(segment.from - point, segment.to - point) < 0 &&
                 std::abs(cross(segment.direction(), point - segment.from)) < 1e-5;
        };
        ASSERT_EQ(std::ranges::count_if(surface.segments(), covers), 1) << "seed " << seed;
      }
    }
    EXPECT_TRUE(std::ranges::equal(Surface::load(surface.save())->segments(), surface.segments()));
  }
}

/// A file holds neither `previous` nor the bounds.
void expect_whole(const Surface& patched, const Surface& full) {
  ASSERT_TRUE(patched.save() == full.save());
  EXPECT_EQ(patched.bounds(), full.bounds());
  std::vector<std::uint32_t> previous(patched.segments().size(), no_segment);
  for (std::uint32_t index = 0; index < previous.size(); ++index) {
    if (patched.segments()[index].next != no_segment) previous[patched.segments()[index].next] = index;
  }
  EXPECT_TRUE(std::ranges::equal(previous, patched.segments(), {}, {}, &SurfaceSegment::previous));
}

void expect_changes_listed(const Surface& one, const Surface& other, const std::vector<Box>& changes) {
  for (const SurfaceSegment& segment : one.segments()) {
    const auto same = [&](const SurfaceSegment& each) { return each.from == segment.from && each.to == segment.to; };
    const auto holds = [&](const Box& box) { return box.contains({segment.from, 0}) && box.contains({segment.to, 0}); };
    ASSERT_TRUE(std::ranges::any_of(other.segments(), same) || std::ranges::any_of(changes, holds));
  }
}

TEST(SurfaceBake, ChangingTilesGivesTheBytesOfAFullBake) {
  for (int seed = 0; seed < test::seed_count(6); ++seed) {
    RandomLevel level = random_level(seed);
    if (level.colliders.grids.empty()) continue;
    if (seed % 3 == 1) level.settings = {1, 50, 0.5, 0.4, 2, 0.15, 1.5};
    if (seed % 3 == 2) level.settings.simplification = 0.02;
    SurfaceBaker baker = SurfaceBaker::create(level.colliders, level.settings).value();
    const Surface first = baker.bake().value();
    const std::vector<std::byte> first_bytes = first.save();
    RandomStream random(static_cast<std::uint64_t>(seed) + 99);
    std::vector<GridTile>& tiles = level.colliders.grids[0].tiles;
    Surface last = first;
    for (int change = 0; change < 15; ++change) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", change " << change);
      for (int count = change % 3; count >= 0; --count) {
        const GridTile tile{static_cast<int>(random.next() * 60) - 10,
                            static_cast<int>(random.next() * row_count) - row_count / 2,
                            static_cast<std::uint32_t>(random.next() * 8)};
        std::erase_if(tiles, [&](const GridTile& other) { return other.x == tile.x && other.y == tile.y; });
        if (tile.kind < 5) tiles.insert(tiles.begin(), tile);
        ASSERT_TRUE(baker.set_tile(0, tile.x, tile.y, tile.kind < 5 ? std::optional(tile.kind) : std::nullopt));
        ASSERT_FALSE(baker.set_tile(0, tile.x, tile.y, 5));
      }
      const Surface next = baker.bake().value();
      ASSERT_NO_FATAL_FAILURE(expect_whole(next, Surface::bake(level.colliders, level.settings).value()));
      expect_changes_listed(last, next, next.changes_since(last));
      expect_changes_listed(next, last, next.changes_since(last));
      last = next;
    }
    EXPECT_TRUE(first.save() == first_bytes);
    EXPECT_FALSE(baker.bake()->save() == first_bytes);
  }
}

TEST(SurfaceBake, ALevelIsBuiltFromNothingAndDugAwayAgain) {
  const Colliders nothing{{}, {TileGrid{.kinds = {{}}}}};
  SurfaceBaker baker = SurfaceBaker::create(nothing).value();
  Surface last = baker.bake().value();
  for (const bool building : {true, false}) {
    for (int i = 0; i < 200; ++i) {
      const glm::ivec2 tile(i * 7 % 200 * 3, i % 5 * 2);
      ASSERT_TRUE(baker.set_tile(0, tile.x, tile.y, building ? std::optional(0U) : std::nullopt));
      const Surface next = baker.bake().value();
      ASSERT_EQ(std::ssize(next.segments()), 4 * (building ? i + 1 : 199 - i));
      for (const Box& box : next.changes_since(last)) ASSERT_LE(glm::distance(DVec2(box.centre()), DVec2(tile)), 2);
      last = next;
    }
  }
  expect_whole(last, Surface::bake(nothing).value());
}

}  // namespace
}  // namespace wend
