#include "wend/formats/export.hpp"

#include <gtest/gtest.h>

#include <cstring>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

#include "navmesh/meshes.hpp"

namespace wend {
namespace {

using Json = nlohmann::json;

std::string exported(const Navmesh& navmesh, ExportFormat format) {
  const std::vector<std::byte> bytes = export_navmesh(navmesh, format).value();
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Navmesh distant_grid() { return Navmesh::create(meshes::random_grid(3, 5, {1e5 + 0.1, -7e4}, 0.7)).value(); }

TEST(JsonExport, NumbersReadBackExactly) {
  const Navmesh navmesh = distant_grid();
  const auto point = [](const Json& pair) { return DVec2(pair.at(0).get<double>(), pair.at(1).get<double>()); };
  const Json document = Json::parse(exported(navmesh, ExportFormat::json));
  std::vector<Region> regions;
  for (const Json& item : document.at("regions")) {
    Region region{.plane = {item.at("plane").at(0), item.at("plane").at(1), item.at("plane").at(2)}};
    for (const Json& corner : item.at("vertices")) region.corners.push_back(point(corner));
    for (const Json& portal : item.at("portals")) {
      region.portals.push_back({point(portal.at("a")), point(portal.at("b")), portal.at("edge"), portal.at("neighbor"),
                                portal.at("height_delta")});
    }
    regions.push_back(region);
  }
  EXPECT_TRUE(std::ranges::equal(regions, navmesh.regions()));
}

TEST(JsonExport, HoldsAttributesMarkersAndSettings) {
  const Json document = Json::parse(exported(meshes::furnished(), ExportFormat::json));
  EXPECT_EQ(document.at("start_region"), 1);
  EXPECT_EQ(document.at("settings").at("gte_scale"), 64);
  EXPECT_EQ(document.at("markers").at(1), Json::parse(R"({"kind": "tag_volume", "name": "Pond \u00e9", "tag": "water",
                                                         "min": [0, -1, 0], "max": [1, 1, 1]})"));
  EXPECT_EQ(document.at("regions").at(2), Json::parse(R"({
      "vertices": [[-10, -10], [-7, -10], [-10, -8]], "plane": [0.5, -0.25, 3.1], "portals": [], "island": 1,
      "plane_error": 0.2, "over_limit": true, "room": null, "platform": false, "walk_off_edges": [],
      "tag_volumes": [], "detail": {"vertices": [], "triangles": []}})"));
  const Json& floor = document.at("regions").at(0);
  EXPECT_EQ(floor.at("room"), 1);
  EXPECT_EQ(floor.at("walk_off_edges"), Json::parse("[0]"));
  EXPECT_EQ(floor.at("tag_volumes"), Json::parse("[1]"));
  EXPECT_EQ(floor.at("detail").at("vertices").at(4), Json::parse("[2, 0.0625, 2]"));
  EXPECT_EQ(floor.at("detail").at("triangles").at(3), Json::parse("[3, 0, 4]"));
}

TEST(JsonExport, AnyNameStaysText) {
  const Marker marker{MarkerKind::trigger, "\"}]\n\x1B caf\xE9!", "", {DVec3(0), DVec3(1)}};
  const std::string text = exported(Navmesh::create(meshes::floor_and_step(), {marker}).value(), ExportFormat::json);
  EXPECT_EQ(Json::parse(text).at("markers").at(0).at("name"), "\"}]\n\x1B caf\xEF\xBF\xBD!");
}

TEST(ObjExport, EachFaceIsARegionOnItsPlaneLookingUp) {
  const Navmesh navmesh = distant_grid();
  std::istringstream text(exported(navmesh, ExportFormat::obj));
  std::vector<DVec3> vertices;
  std::vector<std::vector<DVec3>> faces;
  for (std::string line; std::getline(text, line);) {
    std::istringstream words(line.substr(1));
    if (DVec3 vertex{}; line[0] == 'v' && words >> vertex.x >> vertex.y >> vertex.z) vertices.push_back(vertex);
    if (line[0] != 'f') continue;
    faces.emplace_back();
    for (std::size_t index = 0; words >> index;) faces.back().push_back(vertices.at(index - 1));
  }
  ASSERT_EQ(faces.size(), navmesh.regions().size());
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const Region& region = navmesh.regions()[i];
    const std::vector<DVec3>& face = faces[i];
    ASSERT_EQ(face.size(), 4U);
    EXPECT_NEAR(glm::cross(face[1] - face[0], face[2] - face[0]).y, 0.7 * 0.7, 1e-9);
    for (const DVec3 vertex : face) {
      EXPECT_EQ(std::ranges::count(region.corners, ground(vertex)), 1);
      EXPECT_EQ(vertex.y, region.plane.height(ground(vertex)));
    }
  }
}

/// Follows the accessors, as any glTF reader would.
class GlbReader {
 public:
  explicit GlbReader(std::string file) : file_(std::move(file)) {
    const auto json_length = at<std::uint32_t>(12);
    EXPECT_EQ(file_.substr(0, 8), std::string("glTF\2\0\0\0", 8));
    EXPECT_EQ(at<std::uint32_t>(8), file_.size());
    EXPECT_EQ(json_length % 4, 0U);
    document = Json::parse(file_.substr(20, json_length));
    buffer_ = 28 + json_length;
    EXPECT_EQ(at<std::uint32_t>(buffer_ - 8), file_.size() - buffer_);
    EXPECT_EQ(document["buffers"][0]["byteLength"], file_.size() - buffer_);
  }

  template <class T>
  std::vector<T> items(std::size_t accessor_index) const {
    const Json& accessor = document.at("accessors").at(accessor_index);
    const Json& view = document.at("bufferViews").at(accessor.at("bufferView").get<std::size_t>());
    std::vector<T> items(accessor.at("count").get<std::size_t>());
    for (std::size_t i = 0; i < items.size(); ++i) {
      const std::size_t offset = accessor.value("byteOffset", 0) + i * view.value("byteStride", sizeof(T));
      EXPECT_LE(offset + sizeof(T), view.at("byteLength").get<std::size_t>());
      items[i] = at<T>(buffer_ + view.value("byteOffset", 0) + offset);
    }
    return items;
  }

  Json document;

 private:
  template <class T>
  T at(std::size_t offset) const {
    T value{};
    std::memcpy(&value, &file_.at(offset + sizeof(T) - 1) - (sizeof(T) - 1), sizeof(T));
    return value;
  }

  std::string file_;
  std::size_t buffer_ = 0;
};

TEST(GlbExport, TrianglesCoverEachRegionToAMillimetreFarFromTheOrigin) {
  const Navmesh navmesh = distant_grid();
  const GlbReader glb(exported(navmesh, ExportFormat::glb));
  const auto vector = [](const Json& list) {
    return DVec3(list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>());
  };
  const Json& primitive = glb.document["meshes"][0]["primitives"][0];
  const std::size_t position_accessor = primitive["attributes"]["POSITION"];
  const auto positions = glb.items<glm::vec3>(position_accessor);
  const auto owners = glb.items<float>(primitive["attributes"]["_REGION"]);
  const auto indices = glb.items<std::uint32_t>(primitive["indices"]);

  Box box;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    box.add(positions[i]);
    const DVec3 world = DVec3(positions[i]) + vector(glb.document["nodes"][0]["translation"]);
    const Region& region = navmesh.regions()[static_cast<std::size_t>(owners[i])];
    const DVec2 corner = region.corners[i % 4];
    EXPECT_LT(glm::distance(world, DVec3(corner.x, region.plane.height(corner), corner.y)), 1e-3);
  }
  const Json& accessor = glb.document["accessors"][position_accessor];
  EXPECT_EQ(box, (Box{vector(accessor["min"]), vector(accessor["max"])}));

  std::vector<double> upward_areas(navmesh.regions().size());
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const glm::vec3 first = positions.at(indices[i]);
    upward_areas.at(static_cast<std::size_t>(owners[indices[i]])) +=
        glm::cross(positions.at(indices.at(i + 1)) - first, positions.at(indices.at(i + 2)) - first).y / 2;
  }
  for (const double area : upward_areas) EXPECT_NEAR(area, 0.7 * 0.7, 1e-3);
}

}  // namespace
}  // namespace wend
