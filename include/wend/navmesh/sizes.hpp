#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wend/navmesh/navmesh.hpp"

namespace wend {

/// A size of agent in a `NavMap`, which numbers them as their names first come. The default is the first.
enum class SizeId : std::uint8_t {};
/// In a map or a file.
inline constexpr std::size_t max_sizes = 16;

/// A level's navmesh for one size of agent.
struct SizedNavmesh {
  std::string size;  ///< Its name. Empty: the navmesh is for every agent.
  Navmesh navmesh;
};

/// The bytes of one `.wend` file with 1 to `max_sizes` navmeshes, each with a name of its own. A lone navmesh needs no
/// name, and is then saved as `Navmesh::save` does.
[[nodiscard]] Result<std::vector<std::byte>> save_sizes(std::span<const SizedNavmesh> sizes);

/// Reads all the navmeshes of a 3D `.wend` file, which need not be trusted.
[[nodiscard]] Result<std::vector<SizedNavmesh>> load_sizes(std::span<const std::byte> bytes);

/// Reads one of them. The name may be empty if there is only one. The error for a wrong name lists the right ones.
[[nodiscard]] Result<Navmesh> load_size(std::span<const std::byte> bytes, std::string_view size);

}  // namespace wend
