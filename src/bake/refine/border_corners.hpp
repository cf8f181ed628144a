#pragma once

#include <vector>

#include "bake/refine/refusals.hpp"
#include "bake/regions/mesh.hpp"

namespace wend::baking {

/// Edits the walls and seams of some faces' outline. Walls keep to their traces, and no loop comes to cross another.
class BorderCorners {
 public:
  /// New traces are appended to the mesh's, and walls that would stray from theirs to `refusals`.
  BorderCorners(const Grid& grid, Mesh& mesh, Refusals& refusals, std::vector<Ring>& loops)
      : grid_(grid), mesh_(mesh), refusals_(refusals), loops_(loops) {}

  /// Takes a corner out of a wall, or out of a straight seam, if one edge may stand for its two.
  bool drop(Ring& ring, std::size_t corner);
  /// Drops every corner that it can, and then makes one corner of two where it can.
  void reduce();
  /// Moves the corners round each blunt one to where their walls really meet, which may let `reduce` take it out.
  void sharpen();

 private:
  [[nodiscard]] bool is_blunt_wall_corner(const Ring& ring, std::size_t corner) const;
  bool replace(Ring& ring, std::size_t first, std::size_t last);

  const Grid& grid_;
  Mesh& mesh_;
  Refusals& refusals_;
  std::vector<Ring>& loops_;
};

}  // namespace wend::baking
