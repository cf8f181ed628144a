#include "bake/pipeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <exception>

#include "bake/advice/advice.hpp"
#include "bake/finish/detail.hpp"
#include "bake/finish/portals.hpp"
#include "bake/refine/seams.hpp"
#include "bake/regions/regions.hpp"

namespace wend::baking {
namespace {

constexpr Index regions_a_task = 64;

struct Cancelled : std::exception {};

}  // namespace

Error current_error() {
  try {
    throw;
  } catch (const Cancelled&) {
    return {ErrorCode::cancelled, "the bake was cancelled"};
  } catch (const std::bad_alloc&) {
    return {ErrorCode::out_of_memory, "the bake ran out of memory; raise --cell-size, or bake a part with --bounds"};
  } catch (const std::exception& exception) {
    return {ErrorCode::internal, fmt::format("the bake failed ({}); please report this level", exception.what())};
  } catch (...) {
    return {ErrorCode::internal, "the bake was ended by an exception from its task runner or progress function"};
  }
}

/// Adds its own lifetime to a stage's time.
class Pipeline::Timer {
 public:
  Timer(Pipeline& pipeline, Stage stage) : total_(pipeline.stage_nanoseconds_[static_cast<std::size_t>(stage)]) {}
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer() { total_ += std::chrono::nanoseconds(std::chrono::steady_clock::now() - start_).count(); }

 private:
  std::atomic<std::int64_t>& total_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

Result<std::unique_ptr<Pipeline>> Pipeline::start(const Level& level, const BakeSettings& settings,
                                                  const BakeOptions& options) {
  if (auto valid = settings.validate(); !valid) return fail(valid.error());
  const auto started = std::chrono::steady_clock::now();
  const Grid grid(settings);
  Result<Scene> scene = prepare_scene(level, grid);
  if (!scene) return fail(scene.error());
  auto pipeline = std::make_unique<Pipeline>(grid, std::move(*scene), options);
  pipeline->stage_nanoseconds_[static_cast<std::size_t>(Stage::voxelize)] +=
      std::chrono::nanoseconds(std::chrono::steady_clock::now() - started).count();
  return pipeline;
}

Pipeline::Pipeline(const Grid& grid, Scene scene, BakeOptions options)
    : grid_(grid), scene_(std::move(scene)), zones_(grid_, scene_.markers), options_(std::move(options)) {}

TileInput Pipeline::input(Index tile) const { return {grid_, scene_, scene_.tiles[tile], scene_.tile_triangles[tile]}; }

void Pipeline::advance(double share) {
  if (!options_.progress) return;
  const std::lock_guard lock(progress_mutex_);
  done_ = std::min(1.0, done_ + share);
  if (!options_.progress(done_)) throw Cancelled();
}

void Pipeline::for_each(std::size_t count, double share, const std::function<void(Index)>& work) {
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto task = [&](std::size_t index) {
    if (failed) return;
    try {
      work(static_cast<Index>(index));
      advance(share / static_cast<double>(count));
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  if (options_.tasks != nullptr) {
    options_.tasks->run(count, task);
  } else {
    for (std::size_t index = 0; index < count; ++index) task(index);
  }
  if (failure) std::rethrow_exception(failure);
}

void Pipeline::run(Stage stage, Index index, Tile& tile) {
  const Timer timer(*this, stage);
  if (stage == Stage::voxelize) tile.voxels = voxelize(input(index));
  if (stage == Stage::walkable) tile.walkable = find_walkable(input(index), tile.voxels);
  if (stage == Stage::partition) tile.patches = partition(grid_.settings, tile.walkable.floors);
  if (stage == Stage::regions) tile.mesh = build_regions(input(index), tile.walkable, tile.patches);
}

void Pipeline::refine(Mesh& mesh, bool bound_floors) {
  const Timer timer(*this, bound_floors ? Stage::refine : Stage::regions);
  Editor editor{grid_, zones_, mesh, bound_floors};
  split_faces(editor, 0);
  merge_faces(editor, 0);
  mesh.compact();
}

Mesh Pipeline::join(std::vector<Mesh> meshes, bool bound_floors) {
  const Timer timer(*this, bound_floors ? Stage::refine : Stage::regions);
  Mesh mesh;
  for (Mesh& tile : meshes) mesh.append(std::exchange(tile, {}));
  Editor editor{grid_, zones_, mesh, bound_floors};
  join_seams(editor);
  divide_walls(editor);
  mesh.compact();
  return mesh;
}

Region Pipeline::finish_region(FloorFitter& fitter, const Face& face, bool bound_floors) {
  Region region;
  {
    const Timer timer(*this, Stage::detail);
    fitter.look_at(face.ring, face.pieces);
    region.corners = fitter.footprint().outline;
    if (!fitter.footprint().fragments.empty()) region.detail = build_detail(grid_, fitter.footprint(), *face.floor);
  }
  const Timer timer(*this, Stage::planes);
  FloorFit floor = *face.floor;
  if (!region.detail.vertices.empty()) {
    // Refinement's plane is on the console's steps. The detail mesh's is free, and so is exact on an even floor.
    const FloorFit detailed = fitter.judge(fit_detail_plane(region.detail));
    const bool as_good = detailed.holds && (!floor.holds || detailed.error <= floor.error + grid_.tolerance);
    if ((as_good || !bound_floors) && !fitter.too_steep(detailed.plane)) floor = detailed;
  }
  region.plane = floor.plane;
  region.plane_error = floor.error;
  region.over_limit = !floor.holds;
  return region;
}

Result<Navmesh> Pipeline::finish(const Mesh& mesh, bool bound_floors) {
  if (mesh.faces.empty()) return fail(explain_nothing_walkable(scene_, grid_));
  std::vector<Region> regions(mesh.faces.size());
  for_each((regions.size() + regions_a_task - 1) / regions_a_task, finish_share, [&](Index task) {
    FloorFitter fitter(grid_, mesh.surface);
    for (Index index = task * regions_a_task; index < std::min((task + 1) * regions_a_task, count_of(regions));
         ++index) {
      regions[index] = finish_region(fitter, mesh.faces[index], bound_floors);
    }
  });
  const Timer timer(*this, Stage::portals);
  connect_regions(grid_, zones_, mesh, regions);
  const BakeSettings& settings = grid_.settings;
  return Navmesh::create(std::move(regions), scene_.markers,
                         {settings.agent_height, settings.agent_radius, settings.max_step, settings.max_slope,
                          settings.cell_size, settings.max_plane_error, settings.gte_scale});
}

BakeReport Pipeline::report(const Navmesh& navmesh, std::span<const HighStep> high_steps) const {
  BakeReport report{.advice = advise(navmesh, grid_, high_steps)};
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    report.stage_seconds[stage] = static_cast<double>(stage_nanoseconds_[stage]) * 1e-9;
  }
  return report;
}

}  // namespace wend::baking
