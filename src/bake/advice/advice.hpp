#pragma once

#include <span>
#include <string>
#include <vector>

#include "bake/walkable/walkable.hpp"
#include "wend/bake/bake.hpp"

namespace wend::baking {

/// What a designer should know about a finished bake.
[[nodiscard]] std::vector<Advice> advise(const Navmesh& navmesh, const Grid& grid,
                                         std::span<const HighStep> high_steps);

/// The steps that alone part two islands, the one that cuts off the most floor first.
[[nodiscard]] std::vector<Advice> advise_on_steps(const Navmesh& navmesh, const Grid& grid,
                                                  std::span<const HighStep> high_steps);

/// The likeliest reason for an empty navmesh, and its remedy.
[[nodiscard]] Error explain_nothing_walkable(const Scene& scene, const Grid& grid);

[[nodiscard]] std::string describe(const DVec3& place);

}  // namespace wend::baking
