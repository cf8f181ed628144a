#pragma once

#include "bake/regions/mesh.hpp"
#include "bake/scene/zones.hpp"

namespace wend::baking {

/// A mesh being reshaped, and what its faces are judged by.
struct Editor {
  const Grid& grid;
  const Zones& zones;
  Mesh& mesh;
  bool bound_floors = true;  ///< Off: faces are fitted, but kept however badly they fit.
  FloorFitter fitter{grid, mesh.surface};

  /// Leaves the fitter looking at the face, and the face with only the pieces that are near it.
  const FloorFit& fit(Face& face) {
    fitter.look_at(face.ring, face.pieces);
    face.pieces = fitter.footprint().pieces;
    return face.floor.emplace(fitter.fit());
  }
};

/// Fits each face from `first` on that has no floor yet, and splits it until its parts hold the floor bound and keep
/// to one zone. A face too small to split keeps a floor that does not hold.
void split_faces(Editor& editor, Index first);

/// Makes the mesh cheaper to store, starting from the faces from `first` on, which must all be fitted: merges faces,
/// takes out corners, and cuts groups of faces anew. No edit breaks the floor bound, a zone's border or the limits.
void merge_faces(Editor& editor, Index first);

/// Divides walls that are longer than the settings allow, or that run into a walk-off zone.
void divide_walls(Editor& editor);

}  // namespace wend::baking
