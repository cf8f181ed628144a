#pragma once

#include <vector>

#include "bake/partition/partition.hpp"
#include "bake/regions/ring.hpp"

namespace wend::baking {

struct CellCorner {
  std::int16_t x = 0;
  std::int16_t z = 0;
  auto operator<=>(const CellCorner&) const = default;
};

/// A piece of outline with the same thing beyond it all along. Two patches share the chain between them, so they
/// simplify it alike.
struct Chain {
  Index patch = 0;                  ///< On its inner side.
  Index beyond = 0;                 ///< A patch, `wall` or `seam`.
  std::vector<CellCorner> corners;  ///< Where the grid's outline turns, and its two ends.
  std::vector<Index> kept;          ///< The corners that the simplified outline has, ascending.
};

struct ChainUse {
  Index chain = 0;
  bool reversed = false;
};

struct Outlines {
  std::vector<Chain> chains;
  Lists<ChainUse> loops;
  Lists<Index> patch_loops;  ///< Each patch's outer loop and holes, in no special order.
};

/// Follows the cells' sides round each patch. Every corner is kept.
[[nodiscard]] Outlines trace_outlines(const FloorGraph& floors, const Patches& patches);

/// Drops corners within the settings' error, but never so that outlines cross or an obstacle changes sides.
void simplify_outlines(const TileInput& tile, Outlines& outlines);

/// A patch's loops on the lattice. Walls' traces are appended to `traces`.
[[nodiscard]] std::vector<Ring> rings_of_patch(const TileInput& tile, const Outlines& outlines, Index patch,
                                               std::vector<WallTrace>& traces);

}  // namespace wend::baking
