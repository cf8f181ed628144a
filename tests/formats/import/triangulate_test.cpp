#include "formats/import/triangulate.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace wend::importing {
namespace {

using Outline = std::vector<DVec2>;

/// Triangles cut from an outline cover each point as often, counted with sign, as the outline winds round it. So if
/// none is wound backwards, they tile it.
void expect_tiled(const Outline& outline, DVec3 u = {1, 0, 0}, DVec3 v = {0, 0, 1}) {
  std::vector<DVec3> corners;
  double area = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    corners.push_back(DVec3(5000, 3, -5000) + u * outline[i].x + v * outline[i].y);
    area += cross(outline[i], outline[(i + 1) % outline.size()]) / 2;
  }
  std::vector<Triangle> triangles;
  triangulate(corners, triangles);
  ASSERT_EQ(triangles.size(), outline.size() - 2);
  double unsigned_area = 0;
  DVec3 signed_area(0);
  for (const Triangle& triangle : triangles) {
    const auto& [a, b, c] = triangle.corners;
    unsigned_area += glm::length(glm::cross(b - a, c - a)) / 2;
    signed_area += glm::cross(b - a, c - a) / 2.0;
  }
  EXPECT_NEAR(unsigned_area, std::abs(area), 1e-7 * std::abs(area));
  EXPECT_NEAR(glm::dot(signed_area, glm::cross(u, v)), area, 1e-7 * std::abs(area));
}

void expect_tiled_from_every_corner(Outline outline) {
  for (int side = 0; side < 2; ++side) {
    for (std::size_t start = 0; start < outline.size(); ++start) {
      expect_tiled(outline);
      expect_tiled(outline, {0, 1, 0}, {0, 0, 1});
      expect_tiled(outline, {0.6, 0, 0.8}, {0, 1, 0});
      expect_tiled(outline, DVec3(2, 1, 2) / 3.0, DVec3(-2, 2, 1) / 3.0);
      std::rotate(outline.begin(), outline.begin() + 1, outline.end());
    }
    std::reverse(outline.begin(), outline.end());
  }
}

TEST(Triangulate, TilesAnArchWithCollinearCorners) {
  expect_tiled_from_every_corner(
      {{0, 0}, {1, 0}, {1, 1}, {1, 2}, {2, 2}, {3, 2}, {3, 0}, {4, 0}, {4, 2}, {4, 3}, {2, 3}, {0, 3}, {0, 2}});
}

TEST(Triangulate, TilesAFaceWithABridgedHole) {
  expect_tiled_from_every_corner({{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}});
}

TEST(Triangulate, TilesRepeatedCornersAndSpikes) {
  expect_tiled_from_every_corner({{0, 0}, {4, 0}, {4, 0}, {6, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 1}, {1, 4}, {0, 4}});
}

TEST(Triangulate, TilesRandomStars) {
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    Outline outline(4 + random() % 20);
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(outline.size());
      outline[i] = DVec2(std::cos(angle), std::sin(angle)) * static_cast<double>(1 + random() % 9);
    }
    expect_tiled_from_every_corner(outline);
  }
}

TEST(Triangulate, TilesRandomSkylines) {
  std::mt19937 random(2);
  for (int round = 0; round < 100; ++round) {
    Outline outline{{0, 0}};
    for (int x = 0; x < 8; ++x) {
      const auto height = static_cast<double>(1 + random() % 4);
      outline.insert(outline.end(), {{x, height}, {x + 1, height}});
    }
    outline.emplace_back(8, 0);
    expect_tiled_from_every_corner(outline);
  }
}

TEST(Triangulate, TilesALongSpiral) {
  Outline outline(2000);
  for (std::size_t i = 0; i < outline.size() / 2; ++i) {
    const double angle = static_cast<double>(i) / 10;
    const DVec2 direction(std::cos(angle), std::sin(angle));
    outline[i] = direction * (angle + 3);
    outline[outline.size() - 1 - i] = direction * (angle + 1);
  }
  expect_tiled(outline);
}

TEST(Triangulate, FinishesOnOutlinesThatCrossThemselves) {
  std::mt19937 random(3);
  for (int round = 0; round < 200; ++round) {
    std::vector<DVec3> corners(4 + random() % 40);
    for (DVec3& corner : corners) corner = {random() % 5, random() % 2, random() % 5};
    std::vector<Triangle> triangles;
    triangulate(corners, triangles);
    EXPECT_EQ(triangles.size(), corners.size() - 2);
  }
}

}  // namespace
}  // namespace wend::importing
