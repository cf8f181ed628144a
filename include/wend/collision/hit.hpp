#pragma once

#include "wend/core/vector.hpp"

namespace wend {

/// Metres. Solids that overlap by no more than this only touch, so rounding cannot catch a sliding body on a seam.
inline constexpr double contact_tolerance = 1e-6;
/// Metres. No box or triangle may reach further from the origin on any axis.
inline constexpr double max_collision_coordinate = 1e8;

/// Where a segment or a moving box is first stopped.
struct Hit {
  double share = 0;  ///< Of the motion, that is made before it, 0 to 1.
  DVec3 normal{};    ///< Of unit length, against the motion.
};

}  // namespace wend
