#pragma once

#include <string>
#include <vector>

#include "rows.hpp"
#include "wend/bake/level.hpp"
#include "wend/bake/settings.hpp"
#include "wend/core/result.hpp"

namespace wend::bench {

/// Bakes a level with Wend and with Recast by turns, on one thread, `repeat` times each (at least once). Gives each
/// side's best `time`, its `regions` and its nav block `bytes`.
[[nodiscard]] Result<std::vector<Row>> compare_bakes(const std::string& case_name, const Level& level,
                                                     const BakeSettings& settings, int repeat);

}  // namespace wend::bench
