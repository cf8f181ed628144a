#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wend/bake/level.hpp"
#include "wend/bake/settings.hpp"
#include "wend/core/result.hpp"
#include "wend/core/tasks.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend {

enum class Stage : std::uint8_t { voxelize, walkable, partition, regions, detail, planes, portals, refine };
inline constexpr std::size_t stage_count = 8;

/// The enumerator's own spelling.
[[nodiscard]] std::string_view stage_name(Stage stage);

/// Something about the level that its designer would want to know.
struct Advice {
  std::string kind;            ///< For programs: `step_too_high`, `over_limit`, `scale`, `up_axis`, ...
  std::string message;         ///< For people: the place, the cause and the remedy.
  std::optional<DVec3> place;  ///< In world space.
};

struct BakeOptions {
  TaskRunner* tasks = nullptr;  ///< Null: all on the calling thread. The result is the same either way.
  /// Told the share done, 0 to 1, from any thread but one at a time. Return false to cancel.
  std::function<bool(double done)> progress;
};

struct BakeReport {
  std::array<double, stage_count> stage_seconds{};  ///< Indexed by `Stage`, summed over threads.
  double seconds = 0;                               ///< The whole bake, by the clock.
  std::vector<Advice> advice;
};

struct Baked {
  Navmesh navmesh;
  BakeReport report;
};

/// Bakes a level into convex regions of at most 8 corners and 8 portals. The navmesh does not depend on the order of
/// the triangles or on the threads.
[[nodiscard]] Result<Baked> bake(const Level& level, const BakeSettings& settings = {},
                                 const BakeOptions& options = {});

/// What can be told without baking, such as a level that seems to be in centimetres or Z up. It is quick, so that a
/// tool can say it before a long bake. `bake` does not repeat it.
[[nodiscard]] std::vector<Advice> review_level(const Level& level, const BakeSettings& settings = {});

}  // namespace wend
