#pragma once

#include <vector>

#include "bake/floor/footprint.hpp"

namespace wend::baking {

struct Cut {
  HalfPlane line;
  bool exact = false;  ///< It follows a riser or a border. Otherwise it may shift a little to suit the mesh.
};

/// Straight cuts through a footprint that no plane fits, the most promising first. `band` is how far the floor's
/// heights over one plane may spread.
[[nodiscard]] std::vector<Cut> choose_cuts(const Footprint& footprint, double band, double cell);

}  // namespace wend::baking
