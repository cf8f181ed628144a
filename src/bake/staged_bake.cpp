#include "wend/bake/staged_bake.hpp"

#include <chrono>

#include "bake/draw.hpp"
#include "bake/pipeline.hpp"

namespace wend {

using baking::guarded;
using baking::Index;
using baking::Pipeline;

struct StagedBake::State {
  std::unique_ptr<Pipeline> pipeline;
  std::vector<baking::Tile> tiles;
  Stage next_tile_stage = Stage::voxelize;
  /// The partition drops small islands from the tiles, so the stage before it is drawn in advance.
  DebugShapes walkable_shapes;
  std::optional<Navmesh> unrefined;
  std::optional<Navmesh> refined;
  double seconds = 0;

  void run_tile_stages(Stage last) {
    constexpr double share = Pipeline::tiles_share / 5;
    while (next_tile_stage <= std::min(last, Stage::regions)) {
      const Stage stage = next_tile_stage;
      pipeline->for_each(tiles.size(), share, [&](Index index) { pipeline->run(stage, index, tiles[index]); });
      if (stage == Stage::walkable) walkable_shapes = draw_tiles(*pipeline, tiles, stage);
      next_tile_stage = static_cast<Stage>(static_cast<int>(stage) + 1);
    }
  }

  /// The detail, planes and portals stages show the regions as they are before refinement.
  std::optional<Navmesh>& navmesh_after(Stage stage) {
    return stage == Stage::refine && pipeline->grid().settings.refine ? refined : unrefined;
  }

  Result<void> run(Stage stage) {
    run_tile_stages(stage);
    std::optional<Navmesh>& navmesh = navmesh_after(stage);
    if (stage <= Stage::regions || navmesh) return {};
    const bool bound_floors = &navmesh == &refined;
    std::vector<baking::Mesh> meshes(tiles.size());
    pipeline->for_each(tiles.size(), Pipeline::tiles_share / 5, [&](Index index) {
      meshes[index] = tiles[index].mesh;
      pipeline->refine(meshes[index], bound_floors);
    });
    return pipeline->finish(pipeline->join(std::move(meshes), bound_floors), bound_floors).map([&](Navmesh&& made) {
      navmesh = std::move(made);
    });
  }
};

StagedBake::StagedBake(std::unique_ptr<State> state) : state_(std::move(state)) {}
StagedBake::StagedBake(StagedBake&& other) noexcept = default;
StagedBake& StagedBake::operator=(StagedBake&& other) noexcept = default;
StagedBake::~StagedBake() = default;

Result<StagedBake> StagedBake::start(const Level& level, const BakeSettings& settings, const BakeOptions& options) {
  return guarded([&]() -> Result<StagedBake> {
    auto pipeline = Pipeline::start(level, settings, options);
    if (!pipeline) return fail(pipeline.error());
    auto state = std::make_unique<State>();
    state->pipeline = std::move(*pipeline);
    state->tiles.resize(state->pipeline->tile_count());
    return StagedBake(std::move(state));
  });
}

Result<void> StagedBake::run(Stage stage) {
  const auto started = std::chrono::steady_clock::now();
  Result<void> result = guarded([&] { return state_->run(stage); });
  state_->seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  return result;
}

Result<DebugShapes> StagedBake::draw(Stage stage) {
  if (auto ran = run(stage); !ran) return fail(ran.error());
  return guarded([&]() -> Result<DebugShapes> {
    if (stage == Stage::walkable) return state_->walkable_shapes;
    if (stage <= Stage::regions) return draw_tiles(*state_->pipeline, state_->tiles, stage);
    const Navmesh& navmesh = state_->navmesh_after(stage).value();
    if (stage == Stage::detail) return baking::draw_detail(navmesh);
    return stage == Stage::planes ? baking::draw_planes(navmesh) : navmesh.draw();
  });
}

Result<Baked> StagedBake::finish() {
  if (auto ran = run(Stage::refine); !ran) return fail(ran.error());
  return guarded([&]() -> Result<Baked> {
    std::vector<baking::HighStep> high_steps;
    for (const baking::Tile& tile : state_->tiles) {
      high_steps.insert(high_steps.end(), tile.walkable.high_steps.begin(), tile.walkable.high_steps.end());
    }
    const Navmesh& navmesh = state_->navmesh_after(Stage::refine).value();
    Baked baked{navmesh, state_->pipeline->report(navmesh, high_steps)};
    baked.report.seconds = state_->seconds;
    return baked;
  });
}

}  // namespace wend
