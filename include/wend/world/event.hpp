#pragma once

#include <cstdint>
#include <string_view>

#include "wend/core/handle.hpp"
#include "wend/core/link.hpp"
#include "wend/core/path.hpp"

namespace wend {

using AgentId = Handle<struct AgentIdKind>;
using ObjectId = Handle<struct ObjectIdKind>;
using TriggerId = Handle<struct TriggerIdKind>;

enum class EventKind : std::uint8_t {
  trigger_enter,
  trigger_exit,
  collide,  ///< The agent began to touch an object's box. It comes again only after they have parted.
  interact,
  jumped,
  landed,
  fell_out,  ///< The agent fell out of the world, and is back where it last stood.
  link_started,
  link_ended,
  arrived,
  failed,        ///< The agent is as near its goal as it can get. It keeps the goal, and goes on if a way opens.
  stuck,         ///< The agent has made no progress for a while, and looks for a new path.
  tags_changed,  ///< 2D only: the agent stands on other tags than when it last stood.
};

/// The enumerator's own spelling.
[[nodiscard]] std::string_view event_kind_name(EventKind kind);

/// Something that happened to an agent. A handle is stale if what it named has been removed.
struct Event {
  EventKind kind = EventKind::trigger_enter;
  AgentId agent;
  std::string_view agent_name;
  TriggerId trigger;                        ///< For `trigger_enter` and `trigger_exit`.
  ObjectId object;                          ///< For `collide` and `interact`.
  std::string_view name;                    ///< The trigger's or the object's.
  DVec3 position{};                         ///< The agent's feet: for a trigger, at the end of the step.
  LinkId link;                              ///< For `link_started` and `link_ended`.
  StepKind link_kind = StepKind::walk;      ///< The same.
  PathReason reason = PathReason::arrived;  ///< For `failed`.
  double speed = 0;                         ///< Metres a second, for `landed`.
  TagSet tags;                              ///< For `tags_changed`.
  bool completed = true;  ///< For `link_ended` in 2D. False: the agent turned back, or was teleported.
};

}  // namespace wend
