#pragma once

#include <vector>

#include "platformer/bake/tracer.hpp"
#include "platformer/surface/surface_data.hpp"

// From traced lines to segments and their cells.
namespace wend::platformer {

/// The lines are in order.
[[nodiscard]] Result<SurfaceData> bake_lines(const std::vector<Line>& lines, const SurfaceSettings& settings);

/// Bakes again near the lines that have changed. After a failure the data is of no use.
[[nodiscard]] Result<void> patch(SurfaceData& data, const LineChange& lines);

}  // namespace wend::platformer
