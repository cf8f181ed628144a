#pragma once

#include "wend/bake/level.hpp"
#include "wend/formats/level_settings.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend {

/// The level's navmesh with the leaps that the settings ask for, if any, for the agent that it was baked for.
[[nodiscard]] Result<Navmesh> apply_auto_links(const Navmesh& navmesh, const Level& level,
                                               const AutoLinkSettings& settings);

}  // namespace wend
