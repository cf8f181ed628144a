#pragma once

#include <vector>

#include "formats/picture/scene.hpp"

namespace wend::picture {

/// The heights, ascending, at which to part the shapes so that few in one storey lie over one another. None where
/// little is hidden anyway.
[[nodiscard]] std::vector<double> find_storey_cuts(const Scene& scene);

}  // namespace wend::picture
