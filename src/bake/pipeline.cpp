#include "bake/pipeline.hpp"

#include <algorithm>

#include "bake/advice/advice.hpp"
#include "bake/finish/detail.hpp"
#include "bake/finish/portals.hpp"
#include "bake/regions/regions.hpp"

namespace wend::baking {
namespace {

constexpr Index regions_a_task = 16;

Stage editing_stage(bool bound_floors) { return bound_floors ? Stage::refine : Stage::regions; }

}  // namespace

/// Adds its own lifetime to a stage's time.
class Pipeline::Timer {
 public:
  Timer(Pipeline& pipeline, Stage stage) : pipeline_(pipeline), stage_(stage) {}
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer() { pipeline_.add_time(stage_, stopwatch_); }

 private:
  Pipeline& pipeline_;
  Stage stage_;
  Stopwatch stopwatch_;
};

Pipeline::Pipeline(const Grid& grid, std::vector<Marker> markers)
    : grid_(grid), markers_(std::move(markers)), zones_(grid_, markers_) {}

void Pipeline::add_time(Stage stage, const Stopwatch& stopwatch) {
  stage_nanoseconds_[static_cast<std::size_t>(stage)] += stopwatch.elapsed().count();
}

Voxels Pipeline::voxelize(const TileInput& input, VoxelChoice choice) {
  const Timer timer(*this, Stage::voxelize);
  return baking::voxelize(input, choice);
}

void Pipeline::run(Stage stage, const TileInput& input, const Voxels& voxels, Tile& tile) {
  const Timer timer(*this, stage);
  if (stage == Stage::walkable) tile.walkable = find_walkable(input, voxels);
  if (stage == Stage::partition) tile.patches = partition(grid_.settings, tile.walkable.floors);
  if (stage == Stage::regions) tile.mesh = build_regions(input, tile.walkable, tile.patches);
}

void Pipeline::refine(Mesh& mesh, bool bound_floors) {
  const Timer timer(*this, editing_stage(bound_floors));
  Editor editor{grid_, zones_, mesh, bound_floors};
  split_faces(editor, 0);
  merge_faces(editor, 0);
  mesh.compact();
}

BakedTile Pipeline::bake_tile(const TileInput& input, const Voxels& voxels) {
  Tile tile;
  for (const Stage stage : {Stage::walkable, Stage::partition, Stage::regions}) run(stage, input, voxels, tile);
  refine(tile.mesh, grid_.settings.refine);
  return {std::move(tile.mesh), std::move(tile.walkable.high_steps)};
}

Mesh Pipeline::join(Mesh low, Mesh high, SeamLine line, bool bound_floors) {
  if (low.faces.empty()) return high;
  if (high.faces.empty()) return low;
  const Timer timer(*this, editing_stage(bound_floors));
  low.append(std::move(high));
  Editor editor{grid_, zones_, low, bound_floors};
  join_seams(editor, line);
  low.compact();
  return low;
}

void Pipeline::complete(Mesh& mesh, bool whole, bool bound_floors) {
  const Timer timer(*this, editing_stage(bound_floors));
  Editor editor{grid_, zones_, mesh, bound_floors};
  if (whole) {
    join_seams(editor, std::nullopt);
    drop_small_islands(grid_, mesh);
  }
  divide_walls(editor);
  mesh.compact();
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

std::vector<Region> Pipeline::finish_regions(Workers& workers, double share, const Mesh& mesh, bool bound_floors) {
  std::vector<Region> regions(mesh.faces.size());
  workers.for_each((regions.size() + regions_a_task - 1) / regions_a_task, share, [&](Index task) {
    FloorFitter fitter(grid_, mesh.surface);
    const Index end = std::min((task + 1) * regions_a_task, count_of(regions));
    for (Index index = task * regions_a_task; index < end; ++index) {
      regions[index] = finish_region(fitter, mesh.faces[index], bound_floors);
    }
  });
  return regions;
}

Result<Navmesh> Pipeline::connect(const Mesh& mesh, std::vector<Region> regions) {
  const Timer timer(*this, Stage::portals);
  connect_regions(grid_, zones_, mesh, regions);
  const BakeSettings& settings = grid_.settings;
  return Navmesh::create(std::move(regions), markers_,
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
