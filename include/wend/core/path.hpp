#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "wend/core/debug_shapes.hpp"
#include "wend/core/link.hpp"

namespace wend {

enum class PathStatus : std::uint8_t {
  complete,
  partial,  ///< It ends at the reachable point closest to a goal.
  none,
};

/// Why a path is not complete.
enum class PathReason : std::uint8_t {
  arrived,          ///< It is complete.
  invalid_request,  ///< There is no goal, or a number is not finite or is out of range.
  start_off_floor,  ///< The agent can stand nowhere within the snap distance of the start.
  goal_off_floor,   ///< The same for every goal.
  no_link,          ///< The goal is on another island, and no link leads there.
  link_disabled,    ///< Every way needs a link that is switched off.
  too_low,          ///< Every way lacks the clearance.
  forbidden_tag,    ///< Every way crosses a tag that is impassable or blocked.
  too_steep,        ///< Every way crosses ground that is steeper than the agent can walk.
};

/// The enumerators' own spellings.
[[nodiscard]] std::string_view path_status_name(PathStatus status);
[[nodiscard]] std::string_view path_reason_name(PathReason reason);
/// The reason in a few words, for people.
[[nodiscard]] std::string_view describe(PathReason reason);

/// A straight walk, or one use of a link.
template <class Point>
struct PathStep {
  StepKind kind = StepKind::walk;
  Point from{};
  Point to{};
  LinkId link;  ///< Names nothing for a walk.
  /// Which of the link's points it leaves from and arrives at.
  std::uint16_t from_point = 0;
  std::uint16_t to_point = 0;
};

template <class Point>
struct Path {
  PathStatus status = PathStatus::none;
  PathReason reason = PathReason::invalid_request;
  std::size_t goal = 0;  ///< Which of the request's goals it leads to, or comes closest to.
  Point start{};         ///< Snapped to the floor.
  Point end{};           ///< The snapped goal, or the closest reachable point.
  double length = 0;     ///< Of its steps, teleports aside.
  double cost = 0;
  std::vector<Point> points;           ///< From `start` to `end`. Empty if there is no path.
  std::vector<PathStep<Point>> steps;  ///< Step `i` leads from point `i` to the next.
  std::size_t expansions = 0;          ///< The work that the search took.
};

using Path2 = Path<DVec2>;
using Path3 = Path<DVec3>;

/// Adds the path, its links and its ends to `shapes`.
void draw_path(const Path3& path, DebugShapes& shapes);
/// The same at z = 0.
void draw_path(const Path2& path, DebugShapes& shapes);

}  // namespace wend
