#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bake/pipeline.hpp"
#include "wend/bake/tiles.hpp"

// The `.wendtile` file. docs/formats.md gives the layout.
namespace wend::baking {

/// What all the tiles of one bake have in common.
struct TileSet {
  std::uint64_t fingerprint = 0;  ///< Of the level's triangles.
  std::uint32_t count = 0;        ///< The tiles that `list_tiles` gives.
  BakeSettings settings;
  std::vector<Marker> markers;
};

struct StoredTile {
  TileSet set;
  TileId id;
  bool listed = false;
  TileId next;  ///< In the list, which is taken as a ring. It lets a merge name a tile that is missing.
  BakedTile baked;
};

[[nodiscard]] std::vector<std::byte> save_tile(const StoredTile& tile);

/// The bytes need not be trusted: the mesh is checked to be one that can be joined.
[[nodiscard]] Result<StoredTile> load_tile(std::span<const std::byte> bytes);

}  // namespace wend::baking
