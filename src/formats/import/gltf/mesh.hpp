#pragma once

#include <cstdint>

#include "formats/import/gltf/buffers.hpp"
#include "formats/import/gltf/field.hpp"
#include "formats/import/scene.hpp"

namespace wend::importing {

/// How many triangles a mesh declares. It reads no buffer.
[[nodiscard]] std::uint64_t count_triangles(const Field& root, const Field& mesh);

/// `weights` are those of its morph targets, and may be absent.
[[nodiscard]] Mesh read_mesh(Buffers& buffers, const Field& mesh, const Field& weights);

}  // namespace wend::importing
