#pragma once

#include <span>
#include <string>
#include <vector>

#include "wend/bake/bake.hpp"
#include "wend/navmesh/sizes.hpp"

namespace wend {

/// One kind of agent. The numbers are as in `BakeSettings`.
struct AgentSize {
  std::string name;  ///< Not empty, and unlike the others'.
  double agent_height = 1.8;
  double agent_radius = 0.3;
  double max_step = 0.35;
  double max_slope = 46;
  bool operator==(const AgentSize&) const = default;
};

/// Bakes a navmesh for each of up to `max_sizes` sizes, in order, from one set of voxels. Each is the one that `bake`
/// makes with the size's numbers in `settings`. Each report's `seconds` are the whole run's, and the first has the
/// voxels' stage time.
[[nodiscard]] Result<std::vector<Baked>> bake_sizes(const Level& level, const BakeSettings& settings,
                                                    std::span<const AgentSize> sizes, const BakeOptions& options = {});

}  // namespace wend
