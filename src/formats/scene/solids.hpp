#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "wend/formats/internal/scene.hpp"

// Plain geometry for placing groups and counting hits. It shares nothing with the steering layer, which it judges.
namespace wend::scenes {

/// A box with rounded edges, and so also a ball or a rod.
struct Solid {
  DVec3 centre{0};
  double radius = 0;
  DVec3 half_size{0};  ///< Along `axes`.
  std::array<DVec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  [[nodiscard]] static Solid of(const Box& box) { return {box.centre(), 0, box.size() / 2.0}; }
  [[nodiscard]] static Solid of(const SceneObstacle& obstacle, const PerceptState& state);
  [[nodiscard]] static Solid rod(DVec3 from, DVec3 to);

  /// From its surface. It is negative inside.
  [[nodiscard]] double distance(DVec3 point) const;
  [[nodiscard]] Box bounds() const;
};

/// The box of an object that is switched on and collides.
[[nodiscard]] std::optional<Solid> solid_of(const Object& object);
[[nodiscard]] std::vector<Solid> solids_of(const World& world);

/// A cube of a grid.
using Cell = std::array<std::int64_t, 3>;

[[nodiscard]] inline Cell cell_of(DVec3 point, double side) {
  const DVec3 cell = glm::floor(point / side);
  return {static_cast<std::int64_t>(cell.z), static_cast<std::int64_t>(cell.y), static_cast<std::int64_t>(cell.x)};
}

}  // namespace wend::scenes
