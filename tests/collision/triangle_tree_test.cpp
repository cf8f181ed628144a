#include "wend/collision/triangle_tree.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "collision/random_shapes.hpp"

namespace wend::test {
namespace {

using Triangle = TriangleTree::Triangle;

/// A sheet over 0 to 8 in X and Z.
template <class Height>
std::vector<Triangle> sheet(Height height) {
  std::vector<Triangle> triangles;
  const auto at = [&](double x, double z) { return DVec3(x, height(x, z), z); };
  for (int x = 0; x < 8; ++x) {
    for (int z = 0; z < 8; ++z) {
      triangles.push_back({at(x, z), at(x, z + 1), at(x + 1, z)});
      triangles.push_back({at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)});
    }
  }
  return triangles;
}

/// Whether anything is left of the triangle when it is clipped to the box.
bool overlaps(const Triangle& triangle, const Box& box) {
  std::vector<DVec3> polygon(triangle.begin(), triangle.end());
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    const auto inward = [&](DVec3 p) { return face % 2 == 0 ? p[axis] - box.min[axis] : box.max[axis] - p[axis]; };
    std::vector<DVec3> kept;
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
      const DVec3 a = polygon[corner];
      const DVec3 b = polygon[(corner + 1) % polygon.size()];
      if (inward(a) >= 0) kept.push_back(a);
      if ((inward(a) < 0) != (inward(b) < 0)) kept.push_back(glm::mix(a, b, inward(a) / (inward(a) - inward(b))));
    }
    polygon = kept;
  }
  return !polygon.empty();
}

/// Where the segment crosses the triangle's plane inside its edges, or 2.
double crossing_time(const Triangle& t, DVec3 from, DVec3 to) {
  const DVec3 normal = glm::cross(t[1] - t[0], t[2] - t[0]);
  const double time = glm::dot(t[0] - from, normal) / glm::dot(to - from, normal);
  const DVec3 point = glm::mix(from, to, time);
  for (int corner = 0; corner < 3; ++corner) {
    if (glm::dot(glm::cross(t[(corner + 1) % 3] - t[corner], point - t[corner]), normal) < 0) return 2;
  }
  return time >= 0 && time <= 1 ? time : 2;
}

std::vector<Triangle> heap(Dice& dice, std::size_t count) {
  std::vector<Triangle> triangles(count);
  for (Triangle& triangle : triangles) {
    const DVec3 centre = dice.point(8);
    triangle = {centre + dice.point(2), centre + dice.point(2), centre + dice.point(2)};
  }
  return triangles;
}

TEST(TriangleTree, CastsMatchASearchOfEveryTriangle) {
  for (int seed = 0; seed < seed_count(); ++seed) {
    Dice dice(seed);
    const std::vector<Triangle> triangles = heap(dice, 400);
    const TriangleTree tree = *TriangleTree::build(triangles);
    for (int round = 0; round < 200; ++round) {
      const DVec3 from = dice.point(10);
      const DVec3 to = dice.point(10);
      double first = 2;
      for (const Triangle& triangle : triangles) first = std::min(first, crossing_time(triangle, from, to));
      const auto hit = tree.cast(from, to);
      ASSERT_NEAR(hit ? hit->share : 2, first, 1e-9) << "seed " << seed;
      ASSERT_EQ(tree.blocks(from, to), first < 2) << "seed " << seed;
      if (!hit) continue;
      ASSERT_EQ(crossing_time(triangles[hit->triangle], from, to), first);
      ASSERT_LT(glm::dot(hit->normal, to - from), 0);
    }
  }
}

TEST(TriangleTree, ASweptBoxIsClearUntilItTouches) {
  int hits = 0;
  for (int seed = 0; seed < seed_count(); ++seed) {
    Dice dice(seed);
    const std::vector<Triangle> triangles = heap(dice, 100);
    const TriangleTree tree = *TriangleTree::build(triangles);
    const auto clear = [&](const Box& box) {
      return std::ranges::none_of(triangles, [&](const Triangle& triangle) { return overlaps(triangle, box); });
    };
    for (int round = 0; round < 20; ++round) {
      const Box box = dice.box(8, 2);
      const DVec3 motion = dice.point(9);
      if (!clear(box)) continue;
      const auto hit = tree.sweep(box, motion);
      const DVec3 made = hit ? motion * hit->share : motion;
      for (int sample = 1; sample <= 20; ++sample) {
        ASSERT_TRUE(clear(moved(box, made * (sample / 20.0)).grown(DVec3{-2 * contact_tolerance}))) << "seed " << seed;
      }
      if (!hit) continue;
      ++hits;
      ASSERT_TRUE(overlaps(triangles[hit->triangle], moved(box, made).grown(DVec3{1e-9}))) << "seed " << seed;
      ASSERT_FALSE(overlaps(triangles[hit->triangle], moved(box, made + hit->normal * 1e-4))) << "seed " << seed;
    }
  }
  EXPECT_GT(hits, 0);
}

TEST(TriangleTree, NothingSlipsThroughAnEdgeOrACorner) {
  const auto triangles = sheet([](double x, double z) { return 0.013 * x * z + 0.1 * x; });
  const TriangleTree tree = *TriangleTree::build(triangles);
  Dice dice(1);
  for (int round = 0; round < 20'000; ++round) {
    const Triangle& triangle = triangles[dice.below(triangles.size())];
    const DVec3 target = glm::mix(triangle[0], triangle[1], round % 2 == 0 ? 0 : dice.between(0, 1));
    if (std::min(target.x, target.z) < 0.5 || std::max(target.x, target.z) > 7.5) continue;
    const DVec3 offset = dice.point(1) + DVec3(0, 3, 0);
    ASSERT_TRUE(tree.blocks(target + offset, target - offset));
  }
}

TEST(TriangleTree, ABoxLandsOnASlopeAndSlidesOverItsSeams) {
  const TriangleTree tree = *TriangleTree::build(sheet([](double x, double /*z*/) { return 0.75 * x; }));
  const auto hit = tree.sweep({{1, 11.5, 1}, {2, 13, 2}}, {0, -1000, 0});
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->share, 0.01, 1e-12);
  EXPECT_LT(glm::distance(hit->normal, DVec3(-0.6, 0.8, 0)), 1e-12);
  EXPECT_FALSE(tree.sweep({{1, 1.5, 1}, {2, 3, 2}}, {4, 3, 3.3}));
  EXPECT_EQ(tree.sweep({{1, 1.4, 1}, {2, 3, 2}}, {0, -1, 0}).value().share, 0);
  EXPECT_FALSE(tree.sweep({{1, 1.4, 1}, {2, 3, 2}}, {0, 1, 0}));
}

TEST(TriangleTree, HidesWhatIsBehindItButNotWhatRestsOnIt) {
  const TriangleTree tree = *TriangleTree::build(sheet([](double /*x*/, double /*z*/) { return 0; }));
  const CollisionScene scene;
  EXPECT_TRUE(scene.line_of_sight({1, 2, 1}, {5, 0, 5}, {}, &tree));
  EXPECT_FALSE(scene.line_of_sight({1, 2, 1}, {5, -0.01, 5}, {}, &tree));
}

TEST(TriangleTree, TakesOddInputAndRefusesBad) {
  EXPECT_FALSE(TriangleTree::build({})->cast({0, 0, 0}, {1, 1, 1}));
  std::vector<Triangle> triangles(5000, {{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}});
  triangles[0] = {};
  // These make the most uneven tree.
  for (int power = 0; power < 900; ++power) {
    const double x = std::ldexp(1e7, -power);
    triangles.push_back({{{x, 5, 0}, {x, 6, 0}, {x, 5, 1}}});
  }
  const TriangleTree tree = *TriangleTree::build(triangles);
  EXPECT_EQ(tree.size(), 5899U);
  EXPECT_EQ(tree.cast({0.2, 1, 0.2}, {0.2, -1, 0.2}).value().triangle, 1U);
  EXPECT_NEAR(tree.cast({-1, 5.2, 0.2}, {1, 5.2, 0.2}).value().share, 0.5, 1e-12);
  EXPECT_FALSE(tree.cast({0.2, 1, 0.2}, {0.2, NAN, 0.2}));

  triangles[7][1].y = NAN;
  EXPECT_EQ(TriangleTree::build(triangles).error().message.substr(0, 11), "triangle 7 ");
}

}  // namespace
}  // namespace wend::test
