#pragma once

#include <functional>
#include <vector>

#include "bake_run.hpp"
#include "wend/bake/level.hpp"
#include "wend/bake/settings.hpp"
#include "wend/core/result.hpp"

struct rcPolyMesh;        // NOLINT(readability-identifier-naming)
struct rcPolyMeshDetail;  // NOLINT(readability-identifier-naming)

namespace wend::bench {

/// A level's baked triangles, as Recast takes them.
struct RecastInput {
  std::vector<float> vertices;
  std::vector<int> indices;

  /// Recast knows only one side of a triangle, so double-sided ones are turned to face up.
  [[nodiscard]] static RecastInput from_level(const Level& level);
};

struct RecastOutput {
  int max_corners = 8;
  std::function<void(const rcPolyMesh&, const rcPolyMeshDetail&)> take;  ///< Sees the meshes before they are freed.
};

/// Recast's single-mesh pipeline, from triangles to the detail mesh. The time leaves
/// out the plane fit that a user would still have to add, and the freeing of the results.
[[nodiscard]] Result<BakeRun> recast_bake(const RecastInput& input, const BakeSettings& settings,
                                          const RecastOutput& output = {});

/// The most that the same bake holds on the heap, beyond its input. It is a run of its own, since counting takes time.
[[nodiscard]] Result<double> recast_peak_bytes(const RecastInput& input, const BakeSettings& settings);

}  // namespace wend::bench
