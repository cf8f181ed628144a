#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "wend/core/handle.hpp"
#include "wend/core/result.hpp"
#include "wend/core/tags.hpp"
#include "wend/core/vector.hpp"

namespace wend {

/// How a step of a path is taken. Values from `custom` up are the game's own.
enum class StepKind : std::uint8_t { walk, corner, jump, fall, climb, elevator, teleport, custom = 32 };

/// The enumerator's own spelling: `custom` for all of the game's own.
[[nodiscard]] std::string_view step_kind_name(StepKind kind);

using LinkId = Handle<struct LinkKind>;
inline constexpr std::size_t max_link_points = 256;

/// A way between places that walking does not join. With more than two points it is a cluster, such as a lift or a
/// ladder, which joins each point to every other.
template <class Point>
struct Link {
  std::vector<Point> points;  ///< 2 to `max_link_points`, where the agent's feet are.
  StepKind kind = StepKind::jump;
  TagSet tags;                                                 ///< Its own: the ground's tags do not apply to it.
  double clearance = std::numeric_limits<double>::infinity();  ///< The tallest agent that fits.
  bool one_way = false;                                        ///< Only from an earlier point to a later one.
  bool enabled = true;
  std::optional<double> cost;  ///< 0 to 1e9, before its tags' multipliers. Default: its length, or 0 for a teleport.
  double wait = 0;             ///< Seconds, 0 to 1e6, that an agent stands before it sets out. It adds no cost.
  /// An agent waits until the two points are this near, as when a boat docks. Paths assume that they will be.
  double reach = std::numeric_limits<double>::infinity();

  /// Names the first field that is out of range.
  [[nodiscard]] Result<void> validate() const;
};

using Link2 = Link<DVec2>;
using Link3 = Link<DVec3>;

}  // namespace wend
