#include "formats/picture/facets.hpp"

#include <algorithm>
#include <cmath>

#include "formats/picture/theme.hpp"

namespace wend::picture {
namespace {

/// 0 to 1. The light comes from above the viewer's left shoulder.
double light_on(DVec3 normal, const Camera& camera) {
  const DVec2 aside = camera.toward * (camera.top_down() ? -0.3 : 0.3) - camera.right() * 0.5;
  const double direct = glm::dot(normal, glm::normalize(DVec3(aside.x, 0.8, aside.y)));
  return std::clamp(0.24 + 0.76 * direct, 0.0, 1.0);
}

Color mix(Color from, Color to, double share) {
  const auto channel = [&](double a, double b) { return static_cast<std::uint8_t>(std::lround(a + (b - a) * share)); };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), from.a};
}

/// A level shape keeps its own colour exactly, so that it matches the legend.
std::vector<Facet> project_shapes(const std::vector<Face>& faces, const Camera& camera) {
  const double on_level = light_on({0, 1, 0}, camera);
  std::vector<Facet> facets;
  facets.reserve(faces.size());
  for (const Face& face : faces) {
    std::optional<Facet> facet = project(face, camera);
    if (!facet) continue;
    const double extra = light_on(facet->normal, camera) - on_level;
    facet->color = mix(face.color, extra > 0 ? Color{255, 255, 255} : Color{}, 0.55 * std::abs(extra));
    facets.push_back(*facet);
  }
  return facets;
}

}  // namespace

Facets project_scene(const Scene& scene, const Camera& camera) {
  Facets facets;
  for (const Face& face : scene.level) {
    std::optional<Facet> facet = project(face, camera);
    if (!facet) continue;
    facet->color = mix(theme::shaded_stone, theme::lit_stone, light_on(facet->normal, camera));
    const bool front = face.double_sided || glm::dot(face.normal, camera.to_eye()) > 0;
    (front ? facets.level : facets.backs).push_back(*facet);
  }
  facets.solids = project_shapes(scene.solids, camera);
  facets.tints = project_shapes(scene.tints, camera);
  return facets;
}

}  // namespace wend::picture
