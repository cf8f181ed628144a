#include "wend/bake/staged_bake.hpp"

#include "bake/advice/advice.hpp"
#include "bake/assembly.hpp"
#include "bake/draw.hpp"

namespace wend {

using baking::guarded;
using baking::Index;
using baking::Pipeline;

struct StagedBake::State {
  State(const baking::Grid& grid, const BakeOptions& options, baking::Scene prepared)
      : workers(options), scene(std::move(prepared)), pipeline(grid, scene.markers) {}

  baking::Workers workers;
  baking::Scene scene;
  Pipeline pipeline;
  std::vector<baking::Voxels> voxels = std::vector<baking::Voxels>(scene.tiles.size());
  std::vector<baking::Tile> tiles = std::vector<baking::Tile>(scene.tiles.size());
  Stage next_tile_stage = Stage::voxelize;
  /// The partition drops small islands from the tiles, so the stage before it is drawn in advance.
  DebugShapes walkable_shapes;
  std::optional<Baked> unrefined;
  std::optional<Baked> refined;
  double seconds = 0;

  [[nodiscard]] DebugShapes draw_tiles(Stage stage) const {
    return baking::draw_tiles(pipeline.grid(), scene, voxels, tiles, stage);
  }

  void run_tile_stages(Stage last) {
    while (next_tile_stage <= std::min(last, Stage::regions)) {
      const Stage stage = next_tile_stage;
      workers.for_each(tiles.size(), Pipeline::tiles_share / 5, [&](Index index) {
        const auto input = baking::TileInput::of(pipeline.grid(), scene, index);
        if (stage == Stage::voxelize) {
          voxels[index] = pipeline.voxelize(input, baking::VoxelChoice::all);
        } else {
          pipeline.run(stage, input, voxels[index], tiles[index]);
        }
      });
      if (stage == Stage::walkable) walkable_shapes = draw_tiles(stage);
      next_tile_stage = static_cast<Stage>(static_cast<int>(stage) + 1);
    }
  }

  /// The detail, planes and portals stages show the regions as they are before refinement.
  std::optional<Baked>& baked_after(Stage stage) {
    return stage == Stage::refine && pipeline.grid().settings.refine ? refined : unrefined;
  }

  Result<void> run(Stage stage) {
    run_tile_stages(stage);
    std::optional<Baked>& baked = baked_after(stage);
    if (stage <= Stage::regions || baked) return {};
    const bool bound_floors = &baked == &refined;
    baking::Assembly assembly(pipeline, scene.tiles, bound_floors);
    workers.for_each(tiles.size(), Pipeline::tiles_share / 5, [&](Index index) {
      baking::BakedTile tile{tiles[index].mesh, tiles[index].walkable.high_steps};
      pipeline.refine(tile.mesh, bound_floors);
      assembly.add(index, std::move(tile));
    });
    return assembly
        .finish(workers, Pipeline::finish_share, [&] { return explain_nothing_walkable(scene, pipeline.grid()); })
        .map([&](Baked&& made) { baked = std::move(made); });
  }
};

StagedBake::StagedBake(std::unique_ptr<State> state) : state_(std::move(state)) {}
StagedBake::StagedBake(StagedBake&& other) noexcept = default;
StagedBake& StagedBake::operator=(StagedBake&& other) noexcept = default;
StagedBake::~StagedBake() = default;

Result<StagedBake> StagedBake::start(const Level& level, const BakeSettings& settings, const BakeOptions& options) {
  return guarded([&]() -> Result<StagedBake> {
    if (auto valid = settings.validate(); !valid) return fail(valid.error());
    const baking::Stopwatch stopwatch;
    const baking::Grid grid(settings);
    Result<baking::Scene> scene = prepare_scene(level, grid);
    if (!scene) return fail(scene.error());
    auto state = std::make_unique<State>(grid, options, std::move(*scene));
    state->pipeline.add_time(Stage::voxelize, stopwatch);
    state->seconds = stopwatch.seconds();
    return StagedBake(std::move(state));
  });
}

Result<void> StagedBake::run(Stage stage) {
  const baking::Stopwatch stopwatch;
  Result<void> result = guarded([&] { return state_->run(stage); });
  state_->seconds += stopwatch.seconds();
  return result;
}

Result<DebugShapes> StagedBake::draw(Stage stage) {
  if (auto ran = run(stage); !ran) return fail(ran.error());
  return guarded([&]() -> Result<DebugShapes> {
    if (stage == Stage::walkable) return state_->walkable_shapes;
    if (stage <= Stage::regions) return state_->draw_tiles(stage);
    const Navmesh& navmesh = state_->baked_after(stage).value().navmesh;
    if (stage == Stage::detail) return baking::draw_detail(navmesh);
    return stage == Stage::planes ? baking::draw_planes(navmesh) : navmesh.draw();
  });
}

Result<Baked> StagedBake::finish() {
  if (auto ran = run(Stage::refine); !ran) return fail(ran.error());
  return guarded([&]() -> Result<Baked> {
    Baked baked = state_->baked_after(Stage::refine).value();
    baked.report.seconds = state_->seconds;
    return baked;
  });
}

}  // namespace wend
