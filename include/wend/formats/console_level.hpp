#pragma once

#include <cstddef>
#include <vector>

#include "wend/collision/collision_scene.hpp"
#include "wend/core/link.hpp"
#include "wend/core/result.hpp"
#include "wend/core/tags.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend {

/// What a console level holds beside its navmesh, in world space and metres.
struct ConsoleContents {
  /// Each point must be within the agent's height of a floor. A disabled link is left out, and `reach` is not kept.
  std::vector<Link3> links;
  /// The names of the links' tags. Those of the navmesh's tag volumes are added after them, to at most 32 in all.
  TagNames tags;
  /// They keep their order. Each may use the first 8 layers, and a `user` of up to 65,535.
  std::vector<Collider> boxes;
  /// Adds a trigger after `boxes` for each of the navmesh's trigger markers, with the marker's index as its `user`.
  bool marker_triggers = true;
};

struct ConsoleLevel {
  std::vector<std::byte> bytes;
  TagNames tags;  ///< The runtime's tag `n` has the name at `n`. The bytes hold no names.
};

/// Wend's console format, which the runtime in console/ uses in place, at the navmesh's own `gte_scale`.
/// docs/console.md gives the layout and its limits. An error names the limit that was passed, and a remedy.
[[nodiscard]] Result<ConsoleLevel> write_console_level(const Navmesh& navmesh, const ConsoleContents& contents = {});

}  // namespace wend
