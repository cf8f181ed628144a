#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bake_run.hpp"
#include "rows.hpp"
#include "wend/bake/level.hpp"
#include "wend/bake/settings.hpp"
#include "wend/core/result.hpp"

namespace wend::bench {

/// One bake on this thread.
[[nodiscard]] Result<BakeRun> wend_bake(const Level& level, const BakeSettings& settings);

/// Bakes a level with Wend and with Recast by turns, on one thread, `repeat` times each (at least once). Gives each
/// side's best `time`, its `regions`, its nav block `bytes` and its peak `memory`. If the level's `file` is given, a
/// last row times Wend from reading that to writing a `.wend` file.
[[nodiscard]] Result<std::vector<Row>> compare_bakes(const std::string& case_name, const Level& level,
                                                     const BakeSettings& settings, int repeat,
                                                     const std::filesystem::path& file = {});

}  // namespace wend::bench
