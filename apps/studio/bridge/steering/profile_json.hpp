#pragma once

#include "bridge/call.hpp"
#include "wend/steering/profile.hpp"

namespace wend::studio {

/// A profile as a scene file would spell it in full, with no preset.
[[nodiscard]] Json profile_json(const SteeringProfile& profile);

}  // namespace wend::studio
