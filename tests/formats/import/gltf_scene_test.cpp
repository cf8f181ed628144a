#include <limits>
#include <string>

#include "formats/import/import_fixture.hpp"

namespace wend::test {
namespace {

using GltfScene = ImportTest;
using Names = std::vector<std::string>;

const std::string one_node = gltf_with(R"("nodes": [{"mesh": 0}])");
const std::vector<Corners> triangle{{{{0, 0, 0}, {0, 0, 2}, {1, 0, 0}}}};

TEST_F(GltfScene, ComposesTransformsInDouble) {
  // The child is scaled, then given a quarter turn about Y, which takes X to -Z, and then moved.
  const Corners corners = corners_of(load("a.gltf", gltf_with(R"("scenes": [{"nodes": [1]}], "nodes": [
      {"mesh": 0, "scale": [3, 1, 1], "rotation": [0, 0.7071, 0, 0.7071], "translation": [0, 1, 0]},
      {"children": [0], "matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 5000.000001,0,0,1]},
      {"mesh": 0, "name": "in no scene"}])")))
                              .at(0);
  EXPECT_TRUE(is_near(corners[0], {5000.000001, 2, 0}));
  EXPECT_TRUE(is_near(corners[1], {5004.000001, 2, 0}));
  EXPECT_TRUE(is_near(corners[2], {5000.000001, 2, -6}));
}

TEST_F(GltfScene, MirroredNodesKeepTheirFronts) {
  const auto corners = corners_of(load("a.gltf", gltf_with(R"("nodes": [
      {"mesh": 0, "scale": [-1, 1, 1], "children": [1]}, {"mesh": 0, "scale": [1, 1, -1]},
      {"mesh": 0, "scale": [1, -1, 1]}])")));
  ASSERT_EQ(corners.size(), 3U);
  EXPECT_EQ(normal_of(corners[0]), DVec3(0, 2, 0));
  EXPECT_EQ(normal_of(corners[1]), DVec3(0, 2, 0));
  EXPECT_EQ(normal_of(corners[2]), DVec3(0, -2, 0));
}

TEST_F(GltfScene, ConvertsAxesAndScale) {
  // A triangle that faces the file's +Z, and one that faces its +Y.
  const std::string z_up = "v 1 2 3\nv 2 2 3\nv 1 3 3\nf 1 2 3\n";
  const std::string y_up = "v 1 2 3\nv 1 2 4\nv 2 2 3\nf 1 2 3\n";
  const auto expect = [&](const std::string& text, const ImportSettings& settings, DVec3 first) {
    const Corners corners = corners_of(load("a.obj", text, settings)).at(0);
    EXPECT_EQ(corners[0], first);
    EXPECT_EQ(normal_of(corners), DVec3(0, settings.scale * settings.scale, 0));
  };
  expect(y_up, {.scale = 0.5}, {0.5, 1, 1.5});
  expect(y_up, {.left_handed = true}, {-1, 2, 3});
  expect(z_up, {.up = UpAxis::z}, {1, 3, -2});
  expect(z_up, {.up = UpAxis::z, .scale = 2, .left_handed = true}, {-2, 6, -4});
}

TEST_F(GltfScene, RejectsAScaleOutOfRange) {
  using Limits = std::numeric_limits<double>;
  for (const double scale : {0.0, -1.0, Limits::quiet_NaN(), Limits::infinity()}) {
    EXPECT_EQ(attempt("a.gltf", one_node, {.scale = scale}).error().code, ErrorCode::invalid_argument);
  }
  EXPECT_EQ(attempt("a.gltf", one_node, {.scale = Limits::max()}).error().code, ErrorCode::invalid_data);
}

TEST_F(GltfScene, ReadsFilesWithoutScenesOrNodes) {
  EXPECT_EQ(corners_of(load("a.gltf", one_node)), triangle);
  EXPECT_EQ(corners_of(load("a.gltf", gltf_with(R"("scenes": [])"))), triangle);
}

TEST_F(GltfScene, ReadsOnlyTheDefaultScene) {
  const ImportedLevel imported = load("a.gltf", gltf_with(R"("scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1]}],
      "nodes": [{"mesh": 0, "name": "A"}, {"mesh": 0, "name": "B"}])"));
  EXPECT_EQ(names_of(imported), Names{"B"});
  EXPECT_EQ(imported.warnings.size(), 1U);
}

TEST_F(GltfScene, NamesNodesThatHaveNone) {
  const std::string text = gltf_with(R"("nodes": [{"name": "Tür", "children": [1]}, {"mesh": 0}, {"mesh": 0}])");
  EXPECT_EQ(names_of(load("a.gltf", text)), (Names{"Tür", "node 2"}));
  EXPECT_EQ(names_of(load("a.gltf", replaced(text, "ü", "\xFC"))), (Names{"Tür", "node 2"}));
  EXPECT_EQ(names_of(load("a.gltf", replaced(one_node, R"({"prim)", R"({"name": "Slab", "prim)"))), Names{"Slab"});
}

TEST_F(GltfScene, ReadsUnusualSpellings) {
  for (const std::string& text : {"\xEF\xBB\xBF" + one_node, replaced(one_node, "\n", "\r\n"), "// note\n" + one_node,
                                  replaced(one_node, R"("count": 3)", R"("count": 3.0, "sparse": null)"),
                                  glb(one_node, ""), glb(one_node, "") + "trailing"}) {
    EXPECT_EQ(corners_of(load("A.GLTF", text)), triangle);
    EXPECT_EQ(corners_of(load("A.GLB", text)), triangle);
  }
}

TEST_F(GltfScene, LooksNeverMatter) {
  const std::string text = gltf_with(R"("nodes": [{"mesh": 0}],
      "extensionsRequired": ["EXT_texture_webp", "KHR_texture_basisu", "KHR_materials_unlit", "KHR_lights_punctual"],
      "images": [{"uri": "missing.png"}, {"bufferView": 99}], "textures": 5, "materials": [{"doubleSided": true}, {}])");
  const auto double_sided = [&](const std::string& material) {
    const std::string file = replaced(text, R"({"attributes")", R"({"material": )" + material + R"(, "attributes")");
    return load("a.gltf", file).level.objects.at(0).triangles.at(0).double_sided;
  };
  EXPECT_TRUE(double_sided("0"));
  for (const char* material : {"1", "7", "-1", "\"stone\""}) EXPECT_FALSE(double_sided(material));
}

TEST_F(GltfScene, RefusesWhatItCannotRead) {
  expect_error("a.gltf", gltf_with(R"("extensionsRequired": ["ACME_mesh_folding"])"), {"ACME_mesh_folding"},
               ErrorCode::unsupported);
  expect_error("a.gltf", replaced(one_node, "2.0", "1.0"), {"1.0"}, ErrorCode::unsupported);
  expect_error("a.gltf", R"({"name": "package"})", {"not glTF"});
  expect_error("a.gltf", "[]", {"not glTF"});
  expect_error("a.gltf", R"({"asset": {"version": "2.0"}})", {"no triangles"});
  expect_error("a.gltf", one_node.substr(0, 60), {"line 2", "cut short"});
  expect_error("a.gltf", gltf_with(R"("nodes": [{"mesh": 0, "scale": [NaN, 1, 1]}])"), {"line 7", "NaN"});
  expect_error("a.gltf", gltf_with(R"("nodes": [{"mesh": 0, "scale": [1e999, 1, 1]}])"), {"1e999"});
}

TEST_F(GltfScene, ErrorsNameTheMember) {
  const auto expect = [&](const std::string& node, std::string_view place) {
    expect_error("a.gltf", gltf_with(R"("nodes": [)" + node + "]"), {place});
  };
  expect(R"({"mesh": 1})", "nodes[0].mesh is 1");
  expect(R"({"mesh": -1})", "nodes[0].mesh is -1");
  expect(R"({"mesh": "0"})", "nodes[0].mesh");
  expect(R"({"children": [4]})", "nodes[0].children[0]");
  expect(R"({"mesh": 0, "translation": [1, null, 3]})", "nodes[0].translation[1]");
  expect(R"({"mesh": 0, "rotation": [1, 2, 3]})", "nodes[0].rotation");
  expect(R"({"mesh": 0, "matrix": [1,0,0,5, 0,1,0,6, 0,0,1,7, 0,0,0,1]})", "nodes[0].matrix");
  expect(R"({"mesh": 0, "name": "Huge", "scale": [1, 1, 1e308]})", "\"Huge\"");
  expect("7", "nodes[0]");
}

TEST_F(GltfScene, NodesMustFormATree) {
  expect_error("a.gltf", gltf_with(R"("nodes": [{"children": [1]}, {"mesh": 0, "children": [0]}])"), {"cycle"});
  for (const std::string children : {"0", "1, 1"}) {
    const std::string nodes = R"("nodes": [{"children": [)" + children + R"(]}, {"mesh": 0}])";
    expect_error("a.gltf", gltf_with(R"("scenes": [{"nodes": [0]}], )" + nodes), {"tree"});
  }
}

TEST_F(GltfScene, DeepNestingNeedsNoStack) {
  constexpr int depth = 30'000;
  std::string nodes =
      R"("nodes": [{"mesh": 0, "extras": {"note": )" + std::string(depth, '[') + std::string(depth, ']') + "}}";
  for (int i = 0; i < depth; ++i) nodes += R"(, {"translation": [0, 1, 0], "children": [)" + std::to_string(i) + "]}";
  EXPECT_EQ(corners_of(load("a.gltf", gltf_with(nodes + "]"))).at(0)[0], DVec3(0, depth, 0));
}

TEST_F(GltfScene, ChecksTheLimitsBeforeReadingAnyData) {
  const std::string big = replaced(replaced(one_node, R"("count": 3)", R"("count": 30000003)"), "data:", "missing");
  expect_error("a.gltf", replaced(big, R"({"mesh": 0})", R"({"mesh": 0}, {"mesh": 0})"), {"20000000 triangles"},
               ErrorCode::limit_exceeded);
  const std::string copies = R"("mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}})";
  expect_error("a.gltf", replaced(big, R"("mesh": 0)", copies), {"1000000 objects"}, ErrorCode::limit_exceeded);
}

}  // namespace
}  // namespace wend::test
