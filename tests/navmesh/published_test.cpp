// The meshes and any-angle lengths that the Polyanya project publishes.
#include <gtest/gtest.h>

#include <fstream>

#include "support/shared_levels.hpp"
#include "wend/navmesh/pathfinder.hpp"

namespace wend::test {
namespace {

std::vector<FloorPolygon> read_polygons(const std::string& name) {
  std::ifstream in(shared_path("shortest-paths") / (name + ".mesh"));
  std::string word;
  std::size_t vertex_count = 0;
  std::size_t polygon_count = 0;
  in >> word >> word >> vertex_count >> polygon_count;
  std::vector<DVec3> vertices(vertex_count, DVec3(0));
  std::size_t count = 0;
  for (DVec3& vertex : vertices) {
    for (in >> vertex.x >> vertex.z >> count; count > 0; --count) in >> word;
  }
  std::vector<FloorPolygon> polygons(polygon_count);
  for (FloorPolygon& polygon : polygons) {
    in >> count;
    for (std::size_t vertex = 0; polygon.corners.size() < count && in >> vertex;)
      polygon.corners.push_back(vertices.at(vertex));
    for (; count > 0; --count) in >> word;
  }
  return polygons;
}

void expect_lengths(const std::string& mesh, const std::string& lengths, int count, MeshOptions options) {
  NavMap map;
  map.add(Navmesh::from_polygons(read_polygons(mesh)).value(), {}, options).value();
  Pathfinder finder(map);
  std::ifstream in(shared_path("shortest-paths") / (lengths + ".expected.tsv"));
  std::string header;
  std::getline(in, header);
  DVec3 from(0);
  DVec3 to(0);
  for (double expected = 0; in >> from.x >> from.z >> to.x >> to.z >> expected; --count) {
    const Path3& path = finder.find(from, to);
    EXPECT_EQ(path.status, PathStatus::complete);
    EXPECT_NEAR(path.length, expected, expected / 10'000) << from.x << ", " << from.z << " to " << to.x << ", " << to.z;
  }
  EXPECT_EQ(count, 0);
}

TEST(PublishedLengths, Arena) {
  WEND_SKIP_WITHOUT_SHARED();
  for (const char* mesh : {"arena", "arena-merged"}) {
    expect_lengths(mesh, "arena", 160, {});
    expect_lengths(mesh, "arena", 160, {.table_corners = 0});
  }
}

TEST(PublishedLengths, Aurora) {
  WEND_SKIP_WITHOUT_SHARED();
  expect_lengths("aurora-merged", "aurora", 2990, {});
}

}  // namespace
}  // namespace wend::test
