#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "bake/partition/partition.hpp"
#include "bake/regions/mesh.hpp"
#include "bake/scene/zones.hpp"
#include "bake/walkable/walkable.hpp"
#include "wend/bake/bake.hpp"

namespace wend::baking {

/// What the stages make of one tile.
struct Tile {
  Voxels voxels;
  Walkable walkable;
  Patches patches;
  Mesh mesh;
};

/// The stages of one bake, with its threads, clocks and progress. Failures leave as exceptions, for `guarded`.
class Pipeline {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Pipeline>> start(const Level& level, const BakeSettings& settings,
                                                               const BakeOptions& options);
  Pipeline(const Grid& grid, Scene scene, BakeOptions options);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] Index tile_count() const { return count_of(scene_.tiles); }
  [[nodiscard]] TileInput input(Index tile) const;

  /// Calls `work` for each index, on the bake's threads. Progress moves on by `share` of the whole bake.
  void for_each(std::size_t count, double share, const std::function<void(Index)>& work);

  /// One of the stages up to `regions`, for one tile.
  void run(Stage stage, Index index, Tile& tile);
  /// Splits and merges a tile's faces. Without `bound_floors` it only merges.
  void refine(Mesh& mesh, bool bound_floors);
  /// Joins the tiles' refined meshes into one, whose faces are all alive.
  [[nodiscard]] Mesh join(std::vector<Mesh> meshes, bool bound_floors);
  /// The detail, planes and portals stages.
  [[nodiscard]] Result<Navmesh> finish(const Mesh& mesh, bool bound_floors);
  [[nodiscard]] BakeReport report(const Navmesh& navmesh, std::span<const HighStep> high_steps) const;

  /// Shares of the whole bake, for progress.
  static constexpr double tiles_share = 0.8;
  static constexpr double finish_share = 0.2;

 private:
  class Timer;
  void advance(double share);
  [[nodiscard]] Region finish_region(FloorFitter& fitter, const Face& face, bool bound_floors);

  Grid grid_;
  Scene scene_;
  Zones zones_;
  BakeOptions options_;
  std::array<std::atomic<std::int64_t>, stage_count> stage_nanoseconds_{};
  std::mutex progress_mutex_;
  double done_ = 0;
};

/// Describes the exception being handled.
[[nodiscard]] Error current_error();

/// Calls `work`, which returns a `Result`, and lets no exception out.
template <class Work>
[[nodiscard]] auto guarded(Work work) -> decltype(work()) {
  try {
    return work();
  } catch (...) {
    return fail(current_error());
  }
}

}  // namespace wend::baking
