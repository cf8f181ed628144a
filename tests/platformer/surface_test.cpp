#include "wend/platformer/surface.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "platformer/surface/clearance.hpp"
#include "platformer/surface/surface_data.hpp"
#include "wend/core/file_kind.hpp"
#include "wend/core/internal/container.hpp"

namespace wend {
namespace {

constexpr double rounding = 1e-4;

Collider2 block(double left, double bottom, double right, double top) {
  return {BoxCollider{{(left + right) / 2, (bottom + top) / 2}, {right - left, top - bottom}}};
}

Surface baked(std::vector<Collider2> shapes, const SurfaceSettings& settings = {}) {
  return Surface::bake({std::move(shapes)}, settings).value();
}

/// The segment through a point that runs the given way.
std::uint32_t segment_at(const Surface& surface, DVec2 point, DVec2 way = {1, 0}) {
  for (std::uint32_t i = 0; i < surface.segments().size(); ++i) {
    const SurfaceSegment& segment = surface.segments()[i];
    const double detour = glm::distance(segment.from, point) + glm::distance(point, segment.to) - segment.length();
    if (detour < 1e-7 && glm::dot(segment.direction(), way) > 0.1) return i;
  }
  return no_segment;
}

void expect_stretches(std::span<const Stretch> found, const std::vector<Stretch>& expected) {
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    EXPECT_NEAR(found[i].from, expected[i].from, rounding);
    EXPECT_NEAR(found[i].to, expected[i].to, rounding);
  }
}

void expect_fits_everywhere(const Surface& surface, const AgentBody& body) {
  ASSERT_FALSE(surface.segments().empty());
  for (std::uint32_t i = 0; i < surface.segments().size(); ++i) {
    EXPECT_EQ(surface.fit(i, body), std::vector<Stretch>({{0, surface.segments()[i].length()}})) << "segment " << i;
  }
}

TEST(Surface, ABoxIsFourSegmentsConnectedEndToStart) {
  const Surface surface = baked({block(0, 0, 4, 2)});
  ASSERT_EQ(surface.segments().size(), 4U);
  std::uint32_t index = segment_at(surface, {1, 2});
  for (const DVec2 normal : {DVec2(0, 1), DVec2(1, 0), DVec2(0, -1), DVec2(-1, 0)}) {
    const SurfaceSegment& segment = surface.segments()[index];
    EXPECT_EQ(segment.normal(), normal);
    EXPECT_EQ(surface.segments()[segment.next].from, segment.to);
    EXPECT_EQ(surface.segments()[segment.next].previous, index);
    index = segment.next;
  }
  EXPECT_EQ(surface.bounds(), (Box{{0, 0, 0}, {4, 2, 0}}));
  expect_fits_everywhere(surface, {2, 5, 180});
}

TEST(Surface, TouchingAndOverlappingCollidersAreOneSolid) {
  Colliders colliders{{block(0, 0, 1, 0.1), block(0.5, 0, 3, 0.1), {CircleCollider{{2, 0.05}, 0.02}}}};
  colliders.grids.push_back({{3, 0}, DVec2(0.1), {TileKind{}}});
  for (int x = 0; x < 500; ++x) colliders.grids[0].tiles.push_back({x, 0});
  const Surface surface = Surface::bake(colliders).value();
  ASSERT_EQ(surface.segments().size(), 4U);
  EXPECT_NEAR(surface.segments()[segment_at(surface, {1, 0.1})].length(), 53, rounding);
}

TEST(Surface, SlopeTilesMakeOneSlopeAndFarTilesCostNothing) {
  TileGrid grid{{0, 0}, {0.3, 0.3}, {{}, {false, {PolygonCollider{{{0, 0}, {0.3, 0}, {0.3, 0.3}}}}}}};
  for (int x = 0; x < 70; ++x) {
    for (int y = 0; y <= x; ++y) grid.tiles.push_back({x, y, x == y ? 1U : 0U});
  }
  grid.tiles.push_back({-20'000'000, 20'000'000});
  EXPECT_EQ(Surface::bake({{}, {grid}})->segments().size(), 3U + 4U);
}

TEST(Surface, RoundShapesLieOnTheirCurves) {
  const Surface surface = baked({{CapsuleCollider{{0, 0}, {6, 0}, 2}}, {CircleCollider{{20, 0}, 2}}});
  ASSERT_EQ(surface.segments().size(), 64U);
  for (const SurfaceSegment& segment : surface.segments()) {
    const DVec2 middle = (segment.from + segment.to) / 2.0;
    EXPECT_NEAR(glm::distance(middle, DVec2(middle.x > 10 ? 20 : std::clamp(middle.x, 0.0, 6.0), 0)), 2, rounding);
  }
  expect_fits_everywhere(surface, {1, 1, 180});
}

TEST(Surface, ACrawlerGoesRoundTheInsideOfAHole) {
  const Surface surface =
      baked({{PolygonCollider{{{0, 0}, {0, 9}, {9, 9}, {9, 0}}, {{{2, 2}, {2, 7}, {7, 7}, {7, 2}}}}}});
  ASSERT_EQ(surface.segments().size(), 8U);
  expect_fits_everywhere(surface, {1, 2, 180});
  expect_stretches(surface.fit(segment_at(surface, {3, 2}), {1, 2, 45}), {{1, 4}});
  expect_stretches(surface.fit(segment_at(surface, {2, 3}, {0, -1}), {1, 2, 45}), {});
}

TEST(Surface, EachCellStoresTheLowestClearanceOverItsSpan) {
  // A needle that no sample ray would hit, a sloping roof, and a platform that is no ceiling.
  const Surface surface = baked({block(0, -1, 6.5, 0),
                                 {PolygonCollider{{{1.3, 0.5}, {1.301, 5}, {1.299, 5}}}},
                                 {PolygonCollider{{{3, 2}, {5, 1}, {5, 2}}}},
                                 {OneWayCollider{{{0, 0.25}, {1, 0.25}}}},
                                 {ChainCollider{{{6.2, 3}, {6.2, 4}}}}},
                                {.cell_size = 1, .max_clearance = 7});
  const std::span<const double> cells = surface.clearances(segment_at(surface, {1, 0}));
  const std::array expected{7.0, 0.5, 7.0, 1.5, 1.0, 7.0, 3.0};
  ASSERT_EQ(cells.size(), expected.size());
  for (std::size_t i = 0; i < cells.size(); ++i) EXPECT_NEAR(cells[i], expected[i], rounding) << i;
  EXPECT_EQ(surface.draw_clearance(2).triangles.empty(), false);
  EXPECT_TRUE(surface.clearances(no_segment).empty());
}

TEST(Surface, OnlySmallAgentsPassUnderAnObstacle) {
  const Surface surface = baked({block(0, -1, 10, 0), block(4, 1.1, 6, 3)});
  const std::uint32_t floor = segment_at(surface, {1, 0});
  expect_stretches(surface.fit(floor, {1.1, 1}), {{0, 10}});
  expect_stretches(surface.fit(floor, {1.101, 1}), {{0, 3.5}, {6.5, 10}});
  expect_stretches(surface.fit(floor, {50, 0}), {{0, 4}, {6, 10}});
  expect_stretches(surface.fit(floor, {1.101, 1, 180}), {{0, 3.5}, {6.5, 10}});
}

TEST(Surface, NoAgentFitsIntoASlotNarrowerThanItself) {
  const Surface surface = baked({block(0, -1, 9, 0), block(0, 0, 4, 3), block(5, 0, 9, 3)});
  const std::uint32_t floor = segment_at(surface, {4.5, 0});
  expect_stretches(surface.fit(floor, {0.5, 1}), {{0.5, 0.5}});
  expect_stretches(surface.fit(floor, {0.5, 1.01}), {});
  expect_stretches(surface.fit(floor, {0.5, 1, 180}), {{0, 1}});
  expect_stretches(surface.fit(floor, {0.5, 1.01, 180}), {});
}

TEST(Surface, ALedgeOfHalfTheBodysWidthIsEnough) {
  const Surface surface = baked({block(0, -1, 5, 0), block(1, 0, 4, 3)});
  expect_stretches(surface.fit(segment_at(surface, {0.5, 0}), {1, 2}), {{0, 0}});
  expect_stretches(surface.fit(segment_at(surface, {4.5, 0}), {1, 2}), {{1, 1}});
  expect_stretches(surface.fit(segment_at(surface, {4.5, 0}), {1, 2.01}), {});
  const Surface slot = baked({block(0, -1, 3, 0), block(0, 0, 1, 1), block(2, 0, 3, 2)});
  expect_stretches(slot.fit(segment_at(slot, {1.5, 0}), {1.4, 2}), {});
}

TEST(Surface, AWideAgentWalksOnToSlopesThatItCanClimb) {
  const Surface surface =
      baked({{PolygonCollider{{{0, 0}, {4, 0}, {4.2, 0.1}, {5, 0.9}, {6, 0.9}, {6.9, 0}, {9, 0}, {9, -1}, {0, -1}}}}},
            {.max_slope = 45});
  ASSERT_EQ(surface.segments().size(), 6U);
  expect_fits_everywhere(surface, {2, 1.5, 45});
  expect_stretches(surface.fit(segment_at(surface, {1, 0}), {2, 1.5, 30}), {{0, 3.45}});
}

TEST(Surface, AChainIsSolidFromBothSides) {
  const Surface surface =
      baked({block(0, -1, 20, 0), {ChainCollider{{{4, 0}, {6, 1}, {8, 1}}}}, {ChainCollider{{{15, -0.5}, {15, 3}}}}});
  const std::uint32_t before = segment_at(surface, {1, 0});
  EXPECT_EQ(surface.segments()[before].next, segment_at(surface, {5, 0.5}));
  expect_stretches(surface.fit(before, {2, 1}), {{0, 4}});
  const std::uint32_t under = segment_at(surface, {10, 0});
  EXPECT_EQ(surface.segments()[under].next, segment_at(surface, {15, 1}, {0, 1}));
  expect_stretches(surface.fit(under, {2, 1}), {{4.5, 10.5}});
  EXPECT_EQ(surface.segments()[segment_at(surface, {7, 1})].next, segment_at(surface, {7, 1}, {-1, 0}));
}

TEST(Surface, AOneWayPlatformConnectsToGroundThatIsFlushWithIt) {
  TileGrid planks{{0, 0}, {1, 1}, {{false, {OneWayCollider{{{1, 1}, {0, 1}}}}}}};
  for (int x = 1; x < 80; ++x) planks.tiles.push_back({x, 0});
  const Surface surface = Surface::bake({{block(0, -3, 3, 1), block(80, -3, 83, 1)}, {planks}}).value();
  ASSERT_EQ(surface.segments().size(), 9U);
  const std::uint32_t bridge = segment_at(surface, {9, 1});
  EXPECT_EQ(surface.segments()[bridge],
            (SurfaceSegment{{3, 1}, {80, 1}, segment_at(surface, {1, 1}), segment_at(surface, {81, 1}), true}));
  EXPECT_EQ(surface.junctions().size(), 2U);  // With the walls below.
}

TEST(Surface, AOneWayPlatformMeetsASlopeInAJunction) {
  const Surface surface = baked({{PolygonCollider{{{0, 0}, {8, 6}, {8, 0}}}}, {OneWayCollider{{{0, 3}, {7, 3}}}}});
  ASSERT_EQ(surface.junctions().size(), 1U);
  const SurfaceJunction junction = surface.junctions().front();
  EXPECT_NEAR(surface.segments()[junction.platform].to.x, 4, rounding);
  EXPECT_TRUE(junction.at_end);
  EXPECT_EQ(junction.segment, segment_at(surface, {4, 3}, {0, 1}));
  EXPECT_NEAR(junction.distance, 5, rounding);
}

TEST(Surface, SettingsLeaveOutLayersLowGroundAndShortGround) {
  Collider2 roof = block(4, 1, 6, 2);
  roof.layers = 2;
  const auto count = [&](SurfaceSettings settings) {
    settings.max_slope = 0;
    return baked({block(0, -1, 11, 0), roof}, settings).segments().size();
  };
  EXPECT_EQ(count({}), 2U);
  EXPECT_EQ(count({.layer_mask = 1, .min_clearance = 1.5}), 1U);
  EXPECT_EQ(count({.layer_mask = 4}), 0U);
  EXPECT_EQ(count({.min_clearance = 1.5}), 3U);
  EXPECT_EQ(count({.min_clearance = 1.5, .min_segment_length = 4.5}), 1U);
}

TEST(Surface, SimplificationSmoothsBumpsAndFillsCracks) {
  const Surface surface = baked({{PolygonCollider{{{0, 0}, {2, 0.05}, {3, -0.05}, {5, 0}, {5, -2}, {0, -2}}}},
                                 block(5.05, -2, 9, 0),
                                 block(0, 5, 9, 5.02)},
                                {.max_slope = 45, .simplification = 0.1});
  ASSERT_EQ(surface.segments().size(), 2U);
  EXPECT_EQ(surface.segments()[segment_at(surface, {1, 0})].length(), 9);
}

TEST(Surface, HairlineGapsAndStepsVanish) {
  for (const double angle : {0, 20}) {
    for (const double step : {-0.1, 0.0, 0.1}) {
      // Long enough to cross the borders of the bake's blocks, which have a gap on them too.
      Colliders colliders{{}, {TileGrid{}}};
      const DVec2 along(std::cos(angle * std::acos(-1) / 180), std::sin(angle * std::acos(-1) / 180));
      for (int i = 0; i < 12; ++i) {
        const DVec2 centre = along * (16.0 * i + 8) + DVec2(-along.y, along.x) * (i % 2 * step - 8);
        colliders.shapes.push_back({BoxCollider{centre, {15.9, 16}, angle}});
      }
      const Surface surface = Surface::bake(colliders, {.simplification = 0.25}).value();
      EXPECT_EQ(surface.segments().size(), 4U) << angle << " " << step;
      expect_fits_everywhere(surface, {14, 8, 180});
      EXPECT_EQ(Surface::bake(colliders, {.simplification = 0.04})->segments().size(), 48U);
    }
  }
  TileGrid grid{{0, 0}, {16, 16}, {{}, {false, {block(0.1, 0, 15.9, 15.9).shape}}}};
  for (int x = 0; x < 70; ++x) grid.tiles.push_back({x, 0, x % 3 == 0 ? 0U : 1U});
  EXPECT_EQ(Surface::bake({{}, {grid}}, {.simplification = 0.25})->segments().size(), 4U);
}

TEST(Surface, AScaledSurfaceIsThatOfScaledColliders) {
  const auto level = [](DVec2 by) {
    const auto times = [&](std::vector<DVec2> points) {
      for (DVec2& point : points) point *= by;
      return points;
    };
    return baked({{PolygonCollider{times({{0, 0}, {8, 6}, {8, 0}})}},
                  {OneWayCollider{times({{0, 3}, {7, 3}})}},
                  {ChainCollider{times({{1, 7}, {4, 8}, {9, 7}})}}});
  };
  for (const DVec2 factors : {DVec2(-1, 1), DVec2(2, 0.5), DVec2(-0.5, 3)}) {
    const Surface scaled = level({1, 1}).scaled(factors).value();
    const Surface expected = level(factors);
    ASSERT_EQ(scaled.segments().size(), expected.segments().size());
    EXPECT_EQ(scaled.junctions().size(), 1U);
    for (std::uint32_t i = 0; i < scaled.segments().size(); ++i) {
      EXPECT_LT(glm::distance(scaled.segments()[i].from, expected.segments()[i].from), rounding);
      EXPECT_EQ(scaled.segments()[i].next, expected.segments()[i].next);
      expect_stretches(scaled.fit(i, {2, 1, 180}), expected.fit(i, {2, 1, 180}));
    }
  }
  EXPECT_FALSE(level({1, 1}).scaled({0, 1}));
}

TEST(Surface, AnotherSurfaceCountsWhereverItIsPlaced) {
  const Surface crate = baked({block(0, 0, 2, 1)});
  platformer::PlacedOutline placed{&platformer::SurfaceData::of(crate).outline, {4, 1}, {0, 1}, {2, 0}};  // Mirrored.
  platformer::ClearanceMeter meter;
  expect_stretches(meter.fit({0, 0}, {10, 0}, {2, 1}, {&placed, 1}), {{0, 3.5}, {6.5, 10}});
  std::array<double, 5> cells{};
  meter.measure({0, 0}, {10, 0}, 2, 8, {&placed, 1}, cells);
  EXPECT_EQ(cells, (std::array<double, 5>{8, 8, 1, 8, 8}));

  placed.origin.y = -0.5;  // The line is buried, with room to spare inside the crate.
  expect_stretches(meter.fit({0, 0}, {10, 0}, {1, 0}, {&placed, 1}), {{0, 4}, {6, 10}});
  meter.measure({0, 0}, {10, 0}, 2, 8, {&placed, 1}, cells);
  EXPECT_EQ(cells, (std::array<double, 5>{8, 8, 0, 8, 8}));
}

template <class T>
void expect_error(const Result<T>& result, ErrorCode code, const std::string& words) {
  ASSERT_FALSE(result) << words;
  EXPECT_EQ(result.error().code, code) << words;
  EXPECT_NE(result.error().message.find(words), std::string::npos) << result.error().message;
}

TEST(Surface, BadInputIsNamed) {
  const auto refuses = [](const Colliders& colliders, const std::string& words) {
    expect_error(Surface::bake(colliders), ErrorCode::invalid_argument, words);
  };
  const double nan = std::nan("");
  refuses({{block(0, 0, 1, 1), block(0, 0, -1, 1)}}, "collider 1: the box is -1 by 1");
  refuses({{{CircleCollider{{nan, 0}}}}}, "the circle reaches");
  refuses({{{CapsuleCollider{{}, {}, 0}}}}, "the capsule has radius 0");
  refuses({{{PolygonCollider{{{0, 0}, {1, 1}}}}}}, "at least 3 points");
  refuses({{{ChainCollider{{{0, 0}, {1e300, 1}}}}}}, "the chain reaches");
  refuses({{}, {{{0, 0}, {0, 1}}}}, "tile grid 0: its tiles are 0 by 1");
  refuses({{}, {{{0, 0}, {1, 1}, {{}}, {{2, 3, 1}}}}}, "(2, 3) is of kind 1");
  refuses({{}, {{{0, 0}, {1, 1}, {{}}, {{2'147'483'647, 0}}}}}, "must stay within");
  expect_error(Surface::bake({}, {.cell_size = nan}), ErrorCode::invalid_argument, "cell_size");
  expect_error(Surface::bake({}, {.min_clearance = 9}), ErrorCode::invalid_argument, "max_clearance");
  expect_error(Surface::bake({{block(-9e6, -9e6, 9e6, 9e6)}}), ErrorCode::limit_exceeded, "raise cell_size");
  expect_error(SurfaceBaker::create({})->set_tile(0, 0, 0, {}), ErrorCode::invalid_argument, "no tile grid 0");
  EXPECT_TRUE(baked({block(0, 0, 1, 1)}).fit(0, {nan, 1, 180}).empty());
}

Surface sample() {
  return baked({{PolygonCollider{{{0, 0}, {8, 6}, {8, 0}}}},
                {OneWayCollider{{{0, 3}, {7, 3}}}},
                {ChainCollider{{{0, 5}, {2, 5}}}}},
               {.cell_size = 2});
}

TEST(SurfaceFile, TheFirstVersionStillLoads) {
  std::ifstream file(WEND_SOURCE_DIR "/tests/platformer/data/surface-1.wend", std::ios::binary);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
  EXPECT_EQ(file_kind(bytes).value(), FileKind::surface_2d);
  const Surface surface = Surface::load(bytes).value();
  EXPECT_TRUE(std::ranges::equal(surface.segments(), sample().segments()));
  EXPECT_TRUE(std::ranges::equal(surface.save(), bytes));
  EXPECT_NEAR(surface.clearances(segment_at(surface, {1, 3}))[0], 2, rounding);
}

TEST(SurfaceFile, DamageIsRefusedOrHarmless) {
  const std::vector<std::byte> bytes = sample().save();
  for (std::size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(Surface::load(std::span(bytes).first(size)));

  // With a checksum that matches, so that the content itself is judged.
  constexpr std::array<std::string_view, 5> tags{"INFO", "EDGE", "SEGM", "JUNC", "CELL"};
  const auto contents = internal::unpack_sections(bytes, FileKind::surface_2d, tags).value();
  std::vector<internal::Section> whole;
  whole.reserve(tags.size());
  for (std::size_t i = 0; i < tags.size(); ++i) whole.push_back({tags[i], contents[i]});
  for (std::size_t i = 0; i < tags.size(); ++i) {
    std::size_t refused = 0;
    for (std::size_t bit = 0; bit < contents[i].size() * 8; ++bit) {
      std::vector<std::byte> damaged(contents[i].begin(), contents[i].end());
      damaged[bit / 8] ^= std::byte{1} << (bit % 8);
      std::vector<internal::Section> sections = whole;
      sections[i].bytes = damaged;
      const std::vector<std::byte> file = internal::pack_sections(FileKind::surface_2d, sections);
      const Result<Surface> surface = Surface::load(file);
      if (!surface) {
        ++refused;
        continue;
      }
      EXPECT_TRUE(surface->save() == file);
      for (std::uint32_t segment = 0; segment < surface->segments().size(); ++segment) {
        for (const Stretch& stretch : surface->fit(segment, {1, 1, 180})) EXPECT_LE(stretch.from, stretch.to);
      }
    }
    EXPECT_GT(refused, 0U) << tags[i];
  }
}

}  // namespace
}  // namespace wend
