#pragma once

#include <string>
#include <vector>

#include "rows.hpp"
#include "wend/bake/level.hpp"
#include "wend/core/result.hpp"

namespace wend::bench {

inline constexpr std::size_t query_pairs = 10'000;

/// Bakes a level on both sides with the indoor preset, and asks Wend and Detour about the same seeded pairs of points.
/// docs/benchmarks.md lists the rows.
[[nodiscard]] Result<std::vector<Row>> compare_queries(const std::string& level_name, const Level& level,
                                                       std::size_t pair_count, int repeat);

}  // namespace wend::bench
