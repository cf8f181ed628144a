// Judges navmeshes by brute force, sharing no code with the bake.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wend/bake/bake.hpp"

namespace wend::test {

/// Where "one cell sideways" is looked for. Along the axes is enough wherever the floor has no gaps.
enum class Probes : std::uint8_t { along_axes, all_round };

/// Throws where the bake fails, which fails the test with the bake's message.
[[nodiscard]] Baked must_bake(const Level& level, const BakeSettings& settings = {}, const BakeOptions& options = {});

/// Metres from `point` to the nearest surface straight above or below it, or one cell aside.
[[nodiscard]] double floor_error(const Level& level, DVec3 point, double cell, Probes probes = Probes::along_axes);
/// The worst `floor_error` on the planes of the regions that claim to hold the bound.
[[nodiscard]] double worst_floor_error(const Level& level, const Navmesh& navmesh, Probes probes = Probes::along_axes);
/// Metres from `point` to the nearest triangle.
[[nodiscard]] double clearance(const Level& level, DVec3 point);

/// Points near the region's corners, along its edges and inside it.
[[nodiscard]] std::vector<DVec2> points_in(const Region& region);
/// Metres inside the region; negative outside.
[[nodiscard]] double depth_in(const Region& region, DVec2 point);
/// A region over or under `point` whose plane is within half a metre of it.
[[nodiscard]] std::optional<std::uint32_t> region_at(const Navmesh& navmesh, DVec3 point);
/// Whether both points have a region, and portals lead from one to the other.
[[nodiscard]] bool connected(const Navmesh& navmesh, DVec3 a, DVec3 b);
[[nodiscard]] double total_area(const Navmesh& navmesh);

/// Each breach of convexity, the corner and portal limits, or portal symmetry.
[[nodiscard]] std::vector<std::string> form_faults(const Navmesh& navmesh);

}  // namespace wend::test
