#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "wend/core/result.hpp"

namespace wend {

/// What a `.wend` file holds.
enum class FileKind : std::uint8_t {
  navmesh_3d = 1,
  surface_2d = 2,
  level_2d = 3,      ///< Several surfaces, with their links and markers.
  navmesh_tile = 4,  ///< A part of a 3D bake, to be merged with the others.
};

/// Checks the frame of a `.wend` file, which need not be trusted, and tells what it holds.
[[nodiscard]] Result<FileKind> file_kind(std::span<const std::byte> file);

}  // namespace wend
