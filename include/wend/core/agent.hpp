#pragma once

#include <cstdint>
#include <string_view>

// What agents do and what happens to them, in the same words in 2D and 3D.
namespace wend {

enum class Activity : std::uint8_t {
  idle,      ///< It has no goal, or pauses at one. In 3D it obeys its input.
  planning,  ///< It waits for a path.
  walking,
  waiting,  ///< It stands at the start of a link.
  on_link,
  blocked,  ///< It is as near its goal as it can get.
  falling,  ///< 2D only: it has lost its ground. With none below, it hangs where it is until some is added.
};

/// The first five, and `fell_out`, come only in 3D.
enum class EventKind : std::uint8_t {
  trigger_enter,
  trigger_exit,
  collide,  ///< The agent began to touch an object's box. It comes again only after they have parted.
  interact,
  jumped,
  landed,        ///< In 2D, only after it has lost its ground.
  fell_out,      ///< The agent fell out of the world, and is back where it last stood.
  link_started,  ///< Corners raise no events.
  link_ended,
  arrived,
  failed,        ///< The agent is as near its goal as it can get. It keeps the goal, and goes on if a way opens.
  stuck,         ///< The agent has made no progress for a while, and looks for a new path.
  tags_changed,  ///< 2D only: the agent stands on other tags than when it last stood.
};

/// The enumerators' own spellings.
[[nodiscard]] std::string_view activity_name(Activity activity);
[[nodiscard]] std::string_view event_kind_name(EventKind kind);

}  // namespace wend
