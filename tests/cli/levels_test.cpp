// Levels as designers really hand them in, through the importers and the bake together.
#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "cli/command_test.hpp"

namespace wend::output_test {
namespace {

const std::string corners = "v 0 1 0\nv 0 1 4\nv 6 1 4\nv 6 1 0\n";
const std::string slab = corners + "f 1 2 3 4\n";

using Fan = std::array<float, 12>;
constexpr Fan facing_up{0, 1, 0, 0, 1, 4, 6, 1, 4, 6, 1, 0};
constexpr Fan facing_down{6, 1, 0, 6, 1, 4, 0, 1, 4, 0, 1, 0};

class Levels : public CommandTest {
 protected:
  /// `level.gltf`, of one fan whose texture is missing.
  void write_gltf(const Fan& fan, const std::string& scale, bool double_sided = false) const {
    folder.write("level.bin", std::string(reinterpret_cast<const char*>(fan.data()), sizeof(fan)));
    folder.write("level.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}},
      "nodes": [{{"name": "Ground", "mesh": 0, "scale": [{}]}}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "mode": 6, "material": 0}}]}}],
      "materials": [{{"doubleSided": {}, "emissiveTexture": {{"index": 0}}}}],
      "textures": [{{"source": 0}}], "images": [{{"uri": "absent.png"}}],
      "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}}],
      "bufferViews": [{{"buffer": 0, "byteLength": 48}}], "buffers": [{{"byteLength": 48, "uri": "level.bin"}}]}})",
                                           scale, double_sided));
  }

  /// The bake must be quiet and give the slab, less the agent's radius, round this point.
  void expect_slab(const std::string& arguments, DVec3 centre = {3, 1, 2}) const {
    SCOPED_TRACE(arguments);
    const Ran ran = wend("bake -o out.wend " + arguments);
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_EQ(ran.err, "");
    const Navmesh navmesh = navmesh_in("out.wend");
    Box box;
    for (const Region& region : navmesh.regions()) {
      for (const DVec2 corner : region.corners) box.add({corner.x, region.plane.height(corner), corner.y});
    }
    EXPECT_LT(glm::distance(box.centre(), centre), 0.06);
    EXPECT_LT(glm::distance(box.size(), DVec3(5.4, 0, 3.4)), 0.3);
  }

  /// The error must name the file and the cause, and every earlier output must stay.
  void expect_bad(const std::string& file, const std::string& cause, const std::string& flags = "") const {
    folder.write("old.wend", "old");
    folder.write("old.png", "old");
    const auto names = folder.names();
    const Ran ran = wend(fmt::format("bake {} -o old.wend --preview old.png {}", file, flags));
    EXPECT_EQ(ran.status, 2) << file;
    EXPECT_EQ(ran.out, "");
    EXPECT_PRED2(mentions, ran.err, "wend: error: " + file + ": ");
    EXPECT_PRED2(mentions, ran.err, cause);
    EXPECT_EQ(folder.read("old.wend") + folder.read("old.png"), "oldold");
    EXPECT_EQ(folder.names(), names);
  }
};

TEST_F(Levels, GroundInAMirroredNodeIsWalkable) {
  write_gltf(facing_up, "-1, 1, 1");
  expect_slab("level.gltf", {-3, 1, 2});
  write_gltf(facing_down, "1, -1, 1");
  expect_slab("level.gltf", {3, -1, 2});
  write_gltf(facing_up, "-1, 1, 1");
  expect_slab("level.gltf --left-handed");
}

TEST_F(Levels, GroundThatFacesDownIsWalkableOnlyIfDoubleSided) {
  write_gltf(facing_down, "1, 1, 1", /*double_sided=*/true);
  expect_slab("level.gltf");
  write_gltf(facing_down, "1, 1, 1");
  expect_bad("level.gltf", "face down");
}

TEST_F(Levels, CentimetresSuggestTheScale) {
  folder.write("small.obj", "v 0 100 0\nv 0 100 400\nv 600 100 400\nv 600 100 0\nf 1 2 3 4\n");
  EXPECT_PRED2(mentions, wend("bake small.obj --cell-size 0.25").err, "--scale 0.01");
  expect_slab("small.obj --scale 0.01");
  folder.write("large.obj", "v 0 0 0\nv 0 0 9000\nv 9000 0 9000\nv 9000 0 0\nf 1 2 3 4\n");
  expect_bad("large.obj", "--scale");
}

TEST_F(Levels, ZUpSuggestsTheAxis) {
  folder.write("level.obj", "v 0 0 1\nv 0 -4 1\nv 6 -4 1\nv 6 0 1\nf 1 2 3 4\n");
  expect_bad("level.obj", "--up z");
  expect_slab("level.obj --up z");

  // On its side, a wall is a floor, so the bake succeeds.
  folder.write("level.obj", folder.read("level.obj") + "v 6 -4 3\nv 0 -4 3\nf 2 6 5 3\n");
  const Ran ran = wend("bake level.obj");
  EXPECT_EQ(ran.status, 0);
  EXPECT_PRED2(mentions, ran.err, "--up z");
}

TEST_F(Levels, UntidyFilesAreOrdinary) {
  for (const std::string& text : {
           std::string("\xEF\xBB\xBFv 0 1 0\r\nv 0 1 4\r\nv 6 1 4\r\nv 6 1 0\r\nf 1 2 3 4\r\n"),
           "mtllib absent.mtl\nusemtl stone\n" + corners + "f -4 -3 -2 -1",
           slab + "v 3 1 0\nf 1 1 1\nf 1 2 2\nf 1 5 4\n",
       }) {
    folder.write("\xE5\x9F\x8E 1.OBJ", text);
    expect_slab("'\xE5\x9F\x8E 1.OBJ'");
  }
}

TEST_F(Levels, AConcaveFaceLeavesItsNotchOpen) {
  folder.write("level.obj", "v 8 0 0\nv 0 0 0\nv 0 0 8\nv 2 0 8\nv 2 0 2\nv 8 0 2\nf 1 2 3 4 5 6\n");
  output_of("bake level.obj");
  const Navmesh navmesh = navmesh_in("level.wend");
  EXPECT_EQ(navmesh.island_count(), 1U);
  for (const Region& region : navmesh.regions()) EXPECT_LT(std::min(region.centroid().x, region.centroid().z), 2);
}

TEST_F(Levels, ABadObjNamesItsCause) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "it is empty"},
           {corners + "f 1 2", "cut short"},
           {corners + std::string(64, '\0'), "binary data"},
           {corners + "f 1 2 5\n", "line 5: vertex index 5 is out of range"},
           {"v 0 nan 0\n" + slab, "line 1: \"nan\" is not a finite number"},
           {"v 1e30 1 0\n" + corners + "f 1 2 3\n", "past the limit"},
           {corners, "no triangles"},
           {corners + "f 1 2 2\n", "nothing is walkable"},
       }) {
    folder.write("level.obj", text);
    expect_bad("level.obj", cause);
  }
}

TEST_F(Levels, ABadGltfNamesItsCause) {
  Fan fan = facing_up;
  fan[4] = std::numeric_limits<float>::quiet_NaN();
  write_gltf(fan, "1, 1, 1");
  expect_bad("level.gltf", "accessors[0]");
  folder.write("level.bin", "cut");
  expect_bad("level.gltf", "cut short");
  std::filesystem::remove(folder.path("level.bin"));
  expect_bad("level.gltf", "level.bin");
  folder.write("level.gltf", folder.read("level.gltf").substr(0, 200));
  expect_bad("level.gltf", "cut short");
}

TEST_F(Levels, SettingsThatLeaveNothingOrTooMuchAreNamed) {
  folder.write("level.obj", slab);
  expect_bad("level.obj", "--bounds", "--bounds 10,10,20,20");
  expect_bad("level.obj", "--agent-radius", "--agent-radius 2.5");
  expect_bad("level.obj", "ignored", "--ignore '*'");
  expect_bad("level.obj", "--cell-size", "--scale 1000");
}

}  // namespace
}  // namespace wend::output_test
