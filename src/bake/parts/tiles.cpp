#include "wend/bake/tiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

#include "bake/advice/advice.hpp"
#include "bake/assembly.hpp"
#include "bake/parts/tile_file.hpp"
#include "bake/parts/tile_source.hpp"

namespace wend {
namespace baking {
namespace {

TileId id_of(TilePlace place) { return {place.x / tile_cells, place.z / tile_cells}; }
TilePlace place_of(TileId id) { return {id.i * tile_cells, id.j * tile_cells}; }

std::uint64_t fingerprint_of(const Scene& scene) {
  std::uint64_t hash = 0;
  const auto mix = [&hash](std::uint64_t bits) {
    hash = (hash ^ bits) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32;
  };
  for (const SceneTriangle& triangle : scene.triangles) {
    for (const DVec3& corner : triangle.corners) {
      for (int axis = 0; axis < 3; ++axis) mix(std::bit_cast<std::uint64_t>(corner[axis]));
    }
    mix(triangle.double_sided ? 1 : 2);
  }
  return hash;
}

Result<Scene> scene_with_floor(const Level& level, const BakeSettings& settings) {
  if (auto valid = settings.validate(); !valid) return fail(valid.error());
  const Grid grid(settings);
  Result<Scene> scene = prepare_scene(level, grid);
  if (scene && scene->tiles.empty()) return fail(explain_nothing_walkable(*scene, grid));
  return scene;
}

tl::unexpected<Error> mismatch(const TileFile& file, const TileFile& first, std::string_view how) {
  return fail(ErrorCode::invalid_data,
              fmt::format("{}: it was baked {} than {}; bake all the tiles again", file.name, how, first.name));
}

/// The listed tiles, row by row as a bake has them, if they are all there and of one set.
Result<std::vector<StoredTile*>> gather_set(std::span<const TileFile> files, std::span<Result<StoredTile>> loaded) {
  std::map<std::pair<int, int>, std::size_t> listed;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const Result<StoredTile>& tile = loaded[index];
    if (!tile) return fail(tile.error().code, fmt::format("{}: {}", files[index].name, tile.error().message));
    const TileSet& set = loaded.front()->set;
    if (tile->set.settings != set.settings) return mismatch(files[index], files[0], "with other settings");
    if (tile->set.fingerprint != set.fingerprint || tile->set.count != set.count || tile->set.markers != set.markers) {
      return mismatch(files[index], files[0], "from another level, or version of it,");
    }
    if (!tile->listed) continue;
    if (const auto [earlier, is_new] = listed.emplace(std::pair(tile->id.j, tile->id.i), index); !is_new) {
      return fail(ErrorCode::invalid_argument,
                  fmt::format("{}: tile {},{} is in {} too; give each tile once", files[index].name, tile->id.i,
                              tile->id.j, files[earlier->second].name));
    }
  }
  std::vector<StoredTile*> tiles;
  tiles.reserve(listed.size());
  for (const auto& entry : listed) tiles.push_back(&*loaded[entry.second]);
  const std::uint32_t count = loaded.front()->set.count;
  if (tiles.size() == count) return tiles;
  const auto gap = std::ranges::find_if(tiles, [&](const StoredTile* tile) {
    return !listed.contains({tile->next.j, tile->next.i});
  });
  const TileId missing = gap == tiles.end() ? loaded.front()->next : (*gap)->next;
  return fail(ErrorCode::invalid_argument,
              fmt::format("only {} of the level's {} tiles are given, and {},{} is not among them; `wend bake "
                          "--list-tiles` names them all",
                          tiles.size(), count, missing.i, missing.j));
}

Error no_floor_in_tiles() {
  return {ErrorCode::nothing_walkable, "nothing is walkable in these tiles; bake the level whole to be told why"};
}

}  // namespace

bool is_tile_of(const TileFile& file, const Level& level) {
  const Result<StoredTile> tile = load_tile(file.bytes);
  if (!tile) return false;
  const Result<Scene> scene = scene_with_floor(level, tile->set.settings);
  return scene && fingerprint_of(*scene) == tile->set.fingerprint;
}

}  // namespace baking

Result<std::vector<TileId>> list_tiles(const Level& level, const BakeSettings& settings) {
  return baking::guarded([&] {
    return baking::scene_with_floor(level, settings).map([](const baking::Scene& scene) {
      std::vector<TileId> ids(scene.tiles.size());
      std::ranges::transform(scene.tiles, ids.begin(), baking::id_of);
      return ids;
    });
  });
}

Result<std::vector<std::byte>> bake_tile(const Level& level, const BakeSettings& settings, TileId tile) {
  using namespace baking;  // NOLINT(google-build-using-namespace)
  return guarded([&]() -> Result<std::vector<std::byte>> {
    if (!within_grid(tile.i, tile.j)) {
      return fail(ErrorCode::invalid_argument,
                  fmt::format("tile {},{} is past the grid's end; --list-tiles names the level's", tile.i, tile.j));
    }
    const Result<Scene> scene = scene_with_floor(level, settings);
    if (!scene) return fail(scene.error());
    const Index count = count_of(scene->tiles);
    const auto index = static_cast<Index>(std::ranges::find(scene->tiles, tile, id_of) - scene->tiles.begin());
    StoredTile stored{.set = {fingerprint_of(*scene), count, settings, scene->markers},
                      .id = tile,
                      .listed = index < count,
                      .next = id_of(scene->tiles[(index + 1) % count])};
    if (stored.listed) {
      Pipeline pipeline(Grid(settings), scene->markers);
      const TileInput input = TileInput::of(pipeline.grid(), *scene, index);
      stored.baked = pipeline.bake_tile(input, pipeline.voxelize(input));
    }
    return save_tile(stored);
  });
}

Result<MergedTiles> merge_tiles(std::span<const TileFile> files, const BakeOptions& options) {
  using namespace baking;  // NOLINT(google-build-using-namespace)
  return guarded([&]() -> Result<MergedTiles> {
    if (files.empty()) return fail(ErrorCode::invalid_argument, "there are no tiles to merge; give the level's tiles");
    const Stopwatch stopwatch;
    Workers workers(options);
    std::vector<Result<StoredTile>> loaded(files.size());
    workers.for_each(files.size(), 0.1, [&](Index index) { loaded[index] = load_tile(files[index].bytes); });
    const Result<std::vector<StoredTile*>> tiles = gather_set(files, loaded);
    if (!tiles) return fail(tiles.error());

    const TileSet& set = loaded.front()->set;
    Pipeline pipeline(Grid(set.settings), set.markers);
    std::vector<TilePlace> places(tiles->size());
    std::ranges::transform(*tiles, places.begin(), [](const StoredTile* tile) { return place_of(tile->id); });
    Assembly assembly(pipeline, places, set.settings.refine);
    workers.for_each(places.size(), 0.5, [&](Index index) { assembly.add(index, std::move((*tiles)[index]->baked)); });
    return assembly.finish(workers, 0.4, no_floor_in_tiles).map([&](Baked&& baked) {
      baked.report.seconds = stopwatch.seconds();
      return MergedTiles{std::move(baked), set.settings};
    });
  });
}

}  // namespace wend
