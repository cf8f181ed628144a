#pragma once

#include <array>
#include <optional>
#include <vector>

#include "formats/picture/drawing.hpp"
#include "formats/picture/facets.hpp"

namespace wend::picture {

/// Tells which points and lines the solid shapes hide. It refers to `solids`, which must outlive it.
class Occluders {
 public:
  Occluders(const std::vector<Facet>& solids, int width, int height);

  /// Points are as `Camera::project` gives them. One that lies on a shape, or a step below it, is not hidden.
  [[nodiscard]] bool hide(DVec3 point) const;
  void add_visible_parts(DVec3 from, DVec3 to, std::vector<std::array<DVec2, 2>>& parts) const;

 private:
  const std::vector<Facet>* solids_;
  Window window_;
  DepthBuffer depth_;
};

/// The shapes' triangles as outlines, less exactly what solid shapes hide, so that even triangles which cross come out
/// right. Nothing where they are too many to be worth it.
[[nodiscard]] std::optional<std::vector<Patch>> visible_patches(const Facets& facets);

}  // namespace wend::picture
