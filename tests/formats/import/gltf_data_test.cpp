#include <meshoptimizer.h>

#include <cstdint>
#include <limits>
#include <string>

#include "formats/import/import_fixture.hpp"

namespace wend::test {
namespace {

/// Builds a GLB of one node with one primitive, and a buffer view for each accessor.
class GltfData : public ImportTest {
 protected:
  void add_view(const std::string& bytes, const std::string& members = "") {
    views_ += std::string(views_.empty() ? "" : ",") + R"({"buffer": 0, "byteOffset": )" +
              std::to_string(binary_.size()) + R"(, "byteLength": )" + std::to_string(bytes.size()) + members + "}";
    binary_ += bytes;
    ++view_count_;
  }

  void add_accessor(const std::string& bytes, int component, const std::string& type, int count,
                    const std::string& members = "", const std::string& view_members = "") {
    accessors_ += std::string(accessors_.empty() ? "" : ",") + R"({"bufferView": )" + std::to_string(view_count_) +
                  R"(, "componentType": )" + std::to_string(component) + R"(, "type": ")" + type + R"(", "count": )" +
                  std::to_string(count) + members + "}";
    add_view(bytes, view_members);
  }

  /// Five points that zigzag along X.
  void add_positions(const std::string& members = "") {
    add_accessor(bytes_of<float>({0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 2, 0, 0}), 5126, "VEC3", 5, members);
  }

  std::string json(const std::string& primitive = "", const std::string& node = "") const {
    return R"({"asset": {"version": "2.0"}, "buffers": [{"byteLength": )" + std::to_string(binary_.size()) +
           R"(}], "bufferViews": [)" + views_ + R"(], "accessors": [)" + accessors_ +
           R"(], "meshes": [{"primitives": [{"attributes": {"POSITION": 0})" + primitive +
           R"(}]}], "nodes": [{"mesh": 0)" + node + "}]}";
  }
  std::string file(const std::string& primitive = "", const std::string& node = "") const {
    return glb(json(primitive, node), binary_);
  }
  std::vector<Corners> read(const std::string& primitive = "", const std::string& node = "") const {
    return corners_of(load("a.glb", file(primitive, node)));
  }
  const std::string& binary() const { return binary_; }

 private:
  std::string binary_;
  std::string views_;
  std::string accessors_;
  int view_count_ = 0;
};

const std::vector<DVec3> points{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1}, {2, 0, 0}};
Corners from(std::size_t a, std::size_t b, std::size_t c) { return {points[a], points[b], points[c]}; }

TEST_F(GltfData, ReadsStripsAndFans) {
  add_positions();
  EXPECT_EQ(read(R"(, "mode": 5)"), (std::vector{from(0, 1, 2), from(1, 3, 2), from(2, 3, 4)}));
  EXPECT_EQ(read(R"(, "mode": 6)"), (std::vector{from(0, 1, 2), from(0, 2, 3), from(0, 3, 4)}));
  expect_error("a.glb", file(R"(, "mode": 1)"), {"no triangles"});
  expect_error("a.glb", file(R"(, "mode": 7)"), {"primitives[0].mode"});
  expect_error("a.glb", file(), {"primitives[0]", "5 corners"});
}

TEST_F(GltfData, ReadsEverySizeOfIndex) {
  add_positions();
  add_accessor(bytes_of<std::uint8_t>({4, 0, 3}), 5121, "SCALAR", 3);
  add_accessor(bytes_of<std::uint16_t>({4, 0, 3}), 5123, "SCALAR", 3);
  add_accessor(bytes_of<std::uint32_t>({9, 4, 0, 3}), 5125, "SCALAR", 3, R"(, "byteOffset": 4)");
  for (const std::string accessor : {"1", "2", "3"}) {
    EXPECT_EQ(read(R"(, "indices": )" + accessor), std::vector<Corners>{from(4, 0, 3)});
  }
}

TEST_F(GltfData, ReadsQuantisedInterleavedPositions) {
  add_accessor(bytes_of<std::int8_t>({127, 0, -128, 9, -127, 0, 0, 9, 0, 127, 0}), 5120, "VEC3", 3,
               R"(, "normalized": true)", R"(, "byteStride": 4)");
  EXPECT_EQ(read(), (std::vector<Corners>{{{{1, 0, -1}, {-1, 0, 0}, {0, 1, 0}}}}));
}

TEST_F(GltfData, ReadsSparseAccessors) {
  add_positions(R"(, "sparse": {"count": 2, "indices": {"bufferView": 1, "componentType": 5121},
                                "values": {"bufferView": 2}})");
  add_view(bytes_of<std::uint8_t>({1, 4, 4, 5}));
  add_view(bytes_of<float>({1, 2, 3, 4, 5, 6}));
  const std::string text = json(R"(, "mode": 6)");
  const auto corners = corners_of(load("a.glb", glb(text, binary())));
  EXPECT_EQ(corners.at(0), (Corners{{{0, 0, 0}, {1, 2, 3}, {1, 0, 0}}}));
  EXPECT_EQ(corners.at(2), (Corners{{{0, 0, 0}, {1, 0, 1}, {4, 5, 6}}}));
  const auto over_zeros = corners_of(load("a.glb", glb(replaced(text, R"("bufferView": 0,)", ""), binary())));
  EXPECT_EQ(over_zeros.at(2), (Corners{{{0, 0, 0}, {0, 0, 0}, {4, 5, 6}}}));
  expect_error("a.glb", glb(replaced(text, "5121", R"(5121, "byteOffset": 1)"), binary()), {"sparse.indices", "rise"});
  expect_error("a.glb", glb(replaced(text, "5121", R"(5121, "byteOffset": 2)"), binary()), {"out of range"});
}

TEST_F(GltfData, AppliesMorphWeights) {
  add_positions();
  EXPECT_EQ(read(R"(, "mode": 6, "targets": [{"POSITION": 0}])", R"(, "weights": [0.5])").at(2)[2], DVec3(3, 0, 0));
}

TEST_F(GltfData, PlacesInstancesWithinTheirNode) {
  add_accessor(bytes_of<float>({0, 0, 0, 0, 0, 2, 1, 0, 0}), 5126, "VEC3", 3);
  add_accessor(bytes_of<float>({10, 0, 0, 20, 0, 0}), 5126, "VEC3", 2);
  add_accessor(bytes_of<std::int16_t>({0, 32767, 0, 0, 0, 0, 0, 32767}), 5122, "VEC4", 2, R"(, "normalized": true)");
  add_accessor(bytes_of<float>({1, 1, 1, -3, 1, 1}), 5126, "VEC3", 2);
  const auto corners = read("", R"(, "scale": [2, 2, 2], "extensions": {"EXT_mesh_gpu_instancing":
                                   {"attributes": {"TRANSLATION": 1, "ROTATION": 2, "SCALE": 3}}})");
  EXPECT_EQ(corners,
            (std::vector<Corners>{{{{20, 0, 0}, {20, 0, -4}, {18, 0, 0}}}, {{{40, 0, 0}, {34, 0, 0}, {40, 0, 4}}}}));
}

TEST_F(GltfData, UnpacksMeshoptWithAFilterAndNoFallback) {
  // The exponential filter stores a signed 8-bit exponent above a signed 24-bit mantissa.
  const std::vector<std::uint32_t> filtered{0, 0, 0, 0, 0, 0x02000003, 0xFF000005, 0x00FFFFFF, 0};
  std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 12));
  meshopt_encodeVertexVersion(0);
  packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 3, 12));
  const std::string size = std::to_string(packed.size());
  const std::string text = R"({"asset": {"version": "2.0"}, "extensionsRequired": ["EXT_meshopt_compression"],
      "buffers": [{"byteLength": )" +
                           size + R"(}, {"byteLength": 36}],
      "bufferViews": [{"buffer": 1, "byteLength": 36, "extensions": {"EXT_meshopt_compression": {"buffer": 0,
          "byteLength": )" +
                           size + R"(, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "byteStride": 12, "count": 3}}}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})";
  const auto with = [&](std::string_view from, std::string_view to) {
    return glb(replaced(text, from, to), bytes_of(packed));
  };
  EXPECT_EQ(corners_of(load("a.glb", glb(text, bytes_of(packed)))),
            (std::vector<Corners>{{{{0, 0, 0}, {0, 0, 12}, {2.5, -1, 0}}}}));
  expect_error("a.glb", with(R"("byteStride": 12)", R"("byteStride": 13)"), {"bufferViews[0]", "13 bytes"});
  expect_error("a.glb", with("EXPONENTIAL", "QUATERNION"), {"filter"});
  expect_error("a.glb", with(R"(12, "count": 3)", R"(12, "count": 300)"), {"corrupt"});
  expect_error("a.glb", with(R"(12, "count": 3)", R"(12, "count": 100000000)"), {"count"});
}

TEST_F(GltfData, ErrorsNameTheAccessor) {
  add_accessor(bytes_of<float>({0, 0, 0, 0, 0, 1, 1, 0, 0, std::numeric_limits<float>::quiet_NaN(), 0, 0}), 5126,
               "VEC3", 4);
  add_accessor(bytes_of<std::uint8_t>({0, 1, 4}), 5121, "SCALAR", 3);
  add_accessor(bytes_of<std::uint8_t>({0, 1, 3}), 5121, "SCALAR", 3);
  add_accessor(bytes_of<std::uint8_t>({0, 1, 2}), 5121, "SCALAR", 6);
  add_accessor(bytes_of<float>({0, 1, 2}), 5126, "SCALAR", 3);
  add_accessor(bytes_of<std::uint8_t>({0, 1, 2}), 5121, "VEC3", 3);
  expect_error("a.glb", file(R"(, "indices": 1)"), {"accessors[1]", "index 4", "4 vertices"});
  expect_error("a.glb", file(R"(, "indices": 2)"), {"accessors[0]", "NaN", "item 3"});
  expect_error("a.glb", file(R"(, "indices": 3)"), {"accessors[3]", "past"});
  expect_error("a.glb", file(R"(, "indices": 4)"), {"accessors[4]", "integers"});
  expect_error("a.glb", file(R"(, "indices": 5)"), {"accessors[5]", "SCALAR"});
  expect_error("a.glb", file(R"(, "indices": 6)"), {"primitives[0].indices", "out of range"});
  expect_error("a.glb", file().substr(0, 100), {"cut short"});
}

TEST_F(GltfData, ReadsSideFiles) {
  add_positions();
  const auto naming = [&](const std::string& uri) {
    return replaced(json(R"(, "mode": 6)"), R"("buffers": [{)", R"("buffers": [{"uri": ")" + uri + "\", ");
  };
  write("data/größe 1.bin", binary());
  write("levels/50%25.bin", binary());
  for (const char* uri :
       {"../data/gr%C3%B6%C3%9Fe%201.bin", "../data/größe 1.bin", R"(..\\data\\größe 1.bin)", "50%25.bin"}) {
    EXPECT_EQ(corners_of(load("levels/a.gltf", naming(uri))).at(2), from(0, 3, 4));
  }

  write("cut.bin", binary().substr(0, 50));
  write("pointer.bin", "version https://git-lfs.github.com/spec/v1\n");
  expect_error("a.gltf", naming("cut.bin"), {"cut.bin", "50 of its 60"});
  expect_error("a.gltf", naming("pointer.bin"), {"pointer.bin", "git lfs pull"});
  expect_error("a.gltf", naming("gone.bin"), {"buffers[0].uri", "gone.bin"}, ErrorCode::io);
  expect_error("a.gltf", naming("data:;base64,AA!A"), {"base64"});
  for (const char* uri : {"made-up:a.bin", "/a.bin", "%2Fa.bin", "cut.bin%00"}) {
    expect_error("a.gltf", naming(uri), {"relative"}, ErrorCode::unsupported);
  }
}

}  // namespace
}  // namespace wend::test
