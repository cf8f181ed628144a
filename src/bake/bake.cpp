#include "wend/bake/bake.hpp"

#include <chrono>

#include "bake/pipeline.hpp"

namespace wend {

std::string_view stage_name(Stage stage) {
  static constexpr std::array<std::string_view, stage_count> names{"voxelize", "walkable", "partition", "regions",
                                                                   "detail",   "planes",   "portals",   "refine"};
  const auto index = static_cast<std::size_t>(stage);
  return index < names.size() ? names[index] : "unknown";
}

Result<Baked> bake(const Level& level, const BakeSettings& settings, const BakeOptions& options) {
  using namespace baking;  // NOLINT(google-build-using-namespace)
  return guarded([&]() -> Result<Baked> {
    const auto started = std::chrono::steady_clock::now();
    const auto prepared = Pipeline::start(level, settings, options);
    if (!prepared) return fail(prepared.error());
    Pipeline& pipeline = **prepared;

    // A tile goes through all its stages at once, so only the tiles in hand hold voxels.
    std::vector<Mesh> meshes(pipeline.tile_count());
    std::vector<std::vector<HighStep>> tile_steps(pipeline.tile_count());
    pipeline.for_each(pipeline.tile_count(), Pipeline::tiles_share, [&](Index index) {
      Tile tile;
      for (const Stage stage : {Stage::voxelize, Stage::walkable, Stage::partition, Stage::regions}) {
        pipeline.run(stage, index, tile);
      }
      pipeline.refine(tile.mesh, settings.refine);
      meshes[index] = std::move(tile.mesh);
      tile_steps[index] = std::move(tile.walkable.high_steps);
    });
    Result<Navmesh> navmesh = pipeline.finish(pipeline.join(std::move(meshes), settings.refine), settings.refine);
    if (!navmesh) return fail(navmesh.error());

    std::vector<HighStep> high_steps;
    for (const std::vector<HighStep>& steps : tile_steps)
      high_steps.insert(high_steps.end(), steps.begin(), steps.end());
    BakeReport report = pipeline.report(*navmesh, high_steps);
    report.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    return Baked{*navmesh, std::move(report)};
  });
}

}  // namespace wend
