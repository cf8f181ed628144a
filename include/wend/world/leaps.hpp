#pragma once

#include "wend/collision/triangle_tree.hpp"
#include "wend/navmesh/navmesh.hpp"
#include "wend/world/walker.hpp"

namespace wend {

struct LeapSettings {
  double max_drop = 5;    ///< Metres, 0 to 100: how far under its start a leap may land.
  double max_width = 10;  ///< Metres, 0 to 50: how far it may go seen from above, however fast the walker is.
  double margin = 0.05;   ///< Metres, 0 to 1, that stay free all round the body.
  double spacing = 0.5;   ///< Metres, 0.05 to 100, between the places that are tried along an edge.
  /// Seconds, 0 to 1,000. A leap is left out if walking and the other leaps take at most this much longer.
  double min_saving = 3;
};

/// The navmesh with the jumps and drops that the walker can make from its edges at `speed`, in place of any that
/// it had. `level` is in the navmesh's own space. Fails past 2 million places or 20 million pairs of them to try.
[[nodiscard]] Result<Navmesh> generate_leaps(const Navmesh& navmesh, const TriangleTree& level,
                                             const WalkerSettings& walker, const LeapSettings& settings = {});

}  // namespace wend
