#pragma once

#include <cstdint>
#include <string_view>

#include "wend/core/agent.hpp"
#include "wend/core/handle.hpp"
#include "wend/core/link.hpp"
#include "wend/core/path.hpp"

namespace wend {

using AgentId = Handle<struct AgentIdKind>;
using ObjectId = Handle<struct ObjectIdKind>;
using TriggerId = Handle<struct TriggerIdKind>;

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
