#pragma once

#include <vector>

#include "rows.hpp"

namespace wend::bench {

/// Steps of a crowd of `agents` on open ground: against DetourCrowd's, against ten times as many, and on two threads.
[[nodiscard]] std::vector<Row> compare_open_crowds(int agents, int repeat);
/// Ships that Avoid asteroids with a sphere of 42 receptors, against the plain version.
[[nodiscard]] std::vector<Row> compare_avoid(int ships, int repeat);
/// Arrivals, overlaps and smoothness in each scene beside DetourCrowd's, over the seeds 1 to `seeds`.
[[nodiscard]] std::vector<Row> compare_crowd_quality(int seeds);

}  // namespace wend::bench
