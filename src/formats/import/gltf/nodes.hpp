#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "formats/import/gltf/buffers.hpp"
#include "formats/import/gltf/field.hpp"
#include "formats/import/scene.hpp"

namespace wend::importing {

struct PlacedNode {
  std::size_t index = 0;              ///< In the file.
  std::optional<std::size_t> parent;  ///< An earlier one in this list.
};

/// The nodes of the default scene, depth first; without scenes, every node. A node reached twice is an error.
[[nodiscard]] std::vector<PlacedNode> walk_nodes(const Field& root, std::vector<std::string>& warnings);

[[nodiscard]] Transform local_transform(const Field& node);

/// The copies that EXT_mesh_gpu_instancing makes of a node's mesh, or 1. It reads no buffer.
[[nodiscard]] std::size_t count_instances(const Field& root, const Field& node);
/// Empty without that extension.
[[nodiscard]] std::vector<Transform> read_instances(Buffers& buffers, const Field& node);

}  // namespace wend::importing
