#pragma once

#include <cstddef>
#include <span>

#include "wend/navmesh/navmesh.hpp"

namespace wend {

/// Reads a file of one navmesh with no name.
[[nodiscard]] Result<Navmesh> load_unnamed(std::span<const std::byte> bytes);

}  // namespace wend
