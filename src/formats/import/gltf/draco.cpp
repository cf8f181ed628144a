#include "formats/import/gltf/draco.hpp"

#include "formats/import/limits.hpp"

#ifdef WEND_WITH_DRACO
#include <draco/compression/decode.h>

#include <array>
#include <cmath>
#include <memory>
#include <utility>
#endif

namespace wend::importing {

#ifdef WEND_WITH_DRACO

namespace {

std::vector<DVec3> read_positions(draco::Mesh& mesh, const Field& extension, const Component& component) {
  const Field id = extension["attributes"]["POSITION"];
  const int slot = mesh.GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id.whole()));
  if (slot < 0 || mesh.attribute(slot)->num_components() != 3) id.reject("names no positions in the Draco data");
  draco::PointAttribute& attribute = *mesh.attribute(slot);
  attribute.set_normalized(false);  // The accessor has the last word on that.

  std::vector<DVec3> positions(mesh.num_points());
  for (std::uint32_t i = 0; i < positions.size(); ++i) {
    const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(i));
    std::array<double, 3> stored{};
    if (value.value() >= attribute.size() || !attribute.ConvertValue<double>(value, 3, stored.data()) ||
        !std::isfinite(stored[0] + stored[1] + stored[2])) {
      extension.reject("holds a position that is not a finite number");
    }
    positions[i] = {component.dequantise(stored[0]), component.dequantise(stored[1]), component.dequantise(stored[2])};
  }
  return positions;
}

}  // namespace

bool draco_is_built_in() { return true; }

DracoMesh decode_draco(Buffers& buffers, const Field& extension, const Component& component) {
  const std::string_view packed = as_text(buffers.view(extension["bufferView"]).bytes);
  draco::DecoderBuffer source;
  source.Init(packed.data(), packed.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&source);
  if (!decoded.ok()) extension.reject("holds corrupt data (" + clean_name(decoded.status().error_msg_string()) + ")");
  const std::unique_ptr<draco::Mesh> mesh = std::move(decoded).value();
  check_triangle_count(mesh->num_faces());
  buffers.account_for(std::uint64_t{mesh->num_points()} * sizeof(DVec3));

  DracoMesh result{.positions = read_positions(*mesh, extension, component)};
  result.indices.reserve(std::size_t{3} * mesh->num_faces());
  for (std::uint32_t face = 0; face < mesh->num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh->face(draco::FaceIndex(face))) {
      if (point.value() >= result.positions.size()) extension.reject("holds a vertex index that is out of range");
      result.indices.push_back(point.value());
    }
  }
  return result;
}

#else

bool draco_is_built_in() { return false; }

DracoMesh decode_draco(Buffers& /*buffers*/, const Field& /*extension*/, const Component& /*component*/) {
  reject(ErrorCode::unsupported,
         "its meshes are compressed with Draco, which this build leaves out; export it without Draco, or build Wend "
         "with WEND_WITH_DRACO");
}

#endif

}  // namespace wend::importing
