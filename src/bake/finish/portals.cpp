#include "bake/finish/portals.hpp"

namespace wend::baking {

void connect_regions(const Grid& grid, const Zones& zones, const Mesh& mesh, std::vector<Region>& regions) {
  for (Index index = 0; index < regions.size(); ++index) {
    Region& region = regions[index];
    region.room = zones.room_at(region.centroid());
    region.tag_volumes = zones.tag_volumes_of(region);
    region.platform = zones.on_platform(region.centroid());

    const Ring& ring = mesh.faces[index].ring;
    std::size_t i = find_corner(ring, {grid.snap(region.corners[0].x), grid.snap(region.corners[0].y)});
    std::uint32_t edge = 0;
    for (std::size_t step = 0; step < ring.size(); ++step, i = after(ring, i)) {
      if (step > 0 && is_corner(ring, i)) ++edge;
      const DVec2 from = grid.metres(ring[i].at);
      const DVec2 to = grid.metres(ring[after(ring, i)].at);
      if (ring[i].beyond == wall) {
        const DVec2 middle = (from + to) / 2.0;
        const bool open = region.platform || zones.in_walk_off({middle.x, region.plane.height(middle), middle.y});
        if (open && (region.walk_off_edges.empty() || region.walk_off_edges.back() != edge)) {
          region.walk_off_edges.push_back(edge);
        }
      } else if (!is_corner(ring, i) && ring[before(ring, i)].beyond == ring[i].beyond) {
        region.portals.back().b = to;
      } else {
        region.portals.push_back({from, to, edge, ring[i].beyond});
      }
    }
    for (Portal& portal : region.portals) {
      const DVec2 middle = (portal.a + portal.b) / 2.0;
      portal.height_delta = regions[portal.neighbor].plane.height(middle) - region.plane.height(middle);
    }
  }
}

}  // namespace wend::baking
