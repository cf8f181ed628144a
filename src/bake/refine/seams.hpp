#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "bake/refine/editor.hpp"

namespace wend::baking {

/// A line of the lattice between two rows or columns of tiles.
struct SeamLine {
  bool along_x = false;
  std::int32_t at = 0;
};

/// Metres: the floor of a face at a point of its edge.
using FaceHeight = std::function<double(Index face, DVec2 at)>;

/// Connects the faces on the two sides of the seams on a line, or of all seams. One that leads nowhere becomes a wall.
/// Returns the faces that it changed, ascending; they may now have too many portals.
std::vector<Index> connect_seams(const Grid& grid, Mesh& mesh, std::optional<SeamLine> line, const FaceHeight& height);

/// The same, and then merges across those seams.
void join_seams(Editor& editor, std::optional<SeamLine> line);

/// For a mesh without seams.
void drop_small_islands(const Grid& grid, Mesh& mesh);

}  // namespace wend::baking
