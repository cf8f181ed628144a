#include "formats/picture/rasterizer.hpp"

#include <utility>

namespace wend::picture {

std::optional<Facet> project(const Face& face, const Camera& camera) {
  DVec3 top = camera.project(face.corners[0]);
  DVec3 middle = camera.project(face.corners[1]);
  DVec3 bottom = camera.project(face.corners[2]);
  if (middle.y < top.y) std::swap(middle, top);
  if (bottom.y < middle.y) std::swap(bottom, middle);
  if (middle.y < top.y) std::swap(middle, top);

  const double facing = glm::dot(face.normal, camera.to_eye());
  const DVec3 plane = glm::cross(middle - top, bottom - top);
  if (std::abs(facing) < 1e-4 || std::abs(plane.z) < 1e-12) return std::nullopt;
  return Facet{{DVec2(top), DVec2(middle), DVec2(bottom)},
               top.z,
               -DVec2(plane) / plane.z,
               facing > 0 ? face.normal : -face.normal,
               face.color};
}

void DepthBuffer::clear(const Window& window) {
  heights.assign(window.size(), -std::numeric_limits<float>::infinity());
  facets.assign(window.size(), no_facet);
}

void DepthBuffer::draw(const std::vector<Facet>& list, const Window& window) {
  const double top = window.first_row / window.density;
  const double bottom = (window.first_row + window.rows) / window.density;
  for (std::size_t facet = 0; facet < list.size(); ++facet) {
    if (list[facet].corners[2].y < top || list[facet].corners[0].y > bottom) continue;
    scan(list[facet], window, [&](std::size_t sample, float height) {
      if (height < heights[sample]) return;
      heights[sample] = height;
      facets[sample] = static_cast<std::uint32_t>(facet);
    });
  }
}

}  // namespace wend::picture
