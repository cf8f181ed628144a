#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bake/floor/floor_fit.hpp"
#include "bake/regions/ring.hpp"

namespace wend::baking {

/// A region in the making.
struct Face {
  Ring ring;                      ///< Convex. Empty once the face has been replaced.
  PieceList pieces;               ///< Ascending: the surface under it and just round it, on its own storey.
  std::optional<FloorFit> floor;  ///< Nothing until it has been fitted.

  [[nodiscard]] bool alive() const { return !ring.empty(); }
};

/// Convex faces that meet corner to corner on the lattice, so they can neither overlap nor leave a crack. A face never
/// changes shape: an edit replaces it by new ones with higher numbers.
struct Mesh {
  std::vector<Face> faces;
  std::vector<WallTrace> traces;
  Surface surface;

  /// The new faces' outer edges must be the old ones', walls aside. An edge to an old face counts as to a `new_face`.
  void replace(std::span<const Index> old_faces, std::span<Face> new_faces);

  /// A face for `ring`, which covers floor that the `parents` had.
  [[nodiscard]] Face derive(const Grid& grid, Ring ring, std::span<const Index> parents) const;
  /// The height of a face at a point of its outline, near enough to tell its storey.
  [[nodiscard]] double storey_height(const Grid& grid, Index index, DVec2 at) const;

  /// Forgets the replaced faces and their traces, and renumbers the rest.
  void compact();
  void append(Mesh other);
};

[[nodiscard]] std::vector<DVec2> outline_of(const Grid& grid, const Ring& ring);
/// Appends the half-planes of a ring's surroundings, `piece_margin` wide.
void append_surroundings(const Grid& grid, const Ring& ring, std::vector<HalfPlane>& sides);

}  // namespace wend::baking
