#pragma once

#include <cstdint>
#include <vector>

#include "formats/import/gltf/accessor.hpp"
#include "wend/core/vector.hpp"

namespace wend::importing {

struct DracoMesh {
  std::vector<DVec3> positions;        ///< All finite.
  std::vector<std::uint32_t> indices;  ///< Three a triangle, all in range.
};

[[nodiscard]] bool draco_is_built_in();

/// Decodes what a primitive's KHR_draco_mesh_compression names. `component` is that of its POSITION accessor.
[[nodiscard]] DracoMesh decode_draco(Buffers& buffers, const Field& extension, const Component& component);

}  // namespace wend::importing
