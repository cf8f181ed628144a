#pragma once

#include <vector>

#include "rows.hpp"
#include "wend/core/result.hpp"

namespace wend::bench {

/// The case `navmesh-10k`: a `World`'s crowd and DetourCrowd follow paths through the same square of rooms, from the
/// same starts to the same goals. The agents grow in number with the rooms, to 10,000 at 12 a side.
[[nodiscard]] Result<std::vector<Row>> compare_navmesh_crowds(int repeat, int rooms_a_side = 12);

}  // namespace wend::bench
