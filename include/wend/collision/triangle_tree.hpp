#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wend/collision/hit.hpp"
#include "wend/core/debug_shapes.hpp"
#include "wend/core/result.hpp"

namespace wend {

struct TriangleHit : Hit {
  std::uint32_t triangle = 0;  ///< Its place among those given to `build`.
};

/// A level's triangles, solid from both sides. It is immutable, so scenes and threads may share one. Queries allocate
/// nothing, and one with a number that is not finite hits nothing.
class TriangleTree {
 public:
  using Triangle = std::array<DVec3, 3>;
  static constexpr std::size_t max_triangles = 100'000'000;

  /// Triangles without area are left out. Fails for a corner past `max_collision_coordinate`.
  [[nodiscard]] static Result<TriangleTree> build(std::span<const Triangle> triangles);

  /// The first triangle on the segment. Nothing slips between triangles that share an edge.
  [[nodiscard]] std::optional<TriangleHit> cast(DVec3 from, DVec3 to) const;
  /// Whether a triangle lies between the two points. One that an end merely rests on does not.
  [[nodiscard]] bool blocks(DVec3 from, DVec3 to) const;
  /// The first triangle that stops `box` on its way by `motion`. The box slides freely along what it touches. A
  /// triangle that it starts in stops it, at a share of 0, only from going deeper.
  [[nodiscard]] std::optional<TriangleHit> sweep(const Box& box, DVec3 motion) const;
  /// Whether `box` touches a triangle at all on its way by `motion`, which may be zero: at the start too.
  [[nodiscard]] bool touches(const Box& box, DVec3 motion) const;

  [[nodiscard]] std::size_t size() const { return faces_.size(); }
  [[nodiscard]] Box bounds() const { return nodes_.empty() ? Box{} : nodes_.front().bounds; }
  void draw(DebugShapes& shapes) const;

 private:
  struct Face {
    Triangle corners;
    std::uint32_t index = 0;
  };
  /// A leaf has `count` faces from `first`. Otherwise the children are the next node and node `first`.
  struct Node {
    Box bounds;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  void split(std::uint32_t first, std::uint32_t count, int depth);
  template <class Visit>
  void walk(const Box& box, DVec3 motion, Visit visit) const;

  std::vector<Face> faces_;
  std::vector<Node> nodes_;
};

}  // namespace wend
