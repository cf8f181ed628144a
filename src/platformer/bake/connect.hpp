#pragma once

#include <cstdint>
#include <vector>

#include "platformer/surface/surface_data.hpp"

namespace wend::platformer {

/// Connects `data.segments`, drops those that the settings rule out, and finds the junctions. Returns where each
/// segment now is, or `no_segment`.
[[nodiscard]] std::vector<std::uint32_t> connect_segments(SurfaceData& data);

}  // namespace wend::platformer
