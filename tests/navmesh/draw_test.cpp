#include <gtest/gtest.h>

#include <string>

#include "navmesh/meshes.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend {
namespace {

Color color_of(const DebugShapes& shapes, const std::string& meaning) {
  const auto entry = std::ranges::find(shapes.legend, meaning, &DebugShapes::LegendEntry::text);
  EXPECT_NE(entry, shapes.legend.end()) << meaning;
  return entry == shapes.legend.end() ? Color{} : entry->color;
}

double length_of(const DebugShapes& shapes, const std::string& meaning) {
  const Color color = color_of(shapes, meaning);
  double length = 0;
  for (const DebugShapes::Line& line : shapes.lines) {
    if (line.color == color) length += glm::distance(line.from, line.to);
  }
  return length;
}

TEST(Draw, TrianglesFaceUpAndOnlyRegionsOverTheLimitAreRed) {
  const DebugShapes shapes = meshes::furnished().draw();
  const Color red = color_of(shapes, "Over the plane error limit");
  double area = 0;
  double red_area = 0;
  for (const auto& [corners, color] : shapes.triangles) {
    const double upward = glm::cross(corners[1] - corners[0], corners[2] - corners[0]).y / 2;
    area += upward;
    red_area += color == red ? upward : 0;
  }
  EXPECT_DOUBLE_EQ(area, 16 + 4 + 3);
  EXPECT_DOUBLE_EQ(red_area, 3);
}

TEST(Draw, EachPartOfAnOutlineIsPortalWallOrWalkOff) {
  std::vector<Region> regions = meshes::floor_and_step();
  regions[0].walk_off_edges = {1};
  const DebugShapes shapes = Navmesh::create(regions).value().draw();
  EXPECT_DOUBLE_EQ(length_of(shapes, "Portal"), 2);
  EXPECT_DOUBLE_EQ(length_of(shapes, "Walk-off edge"), 2);
  EXPECT_DOUBLE_EQ(length_of(shapes, "Wall or ledge"), 12 + 6);
}

TEST(Draw, NeighboursDifferInColour) {
  // With 12 regions to a row, plain indices would give each column one colour.
  const Navmesh navmesh = Navmesh::create(meshes::random_grid(1, 12, {}, 1, 1)).value();
  const DebugShapes shapes = navmesh.draw();
  ASSERT_EQ(shapes.triangles.size(), 2 * navmesh.regions().size());
  for (std::size_t index = 0; index < navmesh.regions().size(); ++index) {
    for (const Portal& portal : navmesh.regions()[index].portals) {
      EXPECT_NE(shapes.triangles[2 * index].color, shapes.triangles[std::size_t{2} * portal.neighbor].color);
    }
  }
}

TEST(Draw, MarkersAreLabelledBoxes) {
  const DebugShapes shapes = meshes::furnished().draw();
  EXPECT_DOUBLE_EQ(length_of(shapes, "Tag volume"), 4 * (1 + 2 + 1));
  EXPECT_NEAR(length_of(shapes, "Spawn"), 4 * (0.5 + 1.7 + 0.5), 1e-12);
  ASSERT_EQ(shapes.labels.size(), 4U);
  EXPECT_EQ(shapes.labels[1].text, "Pond \xC3\xA9 (water)");
}

}  // namespace
}  // namespace wend
