#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "wend/core/result.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend {

/// docs/formats.md describes each.
enum class ExportFormat : std::uint8_t {
  json,     ///< Everything in the navmesh, with numbers that read back exactly.
  obj,      ///< A face for each region, on its plane.
  glb,      ///< The same as coloured triangles.
  psx_nav,  ///< The nav block of the psxsplash engine, at the navmesh's own `gte_scale`.
  // These can hold more than a navmesh, as wend/formats/playstation.hpp writes them.
  splashpack,  ///< A whole scene for that engine, without meshes.
  console,     ///< Wend's own compact format, for the runtime in console/.
  c_header,    ///< The same as a C array named `wend_level`.
};

/// The bytes of the file. The PlayStation's formats fail where a value does not fit its field, or where rounding would
/// dent a region or open a crack.
[[nodiscard]] Result<std::vector<std::byte>> export_navmesh(const Navmesh& navmesh, ExportFormat format);

}  // namespace wend
