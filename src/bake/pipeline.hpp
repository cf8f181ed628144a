#pragma once

#include <atomic>
#include <chrono>
#include <vector>

#include "bake/partition/partition.hpp"
#include "bake/refine/seams.hpp"
#include "bake/walkable/walkable.hpp"
#include "bake/workers.hpp"

namespace wend::baking {

/// What the stages after `voxelize` make of one tile.
struct Tile {
  Walkable walkable;
  Patches patches;
  Mesh mesh;
};

/// What is kept of a tile once it is refined.
struct BakedTile {
  Mesh mesh;
  std::vector<HighStep> high_steps;
};

class Stopwatch {
 public:
  [[nodiscard]] std::chrono::nanoseconds elapsed() const { return std::chrono::steady_clock::now() - start_; }
  [[nodiscard]] double seconds() const { return std::chrono::duration<double>(elapsed()).count(); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// The stages of a bake for one size of agent, with their clocks. Any number of threads may run them at once.
/// Without `bound_floors`, faces are merged but not split.
class Pipeline {
 public:
  /// Shares of the whole bake, for progress.
  static constexpr double tiles_share = 0.9;
  static constexpr double finish_share = 0.1;

  Pipeline(const Grid& grid, std::vector<Marker> markers);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  void add_time(Stage stage, const Stopwatch& stopwatch);

  [[nodiscard]] Voxels voxelize(const TileInput& input, VoxelChoice choice = VoxelChoice::for_one_agent);
  /// `walkable`, `partition` or `regions`.
  void run(Stage stage, const TileInput& input, const Voxels& voxels, Tile& tile);
  /// Splits and merges a tile's faces.
  void refine(Mesh& mesh, bool bound_floors);
  /// All of the above, after the voxels.
  [[nodiscard]] BakedTile bake_tile(const TileInput& input, const Voxels& voxels);

  /// Joins the refined meshes on the two sides of a line.
  [[nodiscard]] Mesh join(Mesh low, Mesh high, SeamLine line, bool bound_floors);
  /// Divides long walls. With `whole`, there is no more to join, so seams become walls and small islands go.
  void complete(Mesh& mesh, bool whole, bool bound_floors);

  /// The detail and planes stages, for one face. `fitter` must be of its mesh's surface.
  [[nodiscard]] Region finish_region(FloorFitter& fitter, const Face& face, bool bound_floors);
  /// The same for all the faces of a completed mesh. Progress moves on by `share`.
  [[nodiscard]] std::vector<Region> finish_regions(Workers& workers, double share, const Mesh& mesh, bool bound_floors);
  /// The portals stage.
  [[nodiscard]] Result<Navmesh> connect(const Mesh& mesh, std::vector<Region> regions);

  [[nodiscard]] BakeReport report(const Navmesh& navmesh, std::span<const HighStep> high_steps) const;

 private:
  class Timer;

  Grid grid_;
  std::vector<Marker> markers_;
  Zones zones_;
  std::array<std::atomic<std::int64_t>, stage_count> stage_nanoseconds_{};
};

}  // namespace wend::baking
