#include "wend/navmesh/navmesh.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <string>

#include "navmesh/meshes.hpp"

namespace wend {
namespace {

using meshes::join;
using meshes::rectangle;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

std::string fault_of(const Result<Navmesh>& navmesh) { return navmesh ? "no fault" : navmesh.error().message; }

std::string fault_of_shape(std::vector<DVec2> corners) {
  return fault_of(Navmesh::create({{.corners = std::move(corners)}}));
}

bool mentions(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

std::vector<DVec2> ring(int count, int laps, double radius) {
  std::vector<DVec2> corners;
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * laps * i / count;
    corners.emplace_back(radius * std::cos(angle), radius * std::sin(angle));
  }
  return corners;
}

TEST(Region, AreaAndCentroidHoldFarFromTheOrigin) {
  for (const double far : {0.0, 1e5}) {
    // A 2 by 2 square with a triangle of area 3 beside it.
    const Region region{.corners = {{far, far}, {far + 5, far}, {far + 2, far + 2}, {far, far + 2}},
                        .plane = {0.5, 0, -0.5 * far}};
    EXPECT_DOUBLE_EQ(region.area(), 7);
    EXPECT_NEAR(region.centroid().x - far, 13.0 / 7, 1e-10);
    EXPECT_NEAR(region.centroid().y, 6.5 / 7, 1e-10);
    EXPECT_NEAR(region.centroid().z - far, 6.0 / 7, 1e-10);
  }
}

TEST(Create, AcceptsCollinearCornersAndAnyNumberOfThem) {
  EXPECT_EQ(fault_of_shape({{1, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 1}, {0, 0}}), "no fault");
  EXPECT_EQ(fault_of_shape(ring(100'000, 1, 50)), "no fault");
}

TEST(Create, AcceptsRoundedDiagonalsFarFromTheOrigin) {
  for (int step = 0; step < 200; ++step) {
    const DVec2 origin{1e5 + step * 0.1, -1e5};
    const auto at = [origin](double x, double z) { return origin + DVec2(x, z) * 0.05; };
    std::vector<Region> regions{{.corners = {at(0, 0), at(9, 0), at(9, 21), at(6, 14), at(3, 7)}},
                                {.corners = {at(0, 0), at(9, 21), at(0, 21)}}};
    join(regions, 0, 3, 1, 0, at(6, 14), at(3, 7));
    EXPECT_EQ(fault_of(Navmesh::create(regions)), "no fault");
  }
}

TEST(Create, RefusesShapesThatAreNotConvex) {
  EXPECT_PRED2(mentions, fault_of_shape({}), "at least 3");
  EXPECT_PRED2(mentions, fault_of_shape({{0, 0}, {0, 1}, {1, 0}}), "wound the wrong way");
  EXPECT_PRED2(mentions, fault_of_shape({{0, 0}, {1, 1}, {2, 2}}), "no area");
  EXPECT_PRED2(mentions, fault_of_shape({{0, 0}, {1, 0}, {1, 0}, {0, 1}}), "repeated");
  EXPECT_PRED2(mentions, fault_of_shape({{0, 0}, {1, 0.001}, {2, 0}, {1, 2}}), "not convex");
  EXPECT_PRED2(mentions, fault_of_shape({{0, 0}, {3, 0}, {2, 0}, {4, 0}, {1, 2}}), "not convex");
  EXPECT_PRED2(mentions, fault_of_shape(ring(5, 2, 1)), "not convex");
  EXPECT_PRED2(mentions, fault_of_shape({{0, 0}, {1, not_a_number}, {0, 1}}), "corner 1");
}

TEST(Create, RefusesADeepDentMadeOfShallowOnes) {
  std::vector<DVec2> corners;
  for (int i = 0; i <= 1000; ++i) corners.emplace_back(i / 100.0, std::sin(std::numbers::pi * i / 1000));
  corners.emplace_back(5, 20);
  EXPECT_PRED2(mentions, fault_of_shape(corners), "not convex");
}

TEST(Create, NamesEachFault) {
  using Damage = std::function<void(Region&)>;
  const std::vector<std::pair<Damage, std::string>> cases{
      {[](Region& r) { r.plane.a = not_a_number; }, "plane's height"},
      {[](Region& r) { r.plane_error = -1; }, "plane error"},
      {[](Region& r) { r.portals[0].neighbor = 2; }, "leads to 2"},
      {[](Region& r) { r.portals[0].neighbor = 0; }, "leads to 0"},
      {[](Region& r) { r.portals[0].edge = 4; }, "does not exist"},
      {[](Region& r) { r.portals[0].edge = 0; }, "does not lie on edge 0"},
      {[](Region& r) { r.portals[0].b.y = 4.01; }, "does not lie on edge 1"},
      {[](Region& r) { r.portals[0].a.x = not_a_number; }, "not finite"},
      {[](Region& r) { std::swap(r.portals[0].a, r.portals[0].b); }, "runs against"},
      {[](Region& r) { r.portals[0].b.y = 2.5; }, "no twin"},
      {[](Region& r) { r.portals[0].height_delta = 0; }, "no twin"},
      {[](Region& r) { r.portals.push_back(r.portals[0]); }, "no twin"},
      {[](Region& r) { r.portals.clear(); }, "region 1: its portal to region 0"},
      {[](Region& r) { r.detail.vertices.resize(4); }, "does not stand on corner 1"},
      {[](Region& r) {
         r.detail = {{{0, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}}, {{0, 1, 4}}};
       },
       "uses vertex 4"},
      {[](Region& r) { r.walk_off_edges.assign(2, 0); }, "ascending"},
      {[](Region& r) { r.walk_off_edges.push_back(4); }, "walk-off edge 4"},
      {[](Region& r) { r.room = 0; }, "0 room markers"}};
  for (const auto& [damage, expected] : cases) {
    std::vector<Region> regions = meshes::floor_and_step();
    damage(regions[0]);
    EXPECT_PRED2(mentions, fault_of(Navmesh::create(regions)), expected);
  }
  EXPECT_PRED2(mentions, fault_of(Navmesh::create({})), "at least one region");
  EXPECT_PRED2(mentions, fault_of(Navmesh::create(meshes::floor_and_step(), {Marker{}})), "marker 0");
  EXPECT_PRED2(mentions, fault_of(Navmesh::create(meshes::floor_and_step(), {}, {.gte_scale = 0})), "GTE scale");
}

TEST(Create, PairsAndOrdersManyPortalsBetweenTwoRegions) {
  constexpr int count = 50'000;
  std::vector<Region> regions{rectangle({0, 0}, {1, count}), rectangle({1, 0}, {2, count})};
  for (int i = 0; i < count; ++i) {
    const int z = i * 7919 % count;
    join(regions, 0, 1, 1, 3, {1, z}, {1, z + 0.5});
  }
  const Navmesh navmesh = Navmesh::create(regions).value();
  for (int i = 0; i < count; ++i) {
    ASSERT_EQ(navmesh.regions()[0].portals[i].a.y, i);
    ASSERT_EQ(navmesh.regions()[1].portals[i].b.y, count - 1 - i);
  }
}

TEST(Islands, AreConnectedSetsNumberedByFallingArea) {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    const Navmesh navmesh = Navmesh::create(meshes::random_grid(seed, 8, {}, 1, 0.4)).value();
    const std::span<const Region> regions = navmesh.regions();
    // The oracle: spread the least index through the portals until nothing can change.
    std::vector<std::size_t> least(regions.size());
    for (std::size_t round = 0; round <= regions.size(); ++round) {
      for (std::size_t i = 0; i < regions.size(); ++i) {
        if (round == 0) least[i] = i;
        for (const Portal& portal : regions[i].portals) {
          if (round > 0) least[i] = std::min(least[i], least[portal.neighbor]);
        }
      }
    }
    std::vector<double> areas(navmesh.island_count());
    for (std::uint32_t i = 0; i < regions.size(); ++i) {
      areas.at(navmesh.island_of(i)) += regions[i].area();
      for (std::uint32_t j = 0; j < i; ++j) {
        ASSERT_EQ(navmesh.island_of(i) == navmesh.island_of(j), least[i] == least[j]);
      }
    }
    EXPECT_TRUE(std::ranges::is_sorted(areas, std::greater{}));
    EXPECT_GT(areas.back(), 0);
  }
}

TEST(StartRegion, IsTheLargestOfTheLargestIslandWithoutASpawn) {
  std::vector<Region> regions{rectangle({10, 0}, {15, 1}), rectangle({0, 0}, {3, 1}), rectangle({3, 0}, {7, 1})};
  join(regions, 1, 1, 2, 3, {3, 0}, {3, 1});
  EXPECT_EQ(Navmesh::create(regions).value().start_region(), 2U);
}

TEST(StartRegion, IsNearestTheFeetOfTheFirstSpawn) {
  const std::vector<Region> storeys{rectangle({0, 0}, {9, 9}), rectangle({0, 0}, {2, 2}, {0, 0, 3}),
                                    rectangle({0, 0}, {2, 2}, {0, 0, 6})};
  const Marker tall{MarkerKind::spawn, "first", "", {{0, 3, 0}, {2, 9, 2}}};
  const Marker low{MarkerKind::spawn, "second", "", {{4, 0, 4}, {4, 0, 4}}};
  EXPECT_EQ(Navmesh::create(storeys, {tall, low}).value().start_region(), 1U);
}

}  // namespace
}  // namespace wend
