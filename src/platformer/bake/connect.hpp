#pragma once

#include "platformer/surface/surface_data.hpp"

namespace wend::platformer {

/// Connects `data.segments`, drops those that the settings rule out, and finds the junctions.
void connect_segments(SurfaceData& data);

}  // namespace wend::platformer
