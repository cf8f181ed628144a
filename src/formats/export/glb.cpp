#include <fmt/format.h>

#include <bit>
#include <cstdint>
#include <limits>
#include <string>

#include "formats/export/writers.hpp"

namespace wend::exporting {
namespace {

constexpr std::uint32_t gltf_version = 2;
constexpr std::size_t header_bytes = 12;
constexpr std::size_t chunk_header_bytes = 8;
constexpr std::size_t vertex_bytes = 20;  // Position, colour, region.
constexpr Color over_limit_color{230, 45, 45};

// Positions are floats, so a distant navmesh is moved near the origin by a multiple of this, and its node moves it
// back.
constexpr double origin_step = 1024;

// Holds only numbers, so nothing needs escaping.
constexpr std::string_view document_format =
    R"({{"asset":{{"version":"2.0","generator":"Wend"}},)"
    R"("scene":0,"scenes":[{{"nodes":[0]}}],"nodes":[{{"name":"navmesh","mesh":0,"translation":[{origin}]}}],)"
    R"("meshes":[{{"name":"navmesh","primitives":[)"
    R"({{"attributes":{{"POSITION":0,"COLOR_0":1,"_REGION":2}},"indices":3,"material":0}}]}}],)"
    R"("materials":[{{"name":"navmesh","pbrMetallicRoughness":{{"metallicFactor":0}}}}],)"
    R"("accessors":[{{"bufferView":0,"componentType":5126,"count":{vertices},"type":"VEC3","min":[{min}],"max":[{max}]}},)"
    R"({{"bufferView":0,"byteOffset":12,"componentType":5121,"normalized":true,"count":{vertices},"type":"VEC4"}},)"
    R"({{"bufferView":0,"byteOffset":16,"componentType":5126,"count":{vertices},"type":"SCALAR"}},)"
    R"({{"bufferView":1,"componentType":5125,"count":{indices},"type":"SCALAR"}}],)"
    R"("bufferViews":[{{"buffer":0,"byteLength":{vertex_length},"byteStride":{stride},"target":34962}},)"
    R"({{"buffer":0,"byteOffset":{vertex_length},"byteLength":{index_length},"target":34963}}],)"
    R"("buffers":[{{"byteLength":{length}}}]}})";

struct Mesh {
  DVec3 origin{};
  Box box;  ///< Of the stored positions.
  Bytes vertices;
  Bytes indices;
};

DVec3 choose_origin(const Navmesh& navmesh) {
  Box box;
  for (const Region& region : navmesh.regions()) box.add(region.centroid());
  return glm::trunc(box.centre() / origin_step) * origin_step + 0.0;  // The sum turns -0 into 0.
}

/// glTF's vertex colours are linear. A square is near enough to sRGB's curve, and the same on every platform.
std::uint8_t linear(std::uint8_t channel) { return static_cast<std::uint8_t>(channel * channel / 255); }

void add_region(Mesh& mesh, const Region& region, std::size_t index) {
  const std::size_t first = mesh.vertices.size() / vertex_bytes;
  const Color color = region.over_limit ? over_limit_color : distinct_color(index);
  for (const DVec2 corner : region.corners) {
    const glm::vec3 position(DVec3(corner.x, region.plane.height(corner), corner.y) - mesh.origin);
    mesh.box.add(position);
    for (const float axis : {position.x, position.y, position.z})
      append(mesh.vertices, std::bit_cast<std::uint32_t>(axis));
    for (const std::uint8_t channel : {color.r, color.g, color.b, color.a}) append(mesh.vertices, linear(channel));
    append(mesh.vertices, std::bit_cast<std::uint32_t>(static_cast<float>(index)));
  }
  const std::vector<DVec2>& corners = region.corners;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    if (cross(corners[i - 1] - corners[0], corners[i] - corners[0]) <= 0) continue;
    // Backward, so that the triangle looks up.
    for (const std::size_t vertex : {first, first + i, first + i - 1})
      append(mesh.indices, static_cast<std::uint32_t>(vertex));
  }
}

std::string describe(const Mesh& mesh) {
  const auto list = [](DVec3 point) { return fmt::format("{},{},{}", point.x, point.y, point.z); };
  std::string document =
      fmt::format(document_format, fmt::arg("origin", list(mesh.origin)), fmt::arg("min", list(mesh.box.min)),
                  fmt::arg("max", list(mesh.box.max)), fmt::arg("vertices", mesh.vertices.size() / vertex_bytes),
                  fmt::arg("indices", mesh.indices.size() / sizeof(std::uint32_t)), fmt::arg("stride", vertex_bytes),
                  fmt::arg("vertex_length", mesh.vertices.size()), fmt::arg("index_length", mesh.indices.size()),
                  fmt::arg("length", mesh.vertices.size() + mesh.indices.size()));
  document.resize((document.size() + 3) / 4 * 4, ' ');
  return document;
}

}  // namespace

Result<Bytes> write_glb(const Navmesh& navmesh) {
  Mesh mesh{.origin = choose_origin(navmesh)};
  for (std::size_t index = 0; index < navmesh.regions().size(); ++index)
    add_region(mesh, navmesh.regions()[index], index);
  const std::string document = describe(mesh);

  const std::uint64_t buffer_length = std::uint64_t{mesh.vertices.size()} + mesh.indices.size();
  const std::uint64_t length = header_bytes + 2 * chunk_header_bytes + document.size() + buffer_length;
  if (length > std::numeric_limits<std::uint32_t>::max()) {
    return fail(ErrorCode::limit_exceeded, "a GLB file holds at most 4 GiB; export as OBJ, or bake within --bounds");
  }
  Bytes bytes;
  append(bytes, "glTF");
  append(bytes, gltf_version);
  append(bytes, static_cast<std::uint32_t>(length));
  append(bytes, static_cast<std::uint32_t>(document.size()));
  append(bytes, "JSON");
  append(bytes, document);
  append(bytes, static_cast<std::uint32_t>(buffer_length));
  append(bytes, std::string_view("BIN\0", 4));
  append(bytes, mesh.vertices);
  append(bytes, mesh.indices);
  return bytes;
}

}  // namespace wend::exporting
