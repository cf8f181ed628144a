#pragma once

#include <string>
#include <vector>

#include "rows.hpp"
#include "wend/bake/level.hpp"
#include "wend/bake/settings.hpp"
#include "wend/core/result.hpp"

namespace wend::bench {

/// Wend's bake against itself: on two threads, after one object changes, and for ten copies of the level side by side.
[[nodiscard]] Result<std::vector<Row>> measure_bake_scaling(const std::string& case_name, const Level& level,
                                                            const BakeSettings& settings, int repeat);

}  // namespace wend::bench
