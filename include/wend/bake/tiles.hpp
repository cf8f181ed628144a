#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "wend/bake/bake.hpp"

// A bake in parts, for a build farm.
namespace wend {

/// Tile (i, j) is the 256 by 256 cells from cell (256 i, 256 j) on, along X and Z.
struct TileId {
  std::int32_t i = 0;
  std::int32_t j = 0;
  auto operator<=>(const TileId&) const = default;
};

/// The tiles that may have floor: those that `merge_tiles` needs.
[[nodiscard]] Result<std::vector<TileId>> list_tiles(const Level& level, const BakeSettings& settings = {});

/// The bytes of a `.wendtile` file. A tile that is not listed is empty, and does no harm.
[[nodiscard]] Result<std::vector<std::byte>> bake_tile(const Level& level, const BakeSettings& settings, TileId tile);

struct TileFile {
  std::string name;  ///< For messages.
  std::vector<std::byte> bytes;
};

struct MergedTiles {
  Baked baked;
  BakeSettings settings;  ///< As the tiles were baked.
};

/// Joins tiles, given in any order, into the navmesh that `bake` makes. Fails if one is missing or damaged, or comes
/// from another level or other settings.
[[nodiscard]] Result<MergedTiles> merge_tiles(std::span<const TileFile> files, const BakeOptions& options = {});

}  // namespace wend
