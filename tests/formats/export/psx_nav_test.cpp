#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <string>

#include "formats/export/nav_block_reader.hpp"
#include "formats/export/output_support.hpp"
#include "navmesh/meshes.hpp"
#include "wend/formats/export.hpp"

namespace wend::output_test {
namespace {

using meshes::join;
using meshes::rectangle;
using Numbers = std::vector<std::int64_t>;

Result<std::vector<std::byte>> exported(std::vector<Region> regions, NavmeshInfo info = {},
                                        std::vector<Marker> markers = {}) {
  return export_navmesh(Navmesh::create(std::move(regions), std::move(markers), info).value(), ExportFormat::psx_nav);
}

std::vector<Region> separate_regions(int count) {
  std::vector<Region> regions;
  regions.reserve(count);
  for (int i = 0; i < count; ++i) regions.push_back(rectangle({2 * i, 0}, {2 * i + 1, 1 + i % 300}));
  return regions;
}

/// The number after `flag` in an error.
double advised(const std::string& message, const std::string& flag) {
  const std::size_t at = message.find(flag + " ", message.find("rebake"));
  return at == std::string::npos ? 0 : std::stod(message.substr(at + flag.size()));
}

TEST(PsxNav, MatchesABlockWorkedOutByHand) {
  // At a GTE scale of 64, a metre is 64 units.
  const NavBlock block(export_navmesh(meshes::furnished(), ExportFormat::psx_nav).value());
  ASSERT_EQ(block.regions.size(), 3U);
  EXPECT_EQ(block.start, 1);

  const BlockRegion& floor = block.regions[0];
  EXPECT_EQ(floor.x, (Numbers{0, -256, -256, 0}));
  EXPECT_EQ(floor.z, (Numbers{256, 256, 0, 0}));
  EXPECT_EQ((Numbers{floor.a, floor.b, floor.d, floor.surface, floor.room, floor.flags, floor.walk_off}),
            (Numbers{0, 0, 0, 0, 1, 0, 0b0100}));
  const BlockPortal& up = floor.portals.at(0);
  EXPECT_EQ((Numbers{up.ax, up.az, up.bx, up.bz, up.neighbor, up.height_delta}), (Numbers{-256, 192, -256, 64, 1, 16}));

  const BlockRegion& step = block.regions[1];
  EXPECT_EQ((Numbers{step.d, step.room, step.flags, step.walk_off, step.portals.at(0).height_delta}),
            (Numbers{-16, 0, 1, 0b0111, -16}));

  const BlockRegion& slope = block.regions[2];
  EXPECT_EQ((Numbers{slope.a, slope.b, slope.d, slope.surface, slope.room}), (Numbers{2048, 1024, -198, 2, 255}));
}

void expect_sound_portals(const NavBlock& block, const BlockRegion& region) {
  for (const BlockPortal& portal : region.portals) {
    const BlockRegion& neighbor = block.regions.at(portal.neighbor);
    for (const BlockRegion* side : {&region, &neighbor}) {
      EXPECT_TRUE(side->contains(portal.ax, portal.az) && side->contains(portal.bx, portal.bz));
    }
    const std::int64_t x = (portal.ax + portal.bx) / 2;
    const std::int64_t z = (portal.az + portal.bz) / 2;
    EXPECT_NEAR(portal.height_delta, region.floor(x, z) - neighbor.floor(x, z), 3);
    // It runs as the region winds, so a step to its inner side stays in the region.
    EXPECT_TRUE(region.contains(x - (portal.bz - portal.az) / 4, z + (portal.bx - portal.ax) / 4));
    EXPECT_EQ(std::ranges::count_if(neighbor.portals,
                                    [&](const BlockPortal& back) {
                                      return back.ax == portal.bx && back.az == portal.bz && back.bx == portal.ax &&
                                             back.bz == portal.az && back.height_delta == -portal.height_delta;
                                    }),
              1);
  }
}

TEST(PsxNav, FloorsAndPortalsStayTrueFarFromTheOrigin) {
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    const double far = std::array{0.0, 5000.0, 1e5}[seed % 3];
    const std::vector<Region> regions = meshes::random_grid(seed, 6, {far, -far}, 40 * unit);
    const NavBlock block(exported(regions).value());
    ASSERT_EQ(block.regions.size(), regions.size());
    for (std::size_t i = 0; i < regions.size(); ++i) {
      const BlockRegion& stored = block.regions[i];
      for (const DVec2 corner : regions[i].corners) {
        const std::int64_t x = std::llround(-corner.x / unit);
        const std::int64_t z = std::llround(corner.y / unit);
        EXPECT_TRUE(stored.contains(x, z));
        // Half a unit for D, and up to one for each of the engine's two shifts.
        EXPECT_NEAR(-stored.floor(x, z) * unit, regions[i].plane.height(corner) + unit, 1.51 * unit);
      }
      EXPECT_EQ(stored.portals.size(), regions[i].portals.size());
      expect_sound_portals(block, stored);
    }
  }
}

Region regular_polygon(std::uint32_t count) {
  Region region;
  for (std::uint32_t i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * i / count;
    region.corners.emplace_back(10 * std::cos(angle), 10 * std::sin(angle));
  }
  return region;
}

TEST(PsxNav, EachWalkOffBitIsOnItsOwnEdge) {
  for (std::uint32_t count = 3; count <= 8; ++count) {
    for (std::uint32_t edge = 0; edge < count; ++edge) {
      Region region = regular_polygon(count);
      region.walk_off_edges = {edge};
      const BlockRegion stored = NavBlock(exported({region}).value()).regions[0];
      const DVec2 middle = (region.corners[edge] + region.corners[(edge + 1) % count]) / 2.0;
      std::int64_t expected = 0;
      for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t next = (i + 1) % count;
        const DVec2 stored_middle = DVec2(-(stored.x[i] + stored.x[next]), stored.z[i] + stored.z[next]) * unit / 2.0;
        if (glm::distance(stored_middle, middle) < unit) expected |= 1 << i;
      }
      EXPECT_NE(expected, 0);
      EXPECT_EQ(stored.walk_off, expected) << count << " corners, edge " << edge;
    }
  }
}

TEST(PsxNav, SurfaceTypeChangesAt3And25Degrees) {
  for (const auto& [degrees, type] : {std::pair{0.0, 0}, {2.9, 0}, {3.1, 1}, {24.9, 1}, {25.1, 2}, {60.0, 2}}) {
    const double slope = std::tan(degrees * std::numbers::pi / 180);
    const NavBlock block(exported({rectangle({0, 0}, {1, 1}, {0.6 * slope, -0.8 * slope, 0})}).value());
    EXPECT_EQ(block.regions[0].surface, type) << degrees;
  }
}

TEST(PsxNav, WithoutRoomsTheLargest255IslandsAreNumbered) {
  const NavBlock block(exported(separate_regions(300)).value());
  for (int i = 0; i < 300; ++i) EXPECT_EQ(block.regions[i].room, std::min(299 - i, 255));
}

TEST(PsxNav, CountsPastTheirFieldsAreErrors) {
  EXPECT_EQ(NavBlock(exported(separate_regions(65535)).value()).regions.size(), 65535U);
  EXPECT_PRED2(mentions, fault_of(exported(separate_regions(65536))), "65536 regions");
  EXPECT_PRED2(mentions, fault_of(exported(meshes::random_grid(1, 129, {}, 1, 1))), "66048 portals");
  EXPECT_PRED2(mentions, fault_of(exported({regular_polygon(9)})), "9 corners");

  std::vector<Region> pair{rectangle({0, 0}, {1, 9}), rectangle({1, 0}, {2, 9})};
  for (int z = 0; z < 9; ++z) join(pair, 0, 1, 1, 3, {1, z}, {1, z + 0.5});
  EXPECT_PRED2(mentions, fault_of(exported(pair)), "9 portals");

  std::vector<Marker> rooms(255, {MarkerKind::room, "", "", {DVec3(0), DVec3(1)}});
  EXPECT_EQ(fault_of(exported(separate_regions(1), {}, rooms)), "no fault");
  rooms.push_back(rooms[0]);
  EXPECT_PRED2(mentions, fault_of(exported(separate_regions(1), {}, rooms)), "256 room markers");
}

TEST(PsxNav, NumbersPastTheirFieldsAreErrorsWhoseRemedyWorks) {
  std::vector<Region> cliff{rectangle({0, 0}, {4, 4}), rectangle({4, 0}, {8, 4}, {0, 0, 9})};
  join(cliff, 0, 1, 1, 3, {4, 0}, {4, 4});
  // At a GTE scale of 1, 32 bits reach 524,288 m, and 16 bits 8 m.
  const std::vector<std::pair<std::vector<Region>, std::string>> cases{
      {{rectangle({6e5, 0}, {6e5 + 1, 1})}, "distance from the origin"},
      {{rectangle({0, 0}, {1, 1}, {0, 0, -6e5})}, "height at the origin"},
      {{rectangle({4e5, 4e5}, {4e5 + 1, 4e5 + 1}, {2, -2, 0})}, "a product"},
      {{rectangle({4e5, 0}, {4e5 + 1, 1}), rectangle({-4e5, 0}, {-4e5 + 1, 1})}, "distance from other regions"},
      {{rectangle({0, 0}, {800, 1})}, "square of its width"},
      {cliff, "height delta"}};
  for (const auto& [regions, cause] : cases) {
    const auto refused = exported(regions, {.gte_scale = 1});
    ASSERT_PRED2(mentions, fault_of(refused), cause);
    EXPECT_EQ(refused.error().code, ErrorCode::limit_exceeded);
    const double scale = advised(refused.error().message, "--gte-scale");
    EXPECT_LT(scale, 2);
    EXPECT_EQ(fault_of(exported(regions, {.gte_scale = scale})), "no fault");
  }
  EXPECT_PRED2(mentions, fault_of(exported({rectangle({0, 0}, {1, 1}, {1e6, 0, 0})})), "too steep");
}

TEST(PsxNav, DamageByRoundingIsAnError) {
  const NavmeshInfo metre_units{.cell_size = 1, .gte_scale = 4096};
  const auto fault_of_shape = [&](std::vector<DVec2> corners) {
    return fault_of(exported({{.corners = std::move(corners)}}, metre_units));
  };
  EXPECT_PRED2(mentions, fault_of_shape({{0, 0}, {9, 0}, {9, 0.4}}), "no area");
  EXPECT_PRED2(mentions, fault_of_shape({{0, 0}, {9, 0}, {9, 0.4}, {0, 9}}), "join two");
  EXPECT_PRED2(mentions, fault_of_shape({{0, 0}, {6, 0.6}, {10, 1}, {0, 9}}), "dent");

  const auto fault_of_portal = [&](double from, double to) {
    std::vector<Region> regions{{.corners = {{0, 0}, {10, 1}, {0, 9}}}, {.corners = {{0, 0}, {10, -9}, {10, 1}}}};
    join(regions, 0, 0, 1, 2, {from, from / 10}, {to, to / 10});
    return fault_of(exported(regions, metre_units));
  };
  EXPECT_EQ(fault_of_portal(0, 10), "no fault");
  EXPECT_PRED2(mentions, fault_of_portal(0, 0.3), "close one");
  EXPECT_PRED2(mentions, fault_of_portal(0, 4), "crack");
  EXPECT_PRED2(mentions, fault_of_portal(0, 4), "multiples of 1 m");
}

TEST(PsxNav, CellsFinerThanAUnitGetBothRemedies) {
  const std::string fault = fault_of(exported({rectangle({0, 0}, {1, 0.01})}, {.cell_size = 0.01}));
  EXPECT_DOUBLE_EQ(advised(fault, "--gte-scale"), 40.96) << fault;
  EXPECT_DOUBLE_EQ(advised(fault, "--cell-size"), 0.025) << fault;
}

}  // namespace
}  // namespace wend::output_test
