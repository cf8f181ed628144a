#include <fmt/format.h>

#include "formats/export/writers.hpp"

namespace wend::exporting {

Bytes write_obj(const Navmesh& navmesh) {
  Bytes bytes;
  append(bytes, "# A Wend navmesh, Y up, in metres. Each face is a region, in order.\no navmesh\n");
  for (const Region& region : navmesh.regions()) {
    for (const DVec2 corner : region.corners) {
      append(bytes, fmt::format("v {} {} {}\n", corner.x, region.plane.height(corner), corner.y));
    }
  }
  std::size_t first = 1;
  for (const Region& region : navmesh.regions()) {
    append(bytes, "f");
    // Backward, so that the face looks up.
    for (std::size_t corner = region.corners.size(); corner-- > 0;) append(bytes, fmt::format(" {}", first + corner));
    append(bytes, "\n");
    first += region.corners.size();
  }
  return bytes;
}

}  // namespace wend::exporting
