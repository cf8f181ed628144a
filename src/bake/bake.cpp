#include "wend/bake/bake.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "bake/advice/advice.hpp"
#include "bake/assembly.hpp"
#include "wend/bake/agent_sizes.hpp"

namespace wend {
namespace baking {
namespace {

/// One size's share of a bake.
struct SizedBake {
  SizedBake(const BakeSettings& settings, const Scene& scene)
      : pipeline(Grid(settings), scene.markers), assembly(pipeline, scene.tiles, settings.refine) {}

  Pipeline pipeline;
  Assembly assembly;
};

/// Settings under which the voxels serve every size.
BakeSettings widest_of(std::span<const BakeSettings> sizes) {
  BakeSettings widest = sizes.front();
  for (const auto field :
       {&BakeSettings::agent_height, &BakeSettings::agent_radius, &BakeSettings::max_step, &BakeSettings::max_slope}) {
    widest.*field = std::ranges::max(sizes, {}, field).*field;
  }
  return widest;
}

/// A result for each of the settings, which are valid and differ only in the agent.
Result<std::vector<Result<Baked>>> bake_each(const Level& level, std::span<const BakeSettings> sizes,
                                             const BakeOptions& options) {
  const Stopwatch stopwatch;
  const Grid widest(widest_of(sizes));
  Workers workers(options);
  const Result<Scene> scene = prepare_scene(level, widest);
  if (!scene) return fail(scene.error());
  std::deque<SizedBake> bakes;
  for (const BakeSettings& settings : sizes) bakes.emplace_back(settings, *scene);
  bakes.front().pipeline.add_time(Stage::voxelize, stopwatch);

  // A tile goes through all its stages at once, so only the tiles in hand hold voxels.
  const VoxelChoice choice = sizes.size() == 1 ? VoxelChoice::for_one_agent : VoxelChoice::near_floors;
  const std::vector<Index> order = tiles_by_work(*scene);
  workers.for_each(order.size(), Pipeline::tiles_share, [&](Index turn) {
    const Index tile = order[turn];
    const Voxels voxels = bakes.front().pipeline.voxelize(TileInput::of(widest, *scene, tile), choice);
    for (SizedBake& own : bakes) {
      own.assembly.add(tile, own.pipeline.bake_tile(TileInput::of(own.pipeline.grid(), *scene, tile), voxels));
    }
  });
  std::vector<Result<Baked>> results;
  results.reserve(bakes.size());
  for (SizedBake& own : bakes) {
    results.push_back(own.assembly.finish(workers, Pipeline::finish_share / static_cast<double>(bakes.size()),
                                          [&] { return explain_nothing_walkable(*scene, own.pipeline.grid()); }));
  }
  const double seconds = stopwatch.seconds();
  for (Result<Baked>& result : results) {
    if (result) result->report.seconds = seconds;
  }
  return results;
}

tl::unexpected<Error> fail_for(const AgentSize& size, const Error& error) {
  return fail(error.code, fmt::format("for the agent '{}', {}", size.name, error.message));
}

Result<std::vector<BakeSettings>> settings_for(const BakeSettings& shared, std::span<const AgentSize> sizes) {
  if (sizes.empty() || sizes.size() > max_sizes) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("there are {} agent sizes; give 1 to {}", sizes.size(), max_sizes));
  }
  std::vector<BakeSettings> all;
  for (const AgentSize& size : sizes) {
    if (size.name.empty() || std::ranges::count(sizes, size.name, &AgentSize::name) > 1) {
      return fail(ErrorCode::invalid_argument,
                  fmt::format("an agent size is named '{}'; give each a name of its own", size.name));
    }
    BakeSettings& own = all.emplace_back(shared);
    own.agent_height = size.agent_height;
    own.agent_radius = size.agent_radius;
    own.max_step = size.max_step;
    own.max_slope = size.max_slope;
    if (auto valid = own.validate(); !valid) return fail_for(size, valid.error());
  }
  return all;
}

}  // namespace
}  // namespace baking

std::string_view stage_name(Stage stage) {
  static constexpr std::array<std::string_view, stage_count> names{"voxelize", "walkable", "partition", "regions",
                                                                   "detail",   "planes",   "portals",   "refine"};
  const auto index = static_cast<std::size_t>(stage);
  return index < names.size() ? names[index] : "unknown";
}

Result<Baked> bake(const Level& level, const BakeSettings& settings, const BakeOptions& options) {
  return baking::guarded([&]() -> Result<Baked> {
    if (auto valid = settings.validate(); !valid) return fail(valid.error());
    auto results = baking::bake_each(level, {&settings, 1}, options);
    if (!results) return fail(results.error());
    return std::move(results->front());
  });
}

Result<std::vector<Baked>> bake_sizes(const Level& level, const BakeSettings& settings,
                                      std::span<const AgentSize> sizes, const BakeOptions& options) {
  return baking::guarded([&]() -> Result<std::vector<Baked>> {
    const auto all = baking::settings_for(settings, sizes);
    if (!all) return fail(all.error());
    auto results = baking::bake_each(level, *all, options);
    if (!results) return fail(results.error());
    std::vector<Baked> baked;
    for (Result<Baked>& result : *results) {
      if (!result) return baking::fail_for(sizes[baked.size()], result.error());
      baked.push_back(std::move(*result));
    }
    return baked;
  });
}

}  // namespace wend
