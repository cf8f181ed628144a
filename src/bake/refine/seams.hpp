#pragma once

#include <vector>

#include "bake/refine/editor.hpp"

namespace wend::baking {

/// Connects the faces on the two sides of every seam in a mesh made of whole tiles, drops the islands that are too
/// small, and merges across the seams. The result depends only on the tiles and their order.
void join_seams(Editor& editor);

}  // namespace wend::baking
